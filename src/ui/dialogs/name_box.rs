//! The box for the learner's name. A new name never takes a workbook from its owner unasked.

use egui::{Response, Ui};

use super::owner;
use crate::classroom::roster::{self, Listed};
use crate::classroom::{Claim, OpenWorkbook, SaveError, WorkEvent};
use crate::ui::widgets;
use crate::ui::widgets::entry;

pub struct NameBox {
    typed: String,
    others: Vec<Listed>,
    removed: Vec<Listed>,
}

pub fn edit(ui: &mut Ui, name: &mut String) -> Response {
    ui.add(entry::line(name, "First and last name", 80)).accessible_name("Your name")
}

impl NameBox {
    pub fn new(workbook: &OpenWorkbook) -> Self {
        Self {
            typed: workbook.work().name().to_owned(),
            others: workbook.others(),
            removed: roster::removed(workbook.store()),
        }
    }

    pub fn others(&self) -> &[Listed] {
        &self.others
    }

    pub fn removed(&self) -> &[Listed] {
        &self.removed
    }

    pub fn show(&mut self, ui: &mut Ui) -> Response {
        edit(ui, &mut self.typed)
    }

    /// `None` while the box is empty.
    pub fn claim(&self, workbook: &OpenWorkbook) -> Option<Claim> {
        (!self.typed.trim().is_empty())
            .then(|| workbook.claim(&self.typed, self.others.iter().chain(&self.removed)))
    }

    /// Gives the workbook the name, if that needs no question.
    pub fn settle(&self, workbook: &mut OpenWorkbook) {
        if self.claim(workbook) == Some(Claim::Owner) && workbook.work().name() != self.typed.trim()
        {
            workbook.record(WorkEvent::Named(&self.typed));
        }
    }

    /// Asks what the name means, if that is not plain. Gives what came of an answer.
    pub fn ask(
        &mut self,
        ui: &mut Ui,
        workbook: &mut OpenWorkbook,
    ) -> Option<Result<(), SaveError>> {
        let (claim, name) = (self.claim(workbook)?, self.typed.trim());
        let (owner, typed) = (owner(workbook.work()), widgets::cut(name, 30));
        let (question, open_own, other_way) = match claim {
            Claim::Owner => return None,
            Claim::Returning => {
                (format!("{typed} already has a workbook here."), "Open my workbook", None)
            }
            Claim::MayBeTheirs => (
                format!("{typed} already has a workbook here, and this one has no name."),
                "Open my workbook",
                Some("This is mine too. Join them"),
            ),
            Claim::Newcomer => (
                format!(
                    "This is {owner}’s workbook. If you are someone else, it stays theirs, and you start your own."
                ),
                "I am someone else",
                Some("Correct my name"),
            ),
            Claim::Neighbour => (
                format!("This is {owner}’s workbook, and {typed} has their own here."),
                "I am someone else",
                None,
            ),
        };
        ui.label(question);
        let buttons = ui.horizontal_wrapped(|ui| {
            let own = ui.add(widgets::primary(ui, open_own)).clicked();
            (own, other_way.is_some_and(|text| ui.button(text).clicked()))
        });
        let outcome = match buttons.inner {
            (true, _) => workbook.open_own(name),
            (_, true) if claim == Claim::MayBeTheirs => workbook.add_to_own(name),
            (_, true) => {
                workbook.record(WorkEvent::Named(name));
                Ok(())
            }
            _ => return None,
        };
        *self = Self { typed: std::mem::take(&mut self.typed), ..Self::new(workbook) };
        ui.request_repaint();
        Some(outcome)
    }
}
