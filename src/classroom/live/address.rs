//! Where a class is, and the two links that lead to it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::platform;

/// An `http` or `https` address that ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is not a class’s address. One looks like 192.168.1.20:8642")]
pub struct BadAddress;

impl Address {
    /// As people copy it from a board: with or without `http://`, with spaces, or with a link's ending.
    pub fn read(text: &str) -> Result<Self, BadAddress> {
        let text =
            text.split(['#', '?']).next().unwrap_or_default().replace(char::is_whitespace, "");
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", &text));
        let scheme = scheme.to_lowercase();
        let rest = rest.trim_end_matches("index.html").trim_end_matches(['/', '.']);
        let uri: http::Uri = format!("{scheme}://{rest}/").parse().map_err(|_| BadAddress)?;
        let authority = uri.authority().ok_or(BadAddress)?;
        let has_a_sound_port = authority.port().is_some() || authority.as_str() == authority.host();
        if !["http", "https"].contains(&scheme.as_str())
            || authority.host().is_empty()
            || authority.as_str().contains('@')
            || !has_a_sound_port
        {
            return Err(BadAddress);
        }
        Ok(Self(uri.to_string()))
    }

    /// That of the class that has served this page.
    pub fn of_this_page() -> Option<Self> {
        Self::read(&platform::serving_class()?).ok()
    }

    /// The least that a browser needs to have typed.
    pub fn short(&self) -> &str {
        self.0.trim_start_matches("http://").trim_end_matches('/')
    }
}

impl From<std::net::SocketAddr> for Address {
    fn from(socket: std::net::SocketAddr) -> Self {
        Self(format!("http://{socket}/"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassLink {
    Join {
        address: Address,
        code: String,
    },
    /// A browser sends no fragment, so the secret is in no server's log.
    Teach {
        address: Address,
        secret: String,
    },
}

impl ClassLink {
    pub fn read(text: &str) -> Option<Self> {
        let (address, fragment) = text.trim().split_once('#')?;
        let (kind, word) = fragment.split_once('=')?;
        let address = if address.is_empty() {
            Address::of_this_page()?
        } else {
            Address::read(address).ok()?
        };
        let word = word.chars().take_while(char::is_ascii_alphanumeric).take(64).collect();
        match kind {
            "join" => Some(Self::Join { address, code: word }),
            "teach" => Some(Self::Teach { address, secret: word }),
            _ => None,
        }
    }
}

impl fmt::Display for ClassLink {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Join { address, code } => write!(out, "{address}#join={code}"),
            Self::Teach { address, secret } => write!(out, "{address}#teach={secret}"),
        }
    }
}

/// A class code without the case, the spaces and the dashes that people add.
pub(super) fn tidy_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).take(16).collect::<String>().to_uppercase()
}

/// 128 bits from the system's generator.
pub(super) fn fresh_secret() -> std::io::Result<String> {
    Ok(format!("{:032x}", u128::from_le_bytes(platform::random_bytes()?)))
}
