//! The library as a list of *units*: the least pieces of code that a bundle can keep or leave out.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::{ImplItem, Item, TraitItem, Visibility};

use crate::bundle::calls::{Call, Form};
use crate::bundle::modules::{self, is_public, Module, NUM_TRAITS};
use crate::bundle::names::{defined_name, Names};
use crate::bundle::tokens::{each_word, is_punct, is_word, rewrite};

/// The place of a unit in [`Library::units`].
pub type Id = usize;

pub enum Kind {
    /// A top-level item that is kept when it is named.
    Item,
    /// An import from `std`.
    Import(Vec<String>),
    /// A macro call, with the traits that it implements.
    MacroCall(Vec<String>),
    /// The head of an impl. Its members are its children, unless the trait is from `std`.
    Impl { subject: String, of_trait: Option<String>, named: BTreeSet<String> },
    /// A member of an inherent impl, or a method's signature in a trait.
    Method {
        /// How many arguments it takes besides `self`, if it takes that.
        arguments: Option<usize>,
        /// The path of the module that can see it, unless it is public.
        scope: Option<String>,
        is_hidden: bool,
    },
    /// The body of a trait's provided method.
    DefaultBody,
    /// A method in an impl of one of the library's traits.
    Override,
    /// A variant of the error type, with its arm in the `Display` impl.
    Variant(TokenStream),
    /// A member that is kept whenever its parent is.
    Fixed,
}

pub struct Unit {
    pub module: usize,
    pub name: String,
    pub kind: Kind,
    pub code: TokenStream,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// Whether `code` is a head, which its children follow in braces.
    pub has_braces: bool,
    /// The flat names that it uses.
    pub names: BTreeSet<String>,
    pub calls: BTreeSet<Call>,
}

pub struct Library {
    pub modules: Vec<Module>,
    pub names: Names,
    pub units: Vec<Unit>,
    /// The units that define each flat name. There are several under different `cfg`s.
    pub definitions: BTreeMap<String, Vec<Id>>,
}

/// The path of the module that can see a member with this visibility.
fn scope(visibility: &Visibility, module: &str) -> Option<String> {
    let Visibility::Restricted(restricted) = visibility else {
        return (!is_public(visibility)).then(|| module.to_owned());
    };
    let path = restricted.path.to_token_stream().to_string().replace(' ', "");
    Some(match path.as_str() {
        "super" => module.rsplit_once("::").map_or("", |(parent, _)| parent).to_owned(),
        _ => path.trim_start_matches("crate").trim_start_matches("::").to_owned(),
    })
}

fn method(
    signature: &syn::Signature,
    scope: Option<String>,
    attributes: &[syn::Attribute],
) -> Kind {
    Kind::Method {
        arguments: signature.receiver().map(|_| signature.inputs.len() - 1),
        scope,
        is_hidden: attributes.iter().any(|attribute| attribute.path().is_ident("doc")),
    }
}

/// In one module, whatever is not public needs no visibility. Nor does `#[doc(hidden)]` matter.
fn without_scopes(code: TokenStream) -> TokenStream {
    rewrite(code, &|tokens| {
        let mut kept: Vec<TokenTree> = Vec::new();
        for token in tokens {
            let first = match &token {
                TokenTree::Group(group) => group.stream().into_iter().next(),
                _ => None,
            };
            let is_scope = is_word(kept.last(), "pub")
                && ["crate", "super", "in"].iter().any(|word| is_word(first.as_ref(), word));
            if is_scope || is_punct(kept.last(), '#') && is_word(first.as_ref(), "doc") {
                kept.pop();
            } else {
                kept.push(token);
            }
        }
        kept.into_iter().collect()
    })
}

/// An item's code, but for its last block.
fn head(item: &impl ToTokens) -> TokenStream {
    let mut tokens: Vec<TokenTree> = item.to_token_stream().into_iter().collect();
    tokens.pop();
    tokens.into_iter().collect()
}

/// The impl of `ImpartialGame` that a macro of the form `($($a:ty),*) => {$(...)*}` gives a type.
fn expanded(definition: &TokenStream, argument: &syn::Type) -> Option<syn::ItemImpl> {
    let last_group = |stream: &TokenStream| {
        let groups = stream.clone().into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        });
        groups.last()
    };
    let repeated = last_group(&last_group(definition)?)?;
    let code = rewrite(repeated, &|tokens| {
        let mut pieces = tokens.split(|token| is_punct(Some(token), '$'));
        let mut code: TokenStream = pieces.next().unwrap_or_default().iter().cloned().collect();
        for piece in pieces {
            argument.to_tokens(&mut code);
            code.extend(piece.iter().skip(1).cloned());
        }
        code
    });
    let item: syn::ItemImpl = syn::parse2(code).ok()?;
    item.trait_.as_ref()?.1.is_ident("ImpartialGame").then_some(item)
}

