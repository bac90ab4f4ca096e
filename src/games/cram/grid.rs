//! Shapes as bits of a rectangle, row by row, that is at least as wide as it is high.

/// A map of cells, applied byte by byte.
#[derive(Clone, PartialEq, Eq)]
struct Mapping(Vec<[u64; 256]>);

impl Mapping {
    fn new(cells: usize, image: impl Fn(usize) -> u64) -> Self {
        let table = |first: usize| {
            std::array::from_fn(|byte| {
                (first..cells.min(first + 8))
                    .filter(|cell| byte >> (cell - first) & 1 == 1)
                    .fold(0, |all, cell| all | image(cell))
            })
        };
        Self((0..cells).step_by(8).map(table).collect())
    }

    #[inline(always)]
    fn of(&self, cells: u64) -> u64 {
        self.0
            .iter()
            .zip(cells.to_le_bytes())
            .fold(0, |all, (table, byte)| all | table[usize::from(byte)])
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Grid {
    height: u32,
    width: u32,
    /// The cells that have a neighbour to the right.
    inner: u64,
    /// Every other cell, as on a chessboard.
    black: u64,
    rows: [u8; 64],
    /// Swaps rows and columns, in the square at the left.
    transpose: Mapping,
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} x {}", self.height, self.width)
    }
}

impl Grid {
    pub(super) fn new(height: usize, width: usize) -> Self {
        let cells = height * width;
        Self {
            height: height as u32,
            width: width as u32,
            inner: (0..cells).filter(|cell| cell % width != width - 1).map(|cell| 1 << cell).sum(),
            black: (0..cells)
                .filter(|cell| (cell % width + cell / width) % 2 == 0)
                .map(|cell| 1 << cell)
                .sum(),
            rows: std::array::from_fn(|cell| (cell / width) as u8),
            transpose: Mapping::new(cells, |cell| {
                if cell % width < height {
                    1 << (cell % width * width + cell / width)
                } else {
                    0
                }
            }),
        }
    }

    #[inline(always)]
    fn up(&self, cells: u64) -> u64 {
        cells >> 1 >> (self.width - 1)
    }

    #[inline(always)]
    fn down(&self, cells: u64) -> u64 {
        cells << 1 << (self.width - 1)
    }

    /// The cells moved one step left, right, up and down.
    #[inline(always)]
    fn steps(&self, cells: u64) -> [u64; 4] {
        [cells >> 1 & self.inner, (cells & self.inner) << 1, self.up(cells), self.down(cells)]
    }

    /// Sixteen times the logarithm of the work that a shape needs, as fitted on rectangles. More
    /// dominoes and a longer game raise it; dead ends and compactness lower it.
    #[inline(always)]
    pub(super) fn size(&self, cells: u64) -> u32 {
        let [a, b, c, d] = self.steps(cells);
        let dominoes = (cells & a).count_ones() + (cells & c).count_ones();
        let longest_game =
            (cells & self.black).count_ones().min((cells & !self.black).count_ones());
        let dead_ends = (cells & !(a & b | c & d | (a | b) & (c | d))).count_ones();
        let squares = (cells & a & c & self.up(a)).count_ones();
        (5 * dominoes + 6 * longest_game).saturating_sub(5 * dead_ends + 2 * squares)
    }

    /// Without lone cells, and with one dead end a cell at most. Covering any of a cell's dead
    /// ends strands the others, so the game tree is the same.
    #[inline(always)]
    pub(super) fn pruned(&self, cells: u64) -> u64 {
        let [a, b, c, d] = self.steps(cells);
        let crowded = a & b | c & d | (a | b) & (c | d);
        let [right, left, below, above] = self.steps(cells & !crowded).map(|ends| ends & cells);
        let spare = (right & left) << 1
            | self.down(below & (right | left | above))
            | self.up(above & (right | left));
        cells & (a | b | c | d) & !spare
    }

    /// A part of a shape with some of its neighbours, and with all that touch it.
    #[inline(always)]
    fn grown(&self, cells: u64, mut part: u64) -> u64 {
        let links = cells & cells >> 1 & self.inner;
        part |= (self.down(part) | self.up(part)) & cells;
        // The carry of an addition runs along a whole row.
        part |= (links + (part & links)) ^ links;
        part |= part >> 1 & links;
        part | part >> 2 & links & links >> 1
    }

