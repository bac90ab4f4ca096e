//! The shape of the source: its layers, its types and its manual.

use std::fs;
use std::path::{Path, PathBuf};

/// The library's files, each with its path below `src`.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(crate::ROOT).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| path.is_file() && !path.starts_with(root.join("bin")))
        .map(|path| (path.strip_prefix(&root).unwrap().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn modules_use_only_their_own_layer_and_those_above_it() {
    let rows = include_str!("../docs/architecture.md").lines().filter(|row| row.starts_with("| `"));
    let layers: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let layer = |module: &str| {
        let found = layers.iter().position(|layer| layer.contains(&module));
        found.unwrap_or_else(|| panic!("{module} is not in the table of layers"))
    };
    for (path, text) in sources() {
        let own = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for rest in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(layer(used) <= layer(own), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn engines_and_their_results_can_cross_threads() {
    use impartial::games::{coins::Turn, Chomp, Cram, Drawing, Kayles, Ordinal};
    use impartial::{graph, heap, misere, sum, Error, Limits, Search, Solver};

    fn crosses<T: Send + Sync + Unpin + 'static>() {}
    crosses::<(Solver<Kayles>, Search<Cram>, sum::Sum<Solver<Chomp>>, Limits, Error)>();
    crosses::<(heap::HeapTable, heap::Periodic<u8>, graph::Graph, graph::Retrograde)>();
    crosses::<(misere::MisereSolver<Kayles>, misere::Forms, misere::Quotient, misere::Genus)>();
    crosses::<(Turn, Drawing, Ordinal)>();
}

#[test]
fn every_page_is_in_rustdoc_and_its_links_work_in_both_places() {
    let manual = include_str!("../src/manual.rs");
    let docs = Path::new(crate::ROOT).join("docs");
    for entry in docs.read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.ends_with(".md") {
            continue;
        }
        assert!(manual.contains(&format!("\"{name}\"")), "{name} is not in src/manual.rs");
        let text = fs::read_to_string(docs.join(&name)).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let prose: String = prose.split('`').step_by(2).collect();
        assert!(!prose.contains("]("), "{name} has an inline link");
        for label in prose.split("][").skip(1).map(|rest| rest.split(']').next().unwrap()) {
            assert!(text.contains(&format!("\n[{label}]: {label}.md\n")), "{name}: {label}");
            assert!(docs.join(format!("{label}.md")).exists(), "{name}: {label}");
            assert!(manual.contains(&format!("[{label}]: crate::manual::")), "{name}: {label}");
        }
    }
}
