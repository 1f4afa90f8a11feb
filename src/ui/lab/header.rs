use egui::{Align2, Button, Rect, Ui, vec2};

use super::LabView;
use super::table::Table;
use crate::classroom::SharedProgram;
use crate::keys::Key;
use crate::lesson::Lab;
use crate::sim::program::constants;
use crate::sim::{Command, Controls, Mode};
use crate::ui::context::{Context, DialogKind};
use crate::ui::input::bindings::{self, Bindings};
use crate::ui::input::touch;
use crate::ui::my_rules;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, TINY, palette};
use crate::ui::widgets::{self, StyledText, cut_bottom, cut_top};

/// Narrower than each of these, the hint goes under the title, the buttons go under both, and the
/// buttons take two rows.
const BREAKS: [f32; 3] = [1060.0, 720.0, 540.0];
const HINT_HEIGHT: f32 = 18.0;
const ROW: f32 = CONTROL_HEIGHT + 6.0;

pub fn height(lab: &Lab, width: f32) -> f32 {
    let hinted = !lab.hint.is_empty() || lab.controls() != Controls::None;
    let [hint, buttons, more] = BREAKS.map(|least| f32::from(width < least));
    CONTROL_HEIGHT + (hint + more) * f32::from(hinted) * HINT_HEIGHT + (buttons + more) * ROW
}

impl LabView {
    /// The title, the hint and the buttons that act on all of the lab.
    pub(super) fn header(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        lab: &Lab,
        context: &mut Context,
    ) -> Vec<Command> {
        let (palette, veiled) = (palette(ui), self.veiled());
        let mut top = cut_top(&mut rect, CONTROL_HEIGHT, 0.0);
        let [second_row, own_row] = [BREAKS[2], BREAKS[1]].map(|least| {
            (rect.width() < least).then(|| cut_bottom(&mut rect, CONTROL_HEIGHT, 6.0))
        });
        let mut buttons = widgets::row_from_right(ui, "buttons", own_row.unwrap_or(top));
        buttons.spacing_mut().item_spacing.x = 6.0;
        self.view_buttons(&mut buttons, lab, context);
        if let Some(row) = second_row {
            buttons = widgets::row_from_right(ui, "more buttons", row);
            buttons.spacing_mut().item_spacing.x = 6.0;
        }
        if veiled {
            buttons.disable();
        }
        let commands = self.run_buttons(&mut buttons, lab, context);

        let kind = if lab.challenge.is_some() { "CHALLENGE" } else { "LAB" };
        let title = StyledText::bold(kind, TINY, palette.accent).gap(8.0);
        let title = title.and_bold(&lab.title, CONTROL + 1.0, palette.ink);
        let hint = self.hint(ui, lab, &Bindings::of(context.workbook.preferences()));
        let hinted =
            |text: StyledText| text.gap(10.0).and_plain(&hint, CONTROL - 0.5, palette.muted);
        if own_row.is_none() {
            top.max.x = buttons.min_rect().left() - 8.0;
        }
        if rect.height() > 1.0 {
            title.paint(ui, top, Align2::LEFT_CENTER);
            let rows = (rect.height() / HINT_HEIGHT) as usize;
            let galley = hinted(StyledText::default()).fit(ui, rect.width(), rows.max(1));
            widgets::place(ui, galley, rect, Align2::LEFT_CENTER);
        } else {
            hinted(title).paint(ui, top, Align2::LEFT_CENTER);
        }
        commands
    }

