//! A lesson's picture. It is decoded in the background, when it is first laid out.

use std::io;
use std::sync::Arc;

use egui::{Color32, ColorImage, Image, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use super::prose;
use crate::lesson::Picture;
use crate::platform::{self, Pixels, Task};
use crate::ui::{fonts, waker};

const TALLEST: f32 = 520.0;

pub enum PictureView {
    Decoding(Task<io::Result<Pixels>>),
    /// With its own size, in points.
    Ready(TextureHandle, Vec2),
    Broken(io::Error),
}

impl PictureView {
    pub fn new(ui: &Ui, picture: &Picture) -> Self {
        let (bytes, media_type) = (Arc::clone(&picture.bytes), picture.media_type);
        Self::Decoding(Task::start(
            async move || platform::decode_picture(&bytes, media_type, fonts::REGULAR).await,
            waker(ui),
        ))
    }

    pub fn show(&mut self, ui: &mut Ui, picture: &Picture) {
        if let Self::Decoding(task) = self
            && let Some(decoded) = task.poll()
        {
            *self = decoded.map_or_else(Self::Broken, |Pixels { size, rgba, width }| {
                let image = ColorImage::from_rgba_unmultiplied(size, &rgba);
                let texture = ui.load_texture(&picture.file, image, TextureOptions::LINEAR);
                Self::Ready(texture, width * vec2(1.0, size[1] as f32 / size[0] as f32))
            });
        }
        match self {
            Self::Decoding(_) => ui.add_space(120.0),
            Self::Broken(why) => {
                prose::fault(ui, &format!("The picture {} cannot be drawn: {why}.", picture.file))
            }
            Self::Ready(texture, size) => {
                let room = vec2(ui.available_width().min(prose::MEASURE), TALLEST);
                let scale = (room / *size).min_elem().min(1.0);
                // A drawing with no ground of its own was made for white paper.
                let image = Image::new((texture.id(), scale * *size)).bg_fill(Color32::WHITE);
                ui.add(image.corner_radius(6).alt_text(&picture.description));
            }
        }
    }
}
