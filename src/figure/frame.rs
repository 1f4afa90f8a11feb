use emath::{Pos2, Rect, Vec2, vec2};
use glam::{DVec2, dvec2};

use crate::sim::shape::View;

/// Where a field lies on the screen. It is the one transform between the two, and keeps shapes.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// All that is shown.
    pub rect: Rect,
    /// The field itself, which may be more or less than that.
    pub inner: Rect,
    pub size: DVec2,
    /// Screen points to one unit of length.
    pub scale: f32,
    y_up: bool,
    is_boundless: bool,
}

fn narrowed(vector: DVec2) -> Vec2 {
    vec2(vector.x as f32, vector.y as f32)
}

impl Frame {
    /// What `view` shows of a field of this `size`, as large as fits in the middle of `room`.
    pub fn fit(size: DVec2, view: &View, room: Rect) -> Self {
        let [least, most] = view.corners(size);
        let scale = (room.size() / narrowed(most - least)).min_elem().max(1e-6);
        let rect = Rect::from_center_size(room.center(), scale * narrowed(most - least));
        let top_left = if view.y_up { dvec2(least.x, size.y - most.y) } else { least };
        let inner =
            Rect::from_min_size(rect.min - scale * narrowed(top_left), scale * narrowed(size));
        Self { rect, inner, size, scale, y_up: view.y_up, is_boundless: view.is_boundless }
    }

    /// The same, in the top left corner of `room`.
    pub fn fit_in_corner(size: DVec2, view: &View, room: Rect) -> Self {
        let fitted = Self::fit(size, view, room).rect.size();
        Self::fit(size, view, Rect::from_min_size(room.min, fitted))
    }

    fn origin(&self) -> Pos2 {
        if self.y_up { self.inner.left_bottom() } else { self.inner.min }
    }

    /// A vector of the field's as it points on the screen, or the other way round. Its length is unchanged.
    pub fn mirrored(&self, vector: DVec2) -> DVec2 {
        if self.y_up { vector.with_y(-vector.y) } else { vector }
    }

    pub fn direction(&self, vector: DVec2) -> Vec2 {
        narrowed(self.mirrored(vector))
    }

    pub fn screen_from_field(&self, point: DVec2) -> Pos2 {
        self.origin() + self.scale * self.direction(point)
    }

    pub fn field_from_screen(&self, point: Pos2) -> DVec2 {
        let offset = (point - self.origin()) / self.scale;
        self.mirrored(dvec2(offset.x.into(), offset.y.into()))
    }

    /// The part of the field that is shown.
    pub fn shown(&self) -> Rect {
        if self.is_boundless { self.rect } else { self.rect.intersect(self.inner) }
    }
}
