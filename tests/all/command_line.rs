use std::io::{BufRead as _, BufReader};
use std::process::Stdio;

use crate::support::{program, refusal, run};

#[test]
fn list_names_the_lessons_and_each_scenes_parameters() {
    let output = program("list --data elsewhere").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for name in
        ["distance", "collision", "ball:", "ship:", "game:", "damping", "bounce, wrap, open"]
    {
        assert!(text.contains(name), "{name} is not in {text}");
    }
}

#[test]
fn run_prints_the_promised_columns_and_a_row_for_the_start() {
    for (scene, more) in
        [("ball", ""), ("ship", ",angle,angle_vel"), ("game", ",score,lives,wave,rocks,shots")]
    {
        let table = run(&format!("{scene} --ticks 2"));
        assert_eq!(table.header.join(","), format!("tick,x,y,vx,vy,speed{more}"));
        assert_eq!(table.column("tick"), [0.0, 1.0, 2.0]);
    }
}

#[test]
fn a_hold_covers_the_steps_that_make_the_rows_after_its_start() {
    assert_eq!(
        run("ship thrust=1 friction=0 --hold up:1..3 --ticks 4").column("vx"),
        [0.0, 0.0, 1.0, 2.0, 2.0]
    );
}

#[test]
fn rows_have_full_precision() {
    assert_eq!(run("ball x=0.1 vx=0.2 edges=open --ticks 1").last("x"), 0.1 + 0.2);
}

#[test]
fn names_and_numbers_are_read_as_people_type_them() {
    let clean = run("ship friction=0.05 vx=-2 edges=open --hold up:0..5");
    assert_eq!(run("SHIP Friction=0,05 vx=−2 edges=Open --hold UP:0..5"), clean);
}

#[test]
fn the_seed_decides_the_game() {
    let game = |seed| {
        run(&format!("game --seed {seed} --hold fire:0..900 --hold left:0..900 --ticks 900"))
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_wrong_call_names_the_cause_and_what_would_be_right() {
    for (call, cause, cure) in [
        ("run rocket", "`rocket`", "ball, ship"),
        ("run ship --set frction=1", "`frction`", "friction"),
        ("run ship --set friction=NaN", "`NaN`", "0 to 1"),
        ("run ship --set vx=inf", "`inf`", "too large"),
        ("run ship --set friction=1.5", "1.5", "0 to 1"),
        ("run ship --set width=0", "`width`", "1 to"),
        ("run ship --set x=1,000", "`1,000`", "1.000 or 1000"),
        ("run ship --set edges=bounce", "`bounce`", "wrap, open"),
        ("run ship --set friction", "friction", "NAME=VALUE"),
        ("run game --set start_lives=2.5", "2.5", "whole numbers"),
        ("run game --set preset=modern", "`modern`", "classroom"),
        ("run ship --hold jump:0..5", "`jump`", "left, right, up, down, fire"),
        ("run ship --hold up:5", "`up:5`", "up:0..60"),
        ("run ship --hold up:9..5", "ends before it starts", "earlier tick first"),
        ("run ship --ticks -1", "-1", "whole number"),
        ("open fiction", "`fiction`", "friction"),
        ("--data Cargo.toml", "Cargo.toml is a file", "needs a folder"),
    ] {
        let message = refusal(call);
        assert!(message.contains(cause) && message.contains(cure), "{call}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_touches_no_work() {
    let data = tempfile::tempdir().unwrap();
    let message = refusal(&format!("open game --data {}", data.path().display()));
    assert!(message.contains("no display") && message.contains("`run`"), "{message}");
    assert_eq!(data.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut endless = program("run ball --ticks 999999999999");
    let mut child = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let header = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(header, "tick,x,y,vx,vy,speed");
    assert!(output.status.success() && output.stderr.is_empty());
}
