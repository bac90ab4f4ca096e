//! Making the name `impartial` resolve in a solution whose text may not change.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::Visit;
use syn::Item;

use crate::bundle::library::name;
use crate::bundle::solution::{library_paths, paths_from};
use crate::bundle::tokens::{each_word, imports, is_member, starts_with_colons, Path};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The library is `mod impartial`, which only the file's top level can see by that name.
    Module,
    /// `extern crate self as impartial` makes the name global. It then means the file's top
    /// level, which imports the library's items.
    Alias,
    /// As `Alias`, with the solution in a module of its own, because its top level would clash
    /// with those items.
    Wrapped,
}

/// Finds out whether the library is named where `mod impartial` would be out of sight.
#[derive(Default)]
struct Hidden(bool);

impl Visit<'_> for Hidden {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.0 |= !library_paths(&item.to_token_stream()).is_empty();
    }
}

fn needs_global_name(file: &syn::File, tokens: &TokenStream) -> bool {
    let (mut hidden, mut has_modules) = (Hidden::default(), false);
    hidden.visit_file(file);
    each_word(tokens, &mut |before, word, after| {
        has_modules |= word == "mod";
        hidden.0 |= word == "impartial" && is_member(before) && starts_with_colons(after);
    });
    // A macro may be expanded inside a module, or expand to one.
    let in_macro = |item: &Item| matches!(item, Item::Macro(item) if !library_paths(&item.mac.tokens).is_empty());
    hidden.0 || has_modules && file.items.iter().any(in_macro)
}

/// A path into the library that would mean something else at the solution's top level.
fn clash<'a>(file: &syn::File, uses: &'a [Path], exports: &[String]) -> Option<&'a Path> {
    let (mut taken, mut own_glob) = (BTreeSet::new(), false);
    for item in &file.items {
        match item {
            Item::Use(item) => {
                for path in imports(item) {
                    let ours = path.segments.first().is_some_and(|first| first == "impartial");
                    match path.name() {
                        None if ours => own_glob |= path.segments.len() == 1,
                        // The one name that the library's top level shares with a standard module.
                        None => drop(taken.insert("Error".to_owned())),
                        Some(_) if ours && path.alias.is_none() => {}
                        Some(name) => drop(taken.insert(name)),
                    }
                }
            }
            Item::Mod(item) => drop(taken.insert(item.ident.to_string())),
            item => taken.extend(name(item).map(|name| name.0.to_string())),
        }
    }
    // A module cannot import all of itself, and in a glob of the top level the solution's own
    // items would hide the library's.
    uses.iter().find(|path| match path.segments.get(1) {
        Some(item) => taken.contains(&item.to_string()),
        None => path.glob && (own_glob || exports.iter().any(|name| taken.contains(name))),
    })
}

impl Layout {
    /// `exports` are the public names of the library's top level.
    pub fn choose(
        file: &syn::File,
        tokens: &TokenStream,
        uses: &[Path],
        exports: &[String],
    ) -> syn::Result<Self> {
        if !needs_global_name(file, tokens) {
            return Ok(Self::Module);
        }
        let Some(path) = clash(file, uses, exports) else {
            return Ok(Self::Alias);
        };
        match paths_from(tokens, |word| word == "crate").first() {
            None => Ok(Self::Wrapped),
            Some(own) => {
                let line = path.segments[0].span().start().line;
                let reason = format!("write super:: or self:: for crate:: here. An inner module uses the library, and the import on line {line} clashes with the top level, so the solution has to move into a module");
                Err(syn::Error::new(own.segments[0].span(), reason))
            }
        }
    }

    pub fn module_name(self) -> &'static str {
        if self == Self::Module {
            "impartial"
        } else {
            "impartial_library"
        }
    }

    pub fn join(self, solution: &str, library: &str) -> String {
        let alias = "extern crate self as impartial;\n#[allow(unused_imports)]\nuse crate::impartial_library::*;\n";
        match self {
            Self::Module => format!("{solution}\n{library}"),
            Self::Alias => format!("{solution}\n{alias}{library}"),
            Self::Wrapped => format!(
                "#[allow(unused_attributes)] mod solution {{ {}\npub fn run_main() -> impl std::process::Termination {{ main() }}\n}}\n\
                 fn main() -> impl std::process::Termination {{ solution::run_main() }}\n{alias}{library}",
                solution.trim_start_matches('\u{feff}')
            ),
        }
    }
}