impl Library {
    pub fn load(is_lean: bool) -> Self {
        let modules = modules::load(is_lean);
        let names = Names::new(&modules);
        let mut library = Self { modules, names, units: Vec::new(), definitions: BTreeMap::new() };
        for module in 0..library.modules.len() {
            let imports = library.modules[module].imports.iter().map(|import| import.path.clone());
            for path in imports.filter(|path| path[0] == "std").collect::<Vec<_>>() {
                let name = path[path.len() - 1].clone();
                if !library.definitions.contains_key(&name) {
                    let id =
                        library.add(module, None, &name, Kind::Import(path), TokenStream::new());
                    library.definitions.insert(name, vec![id]);
                }
            }
            for item in library.modules[module].items.clone() {
                library.add_item(module, item);
            }
        }
        library
    }

    fn add(
        &mut self,
        module: usize,
        parent: Option<Id>,
        name: &str,
        kind: Kind,
        code: TokenStream,
    ) -> Id {
        let mut names = BTreeSet::new();
        let code = self.names.flatten(&self.modules, module, without_scopes(code), &mut names);
        let own_type = parent.and_then(|parent| match &self.units[parent].kind {
            Kind::Impl { subject, .. } => Some(subject.clone()),
            _ => None,
        });
        let is_macro = is_word(code.clone().into_iter().next().as_ref(), "macro_rules");
        let mut calls = BTreeSet::new();
        each_word(&code, &mut |before, word, after| match Call::at(before, word, after) {
            Some(Call { name, form: Form::Path { owner } }) if owner == "Self" => {
                let form = own_type.clone().map_or(Form::Any, |owner| Form::Path { owner });
                calls.insert(Call { name, form });
            }
            // A macro is kept whole, so each method that it implements must be declared.
            None if is_macro && is_word(before.last(), "fn") => drop(calls.insert(Call::any(word))),
            call => calls.extend(call),
        });
        let id = self.units.len();
        let name = name.to_owned();
        let children = Vec::new();
        self.units.push(Unit {
            module,
            name,
            kind,
            code,
            parent,
            children,
            has_braces: false,
            names,
            calls,
        });
        if let Some(parent) = parent {
            self.units[parent].children.push(id);
        }
        id
    }

    fn add_item(&mut self, module: usize, item: Item) {
        let own = defined_name(&item).unwrap_or_default();
        let name = self.names.flat(module, &own).cloned().unwrap_or_default();
        let id = match item {
            Item::Impl(item) => return self.add_impl(module, &item),
            Item::Trait(item) => self.add_trait(module, &name, item),
            Item::Enum(item) if name == "Error" => self.add_error(module, item),
            Item::Macro(call) if call.ident.is_none() => match self.add_macro_call(module, &call) {
                Some(id) => id,
                None => return,
            },
            item => self.add(module, None, &name, Kind::Item, item.to_token_stream()),
        };
        self.definitions.entry(name).or_default().push(id);
    }

