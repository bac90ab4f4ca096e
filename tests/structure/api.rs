//! The public API of a crate, as one line for each promise.
//!
//! The lines come from the source with its macros expanded. Each starts with a public path, so
//! moving an item between private modules changes none.

use std::collections::{BTreeMap, BTreeSet};

use quote::{quote, ToTokens};
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Fields, ImplItem, Item, ItemImpl, ItemTrait, TraitItem, UseTree, Visibility};

/// Traits that derives implement for the compiler's own use.
const INTERNAL_TRAITS: [&str; 2] = ["StructuralPartialEq", "TrivialClone"];

/// While a type has one impl of such a trait, callers may leave its argument to inference.
const INFERRED_TRAITS: [&str; 12] = [
    "PartialEq",
    "PartialOrd",
    "From",
    "Add",
    "AddAssign",
    "Sub",
    "Mul",
    "MulAssign",
    "Div",
    "DivAssign",
    "BitXor",
    "BitXorAssign",
];

/// Removes what is no promise: attributes, the names of arguments, and how a path is spelt.
struct Plain;

impl VisitMut for Plain {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        let is_module =
            |segment: &syn::PathSegment| !segment.ident.to_string().starts_with(char::is_uppercase);
        let modules = path.segments.iter().take_while(|segment| is_module(segment)).count();
        let skipped = modules.min(path.segments.len() - 1);
        path.segments = path.segments.iter().skip(skipped).cloned().collect();
        path.leading_colon = None;
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_fn_arg_mut(&mut self, argument: &mut syn::FnArg) {
        match argument {
            syn::FnArg::Typed(typed) => *typed.pat = syn::parse_quote!(_),
            syn::FnArg::Receiver(own) if own.reference.is_none() => own.mutability = None,
            syn::FnArg::Receiver(_) => {}
        }
        visit_mut::visit_fn_arg_mut(self, argument);
    }

    fn visit_type_path_mut(&mut self, kind: &mut syn::TypePath) {
        // In `<T as a::Trait>::Item`, the path's first segments belong to the trait.
        match kind.qself {
            Some(_) => {}
            None => self.visit_path_mut(&mut kind.path),
        }
    }
}

fn text(tokens: impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    for tight in [" ::", ":: ", " <", "< ", " ,", "& ", " :", " ("] {
        text = text.replace(tight, tight.trim());
    }
    text.replace(" >", ">").replace(",)", ")").trim_end_matches(',').to_owned()
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// The name of an item that is declared `pub`.
fn public_name(item: &Item) -> Option<String> {
    let (visibility, name) = match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Trait(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        _ => return None,
    };
    is_public(visibility).then(|| name.to_string())
}

/// Every item of the crate, whatever its module.
#[derive(Default)]
struct Inventory {
    /// What is declared `pub`. No two such items may share a name.
    public: BTreeMap<String, Item>,
    /// The names of all types and traits, private ones too.
    declared: BTreeSet<String>,
    impls: Vec<ItemImpl>,
}

impl Visit<'_> for Inventory {
    fn visit_item(&mut self, item: &Item) {
        if let Some(name) = public_name(item) {
            let earlier = self.public.insert(name.clone(), item.clone());
            assert!(earlier.is_none(), "two public items are called {name}");
        }
        match item {
            Item::Enum(item) => self.declared.extend([item.ident.to_string()]),
            Item::Struct(item) => self.declared.extend([item.ident.to_string()]),
            Item::Trait(item) => self.declared.extend([item.ident.to_string()]),
            Item::Impl(item) => self.impls.push(item.clone()),
            // Derives put their impls into unnamed constants.
            Item::Mod(_) | Item::Const(_) => syn::visit::visit_item(self, item),
            _ => {}
        }
    }
}

fn imported_names(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => imported_names(&path.tree),
        UseTree::Name(name) => vec![name.ident.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(imported_names).collect(),
        UseTree::Rename(_) | UseTree::Glob(_) => panic!("export each item under its own name"),
    }
}