    fn view_buttons(&mut self, ui: &mut Ui, lab: &Lab, context: &mut Context) {
        self.maximised ^=
            ui.button(if self.maximised { "Back to lesson" } else { "Maximise" }).clicked();
        let has_columns = !lab.charts.is_empty() || !lab.motion_charts.is_empty();
        let table = Button::new("Table").selected(self.table.is_some());
        let tabulate = ui.add_enabled(!self.veiled() && has_columns, table);
        if tabulate.on_hover_text("Show the run as numbers, and save it as CSV").clicked() {
            self.table = self.table.is_none().then(Table::default);
        }
        if !lab.motion_charts.is_empty() {
            let motion =
                ui.add_enabled(!self.veiled(), Button::new("Motion").selected(self.shows_motion));
            self.shows_motion ^=
                motion.on_hover_text("Plot position, velocity and speed").clicked();
        }
        let scene = &lab.plan.scene;
        if let Some(program) = scene.program()
            && let button = ui.add_enabled(!self.veiled(), Button::new("Code"))
            && button.on_hover_text("Read the Python of this scene").clicked()
        {
            let value = |name: &str| scene.value(name, self.timeline.values());
            let code = constants::rewritten(&program.code, value);
            let code = if lab.view.y_up { format!("Y_UP = True\n{code}") } else { code };
            context.open(DialogKind::Code(SharedProgram { name: lab.title.clone(), code }));
        }
        let hint = "Copy a link to this lab, with its sliders as they are";
        if widgets::hinted(ui, "Share", hint).clicked() {
            context.share(self.key.clone(), &self.timeline);
        }
    }

    fn run_buttons(&self, ui: &mut Ui, lab: &Lab, context: &mut Context) -> Vec<Command> {
        let (timeline, mut commands) = (&self.timeline, Vec::new());
        let is_pinned = timeline.pinned().is_some();
        let (text, command) =
            if is_pinned { ("Unpin", Command::Unpin) } else { ("Pin run", Command::Pin) };
        let pin = ui.add(Button::new(text).selected(is_pinned).min_size(vec2(70.0, 0.0)));
        if pin.on_hover_text("Keep this run in grey, to compare with the next").clicked() {
            commands.push(command);
        }
        if lab.my_rules {
            my_rules::switch(ui, context, true);
        }
        let is_changed = timeline.flown() || timeline.values() != lab.plan.values;
        let hint = "Put everything back as the lesson had it";
        if is_changed && widgets::hinted(ui, "Reset lab", hint).clicked() {
            commands.push(Command::Reset);
        }
        commands
    }

    fn hint(&self, ui: &Ui, lab: &Lab, bindings: &Bindings) -> String {
        let [left, up, right, down, fire] = [Key::LEFT, Key::UP, Key::RIGHT, Key::DOWN, Key::FIRE]
            .map(|key| bindings.cap(ui, key, 0));
        let [second_up, second_down] = [Key::UP, Key::DOWN].map(|key| bindings.cap(ui, key, 1));
        let keys = match lab.controls() {
            _ if self.veiled() => return String::new(),
            Controls::None => return lab.hint.clone(),
            Controls::Asked(keys) => keys.each().map(bindings::cap).collect::<Vec<_>>().join(" "),
            Controls::Ship => format!("{left} {right} turn, {up} thrust"),
            Controls::Game => format!("{left} {right} turn, {up} thrust, {fire} fire"),
            Controls::Paddles => {
                format!("{second_up} {second_down} on the left, {up} {down} on the right")
            }
        };
        let (by_touch, flown) = (touch::is_in_use(ui), self.timeline.flown());
        let has_the_keys = ui.memory(|memory| memory.has_focus(ui.make_persistent_id("field")));
        match self.timeline.mode() {
            Mode::Flying if by_touch => "Hold the buttons".to_owned(),
            Mode::Flying => format!("{keys}, P pause, Esc let go"),
            _ if flown && lab.challenge.is_none() => {
                "This run is your own. Restart brings back the lesson’s".to_owned()
            }
            _ if flown && by_touch => "To try again, press Restart".to_owned(),
            _ if flown => "To try again, press Enter or Restart".to_owned(),
            _ if by_touch && has_the_keys => "Hold the buttons".to_owned(),
            _ if by_touch => "Tap the field for its buttons".to_owned(),
            _ if lab.hint.is_empty() => format!("Click the field to take the keys: {keys}"),
            _ => lab.hint.clone(),
        }
    }
}
