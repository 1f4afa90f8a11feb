//! Every request that a class's server takes. Each is JSON, posted to its path with a bearer secret.

use std::collections::BTreeMap;
use std::io;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Asked, Room, Summons, Switch};
use crate::classroom::{Feedback, Work};
use crate::lesson::{Lesson, course};

pub const MOST_LEARNERS: usize = 200;

pub trait Request: Serialize + DeserializeOwned {
    /// Below the class's address.
    const PATH: &'static str;
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! requests {
    ($($request:ty: $path:literal -> $reply:ty,)*) => {
        $(impl Request for $request {
            const PATH: &'static str = $path;
            type Reply = $reply;
        })*
        pub const PATHS: &[&str] = &[$($path),*];
    };
}

requests! {
    Knock: "api/join" -> (),
    Listen: "api/learner/listen" -> Heard,
    Tell: "api/learner/tell" -> Told,
    LearnersLessons: "api/learner/lessons" -> Vec<LessonFile>,
    Watch: "api/teacher/watch" -> Seen,
    Fetch: "api/teacher/work" -> Work,
    Command: "api/teacher/command" -> (),
    TeachersLessons: "api/teacher/lessons" -> Vec<LessonFile>,
}

/// The body of every reply whose status is not 200.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("That is not this class’s code")]
    WrongCode,
    #[error("The teacher has closed this class to newcomers")]
    DoorClosed,
    #[error("This class has {MOST_LEARNERS} learners, which is the limit")]
    Full,
    #[error("A name has 1 to 80 letters")]
    BadName,
    /// With what both screens show, so that the teacher agrees to the right one.
    #[error("This name is in the class already. The teacher is being asked whether it is yours")]
    Waiting(String),
    /// The server has forgotten a claim that was not agreed to.
    #[error("Someone else in the class has this name")]
    NameTaken,
    #[error("The teacher has removed you from this class")]
    Removed,
    #[error("The class at this address does not know you")]
    Stranger,
    #[error("There have been too many tries. Wait a few seconds")]
    TooFast,
    #[error("That is more than a class takes. A workbook may be 8 MiB")]
    TooLarge,
    #[error(
        "The class did not understand the request. It may run another version of Asteroids Lab"
    )]
    Malformed,
    #[error("The teacher’s computer cannot save the class just now")]
    Unsaved,
    #[error("The class’s server has been started again")]
    Restarted,
}

/// How far a client has followed the class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    /// New each time that the server starts.
    pub run: String,
    pub change: u64,
}

/// The learner makes their own secret, so a knock that is repeated takes no second seat.
#[derive(Debug, Serialize, Deserialize)]
pub struct Knock {
    pub code: String,
    pub name: String,
}

/// It is answered when there is something new, or after a while.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listen {
    pub since: Cursor,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Heard {
    pub cursor: Cursor,
    pub room: Room,
    pub feedback: Feedback,
    /// The id of the last call for help that the teacher has dealt with.
    pub helped: String,
    /// It changes when they do.
    pub lessons: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// As a link names it. It is empty once the learner has left.
    pub place: String,
    /// The id of a call for help.
    pub help: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tell {
    /// The run that has had all the work but for these changes. With none, `work` is all of it.
    pub run: Option<String>,
    pub work: Work,
    pub presence: Presence,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Told {
    pub run: String,
    /// In answer to all of the work: what the class's copy has besides.
    pub missing: Work,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LearnersLessons {}

/// With the answers of their quizzes.
#[derive(Debug, Serialize, Deserialize)]
pub struct TeachersLessons {}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonFile {
    pub file: String,
    pub text: String,
    /// In base64, by the names that the lesson gives them.
    pub pictures: BTreeMap<String, String>,
}

impl LessonFile {
    pub fn read(&self) -> Lesson {
        course::from_bytes(&self.file, self.text.as_bytes()).with_pictures(|file| {
            let packed = self.pictures.get(file).ok_or(io::ErrorKind::NotFound)?;
            STANDARD.decode(packed).map_err(io::Error::other)
        })
    }
}

/// It is answered when there is something new, or after a while.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Watch {
    pub since: Cursor,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Seen {
    pub cursor: Cursor,
    pub room: Room,
    pub code: String,
    /// Why the class is not being saved.
    pub trouble: Option<String>,
    /// It changes when they do.
    pub lessons: String,
    /// Those that have changed.
    pub seats: Vec<SeatNews>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SeatNews {
    pub seat: usize,
    pub name: String,
    pub file: String,
    pub is_removed: bool,
    /// While they are here.
    pub place: Option<String>,
    /// Since they came, or last did anything new.
    pub quiet_secs: f64,
    /// Since they asked.
    pub help_secs: Option<f64>,
    /// See [`Refusal::Waiting`].
    pub claims: Vec<String>,
    pub feedback: Feedback,
    /// `None` if there are too many to send, so that the whole has to be fetched.
    pub changes: Option<Work>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fetch {
    pub seat: usize,
}

/// Each says how things are to be, so that it does no harm to send one twice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    Summon(Summons),
    Set { switch: Switch, on: bool },
    Ask { key: String, asked: Asked },
    Release { quiz: String, on: bool },
    Remark { seat: usize, feedback: Feedback },
    Helped { seat: usize },
    Claim { seat: usize, claim: String, is_agreed: bool },
    Remove { seat: usize },
    End,
}
