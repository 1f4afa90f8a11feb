//! Python's errors, as sentences that a beginner can act on.

use super::{Problem, rules};
use crate::lesson::highlight::{self, Token};
use crate::platform::Why;

/// An exception, with the last line of the learner's code that it came through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raised {
    pub kind: String,
    pub message: String,
    pub line: Option<usize>,
}

pub fn stop(why: &Why) -> String {
    match why {
        Why::TooSlow => "This was stopped, because it took more than 1 second. Look for a loop that never ends, or a huge number.".to_owned(),
        Why::GaveUp => "This was stopped, because it went on for too long. Look for a loop that never ends, or a huge number.".to_owned(),
        Why::TooMuchMemory => "This was stopped, because it asked for more than 256 MiB of memory. Look for a huge list or number.".to_owned(),
        Why::TooDeep => "This was stopped, because things are nested inside one another too deeply.".to_owned(),
        Why::Broken(cause) => format!("Python could not run this: {cause}."),
    }
}

/// Characters that slides and word processors put in, and what Python wants in their place.
const LOOKALIKES: [(&str, &str); 8] = [
    ("−–—", "a plain -"),
    ("“”", "a straight \""),
    ("‘’", "a straight '"),
    ("×·", "*"),
    ("÷", "/"),
    ("²", "** 2"),
    ("≤≥≠", "<=, >= or !="),
    ("\u{a0}\u{200b}\u{2009}", "an ordinary space"),
];

/// The brackets that are open at some point of the code.
#[derive(Clone, Copy, Default)]
pub struct Open {
    pub depth: usize,
    /// Of the outermost.
    first_line: Option<usize>,
}

/// What is open after each character of `code`.
pub fn open_brackets(code: &str) -> impl Iterator<Item = Open> {
    let characters = highlight::python(code).into_iter().flat_map(|(piece, token)| {
        piece.chars().filter(move |&c| c == '\n' || !matches!(token, Token::Comment | Token::Text))
    });
    characters.scan((1, Open::default()), |(line, open), c| {
        *line += usize::from(c == '\n');
        open.depth =
            (open.depth + usize::from("([{".contains(c))).saturating_sub(")]}".contains(c).into());
        open.first_line = (open.depth > 0).then(|| open.first_line.unwrap_or(*line));
        Some(*open)
    })
}

/// For `code` that did not compile, with the compiler's `error` and `line`.
pub fn syntax(code: &str, error: &str, line: usize) -> Problem {
    let lines: Vec<&str> = code.lines().collect();
    // The compiler only notices an unclosed bracket further on.
    let unclosed = open_brackets(code).last().and_then(|open| open.first_line);
    let line = unclosed.unwrap_or(line).min(line).clamp(1, lines.len().max(1));
    let text = lines.get(line - 1).copied().unwrap_or_default();
    let pieces = highlight::python(text)
        .into_iter()
        .filter(|(_, token)| !matches!(token, Token::Comment | Token::Text));
    let bare: String = pieces.map(|(piece, _)| piece).collect();
    let (first_word, lower) =
        (bare.split_whitespace().next().unwrap_or_default(), error.to_lowercase());
    let first_word = first_word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let opens_block = ["def", "if", "elif", "else", "for", "while"].contains(&first_word);
    let indents = |with: char| {
        lines.iter().any(|line| line.chars().take_while(|c| c.is_whitespace()).any(|c| c == with))
    };
    let pasted = bare.chars().find_map(|c| {
        LOOKALIKES.iter().find(|(odd, _)| odd.contains(c)).map(|(_, plain)| (c, plain))
    });

    let advice = match pasted {
        Some((c, plain)) if c.is_whitespace() || c == '\u{200b}' => format!("This line has an invisible character, perhaps pasted from a slide. Type it again with {plain}."),
        Some((c, plain)) => format!("Python does not know the character {c}, which may have been pasted from a slide. Type {plain} in its place."),
        None => match () {
            () if first_word == "print" && !bare.trim_start()[5..].trim_start().starts_with('(') => "In this Python, print needs brackets: print(\"size\", size).",
            () if lower.contains("indent") && indents('\t') && indents(' ') => "Some lines are indented with tabs and others with spaces. Use four spaces for each level.",
            () if lower.contains("expected an indented") => "The lines inside a def, an if or a loop must be indented by four spaces.",
            () if lower.contains("indent") => "This line does not line up with the ones around it. Use four spaces for each level.",
            () if lower.contains("never closed") || bare.matches(['(', '[']).count() != bare.matches([')', ']']).count() => "A bracket has no partner. Count the opening and the closing ones.",
            () if ["Return", "Def", "If", "Else", "Elif", "For", "While", "Import"].contains(&first_word) => "Python’s own words, such as def, if and return, are all in small letters.",
            () if bare.trim_start().starts_with("else if") => "Python writes “else if” as elif.",
            () if opens_block && !bare.contains(':') => "This line needs a colon at its end.",
            () if bare.contains("=<") || bare.contains("=>") => "Write <= and >=, with the equals sign second.",
            () if bare.contains("&&") || bare.contains("||") => "Python uses the words “and” and “or”.",
            () if opens_block && first_word != "def" && lower.contains("found `=`") => "To ask whether two things are equal, write ==. A single = stores a value.",
            () if lower.contains("'return' outside") => "This return is outside the function. Indent it, so that it is under the def.",
            () if lower.contains("quote") || lower.contains("unterminated") => "Some text has no closing quotation mark.",
            () => "Python cannot read this line. Look for a missing comma, bracket or sign: 2x is written 2 * x.",
        }
        .to_owned(),
    };
    Problem { message: format!("{advice} Python says: {error}"), line: Some(line) }
}

