//! The library's own source as a list of modules, without docs, tests or optional features.

use std::collections::BTreeMap;

use include_dir::{include_dir, Dir};
use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, Visibility};

use crate::bundle::conditions::Conditions;
use crate::bundle::tokens::{imports, is_punct, is_word, rewrite};

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// The module that stands in for the crate of that name.
pub const NUM_TRAITS: &str = "num_traits";
pub const ROOT: usize = 0;

pub struct Import {
    pub path: Vec<String>,
    pub is_public: bool,
}

impl Import {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }
}

#[derive(Default)]
pub struct Module {
    /// As in `games::nim`.
    pub path: String,
    pub is_public: bool,
    pub children: BTreeMap<String, usize>,
    pub imports: Vec<Import>,
    pub items: Vec<Item>,
}

/// The name that an item defines, and its visibility if it has one.
pub fn name(item: &Item) -> Option<(&syn::Ident, Option<&Visibility>)> {
    Some(match item {
        Item::Const(item) => (&item.ident, Some(&item.vis)),
        Item::Enum(item) => (&item.ident, Some(&item.vis)),
        Item::Fn(item) => (&item.sig.ident, Some(&item.vis)),
        Item::Static(item) => (&item.ident, Some(&item.vis)),
        Item::Struct(item) => (&item.ident, Some(&item.vis)),
        Item::Trait(item) => (&item.ident, Some(&item.vis)),
        Item::Type(item) => (&item.ident, Some(&item.vis)),
        Item::Macro(item) => (item.ident.as_ref()?, None),
        _ => return None,
    })
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether a bundle has no use for an attribute. In one crate, `#[inline]` is a mere hint.
fn is_needless(attribute: &TokenStream) -> bool {
    let tokens: Vec<TokenTree> = attribute.clone().into_iter().take(2).collect();
    let names = ["must_use", "allow", "non_exhaustive", "cfg_attr", "rustfmt"];
    names.iter().any(|name| is_word(tokens.first(), name))
        || is_word(tokens.first(), "doc") && is_punct(tokens.get(1), '=')
        || is_word(tokens.first(), "inline") && tokens.len() == 1
}

fn is_silencer(tokens: &[TokenTree]) -> bool {
    let [.., keyword, blank, sign, value] = tokens else {
        return false;
    };
    is_word(Some(keyword), "let")
        && is_word(Some(blank), "_")
        && is_punct(Some(sign), '=')
        && !matches!(value, TokenTree::Punct(_))
}

/// Removes needless attributes, and debug assertions.
fn without_extras(stream: TokenStream) -> TokenStream {
    rewrite(stream, &|tokens| {
        let mut kept: Vec<TokenTree> = Vec::new();
        for token in tokens {
            let hash = kept.len().saturating_sub(1 + usize::from(is_punct(kept.last(), '!')));
            let macro_name = kept.len().saturating_sub(3);
            let ends_assertion = is_punct(Some(&token), ';')
                && ["debug_assert", "debug_assert_eq"]
                    .iter()
                    .any(|name| is_word(kept.get(macro_name), name));
            match &token {
                TokenTree::Group(group)
                    if is_punct(kept.get(hash), '#') && is_needless(&group.stream()) =>
                {
                    kept.truncate(hash);
                }
                // `let _ = name;` only silences a lint.
                _ if is_punct(Some(&token), ';') && is_silencer(&kept) => {
                    kept.truncate(kept.len() - 4)
                }
                _ if ends_assertion => kept.truncate(macro_name),
                _ => kept.push(token),
            }
        }
        kept.into_iter().collect()
    })
}

fn text_of(path: &str) -> &'static str {
    if path == NUM_TRAITS {
        return include_str!("num_traits.rs");
    }
    let stem = if path.is_empty() { "lib".to_owned() } else { path.replace("::", "/") };
    let names = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
    let file = names.into_iter().find_map(|name| SOURCE.get_file(name));
    file.and_then(|file| file.contents_utf8()).expect("every module has a file")
}

/// Adds a module and those below it, and returns its index.
fn add(modules: &mut Vec<Module>, path: String, public: bool, conditions: Conditions) -> usize {
    // Each doc comment would become an attribute, only to be removed again.
    let lines = text_of(&path).split_inclusive('\n');
    let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let tokens = code.parse().expect("the library compiles");
    let tokens = conditions.apply(without_extras(tokens));
    let file: syn::File = syn::parse2(tokens).expect("the library compiles");
    let index = modules.len();
    modules.push(Module { path: path.clone(), is_public: public, ..Module::default() });
    for item in file.items {
        match item {
            Item::Mod(child) => {
                let child_path =
                    format!("{path}::{}", child.ident).trim_start_matches("::").to_owned();
                let added = add(modules, child_path, public && is_public(&child.vis), conditions);
                modules[index].children.insert(child.ident.to_string(), added);
            }
            Item::Use(item) => {
                modules[index].imports.extend(imports(&item).into_iter().map(|path| Import {
                    path: path.segments.iter().map(ToString::to_string).collect(),
                    is_public: is_public(&item.vis),
                }));
            }
            item => modules[index].items.push(item),
        }
    }
    index
}

pub fn load(is_lean: bool) -> Vec<Module> {
    let conditions = Conditions { debug_assertions: Some(false), is_lean };
    let mut modules = Vec::new();
    add(&mut modules, String::new(), true, conditions);
    let stand_in = add(&mut modules, NUM_TRAITS.to_owned(), false, conditions);
    modules[ROOT].children.insert(NUM_TRAITS.to_owned(), stand_in);
    modules
}
