//! Who may need the teacher.

const SAME_MISTAKE_SECS: f64 = 4.0 * 60.0;
const QUIET_SECS: f64 = 8.0 * 60.0;

/// Each has how long it has been so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    Asked { minutes: u32 },
    SameMistake { minutes: u32, words: String },
    Quiet { minutes: u32 },
}

impl Need {
    /// Each is the time since it began, for a learner who is here.
    pub fn of(
        help_secs: Option<f64>,
        mistake: Option<(f64, &str)>,
        quiet_secs: f64,
    ) -> Option<Self> {
        let minutes = |secs: f64| (secs / 60.0) as u32;
        match (help_secs, mistake) {
            (Some(secs), _) => Some(Self::Asked { minutes: minutes(secs) }),
            (_, Some((secs, words))) if secs >= SAME_MISTAKE_SECS => {
                Some(Self::SameMistake { minutes: minutes(secs), words: words.to_owned() })
            }
            _ => (quiet_secs >= QUIET_SECS).then(|| Self::Quiet { minutes: minutes(quiet_secs) }),
        }
    }

    /// Sorts the most pressing first, and of one kind the longest.
    pub fn rank(&self) -> (u8, std::cmp::Reverse<u32>) {
        let (kind, minutes) = match *self {
            Self::Asked { minutes } => (0, minutes),
            Self::SameMistake { minutes, .. } => (1, minutes),
            Self::Quiet { minutes } => (2, minutes),
        };
        (kind, std::cmp::Reverse(minutes))
    }
}
