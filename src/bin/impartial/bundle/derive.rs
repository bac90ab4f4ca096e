//! What `#[derive(thiserror::Error)]` would generate.

use quote::{quote, ToTokens};
use syn::punctuated::Punctuated;
use syn::{parse_quote, Item, ItemEnum, Token};

/// The enum, followed by its `Display` and `Error` impls if it derives them.
/// Its variants must have named fields or none.
pub fn expand_error(mut item: ItemEnum) -> Vec<Item> {
    let mut derives_error = false;
    for attribute in item.attrs.iter_mut().filter(|attribute| attribute.path().is_ident("derive")) {
        let traits =
            attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
        let (foreign, plain): (Vec<_>, Vec<_>) =
            traits.into_iter().flatten().partition(|path| path.segments[0].ident == "thiserror");
        derives_error |= !foreign.is_empty();
        *attribute = parse_quote!(#[derive(#(#plain),*)]);
    }
    if !derives_error {
        return vec![item.into()];
    }
    let mut arms = Vec::new();
    for variant in &mut item.variants {
        let (messages, others): (Vec<_>, _) =
            variant.attrs.drain(..).partition(|attribute| attribute.path().is_ident("error"));
        variant.attrs = others;
        let message = messages
            .iter()
            .filter_map(|message| Some(message.meta.require_list().ok()?.tokens.to_token_stream()));
        let (name, fields) = (&variant.ident, variant.fields.iter().map(|field| &field.ident));
        arms.push(quote!(Self::#name { #(#fields),* } => write!(f, #(#message)*),));
    }
    let name = item.ident.clone();
    let display = parse_quote! {
        impl std::fmt::Display for #name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self { #(#arms)* }
            }
        }
    };
    vec![item.into(), display, parse_quote!(impl std::error::Error for #name {})]
}
