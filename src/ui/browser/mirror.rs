//! eframe drops the accessibility tree in a browser. This hands it to `web/mirror.js`, which keeps
//! real elements for it in the page, and brings back what a screen reader does to them.

use std::collections::{HashMap, HashSet};

use egui::accesskit::{Action, ActionData, ActionRequest, Node, NodeId, Role, Toggled, TreeId};
use egui::{Event, Key, Modifiers};
use serde::{Deserialize, Serialize};

use crate::platform::host;

/// While something moves, most frames go without the cost of a tree.
const SECS_BETWEEN_TREES: f64 = 0.1;

#[derive(Default)]
pub struct Mirror {
    next_tree_secs: f64,
    tabbed_on: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Alert,
    Button,
    Checkbox,
    Code,
    Entry,
    Field,
    Group,
    Heading,
    Image,
    Link,
    Lines,
    Slider,
    Text,
}

#[derive(Serialize)]
struct Widget<'a> {
    /// As text, since JavaScript's numbers are too short for it.
    id: String,
    kind: Kind,
    name: &'a str,
    value: Option<&'a str>,
    description: Option<&'a str>,
    /// A slider's value, least value, greatest value and step.
    number: [Option<f64>; 4],
    chosen: Option<bool>,
    disabled: bool,
    focused: bool,
    /// Left, top, width and height, in the page's pixels.
    rect: [f64; 4],
    children: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Deed {
    Click(String),
    Focus(String),
    Slide(String, f64),
    Write(String, String),
    Press(String),
}

impl Deed {
    fn events(self) -> Option<Vec<Event>> {
        let (action, id, data) = match self {
            Self::Click(id) => (Action::Click, id, None),
            Self::Focus(id) => (Action::Focus, id, None),
            Self::Slide(id, to) => (Action::SetValue, id, Some(ActionData::NumericValue(to))),
            Self::Write(id, text) => (Action::SetValue, id, Some(ActionData::Value(text.into()))),
            Self::Press(name) => {
                let (key, modifiers) = (Key::from_name(&name)?, Modifiers::NONE);
                let event = |pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                };
                return Some(vec![event(true), event(false)]);
            }
        };
        let target_node = NodeId(id.parse().ok()?);
        let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node, data };
        Some(vec![Event::AccessKitActionRequest(request)])
    }
}

fn kind_of(node: &Node) -> Kind {
    match node.role() {
        _ if node.live().is_some() => Kind::Alert,
        Role::Alert => Kind::Alert,
        Role::CheckBox | Role::RadioButton => Kind::Checkbox,
        Role::Code => Kind::Code,
        Role::Heading => Kind::Heading,
        Role::Link => Kind::Link,
        Role::MultilineTextInput => Kind::Lines,
        Role::TextInput => Kind::Entry,
        Role::Slider => Kind::Slider,
        Role::Canvas if node.supports_action(Action::Focus) => Kind::Field,
        Role::Canvas | Role::Image | Role::Math => Kind::Image,
        Role::Label | Role::Status | Role::ProgressIndicator => Kind::Text,
        _ if node.supports_action(Action::Click) => Kind::Button,
        Role::Button => Kind::Button,
        Role::Row => Kind::Text,
        _ => Kind::Group,
    }
}

struct Tree<'a> {
    nodes: HashMap<NodeId, &'a Node>,
    /// Those that a dialog has put out of reach.
    covered: HashSet<NodeId>,
    focus: NodeId,
    zoom: f64,
}

impl<'a> Tree<'a> {
    /// The named widgets at and under a node, in reading order. Only a group holds others.
    fn widgets(&self, id: NodeId) -> Vec<Widget<'a>> {
        let Some(node) = self.nodes.get(&id).filter(|node| node.role() != Role::TextRun) else {
            return Vec::new();
        };
        let mut inner: Vec<_> = node.children().iter().flat_map(|&id| self.widgets(id)).collect();
        let label = node.labelled_by().iter().find_map(|id| self.nodes.get(id)?.value());
        let name = node.label().or(label).or(node.value());
        let Some(name) = name.filter(|_| !self.covered.contains(&id)) else { return inner };
        let (kind, rect) = (kind_of(node), node.bounds().unwrap_or_default());
        let children =
            if matches!(kind, Kind::Group) { std::mem::take(&mut inner) } else { Vec::new() };
        let widget = Widget {
            id: id.0.to_string(),
            kind,
            name,
            value: node.value().filter(|_| node.label().or(label).is_some()),
            description: node.description(),
            number: [
                node.numeric_value(),
                node.min_numeric_value(),
                node.max_numeric_value(),
                node.numeric_value_step(),
            ],
            chosen: node.toggled().map(|toggled| toggled == Toggled::True),
            disabled: node.is_disabled(),
            focused: id == self.focus,
            rect: [rect.x0, rect.y0, rect.width(), rect.height()].map(|side| side * self.zoom),
            children,
        };
        inner.insert(0, widget);
        inner
    }
}

fn covered(ctx: &egui::Context) -> HashSet<NodeId> {
    let mut layers: Vec<egui::LayerId> =
        ctx.viewport(|viewport| viewport.prev_pass.widgets.layer_ids().collect());
    layers.retain(|&layer| !ctx.memory(|memory| memory.is_above_modal_layer(layer)));
    ctx.viewport(|viewport| {
        let widgets = layers.iter().flat_map(|&layer| viewport.prev_pass.widgets.get_layer(layer));
        widgets.map(|widget| widget.id.accesskit_id()).collect()
    })
}

impl egui::Plugin for Mirror {
    fn debug_name(&self) -> &'static str {
        "mirror"
    }

    fn input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        // One in a frame, since a box must have the focus before it is written in, and the text before Enter.
        if let Some(deed) = host::take_deed() {
            input.events.extend(
                serde_json::from_str(&deed).ok().and_then(Deed::events).unwrap_or_default(),
            );
            ctx.request_repaint();
        }
        self.tabbed_on = ctx.memory(|memory| memory.focused().is_some())
            && input.events.iter().any(|event| {
                matches!(
                    event,
                    Event::Key { key: Key::Tab, pressed: true, modifiers: Modifiers::NONE, .. }
                )
            });
        if input.time.is_some_and(|now| now < self.next_tree_secs) {
            ctx.disable_accesskit();
        } else {
            ctx.enable_accesskit();
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        // The last frame before the page is still must have a tree.
        let wait_secs = self.next_tree_secs - ui.input(|input| input.time);
        if wait_secs > 0.0 {
            ui.request_repaint_after_secs(wait_secs as f32);
        }
    }

    fn output_hook(&mut self, ctx: &egui::Context, output: &mut egui::FullOutput) {
        // After the last widget, egui has the focus nowhere for a frame, and then starts again.
        if self.tabbed_on
            && ctx.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        {
            host::leave_canvas();
        }
        let Some(update) = output.platform_output.accesskit_update.take() else { return };
        self.next_tree_secs = ctx.input(|input| input.time) + SECS_BETWEEN_TREES;
        let tree = Tree {
            nodes: update.nodes.iter().map(|(id, node)| (*id, node)).collect(),
            covered: covered(ctx),
            focus: update.focus,
            zoom: ctx.zoom_factor().into(),
        };
        if let Ok(json) =
            serde_json::to_string(&tree.widgets(egui::accesskit_root_id().accesskit_id()))
        {
            host::mirror(&json, !tree.covered.is_empty());
        }
    }
}
