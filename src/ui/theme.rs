//! The design tokens. No colour is written anywhere else.

use egui::{
    Color32, CornerRadius, FontId, Shadow, Stroke, Style, TextStyle, Theme, ThemePreference, Ui,
    Visuals, vec2,
};

use crate::classroom::{self, Preferences};
use crate::figure::{self, Ink, Paint};
use crate::quantity::Role;
use crate::ui::fonts;

/// Font sizes, in points.
pub const PROSE: f32 = 16.0;
pub const CONTROL: f32 = 13.5;
pub const SMALL: f32 = 12.0;
pub const TINY: f32 = 11.0;

pub const CONTROL_HEIGHT: f32 = 28.0;

/// The sizes that the whole window can be given.
pub const TEXT_PERCENTS: [u32; 5] = [100, 125, 150, 175, 200];

#[derive(Debug)]
pub struct Palette {
    pub page: Color32,
    pub card: Color32,
    pub field: Color32,
    pub grid: Color32,
    pub border: Color32,
    /// Behind the current item of a list.
    pub chosen: Color32,
    pub ink: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// The highlighter that a guess is drawn with.
    pub marker: Color32,
    /// Multiplies the width of the lines that carry meaning.
    pub weight: f32,
    position: Color32,
    velocity: Color32,
    speed: Color32,
    thrust: Color32,
    friction: Color32,
    distance: Color32,
    angle: Color32,
    radius: Color32,
    first: Color32,
    second: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

#[expect(clippy::unreadable_literal, reason = "colours are known by their six digits")]
impl Palette {
    pub const LIGHT: Self = Self {
        page: hex(0xf6f5f1),
        card: hex(0xffffff),
        field: hex(0xfbfbf9),
        grid: hex(0xe9e8e3),
        border: hex(0xdcdad3),
        chosen: hex(0xe3e8f3),
        ink: hex(0x1d2128),
        muted: hex(0x5b6370),
        accent: hex(0x2d5bcb),
        on_accent: hex(0xffffff),
        marker: hex(0xffdc5e),
        weight: 1.0,
        position: hex(0x0068a5),
        velocity: hex(0x9f4f00),
        speed: hex(0x00764f),
        thrust: hex(0xc4262e),
        friction: hex(0x8545b0),
        distance: hex(0xb8267e),
        angle: hex(0x4a4fc4),
        radius: hex(0x6b6a00),
        first: hex(0x00707a),
        second: hex(0x7a5c00),
    };

    pub const DARK: Self = Self {
        page: hex(0x0e1117),
        card: hex(0x161b23),
        field: hex(0x090c11),
        grid: hex(0x222833),
        border: hex(0x2e3643),
        chosen: hex(0x222c42),
        ink: hex(0xe8ebf0),
        muted: hex(0x9aa3b2),
        accent: hex(0x7da2ff),
        on_accent: hex(0x0b1020),
        marker: hex(0x7d6510),
        weight: 1.0,
        position: hex(0x56b4e9),
        velocity: hex(0xf0a530),
        speed: hex(0x35cfa0),
        thrust: hex(0xff7b72),
        friction: hex(0xd29bf0),
        distance: hex(0xff8ac8),
        angle: hex(0x9aa8ff),
        radius: hex(0xcfc95a),
        first: hex(0x4fd6e0),
        second: hex(0xe6cf7a),
    };

    /// For a projector in a bright room, which washes out greys and thin lines.
    pub const BRIGHT: Self = Self {
        page: hex(0xffffff),
        field: hex(0xffffff),
        grid: hex(0xd2d2d2),
        border: hex(0x8a8a8a),
        ink: hex(0x000000),
        muted: hex(0x333333),
        accent: hex(0x1640a8),
        weight: 1.5,
        position: hex(0x004f80),
        velocity: hex(0x803d00),
        speed: hex(0x005a3a),
        thrust: hex(0x9e1018),
        friction: hex(0x68289a),
        distance: hex(0x94105f),
        angle: hex(0x3438a8),
        radius: hex(0x505000),
        first: hex(0x00545c),
        second: hex(0x604800),
        ..Self::LIGHT
    };

    /// For a projector in a dark room.
    pub const BLACK: Self = Self {
        page: hex(0x000000),
        card: hex(0x000000),
        field: hex(0x000000),
        grid: hex(0x383e48),
        border: hex(0x7c8594),
        ink: hex(0xffffff),
        muted: hex(0xd4d9e2),
        weight: 1.5,
        ..Self::DARK
    };

    const fn pick(dark: bool, projector: bool) -> &'static Self {
        match (dark, projector) {
            (false, false) => &Self::LIGHT,
            (true, false) => &Self::DARK,
            (false, true) => &Self::BRIGHT,
            (true, true) => &Self::BLACK,
        }
    }

