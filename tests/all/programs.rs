//! Whole programs, on the command line and on the timeline.

use std::process::Output;
use std::sync::Arc;

use asteroids_lab::keys::{Key, Keys};
use asteroids_lab::sim::program::{Program, constants};
use asteroids_lab::sim::{Inputs, Run, SceneInfo, Units};
use proptest::prelude::*;

use crate::support::{assert_near, program, python, python_file, run, seeded};

const FALL: &str = "G = 0.5\npos = [10, 0]\nvel = [2, 0]\nclass Box: pass\nship = Box()\nship.pos = (1, 2)\nrocks = []\n
def update():
    vel[1] += G - key('up')
    pos[0] += vel[0]
    pos[1] += vel[1]
    if pressed('space') or clicked():
        rocks.append(mouse())

def draw():
    circle(pos, 5, color='#ff8800')
    text('<b>&', [5, 5])
";

pub fn output(code: &str, arguments: &str) -> Output {
    let file = python_file(code);
    program(&format!("run {} {arguments}", file.path().display())).output().unwrap()
}

/// What it says on standard error, with the status that it must have.
#[track_caller]
pub fn said(code: &str, arguments: &str, status: i32) -> String {
    let output = output(code, arguments);
    let words = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{words}");
    words
}

#[test]
fn a_row_holds_each_variable_under_its_name_in_python() {
    let file = python_file(FALL);
    let table =
        run(&format!("{} --ticks 10 --hold space:2..8 --click 3,4:10", file.path().display()));
    assert_eq!(
        table.header,
        [
            "tick",
            "pos[0]",
            "pos[1]",
            "vel[0]",
            "vel[1]",
            "len(rocks)",
            "ship.pos[0]",
            "ship.pos[1]"
        ]
    );
    // The sum of 0.5, 1, … 5.
    assert_eq!((table.last("pos[0]"), table.last("pos[1]")), (30.0, 27.5));
    assert_eq!(table.column("len(rocks)"), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 2.0]);
    let lifted = run(&format!("{} --ticks 10 G=0,25 --hold up:0..4", file.path().display()));
    assert_near(lifted.last("vel[1]"), 10.0 * 0.25 - 4.0, 0.0);
}

#[test]
fn the_picture_is_of_the_last_tick_and_its_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("last.svg");
    said(FALL, &format!("--ticks 10 --picture {}", file.display()), 0);
    let svg = std::fs::read_to_string(file).unwrap();
    assert!(
        svg.contains(r#"<circle cx="30" cy="27.5" r="5" class="own solid" style="color:#ff8800""#),
        "{svg}"
    );
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

#[test]
fn stop_ends_the_rows_and_an_error_names_its_line_and_its_tick() {
    let counting = |last: &str| {
        format!(
            "n = 0\ndef update():\n    global n\n    n += 1\n    print('at', n)\n    if n == 700: {last}\n"
        )
    };
    let stopped = output(&counting("stop('Won')"), "--ticks 5000");
    assert!(stopped.status.success() && stopped.stdout.ends_with(b"\n700,700\n"));
    let words = String::from_utf8(stopped.stderr).unwrap();
    assert_eq!(words.lines().filter(|line| line.starts_with("at ")).count(), 700);
    let failed = output(&counting("1 / 0"), "--ticks 5000");
    assert!(failed.status.code() == Some(1) && failed.stdout.ends_with(b"\n699,699\n"));
    assert!(
        String::from_utf8(failed.stderr)
            .unwrap()
            .contains("line 6, tick 700: This divides by zero")
    );
}

#[test]
fn each_runaway_ends_in_a_message_on_its_tick() {
    let on_tick_40 = |body: &str| {
        format!(
            "n = 0\nbig = []\ndef draw():\n    global n\n    n += 1\n    if n > 40:\n        {body}\n"
        )
    };
    for (code, expected) in [
        (
            on_tick_40("print('kept')\n        while n: pass"),
            "kept\nerror: line 8, tick 40: This was stopped, because it went on for too long",
        ),
        (
            on_tick_40("for i in range(6000): circle([i, 0], 1)"),
            "line 7, tick 40: This draws more than 5,000 shapes",
        ),
        (
            on_tick_40("for i in range(9000): print('a long line')"),
            "tick 40: This prints more than 64 KiB",
        ),
        (
            on_tick_40("circle([float('nan'), 0], 1)"),
            "line 7, tick 40: The centre of circle has become nan",
        ),
        (
            on_tick_40("line([0, 0], [1e30, 0])"),
            "line 7, tick 40: The b of line has grown to 1.0e30",
        ),
        (on_tick_40("big.append([0] * 10**9)"), "tick 40: This"),
        (on_tick_40("big.append([0] * 200000)"), "memory"),
        (
            on_tick_40("sum(range(10**12))"),
            "tick 40: This was stopped, because it took more than 1 second",
        ),
        ("WIDTH = 10**9".to_owned(), "tick 0: The field’s WIDTH and HEIGHT must each be"),
    ] {
        let words = said(&code, "", 1);
        assert!(
            words.contains(expected),
            "{code}\n{}",
            &words[words.floor_char_boundary(words.len().saturating_sub(400))..]
        );
    }
}

#[test]
fn the_usual_mistakes_of_a_whole_program_are_explained() {
    for (code, status, expected) in [
        ("score = 0\ndef update():\n    score += 1", 1, "global score"),
        ("lives = 3\ndef update():\n    lives = 0", 0, "Line 3: This makes a new lives"),
        (
            "def update(): pass\nwhile True:\n    update()",
            1,
            "line 2, tick 0: This loop never lets a tick end",
        ),
        (
            "def draw():\n    while True:\n        circle([1, 1], 5)",
            1,
            "line 2, tick 0: This loop never lets a tick end",
        ),
        ("def Update(): pass", 0, "Nothing calls Update"),
        ("def updat(): pass", 0, "has to be spelt update"),
        ("def draw(canvas): pass", 1, "Write “def draw():”"),
        ("def update():\n    circle([1, 1], 5)", 1, "line 2, tick 1: circle draws, but"),
        (
            "rocks = [1, 2]\ndef update():\n    for rock in rocks:\n        rocks.remove(rock)",
            0,
            "Line 4: This takes an item out of rocks",
        ),
        (
            "at = [1, 2]\nrocks = [{'pos': at}, {'pos': at}]",
            0,
            r#"rocks[0]["pos"] and rocks[1]["pos"] are one list"#,
        ),
        ("circle(1, 2, 3)", 1, "The centre of circle must be two numbers in a list"),
        ("key('spce')", 1, "The name of key must be"),
        ("Circle([1, 1], 5)", 1, "Capital letters matter: did you mean circle?"),
        ("def f(speed):\n    return sped\nf(1)", 1, "Did you mean speed?"),
        ("ball[0] += 1", 1, "Check its spelling"),
        ("score = 0\ndef update():\n    global score\n    Score += 1", 1, "did you mean score?"),
        ("x = y", 1, "Check its spelling"),
        ("def f(a):\n    Return (a + 1)\nf(1)", 1, "all in small letters"),
        ("x = 1 AND 2", 1, "all in small letters"),
        ("key(right)", 1, "it goes in quotation marks: \"right\""),
        ("x = 1\nif x < 200 or > 600: pass", 1, "is a whole comparison"),
        ("x = 1\nx + = 2", 1, "no space in the middle"),
        ("def update:\n    pass", 1, "has brackets after it"),
        ("x = 8O", 1, "the letter O"),
        ("pos = [1, 2]\npos[0] == 20", 0, "Line 2: == only asks"),
        ("def update():\n    if key == 'up': pass", 0, "Line 2: key is a function"),
        ("print 'hello'", 1, "line 1, tick 0"),
    ] {
        let words = said(code, "--ticks 3", status);
        assert!(words.contains(expected), "{code}\n{words}");
    }
    assert!(
        !said("def drag(v): return v\ndef date(): pass", "--ticks 3", 0).contains("Nothing calls")
    );
}

#[test]
fn the_starters_run_and_get_no_advice_and_a_name_of_ones_own_hides_ours() {
    for starter in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/starters")).unwrap() {
        let code = std::fs::read_to_string(starter.unwrap().path()).unwrap();
        assert!(!said(&code, "--ticks 900 --hold space:5..6 --hold up:30..60", 0).contains("note"));
    }
    assert_eq!(
        said(
            "text = 3\nline = [1]\ndef key(): return 7\ndef draw(): circle([key(), text], line[0])",
            "",
            0
        ),
        ""
    );
}

