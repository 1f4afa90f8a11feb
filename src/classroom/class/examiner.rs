//! Checks one learner's code again. The same code is judged once for the whole class.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::verdicts::Verdicts;
use super::{Refusal, Syllabus};
use crate::classroom::{Author, Work, WorkEvent};
use crate::lesson::{Exercise, Step};
use crate::python::{AnswerKeys, Client, Source, Verdict, check_in_turn, rules};

/// Code without these words cannot reach into the interpreter, and so leaves nothing behind in it.
const REACHING: [&str; 9] =
    ["__", "attr", "eval", "exec", "compile", "globals", "locals", "vars", "_frame"];

pub struct Examiner {
    pub syllabus: Arc<Syllabus>,
    pub verdicts: Arc<Verdicts>,
    pub program: PathBuf,
    /// Worked out for the first learner who needs them, and handed to each worker after that.
    pub keys: Option<AnswerKeys>,
}

#[derive(Clone, Copy)]
enum Asked<'a> {
    Exercise(&'a Exercise),
    Step(&'a Step),
}

/// One learner's turn. They get a worker of their own, so nothing that their code does can reach another's.
struct Sitting<'a> {
    examiner: &'a mut Examiner,
    python: Option<Client>,
    /// No code that this worker has run could have changed it.
    trusted: bool,
    refusal: Option<Refusal>,
}

impl Examiner {
    /// By an exercise's key or a step's. Where two copies clash, code that passes stands, or else that of `latest`.
    /// `work` is given that code, and the true verdicts in place of those that it claims.
    pub async fn check(
        &mut self,
        work: &mut Work,
        latest: &Work,
    ) -> Result<BTreeMap<String, Verdict>, Refusal> {
        work.forget_verdicts();
        let syllabus = Arc::clone(&self.syllabus);
        let written: Vec<(&Exercise, Vec<&str>)> = syllabus
            .exercises()
            .map(|exercise| {
                let mut rivals = work.rivals(&exercise.key);
                rivals.sort_by_key(|&rival| Some(rival) != latest.code(&exercise.key));
                (exercise, rivals)
            })
            .filter(|(_, rivals)| !rivals.is_empty())
            .collect();
        let mut standing: Vec<String> =
            written.iter().map(|(_, rivals)| rivals[0].to_owned()).collect();
        let mut sitting = Sitting { examiner: self, python: None, trusted: true, refusal: None };
        let verdicts = check_in_turn(written.len(), async |index, passing| {
            let (exercise, rivals) = &written[index];
            let passing =
                passing.iter().map(|&other| Source::of(&written[other].0.key, &standing[other]));
            let passing: Vec<Source> = passing.collect();
            let verdict = sitting.judge(exercise, rivals[0], &passing).await;
            for &rival in rivals.iter().skip(1).filter(|_| verdict.problem.is_some()) {
                let verdict = sitting.judge(exercise, rival, &passing).await;
                if verdict.problem.is_none() {
                    rival.clone_into(&mut standing[index]);
                    return verdict;
                }
            }
            verdict
        })
        .await;
        let passed =
            written.iter().zip(&standing).zip(&verdicts).filter(|(((exercise, _), _), verdict)| {
                rules::is_rule(&exercise.key) && verdict.problem.is_none()
            });
        let passing: Vec<Source> =
            passed.map(|(((exercise, _), code), _)| Source::of(&exercise.key, code)).collect();
        let mut steps = Vec::new();
        for (key, step) in syllabus.steps() {
            let mut best: Option<(String, Verdict)> = None;
            for rival in work.rivals(&key) {
                if best.as_ref().is_none_or(|(_, verdict)| verdict.problem.is_some()) {
                    let sources = [passing.clone(), vec![Source::of("", rival)]].concat();
                    best = Some((
                        rival.to_owned(),
                        sitting.verdict(&key, Asked::Step(step), &sources).await,
                    ));
                }
            }
            steps.extend(best.map(|(code, verdict)| (key, code, verdict)));
        }
        if let Some(refusal) = sitting.refusal {
            return Err(refusal);
        }
        let keys: Vec<String> = written.iter().map(|(exercise, _)| exercise.key.clone()).collect();
        let author = Author::fresh();
        let exercises = keys
            .into_iter()
            .zip(standing)
            .zip(verdicts)
            .map(|((key, code), verdict)| (key, code, verdict));
        let judged: Vec<(String, String, Verdict)> = exercises.chain(steps).collect();
        for (key, code, verdict) in &judged {
            work.apply(&author, WorkEvent::CodeEdited { key, code: Some(code) });
            work.apply(
                &author,
                WorkEvent::Checked { key, code, passed: verdict.problem.is_none() },
            );
        }
        Ok(judged.into_iter().map(|(key, _, verdict)| (key, verdict)).collect())
    }
}

