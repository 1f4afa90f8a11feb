//! The real program, in a real window on a virtual screen. `.ci/run` installs what this needs.

use std::io::{BufRead as _, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use asteroids_lab::classroom::{Tab, Workbook};

use crate::support::{eventually, program};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

struct Screen {
    display: String,
    _server: Running,
}

impl Screen {
    fn start() -> Self {
        let arguments = "-displayfd 1 -nolisten tcp -noreset -screen 0 1366x768x24".split(' ');
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn run(&self, line: &str) -> Vec<u8> {
        let words: Vec<&str> = line.split(' ').collect();
        Command::new(words[0])
            .args(&words[1..])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .stdout
    }

    /// How many pixels of `area` have this colour.
    fn count(&self, area: &str, colour: [u8; 3]) -> usize {
        let pixels = self.run(&format!("import -silent -window root -crop {area} -depth 8 rgb:-"));
        pixels
            .chunks(3)
            .filter(|pixel| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 24))
            .count()
    }
}

fn workbook(data: &Path) -> Workbook {
    Workbook::from_bytes(&std::fs::read(data.join("workbook.json")).unwrap_or_default())
        .unwrap_or_default()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_real_window_draws_a_lesson_saves_a_drag_plays_the_game_and_opens_no_socket() {
    let (screen, data) = (Screen::start(), tempfile::tempdir().unwrap());
    std::fs::write(data.path().join("workbook.json"), r#"{"format": 1}"#).unwrap();
    let mut command = program("open friction --data");
    let app = Running(command.arg(data.path()).env("DISPLAY", &screen.display).spawn().unwrap());
    eventually("the speed plot is drawn", || {
        screen.count("560x420+800+200", [0x00, 0x76, 0x4f]) > 200
    });
    screen.run("xdotool search --name Asteroids windowfocus");

    screen.run("xdotool mousemove 1000 618 sleep 0.2 mousedown 1 sleep 0.2 mousemove 1300 618 sleep 0.2 mouseup 1");
    eventually("the slider is saved", || {
        workbook(data.path()).work.settings("friction/top-speed").get("friction")
            == Some(&0.05.into())
    });

    let ship_in_the_centre = || screen.count("70x70+420+390", [0x56, 0xb4, 0xe9]) > 10;
    screen.run("xdotool mousemove 340 22 sleep 0.2 click 1");
    eventually("the Game tab opens", || {
        workbook(data.path()).place().is_some_and(|place| place.tab == Tab::Game)
    });
    screen.run("xdotool key Return");
    eventually("the ship appears", ship_in_the_centre);
    screen.run("xdotool keydown Up");
    eventually("the ship flies off", || !ship_in_the_centre());

    screen.run("xdotool keyup Up mousemove 505 22 sleep 0.2 click 1 sleep 0.5");
    assert_eq!(network_sockets(app.0.id()), 0);
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert!(network_sockets(std::process::id()) > 0, "{listener:?}");
}

/// How many TCP and UDP sockets a process has open.
fn network_sockets(process: u32) -> usize {
    let read =
        |kind| std::fs::read_to_string(format!("/proc/{process}/net/{kind}")).unwrap_or_default();
    let tables = ["tcp", "tcp6", "udp", "udp6"].map(read).concat();
    let inodes: Vec<String> = tables
        .lines()
        .filter_map(|row| Some(format!("socket:[{}]", row.split_whitespace().nth(9)?)))
        .collect();
    let open = std::fs::read_dir(format!("/proc/{process}/fd"))
        .unwrap()
        .flat_map(|entry| std::fs::read_link(entry?.path()));
    open.filter(|target| inodes.iter().any(|inode| target == Path::new(inode))).count()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_real_window_follows_a_programs_file_flies_it_and_keeps_a_change() {
    let (screen, data) = (Screen::start(), tempfile::tempdir().unwrap());
    let file = data.path().join("glow.py");
    let code = |colour: &str| {
        format!(
            "SIZE = 100\nlit = False\ndef draw():\n    global lit\n    lit = lit or key('up')\n    circle([400, 300], SIZE, '#00ff00' if lit else '{colour}')\n"
        )
    };
    std::fs::write(data.path().join("workbook.json"), r#"{"format": 1}"#).unwrap();
    std::fs::write(&file, code("#ff0000")).unwrap();
    let mut command = program("open");
    let _app = Running(
        command
            .arg(&file)
            .arg("--data")
            .arg(data.path())
            .env("DISPLAY", &screen.display)
            .spawn()
            .unwrap(),
    );
    let area = |colour| screen.count("760x560+600+50", colour);
    eventually("the circle is drawn", || area([255, 0, 0]) > 5000);
    std::fs::write(&file, code("#0000ff")).unwrap();
    eventually("the saved file is drawn", || area([0, 0, 255]) > 5000);
    screen.run("xdotool search --name Asteroids windowfocus");
    screen.run("xdotool mousemove 975 150 sleep 0.2 click 1 sleep 0.2 keydown Up");
    eventually("the key reaches the program", || area([0, 255, 0]) > 5000);
    screen.run("xdotool keyup Up key p");
    let before = area([0, 255, 0]);
    screen.run("xdotool mousemove 280 121 sleep 0.2 mousedown 1 sleep 0.2 mousemove 500 121 sleep 0.2 mouseup 1");
    // Twice the radius is four times the area, and it is still green since the same keys are played again.
    eventually("the slider is replayed", || area([0, 255, 0]) > 3 * before);
    eventually("the change is kept", || {
        workbook(data.path()).work.programs().iter().any(|kept| kept.code.starts_with("SIZE = 200"))
    });
}