    pub fn of(visuals: &Visuals) -> &'static Self {
        Self::pick(
            visuals.dark_mode,
            visuals.panel_fill == Self::pick(visuals.dark_mode, true).page,
        )
    }

    pub fn role(&self, role: Role) -> Color32 {
        match role {
            Role::Plain => self.ink,
            Role::Guide => self.muted,
            Role::Position => self.position,
            Role::Velocity => self.velocity,
            Role::Speed => self.speed,
            Role::Thrust | Role::Hit => self.thrust,
            Role::Friction => self.friction,
            Role::Distance => self.distance,
            Role::Angle => self.angle,
            Role::Radius => self.radius,
            Role::First => self.first,
            Role::Second => self.second,
        }
    }

    pub fn paint(&self, Paint { ink, opacity }: Paint) -> Color32 {
        let colour = match ink {
            Ink::Role(role) => self.role(role),
            Ink::Rgb([r, g, b]) => Color32::from_rgb(r, g, b),
            Ink::Accent => self.accent,
            Ink::Marker => self.marker,
            Ink::Grid => self.grid,
            Ink::Border => self.border,
            Ink::Field => self.field,
            Ink::Card => self.card,
            Ink::Page => self.page,
        };
        if opacity < 1.0 { colour.gamma_multiply(opacity) } else { colour }
    }

    pub fn stroke(&self, stroke: figure::Stroke) -> Stroke {
        let weight = if matches!(stroke.paint.ink, Ink::Role(_)) { self.weight } else { 1.0 };
        Stroke::new(weight * stroke.width, self.paint(stroke.paint))
    }

    pub fn alert(&self) -> Color32 {
        self.thrust
    }

    /// An opaque hint of `colour`, to put behind text.
    pub fn wash(&self, colour: Color32) -> Color32 {
        self.card.lerp_to_gamma(colour, 0.08)
    }
}

pub fn palette(ui: &Ui) -> &'static Palette {
    Palette::of(ui.visuals())
}

pub(super) fn install(ctx: &egui::Context) {
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    dress_both(ctx, false);
}

/// Brings the window into line with the learner's settings.
pub(super) fn follow(ui: &mut Ui, preferences: &Preferences) {
    let projector = preferences.projector;
    let wanted = match preferences.theme {
        classroom::Theme::System => ThemePreference::System,
        classroom::Theme::Light => ThemePreference::Light,
        classroom::Theme::Dark => ThemePreference::Dark,
    };
    let switched = projector != (palette(ui).weight > 1.0);
    if switched || ui.options(|options| options.theme_preference) != wanted {
        ui.set_theme(wanted);
        dress_both(ui, projector);
        ui.reset_style();
    }
    if projector {
        // As large as still leaves room for a whole lab.
        let window = ui.content_rect().size() * ui.zoom_factor();
        let zoom = ((window / vec2(790.0, 590.0)).min_elem() * 10.0 + 0.05).floor() / 10.0;
        ui.set_zoom_factor(zoom.clamp(1.2, 3.0));
    } else {
        ui.set_zoom_factor(preferences.text_percent.unwrap_or(100).clamp(100, 200) as f32 / 100.0);
    }
}

/// That of a game's field, which is dark in either theme.
pub fn space(ui: &Ui) -> &'static Palette {
    Palette::pick(true, palette(ui).weight > 1.0)
}

/// A place for widgets on such a field.
pub(super) fn in_space(ui: &mut Ui, name: &str) -> Ui {
    let style = ui.style_of(Theme::Dark);
    ui.new_child(egui::UiBuilder::new().id_salt(name).style(style))
}

fn dress_both(ctx: &egui::Context, projector: bool) {
    for theme in [Theme::Light, Theme::Dark] {
        ctx.style_mut_of(theme, |style| {
            dress(style, Palette::pick(theme == Theme::Dark, projector))
        });
    }
}

fn dress(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, fonts::regular(SMALL)),
        (TextStyle::Body, fonts::regular(CONTROL)),
        (TextStyle::Button, fonts::regular(CONTROL)),
        (TextStyle::Heading, fonts::bold(PROSE)),
        (TextStyle::Monospace, FontId::monospace(CONTROL)),
    ]
    .into();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(11.0, 4.0);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.slider_rail_height = 0.0;
    spacing.menu_margin = 12.into();
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.floating_width = 5.0;
    // It would spring back from an offset that lies in a page's new cells, and carry on past it.
    spacing.scroll.kinetic.rubber_band = false;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(40) };
    visuals.hyperlink_color = palette.accent;
    visuals.extreme_bg_color = palette.card;
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.card.lerp_to_gamma(palette.accent, 0.2);
    visuals.selection.stroke = Stroke::new(1.5, palette.ink);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking cursor would repaint a still window.
    visuals.text_cursor.blink = false;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.card, Stroke::new(1.0, palette.border)),
        (&mut widgets.inactive, palette.card, Stroke::new(1.0, palette.border)),
        (&mut widgets.hovered, palette.page, Stroke::new(1.0, palette.muted)),
        (&mut widgets.active, palette.chosen, Stroke::new(2.0, palette.accent)),
        (&mut widgets.open, palette.chosen, Stroke::new(1.0, palette.border)),
    ] {
        widget.weak_bg_fill = fill;
        widget.bg_fill = fill;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, palette.ink);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
}
