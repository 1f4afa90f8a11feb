use std::io::{self, IsTerminal as _, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Failure;
use crate::classroom::class::{self, HandIn, News, Syllabus, Unread, gradebook};
use crate::classroom::{Computer, Remarks};
use crate::lesson::Course;
use crate::platform::{PickedFile, Store};
use crate::sim::table::DecimalSign;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder or a zip, as it came from the learning platform
    path: PathBuf,

    /// Write the gradebook to this file, as the spreadsheets of this computer expect it
    #[arg(long, short, value_name = "FILE.csv")]
    output: Option<PathBuf>,

    /// The spreadsheet's decimal sign. With a comma, semicolons go between the cells
    #[arg(long, value_name = "SIGN", value_parser = ["point", "comma"], ignore_case = true)]
    decimal: Option<String>,
}

/// Writes the gradebook, and says on standard error what is not in it.
pub fn print(
    Arguments { path, output, decimal }: &Arguments,
    course: Course,
    store: Option<&Store>,
    program: &Path,
    mut out: impl Write,
) -> Result<(), Failure> {
    path.metadata().map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    let destination = output.as_deref().map(|file| super::destination(file, "csv")).transpose()?;
    let sign = match decimal {
        Some(sign) if sign.eq_ignore_ascii_case("comma") => DecimalSign::Comma,
        None if output.is_some() => store.map(Computer::peek).unwrap_or_default().decimal_sign(),
        _ => DecimalSign::Point,
    };
    let syllabus = Arc::new(Syllabus::new(Arc::new(course)));
    let hand_ins = mark(path, &syllabus, store, program)?;
    class::unmarked(&hand_ins, "Add `--lessons DIR`.").iter().for_each(|message| tell(message));
    let csv = gradebook::to_csv(&hand_ins, &syllabus, sign)?;
    match destination {
        Some((folder, name)) => folder
            .write(&name, &csv)
            .map_err(|error| format!("{} cannot be written: {error}", folder.locate(&name)).into()),
        None => Ok(out.write_all(&csv)?),
    }
}

fn mark(
    path: &Path,
    syllabus: &Arc<Syllabus>,
    store: Option<&Store>,
    program: &Path,
) -> Result<Vec<HandIn>, Failure> {
    let picked = vec![PickedFile::at(path)];
    let remarks = Remarks::peek(store, &picked);
    let news = class::mark(picked, syllabus, program, || {});
    let (mut hand_ins, mut total, mut messages) = (Vec::new(), 0, io::stderr());
    while let Ok(news) = news.recv_blocking() {
        match news {
            News::Counted(count) => total = count,
            News::Marked(mut hand_in) => {
                hand_in.row.feedback = remarks.of(&hand_in.work, &hand_in.row.file);
                hand_ins.push(hand_in.row_only());
            }
            News::Unread(Unread { file, why }) => {
                tell(&format!("{file} is left out, because {why}"))
            }
            News::Refused(why) => return Err(format!("{}: {why}", path.display()).into()),
        }
        if messages.is_terminal() && total > 0 {
            write!(messages, "Checked {} of {total}\r", hand_ins.len()).ok();
        }
    }
    if messages.is_terminal() {
        writeln!(messages).ok();
    }
    if hand_ins.len() < total {
        return Err(format!("{}: marking broke down", path.display()).into());
    }
    gradebook::sort(&mut hand_ins);
    Ok(hand_ins)
}

/// What a learner has typed must not be able to steer the terminal.
fn tell(message: &str) {
    writeln!(io::stderr(), "{}", message.replace(char::is_control, " ")).ok();
}
