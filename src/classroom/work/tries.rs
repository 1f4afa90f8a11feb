//! Answers to questions whose numbers are drawn: practice, and quizzes.

use serde::{Deserialize, Serialize};

use super::Work;
use crate::classroom::join::{Register, fingerprint};
use crate::lesson::question::Numbers;
use crate::lesson::{Answer, Lesson, Question, Quiz};

/// The id of the try at a question of a quiz, while that can be changed.
pub const QUIZ_TRY: &str = "quiz";
/// And as it stood when the quiz was finished, so that a copy that is still open cannot better it.
pub const FINAL_TRY: &str = "final";

/// It holds no verdict, so that marking can trust it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub numbers: Numbers,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub answered: usize,
    pub right: usize,
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self {
            answered: sum.answered + score.answered,
            right: sum.right + score.right,
        })
    }
}

impl Work {
    pub fn tries(&self, key: &str) -> impl Iterator<Item = &Try> {
        self.tries.get(key).into_iter().flat_map(|tries| tries.values().filter_map(Register::get))
    }

    pub fn score(&self, key: &str, question: &Question) -> Score {
        let tries = self.tries(key).filter(|each| each.answer != Answer::Skipped);
        tries
            .map(|each| Score {
                answered: 1,
                right: usize::from(question.judge(&each.answer, &each.numbers).right),
            })
            .sum()
    }

    /// The answer to a question of a quiz, with this learner's own numbers.
    pub fn quiz_try(&self, key: &str, question: &Question) -> Try {
        let of = |id: &str| self.tries.get(key).and_then(|tries| tries.get(id));
        let finals = of(FINAL_TRY).map(Register::values).unwrap_or_default();
        // Of two copies that were both finished, either may have seen the other's verdicts.
        let worse =
            finals.into_iter().min_by_key(|each| question.judge(&each.answer, &each.numbers).right);
        let stored = worse.or_else(|| of(QUIZ_TRY)?.get());
        stored.filter(|stored| question.admits(&stored.numbers)).cloned().unwrap_or_else(|| {
            let seed =
                fingerprint(&format!("{}/{key}", self.ids.first().map_or("", String::as_str)));
            Try {
                numbers: question.draw(u64::from_str_radix(&seed, 16).unwrap_or_default()),
                answer: Answer::Skipped,
            }
        })
    }

    pub fn quiz_score(&self, lesson: &Lesson, quiz: &Quiz) -> Score {
        let score = |question: &Question| {
            let Try { numbers, answer } = self.quiz_try(&lesson.key(&question.id), question);
            Score {
                answered: usize::from(answer != Answer::Skipped),
                right: usize::from(question.judge(&answer, &numbers).right),
            }
        };
        quiz.marked().map(score).sum()
    }

    pub fn has_finished(&self, quiz_key: &str) -> bool {
        self.finished.contains(quiz_key)
    }
}
