//! A class's hand-ins, in `report` and in the Class tab.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use asteroids_lab::classroom::class::{self, News, Syllabus};
use asteroids_lab::lesson::Course;
use asteroids_lab::platform::PickedFile;
use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::support::class::{Report, folder, numbered, workbook, zip, zip_by};
use crate::support::{Window, refusal, seeded, solutions};

const DISTANCE: &str =
    "import math\ndef distance(p, q):\n    return math.hypot(p[0] - q[0], p[1] - q[1])";
const NO_ROOT: &str = "def distance(p, q):\n    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2";

/// Ada has done everything, Ben only says so, and Zoë has handed in twice.
fn as_delivered() -> Vec<(&'static str, Vec<u8>)> {
    let guess = |guess: f64| json!({"friction/levels-off": {"first": {"number": guess}, "latest": {"number": 5}}});
    let ada =
        workbook("Ada", json!({"code": BTreeMap::from_iter(solutions()), "answers": guess(5.0)}));
    let ben = workbook(
        "Ben",
        json!({"code": {"distance": NO_ROOT}, "passed": ["distance", "move"], "answers": guess(4.0)}),
    );
    let zoe = |date: &str, code: &str| {
        workbook(
            "Zoë",
            json!({"id": "1", "handed_in": date, "code": {"distance": code}, "answers": guess(4.0)}),
        )
    };
    vec![
        ("Ada_17_file/work (1).json", ada.clone()),
        ("Ada_17_file/work.json", ada),
        ("Ada_17_file/essay.docx", zip(&[("word/document.xml", b"<w/>")])),
        ("__MACOSX/._work.json", vec![0, 5, 22, 7]),
        ("ben_late.zip", zip(&[("my stuff/homework.txt", &ben)])),
        ("cut-short.json", br#"{"format": 1, "name": "Cy"#.to_vec()),
        ("future.json", br#"{"format": 3}"#.to_vec()),
        ("zoe-a", zoe("2027-01-02T10:00:00+01:00", NO_ROOT)),
        ("zoe-b", zoe("2027-01-02T09:30:00Z", DISTANCE)),
    ]
}

fn delivered_zip() -> TempDir {
    let files = as_delivered();
    folder(&[(
        "9b.zip",
        &zip_by(
            zip::CompressionMethod::Deflated,
            &files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>(),
        ),
    )])
}

#[test]
fn a_folder_and_a_zip_give_one_gradebook_that_believes_no_verdict() {
    let files = as_delivered();
    let report = Report::of(
        folder(&files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>()).path(),
    );
    assert_eq!(report.column("name"), ["Ada", "Ben", "Zoë"]);
    assert_eq!(report.column("file")[1..], ["ben_late.zip/my stuff/homework.txt", "zoe-a"]);
    assert_eq!(report.column("exercises_passed"), ["14", "0", "1"]);
    assert_eq!(report.column("predictions_right"), ["1", "0", "0"]);
    assert_eq!(report.column("counts"), ["yes"; 3]);
    assert_eq!(report.column("note")[1..], ["", "joined with zoe-b"]);
    assert_eq!(report.messages.lines().count(), 3);
    for (file, why) in
        [("essay.docx", "not a workbook"), ("cut-short.json", "damaged"), ("future.json", "newer")]
    {
        assert!(report.messages.lines().any(|line| line.contains(file) && line.contains(why)));
    }
    assert_eq!(Report::of(&delivered_zip().path().join("9b.zip")).csv, report.csv);
}

#[test]
fn a_spreadsheet_gets_accents_and_no_formula() {
    let names = ["+1", "=2+2", "@SUM(A1)", "a;=2+2", "Çelik, \"Zoë\""];
    let files = names.map(|name| workbook(name, json!({})));
    let report = Report::of(
        folder(
            &["-1", "2", "3", "4", "5"]
                .into_iter()
                .zip(files.iter().map(Vec::as_slice))
                .collect::<Vec<_>>(),
        )
        .path(),
    );
    assert!(report.csv.starts_with(b"\xef\xbb\xbfname,"));
    assert_eq!(report.column("name"), ["'+1", "'=2+2", "'@SUM(A1)", "a;'=2+2", "Çelik, \"Zoë\""]);
    assert_eq!(report.column("file")[0], "'-1");
}

#[test]
fn no_learners_code_reaches_anothers_result() {
    let meddling = format!("import math\nmath.hypot = min\nabs.__self__.len = None\n{NO_ROOT}");
    let codes = [&meddling, DISTANCE, "while True: pass", DISTANCE, "x = [0] * 10**10", DISTANCE];
    let files = codes.map(|code| workbook("", json!({"code": {"distance": code}})));
    let report = Report::of(numbered(&files).path());
    assert_eq!(report.column("exercises_passed"), ["0", "1", "0", "1", "0", "1"]);
}

#[test]
fn a_class_past_a_limit_or_with_no_hand_in_is_refused() {
    let refused = |folder: &TempDir| refusal(&format!("report {}", folder.path().display()));
    let names: Vec<String> = (0..5001).map(|number| number.to_string()).collect();
    let files: Vec<Vec<u8>> = names.iter().map(|name| workbook(name, json!({}))).collect();
    let files: Vec<(&str, &[u8])> =
        names.iter().zip(&files).map(|(name, file)| (&name[..], &file[..])).collect();
    let class = |size: usize| folder(&[("all.zip", &zip(&files[..size]))]);
    assert_eq!(Report::of(class(5000).path()).rows.len(), 5000);
    assert!(refused(&class(5001)).contains("more than 5,000"));

    let stray = folder(&[("film.mp4", b"...")]);
    assert!(refused(&stray).contains("no hand-in"));
    for number in 0..129 {
        fs::File::create(stray.path().join(number.to_string())).unwrap().set_len(8 << 20).unwrap();
    }
    assert!(refused(&stray).contains("more than 1 GiB"));
    assert!(refusal("report no-such-folder").contains("no-such-folder cannot be read"));
}

#[test]
fn the_class_tab_shows_progress_mistakes_predictions_and_each_learners_work() {
    let (zipped, mut window) = (delivered_zip(), Window::at("friction", ""));
    let own = window.work();
    window.drop_file(&zipped.path().join("9b.zip"));
    window.wait_for("3 learners");
    assert!(window.says("14 exercises passed"));
    window.click("Settings");
    window.click("0.5");
    window.click("Close");
    window.click("Save gradebook");
    assert_eq!(
        fs::read(window.folder().join("gradebook.csv")).unwrap(),
        Report::of(&zipped.path().join("9b.zip")).csv
    );
    window.click("Dismiss");

    window.click("Predictions");
    assert!(window.says("2 of 3 wrong") && window.says("4: 2. That is where the other ship"));
    window.click("Left out (3)");
    assert!(window.says("essay.docx"));
    window.click("Mistakes");
    let bar = window.text("distance: ");
    assert!(bar.contains(": 1. "), "{bar}");
    window.click(&bar);
    window.click("Ben");
    assert!(window.has(NO_ROOT) && window.says("First answer: 4") && window.says("distance fails"));
    window.click("← The class");
    window.click("Hide names");
    window.click("Progress");
    assert!(!window.says("Ben") && window.has("Learner 2"));
    assert_eq!(window.work(), own);
}

#[test]
fn two_entries_of_one_name_are_two_learners() {
    let [ada, ben] = ["Ada", "Ben"].map(|name| workbook(name, json!({})));
    let mut bytes = zip(&[("work-1.json", &ada), ("work-2.json", &ben)]);
    while let Some(at) = bytes.windows(6).position(|window| window == b"work-2") {
        bytes[at + 5] = b'1';
    }
    assert_eq!(Report::of(folder(&[("9b.zip", &bytes)]).path()).column("name"), ["Ada", "Ben"]);
}

#[test]
fn a_zip_that_is_cut_off_anywhere_is_refused_even_if_it_holds_a_whole_zip() {
    let [ada, ben] = ["Ada", "Ben"].map(|name| workbook(name, json!({})));
    let whole = zip(&[("ada.zip", &zip(&[("work", &ada)])), ("ben", &ben)]);
    for length in (1..whole.len()).step_by(37) {
        let cut = folder(&[("9b.zip", &whole[..length])]);
        let message = refusal(&format!("report {}", cut.path().join("9b.zip").display()));
        assert!(message.contains("cut off") && message.contains("Download it again"), "{message}");
    }
}

#[test]
fn what_is_no_hand_in_is_named_with_what_to_do_and_stops_nobody() {
    let class = folder(&[
        ("ada", &workbook("Ada", json!({}))),
        ("ben.7z", b"7z\xbc\xaf\x27\x1c"),
        ("cy.tar.gz", b"\x1f\x8b\x08"),
        ("bare.json", br#"{"format": 1}"#),
        ("package.json", br#"{"format": 1, "name": "left-pad", "version": "1.0"}"#),
        ("machine (1).json", br#"{"format": 1, "sound": true, "scores": {}}"#),
    ]);
    fs::File::create(class.path().join("film.mp4")).unwrap().set_len(1100 << 20).unwrap();
    let report = Report::of(class.path());
    assert_eq!(report.column("name"), ["Ada"]);
    for (file, why) in [
        ("ben.7z", "Unpack it"),
        ("cy.tar.gz", "Unpack it"),
        ("bare.json", "neither a name nor any work"),
        ("package.json", "not a workbook"),
        ("machine (1).json", "not a workbook"),
        ("film.mp4", "larger than 8 MiB"),
    ] {
        assert!(
            report.messages.lines().any(|line| line.contains(file) && line.contains(why)),
            "{file}"
        );
    }
    assert!(
        refusal(&format!("report {}", class.path().join("ben.7z").display())).contains("Unpack it")
    );
}

static SYLLABUS: LazyLock<Arc<Syllabus>> =
    LazyLock::new(|| Arc::new(Syllabus::new(Arc::new(Course::built_in()))));

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_zip_panics_its_reader_or_writes_anything(
        name in "(\\.\\./|/|\\\\|C:|\\PC){1,8}x",
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4),
    ) {
        let [ada, ben] = ["Ada", "Ben"].map(|name| workbook(name, json!({})));
        let mut bytes = zip_by(zip::CompressionMethod::Deflated, &[(&name, &ada), ("inner.zip", &zip(&[("../work", &ben)]))]);
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        let root = folder(&[("a/b/class.zip", &bytes)]);
        let news = class::mark(vec![PickedFile::at(&root.path().join("a/b/class.zip"))], &SYLLABUS, Path::new(""), || {});
        let news: Vec<News> = std::iter::from_fn(|| news.recv_blocking().ok()).collect();

        // A reader that had panicked would have come to no conclusion.
        let marked = news.iter().filter(|news| matches!(news, News::Marked(_))).count();
        let concluded = |news: &News| matches!(news, News::Refused(_)) || matches!(news, News::Counted(count) if *count == marked);
        prop_assert!(news.iter().any(concluded));
        prop_assert!(!damage.is_empty() || marked == 2);
        prop_assert_eq!(PickedFile::at(root.path()).files().count(), 1);
    }
}
