//! A class's quiz scores, practice and written answers.

use egui::{CollapsingHeader, Grid, ScrollArea, Ui};

use super::Class;
use crate::classroom::Score;
use crate::lesson::{Glossary, Lesson};
use crate::ui::theme::{CONTROL, PROSE, SMALL};
use crate::ui::widgets;
use crate::ui::widgets::text::say;

/// More learners than this are for the gradebook.
const MOST_ROWS: usize = 200;

pub fn quiz_in_words(score: Score, finished: bool, total: usize) -> String {
    match (score.answered, finished) {
        (0, false) => "–".to_owned(),
        (answered, false) => {
            format!("{} of {total}, unfinished ({answered} answered)", score.right)
        }
        (answered, true) if answered < total => {
            format!("{} of {total} ({answered} answered)", score.right)
        }
        (_, true) => format!("{} of {total}", score.right),
    }
}

/// Gives the hand-in that was chosen.
pub fn scores(ui: &mut Ui, class: &Class) -> Option<usize> {
    let is_sat = |column: usize| {
        let mut results = class.hand_ins.iter().map(|hand_in| hand_in.row.quizzes[column]);
        results.any(|result| result != (Score::default(), false))
    };
    let quizzes: Vec<_> =
        class.syllabus.quizzes().enumerate().filter(|&(column, _)| is_sat(column)).collect();
    let mut chosen = None;
    widgets::growing_card(ui, |ui| {
        ui.weak(if quizzes.is_empty() {
            "Nobody has begun a quiz yet."
        } else {
            "A quiz counts its right answers. Written answers are not in its score."
        });
        ui.spacing_mut().interact_size.y = 20.0;
        let table = |ui: &mut Ui| {
            for title in ["Learner", "Practice"]
                .into_iter()
                .chain(quizzes.iter().map(|(_, (_, quiz))| quiz.title.as_str()))
            {
                ui.label(widgets::bold(title, SMALL));
            }
            ui.end_row();
            for (index, hand_in) in class.hand_ins.iter().enumerate().take(MOST_ROWS) {
                chosen = chosen.or(ui.link(class.name(index)).clicked().then_some(index));
                let Score { answered, right } = hand_in.row.practice;
                ui.label(if answered == 0 {
                    "–".to_owned()
                } else {
                    format!("{right} right in {answered} tries")
                });
                for &(column, (_, quiz)) in &quizzes {
                    let (score, finished) = hand_in.row.quizzes[column];
                    ui.label(quiz_in_words(score, finished, quiz.marked().count()));
                }
                ui.end_row();
            }
        };
        ScrollArea::horizontal()
            .id_salt("scores")
            .show(ui, |ui| Grid::new("scores").spacing([32.0, 5.0]).show(ui, table));
    });
    chosen
}

/// Question by question. Gives the hand-in that was chosen.
pub fn writing(ui: &mut Ui, class: &Class) -> Option<usize> {
    let (mut chosen, mut shown) = (None, 0);
    for (key, words) in &class.syllabus.writing {
        let all = class.hand_ins.iter().enumerate();
        let answers = all.filter_map(|(index, each)| Some((index, each.row.writing.get(key)?)));
        let answers: Vec<_> = answers.collect();
        if answers.is_empty() {
            continue;
        }
        shown += 1;
        widgets::growing_card(ui, |ui| {
            widgets::kicker(ui, Lesson::parts_of_key(key).0);
            say(ui, words, PROSE - 1.0, &Glossary::default());
            let title = crate::quantity::number::counted(answers.len(), "answer");
            CollapsingHeader::new(title).id_salt(key).default_open(shown <= 3).show(ui, |ui| {
                for &(index, text) in answers.iter().take(MOST_ROWS) {
                    ui.horizontal_wrapped(|ui| {
                        let name = ui.link(widgets::bold(class.name(index), CONTROL));
                        chosen = chosen.or(name.clicked().then_some(index));
                        ui.label(text);
                    });
                }
            });
        });
    }
    if shown == 0 {
        ui.weak("Nobody has written an answer yet.");
    }
    chosen
}
