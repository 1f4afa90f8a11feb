//! The laws that let copies of a workbook meet in any order.

use asteroids_lab::classroom::{Author, Join as _, OpenWorkbook, WorkEvent, Workbook};
use asteroids_lab::lesson::Answer;
use asteroids_lab::platform::Store;
use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::support::seeded;

const KEYS: [&str; 2] = ["distance", "move"];

#[derive(Clone, Copy, Debug)]
enum Act {
    Type,
    /// One of a few texts that every copy may type.
    TypeUsual(u8),
    StartAgain,
    Swap,
    Check(bool),
    Hint,
    Answer(u8),
    Slide(u8),
    Name(u8),
    Solve,
    /// From the copy with this index.
    Join(usize),
}

/// Each is a copy, a cell and what is done there.
fn history(most: usize) -> impl Strategy<Value = Vec<(usize, usize, Act)>> {
    let act = prop_oneof![
        4 => Just(Act::Type),
        1 => (0..2_u8).prop_map(Act::TypeUsual),
        1 => prop::sample::select(&[Act::StartAgain, Act::Swap, Act::Hint, Act::Solve][..]),
        1 => prop::sample::select(&[Act::StartAgain, Act::Swap][..]),
        1 => any::<bool>().prop_map(Act::Check),
        1 => (0..3_u8).prop_map(Act::Answer),
        1 => (0..3_u8).prop_map(Act::Slide),
        1 => (0..2_u8).prop_map(Act::Name),
        4 => (0..3_usize).prop_map(Act::Join),
    ];
    prop::collection::vec((0..3_usize, 0..KEYS.len(), act), 0..most)
}

