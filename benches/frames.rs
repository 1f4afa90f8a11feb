//! What a frame costs before the GPU: input, layout, painting and tessellation, at 1366×768.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

mod support;

use std::time::{Duration, Instant};

use asteroids_lab::classroom::{Place, Tab};
use asteroids_lab::lesson::{Course, Lesson};
use criterion::{Criterion, criterion_group, criterion_main};
use egui::{Event, Key, Modifiers, pos2};
use support::{Window, key};

impl Window {
    fn at(lesson: &str, cell: &str) -> Self {
        let place = Place {
            tab: Tab::Lessons,
            lesson: lesson.to_owned(),
            cell: cell.to_owned(),
            ..Default::default()
        };
        Self::open(Course::built_in(), |workbook| workbook.set_place(place))
    }
}

/// Each lab, with its timeline and then its first slider or handle on the move in every frame.
fn labs(criterion: &mut Criterion) {
    for lesson in Course::built_in().lessons {
        for lab in lesson.labs() {
            let handles = lab.view.handles.iter().map(|handle| format!("Drag {handle}"));
            let params = &lab.plan.scene.params;
            let rails =
                lab.sliders.iter().filter(|slider| params[slider.param].word(0.0).is_none());
            let control = rails.map(|slider| slider.label.clone()).chain(handles).next();
            for (kind, name) in [("scrub", Some("Timeline".to_owned())), ("slider", control)] {
                let Some(name) = name else { continue };
                criterion.bench_function(&format!("{kind}/{}/{}", lesson.id, lab.id), |bencher| {
                    let mut window = Window::at(&lesson.id, &lab.id);
                    let middle = window.grab(&name);
                    let mut offsets = [-90.0, 40.0, -30.0, 100.0, 0.0].into_iter().cycle();
                    bencher.iter(|| {
                        window.frame(vec![Event::PointerMoved(
                            middle + egui::vec2(offsets.next().unwrap(), 0.0),
                        )])
                    });
                });
            }
        }
    }
}

/// The longest page that is allowed, scrolled from end to end and back, 60 points a frame.
fn long_page(criterion: &mut Criterion) {
    let ten_cells = |number: usize| {
        let prose = format!("Part {number} has **bold**, `code`, a [velocity] and $x_{{{number}}} + \\sqrt{{y}}$ in it. ").repeat(3);
        let lab = format!(
            "```lab\nid = 'lab-{number}'\ntitle = 'Lab'\nscene = 'ship'\nhold = ['up:0..300']\n```"
        );
        format!(
            "## Part {number}\n\n{prose}\n\n{lab}\n\n$$a^{{{number}}}$$\n\n- {prose}\n- Two\n\n```python\nx = {number}\n```\n\n|a|b|\n|-|-|\n|1|2|\n\n{prose}\n\n> {prose}\n\n"
        )
    };
    let lesson = Lesson::parse("long.md", &(0..50).map(ten_cells).collect::<String>());
    assert_eq!(lesson.cells.len(), 500);
    let mut window = Window::open(Course::default().with([lesson]), |_| {});
    let mut deltas =
        [-60.0, 60.0].into_iter().flat_map(|delta| std::iter::repeat_n(delta, 900)).cycle();
    criterion.bench_function("scroll 500 cells", |bencher| {
        bencher.iter(|| {
            let (unit, phase, source) = (
                egui::MouseWheelUnit::Point,
                egui::TouchPhase::Move,
                egui::MouseWheelSource::Wheel,
            );
            let wheel = Event::MouseWheel {
                unit,
                delta: egui::vec2(0.0, deltas.next().unwrap()),
                phase,
                source,
                modifiers: Modifiers::NONE,
            };
            window.frame(vec![Event::PointerMoved(pos2(700.0, 400.0)), wheel])
        })
    });
}

