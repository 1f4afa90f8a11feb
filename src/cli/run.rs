use std::io::Write;

use super::Failure;
use crate::physics::BuiltIn;
use crate::sim::table::TableWriter;
use crate::sim::{Hold, SceneId};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene from `list`, such as ball, ship or game
    scene: String,

    /// How many ticks to run. There are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = whole, allow_hyphen_values = true)]
    ticks: u64,

    /// Give a parameter a value, such as friction=0.02
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// Hold left, right, up, down or fire. up:0..60 covers the steps that make rows 1 to 60
    #[arg(long, value_name = "KEY:FROM..TO")]
    hold: Vec<Hold>,

    /// The same seed and keys give the same game
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole, allow_hyphen_values = true)]
    seed: u64,
}

fn whole(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("write a whole number from 0 to {}", u64::MAX))
}

/// Streams the rows, and keeps none of them.
pub fn print(arguments: &Arguments, out: impl Write) -> Result<(), Failure> {
    let scene: SceneId = arguments.scene.parse()?;
    let mut settings = Vec::new();
    for setting in &arguments.set {
        let malformed = || format!("`--set {setting}` is not NAME=VALUE, such as width=800");
        let (name, value) = setting.split_once('=').ok_or_else(malformed)?;
        let param = scene.info().param(name)?;
        settings.push((param, scene.info().params[param].parse(value)?));
    }
    let values = scene.values_with(&settings);

    let mut table = TableWriter::new(out, scene, false)?;
    let mut state = scene.start(&values, arguments.seed);
    let mut row = Vec::new();
    for tick in 0..=usize::try_from(arguments.ticks).unwrap_or(usize::MAX) {
        let keys = tick.checked_sub(1).map(|from| Hold::keys_at(&arguments.hold, from));
        state.advance(&values, keys, &BuiltIn).map_err(|error| error.to_string())?;
        row.clear();
        state.measure(&values, &mut row);
        table.row(tick, &row, None)?;
    }
    Ok(table.finish()?)
}
