use std::sync::LazyLock;

use egui::Ui;

use crate::lesson::{Block, Glossary, Lesson};
use crate::ui::widgets::prose;

static NOTICES: LazyLock<Lesson> = LazyLock::new(|| Lesson::parse("", crate::NOTICES));

pub fn show(ui: &mut Ui) {
    ui.weak(concat!("Version ", env!("CARGO_PKG_VERSION")));
    #[cfg(target_family = "wasm")]
    for (text, page) in [
        ("The course as a plain page", "course.html"),
        ("Licences and source code", "licences.txt"),
    ] {
        if ui.link(text).clicked() {
            crate::platform::host::open_page(page);
        }
    }
    for cell in &NOTICES.cells {
        if let Block::Paragraph(paragraph) = &cell.block {
            prose::paragraph(ui, paragraph, &Glossary::default());
        }
    }
}
