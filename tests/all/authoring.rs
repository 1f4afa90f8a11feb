//! A teacher's own lessons.

use std::fs;
use std::rc::Rc;

use asteroids_lab::lesson::{Course, course};
use asteroids_lab::platform::Folder;
use proptest::prelude::*;
use tempfile::TempDir;

use crate::support::{Window, program, python, refusal, seeded};

/// The lesson that `docs/writing-lessons.md` gives as its example.
fn example() -> &'static str {
    include_str!("../../docs/writing-lessons.md")
        .split("````markdown\n")
        .nth(1)
        .unwrap()
        .split("````")
        .next()
        .unwrap()
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// The status and the output of a call that ends in a folder.
fn call(arguments: &str, folder: &TempDir) -> (i32, String) {
    let output = program(arguments).arg(folder.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn lint(bytes: impl AsRef<[u8]>) -> (i32, String) {
    call("lint", &folder_of(&[("11-mine.md", bytes.as_ref())]))
}

#[test]
fn the_built_in_course_and_the_manuals_example_pass_lint() {
    let output = program("lint").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    assert_eq!(lint(example()).0, 0);
}

#[test]
fn lint_names_the_line_and_the_cause_of_each_mistake() {
    // What is changed, what it becomes, the text of the line that is blamed, and the cause.
    for (old, new, blamed, cause) in [
        ("scene = \"ship\"", "scene = \"sheep\"", "sheep", "no scene `sheep`"),
        ("friction = 0 }", "fricton = 0 }", "fricton", "`fricton`"),
        ("ticks = 200", "tiks = 200", "tiks", "unknown field `tiks`"),
        ("ticks = 200", "ticks = 601", "601", "1 to 600"),
        ("$\\thrust{a}$", "$\\thrus{a}$", "thrus{", "in the formula"),
        ("thrust * up", "thrust * * up", "* *", "a number or a name"),
        ("id = \"hover\"", "id = \"burn\"", "```challenge", "used twice"),
        ("thrust = 0.03", "thrust = 0.3", "{ param = \"thrust\"", "outside its slider"),
        ("thrust = 0.03", "thrust = 300", "thrust = 300", "0 to 100"),
        ("thrust = 0.04 }", "thrust = 0.05 }", "```challenge", "own solution fails"),
        ("thrust = 0.04 }", "thrust = 0.0401 }", "```challenge", "no slider or handle"),
        ("speed < 0.01", "speed < 100", "```challenge", "solved before"),
        ("answer = 3\n", "answer = 4\n", "```predict", "the simulation gives 3"),
        ("prev(vx) + thrust", "prev(vx) - thrust", "```lab", "but the simulation gives"),
        ("```challenge", "```chalenge", "```chalenge", "lab, challenge, predict"),
        ("title = \"One burn\"", "title = “One burn”", "“One", "straight quotation marks"),
        ("thrust = 0.03", "thrust = 0,03", "0,03", "with a point"),
        ("answer = 3\n", "answer = \"3\"\n", "\"3\"", "Leave the quotation marks off"),
        ("3.\"\n```\n", "3.\"\n", "```predict", "not closed"),
        ("$\\thrust{a}$", "$\\thrust{a}", "thrust{a} to", "not closed"),
        ("[velocity]", "[velocty]", "velocty", "no colour"),
        ("{.teacher}", "(.teacher)", "(.teacher)", "{.teacher}"),
        ("{.teacher}", "{.teachers}", "{.teachers}", "further, teacher"),
    ] {
        let text = example().replacen(old, new, 1);
        let line = 1 + text.lines().position(|line| line.contains(blamed)).unwrap();
        let (status, output) = lint(text);
        assert!(
            status == 1
                && output.contains(&format!("11-mine.md:{line}: "))
                && output.contains(cause),
            "{new}: {output}"
        );
    }
}

#[test]
fn files_as_windows_editors_save_them_read_the_same() {
    let text = example().replace("Stop", "Stöp");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let read = |bytes: &[u8]| format!("{:?}", course::from_bytes("mine.md", bytes));
    for bytes in [windows.as_bytes(), &little, &big] {
        assert!(read(bytes) == read(text.as_bytes()));
    }
    assert!(lint(b"# Caf\xe9").1.contains("choose UTF-8"));
}

#[test]
fn a_file_past_a_limit_is_refused_and_one_at_it_is_read() {
    let mebibyte = 1 << 20;
    for (at_limit, past_it, cause) in [
        ("a".repeat(mebibyte), "a".repeat(mebibyte + 1), "1 MiB"),
        ("a\n\n".repeat(500), "a\n\n".repeat(501), "500 cells"),
        (format!("{} a", ">".repeat(31)), format!("{} a", ">".repeat(100_000)), "32 levels"),
    ] {
        assert_eq!(lint(at_limit).0, 0, "{cause}");
        let (status, output) = lint(past_it);
        assert!(status == 1 && output.contains(cause), "{output}");
    }
}

#[test]
fn a_folder_adds_lessons_by_number_and_replaces_those_with_a_built_in_id() {
    let folder = folder_of(&[
        ("Friction.MD", b"# Grip"),
        ("3b-orbits.md", b"# Orbits"),
        ("notes.txt", b"# No"),
        ("game.md", b"# Mine"),
    ]);
    let listing = call("list --lessons", &folder).1;
    let lessons: Vec<&str> = listing.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    assert_eq!(lessons.len(), 19);
    assert!(
        lessons[4].contains("orbits")
            && lessons[8].contains("friction")
            && lessons[8].contains("Grip"),
        "{lessons:?}"
    );
    assert!(call("lint", &folder).1.contains("game.md:1: the id `game` is taken"));
    assert!(refusal("list --lessons no-such-folder").contains("no-such-folder"));
}

#[test]
fn the_copied_lessons_pass_lint_and_are_never_overwritten() {
    let folder = folder_of(&[]);
    assert_eq!(call("copy-lessons", &folder).0, 0);
    assert_eq!(call("lint", &folder), (0, "Nothing is wrong in 18 of 18 files.\n".to_owned()));
    let edited = folder.path().join("07-friction.md");
    fs::write(&edited, "# Mine").unwrap();
    assert_eq!(call("copy-lessons", &folder).0, 2);
    assert_eq!(fs::read_to_string(edited).unwrap(), "# Mine");
}

#[test]
fn the_page_reloads_when_its_file_is_saved() {
    let lessons = folder_of(&[("00-mine.md", b"# Mine\n\nBefore.")]);
    let folder = Folder::at(lessons.path());
    let mut window = Window::new(
        Course::built_in().with_folder(Some(&folder)).unwrap(),
        Rc::new(folder_of(&[])),
        Window::LAPTOP,
        60.0,
    );
    let ctx = window.harness.ctx.clone();
    window.harness.state_mut().watch(folder, &ctx);
    window.go("mine/");
    assert!(window.says("Before."));
    fs::write(lessons.path().join("00-mine.md"), "# Mine\n\nAfter.\n\n$$\\nope$$").unwrap();
    let reloaded = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.frames(1);
        window.says("After.")
    });
    assert!(reloaded && window.says("00-mine.md:5: in the formula"));
}

