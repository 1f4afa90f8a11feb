use std::io::{self, IsTerminal as _, Write};
use std::path::Path;
use std::sync::Arc;

use super::Failure;
use crate::classroom::class::{self, News, Syllabus, Unread, gradebook};
use crate::lesson::Course;
use crate::platform::PickedFile;

/// Prints the gradebook, and names on standard error each file that is not in it.
pub fn print(path: &Path, course: Course, program: &Path, out: impl Write) -> Result<(), Failure> {
    path.metadata().map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    let syllabus = Arc::new(Syllabus::new(Arc::new(course)));
    let news = class::mark(vec![PickedFile::at(path)], &syllabus, program, || {});
    let (mut hand_ins, mut total, mut messages) = (Vec::new(), 0, io::stderr());
    while let Ok(news) = news.recv_blocking() {
        match news {
            News::Counted(count) => total = count,
            News::Marked(hand_in) => hand_ins.push(hand_in.row_only()),
            // A file's name must not be able to steer the terminal.
            News::Unread(Unread { file, why }) => {
                let message = format!("{file} is left out, because {why}");
                writeln!(messages, "{}", message.replace(char::is_control, " ")).ok();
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
    gradebook::collate(&mut hand_ins);
    Ok(gradebook::write(&hand_ins, &syllabus, out)?)
}
