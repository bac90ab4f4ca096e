//! One namespace for the whole library, which spares a bundle every module and import.
//!
//! Each top-level item gets a *flat name*. That is its own, unless another item has it; a private
//! type or constant then gets a number, as in `Frame2`. A function cannot be told from a variable
//! of the same name, so the names of functions must differ already.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::Item;

use crate::bundle::modules::{name, Module, NUM_TRAITS, ROOT};
use crate::bundle::tokens::{is_member, is_punct, is_word, rewrite, starts_with_colons};

pub struct Names {
    /// For each module, the flat name of each item that it defines or imports.
    scopes: Vec<BTreeMap<String, String>>,
    /// The module that defines each flat name. Those from `std` have none.
    pub homes: BTreeMap<String, usize>,
}

/// The name that an item defines. A macro call defines its first argument, if that is capitalised.
pub fn defined_name(item: &Item) -> Option<String> {
    let Item::Macro(syn::ItemMacro { ident: None, mac, .. }) = item else {
        return name(item).map(|(name, _)| name.to_string());
    };
    let first = mac.tokens.clone().into_iter().next()?.to_string();
    (first.starts_with(char::is_uppercase) && first.len() > 1).then_some(first)
}

/// The module that defines the item at a path, and the item's name.
fn definition(modules: &[Module], mut module: usize, path: &[String]) -> Option<(usize, String)> {
    let (last, leading) = path.split_last()?;
    for segment in leading {
        module = match segment.as_str() {
            "crate" => ROOT,
            NUM_TRAITS => modules[ROOT].children[NUM_TRAITS],
            _ => *modules[module].children.get(segment)?,
        };
    }
    if modules[module].items.iter().any(|item| defined_name(item).as_ref() == Some(last)) {
        return Some((module, last.clone()));
    }
    let import = modules[module].imports.iter().find(|import| import.name() == last)?;
    definition(modules, module, &import.path)
}

impl Names {
    pub fn new(modules: &[Module]) -> Self {
        let mut exported = BTreeSet::new();
        let mut taken = BTreeSet::new();
        for (index, module) in modules.iter().enumerate() {
            for import in &module.imports {
                if import.path[0] == "std" {
                    taken.insert(import.name().to_owned());
                } else if import.is_public && module.is_public {
                    exported.extend(definition(modules, index, &import.path));
                }
            }
        }
        taken.extend(exported.iter().map(|(_, name)| name.clone()));

        let mut names =
            Self { scopes: vec![BTreeMap::new(); modules.len()], homes: BTreeMap::new() };
        // The last modules have the core, whose bundles should have the shortest names.
        for (index, module) in modules.iter().enumerate().rev() {
            for own in module.items.iter().filter_map(defined_name).collect::<BTreeSet<_>>() {
                let mut flat = own.clone();
                let is_exported = exported.contains(&(index, own.clone()));
                let mut numbers = 2..;
                while !is_exported && !taken.insert(flat.clone()) {
                    assert!(own.starts_with(char::is_uppercase), "two functions are named {own}");
                    flat = format!("{own}{}", numbers.next().unwrap_or_default());
                }
                names.homes.insert(flat.clone(), index);
                names.scopes[index].insert(own, flat);
            }
        }
        for (index, module) in modules.iter().enumerate() {
            for import in &module.imports {
                let flat = match definition(modules, index, &import.path) {
                    Some((home, own)) => names.scopes[home][&own].clone(),
                    None if import.path[0] == "std" => import.name().to_owned(),
                    None => continue,
                };
                names.scopes[index].insert(import.name().to_owned(), flat);
            }
        }
        names
    }

    /// The flat name of what a module calls `word`.
    pub fn flat(&self, module: usize, word: &str) -> Option<&String> {
        self.scopes[module].get(word)
    }

    /// The flat names of all that a module can see.
    pub fn visible(&self, module: usize) -> impl Iterator<Item = &String> {
        self.scopes[module].values()
    }

    /// The flat name of the item that `tokens` starts with, and the number of tokens in its path.
    fn path(
        &self,
        modules: &[Module],
        module: usize,
        tokens: &[TokenTree],
    ) -> Option<(String, usize)> {
        let first = tokens[0].to_string();
        if let Some(flat) = self.flat(module, &first) {
            return Some((flat.clone(), 1));
        }
        let imported = modules[module].imports.iter().find(|import| import.name() == first);
        let mut path = imported.map_or(vec![first], |import| import.path.clone());
        let mut length = 1;
        while starts_with_colons(&tokens[length..]) {
            path.push(tokens.get(length + 2)?.to_string());
            length += 3;
            if let Some((home, own)) = definition(modules, module, &path) {
                return Some((self.scopes[home][&own].clone(), length));
            }
        }
        None
    }

    /// Rewrites some code of a module with flat names, and adds those that it uses to `used`.
    pub fn flatten(
        &self,
        modules: &[Module],
        module: usize,
        code: TokenStream,
        used: &mut BTreeSet<String>,
    ) -> TokenStream {
        let used = std::cell::RefCell::new(used);
        rewrite(code, &|tokens| {
            let mut flat: Vec<TokenTree> = Vec::new();
            let mut index = 0;
            while let Some(token) = tokens.get(index) {
                let is_field = is_punct(tokens.get(index + 1), ':')
                    && !starts_with_colons(&tokens[index + 1..])
                    && token.to_string().starts_with(char::is_lowercase);
                let is_free =
                    !is_member(&tokens[..index]) && !is_field && !is_word(flat.last(), "fn");
                let found = match token {
                    TokenTree::Ident(_) if is_free => self.path(modules, module, &tokens[index..]),
                    // A format string may name a constant.
                    TokenTree::Literal(text) => {
                        let text = text.to_string();
                        let words =
                            text.split('{').skip(1).flat_map(|rest| rest.split(['}', ':']).next());
                        let constants = words.filter(|word| word.starts_with(char::is_uppercase));
                        for constant in constants.filter(|word| self.flat(module, word).is_some()) {
                            assert_eq!(
                                self.flat(module, constant).map(String::as_str),
                                Some(constant)
                            );
                            used.borrow_mut().insert(constant.to_owned());
                        }
                        None
                    }
                    _ => None,
                };
                let Some((name, length)) = found else {
                    flat.push(token.clone());
                    index += 1;
                    continue;
                };
                if is_word(Some(token), "crate") && is_punct(flat.last(), '$') {
                    flat.pop();
                }
                flat.push(Ident::new(&name, Span::call_site()).into());
                used.borrow_mut().insert(name);
                index += length;
            }
            flat.into_iter().collect()
        })
    }
}
