//! A solved graph in Graphviz's DOT language.

use crate::error::Error;
use crate::graph::edges::Graph;
use crate::graph::retrograde::LoopyOutcome;

/// Text for a quoted string of DOT, where backslashes and character entities have a meaning.
fn as_dot_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\\' => escaped += "\\\\",
            '"' => escaped += "\\\"",
            '&' => escaped += "&amp;",
            '\n' => escaped += "\\n",
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

impl Graph {
    /// The graph in Graphviz's DOT language. `label` gives the text of a vertex, which is shown as
    /// it is.
    ///
    /// Below its text each vertex has its Grundy value, or its outcome if the graph has a cycle.
    /// Lost vertices are shaded, drawn ones are dashed, and winning moves are bold.
    ///
    /// # Errors
    ///
    /// [`Error::AllocationFailed`] if the system refuses the memory to solve the graph.
    pub fn to_dot(&self, mut label: impl FnMut(usize) -> String) -> Result<String, Error> {
        let values = match self.grundy_values() {
            Err(Error::Cycle { .. }) => None,
            values => Some(values?),
        };
        let solved = self.retrograde()?;
        let mut dot = "digraph game {\n  node [shape=box];\n  edge [color=gray55];\n".to_owned();
        for vertex in 0..self.vertices() {
            let outcome = solved.outcome(vertex)?;
            let verdict = match &values {
                Some(values) => format!("*{}", values[vertex]),
                None => outcome.to_string(),
            };
            let style = match outcome {
                LoopyOutcome::Loss => ", style=filled, fillcolor=lightskyblue",
                LoopyOutcome::Draw => ", style=dashed",
                LoopyOutcome::Win => "",
            };
            let text = as_dot_text(&label(vertex));
            dot += &format!("  {vertex} [label=\"{text}\\n{verdict}\"{style}];\n");
        }
        for (from, to) in self.edges() {
            let wins = solved.outcome(to)? == LoopyOutcome::Loss;
            let style = if wins { " [color=black, penwidth=2.5]" } else { "" };
            dot += &format!("  {from} -> {to}{style};\n");
        }
        Ok(dot + "}\n")
    }
}
