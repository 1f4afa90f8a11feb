//! Whether an exercise's cases are enough. The solution is spoilt in every small way, and each spoilt
//! version that passes them is tried on many more.

use std::collections::BTreeMap;

use super::Problem;
use super::answer_key::{AnswerKey, Case, Tester};
use super::protocol::Survivor;
use super::tree::{Edit, Tree, Vocabulary, edits};
use crate::lesson::Datum;

const MORE_DRAWS: usize = 200;
const MOST_CASES: usize = 1500;
const MOST_STEPS: u64 = 100_000;
const MOST_SURVIVORS: usize = 3;

/// What one number of the arguments has been seen to be. No case is made that goes outside it.
struct Seen {
    least: f64,
    most: f64,
    is_whole: bool,
}

/// Each case, with each of its numbers moved a little in turn, and made 0.
fn neighbours(cases: &[Vec<Datum>], of_the_first: usize) -> Vec<Vec<Datum>> {
    // A list of any length has its items alike, so a number goes by its argument and its place in an item.
    let places = |args: &[Datum]| -> Vec<(usize, usize)> {
        let of_one = |(place, arg): (usize, &Datum)| {
            let item =
                arg.items().and_then(|items| items.first()?.items()).map_or(usize::MAX, <[_]>::len);
            (0..arg.numbers().len()).map(move |index| (place, index % item.max(1)))
        };
        args.iter().enumerate().flat_map(of_one).collect()
    };
    let mut seen: BTreeMap<(usize, usize), Seen> = BTreeMap::new();
    for args in cases {
        for (place, number) in places(args).into_iter().zip(args.iter().flat_map(Datum::numbers)) {
            let seen =
                seen.entry(place).or_insert(Seen { least: number, most: number, is_whole: true });
            seen.least = seen.least.min(number);
            seen.most = seen.most.max(number);
            seen.is_whole &= number.fract() == 0.0;
        }
    }
    let mut near = Vec::new();
    for args in &cases[..of_the_first] {
        let whole = Datum::List(args.clone());
        for (index, (place, number)) in places(args).into_iter().zip(whole.numbers()).enumerate() {
            let Seen { least, most, is_whole } = seen[&place];
            let values = [number - 1.0, number - 0.5, number + 0.5, number + 1.0, 0.0].into_iter();
            let values = values.filter(|value| {
                (least..=most).contains(value) && (!is_whole || value.fract() == 0.0)
            });
            near.extend(
                values.filter_map(|value| Some(whole.with_number(index, value).items()?.to_vec())),
            );
        }
    }
    near
}

/// The first few spoilt solutions that pass, and yet are wrong on some other case.
pub fn survivors(tester: &Tester<'_>, key: &AnswerKey) -> Result<Vec<Survivor>, Problem> {
    let (spec, solution) = (&key.spec, tester.load(&key.spec.solution)?);
    let Some(tree) = Tree::parse(&spec.solution) else { return Ok(Vec::new()) };
    let mut all: Vec<Vec<Datum>> = key.cases.iter().map(|case| case.args.clone()).collect();
    all.extend(tester.draw(key.cases.len() + MORE_DRAWS)?);
    let more = neighbours(&all, key.cases.len())
        .into_iter()
        .take(MOST_CASES)
        .chain(all.split_off(key.cases.len()));
    let more: Vec<Case> = more.filter_map(|args| tester.case(&solution, args).ok()).collect();

    let survivor = |edit: &Edit| {
        let code = edit.apply(&spec.solution);
        tester.machine.try_out(MOST_STEPS, || {
            let function = tester.load(&code).ok()?;
            let fails = |case: &&Case| !tester.trial(&function, case).passed;
            if key.cases.iter().any(|case| fails(&case)) {
                return None;
            }
            let args = format!("{:#}", Datum::List(more.iter().find(fails)?.args.clone()));
            Some(Survivor { line: code.lines().nth(edit.line - 1)?.trim().to_owned(), args })
        })
    };
    let edits = edits(&tree, &Vocabulary::of(&spec.solution), &spec.name, &key.list_args());
    Ok(edits.iter().filter_map(survivor).take(MOST_SURVIVORS).collect())
}
