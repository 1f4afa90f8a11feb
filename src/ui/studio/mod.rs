//! The Studio tab: the learner's own programs.

mod help;
mod starters;
mod toolbar;

use egui::{Button, Key, Rect, RichText, Ui, UiBuilder, ViewportCommand, vec2};
use starters::Gallery;

use crate::classroom::{
    MOST_PROGRAMS, SharedProgram, StoredProgram, Work, WorkEvent, fresh_program_key,
};
use crate::platform::Wanted;
use crate::ui::code::Editor;
use crate::ui::context::{Context, Request};
use crate::ui::input::presses::struck;
use crate::ui::program::{Checked, Workbench};
use crate::ui::theme::{self, CONTROL_HEIGHT, PROSE};
use crate::ui::widgets::chooser::Chooser;
use crate::ui::widgets::{self, cut_left, cut_top};

/// Narrower than this, the editor goes under the field.
const SIDE_BY_SIDE: f32 = 760.0;
const GAP: f32 = 10.0;
const FULL: &str =
    "A workbook holds 50 programs, and this one is full. Delete a program to make room.";

const CLASH: &str =
    "Another copy has changed this program too. Earlier code, under its name, has that version.";

#[derive(Default)]
pub struct Studio {
    open: Option<Open>,
    gallery: Option<Gallery>,
    /// The last that was deleted, with its key, for as long as that can be undone.
    deleted: Option<(String, SharedProgram)>,
    /// While the list is open.
    typed_name: Option<String>,
    chooser: Chooser,
    full_screen: bool,
}

/// One of the workbook's programs, or a visitor, which joins them when it is first changed.
struct Open {
    bench: Workbench,
    /// Until the workbook has one for it.
    name: String,
    was_kept: bool,
}

impl Open {
    fn stored(key: &str, work: &Work) -> Option<Self> {
        let program = work.program(key)?;
        let editor = Editor::of_program(key.to_owned(), "", work);
        Some(Self {
            bench: Workbench::new(editor, &[]),
            name: program.name.to_owned(),
            was_kept: true,
        })
    }

    fn key(&self) -> &str {
        self.bench.editor.key()
    }

    fn as_shared(&self, work: &Work) -> SharedProgram {
        let name = work.program(self.key()).map_or(self.name.as_str(), |program| program.name);
        SharedProgram { name: name.to_owned(), code: self.bench.editor.code.clone() }
    }
}

impl Studio {
    /// At the program with this `key`, if the workbook has it.
    pub fn at(key: &str, work: &Work) -> Self {
        Self { open: Open::stored(key, work), ..Self::default() }
    }

    /// That of the program that is open, if it is one of the workbook's.
    pub fn key(&self) -> &str {
        self.open.as_ref().filter(|open| open.was_kept).map_or("", Open::key)
    }

    /// Opens `program`, and changes nothing in the workbook.
    pub fn visit(&mut self, program: &SharedProgram, work: &Work) {
        let code = program.code.replace("\r\n", "\n").replace('\r', "\n");
        let same = work
            .programs()
            .into_iter()
            .find(|own| own.code.trim_end() == code.trim_end() && own.name == program.name);
        self.open = same.and_then(|own| Open::stored(own.key, work)).or_else(|| {
            let editor = Editor::of_program(fresh_program_key(), &code, work);
            Some(Open {
                bench: Workbench::new(editor, &[]),
                name: program.name.chars().take(60).collect(),
                was_kept: false,
            })
        });
    }

    /// The same for a file that has been saved again. If it is what is open, the same keys are played on it.
    pub fn revisit(&mut self, program: &SharedProgram, context: &mut Context) {
        let work = context.workbook.work();
        if let Some(own) =
            self.open.as_ref().filter(|open| open.was_kept && open.name == program.name)
        {
            context.notices.tell(format!(
                "The file has been saved, and is open. What you changed here is kept as “{}”.",
                own.as_shared(work).name
            ));
        }
        let before = self.open.take_if(|open| !open.was_kept && open.name == program.name);
        self.visit(program, work);
        if let Some((open, before)) = self.open.as_mut().zip(before) {
            open.bench.player = before.bench.player;
        }
    }

