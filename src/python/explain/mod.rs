//! Python's errors, as sentences that a beginner can act on.

mod exception;
mod syntax;

pub use exception::{OWN_WORDS, Raised, exception};
pub use syntax::{open_brackets, placeholder, syntax};

use crate::platform::Why;

pub fn stop(why: &Why) -> String {
    match why {
        Why::TooSlow => "This was stopped, because it took more than 1 second. Look for a loop that never ends, or a huge number.".to_owned(),
        Why::GaveUp => "This was stopped, because it went on for too long. Look for a loop that never ends, or a huge number.".to_owned(),
        Why::TooMuchMemory => "This was stopped, because it asked for more than 256 MiB of memory. Look for a huge list or number.".to_owned(),
        Why::TooDeep => "This was stopped, because things are nested inside one another too deeply.".to_owned(),
        Why::Broken(cause) => format!("Python could not run this: {cause}."),
    }
}
