//! Deciding `#[cfg(...)]` as a judge would, on tokens.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::bundle::tokens::{is_block, is_punct, is_word, rewrite};

/// What is known of the names in a condition. A judge runs no tests and turns on no feature.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub debug_assertions: Option<bool>,
    /// Whether the fast methods of heap tables are left out.
    pub is_lean: bool,
}

impl Conditions {
    /// For the user's own code, which a judge may compile with or without optimisation.
    pub const SOLUTION: Self = Self { debug_assertions: None, is_lean: false };

    /// Whether a predicate holds, or `None` if that depends on the judge.
    fn holds(self, predicate: &[TokenTree]) -> Option<bool> {
        let name = predicate.first()?.to_string();
        let Some(TokenTree::Group(group)) = predicate.get(1) else {
            return match name.as_str() {
                "test" | "doctest" | "doc" | "feature" | "miri" => Some(false),
                "debug_assertions" => self.debug_assertions,
                "impartial_lean" => Some(self.is_lean),
                _ => None,
            };
        };
        let inside: Vec<TokenTree> = group.stream().into_iter().collect();
        let operands =
            inside.split(|token| is_punct(Some(token), ',')).filter(|one| !one.is_empty());
        let values: Vec<Option<bool>> = operands.map(|operand| self.holds(operand)).collect();
        let decided_by = |decisive: bool| match () {
            () if values.contains(&Some(decisive)) => Some(decisive),
            () if values.contains(&None) => None,
            () => Some(!decisive),
        };
        match name.as_str() {
            "not" => values.first()?.map(|value| !value),
            "any" => decided_by(true),
            "all" | "cfg" => decided_by(false),
            _ => None,
        }
    }

    /// If `tokens` starts with `#[cfg(...)]` or `#[test]`, whether that holds.
    pub fn of_attribute(self, tokens: &[TokenTree]) -> Option<Option<bool>> {
        let [hash, TokenTree::Group(group), ..] = tokens else {
            return None;
        };
        let inside: Vec<TokenTree> = group.stream().into_iter().take(2).collect();
        let is_condition = is_word(inside.first(), "cfg") || is_word(inside.first(), "test");
        (is_punct(Some(hash), '#') && is_condition).then(|| self.holds(&inside))
    }

    /// Removes the code whose condition fails, and the conditions that hold.
    pub fn apply(self, stream: TokenStream) -> TokenStream {
        rewrite(stream, &|tokens| {
            let mut kept: Vec<TokenTree> = Vec::new();
            let mut rest = &tokens[..];
            while let Some(first) = rest.first() {
                let skipped = match self.of_attribute(rest) {
                    Some(Some(true)) => 2,
                    Some(Some(false)) => {
                        drop_attributes(&mut kept);
                        gated_length(rest)
                    }
                    _ => {
                        kept.push(first.clone());
                        1
                    }
                };
                rest = &rest[skipped..];
            }
            kept.into_iter().collect()
        })
    }
}

/// Removes the attributes at the end of `tokens`.
fn drop_attributes(tokens: &mut Vec<TokenTree>) {
    while let [.., hash, TokenTree::Group(group)] = &tokens[..] {
        if !is_punct(Some(hash), '#') || group.delimiter() != Delimiter::Bracket {
            return;
        }
        tokens.truncate(tokens.len() - 2);
    }
}

/// The number of tokens in the item, statement, field or arm that starts with these attributes.
pub fn gated_length(tokens: &[TokenTree]) -> usize {
    let keywords = ["fn", "impl", "let", "const", "static", "type", "struct", "enum", "trait"];
    let mut commas_end_it = true;
    let mut open_angles = 0;
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        if let TokenTree::Punct(sign) = token {
            let is_arrow =
                index > 0 && ['-', '='].iter().any(|&c| is_punct(tokens.get(index - 1), c));
            match sign.as_char() {
                ';' => return index + 1,
                ',' if commas_end_it && open_angles <= 0 => return index + 1,
                '<' => open_angles += 1,
                '>' if !is_arrow => open_angles -= 1,
                _ => {}
            }
        } else if is_block(Some(token)) {
            let goes_on = is_word(next, "else") || ";,.=?".chars().any(|c| is_punct(next, c));
            if !goes_on {
                return index + 1;
            }
        } else if keywords.iter().any(|keyword| is_word(Some(token), keyword)) {
            commas_end_it = false;
        }
    }
    tokens.len()
}
