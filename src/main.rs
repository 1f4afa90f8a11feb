//! The `asteroids-lab` program.
// On Windows, no console opens beside the window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    // Commands print in the terminal that started them. A double click has none, which is no fault.
    #[cfg(windows)]
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    asteroids_lab::cli::main()
}
