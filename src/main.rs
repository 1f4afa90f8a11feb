//! The `asteroids-lab` program.

fn main() -> std::process::ExitCode {
    asteroids_lab::cli::main()
}
