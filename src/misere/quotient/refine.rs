//! Which states no sum tells apart, by Moore's partition refinement.
//!
//! States start in two classes, lost and won. A class is split whenever adding one generator sends
//! its members to different classes. Classes never merge, so the partition is final once every
//! generator in turn has left their number unchanged.

use crate::support::hash::Map;

/// The first member of a class, as one round of refinement saw it.
#[derive(Clone, Copy)]
struct FirstMember {
    /// The old class that the generator sends it to.
    image: u32,
    new_class: u32,
}

impl FirstMember {
    const UNSEEN: Self = Self { image: u32::MAX, new_class: 0 };
}

/// The class of each state. Classes are numbered in the order of their first members.
///
/// `actions` has, for each generator, the state that adding it makes of each state.
pub(super) fn classes(lost: &[bool], actions: &[Vec<u32>]) -> Vec<u32> {
    let mut classes: Vec<u32> = lost.iter().map(|&lost| lost.into()).collect();
    // Zero until the first round has counted them.
    let mut class_count = 0;
    let mut stable_rounds = 0;
    // The new class for an old class and an image, where the first member has another image.
    // Most members agree with the first, and so need no hashing.
    let mut split_off: Map<(u32, u32), u32> = Map::default();
    for action in actions.iter().cycle() {
        let mut firsts = vec![FirstMember::UNSEEN; (class_count as usize).max(2)];
        split_off.clear();
        let mut classes_made = 0u32;
        let mut new_class = || {
            classes_made += 1;
            classes_made - 1
        };
        let refine = |(&class, &next): (&u32, &u32)| {
            let image = classes[next as usize];
            let first = &mut firsts[class as usize];
            if first.image == FirstMember::UNSEEN.image {
                *first = FirstMember { image, new_class: new_class() };
            }
            if first.image == image {
                first.new_class
            } else {
                *split_off.entry((class, image)).or_insert_with(&mut new_class)
            }
        };
        classes = classes.iter().zip(action).map(refine).collect();

        debug_assert!(classes_made >= class_count, "classes never merge");
        stable_rounds = if classes_made == class_count { stable_rounds + 1 } else { 0 };
        class_count = classes_made;
        if stable_rounds == actions.len() {
            break;
        }
    }
    classes
}
