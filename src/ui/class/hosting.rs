//! The classes of this computer, and the server of the one that is running.

use egui::{Button, Sides, Ui};

use crate::classroom::live::server::{self, Listed, Network, Server};
use crate::classroom::live::{Address, Caller, Switch, Teacher};
use crate::classroom::name_key;
use crate::platform::{Folder, Instant, PickedFile, Store};
use crate::ui::context::{Context, Request};
use crate::ui::widgets;
use crate::ui::widgets::entry;

/// How long the learners are given to hear that the class has ended.
const FAREWELL_SECS: f32 = 2.0;
/// A laptop may wake on another network.
const ADDRESSES_LAST_SECS: f32 = 5.0;

#[derive(Default)]
pub struct Hosting {
    pub network: Network,
    /// Besides those that have been opened in the window.
    lessons: Option<Folder>,
    running: Option<Running>,
    /// Read when they are first shown.
    classes: Option<Vec<Listed>>,
    title: String,
    complaint: Option<String>,
}

struct Running {
    server: Server,
    addresses: Vec<Address>,
    listed: Instant,
    ended: Option<Instant>,
}

enum Chosen {
    GoOn,
    Look,
    Delete,
}

impl Hosting {
    pub fn add_lessons(&mut self, folder: Folder) {
        self.lessons = Some(folder);
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn addresses(&self) -> &[Address] {
        self.running.as_ref().map_or(&[], |running| &running.addresses)
    }

    pub fn warning(&self) -> Option<&'static str> {
        self.running.as_ref().filter(|running| !running.server.has_site()).map(|_| Server::NO_SITE)
    }

    pub fn end(&mut self, ui: &Ui) {
        if let Some(running) = &mut self.running {
            running.ended = Some(Instant::now());
            ui.request_repaint_after_secs(FAREWELL_SECS);
        }
    }

    /// For each frame. The server stops once its learners have heard of the end.
    pub fn poll(&mut self, ui: &Ui, teacher: Option<&Teacher>) {
        let Some(running) = &mut self.running else { return };
        if running.listed.elapsed().as_secs_f32() > ADDRESSES_LAST_SECS {
            running.addresses = running.server.addresses();
            running.listed = Instant::now();
        }
        let is_told = teacher.is_none_or(|teacher| teacher.room.has(Switch::Ended));
        if let Some(ended) = running.ended
            && (is_told || ended.elapsed().as_secs_f32() >= FAREWELL_SECS)
        {
            self.running = None;
            self.classes = None;
            ui.request_repaint();
        }
    }

    /// Gives the teacher's way in, once a class has been started.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Caller> {
        let store = context.workbook.store().clone();
        let classes = self.classes.get_or_insert_with(|| server::classes(&store));
        let mut chosen = None;
        for class in classes.iter() {
            chosen = chosen.or(row(ui, class).map(|what| (what, class.clone())));
        }
        let is_started = ui.horizontal(|ui| {
            let edit = entry::line(&mut self.title, "A name, such as Period 3", 60);
            let edit = edit.desired_width((ui.available_width() - 130.0).min(260.0));
            let edit = ui.add(edit).accessible_name("Name of the class");
            ui.add(widgets::primary_if(ui, classes.is_empty(), "Start a class")).clicked()
                || entry::is_entered(&edit)
        });
        if is_started.inner {
            let title = match self.title.trim() {
                "" => format!("Class {}", classes.len() + 1),
                title => title.to_owned(),
            };
            let same =
                classes.iter().find(|class| name_key(&class.title) == name_key(&title)).cloned();
            let new = || Listed { title, learners: 0, folder: server::new_folder(&store) };
            chosen = Some((Chosen::GoOn, same.unwrap_or_else(new)));
        }
        if let Some(why) = &self.complaint {
            widgets::alert(ui, why);
        }
        let (what, Listed { title, folder, .. }) = chosen?;
        self.classes = None;
        ui.request_repaint();
        match what {
            Chosen::GoOn => return self.start(folder, &title, &store),
            Chosen::Look => {
                context.ask(Request::Receive(vec![PickedFile::of_folder(&folder, &title)]))
            }
            Chosen::Delete => {
                self.complaint = server::delete(&folder)
                    .err()
                    .map(|why| format!("{title} was not deleted: {why}."))
            }
        }
        None
    }

    fn start(&mut self, folder: Folder, title: &str, store: &Store) -> Option<Caller> {
        // It has to be there, to be watched for lessons that are opened during the class.
        store.lessons().with_lock(|| ());
        let lessons = [store.lessons()].into_iter().chain(self.lessons.clone()).collect();
        let started = Server::start(folder, title, lessons, &self.network);
        self.complaint =
            started.as_ref().err().map(|why| format!("The class did not start: {why}."));
        let server = started.ok()?;
        let caller = server.caller();
        self.title.clear();
        let addresses = server.addresses();
        self.running = Some(Running { addresses, server, listed: Instant::now(), ended: None });
        Some(caller)
    }
}

fn row(ui: &mut Ui, Listed { title, learners, .. }: &Listed) -> Option<Chosen> {
    let go_on = |ui: &mut Ui| {
        ui.add(widgets::primary(ui, &format!("Go on with {title}")).truncate())
            .clicked()
            .then_some(Chosen::GoOn)
    };
    let others = |ui: &mut Ui| {
        let consequence = format!(
            "Delete {title} for good, with your comments and its copies of the learners’ work? That cannot be undone."
        );
        let delete = ui.button("Delete…").accessible_name(format!("Delete {title}"));
        let is_deleted = widgets::is_confirmed(&delete, &consequence, "Yes, delete it");
        let look = ui
            .add_enabled(*learners > 0, Button::new(format!("Work of {learners}")))
            .accessible_name(format!("Work of {title}"));
        is_deleted.then_some(Chosen::Delete).or(look.clicked().then_some(Chosen::Look))
    };
    let (first, second) = Sides::new().shrink_left().truncate().show(ui, go_on, others);
    first.or(second)
}