/// The public paths below a module, each with the name of its item.
fn exports(module: &str, items: &[Item]) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for item in items {
        let names = match item {
            Item::Mod(inner) if is_public(&inner.vis) => {
                let path = format!("{module}::{}", inner.ident);
                found.extend(exports(&path, &inner.content.as_ref().unwrap().1));
                continue;
            }
            Item::Use(import) if is_public(&import.vis) => imported_names(&import.tree),
            _ => public_name(item).into_iter().collect(),
        };
        found.extend(names.into_iter().map(|name| (format!("{module}::{name}"), name)));
    }
    found
}

/// The promises of the fields of a struct or a variant. All those of a variant are public.
fn fields(path: &str, fields: &Fields, attributes: &[Attribute], is_variant: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        if is_variant || is_public(&field.vis) {
            lines.push(format!("{path}.{}: {}", text(member), text(&field.ty)));
        }
    }
    if lines.len() == fields.len() && !has(attributes, "non_exhaustive") {
        lines.push(format!("{path} has exactly {} fields", fields.len()));
    }
    lines
}

fn generics(generics: &syn::Generics) -> String {
    // A derive repeats a bound for each private field that needs it.
    let mut bounds = generics.where_clause.clone();
    if let Some(bounds) = &mut bounds {
        let mut predicates: Vec<_> = bounds.predicates.iter().cloned().collect();
        predicates.dedup_by_key(|predicate| text(quote!(#predicate)));
        if predicates.len() < bounds.predicates.len() {
            bounds.predicates = predicates.into_iter().collect();
        }
    }
    text(quote!(#generics #bounds))
}

struct Api {
    inventory: Inventory,
    /// The public path of each exported name.
    paths: BTreeMap<String, String>,
}

impl Api {
    fn item(&self, path: &str, item: &Item) -> Vec<String> {
        match item {
            Item::Fn(item) => vec![format!("{path}: {}", text(&item.sig))],
            Item::Const(item) => vec![format!("{path}: const {}", text(&item.ty))],
            Item::Type(item) => vec![format!("{path}: type = {}", text(&item.ty))],
            Item::Trait(item) => self.of_trait(path, item),
            Item::Struct(item) => {
                let mut lines = fields(path, &item.fields, &item.attrs, false);
                lines.push(format!("{path}: struct{}", generics(&item.generics)));
                lines
            }
            Item::Enum(item) => {
                let mut lines = vec![format!("{path}: enum{}", generics(&item.generics))];
                for variant in &item.variants {
                    let path = format!("{path}::{}", variant.ident);
                    lines.extend(fields(&path, &variant.fields, &variant.attrs, true));
                    lines.push(format!("{path}: variant"));
                }
                if !has(&item.attrs, "non_exhaustive") {
                    lines.push(format!("{path} has exactly {} variants", item.variants.len()));
                }
                lines
            }
            _ => unreachable!("only these items have a public name"),
        }
    }

    fn of_trait(&self, path: &str, item: &ItemTrait) -> Vec<String> {
        // A supertrait that users cannot name seals the trait, but they can call its methods.
        let seals: Vec<&ItemTrait> = (item.supertraits.to_token_stream().into_iter())
            .filter(|word| !self.paths.contains_key(&word.to_string()))
            .filter_map(|word| match self.inventory.public.get(&word.to_string()) {
                Some(Item::Trait(seal)) => Some(seal),
                _ => None,
            })
            .collect();
        let head = format!("{}: {}", generics(&item.generics), text(&item.supertraits));
        let mut lines = vec![format!("{path}: trait{}", head.trim_end_matches(": "))];
        let mut required = BTreeSet::new();
        for member in seals.iter().flat_map(|seal| &seal.items).chain(&item.items) {
            let (name, shape, is_provided) = match member {
                TraitItem::Fn(one) => (&one.sig.ident, text(&one.sig), one.default.is_some()),
                TraitItem::Const(one) => (&one.ident, text(&one.ty), one.default.is_some()),
                TraitItem::Type(one) => (&one.ident, format!("type: {}", text(&one.bounds)), false),
                _ => unreachable!("macros are expanded"),
            };
            // What the documentation hides is for this crate alone, and no promise.
            let is_hidden = matches!(member, TraitItem::Fn(one) if one.attrs.iter().any(|attribute| text(attribute).contains("doc(hidden)")));
            if !is_hidden {
                lines.push(format!("{path}::{name}: {shape}").trim_end_matches(": ").to_owned());
            }
            if !is_provided {
                required.insert(name.to_string());
            }
        }
        if seals.is_empty() {
            lines.push(format!("{path} requires exactly {required:?}"));
        }
        lines
    }

    /// The public path that an impl is listed under: its type's, or else one that its trait names.
    fn owner(&self, item: &ItemImpl) -> Option<&String> {
        let subject = text(&item.self_ty);
        let implemented = item.trait_.as_ref().map(|one| text(&one.1)).unwrap_or_default();
        let words: Vec<&str> = [&subject, &implemented]
            .into_iter()
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let is_private = |word: &&str| {
            self.inventory.declared.contains(*word) && !self.paths.contains_key(*word)
        };
        if words.iter().any(is_private) {
            return None;
        }
        words.iter().find_map(|word| self.paths.get(*word))
    }

    fn of_impl(&self, path: &str, item: &ItemImpl) -> Vec<String> {
        let subject = text(&item.self_ty);
        let parameters = generics(&item.generics);
        let head = match &item.trait_ {
            Some((_, implemented, _)) => format!("{} for {subject}", text(implemented)),
            None => subject,
        };
        let head = format!("impl{parameters} {head}");
        let members = item.items.iter().filter_map(|member| match member {
            ImplItem::Fn(one) if is_public(&one.vis) => Some((&one.sig.ident, text(&one.sig))),
            ImplItem::Const(one) if is_public(&one.vis) => Some((&one.ident, text(&one.ty))),
            ImplItem::Type(one) => Some((&one.ident, format!("type = {}", text(&one.ty)))),
            _ => None,
        });
        let mut lines: Vec<String> =
            members.map(|(name, shape)| format!("{path}::{name}: {shape}, in {head}")).collect();
        if item.trait_.is_some() {
            lines.push(format!("{path}: {head}"));
        }
        lines
    }
}

/// The promises of the crate whose expanded source this is.
pub fn promises(expanded: &str) -> BTreeSet<String> {
    let mut file = syn::parse_file(expanded).unwrap();
    Plain.visit_file_mut(&mut file);
    let mut inventory = Inventory::default();
    inventory.visit_file(&file);
    let exports = exports("impartial", &file.items);
    let paths = exports.iter().map(|(path, name)| (name.clone(), path.clone())).collect();
    let api = Api { inventory, paths };

    let mut lines = BTreeSet::new();
    for (path, name) in &exports {
        lines.extend(api.item(path, &api.inventory.public[name]));
    }
    let mut impl_counts: BTreeMap<String, usize> = BTreeMap::new();
    for item in &api.inventory.impls {
        let implemented = item.trait_.as_ref().map(|one| one.1.segments[0].ident.to_string());
        let implemented = implemented.unwrap_or_default();
        let Some(path) = api.owner(item).filter(|_| !INTERNAL_TRAITS.contains(&&*implemented))
        else {
            continue;
        };
        lines.extend(api.of_impl(path, item));
        if INFERRED_TRAITS.contains(&&*implemented) {
            let subject = text(&item.self_ty);
            let subject = subject.split('<').next().unwrap();
            let line = format!("{path}: {subject} has exactly one impl of {implemented}");
            *impl_counts.entry(line).or_default() += 1;
        }
    }
    lines.extend(impl_counts.into_iter().filter(|(_, count)| *count == 1).map(|(line, _)| line));
    lines
}
