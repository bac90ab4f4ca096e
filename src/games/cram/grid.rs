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
    /// Turns the rectangle upside down.
    flip: Mapping,
    /// Swaps rows and columns, in the square at the left.
    transpose: Mapping,
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} x {}", self.height, self.width)
    }
}

fn bits(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// Whether the bits read the same from both ends, as those of a shape with a half turn do.
#[inline(always)]
fn is_palindrome(cells: u64) -> bool {
    cells.reverse_bits().wrapping_shr(cells.leading_zeros())
        == cells.wrapping_shr(cells.trailing_zeros())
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
            flip: Mapping::new(cells, |cell| {
                1 << ((height - 1 - cell / width) * width + cell % width)
            }),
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

    /// The cells that hang together with the lowest one.
    #[inline(always)]
    pub(super) fn component(&self, cells: u64) -> u64 {
        let (mut part, links) = (cells & cells.wrapping_neg(), cells & cells >> 1 & self.inner);
        let (pairs, rungs) = (links & links >> 1, cells & self.up(cells));
        let grow = |mut part: u64| {
            part |= self.down(part & rungs) | self.up(part) & rungs;
            // The carry of an addition runs along a whole row.
            part |= (links + (part & links)) ^ links;
            part |= part >> 1 & links;
            part | part >> 2 & pairs
        };
        // A few steps are cheaper than the mispredicted branch of testing each.
        loop {
            let before = grow(grow(grow(grow(part))));
            part = grow(before);
            if (part == before) | (part == cells) {
                return part;
            }
        }
    }

    /// The shape moved to the corner, with its height and width.
    #[inline(always)]
    fn cornered(&self, cells: u64) -> (u64, u32, u32) {
        let top = u32::from(self.rows[cells.trailing_zeros() as usize % 64]);
        let height = u32::from(self.rows[cells.ilog2() as usize]) - top + 1;
        let mut columns = cells;
        for rows in [1, 2, 4] {
            columns |= columns.checked_shr(rows * self.width).unwrap_or(0);
        }
        columns &= u64::MAX >> (64 - self.width);
        let left = columns.trailing_zeros();
        (cells >> (top * self.width + left), height, 64 - columns.leading_zeros() - left)
    }

    /// The least of the shape's images under the symmetries of the square, lying flat in the corner.
    #[inline(always)]
    pub(super) fn canonical(&self, cells: u64) -> u64 {
        let (cells, height, width) = self.cornered(cells);
        let least = |cells: u64, height: u32, width: u32| {
            let flipped = self.flip.of(cells) >> ((self.height - height) * self.width);
            let turned =
                |cells: u64| cells.reverse_bits() >> (64 - (height - 1) * self.width - width);
            cells.min(turned(cells)).min(flipped).min(turned(flipped))
        };
        let flat = if height <= width { least(cells, height, width) } else { u64::MAX };
        if height < width {
            flat
        } else {
            flat.min(least(self.transpose.of(cells), width, height))
        }
    }

    /// Whether a half turn maps the shape to itself, and no cell or domino to itself. The second
    /// player then wins by mirroring.
    #[inline(always)]
    pub(super) fn is_mirrored(&self, cells: u64) -> bool {
        let (low, high) = (cells.trailing_zeros(), 63u32.wrapping_sub(cells.leading_zeros()));
        if cells == 0 || !is_palindrome(cells) {
            return cells == 0;
        }
        let place = |cell: u32| (cell / self.width, cell % self.width);
        let centre = (place(low).0 + place(high).0, place(low).1 + place(high).1);
        bits(cells).map(u64::trailing_zeros).all(|cell| {
            let (own, image) = (place(cell), place(low + high - cell));
            (own.0 + image.0, own.1 + image.1) == centre
                && own.0.abs_diff(image.0) + own.1.abs_diff(image.1) > 1
        })
    }
}
