//! Python, cut into the pieces that get a colour. It copes with code that does not parse.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Keyword,
    /// The name after `def`.
    Definition,
    Number,
    Text,
    Comment,
}

const KEYWORDS: &str = "False None True and as assert break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";

/// The pieces of `code`, which join up to all of it.
pub fn python(code: &str) -> Vec<(&str, Token)> {
    let mut pieces = Vec::new();
    let (mut rest, mut after_def) = (code, false);
    while let Some(first) = rest.chars().next() {
        let until = |end: fn(char) -> bool| rest.find(end).unwrap_or(rest.len());
        let (length, token) = match first {
            '#' => (until(|c| c == '\n'), Token::Comment),
            '"' | '\'' => (string_length(rest, first), Token::Text),
            '0'..='9' => {
                (until(|c| !c.is_ascii_alphanumeric() && c != '.' && c != '_'), Token::Number)
            }
            c if c.is_alphabetic() || c == '_' => {
                let word = &rest[..until(|c| !c.is_alphanumeric() && c != '_')];
                let token = match std::mem::replace(&mut after_def, word == "def") {
                    true => Token::Definition,
                    false if KEYWORDS.split(' ').any(|keyword| keyword == word) => Token::Keyword,
                    false => Token::Plain,
                };
                (word.len(), token)
            }
            c => (c.len_utf8(), Token::Plain),
        };
        pieces.push((&rest[..length], token));
        rest = &rest[length..];
    }
    pieces
}

/// Up to and including the closing quote. With none, to the end of the line, or after three quotes of the text.
fn string_length(text: &str, quote: char) -> usize {
    let tripled = text.starts_with(&String::from(quote).repeat(3));
    let (quotes, mut escaped) = (&text[..if tripled { 3 } else { 1 }], false);
    for (index, c) in text.char_indices().skip(quotes.len()) {
        match c {
            '\n' if !tripled => return index,
            _ if !escaped && text[index..].starts_with(quotes) => return index + quotes.len(),
            _ => escaped = c == '\\' && !escaped,
        }
    }
    text.len()
}

/// The places, in characters, of each opening bracket and the one that closes it.
pub fn bracket_pairs(code: &str) -> Vec<[usize; 2]> {
    let (mut pairs, mut open, mut place) = (Vec::new(), Vec::new(), 0);
    for (piece, _) in python(code) {
        match piece {
            "(" => open.push((place, ")")),
            "[" => open.push((place, "]")),
            "{" => open.push((place, "}")),
            _ => pairs.extend(
                open.pop_if(|&mut (_, closer)| closer == piece).map(|(start, _)| [start, place]),
            ),
        }
        place += piece.chars().count();
    }
    pairs
}
