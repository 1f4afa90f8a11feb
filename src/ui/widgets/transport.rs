//! Play, pause, step, restart, scrub and slow motion.

use std::ops::RangeInclusive;

use egui::{Align2, Button, Popup, Rect, Response, Shape, Stroke, Ui, vec2};

use crate::physics::TICKS_PER_SECOND;
use crate::quantity::{SliderRange, number};
use crate::sim::{Command, Mode, Timeline};
use crate::ui::fonts;
use crate::ui::input::pointer;
use crate::ui::theme::{CONTROL, CONTROL_HEIGHT, palette};
use crate::ui::widgets::slider;
use crate::ui::widgets::{self, cut_right};

const SLOWDOWNS: [u32; 5] = [1, 2, 4, 10, 30];

/// In a narrow lab, the timeline goes under the buttons.
pub fn height(width: f32) -> f32 {
    if width < 580.0 { 2.0 * CONTROL_HEIGHT + 6.0 } else { CONTROL_HEIGHT }
}

/// A flight that was paused goes on, where any other run that is at its end starts again.
pub fn play_or_pause(timeline: &Timeline) -> Command {
    let (plan, tick) = (timeline.plan(), timeline.tick());
    let is_over = (plan.is_timed() && tick >= plan.ticks) || timeline.main().ending().is_some();
    match timeline.mode() {
        Mode::Paused if timeline.flown() && tick == *timeline.ticks().end() && !is_over => {
            Command::Fly
        }
        Mode::Paused => Command::Play,
        Mode::Playing | Mode::Flying => Command::Pause,
    }
}

pub fn show(ui: &mut Ui, rect: Rect, timeline: &Timeline) -> Option<Command> {
    let (tick, mut command) = (timeline.tick(), None);
    let mut buttons = button_row(ui, rect);
    let play = (timeline.mode() == Mode::Paused).then_some("Play");
    if play_button(&mut buttons, play, 80.0).clicked() {
        command = Some(play_or_pause(timeline));
    }
    for (text, name, wanted) in [
        ("‹ Step", "Step back", Command::Seek(tick.saturating_sub(1))),
        ("Step ›", "Step forward", Command::Seek(tick + 1)),
        ("Restart", "Restart", Command::Restart),
    ] {
        if buttons.button(text).accessible_name(name).clicked() {
            command = Some(wanted);
        }
    }
    command.or(scrubber(ui, rect, &buttons, timeline))
}

pub fn button_row(ui: &mut Ui, rect: Rect) -> Ui {
    let mut buttons = widgets::row(ui, "transport", rect.with_max_y(rect.top() + CONTROL_HEIGHT));
    buttons.spacing_mut().item_spacing.x = 6.0;
    buttons
}

/// The timeline, the tick and slow motion. They go beside `buttons`, or under them if `rect` has two rows.
pub fn scrubber(ui: &mut Ui, mut rect: Rect, buttons: &Ui, timeline: &Timeline) -> Option<Command> {
    let (palette, tick, ticks) = (palette(ui), timeline.tick(), timeline.ticks());
    if rect.height() > 1.5 * CONTROL_HEIGHT {
        rect.min.y = rect.bottom() - CONTROL_HEIGHT;
    } else {
        rect.min.x = buttons.min_rect().right() + 14.0;
    }
    let rate_rect = cut_right(&mut rect, 62.0, 8.0);
    let readout = cut_right(&mut rect, 122.0, 8.0);
    let scrubbed = rail(ui, rect, "Timeline", ticks, tick);
    let text =
        format!("tick {tick} · {} s", number::fixed(tick as f64 / TICKS_PER_SECOND as f64, 2));
    let font = fonts::regular(CONTROL - 0.5);
    ui.painter().text(readout.right_center(), Align2::RIGHT_CENTER, text, font, palette.muted);
    let slowed = rate_menu(ui, rate_rect, timeline.slowdown());
    scrubbed.or(slowed)
}

pub fn rail(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    ticks: RangeInclusive<usize>,
    tick: usize,
) -> Option<Command> {
    let (min, max) = (*ticks.start() as f64, *ticks.end() as f64);
    let span = SliderRange { min, max: max.max(min + 1.0), step: 1.0 };
    let scrubbed = slider::rail(ui, rect, name, span, tick as f64, palette(ui).accent)?;
    Some(Command::Seek(scrubbed as usize))
}

/// With no words for playing, it is Pause.
pub fn play_button(ui: &mut Ui, play: Option<&str>, width: f32) -> Response {
    let (name, paused) = (play.unwrap_or("Pause"), play.is_some());
    let button = widgets::primary(ui, &format!("    {name}")).min_size(vec2(width, CONTROL_HEIGHT));
    let response = ui.add(button).accessible_name(name);
    let (at, colour) = (response.rect.left_center() + vec2(11.0, 0.0), palette(ui).on_accent);
    if paused {
        let corners = vec![at + vec2(0.0, -5.0), at + vec2(9.0, 0.0), at + vec2(0.0, 5.0)];
        ui.painter().add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    } else {
        for x in [1.5, 7.0] {
            let bar = Rect::from_center_size(at + vec2(x, 0.0), vec2(3.0, 10.0));
            ui.painter().rect_filled(bar, 0, colour);
        }
    }
    pointer::count_once(&response);
    response
}

fn rate_menu(ui: &mut Ui, rect: Rect, slowdown: u32) -> Option<Command> {
    let rate =
        |slowdown: u32| if slowdown == 1 { "1×".to_owned() } else { format!("1/{slowdown}×") };
    let button = ui.place(rect, Button::new(rate(slowdown)).wrap_mode(egui::TextWrapMode::Extend));
    let button = button.accessible_name("Slow motion").on_hover_text("Slow motion");
    let menu = Popup::menu(&button).show(|ui| {
        let is_chosen =
            |&choice: &u32| ui.selectable_label(choice == slowdown, rate(choice)).clicked();
        SLOWDOWNS.into_iter().filter(is_chosen).max()
    });
    menu?.inner.map(Command::Slowdown)
}
