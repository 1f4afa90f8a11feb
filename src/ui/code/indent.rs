//! Turns Enter, Tab, Home and Backspace into the typing that they stand for in Python.

use egui::text::{CCursor, CCursorRange};
use egui::{Event, Id, Key, TextEdit, Ui};

const INDENT: &str = "    ";

/// What is done to each of the selected lines.
#[derive(Clone, Copy)]
enum Rewrite {
    Indent,
    Outdent,
    /// If all are comments already, they become code again.
    Comment,
}

impl Rewrite {
    fn apply(self, text: &str) -> String {
        let filled = || text.split('\n').filter(|line| !line.trim().is_empty());
        let margin = filled()
            .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
            .min()
            .unwrap_or_default();
        let are_comments = filled().all(|line| line.trim_start().starts_with('#'));
        let rewritten = |line: &str| match self {
            Self::Indent => format!("{INDENT}{line}"),
            Self::Outdent => line
                .strip_prefix(INDENT)
                .or(line.strip_prefix('\t'))
                .unwrap_or(line.trim_start())
                .to_owned(),
            Self::Comment if line.trim().is_empty() => line.to_owned(),
            Self::Comment if are_comments => {
                line.replacen(if line.trim_start().starts_with("# ") { "# " } else { "#" }, "", 1)
            }
            Self::Comment => format!("{}# {}", &line[..margin], &line[margin..]),
        };
        text.split('\n').map(rewritten).collect::<Vec<_>>().join("\n")
    }
}

/// For the editor with this `id`, before it is shown. Esc sets `leaving`, and typing clears it.
pub fn take_keys(ui: &Ui, id: Id, code: &mut String, leaving: &mut bool) {
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    let Some(range) = state.cursor.char_range() else { return };
    let [from, to] = range
        .sorted_cursors()
        .map(|cursor| code.char_indices().nth(cursor.index.0).map_or(code.len(), |(byte, _)| byte));
    let line_start = code[..from].rfind('\n').map_or(0, |newline| newline + 1);
    // The line up to the cursor, as it will be once the events before each one have been taken.
    let (mut line, mut selected) = (code[line_start..from].to_owned(), from != to);
    let (mut events, mut shift) = (Vec::new(), None);
    for mut event in ui.input_mut(|input| std::mem::take(&mut input.events)) {
        // A tab would look like four spaces, and not line up with them.
        if let Event::Paste(text) = &mut event {
            *text = text.replace('\t', INDENT);
        }
        let pressed = if let Event::Key { key, pressed: true, modifiers, .. } = event {
            Some((key, modifiers))
        } else {
            None
        };
        match pressed {
            Some((Key::Escape, _)) => *leaving = true,
            Some((Key::Tab, _)) if *leaving => events.push(event),
            Some((Key::Tab, modifiers)) if modifiers.shift || code[from..to].contains('\n') => {
                shift = Some(if modifiers.shift { Rewrite::Outdent } else { Rewrite::Indent })
            }
            // Typing before the indent would take the line out of its block.
            Some((Key::Home, modifiers))
                if modifiers.is_none() && !line.trim_start().is_empty() && events.is_empty() =>
            {
                let text = line_start + line.len() - line.trim_start().len();
                state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
                    code[..text].chars().count(),
                ))));
                state.clone().store(ui, id);
                line.truncate(text - line_start);
            }
            Some((Key::Slash, modifiers)) if modifiers.command => shift = Some(Rewrite::Comment),
            Some((Key::Tab, _)) => {
                events.push(Event::Text(INDENT[line.chars().count() % INDENT.len()..].to_owned()))
            }
            Some((Key::Enter, _)) => {
                // Undo goes back a line at a time, however fast they were typed.
                let mut undoer = state.undoer();
                undoer.add_undo(&(range, code.clone()));
                state.set_undoer(undoer);
                let opens_block =
                    line.split('#').next().unwrap_or_default().trim_end().ends_with(':');
                line = format!(
                    "{}{}",
                    &line[..line.len() - line.trim_start().len()],
                    if opens_block { INDENT } else { "" }
                );
                events.push(Event::Paste(format!("\n{line}")));
                continue;
            }
            Some((Key::Backspace, modifiers))
                if !selected
                    && modifiers.is_none()
                    && !line.is_empty()
                    && line.bytes().all(|byte| byte == b' ') =>
            {
                let spaces = (line.len() - 1) % INDENT.len() + 1;
                line.truncate(line.len() - spaces);
                events.extend(std::iter::repeat_n(event, spaces));
            }
            _ => events.push(event),
        }
        if let Some(Event::Text(text)) =
            events.last().filter(|_| pressed.is_none_or(|(key, _)| key == Key::Tab))
        {
            *leaving = false;
            selected = false;
            line.push_str(text);
        }
    }
    ui.input_mut(|input| input.events = events);

    if let Some(rewrite) = shift {
        let end = code[to..].find('\n').map_or(code.len(), |newline| to + newline);
        let end = if selected && code[..to].ends_with('\n') { to - 1 } else { end };
        let lines = rewrite.apply(&code[line_start..end]);
        let first = code[..line_start].chars().count();
        let last = CCursor::new(first + lines.chars().count());
        code.replace_range(line_start..end, &lines);
        state.cursor.set_char_range(Some(CCursorRange::two(
            if selected { CCursor::new(first) } else { last },
            last,
        )));
        state.store(ui, id);
    }
}
