//! A live class with no window.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::classroom::live::ClassLink;
use crate::classroom::live::server::{Network, Server};
use crate::platform::Folder;

#[derive(clap::Args)]
#[command(next_help_heading = "For a live class")]
pub struct NetworkArguments {
    /// The address to listen on, such as 127.0.0.1 behind a proxy [default: all of this computer's]
    #[arg(long, global = true, value_name = "ADDRESS", value_parser = ip_address)]
    bind: Option<IpAddr>,
    /// The port, or 0 for any [default: the class's last, or else 8642]
    #[arg(long, global = true, value_name = "N")]
    port: Option<u16>,
    /// The browser build [default: `site` beside the program, or `web/dist`]
    #[arg(long, global = true, value_name = "DIR")]
    site: Option<PathBuf>,
}

fn ip_address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']'])
        .parse()
        .map_err(|_| "it is an address such as 127.0.0.1. The port goes after `--port`")
}

impl From<NetworkArguments> for Network {
    fn from(NetworkArguments { bind, port, site }: NetworkArguments) -> Self {
        Self { bind: bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port, site }
    }
}

pub fn run(
    dir: &Path,
    lessons: Option<&Path>,
    network: &Network,
    mut out: impl Write,
) -> Result<(), Failure> {
    super::lessons::load(lessons)?;
    let title = std::path::absolute(dir)?
        .file_name()
        .unwrap_or("Class".as_ref())
        .to_string_lossy()
        .into_owned();
    let lessons = lessons.map(Folder::at).into_iter().collect();
    let server = Server::start(Folder::at(dir), &title, lessons, network);
    let server = server.map_err(|why| format!("the class did not start: {why}"))?;
    let address = server.addresses().swap_remove(0);
    let teacher = ClassLink::Teach { address: address.clone(), secret: server.caller().secret };
    // Whoever reads only the first lines must not stop the class.
    writeln!(out, "{address}\n{teacher}\nClass code: {}", server.code())
        .and_then(|()| out.flush())
        .ok();
    if !server.has_site() {
        writeln!(io::stderr(), "{}", Server::NO_SITE).ok();
    }
    Ok(server.run_until_asked_to_stop()?)
}
