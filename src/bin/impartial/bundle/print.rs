//! Printing code with no space that the compiler does not need.
//!
//! Judges limit the size of a file, and indentation would be a third of it. Names stay as they
//! are, and each item and method starts a line.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::bundle::tokens::{is_block, is_punct, is_word};

/// Pairs of signs that would be read as one token, or as the start of a comment. The compiler
/// takes `>>` and `||` apart where it must.
const GLUED: &[&str] = &[
    "::", "..", ".=", "->", "=>", "<-", "<<", "&&", "//", "/*", "==", "!=", "<=", ">=", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "##",
];

fn needs_space(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    match (previous, token) {
        (Some(TokenTree::Punct(left)), TokenTree::Punct(right)) => {
            let pair = String::from_iter([left.as_char(), right.as_char()]);
            left.spacing() == Spacing::Alone && GLUED.contains(&pair.as_str())
        }
        (None | Some(TokenTree::Punct(_) | TokenTree::Group(_)), _) | (_, TokenTree::Group(_)) => {
            false
        }
        (_, TokenTree::Punct(right)) => "'#$".contains(right.as_char()),
        _ => true,
    }
}

/// Whether a comma at the end of a group can go. It cannot in a tuple of one, or in a macro's rules.
fn has_spare_comma(tokens: &[TokenTree], delimiter: Delimiter) -> bool {
    let commas = tokens.iter().filter(|token| is_punct(Some(token), ',')).count();
    let is_in_macro = tokens.iter().any(|token| is_punct(Some(token), '$'));
    is_punct(tokens.last(), ',') && (delimiter == Delimiter::Brace || commas > 1 && !is_in_macro)
}

fn print(tokens: &[TokenTree], has_items: bool, text: &mut String) {
    for (index, token) in tokens.iter().enumerate() {
        let previous = tokens[..index].last();
        // The last bound of a `where` clause needs no comma.
        if has_items && is_punct(Some(token), ',') && is_block(tokens.get(index + 1)) {
            continue;
        }
        if has_items
            && (is_punct(previous, ';') || is_block(previous) && !is_punct(Some(token), ';'))
        {
            text.push('\n');
        } else if needs_space(previous, token) {
            text.push(' ');
        }
        let TokenTree::Group(group) = token else {
            text.push_str(&token.to_string());
            continue;
        };
        let mut inside: Vec<TokenTree> = group.stream().into_iter().collect();
        if has_spare_comma(&inside, group.delimiter()) {
            inside.pop();
        }
        let brackets = match group.delimiter() {
            Delimiter::Brace => ['{', '}'],
            Delimiter::Bracket => ['[', ']'],
            Delimiter::Parenthesis => ['(', ')'],
            Delimiter::None => [' ', ' '],
        };
        let has_methods = has_items && inside.iter().any(|token| is_word(Some(token), "fn"));
        text.push(brackets[0]);
        print(&inside, has_methods && is_block(Some(token)), text);
        text.push(brackets[1]);
    }
}

pub fn compact(items: TokenStream) -> String {
    let mut text = String::new();
    print(&items.into_iter().collect::<Vec<_>>(), true, &mut text);
    text
}
