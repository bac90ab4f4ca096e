//! Misère canonical forms, after Grundy and Smith.
//!
//! Two games are equal in misère play if either can replace the other in every sum. Each game is
//! equal to exactly one form that has no reversible options. A store keeps each form once, as the
//! sorted list of its options' numbers, so equal games get the same number.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use crate::error::Error;
use crate::limits::Limits;
use crate::misere::genus::Genus;
use crate::misere::node::{Id, Node, ZERO};
use crate::solver::evaluator::Evaluator;
use crate::support::budget::Budget;
use crate::support::hash::{Map, Seed};
use crate::support::room::{make_room, reserve, table_bytes};

/// The memory of a node besides its options, with the genus that it may get.
const NODE_BYTES: usize = 128;

/// Two forms whose sum is being found.
struct PendingSum {
    left: Id,
    right: Id,
    /// The forms of the sum's options so far: first the moves in `left`, then those in `right`.
    options: Vec<Id>,
}

/// A game up to misère equality. Two forms from one [`Forms`] are equal exactly when their games
/// can replace each other in every misère sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    id: Id,
    store: u32,
}

/// A store of misère canonical forms, each kept once.
///
/// A method takes time in proportion to the options of the forms that it meets for the first
/// time. It can end with an error of the store's [`Limits`], and gives [`Error::Invalid`] for a form
/// from another store. Nothing recurses.
///
/// # Examples
///
/// ```
/// use impartial::games::{Kayles, Nim};
/// use impartial::misere::Forms;
///
/// let mut forms = Forms::new();
/// let rows = forms.of(Kayles::<u32>::new(), [4, 5])?;
/// let heaps = forms.of(Nim::<u32>::new(), [1])?;
/// assert_eq!(rows[0], heaps[0]);
/// assert_eq!(forms.genus(rows[1])?.to_string(), "4^146");
/// assert!(forms.outcome(&[rows[1], heaps[0]])?.is_loss());
/// # Ok::<(), impartial::Error>(())
/// ```
pub struct Forms {
    pub(super) nodes: Vec<Node>,
    ids: Map<Arc<[Id]>, Id>,
    pub(super) added: Map<(Id, Id), Id>,
    /// The genera of the oldest forms.
    genera: Vec<Genus>,
    /// The misère values of sums of forms. Its budget is that of the whole store.
    pub(super) sums: Evaluator<Vec<Id>>,
    /// The steps of all queries, besides those of `sums`.
    steps: u64,
    /// The memory of the nodes.
    owned: usize,
    /// The memory of the translations that are filling the store.
    pub(super) translation_bytes: usize,
    /// The memory of its solver's tables of remoteness and of outcomes.
    pub(super) solver_bytes: usize,
    store: u32,
}

impl Forms {
    /// An empty store, with the default [`Limits`].
    #[must_use]
    pub fn new() -> Self {
        let nodes = vec![
            Node { options: [].into(), heap: Some(0), wins: true },
            Node { options: [ZERO].into(), heap: Some(1), wins: false },
        ];
        Self {
            ids: nodes.iter().map(|node| node.options.clone()).zip(0..).collect(),
            nodes,
            added: Map::default(),
            genera: Vec::new(),
            sums: Evaluator::new(),
            steps: 0,
            owned: 0,
            translation_bytes: 0,
            solver_bytes: 0,
            store: Seed::default().hash_one(0) as u32,
        }
    }

