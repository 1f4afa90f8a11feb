//! What a scene asks to have drawn: plain shapes in field pixels, with roles and no colours.

use glam::{DVec2, dvec2};

use super::Units;
use super::program::drawing::{Drawn, Form};
use crate::quantity::{Role, Unit, number};

/// How a shape is stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub role: Role,
    pub dashed: bool,
    pub thin: bool,
    /// From 0 to 1.
    pub opacity: f32,
}

impl From<Role> for Pen {
    fn from(role: Role) -> Self {
        Self { role, dashed: false, thin: role == Role::Guide, opacity: 1.0 }
    }
}

impl Pen {
    pub fn dashed(role: Role) -> Self {
        Self { dashed: true, ..role.into() }
    }

    pub fn thin(role: Role) -> Self {
        Self { thin: true, ..role.into() }
    }

    /// Thin and dashed.
    pub fn fine(role: Role) -> Self {
        Self { thin: true, ..Self::dashed(role) }
    }

    pub fn faded(role: Role, opacity: f64) -> Self {
        Self { opacity: opacity as f32, ..role.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// By a program.
    Drawn(Drawn),
    Path {
        points: Vec<DVec2>,
        closed: bool,
        pen: Pen,
    },
    /// A convex polygon, lightly tinted.
    Area {
        points: Vec<DVec2>,
        role: Role,
    },
    Circle {
        centre: DVec2,
        radius: f64,
        pen: Pen,
        tinted: bool,
    },
    /// A filled disc.
    Disc {
        centre: DVec2,
        radius: f64,
        role: Role,
    },
    /// A filled disc, whose radius is in screen points however far the field is zoomed.
    Dot {
        at: DVec2,
        radius: f32,
        pen: Pen,
    },
    Arrow {
        from: DVec2,
        to: DVec2,
        pen: Pen,
    },
    /// Text beside `at`, on the side that `away` points to if there is room. With no `away` it is
    /// centred on `at`.
    Label {
        at: DVec2,
        away: DVec2,
        text: String,
        role: Role,
    },
    /// Text that starts at `at`, and unlike a label never moves aside.
    Caption {
        at: DVec2,
        height: f64,
        text: String,
        role: Role,
    },
}

impl Shape {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Label { text, .. }
            | Self::Caption { text, .. }
            | Self::Drawn(Drawn {
                form: Form::Text { text, .. } | Form::Arrow { label: text, .. },
                ..
            }) => Some(text),
            _ => None,
        }
    }
}

/// How the place to which a handle is dragged becomes the values of parameters.
#[derive(Clone, Debug, PartialEq)]
pub enum Grip {
    /// The two parameters are (place − origin) / scale.
    Vector { params: [String; 2], origin: DVec2, scale: f64 },
    /// The parameter is the distance from `centre`.
    Radius { param: &'static str, centre: DVec2 },
    /// The parameter is the direction from `centre`, in units of this many `radians`.
    Angle { param: &'static str, centre: DVec2, radians: f64 },
}

impl Grip {
    pub fn vector(params: [&str; 2], origin: DVec2, scale: f64) -> Self {
        Self::Vector { params: params.map(str::to_owned), origin, scale }
    }

    pub fn point(params: [&str; 2]) -> Self {
        Self::vector(params, DVec2::ZERO, 1.0)
    }

    pub fn values_at(&self, place: DVec2) -> Vec<(&str, f64)> {
        match *self {
            Self::Vector { params: [ref x, ref y], origin, scale } => {
                let vector = (place - origin) / scale;
                vec![(x, vector.x), (y, vector.y)]
            }
            Self::Radius { param, centre } => vec![(param, place.distance(centre))],
            Self::Angle { param, centre, radians } => {
                vec![(param, (place - centre).to_angle() / radians)]
            }
        }
    }
}

/// Something that the learner can drag.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    pub name: String,
    pub at: DVec2,
    /// It can also be picked up anywhere within this many px, as a circle can.
    pub reach: f64,
    pub role: Role,
    pub grip: Grip,
}

/// What a lab wants to see of its scene.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub layers: Vec<String>,
    pub handles: Vec<String>,
    /// The px of arrow for a velocity of 1 px/tick.
    pub velocity_scale: f64,
    /// The px of arrow for an acceleration of 1 px/tick².
    pub acceleration_scale: f64,
    /// The px that show beyond each edge of the field.
    pub margin: f64,
    /// The least and the greatest corner of the part that is shown, if that is not the whole.
    pub frame: Option<[DVec2; 2]>,
    pub y_up: bool,
    /// All that is shown counts as the field.
    pub is_boundless: bool,
}

