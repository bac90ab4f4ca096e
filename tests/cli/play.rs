use crate::{answer, refused};

#[test]
fn boards_are_drawn_and_take_their_own_coordinates() {
    let out = answer(
        &["play", "cram(#./##/#.) + Chomp(2 X 2)", "--threads", "2"],
        "1 1 1 1 2\n1 2 2 2 1\n",
    );
    assert!(
        out.contains("       2  #  #\n")
            && out.contains("       1  X  #\n")
            && out.matches("Illegal").count() == 1,
        "{out}"
    );
    assert!(out.contains("You: in board 1, cover row 2 column 1 and row 2 column 2"), "{out}");
    refused(&["solve", "cram(100x100)"], "", 1, "10000, but at most 64");
    refused(&["solve", "chomp(2,3)"], "", 2, "never increase");
}

#[test]
fn every_listed_game_solves_and_starts() {
    let help = answer(&["--help"], "");
    let examples: Vec<&str> = help
        .lines()
        .skip_while(|line| !line.starts_with("A position"))
        .skip(1)
        .flat_map(|line| line.split_whitespace().next())
        .collect();
    assert!(examples.len() > 20);
    for example in examples {
        let won = crate::json(&["solve", example])["outcome"] == "win";
        assert_eq!(answer(&["solve", example], "").contains("Winning move"), won, "{example}");
        if !example.starts_with("transfinite") && !example.contains("100") {
            assert!(answer(&["solve", example, "--misere"], "").contains("misère"), "{example}");
        }
        assert!(answer(&["play", example, "--second"], "").contains("Computer: "), "{example}");
    }
}

#[test]
fn a_closed_outcome_is_not_passed_off_as_a_value() {
    let solved = crate::json(&["solve", "wythoff(1618033988749894848, 2618033988749894849)"]);
    assert!(solved["outcome"] == "win" && solved["value"].is_null() && !solved["move"].is_null());
    assert_eq!(crate::json(&["solve", "wythoff(4,4) + nim(7)"])["outcome"], "loss");
    assert!(answer(&["play", "transfinite(w, w+1)"], "2 w*2\n2 w\n2 0\n").ends_with("You win.\n"));
    refused(&["solve", "transfinite(w) + nim(1)"], "", 2, "only term");
}

#[test]
fn an_illegal_move_is_asked_again_and_the_end_of_input_ends_the_game() {
    let out = answer(&["play", "nim(3,7) + kayles(6)"], b"1 9\n4 1\nwhat\n3 1 3\n\xff\n\n");
    assert!(out.contains("ooooo oo") && out.contains("||||| |"), "{out}");
    assert_eq!(out.matches("Illegal move").count(), 5);
    assert!(out.ends_with("Game abandoned.\n") && !out.contains("Computer:"));
    refused(&["play", "nim(@-)"], "1", 2, "already in use");
}

#[test]
fn the_computer_wins_what_it_can_and_concedes_the_rest() {
    assert!(answer(&["play", "nim(2,2)"], "1 1\r\n2 1\r\n").ends_with("The computer wins.\n"));
    assert!(
        answer(&["play", "nim(2,2)", "--misere"], "1 1\n1 1\n").ends_with("The computer wins.\n")
    );
    assert!(answer(&["play", "nim(2)", "--misere"], "1 1\n").ends_with("You win.\n"));
    assert!(answer(&["play", "kayles(2)", "--second"], "").ends_with("The computer wins.\n"));
    let out = answer(&["play", "kayles(3)"], "HINT\n1 2\n1 1\n");
    assert!(
        out.contains("Hint: in row 1, knock down pin 2 (3 -> 1 + 1).")
            && out.ends_with("You win.\n"),
        "{out}"
    );
}

#[test]
fn moves_can_be_taken_back_and_the_level_can_be_set() {
    for game in [&["nim(2,3)"][..], &["nim(2,3)", "--misere"]] {
        let out = answer(&[&["play"], game].concat(), "help\nundo\n2 2\nundo\nlevel 11\nlevel 3\n");
        assert!(!out.contains("Illegal") && out.contains("no move to take back"), "{out}");
        assert_eq!(out.matches("2  nim(3)").count(), 3, "{out}");
        assert!(out.contains("No such level") && out.contains("now plays at level 3"));
    }
    let first_move =
        |seed| answer(&["play", "nim(50,9)", "--second", "--level", "0", "--seed", seed], "");
    assert_eq!(first_move("1"), first_move("1"));
    assert_ne!(first_move("1"), first_move("2"));
}
