use crate::{answer, refused};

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
