//! What a solution takes from the library.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use crate::bundle::calls::Call;
use crate::bundle::conditions::{gated_length, Conditions};
use crate::bundle::implicit::{DEBUG_FORMAT, FORMAT, ROWS, TUPLE_OF_GAMES};
use crate::bundle::library::Library;
use crate::bundle::modules::ROOT;
use crate::bundle::reach::Demand;
use crate::bundle::tokens::{
    each_token, each_word, is_member, is_punct, is_word, paths, starts_with_colons, Path,
};
use crate::bundle::tuples::Games;
use crate::input::suggest;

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
        let condition = |one: &syn::Attribute| {
            Conditions::SOLUTION.of_attribute(&Vec::from_iter(one.to_token_stream()))
        };
        let conditions: Vec<Option<bool>> = item.attrs.iter().filter_map(condition).collect();
        // A module in another file is no obstacle if the judge may well leave it out.
        if conditions.contains(&Some(false)) || item.content.is_none() && conditions.contains(&None)
        {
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

/// What the bundler has found out about a solution.
#[derive(Default)]
pub struct Solution {
    pub demand: Demand,
    /// The first line of each word, method and operator.
    pub lines: BTreeMap<String, usize>,
    /// The names of its own macros.
    pub macros: BTreeSet<String>,
    /// The words and signs of code that is compiled on some machines only.
    pub conditional: BTreeSet<String>,
}

/// Whether the solution has a macro that can make a method, or an operator, of an argument.
fn macro_powers(tokens: &TokenStream) -> (bool, bool) {
    let mut makes_methods = false;
    let mut makes_operators = false;
    each_token(tokens, &mut |before, token, after| {
        if is_punct(Some(token), '$') {
            makes_methods |= is_member(before);
            makes_operators |= is_word(after.get(2), "tt");
        }
    });
    (makes_methods, makes_operators)
}

impl Solution {
    /// `tokens` are those of `file` that a judge may compile.
    ///
    /// Scopes are ignored: an import anywhere counts everywhere, which can only keep more.
    pub fn read(library: &Library, file: &syn::File, tokens: &TokenStream) -> syn::Result<Self> {
        let mut obstacles = Obstacles::default();
        obstacles.visit_file(file);
        obstacles.first.map_or(Ok(()), Err)?;

        let mut solution = Self::default();
        solution.note_words(library, tokens);
        let has_clue =
            |&row: &usize| ROWS[row].clues.iter().any(|&clue| solution.lines.contains_key(clue));
        solution.demand.rows = (0..ROWS.len()).filter(has_clue).collect();
        solution.follow_paths(library, tokens, &obstacles.modules)?;
        Ok(solution)
    }

    fn note(&mut self, clue: impl ToString, token: &TokenTree) {
        self.lines.entry(clue.to_string()).or_insert(token.span().start().line);
    }

    fn note_words(&mut self, library: &Library, tokens: &TokenStream) {
        let (makes_methods, makes_operators) = macro_powers(tokens);
        let games = Games::of(library, tokens);
        if games.has_tuple(tokens) {
            self.lines.insert(TUPLE_OF_GAMES.to_owned(), 1);
        }
        each_token(tokens, &mut |before, token, after| match token {
            TokenTree::Ident(word) => {
                let call = Call::at(before, word, after);
                if call.is_some() || word != "parse" {
                    self.note(word, token);
                }
                if word == "Box" && starts_with_colons(after) {
                    self.note(format!("Box::{}", after.get(2).unwrap_or(token)), token);
                } else if word == "Box" && games.is_boxed(after) {
                    self.note("Box<game>", token);
                }
                if call.is_some() {
                    self.note(format!(".{word}"), token);
                }
                self.demand.words.insert(word.to_string());
                self.demand.calls.extend(call.or(makes_methods.then(|| Call::any(word))));
                if ["fn", "as", "type"].iter().any(|keyword| is_word(before.last(), keyword)) {
                    self.demand.functions.insert(word.to_string());
                }
                if is_word(before.iter().nth_back(1), "macro_rules") {
                    self.macros.insert(word.to_string());
                }
            }
            TokenTree::Literal(text) if text.to_string().contains('{') => {
                self.note(FORMAT, token);
                if text.to_string().contains("?}") {
                    self.note(DEBUG_FORMAT, token);
                }
            }
            TokenTree::Punct(sign) => {
                // After another operator, `*` is a dereference or a glob.
                let is_binary = !matches!(before.last(), None | Some(TokenTree::Punct(_)))
                    || is_punct(before.last(), '?');
                if is_binary || makes_operators || sign.as_char() == '&' {
                    self.note(sign, token);
                }
                self.note_conditional(token, after);
            }
            _ => {}
        });
    }

    fn note_conditional(&mut self, hash: &TokenTree, after: &[TokenTree]) {
        let attribute = [hash.clone(), after.first().unwrap_or(hash).clone()];
        if Conditions::SOLUTION.of_attribute(&attribute).is_some() {
            let code = after[..gated_length(after)].iter().cloned().collect();
            each_token(&code, &mut |_, token, _| match token {
                TokenTree::Group(_) => {}
                TokenTree::Literal(_) => {
                    self.conditional.extend([FORMAT, DEBUG_FORMAT].map(String::from))
                }
                _ => drop(self.conditional.insert(token.to_string())),
            });
        }
    }

    /// Asks for what a public path from `module` names. Returns the module, if it names one.
    fn take(
        &mut self,
        library: &Library,
        mut module: usize,
        segments: &[Ident],
    ) -> syn::Result<Option<usize>> {
        for segment in segments {
            let word = segment.to_string();
            let names = library.public_names(module);
            if !names.contains(&word) {
                let place = format!("{CRATE}::{}", library.modules[module].path);
                let hint = match word.as_str() {
                    "laws" | "as_text" => "; optional features cannot be bundled".to_owned(),
                    _ => suggest::hint(&word, names.iter().map(String::as_str)),
                };
                let reason = format!("{} has no item {word}{hint}", place.trim_end_matches("::"));
                return Err(syn::Error::new(segment.span(), reason));
            }
            self.demand.exports.insert((module, word.clone()));
            match public_child(library, module, &word) {
                Some(child) => module = child,
                None => return Ok(None),
            }
        }
        Ok(Some(module))
    }

    /// Follows each path that starts at the crate, or at an imported module of it.
    fn follow_paths(
        &mut self,
        library: &Library,
        tokens: &TokenStream,
        own: &BTreeSet<String>,
    ) -> syn::Result<()> {
        let mut aliases = BTreeMap::from([(CRATE.to_owned(), BTreeSet::from([ROOT]))]);
        loop {
            let known = aliases.clone();
            for path in paths_from(tokens, |word| known.contains_key(&word.to_string())) {
                let first = path.segments[0].to_string();
                let meanings = known[&first].iter();
                let results: Vec<_> = meanings
                    .map(|&module| self.take(library, module, &path.segments[1..]))
                    .collect();
                // `sum::x` may also be a path into the solution's own module.
                if results.iter().all(Result::is_err) && !own.contains(&first) {
                    return results.into_iter().try_for_each(|result| result.map(drop));
                }
                for module in results.into_iter().flatten().flatten() {
                    let found = match path.name() {
                        Some(name) => vec![(name, module)],
                        None => self.expand_glob(library, module),
                    };
                    for (name, module) in found {
                        aliases.entry(name).or_default().insert(module);
                    }
                }
            }
            if aliases == known {
                return Ok(());
            }
        }
    }

    /// Asks for each item of a module that the solution mentions, and each trait whose methods it
    /// calls. Returns the modules among them.
    fn expand_glob(&mut self, library: &Library, module: usize) -> Vec<(String, usize)> {
        let mut modules = Vec::new();
        for name in library.public_names(module) {
            let is_called = |method: usize| {
                self.demand.calls.iter().any(|call| call.name == library.units[method].name)
            };
            if self.demand.words.contains(&name) || library.trait_methods(&name).any(is_called) {
                modules.extend(
                    public_child(library, module, &name).map(|child| (name.clone(), child)),
                );
                self.demand.exports.insert((module, name));
            }
        }
        modules
    }
}

fn public_child(library: &Library, module: usize, name: &str) -> Option<usize> {
    library.modules[module]
        .children
        .get(name)
        .copied()
        .filter(|&child| library.modules[child].is_public)
}
