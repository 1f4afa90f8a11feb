use super::{COMPARISON, Expr, Function, NEGATE, NOT, Operator};
use crate::keys::Key;
use crate::quantity::{BadValue, find_name};
use crate::sim::SceneInfo;

/// Bounds the depth of the tree, and so of every walk over it.
const MAX_LENGTH: usize = 500;
const MAX_NESTING: usize = 32;

/// Longer spellings come before those that they start with.
const OPERATORS: [(&str, Operator); 15] = [
    ("or", Operator::Or),
    ("and", Operator::And),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("**", Operator::Power),
    ("^", Operator::Power),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Modulo),
];

#[derive(Clone, Copy)]
enum Callable {
    One(Function),
    Two(Operator),
}

const CALLABLES: [(&str, Callable); 20] = [
    ("sqrt", Callable::One(Function::Sqrt)),
    ("abs", Callable::One(Function::Abs)),
    ("sin", Callable::One(Function::Sin)),
    ("cos", Callable::One(Function::Cos)),
    ("tan", Callable::One(Function::Tan)),
    ("asin", Callable::One(Function::Asin)),
    ("acos", Callable::One(Function::Acos)),
    ("atan", Callable::One(Function::Atan)),
    ("exp", Callable::One(Function::Exp)),
    ("log", Callable::One(Function::Ln)),
    ("floor", Callable::One(Function::Floor)),
    ("round", Callable::One(Function::Round)),
    ("radians", Callable::One(Function::Radians)),
    ("atan2", Callable::Two(Operator::Atan2)),
    ("hypot", Callable::Two(Operator::Hypot)),
    ("degrees", Callable::One(Function::Degrees)),
    ("prev", Callable::One(Function::Prev)),
    ("start", Callable::One(Function::Start)),
    ("min", Callable::Two(Operator::Min)),
    ("max", Callable::Two(Operator::Max)),
];

/// What is wrong with an expression.
#[derive(Debug, thiserror::Error)]
pub enum Slip {
    #[error("there are more than {MAX_LENGTH} characters")]
    TooLong,
    #[error("the nesting is deeper than {MAX_NESTING} levels")]
    TooDeep,
    #[error("two comparisons must be joined with `and`")]
    ChainedComparison,
    #[error("a test for equality is written `==`")]
    SingleEquals,
    #[error("write * for ×, / for ÷, - for − and **2 for ², before `{0}`")]
    PrintedSign(String),
    #[error("{0} is missing at the end")]
    Unfinished(String),
    #[error("{what} is missing before `{rest}`{}", if .rest.starts_with(',') { ". A decimal is written with a point" } else { "" })]
    Missing { what: String, rest: String },
    #[error(transparent)]
    Value(#[from] BadValue),
}

/// What the names in an expression stand for.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Scene(&'a SceneInfo),
    Numbers(&'a [&'a str]),
}

pub fn parse(text: &str, scope: Scope<'_>) -> Result<Expr, Slip> {
    if text.len() > MAX_LENGTH {
        return Err(Slip::TooLong);
    }
    let mut parser = Parser { rest: text.trim(), scope };
    let expr = parser.expression(0, 0)?;
    if parser.rest.is_empty() { Ok(expr) } else { Err(parser.expected("an operator")) }
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

struct Parser<'a> {
    /// Never starts with white space.
    rest: &'a str,
    scope: Scope<'a>,
}

