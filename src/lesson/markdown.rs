//! Markdown events to cells.

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::fences::{Fence, Fences};
use super::{About, Block, Cell, Face, Link, Paragraph, Picture, Section, Span, plain_text, slug};
use crate::quantity::{Role, find_name};

const MAX_CELLS: usize = 500;
const MAX_NESTING: usize = 32;

/// What the lesson says of itself and its cells, or the one fault of a file past a limit.
pub fn read(text: &str) -> Result<(About, Vec<Cell>), Cell> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_SMART_PUNCTUATION
        | Options::ENABLE_HEADING_ATTRIBUTES;
    // Further down, two rules with words between them are prose.
    let front_matter = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let options = if text.starts_with("---") || text.starts_with("+++") {
        options | front_matter
    } else {
        options
    };
    // `[speed]` is a link that nothing defines, so its name can pick a role.
    let role_link = |link: BrokenLink<'_>| {
        Role::from_name(&link.reference).map(|role| (role.name().into(), "".into()))
    };
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
    let (mut reader, mut depth) = (Reader::default(), 0);
    for (event, range) in
        Parser::new_with_broken_link_callback(text, options, Some(role_link)).into_offset_iter()
    {
        reader.line = 1 + line_starts.partition_point(|&start| start <= range.start);
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        reader.take(event);
        if depth > MAX_NESTING {
            let message = format!("the nesting is deeper than {MAX_NESTING} levels");
            return Err(Cell::fault(reader.line, message));
        }
        if reader.cells.len() > MAX_CELLS {
            let message = format!("there are more than {MAX_CELLS} cells. Split the lesson in two");
            return Err(Cell::fault(reader.line, message));
        }
    }
    reader.end_paragraph();
    reader.cells.extend(reader.fences.finish());
    Ok((reader.fences.about, reader.cells))
}

/// The spans of a sentence or two, such as a question.
pub fn inline(text: &str) -> Vec<Span> {
    // On one line, and after a first word, nothing in it can start a block.
    let line =
        format!("x {}", text.split_whitespace().collect::<Vec<_>>().join(" ").replace("$$", "$"));
    let first = read(&line).ok().and_then(|(_, cells)| cells.into_iter().next());
    let Some(Block::Paragraph(Paragraph { mut spans, .. })) = first.map(|cell| cell.block) else {
        return vec![Span::plain(text)];
    };
    let added = spans[0].text.len().min(2);
    spans[0].text.replace_range(..added, "");
    spans.retain(|span| !span.text.is_empty());
    spans
}

/// The same for each of several, which blank lines part.
pub fn paragraphs(text: &str) -> Vec<Vec<Span>> {
    text.split("\n\n").map(inline).filter(|spans| !spans.is_empty()).collect()
}

#[derive(Default)]
struct Reader {
    /// Of the current event.
    line: usize,
    /// Of the first of `spans`.
    first_line: usize,
    cells: Vec<Cell>,
    fences: Fences,
    /// With the level of the heading that opened it.
    section: (Section, u8),
    spans: Vec<Span>,
    in_heading: bool,
    bold: usize,
    italic: usize,
    role: Option<Role>,
    link: Option<Link>,
    /// The address of the one whose description is being read.
    picture: Option<String>,
    /// They follow the cell that is being read.
    faults: Vec<String>,
    quotes: usize,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    table: Option<Vec<Vec<Vec<Span>>>>,
    fence: Option<Fence>,
}

