use egui::{RichText, Ui};

use crate::classroom::link;
use crate::sim::Plan;
use crate::ui::theme::palette;
use crate::ui::widgets;

/// Of a program's link, no more than this is shown.
const MOST_SHOWN: usize = 160;

pub enum Shared {
    /// Of the lab or the preset with this key.
    SetUp { key: String, plan: Box<Plan>, values: Vec<f64> },
    /// The link that holds it.
    Program(String),
}

pub struct Share {
    shared: Shared,
    no_game: bool,
    /// What has been put on the clipboard.
    copied: String,
}

impl Share {
    pub fn new(shared: Shared) -> Self {
        Self { shared, no_game: false, copied: String::new() }
    }

    pub fn title(&self) -> &'static str {
        match self.shared {
            Shared::SetUp { .. } => "Share this set-up",
            Shared::Program(_) => "Share this program",
        }
    }

    /// If the game `is_away` here, the link to a set-up puts it away too.
    pub fn show(&mut self, ui: &mut Ui, is_away: bool) {
        let (link, words) = match &self.shared {
            Shared::SetUp { key, plan, values } => (
                link::write(key, plan, values, self.no_game || is_away),
                "gets this place and these constants, and keeps their own too",
            ),
            Shared::Program(link) => (
                link.clone(),
                "gets a copy of the program as it is now. The link itself holds the code",
            ),
        };
        let is_cut = matches!(self.shared, Shared::Program(_)) && link.len() > MOST_SHOWN;
        let shown = if is_cut {
            format!("{}…", &link[..link.floor_char_boundary(MOST_SHOWN)])
        } else {
            link.clone()
        };
        widgets::tinted(ui, palette(ui).page, |ui| {
            ui.add(egui::Label::new(RichText::new(shown).monospace()).selectable(!is_cut));
        });
        ui.label(format!("It is copied. Whoever pastes it into Asteroids Lab {words}."));
        if !is_away
            && matches!(&self.shared, Shared::SetUp { key, .. } if !key.starts_with("game/"))
        {
            widgets::checkbox(ui, &mut self.no_game, "Also put the Game tab away for that class");
        }
        if ui.button("Copy again").clicked() || link != self.copied {
            ui.copy_text(link.clone());
            self.copied = link;
        }
    }
}
