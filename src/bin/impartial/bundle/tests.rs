//! Each public method must bring all that it needs, with no help from a compiler.

use std::collections::BTreeSet;

use crate::bundle::calls::Call;
use crate::bundle::library::{Kind, Library};
use crate::bundle::reach::{Demand, Reach};
use crate::bundle::size::Room;
use crate::bundle::{compiler, emit};

#[test]
#[ignore = "compiles about 500 bundles"]
fn each_public_method_compiles_alone() {
    let library = Library::load(false);
    let mut failures = Vec::new();
    for module in (0..library.modules.len()).filter(|&module| library.modules[module].is_public) {
        for name in library.public_names(module) {
            let is_own = |parent: usize| match &library.units[parent].kind {
                Kind::Impl { subject, .. } => *subject == name,
                _ => library.units[parent].name == name,
            };
            let methods = library.units.iter().filter(|unit| {
                matches!(unit.kind, Kind::Method { scope: None, .. })
                    && unit.parent.is_some_and(is_own)
            });
            for method in methods.map(|unit| unit.name.as_str()).chain([""]) {
                let exports = [(module, name.clone())].into();
                let demand =
                    Demand { exports, calls: [Call::any(method)].into(), ..Demand::default() };
                let contents =
                    emit::contents(&Reach::new(&library, &demand), &BTreeSet::new(), Room::Short);
                let program = format!("fn main() {{}}\n{}", emit::module(&contents, "impartial"));
                let report = compiler::check(&program, compiler::EDITIONS[0]).unwrap();
                if !report.compiles {
                    failures.push(format!("{name}::{method}: {:.200}", report.errors));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
