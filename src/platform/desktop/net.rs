//! Calls to a class's server. Nothing else in the program uses a network.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::platform::REPLY_SECS;

/// More than the changes of a whole class, or all its lessons.
const MOST_REPLY_BYTES: u64 = 64 << 20;

/// It goes straight to the address that it is given: through no proxy, and after no redirect.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[expect(
        deprecated,
        reason = "the provider that it recommends needs NASM or CMake on some systems"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    let config = Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(4)))
        .timeout_global(Some(Duration::from_secs(REPLY_SECS)))
        .max_idle_age(Duration::from_secs(5))
        .max_idle_connections(1024)
        .max_idle_connections_per_host(1024)
        .tls_config(tls.build());
    config.build().into()
});

/// Gives the reply's status and its body.
pub async fn post(url: &str, secret: &str, json: &[u8]) -> io::Result<(u16, Vec<u8>)> {
    let request = AGENT.post(url).header("Authorization", format!("Bearer {secret}"));
    let mut reply =
        request.content_type("application/json").send(json).map_err(ureq::Error::into_io)?;
    let body = reply.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_vec();
    Ok((reply.status().as_u16(), body.map_err(ureq::Error::into_io)?))
}

/// For work that has been given to [`super::spawn`].
pub async fn sleep(secs: f64) {
    std::thread::sleep(Duration::from_secs_f64(secs));
}

/// From the system's own generator.
pub fn random_bytes() -> io::Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// The address of the class that has served this page. A desktop's window is no page.
pub fn serving_class() -> Option<String> {
    None
}

/// Only a browser's tab is ever reloaded.
pub fn teacher_of_this_tab() -> Option<String> {
    None
}

pub fn set_teacher_of_this_tab(_: Option<&str>) {}
