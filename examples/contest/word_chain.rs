//! AtCoder ABC209 E, Shiritori: say a word that starts with the last three letters of the one before.

use std::error::Error;
use std::io::{read_to_string, stdin};

use impartial::graph::{Graph, LoopyOutcome};

fn main() -> Result<(), Box<dyn Error>> {
    let input = read_to_string(stdin())?;
    let vertex = |letters: &str| {
        letters.bytes().fold(0, |code, letter| 64 * code + usize::from(letter % 64))
    };
    let words = input
        .split_ascii_whitespace()
        .skip(1)
        .map(|word| (vertex(&word[..3]), vertex(&word[word.len() - 3..])));
    let solved = Graph::new(64 * 64 * 64, words.clone())?.retrograde()?;
    let mut output = String::new();
    for (_, ending) in words {
        output += match solved.outcome(ending)? {
            LoopyOutcome::Loss => "Takahashi\n",
            LoopyOutcome::Win => "Aoki\n",
            LoopyOutcome::Draw => "Draw\n",
        };
    }
    print!("{output}");
    Ok(())
}
