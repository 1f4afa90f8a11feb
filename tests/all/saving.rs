//! Work survives kills, full disks, and other windows.

use std::fs;
use std::io::{BufRead as _, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use asteroids_lab::classroom::{OpenWorkbook, Work, WorkEvent, Workbook};
use asteroids_lab::platform::Store;
use rand::{RngExt as _, SeedableRng as _};
use tempfile::TempDir;

use crate::support::Window;

/// Set for a test that this one has started as a process of its own.
const FOLDER: &str = "ASTEROIDS_LAB_TEST_FOLDER";

fn again(mut command: Command, test: &str, folder: &Path) -> Command {
    command.args(["--exact", test, "--nocapture", "--include-ignored"]).env(FOLDER, folder);
    command
}

fn stored(folder: &Path) -> Work {
    Workbook::from_bytes(&fs::read(folder.join("workbook.json")).unwrap()).unwrap().work
}

/// Long enough that writing it takes many steps.
fn code_of(count: u64) -> String {
    format!("{count:>9}\n").repeat(5000)
}

#[test]
fn two_hundred_kills_during_saving_each_leave_a_whole_workbook() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut workbook = OpenWorkbook::open(Store::at(folder.as_ref()));
        assert_eq!(workbook.take_trouble(), None);
        for count in workbook.work().name().parse().unwrap_or(0) + 1..u64::MAX {
            workbook.record(WorkEvent::Named(&count.to_string()));
            workbook.record(WorkEvent::CodeEdited { key: "move", code: Some(&code_of(count)) });
            workbook.flush();
            println!("\nsaved {count}");
        }
    }
    let (data, mut chance) = (TempDir::new().unwrap(), rand_pcg::Pcg32::seed_from_u64(1979));
    let test = "saving::two_hundred_kills_during_saving_each_leave_a_whole_workbook";
    for _ in 0..200 {
        let mut saver = again(Command::new(std::env::current_exe().unwrap()), test, data.path());
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(saver.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut counts = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = counts.next().unwrap();
        std::thread::sleep(Duration::from_micros(chance.random_range(0..8000)));
        saver.kill().unwrap();
        saver.wait().unwrap();

        let (workbook, promised) = (stored(data.path()), counts.last().unwrap_or(first));
        let count = workbook.name().parse().unwrap();
        assert!((promised..=promised + 1).contains(&count), "{count} after {promised} was saved");
        assert!(workbook.code("move") == Some(&code_of(count)));
    }
}

