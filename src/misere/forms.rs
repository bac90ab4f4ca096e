//! Misère canonical forms.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use crate::error::Error;
use crate::hash::{make_room, table_bytes, Map, Seed};
use crate::limits::Limits;
use crate::misere::genus::Genus;
use crate::solver::evaluator::Evaluator;

/// The number of a form. A form's options have lower numbers than it has.
pub(super) type Id = u32;
pub(super) const ZERO: Id = 0;
pub(super) const STAR: Id = 1;

/// A game up to misère equality. Two forms from one [`Forms`] are equal exactly when their games
/// can replace each other in every misère sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    id: Id,
    store: u32,
}

pub(super) struct Node {
    /// In increasing order.
    pub(super) options: Arc<[Id]>,
    /// Its size, if it is a nim-heap.
    pub(super) heap: Option<u32>,
    pub(super) wins: bool,
}

/// A store of misère canonical forms, each kept once.
///
/// A method takes time in proportion to the options of the forms that it meets for the first
/// time. It can end with an error of the store's [`Limits`], where a step is a new position or
/// sum, and gives [`Error::Invalid`] for a form from another store. Nothing recurses.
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
    added: Map<(Id, Id), Id>,
    pub(super) genera: Vec<Genus>,
    /// The misère values of sums of forms.
    pub(super) sums: Evaluator<Vec<Id>>,
    pub(super) limits: Limits,
    /// Steps in the current query, and in those before it.
    pub(super) steps: u64,
    pub(super) earlier_steps: u64,
    /// The memory of the nodes.
    owned: usize,
    /// The memory of whatever is filling the store.
    pub(super) elsewhere: usize,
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
            sums: Evaluator::new(Limits::new()),
            limits: Limits::new(),
            steps: 0,
            earlier_steps: 0,
            owned: 0,
            elsewhere: 0,
            store: Seed::default().hash_one(0) as u32,
        }
    }

    /// Replaces the limits, and keeps the forms.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.sums.limits = limits.clone();
        self.limits = limits;
        self
    }

    pub(super) fn begin_query(&mut self) {
        self.earlier_steps += std::mem::take(&mut self.steps);
        self.sums.begin_query();
    }

    pub(super) fn bytes(&self) -> usize {
        self.owned
            + table_bytes(&self.ids)
            + table_bytes(&self.added)
            + self.sums.bytes()
            + self.elsewhere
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
    #[inline]
    pub fn of_options(&mut self, options: &[Form]) -> Result<Form, Error> {
        let options = options.iter().map(|&form| self.id(form)).collect::<Result<_, _>>()?;
        self.intern(options).map(|id| self.handle(id))
    }

    /// The options of a form: those of its game, without the reversible ones.
    pub fn options(&self, form: Form) -> Result<Vec<Form>, Error> {
        Ok(self.node(self.id(form)?).options.iter().map(|&id| self.handle(id)).collect())
    }

    /// The form of the sum of two games.
    #[inline]
    pub fn add(&mut self, left: Form, right: Form) -> Result<Form, Error> {
        self.begin_query();
        self.add_ids(self.id(left)?, self.id(right)?).map(|id| self.handle(id))
    }

    /// The Grundy-Smith rule: G equals H if G has all of H's options, and each other option of G
    /// has a move to H. The proviso: if H is the empty game, G must be won.
    #[inline]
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
        make_room(&mut self.ids, used, &self.limits)?;
        self.limits.reserve(&mut self.nodes, 1)?;
        Error::check_size("the number of forms", self.nodes.len() as u128, Id::MAX.into())?;
        let is_heap =
            options.iter().zip(0..).all(|(&option, size)| self.node(option).heap == Some(size));
        let (heap, id) = (is_heap.then_some(options.len() as u32), self.nodes.len() as Id);
        self.owned += 4 * options.len() + 128;
        let options: Arc<[Id]> = options.into();
        self.ids.insert(options.clone(), id);
        self.nodes.push(Node { options, heap, wins });
        Ok(id)
    }

    fn added(&self, left: Id, right: Id) -> Option<Id> {
        if left.min(right) == ZERO {
            return Some(left.max(right));
        }
        self.added.get(&(left.min(right), left.max(right))).copied()
    }

    #[inline]
    pub(super) fn add_ids(&mut self, left: Id, right: Id) -> Result<Id, Error> {
        // A pair, and the sums that its first options give.
        let mut stack: Vec<((Id, Id), Vec<Id>)> = Vec::new();
        let (mut wanted, mut result) = ((left, right), self.added(left, right));
        loop {
            match (result, stack.last_mut()) {
                (Some(sum), None) => return Ok(sum),
                (Some(sum), Some(frame)) => frame.1.push(sum),
                (None, _) => stack.push((wanted, Vec::new())),
            }
            let ((left, right), done) =
                stack.last().map_or((wanted, 0), |frame| (frame.0, frame.1.len()));
            let (lefts, rights) = (&self.node(left).options, &self.node(right).options);
            if done < lefts.len() + rights.len() {
                wanted = lefts
                    .get(done)
                    .map_or_else(|| (left, rights[done - lefts.len()]), |&option| (option, right));
                result = self.added(wanted.0, wanted.1);
                continue;
            }
            self.limits.step(&mut self.steps)?;
            let sum = self.intern(stack.pop().map(|frame| frame.1).unwrap_or_default())?;
            let used = self.bytes();
            make_room(&mut self.added, used, &self.limits)?;
            self.added.insert((left.min(right), left.max(right)), sum);
            result = Some(sum);
        }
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
