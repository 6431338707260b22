//! `flagfall explain`.

use std::collections::BTreeSet;

use flagfall_proto::v1::ExplainPairingRequest;
use flagfall_proto::v1::explain_pairing_request::Question;

use crate::support::hall::Served;
use crate::support::{Run, flagfall_with_input};

/// A TRF of five planned rounds, with each player's round cells as given.
fn trf(players: &[(&str, &str)]) -> String {
    let line = |(number, (name, rounds)): (usize, &(&str, &str))| {
        format!("001 {number:>4}      {name:<33}{:44}{rounds}\n", "")
    };
    format!("142 5\n152 W\n{}", (1..).zip(players).map(line).collect::<String>())
}

fn five_after_one_round() -> String {
    trf(&[
        ("Ash", "   3 w 1"),
        ("Birch", "   4 b 1"),
        ("Cedar", "   1 b 0"),
        ("Elm", "   2 w 0"),
        ("Fir", "0000 - U"),
    ])
}

fn explain(file: &str, options: &str) -> Run {
    let arguments = ["explain", "-"].into_iter().chain(options.split_whitespace());
    flagfall_with_input(arguments, file.as_bytes())
}

#[test]
fn the_next_round_is_explained_bracket_by_bracket() {
    let text = explain(&five_after_one_round(), "").success();
    for sentence in [
        "Round 2\n\nOn 1.0 points: 3 players; 1 pair, 1 left over.\n",
        "Birch (2) floats down: others would do as well",
        "Fir (5) ranks lower but does not float down: otherwise more players would float down as \
         they did last round (C14).",
        "Elm (4) gets the bye: otherwise the bye would go to a player with more points (C5).",
    ] {
        assert!(text.contains(sentence), "{sentence}\n{text}");
    }
}

#[test]
fn one_board_or_player_can_be_asked_about() {
    let file = five_after_one_round();
    let board = explain(&file, "--round 1 --board 2").success();
    assert!(board.contains("Board 2. Elm (4) has White") && !board.contains("Board 1"), "{board}");
    let rows = explain(&file, "--round 1 --player 5 --format csv").success();
    assert!(rows.contains("\n1,bye,0.0,,5,article 4,"), "{rows}");
}

#[test]
fn why_not_names_the_rule() {
    let text = explain(&five_after_one_round(), "--why-not 3 1").success();
    assert!(text.contains("Cedar (3) and Ash (1) may not meet: they played each other in round 1"));
}

#[test]
fn someone_who_sits_out_is_an_answer_and_no_error() {
    let file = five_after_one_round() + "240 H   2    5\n";
    for question in ["--why-not 1 5", "--player 5"] {
        assert!(explain(&file, question).success().contains("Player 5 sits out round 2"));
    }
}

#[test]
fn a_deadlock_is_explained_and_the_answer_is_no() {
    let run = explain(&trf(&[("Ash", "   2 w 1"), ("Birch", "   1 b 0")]), "");
    assert_eq!(run.code, Some(1), "{}", run.stderr);
    assert!(run.stdout.contains("Ash (1) has already met Birch (2)."), "{}", run.stdout);
}

#[test]
fn a_question_about_nothing_is_refused() {
    let file = five_after_one_round();
    explain(&file, "--board 3").fails(3, "round 2 has no board 3");
    explain(&file, "--board 0").fails(3, "no board 0");
    explain(&file, "--round 6").fails(3, "no round 6");
    explain(&file, "--why-not 1 9").fails(3, "no player has the start number 9");
    explain(&file, "--why-not 1 1").fails(3, "Ash (1) is named twice");
}

#[tokio::test]
async fn a_hall_explains_each_system_as_its_trf_does() {
    let systems =
        [("dubov", "(ARO) of"), ("burstein", "By the index"), ("keizer", "highest still free")];
    for (system, words) in systems {
        let hall = Served::with_section(9, &format!("--system {system} --rounds 3"));
        hall.all(&["pair", "publish --start"]);
        hall.next_round();
        let (told, file) = (hall.done("explain"), hall.export("trf"));
        assert!(told.contains(words) && !told.contains("differs"), "{told}");
        let from_the_file = explain(&file, "--round 2");
        assert_eq!(from_the_file.stderr, "");
        let sentences = |text: &str| -> BTreeSet<String> {
            text.lines().map(str::trim).filter(|it| !it.is_empty()).map(Into::into).collect()
        };
        assert_eq!(sentences(&told), sentences(&from_the_file.stdout));
        let request =
            ExplainPairingRequest { section: 1, round: 2, question: Some(Question::Board(1)) };
        let board = hall.session().await.client().explain_pairing(request).await.unwrap();
        assert!(board.into_inner().sentences.concat().contains(words));
    }
}
