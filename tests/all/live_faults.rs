//! Work is never lost to the network, to the server, or to its disk.

use std::path::Path;
use std::time::Duration;

use asteroids_lab::classroom::live::protocol::{Command, Refusal};
use asteroids_lab::classroom::live::{Contact, Need};
use asteroids_lab::classroom::{Author, Remark, WorkEvent, Workbook};
use rand::{RngExt as _, SeedableRng as _};
use tempfile::TempDir;

use crate::support::class::Report;
use crate::support::live::{PROGRAM, Pupil, Served, Watcher};
use crate::support::{eventually, stress};

fn pupils<const N: usize>(names: [&str; N], served: &Served) -> [Pupil; N] {
    names.map(|name| {
        let mut pupil = Pupil::called(name);
        pupil.join(served).unwrap();
        pupil
    })
}

/// Until the class's folder has exactly the work of each, in the order in which they joined.
fn wait_until_kept(pupils: &mut [Pupil], folder: &Path) {
    eventually("the class has all the work", || {
        pupils.iter_mut().for_each(Pupil::frame);
        pupils.iter().zip(1..).all(|(pupil, seat)| {
            let bytes =
                std::fs::read(folder.join(format!("learner-{seat}.json"))).unwrap_or_default();
            Workbook::from_bytes(&bytes).is_ok_and(|kept| kept.work == *pupil.workbook.work())
        })
    });
}

#[test]
fn killing_the_server_and_going_offline_at_random_loses_nothing_and_doubles_nobody() {
    let (folder, mut chance) = (TempDir::new().unwrap(), rand_pcg::Pcg32::seed_from_u64(1979));
    let mut served = Served::start(folder.path(), 0);
    let (mut pupils, mut written) = (pupils(["Ada", "Bob", "Cy", "Dee"], &served), Vec::new());
    for step in 0..250 * stress() {
        let who = chance.random_range(0..pupils.len());
        match chance.random_range(0..40) {
            0 => {
                let port = served.port();
                drop(served);
                served = Served::start(folder.path(), port);
            }
            1 => {
                drop(served);
                served = Served::start(folder.path(), 0);
                pupils.iter_mut().for_each(|pupil| pupil.join(&served).unwrap());
            }
            2..5 => pupils[who].learner = None,
            5..10 => pupils[who].go_online(),
            _ => {
                pupils[who].write(&format!("@studio/{step}"), &format!("x = {step}"));
                written.push((who, step));
            }
        }
        pupils.iter_mut().for_each(Pupil::frame);
        std::thread::sleep(Duration::from_millis(chance.random_range(0..40)));
    }
    pupils.iter_mut().for_each(Pupil::go_online);
    wait_until_kept(&mut pupils, folder.path());
    for (who, step) in written {
        assert_eq!(
            pupils[who].workbook.work().code(&format!("@studio/{step}")),
            Some(&*format!("x = {step}"))
        );
    }
    assert_eq!(Report::of(folder.path()).column("name"), ["Ada", "Bob", "Cy", "Dee"]);
}

