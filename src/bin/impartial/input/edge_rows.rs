//! Edges as people write them: `a-b, b-c` in an argument, or an edge a row in a file.

use crate::failure::Failure;
use crate::input::edges::{check_size, EdgeList};
use crate::input::graph_formats::{dimacs, graph6};
use crate::input::layout::{Format, Layout};
use crate::input::number::{is_missing, is_number};
use crate::input::span::Span;
use crate::input::table::{cells, is_index, pieces, Row, Table};

const NO_EDGE: &str = "expected two vertices, with a weight in every row or in none; \
    the top of the file may need --header or --count-first";

/// If a text starts with what joins two vertices, the rest.
type Joint = fn(&str) -> Option<&str>;

const ENDS_EDGE: fn(char) -> bool = |c| matches!(c, ',' | ';');
const HYPHEN: Joint = |text| text.strip_prefix('-');
const ARROW: Joint =
    |text| ["-->", "->", "--", " - ", "→", "–"].iter().find_map(|arrow| text.strip_prefix(arrow));

fn has(text: Span<'_>, joint: Joint) -> bool {
    text.text().contains(['-', '→', '–']) && text.split(joint).nth(1).is_some()
}

/// In a row of two cells, or of two and a weight, a hyphen is part of a name.
fn is_chain(row: &Row<'_>) -> bool {
    !row.is_csv() && (has(row.span, ARROW) || has(row.span, HYPHEN) && !is_pair(row))
}

fn is_pair(row: &Row<'_>) -> bool {
    row.width() == 2 || row.width() == 3 && (is_number(row.cell(2)) || row.cell(2) == "{}")
}

fn add_vertex(list: &mut EdgeList, name: &str, row: &Row<'_>) -> Result<usize, Failure> {
    // In plain text these are signs of another format, such as DOT, JSON or lists of neighbours.
    let is_foreign = |c: char| c.is_control() || !row.is_csv() && "{}[]()<>=:`\"".contains(c);
    if name.contains('\u{fffd}') {
        return Err(row.error(name, "is not in UTF-8; save the file in that encoding"));
    } else if name.is_empty() || name.starts_with("# ") || name.contains(is_foreign) {
        return Err(row.error(name, "is no name of a vertex; write each edge as a b or a -> b"));
    }
    list.add_vertex(name)
}

/// Adds chains such as `a -> b -> c`.
fn add_chains(list: &mut EdgeList, row: &Row<'_>, joint: Joint) -> Result<(), Failure> {
    for chain in pieces(row.span, ENDS_EDGE) {
        let mut previous = None;
        for name in chain.split(joint) {
            if cells(name).nth(1).is_some() || !has(chain, joint) {
                return Err(name.error("write every edge in full, and quote a name with spaces"));
            }
            let vertex = add_vertex(list, name.unquoted().text(), row)?;
            previous.replace(vertex).map_or(Ok(()), |from| list.add_edge(from, vertex))?;
        }
    }
    Ok(())
}

fn add_rows(mut list: EdgeList, table: Table<'_>) -> Result<EdgeList, Failure> {
    let mut edge_width = None;
    let mut hyphen = None;
    for row in table.rows() {
        let width = row.width();
        if is_chain(&row) {
            let has_arrow = has(row.span, ARROW);
            hyphen = hyphen.or((!has_arrow).then_some(row.span));
            add_chains(&mut list, &row, if has_arrow { ARROW } else { HYPHEN })?;
        } else if width == 1 && edge_width != Some(3) {
            add_vertex(&mut list, row.cell(0), &row)?;
        } else if is_pair(&row) && *edge_width.get_or_insert(width) == width {
            let from = add_vertex(&mut list, row.cell(0), &row)?;
            let to = add_vertex(&mut list, row.cell(1), &row)?;
            list.add_edge(from, to)?;
        } else {
            return Err(row.span.error(NO_EDGE));
        }
    }
    match hyphen.filter(|_| list.names().any(|name| name.contains('-'))) {
        Some(row) => Err(row.error("this may be a name or an edge; write \"a-b\" or a -> b")),
        None => Ok(list),
    }
}

/// The number of vertices, if a row counts those and the `edges` of a list, as in contests.
fn counted_vertices(row: &Row<'_>, list: &EdgeList, edges: usize) -> Option<usize> {
    let vertices: usize = row.cell(0).parse().ok()?;
    let edges = edges.to_string();
    let is_counted = |name: &str| name == edges || name.parse().is_ok_and(|n: usize| n <= vertices);
    let has_edges = row.width() == 1 || row.cells().skip(1).any(|cell| cell == edges);
    (has_edges && list.names().all(is_counted)).then_some(vertices)
}

/// A contest's graph. Its vertices are numbered from 1, unless an edge names vertex 0.
fn counted(first: &Row<'_>, rest: Table<'_>) -> Result<EdgeList, Failure> {
    let written = add_rows(EdgeList::default(), rest)?;
    let edges = written.edges.len();
    let misfit = || first.span.error(format!("these counts do not fit the {edges} edges below"));
    let vertices = counted_vertices(first, &written, edges).ok_or_else(misfit)?;
    let least = usize::from(written.vertex("0").is_none());
    drop(written);
    let list = add_rows(EdgeList::numbered(least, vertices)?, rest)?;
    (list.vertices() == vertices).then_some(list).ok_or_else(misfit)
}

