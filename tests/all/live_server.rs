//! What a class's server gives out, and to whom.

use std::io::{Read as _, Write as _};
use std::net::TcpStream;

use asteroids_lab::classroom::live::protocol::{
    Command, Fetch, Knock, LearnersLessons, Listen, PATHS, Presence, Refusal, Request as _,
    TeachersLessons, Tell, Watch,
};
use asteroids_lab::classroom::live::{Address, CallError, Switch};
use asteroids_lab::classroom::{Author, Feedback, Join as _, Remark, Work, WorkEvent};
use asteroids_lab::lesson::Answer;
use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use crate::support::class::{Report, folder};
use crate::support::live::{PROGRAM, Served};
use crate::support::{eventually, program, seeded};

fn secret(of: impl std::fmt::Display) -> String {
    format!("{of:x<32}")
}

fn class() -> (Served, TempDir) {
    let folder = TempDir::new().unwrap();
    (Served::start(&folder.path().join("class"), 0), folder)
}

fn knock(served: &Served, secret: &str, name: &str) -> Result<(), CallError> {
    served.call(secret, &Knock { code: served.code.clone(), name: name.to_owned() })
}

fn wrote(name: &str, code: &str) -> Tell {
    let mut work = Work::default();
    work.apply(&Author::fresh(), WorkEvent::Named(name));
    work.apply(&Author::fresh(), WorkEvent::CodeEdited { key: "friction", code: Some(code) });
    Tell { run: None, work, presence: Presence { place: "game".to_owned(), help: None } }
}

/// Gives the whole reply.
fn send(served: &Served, head: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", served.port())).unwrap();
    write!(stream, "{head}\r\nHost: class\r\nConnection: close\r\n\r\n{body}").unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).ok();
    String::from_utf8_lossy(&reply).into_owned()
}

fn post(served: &Served, path: &str, secret: Option<&str>, body: &str) -> String {
    let bearer =
        secret.map(|secret| format!("\r\nAuthorization: Bearer {secret}")).unwrap_or_default();
    send(served, &format!("POST /{path} HTTP/1.1{bearer}\r\nContent-Length: {}", body.len()), body)
}

fn status(reply: &str) -> u16 {
    reply[9..12].parse().unwrap()
}

/// A request to `path` that is right in every way but perhaps its secret.
fn sound_body(served: &Served, path: &str) -> String {
    match path {
        Knock::PATH => json!({"code": served.code, "name": "Newcomer"}),
        Listen::PATH | Watch::PATH => json!(Listen::default()),
        Tell::PATH => json!(Tell::default()),
        LearnersLessons::PATH | TeachersLessons::PATH => json!({}),
        Fetch::PATH => json!(Fetch { seat: 0 }),
        Command::PATH => json!(Command::Set { switch: Switch::GameAway, on: true }),
        _ => panic!("{path} needs a request here"),
    }
    .to_string()
}

#[test]
fn each_request_is_answered_only_for_the_secret_that_it_is_meant_for() {
    let (served, _folder) = class();
    for name in ["Ada", "Bob", "Cy"] {
        knock(&served, &secret(name), name).unwrap();
    }
    served.call(&secret("Ada"), &wrote("Ada", "# only Ada’s")).unwrap();
    let mut feedback = Feedback::default();
    feedback.set(
        &Author::fresh(),
        "friction",
        Remark { comment: "only for Ada".to_owned(), mark: String::new() },
    );
    served.teach(&Command::Remark { seat: 0, feedback });
    served.teach(&Command::Remove { seat: 2 });
    assert!(matches!(
        knock(&served, &secret("Pretender"), " ADA "),
        Err(CallError::Refused(Refusal::Waiting(_)))
    ));

    for path in PATHS.iter().filter(|&&path| path != Knock::PATH) {
        let is_for_learners = path.starts_with("api/learner/");
        for (who, is_allowed) in [
            (None, false),
            (Some(String::new()), false),
            (Some(served.code.clone()), false),
            (Some(secret(&served.code)), false),
            (Some(secret("Cy")), false),
            (Some(secret("Pretender")), false),
            (Some(secret("Bob")), is_for_learners),
            (Some(served.teacher.secret.clone()), !is_for_learners),
        ] {
            let reply = post(&served, path, who.as_deref(), &sound_body(&served, path));
            assert_eq!(status(&reply), if is_allowed { 200 } else { 403 }, "{path} for {who:?}");
            assert!(
                !reply.contains("Ada") || who.as_ref() == Some(&served.teacher.secret),
                "{reply}"
            );
            assert!(!reply.contains(&served.teacher.secret) && !reply.contains(&secret("Bob")));
        }
    }
    assert_eq!(status(&post(&served, Knock::PATH, None, &sound_body(&served, Knock::PATH))), 403);

    // Bob takes Ada's name, and still writes only in his own workbook.
    served.call(&secret("Bob"), &wrote("Ada", "# Bob’s")).unwrap();
    assert_eq!(served.teach(&Fetch { seat: 0 }).rivals("friction"), ["# only Ada’s"]);
    assert_eq!(served.teach(&Watch::default()).seats[1].name, "Bob");
}

