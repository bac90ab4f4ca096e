//! Value against heap as SVG. Points are counted in a fixed grid, so the file stays small.

use std::fmt::Write;

const COLUMNS: u64 = 360;
const ROWS: u64 = 160;
/// The plotting area, in pixels: left, top, width, height.
const AREA: [f64; 4] = [80.0, 44.0, 900.0, 400.0];
const SHADES: [&str; 3] = ["#9dc3e6", "#3f86c4", "#123a63"];

pub struct Plot {
    last: u64,
    heaps_per_column: u64,
    values_per_row: u64,
    largest: u64,
    counts: Vec<[u64; COLUMNS as usize]>,
}

/// About five round numbers from 0 to `most`.
fn ticks(most: u64) -> impl Iterator<Item = u64> {
    let unit = 10u64.pow((most / 5).max(1).ilog10());
    let step = [1, 2, 5]
        .map(|factor| factor * unit)
        .into_iter()
        .find(|step| most / step <= 7)
        .unwrap_or(10 * unit);
    (0..=most / step).map(move |index| index * step)
}

impl Plot {
    pub fn new(last: u64) -> Self {
        let counts = vec![[0; COLUMNS as usize]; ROWS as usize];
        Self { last, heaps_per_column: last / COLUMNS + 1, values_per_row: 1, largest: 0, counts }
    }

    pub fn add(&mut self, heap: u64, value: u64) {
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
        self.counts[(value / self.values_per_row) as usize]
            [(heap / self.heaps_per_column) as usize] += 1;
    }

    /// One path for each shade, in grid units. A cell is darker the larger its share of its column.
    fn paths(&self, thickness: f64) -> String {
        let fullest = self.counts.iter().flatten().max().copied().unwrap_or(1);
        let shade = |&count: &u64| {
            (count > 0)
                .then(|| usize::from(count * 32 > fullest) + usize::from(count * 4 > fullest))
        };
        let mut paths = SHADES.map(|_| String::new());
        for (row, counts) in self.counts.iter().enumerate() {
            let (shades, mut column) = (counts.iter().map(shade).collect::<Vec<_>>(), 0);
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

    pub fn svg(&self, game: &str) -> String {
        let [left, top, width, height] = AREA;
        let (bottom, middle) = (top + height, left + width / 2.0);
        let cell_width = width / (self.last / self.heaps_per_column + 1) as f64;
        let cell_height = height / (self.largest / self.values_per_row + 1) as f64;
        let name: String = game.chars().take(60).filter(|c| !c.is_control()).collect();
        let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let note = if self.heaps_per_column > 1 { " (darker is more frequent)" } else { "" };
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1030\" height=\"500\" viewBox=\"0 0 1030 500\" font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n\
             <rect width=\"1030\" height=\"500\" fill=\"white\"/>\n\
             <text x=\"{middle}\" y=\"26\" font-size=\"16\">Grundy values of {name}{note}</text>\n\
             <text x=\"{middle}\" y=\"488\">heap</text>\n\
             <text transform=\"translate(16 244) rotate(-90)\">value</text>\n\
             <path fill=\"none\" stroke=\"#444\" d=\"M{left} {top}V{bottom}h{width}\"/>\n"
        );
        for heap in ticks(self.last) {
            let x = left + (heap as f64 + 0.5) / self.heaps_per_column as f64 * cell_width;
            let _ = writeln!(svg, "<path stroke=\"#444\" d=\"M{x:.1} {bottom}v5\"/><text x=\"{x:.1}\" y=\"{}\">{heap}</text>", bottom + 20.0);
        }
        for value in ticks(self.largest) {
            let y = bottom - (value as f64 + 0.5) / self.values_per_row as f64 * cell_height;
            let _ = writeln!(svg, "<path stroke=\"#e4e4e4\" d=\"M{left} {y:.1}h{width}\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{value}</text>", left - 6.0, y + 4.0);
        }
        let (origin, paths) =
            (bottom - cell_height / 2.0, self.paths((7.0 / cell_height).min(1.0)));
        svg + &format!("<g transform=\"translate({left} {origin:.2}) scale({cell_width:.4} -{cell_height:.4})\">\n{paths}</g>\n</svg>\n")
    }
}
