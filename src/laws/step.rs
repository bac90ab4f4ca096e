//! Checking the hooks at one position, against that position's own moves.
//!
//! By induction, a closed form is right everywhere if at each position it is the mex of its
//! options' closed forms. So these checks need no more than one step of play, at any size. Where a
//! position is small enough, they get true values instead.

use std::collections::BTreeSet;

use crate::game::{ImpartialGame, KnownMoves};
use crate::laws::brute::Brute;
use crate::laws::budget::{ensure, Stop};
use crate::laws::closed_forms::{check_closed_forms, Valuation};
use crate::laws::hidden::Hidden;
use crate::laws::pushed::{bag, check_same_options, counted, Pushed};
use crate::nimber::Nimber;

/// How many moves of a position, and how many values, the dearer checks try.
const SAMPLE: usize = 24;

/// Up to `SAMPLE` of some items, evenly spread.
fn spread<T>(items: impl ExactSizeIterator<Item = T>) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(SAMPLE).max(1);
    items.step_by(step)
}

/// A position with its moves.
pub(super) struct Step<'a, 'b> {
    brute: &'a mut Brute<'b>,
    /// Whether valuations come from brute force, and not from the closed forms.
    is_exact: bool,
    /// Whether `split` changes an option. Brute force may then get further than it does without.
    has_splits: bool,
    position: &'a Hidden,
    moves: Vec<Hidden>,
    /// What each move leaves, and the valuation of that.
    pub(super) options: Vec<Vec<Hidden>>,
    valuations: Vec<Valuation>,
    own: Valuation,
}

impl<'a, 'b> Step<'a, 'b> {
    pub(super) fn new(
        brute: &'a mut Brute<'b>,
        position: &'a Hidden,
        is_exact: bool,
    ) -> Result<Self, Stop> {
        let game = brute.game;
        let moves = brute.budget.list(game.moves(position))?;
        let options = moves.iter().map(|mv| brute.budget.list(game.play(position, mv)));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        let is_changed =
            |whole: &Hidden| !game.split(whole.clone()).into_iter().eq([whole.clone()]);
        let mut step = Self {
            brute,
            is_exact,
            has_splits: !is_exact && options.iter().flatten().any(is_changed),
            position,
            moves,
            options: Vec::new(),
            valuations: Vec::new(),
            own: Valuation::Unknown,
        };
        step.valuations =
            options.iter().map(|parts| step.valuation(parts)).collect::<Result<_, _>>()?;
        step.options = options;
        step.own = Valuation::of_options(&step.valuations);
        Ok(step)
    }

    fn valuation(&mut self, parts: &[Hidden]) -> Result<Valuation, Stop> {
        if !self.is_exact {
            let claimed = self.brute.game.claimed(parts);
            let is_sought = self.has_splits && claimed.value().is_none() && self.brute.spare.0 > 0;
            let found = is_sought.then(|| self.brute.value_by_split(parts)).flatten();
            return Ok(found.map_or(claimed, Valuation::Value));
        }
        let values = parts.iter().map(|part| self.brute.value(part));
        values.sum::<Result<Nimber, Stop>>().map(Valuation::Value)
    }

    pub(super) fn check(&mut self) -> Result<(), Stop> {
        self.check_repeatable()?;
        let result = self.check_hooks();
        // Rules that change now and then would put the blame on any hook that calls them.
        if let Err(Stop::Broken(_)) = result {
            (0..SAMPLE).try_for_each(|_| self.check_repeatable())?;
        }
        result
    }

    fn check_repeatable(&self) -> Result<(), Stop> {
        let game = self.brute.game;
        let again: Vec<Hidden> = game.moves(self.position).take(self.moves.len() + 1).collect();
        ensure(again == self.moves, || {
            "moves differs from call to call; it must list the same moves in the same order, \
             which a HashSet or a HashMap does not"
                .to_owned()
        })?;
        spread(self.moves.iter().zip(&self.options)).try_for_each(|(mv, parts)| {
            let again = bag(game.play(self.position, mv).into_iter().map(|part| (part, 1)));
            ensure(again == counted(parts), || format!("play differs from call to call on {mv:?}"))
        })
    }

    fn check_hooks(&mut self) -> Result<(), Stop> {
        check_closed_forms(self.brute.game, self.position, self.own, self.is_exact)?;
        self.check_stand_ins()?;
        self.check_play()?;
        self.check_legality()?;
        self.check_known_moves()?;
        self.check_heap_view()?;
        self.check_options()
    }

