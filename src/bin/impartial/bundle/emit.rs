//! Printing the kept items as one module.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use syn::Item;

use crate::bundle::library::ROOT;
use crate::bundle::reach::Reach;
use crate::bundle::tokens::{is_punct, is_word, reroot, rewrite};

/// Paths as one `use` tree.
fn tree(paths: &[&[String]]) -> String {
    let mut branches: BTreeMap<&String, Vec<&[String]>> = BTreeMap::new();
    for (first, rest) in paths.iter().filter_map(|path| path.split_first()) {
        branches.entry(first).or_default().push(rest);
    }
    let mut printed = Vec::new();
    for (first, rests) in branches {
        printed.extend(rests.iter().any(|rest| rest.is_empty()).then(|| first.clone()));
        printed.extend(
            rests.iter().any(|rest| !rest.is_empty()).then(|| format!("{first}::{}", tree(&rests))),
        );
    }
    if printed.len() == 1 {
        printed.concat()
    } else {
        format!("{{{}}}", printed.join(","))
    }
}

/// The kept imports of a module, one tree for each visibility and condition.
fn imports(reach: &Reach<'_>, module: usize) -> TokenStream {
    let mut groups: BTreeMap<String, Vec<Vec<String>>> = BTreeMap::new();
    for &(_, index) in reach.imports.range((module, 0)..(module + 1, 0)) {
        let import = &reach.library.modules[module].imports[index];
        let (attributes, visibility, mut path) =
            (&import.attributes, &import.visibility, import.path.clone());
        if let Some(last) = path.last_mut().filter(|last| **last != import.name) {
            *last += &format!(" as {}", import.name);
        }
        groups.entry(quote!(#(#attributes)* #visibility).to_string()).or_default().push(path);
    }
    let line = |(head, paths): (String, Vec<Vec<String>>)| {
        format!("{head} use {};", tree(&paths.iter().map(Vec::as_slice).collect::<Vec<_>>()))
    };
    groups.into_iter().flat_map(|group| line(group).parse::<TokenStream>()).collect()
}

/// Shortens `pub(crate)` and its kin to `pub`.
fn shorten(tokens: Vec<TokenTree>) -> TokenStream {
    let is_scope = |token: &TokenTree| matches!(token, TokenTree::Group(group) if ["crate", "super", "in"].iter().any(|word| is_word(group.stream().into_iter().next().as_ref(), word)));
    // A re-export keeps its scope, since that of a macro cannot be widened.
    let dropped = |index: usize| {
        index > 0
            && is_word(tokens.get(index - 1), "pub")
            && is_scope(&tokens[index])
            && !is_word(tokens.get(index + 1), "use")
    };
    (0..tokens.len()).filter(|&index| !dropped(index)).map(|index| tokens[index].clone()).collect()
}

fn contents(reach: &Reach<'_>, module: usize) -> TokenStream {
    let (here, mut tokens) = (&reach.library.modules[module], TokenStream::new());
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
    // After the items, since a macro can be imported only below its definition.
    tokens.extend(imports(reach, module));
    for (name, &child) in &here.children {
        let (prefix, name, inside) =
            (&reach.library.modules[child].prefix, format_ident!("{name}"), contents(reach, child));
        if !inside.is_empty() || reach.modules.contains(&child) {
            tokens.extend(quote!(#prefix mod #name { #inside }));
        }
    }
    tokens
}

/// Pairs of signs that would be read as one token, or as the start of a comment.
const GLUED: &[&str] = &[
    "::", "..", ".=", "->", "=>", "<-", "<<", ">>", "&&", "||", "//", "/*", "==", "!=", "<=", ">=",
    "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "##",
];

/// Prints a statement a line, with no space that the compiler does not need: judges limit the
/// size of a file, and indentation would be a third of it.
fn print(tokens: TokenStream, in_braces: bool, text: &mut String) {
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        let apart = match (&previous, &token) {
            (Some(TokenTree::Punct(left)), TokenTree::Punct(right)) => {
                let pair = String::from_iter([left.as_char(), right.as_char()]);
                left.spacing() == Spacing::Alone && GLUED.contains(&pair.as_str())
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
            if close == "}" && text.ends_with(',') {
                text.pop();
            }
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
    let mut text = format!("// From the crate impartial {version}, under MIT OR Apache-2.0.\n#[allow(unused, private_bounds, private_interfaces, clippy::all)]\npub mod {name} {{\n");
    print(
        reroot(rewrite(contents(reach, ROOT), &shorten), "crate", &quote!(crate::#name)),
        true,
        &mut text,
    );
    text + "\n}\n"
}
