//! Where a teacher writes a comment or a mark.

use std::collections::HashMap;

use egui::{TextEdit, Ui};

use crate::classroom::Remark;
use crate::classroom::class::Row;
use crate::ui::widgets::entry;
use crate::ui::widgets::{self, remark};

/// What has been typed and not yet given. It outlasts a look at another learner.
#[derive(Default)]
pub struct Drafts {
    /// By a hand-in's file, and the key of what they are about.
    open: HashMap<(String, String), Remark>,
    finished: Option<(String, Remark)>,
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub key: &'a str,
    pub title: &'a str,
    pub takes_a_mark: bool,
}

impl Drafts {
    /// With its key.
    pub fn take_finished(&mut self) -> Option<(String, Remark)> {
        self.finished.take()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        row: &Row,
        Subject { key, title, takes_a_mark }: Subject<'_>,
    ) {
        let (given, id) = (row.feedback.on(key), (row.file.clone(), key.to_owned()));
        let box_id = egui::Id::unique(("remark", &id));
        let Some(draft) = self.open.get_mut(&id) else {
            given.inspect(|given| remark::show(ui, "You:", given));
            let text = match given {
                Some(_) => "Change…",
                None if takes_a_mark => "Mark or comment…",
                None => "Comment…",
            };
            if ui.button(text).accessible_name(format!("Comment on {title}")).clicked() {
                self.open.insert(id, given.cloned().unwrap_or_default());
                ui.memory_mut(|memory| memory.request_focus(box_id));
            }
            return;
        };
        let edit = TextEdit::multiline(&mut draft.comment)
            .id(box_id)
            .hint_text("The learner sees this beside their work")
            .char_limit(Remark::LONGEST_COMMENT);
        ui.add(edit.desired_rows(2).desired_width(f32::INFINITY)).accessible_name("Comment");
        let buttons = ui.horizontal(|ui| {
            if takes_a_mark {
                let edit = entry::line(&mut draft.mark, "Mark", Remark::LONGEST_MARK);
                ui.add(edit.desired_width(80.0)).accessible_name("Mark");
            }
            [ui.add(widgets::primary(ui, "Give")).clicked(), ui.button("Cancel").clicked()]
        });
        let [is_given, is_dropped] = buttons.inner;
        if is_given {
            let [comment, mark] = [&draft.comment, &draft.mark].map(|text| text.trim().to_owned());
            self.finished = Some((key.to_owned(), Remark { comment, mark }));
        }
        if is_given || is_dropped {
            self.open.remove(&id);
            ui.request_repaint();
        }
    }
}