pub fn exception(Raised { kind, message, line }: &Raised) -> Problem {
    let has = |words: &str| message.contains(words);
    let quoted = message.split('\'').nth(1).unwrap_or_default();
    let advice = match kind.as_str() {
        "NameError" if ["math", "random"].contains(&quoted) => format!("Put the line “import {quoted}” at the top, before you use it."),
        "NameError" if ["sqrt", "sin", "cos", "tan", "hypot", "pi", "radians", "degrees", "atan2"].contains(&quoted) => {
            format!("{quoted} is in the math toolbox. Put “import math” at the top, and write math.{quoted}.")
        }
        "NameError" if ["true", "false"].contains(&quoted) => "True and False start with a capital letter.".to_owned(),
        "UnboundLocalError" if rules::is_rule(quoted) => format!("{quoted} is the name of a rule. Give your own variable a different name."),
        "NameError" | "UnboundLocalError" => format!("Nothing is called {quoted} here. Check its spelling, and that it gets a value before it is used."),
        other => match other {
            "TypeError" if has("for ^") => "In Python, ^ is not a power. Write ** 2 to square a number.",
            "TypeError" if has("NoneType") => "Something here has no value. Perhaps a function that you called has no return.",
            "TypeError" if has("cannot work on") => "A rule was given the wrong things. A point or a vector is a list of exactly two numbers.",
            "TypeError" if has("positional argument") => "A function got the wrong number of things. Compare its def line with how it is called.",
            "TypeError" if has("arguments") => "A function got the wrong number of things. To pass several as one, put them in [square brackets].",
            "TypeError" if has("function") => "A function is being used as if it were a value. To call it, put its arguments in brackets after its name.",
            "TypeError" if has("'tuple'") && has("assignment") => "A tuple cannot be changed. Make a new list instead.",
            "TypeError" if has("not callable") => "Brackets after a name or a number mean a call. Use [0] to take an item from a list, and * to multiply.",
            "TypeError" if has("list") || has("tuple") || has("sequence") => "A whole list is being used where one number belongs. Take its parts with [0] and [1].",
            "TypeError" if has("subscriptable") || has("not iterable") || has("non-iterable") => "This is one number, but it is being used as if it were a list.",
            "TypeError" if has("'str'") => "This is text, not a number. Leave off the quotation marks.",
            "IndexError" => "The list has no such item. Counting starts at 0, so x is item 0 and y is item 1.",
            "KeyError" => "The dictionary has no such key.",
            "ZeroDivisionError" => "This divides by zero. Test for that case first, with an if.",
            "ValueError" if has("domain") => "This number has no answer: a square root needs one that is not negative.",
            "AttributeError" if has("'list'") || has("'tuple'") => "A point is a plain list. Write p[0] for its x, and p[1] for its y.",
            "AttributeError" => "There is nothing of that name after the dot. Check its spelling.",
            "RecursionError" => "A function keeps calling itself, or two keep calling each other, and never finish.",
            "OverflowError" => "A number has grown too large.",
            "MemoryError" => "This asks for too much memory. Look for a huge list or number.",
            "ImportError" | "NotImplementedError" => return Problem { message: message.clone(), line: *line },
            _ => "This line went wrong.",
        }
        .to_owned(),
    };
    Problem { message: format!("{advice} Python says: {kind}: {message}"), line: *line }
}
