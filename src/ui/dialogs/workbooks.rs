//! Whose work is open, the others' on this computer, and opening what has been brought along.

use egui::{Button, Ui};

use super::Dialog;
use super::save_copy::{Purpose, SaveCopy};
use crate::classroom::{Desk, Link, Workbook};
use crate::platform::{HAS_PATHS, PickedFile, Wanted};
use crate::ui::chooser::{self, Chooser};
use crate::ui::context::{Context, Request};
use crate::ui::theme::palette;
use crate::ui::widgets;

pub struct Workbooks {
    /// The open workbook is the learner's own.
    own: bool,
    others: Vec<(String, Workbook)>,
    has_lessons: bool,
    typed: String,
    chooser: Chooser,
    complaint: Option<String>,
}

impl Workbooks {
    pub fn new(desk: &Desk, own: bool) -> Self {
        Self {
            own,
            others: desk.others(),
            has_lessons: desk.store().lessons().names("md").is_ok_and(|names| !names.is_empty()),
            typed: String::new(),
            chooser: Chooser::default(),
            complaint: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        if self.own {
            own(ui, context);
        }
        let outcome = self.others(ui, context).or(self.open(ui, context));
        match outcome {
            Some(Ok(())) => ui.close(),
            Some(Err(why)) => self.complaint = Some(why),
            None => {}
        }
        if let Some(why) = &self.complaint {
            ui.colored_label(palette(ui).alert(), why);
        }
    }

    fn others(&self, ui: &mut Ui, context: &mut Context<'_>) -> Option<Result<(), String>> {
        super::title(ui, if self.own { "Someone else?" } else { "Find yours, or start one" });
        let mut outcome = None;
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if ui.button("Start a new workbook").clicked() {
                outcome = Some(context.desk.take_in(&Workbook::default()));
            }
            for (file, workbook) in self.others.iter().filter(|(_, workbook)| !workbook.is_blank())
            {
                let name: String = workbook.name.trim().chars().take(30).collect();
                let done: usize = context
                    .course
                    .lessons
                    .iter()
                    .map(|lesson| workbook.progress(lesson).done)
                    .sum();
                if ui
                    .button(format!(
                        "{} · {done} done",
                        if name.is_empty() { "No name" } else { &name }
                    ))
                    .clicked()
                {
                    outcome = Some(context.desk.switch_to(file));
                }
            }
        });
        outcome
    }

    fn open(&mut self, ui: &mut Ui, context: &mut Context<'_>) -> Option<Result<(), String>> {
        super::title(ui, "Open a workbook, a teacher’s lessons or a link");
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            self.chooser.button(ui, Wanted::Files, Button::new("Choose files…"));
            if self.has_lessons
                && ui
                    .button("Remove the teacher’s lessons")
                    .on_hover_text("Work on them is kept")
                    .clicked()
            {
                request = Some(Ok(Request::ForgetLessons));
            }
        });
        if chooser::typed(
            ui,
            if HAS_PATHS { "Or paste a link or a path" } else { "Or paste a link" },
            &mut self.typed,
        ) {
            let there =
                |picked: &PickedFile| picked.files().next().is_some_and(|(_, size)| size.is_ok());
            request = Some(
                match (
                    Link::read(&self.typed, context.course),
                    PickedFile::typed(&self.typed).filter(there),
                ) {
                    (Ok(link), _) => Ok(Request::Follow(link)),
                    (_, Some(picked)) => Ok(Request::Receive(vec![picked])),
                    (Err(why), None) => Err(format!(
                        "{}That link does not work: {}",
                        if HAS_PATHS { "There is no such file. " } else { "" },
                        widgets::in_quotes(&why)
                    )),
                },
            );
        }
        let request =
            request.or(self.chooser.outcome(ui).map(|chosen| Ok(Request::Receive(chosen))));
        Some(request?.map(|request| {
            context.requests.extend([Request::Show(crate::classroom::Tab::Lessons), request])
        }))
    }
}

fn own(ui: &mut Ui, context: &mut Context<'_>) {
    super::title(ui, "This one belongs to");
    let mut name = context.desk.workbook().name.clone();
    if super::name_box(ui, &mut name).changed() {
        context.desk.edit().name = name;
    }
    ui.weak(format!("It saves itself, as {}.", context.desk.location()));
    if ui.button("Take it with you…").clicked() {
        context
            .ask(Request::Open(Dialog::SaveCopy(SaveCopy::new(Purpose::TakeAway, context.desk))));
    }
}
