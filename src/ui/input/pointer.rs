//! Reading the pointer, where egui's own way does not serve.

use egui::output::OutputEvent;
use egui::{Event, Id, PointerState, Popup, Pos2, Rect, Response, Ui};

const DOUBLE_CLICK_SECS: f64 = 0.35;
const DOUBLE_CLICK_REACH: f32 = 12.0;

#[derive(Clone, Copy)]
struct Click {
    secs: f64,
    at: Pos2,
    /// A second click counts only if it has the same. None if no second click does.
    target: Option<Target>,
}

#[derive(Clone, Copy, PartialEq)]
struct Target {
    widget: Id,
    rect: Option<Rect>,
    is_menu_open: bool,
}

/// For the start of each frame. The second half of a double click is dropped if the first has put
/// something else under the pointer, or has opened or shut a menu.
pub fn guard_double_clicks(ui: &Ui) {
    let Some(id) = ui.interaction_snapshot(|snapshot| snapshot.clicked) else { return };
    let (secs, Some(at)) = ui.input(|input| (input.time, input.pointer.interact_pos())) else {
        return;
    };
    let rect = ui.viewport(|viewport| viewport.prev_pass.widgets.get(id).map(|widget| widget.rect));
    let target = Some(Target { widget: id, rect, is_menu_open: Popup::is_any_open(ui) });
    let last: Option<Click> = ui.data(|data| data.get_temp(Id::unique("last click")));
    let first = last.filter(|last| {
        secs - last.secs < DOUBLE_CLICK_SECS && last.at.distance(at) < DOUBLE_CLICK_REACH
    });
    if first.is_some_and(|first| first.target != target) {
        ui.input_mut(|input| input.pointer = PointerState::default());
    } else {
        ui.data_mut(|data| data.insert_temp(Id::unique("last click"), Click { secs, at, target }));
    }
}

/// For a button that undoes itself, or goes a step further each time.
pub fn count_once(button: &Response) {
    if button.clicked() {
        forget_widget(&button.ctx);
    }
}

/// For the end of each frame. The second half of a double click would put a switch back.
pub fn count_switches_once(ui: &Ui) {
    let is_switched = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(info) if info.selected.is_some());
    if ui.output(|output| output.events.iter().any(is_switched)) {
        forget_widget(ui);
    }
}

fn forget_widget(ctx: &egui::Context) {
    if let Some(click) = ctx.data(|data| data.get_temp::<Click>(Id::unique("last click"))) {
        let click = Click { target: None, ..click };
        ctx.data_mut(|data| data.insert_temp(Id::unique("last click"), click));
    }
}

/// Gives `field` the keys if it is pressed, or if a click in `around` has left nothing else with them.
pub fn focus_field(ui: &Ui, field: &Response, around: Rect) {
    let is_clicked_nearby = ui.input(|input| input.pointer.any_click())
        && ui.rect_contains_pointer(around)
        && ui.memory(|memory| memory.focused().is_none());
    if field.is_pointer_button_down_on() || field.clicked() || is_clicked_nearby {
        field.request_focus();
    }
    super::presses::hold_arrows(ui, field, false);
}

/// Where the pointer is while it holds `response`. In a slow frame it may have let go and moved on.
pub fn holding(ui: &Ui, response: &Response) -> Option<Pos2> {
    let latest = response.interact_pointer_pos()?;
    let released = |event: &Event| match *event {
        Event::PointerButton { pos, pressed: false, .. } => Some(pos),
        _ => None,
    };
    Some(ui.input(|input| input.events.iter().find_map(released)).unwrap_or(latest))
}
