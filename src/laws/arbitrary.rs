//! `Arbitrary` for the public values and moves. A move need not be legal anywhere.

use proptest::arbitrary::{any, Arbitrary};
use proptest::collection::{btree_set, vec};
use proptest::prelude::{prop_oneof, Just};
use proptest::strategy::{BoxedStrategy, Strategy};

use crate::game::Parts;
use crate::games::coins::Turn;
use crate::games::{
    Bite, Cut, Descent, Domino, LaskersMove, MisereNimMove, NimMove, Pins, Take, TakeBoth,
};
use crate::graph::{LoopyOutcome, LoopyValue};
use crate::heap::HeapMove;
use crate::laws::strategies::nimbers;
use crate::misere::MisereValue;
use crate::nimber::heap_size::HeapSize;
use crate::nimber::Nimber;
use crate::outcome::Outcome;
use crate::sum::{OneOf2, OneOf3, OneOf4, SumMove};

macro_rules! arbitrary {
    ($([$($generics:tt)*] $subject:ty => $strategy:expr;)*) => {$(
        impl<$($generics)*> Arbitrary for $subject {
            type Parameters = ();
            type Strategy = BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                $strategy.boxed()
            }
        }
    )*};
}

/// Numbers of every bit length, so that small ones are common.
fn size<T: HeapSize>() -> impl Strategy<Value = T> {
    nimbers().prop_map(|value| T::narrow(value.get()))
}

arbitrary! {
    [] Nimber => nimbers();
    [] Outcome => any::<bool>().prop_map(Self::win_if);
    [] MisereValue => (0..16u32).prop_map(Self);
    [] LoopyOutcome => prop_oneof![Just(Self::Loss), Just(Self::Win), Just(Self::Draw)];
    [] LoopyValue => prop_oneof![
        nimbers().prop_map(Self::Finite),
        btree_set(nimbers(), 0..4).prop_map(Self::Infinite),
    ];
    [T: HeapSize] Take<T> => size().prop_map(Self);
    [T: HeapSize] Pins<T> => (size::<T>(), any::<bool>()).prop_map(|(last, is_pair)| {
        let first = if is_pair && last > T::zero() { last - T::one() } else { last };
        Self { first, last }
    });
    [T: HeapSize] NimMove<T> => (0..16usize, size::<T>(), size::<T>())
        .prop_map(|(heap, a, b)| Self { heap, from: a.max(b), to: a.min(b) });
    [T: HeapSize] MisereNimMove<T> =>
        prop_oneof![Just(Self::Close), any::<NimMove<T>>().prop_map(Self::Take)];
    [] TakeBoth => (size(), size()).prop_map(|(first, second)| Self(first, second));
    [] LaskersMove => prop_oneof![size().prop_map(Self::Take), size().prop_map(Self::Split)];
    [] Descent => (0..16usize, size()).prop_map(|(step, count)| Self { step, count });
    [] Cut => size().prop_map(Self);
    [] Bite => (0..16usize, 0..16usize).prop_map(|(row, column)| Self { row, column });
    [] Domino => (0..8usize, 0..8usize, 0..2usize)
        .prop_map(|(row, column, down)| Self((row, column), (row + down, column + 1 - down)));
    [] Turn => vec(1..64u64, 1..5).prop_map(Self::new);
    [] HeapMove => (size(), vec(size(), 0..=3))
        .prop_filter_map("three parts at most", |(taken, parts)| Self::new(taken, &parts));
    [P: Arbitrary + 'static] Parts<P> => vec(any::<P>(), 0..4).prop_map(Self::from_iter);
    [M: Arbitrary + 'static] SumMove<M> =>
        (0..16usize, any::<M>()).prop_map(|(summand, mv)| Self { summand, mv });
    [A: Arbitrary + 'static, B: Arbitrary + 'static] OneOf2<A, B> =>
        prop_oneof![any::<A>().prop_map(Self::First), any::<B>().prop_map(Self::Second)];
    [A: Arbitrary + 'static, B: Arbitrary + 'static, C: Arbitrary + 'static] OneOf3<A, B, C> =>
        prop_oneof![
            any::<A>().prop_map(Self::First),
            any::<B>().prop_map(Self::Second),
            any::<C>().prop_map(Self::Third),
        ];
    [A: Arbitrary + 'static, B: Arbitrary + 'static, C: Arbitrary + 'static, D: Arbitrary + 'static]
    OneOf4<A, B, C, D> => prop_oneof![
        any::<A>().prop_map(Self::First),
        any::<B>().prop_map(Self::Second),
        any::<C>().prop_map(Self::Third),
        any::<D>().prop_map(Self::Fourth),
    ];
}
