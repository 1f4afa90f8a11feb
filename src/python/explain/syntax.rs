//! Code that cannot be read.

use unicode_normalization::UnicodeNormalization as _;

use crate::python::Problem;
use crate::sim::program::tokens::{self, Token};

/// Characters that slides, word processors and other keyboards put in, and what Python wants in their place.
const LOOKALIKES: [(&str, &str); 16] = [
    ("−–—‐‑", "a plain -"),
    ("“”„«»", "a straight \""),
    ("‘’´`", "a straight '"),
    ("×·∙⋅∗", "*"),
    ("÷⁄∕", "/"),
    ("²", "** 2"),
    ("³", "** 3"),
    ("½", "0.5"),
    ("√", "math.sqrt( )"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("、", "a plain ,"),
    ("。", "a plain ."),
    ("【", "a plain ["),
    ("】", "a plain ]"),
];
pub const SMALL_LETTERS: &str =
    "Python’s own words, such as def, if, and, or and return, are all in small letters.";
const PLACEHOLDER: &str =
    "The three dots in a hint stand for something that you have to write. Put that in their place.";

const OPENERS: [&str; 9] = ["def", "if", "elif", "else", "for", "while", "class", "try", "except"];

/// The brackets that are open at some point of the code.
#[derive(Clone, Copy, Default)]
pub struct Open {
    pub depth: usize,
    /// Of the outermost.
    first_line: Option<usize>,
}

/// The characters of `code` without its comments and its text. Each line keeps its number.
fn bare(code: &str) -> impl Iterator<Item = char> {
    tokens::python(code).into_iter().flat_map(|(piece, token)| {
        piece.chars().filter(move |&c| c == '\n' || !matches!(token, Token::Comment | Token::Text))
    })
}

/// What is open after each character of `code`.
pub fn open_brackets(code: &str) -> impl Iterator<Item = Open> {
    bare(code).scan((1, Open::default()), |(line, open), c| {
        *line += usize::from(c == '\n');
        open.depth =
            (open.depth + usize::from("([{".contains(c))).saturating_sub(")]}".contains(c).into());
        open.first_line = (open.depth > 0).then(|| open.first_line.unwrap_or(*line));
        Some(*open)
    })
}

/// For failing code with a hint's `...` left in it, which Python takes for a value.
pub fn placeholder(code: &str) -> Option<Problem> {
    let bare: String = bare(code).collect();
    // `tuple[float, ...]` is an annotation.
    let has_dots = |line: &str| line.contains("...") && !line.trim_start().starts_with("def ");
    let line = bare.lines().position(has_dots)? + 1;
    Some(Problem { message: PLACEHOLDER.to_owned(), line: Some(line) })
}

/// For `code` that did not compile, with the compiler's `error` and `line`.
pub fn syntax(code: &str, error: &str, line: usize) -> Problem {
    let bare: String = bare(code).collect();
    let lines: Vec<&str> = bare.lines().collect();
    let problem = |advice: &str, line| Problem {
        message: format!("{advice} Python says: {error}"),
        line: Some(line),
    };
    // Such a character also upsets the count of brackets, so it comes first.
    let pasted = (1..=line)
        .zip(&lines)
        .find_map(|(line, text)| Some((text.chars().find_map(foreign)?, line)));
    if let Some((advice, line)) = pasted {
        return problem(&advice, line);
    }
    // The compiler only notices an unclosed bracket further on.
    let unclosed = open_brackets(code).last().and_then(|open| open.first_line);
    let line = unclosed.unwrap_or(line).min(line).clamp(1, lines.len().max(1));
    let indents = |with: char| {
        lines.iter().any(|line| line.chars().take_while(|c| c.is_whitespace()).any(|c| c == with))
    };
    let text = lines.get(line - 1).copied().unwrap_or_default().trim();
    let error = error.to_lowercase();
    let advice = if error.contains("indent") && indents('\t') && indents(' ') {
        "Some lines are indented with tabs and others with spaces. Use four spaces for each level."
    } else if unclosed == Some(line) && !error.contains("quote") {
        "A bracket has no partner. Count the opening and the closing ones."
    } else {
        by_error(&error).unwrap_or_else(|| by_look(text, &error))
    };
    problem(advice, line)
}

/// What to say of a character that Python has no use for.
fn foreign(c: char) -> Option<String> {
    if matches!(c, '\u{200b}'..='\u{200d}' | '\u{feff}') || (c.is_whitespace() && !c.is_ascii()) {
        return Some("This line has an invisible character, perhaps pasted from a slide. Type it again with an ordinary space.".to_owned());
    }
    if c == '…' {
        return Some(PLACEHOLDER.to_owned());
    }
    if ('！'..='～').contains(&c) && !c.is_alphabetic() {
        let plain: String = [c].into_iter().nfkc().collect();
        return Some(format!(
            "Python does not know the wide character {c}. Switch the keyboard to English, and type a plain {plain} in its place."
        ));
    }
    let (_, plain) = LOOKALIKES.iter().find(|(odd, _)| odd.contains(c))?;
    Some(format!(
        "Python does not know the character {c}, which may have been pasted from a slide. Type {plain} in its place."
    ))
}

/// Where the compiler's words leave no doubt.
fn by_error(error: &str) -> Option<&'static str> {
    const ADVICE: [(&str, &str); 11] = [
        (
            "expected an indented",
            "The lines inside a def, an if or a loop must be indented by four spaces.",
        ),
        (
            "indent",
            "This line does not line up with the ones around it. Use four spaces for each level.",
        ),
        (
            "'return' outside",
            "This return is outside the function. Indent it, so that it is under the def.",
        ),
        (
            "'break' outside",
            "break works only inside a loop. Indent it, so that it is under the for or the while.",
        ),
        (
            "parameter and global",
            "That name is one of the function’s arguments, so it cannot be global too. Take it out of the global line.",
        ),
        (
            "global declaration",
            "The global line has to come before the name is used. Put it first in the function.",
        ),
        ("duplicate", "A name is there twice. Each argument needs a name of its own."),
        ("leading zero", "A whole number cannot start with 0. For a decimal, write a point: 0.5."),
        (
            "invalid decimal integer",
            "A whole number cannot start with 0. For a decimal, write a point: 0.5.",
        ),
        ("quote", "Some text has no closing quotation mark."),
        ("unterminated", "Some text has no closing quotation mark."),
    ];
    ADVICE.iter().find(|(words, _)| error.contains(words)).map(|&(_, advice)| advice)
}

