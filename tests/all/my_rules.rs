//! Scenes and the game on the learner's rules.

use asteroids_lab::keys::Keys;
use asteroids_lab::python::Source;
use asteroids_lab::sim::{Command, Plan, SceneId, Timeline, Variant};
use egui::Key;
use serde_json::{Value, json};

use crate::support::{Window, assert_near, program, python, python_file, refusal, run, solutions};

#[test]
fn a_whole_game_on_the_fourteen_solutions_is_the_built_in_game() {
    assert_eq!(solutions().len(), 14);
    let file = python_file(solutions().into_iter().map(|(_, code)| code).collect::<String>());
    let keys = "--hold fire:0..9000 --hold left:0..700 --hold right:900..9000 --hold up:300..9000";
    for scene in ["game", "game preset=drift", "game preset=arcade drag=0.002", "pong"] {
        let call = format!("{scene} --seed 3 --ticks 4000 {keys}");
        let (built_in, mine) =
            (run(&call), run(&format!("{call} --rules {}", file.path().display())));
        assert!(
            scene == "pong" || (mine.last("lives") == 0.0 && mine.last("score") > 0.0),
            "{scene}"
        );
        assert_eq!(mine.rows.len(), built_in.rows.len());
        for (mine, built_in) in mine.rows.concat().into_iter().zip(built_in.rows.concat()) {
            assert_near(mine, built_in, 1e-6);
        }
    }
}

#[test]
fn a_wrong_rule_is_run_as_it_is_and_the_built_in_rules_call_it() {
    let file = python_file("def forward(angle):\n    return [0, 2]");
    let table = run(&format!(
        "ship friction=0 thrust=0.5 --hold up:0..7 --ticks 7 --rules {}",
        file.path().display()
    ));
    assert_eq!((table.last("vx"), table.last("vy")), (0.0, 7.0));
}

#[test]
fn a_rule_that_raises_stalls_or_returns_nonsense_stops_the_run_by_name() {
    for (body, cause) in [
        ("return 1 / 0", "Line 2: This divides by zero"),
        ("while True: pass", "never ends"),
        ("return 'here'", "a list of two numbers"),
        ("return [float('inf'), 0]", "sensible size"),
    ] {
        let file = python_file(format!("def move(pos, vel):\n    {body}"));
        let output = program("run ship --rules").arg(file.path()).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("move") && message.contains(cause), "{message}");
        assert_eq!(output.status.code(), Some(1));
    }
    let file = python_file("def glide(pos, vel): pass");
    assert!(
        refusal(&format!("run ship --rules {}", file.path().display())).contains("defines none")
    );
}

fn with_code(place: &Value, code: &Value) -> Window {
    let workbook = json!({"format": 1, "place": place, "code": code});
    let mut window = Window::with_workbook(workbook.to_string(), Window::LAPTOP, 60.0);
    window.click("My rules");
    window.frames(3);
    window.click("Play on my rules");
    window
}

#[test]
fn the_game_tab_lists_whose_rule_is_whose_and_plays_on_mine() {
    let code = json!({"thrust": "def thrust(vel, angle, accel):\n    return [3, 4]"});
    let mut window = with_code(&json!({"tab": "game"}), &code);
    assert!(window.has("thrust: mine, failing") && window.has("move: built in"));
    window.click("My rules");
    window.press(Key::Enter);
    window.key(Key::ArrowUp, true);
    window.wait_for("5.00");
    assert_eq!(window.numbers("Velocity in"), [3.0, 4.0]);
    assert!(window.says("no high score"));
}

#[test]
fn a_faulty_rule_pauses_the_game_and_links_to_its_cell() {
    let code = json!({"thrust": "def thrust(vel, angle, accel):\n    while True: pass"});
    let mut window = with_code(&json!({"tab": "game"}), &code);
    window.click("My rules");
    window.press(Key::Enter);
    window.key(Key::ArrowUp, true);
    window.wait_for("Your rule “thrust” has stopped the game.");
    window.frames(3);
    window.click("Open thrust");
    window.wait_for("Code for thrust");
    window.click("Start again");
    window.click("Game");
    assert!(window.says("Paused") && !window.says("has stopped the game"));
    window.click("Play on");
    window.wait_for("speed 0.1");
}

