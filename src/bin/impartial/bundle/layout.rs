//! Making the name `impartial` resolve in a solution whose text may not change.

use crate::bundle::emit;
use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::Visit;
use syn::Item;

use crate::bundle::modules::name;
use crate::bundle::solution::{library_paths, paths_from};
use crate::bundle::tokens::{each_word, imports, is_member, starts_with_colons, Path};

#[derive(PartialEq, Eq)]
pub enum Layout {
    /// The library is `mod impartial`, which only the file's top level can see by that name.
    Module,
    /// `extern crate self as impartial` makes the name global. It then means the file's top
    /// level, which imports the library's items.
    Alias,
    /// As `Alias`, with the solution in a module of its own, because its top level would clash
    /// with those items.
    Wrapped(Wrapping),
}

/// What must be restored for a solution that is no longer the top level.
#[derive(Default, PartialEq, Eq)]
pub struct Wrapping {
    /// The attributes that work only on a whole crate.
    attributes: String,
    /// The macros that `#[macro_export]` puts at the top level.
    exported: Vec<String>,
}

impl Visit<'_> for Wrapping {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let names = ["no_main", "no_std", "feature", "recursion_limit", "type_length_limit"];
        if names.iter().any(|name| attribute.path().is_ident(name)) {
            self.attributes += &format!("#![{}] ", attribute.meta.to_token_stream());
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
            self.exported.extend(item.ident.iter().map(ToString::to_string));
        }
    }
}

/// Whether the solution forbids one of these lints for the whole file.
fn forbids(file: &syn::File, is_lint: impl Fn(&str) -> bool) -> bool {
    let mut found = false;
    for attribute in file.attrs.iter().filter(|attribute| attribute.path().is_ident("forbid")) {
        each_word(&attribute.to_token_stream(), &mut |_, word, _| {
            found |= is_lint(&word.to_string())
        });
    }
    found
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
    let mut hidden = Hidden::default();
    let mut has_modules = false;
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
    let mut taken = BTreeSet::new();
    let mut own_glob = false;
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
        // Only inside a module of its own can the solution forbid what the library allows.
        let is_strict = forbids(file, |lint| {
            lint.starts_with("unused") || ["dead_code", "warnings", "unsafe_code"].contains(&lint)
        });
        let cause = if is_strict {
            "The library cannot meet the lints that the file forbids".to_owned()
        } else if !needs_global_name(file, tokens) {
            return Ok(Self::Module);
        } else if let Some(path) = clash(file, uses, exports) {
            let line = path.segments[0].span().start().line;
            format!("An inner module uses the library, and the import on line {line} clashes with the top level")
        } else {
            return Ok(Self::Alias);
        };
        let mut wrapping = Wrapping::default();
        wrapping.visit_file(file);
        let is_macro =
            |path: &Path| path.name().is_some_and(|name| wrapping.exported.contains(&name));
        match paths_from(tokens, |word| word == "crate").iter().find(|path| !is_macro(path)) {
            None => Ok(Self::Wrapped(wrapping)),
            Some(own) => Err(syn::Error::new(
                own.segments[0].span(),
                format!("write super:: or self:: for crate:: here. {cause}, so the solution has to move into a module"),
            )),
        }
    }

    /// The whole bundle. `contents` is the kept part of the library.
    pub fn join(&self, solution: &str, contents: &str) -> String {
        if *self == Self::Module {
            return format!("{solution}\n{}", emit::module(contents, "impartial"));
        }
        let library = format!(
            "extern crate self as impartial;\n#[allow(unused_imports)]\nuse crate::impartial_library::*;\n{}",
            emit::module(contents, "impartial_library")
        );
        let Self::Wrapped(Wrapping { attributes, exported }) = self else {
            return format!("{solution}\n{library}");
        };
        let solution = solution.trim_start_matches('\u{feff}');
        let mut text = format!(
            "{attributes}#[allow(unused_attributes,unused_imports)] mod solution {{ {solution}\n"
        );
        if !exported.is_empty() {
            // A glob, because the solution may import the same macros itself.
            text += "use crate::exported_macros::*;\n";
        }
        if attributes.contains("no_main") {
            text += "}\n";
        } else {
            text += "pub fn run_main() -> impl std::process::Termination { main() }\n}\n\
                     fn main() -> impl std::process::Termination { solution::run_main() }\n";
        }
        if !exported.is_empty() {
            let macros = exported.join(",");
            text += &format!("#[allow(unused_imports)]\nmod exported_macros {{ pub use crate::{{{macros}}}; }}\n");
        }
        text + &library
    }
}
