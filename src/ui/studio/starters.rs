//! The programs that a new one can start from.

use egui::accesskit::Role as Access;
use egui::{Rect, Sense, Ui, WidgetInfo, vec2};

use crate::figure::{Frame, ProgramField};
use crate::sim::shape::View;
use crate::sim::{Command, Timeline};
use crate::ui::context::Context;
use crate::ui::program::Player;
use crate::ui::theme::{CONTROL, PROSE, Palette, palette};
use crate::ui::widgets::StyledText;
use crate::ui::widgets::{self, cut_bottom, painter};

pub struct Starter {
    pub name: &'static str,
    pub about: &'static str,
    pub code: &'static str,
}

pub const STARTERS: [Starter; 5] = [
    Starter {
        name: "Bouncing ball",
        about: "The smallest, and a good first one",
        code: include_str!("../../../starters/ball.py"),
    },
    Starter {
        name: "Moon lander",
        about: "Gravity, an engine and a little fuel",
        code: include_str!("../../../starters/lander.py"),
    },
    Starter {
        name: "Pong",
        about: "Two players at one keyboard",
        code: include_str!("../../../starters/pong.py"),
    },
    Starter {
        name: "Asteroids",
        about: "A whole game in 100 lines",
        code: include_str!("../../../starters/asteroids.py"),
    },
    Starter {
        name: "Blank",
        about: "Only update and draw",
        code: "def update():\n    pass\n\ndef draw():\n    text(\"Your game goes here\", [300, 300])",
    },
];

const GAP: f32 = 14.0;
const PICTURED_TICK: usize = 150;

/// Each starter, with a picture that it has drawn itself.
pub struct Gallery(Vec<Timeline>);

impl Gallery {
    pub fn new() -> Self {
        let timeline = |starter: &Starter| {
            let mut timeline = Player::preview(starter.code, PICTURED_TICK);
            timeline.apply(Command::Seek(PICTURED_TICK));
            timeline
        };
        Self(STARTERS.iter().map(timeline).collect())
    }

    /// Gives the one that was chosen.
    pub fn show(&mut self, ui: &mut Ui, context: &Context) -> Option<&'static Starter> {
        let (palette, width, mut chosen) = (palette(ui), ui.available_width(), None);
        let columns = if width >= 640.0 { 3 } else { 2 };
        let card_width = (width + GAP) / columns as f32 - GAP;
        let size =
            vec2(card_width, 0.66 * card_width + if card_width < 240.0 { 76.0 } else { 58.0 });
        let (_, all) = ui
            .allocate_space(vec2(width, STARTERS.len().div_ceil(columns) as f32 * (size.y + GAP)));
        for (index, (starter, timeline)) in STARTERS.iter().zip(&mut self.0).enumerate() {
            timeline.exchange(|job| context.python.fly(&[], job), |_| {});
            let corner = all.min
                + (size + vec2(GAP, GAP))
                    * vec2((index % columns) as f32, (index / columns) as f32);
            let rect = Rect::from_min_size(corner, size);
            let response = ui.interact(rect, ui.make_persistent_id(starter.name), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Access::Button, true, starter.name));
            let outline = if response.hovered() { palette.accent } else { palette.border };
            widgets::boxed(ui, rect, 10, palette.card, outline);
            let mut room = rect.shrink(10.0);
            let words = cut_bottom(&mut room, size.y - 0.66 * card_width - 18.0, 8.0);
            ui.painter().rect_filled(room, 6, Palette::DARK.field);
            let (run, trails) = (timeline.main(), [["pos[0]".to_owned(), "pos[1]".to_owned()]]);
            let field = ProgramField {
                trails: &trails,
                trail_ticks: 0..=PICTURED_TICK,
                ..ProgramField::bare(run, run.last())
            };
            let frame = Frame::fit(run.field_size(0), &View::default(), room.shrink(4.0));
            let marks = field.marks(&field.drawn(), frame, &painter::measure(ui));
            painter::paint(ui, frame.rect, &Palette::DARK, marks);
            let name = StyledText::bold(starter.name, PROSE, palette.ink);
            name.paint(ui, words, egui::Align2::LEFT_TOP);
            let about =
                StyledText::plain(starter.about, CONTROL, palette.muted).fit(ui, words.width(), 3);
            ui.painter().galley(words.min + vec2(0.0, 22.0), about, palette.muted);
            chosen = chosen.or(widgets::pressable(ui, response, 10).clicked().then_some(starter));
        }
        chosen
    }
}
