//! Boxes for one line of typing.

use egui::{Align2, Key, Response, TextEdit, Ui};

use crate::lesson::Answer;
use crate::quantity::{BadValue, number};

/// It is as wide as it can be, unless it is given a width.
pub fn line<'a>(text: &'a mut String, hint: &str, most_letters: usize) -> TextEdit<'a> {
    let edit = TextEdit::singleline(text).hint_text(hint).char_limit(most_letters);
    edit.desired_width(f32::INFINITY).align(Align2::LEFT_CENTER)
}

pub fn is_entered(edit: &Response) -> bool {
    edit.lost_focus() && edit.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// What a box for a number holds.
pub struct Number {
    pub answer: Option<Answer>,
    /// A lone sign or point that is still being typed gets none.
    pub complaint: Option<BadValue>,
    pub is_entered: bool,
}

/// With its `unit` after it.
pub fn number(ui: &mut Ui, name: &str, typed: &mut String, unit: &str) -> Number {
    let edit = ui.add(line(typed, "Your answer", 24).desired_width(110.0)).accessible_name(name);
    // In a row that wraps, an empty label would send the next widget back to the row's start.
    if !unit.is_empty() {
        ui.label(unit);
    }
    let read = number::parse_fraction(number::without_unit(typed, unit));
    let is_written = typed.trim().len() > usize::from(edit.has_focus());
    Number {
        answer: read.as_ref().ok().copied().map(Answer::Number),
        complaint: if is_written { read.err() } else { None },
        is_entered: is_entered(&edit),
    }
}
