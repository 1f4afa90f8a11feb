//! The program's name, its tabs, its tools and whether the work is saved.

use egui::accesskit::Role;
use egui::{
    Align2, Button, Frame, Margin, Panel, Popup, Rect, RichText, Sense, Ui, WidgetInfo, vec2,
};

use super::contents;
use crate::classroom::live::{Contact, Learner};
use crate::classroom::{SaveState, Tab};
use crate::quantity;
use crate::ui::context::{Context, DialogKind, Request};
use crate::ui::input::focus::Way;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets::StyledText;
use crate::ui::{fonts, widgets};

const HEIGHT: f32 = 44.0;
const GAP: f32 = 6.0;
const LONGEST_NAME: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    InClass,
    Help,
    SendAll,
    Glossary,
    Workbook,
    HandIn,
    Projector,
    Settings,
}

impl Tool {
    fn text(self, context: &Context) -> String {
        let mut words = context.workbook.work().name().split([' ', ',']);
        let name = words.find(|word| !word.is_empty()).unwrap_or("Workbook");
        match self {
            Self::InClass if is_seen(context) => "• In class",
            Self::InClass => "Not connected",
            Self::Help => "Ask for help",
            Self::SendAll => "Send all here",
            Self::Glossary => "Glossary",
            Self::Workbook => return widgets::cut(name, LONGEST_NAME),
            Self::HandIn => "Hand in…",
            Self::Projector => "Projector",
            Self::Settings => "Settings",
        }
        .to_owned()
    }

    fn show(self, ui: &mut Ui, context: &mut Context) {
        let projector = context.workbook.preferences().projector;
        let wants_help = context.learner.as_ref().is_some_and(Learner::wants_help);
        let is_on = (self == Self::Projector && projector) || (self == Self::Help && wants_help);
        let mut text = RichText::new(self.text(context));
        if self == Self::InClass && is_seen(context) {
            text = text.color(palette(ui).role(quantity::Role::Speed));
        }
        let button = ui.add(Button::new(text).selected(is_on));
        let hint = match self {
            Self::InClass if is_seen(context) => "Your teacher sees your work",
            Self::InClass => {
                "Your work is saved here, and goes to the class when that can be reached"
            }
            Self::Help if wants_help => "Your teacher has been told. Press again to take it back",
            Self::Glossary => "Or press G",
            Self::Workbook => "Whose work this is, and opening a file or a link",
            Self::Projector => "Large type, and a step at a time",
            Self::Help | Self::SendAll | Self::HandIn | Self::Settings => "",
        };
        let button =
            if self == Self::Workbook { button.accessible_name("Workbook") } else { button };
        let button = if hint.is_empty() { button } else { button.on_hover_text(hint) };
        if !button.clicked() {
            return;
        }
        match self {
            Self::InClass => context.ask(Request::Show(Tab::Class)),
            Self::Help => {
                context.learner.iter_mut().for_each(|learner| learner.ask_for_help(!wants_help));
                context.notices.tell(if wants_help {
                    "You no longer ask for help."
                } else {
                    "Your teacher has been told. Keep trying while you wait."
                });
            }
            Self::SendAll => context.ask(Request::SendAll),
            Self::Glossary => context.open(DialogKind::Glossary),
            Self::Workbook => context.open(DialogKind::Workbooks),
            Self::HandIn => context.open(DialogKind::HandIn),
            Self::Settings => context.open(DialogKind::Settings),
            Self::Projector => {
                context.workbook.change_preferences(|all| all.projector = !projector)
            }
        }
    }
}

fn is_seen(context: &Context) -> bool {
    context.room().is_some()
        && context.learner.as_ref().is_some_and(|learner| learner.contact == Contact::Live)
}

pub struct TopBar {
    pub tab: Tab,
    pub lesson: usize,
    /// The contents are beside the page, and need no button.
    pub sidebar: bool,
    pub is_teaching: bool,
}

impl TopBar {
    /// Gives the projector's step on or back, if one was clicked.
    pub fn show(&self, ui: &mut Ui, context: &mut Context) -> Option<Way> {
        let padding = if ui.available_width() < 900.0 { 8 } else { 16 };
        let frame = Frame::new().fill(palette(ui).card).inner_margin(Margin::symmetric(padding, 0));
        let panel = Panel::top("top bar").exact_size(HEIGHT).resizable(false).frame(frame);
        panel.show(ui, |ui| self.contents(ui, context)).inner
    }

