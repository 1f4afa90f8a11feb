//! The slips that people make in TOML and Markdown, and what to say about them.

use crate::quantity::Role;

/// What to do about `line` of a block, in which the TOML reader found `error`.
pub fn on_toml(line: &str, error: &str) -> Option<&'static str> {
    // What stands outside quotation marks.
    let bare: String = line.split(['"', '\'']).step_by(2).collect();
    let pairs = || bare.as_bytes().array_windows();
    Some(match error {
        _ if bare.contains(['“', '”', '‘', '’']) => {
            "Use straight quotation marks, not curly ones"
        }
        _ if bare.contains(['–', '—', '−']) => "Use a plain - for minus",
        _ if error.contains("escaped value") => {
            "Put text that has a backslash between 'single' quotation marks"
        }
        _ if error.starts_with("unknown field") => {
            "If it is spelt right, move it above the first line in [[double brackets]]"
        }
        _ if pairs().any(|[a, b, c]| a.is_ascii_digit() && *b == b',' && c.is_ascii_digit()) => {
            "Write a decimal with a point, as in 0.05"
        }
        _ if error.contains("mantissa") => "Write a digit on both sides of the point, as in 0.05",
        _ if error.contains("expected f64") || error.contains("expected a boolean") => {
            "Leave the quotation marks off a number, `true` and `false`"
        }
        _ if error.contains("expected a sequence") => {
            "This is a list: write `key = [one, two]`, or `[[formulas]]` with double brackets"
        }
        _ if line.matches('"').count() % 2 == 1 => "A quotation mark is missing",
        _ if error.contains("must be quoted") => {
            "Text needs quotation marks. A number has no unit, and yes is `true`"
        }
        _ if error.contains("unexpected key or value") => {
            "For a \" inside text, put the whole text between 'single' quotation marks"
        }
        _ => return None,
    })
}

/// What is wrong with `text`, if it is the remains of markup that Markdown did not recognise.
pub fn on_prose(text: &str) -> Option<String> {
    if text.contains(".teacher") || text.contains(".further") {
        return Some(
            "write a section's heading as `## Title {.teacher}` or `## Title {.further}`"
                .to_owned(),
        );
    }
    // A dollar sign before a digit is money.
    if text
        .split('$')
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '\\'))
    {
        return Some("a formula is not closed, or its braces do not match. It needs a $ at each end, with no space inside".to_owned());
    }
    let mut bracketed = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    bracketed.find_map(|word| {
        let like = |(name, _): &(&str, Role)| word.get(..3) == name.get(..3) && word.len().abs_diff(name.len()) <= 2;
        let (name, _) = Role::NAMED.into_iter().find(like)?;
        Some(format!("there is no colour `{word}`. For these letters in the colour of {name}, write [{word}][{name}]"))
    })
}
