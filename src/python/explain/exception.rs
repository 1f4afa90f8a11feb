//! Code that goes wrong as it runs.

use crate::python::{Problem, rules};

const IN_MATH: [&str; 16] = [
    "sqrt", "sin", "cos", "tan", "hypot", "pi", "radians", "degrees", "atan2", "atan", "acos",
    "asin", "floor", "ceil", "dist", "fabs",
];

/// The kind of exception whose message is written for a beginner already.
pub const OWN_WORDS: &str = "ProgramError";

/// An exception, with the last line of the learner's code that it came through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raised {
    pub kind: String,
    pub message: String,
    pub line: Option<usize>,
    /// The top level of that code has a variable called [`Self::quoted`].
    pub is_at_top_level: bool,
    /// For a name that is not known, the one that it is a slip for.
    pub meant: Option<String>,
}

impl Raised {
    /// The first name that the message quotes.
    pub fn quoted(&self) -> &str {
        self.message.split('\'').nth(1).unwrap_or_default()
    }

    /// The one of `names` that [`Self::quoted`] is a slip for.
    pub fn nearest(&self, names: impl Iterator<Item = String>) -> Option<String> {
        let name = self.quoted().to_lowercase();
        let slips = |known: &str| strsim::damerau_levenshtein(&name, &known.to_lowercase());

        // With another first letter it is more likely another word: a ball, and not `all`.
        let starts_alike = |known: &str| known.to_lowercase().chars().next() == name.chars().next();
        let alike = names.filter(|known| {
            known != self.quoted()
                && starts_alike(known)
                && slips(known) <= usize::from(name.len() > 3)
        });
        alike.min_by_key(|known| (slips(known), known.clone()))
    }

    fn says(&self, words: &str) -> bool {
        self.message.contains(words)
    }
}

pub fn exception(raised: &Raised) -> Problem {
    let Raised { kind, message, line, .. } = raised;
    let advice = match kind.as_str() {
        "ImportError" | "NotImplementedError" if raised.says(" here. ") => {
            return Problem { message: message.clone(), line: *line };
        }
        OWN_WORDS => return Problem { message: message.clone(), line: *line },
        "NameError" | "UnboundLocalError" => of_a_name(raised),
        "TypeError" => of_a_type(raised).to_owned(),
        "ValueError" => of_a_value(raised).to_owned(),
        _ => of_the_rest(raised).to_owned(),
    };
    let own_words = if message.is_empty() { kind.clone() } else { format!("{kind}: {message}") };
    Problem { message: format!("{advice} Python says: {own_words}"), line: *line }
}

fn of_a_name(raised: &Raised) -> String {
    let (name, is_local) = (raised.quoted(), raised.kind == "UnboundLocalError");
    let capitals = raised.meant.as_ref().filter(|meant| meant.eq_ignore_ascii_case(name));
    match name {
        _ if is_local && rules::is_rule(name) => {
            format!("{name} is the name of a rule. Give your own variable a different name.")
        }
        _ if is_local && raised.is_at_top_level => format!(
            "This function gives {name} a value, so Python takes it for a new variable of the function’s own. To change the one outside, start the function with the line “global {name}”."
        ),
        _ if is_local && let Some(meant) = capitals => {
            format!(
                "{name} is used before it has a value. Capital letters matter: did you mean {meant}?"
            )
        }
        _ if is_local => {
            format!("{name} is used before it has a value. Give it one higher up, outside any if.")
        }
        "math" | "random" => format!("Put the line “import {name}” at the top, before you use it."),
        "Math" | "maths" => {
            "The toolbox is called math, in small letters and with no s.".to_owned()
        }
        "π" => "Put “import math” at the top, and write math.pi.".to_owned(),
        _ if IN_MATH.contains(&name) => format!(
            "{name} is in the math toolbox. Write math.{name}, with “import math” at the top."
        ),
        "white" | "black" | "red" | "green" | "blue" | "yellow" | "orange" | "grey" | "gray"
        | "purple" | "pink" | "cyan" => {
            format!("A colour’s name goes in quotation marks: \"{name}\".")
        }
        "true" | "false" => "True and False start with a capital letter.".to_owned(),
        "Return" | "Pass" | "Break" | "Continue" => super::syntax::SMALL_LETTERS.to_owned(),
        _ => {
            let hint = match &raised.meant {
                Some(meant) if capitals.is_some() => {
                    format!("Capital letters matter: did you mean {meant}?")
                }
                _ if ["left", "right", "up", "down", "space"].contains(&name) => {
                    format!(
                        "If it is a key, it goes in quotation marks: \"{name}\". A variable needs a value before it is used."
                    )
                }
                Some(meant) => {
                    format!("Did you mean {meant}? If not, give it a value before it is used.")
                }
                None => {
                    "Check its spelling, and that it gets a value before it is used.".to_owned()
                }
            };
            format!("Nothing is called {name} here. {hint}")
        }
    }
}

