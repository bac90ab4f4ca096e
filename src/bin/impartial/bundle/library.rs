//! The library's own source as a tree of modules, without docs, tests or optional features.

use std::collections::BTreeMap;

use include_dir::{include_dir, Dir};
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use syn::{Item, Visibility};

use crate::bundle::derive::expand_error;
use crate::bundle::tokens::{each_word, imports, is_punct, reroot, without_attributes};

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// The module that stands in for the crate of that name.
pub const NUM_TRAITS: &str = "num_traits";
pub const ROOT: usize = 0;

pub struct Import {
    pub name: String,
    pub path: Vec<String>,
    pub visibility: Visibility,
    pub attributes: Vec<syn::Attribute>,
}

#[derive(Default)]
pub struct Module {
    /// As in `games::nim`.
    pub path: String,
    pub parent: usize,
    /// The attributes and visibility of its declaration.
    pub prefix: TokenStream,
    pub public: bool,
    pub children: BTreeMap<String, usize>,
    pub imports: Vec<Import>,
    pub items: Vec<Item>,
}

pub struct Library {
    pub modules: Vec<Module>,
}

/// The name that an item defines.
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

/// Whether an item has an attribute `cfg` that holds only in tests or with a feature.
fn is_optional(item: &Item) -> bool {
    let tokens: Vec<_> = item.to_token_stream().into_iter().collect();
    let mut attributes = tokens.chunks(2).take_while(|pair| is_punct(pair.first(), '#'));
    attributes.any(|pair| is_optional_attribute(&pair.iter().cloned().collect()))
}

fn is_optional_attribute(tokens: &TokenStream) -> bool {
    let mut words = Vec::new();
    each_word(tokens, &mut |_, word, _| words.push(word.to_string()));
    words.first().is_some_and(|first| first == "cfg")
        && words.iter().any(|word| ["test", "doctest", "feature"].contains(&word.as_str()))
}

fn parse(text: &str) -> Vec<Item> {
    let tokens = text.parse().expect("the library compiles");
    let dropped = ["doc", "must_use", "allow", "non_exhaustive", "cfg_attr", "rustfmt"];
    let tokens =
        reroot(without_attributes(tokens, &dropped), NUM_TRAITS, &quote!(crate::num_traits));
    syn::parse2::<syn::File>(tokens).expect("the library compiles").items
}

fn read(path: &str) -> Vec<Item> {
    let stem = path.replace("::", "/");
    let file = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
        .into_iter()
        .find_map(|name| SOURCE.get_file(name));
    parse(file.and_then(|file| file.contents_utf8()).expect("every module has a file"))
}

impl Library {
    pub fn load() -> Self {
        let (mut library, mut items) = (Self { modules: vec![Module::default()] }, read("lib"));
        let stand_in = parse(include_str!("num_traits.rs"));
        items.push(syn::parse_quote!(mod num_traits { #(#stand_in)* }));
        library.fill(ROOT, items);
        library
    }

    fn fill(&mut self, module: usize, items: Vec<Item>) {
        for item in items.into_iter().filter(|item| !is_optional(item)) {
            match item {
                Item::Mod(syn::ItemMod { attrs, vis, ident, content, .. }) => {
                    let path = format!("{}::{ident}", self.modules[module].path)
                        .trim_start_matches("::")
                        .to_owned();
                    let items = content.map_or_else(|| read(&path), |content| content.1);
                    let child = self.modules.len();
                    self.modules[module].children.insert(ident.to_string(), child);
                    let (prefix, public) = (quote!(#(#attrs)* #vis), is_public(&vis));
                    self.modules.push(Module {
                        path,
                        parent: module,
                        prefix,
                        public,
                        ..Module::default()
                    });
                    self.fill(child, items);
                }
                Item::Use(item) => {
                    let flat = imports(&item).into_iter().map(|path| Import {
                        name: path.name().unwrap_or("*".to_owned()),
                        path: path
                            .segments
                            .iter()
                            .map(ToString::to_string)
                            .chain(path.glob.then(|| "*".to_owned()))
                            .collect(),
                        visibility: item.vis.clone(),
                        attributes: item.attrs.clone(),
                    });
                    self.modules[module].imports.extend(flat);
                }
                Item::Enum(item) => self.modules[module].items.extend(expand_error(item)),
                item => self.modules[module].items.push(item),
            }
        }
    }

    /// The names that users can take from a module.
    pub fn public_names(&self, module: usize) -> Vec<String> {
        let module = &self.modules[module];
        let children = module
            .children
            .iter()
            .filter(|child| self.modules[*child.1].public)
            .map(|child| child.0.clone());
        let imports = module
            .imports
            .iter()
            .filter(|import| is_public(&import.visibility))
            .map(|import| import.name.clone());
        let items =
            module.items.iter().filter_map(name).filter(|item| item.1.is_some_and(is_public));
        children.chain(imports).chain(items.map(|item| item.0.to_string())).collect()
    }
}
