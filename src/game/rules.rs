//! The trait that every game implements.

use std::hash::Hash;

use crate::error::Error;
use crate::game::{HeapView, KnownMoves, Options};
use crate::nimber::Nimber;
use crate::outcome::Outcome;

/// The rules of a game in which both players have the same moves and play always ends.
///
/// [`moves`](Self::moves) and [`play`](Self::play) define the game. The other methods are hooks
/// that make it faster, or refuse what has no answer. Engines trust them, and the `laws` module
/// checks them.
///
/// # Examples
///
/// ```
/// use impartial::{ImpartialGame, Solver};
///
/// /// Split a heap into two unequal heaps.
/// struct Splitting;
///
/// impl ImpartialGame for Splitting {
///     type Position = u32;
///     type Move = u32; // the smaller heap
///
///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
///         1..heap.div_ceil(2)
///     }
///
///     fn play(&self, &heap: &u32, &small: &u32) -> impl IntoIterator<Item = u32> {
///         [small, heap - small]
///     }
/// }
///
/// assert_eq!(Solver::new(Splitting).winning_move(&8)?, Some(1));
/// # Ok::<(), impartial::Error>(())
/// ```
pub trait ImpartialGame {
    /// All that decides which moves are open. It does not say whose turn it is.
    type Position: Clone + Eq + Hash;

    /// The name of a move.
    type Move;

    /// Every legal move, mirror images too, in the same order each time.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The independent parts that the move leaves: none, one or several.
    ///
    /// The move must be legal; otherwise the parts mean nothing.
    /// [`try_play`](crate::try_play) checks first.
    fn play(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// The parts of [`play`](Self::play), each with its number of copies.
    ///
    /// Engines call this one, so override it if a move leaves too many equal parts to list.
    ///
    /// # Examples
    ///
    /// A heap of n becomes a billion heaps of n - 1. A closure game says this with `push_copies`.
    ///
    /// ```
    /// use impartial::{ImpartialGame, Solver};
    ///
    /// struct Swarm;
    ///
    /// impl ImpartialGame for Swarm {
    ///     type Position = u32;
    ///     type Move = ();
    ///
    ///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = ()> {
    ///         (heap > 0).then_some(()).into_iter()
    ///     }
    ///
    ///     fn play(&self, &heap: &u32, _: &()) -> impl IntoIterator<Item = u32> {
    ///         (0..1_000_000_000).map(move |_| heap - 1)
    ///     }
    ///
    ///     fn play_copies(&self, &heap: &u32, _: &()) -> impl IntoIterator<Item = (u32, u64)> {
    ///         [(heap - 1, 1_000_000_000)]
    ///     }
    /// }
    ///
    /// assert_eq!(Solver::new(Swarm).grundy(&100)?.get(), 1);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn play_copies(
        &self,
        position: &Self::Position,
        mv: &Self::Move,
    ) -> impl IntoIterator<Item = (Self::Position, u64)> {
        self.play(position, mv).into_iter().map(|part| (part, 1))
    }

    /// Whether [`moves`](Self::moves) lists `mv`. The default looks through them all.
    ///
    /// The law checks can try it only on moves that some position lists, so make sure yourself
    /// that it refuses any other value of the type.
    ///
    /// # Examples
    ///
    /// A direct test spares `play` a walk through a huge list of moves.
    ///
    /// ```
    /// use impartial::{from_fn, ImpartialGame};
    ///
    /// let nim = from_fn(|&heap: &u64, options| (0..heap).for_each(|rest| options.push([rest])))
    ///     .with_is_legal(|&heap, parts| matches!(Vec::from_iter(parts)[..], [&rest] if rest < heap));
    /// assert!(nim.is_legal(&u64::MAX, &[7].into()));
    /// ```
    fn is_legal(&self, position: &Self::Position, mv: &Self::Move) -> bool
    where
        Self::Move: PartialEq,
    {
        self.moves(position).any(|legal| legal == *mv)
    }

