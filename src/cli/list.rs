use std::io::{self, Write};

use crate::lesson::Course;
use crate::sim::SceneId;

pub fn print(course: &Course, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "Lessons, for `open`")?;
    for lesson in &course.lessons {
        writeln!(out, "  {:<14}{}", lesson.id, lesson.title)?;
    }
    writeln!(out, "\nScenes, for `run`, with each parameter's default and limits")?;
    for id in SceneId::ALL {
        let scene = id.definition();
        writeln!(out, "\n{}: {}", scene.name, scene.about)?;
        for param in scene.params {
            let default = format!("{} {}", param.show(param.default), param.unit.name);
            writeln!(out, "  {:<19}{default:<16}{}", param.name, param.limits())?;
        }
        let columns: Vec<&str> = id.info().columns.iter().map(|column| &*column.name).collect();
        writeln!(out, "  Columns: tick, {}", columns.join(", "))?;
        for (what, names) in [("show", scene.layers), ("drag", scene.handles)] {
            if !names.is_empty() {
                writeln!(out, "  A lab can {what}: {}", names.join(", "))?;
            }
        }
    }
    Ok(())
}