impl Sitting<'_> {
    /// `passing` provide the keys of their exercises.
    async fn judge(&mut self, exercise: &Exercise, code: &str, passing: &[Source]) -> Verdict {
        let (name, mut sources) = (&exercise.spec.name, Vec::new());
        if rules::may_call_another(code, name) {
            let is_another_rule = |source: &&Source| {
                rules::is_rule(&source.provides[0]) && source.provides[0] != *name
            };
            sources.extend(passing.iter().filter(is_another_rule).cloned());
        }
        sources.push(Source::of(name, code));
        self.verdict(&exercise.key, Asked::Exercise(exercise), &sources).await
    }

    /// The last of `sources` is the code that is judged.
    async fn verdict(&mut self, key: &str, asked: Asked<'_>, sources: &[Source]) -> Verdict {
        let verdicts = Arc::clone(&self.examiner.verdicts);
        if let Some(known) = verdicts.recall(key, sources) {
            return known;
        }
        let reaches = |source: &Source| REACHING.iter().any(|word| source.code.contains(word));
        self.trusted &= !sources.iter().any(reaches);
        let mut verdict = self.ask(asked, sources).await;
        // Something else may have killed the worker. If it happens again, it is the code's doing.
        if verdict.broke_down {
            self.python = None;
            verdict = self.ask(asked, sources).await;
        }
        // All that is asked of the cases is whether failing code got as far as them.
        verdict.cases.truncate(verdict.problem.is_some().into());
        verdict.cases.shrink_to_fit();
        verdict.output = String::new();
        if verdicts.is_of_one_learner || (self.trusted && !verdict.broke_down) {
            verdicts.keep(key, sources, verdict.clone());
        }
        verdict
    }

    async fn ask(&mut self, asked: Asked<'_>, sources: &[Source]) -> Verdict {
        if self.python.is_none() && self.refusal.is_none() {
            match self.start_python().await {
                Ok(python) => self.python = Some(python),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        match (&self.python, asked) {
            (Some(python), Asked::Exercise(exercise)) => {
                python.check(&exercise.spec, sources).reply().await
            }
            (Some(python), Asked::Step(step)) => {
                let (own, rules) = (&sources[sources.len() - 1], &sources[..sources.len() - 1]);
                python.judge(&own.code, rules, &step.goals).reply().await
            }
            (None, _) => Verdict { broke_down: true, ..Verdict::default() },
        }
    }

    /// A Python that does not start must not be taken for a learner who has failed everything.
    async fn start_python(&mut self) -> Result<Client, Refusal> {
        let Examiner { syllabus, program, keys, .. } = &mut *self.examiner;
        let python = Client::new(program, || {});
        let keys = match keys {
            Some(keys) => keys,
            None => keys
                .insert(python.prepare(syllabus.exercises().map(|each| &each.spec)).reply().await),
        };
        if python.adopt(keys).reply().await.problem.is_some()
            && let Some(problem) = python.adopt(keys).reply().await.problem
        {
            return Err(Refusal::NoPython(problem.message.trim_end_matches('.').to_owned()));
        }
        Ok(python)
    }
}
