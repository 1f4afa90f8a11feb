//! Asking a live class for a seat. Nothing is sent before Join is pressed.

use egui::{Response, Ui};

use super::name_box::NameBox;
use super::{focus_first, title};
use crate::classroom::live::{self, Address, CallError, ClassLink, Membership};
use crate::classroom::{Claim, OpenWorkbook};
use crate::platform::{HAS_PATHS, Task};
use crate::ui::context::{Context, Request};
use crate::ui::widgets::entry;
use crate::ui::{waker, widgets};

pub struct Join {
    address: String,
    /// A class's own page knows where that is, until it has moved.
    asks_address: bool,
    code: String,
    name: NameBox,
    asking: Option<Task<Result<Membership, CallError>>>,
    complaint: Option<String>,
}

fn line(ui: &mut Ui, name: &str, hint: &str, text: &mut String) -> Response {
    title(ui, name);
    ui.add(entry::line(text, hint, 300)).accessible_name(name)
}

impl Join {
    pub fn new(address: Option<Address>, code: String, workbook: &OpenWorkbook) -> Self {
        let last = || Membership::all_of(workbook).pop().map(|last| last.address);
        Self {
            asks_address: address.is_none() || HAS_PATHS,
            address: address
                .or_else(last)
                .map(|address| address.short().to_owned())
                .unwrap_or_default(),
            code,
            name: NameBox::new(workbook),
            asking: None,
            complaint: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        self.take_reply(ui, context);
        let address = self.asks_address.then(|| {
            line(ui, "Address", "As on the board, such as 192.168.1.20:8642", &mut self.address)
        });
        if let Some(ClassLink::Join { address, code }) = ClassLink::read(&self.address) {
            address.short().clone_into(&mut self.address);
            self.code = code;
        }
        let code = line(ui, "Class code", "Six letters and digits", &mut self.code);
        title(ui, "Your name");
        let name = self.name.show(ui);
        let boxes: Vec<(&Response, bool)> = address
            .iter()
            .map(|edit| (edit, self.address.is_empty()))
            .chain([(&code, self.code.is_empty()), (&name, true)])
            .collect();
        let is_entered = boxes.iter().any(|(edit, _)| entry::is_entered(edit));
        if !ui.input(|input| input.pointer.any_down())
            && let Some((first, _)) = boxes.iter().find(|&&(_, is_empty)| is_empty)
        {
            focus_first(first);
        }
        if let Some(outcome) = self.name.ask(ui, &mut context.workbook) {
            self.complaint = outcome.err().map(|why| format!("{why}."));
        }
        ui.weak("Your teacher will see this workbook as you work: your name, answers, code and programs, and which page you are on. You can leave at any time, in the Class tab.");
        let is_ready = self.asking.is_none()
            && !self.code.trim().is_empty()
            && self.name.claim(&context.workbook) == Some(Claim::Owner);
        let button = widgets::primary(ui, if self.asking.is_some() { "Joining…" } else { "Join" });
        if ui.add_enabled(is_ready, button).clicked() || (is_entered && is_ready) {
            self.ask(ui, &mut context.workbook);
        }
        if let Some(why) = &self.complaint {
            widgets::alert(ui, why);
        }
    }

    fn ask(&mut self, ui: &Ui, workbook: &mut OpenWorkbook) {
        self.complaint = None;
        let address = match Address::read(&self.address) {
            Ok(address) => address,
            Err(why) => return self.complaint = Some(format!("{why}.")),
        };
        self.name.settle(workbook);
        match live::join(address, &self.code, workbook, waker(ui)) {
            Ok(task) => self.asking = Some(task),
            Err(error) => {
                self.complaint =
                    Some(format!("This computer could not make a secret to join with: {error}."))
            }
        }
    }

    fn take_reply(&mut self, ui: &Ui, context: &mut Context) {
        let Some(reply) = self.asking.as_ref().and_then(Task::poll) else { return };
        self.asking = None;
        match reply {
            Ok(membership) => {
                context.ask(Request::TakeSeat(membership));
                ui.close();
            }
            Err(why @ CallError::Unreachable) => {
                self.asks_address = true;
                self.complaint = Some(format!(
                    "{why}. Check it against the board, and that you are on the school’s network."
                ));
            }
            Err(why) => self.complaint = Some(format!("{why}.")),
        }
    }
}
