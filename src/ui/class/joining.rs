//! How to join, large enough to project. It shows no secret.

use egui::accesskit::Role as Access;
use egui::{CollapsingHeader, Mesh, Rect, RichText, Shape, Ui, Vec2};
use qrcode::{Color, QrCode};

use super::hosting::Hosting;
use crate::classroom::live::{Address, ClassLink, Switch, Teacher};
use crate::ui::theme::{PROSE, Palette, palette};
use crate::ui::{fonts, widgets};

/// The blank squares that a camera needs on each side.
const QUIET_ZONE: usize = 4;

const ADVICE: [&str; 4] = [
    "Learners must be on the same network as this computer, and type the whole address, with the number after the colon.",
    "This computer’s firewall may be in the way. Allow Asteroids Lab to take connections, on public networks too.",
    "Some wireless networks keep devices apart. Ask for that to be lifted, or for the class to run on the school’s server.",
    "If nothing works, learners can still work by themselves and press Hand in.",
];

#[derive(Default)]
pub struct Joining {
    /// Of this computer's, the one that the teacher has chosen.
    address: Option<Address>,
    /// With the link that it holds.
    qr: Option<(String, QrCode)>,
}

impl Joining {
    pub fn show(&mut self, ui: &mut Ui, height: f32, teacher: &Teacher, hosting: &Hosting) {
        let addresses = hosting.addresses();
        let chosen = self.address.as_ref().filter(|chosen| addresses.contains(chosen));
        let address = chosen.or(addresses.first()).unwrap_or(&teacher.caller.address).clone();
        let link =
            ClassLink::Join { address: address.clone(), code: teacher.code.clone() }.to_string();
        if self.qr.as_ref().is_none_or(|(held, _)| *held != link) {
            self.qr = QrCode::new(&link).ok().map(|qr| (link.clone(), qr));
        }
        if let Some(warning) = hosting.warning() {
            widgets::alert(ui, warning);
        }
        if teacher.room.has(Switch::DoorClosed) {
            widgets::alert(ui, "The door is closed to newcomers. Open it under More.");
        }
        let width = ui.available_width();
        large(ui, "1. Open this address in a browser", address.short(), width, 0.15 * height);
        let side = (0.52 * height).min(0.45 * width).max(120.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                let width = width - side - 16.0;
                ui.set_width(width);
                large(ui, "2. Type this code, and your name", &teacher.code, width, 0.22 * height);
                ui.weak("Or point a tablet’s camera at the square.");
                if ui.button("Copy the link").clicked() {
                    ui.copy_text(link.clone());
                }
            });
            let (_, rect) = ui.allocate_space(Vec2::splat(side));
            self.qr.iter().for_each(|(_, qr)| paint(ui, rect, qr));
            widgets::name(ui, rect, "qr", Access::Image, || format!("A QR code for {link}"));
        });
        CollapsingHeader::new("Nobody can connect?").show(ui, |ui| {
            if addresses.len() > 1 {
                ui.label("This computer has several addresses. Try another:");
                ui.horizontal_wrapped(|ui| {
                    for each in addresses {
                        if widgets::toggle(ui, each.short(), *each == address).clicked() {
                            self.address = Some(each.clone());
                        }
                    }
                });
            }
            for advice in ADVICE {
                ui.label(advice);
            }
        });
    }
}

/// As large as fits in `width`, up to `most`.
fn large(ui: &mut Ui, caption: &str, text: &str, width: f32, most: f32) {
    let palette = palette(ui);
    ui.label(RichText::new(caption).size(PROSE + 2.0).color(palette.muted));
    let trial = widgets::text_width(ui, text, fonts::bold(40.0));
    let size = (39.0 * width / trial.max(1.0)).min(most).clamp(14.0, 120.0).floor();
    ui.label(widgets::bold(text, size).color(palette.accent));
}

/// Dark on light in either theme, and on whole pixels, for a camera.
fn paint(ui: &Ui, rect: Rect, qr: &QrCode) {
    let (squares, scale) = (qr.width() + 2 * QUIET_ZONE, ui.pixels_per_point());
    let square = (rect.width() * scale / squares as f32).floor() / scale;
    let corner = (rect.min * scale).round() / scale;
    let mut mesh = Mesh::default();
    let whole = Rect::from_min_size(corner, Vec2::splat(square * squares as f32));
    mesh.add_colored_rect(whole, Palette::BRIGHT.page);
    for (index, colour) in qr.to_colors().into_iter().enumerate() {
        if colour == Color::Dark {
            let place = [index % qr.width(), index / qr.width()].map(|at| (at + QUIET_ZONE) as f32);
            let dark =
                Rect::from_min_size(corner + square * Vec2::from(place), Vec2::splat(square));
            mesh.add_colored_rect(dark, Palette::BRIGHT.ink);
        }
    }
    ui.painter().add(Shape::mesh(mesh));
}
