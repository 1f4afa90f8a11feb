use std::sync::LazyLock;

use egui::Ui;

use crate::lesson::{Block, Glossary, Lesson};
use crate::ui::prose;

static NOTICES: LazyLock<Lesson> = LazyLock::new(|| Lesson::parse("", crate::NOTICES));

pub fn show(ui: &mut Ui) {
    ui.weak(concat!("Version ", env!("CARGO_PKG_VERSION")));
    for cell in &NOTICES.cells {
        if let Block::Paragraph(paragraph) = &cell.block {
            prose::paragraph(ui, paragraph, &Glossary::default());
        }
    }
}