/// It depends on chance, on the order of a set of objects, and on addresses.
pub const RESTLESS: &str = "import random\nclass Rock: pass\nrocks = set()\ntotal = 0
def update():
    global total
    rock = Rock()
    rock.size = random.random() ** 1.5 + key('up')
    rocks.add(rock)
    if len(rocks) > 5: rocks.pop()
    for rock in rocks: total = 0.9 * total + rock.size + id(rock) % 7 + hash(rock) % 3
def draw():
    for rock in rocks: text(rock, [total, rock.size])
";

#[test]
fn the_same_code_seed_and_keys_give_the_same_rows() {
    let rows =
        |seed: u8| output(RESTLESS, &format!("--ticks 90 --hold up:3..9 --seed {seed}")).stdout;
    assert!(rows(1).len() > 1500 && rows(1) == rows(1) && rows(1) != rows(2));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_text_upsets_what_is_read_of_a_program_before_it_runs(code in "(G|Y_UP|key|pressed|import simplegui| = |[-0-9.e]{1,4}|to|[()'\"#,:\\\\]|'''|\n|\r\n|\t| |\\PC){0,30}") {
        Program::new(&code).keys();
        let rewritten = constants::rewritten(&code, |_| Some(2.0));
        prop_assert!(constants::of(&rewritten).len() <= constants::of(&code).len());
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_run_that_is_rewound_and_played_on_is_the_run_that_went_straight_there(held in prop::collection::vec(any::<bool>(), 2..80), back in any::<prop::sample::Index>()) {
        let (python, scene) = (python(), Arc::new(SceneInfo::of_program("", Program::new(RESTLESS), Vec::new(), Units::default())));
        let played = |mut run: Run, held: &[bool]| {
            held.iter().for_each(|&up| run.step(if up { Keys::from_iter([Key::UP]) } else { Keys::NONE }));
            pollster::block_on(python.complete(run, &[]))
        };
        let (fresh, back) = (|| Run::new(&scene, Inputs::new(3, Vec::new())), back.index(held.len()));
        let mut rewound = played(played(fresh(), &held[..back]), &[true; 20]);
        let straight = played(fresh(), &held);
        rewound.truncate(back);
        let rewound = played(rewound, &held[back..]);
        prop_assert_eq!(rewound.last(), held.len());
        for tick in straight.ticks() {
            prop_assert_eq!(rewound.variable("total", tick), straight.variable("total", tick));
            prop_assert!(rewound.drawing(tick).eq(straight.drawing(tick)));
        }
    }
}
