//! Asking for files, in the system's own dialog.

use egui::Ui;

use crate::platform::{HAS_PATHS, PickedFile, Task, Wanted};
use crate::ui::widgets;
use crate::ui::widgets::entry;

/// A dialog that is over this soon never appeared.
const NEVER_SHOWN_SECS: f64 = 0.4;

#[derive(Default)]
pub struct Chooser {
    /// With the time at which it was asked for.
    open: Option<(Task<Vec<PickedFile>>, f64)>,
    no_dialog: bool,
}

impl Chooser {
    pub fn button(&mut self, ui: &mut Ui, wanted: Wanted, button: egui::Button<'_>) {
        if ui.add(button).clicked() {
            let task = Task::start(move || PickedFile::choose(wanted), crate::ui::waker(ui));
            self.open = Some((task, ui.input(|input| input.time)));
        }
    }

    /// Gives what has been chosen, once. It has something to say if there was no dialog.
    pub fn outcome(&mut self, ui: &mut Ui) -> Option<Vec<PickedFile>> {
        if self.no_dialog {
            let advice = "This computer has no dialog for choosing files. Type the path instead.";
            widgets::alert(ui, advice);
        }
        let (task, asked_secs) = self.open.as_ref()?;
        let chosen = task.poll()?;
        self.no_dialog = HAS_PATHS
            && chosen.is_empty()
            && ui.input(|input| input.time) - asked_secs < NEVER_SHOWN_SECS;
        self.open = None;
        ui.request_repaint();
        Some(chosen).filter(|chosen| !chosen.is_empty())
    }
}

/// A box to type in, with a button. Gives the text when that or Enter is pressed.
pub fn typed<'a>(ui: &mut Ui, name: &str, text: &'a mut String) -> Option<&'a str> {
    let row = ui.horizontal(|ui| {
        let edit = entry::line(text, name, 4096).desired_width(ui.available_width() - 70.0);
        let edit = ui.add(edit).accessible_name(name);
        ui.button("Open").clicked() || entry::is_entered(&edit)
    });
    (row.inner && !text.trim().is_empty()).then_some(text)
}
