/// What is wrong with a name or a number that someone wrote.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadValue {
    #[error("there is no {what} `{name}`{}", choices(.known))]
    Unknown { what: String, name: String, known: Vec<String> },
    #[error("`{text}` could mean two numbers. Write {whole}.{rest} or {whole}{rest}")]
    AmbiguousComma { text: String, whole: String, rest: String },
    #[error("`{0}` is too large")]
    TooLarge(String),
    #[error("`{0}` is not a number. Write one such as 3 or 0.05")]
    NotANumber(String),
    #[error("`{0}` is not a number. Write one such as 0.25 or 1/4")]
    NotAFraction(String),
    #[error("`{name}` cannot be {value}. It takes {limits}")]
    OutOfLimits { name: String, value: String, limits: String },
    #[error("{why}. `{name}` takes {limits}")]
    Unreadable { why: Box<Self>, name: String, limits: String },
}

fn choices(known: &[String]) -> String {
    match known {
        [] => ", or any other".to_owned(),
        known => format!(". Choose from: {}", known.join(", ")),
    }
}