fn of_a_type(raised: &Raised) -> &'static str {
    let says = |words: &str| raised.says(words);
    let of_text = says("'str'") || says("\"str\"") || says("concatenate str") || says("not str");
    let of_a_list = says("list") || says("tuple") || says("sequence");
    match () {
        () if says("for ^") => "In Python, ^ is not a power. Write ** 2 to square a number.",
        () if says("for &") || says("for |") => {
            "Python uses the words “and” and “or”, not & and |."
        }
        () if says("ellipsis") => {
            "The three dots in a hint stand for something that you have to write. Put that in their place."
        }
        () if says("NoneType") => {
            "Something here has no value. Perhaps a function that you called has no return."
        }
        () if says("complex") => {
            "A number here is the square root of a negative one. Look at what goes under the root."
        }
        () if says("cannot work on") => {
            "A rule was given the wrong things. A point or a vector is a list of exactly two numbers."
        }
        () if says("keyword argument") => {
            "The function has no argument of that name, or has been given it twice. Compare its def line with how it is called."
        }
        () if says("positional argument") => {
            "A function got the wrong number of things. Compare its def line with how it is called."
        }
        () if says("argument") && (says("given") || says("xpected")) => {
            "A function got the wrong number of things. Count what is in its brackets: each comma starts another."
        }
        () if says("indices must be") && says("tuple") => {
            "Only one number goes in the square brackets. Write p[0] and p[1], not p[0, 1]."
        }
        () if says("indices must be") => {
            "The place of an item is a whole number, such as the 0 in p[0]. Here it is something else."
        }
        () if says("function") && says("subscriptable") => {
            "A function is called with round brackets. Square ones take an item from a list."
        }
        () if says("function") || says("method") => {
            "A function is being used as if it were a value. To call it, put its arguments in brackets after its name."
        }
        () if says("'tuple'") && says("assignment") => {
            "A tuple cannot be changed. Make a new list instead."
        }
        () if says("not callable") => {
            "Brackets after a name or a number mean a call. Use [0] to take an item from a list, and * to multiply. If a variable has a function’s name, rename the variable."
        }
        () if says("unhashable") => {
            "A list cannot go in a set, or be a dictionary’s key. Use a tuple, in round brackets."
        }
        () if of_text && (says("concatenate") || says("for +")) => {
            "+ cannot join text and a number. To print both, put a comma between them. To make one text, use str(number)."
        }
        () if of_text => "This is text, where a number belongs. Leave off the quotation marks.",
        () if of_a_list && says("as an integer") => {
            "This needs a whole number, and was given a list. For how many items that has, write len( ) round it."
        }
        () if says("'float'") && says("as an integer") => {
            "This needs a whole number, and was given a decimal one. / always gives a decimal, and // or int( ) a whole one."
        }
        () if says("subscriptable")
            || says("iterable")
            || says("has no len")
            || says("item assignment") =>
        {
            "This is one number, but it is being used as if it were a list."
        }
        () if of_a_list => {
            "A whole list is being used where one number belongs. Take its parts with [0] and [1]."
        }
        () => "Something on this line is the wrong kind of thing.",
    }
}

fn of_a_value(raised: &Raised) -> &'static str {
    let says = |words: &str| raised.says(words);
    match () {
        () if says("error in sqrt(") => {
            "This number has no answer: a square root needs one that is not negative."
        }
        () if says("error in acos(") || says("error in asin(") => {
            "This number has no answer: a sine or a cosine is always from -1 to 1."
        }
        () if says("error in log") => {
            "This number has no answer: a logarithm needs one that is more than 0."
        }
        () if says("error in pow(") => {
            "This power has no answer: a negative number has no root, and 0 no negative power."
        }
        () if says("invalid literal") || says("could not convert string") => {
            "This text is not a number, so it cannot be made into one."
        }
        () if says("domain error") => "This function has no answer for that number.",
        () if says("unpack") => {
            "The names on the left do not match the number of items on the right."
        }
        () if says("not in list") => {
            "That item is not in the list. Perhaps it has been removed already."
        }
        () => "Something on this line has a value that cannot be used there.",
    }
}

fn of_the_rest(raised: &Raised) -> &'static str {
    let says = |words: &str| raised.says(words);
    match raised.kind.as_str() {
        "IndexError" if says("empty") => "The list is empty, so there is nothing to take from it.",
        "IndexError" if says("assignment") => {
            "The list has no such place. Counting starts at 0, so the last item of two is item 1. To add an item, use append."
        }
        "IndexError" => {
            "The list has no such item. Counting starts at 0, so the last item of two is item 1."
        }
        "KeyError" => "The dictionary or the set does not have that in it.",
        "ZeroDivisionError" => {
            "This divides by zero. Check what you divide by. If it really can be 0, test for that first, with an if."
        }
        "AttributeError" if (says("'list'") || says("'tuple'")) && (says("'x'") || says("'y'")) => {
            "A point is a plain list. Write p[0] for its x, and p[1] for its y."
        }
        "AttributeError" if says("NoneType") => {
            "Something here has no value. append and the like change a list, and give nothing back."
        }
        "AttributeError" => "There is nothing of that name after the dot. Check its spelling.",
        "ImportError" => "The toolbox has nothing of that name. Check its spelling.",
        "AssertionError" => {
            "Your own assert on this line is not true. Either the code or the assert is mistaken."
        }
        "RuntimeError" if says("during iteration") => {
            "This loop goes through a set or a dictionary that is changed inside the loop. Go through a copy instead: for item in list(things)."
        }
        "RecursionError" => {
            "A function keeps calling itself, or two keep calling each other, and never finish."
        }
        "OverflowError" => "A number has grown too large.",
        "MemoryError" => "This asks for too much memory. Look for a huge list or number.",
        _ => "This line went wrong.",
    }
}