    fn create(&mut self, name: &str, code: &str, context: &mut Context) {
        let (key, name) = (fresh_program_key(), context.workbook.work().free_program_name(name));
        self.store(&key, &SharedProgram { name, code: code.trim_end().to_owned() }, context);
    }

    fn store(
        &mut self,
        key: &str,
        SharedProgram { name, code }: &SharedProgram,
        context: &mut Context,
    ) {
        if context.workbook.work().programs().len() >= MOST_PROGRAMS {
            return context.notices.tell(FULL);
        }
        context.workbook.record(WorkEvent::ProgramNamed { key, name });
        context.workbook.record(WorkEvent::CodeEdited { key, code: Some(code) });
        self.open = Open::stored(key, context.workbook.work());
    }

    fn delete(&mut self, context: &mut Context) {
        if let Some(open) = self.open.take() {
            self.deleted = Some((open.key().to_owned(), open.as_shared(context.workbook.work())));
            context
                .workbook
                .record(WorkEvent::CodeKept { key: open.key(), code: &open.bench.editor.code });
            context.workbook.record(WorkEvent::CodeEdited { key: open.key(), code: None });
        }
    }

    fn offer_deleted(&mut self, ui: &mut Ui, context: &mut Context) {
        let deleted = context.workbook.work().deleted_programs();
        if deleted.is_empty() {
            return;
        }
        let mut chosen = None;
        egui::CollapsingHeader::new("Deleted programs").show(ui, |ui| {
            for StoredProgram { key, name, code } in deleted {
                if ui.add(Button::new(format!("Bring back {name}")).truncate()).clicked() {
                    let program = SharedProgram { name: name.to_owned(), code: code.to_owned() };
                    chosen = Some((key.to_owned(), program));
                }
            }
        });
        if let Some((key, program)) = chosen {
            self.store(&key, &program, context);
        }
    }

    pub fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    pub fn leave_full_screen(&mut self) {
        self.full_screen = false;
        self.rest();
    }

    fn set_full_screen(&mut self, ui: &Ui, on: bool) {
        self.full_screen = on;
        ui.send_viewport_cmd(ViewportCommand::Fullscreen(on));
        if let Some(open) = &mut self.open {
            if on { open.bench.player.play() } else { open.bench.player.rest() }
        }
    }

    /// For when another tab shows.
    pub fn rest(&mut self) {
        self.open.iter_mut().for_each(|open| open.bench.player.rest());
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        context.requests.extend(self.chooser.outcome(ui).map(Request::Receive));
        self.follow_workbook(ui, context);
        if self.full_screen {
            return self.show_full_screen(ui, context);
        }
        let room = ui.available_rect_before_wrap();
        if self.open.is_none() {
            widgets::scroll("starters").show(ui, |ui| self.invitation(ui, context));
        } else if room.width() >= SIDE_BY_SIDE {
            let mut room = room.shrink(GAP);
            let width = (0.43 * room.width()).clamp(390.0, 760.0);
            let code = cut_left(&mut room, width, GAP);
            self.cards(ui, code, room, context);
        } else {
            widgets::scroll("studio").content_margin(8).show(ui, |ui| {
                let (width, height) = (ui.available_width(), room.height() - 30.0);
                let (_, stage) =
                    ui.allocate_space(vec2(width, (0.75 * width + 80.0).min(height).max(240.0)));
                let (_, code) = ui.allocate_space(vec2(width, height.clamp(400.0, 640.0)));
                self.cards(ui, code, stage, context);
            });
        }
    }

    /// A visitor that has been changed gets its name. Another window may have changed or deleted any other.
    fn follow_workbook(&mut self, ui: &Ui, context: &mut Context) {
        if let Some(open) = &mut self.open {
            let (key, work) = (open.key().to_owned(), context.workbook.work());
            match (open.was_kept, work.program(&key)) {
                (true, Some(_)) if work.rivals(&key).len() > 1 => {
                    open.bench.editor.insist(&mut context.workbook);
                    context.notices.tell(CLASH);
                }
                (true, Some(_)) => open.bench.editor.follow(ui, &context.workbook),
                (true, None) => self.open = None,
                (false, Some(_)) if work.programs().len() > MOST_PROGRAMS => {
                    context.workbook.record(WorkEvent::CodeEdited { key: &key, code: None });
                    open.bench.editor.follow(ui, &context.workbook);
                    context.notices.tell(FULL);
                }
                (false, Some(_)) => {
                    let name = work.free_program_name(&open.name);
                    context.workbook.record(WorkEvent::ProgramNamed { key: &key, name: &name });
                    open.was_kept = true;
                }
                (false, None) => {}
            }
        }
        if self.open.is_none() {
            let work = context.workbook.work();
            self.open = work.programs().first().and_then(|first| Open::stored(first.key, work));
            self.full_screen &= self.open.is_some();
        } else {
            self.gallery = None;
        }
    }

