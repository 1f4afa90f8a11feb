//! The plots that a lab asks for.

use super::check::{self, Fault, Text, decimals, expression, limited, whole};
use super::{lab, slug, source};
use crate::quantity::Role;
use crate::sim::SceneInfo;
use crate::sim::chart::{Band, Chart, Series};

/// More would not fit one screen.
const MOST_CHARTS: usize = 5;

fn series(
    label: &str,
    value: &Text,
    role: Option<Role>,
    scene: &SceneInfo,
) -> Result<Series, Fault> {
    let value = expression(value, scene)?;
    let role = role.unwrap_or_else(|| value.role(scene));
    Ok(Series { label: label.to_owned(), note: "", value, role })
}

fn own(plot: &source::Plot, scene: &SceneInfo) -> Result<Chart, Fault> {
    let id = plot.id.as_ref().map_or_else(|| Ok(slug(&plot.title)), check::id)?;
    let mut curves = vec![series(&plot.label, &plot.value, plot.role, scene)?];
    if let Some(second) = &plot.with {
        curves.push(series(&second.label, &second.value, second.role, scene)?);
    }
    Ok(Chart::new(&id, &plot.title, &plot.unit, decimals(plot.decimals.as_ref())?, curves))
}

pub fn read(lab: &source::Lab, scene: &SceneInfo) -> Result<Vec<Chart>, Fault> {
    let wanted = match &lab.motion {
        Some(names) => {
            check::each(names, |name| check::one_of("curve of motion", name, &Chart::MOTION))?
        }
        None => Chart::USUAL.into(),
    };
    let mut charts = Chart::of_motion(scene, &wanted);
    for plot in &lab.plots {
        charts.push(own(plot, scene)?);
    }
    if charts.len() > MOST_CHARTS {
        let count = charts.len();
        return Err(format!("a lab holds at most {MOST_CHARTS} plots, and this has {count}. Choose fewer with `motion`").into());
    }
    for line in &lab.lines {
        let index = check::chart(&line.plot, &charts)?;
        charts[index].references.push(series(&line.label, &line.value, line.role, scene)?);
    }
    if let Some(name) = &lab.shade {
        let index = check::chart(name, &charts)?;
        charts[index].shaded = true;
    }
    for band in &lab.bands {
        let index = check::chart(&band.plot, &charts)?;
        let min = limited("min", Some(&band.min), 0.0, [-1e6, 1e6])?;
        let max = limited("max", Some(&band.max), 0.0, [min, 1e6])?;
        let from = whole("from", band.from.as_ref(), 0.0, [0.0, lab::MAX_TICKS])?;
        charts[index].bands.push(Band { min, max, from });
    }
    Ok(charts)
}

/// Position, velocity and speed, unless `charts` show all of those already or nothing moves.
pub fn lacking_motion(charts: &[Chart], scene: &SceneInfo) -> Vec<Chart> {
    let usual = Chart::of_motion(scene, &Chart::USUAL);
    let is_shown = |usual: &Chart| {
        charts.iter().any(|chart| chart.id == usual.id && chart.curves.len() == usual.curves.len())
    };
    if !scene.has_a_body() || usual.iter().all(is_shown) { Vec::new() } else { usual }
}
