//! What the window has to tell the learner, in strips across it and in a notice that floats.

use egui::accesskit::Live;
use egui::{
    Align2, Area, Button, Color32, Frame, Id, Margin, Order, Panel, RichText, Sides, Ui, vec2,
};

use crate::classroom::{SaveState, Tab};
use crate::platform::HAS_PATHS;
use crate::ui::context::{Context, Request};
use crate::ui::dialogs::Dialog;
use crate::ui::presses;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::{fonts, widgets};

const WELCOME: [&str; 2] = [
    "Welcome. These lessons teach the mathematics inside a game, and end in Asteroids.",
    "Drag things, move the sliders and guess before you look. Nothing can break, and your work saves itself. Begin with the lesson below. F2 lists the keys.",
];

/// `place` is the lesson or the tab that shows. `greeting` is whether the learner has yet to say that
/// the workbook is theirs.
pub fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    (tab, place): (Tab, &str),
    greeting: &mut bool,
) {
    let (palette, workbook) = (palette(ui), context.desk.workbook());
    let at_desk = tab != Tab::Class && !workbook.projector;
    if *greeting && at_desk {
        let name: String = workbook.name.chars().take(60).collect();
        let words = [&format!("This is {name}’s workbook."), "Everyone here can have their own."];
        let chosen = strip(
            ui,
            Panel::top("greeting"),
            palette.chosen,
            words,
            &["That’s me", "I am someone else"],
        );
        *greeting = chosen.is_none();
        if chosen == Some(1) {
            context.ask(Request::Open(Dialog::someone_else(context.desk)));
        }
    } else if context.desk.first_start
        && at_desk
        && tab == Tab::Lessons
        && context.desk.loan().is_none()
    {
        context.desk.first_start =
            strip(ui, Panel::top("welcome"), palette.chosen, WELCOME, &["Got it"]).is_none();
    }
    if let SaveState::Failed(why) = context.desk.state() {
        let offer = if HAS_PATHS { "Save somewhere else…" } else { "Download my work…" };
        let words = ["Your work is not being saved.", &format!("{why}.")];
        if strip(ui, Panel::bottom("failure"), palette.wash(palette.alert()), words, &[offer])
            .is_some()
        {
            context.ask(Request::Open(Dialog::rescue(context.desk, false)));
        }
    }
    if let Some(loan) = context.desk.loan().filter(|loan| loan.is_at(place)) {
        let words = [&format!("This is a shared set-up of {}.", loan.title), "Your own is kept."];
        let chosen = strip(
            ui,
            Panel::bottom("loan"),
            palette.chosen,
            words,
            &["Back to mine", "Keep this one"],
        );
        context.requests.extend(chosen.map(|chosen| Request::EndLoan(chosen == 1)));
    }
    if context.desk.notice.as_ref().is_some_and(|words| !notice(ui, words)) {
        context.desk.notice = None;
    }
}

/// A headline, the rest, and buttons, of which the first is the likeliest. Gives the one that was clicked.
fn strip(
    ui: &mut Ui,
    panel: Panel,
    fill: Color32,
    [lead, rest]: [&str; 2],
    buttons: &[&str],
) -> Option<usize> {
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 6));
    let words = |ui: &mut Ui| {
        let mut line = widgets::Line::default();
        line.add(0.0, lead, fonts::bold(CONTROL), palette(ui).ink).add(
            0.0,
            &format!(" {rest}"),
            fonts::regular(CONTROL),
            palette(ui).ink,
        );
        announce(&ui.label(line.fit(ui, ui.available_width(), 6)));
    };
    let button = |ui: &mut Ui, index: usize| {
        let button =
            if index == 0 { widgets::primary(ui, buttons[0]) } else { Button::new(buttons[index]) };
        ui.add(button).clicked().then_some(index)
    };
    let shown = panel.resizable(false).frame(frame).show(ui, |ui| {
        if ui.available_width() < 500.0 {
            words(ui);
            return ui
                .horizontal(|ui| (0..buttons.len()).filter_map(|index| button(ui, index)).max())
                .inner;
        }
        Sides::new()
            .shrink_left()
            .wrap()
            .show(ui, words, |ui| {
                (0..buttons.len()).rev().filter_map(|index| button(ui, index)).max()
            })
            .1
    });
    shown.inner
}

/// It floats above the lower strips, so that nothing moves from under the pointer. Says whether it stays.
fn notice(ui: &Ui, words: &str) -> bool {
    let strips = ui.content_rect().bottom() - ui.available_rect_before_wrap().bottom();
    let area = Area::new(Id::unique("notice"))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -strips - 12.0));
    let shown = area.show(ui, |ui| {
        Frame::popup(ui.style()).fill(palette(ui).chosen).show(ui, |ui| {
            ui.set_width((ui.content_rect().width() - 60.0).min(640.0));
            let words = |ui: &mut Ui| announce(&ui.label(RichText::new(words)));
            Sides::new().shrink_left().wrap().show(ui, words, |ui| ui.button("Dismiss").clicked()).1
        })
    });
    !shown.inner.inner && !ui.input(|input| presses::struck(input, egui::Key::Escape))
}

/// Has a screen reader read it out when it appears.
fn announce(response: &egui::Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}