impl View {
    /// The layers of a program that show unless they are hidden.
    pub const OF_A_PROGRAM: [&str; 2] = ["arrows", "text"];

    /// All that a program draws.
    pub fn whole() -> Self {
        Self { layers: Self::OF_A_PROGRAM.map(str::to_owned).into(), ..Self::default() }
    }

    /// Of what it shows of a field of this `size`.
    pub fn corners(&self, size: DVec2) -> [DVec2; 2] {
        self.frame.unwrap_or([DVec2::splat(-self.margin), size + self.margin])
    }
}

/// One tick, drawn.
#[derive(Debug)]
pub struct Picture {
    pub shapes: Vec<Shape>,
    pub handles: Vec<Handle>,
}

/// Collects the drawing of one tick.
#[derive(Debug)]
pub struct Canvas<'a> {
    pub view: &'a View,
    /// How far behind the tick to draw, from 0 to 1, for a display that is faster than the ticks.
    pub lag: f64,
    /// Those in which its labels give their numbers.
    pub units: Units,
    pub shapes: Vec<Shape>,
    pub handles: Vec<Handle>,
}

impl<'a> Canvas<'a> {
    pub fn new(view: &'a View, lag: f64) -> Self {
        Self { view, lag, units: Units::default(), shapes: Vec::new(), handles: Vec::new() }
    }

    /// Every length in it becomes `factor` times as long.
    pub(super) fn scale(&mut self, factor: f64) {
        for shape in &mut self.shapes {
            match shape {
                Shape::Path { points, .. } | Shape::Area { points, .. } => {
                    points.iter_mut().for_each(|point| *point *= factor)
                }
                Shape::Circle { centre: at, radius: size, .. }
                | Shape::Disc { centre: at, radius: size, .. }
                | Shape::Caption { at, height: size, .. } => {
                    *at *= factor;
                    *size *= factor;
                }
                Shape::Arrow { from, to, .. } => {
                    *from *= factor;
                    *to *= factor;
                }
                Shape::Dot { at, .. } | Shape::Label { at, .. } => *at *= factor,
                Shape::Drawn(_) => {}
            }
        }
        for handle in &mut self.handles {
            handle.at *= factor;
            handle.reach *= factor;
            match &mut handle.grip {
                Grip::Vector { origin, scale, .. } => {
                    *origin *= factor;
                    *scale *= factor;
                }
                Grip::Radius { centre, .. } | Grip::Angle { centre, .. } => *centre *= factor,
            }
        }
    }

    /// A number of the scene's own, for a label: `= 5` or `≈ 1.41`.
    pub fn stated(&self, value: f64, unit: Unit, decimals: usize) -> String {
        number::stated(value * self.units.factor(unit), decimals)
    }

    /// The same for a vector: `(3, 4)`.
    pub fn pair(&self, vector: DVec2, unit: Unit) -> String {
        number::pair((vector * self.units.factor(unit)).into())
    }

    pub fn shows(&self, layer: &str) -> bool {
        self.view.layers.iter().any(|shown| shown == layer)
    }

    pub fn drags(&self, handle: &str) -> bool {
        self.view.handles.iter().any(|offered| offered == handle)
    }

    pub fn line(&mut self, points: impl Into<Vec<DVec2>>, pen: impl Into<Pen>) {
        self.shapes.push(Shape::Path { points: points.into(), closed: false, pen: pen.into() });
    }