    /// `reduce` and `split` must keep the value.
    fn check_stand_ins(&mut self) -> Result<(), Stop> {
        let game = self.brute.game;
        let reduced = vec![game.reduce(self.position.clone())];
        let parts = self.brute.budget.list(game.split(self.position.clone()))?;
        for (hook, parts) in [("reduce", reduced), ("split", parts)] {
            if parts != std::slice::from_ref(self.position) {
                let theirs = self.valuation(&parts)?.value();
                if let Some(theirs) = theirs.filter(|&value| self.own.is(value) == Some(false)) {
                    return Err(Stop::Broken(format!(
                        "{hook} gives {parts:?}, which has another value: {theirs}, where the \
                         position's is {}",
                        self.own
                    )));
                }
            }
        }
        Ok(())
    }

    fn check_play(&mut self) -> Result<(), Stop> {
        let game = self.brute.game;
        let is_valid = game.validate(self.position).is_ok();
        for (mv, parts) in self.moves.iter().zip(&self.options) {
            let copies: Vec<_> = game.play_copies(self.position, mv).into_iter().collect();
            let is_same = copies
                .iter()
                .map(|(part, copies)| (part, *copies))
                .eq(parts.iter().map(|part| (part, 1)));
            ensure(is_same || bag(copies) == counted(parts), || {
                format!("play_copies and play disagree on {mv:?}")
            })?;
            if let Some(refused) =
                parts.iter().find(|part| is_valid && game.validate(part).is_err())
            {
                return Err(Stop::Broken(format!(
                    "validate refuses {refused:?}, which {mv:?} leaves"
                )));
            }
        }
        Ok(())
    }

    /// Tries the position's own moves, and as likely illegal ones, those of its options.
    fn check_legality(&mut self) -> Result<(), Stop> {
        let game = self.brute.game;
        let parts: Vec<&Hidden> = self.options.iter().flatten().collect();
        for source in parts.iter().step_by(parts.len().div_ceil(3).max(1)) {
            for mv in game.moves(source).take(SAMPLE) {
                let claimed = game.is_legal(self.position, &mv);
                ensure(claimed == self.moves.contains(&mv), || {
                    format!("is_legal says {claimed} of {mv:?}, unlike moves")
                })?;
            }
        }
        // The position's own moves are likely to be illegal in its options.
        for target in parts.iter().take(1).chain(parts.last()) {
            let theirs = self.brute.budget.list(game.moves(target))?;
            for mv in spread(self.moves.iter()).chain(self.moves.last()) {
                let claimed = game.is_legal(target, mv);
                ensure(claimed == theirs.contains(mv), || {
                    format!(
                        "is_legal says {claimed} of {mv:?} in the option {target:?}, unlike moves"
                    )
                })?;
            }
        }
        let own = self.moves.iter();
        for mv in own.clone().take(4 * SAMPLE).chain(spread(own.clone())).chain(own.last()) {
            ensure(game.is_legal(self.position, mv), || {
                format!("is_legal says false of {mv:?}, unlike moves")
            })?;
        }
        Ok(())
    }

    /// Values to ask moves for: zero, some that options have, and some that they are unlikely to.
    fn targets(&self) -> BTreeSet<Nimber> {
        let own = self.own.value().unwrap_or_default();
        let unlikely = [1, 2, 3, 1 << 64, u128::MAX].map(|change| own ^ Nimber::new(change));
        let present = spread(self.valuations.iter()).flat_map(|valuation| valuation.value());
        present.chain(unlikely).chain([Nimber::ZERO]).collect()
    }

    /// Candidates must be legal and in order, and include every move that leaves `target`.
    fn check_candidates(
        &self,
        candidates: impl Iterator<Item = Hidden>,
        target: Nimber,
    ) -> Result<(), Stop> {
        let mut candidates = candidates.peekable();
        for (mv, valuation) in self.moves.iter().zip(&self.valuations) {
            let is_offered = candidates.next_if_eq(mv).is_some();
            ensure(is_offered || valuation.is(target) != Some(true), || {
                format!(
                    "known_moves lacks the candidate {mv:?} for the value {target}, or has it out of order"
                )
            })?;
        }
        candidates.next().map_or(Ok(()), |extra| {
            Err(Stop::Broken(format!(
                "known_moves has the candidate {extra:?}, which is illegal or out of order"
            )))
        })
    }

