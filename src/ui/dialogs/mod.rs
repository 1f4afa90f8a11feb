//! What opens over the page, one at a time.

mod about;
mod glossary;
mod join;
mod name_box;
mod same_learner;
mod save_copy;
mod settings;
mod share;
mod shortcuts;
mod workbooks;

use egui::{Id, Modal, ModalResponse, Sides, Ui};
use join::Join;
use same_learner::SameLearner;
pub use same_learner::joined;
use save_copy::{Purpose, SaveCopy};
use settings::Settings;
use share::{Share, Shared};
use workbooks::{Step, Workbooks};

use crate::classroom::roster::Listed;
use crate::classroom::{OpenWorkbook, SharedProgram, Work, Workbook, link};
use crate::lesson::Course;
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::input::focus;
use crate::ui::theme::CONTROL;
use crate::ui::widgets;
use crate::ui::widgets::prose;

pub enum Dialog {
    /// With what is being searched for.
    Glossary(String),
    Settings(Settings),
    Shortcuts,
    About,
    Workbooks(Workbooks),
    Join(Join),
    SaveCopy(SaveCopy),
    SameLearner(Box<SameLearner>),
    Share(Share),
    Code(SharedProgram),
}

impl Dialog {
    pub fn new(kind: DialogKind, workbook: &OpenWorkbook) -> Self {
        let save_copy = |purpose| Self::SaveCopy(SaveCopy::new(purpose, workbook));
        match kind {
            DialogKind::Glossary => Self::Glossary(String::new()),
            DialogKind::Settings => Self::Settings(Settings::new(workbook.store())),
            DialogKind::Shortcuts => Self::Shortcuts,
            DialogKind::About => Self::About,
            DialogKind::Workbooks => Self::Workbooks(Workbooks::new(workbook, Step::All)),
            DialogKind::FindMine => Self::Workbooks(Workbooks::new(workbook, Step::FindMine)),
            DialogKind::Join { address, code } => Self::Join(Join::new(address, code, workbook)),
            DialogKind::HandIn => save_copy(Purpose::HandIn),
            DialogKind::TakeAway => save_copy(Purpose::TakeAway),
            DialogKind::Rescue => save_copy(Purpose::Rescue { closing: false }),
            DialogKind::RescueBeforeClosing => save_copy(Purpose::Rescue { closing: true }),
            DialogKind::Share { key, plan, values } => {
                Self::Share(Share::new(Shared::SetUp { key, plan, values }))
            }
            DialogKind::ShareProgram(program) => {
                Self::Share(Share::new(Shared::Program(link::of_program(&program))))
            }
            DialogKind::Code(program) => Self::Code(program),
        }
    }

    /// Asks whether `copy`, which came in `file`, belongs with a workbook that is here.
    pub fn same_learner(file: &str, copy: Workbook, here: Listed) -> Self {
        Self::SameLearner(Box::new(SameLearner { file: file.to_owned(), copy, here }))
    }

    pub fn show(&mut self, ui: &Ui, context: &mut Context) -> ModalResponse<()> {
        let (title, width) = match self {
            Self::Glossary(_) => ("Glossary", 560.0),
            Self::Settings(_) => ("Settings", 340.0),
            Self::Shortcuts => ("Keys", 560.0),
            Self::About => ("Asteroids Lab", 560.0),
            Self::Workbooks(_) => ("Workbooks", 460.0),
            Self::Join(_) => ("Join a class", 420.0),
            Self::SaveCopy(copy) => (copy.title(), 460.0),
            Self::SameLearner(_) => ("Is this the same learner?", 460.0),
            Self::Share(share) => (share.title(), 520.0),
            Self::Code(_) => ("The code of this scene", 720.0),
        };
        let room = ui.content_rect().size() - egui::vec2(44.0, 84.0);
        Modal::new(Id::unique(title)).show(ui, |ui| {
            ui.set_width(room.x.min(width));
            if Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button("Close").clicked()).1 {
                ui.close();
            }
            let scroll = widgets::scroll_up_to(room.y);
            // The glossary would jump about as the search narrows it.
            let scroll = scroll.auto_shrink([false, !matches!(self, Self::Glossary(_))]);
            scroll.show(ui, |ui| {
                // Clear of the scroll bar.
                ui.set_max_width(ui.available_width() - 10.0);
                focus::followed(ui, |ui| self.contents(ui, context));
                focus::scroll_by_keys(ui, room.y, false);
            });
        })
    }

    fn contents(&mut self, ui: &mut Ui, context: &mut Context) {
        match self {
            Self::Glossary(search) => glossary::show(ui, search, &context.course.glossary),
            Self::Settings(settings) => settings.show(ui, context),
            Self::Shortcuts => shortcuts::show(ui, context.workbook.preferences()),
            Self::About => about::show(ui),
            Self::Workbooks(workbooks) => workbooks.show(ui, context),
            Self::Join(join) => join.show(ui, context),
            Self::SaveCopy(copy) => copy.show(ui, context),
            Self::SameLearner(question) => question.show(ui, context),
            Self::Share(share) => share.show(ui, context.no_game),
            Self::Code(program) => {
                prose::code(ui, true, program.code.trim_end());
                if ui.button("Open in Studio").clicked() {
                    context.ask(Request::Visit(program.clone()));
                    ui.close();
                }
            }
        }
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(widgets::bold(text, CONTROL));
}

/// Gives `response` the focus, if nothing has it.
fn focus_first(response: &egui::Response) {
    if response.ctx.memory(|memory| memory.focused().is_none())
        && !response.ctx.input(|input| input.key_pressed(egui::Key::Tab))
    {
        response.request_focus();
    }
}

/// Its owner's name, short enough for a sentence or a button.
fn owner(work: &Work) -> String {
    match work.name() {
        "" => "No name".to_owned(),
        name => name.chars().take(30).collect(),
    }
}

/// Such as `Ada · 12 done`.
fn summary(work: &Work, course: &Course) -> String {
    format!("{} · {} done", owner(work), work.tasks_done(course))
}
