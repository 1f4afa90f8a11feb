//! Words, lists, tables and formulas.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use maud::{Markup, PreEscaped, html};

use super::Reader;
use crate::lesson::{Face, Link, Paragraph, Span};
use crate::python::Client;
use crate::quantity::Role;

pub struct Writer<'a> {
    pub python: &'a Client,
    pub reader: Reader,
    math: Option<LatexToMathML>,
}

impl<'a> Writer<'a> {
    pub fn new(reader: Reader, python: &'a Client) -> Self {
        let macros = Role::NAMED.map(|(name, _)| (name.to_owned(), "{#1}".to_owned())).into();
        Self {
            python,
            reader,
            math: LatexToMathML::new(MathCoreConfig { macros, ..MathCoreConfig::default() }).ok(),
        }
    }

    /// A formula that MathML cannot be made of is shown as it was typed.
    pub fn math(&self, tex: &str, display: MathDisplay) -> Markup {
        let converted =
            self.math.as_ref().and_then(|math| math.convert_with_local_state(tex, display).ok());
        converted
            .map_or_else(|| html! { code.tex { (tex) } }, |converted| PreEscaped(converted.mathml))
    }

    pub fn spans(&self, spans: &[Span]) -> Markup {
        html! {
            @for span in spans {
                @let text = &span.text;
                @match (span.face, span.role) {
                    _ if let Some(Link::Web(address)) = &span.link => a href=(address) rel="noreferrer" { (text) },
                    (Face::Math, _) => (self.math(text, MathDisplay::Inline)),
                    (Face::Code, _) => code { (text) },
                    (_, Some(role)) => b class=(role.name()) { (text) },
                    (Face::Bold, None) => strong { (text) },
                    (Face::Italic, None) => em { (text) },
                    (Face::Regular, None) => (text),
                }
            }
        }
    }

    pub fn heading(&self, level: u8, spans: &[Span], lead: &str) -> Markup {
        let text = html! { (lead) (self.spans(spans)) };
        html! { @match level { 1 => h1 { (text) }, 2 => h2 { (text) }, _ => h3 { (text) } } }
    }

    /// Paragraphs that follow one another, and lie inside at least `depth` lists.
    pub fn paragraphs(&self, paragraphs: &[&Paragraph], depth: usize) -> Markup {
        let listed = |paragraph: &Paragraph| paragraph.depth > depth;
        let starts_item =
            |paragraph: &Paragraph| paragraph.depth == depth + 1 && paragraph.marker.is_some();
        html! {
            @for group in paragraphs.chunk_by(|a, b| listed(a) && listed(b)) {
                @if listed(group[0]) {
                    @let items = html! {
                        @for item in group.chunk_by(|_, next| !starts_item(next)) {
                            li { (self.paragraphs(item, depth + 1)) }
                        }
                    };
                    @let marker = group[0].marker.as_deref().unwrap_or_default();
                    @match marker.trim_end_matches('.').parse::<u64>() {
                        Ok(first) => ol start=(first) { (items) },
                        Err(_) => ul { (items) },
                    }
                } @else if group[0].quoted {
                    blockquote { (self.spans(&group[0].spans)) }
                } @else {
                    p { (self.spans(&group[0].spans)) }
                }
            }
        }
    }

    pub fn table(&self, rows: &[Vec<Vec<Span>>]) -> Markup {
        html! {
            table {
                @for (index, row) in rows.iter().enumerate() {
                    tr {
                        @for cell in row {
                            @if index == 0 { th scope="col" { (self.spans(cell)) } } @else { td { (self.spans(cell)) } }
                        }
                    }
                }
            }
        }
    }
}
