//! Reading and rewriting token streams, which reaches into macros as a syntax tree does not.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;

pub fn is_punct(token: Option<&TokenTree>, c: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == c)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_block(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
}

/// Whether `tokens` starts with `::`.
pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.first(), ':') && is_punct(tokens.get(1), ':')
}

/// Calls `visit` with each identifier, and the tokens before and after it in its group.
pub fn each_word(stream: &TokenStream, visit: &mut impl FnMut(&[TokenTree], &Ident, &[TokenTree])) {
    each_token(stream, &mut |before, token, after| {
        if let TokenTree::Ident(word) = token {
            visit(before, word, after);
        }
    });
}

pub fn each_token(
    stream: &TokenStream,
    visit: &mut impl FnMut(&[TokenTree], &TokenTree, &[TokenTree]),
) {
    let tokens: Vec<TokenTree> = stream.clone().into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], token, &tokens[index + 1..]);
        if let TokenTree::Group(group) = token {
            each_token(&group.stream(), visit);
        }
    }
}

/// Whether a word after these tokens is a member: it follows `.` or `::`.
pub fn is_member(before: &[TokenTree]) -> bool {
    let last_two = &before[before.len().saturating_sub(2)..];
    let dot =
        is_punct(before.last(), '.') && !(last_two.len() == 2 && is_punct(last_two.first(), '.'));
    dot || starts_with_colons(last_two)
}

/// One path of a `use` tree, or a plain path.
#[derive(Clone, Default)]
pub struct Path {
    pub segments: Vec<Ident>,
    pub alias: Option<Ident>,
    pub glob: bool,
}

impl Path {
    /// The name that importing this path binds.
    pub fn name(&self) -> Option<String> {
        let name = self.alias.as_ref().or(self.segments.last());
        name.filter(|_| !self.glob).map(Ident::to_string)
    }
}

/// The paths that continue `prefix` with `rest`, which may hold groups, `self`, `*` and `as`.
pub fn paths(mut prefix: Vec<Ident>, mut rest: &[TokenTree], found: &mut Vec<Path>) {
    while starts_with_colons(rest) {
        match rest.get(2) {
            Some(TokenTree::Ident(word)) => prefix.push(word.clone()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                for branch in inside
                    .split(|token| is_punct(Some(token), ','))
                    .filter(|branch| !branch.is_empty())
                {
                    paths(prefix.clone(), &[&rest[..2], branch].concat(), found);
                }
                return;
            }
            star if is_punct(star, '*') => {
                return found.push(Path { segments: prefix, alias: None, glob: true })
            }
            _ => break,
        }
        rest = &rest[3..];
    }
    if prefix.len() > 1 && prefix.last().is_some_and(|last| last == "self") {
        prefix.pop();
    }
    let alias = match rest {
        [word, TokenTree::Ident(alias), ..] if is_word(Some(word), "as") => Some(alias.clone()),
        _ => None,
    };
    found.push(Path { segments: prefix, alias, glob: false });
}

/// The paths that a `use` item imports.
pub fn imports(item: &syn::ItemUse) -> Vec<Path> {
    let tree = &item.tree;
    let mut found = Vec::new();
    paths(Vec::new(), &quote!(:: #tree).into_iter().collect::<Vec<_>>(), &mut found);
    found
}

/// Rebuilds a stream from the inside out, passing each group's tokens through `edit`.
pub fn rewrite(stream: TokenStream, edit: &impl Fn(Vec<TokenTree>) -> TokenStream) -> TokenStream {
    let inner = stream.into_iter().map(|token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), rewrite(group.stream(), edit)).into()
        }
        token => token,
    });
    edit(inner.collect())
}
