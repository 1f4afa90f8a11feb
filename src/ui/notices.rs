//! What the learner is to be told, until they dismiss it.

#[derive(Default)]
pub struct Notices {
    trouble: Vec<String>,
    news: Option<String>,
}

impl Notices {
    /// The next such news takes its place.
    pub fn tell(&mut self, news: impl Into<String>) {
        self.news = Some(news.into());
    }

    /// For when it is out of date.
    pub fn drop_news(&mut self) {
        self.news = None;
    }

    /// Trouble is not displaced by anything.
    pub fn warn(&mut self, trouble: Option<String>) {
        if let Some(trouble) = trouble.filter(|trouble| !self.trouble.contains(trouble)) {
            self.trouble.push(trouble);
        }
    }

    pub fn text(&self) -> Option<String> {
        let all: Vec<&str> = self.trouble.iter().chain(&self.news).map(String::as_str).collect();
        (!all.is_empty()).then(|| all.join("\n"))
    }
}
