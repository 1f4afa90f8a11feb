//! Fenced blocks to cells: labs, challenges, predictions and code.

use std::collections::HashSet;

use super::check::Fault;
use super::{Block, Cell, Lab, Prediction, Shelf};
use crate::game::Constants;
use crate::quantity::{ParamSet as _, find_name};

/// A fenced block, whose opening fence is on `line`.
#[derive(Debug, Default)]
pub struct Fence {
    pub language: String,
    pub text: String,
    pub line: usize,
}

impl Fence {
    fn blame(&self, fault: Fault) -> Cell {
        let within = |offset: usize| {
            1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
        };
        Cell::fault(self.line + fault.offset.map_or(0, within), fault.message)
    }
}

/// What one fence needs to know of those before it.
#[derive(Debug, Default)]
pub struct Fences {
    ids: HashSet<String>,
    /// A `predict` block belongs to the next lab, and is read once that has been.
    waiting: Option<Fence>,
    pub explains: Vec<String>,
}

impl Fences {
    pub fn read(&mut self, fence: Fence) -> Vec<Cell> {
        let cell = |block| Cell { block, line: fence.line, shelf: Shelf::Core };
        match fence.language.as_str() {
            "predict" => {
                let orphan = self.finish();
                self.waiting = Some(fence);
                orphan.into_iter().collect()
            }
            "lab" | "challenge" => self.lab(&fence),
            "lesson" => {
                self.about(&fence).err().map(|fault| fence.blame(fault)).into_iter().collect()
            }
            language
                if language != "toml"
                    && fence.text.lines().any(|line| {
                        line.starts_with("scene =") || line.starts_with("question =")
                    }) =>
            {
                let why = find_name("block", language, ["lab", "challenge", "predict"]).err();
                vec![Cell::fault(fence.line, why.unwrap_or_default())]
            }
            language => vec![cell(Block::Code {
                python: language == "python",
                text: fence.text.trim_end().to_owned(),
            })],
        }
    }

    /// The fault of a prediction that no lab has followed, if there is one.
    pub fn finish(&mut self) -> Option<Cell> {
        let why = "a prediction needs a `lab` of its own after it, to answer it";
        self.waiting.take().map(|fence| Cell::fault(fence.line, why.to_owned()))
    }

    fn lab(&mut self, fence: &Fence) -> Vec<Cell> {
        let challenge = fence.language == "challenge";
        let mut cells = Vec::from_iter(challenge.then(|| self.finish()).flatten());
        let waiting = self.waiting.take();
        let mut lab = match Lab::parse(&fence.text, challenge)
            .and_then(|lab| self.claim(&lab.id).map(|()| lab))
        {
            Ok(lab) => lab,
            Err(fault) => return cells.into_iter().chain([fence.blame(fault)]).collect(),
        };
        if let Some(asked) = waiting {
            match Prediction::parse(&asked.text, asked.line, &lab)
                .and_then(|prediction| self.claim(&prediction.id).map(|()| prediction))
            {
                Ok(prediction) => lab.prediction = Some(prediction),
                Err(fault) => cells.push(asked.blame(fault)),
            }
        }
        cells.push(Cell { block: Block::Lab(Box::new(lab)), line: fence.line, shelf: Shelf::Core });
        cells
    }

    fn claim(&mut self, id: &str) -> Result<(), Fault> {
        if self.ids.insert(id.to_owned()) {
            Ok(())
        } else {
            Err(format!("the id `{id}` is used twice in this lesson").into())
        }
    }

    fn about(&mut self, fence: &Fence) -> Result<(), Fault> {
        let about: super::source::About = toml::from_str(&fence.text)?;
        for name in &about.explains {
            let names = Constants::PARAMS.iter().map(|param| param.name);
            let index =
                super::check::check(name, |name| find_name("constant of the game", name, names))?;
            self.explains.push(Constants::PARAMS[index].name.to_owned());
        }
        Ok(())
    }
}
