//! Runs as CSV, at full precision.

use std::io::Write;

use super::{Run, SceneId};

/// Spreadsheets take CSV for UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Writes a header, and then a row for each tick.
#[derive(Debug)]
pub struct TableWriter<W: Write>(csv::Writer<W>);

impl<W: Write> TableWriter<W> {
    /// With `labelled`, a last column says which run each row is from.
    pub fn new(out: W, scene: SceneId, labelled: bool) -> csv::Result<Self> {
        let mut csv =
            csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(out);
        let names = scene.info().columns().map(|column| column.name);
        csv.write_record(std::iter::once("tick").chain(names).chain(labelled.then_some("run")))?;
        Ok(Self(csv))
    }

    pub fn row(&mut self, tick: usize, row: &[f64], label: Option<&str>) -> csv::Result<()> {
        self.0.write_field(itoa::Buffer::new().format(tick))?;
        let mut digits = zmij::Buffer::new();
        for value in row {
            // Adding 0 turns -0 into 0.
            let text = digits.format(value + 0.0);
            self.0.write_field(text.strip_suffix(".0").unwrap_or(text))?;
        }
        self.0.write_record(label)
    }

    pub fn finish(mut self) -> csv::Result<()> {
        Ok(self.0.flush()?)
    }
}

/// The whole of each run, for a spreadsheet. Several runs are told apart by their labels.
pub fn to_csv(scene: SceneId, runs: &[(String, &Run)]) -> csv::Result<Vec<u8>> {
    let labelled = runs.len() > 1;
    let mut bytes = Vec::new();
    if runs.iter().any(|(label, _)| labelled && !label.is_ascii()) {
        bytes.extend(BYTE_ORDER_MARK);
    }
    let mut table = TableWriter::new(&mut bytes, scene, labelled)?;
    for (label, run) in runs {
        let label = labelled.then(|| inert(label));
        run.ticks().try_for_each(|tick| table.row(tick, run.row(tick), label.as_deref()))?;
    }
    table.finish()?;
    Ok(bytes)
}

/// `text`, made so that no spreadsheet takes it for a formula. In much of Europe, a spreadsheet
/// starts a new cell at a semicolon.
pub fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let risky = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if risky { "'" } else { "" })
    };
    text.split_inclusive(';').map(guard).collect()
}
