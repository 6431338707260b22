//! A game that was not played as paired, and a round that cannot be paired.

use super::assert_has;
use crate::support::hall::Served;

fn has(pairs: &[String], a: &str, b: &str) -> bool {
    pairs.contains(&format!("{a}-{b}")) || pairs.contains(&format!("{b}-{a}"))
}

#[tokio::test]
async fn reversed_colours_keep_the_boards_moves() {
    let hall = Served::in_play(4);
    hall.board(1).await.play("e2e4 e7e5").await;
    hall.done("colours-played 1 --reason 'played on'");
    let pgn = hall.export("pgn");
    let first = pgn.split("[Event ").nth(1).unwrap();
    assert_has(first, "[White \"Player 03\"]");
    assert_has(first, "1. e4 e5");
}

#[test]
fn with_no_legal_pairing_the_hall_says_why_and_takes_one_by_hand() {
    let hall = Served::in_play(4);
    hall.next_round();
    hall.next_round();
    hall.finish_round();
    hall.verb("pair").fails(1, "no legal pairing exists");
    let explained = hall.verb("explain");
    explained.fails(1, "has already met");
    explained.fails(1, "Player 01");
    let told = hall.done("force 1 2 3 4 --reason 'all have met'");
    assert!(told.contains("Warning: "), "{told}");
    hall.done("publish");
    assert!(has(&hall.pairs(""), "01", "02") && has(&hall.pairs(""), "03", "04"));
}