/// By what the line `text` holds.
fn by_look(text: &str, error: &str) -> &'static str {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let first_word = words[0];
    let rest = text[first_word.len()..].trim_start();
    let opens_block = OPENERS.contains(&first_word);
    let assigns =
        text.replace("==", "").replace("<=", "").replace(">=", "").replace("!=", "").contains('=');
    let has_capitals = |word: &&str| {
        let small = word.to_lowercase();
        let is_first = *word == first_word
            && OPENERS.iter().chain(&["return", "import", "global"]).any(|own| *own == small);
        small != *word
            && (is_first || first_word != "print" && ["and", "or", "not", "in"].contains(&&*small))
    };
    let is_split = |pair: &[&str; 2]| {
        ["+", "-", "*", "/", "<", ">", "=", "!"].contains(&pair[0]) && pair[1] == "="
    };
    let lacks_a_side = |pair: &[&str; 2]| {
        ["and", "or"].contains(&pair[0]) && pair[1].starts_with(['<', '>', '=', '!'])
    };
    let has_an_o = |word: &&str| word.starts_with(char::is_numeric) && word.contains('O');
    let pieces: Vec<&str> = text.split_whitespace().collect();
    let mut depth = 0;
    let has_own_colon = text.chars().any(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ':' && depth == 0
    });
    match first_word {
        "print" if !rest.starts_with('(') => {
            "In this Python, print needs brackets: print(\"size\", size)."
        }
        _ if depth < 0 => "A bracket has no partner. Count the opening and the closing ones.",
        _ if words.iter().any(has_capitals) => SMALL_LETTERS,
        "def" if !rest.contains('(') => {
            "A function’s name has brackets after it, even with nothing in them: def update():"
        }
        "else" if rest.starts_with("if") => "Python writes “else if” as elif.",
        "elseif" | "elsif" => "Python writes “else if” as elif.",
        "else" if !rest.is_empty() && !rest.starts_with(':') => {
            "else has no test of its own. Write elif, or leave the test off."
        }
        _ if opens_block && !has_own_colon && depth == 0 => "This line needs a colon at its end.",
        _ if text.contains("=<") || text.contains("=>") => {
            "Write <= and >=, with the equals sign second."
        }
        _ if pieces.array_windows().any(is_split) => {
            "+=, == and the like are written with no space in the middle."
        }
        _ if pieces.array_windows().any(lacks_a_side) => {
            "Each side of “and” or “or” is a whole comparison: x < 200 or x > 600."
        }
        _ if text.contains("&&") || text.contains("||") => "Python uses the words “and” and “or”.",
        _ if text.contains("...") => PLACEHOLDER,
        "if" | "elif" | "while" if assigns => {
            "To ask whether two things are equal, write ==. A single = stores a value."
        }
        "return" if assigns => {
            "return gives back a value, and stores nothing. Leave out the name and its =."
        }
        "else" | "elif" => {
            "This has to line up with its if, and come straight after the lines that belong to that."
        }
        _ if error.contains("assign") => {
            "A single = stores a value, so only a name can stand on its left. Write d = a + b, not a + b = d."
        }
        _ if text.ends_with("++") || text.ends_with("--") => {
            "Python has no ++ or --. Write += 1 or -= 1."
        }
        _ if words.iter().any(has_an_o) => {
            "A number here has the letter O in it. Type the digit 0."
        }
        _ => {
            "Python cannot read this line. Look for a missing comma, bracket or sign: 2x is written 2 * x."
        }
    }
}
