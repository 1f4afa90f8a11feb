//! Set-up links, shared, pasted and given to `open`.

use std::sync::LazyLock;

use asteroids_lab::classroom::link::{self, Link, Target};
use asteroids_lab::lesson::Course;
use proptest::prelude::*;

use crate::support::{Window, refusal, seeded};

static COURSE: LazyLock<Course> = LazyLock::new(Course::built_in);

fn shared(window: &mut Window) -> String {
    window.click("Share");
    window.text("asteroids-lab:")
}

#[test]
fn a_link_gives_the_set_up_and_leaves_the_learners_own() {
    let mut teacher = Window::at("friction", "");
    teacher.enter("Friction c", "0.03");
    let link = shared(&mut teacher);
    assert_eq!(link, "asteroids-lab:friction/top-speed/friction=0.03");

    let mut learner = Window::at("friction", "");
    learner.enter("Thrust a", "0.05");
    let own = learner.work();
    let sliders = |window: &Window| (window.slider("Thrust a"), window.slider("Friction c"));
    learner.click("Distance");
    learner.paste(&link);
    assert_eq!(sliders(&learner), (0.03, 0.03));
    learner.enter("Friction c", "0.04");
    assert_eq!(learner.work(), own);
    learner.click("Back to mine");
    assert_eq!(sliders(&learner), (0.05, 0.015));

    learner.paste(&link);
    learner.click("Keep this one");
    assert_eq!(sliders(&learner.reopen()), (0.03, 0.03));
}

#[test]
fn a_shared_set_up_waits_for_the_labs_prediction() {
    let mut window = Window::at("distance", "");
    window.paste("asteroids-lab:friction/order/friction=0.5");
    assert_eq!(window.slider("Friction c"), 0.2);
    window.click("Skip");
    assert_eq!(window.slider("Friction c"), 0.5);
}

#[test]
fn a_link_that_holds_a_solution_does_not_solve_the_challenge() {
    let mut window = Window::at("distance", "");
    window.paste("asteroids-lab:friction/park/friction=0.015");
    window.seek(600);
    assert!(window.says(": met") && !window.says(": not met") && !window.has("Keep this one"));
    let work = window.work();
    assert!(!work.has_solved("friction/park") && work.has_seen_solution("friction/park"));

    window.paste("asteroids-lab:friction/park/friction=0.03");
    window.enter("Friction c", "0.015");
    window.seek(600);
    assert!(window.work().has_solved("friction/park"));
}

#[test]
fn the_game_is_shared_with_its_preset_and_constants() {
    let mut window = Window::at("distance", "");
    window.paste("asteroids-lab:game/arcade/start_lives=7");
    assert!(window.says("Arcade, your way"));
    assert_eq!(shared(&mut window), "asteroids-lab:game/arcade/start_lives=7");
    assert!(window.work().is_blank());
}

#[test]
fn a_teachers_link_puts_the_game_away_until_the_window_closes() {
    let mut teacher = Window::at("friction", "");
    teacher.click("Share");
    teacher.click("Also put the Game tab away for that class");
    let mut learner = Window::game(60.0);
    learner.paste(&teacher.text("asteroids-lab:"));
    learner.paste("asteroids-lab:game");
    assert!(!learner.has("Game") && learner.has("Lab: Burn and coast") && learner.says("put away"));
    assert!(learner.reopen().has("Game"));
}

#[test]
fn a_stale_or_mistyped_link_says_which_part_is_wrong() {
    for (link, part) in [
        ("fiction/top-speed", "no place `fiction`"),
        ("friction/top-sped", "`top-sped`. Choose from: top-speed"),
        ("friction/top-speed/fiction=0.02", "`fiction`. Choose from: thrust, friction"),
        ("friction/top-speed/friction=O.02", "`o.02` is not a number"),
        (
            "friction/top-speed/friction=0.9",
            "`friction` cannot be 0.9. In this lab it goes from 0 to 0.05",
        ),
        ("friction/top-speed/friction", "`friction` is not NAME=VALUE"),
        ("friction/friction=0.02", "has no lab"),
        ("game/arcad", "no preset `arcad`"),
        ("game/arcade/start_lives=2/start_lives=3", "`start_lives` is there twice"),
    ] {
        let message = refusal(&format!("open asteroids-lab:{link}"));
        assert!(message.contains(part), "{message}");
    }
    assert!(refusal("open class").contains("no display"));

    let mut window = Window::at("distance", "");
    window.paste("asteroids-lab:friction/top-sped/game=off");
    assert!(window.says("“top-sped”") && window.has("Game"));
}

#[test]
fn a_link_reads_the_same_however_it_has_travelled() {
    let clean = Link::read("asteroids-lab:friction/top-speed/friction=0.02", &COURSE).unwrap();
    for text in [
        " <Asteroids-Lab:Friction/Top-Speed/friction=0,02>\r\n",
        "Try asteroids-lab:7/top-speed/friction=0.02.",
        "https://school.example/asteroids-lab:old/#friction/top-speed/friction%3D0.02/",
    ] {
        assert_eq!(Link::read(text, &COURSE).as_ref(), Ok(&clean), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_set_up_of_any_lab_comes_back_from_its_link(which: prop::sample::Index, shares: [u8; 12], no_game: bool) {
        let labs: Vec<_> = COURSE.lessons.iter().flat_map(|lesson| lesson.labs().map(move |lab| (lesson, lab))).collect();
        let (lesson, lab) = which.get(&labs);
        let mut values = lab.plan.values.clone();
        for (&(param, span), share) in lab.adjustable.iter().zip(shares) {
            values[param] = span.snap(span.min + (span.max - span.min) * f64::from(share) / 255.0);
        }
        let read = Link::read(&link::write(&lesson.key(&lab.id), &lab.plan, &values, no_game), &COURSE).unwrap();
        prop_assert_eq!(read.no_game, no_game);
        let same = matches!(read.to, Target::Lesson { values: read, .. } if read == values);
        prop_assert!(same);
    }

    #[test]
    fn no_text_panics_the_reader(text in "(asteroids-lab:|#|game|friction|top-speed|arcade|lives|off|=|/|/|%[0-9a-f]{2}|[0-9.,e-]{1,4}|\\PC){0,12}") {
        prop_assert!(Link::read(&text, &COURSE).err().is_none_or(|why| !why.to_string().is_empty()));
    }
}
