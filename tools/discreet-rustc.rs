//! Wraps rustc for `tools/build`. RustPython's build script writes down every environment variable,
//! secrets and paths too, to be compiled into the program. This empties that list first.

use std::fs::File;
use std::io::{self, Write as _};
use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> io::Result<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if std::env::var("CARGO_CRATE_NAME").is_ok_and(|name| name == "rustpython_vm") {
        let folder = std::env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
        let path = Path::new(&folder).join("env_vars.rs");
        // With a later date, cargo would build the crate again each time.
        let date = path.metadata()?.modified()?;
        let mut file = File::create(path)?;
        file.write_all(b"sysvars! {}")?;
        file.set_modified(date)?;
    }
    let rustc = arguments.next().ok_or(io::ErrorKind::InvalidInput)?;
    let status = Command::new(rustc).args(arguments).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