    /// Replaces the limits, and keeps the forms.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.set_limits(limits);
        self
    }

    /// Replaces the limits of a store that you have only borrowed, as [`with_limits`](Self::with_limits).
    pub fn set_limits(&mut self, limits: Limits) {
        self.sums.agenda.budget.limits = limits;
    }

    /// The steps of all queries: one for each position and each sum whose options were examined.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.steps + self.sums.agenda.solved
    }

    /// A copy. It is no `Clone`, because a form made later in one would seem valid in the other.
    pub(super) fn duplicate(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            ids: self.ids.clone(),
            added: self.added.clone(),
            genera: self.genera.clone(),
            sums: self.sums.clone(),
            ..*self
        }
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.sums.agenda.budget.limits
    }

    pub(super) fn begin_query(&mut self) {
        self.sums.begin_query();
    }

    pub(super) fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        self.sums.agenda.budget.step()
    }

    pub(super) fn bytes(&self) -> usize {
        self.owned
            + table_bytes(&self.ids)
            + table_bytes(&self.added)
            + self.sums.bytes()
            + self.translation_bytes
            + self.solver_bytes
    }

    pub(super) fn handle(&self, id: Id) -> Form {
        Form { id, store: self.store }
    }

    pub(super) fn id(&self, form: Form) -> Result<Id, Error> {
        let is_ours = form.store == self.store && (form.id as usize) < self.nodes.len();
        is_ours
            .then_some(form.id)
            .ok_or_else(|| Error::invalid("the form belongs to another store"))
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    /// The form of the game with these options.
    pub fn of_options(&mut self, options: &[Form]) -> Result<Form, Error> {
        let options = options.iter().map(|&form| self.id(form)).collect::<Result<_, _>>()?;
        self.intern(options).map(|id| self.handle(id))
    }

    /// The form of the sum of two games.
    pub fn add(&mut self, left: Form, right: Form) -> Result<Form, Error> {
        self.begin_query();
        self.add_ids(self.id(left)?, self.id(right)?).map(|id| self.handle(id))
    }

    /// The Grundy-Smith rule: G equals H if G has all of H's options, and each other option of G
    /// has a move to H. The proviso: if H is the empty game, G must be won.
    pub(super) fn intern(&mut self, mut options: Vec<Id>) -> Result<Id, Error> {
        options.sort_unstable();
        options.dedup();
        if let Some(&id) = self.ids.get(&options[..]) {
            return Ok(id);
        }
        let wins = options.iter().any(|&option| !self.node(option).wins);
        let has = |options: &[Id], option: Id| options.binary_search(&option).is_ok();
        let replaces = |&&simpler: &&Id| {
            let kept = &self.node(simpler).options;
            // The second test follows from the last, but spares nim-heaps a cubic cost.
            (wins || simpler != ZERO)
                && !has(&options, simpler)
                && kept.iter().all(|&option| has(&options, option))
                && options
                    .iter()
                    .all(|&option| has(kept, option) || has(&self.node(option).options, simpler))
        };
        // A reversible option is newer than H and its options, so the newest option is one.
        if let Some(&simpler) =
            options.last().and_then(|&newest| self.node(newest).options.iter().find(replaces))
        {
            return Ok(simpler);
        }
        let used = self.bytes();
        make_room(&mut self.ids, used, &self.sums.agenda.budget.limits)?;
        reserve(&mut self.nodes, 1)?;
        Error::check_size("the number of forms", self.nodes.len() as u128, Id::MAX.into())?;
        let is_heap =
            options.iter().zip(0..).all(|(&option, size)| self.node(option).heap == Some(size));
        let heap = is_heap.then_some(options.len() as u32);
        let id = self.nodes.len() as Id;
        self.owned += 4 * options.len() + NODE_BYTES;
        let options: Arc<[Id]> = options.into();
        self.ids.insert(options.clone(), id);
        self.nodes.push(Node { options, heap, wins });
        Ok(id)
    }

    pub(super) fn added(&self, left: Id, right: Id) -> Option<Id> {
        if left.min(right) == ZERO {
            return Some(left.max(right));
        }
        self.added.get(&(left.min(right), left.max(right))).copied()
    }

    pub(super) fn remember_sum(&mut self, left: Id, right: Id, sum: Id) -> Result<(), Error> {
        let used = self.bytes();
        make_room(&mut self.added, used, &self.sums.agenda.budget.limits)?;
        self.added.insert((left.min(right), left.max(right)), sum);
        Ok(())
    }

    /// The two summands of the next option of a sum, if it has another.
    fn next_option(&self, sum: &PendingSum) -> Option<(Id, Id)> {
        let lefts = &self.node(sum.left).options;
        match sum.options.len().checked_sub(lefts.len()) {
            None => Some((lefts[sum.options.len()], sum.right)),
            Some(index) => Some((sum.left, *self.node(sum.right).options.get(index)?)),
        }
    }

    pub(super) fn add_ids(&mut self, left: Id, right: Id) -> Result<Id, Error> {
        if let Some(sum) = self.added(left, right) {
            return Ok(sum);
        }
        let mut waiting = Vec::new();
        let mut current = PendingSum { left, right, options: Vec::new() };
        loop {
            if let Some((left, right)) = self.next_option(&current) {
                match self.added(left, right) {
                    Some(option) => current.options.push(option),
                    None => {
                        let inner = PendingSum { left, right, options: Vec::new() };
                        waiting.push(std::mem::replace(&mut current, inner));
                    }
                }
                continue;
            }
            let PendingSum { left, right, options } = current;
            self.step()?;
            self.sums.agenda.budget.work(options.len())?;
            let sum = self.intern(options)?;
            self.remember_sum(left, right, sum)?;
            match waiting.pop() {
                Some(outer) => current = outer,
                None => return Ok(sum),
            }
            current.options.push(sum);
        }
    }

    /// The genus of a form. It computes that of every older form too, once.
    pub fn genus(&mut self, form: Form) -> Result<Genus, Error> {
        let id = self.id(form)? as usize;
        while self.genera.len() <= id {
            self.genera.push(Genus::of_next(&self.nodes, &self.genera));
        }
        Ok(self.genera[id].clone())
    }
}

impl AsMut<Budget> for Forms {
    fn as_mut(&mut self) -> &mut Budget {
        &mut self.sums.agenda.budget
    }
}

impl Default for Forms {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Forms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Forms").field("forms", &self.nodes.len()).finish_non_exhaustive()
    }
}