#[test]
fn an_error_that_stopped_the_game_shows_at_its_exercise_until_the_rule_changes() {
    // No case has the ship's own thrust, so the checks pass.
    let code = "def thrust(vel, angle, accel):\n    assert vel != [0, 0] or angle == 0\n    return move(vel, [accel * part for part in forward(angle)])";
    let mut window = with_code(&json!({"tab": "game"}), &json!({"thrust": code}));
    window.click("My rules");
    window.press(Key::Enter);
    window.key(Key::ArrowUp, true);
    window.wait_for("Your rule “thrust” has stopped the game.");
    window.key(Key::ArrowUp, false);
    window.frames(3);
    window.click("Open thrust");
    window.wait_for("Every check passes");
    assert!(
        window.says("AssertionError") && window.says("thrust([0, 0], "),
        "{:#?}",
        window.texts()
    );
    window.click("Game");
    assert!(window.says("has stopped the game"));
    window.click("Open thrust");
    window.write("Code for thrust", &code.replace("assert", "#"));
    window.frames(3);
    assert!(!window.says("AssertionError"));
}

#[test]
fn rules_that_remember_or_use_chance_give_the_same_game_after_a_rewind() {
    let code = "import random\ncalls = 0\ndef move(pos, vel):\n    global calls\n    calls += 1\n    return [calls % 700, random.uniform(0, 500)]";
    let (python, sources) = (python(), [Source::of("move", code)]);
    let fly_to = |timeline: &mut Timeline, last: usize| {
        timeline.apply(Command::Fly);
        while timeline.main().last() < last {
            if !timeline.is_waiting() {
                timeline.advance(1.0 / 60.0, Keys::NONE, Keys::NONE, |_| {});
            }
            timeline.exchange(|job| python.fly(&sources, job), |_| {});
        }
        timeline.main().position(last)
    };
    let game = |seed| {
        let (scene, variants) =
            (SceneId::Game.info(), vec![Variant { learners: true, ..Variant::default() }]);
        let plan = Plan {
            scene: scene.clone(),
            values: scene.defaults(),
            seed,
            ticks: 0,
            holds: Vec::new(),
            variants,
            slowdown: 1,
            flights: asteroids_lab::sim::Flights::Free,
            clicks: Vec::new(),
        };
        Timeline::new(plan, scene.defaults())
    };
    let mut timeline = game(1);
    let first = fly_to(&mut timeline, 20);
    timeline.apply(Command::Seek(9));
    assert_eq!(fly_to(&mut timeline, 20), first);

    // Other work for the worker comes between, and then another seed.
    timeline.apply(Command::Seek(12));
    fly_to(&mut timeline, 15);
    let other = fly_to(&mut game(2), 20);
    assert_eq!(fly_to(&mut timeline, 20), first);
    assert_ne!(other.y, first.y);
}

#[test]
fn pong_runs_on_my_rules_too() {
    let unused_and_broken = "def points(size):\n    if size = 3:";
    let code =
        json!({"move": "def move(pos, vel):\n    return [123, 45]", "points": unused_and_broken});
    let mut window = with_code(&json!({"lesson": "reflection", "cell": "pong"}), &code);
    window.click("My rules");
    window.click("Playfield");
    window.hold(Key::ArrowUp, 1);
    window.wait_for("x 123.0, y");
    assert_eq!(window.numbers("Position in"), [123.0, 45.0]);
}

#[test]
fn a_rule_that_cannot_be_read_is_blamed_when_another_rule_calls_it() {
    let code = json!({
        "forward": "def forward(angle):\n    if angle = 0:",
        "thrust": "def thrust(vel, angle, accel):\n    return forward(angle)",
    });
    let mut window = with_code(&json!({"tab": "game"}), &code);
    window.click("My rules");
    window.press(Key::Enter);
    window.key(Key::ArrowUp, true);
    window.wait_for("Your rule “forward” has stopped the game.");
    assert!(window.says("Line 2") && window.says("write =="));
}

#[test]
fn a_tick_belongs_to_the_code_that_earned_it() {
    let mut window = Window::at("friction", "");
    window.solve("friction");
    window.write("Code for friction", "def friction(vel, c): return vel");
    window.click("Game");
    window.click("My rules");
    assert!(window.has("friction: mine, not checked"));
}
