//! What the learner's Python costs, with the trip to the worker and back.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::time::{Duration, Instant};

use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::lesson::Course;
use asteroids_lab::python::{Client, Source, rules};
use asteroids_lab::sim::{Delivery, Job, RulesJob, SceneId, Timeline};
use criterion::{Criterion, criterion_group, criterion_main};

fn python() -> Client {
    Client::new(env!("CARGO_BIN_EXE_asteroids-lab").as_ref(), || {})
}

fn first_answer(criterion: &mut Criterion) {
    criterion.bench_function("python/first answer", |bencher| {
        bencher.iter(|| python().run("print(1)").wait())
    });
}

/// From new code to its verdict, and 600 ticks of both runs of the exercise's lab.
fn edits(criterion: &mut Criterion) {
    let python = python();
    for (_, exercise) in Course::built_in().exercises() {
        let (Some(lab), spec) = (&exercise.lab, &exercise.spec) else { continue };
        let sources = [Source::of(&spec.name, &spec.solution)];
        let mut plan = lab.plan.clone();
        plan.ticks = 600;
        criterion.bench_function(&format!("python/edit/{}", spec.name), |bencher| {
            bencher.iter(|| {
                assert_eq!(python.check(spec, &sources).wait().problem, None);
                let mut timeline = Timeline::new(plan.clone(), plan.values.clone());
                while timeline.is_waiting() {
                    timeline.exchange(|job| python.fly(&sources, job), |_| {});
                    std::thread::yield_now();
                }
                timeline
            })
        });
    }
}

/// From each of the course's wrong programs, and each starter, to its verdict and to where to look.
fn pointers(_: &mut Criterion) {
    let (python, course, mut times) = (python(), Course::built_in(), [Vec::new(), Vec::new()]);
    python.run("").wait();
    for (_, exercise) in course.exercises() {
        let spec = &exercise.spec;
        python.check(spec, &[Source::of(&spec.name, &exercise.starter)]).wait();
        for code in spec.wrong.iter().map(|wrong| &wrong.code).chain([&exercise.starter]) {
            let (sources, started) = ([Source::of(&spec.name, code)], Instant::now());
            python.check(spec, &sources).wait();
            let judged = Instant::now();
            python.point(spec, &sources).wait();
            times[0].push(judged - started);
            times[1].push(judged.elapsed());
        }
    }
    for (what, mut times) in ["verdict", "pointer"].into_iter().zip(times) {
        times.sort();
        println!(
            "python/{what}: median {:.1?}, longest {:.1?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}

/// One tick at a time, as the Game tab asks for them, through the first four seconds of a game.
fn game_ticks(criterion: &mut Criterion) {
    let (python, course, scene) = (python(), Course::built_in(), SceneId::Game);
    let specs = course.exercises().map(|(_, exercise)| &exercise.spec);
    let sources: Vec<Source> = specs
        .filter(|spec| rules::is_rule(&spec.name))
        .map(|spec| Source::of(&spec.name, &spec.solution))
        .collect();
    let keys: Keys = [Key::LEFT, Key::UP, Key::FIRE].into_iter().collect();
    for rocks in [4.0, 27.0, 300.0] {
        let settings = [("start_rocks", rocks), ("start_lives", 99.0)];
        let values = scene
            .info()
            .values_with(&settings.map(|(name, value)| (scene.info().param(name).unwrap(), value)));
        let (mut state, mut ticks) = (scene.start(&values, 1), (0..240).cycle());
        criterion.bench_function(&format!("python/tick/{rocks} rocks"), |bencher| {
            bencher.iter(|| {
                let from =
                    if ticks.next() == Some(0) { scene.start(&values, 1) } else { state.clone() };
                let job = RulesJob {
                    run: 0,
                    seed: 1,
                    first_tick: 1,
                    state: from,
                    values: values.clone(),
                    steps: vec![Some(keys)],
                };
                if let Delivery::Rules(mut delivery) =
                    pollster::block_on(python.fly(&sources, Job::Rules(job.into())).reply())
                {
                    state = delivery.states.pop().unwrap();
                }
            })
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = first_answer, edits, pointers, game_ticks
}
criterion_main!(benches);
