//! Whose work is open, the others' on this computer, and opening what has been brought along.

use egui::{Button, RichText, Sides, Ui};

use super::name_box::{self, NameBox};
use super::{owner, summary, title};
use crate::classroom::live::ClassLink;
use crate::classroom::roster::{self, Listed};
use crate::classroom::{Link, OpenWorkbook, SaveError, Tab};
use crate::lesson::Course;
use crate::platform::{HAS_PATHS, PickedFile, Wanted};
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::theme::SMALL;
use crate::ui::widgets;
use crate::ui::widgets::chooser::{self, Chooser};
use crate::ui::widgets::entry;

#[derive(Clone)]
pub enum Step {
    All,
    /// The same, without the open workbook.
    FindMine,
    /// With the name that is being typed.
    StartNew(String),
    /// Of the others, or else the one that is open.
    Remove(Option<Box<Listed>>),
    Delete(Box<Listed>),
}

pub struct Workbooks {
    /// The step to go back to.
    home: Step,
    step: Step,
    name: NameBox,
    has_lessons: bool,
    typed: String,
    chooser: Chooser,
    complaint: Option<String>,
}

impl Workbooks {
    pub fn new(workbook: &OpenWorkbook, step: Step) -> Self {
        let store = workbook.store();
        Self {
            home: step.clone(),
            step,
            name: NameBox::new(workbook),
            has_lessons: store.lessons().names("md").is_ok_and(|names| !names.is_empty()),
            typed: String::new(),
            chooser: Chooser::default(),
            complaint: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        match self.step {
            Step::All => {
                self.own(ui, context);
                self.others(ui, "Someone else?", context);
                self.open(ui, context);
            }
            Step::FindMine => {
                self.others(ui, "Find yours, or start one", context);
                self.open(ui, context);
            }
            Step::StartNew(_) => self.start_new(ui, &mut context.workbook),
            Step::Remove(_) | Step::Delete(_) => self.confirm(ui, context),
        }
        if let Some(why) = &self.complaint {
            widgets::alert(ui, why);
        }
    }

    /// Closes the dialog, or says what went wrong.
    fn finish(&mut self, ui: &Ui, outcome: Result<(), SaveError>) {
        match outcome {
            Ok(()) => ui.close(),
            Err(why) => self.complaint = Some(format!("{why}.")),
        }
    }

    /// Goes back to the list as it now is.
    fn refresh(&mut self, workbook: &OpenWorkbook, outcome: Result<(), SaveError>) {
        *self = Self::new(workbook, self.home.clone());
        self.complaint = outcome.err().map(|why| format!("{why}."));
    }

    fn own(&mut self, ui: &mut Ui, context: &mut Context) {
        title(ui, "This one belongs to");
        let typing = self.name.show(ui);
        if typing.lost_focus()
            || (typing.has_focus() && ui.input(|input| input.pointer.any_pressed()))
        {
            self.name.settle(&mut context.workbook);
        }
        if let Some(outcome) = self.name.ask(ui, &mut context.workbook) {
            self.finish(ui, outcome);
        }
        let name = context.workbook.work().name();
        if let Some(twin) =
            self.name.others().iter().find(|other| other.workbook.work.is_named(name))
        {
            ui.label(format!(
                "Another workbook here has this name: {}.",
                summary(&twin.workbook.work, &context.course)
            ));
            if ui.button("That is mine too. Join them").clicked() {
                context.workbook.absorb(&twin.workbook);
                self.refresh(&context.workbook, Ok(()));
            }
        }
        ui.weak(format!("It saves itself, as {}.", context.workbook.location()));
        ui.horizontal_wrapped(|ui| {
            if ui.button("Take it with you…").clicked() {
                context.open(DialogKind::TakeAway);
            }
            let is_begun = !context.workbook.work().is_blank();
            if ui.add_enabled(is_begun, Button::new("Remove it…")).clicked() {
                self.step = Step::Remove(None);
            }
        });
    }

    fn others(&mut self, ui: &mut Ui, heading: &str, context: &mut Context) {
        title(ui, heading);
        if ui.button("Start a new workbook").clicked() {
            self.step = Step::StartNew(String::new());
        }
        let mut switched = None;
        for other in self.name.others() {
            match row(ui, other, &context.course, ["", "Remove"]) {
                Some(Pressed::Name) => switched = Some(context.workbook.switch_to(other)),
                Some(Pressed::Discard) => self.step = Step::Remove(Some(Box::new(other.clone()))),
                None => {}
            }
        }
        if let Some(outcome) = switched {
            self.finish(ui, outcome);
        }
        if !self.name.removed().is_empty() {
            title(ui, "Removed");
        }
        let mut brought_back = None;
        for removed in self.name.removed() {
            match row(ui, removed, &context.course, ["Bring back ", "Delete"]) {
                Some(Pressed::Name) => {
                    brought_back = Some(roster::bring_back(context.workbook.store(), removed));
                }
                Some(Pressed::Discard) => self.step = Step::Delete(Box::new(removed.clone())),
                None => {}
            }
        }
        if let Some(outcome) = brought_back {
            self.refresh(&context.workbook, outcome);
        }
    }

    fn start_new(&mut self, ui: &mut Ui, workbook: &mut OpenWorkbook) {
        let Step::StartNew(name) = &mut self.step else { return };
        title(ui, "Whose will it be?");
        let typing = name_box::edit(ui, name);
        let entered = entry::is_entered(&typing);
        super::focus_first(&typing);
        let name = name.trim().to_owned();
        let mut others = self.name.others().iter().chain(self.name.removed());
        let taken = workbook.work().is_named(&name)
            || others.any(|other| other.workbook.work.is_named(&name));
        ui.weak(if taken {
            "That name has a workbook here. If it is not yours, add an initial."
        } else {
            "Next time, the window will say whose workbook is open."
        });
        let start = widgets::primary(ui, if taken { "Open my workbook" } else { "Start" });
        let buttons = ui.horizontal(|ui| {
            (ui.add_enabled(!name.is_empty(), start).clicked(), ui.button("Back").clicked())
        });
        match buttons.inner {
            (start, _) if start || (entered && !name.is_empty()) => {
                self.finish(ui, workbook.open_own(&name));
            }
            (_, true) => self.step = self.home.clone(),
            _ => {}
        }
    }

    fn confirm(&mut self, ui: &mut Ui, context: &mut Context) {
        let workbook = &mut context.workbook;
        let (work, verb) = match &self.step {
            Step::Delete(listed) => (&listed.workbook.work, "Delete"),
            Step::Remove(Some(listed)) => (&listed.workbook.work, "Remove"),
            _ => (workbook.work(), "Remove"),
        };
        title(ui, &summary(work, &context.course));
        ui.label(match self.step {
            Step::Delete(_) => "Delete this workbook for good? That cannot be undone.",
            _ => "Remove this workbook from the list? It can be brought back until it is deleted.",
        });
        let buttons = ui.horizontal(|ui| {
            (ui.add(widgets::primary(ui, "Keep it")).clicked(), ui.button(verb).clicked())
        });
        let outcome = match (buttons.inner, &self.step) {
            ((true, _), _) => Ok(()),
            ((_, true), Step::Delete(listed)) => roster::delete(workbook.store(), listed),
            ((_, true), Step::Remove(Some(listed))) => roster::remove(workbook.store(), listed),
            ((_, true), _) => workbook.remove(),
            _ => return,
        };
        self.refresh(workbook, outcome);
    }

    fn open(&mut self, ui: &mut Ui, context: &mut Context) {
        title(ui, "Open a workbook, a teacher’s lessons or a link");
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            self.chooser.button(ui, Wanted::Files, Button::new("Choose files…"));
            let forget = |ui: &mut Ui| {
                widgets::hinted(ui, "Remove the teacher’s lessons", "Work on them is kept")
            };
            if self.has_lessons && forget(ui).clicked() {
                request = Some(Request::ForgetLessons);
            }
        });
        let prompt = if HAS_PATHS { "Or paste a link or a path" } else { "Or paste a link" };
        if chooser::typed(ui, prompt, &mut self.typed).is_some() {
            request = self.typed_request(&context.course);
        }
        if let Some(request) = request.or(self.chooser.outcome(ui).map(Request::Receive)) {
            context.requests.extend([Request::Show(Tab::Lessons), request]);
            ui.close();
        }
    }

    fn typed_request(&mut self, course: &Course) -> Option<Request> {
        if let Some(ClassLink::Join { address, code }) = ClassLink::read(&self.typed) {
            return Some(Request::Open(DialogKind::Join { address: Some(address), code }));
        }
        let there = |file: &PickedFile| file.files().next().is_some_and(|(_, size)| size.is_ok());
        match (Link::read(&self.typed, course), PickedFile::typed(&self.typed).filter(there)) {
            (Ok(link), _) => Some(Request::Follow(link)),
            (_, Some(file)) => Some(Request::Receive(vec![file])),
            (Err(why), None) => {
                let no_file = if HAS_PATHS { "There is no such file. " } else { "" };
                let why = widgets::in_quotes(&why);
                self.complaint = Some(format!("{no_file}That link does not work: {why}"));
                None
            }
        }
    }
}

enum Pressed {
    Name,
    Discard,
}

/// The verbs are for the button with its name, and for the one that discards it.
fn row(
    ui: &mut Ui,
    listed: &Listed,
    course: &Course,
    [verb, discard]: [&str; 2],
) -> Option<Pressed> {
    let work = &listed.workbook.work;
    let date_format = if ui.available_width() < 400.0 { "%-d %b" } else { "%-d %b %Y, %H:%M" };
    let name = |ui: &mut Ui| ui.button(format!("{verb}{}", summary(work, course))).clicked();
    let rest = |ui: &mut Ui| {
        let button =
            ui.button(format!("{discard}…")).accessible_name(format!("{discard} {}", owner(work)));
        if let Some(date) = listed.date {
            ui.weak(RichText::new(date.format(date_format).to_string()).size(SMALL));
        }
        button.clicked()
    };
    match Sides::new().shrink_left().truncate().show(ui, name, rest) {
        (true, _) => Some(Pressed::Name),
        (_, true) => Some(Pressed::Discard),
        _ => None,
    }
}
