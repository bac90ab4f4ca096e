//! What a solution takes from the library.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::bundle::library::ROOT;
use crate::bundle::reach::{Reach, Target};
use crate::bundle::tokens::{
    each_token, each_word, is_member, is_punct, is_word, member, paths, starts_with_colons, Path,
};
use crate::suggest;

const CRATE: &str = "impartial";

/// Finds what no single file can hold.
#[derive(Default)]
struct Obstacles {
    first: Option<syn::Error>,
    /// The names of the solution's own modules.
    modules: BTreeSet<String>,
}

impl Obstacles {
    fn note(&mut self, place: &dyn Spanned, reason: String) {
        self.first.get_or_insert(syn::Error::new(place.span(), reason));
    }
}

impl Visit<'_> for Obstacles {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.attrs.iter().any(|one| is_for_tests(&Vec::from_iter(one.to_token_stream()))) {
            return;
        }
        let name = &item.ident;
        if name == CRATE {
            self.note(
                name,
                "there is a module named impartial already; is this file a bundle?".to_owned(),
            );
        } else if item.content.is_none() {
            self.note(
                name,
                format!("module {name} is in another file; write it here as mod {name} {{ ... }}"),
            );
        }
        self.modules.insert(name.to_string());
        visit::visit_item_mod(self, item);
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if item.ident == CRATE {
            self.note(
                &item.ident,
                "a bundle has no crates: remove extern crate, and keep the use lines".to_owned(),
            );
        }
    }
}

/// Whether `tokens` starts with `#[cfg(test)]` or `#[test]`.
fn is_for_tests(tokens: &[TokenTree]) -> bool {
    let says = |group: &Group| {
        ["cfg(test)", "test"].contains(&group.stream().to_string().replace(' ', "").as_str())
    };
    is_punct(tokens.first(), '#')
        && matches!(tokens.get(1), Some(TokenTree::Group(group)) if says(group))
}

/// The tokens without the top-level items that only tests compile, as a judge never does.
pub fn without_tests(tokens: &TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let mut in_test = false;
    let kept = tokens.iter().enumerate().filter(|&(index, token)| {
        let is_dropped = in_test || is_for_tests(&tokens[index..]);
        let is_last = is_punct(Some(token), ';')
            || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        in_test = is_dropped && !is_last;
        !is_dropped
    });
    kept.map(|token| token.1.clone()).collect()
}

/// Whether a word after these tokens starts a path, perhaps with a leading `::`.
fn starts_path(before: &[TokenTree]) -> bool {
    let keywords =
        ["use", "as", "in", "return", "mut", "dyn", "impl", "for", "if", "match", "else", "while"];
    let lead = before.len().checked_sub(3).map(|index| &before[index]);
    let continues = matches!(lead, Some(TokenTree::Ident(word)) if !keywords.iter().any(|keyword| word == keyword));
    !is_member(before) || !is_punct(before.last(), '.') && !continues
}

/// The paths that start with one of the words that `is_root` accepts.
pub fn paths_from(tokens: &TokenStream, is_root: impl Fn(&Ident) -> bool) -> Vec<Path> {
    let mut found = Vec::new();
    each_word(tokens, &mut |before, word, after| {
        let renamed = is_word(before.last(), "use") && is_word(after.first(), "as");
        if is_root(word) && starts_path(before) && (starts_with_colons(after) || renamed) {
            paths(vec![word.clone()], after, &mut found);
        }
    });
    found
}

pub fn library_paths(tokens: &TokenStream) -> Vec<Path> {
    paths_from(tokens, |word| word == CRATE)
}

/// Keeps what a public path from `module` names. Returns the module, if it names one.
fn keep(
    reach: &mut Reach<'_>,
    mut module: usize,
    segments: &[Ident],
) -> syn::Result<Option<usize>> {
    for segment in segments {
        let (word, names) = (segment.to_string(), reach.library.public_names(module));
        if !names.contains(&word) {
            let place = format!("{CRATE}::{}", reach.library.modules[module].path);
            let hint = match word.as_str() {
                "laws" => "; optional features cannot be bundled".to_owned(),
                _ => suggest::hint(&word, names.iter().map(String::as_str)),
            };
            return Err(syn::Error::new(
                segment.span(),
                format!("{} has no item {word}{hint}", place.trim_end_matches("::")),
            ));
        }
        match reach.keep_path(module, &[word]) {
            Target::Module(next) => module = next,
            _ => return Ok(None),
        }
    }
    Ok(Some(module))
}

/// Marks what the solution names. Returns its paths that start at the crate.
///
/// Scopes are ignored: an import anywhere counts everywhere, which can only keep more.
pub fn follow(
    file: &syn::File,
    tokens: &TokenStream,
    reach: &mut Reach<'_>,
) -> syn::Result<Vec<Path>> {
    let mut obstacles = Obstacles::default();
    obstacles.visit_file(file);
    obstacles.first.map_or(Ok(()), Err)?;

    let mut words = BTreeSet::new();
    each_token(tokens, &mut |before, token, after| match token {
        TokenTree::Ident(word) if is_member(before) => {
            reach.used_by_solution.insert(member(before, word, after));
        }
        TokenTree::Ident(word) => {
            words.insert(word.to_string());
        }
        // After another operator, `*` is a dereference or a glob.
        TokenTree::Punct(sign)
            if !matches!(before.last(), None | Some(TokenTree::Punct(_)))
                || is_punct(before.last(), '?') =>
        {
            reach.used_by_solution.insert(sign.to_string());
        }
        _ => {}
    });
    // A macro may turn any of its arguments into a method or an operator.
    if words.contains("macro_rules") {
        each_token(tokens, &mut |_, token, _| {
            if !matches!(token, TokenTree::Group(_)) {
                reach.used_by_solution.insert(token.to_string());
            }
        });
    }
    words.extend(reach.used_by_solution.iter().cloned());

    let mut aliases = BTreeMap::from([(CRATE.to_owned(), BTreeSet::from([ROOT]))]);
    loop {
        let known = aliases.clone();
        for path in paths_from(tokens, |word| known.contains_key(&word.to_string())) {
            let first = path.segments[0].to_string();
            let results: Vec<_> = known[&first]
                .iter()
                .map(|&module| keep(reach, module, &path.segments[1..]))
                .collect();
            if results.iter().all(Result::is_err) && !obstacles.modules.contains(&first) {
                return Err(results
                    .into_iter()
                    .find_map(Result::err)
                    .expect("an alias has a meaning"));
            }
            for module in results.into_iter().flatten().flatten() {
                match path.name() {
                    Some(name) => {
                        aliases.entry(name).or_default().insert(module);
                    }
                    None => expand_glob(reach, module, &words, &mut aliases),
                }
            }
        }
        if aliases == known {
            return Ok(library_paths(tokens));
        }
    }
}

/// Keeps each item of a module that the solution mentions, and each trait whose methods it calls.
fn expand_glob(
    reach: &mut Reach<'_>,
    module: usize,
    words: &BTreeSet<String>,
    aliases: &mut BTreeMap<String, BTreeSet<usize>>,
) {
    for name in reach.library.public_names(module) {
        let path = [name.clone()];
        let methods = reach.trait_methods(&reach.peek(module, &path));
        if words.contains(&name) || methods.iter().any(|method| reach.solution_uses(method)) {
            if let Target::Module(inner) = reach.keep_path(module, &path) {
                aliases.entry(name).or_default().insert(inner);
            }
        }
    }
}