    fn cards(&mut self, ui: &mut Ui, code: Rect, stage: Rect, context: &mut Context) {
        let (mut code, stage) = (widgets::card(ui, code), widgets::card(ui, stage));
        let is_narrow = code.width() < toolbar::ONE_ROW;
        let rows = if is_narrow { 2.0 * CONTROL_HEIGHT + 10.0 } else { CONTROL_HEIGHT };
        self.toolbar(ui, cut_top(&mut code, rows, 8.0), context);
        if self.deleted.is_some() {
            let row = cut_top(&mut code, CONTROL_HEIGHT, 8.0);
            self.undo(&mut widgets::row(ui, "undo", row), context);
        }
        if let Some(Open { bench, .. }) = &mut self.open {
            let remark = context.workbook.feedback().on(bench.editor.key()).cloned();
            let notes = |ui: &mut Ui| {
                remark.iter().for_each(|remark| widgets::remark::show(ui, "Your teacher:", remark))
            };
            let checked = Checked { problem: None, notes: Some(&notes) };
            bench.code(ui, code, "Program", checked, context);
            bench.player.stage(ui, stage, context);
        }
        self.follow_workbook(ui, context);
    }

    fn undo(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some((key, program)) = self.deleted.clone() else { return };
        let undone = ui.add(widgets::primary(ui, "Undo")).clicked();
        let dismissed = ui.button("Dismiss").clicked();
        ui.add(egui::Label::new(format!("“{}” is deleted.", program.name)).truncate());
        if undone {
            self.store(&key, &program, context);
        }
        self.deleted.take_if(|_| dismissed || context.workbook.work().program(&key).is_some());
    }

    fn invitation(&mut self, ui: &mut Ui, context: &mut Context) {
        let page = ui.max_rect();
        let width = (page.width() - 2.0 * widgets::page_margin(page.width())).min(900.0);
        let column =
            page.shrink2(vec2((page.width() - width) / 2.0, 0.0)).translate(vec2(0.0, 16.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.label(widgets::bold("Make a game of your own", 22.0));
            ui.label(RichText::new("Start from one of these. Play it, pause, change a number or a line, and see the same game played again.").size(PROSE));
            if self.deleted.is_some() {
                ui.horizontal(|ui| self.undo(ui, context));
            }
            if let Some(starter) = self.gallery.get_or_insert_with(Gallery::new).show(ui, context) {
                self.create(starter.name, starter.code, context);
                ui.request_repaint();
            }
            self.chooser.button(ui, Wanted::Files, Button::new("Open a .py file…"));
self.offer_deleted(ui, context);
            ui.add_space(16.0);
        });
    }

    fn show_full_screen(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(Open { bench, .. }) = &mut self.open else { return };
        let mut room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 0, theme::space(ui).page);
        let ui = &mut theme::in_space(ui, "full screen");
        let bar = cut_top(&mut room, CONTROL_HEIGHT + 8.0, 0.0).shrink2(vec2(8.0, 0.0));
        let bar = &mut widgets::row_from_right(ui, "bar", bar);
        let leaves = bar.button("Leave full screen").clicked()
            || ui.input(|input| struck(input, Key::Escape) || struck(input, Key::F11));
        let is_running = bench.player.is_running();
        let play = Button::new(if is_running { "Pause" } else { "Play" });
        if bar.add(play.min_size(vec2(70.0, 0.0))).clicked() {
            if is_running { bench.player.rest() } else { bench.player.play() }
        }
        bench.player.follow(ui, &bench.editor.code, context);
        bench.player.field(&mut widgets::part(ui, "field", room), room, context);
        if leaves {
            self.set_full_screen(ui, false);
        }
    }
}
