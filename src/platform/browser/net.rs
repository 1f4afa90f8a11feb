//! Calls to a class's server. Nothing else in the program uses a network.

use std::io;

use js_sys::{Array, Uint8Array};

use super::{host, io_error};
use crate::platform::REPLY_SECS;

/// Gives the reply's status and its body.
pub async fn post(url: &str, secret: &str, json: &[u8]) -> io::Result<(u16, Vec<u8>)> {
    let reply = host::post(url, secret, json, REPLY_SECS as f64).await.map_err(io_error)?;
    let reply = Array::from(&reply);
    Ok((reply.get(0).as_f64().unwrap_or_default() as u16, Uint8Array::new(&reply.get(1)).to_vec()))
}

/// For work that has been given to [`super::spawn`].
pub async fn sleep(secs: f64) {
    host::sleep(secs).await;
}

/// From the system's own generator.
pub fn random_bytes() -> io::Result<[u8; 16]> {
    host::random_bytes(16).map_err(io_error)?[..].try_into().map_err(io::Error::other)
}
