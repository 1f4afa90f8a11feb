//! The list of programs, and all that can be done with the one that is open.

use egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui};

use super::starters::STARTERS;
use super::{Open, Studio, help};
use crate::classroom::{SharedProgram, WorkEvent};
use crate::platform::Wanted;
use crate::ui::context::{Context, DialogKind};
use crate::ui::theme::{CONTROL, palette};
use crate::ui::{fonts, widgets};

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
            1 => "1 program".to_owned(),
            count => format!("{count} programs"),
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
        let panel = Popup::from_toggle_button_response(&tools.button("Help"))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        panel.gap(6.0).accessible_name("The names of a program").show(|ui| {
            ui.set_width((ui.content_rect().width() - 50.0).min(540.0));
            let height = ui.content_rect().height() - 170.0;
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, help::show);
        });
        let room = if rect.width() < ONE_ROW {
            left
        } else {
            left.with_max_x(tools.min_rect().left() - 6.0)
        };
        let ui = &mut widgets::row(ui, "programs", room);
        ui.spacing_mut().item_spacing.x = 6.0;
        let mut title = widgets::StyledText::default();
        title.add(0.0, &program.name, fonts::bold(CONTROL), palette(ui).ink).add(
            5.0,
            &format!("· {status}"),
            fonts::regular(CONTROL),
            palette(ui).muted,
        );
        let list = ui.button(title.fit(ui, room.width() - 100.0, 1)).accessible_name("Programs");
        let popup = Popup::from_toggle_button_response(&list)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        if popup.gap(6.0).show(|ui| self.list(ui, &program, context)).is_none() {
            self.typed_name = None;
        }
        Popup::menu(&ui.button("New…")).gap(6.0).show(|ui| {
            for starter in STARTERS
                .iter()
                .filter(|starter| ui.button(starter.name).on_hover_text(starter.about).clicked())
            {
                self.create(starter.name, starter.code, context);
            }
            self.chooser.button(ui, Wanted::Files, Button::new("From a .py file…"));
        });
    }

    fn list(&mut self, ui: &mut Ui, program: &SharedProgram, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        let (key, is_kept) =
            (open.key().to_owned(), context.workbook.work().program(open.key()).is_some());
        ui.set_width(300.0);
        let name = self.typed_name.get_or_insert_with(|| program.name.clone());
        if ui
            .add(TextEdit::singleline(name).char_limit(60).desired_width(f32::INFINITY))
            .accessible_name("Program’s name")
            .changed()
        {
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
                context.download(
                    "The program",
                    &file,
                    Ok(format!("{}\n", program.code).into_bytes()),
                );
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