/// Reads, lints and paints all of `text`.
fn survive(text: &str) {
    asteroids_lab::authoring::lint(&course::from_bytes("mine.md", text.as_bytes()), &python());
    let mut window = Window::of_lesson(text);
    for _ in 0..4 {
        if window.has("Skip") {
            window.click("Skip");
        }
        window.press(egui::Key::PageDown);
    }
}

fn pieces(options: &'static str, most: usize) -> impl Strategy<Value = String> {
    let options: Vec<&str> = options.split('¦').collect();
    prop::collection::vec(
        prop_oneof![9 => prop::sample::select(options).prop_map(str::to_owned), 1 => ".{0,3}"],
        0..most,
    )
    .prop_map(|pieces| pieces.concat())
}

const MARKDOWN: &str = "\n¦\n\n¦# ¦## ¦ {.further}¦ {.teacher}¦- ¦1. ¦> ¦    ¦*¦**¦`¦$¦$$¦|¦|-|-|\n¦[speed]¦[¦](a)¦![¦<b>¦\\¦```¦```lab\n¦```predict\n¦word ¦é";
const QUESTIONS: &str = "---\n¦title: a\n¦![a](b.svg)¦[a](asteroids-lab:¦)¦```\n¦```question\nid = 'q'\nquestion = 'a'\n¦```quiz\nid = 'z'\ntitle = 'z'\n¦```practice\nid = 'p'\nquestion = '{{a}} {{'\n¦[[questions]]\nid = 'i'\nquestion = '{{1 / a}}'\n¦answer = 'a / 0'\n¦answer = 1e308\n¦choices = []\n¦kind = 'written'\n¦numbers = { a = [1, 0] }\n¦numbers = { a = [0, 1e308, 0] }\n¦numbers = { a = [0, 2] }\n";
const TEX: &str = "x¦1¦{¦}¦^¦_¦&¦\\\\¦ ¦\\frac¦\\sqrt¦[¦]¦\\left(¦\\right)¦\\speed{¦\\text{¦\\def\\a{\\a\\a}\\a¦\\rule{9999em}{9em}¦\\kern-99em¦\\Huge¦\\vec¦\\color{red}¦\\begin{matrix}¦\\end{matrix}¦\\mathbb¦\\sum¦\\char\"10FFFF¦\\raisebox{1e99em}";
const VALUES: &str = "0¦-1¦0.5¦1e308¦nan¦inf¦600¦1e-300¦\"\"¦\"x\"¦[]¦true¦99999999999";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_markdown_upsets_the_parser_or_the_page(text in pieces(MARKDOWN, 40)) {
        survive(&text);
    }

    #[test]
    fn no_question_picture_or_front_matter_upsets_the_page(text in pieces(QUESTIONS, 30)) {
        survive(&text);
    }

    #[test]
    fn no_tex_upsets_the_formula_painter(formulas in prop::collection::vec(pieces(TEX, 8), 8)) {
        survive(&formulas.iter().fold(String::new(), |text, tex| format!("{text}A ${tex}$ b\n\n$${tex}$$\n\n")));
    }

    #[test]
    fn no_value_in_a_block_upsets_a_lab(file: prop::sample::Index, edits in prop::collection::vec((any::<prop::sample::Index>(), pieces(VALUES, 2)), 1..12)) {
        let files: Vec<_> = Course::built_in_files().filter(|(name, _)| name.contains('-')).collect();
        let mut text = String::from_utf8_lossy(file.get(&files).1).into_owned();
        for (place, value) in edits {
            let numbers: Vec<usize> = text.match_indices("= ").map(|(at, _)| at + 2).filter(|&at| text[at..].starts_with(char::is_numeric)).collect();
            let start = *place.get(&numbers);
            let length = text[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(0);
            text.replace_range(start..start + length, &value);
        }
        survive(&text);
    }
}

