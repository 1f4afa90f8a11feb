//! Fenced blocks to cells: labs, challenges, predictions and code.

use std::collections::HashMap;

use super::check::Fault;
use super::scene::Scene;
use super::{
    About, Block, Cell, Exercise, Lab, Playground, Prediction, Project, Question, Quiz, Section,
    advice,
};
use crate::game::Constants;
use crate::quantity::{ParamSet as _, find_name};

const LANGUAGES: [&str; 11] = [
    "lab",
    "challenge",
    "predict",
    "exercise",
    "playground",
    "scene",
    "program",
    "question",
    "practice",
    "quiz",
    "lesson",
];

/// A fenced block, whose opening fence is on `line`.
#[derive(Debug, Default)]
pub struct Fence {
    pub language: String,
    pub text: String,
    pub line: usize,
}

impl Fence {
    fn blame(&self, fault: Fault) -> Cell {
        let Some(offset) = fault.offset else { return Cell::fault(self.line, fault.message) };
        let within = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let line = self.text.lines().nth(within).unwrap_or_default();
        let advice = advice::on_toml(line, &fault.message).filter(|_| fault.is_toml);
        let message = advice
            .map_or_else(|| fault.message.clone(), |advice| format!("{}. {advice}", fault.message));
        Cell::fault(self.line + 1 + within, message)
    }

    /// The fault of a block that has run on into the next one.
    fn unclosed(&self) -> Option<Cell> {
        let ours = LANGUAGES.contains(&self.language.as_str());
        let message = "this block is not closed. End it with a line of just ```";
        (ours && self.text.lines().any(|line| line.starts_with("```")))
            .then(|| Cell::fault(self.line, message.to_owned()))
    }
}

/// What one fence needs to know of those before it.
#[derive(Debug, Default)]
pub struct Fences {
    /// Each with the line of its block.
    ids: HashMap<String, usize>,
    /// A `predict` block belongs to the next lab, and is read once that has been.
    waiting: Option<Fence>,
    scenes: Vec<Scene>,
    pub about: About,
}

impl Fences {
    pub fn read(&mut self, fence: Fence) -> Vec<Cell> {
        if let Some(fault) = fence.unclosed() {
            self.waiting = None;
            return vec![fault];
        }
        let cell = |block| Cell { block, line: fence.line, section: Section::Core };
        match fence.language.as_str() {
            "predict" => {
                let orphan = self.finish();
                self.waiting = Some(fence);
                orphan.into_iter().collect()
            }
            "lab" | "challenge" => self.lab(&fence),
            "scene" => {
                self.scene(&fence).err().map(|fault| fence.blame(fault)).into_iter().collect()
            }
            "exercise" | "playground" | "program" | "question" | "practice" | "quiz" => {
                vec![self.single_cell(&fence).map_or_else(|fault| fence.blame(fault), cell)]
            }
            "lesson" => {
                self.about(&fence).err().map(|fault| fence.blame(fault)).into_iter().collect()
            }
            language
                if language != "toml"
                    && fence.text.lines().any(|line| {
                        line.starts_with("scene =") || line.starts_with("question =")
                    }) =>
            {
                let why = find_name("block", language, LANGUAGES).err().map(|why| why.to_string());
                let unopened =
                    "a block needs a first line that says what it is, such as ```lab".to_owned();
                vec![Cell::fault(
                    fence.line,
                    why.filter(|_| !language.is_empty()).unwrap_or(unopened),
                )]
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
        let mut lab = match Lab::parse(&fence.text, challenge, &self.scenes)
            .and_then(|lab| self.claim(&lab.id, fence.line).map(|()| lab))
        {
            Ok(lab) => lab,
            Err(fault) => return cells.into_iter().chain([fence.blame(fault)]).collect(),
        };
        if let Some(asked) = waiting {
            match Prediction::parse(&asked.text, asked.line, &lab)
                .and_then(|prediction| self.claim(&prediction.id, asked.line).map(|()| prediction))
            {
                Ok(prediction) => lab.prediction = Some(prediction),
                Err(fault) => cells.push(asked.blame(fault)),
            }
        }
        let block = Block::Lab(Box::new(lab));
        cells.push(Cell { block, line: fence.line, section: Section::Core });
        cells
    }

    fn single_cell(&mut self, Fence { language, text, line }: &Fence) -> Result<Block, Fault> {
        let block = match language.as_str() {
            "exercise" => Block::Exercise(Exercise::parse(text, &self.scenes)?.into()),
            "program" => Block::Project(Project::parse(text)?.into()),
            "question" | "practice" => {
                Block::Question(Question::parse(text, language == "practice")?.into())
            }
            "quiz" => Block::Quiz(Quiz::parse(text)?),
            _ => Block::Playground(Playground::parse(text)?),
        };
        self.claim(block.id().unwrap_or_default(), *line).map(|()| block)
    }

    fn scene(&mut self, fence: &Fence) -> Result<(), Fault> {
        let scene = Scene::parse(&fence.text)?;
        if self.scenes.iter().any(|other| other.id == scene.id) {
            return Err(format!("there are two scenes with the id `{}`", scene.id).into());
        }
        self.scenes.push(scene);
        Ok(())
    }

    fn claim(&mut self, id: &str, line: usize) -> Result<(), Fault> {
        match *self.ids.entry(id.to_owned()).or_insert(line) {
            first if first == line => Ok(()),
            first => {
                Err(format!("the id `{id}` is used twice. The other block is on line {first}")
                    .into())
            }
        }
    }

    fn about(&mut self, fence: &Fence) -> Result<(), Fault> {
        let about: super::source::About = toml::from_str(&fence.text)?;
        self.about.group = about.group.or(self.about.group.take());
        for name in &about.explains {
            let names = Constants::PARAMS.iter().map(|param| &*param.name);
            let index = super::check::check(name, |name| {
                Ok(find_name("constant of the game", name, names)?)
            })?;
            self.about.explains.push((&Constants::PARAMS[index].name, fence.line));
        }
        Ok(())
    }
}
