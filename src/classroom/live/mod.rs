//! The live class: a server on the teacher's side, and the two kinds of client.

mod address;
mod attention;
mod call;
mod learner;
mod membership;
pub mod protocol;
mod room;
#[cfg(not(target_family = "wasm"))]
pub mod server;
mod teacher;

pub use address::{Address, BadAddress, ClassLink};
pub use attention::Need;
pub use call::{CallError, Caller, Contact};
pub use learner::{Learner, LearnerNews, join};
pub use membership::Membership;
pub use room::{Asked, Room, Summons, Switch};
pub use teacher::{Seat, Teacher};

pub(super) const MEMBERSHIPS: &str = "memberships.json";
/// What a class's folder holds, beside its workbooks and its remarks.
pub(super) const ROLL: &str = "class.json";
pub(super) const REMOVED_EXTENSION: &str = "removed";
