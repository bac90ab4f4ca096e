use std::collections::HashMap;
use std::ops::Range;

use impartial::heap::{HeapGame, HeapTable, Row};
use impartial::{Error, Opponent};
use proptest::prelude::*;

use crate::common::seeded;

#[derive(Clone, Debug)]
enum Rules {
    Code(Vec<u8>),
    DawsonsChess,
    Treblecross,
}

impl Rules {
    fn allows(&self, cells: &[bool], played: &Range<usize>) -> bool {
        let neighbours = [played.start.wrapping_sub(1), played.end].map(|cell| cells.get(cell));
        let free_sides = neighbours.iter().filter(|&&cell| cell == Some(&true)).count();
        cells[played.clone()].iter().all(|&is_free| is_free)
            && match self {
                Self::Code(digits) => {
                    digits.get(played.len()).is_some_and(|digit| digit >> free_sides & 1 == 1)
                }
                Self::DawsonsChess => played.len() == 1 && !neighbours.contains(&Some(&false)),
                Self::Treblecross => {
                    played.len() == 1 && !cells.windows(3).any(|line| line == [false; 3])
                }
            }
    }

    fn moves(&self, cells: &[bool]) -> Vec<Range<usize>> {
        ranges(cells.len()).filter(|played| self.allows(cells, played)).collect()
    }

    fn winning_moves(
        &self,
        cells: &[bool],
        memo: &mut HashMap<Vec<bool>, bool>,
    ) -> Vec<Range<usize>> {
        let mut moves = self.moves(cells);
        moves.retain(|played| {
            let mut next = cells.to_vec();
            next[played.clone()].fill(false);
            if !memo.contains_key(&next) {
                let is_lost = self.winning_moves(&next, memo).is_empty();
                memo.insert(next.clone(), is_lost);
            }
            memo[&next]
        });
        moves
    }

    fn row(&self, cells: Vec<bool>) -> Result<Row<HeapTable>, Error> {
        match self {
            Self::Code(digits) => {
                Row::new(HeapTable::new(HeapGame::from_digits(digits, &[])?), cells)
            }
            Self::DawsonsChess => {
                Row::dawsons_chess(HeapTable::new(HeapGame::dawsons_chess()), cells)
            }
            Self::Treblecross => Row::treblecross(HeapTable::new(HeapGame::treblecross()), cells),
        }
    }
}

fn ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).flat_map(move |start| (start + 1..=length).map(move |end| start..end))
}

fn sorted(moves: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut moves: Vec<_> = moves.collect();
    moves.sort_by_key(|played| (played.start, played.end));
    moves
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let code = prop::collection::vec(0..8u8, 1..5).prop_map(|digits| [vec![0], digits].concat());
    prop_oneof![code.prop_map(Rules::Code), Just(Rules::DawsonsChess), Just(Rules::Treblecross)]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_row_plays_as_its_cells_do(rules in any_rules(), cells in prop::collection::vec(prop::bool::weighted(0.87), 3..13)) {
        let mut row = rules.row(cells.clone())?;
        let winning = rules.winning_moves(&cells, &mut HashMap::new());
        prop_assert_eq!(sorted(row.moves()), rules.moves(&cells));
        prop_assert_eq!(row.outcome()?.is_win(), !winning.is_empty());
        prop_assert_eq!(sorted(row.winning_moves().map(Result::unwrap)), winning.clone());
        for played in ranges(cells.len()) {
            prop_assert_eq!(row.clone().play(&played).is_ok(), rules.allows(&cells, &played));
        }
        let chosen = Opponent::new().choose(&mut row)?;
        let good = if winning.is_empty() { rules.moves(&cells) } else { winning };
        prop_assert!(chosen.map_or(good.is_empty(), |played| good.contains(&played)));
        prop_assert_eq!(row.cells(), cells);
    }
}

#[test]
fn a_long_row_is_answered_from_a_shared_table() -> Result<(), Error> {
    let mut table = HeapTable::new(HeapGame::dawsons_chess());
    assert!(table.find_period(1000)?.proved().is_some());
    let mut row = Row::dawsons_chess(table.solved(), vec![true; 100_001])?;
    let best = row.winning_move()?.unwrap();
    row.play(&best)?;
    assert!(row.outcome()?.is_loss());
    assert!(Opponent::new().choose(&mut row)?.is_some());
    assert!(matches!(row.play(&(100_001..100_002)), Err(Error::IllegalMove { .. })));
    assert!(Row::new(HeapTable::new("4.3".parse()?), [true]).is_err());
    Ok(())
}