    /// As the bar narrows, the name goes first, and then the tools fold into a menu.
    fn contents(&self, ui: &mut Ui, context: &mut Context) -> Option<Way> {
        let (bar, reading) = (ui.max_rect(), self.tab == Tab::Lessons);
        let projector = context.workbook.preferences().projector;
        let (stepping, listed) = (reading && projector, reading && !self.sidebar);
        let mut tools =
            vec![Tool::Glossary, Tool::Workbook, Tool::HandIn, Tool::Projector, Tool::Settings];
        tools.drain(..if projector { 3 } else { 0 });
        if is_seen(context) {
            tools.retain(|&tool| projector || !matches!(tool, Tool::Projector | Tool::HandIn));
            tools.splice(..0, [Tool::InClass, Tool::Help]);
        } else if context.learner.is_some() {
            tools.insert(0, Tool::InClass);
        } else if self.is_teaching {
            tools.retain(|&tool| tool != Tool::HandIn);
            tools.insert(0, Tool::SendAll);
        }
        let roomy = bar.width() >= 980.0;
        let (tab_width, padding) = match bar.width() {
            980.0.. => (84.0, 11.0),
            420.0.. => (66.0, 8.0),
            _ => (58.0, 5.0),
        };
        let width = |text: &str| {
            widgets::text_width(ui, text, fonts::regular(CONTROL)) + 2.0 * padding + GAP
        };
        // Room is kept for what the Lessons tab needs, so that nothing moves from tab to tab.
        let others = width("Saving")
            + if self.sidebar { 0.0 } else { width("Contents") }
            + if projector { 50.0 } else { 0.0 };
        let spare = bar.width()
            - 4.0 * tab_width
            - others
            - tools.iter().map(|tool| width(&tool.text(context))).sum::<f32>();
        // The tabs line up with the page beside the contents, if there is room.
        let left = [194.0, 116.0]
            .into_iter()
            .find(|&left| spare >= left && (roomy || left < 194.0))
            .unwrap_or(0.0);
        tools.retain(|&tool| match tool {
            Tool::Glossary => reading,
            Tool::SendAll => self.tab != Tab::Class,
            _ => true,
        });
        if left > 0.0 {
            let name = StyledText::bold("Asteroids Lab", 15.0, palette(ui).ink);
            name.paint(ui, bar, Align2::LEFT_CENTER);
        }
        let first = Rect::from_min_size(bar.min + vec2(left, 0.0), vec2(tab_width, bar.height()));
        self.tabs(ui, first, context);

        let ui = &mut widgets::row_from_right(ui, "tools", bar);
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = padding;
        if spare >= 0.0 {
            tools.iter().rev().for_each(|tool| tool.show(ui, context));
        } else {
            let help =
                tools.extract_if(.., |tool| *tool == Tool::Help && bar.width() >= 640.0).next();
            Popup::menu(&ui.button("Menu"))
                .gap(GAP)
                .show(|ui| tools.iter().for_each(|tool| tool.show(ui, context)));
            if let Some(help) = help {
                help.show(ui, context);
            }
        }
        if listed {
            Popup::menu(&ui.button("Contents"))
                .gap(GAP)
                .show(|ui| contents::show(ui, self.lesson, context));
        }
        if stepping {
            return steps(ui);
        }
        if ui.available_width() > 4.0 * tab_width + 56.0 {
            save_state(ui, context, ui.available_width() > left + 4.0 * tab_width + 110.0);
        }
        None
    }

    fn tabs(&self, ui: &Ui, mut rect: Rect, context: &mut Context) {
        let palette = palette(ui);
        for (tab, name) in [
            (Tab::Lessons, "Lessons"),
            (Tab::Game, "Game"),
            (Tab::Studio, "Studio"),
            (Tab::Class, "Class"),
        ] {
            if context.is_away(tab) {
                continue;
            }
            let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, tab == self.tab, name));
            let colour =
                if tab == self.tab || response.hovered() { palette.ink } else { palette.muted };
            StyledText::plain(name, CONTROL + 1.0, colour).paint(
                ui,
                rect.expand(8.0),
                Align2::CENTER_CENTER,
            );
            if tab == self.tab {
                ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 2.0), 0, palette.accent);
            }
            if tab == Tab::Class && (self.is_teaching || is_seen(context)) {
                let green = palette.role(quantity::Role::Speed);
                ui.painter().circle_filled(rect.center() + vec2(23.0, -8.0), 3.5, green);
            }
            if widgets::pressable(ui, response, 6).clicked() {
                context.ask(Request::Show(tab));
            }
            rect = rect.translate(vec2(rect.width(), 0.0));
        }
    }
}

fn save_state(ui: &mut Ui, context: &mut Context, roomy: bool) {
    let (text, colour) = match context.workbook.state() {
        SaveState::Saved | SaveState::Saving if roomy && context.wants_a_copy() => {
            let text = RichText::new("Keep a copy…").color(palette(ui).accent);
            if ui.button(text).on_hover_text("Saved, but only in this browser").clicked() {
                context.open(DialogKind::TakeAway);
            }
            return;
        }
        SaveState::Saved => ("Saved", palette(ui).muted),
        SaveState::Saving => ("Saving…", palette(ui).muted),
        SaveState::Failed(_) => ("Not saved", palette(ui).alert()),
    };
    ui.label(RichText::new(text).color(colour));
}

/// The projector's buttons, for a row that runs from the right.
fn steps(ui: &mut Ui) -> Option<Way> {
    let on = ui.add(widgets::primary(ui, "Next ›")).accessible_name("Next step");
    let on = on.on_hover_text("Or Page Down, or →").clicked().then_some(Way::On);
    on.or(ui.button("‹").accessible_name("Previous step").clicked().then_some(Way::Back))
}
