//! Options in forms that can be compared.

use std::collections::{BTreeMap, HashMap};

use crate::game::{ImpartialGame, Options};
use crate::laws::budget::{MoveBudget, Stop};
use crate::laws::hidden::{AnyGame, Hidden};

/// A sum as its parts, each with its number of copies, in no order.
pub(super) type Bag = HashMap<Hidden, u64>;

pub(super) fn bag(parts: impl IntoIterator<Item = (Hidden, u64)>) -> Bag {
    let mut bag = Bag::new();
    for (part, copies) in parts.into_iter().filter(|(_, copies)| *copies > 0) {
        let count: &mut u64 = bag.entry(part).or_default();
        *count = count.saturating_add(copies);
    }
    bag
}

/// Collects what `options` pushes.
pub(super) struct Pushed {
    /// The parts of each option, and whether they came by `push_split`.
    pub(super) options: Vec<(Vec<Hidden>, bool)>,
    budget: MoveBudget,
}

impl Pushed {
    pub(super) fn by(
        game: AnyGame<'_>,
        position: &Hidden,
        budget: &mut MoveBudget,
    ) -> Result<Self, Stop> {
        let mut pushed = Self { options: Vec::new(), budget: *budget };
        game.options(position, &mut pushed);
        *budget = pushed.budget;
        budget.spend(1).map(|()| pushed)
    }

    fn add(&mut self, parts: impl IntoIterator<Item = Hidden>, is_split: bool) {
        if let Ok(parts) = self.budget.spend(1).and_then(|()| self.budget.list(parts)) {
            self.options.push((parts, is_split));
        }
    }
}

impl Options<Hidden> for Pushed {
    fn push_copies(&mut self, parts: impl IntoIterator<Item = (Hidden, u64)>) {
        let repeated =
            parts.into_iter().flat_map(|(part, copies)| (0..copies).map(move |_| part.clone()));
        self.add(repeated, false);
    }

    fn push_split(&mut self, parts: impl IntoIterator<Item = Hidden>) {
        self.add(parts, true);
    }

    fn is_full(&self) -> bool {
        self.budget.0 == 0
    }
}

pub(super) fn counted(parts: &[Hidden]) -> Bag {
    bag(parts.iter().map(|part| (part.clone(), 1)))
}

/// What `options` pushes must have the same keys as what `moves` and `play` leave. A key is what
/// is known of an option, such as its value.
pub(super) fn check_same_options<K: Ord>(
    pushed: BTreeMap<K, Vec<Hidden>>,
    played: BTreeMap<K, Vec<Hidden>>,
) -> Result<(), Stop> {
    for (own, other, fault) in [(&played, &pushed, "lacks"), (&pushed, &played, "adds")] {
        if let Some((_, parts)) = own.iter().find(|(key, _)| !other.contains_key(key)) {
            let reason = format!("options disagrees with moves and play: it {fault} {parts:?}");
            return Err(Stop::Broken(reason));
        }
    }
    Ok(())
}