    pub fn polygon(&mut self, points: impl Into<Vec<DVec2>>, pen: impl Into<Pen>) {
        self.shapes.push(Shape::Path { points: points.into(), closed: true, pen: pen.into() });
    }

    pub fn area(&mut self, points: impl Into<Vec<DVec2>>, role: Role) {
        self.shapes.push(Shape::Area { points: points.into(), role });
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, pen: impl Into<Pen>) {
        self.shapes.push(Shape::Circle { centre, radius, pen: pen.into(), tinted: false });
    }

    /// A tinted circle with its centre marked.
    pub fn ball(&mut self, centre: DVec2, radius: f64, role: Role) {
        self.shapes.push(Shape::Circle { centre, radius, pen: role.into(), tinted: true });
        self.dot(centre, if radius == 0.0 { 5.0 } else { 3.0 }, role);
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, role: Role) {
        self.shapes.push(Shape::Disc { centre, radius, role });
    }

    pub fn dot(&mut self, at: DVec2, radius: f32, pen: impl Into<Pen>) {
        self.shapes.push(Shape::Dot { at, radius, pen: pen.into() });
    }

    pub fn label(&mut self, at: DVec2, away: DVec2, text: impl Into<String>, role: Role) {
        self.shapes.push(Shape::Label { at, away, text: text.into(), role });
    }

    pub fn caption(&mut self, at: DVec2, height: f64, text: String, role: Role) {
        self.shapes.push(Shape::Caption { at, height, text, role });
    }

    /// An arrow with its label beyond the tip. A zero vector draws nothing.
    pub fn arrow(&mut self, from: DVec2, vector: DVec2, pen: impl Into<Pen>, label: &str) {
        let pen = pen.into();
        if vector.length() < 1e-6 {
            return;
        }
        self.shapes.push(Shape::Arrow { from, to: from + vector, pen });
        if !label.is_empty() {
            self.label(from + vector, vector, label, pen.role);
        }
    }

    /// A label at the middle of the side `from`–`to`, on the far side of it from `inside`.
    pub fn side_label(&mut self, [from, to]: [DVec2; 2], inside: DVec2, text: String, role: Role) {
        if from != to {
            self.label(from.midpoint(to), outward([from, to], inside), text, role);
        }
    }

    /// A label on the side of a circle that `away` points to, which has length 1.
    pub fn rim_label(&mut self, centre: DVec2, radius: f64, away: DVec2, text: &str, role: Role) {
        self.label(centre + radius * away, away, text, role);
    }

    /// The x part of `vector`, solid, and its y part, dashed, labelled with `names`.
    pub fn components(&mut self, from: DVec2, vector: DVec2, role: Role, names: [&str; 2]) {
        self.arrow(from, dvec2(vector.x, 0.0), Pen::thin(role), names[0]);
        self.arrow(from, dvec2(0.0, vector.y), Pen::fine(role), names[1]);
    }

    pub fn handle(&mut self, name: &str, at: DVec2, reach: f64, role: Role, grip: Grip) {
        if self.drags(name) {
            self.handles.push(Handle { name: name.to_owned(), at, reach, role, grip });
        }
    }
}

/// `to − from` turned a quarter, to the side on which `inside` is not.
pub fn outward([from, to]: [DVec2; 2], inside: DVec2) -> DVec2 {
    let normal = (to - from).perp();
    if normal.dot(inside - from) >= 0.0 { -normal } else { normal }
}

/// Every place where a thing of this `reach` shows on a field that wraps: up to four, in a corner.
pub fn copies(pos: DVec2, reach: f64, size: DVec2) -> impl Iterator<Item = DVec2> {
    let along = move |pos: f64, size: f64| {
        let places = [pos, pos - size, pos + size].into_iter();
        places.filter(move |&place| place > -reach && place < size + reach)
    };
    along(pos.x, size.x).flat_map(move |x| along(pos.y, size.y).map(move |y| dvec2(x, y)))
}
