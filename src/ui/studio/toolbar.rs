//! The list of programs, and all that can be done with the one that is open.

use egui::{Button, Popup, RichText, ScrollArea, Ui};

use super::starters::STARTERS;
use super::{Open, Studio, help};
use crate::classroom::{SharedProgram, WorkEvent};
use crate::platform::Wanted;
use crate::ui::context::{Context, DialogKind};
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;
use crate::ui::widgets::StyledText;
use crate::ui::widgets::entry;

/// Narrower than this, the buttons take two rows.
pub const ONE_ROW: f32 = 500.0;

impl Studio {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, rect: egui::Rect, context: &mut Context) {
        let Some(open) = &self.open else { return };
        let (first, second) = rect.split_top_bottom_at_fraction(0.5);
        let [left, right] = if rect.width() < ONE_ROW { [first, second] } else { [rect; 2] };
        let (work, program) = (context.workbook.work(), open.as_shared(context.workbook.work()));
        let status = match work.programs().len() {
            _ if work.program(open.key()).is_none() => "not kept".to_owned(),
            count => crate::quantity::number::counted(count, "program"),
        };
        let tools = &mut widgets::row_from_right(ui, "tools", right);
        tools.spacing_mut().item_spacing.x = 6.0;
        tools.spacing_mut().button_padding.x = 8.0;
        if tools.button("Full screen").clicked() {
            self.set_full_screen(ui, true);
        }
        if tools.button("Share").on_hover_text("Copy a link that holds this program").clicked() {
            context.open(DialogKind::ShareProgram(program.clone()));
        }
        let help = tools.button("Help");
        widgets::popup(&help).accessible_name("The names of a program").show(|ui| {
            ui.set_width((ui.content_rect().width() - 50.0).min(540.0));
            let height = ui.content_rect().height() - 170.0;
            widgets::scroll_up_to(height).show(ui, help::show);
        });
        let room = if rect.width() < ONE_ROW {
            left
        } else {
            left.with_max_x(tools.min_rect().left() - 6.0)
        };
        let ui = &mut widgets::row(ui, "programs", room);
        ui.spacing_mut().item_spacing.x = 6.0;
        let title = StyledText::bold(&program.name, CONTROL, palette(ui).ink).gap(5.0);
        let title = title.and_plain(&format!("· {status}"), CONTROL, palette(ui).muted);
        let list = ui.button(title.fit(ui, room.width() - 100.0, 1)).accessible_name("Programs");
        if widgets::popup(&list).show(|ui| self.list(ui, &program, context)).is_none() {
            self.typed_name = None;
        }
        Popup::menu(&ui.button("New…")).gap(6.0).show(|ui| {
            for starter in &STARTERS {
                if widgets::hinted(ui, starter.name, starter.about).clicked() {
                    self.create(starter.name, starter.code, context);
                }
            }
            self.chooser.button(ui, Wanted::Files, Button::new("From a .py file…"));
        });
    }

    fn list(&mut self, ui: &mut Ui, program: &SharedProgram, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        let key = open.key().to_owned();
        let is_kept = context.workbook.work().program(open.key()).is_some();
        ui.set_width(300.0);
        let name = self.typed_name.get_or_insert_with(|| program.name.clone());
        if ui.add(entry::line(name, "", 60)).accessible_name("Program’s name").changed() {
            open.name.clone_from(name);
            if is_kept {
                context.workbook.record(WorkEvent::ProgramNamed { key: &key, name });
            }
        }
        let (mut copies, mut deletes) = (false, false);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            copies = ui.button(if is_kept { "Copy" } else { "Keep" }).clicked();
            if ui.button("Save as .py").clicked() {
                let file = sanitise_file_name::sanitise(&format!("{}.py", program.name));
                let bytes = format!("{}\n", program.code).into_bytes();
                context.download("The program", &file, Ok(bytes));
            }
            deletes = is_kept && ui.button("Delete").clicked();
            open.bench.editor.earlier_code(ui, &mut context.workbook);
        });
        ui.separator();
        let mut chosen = None;
        ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for other in context.workbook.work().programs() {
                let row = Button::selectable(other.key == key, RichText::new(other.name))
                    .truncate()
                    .min_size(egui::vec2(290.0, 0.0));
                if ui.add(row).clicked() {
                    chosen = Some(other.key.to_owned());
                }
            }
            self.offer_deleted(ui, context);
        });
        if copies {
            self.create(&program.name, &program.code, context);
        } else if deletes {
            self.delete(context);
        } else if let Some(key) = chosen {
            self.open = Open::stored(&key, context.workbook.work());
        } else {
            return;
        }
        ui.close();
    }
}
