//! What earlier queries have found of one sum, and what has changed since.

use crate::engine::judge::Convention;
use crate::engine::listing::Progress;
use crate::engine::view::View;

/// How many earlier changes a new one is compared with. A bound keeps the cost of a move constant.
const MOST_SEARCHED: usize = 32;

/// Parts that have come into a sum, or gone out of it.
#[derive(Clone)]
pub(super) struct Changes<P> {
    positions: Vec<P>,
    copies: Vec<u64>,
}

impl<P: Clone + Eq> Changes<P> {
    fn new() -> Self {
        Self { positions: Vec::new(), copies: Vec::new() }
    }

    pub(super) fn as_view(&self) -> View<'_, P> {
        View::new(&self.positions, &self.copies)
    }

    /// Notes a part, unless it undoes one of the latest `opposite` changes.
    fn note(&mut self, opposite: &mut Self, part: &P, copies: u64) {
        let mut latest = (0..opposite.positions.len()).rev().take(MOST_SEARCHED);
        match latest
            .find(|&index| opposite.positions[index] == *part && opposite.copies[index] == copies)
        {
            Some(index) => {
                opposite.positions.remove(index);
                opposite.copies.remove(index);
            }
            None => {
                self.positions.push(part.clone());
                self.copies.push(copies);
            }
        }
    }
}

/// All that decides which candidates a listing of some summands tries.
#[derive(Clone, PartialEq)]
pub(super) struct Request<T> {
    pub(super) beside: T,
    pub(super) one_is_enough: bool,
    pub(super) has_total: bool,
}

/// What is known of one sum. A query after a move pays only for what the move changed.
#[derive(Clone)]
pub(crate) struct Ledger<P, V: Convention> {
    /// The total before the changes. A sum that has one has also been vetted.
    pub(super) total: Option<V::Total>,
    come: Changes<P>,
    pub(super) gone: Changes<P>,
    /// A search for winning moves that a limit has stopped, or that has come to its end.
    pub(super) bookmark: Option<(Request<V::Total>, Progress)>,
}

impl<P: Clone + Eq, V: Convention> Ledger<P, V> {
    pub(crate) fn new() -> Self {
        Self { total: None, come: Changes::new(), gone: Changes::new(), bookmark: None }
    }

    pub(crate) fn note_come(&mut self, part: &P, copies: u64) {
        if self.total.is_some() {
            self.come.note(&mut self.gone, part, copies);
        }
    }

    pub(crate) fn note_gone(&mut self, part: &P, copies: u64) {
        if self.total.is_some() {
            self.gone.note(&mut self.come, part, copies);
        }
    }

    pub(crate) fn drop_bookmark(&mut self) {
        self.bookmark = None;
    }

    pub(crate) fn settle(&mut self, total: Option<V::Total>) {
        self.total = total;
        self.come = Changes::new();
        self.gone = Changes::new();
    }

    /// Whether a query has only the changes to look at. Starting afresh is cheaper than many of them.
    pub(crate) fn is_current(&self, view: View<'_, P>) -> bool {
        let changes = self.come.positions.len() + self.gone.positions.len();
        self.total.is_some() && changes < view.positions.len()
    }

    /// The summands that the total does not show yet.
    pub(crate) fn unjudged<'a>(&'a self, view: View<'a, P>) -> View<'a, P> {
        if self.is_current(view) {
            return self.come.as_view();
        }
        view
    }
}

/// The position in which a limit has stopped an engine's search for winning moves, with its ledger.
#[derive(Clone)]
pub struct Paused<P, V: Convention>(pub(crate) Option<Box<(P, Ledger<P, V>)>>);
