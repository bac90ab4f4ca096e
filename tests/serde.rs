//! The stored forms are a promise: every later release must read each text here.

use std::collections::BTreeSet;
use std::fmt::Debug;

use impartial::games::coins::*;
use impartial::games::*;
use impartial::graph::{Graph, LoopyOutcome, LoopyValue};
use impartial::heap::{HeapGame, HeapMove, HeapTable};
use impartial::misere::MisereSolver;
use impartial::sum::{LiteralSum, OneOf2, SumMove, TuplePosition};
use impartial::{Error, Nimber, Outcome, Parts};
use serde::{de::DeserializeOwned, Serialize};

#[track_caller]
fn stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    assert_eq!(serde_json::from_str::<T>(text).unwrap(), value);
    let mut bytes = Vec::new();
    ciborium::into_writer(&value, &mut bytes).unwrap();
    assert_eq!(ciborium::from_reader::<T, _>(&bytes[..]).unwrap(), value);
}

#[track_caller]
fn refused<T: DeserializeOwned + Debug>(text: &str, cause: &str) {
    let message = serde_json::from_str::<T>(text).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn values_keep_their_stored_form() -> Result<(), Error> {
    stored_as(Nimber::new(u128::MAX), r#""*340282366920938463463374607431768211455""#);
    stored_as([Outcome::Win, Outcome::Loss], r#"["win","loss"]"#);
    stored_as(LoopyOutcome::Draw, r#""draw""#);
    stored_as(LoopyValue::Finite(Nimber::ZERO), r#"{"finite":"*0"}"#);
    stored_as(LoopyValue::Infinite(BTreeSet::from([Nimber::new(2)])), r#"{"infinite":["*2"]}"#);
    stored_as("w^2*3 + 5".parse::<Ordinal>()?, r#""w^2*3 + 5""#);
    stored_as(MisereSolver::new(Kayles::<u8>::new()).value(&5)?, "1");
    Ok(())
}

#[test]
fn what_takes_a_move_back_keeps_its_stored_form() -> Result<(), Error> {
    use impartial::sum::Playable;

    let mut solver = MisereSolver::new(Kayles::<u8>::new());
    let undo =
        solver.sum([5]).play_undoably(&SumMove { summand: 0, mv: Pins { first: 2, last: 2 } })?;
    stored_as(undo, r#"{"summand":0,"had_copies":false,"from":5,"to":[[1,1],[3,1]]}"#);
    let mut row = impartial::heap::Row::new(HeapTable::new("0.77".parse()?), [true; 5])?;
    stored_as(row.play_undoably(&(1..3))?, r#"{"start":1,"end":3}"#);
    Ok(())
}

#[test]
fn findings_are_written() -> Result<(), Error> {
    let mut table = HeapTable::new("0.77".parse()?);
    let findings = (
        table.find_period(10)?,
        table.find_period(1000)?,
        MisereSolver::new(Kayles::<u8>::new()).genus(&5)?,
    );
    assert_eq!(
        serde_json::to_string(&findings).unwrap(),
        r#"[{"not_found":{"last":10}},{"proved":{"preperiod":71,"period":12}},"4^146"]"#
    );
    table.extend_to(300)?;
    assert_eq!(
        serde_json::to_string(&table.observe_pattern()).unwrap(),
        r#"{"preperiod":71,"period":12,"saltus":0,"last":300}"#
    );
    Ok(())
}

#[test]
fn moves_and_positions_keep_their_stored_form() -> Result<(), Error> {
    stored_as(SumMove { summand: 1, mv: Take(2u8) }, r#"{"summand":1,"mv":2}"#);
    let change = NimMove { heap: 0, from: 15u64, to: 13 };
    stored_as(
        [MisereNimMove::Take(change), MisereNimMove::Close],
        r#"[{"take":{"heap":0,"from":15,"to":13}},"close"]"#,
    );
    stored_as(Pins { first: 2u8, last: 3 }, r#"{"first":2,"last":3}"#);
    stored_as(LaskersMove::Split(2), r#"{"split":2}"#);
    stored_as(Descent { step: 1, count: 2 }, r#"{"step":1,"count":2}"#);
    stored_as((Cut(4), TakeBoth(1, 0), Domino((0, 1), (0, 2))), "[4,[1,0],[[0,1],[0,2]]]");
    stored_as(Bite { row: 1, column: 2 }, r#"{"row":1,"column":2}"#);
    stored_as(Turn::new([1, 4, 5, 6]), r#"{"runs":[[1,1],[4,6]]}"#);
    stored_as(HeapMove::new(2, &[3, 5]).unwrap(), r#"{"taken":2,"parts":[3,5]}"#);
    stored_as(OneOf2::<u8, u8>::Second(3), r#"{"second":3}"#);
    stored_as(Parts::from_copies([(3u8, 1), (5, 1000), (7, 2)]), "[[3,1],[5,1000],[7,2]]");
    stored_as(TuplePosition::from((1u8, 2u8)), "[1,2]");
    stored_as(MisereHeaps::new([1u8, 2]), "[1,2]");
    stored_as(Staircase::new([1u8, 2])?, r#"{"steps":[1,2]}"#);
    stored_as(Cram::new(2, 3)?.start(), "63");
    stored_as(Chomp::new(2, 3)?.position(&[3, 1])?, "7");
    let path = impartial::games::Geography::new(3, [(0, 1), (1, 2)])?;
    stored_as(path.start(2)?, r#"{"token":2,"visited":[4]}"#);
    stored_as(Drawing::new(0, [(0, 1)])?, r#"{"ground":0,"edges":[[0,1]]}"#);
    Ok(())
}

#[test]
fn rulesets_keep_their_stored_form() -> Result<(), Error> {
    let sized = (Nim::<u8>::new(), MisereNim::<u8>::new(), Kayles::<u8>::new());
    stored_as(sized, "[null,null,null]");
    stored_as((Euclid::<u8>::new(), FibonacciNim::<u8>::new()), "[null,null]");
    let plain = (LaskersNim::new(), Wythoff::new(), StaircaseNim::new(), Hackenbush::new());
    stored_as(plain, "[null,null,null,null]");
    stored_as(LiteralSum::new(BoundedNim::from_amounts(2..=5u8)?), r#"{"least":2,"most":5}"#);
    stored_as(MooresNim::<u8>::new(2)?, "2");
    stored_as([HeapGame::officers(), HeapGame::grundys_game()], r#"["0.6","grundy"]"#);
    stored_as("###/.#".parse::<Cram>()?, r####""###\n.#""####);
    stored_as(Chomp::new(2, 5)?, r#"{"rows":2,"columns":5}"#);
    stored_as(NodeKayles::new(3, [(2, 0), (1, 1)])?, r#"{"vertices":3,"edges":[[0,2]]}"#);
    stored_as(Graph::new(3, [(2, 0), (1, 1)])?, r#"{"vertices":3,"edges":[[2,0],[1,1]]}"#);
    stored_as(CoinTurning::new(Grunt::new(9)?), r#"{"coins":9}"#);
    stored_as(Tartan::new(TurnUpTo::new(2, 9)?, Ruler), r#"[{"most_coins":2,"coins":9},null]"#);
    stored_as((MockTurtles, Turnips), "[null,null]");
    Ok(())
}

#[test]
fn what_a_constructor_refuses_is_not_read() {
    refused::<Nimber>(r#""*-1""#, "column");
    refused::<HeapGame>(r#""0.7z""#, "'z' is not a digit");
    refused::<Cram>(&format!("{:?}", "#".repeat(65)), "at most 64");
    refused::<Ordinal>(r#""w^""#, "column");
    refused::<BoundedNim>(r#"{"least":0,"most":5}"#, "1 <= least <= most");
    refused::<BoundedNim<u8>>(r#"{"least":1,"most":256}"#, "expected u8");
    refused::<BoundedNim>(r#"{"least":1,"most":2,"misere":true}"#, "unknown field");
    refused::<MooresNim>("0", "at least one heap");
    refused::<Chomp>(r#"{"rows":0,"columns":5}"#, "poisoned");
    refused::<NodeKayles>(r#"{"vertices":2,"edges":[[0,2]]}"#, "no vertex 2");
    refused::<Graph>(r#"{"vertices":2,"edges":[[0,2]]}"#, "no vertex 2");
    refused::<Grunt>(r#"{"coins":4000000000}"#, "out of memory");
    refused::<TurnUpTo>(r#"{"most_coins":0,"coins":9}"#, "at least one coin");
    refused::<Drawing>(r#"{"ground":0,"edges":[[1,2]]}"#, "not connected");
    refused::<Staircase>(&format!(r#"{{"steps":[{},1]}}"#, u128::MAX), "fewer than 2^128");
    refused::<HeapMove>(r#"{"taken":1,"parts":[1,1,1,1]}"#, "at most three");
    for runs in ["[[2,1]]", "[[1,2],[3,4]]", "[[5,6],[0,1]]"] {
        refused::<Turn>(&format!(r#"{{"runs":{runs}}}"#), "must increase");
    }
}

#[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
#[serde(tag = "event")]
enum Tagged<T> {
    Holds { value: T },
}

#[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
struct Flattened<T> {
    #[serde(flatten)]
    value: T,
}

/// Reads a value back from inside a tagged enum, and from a flattened struct.
#[track_caller]
fn survives_buffering<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    let tagged = format!(r#"{{"event":"Holds","value":{text}}}"#);
    stored_as(Tagged::Holds { value: value.clone() }, &tagged);
    stored_as(
        Flattened { value: SumMove { summand: 0, mv: value } },
        &format!(r#"{{"summand":0,"mv":{text}}}"#),
    );
}

#[test]
fn wide_numbers_are_read_inside_tagged_enums_and_flattened_structs() -> Result<(), Error> {
    let large = u128::from(u64::MAX);
    survives_buffering(HeapMove::new(2, &[3, large]).unwrap());
    survives_buffering(Staircase::new([1, large])?);
    survives_buffering(Descent { step: 1, count: large });
    survives_buffering((Take(large), Pins { first: large, last: large }, Parts::from([large])));
    survives_buffering((BoundedNim::new(large)?, MisereHeaps::new([large])));
    survives_buffering(NimMove { heap: 0, from: large, to: 0 });
    Ok(())
}

#[test]
fn numbers_beyond_64_bits_are_read_whole_or_refused() -> Result<(), Error> {
    let huge = Descent { step: 1, count: 1 << 64 };
    let text = r#"{"step":1,"count":18446744073709551616}"#;
    stored_as(huge, text);
    refused::<Tagged<Descent>>(&format!(r#"{{"event":"Holds","value":{text}}}"#), "as_text");

    #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
    struct Adapted(
        #[serde(with = "impartial::as_text")] Descent,
        #[serde(with = "impartial::as_text")] Staircase,
    );
    stored_as(
        Tagged::Holds { value: Adapted(huge, Staircase::new([7u8])?) },
        r#"{"event":"Holds","value":[["1","18446744073709551616"],["7"]]}"#,
    );
    Ok(())
}