#[test]
fn wrong_codes_are_slowed_down_and_a_closed_door_keeps_only_newcomers_out() {
    let (served, _folder) = class();
    let typed = format!(" {}-{} ", &served.code[..3], &served.code[3..]).to_lowercase();
    served.call(&secret("Ada"), &Knock { code: typed, name: "Ada".to_owned() }).unwrap();
    served.teach(&Command::Set { switch: Switch::DoorClosed, on: true });
    assert_eq!(knock(&served, &secret("Bob"), "Bob"), Err(Refusal::DoorClosed.into()));
    assert_eq!(knock(&served, &secret("Ada"), "Ada"), Ok(()));

    let guess = |_| {
        served.call(&secret("Bob"), &Knock { code: "AAAAAA".to_owned(), name: "Bob".to_owned() })
    };
    let replies: Vec<_> = (0..60).map(guess).collect();
    assert_eq!(replies[0], Err(Refusal::WrongCode.into()));
    assert!(replies.iter().filter(|&reply| *reply == Err(Refusal::TooFast.into())).count() >= 25);
    served.call(&secret("Ada"), &Listen::default()).unwrap();
}

#[test]
fn the_two_hundred_and_first_learner_and_a_flood_from_one_are_refused() {
    let (served, _folder) = class();
    for number in 0..200 {
        knock(&served, &secret(number), &format!("Learner {number}")).unwrap();
    }
    assert_eq!(knock(&served, &secret("late"), "Late"), Err(Refusal::Full.into()));
    let is_refused = |_| {
        matches!(
            served.call(&secret(0), &Tell::default()),
            Err(CallError::Refused(Refusal::TooFast))
        )
    };
    assert!((0..5000).any(is_refused));
    served.call(&secret(1), &Tell::default()).unwrap();
}