    fn check_known_moves(&mut self) -> Result<(), Stop> {
        let game = self.brute.game;
        for target in self.targets() {
            let verdicts = || {
                self.moves
                    .iter()
                    .zip(&self.valuations)
                    .map(|(mv, valuation)| (mv, valuation.is(target)))
            };
            let mut known = game.known_moves(self.position, target);
            if let KnownMoves::Counted(mv, count) = known {
                let listed: Option<u64> = verdicts().map(|(_, fits)| fits.map(u64::from)).sum();
                if let Some((listed, counted)) = listed.zip(count()) {
                    ensure(listed == counted, || {
                        format!("known_moves counts {counted} moves for {listed}")
                    })?;
                }
                known = KnownMoves::Any(mv);
            }
            let is_right = match known {
                KnownMoves::Unknown | KnownMoves::Counted(..) => true,
                KnownMoves::Candidates(list) => {
                    if let Some(own) = self.own.value().filter(|&own| own != target) {
                        self.check_candidates(list(own ^ target), target)?;
                        self.brute.budget.spend(self.moves.len() / 16)?;
                    }
                    true
                }
                KnownMoves::Any(Some(known)) => {
                    verdicts().any(|(mv, fits)| *mv == known && fits != Some(false))
                }
                KnownMoves::Any(None) => match self.own {
                    Valuation::Value(own) => target >= own,
                    other => other == Valuation::Unknown || !target.is_zero(),
                },
                KnownMoves::All(known) => {
                    let mut known = known.iter().peekable();
                    verdicts().all(|(mv, fits)| fits != Some(known.next_if_eq(&mv).is_none()))
                        && known.next().is_none()
                }
            };
            ensure(is_right, || {
                format!(
                    "known_moves for the value {target} is wrong: {:?}",
                    game.known_moves(self.position, target)
                )
            })?;
        }
        Ok(())
    }

    /// The moves must leave the heaps that the code's moves leave, and have the names that the view gives.
    fn check_heap_view(&mut self) -> Result<(), Stop> {
        let Some(view) = self.brute.game.0.as_heaps() else {
            return Ok(());
        };
        let in_order = |mut heaps: Vec<u128>| {
            heaps.retain(|&heap| heap > 0);
            heaps.sort_unstable();
            heaps
        };
        let sizes = |parts: &Vec<Hidden>| in_order(parts.iter().map(&view.size).collect());
        let played: Vec<Vec<u128>> = self.options.iter().map(sizes).collect();
        let heap = (view.size)(self.position);
        // Rules may skip mirror images, of which a move that leaves three heaps has six.
        let coded: Vec<_> = view.code.moves(&heap).take(6 * played.len() + 1).collect();
        let left: BTreeSet<Vec<u128>> =
            coded.iter().map(|mv| in_order(mv.parts().to_vec())).collect();
        ensure(left == played.iter().cloned().collect(), || {
            format!("heap_view gives the heap {heap} of {}, which has other options", view.code)
        })?;
        let Some(name) = view.moves else { return Ok(()) };
        spread(coded.into_iter()).try_for_each(|mv| {
            let leaves = |named: &Hidden| {
                self.moves.iter().position(|own| own == named).map(|index| &played[index])
            };
            let named = name(mv.taken(), mv.parts());
            let is_right = |named| leaves(named) == Some(&in_order(mv.parts().to_vec()));
            ensure(!named.is_empty() && named.iter().all(is_right), || {
                format!("heap_view names the moves {named:?} for \"{mv}\"")
            })
        })
    }

    /// `options` may skip a mirror image, so only the values that it reaches can be compared here.
    fn check_options(&mut self) -> Result<(), Stop> {
        let game = self.brute.game;
        let pushed = Pushed::by(game, self.position, &mut self.brute.budget)?.options;
        let split = |parts: &[Hidden]| {
            bag(parts.iter().flat_map(|part| game.split(part.clone())).map(|part| (part, 1)))
        };
        for (parts, _) in spread(pushed.iter()).filter(|(_, is_split)| *is_split) {
            let as_pushed = counted(parts);
            let is_split = split(parts) == as_pushed
                || self.options.iter().any(|played| split(played) == as_pushed);
            ensure(is_split, || {
                format!("push_split is given {parts:?}, which is not as split leaves it")
            })?;
        }
        if pushed.iter().map(|(parts, _)| parts).eq(&self.options) {
            return Ok(());
        }
        let valuations =
            pushed.iter().map(|(parts, _)| self.valuation(parts)).collect::<Result<Vec<_>, _>>()?;
        let values = |valuations: &[Valuation]| -> Vec<Option<Nimber>> {
            valuations.iter().map(|valuation| valuation.value()).collect()
        };
        let mut of_pushed = values(&valuations);
        let mut of_played = values(&self.valuations);
        // Without every value, all that can be told is whether there is an option.
        if of_pushed.contains(&None) || of_played.contains(&None) {
            of_pushed.fill(None);
            of_played.fill(None);
        }
        let pushed = pushed.into_iter().map(|(parts, _)| parts);
        check_same_options(
            of_pushed.into_iter().zip(pushed).collect(),
            of_played.into_iter().zip(self.options.iter().cloned()).collect(),
        )
    }
}
