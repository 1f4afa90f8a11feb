//! The learner's rules, and the switch that plays on them.

use egui::{Grid, RichText, Ui};

use crate::classroom::Work;
use crate::physics::RuleError;
use crate::python::{Source, rules};
use crate::quantity::Role;
use crate::ui::context::Context;
use crate::ui::theme::{CONTROL, palette};
use crate::ui::widgets;

/// Every rule that the learner has written, passing or not.
pub fn sources(work: &Work) -> Vec<Source> {
    let source = |rule: &rules::Rule| Some(Source::of(rule.name, work.written(rule.name)?));
    rules::RULES.iter().filter_map(source).collect()
}

/// Those that a program gets.
pub fn passing(work: &Work) -> Vec<Source> {
    let mut sources = sources(work);
    sources.retain(|source| work.has_passed(&source.provides[0]));
    sources
}

/// `own` with the other rules that it may call, which are the learner's where those pass.
pub fn for_a_check(work: &Work, own: Source) -> Vec<Source> {
    let mut sources = passing(work);
    sources.retain(|other| other.provides != own.provides);
    sources.push(own);
    sources
}

/// A button that opens the switch, and the list of which rule is whose. The switch itself works
/// only if `switchable`.
pub fn switch(ui: &mut Ui, context: &mut Context, switchable: bool) {
    let mut on = context.workbook.preferences().my_rules;
    let written =
        rules::RULES.iter().filter_map(|rule| context.workbook.work().written(rule.name)).count();
    let button = widgets::toggle(ui, "My rules", on);
    widgets::popup(&button).accessible_name("Whose rules").show(|ui| {
        let switch =
            ui.add_enabled_ui(switchable, |ui| widgets::checkbox(ui, &mut on, "Play on my rules"));
        if switch.inner.on_disabled_hover_text("End this game first").changed() {
            context.workbook.change_preferences(|all| all.my_rules = on);
        }
        ui.weak(format!("{written} of {} written. A name opens its exercise.", rules::RULES.len()));
        ui.spacing_mut().interact_size.y = 18.0;
        Grid::new("rules").spacing([16.0, 5.0]).show(ui, |ui| {
            for (index, rules::Rule { name, .. }) in rules::RULES.into_iter().enumerate() {
                let work = context.workbook.work();
                let (whose, role) = match (work.written(name), work.verdict(name)) {
                    (None, _) => ("built in", Role::Guide),
                    _ if context.game_faults.of(name, work).is_some() => {
                        ("mine, stopped the game", Role::Hit)
                    }
                    (_, Some(true)) => ("mine ✓", Role::Speed),
                    (_, Some(false)) => ("mine, failing", Role::Hit),
                    (_, None) => ("mine, not checked", Role::Guide),
                };
                let link = ui.link(RichText::new(name).monospace());
                if link.accessible_name(format!("{name}: {whose}")).clicked() {
                    context.go_to_exercise(name);
                    ui.close();
                }
                ui.colored_label(palette(ui).role(role), whose);
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    });
}

/// Says, over the top of `field`, which rule has stopped the run, and links to its cell.
pub fn fault(ui: &mut Ui, field: egui::Rect, fault: &RuleError, context: &mut Context) {
    context.game_faults.note(fault, context.workbook.work());
    let palette = palette(ui);
    let size = egui::vec2(field.width().min(520.0) - 24.0, field.height() * 0.6);
    let ui = &mut widgets::part(ui, "fault", egui::Rect::from_center_size(field.center(), size));
    egui::Frame::popup(ui.style()).fill(palette.wash(palette.alert())).show(ui, |ui| {
        let title = format!("Your rule “{}” has stopped the game.", fault.rule);
        ui.label(widgets::bold(title, CONTROL + 1.0));
        ui.label(&fault.message);
        if rules::is_rule(&fault.rule)
            && ui.add(widgets::primary(ui, &format!("Open {}", fault.rule))).clicked()
        {
            context.go_to_exercise(&fault.rule);
        }
    });
}
