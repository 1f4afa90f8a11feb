//! The window's icon: the ship, in space.

use egui::{IconData, Pos2, pos2};

use crate::quantity::Role;
use crate::sim::outline;
use crate::ui::theme::Palette;

const SIDE: u32 = 64;

pub fn icon() -> IconData {
    let (space, side) = (&Palette::DARK, SIDE as f32);
    let hull =
        outline::place(&outline::HULL, glam::dvec2(29.5, 34.5), -std::f64::consts::FRAC_PI_4, 20.0);
    let hull: Vec<Pos2> = hull
        .iter()
        .chain(&hull[..1])
        .map(|corner| pos2(corner.x as f32, corner.y as f32))
        .collect();
    let pixel = |index: u32| {
        let at = pos2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5);
        let off_edge = |&[from, to]: &[Pos2; 2]| {
            at.distance(
                from.lerp(to, ((at - from).dot(to - from) / from.distance_sq(to)).clamp(0.0, 1.0)),
            )
        };
        let ink = (2.8 - hull.array_windows().map(off_edge).fold(side, f32::min)).clamp(0.0, 1.0);
        let off_square = at.distance(at.clamp(pos2(14.0, 14.0), pos2(side - 14.0, side - 14.0)));
        let [red, green, blue, _] =
            space.page.lerp_to_gamma(space.role(Role::Position), ink).to_array();
        [red, green, blue, (255.0 * (14.5 - off_square)) as u8]
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
