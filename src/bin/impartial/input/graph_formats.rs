//! The standard formats of graphs: DIMACS and graph6.

use crate::failure::Failure;
use crate::input::edges::EdgeList;
use crate::input::layout::Layout;
use crate::input::span::Span;

const EXPECTED: &str = "expected p edge VERTICES EDGES once, and then e FROM TO for each edge";

pub fn dimacs(text: Span<'_>, layout: &Layout) -> Result<EdgeList, Failure> {
    let mut list = EdgeList::default();
    let mut announced = None;
    for line in text.lines().filter(|line| !line.text().trim_start().starts_with('c')) {
        let words: Vec<&str> = line.text().split_whitespace().take(4).collect();
        let number = |word: &str| word.parse::<usize>().map_err(|_| line.error(EXPECTED));
        match (&words[..], announced) {
            // A line with `n` gives a vertex a weight.
            ([] | ["n", ..], _) => {}
            (["p", _, vertices, edges], None) => {
                list = EdgeList::numbered(1, number(vertices)?)?;
                announced = Some((line, number(edges)?));
            }
            (["e" | "a", from, to, ..], Some(_)) => {
                let ends = list.vertex(from).zip(list.vertex(to));
                let reason = || format!("the vertices are numbered from 1 to {}", list.vertices());
                let (from, to) = ends.ok_or_else(|| line.error(reason()))?;
                list.add_edge(from, to)?;
            }
            _ => return Err(line.error(EXPECTED)),
        }
    }
    let (line, edges) = announced.ok_or_else(|| text.error(EXPECTED))?;
    if edges != list.edges.len() {
        layout.choose(line, "the file is cut short, mend it", "the count of edges is wrong")?;
    }
    Ok(list)
}

/// One line, with six bits in each character: the number of vertices, and then the upper triangle
/// of the adjacency matrix, column by column. Each edge is listed in both directions.
pub fn graph6(text: Span<'_>) -> Result<EdgeList, Failure> {
    let mut lines = text.lines().map(|line| line.trim()).filter(|line| !line.text().is_empty());
    let line = lines.next().unwrap_or(text);
    if let Some(second) = lines.next() {
        return Err(second.error("this is a second graph; give each a file of its own"));
    }
    let bytes = line.text().trim_start_matches(">>graph6<<").as_bytes();
    let (size, matrix) = match bytes {
        [b'~', rest @ ..] if rest.len() >= 3 => rest.split_at(3),
        _ => bytes.split_at(bytes.len().min(1)),
    };
    let six_bits = |byte: u8| usize::from(byte.wrapping_sub(b'?') % 64);
    let vertices = size.iter().fold(0, |number, &byte| number << 6 | six_bits(byte));
    let length = (vertices as u64 * vertices.saturating_sub(1) as u64 / 2).div_ceil(6);
    if matrix.len() as u64 != length || !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) {
        return Err(line.error("this is not a whole graph in graph6"));
    }
    let mut list = EdgeList::numbered(0, vertices)?;
    let pairs = (0..vertices).flat_map(|to| (0..to).map(move |from| (from, to)));
    let bits =
        matrix.iter().flat_map(|&byte| (0..6).rev().map(move |bit| six_bits(byte) >> bit & 1));
    for ((from, to), _) in pairs.zip(bits).filter(|&(_, bit)| bit == 1) {
        list.add_edge(from, to)?;
        list.add_edge(to, from)?;
    }
    Ok(list)
}