#[test]
#[ignore = "mounts a small disk of its own, with unshare"]
fn a_full_disk_and_a_read_only_folder_lose_nothing() {
    let Some(disk) = std::env::var_os(FOLDER).map(PathBuf::from) else {
        let (mut unshare, disk) = (Command::new("unshare"), TempDir::new().unwrap());
        unshare.arg("-rm").arg(std::env::current_exe().unwrap());
        let output =
            again(unshare, "saving::a_full_disk_and_a_read_only_folder_lose_nothing", disk.path())
                .output()
                .unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    let mount = |options: &str| {
        assert!(
            Command::new("mount").args(options.split(' ')).arg(&disk).status().unwrap().success()
        )
    };
    mount("-t tmpfs -o size=256k none");
    let fill = || assert!(fs::write(disk.join("filler"), vec![0; 1 << 20]).is_err());
    let mishaps: [(&dyn Fn(), &str); 2] =
        [(&fill, "No space"), (&|| mount("-o remount,bind,ro"), "Read-only")];
    for (mishap, cause) in mishaps {
        let (mut window, stick) = (Window::in_folder(&disk), TempDir::new().unwrap());
        window.paste("asteroids-lab:friction");
        window.enter("Friction c", "0.02");
        let before = window.saved();
        mishap();
        window.enter("Friction c", "0.04");
        assert_eq!(window.saved(), before);
        window.frames(2);
        assert!(window.text("Your work is not being saved").contains(cause));

        window.click("Save somewhere else…");
        window.write("Folder to save in", &stick.path().display().to_string());
        window.click("Save");
        window.click("Done");
        window.enter("Thrust a", "0.05");
        window.harness.state_mut().save_now();
        assert!(!window.harness.state().has_unsaved_work());
        let rescued = fs::read(stick.path().join("Asteroids Lab - workbook.json")).unwrap();
        let rescued = Window::with_workbook(rescued, Window::LAPTOP, 60.0);
        assert_eq!((rescued.slider("Friction c"), rescued.slider("Thrust a")), (0.04, 0.05));
        fs::remove_file(disk.join("filler")).ok();
    }
}

#[test]
fn the_window_does_not_close_on_work_that_is_not_saved() {
    let mut window = Window::at("friction", "");
    window.saved();
    fs::write(window.folder().join("workbook.json"), r#"{"format": 3}"#).unwrap();
    window.enter("Friction c", "0.02");
    let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.frames(1);
    let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    window.frames(2);
    assert!(window.has("Quit and lose my work"));
}

#[test]
fn the_last_good_copy_opens_in_place_of_a_damaged_workbook() {
    let mut window = Window::at("friction", "");
    window.enter("Friction c", "0.02");
    window.saved();
    let (folder, half) = (window.folder().to_owned(), r#"{"format": 1, "sli"#);
    fs::write(folder.join("workbook.json"), half).unwrap();
    let mut window = window.beside();
    assert!(window.says("last good copy"));
    assert_eq!(window.slider("Friction c"), 0.02);
    assert_eq!(window.work().settings("friction/top-speed")["friction"], 0.02);
    assert_eq!(fs::read_to_string(folder.join("damaged-workbook.json")).unwrap(), half);
    window.frames(2);
    assert!(window.says("its end is missing") && window.says("damaged-workbook.json"));
}

#[test]
fn code_is_on_the_disk_before_it_runs() {
    let mut window = Window::at("friction", "friction");
    window.write("Code for friction", "def friction(vel, c):\n    return 1 / 0");
    window.wait_for("ZeroDivisionError");
    assert!(stored(window.folder()).code("friction").unwrap().contains("1 / 0"));
}

#[test]
fn two_windows_keep_both_versions_of_one_cell() {
    let mut first = Window::at("friction", "friction");
    let mut second = first.beside();
    first.write("Code for friction", "# first");
    second.write("Code for friction", "# second");
    first.saved();
    second.saved();
    first.harness.event(egui::Event::WindowFocused(true));
    first.wait_for("Earlier code");
    for _ in 0..3 {
        let next = if first.says("# first") { "# second" } else { "# first" };
        first.click("Earlier code");
        assert!(first.says(next));
    }
}

#[test]
fn starting_again_can_be_undone_after_the_window_has_closed() {
    let mut window = Window::at("friction", "friction");
    window.write("Code for friction", "# an hour's work");
    window.click("Start again");
    assert!(!window.says("an hour's work"));
    let mut window = window.reopen();
    window.click("Bring my code back");
    assert!(window.says("# an hour's work"));
}

#[test]
#[ignore = "gives up root's rights, with unshare"]
fn work_can_be_handed_in_to_a_folder_that_cannot_be_read() {
    let Some(drop_box) = std::env::var_os(FOLDER).map(PathBuf::from) else {
        let (mut unshare, drop_box) = (Command::new("unshare"), TempDir::new().unwrap());
        let chmod = |mode| {
            assert!(
                Command::new("chmod").arg(mode).arg(drop_box.path()).status().unwrap().success()
            )
        };
        chmod("1333");
        unshare.arg("-U").arg(std::env::current_exe().unwrap());
        let test = "saving::work_can_be_handed_in_to_a_folder_that_cannot_be_read";
        let status = again(unshare, test, drop_box.path()).status().unwrap();
        chmod("700");
        return assert!(status.success() && fs::read_dir(drop_box.path()).unwrap().count() == 2);
    };
    assert!(fs::read_dir(&drop_box).is_err());
    let mut window = Window::at("friction", "");
    window.hand_in("Ada", &drop_box);
    window.hand_in("Ada", &drop_box);
}
