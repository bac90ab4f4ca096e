//! Lists of edges between named vertices: `a-b, b-c`, or a file with one edge a line.

use std::collections::HashMap;

use crate::failure::{warn, Failure};
use crate::input::cells::{self, Row};
use crate::input::span::{quote, Span};

/// The most vertices that a count on the first line may announce.
const MOST_ANNOUNCED: usize = 1 << 24;
/// What joins two vertices. Where none of these occurs, a hyphen may do so.
const ARROWS: [&str; 6] = ["-->", "->", "--", " - ", "→", "–"];
/// The first rows that are headers.
const HEADERS: [[&str; 2]; 3] = [["from", "to"], ["source", "target"], ["src", "dst"]];

#[derive(Default)]
pub struct EdgeList {
    /// In the order in which they first appear.
    pub names: Vec<String>,
    pub edges: Vec<(usize, usize)>,
    pub vertices: HashMap<String, usize>,
}

/// One piece of a record that is written with arrows.
enum Token<'a> {
    Name(Span<'a>),
    Arrow(Span<'a>),
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')
}

/// The arrows of a text, or `None` if each of its records is two plain cells.
fn arrows_of(records: &[Span<'_>]) -> Option<&'static [&'static str]> {
    let has = |arrow: &str| {
        let outside_quotes = |record: &Span<'_>| {
            record.text().split('"').step_by(2).any(|text| text.contains(arrow))
        };
        records.iter().any(outside_quotes)
    };
    if ARROWS.into_iter().any(has) {
        return Some(&ARROWS);
    }
    // A hyphen that stands beside a word without one is part of a name, as in `New-York Boston`.
    let is_all_edges = |record: &Span<'_>| {
        let mut words = record.text().split(is_gap).filter(|word| !word.is_empty());
        !record.text().contains('-') || words.all(|word| word.contains('-'))
    };
    (has("-") && records.iter().all(is_all_edges)).then_some(&["-"])
}

fn tokens<'a>(mut rest: Span<'a>, arrows: &[&str]) -> Vec<Token<'a>> {
    let arrow_at = |text: &str| arrows.iter().find(|&arrow| text.starts_with(arrow));
    let mut found = Vec::new();
    while let Some(first) = rest.text().chars().next() {
        let text = rest.text();
        let length = if let Some(arrow) = arrow_at(text) {
            found.push(Token::Arrow(rest));
            arrow.len()
        } else if is_gap(first) {
            first.len_utf8()
        } else {
            let mut is_quoted = false;
            let end = text.char_indices().find(|&(at, c)| {
                is_quoted ^= c == '"';
                !is_quoted && (is_gap(c) || arrow_at(&text[at..]).is_some())
            });
            let end = end.map_or(text.len(), |(at, _)| at);
            found.push(Token::Name(rest.slice(0, end).unquoted()));
            end
        };
        rest = rest.from(length);
    }
    found
}

fn is_number(cell: &Span<'_>) -> bool {
    cell.text().bytes().all(|byte| byte.is_ascii_digit())
}

