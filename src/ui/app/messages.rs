//! What the window has to tell the learner, in strips across it and in a notice that floats.

use egui::{Align2, Area, Color32, Frame, Id, Margin, Order, Panel, RichText, Sides, Ui, vec2};

use crate::classroom::live::protocol::Refusal;
use crate::classroom::live::{CallError, Contact};
use crate::classroom::{OpenWorkbook, SaveState, Tab};
use crate::platform::{self, HAS_PATHS};
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::input::presses;
use crate::ui::notices::Notices;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;
use crate::ui::widgets::StyledText;

const WELCOME: [&str; 2] = [
    "Welcome. These lessons teach the mathematics inside a game, and end in Asteroids.",
    "Drag things, move the sliders and guess before you look. Nothing can break, and your work saves itself. Begin with the lesson below. F2 lists the keys.",
];

/// What the window opens by saying.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greeting {
    Welcome,
    /// It may have been left open by someone else.
    Whose,
    /// Another window has given the workbook a name.
    Renamed,
}

impl Greeting {
    pub fn at_start(workbook: &OpenWorkbook) -> Option<Self> {
        if workbook.work().is_blank() {
            (workbook.place().is_none() || !platform::storage_lasts()).then_some(Self::Welcome)
        } else {
            Some(Self::Whose)
        }
    }

    /// Gives itself back until it has been answered.
    pub fn show(self, ui: &mut Ui, tab: Tab, context: &mut Context) -> Option<Self> {
        let chosen = match self {
            Self::Welcome => welcome(ui, tab, context),
            Self::Whose | Self::Renamed if tab != Tab::Class => whose(ui, context),
            Self::Whose | Self::Renamed => None,
        };
        if chosen == Some(1) {
            context.open(DialogKind::FindMine);
        }
        // Whoever is someone else is still asked, until another workbook is open.
        match (self, chosen) {
            (_, Some(0)) => None,
            (Self::Renamed, Some(_)) => Some(Self::Whose),
            _ => Some(self),
        }
    }
}

fn welcome(ui: &mut Ui, tab: Tab, context: &Context) -> Option<usize> {
    let (panel, fill) = (Panel::top("welcome"), palette(ui).chosen);
    if tab == Tab::Class || context.workbook.preferences().projector {
        None
    } else if !platform::storage_lasts() {
        let rest = "Been here before? A browser can forget your work, so open the copy that you kept or handed in.";
        strip(ui, panel, fill, [WELCOME[0], rest], &["Got it", "Open my copy…"])
    } else if tab == Tab::Lessons && context.shared.is_none() {
        strip(ui, panel, fill, WELCOME, &["Got it"])
    } else {
        None
    }
}

fn whose(ui: &mut Ui, context: &Context) -> Option<usize> {
    let name: String = context.workbook.work().name().chars().take(60).collect();
    let words = match name.as_str() {
        "" => [
            "This workbook has work in it, and no name.",
            "If it is yours, name it under Workbook.",
        ],
        name => [&format!("This is {name}’s workbook."), "Everyone here can have their own."],
    };
    let buttons = ["That’s me", "I am someone else"];
    strip(ui, Panel::top("greeting"), palette(ui).chosen, words, &buttons)
}

/// `place` is the lesson or the tab that shows.
pub fn show(ui: &mut Ui, place: &str, context: &mut Context) {
    let palette = palette(ui);
    if let SaveState::Failed(why) = context.workbook.state() {
        let offer = if HAS_PATHS { "Save somewhere else…" } else { "Download my work…" };
        let words = ["Your work is not being saved.", &format!("{why}.")];
        let fill = palette.wash(palette.alert());
        if strip(ui, Panel::bottom("failure"), fill, words, &[offer]).is_some() {
            context.open(DialogKind::Rescue);
        }
    }
    if let Some(shared) = context.shared.as_ref().filter(|shared| shared.place == place) {
        let (rest, buttons): (_, &[&str]) = if shared.is_solution {
            ("It is a solution, so it does not count as yours.", &["Back to mine"])
        } else {
            ("Your own is kept.", &["Back to mine", "Keep this one"])
        };
        let words = [&format!("This is a shared set-up of {}.", shared.title), rest];
        match strip(ui, Panel::bottom("shared"), palette.chosen, words, buttons) {
            Some(0) => context.ask(Request::DropSharedSetup),
            Some(_) => context.ask(Request::KeepSharedSetup),
            None => {}
        }
    }
    class_trouble(ui, context);
    notice(ui, &mut context.notices);
}