    /// Of each shape, the cells that hang together with the lowest one. Several at once vectorise.
    #[inline(always)]
    pub(super) fn components<const N: usize>(&self, shapes: [u64; N]) -> [u64; N] {
        let mut parts = shapes.map(|cells| cells & cells.wrapping_neg());
        // A few steps are cheaper than the mispredicted branch of testing each.
        let mut steps = 2;
        loop {
            for _ in 0..steps {
                for (part, &cells) in parts.iter_mut().zip(&shapes) {
                    *part = self.grown(cells, *part);
                }
            }
            let mut added = 0;
            for (part, &cells) in parts.iter_mut().zip(&shapes) {
                let before = std::mem::replace(part, self.grown(cells, *part));
                added |= *part ^ before;
            }
            if added == 0 {
                return parts;
            }
            steps = 1;
        }
    }

    /// The shape moved to the corner, with its height and width.
    #[inline(always)]
    fn cornered(&self, cells: u64) -> (u64, u32, u32) {
        let top = u32::from(self.rows[cells.trailing_zeros() as usize % 64]);
        let height = u32::from(self.rows[(cells | 1).ilog2() as usize]) - top + 1;
        let mut columns = cells;
        for rows in [1, 2, 4] {
            // A shift beyond the last row adds nothing, and nor does one of zero.
            columns |= columns >> if rows < self.height { rows * self.width % 64 } else { 0 };
        }
        columns &= u64::MAX >> (64 - self.width);
        let left = columns.trailing_zeros();
        (cells >> (top * self.width + left), height, 64 - columns.leading_zeros() - left)
    }

    /// A shape in the corner after a half turn.
    #[inline(always)]
    fn turned(&self, cells: u64, height: u32, width: u32) -> u64 {
        cells.reverse_bits() >> (64 - (height - 1) * self.width - width)
    }

    /// Moves each shape to the corner, and replaces it by the least of its four images there.
    /// Gives the height and width. The loops have no branches, so that they vectorise.
    #[inline(always)]
    fn least_images<const N: usize>(&self, shapes: &mut [u64; N]) -> [(u32, u32); N] {
        let (mut sides, mut below, mut beyond) = ([(0, 0); N], [0; N], [0; N]);
        for i in 0..N {
            let (cells, height, width) = self.cornered(shapes[i]);
            (shapes[i], sides[i]) = (cells, (height, width));
            below[i] = u64::from((self.height - height) * self.width);
            beyond[i] = u64::from(64 - (height - 1) * self.width - width);
        }
        let (mut flipped, first_row) = ([0; N], u64::MAX >> (64 - self.width));
        for row in 0..self.height {
            for i in 0..N {
                flipped[i] =
                    self.down(flipped[i]) | shapes[i] >> (row * self.width % 64) & first_row;
            }
        }
        for i in 0..N {
            let (cells, flipped) = (shapes[i], flipped[i] >> (below[i] % 64));
            let turned = [cells, flipped].map(u64::reverse_bits);
            shapes[i] = cells.min(flipped).min(turned[0].min(turned[1]) >> (beyond[i] % 64));
        }
        sides
    }

    /// Replaces each shape by the least of its images under the symmetries of the square, lying
    /// flat in the corner. No shape may be empty.
    #[inline(always)]
    pub(super) fn make_canonical<const N: usize>(&self, shapes: &mut [u64; N]) {
        let sides = self.least_images(shapes);
        let mut upright =
            (0..N).fold(0u32, |all, i| all | u32::from(sides[i].0 >= sides[i].1) << i);
        while upright != 0 {
            let i = upright.trailing_zeros() as usize % N;
            let mut flat = [self.transpose.of(shapes[i])];
            self.least_images(&mut flat);
            shapes[i] = flat[0].min(if sides[i].0 == sides[i].1 { shapes[i] } else { u64::MAX });
            upright &= upright - 1;
        }
    }

    /// Whether a half turn maps the shape to itself, and no cell or domino to itself. The second
    /// player then wins by mirroring.
    #[inline(always)]
    pub(super) fn is_mirrored(&self, cells: u64) -> bool {
        // The bits of such a shape read the same from both ends. Two cells are a domino or split.
        let (low, high) = (cells.trailing_zeros(), cells.leading_zeros());
        let is_palindrome = cells.reverse_bits().wrapping_shr(high) == cells.wrapping_shr(low);
        if !(is_palindrome & (cells.count_ones() > 2)) {
            return cells == 0;
        }
        let (cells, height, width) = self.cornered(cells);
        let centre = (height - 1) / 2 * self.width + (width - 1) / 2;
        self.turned(cells, height, width) == cells
            && ((height | width) % 2 == 0 || cells >> centre & 1 == 0)
    }
}
