//! One request to a class's server, and how a client stands with it.

use super::Address;
use super::protocol::{Refusal, Request};
use crate::platform::{self, Instant};

#[derive(Clone, Debug)]
pub struct Caller {
    pub address: Address,
    pub secret: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    #[error("No class answers at that address")]
    Unreachable,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    #[default]
    Connecting,
    Live,
    Lost(CallError),
}

impl Caller {
    pub async fn call<R: Request>(&self, request: &R) -> Result<R::Reply, CallError> {
        let json = serde_json::to_vec(request).map_err(|_| Refusal::Malformed)?;
        let url = format!("{}{}", self.address, R::PATH);
        match platform::post(&url, &self.secret, &json).await.map_err(|_| CallError::Unreachable)? {
            (200, body) => serde_json::from_slice(&body).map_err(|_| CallError::Unreachable),
            (_, body) => {
                Err(serde_json::from_slice(&body)
                    .map_or(CallError::Unreachable, CallError::Refused))
            }
        }
    }
}

/// Waits the longer, the longer it is since the server last answered.
pub(super) async fn back_off(answered: Instant) {
    platform::sleep((answered.elapsed().as_secs_f64() / 20.0).clamp(0.3, 10.0)).await;
}
