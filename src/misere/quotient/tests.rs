//! The verifier, against quotients that have been corrupted.

use crate::limits::Limits;
use crate::misere::quotient::monoid::Monoid;
use crate::misere::quotient::verify::Verification;
use crate::misere::quotient::Quotient;
use crate::support::budget::Budget;

#[test]
fn the_verifier_rejects_a_corrupted_quotient() {
    let mut quotient = Quotient::new("0.77".parse().unwrap());
    quotient.extend_to(30).unwrap();
    let passes = |monoid: &Monoid| {
        Verification::new(monoid, &quotient.growth.moves, 0)
            .least_failure(monoid, &mut Budget::new(Limits::new()))
            == Ok(None)
    };
    assert!(passes(&quotient.growth.monoid));
    for element in 0..quotient.order() {
        let mut corrupted = quotient.growth.monoid.clone();
        corrupted.lost[element] ^= true;
        assert!(!passes(&corrupted), "element {element}");
    }
    for (heap, element) in (0..=30).flat_map(|heap| (0..40).map(move |element| (heap, element))) {
        let mut corrupted = quotient.growth.monoid.clone();
        corrupted.heaps[heap] = element;
        // A symmetry of the monoid can give a different map that is just as right.
        let least = &quotient.growth.monoid.least;
        let sums = least.iter().flat_map(|a| {
            least
                .iter()
                .flat_map(move |b| [[&a[..], b].concat(), [&a[..], b, &[heap as u32]].concat()])
        });
        let with_others = least
            .iter()
            .flat_map(|a| (0..=30).map(move |other| [a, &[heap as u32, other][..]].concat()));
        let is_lost = |monoid: &Monoid, sum: &[u32]| monoid.lost[usize::from(monoid.of(sum))];
        let is_right = sums
            .chain(with_others)
            .all(|sum| is_lost(&corrupted, &sum) == is_lost(&quotient.growth.monoid, &sum));
        assert_eq!(passes(&corrupted), is_right, "heap {heap} as {element}");
    }
}
