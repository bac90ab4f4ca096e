//! Which units of the library some code can reach.
//!
//! Names are resolved exactly. Types are not known, so a method is kept if its type is, and code
//! that can see it calls a method of that name with that many arguments. That can keep too much,
//! but never too little.

use std::collections::{BTreeMap, BTreeSet};

use crate::bundle::calls::{is_primitive, Call, Form};
use crate::bundle::implicit::{EXTRAS, ROWS, TIED_METHODS};
use crate::bundle::library::{Id, Kind, Library};
use crate::bundle::tokens::is_word;

/// What the code outside the library asks of it.
#[derive(Clone, Default)]
pub struct Demand {
    /// The public names that it takes from each module.
    pub exports: BTreeSet<(usize, String)>,
    pub calls: BTreeSet<Call>,
    /// The names that it gives to functions, which may implement a trait, and to aliases.
    pub functions: BTreeSet<String>,
    /// Its other words, among them the variants that it names.
    pub words: BTreeSet<String>,
    /// The rows of [`ROWS`] that it may need.
    pub rows: BTreeSet<usize>,
    /// For a template, the modules that were asked for. The code to come is then unknown, so a
    /// public type needs all its methods.
    pub template: Option<BTreeSet<usize>>,
}

pub struct Reach<'a> {
    pub library: &'a Library,
    pub demand: &'a Demand,
    pub is_kept: Vec<bool>,
    /// For each name of a method, how kept code calls it, and from which module.
    calls: BTreeMap<&'a str, BTreeSet<(usize, &'a Form)>>,
    /// The modules that have something kept.
    alive: BTreeSet<usize>,
    /// The flat names that users can reach.
    public: BTreeSet<String>,
}