/// The rows that cannot be edges: those down to `from,to`, or a row of text above numbers.
fn headings(table: Table<'_>) -> usize {
    let is_from_to = |row: Row<'_>| row.cells().take(2).map(str::to_lowercase).eq(["from", "to"]);
    if let Some(titles) = table.rows().take_while(Row::is_text).take(100).position(is_from_to) {
        return titles + 1;
    }
    let first = table.rows().next().filter(|row| row.is_text() && !is_chain(row));
    let numbers_start = if first.as_ref().is_some_and(|row| row.width() == 3) { 2 } else { 0 };
    let has_numbers = |row: Row<'_>| row.cells().skip(numbers_start).all(is_number);
    let mut below = table.rows().skip(1).peekable();
    usize::from(first.is_some() && below.peek().is_some() && below.all(has_numbers))
}

/// Whether the first row has only names of its own, or is unlike the numbered rows below it.
fn stands_apart(first: &Row<'_>, rest: Table<'_>) -> bool {
    let is_new = |name: &str| rest.rows().all(|row| row.cell(0) != name && row.cell(1) != name);
    let Some(second) = rest.rows().next().filter(|_| !is_chain(first)) else { return false };
    match rest.rows().all(|row| is_number(row.cell(0))) {
        true => !is_number(first.cell(0)) || first.width() < second.width(),
        false => first.cells().take(first.width().min(2)).all(is_new),
    }
}

/// Refuses names that may stand for something else.
fn check_names(list: &EdgeList, text: Span<'_>, layout: &Layout) -> Result<(), Failure> {
    let is_csv = layout.format_of(text) == Format::Csv;
    let is_plain = |name: &str| name.parse::<i128>().is_ok_and(|n| n.to_string() == name);
    let is_numbered = list.names().any(is_plain);
    let is_odd =
        |name: &&str| is_missing(name) || is_numbered && is_number(name) && !is_plain(name);
    // Names that are really edges, as in `a-b, b-c`, never come again.
    let is_joined = |vertex: usize| list.name(vertex).contains(['-', ' ']);
    let is_disjoint = list.vertices() == 2 * list.edges.len();
    let is_edge = |&(from, to): &(usize, usize)| {
        is_joined(from) && (is_disjoint && is_joined(to) || is_number(list.name(to)))
    };
    let (name, other) = match list.names().find(is_odd) {
        Some(odd) => (odd, "it is a missing value, or a number written oddly, mend it"),
        None if list.edges.is_empty() && (list.vertices() > 1 || text.file.is_some()) => {
            (list.name(0), "there are edges, write them as a-b; a file may need --format graph6")
        }
        None if list.vertices() > 1 && !is_csv && list.edges.iter().all(is_edge) => {
            (list.name(0), "it is an edge, give each edge a line of its own")
        }
        None => return Ok(()),
    };
    layout.choose(text.find(name), other, "it is the name of a vertex")
}

/// `has_start` says that play is confined to what some named vertices can reach.
pub fn read(text: Span<'_>, layout: &Layout, has_start: bool) -> Result<EdgeList, Failure> {
    check_size(text.text().lines().count())?;
    let table = match layout.format_of(text) {
        Format::Dimacs => return dimacs(text, layout),
        Format::Graph6 => return graph6(text),
        Format::Csv => Table::delimited(text)?,
        Format::Text => Table::plain(text),
    };
    if text.file.is_none() {
        let add = |list, piece| add_rows(list, Table::plain(piece));
        let list = pieces(text, ENDS_EDGE).try_fold(EdgeList::default(), add)?;
        return check_names(&list, text, layout).map(|()| list);
    }
    let above = layout.header.unwrap_or_else(|| if layout.as_is { 0 } else { headings(table) });
    let body = table.skip(above).without_footer(layout.footer);
    let first = body.rows().next().ok_or_else(|| text.error("expected edges, such as a b"))?;
    let rest = body.skip(1);
    if layout.count_first {
        return counted(&first, rest);
    }
    let header = table.rows().take(above).last().filter(|header| header.width() > 1);
    let is_misplaced = |header: &Row<'_>| {
        let [one, two] = [0, 1].map(|index| header.cell(index).to_lowercase());
        let has_index = first.width() == 3 && (header.width() == 2 || is_index(&one));
        has_index || matches!(&one[..], "to" | "target" | "weight") || two == "weight"
    };
    let list = add_rows(EdgeList::default(), body)?;
    if counted_vertices(&first, &list, list.edges.len().saturating_sub(1)).is_some() {
        layout.choose(first.span, "it counts the vertices, add --count-first", "it is data")?;
    } else if header.is_none() && !has_start && stands_apart(&first, rest) {
        let other = format!("it is a title or a header, add --header={}", above + 1);
        layout.choose(first.span, &other, "it is data")?;
    } else if let Some(header) = header.filter(is_misplaced) {
        layout.choose(header.span, "the edges are in other columns, put them first", "not")?;
    }
    check_names(&list, text, layout).map(|()| list)
}
