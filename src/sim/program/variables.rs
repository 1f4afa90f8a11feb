//! What can be told from the names of a program's recorded variables, such as `ship.pos[0]`.

use std::ops::Range;

use super::constants::is_constant_name;
use crate::quantity::Role;
use crate::sim::Column;

/// The colour of a variable goes by the last word of its name that stands for a quantity.
pub fn role(name: &str) -> Role {
    let name = name.to_lowercase();
    let of_word = |word: &str| match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "pos" | "position" => Some(Role::Position),
        "vel" | "velocity" | "vx" | "vy" => Some(Role::Velocity),
        "speed" => Some(Role::Speed),
        "acc" | "accel" | "acceleration" | "thrust" | "force" | "gravity" => Some(Role::Thrust),
        "friction" | "drag" => Some(Role::Friction),
        "distance" => Some(Role::Distance),
        "angle" => Some(Role::Angle),
        "radius" => Some(Role::Radius),
        _ => None,
    };
    let words = || name.rsplit(|c: char| !c.is_alphanumeric());
    let coordinate = words().find(|word| matches!(*word, "x" | "y")).map(|_| Role::Position);
    words()
        .find_map(of_word)
        .or(coordinate)
        .filter(|_| !name.starts_with("len("))
        .unwrap_or_default()
}

/// A number, or a short list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub columns: Range<usize>,
}

/// Those that a program's `columns` hold.
pub fn of(columns: &[Column]) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for (index, column) in columns.iter().enumerate().skip(Column::COMMON.len()) {
        let name = list_of(&column.name).unwrap_or(&column.name);
        match variables.last_mut() {
            Some(last) if last.name == name => last.columns.end += 1,
            _ => variables.push(Variable { name: name.to_owned(), columns: index..index + 1 }),
        }
    }
    variables
}

fn list_of(item: &str) -> Option<&str> {
    let (list, index) = item.strip_suffix(']')?.rsplit_once('[')?;
    index.parse::<usize>().ok().map(|_| list)
}

/// The columns of the x, y, vx and vy of the position `follow`, or else of the likeliest one.
pub(in crate::sim) fn body(columns: &[Column], follow: Option<&str>) -> [Option<usize>; 4] {
    let own = || columns.iter().enumerate().skip(Column::COMMON.len());
    let find = |name: &str| own().find(|(_, column)| column.name == name).map(|(index, _)| index);
    let parts = |x: &str| {
        let names = if let Some(list) = x.strip_suffix("[0]") {
            let velocity = list.replace("position", "velocity").replace("pos", "vel");
            let velocity = if velocity == list { String::new() } else { velocity };
            [x.to_owned(), format!("{list}[1]"), format!("{velocity}[0]"), format!("{velocity}[1]")]
        } else {
            let stem = x.strip_suffix('x')?;
            ["x", "y", "vx", "vy"].map(|part| format!("{stem}{part}"))
        };
        Some(names.map(|name| find(&name))).filter(|[x, y, ..]| x.and(*y).is_some())
    };
    let found = if let Some(follow) = follow {
        parts(&format!("{follow}[0]")).or_else(|| parts(follow))
    } else {
        let positions = own()
            .map(|(_, column)| column)
            .filter(|column| column.role == Role::Position && !is_constant_name(&column.name));
        let bodies = positions.filter_map(|column| Some((&column.name, parts(&column.name)?)));
        bodies
            .min_by_key(|(name, parts)| (*name != "pos[0]", parts[2].is_none()))
            .map(|(_, parts)| parts)
    };
    found.unwrap_or_default()
}