impl<'a> Reach<'a> {
    pub fn new(library: &'a Library, demand: &'a Demand) -> Self {
        let modules =
            (0..library.modules.len()).filter(|&module| library.modules[module].is_public);
        let mut reach = Self {
            library,
            demand,
            is_kept: vec![false; library.units.len()],
            calls: BTreeMap::new(),
            alive: BTreeSet::new(),
            public: modules.flat_map(|module| library.public_names(module)).collect(),
        };
        for (module, name) in &demand.exports {
            if let Some(flat) = library.names.flat(*module, name) {
                reach.keep_name(flat);
            }
        }
        loop {
            let mut unkept = (0..library.units.len()).filter(|&id| !reach.is_kept[id]).peekable();
            let wanted: Vec<Id> = unkept.by_ref().filter(|&id| reach.is_wanted(id)).collect();
            if wanted.is_empty() {
                return reach;
            }
            wanted.into_iter().for_each(|id| reach.keep(id));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.library.definitions.get(name).is_some_and(|units| self.is_kept[units[0]])
    }

    fn keep_name(&mut self, name: &str) {
        let library = self.library;
        library.definitions.get(name).into_iter().flatten().for_each(|&id| self.keep(id));
    }

    fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.is_kept[id], true) {
            return;
        }
        let unit = &self.library.units[id];
        if !matches!(unit.kind, Kind::Import(_)) {
            self.alive.insert(unit.module);
        }
        for call in &unit.calls {
            self.calls.entry(&call.name).or_default().insert((unit.module, &call.form));
        }
        unit.names.iter().for_each(|name| self.keep_name(name));
        unit.parent.into_iter().for_each(|parent| self.keep(parent));
    }

    /// Whether a unit that nothing names is needed all the same.
    fn is_wanted(&self, id: Id) -> bool {
        let unit = &self.library.units[id];
        let has_parent = unit.parent.is_some_and(|parent| self.is_kept[parent]);
        match &unit.kind {
            // Each sum has methods of its own with this trait's names, and the library calls those.
            Kind::Item if unit.name == "Playable" => false,
            // A trait is needed where its methods are called, though its name is not.
            Kind::Item => self.library.trait_methods(&unit.name).any(|method| {
                let calls = self.calls.get(self.library.units[method].name.as_str());
                calls.into_iter().flatten().any(|&(module, _)| self.sees(module, &unit.name))
            }),
            Kind::Import(_) => {
                STD_TRAITS.contains(&unit.name.as_str())
                    && self.alive.iter().any(|&module| self.sees(module, &unit.name))
            }
            Kind::MacroCall(traits) => {
                traits.iter().any(|name| self.has(name)) && self.is_awake(id)
            }
            Kind::Impl { of_trait, named, .. } => {
                of_trait.is_some() && self.can_have_impl(named) && self.is_awake(id)
            }
            Kind::Method { .. } => self.is_method_wanted(id),
            Kind::DefaultBody => has_parent && self.is_default_needed(id),
            Kind::Override => has_parent && self.is_declared(id),
            Kind::Variant(_) => {
                let is_named = self.calls.contains_key(unit.name.as_str())
                    || self.demand.words.contains(&unit.name);
                // An enum with no variants would make the code that handles it unreachable.
                has_parent
                    && (is_named || self.demand.template.is_some() || unit.name == "Cancelled")
            }
            Kind::Fixed => has_parent,
        }
    }

    /// Whether all that the head of an impl names is kept.
    fn can_have_impl(&self, named: &BTreeSet<String>) -> bool {
        named.iter().all(|name| self.has(name) && !self.is_only_a_move(name))
    }

    /// Whether a type is kept only as some game's `Move`, so that no value of it can exist.
    fn is_only_a_move(&self, name: &str) -> bool {
        let names_it = |id: Id| {
            let unit = &self.library.units[id];
            let is_association = matches!(unit.kind, Kind::Fixed)
                && is_word(unit.code.clone().into_iter().nth(1).as_ref(), "Move");
            self.is_kept[id] && unit.names.contains(name) && unit.name != name && !is_association
        };
        name == "Parts"
            && self.demand.template.is_none()
            && !self.demand.words.contains("Move")
            && !self.demand.exports.iter().any(|(_, exported)| exported == name)
            && !(0..self.is_kept.len()).any(names_it)
    }

    fn sees(&self, module: usize, flat: &str) -> bool {
        self.library.names.visible(module).any(|name| name == flat)
    }

    /// Whether an impl or a macro call can matter, if it is one that only a clue gives away.
    fn is_awake(&self, id: Id) -> bool {
        let unit = &self.library.units[id];
        let mut rows = ROWS.iter().enumerate().filter(|(_, row)| row.covers(self.library, unit));
        rows.all(|(index, row)| {
            self.demand.rows.contains(&index)
                || row.module().is_some()
                    && self.has("TuplePosition")
                    && self.sees(unit.module, "TuplePosition")
                || row.module().is_none() && self.library_needs(id)
        })
    }

    /// Whether kept code may need an impl from one of the rows that are not about a module.
    fn library_needs(&self, id: Id) -> bool {
        let unit = &self.library.units[id];
        let Kind::Impl { subject, of_trait: Some(of_trait), .. } = &unit.kind else {
            return false;
        };
        let forms = |name: &str| self.calls.get(name).into_iter().flatten().map(|&(_, form)| form);
        let kept = || self.library.units.iter().zip(&self.is_kept).filter(|(_, &is_kept)| is_kept);
        match of_trait.as_str() {
            "From" => {
                let is_complete = unit.names.iter().all(|name| self.has(name));
                forms("from").any(|form| matches!(form, Form::Path { owner } if owner == subject))
                    || is_complete && subject != "u128" && forms("into").next().is_some()
            }
            "AsMut" => self.has("Judge") || forms("as_mut").next().is_some(),
            "Default" => forms("default")
                .any(|form| !matches!(form, Form::Path { owner } if owner != subject)),
            "ImpartialGame" if subject == "HeapGame" => {
                ["HeapTable", "Quotient", "AllBut", "Row"].iter().any(|name| self.has(name))
            }
            "Display" if subject == "HeapGame" => {
                let saves =
                    |&module: &usize| self.library.modules[module].path == "heap::checkpoint";
                self.has("Row") || self.alive.iter().any(saves)
            }
            "Display" if subject == "Conjecture" => self.has("RuleSearch"),
            "Display" => self.has("GuessError"),
            "Sum" => forms("sum").next().is_some(),
            "FromStr" => forms("parse").next().is_some() && subject == "HeapGame",
            "Debug" if self.has("Mixed") => true,
            "Debug" => kept().any(|(other, _)| {
                matches!(other.kind, Kind::Item)
                    && other.name != *subject
                    && other.names.contains(subject)
                    && other
                        .code
                        .to_string()
                        .split(']')
                        .next()
                        .is_some_and(|derives| derives.contains("Debug"))
            }),
            _ => false,
        }
    }

    fn is_method_wanted(&self, id: Id) -> bool {
        let unit = &self.library.units[id];
        let parent = &self.library.units[unit.parent.unwrap_or(id)];
        let Kind::Method { arguments, scope, is_hidden } = &unit.kind else {
            return false;
        };
        let (owner, is_trait) = match &parent.kind {
            Kind::Impl { subject, named, .. } if self.can_have_impl(named) => (subject, false),
            Kind::Item if self.has(&parent.name) => (&parent.name, true),
            _ => return false,
        };
        let fits = |form: &Form| match form {
            Form::Method { least, most } => {
                arguments.is_some_and(|count| (*least..=*most).contains(&count))
            }
            Form::Path { owner: named } => is_trait || named == owner || !self.is_other_type(named),
            Form::Any => true,
        };
        // No trait extends `Engine`, so only code that imports it can call its methods.
        let needs_import = owner == "Engine";
        let can_see = |module: usize| match scope {
            Some(scope) => self.library.modules[module].path.starts_with(scope),
            None => !needs_import || self.sees(module, owner),
        };
        let mut calls = self.calls.get(unit.name.as_str()).into_iter().flatten();
        if calls.any(|&(module, form)| can_see(module) && fits(form)) {
            return true;
        }
        if scope.is_some() || !self.public.contains(owner) {
            return false;
        }
        if let Some(asked) = &self.demand.template {
            if let Some((_, tied_to)) = TIED_METHODS.iter().find(|(name, _)| *name == unit.name) {
                return self.has(tied_to);
            }
            let is_extra = EXTRAS.contains(&self.library.modules[unit.module].path.as_str());
            return !is_hidden && (!is_extra || asked.contains(&unit.module));
        }
        if needs_import && !self.demand.exports.iter().any(|(_, name)| name == owner) {
            return false;
        }
        self.demand.calls.iter().any(|call| call.name == unit.name && fits(&call.form))
            || is_trait && self.demand.functions.contains(&unit.name)
    }

    /// Whether a word before `::` is certainly no alias or parameter for some type of the library.
    fn is_other_type(&self, word: &str) -> bool {
        let is_alias =
            |&id: &Id| self.library.units[id].code.to_string().contains(&format!("type {word} "));
        match self.library.definitions.get(word) {
            Some(units) => !units.iter().any(is_alias) && !self.demand.functions.contains(word),
            None => {
                is_primitive(word)
                    || ["std", "Vec", "Box", "Option", "iter", "mem", "array"].contains(&word)
            }
        }
    }

    /// The trait of the impl that holds a unit.
    fn trait_of(&self, id: Id) -> Option<&'a String> {
        match &self.library.units[id].kind {
            Kind::Impl { of_trait, .. } => of_trait.as_ref(),
            _ => None,
        }
    }

    fn is_declared(&self, id: Id) -> bool {
        let unit = &self.library.units[id];
        let of_trait = unit.parent.and_then(|parent| self.trait_of(parent));
        let mut methods = of_trait.into_iter().flat_map(|name| self.library.trait_methods(name));
        methods.any(|method| self.is_kept[method] && self.library.units[method].name == unit.name)
    }

    /// Whether some impl of the trait may lack the method.
    fn is_default_needed(&self, id: Id) -> bool {
        let units = &self.library.units;
        let declaration = units[id].parent.unwrap_or(id);
        let name = &units[units[declaration].parent.unwrap_or(id)].name;
        let lacks_it = |other: Id| match &units[other].kind {
            Kind::MacroCall(traits) => traits.contains(name),
            _ => {
                self.trait_of(other) == Some(name)
                    && !units[other]
                        .children
                        .iter()
                        .any(|&child| units[child].name == units[id].name)
            }
        };
        let users_may_implement = self.demand.template.is_some()
            || self.demand.words.contains("impl")
                && self
                    .library
                    .trait_methods(name)
                    .any(|method| self.demand.functions.contains(&units[method].name));
        users_may_implement && self.public.contains(name)
            || (0..units.len()).any(|other| self.is_kept[other] && lacks_it(other))
    }
}

/// The traits of `std` that the library imports only to call their methods.
const STD_TRAITS: &[&str] = &["BuildHasher", "Hash", "Hasher", "Read", "Write", "BufRead"];
