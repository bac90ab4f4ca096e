//! `--modules`: what code that is written later may ask of some modules or items.

use std::collections::BTreeSet;

use crate::bundle::implicit::{EXTRAS, ROWS};
use crate::bundle::library::{Kind, Library, Unit};
use crate::bundle::modules::ROOT;
use crate::bundle::reach::{Demand, Reach};
use crate::input::suggest;

/// A module's path, and those of the modules above it.
fn with_parents(path: &str) -> impl Iterator<Item = String> + '_ {
    path.match_indices("::").map(|(end, _)| path[..end].to_owned()).chain([path.to_owned()])
}

/// Every public item, as a module and a name.
fn public_items(library: &Library) -> impl Iterator<Item = (usize, String)> + '_ {
    let modules = (0..library.modules.len()).filter(|&module| library.modules[module].is_public);
    modules
        .flat_map(|module| library.public_names(module).into_iter().map(move |name| (module, name)))
        .filter(|(module, name)| library.names.flat(*module, name).is_some())
}

/// Asks for all that is public in a module, or for one public item, given by its path or last name.
fn ask(library: &Library, wanted: &str, demand: &mut Demand) -> Result<(), String> {
    let suffix = format!("::{}", wanted.to_lowercase());
    let ends_so = |path: &str| format!("::impartial::{}", path.to_lowercase()).ends_with(&suffix);
    // `solver` is the module of that name, and not also `misere::solver`.
    let is_whole_path = library.modules.iter().any(|module| module.path == wanted);
    let matches = |path: &str| if is_whole_path { path == wanted } else { ends_so(path) };
    let mut known = Vec::new();
    let mut asked = BTreeSet::new();
    for (module, name) in public_items(library) {
        let home = library.names.homes[&name];
        let mut paths: Vec<String> = with_parents(&library.modules[home].path).collect();
        paths.extend(with_parents(&library.modules[module].path));
        paths.push(
            format!("{}::{name}", library.modules[module].path).trim_start_matches("::").to_owned(),
        );
        if paths.iter().any(|path| matches(path)) {
            demand.exports.insert((module, name));
            asked.insert(home);
        }
        known.extend(paths);
    }
    for (index, module) in library.modules.iter().enumerate() {
        let row = ROWS.iter().position(|row| row.module() == Some(&module.path));
        // A template of `nimber` has its arithmetic, and one that has tuples' moves has tuples.
        let is_named = matches(&module.path)
            || module.path.starts_with("nimber") && matches("nimber")
            || row.is_some() && asked.contains(&index);
        if is_named && (row.is_some() || EXTRAS.contains(&module.path.as_str())) {
            asked.insert(index);
            demand.rows.extend(row);
        }
    }
    if asked.is_empty() {
        let hint = suggest::hint(wanted, known.iter().map(String::as_str));
        return Err(format!("the library has no module or item {wanted:?}{hint}"));
    }
    demand.template.get_or_insert_with(BTreeSet::new).extend(asked);
    Ok(())
}

pub fn demand(library: &Library, names: &[String]) -> Result<Demand, String> {
    let mut demand = Demand::default();
    demand.rows.extend((0..ROWS.len()).filter(|&row| ROWS[row].is_standard));
    for name in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
        ask(library, name, &mut demand)?;
    }
    // Its games must be playable, and the trait is what makes them so.
    let reach = Reach::new(library, &demand);
    let is_game = |unit: &Unit| match &unit.kind {
        Kind::Impl { subject, of_trait: Some(name), .. } => {
            name == "ImpartialGame"
                && library.names.homes.contains_key(subject)
                && reach.has(subject)
        }
        _ => false,
    };
    if library.units.iter().any(is_game) {
        demand.exports.insert((ROOT, "ImpartialGame".to_owned()));
    }
    // Whatever came along can be named too.
    let reach = Reach::new(library, &demand);
    let along: Vec<_> = public_items(library).filter(|(_, name)| reach.has(name)).collect();
    demand.exports.extend(along);
    Ok(demand)
}