#[test]
fn oversized_malformed_and_stalled_requests_are_refused_and_the_class_goes_on() {
    let (served, _folder) = class();
    knock(&served, &secret("Ada"), "Ada").unwrap();
    let stall = |start: &str| {
        let mut stream = TcpStream::connect(("127.0.0.1", served.port())).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    };
    let unfinished = format!(
        "POST /api/join HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: 99\r\n\r\n{{",
        secret("Bob")
    );
    let stalled: Vec<TcpStream> =
        (0..30).flat_map(|_| ["", "POST /api/jo", &unfinished].map(stall)).collect();
    for path in PATHS {
        let secret =
            if path.contains("teacher") { served.teacher.secret.clone() } else { secret("Ada") };
        let huge = format!(
            "POST /{path} HTTP/1.1\r\nAuthorization: Bearer {secret}\r\nContent-Length: {}",
            (8 << 20) + 1
        );
        assert_eq!(status(&send(&served, &huge, "")), 413, "{path}");
        for body in ["", "{", "null", "\"é", &"[".repeat(2000)] {
            assert_eq!(status(&post(&served, path, Some(&secret), body)), 400, "{path} {body}");
        }
    }
    assert_eq!(status(&send(&served, "NONSENSE", "")), 400);
    assert_eq!(
        served.call(&served.teacher.secret, &Command::Remove { seat: 7 }),
        Err(Refusal::Malformed.into())
    );
    served.call(&secret("Ada"), &wrote("Ada", "# still here")).unwrap();
    for mut stream in stalled {
        stream.set_read_timeout(Some(std::time::Duration::from_mins(1))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(served.teach(&Fetch { seat: 0 }).code("friction"), Some("# still here"));
}

#[test]
fn a_quiz_has_its_answers_in_no_reply_until_it_is_released() {
    let (served, _folder) = class();
    knock(&served, &secret("Ada"), "Ada").unwrap();
    let replies = || {
        let posted = PATHS
            .iter()
            .map(|path| post(&served, path, Some(&secret("Ada")), &sound_body(&served, path)));
        posted.chain([send(&served, "GET /20-carts.md HTTP/1.1", "")]).collect::<String>()
    };
    let answers = [
        "4181",
        "Multiply the mass",
        "stop dead",
        "No outside force",
        r#"\"Its momentum\", right"#,
    ];
    let before = replies();
    assert!(before.contains("What is its momentum?"));
    assert!(answers.iter().all(|answer| !before.contains(answer)), "{before}");
    served.teach(&Command::Release { quiz: "carts/carts-quiz".to_owned(), on: true });
    let after = replies();
    assert!(answers.iter().all(|answer| after.contains(answer)), "{after}");
}

#[test]
fn it_gives_out_the_site_and_no_other_file_and_no_other_page_may_act_as_the_teacher() {
    let names =
        ["index.html", "notebook.bin", "python.bin", "course.html", "licences.txt", "private.txt"];
    let site = folder(&names.map(|name| (name, name.as_bytes())));
    let served = Served::by(
        std::process::Command::new(PROGRAM).arg("--site").arg(site.path()),
        &site.path().join("class"),
        0,
    );
    let get = |path: &str| send(&served, &format!("GET {path} HTTP/1.1"), "");
    assert!(get("/").ends_with("index.html") && get("/notebook.bin?7").ends_with("notebook.bin"));
    assert!(get("/").contains("x-frame-options: DENY"));
    for path in [
        "/private.txt",
        "/class.json",
        "/class/class.json",
        "/../class/class.json",
        "/%2e%2e/private.txt",
        "/api/teacher/watch",
    ] {
        assert_eq!(status(&get(path)), 404, "{path}");
    }
    for path in PATHS.iter().filter(|path| !path.starts_with("api/learner/")) {
        let asking = format!(
            "OPTIONS /{path} HTTP/1.1\r\nOrigin: http://other.test\r\nAccess-Control-Request-Headers: authorization"
        );
        assert!(!send(&served, &asking, "").contains("access-control-allow"));
    }
}

#[test]
fn a_name_stays_text_a_claimed_pass_is_checked_again_and_no_workbook_holds_a_secret() {
    let (served, folder) = class();
    let (name, class) = ("=../../<b>x", folder.path().join("class"));
    knock(&served, &secret("Ada"), name).unwrap();
    let (mut tell, code) =
        (wrote(name, "def friction(vel, c): return vel"), "def friction(vel, c): return vel");
    tell.work.apply(&Author::fresh(), WorkEvent::Checked { key: "friction", code, passed: true });
    served.call(&secret("Ada"), &tell).unwrap();
    eventually("it is saved", || class.join("learner-1.json").exists());
    let report = Report::of(&class);
    assert_eq!(
        (report.column("name"), report.column("exercise_friction")),
        (vec!["'=../../<b>x"], vec!["unchanged"])
    );
    assert_eq!(
        (report.messages.as_str(), std::fs::read_dir(folder.path()).unwrap().count()),
        ("", 1)
    );
    let read = |file: &str| std::fs::read_to_string(class.join(file)).unwrap();
    assert!(!(read("learner-1.json") + &read("class.json")).contains(&secret("Ada")));
    assert!(!read("learner-1.json").contains(&served.teacher.secret));

    let second = program("serve --bind 127.0.0.1 --port 0").arg(&class).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("running already"));
}

#[test]
fn an_address_is_read_as_people_copy_it() {
    for typed in [
        "10.0.0.7:8642",
        " HTTP://10.0.0.7 : 8642/ ",
        "http://10.0.0.7:8642/index.html#join=BCDFGH",
        "10.0.0.7:8642.",
    ] {
        assert_eq!(Address::read(typed).unwrap().to_string(), "http://10.0.0.7:8642/");
    }
    assert_eq!(
        Address::read("https://school.test/maths/3").unwrap().to_string(),
        "https://school.test/maths/3/"
    );
    for typed in ["", "file:///class", "10.0.0.7:86420", "ada@school.test"] {
        assert!(Address::read(typed).is_err(), "{typed}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn joining_the_changes_gives_what_joining_everything_would(acts in prop::collection::vec((0..2usize, 0..5u8, "[ab]", "[xyz]{1,2}"), 0..40)) {
        let (authors, mut copies) = ([Author::fresh(), Author::fresh()], [Work::default(), Work::default()]);
        for (who, act, key, code) in &acts {
            let answer = &Answer::Number(code.len() as f64);
            let event = match act {
                0 => WorkEvent::CodeKept { key, code },
                1 => WorkEvent::Answered { key, answer },
                2 => WorkEvent::Named(code),
                3 => WorkEvent::CodeEdited { key, code: Some(code) },
                _ => {
                    let other = copies[1 - who].clone();
                    copies[*who].join(&other);
                    continue;
                }
            };
            copies[*who].apply(&authors[*who], event);
        }
        let [now, then] = copies;
        let (mut whole, mut by_changes) = (then.clone(), then.clone());
        whole.join(&now);
        by_changes.join(&now.changes_since(&then));
        prop_assert_eq!(whole, by_changes);
    }
}
