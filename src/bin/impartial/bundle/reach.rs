//! Which items of the library some code can reach.
//!
//! Paths are resolved exactly. Methods are matched by name, since types are not known; that can
//! keep too much, but never too little.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::{ImplItem, Item, ItemImpl, TraitItem};

use crate::bundle::library::{is_public, name, Library, NUM_TRAITS, ROOT};
use crate::bundle::tokens::{each_token, each_word, is_member, is_word, member, paths};
use crate::suggest;

/// Code that can be used without being named, and the members or operators that betray a use.
/// A row names a standard trait, or a module of impls.
const IMPLICIT: &[(&str, &[&str])] = &[
    ("From", &["from", "into", "try_from", "try_into"]),
    ("FromStr", &["parse", "from_str"]),
    ("sum::tuple", &["from", "into", "try_from", "try_into", "default"]),
    ("nimber::field", &["*", "/", "mul", "div", "mul_assign", "div_assign", "product"]),
];

/// Whether `subject` is no row of [`IMPLICIT`], or one of its triggers is used.
fn triggered(subject: &str, used: impl Fn(&str) -> bool) -> bool {
    IMPLICIT
        .iter()
        .filter(|row| row.0 == subject)
        .all(|row| row.1.iter().any(|trigger| used(trigger)))
}

/// The ways in which [`member`] can record a use of this method.
fn spellings(name: &str, takes_arguments: bool) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((!takes_arguments).then(|| format!("{name}()")))
}

/// A module, and the index of something in it.
pub type Place = (usize, usize);

#[derive(Clone, PartialEq, Eq)]
pub enum Target {
    Module(usize),
    /// Several items may share a name under different `cfg`s.
    Items(Vec<Place>),
    /// Outside the library, or local to a function.
    Other,
}

pub struct Reach<'a> {
    pub library: &'a Library,
    pub items: BTreeSet<Place>,
    pub imports: BTreeSet<Place>,
    /// Modules that must exist even if they are empty.
    pub modules: BTreeSet<usize>,
    /// The kept methods of each kept inherent impl.
    pub methods: BTreeMap<Place, BTreeSet<usize>>,
    /// Names used after `.` or `::`, by module.
    members: BTreeMap<String, BTreeSet<usize>>,
    /// The members and operators of the solution.
    pub used_by_solution: BTreeSet<String>,
    /// Whether the code to come is unknown, so that all of a kept public type must be there.
    template: bool,
    unread: Vec<(usize, TokenStream)>,
}

