//! Putting the kept units together as one module.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::bundle::initials::with_short_variables;
use crate::bundle::library::{braced, Id, Kind};
use crate::bundle::modules::ROOT;
use crate::bundle::print::compact;
use crate::bundle::reach::Reach;
use crate::bundle::size::Room;
use crate::bundle::tokens::{is_member, is_punct, is_word, rewrite};

/// The private module that holds every item. The public modules only export from it.
const FLAT: &str = "items";

/// Paths as one `use` tree.
fn tree(paths: &[&[String]]) -> String {
    let mut branches: BTreeMap<&String, Vec<&[String]>> = BTreeMap::new();
    for (first, rest) in paths.iter().filter_map(|path| path.split_first()) {
        branches.entry(first).or_default().push(rest);
    }
    let mut printed = Vec::new();
    for (first, rests) in branches {
        if rests.iter().any(|rest| rest.is_empty()) {
            printed.push(first.clone());
        }
        if rests.iter().any(|rest| !rest.is_empty()) {
            printed.push(format!("{first}::{}", tree(&rests)));
        }
    }
    match printed.len() {
        1 => printed.concat(),
        _ => format!("{{{}}}", printed.join(",")),
    }
}

/// The `Display` and `Error` impls for the variants that are kept.
fn error_impls(reach: &Reach<'_>, variants: &[Id]) -> TokenStream {
    let arms = variants.iter().filter_map(|&id| match &reach.library.units[id].kind {
        Kind::Variant(arm) => Some(arm),
        _ => None,
    });
    quote! {
        impl std::fmt::Display for Error {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self { #(#arms)* }
            }
        }
        impl std::error::Error for Error {}
    }
}

/// A unit with those of its children that are kept.
fn code(reach: &Reach<'_>, id: Id) -> TokenStream {
    let unit = &reach.library.units[id];
    let children: Vec<Id> =
        unit.children.iter().copied().filter(|&child| reach.is_kept[child]).collect();
    let inside: TokenStream = children.iter().map(|&child| code(reach, child)).collect();
    let own = &unit.code;
    let in_trait =
        unit.parent.is_some_and(|parent| matches!(reach.library.units[parent].kind, Kind::Item));
    match unit.kind {
        Kind::Method { .. } if in_trait && children.is_empty() => quote!(#own;),
        Kind::Method { .. } if in_trait => inside,
        _ if !unit.has_braces => own.clone(),
        _ => {
            let inside = braced(inside);
            let impls = (unit.name == "Error").then(|| error_impls(reach, &children));
            quote!(#own #inside #impls)
        }
    }
}

/// The exports of a public module, and of those below it.
fn exports(reach: &Reach<'_>, module: usize, depth: usize) -> String {
    let here = &reach.library.modules[module];
    let taken = reach.demand.exports.iter().filter(|(from, _)| *from == module);
    let items = taken.filter(|(_, name)| reach.library.names.flat(module, name).is_some());
    let names: Vec<&[String]> = items.map(|(_, name)| std::slice::from_ref(name)).collect();
    let mut text = String::new();
    if !names.is_empty() {
        text += &format!("pub use {}{FLAT}::{};\n", "super::".repeat(depth), tree(&names));
    }
    for (name, &child) in
        here.children.iter().filter(|(_, &child)| reach.library.modules[child].is_public)
    {
        let inside = exports(reach, child, depth + 1);
        if !inside.is_empty() || reach.demand.exports.contains(&(module, name.clone())) {
            text += &format!("pub mod {name}{{{inside}}}\n");
        }
    }
    text
}

/// A solution's own macros are in scope in the library too, so those of `std` that they hide get
/// their full path.
fn unhidden(code: TokenStream, macros: &BTreeSet<String>) -> TokenStream {
    if macros.is_empty() {
        return code;
    }
    rewrite(code, &|tokens| {
        let edit = |(index, token): (usize, &TokenTree)| {
            let is_call = is_punct(tokens.get(index + 1), '!')
                && matches!(tokens.get(index + 2), Some(TokenTree::Group(_)))
                && !is_member(&tokens[..index]);
            match is_call && macros.contains(&token.to_string()) {
                true => quote!(std::#token),
                false => quote!(#token),
            }
        };
        tokens.iter().enumerate().map(edit).collect()
    })
}

/// The kept part of the library, as the contents of a module. `macros` are the solution's own.
pub fn contents(reach: &Reach<'_>, macros: &BTreeSet<String>, room: Room) -> String {
    let units = &reach.library.units;
    let mut top: Vec<Id> =
        (0..units.len()).filter(|&id| reach.is_kept[id] && units[id].parent.is_none()).collect();
    // A macro can be used only below its definition.
    let is_macro =
        |id: Id| is_word(units[id].code.clone().into_iter().next().as_ref(), "macro_rules");
    top.sort_by_key(|&id| !is_macro(id));
    let mut hidden = macros.clone();
    hidden.retain(|name| !top.iter().any(|&id| is_macro(id) && units[id].name == *name));

    let paths = top.iter().filter_map(|&id| match &units[id].kind {
        Kind::Import(path) => Some(path.as_slice()),
        _ => None,
    });
    let imports = tree(&paths.collect::<Vec<_>>());
    let items = unhidden(top.iter().map(|&id| code(reach, id)).collect(), &hidden);
    let items = if room == Room::Short { with_short_variables(items) } else { items };
    format!("{}mod {FLAT}{{use {imports};\n{}}}\n", exports(reach, ROOT, 0), compact(items))
}

/// The library as `mod name`. It is private, so that the compiler can tell what is unused.
pub fn module(contents: &str, name: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let unsafe_code = if contents.contains("unsafe") { "unsafe_code," } else { "" };
    format!(
        "// From the crate impartial {version}, under MIT OR Apache-2.0. Needs edition 2021 or later.\n\
         #[allow(unused,{unsafe_code}private_bounds,private_interfaces,clippy::all)]\n\
         mod {name}{{{contents}}}\n"
    )
}