impl<'a> Parser<'a> {
    /// Reads operators for as long as they bind more tightly than `floor`.
    fn expression(&mut self, floor: u8, depth: usize) -> Result<Expr, Slip> {
        if depth > MAX_NESTING {
            return Err(Slip::TooDeep);
        }
        let mut left = self.operand(depth + 1)?;
        let mut compared = false;
        while let Some(&(token, operator)) = OPERATORS.iter().find(|(token, _)| self.sees(token))
            && operator.precedence() > floor
        {
            if operator.precedence() == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(Slip::ChainedComparison);
            }
            self.take(token);
            // A power groups to the right, and its exponent may have a sign.
            let floor = if operator == Operator::Power { NEGATE } else { operator.precedence() };
            left = Expr::Binary(operator, Box::new([left, self.expression(floor, depth + 1)?]));
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expr, Slip> {
        for (token, function, floor) in
            [("-", Function::Negate, NEGATE), ("not", Function::Not, NOT)]
        {
            if self.take(token) {
                return Ok(Expr::Call(function, Box::new(self.expression(floor, depth)?)));
            }
        }
        if self.take("(") {
            return self.expression_before(")", depth);
        }
        let word = self.word();
        if word.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        self.take(word);
        if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return Ok(Expr::Number(crate::quantity::number::parse(word)?));
        }
        if let Some(variable) = self.variable(word) {
            return Ok(variable);
        }
        if !self.take("(") {
            return self.name(word);
        }
        Ok(match CALLABLES[find_name("function", word, CALLABLES.map(|(name, _)| name))?].1 {
            Callable::One(function) => {
                Expr::Call(function, Box::new(self.expression_before(")", depth)?))
            }
            Callable::Two(operator) => {
                let sides =
                    [self.expression_before(",", depth)?, self.expression_before(")", depth)?];
                Expr::Binary(operator, Box::new(sides))
            }
        })
    }

    fn expression_before(&mut self, closer: &str, depth: usize) -> Result<Expr, Slip> {
        let expr = self.expression(0, depth)?;
        if self.take(closer) { Ok(expr) } else { Err(self.expected(&format!("`{closer}`"))) }
    }

    /// One of a program's that starts with `word`, such as `ship.pos[0]` or `len(rocks)`.
    fn variable(&mut self, word: &str) -> Option<Expr> {
        let Scope::Scene(scene) = self.scope else { return None };
        let program = scene.program()?;
        let root = word.split('.').next()?;
        let closer = match self.rest.chars().next() {
            Some('(') if word == "len" => ')',
            Some('(') => return None,
            _ if !program.assigns(root) || scene.params.iter().any(|param| param.name == word) => {
                return None;
            }
            _ => ']',
        };
        let mut name = word.to_owned();
        while self.rest.starts_with(if closer == ')' { '(' } else { '[' }) {
            let part = &self.rest[..=self.rest.find(closer)?];
            name += &part.replace(' ', "").replace('\'', "\"");
            self.take(part);
        }
        Some(Expr::Variable(name))
    }

    fn name(&self, word: &str) -> Result<Expr, Slip> {
        let mut known = Vec::new();
        match self.scope {
            Scope::Numbers(names) => {
                known.extend(names.iter().copied().zip((0..).map(Expr::Param)))
            }
            Scope::Scene(scene) => {
                known.push(("tick", Expr::Tick));
                known.extend(
                    scene.columns.iter().map(|column| &*column.name).zip((0..).map(Expr::Column)),
                );
                for (index, param) in scene.params.iter().enumerate() {
                    if known.iter().all(|&(name, _)| name != param.name) {
                        known.push((&param.name, Expr::Param(index)));
                    }
                }
                known.extend(Key::CONTROLS.map(|key| (key.control_name(), Expr::Key(key))));
            }
        }
        known.push(("pi", Expr::Number(std::f64::consts::PI)));
        let exact = known.iter().position(|&(name, _)| name == word);
        let index = exact
            .map_or_else(|| find_name("name", word, known.iter().map(|&(name, _)| name)), Ok)?;
        Ok(known.swap_remove(index).1)
    }

    fn word(&self) -> &'a str {
        self.rest.split(|c| !is_word_char(c)).next().unwrap_or_default()
    }

    fn sees(&self, token: &str) -> bool {
        if token.starts_with(is_word_char) {
            self.word() == token
        } else {
            self.rest.starts_with(token)
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.rest = self.rest[token.len()..].trim_start();
        }
        seen
    }

    fn expected(&self, what: &str) -> Slip {
        match self.rest {
            "" => Slip::Unfinished(what.to_owned()),
            rest if rest.starts_with('=') => Slip::SingleEquals,
            rest if rest.starts_with(['×', '÷', '−', '²']) => {
                Slip::PrintedSign(rest.to_owned())
            }
            rest => Slip::Missing { what: what.to_owned(), rest: rest.to_owned() },
        }
    }
}
