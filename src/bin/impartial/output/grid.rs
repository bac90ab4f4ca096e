//! The table of a game of two heaps, as text or as a picture.

use std::fmt::Write as _;
use std::io::Write;

use impartial::misere::MisereSolver;
use impartial::{Error, ImpartialGame, Limits, Printout, Solver};
use serde_json::json;

use crate::effort::Effort;
use crate::failure::Failure;
use crate::output::plot::{as_svg_text, ticks};

/// The largest heap of a grid.
const MOST: u64 = 2000;
/// A larger grid has no room for numbers in its picture.
const MOST_NUMBERED: usize = 41;
// The plotting area, in pixels.
const LEFT: f64 = 70.0;
const TOP: f64 = 44.0;
const SIDE: f64 = 820.0;

/// Gives the value of two heaps.
type Valuer = Box<dyn FnMut(u64, u64) -> Result<u128, Error>>;

/// A game whose position is two heaps.
#[derive(Clone, Copy)]
pub struct Pairs {
    /// The least size of a heap.
    pub least: u64,
    /// Its first argument is whether play is misère.
    pub valuer: fn(bool, Limits) -> Valuer,
}

/// The `valuer` of [`Pairs`] for a ruleset.
pub fn valuer<G, T>(game: G, is_misere: bool, limits: Limits) -> Valuer
where
    G: ImpartialGame<Position = (T, T)> + 'static,
    T: From<u64> + 'static,
{
    if is_misere {
        let mut solver = MisereSolver::new(game).with_limits(limits);
        Box::new(move |first, second| Ok(solver.value(&(first.into(), second.into()))?.get()))
    } else {
        let mut solver = Solver::new(game).with_limits(limits);
        Box::new(move |first, second| Ok(solver.grundy(&(first.into(), second.into()))?.get()))
    }
}

pub struct Grid {
    least: u64,
    last: u64,
    /// A row for each first heap. No value exceeds the sum of its heaps.
    rows: Vec<Vec<u32>>,
}

impl Grid {
    pub fn new(pairs: Pairs, last: u64, is_misere: bool, effort: &Effort) -> Result<Self, Failure> {
        if last > MOST {
            return Err(Failure::Stopped(format!("a grid may end at heap {MOST} at most")));
        }
        let least = pairs.least;
        if last < least {
            return Err(Failure::input(format!("the heaps of this game start at {least}")));
        }
        let mut value = (pairs.valuer)(is_misere, effort.limits());
        let mut row =
            |first| (least..=last).map(|second| Ok(value(first, second)? as u32)).collect();
        let rows = (least..=last).map(&mut row).collect::<Result<_, Error>>()?;
        Ok(Self { least, last, rows })
    }

    /// Each pair of heaps, with its value.
    fn cells(&self) -> impl Iterator<Item = (u64, u64, u32)> + '_ {
        (self.least..).zip(&self.rows).flat_map(|(first, row)| {
            (self.least..).zip(row).map(move |(second, &value)| (first, second, value))
        })
    }

    pub fn write_text(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let heaps = self.least..=self.last;
        let index = |heap: u64| (heap - self.least) as usize;
        let cell = |first, second| Ok(self.rows[index(first)][index(second)]);
        Ok(write!(out, "{}", Printout::from_ranges(heaps.clone(), heaps, cell)?)?)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> Result<(), Failure> {
        writeln!(out, "first,second,value")?;
        for (first, second, value) in self.cells() {
            writeln!(out, "{first},{second},{value}")?;
        }
        Ok(())
    }

    pub fn write_json(&self, game: &str, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(writeln!(out, "{}", json!({ "game": game, "least": self.least, "rows": self.rows }))?)
    }

    /// The lost pairs as dark squares, and every value if there is room.
    pub fn svg(&self, title: &str) -> String {
        let cell = SIDE / self.rows.len() as f64;
        let x = |first: u64| LEFT + ((first - self.least) as f64 + 0.5) * cell;
        let y = |second: u64| TOP + SIDE - ((second - self.least) as f64 + 0.5) * cell;
        let middle = LEFT + SIDE / 2.0;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"920\" height=\"920\" \
             viewBox=\"0 0 920 920\" font-family=\"sans-serif\" font-size=\"13\" \
             text-anchor=\"middle\">\n\
             <rect width=\"920\" height=\"920\" fill=\"white\"/>\n\
             <text x=\"{middle}\" y=\"26\" font-size=\"16\">{} (lost positions are dark)</text>\n\
             <text x=\"{middle}\" y=\"908\">first heap</text>\n\
             <text transform=\"translate(16 454) rotate(-90)\">second heap</text>\n\
             <path fill=\"none\" stroke=\"#444\" d=\"M{LEFT} {TOP}h{SIDE}v{SIDE}h-{SIDE}z\"/>\n",
            as_svg_text(title)
        );
        let text = |x: f64, y: f64, colour: &str, number: u64| {
            format!("<text x=\"{x:.1}\" y=\"{:.1}\" fill=\"{colour}\">{number}</text>\n", y + 4.5)
        };
        for heap in ticks(self.last).filter(|&heap| heap >= self.least) {
            svg += &text(x(heap), TOP + SIDE + 14.0, "black", heap);
            svg += &text(LEFT - 20.0, y(heap), "black", heap);
        }
        svg += &format!("<path stroke=\"#123a63\" stroke-width=\"{:.1}\" d=\"", cell.max(1.0));
        let is_lost = |value: u32| value == 0;
        for (second, column) in (self.least..=self.last).zip(0..) {
            // Neighbouring lost pairs make one stroke, which keeps the file small.
            let mut first = self.least;
            while first <= self.last {
                let rest = &self.rows[(first - self.least) as usize..];
                let lost = rest.iter().take_while(|row| is_lost(row[column])).count();
                if lost > 0 {
                    let width = (lost as f64 * cell).max(1.0);
                    let _ =
                        write!(svg, "M{:.1} {:.1}h{width:.1}", x(first) - cell / 2.0, y(second));
                }
                first += lost.max(1) as u64;
            }
        }
        svg += "\"/>\n";
        if self.rows.len() <= MOST_NUMBERED {
            svg.extend(self.cells().map(|(first, second, value)| {
                let colour = if is_lost(value) { "white" } else { "#555" };
                text(x(first), y(second), colour, value.into())
            }));
        }
        svg + "</svg>\n"
    }
}
