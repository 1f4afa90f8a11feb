//! From launch until something is drawn, on a virtual screen. It needs Xvfb.
//!
//! Each argument is another program to time in turn with this one, as a command for `sh`.
#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]
#![expect(dead_code, reason = "its helpers are shared")]

mod support;

use std::collections::HashSet;
use std::io::{BufRead as _, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

const RUNS: usize = 11;

/// Whether a band near the top of the screen has writing in it, which takes many shades.
fn is_drawn(screen: &impl Connection) -> bool {
    let root = screen.setup().roots[0].root;
    let band = screen
        .get_image(ImageFormat::Z_PIXMAP, root, 0, 50, 400, 250, u32::MAX)
        .unwrap()
        .reply()
        .unwrap()
        .data;
    band.chunks(4).step_by(13).collect::<HashSet<_>>().len() > 8
}

fn main() {
    let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1366x768x24".split(' ');
    let mut server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn().unwrap();
    let display = format!(
        ":{}",
        BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let (screen, data) = (x11rb::connect(Some(&display)).unwrap().0, tempfile::tempdir().unwrap());

    let ours =
        format!("'{}' --data '{}'", env!("CARGO_BIN_EXE_asteroids-lab"), data.path().display());
    let peers = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let mut programs: Vec<_> =
        [ours].into_iter().chain(peers).map(|command| (command, Vec::new(), 0.0)).collect();
    for run in 1..=RUNS {
        for (command, times, memory) in &mut programs {
            let (mut shell, started) = (Command::new("sh"), Instant::now());
            shell
                .args(["-c", &format!("exec {command}")])
                .env("DISPLAY", &display)
                .env_remove("WAYLAND_DISPLAY");
            let mut program = shell.stdout(Stdio::null()).spawn().unwrap();
            while !is_drawn(&screen) {
                assert!(started.elapsed() < Duration::from_secs(20), "{command} draws nothing");
                std::thread::sleep(Duration::from_millis(4));
            }
            times.push(started.elapsed());
            if run == RUNS {
                std::thread::sleep(Duration::from_secs(3));
                *memory = support::mebibytes(program.id());
            }
            program.kill().and_then(|()| program.wait()).unwrap();
            std::thread::sleep(Duration::from_millis(300));
        }
    }
    for (command, mut times, memory) in programs {
        times.sort();
        println!(
            "{:.0?} (from {:.0?} to {:.0?}), then {memory:.0} MiB: {command}",
            times[RUNS / 2],
            times[0],
            times[RUNS - 1]
        );
    }
    server.kill().and_then(|()| server.wait()).unwrap();
}