#[test]
#[cfg(unix)]
fn with_its_disk_full_the_class_goes_on_says_so_and_loses_nothing() {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), 0);
    let (port, mut pupils) = (served.port(), pupils(["Ada", "Bob"], &served));
    pupils[0].write("friction", "# before");
    wait_until_kept(&mut pupils, folder.path());
    drop(served);

    // No file may grow past nothing, so each write fails as it would on a full disk.
    let mut shell = std::process::Command::new("sh");
    let served = Served::by(
        shell.args(["-c", r#"trap "" XFSZ; ulimit -f 0; exec "$0" "$@""#, PROGRAM]),
        folder.path(),
        port,
    );
    let mut watcher = Watcher::of(&served);
    pupils[0].write("friction", "# during");
    eventually("the teacher sees the work, and is warned", || {
        pupils.iter_mut().for_each(Pupil::frame);
        watcher.frame().first().is_some_and(|ada| ada.work.code("friction") == Some("# during"))
            && watcher.teacher.trouble[0]
                .as_ref()
                .is_some_and(|words| words.contains("not being saved"))
    });
    let mut late = Pupil::called("Cy");
    assert_eq!(late.join(&served), Err(Refusal::Unsaved.into()));
    let (remark, feedback) = (
        Remark { comment: String::new(), mark: "7".to_owned() },
        &mut watcher.hand_ins[0].row.feedback,
    );
    feedback.set(&Author::fresh(), "friction", remark);
    served.teach(&Command::Remark { seat: 0, feedback: feedback.clone() });
    assert_eq!(Report::of(folder.path()).column("name"), ["Ada", "Bob"]);
    drop(served);

    let served = Served::start(folder.path(), port);
    late.join(&served).unwrap();
    let mut all: Vec<Pupil> = pupils.into_iter().chain([late]).collect();
    wait_until_kept(&mut all, folder.path());
    eventually("the mark is kept", || {
        watcher.frame();
        folder.path().join("remarks.json").exists()
    });
    let report = Report::of(folder.path());
    assert_eq!(
        (report.column("name"), report.column("mark_friction")),
        (vec!["Ada", "Bob", "Cy"], vec!["7", "", ""])
    );
}

#[test]
fn a_learner_on_another_machine_gets_their_work_only_once_the_teacher_agrees() {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), 0);
    let (mut first, mut watcher) = (pupils(["Ada"], &served), Watcher::of(&served));
    first[0].write("friction", "# at school");
    wait_until_kept(&mut first, folder.path());
    let [mut second] = pupils(["ada"], &served);
    for is_agreed in [false, true] {
        second.join(&served).unwrap();
        second.write("move", "# at home");
        let mut shown = None;
        eventually("both screens show one number", || {
            second.frame();
            watcher.frame();
            shown = watcher.teacher.seats.first().and_then(|seat| seat.claims.first().cloned());
            shown.clone().is_some_and(|number| {
                second.learner.as_ref().unwrap().contact
                    == Contact::Lost(Refusal::Waiting(number).into())
            })
        });
        assert_eq!(
            (second.workbook.work().code("friction"), watcher.hand_ins[0].work.code("move")),
            (None, None)
        );
        served.teach(&Command::Claim { seat: 0, claim: shown.unwrap(), is_agreed });
    }
    eventually("each side has the other's work", || {
        second.frame();
        second.workbook.work().code("friction") == Some("# at school")
            && watcher.frame()[0].work.code("move") == Some("# at home")
    });
    assert_eq!(watcher.hand_ins.len(), 1);
}

#[test]
fn an_endless_loop_holds_up_nobody_elses_marks() {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), 0);
    let (mut pupils, mut watcher) = (pupils(["Ada", "Bob"], &served), Watcher::of(&served));
    pupils[0].write("friction", "def friction(vel, c):\n    while True: pass");
    pupils[1]
        .write("friction", "def friction(vel, c): return [vel[0] * (1 - c), vel[1] * (1 - c)]");
    eventually("both are marked", || {
        pupils.iter_mut().for_each(Pupil::frame);
        watcher
            .frame()
            .iter()
            .map(|each| each.work.verdict("friction"))
            .eq([Some(false), Some(true)])
    });
}

#[test]
fn a_call_for_help_comes_before_an_old_mistake_and_that_before_silence() {
    let minutes = |count: f64| 60.0 * count;
    assert_eq!(Need::of(None, Some((minutes(3.0), "sign")), minutes(7.0)), None);
    let needs = [
        Need::of(Some(0.0), Some((minutes(9.0), "sign")), minutes(9.0)),
        Need::of(None, Some((minutes(6.5), "sign")), minutes(9.0)),
        Need::of(None, None, minutes(9.0)),
    ];
    let expected = [
        Need::Asked { minutes: 0 },
        Need::SameMistake { minutes: 6, words: "sign".to_owned() },
        Need::Quiet { minutes: 9 },
    ];
    assert!(expected.is_sorted_by_key(Need::rank));
    assert_eq!(needs, expected.map(Some));
}

#[test]
fn a_damaged_list_of_the_class_is_named_and_kept_and_the_work_outlives_it() {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), 0);
    wait_until_kept(&mut pupils(["Ada"], &served), folder.path());
    drop(served);
    std::fs::write(folder.path().join("class.json"), "{").unwrap();
    let mut serve = crate::support::program("serve --bind 127.0.0.1 --port 0");
    let words = String::from_utf8(serve.arg(folder.path()).output().unwrap().stderr).unwrap();
    assert!(
        words.contains("class.json did not open") && words.contains("It is kept as"),
        "{words}"
    );

    let served = Served::start(folder.path(), 0);
    let mut watcher = Watcher::of(&served);
    eventually("Ada is back", || watcher.frame().iter().any(|each| each.work.name() == "Ada"));
}

#[test]
fn a_name_can_be_corrected_but_not_to_a_classmates() {
    let folder = TempDir::new().unwrap();
    let served = Served::start(folder.path(), 0);
    let mut pupils = pupils(["Ada", "Bob"], &served);
    wait_until_kept(&mut pupils, folder.path());
    for (typed, kept) in [("Ada L", "Ada L"), ("bob", "Ada L")] {
        pupils[0].workbook.record(WorkEvent::Named(typed));
        wait_until_kept(&mut pupils, folder.path());
        assert_eq!(pupils[0].workbook.work().name(), kept);
    }
}
