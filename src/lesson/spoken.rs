//! Formulas in words, for a screen reader.

use std::iter::Peekable;
use std::str::Chars;

use super::{Face, Span};
use crate::quantity::Role;

/// Any other command is read by its name, which suits `\theta`, `\sin` and `\times`.
const WORDS: [(&str, &str); 14] = [
    ("gets", "becomes"),
    ("approx", "≈"),
    ("le", "≤"),
    ("ge", "≥"),
    ("ne", "≠"),
    ("cdot", "times"),
    ("bmod", "mod"),
    ("lvert", "the size of"),
    ("rvert", ""),
    ("quad", ","),
    ("qquad", ","),
    ("left", ""),
    ("right", ""),
    ("textstyle", ""),
];
/// These only change how their argument looks.
const STYLES: [&str; 5] = ["text", "mathbf", "mathrm", "mathit", "operatorname"];
const DEEPEST: usize = 32;

/// Prose, with the formulas in it in words.
pub fn spoken(spans: &[Span]) -> String {
    let say =
        |span: &Span| if span.face == Face::Math { formula(&span.text) } else { span.text.clone() };
    spans.iter().map(say).collect()
}

pub fn formula(tex: &str) -> String {
    let words = group(&mut tex.chars().peekable(), 0);
    words.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

/// Up to the brace that closes it.
fn group(tex: &mut Peekable<Chars<'_>>, depth: usize) -> String {
    let mut words = String::new();
    while tex.next_if_eq(&'}').is_none() && tex.peek().is_some() {
        words += &piece(tex, depth);
    }
    words
}

fn piece(tex: &mut Peekable<Chars<'_>>, depth: usize) -> String {
    let Some(first) = tex.next().filter(|_| depth < DEEPEST) else { return String::new() };
    let name: String =
        std::iter::from_fn(|| tex.next_if(|c| first == '\\' && c.is_ascii_alphabetic())).collect();
    let mut argument = || {
        while tex.next_if_eq(&' ').is_some() {}
        let words = piece(tex, depth + 1);
        let words = words.trim();
        if words.contains(' ') { format!("({words})") } else { words.to_owned() }
    };
    match (first, name.as_str()) {
        ('{', _) => group(tex, depth + 1),
        ('_', _) => format!(" {} ", argument()),
        ('^', _) => match argument().as_str() {
            "2" => " squared ".to_owned(),
            power => format!(" to the power {power} "),
        },
        ('\\', "") => tex.next().filter(|c| !";,:!\\".contains(*c)).unwrap_or(' ').to_string(),
        ('\\', "frac" | "tfrac" | "dfrac") => format!(" {} over {} ", argument(), argument()),
        ('\\', "sqrt") => format!(" the square root of {} ", argument()),
        ('\\', name) if STYLES.contains(&name) || Role::from_name(name).is_some() => " ".to_owned(),
        ('\\', name) => format!(
            " {} ",
            WORDS.iter().find(|(known, _)| *known == name).map_or(name, |&(_, word)| word)
        ),
        (other, _) => other.to_string(),
    }
}
