//! The values of all the prefixes of a chain of bridges and beads.
//!
//! The chains are built together from their far ends, so each step changes every value so far in
//! the same way: XOR with a bead, and then add one. The values lie in a binary trie, low bits first.
//! There an XOR is only noted, and adding one to all swaps the children along a single path.

/// Stands for a missing child. Its own children are missing too.
const NO_NODE: usize = 0;
const ROOT: usize = 1;

/// Numbers that all change together. Each is the path to its leaf, XOR `flipped`.
struct Trie {
    /// The two children of each node. Children come after their parents.
    children: Vec<[usize; 2]>,
    /// The depth of every leaf.
    bits: u32,
    flipped: u32,
}

/// The way from the root to a node, with the first step in the lowest bit.
#[derive(Clone, Copy, Default)]
struct Path {
    steps: u32,
    depth: u32,
}

impl Trie {
    /// An empty trie for numbers up to `largest`.
    fn new(largest: u32) -> Self {
        let children = vec![[NO_NODE; 2]; ROOT + 1];
        Self { children, bits: u32::BITS - largest.leading_zeros(), flipped: 0 }
    }

    /// Which child holds the numbers that have a zero in this bit.
    fn zero_side(&self, bit: u32) -> usize {
        (self.flipped >> bit & 1) as usize
    }

    /// Inserts zero, and returns the leaf that follows this number from now on.
    fn insert_zero(&mut self) -> usize {
        let mut node = ROOT;
        for bit in 0..self.bits {
            let side = self.zero_side(bit);
            if self.children[node][side] == NO_NODE {
                self.children[node][side] = self.children.len();
                self.children.push([NO_NODE; 2]);
            }
            node = self.children[node][side];
        }
        node
    }

    fn xor_all(&mut self, mask: u32) {
        self.flipped ^= mask;
    }

    fn increment_all(&mut self) {
        let mut node = ROOT;
        for bit in 0..self.bits {
            self.children[node].swap(0, 1);
            // The numbers whose bit has just become zero carry into the next one.
            node = self.children[node][self.zero_side(bit)];
        }
        debug_assert_eq!(node, NO_NODE, "no number outgrows the trie");
    }

    /// The path to each node.
    fn paths(&self) -> Vec<Path> {
        let mut paths = vec![Path::default(); self.children.len()];
        for (node, &[left, right]) in self.children.iter().enumerate().skip(ROOT) {
            let Path { steps, depth } = paths[node];
            paths[left] = Path { steps, depth: depth + 1 };
            paths[right] = Path { steps: steps | 1 << depth, depth: depth + 1 };
        }
        paths
    }
}

/// Entry j is the value of the chain with the first j beads: 1 + (b0 ^ (1 + (b1 ^ ...))).
/// Takes O(n log n) in all.
pub(super) fn prefix_chains(beads: &[u32]) -> Vec<u32> {
    let mut trie = Trie::new(beads.iter().map(|bead| bead + 1).sum());
    let mut leaves = Vec::new();
    for &bead in beads.iter().rev() {
        leaves.push(trie.insert_zero());
        trie.xor_all(bead);
        trie.increment_all();
    }
    let paths = trie.paths();
    let values = leaves.iter().rev().map(|&leaf| paths[leaf].steps ^ trie.flipped);
    [0].into_iter().chain(values).collect()
}
