//! Shapes as bits of a rectangle, row by row, that is at least as wide as it is high.
//!
//! A shape is a bitboard, so a shift moves all its cells one step at once. The functions that take
//! `N` shapes treat them in lockstep and without branches, which lets the compiler vectorise them.
//!
//! Invariant: the rectangle has at most 64 cells, and so at most eight rows. A *dead end* is a cell
//! with just one neighbour, and the *corner* is the top left one, bit 0.

/// Each byte with its bits in reverse order.
const REVERSED: [u8; 256] = {
    let mut bytes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        bytes[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    bytes
};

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

/// For each direction, the cells whose neighbour in that direction is in some shape.
#[derive(Clone, Copy)]
struct Neighbours {
    right: u64,
    left: u64,
    below: u64,
    above: u64,
}

impl Neighbours {
    #[inline(always)]
    fn at_least_one(self) -> u64 {
        self.right | self.left | self.below | self.above
    }

    #[inline(always)]
    fn at_least_two(self) -> u64 {
        let Self { right, left, below, above } = self;
        right & left | below & above | (right | left) & (below | above)
    }
}

/// The size of a shape's bounding box.
#[derive(Clone, Copy)]
struct Sides {
    height: u32,
    width: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Grid {
    height: u32,
    width: u32,
    /// The cells that have a neighbour to the right.
    inner: u64,
    /// Every other cell, as on a chessboard.
    black: u64,
    /// The row of each cell.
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
        debug_assert!(height <= width && cells <= 64);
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

    /// The cells moved one row up. It takes two shifts, since a row may be 64 wide.
    #[inline(always)]
    fn up(&self, cells: u64) -> u64 {
        cells >> 1 >> (self.width - 1)
    }

    #[inline(always)]
    fn down(&self, cells: u64) -> u64 {
        cells << 1 << (self.width - 1)
    }

    #[inline(always)]
    fn neighbours(&self, cells: u64) -> Neighbours {
        Neighbours {
            right: cells >> 1 & self.inner,
            left: (cells & self.inner) << 1,
            below: self.up(cells),
            above: self.down(cells),
        }
    }

    /// Sixteen times the logarithm of the work that a shape needs, as fitted on rectangles. More
    /// dominoes and a longer game raise it; dead ends and compactness lower it.
    #[inline(always)]
    pub(super) fn size(&self, cells: u64) -> u32 {
        let neighbours = self.neighbours(cells);
        let Neighbours { right, below, .. } = neighbours;
        let dominoes = (cells & right).count_ones() + (cells & below).count_ones();
        let longest_game =
            (cells & self.black).count_ones().min((cells & !self.black).count_ones());
        let dead_ends = (cells & !neighbours.at_least_two()).count_ones();
        let squares = (cells & right & below & self.up(right)).count_ones();
        (5 * dominoes + 6 * longest_game).saturating_sub(5 * dead_ends + 2 * squares)
    }

    /// The dominoes that fit, as pairs of a set of first cells and the domino in the corner.
    ///
    /// A search stops at the first option that settles a position, which is likeliest if it falls
    /// into parts. So those in narrow places come first, and those that cover a dead end last.
    #[inline(always)]
    pub(super) fn dominoes(&self, cells: u64) -> [(u64, u64); 6] {
        let neighbours = self.neighbours(cells);
        let corners = cells & neighbours.right & neighbours.below & self.up(neighbours.right);
        let in_squares = corners | corners << 1 | self.down(corners | corners << 1);
        let [all, inner, wide] = [cells, cells & neighbours.at_least_two(), in_squares];
        let across = |cells: u64| cells & cells >> 1 & self.inner;
        let down = |cells: u64| cells & self.up(cells);
        let flat = 0b11;
        let upright = 1 | self.down(1);
        [
            (across(inner) ^ across(wide), flat),
            (down(inner) ^ down(wide), upright),
            (across(wide), flat),
            (down(wide), upright),
            (across(all) ^ across(inner), flat),
            (down(all) ^ down(inner), upright),
        ]
    }

    /// The parts of a shape that last longer than one move, and one cell of each part that is a
    /// single move. The former keep one dead end a cell at most. Covering any of a cell's dead ends
    /// strands the others, so the game tree is the same.
    #[inline(always)]
    pub(super) fn pruned(&self, cells: u64) -> (u64, u64) {
        let inner = cells & self.neighbours(cells).at_least_two();
        let dead_ends = cells & !inner;
        let ends = self.neighbours(dead_ends);
        // A single move is two dead ends, or one cell with nothing but dead ends around it.
        let joined = inner & self.neighbours(inner).at_least_one();
        let singles = dead_ends & (ends.right | ends.below) | inner & !joined;
        // A cell keeps the first dead end that it has of left, right, above and below.
        let left = joined & ends.left;
        let right = joined & ends.right & !ends.left;
        let above = joined & ends.above & !(ends.left | ends.right);
        let below = joined & ends.below & !(ends.left | ends.right | ends.above);
        (joined | left >> 1 | right << 1 | self.up(above) | self.down(below), singles)
    }

    /// A part of a shape with some of its neighbours, and with all that touch it.
    #[inline(always)]
    fn grown(&self, cells: u64, mut part: u64) -> u64 {
        // The cells that are joined to the one on their right.
        let links = cells & cells >> 1 & self.inner;
        part |= (self.down(part) | self.up(part)) & cells;
        // The carry of an addition runs along a whole row.
        part |= (links + (part & links)) ^ links;
        // Nothing carries to the left, so that way it grows by one cell and then by two.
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
    fn cornered(&self, cells: u64) -> (u64, Sides) {
        let top = u32::from(self.rows[cells.trailing_zeros() as usize % 64]);
        let height = u32::from(self.rows[(cells | 1).ilog2() as usize]) - top + 1;
        // Folds all eight rows onto the first.
        let mut columns = cells;
        for rows in [1, 2, 4] {
            // A shift beyond the last row adds nothing, and nor does one of zero.
            columns |= columns >> if rows < self.height { rows * self.width % 64 } else { 0 };
        }
        columns &= u64::MAX >> (64 - self.width);
        let left = columns.trailing_zeros();
        let width = 64 - columns.leading_zeros() - left;
        (cells >> (top * self.width + left), Sides { height, width })
    }

    /// How many bits of the word follow the bounding box of a shape in the corner.
    #[inline(always)]
    fn bits_beyond(&self, sides: Sides) -> u32 {
        64 - (sides.height - 1) * self.width - sides.width
    }

    /// A shape in the corner after a half turn.
    #[inline(always)]
    fn turned(&self, cells: u64, sides: Sides) -> u64 {
        cells.reverse_bits() >> self.bits_beyond(sides)
    }

    /// Moves each shape to the corner, and replaces it by the least of its four images there.
    /// Gives the height and width. The loops have no branches, so that they vectorise.
    #[inline(always)]
    fn least_images<const N: usize>(&self, shapes: &mut [u64; N]) -> [Sides; N] {
        let mut sides = [Sides { height: 0, width: 0 }; N];
        // The shifts that bring a shape back to the corner after a flip, and after a half turn.
        let mut below = [0; N];
        let mut beyond = [0; N];
        for i in 0..N {
            (shapes[i], sides[i]) = self.cornered(shapes[i]);
            below[i] = u64::from((self.height - sides[i].height) * self.width);
            beyond[i] = u64::from(self.bits_beyond(sides[i]));
        }
        // Each shape with the rows of the grid in reverse order.
        let mut flipped = [0; N];
        let first_row = u64::MAX >> (64 - self.width);
        for row in 0..self.height {
            for i in 0..N {
                flipped[i] =
                    self.down(flipped[i]) | shapes[i] >> (row * self.width % 64) & first_row;
            }
        }
        for i in 0..N {
            let cells = shapes[i];
            let flipped = flipped[i] >> (below[i] % 64);
            let turned = [cells, flipped].map(u64::reverse_bits);
            shapes[i] = cells.min(flipped).min(turned[0].min(turned[1]) >> (beyond[i] % 64));
        }
        sides
    }

    /// Replaces each shape by the least of its images under the symmetries of the square, lying
    /// flat in the corner. No shape may be empty.
    #[inline(always)]
    pub(super) fn make_canonical<const N: usize>(&self, shapes: &mut [u64; N]) {
        debug_assert!(!shapes.contains(&0));
        let sides = self.least_images(shapes);
        // A bit for each shape that is at least as high as wide, and so must be transposed.
        let mut upright =
            (0..N).fold(0u32, |all, i| all | u32::from(sides[i].height >= sides[i].width) << i);
        while upright != 0 {
            let i = upright.trailing_zeros() as usize % N;
            let mut flat = [self.transpose.of(shapes[i])];
            self.least_images(&mut flat);
            let is_square = sides[i].height == sides[i].width;
            shapes[i] = flat[0].min(if is_square { shapes[i] } else { u64::MAX });
            upright &= upright - 1;
        }
    }

    /// Whether a half turn maps the shape to itself, and no cell or domino to itself. The second
    /// player then wins by mirroring.
    #[inline(always)]
    pub(super) fn is_mirrored(&self, cells: u64) -> bool {
        // The bits of such a shape read the same from both ends, which a byte mostly refutes.
        let first = cells.wrapping_shr(cells.trailing_zeros()) as u8;
        let last = (cells.wrapping_shl(cells.leading_zeros()) >> 56) as u8;
        REVERSED[usize::from(first)] == last && self.is_turned_into_itself(cells)
    }

    #[cold]
    fn is_turned_into_itself(&self, cells: u64) -> bool {
        if cells == 0 {
            return true;
        }
        let (cells, sides) = self.cornered(cells);
        let Sides { height, width } = sides;
        let centre = (height - 1) / 2 * self.width + (width - 1) / 2;
        self.turned(cells, sides) == cells
            && ((height | width) % 2 == 0 || cells >> centre & 1 == 0)
    }

    /// Whether a shape in this grid can be moved, turned or reflected so as to lie within `board`.
    pub(super) fn fits(&self, shape: u64, board: u64) -> bool {
        let height = self.height as i32;
        let width = self.width as i32;
        let places = |cells: u64| {
            (0..64)
                .filter(move |cell| cells >> cell & 1 == 1)
                .map(|cell| (cell / width, cell % width))
        };
        let is_free = |(row, column): (i32, i32)| {
            (0..height).contains(&row)
                && (0..width).contains(&column)
                && board >> (row * width + column) & 1 == 1
        };
        // The three bits of a symmetry reflect the rows, reflect the columns, and transpose.
        let image = |symmetry: u8, (row, column): (i32, i32)| {
            let row = if symmetry & 1 == 0 { row } else { -row };
            let column = if symmetry & 2 == 0 { column } else { -column };
            if symmetry & 4 == 0 {
                (row, column)
            } else {
                (column, row)
            }
        };
        // Whether the image fits with its first cell on the anchor.
        let fits_at = |symmetry: u8, (anchor_row, anchor_column): (i32, i32)| {
            let mut images = places(shape).map(|place| image(symmetry, place));
            let (first_row, first_column) = images.next().unwrap_or_default();
            images.all(|(row, column)| {
                is_free((row - first_row + anchor_row, column - first_column + anchor_column))
            })
        };
        places(shape).all(|(row, _)| row < height)
            && (0..8).any(|symmetry| places(board).any(|anchor| fits_at(symmetry, anchor)))
    }
}