/// Three copies of one workbook, and every text that a learner has had and not typed over.
fn play(history: &[(usize, usize, Act)]) -> ([Workbook; 3], Vec<(&'static str, String)>) {
    let released =
        Workbook::from_bytes(include_bytes!("../fixtures/workbook-format-1.json")).unwrap();
    let (mut copies, authors) =
        ([(); 3].map(|()| released.clone()), [(); 3].map(|()| Author::fresh()));
    let mut wanted = vec![("distance", released.work.code("distance").unwrap().to_owned())];
    for (step, &(copy, cell, act)) in history.iter().enumerate() {
        let key = KEYS[cell];
        let shown = copies[copy].work.code(key).unwrap_or_default().to_owned();
        let mut apply = |event: WorkEvent<'_>| copies[copy].work.apply(&authors[copy], event);
        match act {
            Act::Type | Act::TypeUsual(_) => {
                let code = if let Act::TypeUsual(which) = act {
                    format!("usual {which}")
                } else {
                    format!("step {step}")
                };
                apply(WorkEvent::CodeEdited { key, code: Some(&code) });
                wanted.retain(|known| *known != (key, shown.clone()));
                wanted.push((key, code));
            }
            Act::StartAgain => {
                apply(WorkEvent::CodeKept { key, code: &shown });
                apply(WorkEvent::CodeEdited { key, code: None });
            }
            Act::Swap => apply(WorkEvent::CodeSwapped { key }),
            Act::Check(passed) => apply(WorkEvent::Checked { key, code: &shown, passed }),
            Act::Hint => apply(WorkEvent::HintTaken { key }),
            Act::Answer(guess) => {
                apply(WorkEvent::Answered { key, answer: &Answer::Number(guess.into()) })
            }
            Act::Slide(value) => {
                let settings =
                    (value > 0).then(|| ("x".to_owned(), json!(value))).into_iter().collect();
                apply(WorkEvent::SlidersSet { key, settings: &settings });
            }
            Act::Name(which) => apply(WorkEvent::Named(["Ada", "Ada L"][usize::from(which)])),
            Act::Solve => apply(WorkEvent::Solved { key }),
            Act::Join(other) => {
                let carried = Workbook::from_bytes(&copies[other].to_bytes().unwrap()).unwrap();
                copies[copy].join(&carried);
            }
        }
    }
    (copies, wanted)
}

fn joined(a: &Workbook, b: &Workbook) -> Workbook {
    let mut joined = a.clone();
    joined.join(b);
    joined
}

fn holds(workbook: &Workbook, key: &str, code: &str) -> bool {
    workbook.work.code(key) == Some(code) || workbook.work.earlier_code(key).contains(&code)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn joining_is_commutative_associative_and_idempotent(history in history(60)) {
        let ([a, b, c], _) = play(&history);
        prop_assert_eq!(joined(&a, &b), joined(&b, &a));
        prop_assert_eq!(joined(&joined(&a, &b), &c), joined(&a, &joined(&b, &c)));
        prop_assert_eq!(&joined(&a, &a), &a);
        prop_assert_eq!(joined(&joined(&a, &b), &b), joined(&a, &b));
    }

    #[test]
    fn a_text_goes_only_when_a_learner_who_saw_it_types_over_it(history in history(40)) {
        let ([a, b, c], wanted) = play(&history);
        let all = joined(&joined(&a, &b), &c);
        for (key, code) in wanted {
            prop_assert!(holds(&all, key, &code), "{} is lost", code);
        }
    }

    #[test]
    fn an_older_copy_changes_nothing(history in history(40), then: prop::sample::Index) {
        let mut work = Workbook::default();
        let (author, mut older) = (Author::fresh(), work.clone());
        for (step, &(_, cell, _)) in history.iter().enumerate() {
            if step == then.index(history.len()) {
                older = work.clone();
            }
            let code = (step % 5 > 0).then(|| step.to_string());
            work.work.apply(&author, WorkEvent::CodeEdited { key: KEYS[cell], code: code.as_deref() });
        }
        prop_assert_eq!(joined(&work, &older), work);
    }
}

#[derive(Clone, Copy, Debug)]
enum Mishap {
    Type,
    Save,
    Reopen,
    /// A sync client takes the folder's files as they are.
    Copy,
    /// It puts them back, spare and all.
    PutBack,
    /// It puts the workbook beside the one that is there.
    Conflict,
    Vanish,
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Each step is a window, a cell and what happens.
    #[test]
    fn whatever_three_windows_and_a_sync_client_do_the_last_text_of_each_is_kept(
        steps in prop::collection::vec((0..3_usize, 0..KEYS.len(), prop::sample::select(&[
            Mishap::Type, Mishap::Type, Mishap::Type, Mishap::Save, Mishap::Save, Mishap::Reopen,
            Mishap::Copy, Mishap::PutBack, Mishap::Conflict, Mishap::Vanish,
        ][..])), 1..16),
    ) {
        let data = TempDir::new().unwrap();
        let [file, spare] = ["workbook.json", "workbook.json.spare"].map(|name| data.path().join(name));
        let open = || OpenWorkbook::open(Store::at(data.path()));
        let mut windows = [open(), open(), open()];
        let (mut wanted, mut taken) = (Vec::<(&str, String)>::new(), std::fs::read(&file).unwrap());
        for (step, &(window, cell, mishap)) in steps.iter().enumerate() {
            let (window, key, code) = (&mut windows[window], KEYS[cell], format!("step {step}"));
            match mishap {
                Mishap::Type => {
                    wanted.retain(|(_, known)| window.work().code(key) != Some(known.as_str()));
                    window.record(WorkEvent::CodeEdited { key, code: Some(&code) });
                    wanted.push((key, code));
                }
                Mishap::Save => window.flush(),
                Mishap::Reopen => {
                    window.flush();
                    *window = open();
                }
                Mishap::Copy => taken = std::fs::read(&file).unwrap_or(taken),
                Mishap::PutBack => [&file, &spare].iter().for_each(|path| std::fs::write(path, &taken).unwrap()),
                Mishap::Conflict => {
                    std::fs::write(data.path().join(format!("workbook (conflicted copy {step}).json")), &taken).unwrap();
                }
                Mishap::Vanish => [&file, &spare].iter().for_each(|path| drop(std::fs::remove_file(path))),
            }
        }
        drop(windows);
        let last = open();
        prop_assert!(last.others().is_empty());
        let stored = Workbook::from_bytes(&std::fs::read(&file).unwrap()).unwrap();
        for (key, code) in wanted {
            prop_assert!(holds(&stored, key, &code), "{} is lost", code);
        }
    }
}
