//! A whole program in Python, as far as it can be known without running it, and what running it gives.

pub mod constants;
pub mod drawing;
pub(super) mod film;
mod reel;
pub mod tokens;
pub mod variables;

use std::sync::Arc;

pub use reel::{Killed, Opening, ProgramJob, Reel, Still};
use serde::{Deserialize, Serialize};
use tokens::Token;

use crate::keys::{Key, Keys};

pub const DEFAULT_SIZE: glam::DVec2 = glam::dvec2(800.0, 600.0);

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub code: Arc<str>,
    /// Python that is run after the top level, to set the variables up.
    pub setup: String,
    /// The function of an exercise that it calls.
    pub given: Option<Given>,
    /// The variable that is its body's position, unless that is to be guessed.
    pub follow: Option<String>,
    pub handles: Vec<Draggable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Given {
    pub name: String,
    pub code: String,
}

/// A point, or the tip of an arrow, that stands for two constants.
#[derive(Clone, Debug)]
pub struct Draggable {
    pub name: String,
    pub constants: [String; 2],
    /// The constants at which its arrow starts.
    pub from: Option<[String; 2]>,
    /// The length of arrow for one unit.
    pub scale: f64,
}

impl Program {
    pub fn new(code: &str) -> Self {
        Self { code: code.replace("\r\n", "\n").replace('\r', "\n").into(), ..Self::default() }
    }

    /// Without white space and comments.
    fn words(&self) -> Vec<(&str, Token)> {
        let mut words = tokens::python(&self.code);
        words.retain(|&(word, token)| token != Token::Comment && !word.trim().is_empty());
        words
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.words().iter().any(|&(word, _)| word == name)
    }

    /// Whether a line that starts at the left edge, or a `global` statement, can give `name` a value.
    pub fn assigns(&self, name: &str) -> bool {
        self.code.lines().any(|line| {
            let targets = line
                .trim_start()
                .strip_prefix("global ")
                .or_else(|| Some(line.split_once('=')?.0).filter(|_| !line.starts_with(' ')));
            targets.is_some_and(|targets| targets.split(',').any(|target| target.trim() == name))
        })
    }

    pub fn is_y_up(&self) -> bool {
        let words = self.words();
        words.array_windows().any(|[(name, _), (sign, _), (value, _)]| {
            [*name, *sign, *value] == ["Y_UP", "=", "True"]
        })
    }

    /// Whether one tick can differ from the next.
    pub fn moves(&self) -> bool {
        self.mentions("update") || self.mentions("draw") || uses_simplegui(&self.code)
    }

    /// Those that it asks for. Where it works their names out, any text that names a key counts.
    pub fn keys(&self) -> Keys {
        let words = self.words();
        let key = |&(word, token): &(&str, Token)| {
            word.trim_matches(['"', '\'']).parse::<Key>().ok().filter(|_| token == Token::Text)
        };
        let asks = words.array_windows().filter(|[(name, _), (bracket, _), _]| {
            matches!((*name, *bracket), ("key" | "pressed", "(") | ("KEY_MAP", "["))
        });
        let asked: Vec<Option<Key>> = asks.map(|[_, _, name]| key(name)).collect();
        let has_handler = words.iter().any(|(word, _)| word.starts_with("set_key"));
        if !(asked.contains(&None) || asked.is_empty() && has_handler) {
            return asked.into_iter().flatten().collect();
        }
        match words.iter().filter_map(key).collect() {
            Keys::NONE => Key::CONTROLS[..5].iter().copied().collect(),
            named => named,
        }
    }
}

pub fn uses_simplegui(code: &str) -> bool {
    code.lines().any(|line| line.contains("import") && line.contains("simplegui"))
}