/// The exercise that `docs/writing-exercises.md` gives as its example.
fn exercise() -> &'static str {
    let manual = include_str!("../../docs/writing-exercises.md");
    manual.split("````markdown\n").nth(1).unwrap().split("````").next().unwrap()
}

#[test]
fn lint_proves_an_exercise() {
    assert_eq!(lint(exercise()).0, 0);
    for (old, new, cause) in [
        ("    return 0", "    return abs(complex(*vel))", "the starter already passes"),
        ("return math.sqrt(", "return maths.sqrt(", "the solution does not pass"),
        (
            "return vel[0] + vel[1]",
            "return abs(complex(*vel))",
            "`added` is taken for a right answer",
        ),
        ("return vel[0] + vel[1]", "return sum(v * v for v in vel)", "is taken for another"),
        (
            "id = \"added\"",
            "id = \"added\"\nerror = \"by zero\"",
            "`added` raises no error, and not “by zero”",
        ),
        (
            "return math.sqrt(",
            "return 0 if vel[0] == 2 else math.sqrt(",
            "still passes with the wrong line `return ",
        ),
        ("[[0, 0]]", "[[0, 0], 1]", "each of the form [vel]"),
    ] {
        assert!(exercise().contains(old), "{old}");
        let (status, output) = lint(exercise().replacen(old, new, 1));
        assert!(status == 1 && output.contains(cause), "{cause}: {output}");
    }
    let not_the_rule = exercise().replace("speed(vel)", "normalize(vel)");
    let in_place_of_vectors = folder_of(&[("02-vectors.md", not_the_rule.as_bytes())]);
    let findings = program("lint").arg(in_place_of_vectors.path()).output().unwrap().stdout;
    assert!(String::from_utf8(findings).unwrap().contains("disagrees with the built-in rule"));
    assert_eq!(lint(not_the_rule).0, 0);
}

#[test]
fn check_knows_a_teachers_own_exercises() {
    let code = b"def speed(v):\n    return sum(v)";
    let folder = folder_of(&[("11-mine.md", exercise().as_bytes()), ("work.py", code)]);
    let call = format!("check --json {} --lessons", folder.path().join("work.py").display());
    assert!(self::call(&call, &folder).1.contains(r#""mistake":"added""#));
}
