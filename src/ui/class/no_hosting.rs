//! A browser cannot listen, so it cannot start a class. `hosting.rs` is the same for a desktop.
#![expect(clippy::unused_self, reason = "a desktop has a server to keep")]

use egui::Ui;

use crate::classroom::live::{Address, Caller, Teacher};
use crate::platform::Folder;
use crate::ui::context::Context;

#[derive(Default)]
pub struct Hosting;

impl Hosting {
    pub fn add_lessons(&mut self, _: Folder) {}

    pub fn is_running(&self) -> bool {
        false
    }

    pub fn addresses(&self) -> &[Address] {
        &[]
    }

    pub fn warning(&self) -> Option<&'static str> {
        None
    }

    pub fn end(&mut self, _: &Ui) {}

    pub fn poll(&mut self, _: &Ui, _: Option<&Teacher>) {}

    pub fn show(&mut self, ui: &mut Ui, _: &mut Context) -> Option<Caller> {
        ui.weak("A class is started in the desktop program, or on the school’s server with “asteroids-lab serve”.");
        None
    }
}