impl<'a> Reach<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            items: BTreeSet::new(),
            imports: BTreeSet::new(),
            modules: BTreeSet::new(),
            methods: BTreeMap::new(),
            members: BTreeMap::new(),
            used_by_solution: BTreeSet::new(),
            template: false,
            unread: Vec::new(),
        }
    }

    /// What a name means in a module. `trail` gets the imports that lead there.
    /// A module and a function may share a name; only a module can have more segments after it.
    fn lookup(&self, module: usize, word: &str, last: bool, trail: &mut Vec<Place>) -> Target {
        let here = &self.library.modules[module];
        let child = here.children.get(word).map(|&child| Target::Module(child));
        match (word, &child) {
            ("crate", _) => return Target::Module(ROOT),
            ("super", _) => return Target::Module(here.parent),
            (_, Some(child)) if !last => return child.clone(),
            _ => {}
        }
        let defines = |item: &Item| match (name(item), item) {
            (Some((ident, _)), _) => ident == word,
            // A macro call is taken to define its first argument, if that is capitalised.
            (None, Item::Macro(call)) => {
                word.starts_with(char::is_uppercase)
                    && word.len() > 1
                    && is_word(call.mac.tokens.clone().into_iter().next().as_ref(), word)
            }
            _ => false,
        };
        let items: Vec<Place> = (0..here.items.len())
            .filter(|&index| defines(&here.items[index]))
            .map(|index| (module, index))
            .collect();
        if !items.is_empty() {
            // A macro gets a path only through a `use` of its own name.
            trail.extend(
                here.imports
                    .iter()
                    .position(|import| import.path == [word])
                    .map(|index| (module, index)),
            );
            return Target::Items(items);
        }
        match here.imports.iter().position(|import| import.name == word) {
            Some(index) if !trail.contains(&(module, index)) => {
                trail.push((module, index));
                self.resolve(module, &here.imports[index].path, trail)
            }
            _ => child.unwrap_or(Target::Other),
        }
    }

    fn resolve(&self, mut module: usize, path: &[String], trail: &mut Vec<Place>) -> Target {
        for (index, word) in path.iter().enumerate() {
            match self.lookup(module, word, index + 1 == path.len(), trail) {
                Target::Module(next) => module = next,
                target => return target,
            }
        }
        Target::Module(module)
    }

    /// What a path means, without keeping it.
    pub fn peek(&self, module: usize, path: &[String]) -> Target {
        self.resolve(module, path, &mut Vec::new())
    }

    /// Keeps what a path means, and the imports on the way.
    pub fn keep_path(&mut self, module: usize, path: &[String]) -> Target {
        let mut trail = Vec::new();
        let target = self.resolve(module, path, &mut trail);
        self.imports.extend(trail);
        match &target {
            Target::Module(module) => {
                self.modules.insert(*module);
            }
            Target::Items(places) => places.iter().for_each(|&place| self.keep(place)),
            Target::Other => {}
        }
        target
    }

    fn item(&self, (module, index): Place) -> &'a Item {
        &self.library.modules[module].items[index]
    }

    fn keep(&mut self, place: Place) {
        if self.items.insert(place) {
            self.unread.push((place.0, self.item(place).to_token_stream()));
        }
    }

    /// The names of the methods, if the target is a trait.
    pub fn trait_methods(&self, target: &Target) -> Vec<String> {
        let Target::Items(places) = target else {
            return Vec::new();
        };
        let traits = places.iter().filter_map(|&place| {
            if let Item::Trait(item) = self.item(place) {
                Some(&item.items)
            } else {
                None
            }
        });
        traits
            .flatten()
            .filter_map(|item| {
                if let TraitItem::Fn(method) = item {
                    Some(method.sig.ident.to_string())
                } else {
                    None
                }
            })
            .collect()
    }

    /// Keeps all that is public in a module, or one public item, given by its path or last name.
    pub fn whole(&mut self, wanted: &str) -> Result<(), String> {
        self.template = true;
        let (library, mut names) = (self.library, Vec::new());
        let suffix = format!("::{}", wanted.to_lowercase());
        let matches =
            |path: &str| format!("::impartial::{}", path.to_lowercase()).ends_with(&suffix);
        let mut found = false;
        for (module, here) in library
            .modules
            .iter()
            .enumerate()
            .filter(|(module, here)| here.public || *module == ROOT)
        {
            for name in library.public_names(module) {
                let Target::Items(places) = self.peek(module, std::slice::from_ref(&name)) else {
                    continue;
                };
                let home = &library.modules[places[0].0].path;
                let mut homes: Vec<String> =
                    home.match_indices("::").map(|(end, _)| home[..end].to_owned()).collect();
                homes.extend([
                    home.clone(),
                    format!("{}::{name}", here.path).trim_start_matches("::").to_owned(),
                ]);
                if homes.iter().any(|path| matches(path)) {
                    found = true;
                    self.keep_path(module, &[name]);
                }
                names.extend(homes);
            }
        }
        for (path, triggers) in IMPLICIT.iter().filter(|row| row.0.contains("::")) {
            if matches(path) || path.split("::").next().is_some_and(matches) {
                found = true;
                self.used_by_solution.extend(triggers.iter().map(ToString::to_string));
            }
        }
        found.then_some(()).ok_or_else(|| {
            format!(
                "the library has no module or item {wanted:?}{}",
                suggest::hint(wanted, names.iter().map(String::as_str))
            )
        })
    }

    fn read(&mut self, module: usize, tokens: &TokenStream) {
        each_token(tokens, &mut |before, token, after| match token {
            TokenTree::Ident(word) if is_member(before) => {
                self.members.entry(member(before, word, after)).or_default().insert(module);
            }
            TokenTree::Ident(word) => {
                let mut found = Vec::new();
                paths(vec![word.clone()], after, &mut found);
                for path in found {
                    self.keep_path(
                        module,
                        &path.segments.iter().map(ToString::to_string).collect::<Vec<_>>(),
                    );
                }
            }
            // A format string may name a constant.
            TokenTree::Literal(literal) => {
                for piece in literal.to_string().split('{').skip(1) {
                    self.keep_path(
                        module,
                        &[piece.split(['}', ':']).next().unwrap_or_default().to_owned()],
                    );
                }
            }
            _ => {}
        });
    }

    pub fn solution_uses(&self, name: &str) -> bool {
        spellings(name, false).any(|key| self.used_by_solution.contains(&key))
    }

    fn is_used(&self, name: &str, takes_arguments: bool) -> bool {
        spellings(name, takes_arguments)
            .any(|key| self.members.contains_key(&key) || self.used_by_solution.contains(&key))
    }

    /// Whether the library has each item that these tokens name kept already.
    fn all_kept(&self, module: usize, tokens: &TokenStream) -> bool {
        let mut all = true;
        each_word(tokens, &mut |before, word, _| {
            if let (false, Target::Items(places)) =
                (is_member(before), self.peek(module, &[word.to_string()]))
            {
                all &= self.items.contains(&places[0]);
            }
        });
        all
    }

    /// Whether the impls in a module can matter: if not, only naming something in it keeps them.
    fn is_awake(&self, module: usize) -> bool {
        triggered(&self.library.modules[module].path, |trigger| self.solution_uses(trigger))
            || self.items.range((module, 0)..(module + 1, 0)).next().is_some()
    }

    fn consider_trait_impl(&mut self, place: Place, item: &ItemImpl, path: &syn::Path) {
        let (subject, last) =
            (&item.self_ty, path.segments[path.segments.len() - 1].ident.to_string());
        let wanted = self.template || triggered(&last, |trigger| self.is_used(trigger, false));
        // A template's games must be playable, and the trait is what makes them so.
        let playable = self.template
            && last == "ImpartialGame"
            && self.items.range((place.0, 0)..place).next().is_some();
        // Bundles have no num-traits for users to name, so impls of its traits serve nobody.
        let foreign = path.segments.iter().any(|segment| segment.ident == NUM_TRAITS);
        if wanted
            && !foreign
            && self.is_awake(place.0)
            && self.all_kept(place.0, &quote!(#subject))
            && (playable || self.all_kept(place.0, &quote!(#path)))
        {
            self.keep(place);
        }
    }

    fn consider_methods(&mut self, place: Place, item: &ItemImpl) {
        if !self.all_kept(place.0, &item.self_ty.to_token_stream()) {
            return;
        }
        for (index, member) in item.items.iter().enumerate() {
            let (ident, visibility) = match member {
                ImplItem::Fn(member) => (&member.sig.ident, &member.vis),
                ImplItem::Const(member) => (&member.ident, &member.vis),
                _ => continue,
            };
            let takes_arguments =
                matches!(member, ImplItem::Fn(member) if member.sig.inputs.len() > 1);
            let wanted = self.is_used(&ident.to_string(), takes_arguments)
                || self.template && is_public(visibility) && self.is_awake(place.0);
            if wanted && self.methods.entry(place).or_default().insert(index) {
                let (generics, subject, bounds) =
                    (&item.generics, &item.self_ty, &item.generics.where_clause);
                self.unread.push((place.0, quote!(#generics #subject #bounds #member)));
            }
        }
    }

    /// A macro call is kept once one of the traits that the macro implements is.
    fn consider_call(&mut self, place: Place, call: &syn::Macro) {
        let Target::Items(definition) =
            self.peek(place.0, &[call.path.to_token_stream().to_string()])
        else {
            return;
        };
        let mut wanted = false;
        each_word(&self.item(definition[0]).to_token_stream(), &mut |_, word, after| {
            if let (true, Target::Items(places)) =
                (is_word(after.first(), "for"), self.peek(place.0, &[word.to_string()]))
            {
                wanted |= self.items.contains(&places[0]);
            }
        });
        if wanted && self.is_awake(place.0) {
            self.keep(place);
        }
    }

    /// An imported trait is needed where its methods are called, though its name is not.
    fn consider_imports(&mut self, module: usize) {
        let (here, alive) = (
            &self.library.modules[module],
            self.members.values().any(|users| users.contains(&module)),
        );
        for (index, import) in here.imports.iter().enumerate() {
            let target = self.peek(module, &import.path);
            let called = |method: &String| {
                spellings(method, false)
                    .any(|key| self.members.get(&key).is_some_and(|users| users.contains(&module)))
            };
            let exported = self.template
                && is_public(&import.visibility)
                && matches!(&target, Target::Items(places) if self.items.contains(&places[0]));
            if exported
                || self.trait_methods(&target).iter().any(called)
                || alive && target == Target::Other
            {
                self.imports.insert((module, index));
                self.keep_path(module, &import.path);
            }
        }
    }

    /// Follows what is kept so far to everything that it reaches.
    pub fn close(&mut self) {
        loop {
            while let Some((module, tokens)) = self.unread.pop() {
                self.read(module, &tokens);
            }
            for (module, here) in self.library.modules.iter().enumerate() {
                self.consider_imports(module);
                for (index, item) in here.items.iter().enumerate() {
                    match item {
                        _ if self.items.contains(&(module, index)) => {}
                        Item::Impl(item) => match &item.trait_ {
                            Some((_, path, _)) => {
                                self.consider_trait_impl((module, index), item, path)
                            }
                            None => self.consider_methods((module, index), item),
                        },
                        Item::Macro(call) if call.ident.is_none() => {
                            self.consider_call((module, index), &call.mac)
                        }
                        _ => {}
                    }
                }
            }
            if self.unread.is_empty() {
                return;
            }
        }
    }
}