    fn add_trait(&mut self, module: usize, name: &str, item: syn::ItemTrait) -> Id {
        let id = self.add(module, None, name, Kind::Item, head(&item));
        self.units[id].has_braces = true;
        for member in item.items {
            let TraitItem::Fn(syn::TraitItemFn { attrs, sig, default, .. }) = member else {
                self.add(module, Some(id), "", Kind::Fixed, member.to_token_stream());
                continue;
            };
            let name = sig.ident.to_string();
            let declared =
                self.add(module, Some(id), &name, method(&sig, None, &attrs), quote!(#sig));
            if let Some(body) = default {
                self.add(
                    module,
                    Some(declared),
                    &name,
                    Kind::DefaultBody,
                    quote!(#(#attrs)* #sig #body),
                );
            }
        }
        id
    }

    /// Also writes out what `#[derive(thiserror::Error)]` would generate.
    fn add_error(&mut self, module: usize, item: syn::ItemEnum) -> Id {
        let code = quote!(#[derive(Clone, Debug, PartialEq, Eq)] pub enum Error);
        let id = self.add(module, None, "Error", Kind::Item, code);
        self.units[id].has_braces = true;
        for mut variant in item.variants {
            let lists =
                variant.attrs.drain(..).filter_map(|one| one.meta.require_list().ok().cloned());
            let message: TokenStream = lists.map(|list| list.tokens).collect();
            let name = &variant.ident;
            let fields = variant.fields.iter().map(|field| &field.ident);
            let mut used = BTreeSet::new();
            let message = self.names.flatten(&self.modules, module, message, &mut used);
            let arm = quote!(Self::#name { #(#fields),* } => write!(f, #message),);
            let added = self.add(
                module,
                Some(id),
                &name.to_string(),
                Kind::Variant(arm),
                quote!(#variant,),
            );
            self.units[added].names.extend(used);
        }
        id
    }

    /// `None` if the call was expanded, so that its methods can be left out one by one.
    fn add_macro_call(&mut self, module: usize, call: &syn::ItemMacro) -> Option<Id> {
        let definition = self.modules[module].items.iter().find_map(|item| match item {
            Item::Macro(rules) if rules.ident.as_ref() == call.mac.path.get_ident() => {
                Some(rules.mac.tokens.clone())
            }
            _ => None,
        })?;
        let list = syn::punctuated::Punctuated::<syn::Type, syn::Token![,]>::parse_terminated;
        let types = call.mac.parse_body_with(list).into_iter().flatten();
        let impls: Vec<_> = types.filter_map(|argument| expanded(&definition, &argument)).collect();
        if !impls.is_empty() {
            impls.iter().for_each(|item| self.add_impl(module, item));
            return None;
        }
        let mut traits = Vec::new();
        each_word(&definition, &mut |_, word, after| {
            if is_word(after.first(), "for") {
                traits.extend(self.names.flat(module, &word.to_string()).cloned());
            }
        });
        traits.retain(|name| self.names.homes.contains_key(name));
        Some(self.add(module, None, "", Kind::MacroCall(traits), call.to_token_stream()))
    }

    fn add_impl(&mut self, module: usize, item: &syn::ItemImpl) {
        let path = item.trait_.as_ref().map(|(_, path, _)| path);
        // Bundles have no num-traits for users to name, so impls of its traits serve nobody.
        if path.is_some_and(|path| path.segments[0].ident == NUM_TRAITS) {
            return;
        }
        let self_type = &item.self_ty;
        let mut named = BTreeSet::new();
        let flat_type = self.names.flatten(&self.modules, module, quote!(#self_type), &mut named);
        self.names.flatten(&self.modules, module, quote!(#path), &mut named);
        named.retain(|name| self.names.homes.contains_key(name));
        let subject =
            flat_type.into_iter().next().map(|first| first.to_string()).unwrap_or_default();
        let of_trait = path.and_then(|path| path.segments.last()).map(|last| {
            let own = last.ident.to_string();
            self.names.flat(module, &own).cloned().unwrap_or(own)
        });
        let is_foreign = of_trait.as_ref().is_some_and(|name| !named.contains(name));
        let kind = Kind::Impl { subject, of_trait, named };
        let id = self.add(module, None, "", kind, head(item));
        self.units[id].has_braces = true;
        for member in &item.items {
            let module_path = &self.modules[module].path;
            let (name, kind) = match member {
                ImplItem::Fn(one) if path.is_none() => (
                    one.sig.ident.to_string(),
                    method(&one.sig, scope(&one.vis, module_path), &one.attrs),
                ),
                ImplItem::Const(one) if path.is_none() => {
                    let scope = scope(&one.vis, module_path);
                    (
                        one.ident.to_string(),
                        Kind::Method { arguments: None, scope, is_hidden: false },
                    )
                }
                ImplItem::Fn(one) if !is_foreign => (one.sig.ident.to_string(), Kind::Override),
                _ => (String::new(), Kind::Fixed),
            };
            self.add(module, Some(id), &name, kind, member.to_token_stream());
        }
    }

    /// The names that users can take from a module.
    pub fn public_names(&self, module: usize) -> Vec<String> {
        let module = &self.modules[module];
        let children = module.children.iter().filter(|(_, &child)| self.modules[child].is_public);
        let imports = module.imports.iter().filter(|import| import.is_public);
        let items = module.items.iter().filter_map(modules::name);
        let items = items.filter(|(_, visibility)| visibility.is_some_and(is_public));
        let children = children.map(|(name, _)| name.clone());
        let imports = imports.map(|import| import.name().to_owned());
        children.chain(imports).chain(items.map(|(name, _)| name.to_string())).collect()
    }

    /// The signatures in the trait that has this flat name, if it is one.
    pub fn trait_methods(&self, name: &str) -> impl Iterator<Item = Id> + '_ {
        let definitions = self.definitions.get(name).into_iter().flatten();
        let members = definitions.flat_map(|&id| self.units[id].children.iter().copied());
        members.filter(|&member| matches!(self.units[member].kind, Kind::Method { .. }))
    }
}

/// Some tokens in braces.
pub fn braced(inside: TokenStream) -> TokenTree {
    Group::new(Delimiter::Brace, inside).into()
}
