//! Runs as CSV, at full precision.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::platform;

/// Spreadsheets take CSV for UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A spreadsheet that writes a half as 0,5 expects semicolons between the cells of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecimalSign {
    Point,
    Comma,
}

impl DecimalSign {
    pub fn of_system() -> Self {
        if platform::writes_decimal_commas() { Self::Comma } else { Self::Point }
    }

    pub fn delimiter(self) -> u8 {
        match self {
            Self::Point => b',',
            Self::Comma => b';',
        }
    }
}

/// Writes a header, and then a row for each tick.
#[derive(Debug)]
pub struct TableWriter<W: Write> {
    csv: csv::Writer<W>,
    sign: DecimalSign,
}

impl<W: Write> TableWriter<W> {
    /// With `labelled`, a last column says which run each row is from.
    pub fn new<'a>(
        out: W,
        names: impl Iterator<Item = &'a str>,
        labelled: bool,
        sign: DecimalSign,
    ) -> csv::Result<Self> {
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .delimiter(sign.delimiter())
            .buffer_capacity(1 << 16)
            .from_writer(out);
        csv.write_record(
            std::iter::once("tick").chain(names).chain(labelled.then_some("run")).map(inert),
        )?;
        Ok(Self { csv, sign })
    }

    pub fn row(&mut self, tick: usize, row: &[f64], label: Option<&str>) -> csv::Result<()> {
        self.csv.write_field(itoa::Buffer::new().format(tick))?;
        let mut digits = zmij::Buffer::new();
        for value in row {
            if value.is_nan() {
                self.csv.write_field("")?;
                continue;
            }
            // Adding 0 turns -0 into 0.
            let text = digits.format(value + 0.0);
            let text = text.strip_suffix(".0").unwrap_or(text);
            match self.sign {
                DecimalSign::Point => self.csv.write_field(text)?,
                DecimalSign::Comma => self.csv.write_field(text.replace('.', ","))?,
            }
        }
        self.csv.write_record(label)
    }

    pub fn finish(mut self) -> csv::Result<()> {
        Ok(self.csv.flush()?)
    }
}

/// The whole of each run, for a spreadsheet. Several runs are told apart by their labels.
pub fn to_csv(runs: &[(String, &Run)], sign: DecimalSign) -> csv::Result<Vec<u8>> {
    let labelled = runs.len() > 1;
    let mut bytes = Vec::new();
    if runs.iter().any(|(label, _)| labelled && !label.is_ascii()) {
        bytes.extend(BYTE_ORDER_MARK);
    }
    let names: Vec<&str> =
        runs.first().map(|(_, run)| run.scene().own_names().collect()).unwrap_or_default();
    let mut table = TableWriter::new(&mut bytes, names.iter().copied(), labelled, sign)?;
    for (label, run) in runs {
        let label = labelled.then(|| inert(label));
        for tick in run.ticks() {
            let row = match run.scene().program() {
                Some(_) => names.iter().map(|name| run.variable(name, tick)).collect(),
                None => run.row(tick).to_vec(),
            };
            table.row(tick, &row, label.as_deref())?;
        }
    }
    table.finish()?;
    Ok(bytes)
}

/// `text`, made so that no spreadsheet takes it for a formula. One that expects
/// the other delimiter starts a new cell at a semicolon or a comma.
pub fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let risky = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if risky { "'" } else { "" })
    };
    text.split_inclusive([';', ',']).map(guard).collect()
}
