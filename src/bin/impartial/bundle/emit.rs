//! Printing the kept items as one module.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use syn::Item;

use crate::bundle::library::ROOT;
use crate::bundle::reach::Reach;
use crate::bundle::tokens::{is_punct, reroot};

/// The kept imports of a module, grouped by where they come from.
fn imports(reach: &Reach<'_>, module: usize) -> TokenStream {
    let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for &(_, index) in reach.imports.range((module, 0)..(module + 1, 0)) {
        let import = &reach.library.modules[module].imports[index];
        let (attributes, visibility) = (&import.attributes, &import.visibility);
        let (last, prefix) = import.path.split_last().expect("a path has a segment");
        let head = format!(
            "{} use {}",
            quote!(#(#attributes)* #visibility),
            prefix.iter().map(|word| format!("{word}::")).collect::<Vec<_>>().concat()
        );
        groups.entry(head).or_default().push(if *last == import.name {
            last.clone()
        } else {
            format!("{last} as {}", import.name)
        });
    }
    let lines = groups.into_iter().map(|(head, names)| format!("{head}{{{}}};", names.join(",")));
    lines.flat_map(|line| line.parse::<TokenStream>()).collect()
}

fn contents(reach: &Reach<'_>, module: usize) -> TokenStream {
    let (here, mut tokens) = (&reach.library.modules[module], imports(reach, module));
    for (index, item) in here.items.iter().enumerate() {
        match (item, reach.methods.get(&(module, index))) {
            (Item::Impl(item), Some(kept)) => {
                let items = kept.iter().map(|&method| item.items[method].clone()).collect();
                syn::ItemImpl { items, ..item.clone() }.to_tokens(&mut tokens);
            }
            _ if reach.items.contains(&(module, index)) => item.to_tokens(&mut tokens),
            _ => {}
        }
    }
    for (name, &child) in &here.children {
        let (prefix, name, inside) =
            (&reach.library.modules[child].prefix, format_ident!("{name}"), contents(reach, child));
        if !inside.is_empty() || reach.modules.contains(&child) {
            tokens.extend(quote!(#prefix mod #name { #inside }));
        }
    }
    tokens
}

/// Prints a statement a line, with no space that the compiler does not need: judges limit the
/// size of a file, and indentation would be a third of it.
fn print(tokens: TokenStream, in_braces: bool, text: &mut String) {
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        let apart = match (&previous, &token) {
            (Some(TokenTree::Punct(left)), TokenTree::Punct(_)) => {
                left.spacing() == Spacing::Alone && !",;".contains(left.as_char())
            }
            (None | Some(TokenTree::Punct(_) | TokenTree::Group(_)), _)
            | (_, TokenTree::Group(_)) => false,
            (_, TokenTree::Punct(right)) => "'#$".contains(right.as_char()),
            _ => true,
        };
        let after_block = matches!(&previous, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
        let starts_item = matches!(token, TokenTree::Ident(_)) || is_punct(Some(&token), '#');
        if in_braces && (is_punct(previous.as_ref(), ';') || after_block && starts_item) {
            text.push('\n');
        } else if apart {
            text.push(' ');
        }
        if let TokenTree::Group(group) = &token {
            let (open, close) = match group.delimiter() {
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::None => (" ", " "),
            };
            text.push_str(open);
            print(group.stream(), group.delimiter() == Delimiter::Brace, text);
            text.push_str(close);
        } else {
            text.push_str(&token.to_string());
        }
        previous = Some(token);
    }
}

/// The kept part of the library as `mod name`.
pub fn module(reach: &Reach<'_>, name: &str) -> String {
    let (name, version) = (format_ident!("{name}"), env!("CARGO_PKG_VERSION"));
    let mut text = format!("// From the crate impartial {version}, under MIT OR Apache-2.0.\n#[allow(unused, clippy::all)]\npub mod {name} {{\n");
    print(reroot(contents(reach, ROOT), "crate", &quote!(crate::#name)), true, &mut text);
    text + "\n}\n"
}
