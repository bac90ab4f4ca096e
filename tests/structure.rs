//! The shape of the source: its public API and its layers.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use quote::{quote, ToTokens};
use syn::{Attribute, Fields, ImplItem, Item, TraitItem, Visibility};

/// The library's files, each with its path below `src`.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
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

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn text(tokens: impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    for tight in [" ::", ":: ", " <", "< ", " ,", "& ", " :", " ;", "# ", " !"] {
        text = text.replace(tight, tight.trim());
    }
    text.replace(" >", ">").replace(",)", ")")
}

fn promises(attributes: &[Attribute]) -> String {
    let kept = ["derive", "non_exhaustive", "cfg", "cfg_attr"];
    let kept = attributes.iter().filter(|one| kept.iter().any(|name| one.path().is_ident(name)));
    kept.map(|one| format!(" {}", text(one))).collect()
}

fn fields(fields: &Fields, are_public: bool) -> String {
    let shown = fields.iter().filter(|field| are_public || is_public(&field.vis));
    let mut shown: Vec<String> = shown
        .map(|field| {
            let (name, colon, kind) = (&field.ident, field.colon_token, &field.ty);
            text(quote!(#name #colon #kind))
        })
        .collect();
    shown.extend((shown.len() < fields.len()).then(|| "..".to_owned()));
    format!("({})", shown.join(", "))
}

/// A signature with only the types of its arguments, whose names are no promise.
fn signature(signature: &syn::Signature) -> String {
    let mut signature = signature.clone();
    for input in &mut signature.inputs {
        match input {
            syn::FnArg::Typed(typed) => *typed.pat = syn::parse_quote!(_),
            syn::FnArg::Receiver(own) if own.reference.is_none() => own.mutability = None,
            syn::FnArg::Receiver(_) => {}
        }
    }
    text(signature)
}

fn declared(item: &Item) -> Option<(String, bool)> {
    match item {
        Item::Struct(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        Item::Enum(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        Item::Trait(item) => Some((item.ident.to_string(), is_public(&item.vis))),
        _ => None,
    }
}

fn describe(item: &Item, module: &str, private: &BTreeSet<String>) -> Vec<String> {
    match item {
        Item::Mod(item) if is_public(&item.vis) => vec![format!("{module}: mod {}", item.ident)],
        Item::Use(item) if is_public(&item.vis) => vec![format!("{module}: {}", text(&item.tree))],
        Item::Fn(item) if is_public(&item.vis) => vec![signature(&item.sig)],
        Item::Macro(item) if item.ident.is_none() => {
            let arguments = item.mac.tokens.to_string();
            vec![format!("{}!({})", text(&item.mac.path), arguments.split(',').next().unwrap())]
        }
        Item::Struct(item) if is_public(&item.vis) => {
            let (name, generics) = (&item.ident, text(&item.generics));
            vec![format!(
                "{name}{generics}{}{}",
                fields(&item.fields, false),
                promises(&item.attrs)
            )]
        }
        Item::Enum(item) if is_public(&item.vis) => {
            let name = &item.ident;
            let variants = item
                .variants
                .iter()
                .map(|one| format!("{name}::{}{}", one.ident, fields(&one.fields, true)));
            variants
                .chain([format!("{name}{}{}", text(&item.generics), promises(&item.attrs))])
                .collect()
        }
        Item::Trait(item) if is_public(&item.vis) => {
            let members = item.items.iter().map(|member| match member {
                TraitItem::Fn(method) => {
                    signature(&method.sig) + method.default.as_ref().map_or(";", |_| " {..}")
                }
                TraitItem::Type(kind) => format!("type {}: {}", kind.ident, text(&kind.bounds)),
                other => text(other),
            });
            let head = format!("{}: {}", text(&item.generics), text(&item.supertraits));
            members.chain([head]).map(|line| format!("trait {} {line}", item.ident)).collect()
        }
        Item::Impl(item) => {
            let (generics, kind) = (&item.generics, &item.self_ty);
            let (bounds, path) = (&generics.where_clause, item.trait_.as_ref().map(|one| &one.1));
            if quote!(#path #kind).into_iter().any(|word| private.contains(&word.to_string())) {
                return Vec::new();
            }
            let head = text(quote!(#kind impl #generics #path #bounds));
            let members = item.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) if is_public(&method.vis) => Some(signature(&method.sig)),
                ImplItem::Const(one) if is_public(&one.vis) => {
                    Some(format!("const {}: {}", one.ident, text(&one.ty)))
                }
                ImplItem::Type(one) => Some(format!("type {} = {}", one.ident, text(&one.ty))),
                _ => None,
            });
            members
                .map(|member| format!("{head}: {member}"))
                .chain(path.map(|_| head.clone()))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// A line that has left the API breaks users. To record new ones, set `UPDATE_API` and run this.
#[test]
fn the_public_api_is_as_recorded() {
    let files: Vec<_> =
        sources().into_iter().map(|(path, text)| (path, syn::parse_file(&text).unwrap())).collect();
    let names = || files.iter().flat_map(|file| &file.1.items).filter_map(declared);
    let public: BTreeSet<String> = names().filter(|name| name.1).map(|name| name.0).collect();
    let private = names().map(|name| name.0).filter(|name| !public.contains(name)).collect();
    let mut current = BTreeSet::new();
    for (path, file) in files.iter().filter(|file| !file.0.ends_with("tests.rs")) {
        let module = Path::new("impartial").join(path.parent().unwrap());
        let module =
            module.iter().map(|part| part.to_str().unwrap()).collect::<Vec<_>>().join("::");
        current.extend(file.items.iter().flat_map(|item| describe(item, &module, &private)));
    }
    let record = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/api.txt");
    if std::env::var_os("UPDATE_API").is_some() {
        fs::write(&record, current.iter().map(|line| format!("{line}\n")).collect::<String>())
            .unwrap();
    }
    let recorded: BTreeSet<_> =
        fs::read_to_string(record).unwrap().lines().map(String::from).collect();
    let (gone, new) = (&recorded - &current, &current - &recorded);
    assert!(gone.is_empty() && new.is_empty(), "gone: {gone:#?}\nnew: {new:#?}");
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
