//! A class's server. It is the only thing in the program that listens, and it does so only once it is started.

mod class;
mod door;
mod for_learners;
mod for_teachers;
mod http;
mod lessons;
mod limits;
mod roll;
mod site;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use class::{Class, Shared};
pub use roll::{Listed, classes, delete, new_folder};
use site::Site;
use tokio::runtime::Runtime;

use super::{Address, Caller};
use crate::classroom::SaveError;
use crate::platform::Folder;

const USUAL_PORT: u16 = 8642;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// How to listen, whichever class it is.
#[derive(Clone, Debug)]
pub struct Network {
    pub bind: IpAddr,
    /// Or else the one that the class had last time, or the next that is free.
    pub port: Option<u16>,
    /// The browser build, if it is not in a usual place.
    pub site: Option<PathBuf>,
}

impl Default for Network {
    fn default() -> Self {
        Self { bind: Ipv4Addr::LOCALHOST.into(), port: None, site: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("this class is running already, in another window or terminal")]
    Running,
    #[error("it cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("{0} has no `{1}`, so it is not the browser build")]
    Site(String, &'static str),
    #[error("the lessons cannot be read: {0}")]
    Lessons(io::Error),
    #[error("{0} Start the class again to go on without it")]
    Damaged(String),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{0}")]
    System(#[from] io::Error),
}

/// It stops, with everything saved, when it is dropped.
pub struct Server {
    shared: Arc<Shared>,
    socket: SocketAddr,
    runtime: Option<Runtime>,
    has_site: bool,
}

impl Server {
    pub const NO_SITE: &str = "Browsers cannot join, because the browser build was not found. Put its folder beside the program as `site`, or make it from the source with `web/build`. The desktop program can join.";

    /// `title` is for a class that is new. Of two `lessons` folders, the later stands.
    pub fn start(
        folder: Folder,
        title: &str,
        lessons: Vec<Folder>,
        network: &Network,
    ) -> Result<Self, ServeError> {
        let site = Site::find(network.site.as_deref())?;
        let mut class = Class::open(folder, title, lessons)?;
        let listener = listen(network, class.roll.port)?;
        let socket = listener.local_addr()?;
        class.set_port(socket.port());
        // Each learner has two connections, and macOS starts a program with room for 256.
        rlimit::increase_nofile_limit(2 * limits::MOST_CONNECTIONS as u64).ok();
        let (has_site, shared) = (site.is_some(), Arc::new(Shared::new(class, site)));
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .max_blocking_threads(4)
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(http::accept(listener, Arc::clone(&shared)));
        let kept = Arc::clone(&shared);
        runtime.spawn(async move {
            loop {
                tokio::time::sleep(SAVE_EVERY).await;
                let shared = Arc::clone(&kept);
                tokio::task::spawn_blocking(move || shared.keep_house()).await.ok();
            }
        });
        Ok(Self { shared, socket, runtime: Some(runtime), has_site })
    }

    pub fn has_site(&self) -> bool {
        self.has_site
    }

    pub fn code(&self) -> String {
        self.shared.class().roll.code.clone()
    }

    /// The teacher's, from this computer.
    pub fn caller(&self) -> Caller {
        let ip = match self.socket.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_unspecified() => std::net::Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        Caller {
            address: SocketAddr::new(ip, self.socket.port()).into(),
            secret: self.shared.class().roll.teacher.clone(),
        }
    }

    /// Where learners may find it, the likeliest first. It lists this computer's interfaces, and asks nobody.
    pub fn addresses(&self) -> Vec<Address> {
        let mut ips: Vec<Ipv4Addr> = Vec::new();
        if self.socket.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            ips.extend(interfaces.iter().filter(|each| each.is_oper_up()).filter_map(|each| {
                match each.ip() {
                    IpAddr::V4(ip) if !ip.is_loopback() => Some(ip),
                    _ => None,
                }
            }));
        }
        // Virtual machines and containers take 172.16/12, and the first address of their network.
        ips.sort_by_key(|ip| (ip.is_link_local(), ip.octets()[3] == 1, ip.octets()[0] == 172));
        let addresses: Vec<Address> =
            ips.into_iter().map(|ip| SocketAddr::from((ip, self.socket.port())).into()).collect();
        if addresses.is_empty() { vec![self.caller().address] } else { addresses }
    }

    /// Waits until the system, or Ctrl+C, asks the program to end.
    pub fn run_until_asked_to_stop(&self) -> io::Result<()> {
        let Some(runtime) = &self.runtime else { return Ok(()) };
        runtime.block_on(async {
            #[cfg(unix)]
            {
                use tokio::signal::unix::{SignalKind, signal};
                let mut terminate = signal(SignalKind::terminate())?;
                tokio::select! { _ = terminate.recv() => Ok(()), asked = tokio::signal::ctrl_c() => asked }
            }
            #[cfg(not(unix))]
            tokio::signal::ctrl_c().await
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The teacher's last command is on its way to the learners.
        std::thread::sleep(Duration::from_millis(100));
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(5));
        }
        self.shared.keep_house();
    }
}

/// A browser keeps its work by address and port, so a class keeps its port if it can.
fn listen(network: &Network, last: Option<u16>) -> Result<TcpListener, ServeError> {
    let bind = |port: u16| {
        let socket = SocketAddr::new(network.bind, port);
        TcpListener::bind(socket).map_err(|error| ServeError::Listen(socket, error))
    };
    match network.port {
        Some(port) => bind(port),
        None => last
            .into_iter()
            .chain(USUAL_PORT..USUAL_PORT + 20)
            .find_map(|port| bind(port).ok())
            .map_or_else(|| bind(0), Ok),
    }
}
