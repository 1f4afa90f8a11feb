//! How each kind of cell sits on a page.

use std::sync::Arc;

use egui::accesskit::Role as Access;
use egui::{Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::{Page, Reading};
use crate::lesson::{Block, Cell, Face, Lesson, Section, Span, plain_text};
use crate::quantity::Role;
use crate::ui::code::{ExerciseView, PlaygroundView};
use crate::ui::lab::{self, LabView};
use crate::ui::program::ProjectView;
use crate::ui::theme::{PROSE, palette};
use crate::ui::widgets;
use crate::ui::widgets::picture::PictureView;
use crate::ui::widgets::text::{LINE_HEIGHT, Text};
use crate::ui::widgets::{prose, remark};

impl Page {
    /// Shows one cell, and gives its height.
    pub(super) fn cell(
        &mut self,
        ui: &mut Ui,
        index: usize,
        view_height: f32,
        reading: &mut Reading<'_>,
    ) -> f32 {
        let Reading { lesson, context } = reading;
        let course = Arc::clone(&context.course);
        let glossary = &course.glossary;
        let cell = &lesson.cells[index];
        ui.spacing_mut().item_spacing.y = 0.0;
        match &cell.block {
            Block::Heading { spans, .. } if cell.section == Section::Further(index) => {
                if fold(ui, spans, self.unfolded.contains(&index)).clicked()
                    && !self.unfolded.remove(&index)
                {
                    self.unfolded.insert(index);
                }
            }
            Block::Heading { level, spans, .. } => prose::heading(ui, *level, spans),
            Block::Paragraph(paragraph) => prose::paragraph(ui, paragraph, glossary),
            Block::Table(rows) => prose::table(ui, rows, glossary),
            Block::Code { python, text } => prose::code(ui, *python, text),
            Block::Picture(picture) => {
                let view = self.pictures.entry(index);
                view.or_insert_with(|| PictureView::new(ui, picture)).show(ui, picture);
            }
            Block::Math(tex) => prose::display_math(ui, tex),
            Block::Fault(message) => prose::fault(ui, &lesson.locate(cell.line, message)),
            Block::Lab(lab) => {
                let view =
                    self.labs.entry(index).or_insert_with(|| LabView::new(lesson, lab, context));
                view.show(ui, view_height, lab, context);
            }
            Block::Exercise(exercise) => {
                let new = || ExerciseView::new(lesson, exercise, context);
                let view = self.exercises.entry(index).or_insert_with(new);
                view.show(ui, view_height, exercise, context);
            }
            Block::Project(project) => {
                let new = || ProjectView::new(lesson, project, context.workbook.work());
                let view = self.projects.entry(index).or_insert_with(new);
                view.show(ui, view_height, project, context);
            }
            Block::Question(question) => {
                self.questions.entry(index).or_default().question(ui, lesson, question, context)
            }
            Block::Quiz(quiz) => {
                self.questions.entry(index).or_default().quiz(ui, lesson, quiz, context)
            }
            Block::Playground(playground) => {
                let new = || PlaygroundView::new(lesson, playground, context.workbook.work());
                self.playgrounds.entry(index).or_insert_with(new).show(ui, context);
            }
        }
        remark::on_cell(ui, lesson, cell, context.workbook.feedback());
        let rect = ui.min_rect();
        if cell.section == Section::Teacher {
            let stroke = Stroke::new(3.0, palette(ui).role(Role::Friction));
            ui.painter().vline(rect.left() - 12.0, rect.y_range().expand(5.0), stroke);
        }
        self.heights.insert(index, rect.height().ceil());
        rect.height().ceil()
    }
}

/// The bar that a section is folded behind.
fn fold(ui: &mut Ui, title: &[Span], open: bool) -> Response {
    let (palette, width) = (palette(ui), ui.available_width().min(prose::MEASURE));
    let spans = [&[Span::new("Go further: ", Face::Regular, Some(Role::Guide))], title].concat();
    let no_terms = crate::lesson::Glossary::default();
    let text = Text::new(ui, &spans, PROSE + 1.0, true, width - 52.0, &no_terms);
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, text.size().y + 20.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Access::DisclosureTriangle, true, open, plain_text(&spans))
    });

    let outline = if response.hovered() { palette.muted } else { palette.border };
    widgets::boxed(ui, rect, 8, palette.card, outline);
    let centre = rect.left_center() + vec2(20.0, 0.0);
    let turn = if open { std::f32::consts::FRAC_PI_2 } else { 0.0 };
    let corners = [0.0, 2.1, 4.2].map(|angle| centre + 6.0 * Vec2::angled(turn + angle));
    ui.painter().add(Shape::convex_polygon(corners.into(), palette.accent, Stroke::NONE));
    text.paint(ui, rect.min + vec2(38.0, 10.0));
    widgets::pressable(ui, response, 8)
}

/// Whether Tab has anything to stop at in it.
pub fn has_controls(lesson: &Lesson, index: usize) -> bool {
    let cell = &lesson.cells[index];
    (cell.id().is_some() && !matches!(cell.block, Block::Heading { .. }))
        || cell.section == Section::Further(index)
}

/// The height of a cell that has not been laid out, near enough for the scroll bar.
pub fn guess(cell: &Cell, width: f32, view_height: f32) -> f32 {
    match &cell.block {
        Block::Lab(lab) => {
            lab::height(lab, lab.charts.len(), width, view_height)
                + if lab.prediction.is_some() || lab.challenge.is_some() { 100.0 } else { 0.0 }
        }
        Block::Paragraph(paragraph) => {
            let bytes: usize = paragraph.spans.iter().map(|span| span.text.len()).sum();
            (bytes as f32 * 7.6 / width.min(prose::MEASURE)).ceil() * LINE_HEIGHT
        }
        Block::Exercise(_) | Block::Project(_) => 620.0,
        Block::Question(_) | Block::Quiz(_) => 130.0,
        Block::Playground(playground) => (playground.code.lines().count() + 8) as f32 * 21.0,
        Block::Table(rows) => rows.len() as f32 * 35.0,
        Block::Code { text, .. } => (text.lines().count() + 1) as f32 * 21.0,
        _ => 30.0,
    }
}

/// The space above the cell at `place` among those that are `shown`.
pub fn gap_above(lesson: &Lesson, shown: &[usize], place: usize) -> f32 {
    let Some(above) = place.checked_sub(1) else { return 14.0 };
    let [above, below] = [above, place].map(|place| (&lesson.cells[shown[place]], shown[place]));
    let is_fold = |(cell, index): (&Cell, usize)| cell.section == Section::Further(index);
    match (&above.0.block, &below.0.block) {
        _ if is_fold(above) && below.0.section != Section::Core => 12.0,
        (_, Block::Heading { .. }) => 30.0,
        (Block::Heading { .. }, _) => 7.0,
        (Block::Paragraph(above), Block::Paragraph(item)) if above.depth > 0 && item.depth > 0 => {
            4.0
        }
        (Block::Paragraph(_) | Block::Math(_) | Block::Picture(_) | Block::Fault(_), _) => 10.0,
        _ => 18.0,
    }
}
