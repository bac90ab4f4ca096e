//! Spotting a tuple of games in a solution. Its impl is large, and no word gives it away.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::bundle::library::{Kind, Library};
use crate::bundle::tokens::{each_token, each_word, is_block, is_punct, is_word};

/// The words of a solution that stand for a game, or for its type.
pub struct Games(BTreeSet<String>);

impl Games {
    pub fn of(library: &Library, tokens: &TokenStream) -> Self {
        let types = library.units.iter().filter_map(|unit| match &unit.kind {
            Kind::Impl { subject, of_trait: Some(name), .. } if name == "ImpartialGame" => {
                Some(subject)
            }
            _ => None,
        });
        let types = types.filter(|name| library.names.homes.contains_key(*name)).cloned();
        let mut games = Self(types.chain(["from_fn", "ImpartialGame"].map(String::from)).collect());
        // A name that is defined from a game is one. Few solutions have longer chains than this.
        for _ in 0..4 {
            let mut found = Vec::new();
            each_word(tokens, &mut |before, word, after| {
                if games.defines(before, after) {
                    found.push(word.to_string());
                }
            });
            games.0.extend(found);
        }
        games
    }

    /// Whether these tokens start with a game, as in `&games::Nim::new()` or `impl ImpartialGame`.
    fn starts(&self, tokens: &[TokenTree]) -> bool {
        let is_path = |token: &&TokenTree| {
            matches!(token, TokenTree::Ident(_)) || ":&".chars().any(|c| is_punct(Some(token), c))
        };
        tokens.iter().take(16).take_while(is_path).any(|token| self.0.contains(&token.to_string()))
    }

    /// Whether a word between these tokens is being defined as a game.
    fn defines(&self, before: &[TokenTree], after: &[TokenTree]) -> bool {
        let earlier = |back: usize| before.len().checked_sub(back).map(|index| &before[index]);
        let follows = |keyword: &str| {
            is_word(earlier(1), keyword)
                && earlier(2).is_some_and(|one| self.0.contains(&one.to_string()))
        };
        if is_word(earlier(1), "fn") {
            let mut signature = after.iter().take(200).take_while(|token| !is_block(Some(token)));
            let arrow = signature.position(|token| is_punct(Some(token), '-'));
            return arrow
                .is_some_and(|arrow| self.starts(after.get(arrow + 2..).unwrap_or_default()));
        }
        let is_bound =
            "=:".chars().any(|c| is_punct(after.first(), c)) && !is_punct(after.get(1), ':');
        follows("for") || follows("as") || is_bound && self.starts(&after[1..])
    }

    pub fn has_tuple(&self, tokens: &TokenStream) -> bool {
        let mut found = false;
        each_token(tokens, &mut |before, token, _| {
            let TokenTree::Group(group) = token else {
                return;
            };
            let is_call = matches!(before.last(), Some(TokenTree::Ident(word)) if word != "let" && word != "return");
            if group.delimiter() == Delimiter::Parenthesis && !is_call {
                let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                let pieces = inside.split(|token| is_punct(Some(token), ','));
                found |= pieces.filter(|piece| self.starts(piece)).count() > 1;
            }
        });
        found
    }

    /// Whether the tokens that follow `Box` make it the box of a game.
    pub fn is_boxed(&self, after: &[TokenTree]) -> bool {
        is_punct(after.first(), '<') && self.starts(&after[1..])
    }
}