/// Each quiz of the course, and the longest that is allowed, once it has been started.
fn quizzes(criterion: &mut Criterion) {
    let question = |number: usize| {
        format!(
            "[[questions]]\nid = 'q{number}'\nnumbers = {{ v = [2, 90, 1] }}\nanswer = 'v * {number}'\n\
             question = 'How far does a ship at {{{{v}}}} px a tick go in {number} ticks?'\nwhy = 'Multiply.'\n"
        )
    };
    let questions: String = (1..=20).map(question).collect();
    let long = format!("# Long\n```quiz\nid = 'twenty'\ntitle = 'Twenty'\n{questions}```");
    let course = || Course::built_in().with([Lesson::parse("long.md", &long)]);
    for lesson in course().lessons {
        for quiz in lesson.quizzes() {
            criterion.bench_function(&format!("quiz/{}", quiz.id), |bencher| {
                let mut window = Window::open(course(), |_| {});
                window.app.follow_text(&lesson.key(&quiz.id));
                (0..5).for_each(|_| drop(window.frame(vec![])));
                window.click("Start the quiz");
                bencher.iter(|| window.frame(vec![]));
            });
        }
    }
}

/// Every frame of a first reading: each lesson is turned to and paged through, with its labs playing,
/// and then the game is played. Criterion gives no percentiles, so this prints its own.
fn a_first_reading(_: &mut Criterion) {
    let (mut window, mut times) = (Window::open(Course::built_in(), |_| {}), Vec::new());
    let mut press = |window: &mut Window, pressed: Key, frames: usize| {
        let mut events = vec![key(pressed, true), key(pressed, false)];
        for _ in 0..frames {
            let start = Instant::now();
            window.frame(std::mem::take(&mut events));
            times.push(start.elapsed());
        }
    };
    for _ in 0..10 {
        (0..10).for_each(|_| press(&mut window, Key::PageDown, 20));
        press(&mut window, Key::N, 20);
    }
    window.app.follow_text("game");
    (0..10).for_each(|_| press(&mut window, Key::Space, 20));
    times.sort();
    let [median, p99, most] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!(
        "a first reading: mean {mean:.1?}, median {median:.1?}, 99th percentile {p99:.1?}, longest {most:.1?}"
    );
}

/// A game on these constants, with the ship turning, thrusting and firing.
fn playing(settings: &str) -> Window {
    let mut window = Window::open(Course::built_in(), |_| {});
    window.app.follow_text(&format!("game/classroom/{settings}"));
    window.frame(vec![]);
    window.frame([Key::Enter, Key::F, Key::A, Key::W].map(|held| key(held, true)).into());
    window
}

/// The first four seconds of a game, over and over, so that the number of rocks stays near its start.
fn games(criterion: &mut Criterion) {
    for rocks in [27.0, 300.0] {
        criterion.bench_function(&format!("game/{rocks} rocks"), |bencher| {
            bencher.iter_custom(|frames| {
                let timed = |_| {
                    let mut window =
                        playing(&format!("start_rocks={rocks}/start_lives=99/shot_gap=6"));
                    let start = Instant::now();
                    (0..240).for_each(|_| drop(window.frame(vec![])));
                    start.elapsed()
                };
                let batches = frames.div_ceil(240);
                (0..batches)
                    .map(timed)
                    .sum::<Duration>()
                    .mul_f64(frames as f64 / (240 * batches) as f64)
            })
        });
    }
}

/// One game that goes on for an hour. Its memory is printed every ten minutes, where Linux tells it.
fn an_hour(criterion: &mut Criterion) {
    let mut window = playing("start_lives=99/extra_life=500");
    for minutes in [1, 60] {
        let mut waited = false;
        criterion.bench_function(&format!("hour/minute {minutes}"), |bencher| {
            for minute in (1..=minutes).filter(|_| !waited) {
                window.frame_secs = 0.1;
                (0..600).for_each(|_| drop(window.frame(vec![])));
                window.frame_secs = 1.0 / 60.0;
                if minute % 10 == 0 {
                    println!("minute {minute}: {:.0} MiB", support::mebibytes(std::process::id()));
                }
            }
            waited = true;
            bencher.iter(|| window.frame(vec![]))
        });
    }
}

criterion_group! {
    name = frames;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = a_first_reading, labs, quizzes, long_page, games, an_hour
}
criterion_main!(frames);