/// Only what the learner can do something about. Being out of reach is shown in the top bar.
fn class_trouble(ui: &mut Ui, context: &mut Context) {
    let Some(learner) = &context.learner else { return };
    let (lead, rest, button) = match (&learner.contact, &learner.unsent) {
        (Contact::Lost(CallError::Refused(Refusal::Waiting(number))), _) => (
            format!("Tell your teacher the number {number}."),
            "Your name is in the class already. Once they agree that it is yours, your work comes back.".to_owned(),
            "I need another name",
        ),
        (Contact::Lost(CallError::Refused(why @ Refusal::NameTaken)), _) => (format!("{why}."), "Add an initial or a surname.".to_owned(), "I need another name"),
        (Contact::Lost(CallError::Refused(why @ Refusal::Stranger)), _) => (format!("{why}."), "Your work is safe here.".to_owned(), "Join a class…"),
        (Contact::Live, Some(CallError::Refused(why @ (Refusal::TooLarge | Refusal::Malformed)))) => ("Your latest work has not reached the class.".to_owned(), format!("{why}."), "Join again…"),
        _ => return,
    };
    let is_stranger = learner.contact == Contact::Lost(Refusal::Stranger.into());
    let code = if is_stranger { String::new() } else { learner.membership.code.clone() };
    let address = Some(learner.membership.address.clone());
    let buttons = [button, "Leave the class"];
    match strip(ui, Panel::bottom("class"), palette(ui).chosen, [&lead, &rest], &buttons) {
        Some(0) => context.open(DialogKind::Join { address, code }),
        Some(_) => context.ask(Request::LeaveClass),
        None => {}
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
        let ink = palette(ui).ink;
        let line =
            StyledText::bold(lead, CONTROL, ink).and_plain(&format!(" {rest}"), CONTROL, ink);
        widgets::announce(&line.show(ui, 6));
    };
    let row = |ui: &mut Ui| {
        let mut order: Vec<usize> = (0..buttons.len()).collect();
        if ui.layout().prefer_right_to_left() {
            order.reverse();
        }
        let is_clicked =
            |&index: &usize| ui.add(widgets::primary_if(ui, index == 0, buttons[index])).clicked();
        order.into_iter().filter(is_clicked).max()
    };
    let shown = panel.resizable(false).frame(frame).show(ui, |ui| {
        if ui.available_width() < 500.0 {
            words(ui);
            return ui.horizontal(row).inner;
        }
        Sides::new().shrink_left().wrap().show(ui, words, row).1
    });
    shown.inner
}

/// It floats above the lower strips, so that nothing moves from under the pointer.
fn notice(ui: &Ui, notices: &mut Notices) {
    let Some(words) = notices.text() else { return };
    let strips = ui.content_rect().bottom() - ui.available_rect_before_wrap().bottom();
    let area = Area::new(Id::unique("notice"))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -strips - 12.0));
    let shown = area.show(ui, |ui| {
        Frame::popup(ui.style()).fill(palette(ui).chosen).show(ui, |ui| {
            ui.set_width((ui.content_rect().width() - 60.0).min(640.0));
            let words = |ui: &mut Ui| widgets::announce(&ui.label(RichText::new(words)));
            Sides::new().shrink_left().wrap().show(ui, words, |ui| ui.button("Dismiss").clicked()).1
        })
    });
    if shown.inner.inner || ui.input(|input| presses::struck(input, egui::Key::Escape)) {
        *notices = Notices::default();
    }
}
