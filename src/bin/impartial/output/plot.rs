//! Value against heap as SVG. Points are counted in a fixed grid, so the file stays small.

use std::fmt::Write;

const COLUMNS: u64 = 360;
const ROWS: u64 = 160;
// The plotting area, in pixels.
const LEFT: f64 = 80.0;
const TOP: f64 = 44.0;
const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 400.0;
const BOTTOM: f64 = TOP + HEIGHT;
/// The greatest thickness of a mark, in pixels.
const MARK: f64 = 7.0;
/// The most characters of a title.
const TITLE_LENGTH: usize = 80;
/// From light to dark.
const SHADES: [&str; 3] = ["#9dc3e6", "#3f86c4", "#123a63"];

pub struct Plot {
    last: u64,
    heaps_per_column: u64,
    values_per_row: u64,
    largest: u64,
    counts: Vec<[u64; COLUMNS as usize]>,
    /// Every value, if the table is short enough to give each a dot of its own.
    dots: Option<Vec<u64>>,
}

/// A title as text for an SVG element.
pub fn as_svg_text(title: &str) -> String {
    let text: String = title.chars().take(TITLE_LENGTH).filter(|c| !c.is_control()).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// About five round numbers from 0 to `most`.
pub fn ticks(most: u64) -> impl Iterator<Item = u64> {
    let unit = 10u64.pow((most / 5).max(1).ilog10());
    let step = [1, 2, 5]
        .map(|factor| factor * unit)
        .into_iter()
        .find(|step| most / step <= 7)
        .unwrap_or(10 * unit);
    (0..=most / step).map(move |index| index * step)
}

/// The index in [`SHADES`] for a cell that has any points: the fuller, the darker.
fn shade(count: u64, fullest: u64) -> Option<usize> {
    match count {
        0 => None,
        _ if count * 4 > fullest => Some(2),
        _ if count * 32 > fullest => Some(1),
        _ => Some(0),
    }
}

impl Plot {
    pub fn new(last: u64) -> Self {
        let counts = vec![[0; COLUMNS as usize]; ROWS as usize];
        let dots = (last < COLUMNS).then(Vec::new);
        Self {
            last,
            heaps_per_column: last / COLUMNS + 1,
            values_per_row: 1,
            largest: 0,
            counts,
            dots,
        }
    }

    /// Adds the next heap, counting from 0.
    pub fn add(&mut self, heap: u64, value: u64) {
        if let Some(dots) = &mut self.dots {
            dots.push(value);
        }
        while value / self.values_per_row >= ROWS {
            self.values_per_row *= 2;
            self.counts = self
                .counts
                .chunks(2)
                .map(|pair| std::array::from_fn(|column| pair[0][column] + pair[1][column]))
                .collect();
            self.counts.resize(ROWS as usize, [0; COLUMNS as usize]);
        }
        self.largest = self.largest.max(value);
        let row = (value / self.values_per_row) as usize;
        let column = (heap / self.heaps_per_column) as usize;
        self.counts[row][column] += 1;
    }

    /// One path for each shade, in grid units.
    fn paths(&self, thickness: f64) -> String {
        let fullest = self.counts.iter().flatten().max().copied().unwrap_or(1);
        let mut paths = SHADES.map(|_| String::new());
        for (row, counts) in self.counts.iter().enumerate() {
            let shades = counts.map(|count| shade(count, fullest));
            let mut column = 0;
            while let Some(&first) = shades.get(column) {
                let length = shades[column..].iter().take_while(|&&other| other == first).count();
                if let Some(shade) = first {
                    let _ = write!(paths[shade], "M{column} {row}h{length}");
                }
                column += length;
            }
        }
        let path = |(path, colour): (&String, &str)| {
            format!("<path stroke=\"{colour}\" stroke-width=\"{thickness:.3}\" d=\"{path}\"/>\n")
        };
        paths.iter().zip(SHADES).map(path).collect()
    }

    fn cell_width(&self) -> f64 {
        WIDTH / (self.last / self.heaps_per_column + 1) as f64
    }

    fn cell_height(&self) -> f64 {
        HEIGHT / (self.largest / self.values_per_row + 1) as f64
    }

    /// The opening tag, the titles and the axes.
    fn frame(&self, title: &str) -> String {
        let middle = LEFT + WIDTH / 2.0;
        let title = as_svg_text(title);
        let note = if self.heaps_per_column > 1 { " (darker is more frequent)" } else { "" };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1030\" height=\"500\" \
             viewBox=\"0 0 1030 500\" font-family=\"sans-serif\" font-size=\"13\" \
             text-anchor=\"middle\">\n\
             <rect width=\"1030\" height=\"500\" fill=\"white\"/>\n\
             <text x=\"{middle}\" y=\"26\" font-size=\"16\">{title}{note}</text>\n\
             <text x=\"{middle}\" y=\"488\">heap</text>\n\
             <text transform=\"translate(16 244) rotate(-90)\">value</text>\n\
             <path fill=\"none\" stroke=\"#444\" d=\"M{LEFT} {TOP}V{BOTTOM}h{WIDTH}\"/>\n"
        )
    }

    fn x(&self, heap: u64) -> f64 {
        LEFT + (heap as f64 + 0.5) / self.heaps_per_column as f64 * self.cell_width()
    }

    fn y(&self, value: u64) -> f64 {
        BOTTOM - (value as f64 + 0.5) / self.values_per_row as f64 * self.cell_height()
    }

    fn dot(&self, heap: u64, value: u64) -> String {
        let radius = (self.cell_width() / 2.0).clamp(MARK / 4.0, MARK / 2.0);
        format!(
            "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius:.1}\" fill=\"{}\"/>\n",
            self.x(heap),
            self.y(value),
            SHADES[2]
        )
    }

    fn heap_tick(&self, heap: u64) -> String {
        let x = self.x(heap);
        let label_y = BOTTOM + 20.0;
        format!(
            "<path stroke=\"#444\" d=\"M{x:.1} {BOTTOM}v5\"/>\
             <text x=\"{x:.1}\" y=\"{label_y}\">{heap}</text>\n"
        )
    }

    fn value_tick(&self, value: u64) -> String {
        let y = self.y(value);
        let label_x = LEFT - 6.0;
        let label_y = y + 4.0;
        format!(
            "<path stroke=\"#e4e4e4\" d=\"M{LEFT} {y:.1}h{WIDTH}\"/>\
             <text x=\"{label_x}\" y=\"{label_y:.1}\" text-anchor=\"end\">{value}</text>\n"
        )
    }

    /// The paths, scaled from grid units to pixels.
    fn points(&self) -> String {
        let width = self.cell_width();
        let height = self.cell_height();
        let origin = BOTTOM - height / 2.0;
        let paths = self.paths((MARK / height).min(1.0));
        format!(
            "<g transform=\"translate({LEFT} {origin:.2}) scale({width:.4} -{height:.4})\">\n\
             {paths}</g>\n"
        )
    }

    pub fn svg(&self, title: &str) -> String {
        let mut svg = self.frame(title);
        svg.extend(ticks(self.last).map(|heap| self.heap_tick(heap)));
        svg.extend(ticks(self.largest).map(|value| self.value_tick(value)));
        match &self.dots {
            Some(dots) => svg.extend((0..).zip(dots).map(|(heap, &value)| self.dot(heap, value))),
            None => svg += &self.points(),
        }
        svg + "</svg>\n"
    }
}
