//! Writing local variables by their initials, in a bundle that is short of room.
//!
//! Types, functions and fields keep their names, so the code can still be followed. Within one
//! function a name is replaced everywhere or nowhere, by a word that the function does not have, so
//! no scope need be known.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};

use crate::bundle::names::defined_name;
use crate::bundle::tokens::{each_token, each_word};

/// The variables of one function.
#[derive(Default)]
struct Variables {
    bound: BTreeSet<String>,
    /// The words that must stay: those that also name a field, or that a macro may read.
    fixed: BTreeSet<String>,
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bound.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.fixed.extend(
            field.colon_token.is_none().then(|| field.member.to_token_stream().to_string()),
        );
        visit::visit_field_pat(self, field);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.fixed.extend(
            field.colon_token.is_none().then(|| field.member.to_token_stream().to_string()),
        );
        visit::visit_field_value(self, field);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        each_token(&call.tokens, &mut |_, token, _| {
            if matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_)) {
                let text = token.to_string();
                // In a format string, a name may follow a digit, as in `{:0width$}`.
                self.fixed.extend(
                    text.split(|c: char| !c.is_alphabetic() && c != '_').map(str::to_owned),
                );
                self.fixed.insert(text);
            }
        });
    }
}

/// The new name of each variable.
struct Renaming(BTreeMap<String, String>);

impl Renaming {
    fn rename(&self, word: &mut Ident) {
        if let Some(short) = self.0.get(&word.to_string()) {
            *word = Ident::new(short, word.span());
        }
    }
}

impl VisitMut for Renaming {
    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.rename(&mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_path_mut(&mut self, expression: &mut syn::ExprPath) {
        if expression.qself.is_none() && expression.path.get_ident().is_some() {
            self.rename(&mut expression.path.segments[0].ident);
        }
    }
}

/// Shortens the variables of each function. `items` are the names that the module defines.
struct Shortener {
    items: BTreeSet<String>,
}

impl Shortener {
    fn shorten(&self, signature: &mut syn::Signature, body: Option<&mut syn::Block>) {
        let mut variables = Variables::default();
        let mut code = signature.to_token_stream();
        variables.visit_signature(signature);
        if let Some(body) = &body {
            body.to_tokens(&mut code);
            variables.visit_block(body);
        }
        let mut taken = &self.items | &variables.fixed;
        let is_free =
            |name: &&String| name.starts_with(char::is_lowercase) && !taken.contains(*name);
        let names: Vec<&String> = variables.bound.iter().filter(is_free).collect();
        each_word(&code, &mut |_, word, _| taken.extend([word.to_string()]));

        let mut renaming = Renaming(BTreeMap::new());
        for name in names {
            let initials: String = name.split('_').flat_map(|word| word.chars().next()).collect();
            let beginnings = (1..name.len()).map(|length| name[..length].to_owned());
            let mut choices = beginnings.clone().take(1).chain([initials]).chain(beginnings);
            // Parsing refuses a keyword.
            let is_unused =
                |short: &String| syn::parse_str::<Ident>(short).is_ok() && !taken.contains(short);
            if let Some(short) = choices.find(is_unused) {
                taken.insert(short.clone());
                renaming.0.insert(name.clone(), short);
            }
        }
        renaming.visit_signature_mut(signature);
        body.into_iter().for_each(|body| renaming.visit_block_mut(body));
    }
}

impl VisitMut for Shortener {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.shorten(&mut function.sig, Some(&mut function.block));
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        self.shorten(&mut method.sig, Some(&mut method.block));
    }

    fn visit_trait_item_fn_mut(&mut self, method: &mut syn::TraitItemFn) {
        self.shorten(&mut method.sig, method.default.as_mut());
    }
}

pub fn with_short_variables(items: TokenStream) -> TokenStream {
    let mut file: syn::File = syn::parse2(items).expect("the library compiles");
    let mut names: BTreeSet<String> = file.items.iter().filter_map(defined_name).collect();
    // This is a keyword from edition 2024 on.
    names.insert("gen".to_owned());
    Shortener { items: names }.visit_file_mut(&mut file);
    file.into_token_stream()
}