    /// Refuses a value of the type `Position` that is no position of this game.
    ///
    /// Engines call it on each position that a query starts from, and not on those that play
    /// reaches. The default accepts every value.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Error, Solver};
    ///
    /// let board = from_fn(|&cell: &u8, options| (0..cell).for_each(|to| options.push([to])))
    ///     .with_validate(|&cell| match cell {
    ///         0..=7 => Ok(()),
    ///         _ => Err(Error::Invalid { reason: "the board has the cells 0 to 7".into() }),
    ///     });
    /// assert!(Solver::new(board).grundy(&8).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// By convention [`Error::Invalid`], which the query then returns.
    #[inline]
    fn validate(&self, position: &Self::Position) -> Result<(), Error> {
        let _ = position;
        Ok(())
    }

    /// Whether the rules have misère play built in: once the real moves have run out, the player
    /// to move wins by one closing move.
    ///
    /// That trick is right for one position on its own. Engines therefore refuse to add such a
    /// position to another, or to play it by the misère convention a second time. They never offer
    /// or count the closing move.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// // Misère Nim on one heap. `None` is the position after the closing move.
    /// let game = from_fn(|&heap: &Option<u8>, options| match heap {
    ///     None => {}
    ///     Some(0) => options.push([None]),
    ///     Some(heap) => (0..heap).for_each(|rest| options.push([Some(rest)])),
    /// });
    /// let mut solver = Solver::new(game.with_is_misere(true));
    /// assert!(solver.outcome(&Some(1))?.is_loss());
    /// assert!(solver.sum([Some(1), Some(1)]).outcome().is_err());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn is_misere(&self) -> bool {
        false
    }

    /// Whether you know that play can never go round a cycle.
    ///
    /// Two equal summands then cancel at no cost. Otherwise an engine solves them, because two
    /// copies of a game with a cycle do not cancel.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// let game = from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// });
    /// let mut solver = Solver::new(game.with_always_ends(true));
    /// assert!(solver.sum([u32::MAX, u32::MAX]).outcome()?.is_loss());
    /// assert_eq!(solver.steps(), 0);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn always_ends(&self) -> bool {
        false
    }

    /// Pushes what each move leaves, without naming the moves: the engines' inner loop.
    ///
    /// Override it to use plain `for` loops, or to skip an option that mirrors another.
    ///
    /// # Examples
    ///
    /// Splitting off k counters leaves the same parts as splitting off all but k, so half of the
    /// moves are enough for a value.
    ///
    /// ```
    /// use impartial::{ImpartialGame, Options, Solver};
    ///
    /// struct Splitting;
    ///
    /// impl ImpartialGame for Splitting {
    ///     type Position = u32;
    ///     type Move = u32;
    ///
    ///     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    ///         1..heap
    ///     }
    ///
    ///     fn play(&self, &heap: &u32, &left: &u32) -> impl IntoIterator<Item = u32> {
    ///         [left, heap - left]
    ///     }
    ///
    ///     fn options(&self, &heap: &u32, options: &mut impl Options<u32>) {
    ///         for left in 1..=heap / 2 {
    ///             options.push([left, heap - left]);
    ///         }
    ///     }
    /// }
    ///
    /// assert_eq!(Solver::new(Splitting).count_winning_moves(&4)?, 3);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline(always)]
    fn options(&self, position: &Self::Position, options: &mut impl Options<Self::Position>) {
        for mv in self.moves(position) {
            options.push_copies(self.play_copies(position, &mv));
            if options.is_full() {
                break;
            }
        }
    }

    /// Breaks a position into independent parts, each in a canonical form under symmetry.
    ///
    /// The sum of the parts must have the same game tree as the position, because misère play
    /// relies on it too. Engines do not split the parts again.
    ///
    /// # Examples
    ///
    /// In Nim on two heaps, each heap is a part of its own, so a thousand positions do the work of
    /// a million.
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// let game = from_fn(|&(a, b): &(u32, u32), options| {
    ///     (0..a).for_each(|rest| options.push([(rest, b)]));
    ///     (0..b).for_each(|rest| options.push([(a, rest)]));
    /// });
    /// let mut solver = Solver::new(game.with_split(|(a, b)| [(a, 0), (b, 0)]));
    /// assert_eq!(solver.grundy(&(1000, 999))?.get(), 1000 ^ 999);
    /// assert!(solver.steps() <= 1001);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// The Grundy value in normal play, where a closed form gives it.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Nimber, Solver};
    ///
    /// let game = from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// });
    /// let game = game.with_known_value(|&heap| Some(Nimber::from(heap % 4)));
    /// assert_eq!(Solver::new(game).grundy(&u32::MAX)?.get(), 3);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn known_value(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }

    /// The outcome in normal play, where a closed form gives that but not the value.
    ///
    /// It answers for a position on its own, and says nothing of a sum.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Outcome, Solver};
    ///
    /// let game = from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// });
    /// let game = game.with_known_outcome(|&heap| (heap % 4 == 0).then_some(Outcome::Loss));
    /// assert!(Solver::new(game).outcome(&4_000_000_000)?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn known_outcome(&self, position: &Self::Position) -> Option<Outcome> {
        let _ = position;
        None
    }

    /// What a closed form says of the moves that leave `value` in normal play. This is how a winning
    /// move among 10^18 is found without listing them.
    ///
    /// A winning move is one that leaves [`Nimber::ZERO`]. If you name such moves, engines take them
    /// as they are, so with [`known_outcome`](Self::known_outcome) a game needs no value at all.
    /// If you only narrow them down, by [`KnownMoves::candidates`], engines check each.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, KnownMoves, Nimber, Outcome, Solver};
    ///
    /// // Take any odd amount. Odd heaps are won, for instance by taking everything.
    /// let game = from_fn(|&heap: &u64, options| {
    ///     for take in (1..=heap).step_by(2) {
    ///         options.push([heap - take]);
    ///         if options.is_full() {
    ///             break;
    ///         }
    ///     }
    /// })
    /// .with_known_outcome(|heap| Some(if heap % 2 == 1 { Outcome::Win } else { Outcome::Loss }))
    /// .with_known_moves(|heap, value| match value {
    ///     Nimber::ZERO => KnownMoves::Any((heap % 2 == 1).then(|| [0].into())),
    ///     _ => KnownMoves::Unknown,
    /// });
    /// assert_eq!(Solver::new(game).winning_move(&u64::MAX)?, Some([0].into()));
    ///
    /// // In Nim, only one move can change the value by a given amount.
    /// let nim = from_fn(|&heap: &u128, options| (0..heap).for_each(|rest| options.push([rest])))
    ///     .with_known_value(|&heap| Some(Nimber::new(heap)))
    ///     .with_known_moves(|&heap, _| {
    ///         KnownMoves::candidates(move |change| {
    ///             let rest = heap ^ change.get();
    ///             (rest < heap).then(|| [rest].into())
    ///         })
    ///     });
    /// let best = Solver::new(nim).sum([1 << 70, 1 << 60]).winning_move()?;
    /// assert_eq!(best.unwrap().mv, [1 << 60].into());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    fn known_moves<'a>(
        &'a self,
        position: &'a Self::Position,
        value: Nimber,
    ) -> KnownMoves<'a, Self::Move> {
        let _ = (position, value);
        KnownMoves::Unknown
    }

    /// A simpler position with the same Grundy value, which a [`Search`](crate::Search) takes in
    /// its place before splitting. Unlike `split`, it need hold only in normal play.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Search};
    ///
    /// let game = from_fn(|&heap: &u32, options| {
    ///     (1..=heap.min(3)).for_each(|take| options.push([heap - take]));
    /// });
    /// assert_eq!(Search::new(game.with_reduce(|heap| heap % 4)).grundy(&u32::MAX)?.get(), 3);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn reduce(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A guess at the work that a position needs, on any scale that is about proportional to it.
    ///
    /// A [`Search`](crate::Search) tries easy options first, and so does a [`Solver`](crate::Solver)
    /// that seeks an outcome. No answer depends on it.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// // Cover two neighbouring free cells of a strip. Fewer free cells mean less work.
    /// let strip = from_fn(|&free: &u32, options| {
    ///     let dominoes = (0..31).map(|cell| 0b11 << cell).filter(|domino| free & domino == *domino);
    ///     dominoes.for_each(|domino| options.push([free ^ domino]));
    /// });
    /// let strip = strip.with_difficulty(|free| 1 << (free.count_ones() / 2));
    /// assert!(Solver::new(strip).outcome(&0b1_1111_1111)?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn difficulty(&self, position: &Self::Position) -> u64 {
        let _ = position;
        0
    }

    /// A small number that no other position has, which makes the memo a flat table.
    ///
    /// The solver finds such a table by itself for a few small integers, in a tuple, an array or a
    /// struct. So this hook is for positions that only you can number, and it is not used for plain
    /// integers or for tuples and arrays of up to six.
    ///
    /// The table keeps a position beside each value, so two positions that share an index cost time
    /// but change no answer. Where indices lie far apart, positions are hashed.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, Solver};
    ///
    /// // Nim on nine heaps below three, which are numbered as the digits of one number.
    /// let game = from_fn(|&heaps: &[u8; 9], options| {
    ///     for (index, &heap) in heaps.iter().enumerate() {
    ///         for rest in 0..heap {
    ///             let mut next = heaps;
    ///             next[index] = rest;
    ///             options.push([next]);
    ///         }
    ///     }
    /// });
    /// let digits = |heaps: &[u8; 9]| heaps.iter().fold(0, |all, &heap| 3 * all + usize::from(heap));
    /// assert_eq!(Solver::new(game.with_dense_index(digits)).grundy(&[2; 9])?.get(), 2);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    #[inline]
    fn dense_index(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }

    /// The game as a take-and-break code, if each of its positions is one heap of that code.
    ///
    /// In misère play, a [`MixedMisereSum`](crate::misere::MixedMisereSum) then uses the code's
    /// quotient, which answers for heaps of any size.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{from_fn, heap::HeapGame, misere::MixedMisereSum, HeapView};
    ///
    /// let game = from_fn(|&heap: &u64, options| {
    ///     (1..=heap.min(2)).for_each(|take| options.push([heap - take]));
    /// });
    /// let view = HeapView::new(HeapGame::subtraction([1, 2])?, |&heap: &u64| heap.into());
    /// let mut sum = MixedMisereSum::new();
    /// sum.push(game.with_heap_view(view), [10u64.pow(18) + 1; 2]);
    /// assert!(sum.outcome()?.is_loss());
    /// # Ok::<(), impartial::Error>(())
    /// ```
    fn heap_view(&self) -> Option<HeapView<Self::Position, Self::Move>> {
        None
    }

    /// How a move prints in a [`MixedSum`](crate::sum::MixedSum), which has forgotten its type.
    ///
    /// The default is its `Debug` form. Built-in games and closure games print in words.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::{sum::MixedSum, ImpartialGame, Solver};
    ///
    /// struct Countdown;
    ///
    /// impl ImpartialGame for Countdown {
    ///     type Position = u32;
    ///     type Move = u32;
    ///
    ///     fn moves(&self, &count: &u32) -> impl Iterator<Item = u32> {
    ///         0..count
    ///     }
    ///
    ///     fn play(&self, _: &u32, &count: &u32) -> impl IntoIterator<Item = u32> {
    ///         [count]
    ///     }
    ///
    ///     // If your moves implement `Display`, this is `Some(ToString::to_string)`.
    ///     fn move_words(&self) -> Option<fn(&u32) -> String> {
    ///         Some(|count| format!("say {count}"))
    ///     }
    /// }
    ///
    /// let mut sum = MixedSum::new();
    /// sum.push(Solver::new(Countdown), [3]);
    /// assert_eq!(sum.winning_move()?.unwrap().to_string(), "say 0 in summand 0 of term 0");
    /// # Ok::<(), impartial::Error>(())
    /// ```
    fn move_words(&self) -> Option<fn(&Self::Move) -> String> {
        None
    }

    /// The memory in bytes that the rules themselves take to list so many of a position's moves and
    /// to play one: `mv`, or with `None` the dearest.
    ///
    /// Few games need this. It is for those in which a small move can leave a huge position, which
    /// engines then refuse with an error before the process runs out of memory.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::games::coins::{CoinTurning, Ruler};
    /// use impartial::ImpartialGame;
    ///
    /// // One move from this head can turn a trillion coins.
    /// assert!(CoinTurning::new(Ruler).working_bytes(&[1 << 40].into(), 0, None) > 1 << 30);
    /// ```
    fn working_bytes(
        &self,
        position: &Self::Position,
        listed: usize,
        mv: Option<&Self::Move>,
    ) -> usize {
        let _ = (position, listed, mv);
        0
    }
}
