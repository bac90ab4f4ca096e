//! The uses of methods in some code, as far as they can be told without types.

use proc_macro2::{Delimiter, TokenTree};

use crate::bundle::tokens::{is_member, is_punct, starts_with_colons};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `.name(...)`, with the least and the most arguments that it may have.
    Method { least: usize, most: usize },
    /// `Owner::name`.
    Path { owner: String },
    /// It may be either.
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub name: String,
    pub form: Form,
}

impl Call {
    pub fn any(name: impl ToString) -> Self {
        Self { name: name.to_string(), form: Form::Any }
    }

    /// The use that a word makes between these tokens, if it is a member and no field.
    pub fn at(
        before: &[TokenTree],
        word: &proc_macro2::Ident,
        after: &[TokenTree],
    ) -> Option<Self> {
        if !is_member(before) {
            return None;
        }
        let name = word.to_string();
        // `parse::<u32>` needs no `FromStr` of the library's.
        let target = after.get(3).filter(|_| starts_with_colons(after)).map(ToString::to_string);
        if name == "parse" && target.is_some_and(|target| is_primitive(&target)) {
            return None;
        }
        if !is_punct(before.last(), '.') {
            let form = match before.len().checked_sub(3).map(|index| &before[index]) {
                Some(TokenTree::Ident(owner)) => Form::Path { owner: owner.to_string() },
                _ => Form::Any,
            };
            return Some(Self { name, form });
        }
        let arguments = if starts_with_colons(after) {
            let past_turbofish = |pair: &&[TokenTree]| {
                is_punct(pair.first(), '>') && matches!(pair[1], TokenTree::Group(_))
            };
            after.windows(2).find(past_turbofish).map(|pair| &pair[1])
        } else {
            after.first()
        };
        match arguments {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
                let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                Some(Self { name, form: with_arguments(&inside) })
            }
            _ => None,
        }
    }
}

pub fn is_primitive(name: &str) -> bool {
    let is_number = name.starts_with(['u', 'i', 'f']) && name[1..].parse::<u8>().is_ok();
    is_number || ["usize", "isize", "char", "bool", "String"].contains(&name)
}

/// A comma may also lie in a closure's parameters or in generics, and a macro may repeat its own.
fn with_arguments(inside: &[TokenTree]) -> Form {
    let has = |c: char| inside.iter().any(|token| is_punct(Some(token), c));
    let pieces = inside.split(|token| is_punct(Some(token), ','));
    let count = pieces.filter(|piece| !piece.is_empty()).count();
    if has('$') {
        return Form::Method { least: 0, most: usize::MAX };
    }
    Form::Method { least: if has('|') || has('<') { 1 } else { count }, most: count }
}
