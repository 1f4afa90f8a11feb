//! Markdown events to cells.

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Cell, Face, Lab, Paragraph, Span, plain_text, slug};
use crate::quantity::Role;

pub fn cells(file_name: &str, text: &str) -> Vec<Cell> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_SMART_PUNCTUATION;
    // `[speed]` is a link that nothing defines, so its name can pick a role.
    let role_link = |link: BrokenLink<'_>| {
        Role::from_name(&link.reference).map(|role| (role.name().into(), "".into()))
    };
    let mut reader = Reader { file_name, text, ..Reader::default() };
    for (event, range) in
        Parser::new_with_broken_link_callback(text, options, Some(role_link)).into_offset_iter()
    {
        reader.take(event, range.start);
    }
    reader.end_paragraph();
    reader.cells
}

#[derive(Default)]
struct Reader<'a> {
    file_name: &'a str,
    text: &'a str,
    cells: Vec<Cell>,
    spans: Vec<Span>,
    bold: usize,
    italic: usize,
    role: Option<Role>,
    quotes: usize,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    table: Option<Vec<Vec<Vec<Span>>>>,
    /// The language and the text of the open code block.
    fence: Option<(String, String)>,
}

impl Reader<'_> {
    fn take(&mut self, event: Event<'_>, offset: usize) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag, offset),
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => {
                match &mut self.fence {
                    Some((_, code)) => code.push_str(&text),
                    None => self.push(&text, self.face()),
                }
            }
            Event::Code(text) => self.push(&text, Face::Code),
            Event::DisplayMath(tex) if self.table.is_none() => {
                self.end_paragraph();
                self.cells.push(Cell::Math(tex.trim().to_owned()));
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => self.push(&tex, Face::Math),
            Event::SoftBreak => self.push(" ", self.face()),
            Event::HardBreak => self.push("\n", self.face()),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { dest_url, .. } => self.role = Role::from_name(&dest_url),
            Tag::TableHead | Tag::TableRow => self.table.get_or_insert_default().push(Vec::new()),
            Tag::Image { .. } | Tag::TableCell => {}
            block => {
                // The text of a tight list's item has no paragraph around it to end it.
                self.end_paragraph();
                self.start_block(block);
            }
        }
    }

    fn start_block(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}.", std::mem::replace(next, *next + 1)),
                    _ => "•".to_owned(),
                });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                self.fence = Some((language.trim().to_lowercase(), String::new()));
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.fence = Some(Default::default()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, offset: usize) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Link => self.role = None,
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_paragraph(),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) => {
                let spans = std::mem::take(&mut self.spans);
                self.cells.push(Cell::Heading {
                    level: level as u8,
                    id: format!("#{}", slug(&plain_text(&spans))),
                    spans,
                });
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(std::mem::take(&mut self.spans));
                }
            }
            TagEnd::Table => self.cells.extend(self.table.take().map(Cell::Table)),
            TagEnd::CodeBlock => {
                let cell =
                    self.fence.take().map(|(language, text)| self.fenced(&language, &text, offset));
                self.cells.extend(cell);
            }
            _ => {}
        }
    }

    fn fenced(&self, language: &str, text: &str, offset: usize) -> Cell {
        if language != "lab" {
            return Cell::Code { python: language == "python", text: text.trim_end().to_owned() };
        }
        match Lab::parse(text) {
            Ok(lab) => Cell::Lab(Box::new(lab)),
            Err(fault) => {
                let lines_before = |text: &str, offset: usize| text[..offset].matches('\n').count();
                let within = fault.offset.map_or(0, |offset| 1 + lines_before(text, offset));
                let line = 1 + lines_before(self.text, offset) + within;
                Cell::Fault(format!("{}:{line}: {}", self.file_name, fault.message))
            }
        }
    }

    fn face(&self) -> Face {
        match (self.bold, self.italic) {
            (0, 0) => Face::Regular,
            (0, _) => Face::Italic,
            _ => Face::Bold,
        }
    }

    fn push(&mut self, text: &str, face: Face) {
        match self.spans.last_mut() {
            Some(last) if face != Face::Math && (last.face, last.role) == (face, self.role) => {
                last.text.push_str(text);
            }
            _ => self.spans.push(Span { text: text.to_owned(), face, role: self.role }),
        }
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            self.cells.push(Cell::Paragraph(Paragraph {
                spans,
                depth: self.lists.len(),
                marker: self.marker.take(),
                quoted: self.quotes > 0,
            }));
        }
    }
}