/// How many rows at the top of a file are a title or a header.
fn headings(rows: &[Vec<Span<'_>>]) -> usize {
    let is_header = |index: usize| {
        let words: Vec<String> =
            rows[index].iter().map(|cell| cell.text().to_lowercase()).collect();
        let mut later = rows[index + 1..].iter().flatten();
        HEADERS.iter().any(|header| words == header)
            && !later.any(|cell| words.contains(&cell.text().to_lowercase()))
    };
    let is_title = |row: &Vec<Span<'_>>| row.len() != 2;
    if let Some(first) = rows.iter().position(|row| !is_title(row)).filter(|&row| is_header(row)) {
        return first + 1;
    }
    let texts = rows.iter().take_while(|row| !row.iter().any(is_number)).count();
    let is_over_numbers = texts < rows.len() && rows[texts..].iter().flatten().all(is_number);
    match rows[..texts].iter().flatten().next().filter(|_| is_over_numbers) {
        Some(cell) => {
            warn(&cell.locate("the text above the numbered edges is skipped as a heading"));
            texts
        }
        None => 0,
    }
}

/// The numbers of vertices and of edges, if a record is two numbers.
fn counts(record: Span<'_>) -> Option<(usize, usize)> {
    let words: Vec<Span<'_>> = record.pieces(is_gap).collect();
    let [vertices, edges] = words[..] else {
        return None;
    };
    Some((vertices.text().parse().ok()?, edges.text().parse().ok()?))
}

impl EdgeList {
    /// With `count_first`, the first line gives the numbers of vertices and of edges.
    pub fn read(span: Span<'_>, count_first: bool) -> Result<Self, Failure> {
        let mut records: Vec<Span<'_>> = match span.is_file() {
            true => span.pieces(|_| false).collect(),
            false => span.pieces(|c| matches!(c, ',' | ';')).collect(),
        };
        records.retain(|record| !record.text().chars().all(is_gap));
        let no_edges = || span.error("expected edges, such as a-b, b-c");
        let &first = records.first().ok_or_else(no_edges)?;
        if first.text().contains("graph") && first.text().contains('{') {
            return Err(first.error("this is Graphviz DOT; give only its edges, one a line"));
        }
        if count_first && span.is_file() {
            return Self::counted(first, &records[1..], span);
        }
        if span.is_file() && counts(first).is_some_and(|(_, edges)| edges == records.len() - 1) {
            warn(&first.locate("this line is read as an edge, but it may count the vertices and the edges; if so, add --count-first"));
        }
        let list = Self::of_records(&records, span)?;
        (!list.names.is_empty()).then_some(list).ok_or_else(no_edges)
    }

    fn of_records(records: &[Span<'_>], whole: Span<'_>) -> Result<Self, Failure> {
        let mut list = Self::default();
        match arrows_of(records) {
            Some(arrows) => {
                records.iter().try_for_each(|&record| list.add_chains(record, arrows))?
            }
            None => list.add_rows(records, whole)?,
        }
        list.warn_of_odd_numbers(whole);
        Ok(list)
    }

    /// Names are text, so `1.0` and `01` are not the vertex `1`, and `NaN` is a vertex.
    fn warn_of_odd_numbers(&self, whole: Span<'_>) {
        let is_plain =
            |name: &str| name.parse::<i128>().is_ok_and(|number| number.to_string() == name);
        let is_odd = |name: &&String| {
            let is_missing = name.eq_ignore_ascii_case("n/a");
            let has_digit =
                name.contains(char::is_numeric) && !name.starts_with(char::is_alphabetic);
            !is_plain(name) && (is_missing || has_digit || name.parse::<f64>().is_ok())
        };
        if let Some(odd) = self.names.iter().find(is_odd) {
            if self.names.iter().any(|name| is_plain(name)) {
                let reason =
                    format!("{} is read as a name, apart from the numbered vertices", quote(odd));
                warn(&whole.locate(&reason));
            }
        }
    }

    /// A contest's graph. Its vertices are numbered from 1, unless an edge names vertex 0.
    fn counted(first: Span<'_>, records: &[Span<'_>], whole: Span<'_>) -> Result<Self, Failure> {
        let (vertices, edges) = counts(first)
            .filter(|&(vertices, _)| (1..=MOST_ANNOUNCED).contains(&vertices))
            .ok_or_else(|| {
                first.error("expected the numbers of vertices, from 1 to 2^24, and of edges")
            })?;
        let written = Self::of_records(records, whole)?;
        if written.edges.len() != edges {
            let found = written.edges.len();
            return Err(first.error(format!("the count is {edges}, but {found} edges follow")));
        }
        let least = usize::from(!written.vertices.contains_key("0"));
        let mut list = Self::default();
        for number in least..least + vertices {
            list.vertex(&number.to_string());
        }
        let renumbered = |vertex: usize| {
            let name = &written.names[vertex];
            let reason = || format!("{} is not among these {vertices} vertices", quote(name));
            list.vertices.get(name).copied().ok_or_else(|| first.error(reason()))
        };
        let edges =
            written.edges.iter().map(|&(from, to)| Ok((renumbered(from)?, renumbered(to)?)));
        list.edges = edges.collect::<Result<_, Failure>>()?;
        Ok(list)
    }

    fn vertex(&mut self, name: &str) -> usize {
        if let Some(&vertex) = self.vertices.get(name) {
            return vertex;
        }
        self.vertices.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    fn named(&mut self, name: Span<'_>) -> Result<usize, Failure> {
        let text = name.text();
        if text.contains('\u{fffd}') {
            return Err(name.error("this name is not in UTF-8; save the file in that encoding"));
        }
        // These are signs of another format, such as DOT, JSON or lists of neighbours.
        if text.is_empty() || text.contains(|c: char| c.is_control() || "{}[]()<>=:`\"".contains(c))
        {
            return Err(name.error(format!(
                "{} is no name of a vertex; write each edge as a b, a-b or a -> b",
                quote(text)
            )));
        }
        Ok(self.vertex(text))
    }

    /// A record such as `a -> b -> c, b -> d`, or one vertex alone.
    fn add_chains(&mut self, record: Span<'_>, arrows: &[&str]) -> Result<(), Failure> {
        let tokens = tokens(record, arrows);
        let is_arrow = |index: usize| matches!(tokens.get(index), Some(Token::Arrow(_)));
        for (index, token) in tokens.iter().enumerate() {
            let before = index.wrapping_sub(1);
            match (token, tokens.get(before), tokens.get(index + 1)) {
                (Token::Arrow(_), Some(&Token::Name(from)), Some(&Token::Name(to))) => {
                    let edge = (self.named(from)?, self.named(to)?);
                    self.edges.push(edge);
                }
                (Token::Arrow(arrow), ..) => {
                    return Err(arrow.error("an edge needs a vertex at each end"))
                }
                (&Token::Name(name), None, None) => drop(self.named(name)?),
                (Token::Name(_), ..) if is_arrow(before) || is_arrow(index + 1) => {}
                (Token::Name(name), ..) => {
                    return Err(name.error("this vertex is joined to nothing; write every edge in the same way, and put a name that has spaces in double quotes"));
                }
            }
        }
        Ok(())
    }

    /// Records of two cells each, or of one for a vertex alone.
    fn add_rows(&mut self, records: &[Span<'_>], whole: Span<'_>) -> Result<(), Failure> {
        let cells_of = |&record| {
            let separator = whole.is_file().then(|| cells::separator(record)).flatten();
            Row::new(record, separator).filter(|cell| !cell.text().is_empty()).collect()
        };
        let rows: Vec<Vec<Span<'_>>> = records.iter().map(cells_of).collect();
        let rows = &rows[if whole.is_file() { headings(&rows) } else { 0 }..];
        if let Some(alone) = rows.iter().find(|row| whole.is_file() && row.len() == 1) {
            warn(&alone[0].locate("this line has no edge, and is read as a vertex on its own"));
        }
        for row in rows {
            match row[..] {
                [] => {}
                [alone] => drop(self.named(alone)?),
                [from, to] => {
                    let edge = (self.named(from)?, self.named(to)?);
                    self.edges.push(edge);
                }
                [_, _, third, ..] => {
                    return Err(third.error("an edge is two vertices, and this is a third cell"))
                }
            }
        }
        if self.edges.is_empty() && self.names.len() > 1 && !whole.is_file() {
            warn(
                &whole.locate("these vertices have no edges; write an edge as a b, a-b or a -> b"),
            );
        }
        Ok(())
    }
}