impl Reader {
    fn take(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => {
                match &mut self.fence {
                    Some(fence) => fence.text.push_str(&text),
                    None => self.push(&text, self.face()),
                }
            }
            Event::Code(text) => self.push(&text, Face::Code),
            Event::DisplayMath(tex) if self.table.is_none() && !self.in_heading => {
                self.end_paragraph();
                self.add(self.line, Block::Math(tex.trim().to_owned()));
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
            Tag::Link { dest_url, .. } => {
                self.role = Role::from_name(&dest_url);
                self.link = Link::new(&dest_url);
                if self.role.is_none() && self.link.is_none() {
                    self.faults.push(format!("the link to `{dest_url}` cannot be followed. A link starts with https:// or asteroids-lab:"));
                }
            }
            Tag::Image { .. } if self.table.is_some() || self.in_heading => {
                self.faults.push("a picture needs a line of its own".to_owned())
            }
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.picture = Some(dest_url.into_string());
            }
            Tag::TableHead | Tag::TableRow => self.table.get_or_insert_default().push(Vec::new()),
            Tag::TableCell => {}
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
            Tag::CodeBlock(kind) => {
                let language = match kind {
                    CodeBlockKind::Fenced(language) => language.trim().to_lowercase(),
                    CodeBlockKind::Indented => String::new(),
                };
                self.fence = Some(Fence { language, text: String::new(), line: self.line });
            }
            Tag::Heading { level, classes, attrs, .. } => {
                // `{teacher}` without its dot must hide the notes all the same.
                let classes: Vec<_> =
                    classes.into_iter().chain(attrs.into_iter().map(|(name, _)| name)).collect();
                self.start_section(level as u8, classes.first().map(AsRef::as_ref))
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::MetadataBlock(_) => self.spans.clear(),
            TagEnd::Link => {
                self.role = None;
                self.link = None;
            }
            TagEnd::Image => {
                if let Some(address) = self.picture.take() {
                    let picture =
                        Picture::new(&address, plain_text(&std::mem::take(&mut self.spans)));
                    self.add(
                        self.line,
                        picture.map_or_else(|why| Block::Fault(why.to_string()), Block::Picture),
                    );
                }
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_paragraph(),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) => {
                let spans = std::mem::take(&mut self.spans);
                let id = format!("#{}", slug(&plain_text(&spans)));
                self.add(self.line, Block::Heading { level: level as u8, id, spans });
                self.in_heading = false;
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(std::mem::take(&mut self.spans));
                }
            }
            TagEnd::Table => {
                let rows = self.table.take().unwrap_or_default();
                self.add(self.line, Block::Table(rows));
            }
            TagEnd::CodeBlock => {
                for cell in self.fences.read(self.fence.take().unwrap_or_default()) {
                    self.add(cell.line, cell.block);
                }
            }
            _ => {}
        }
    }

    /// A heading with a class opens a section, which lasts until a heading of its level or above.
    fn start_section(&mut self, level: u8, class: Option<&str>) {
        self.in_heading = true;
        if level <= self.section.1 {
            self.section = Default::default();
        }
        match class.map(|class| find_name("kind of section", class, ["further", "teacher"])) {
            Some(Ok(0)) if self.section.0 == Section::Core => {
                self.section = (Section::Further(self.cells.len()), level)
            }
            Some(Ok(1)) => self.section = (Section::Teacher, level),
            Some(Err(why)) => self.add(self.line, Block::Fault(why.to_string())),
            _ => {}
        }
    }

    fn add(&mut self, line: usize, block: Block) {
        self.cells.push(Cell { block, line, section: self.section.0 });
        for why in std::mem::take(&mut self.faults) {
            self.add(line, Block::Fault(why));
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
        if self.spans.is_empty() {
            self.first_line = self.line;
        }
        match self.spans.last_mut() {
            Some(last)
                if face != Face::Math
                    && (last.face, last.role, &last.link) == (face, self.role, &self.link) =>
            {
                last.text.push_str(text);
            }
            _ => self.spans.push(Span {
                text: text.to_owned(),
                face,
                role: self.role,
                link: self.link.clone(),
            }),
        }
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        if spans.iter().any(|span| !span.text.trim().is_empty()) {
            let marker = self.marker.take();
            let paragraph =
                Paragraph { spans, depth: self.lists.len(), marker, quoted: self.quotes > 0 };
            self.add(self.first_line, Block::Paragraph(paragraph));
        }
    }
}
