//! The values of all the prefixes of a chain of bridges and beads.

/// Entry j is the value of the chain with the first j beads: 1 + (b0 ^ (1 + (b1 ^ ...))).
///
/// The chains are built together from their far ends. Their values lie in a trie by their low
/// bits first, where adding one to all of them swaps the children along one path, and an XOR is
/// only noted. That takes O(n log n) in all.
pub(super) fn prefix_chains(beads: &[u32]) -> Vec<u32> {
    let largest = beads.iter().fold(0, |total, bead| total + bead + 1);
    let bits = 32 - largest.leading_zeros();
    // Node 0 stands for no node. A value is its path XOR `flipped`.
    let (mut children, mut flipped, mut leaves) = (vec![[0usize; 2]; 2], 0u32, Vec::new());
    for &bead in beads.iter().rev() {
        let mut node = 1;
        for side in (0..bits).map(|bit| (flipped >> bit & 1) as usize) {
            if children[node][side] == 0 {
                children[node][side] = children.len();
                children.push([0; 2]);
            }
            node = children[node][side];
        }
        leaves.push(node);
        flipped ^= bead;
        (0..bits).fold(1, |node, bit| {
            children[node].swap(0, 1);
            children[node][(flipped >> bit & 1) as usize]
        });
    }
    // Children come after their parents.
    let mut paths = vec![(0, 0); children.len()];
    for (node, pair) in children.iter().enumerate().skip(1) {
        let (path, depth) = paths[node];
        paths[pair[0]] = (path, depth + 1);
        paths[pair[1]] = (path | 1 << depth, depth + 1);
    }
    [0].into_iter().chain(leaves.iter().rev().map(|&leaf| paths[leaf].0 ^ flipped)).collect()
}
