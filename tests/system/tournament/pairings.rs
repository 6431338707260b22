//! Drafts that go stale, published rounds that change, and games not played as paired.

use super::assert_has;
use crate::support::hall::Served;

fn has(pairs: &[String], a: &str, b: &str) -> bool {
    pairs.contains(&format!("{a}-{b}")) || pairs.contains(&format!("{b}-{a}"))
}

#[test]
fn reversed_colours_are_recorded_as_played_and_count_for_the_next_round() {
    let hall = Served::in_play(4);
    hall.finish_round();
    hall.verb("colours-played 1").fails(3, "give a reason");
    hall.done("colours-played 1 --reason 'noticed at move 20'");
    assert_eq!(hall.pairs(""), ["03-01", "04-02"]);
    assert_eq!(hall.column("pairings", "result"), ["0-1", "1-0"]);
    hall.done("pair");
    assert_eq!(hall.pairs(""), ["01-04", "02-03"]);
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
fn a_game_at_the_wrong_board_is_recorded_and_those_left_over_are_named() {
    let hall = Served::in_play(6);
    let told = hall.told("played 1 2 --reason 'wrong board'");
    for name in ["Player 04", "Player 05"] {
        assert_has(&told, &format!("{name} has no game in round 1"));
    }
    assert_eq!(hall.pairs(""), ["01-02", "03-06"]);
    hall.done("bye 4 1 full");
    hall.finish_round();
    assert_eq!(["Player 04", "Player 05"].map(|name| hall.points(name)), ["1.0", "0.0"]);
    hall.verb("played 1 6 --reason x").fails(1, "say also who played that game");

    hall.all(&["pair", "publish"]);
    assert_has(&hall.told("played 2 1 --reason again"), "also meet in round 1");
}

#[tokio::test]
async fn re_pairing_changes_the_fewest_boards_and_says_who_must_be_told() {
    let hall = Served::in_play(8);
    hall.board(2).await.play("e2e4").await;
    hall.verb("re-pair").fails(1, "no board of round 1");
    hall.verb("re-pair --split 2 --reason family").fails(1, "already has moves");
    hall.verb("re-pair --split 1").fails(3, "players have seen this pairing");
    let told = hall.told("re-pair --split 1 --reason family");
    assert_has(&told, "revision 2 of the pairing");
    let pairs = hall.pairs("");
    assert_eq!(pairs[1..3], ["06-02", "03-07"]);
    assert!(has(&pairs, "01", "08") && has(&pairs, "04", "05"), "{pairs:?}");
    let tell = told.lines().find(|line| line.starts_with("Tell: ")).unwrap();
    assert_eq!(tell.matches("(table ").count(), 4, "{tell}");
    let page = hall.file("page.html", "");
    hall.done(&format!("print pairings {page} --replace"));
    assert_has(&std::fs::read_to_string(hall.path().join("page.html")).unwrap(), "evision 2");
}

#[test]
fn an_accidental_rematch_is_mended_and_a_forced_one_is_a_warning() {
    let hall = Served::in_play(8);
    hall.next_round();
    assert_has(&hall.told("re-pair 1 5 --reason 'a slip'"), "Warning: ");
    let before = hall.pairs("");
    assert!(has(&before, "01", "05"));
    hall.done("re-pair --reason rematch");
    let after = hall.pairs("");
    let met = hall.pairs("--round 1");
    assert!(met.iter().all(|pair| !has(&after, &pair[..2], &pair[3..])), "{after:?}");
    assert_eq!(
        before.iter().filter(|pair| after.contains(pair)).count(),
        2,
        "{before:?} {after:?}"
    );
}

#[test]
fn two_players_whose_opponents_did_not_come_may_agree_to_meet() {
    let hall = Served::in_play(6);
    hall.all(&["result 1 +/-", "result 3 +/-", "re-pair 1 3 --reason 'both agree'"]);
    let pairs = hall.pairs("");
    assert!(pairs.len() == 2 && has(&pairs, "01", "03") && has(&pairs, "05", "02"), "{pairs:?}");
}

#[test]
fn a_result_that_arrives_during_pairing_stops_the_draft() {
    let hall = Served::in_play(6);
    let deputy = hall.deputy("Desk 2");
    hall.all(&["result 1 1-0", "result 2 1-0", "pair --unfinished-as-draws"]);
    deputy("result 3 0-1").success();
    assert_eq!(hall.column("status", "next"), ["pair round 2 again: the draft is stale"]);
    hall.verb("publish").fails(1, "pair it again");
    hall.verb("publish --even-if-stale").fails(3, "the draft is stale");
    hall.done("publish --even-if-stale --reason 'already on the wall'");
}

#[test]
fn an_unfinished_game_is_paired_as_a_draw_and_not_forgotten() {
    let halls = [Served::in_play(8), Served::in_play(8)];
    for hall in &halls {
        hall.all(&["result 2 1-0", "result 3 1-0", "result 4 0-1"]);
    }
    let [open, drawn] = &halls;
    drawn.all(&["result 1 1/2-1/2", "pair"]);
    assert_has(&open.done("pair --unfinished-as-draws"), "count as draws here");
    assert_eq!(open.pairs(""), drawn.pairs(""));
    open.done("publish");
    assert_has(&open.told("status"), "no result yet: Open round 1 board 1");
    open.finish_round();
    open.verb("pair").fails(1, "round 1 has no result on board 1");
}

#[test]
fn pairing_again_counts_as_draws_the_games_that_the_stale_draft_did() {
    let hall = Served::in_play(6);
    hall.all(&["result 1 1-0", "result 2 1-0", "pair --unfinished-as-draws"]);
    hall.done("result 2 0-1 --round 1 --reason slip");
    assert_has(&hall.done("next"), "count as draws here");
    hall.done("result 2 none --round 1 --reason slip");
    hall.verb("next").fails(1, "round 1 has no result on board 2;");
}

#[test]
fn with_no_legal_pairing_the_hall_says_why_and_takes_one_by_hand() {
    let hall = Served::in_play(4);
    hall.next_round();
    hall.next_round();
    hall.finish_round();
    hall.verb("pair").fails(1, "no legal pairing exists");
    hall.verb("explain").fails(1, "has already met");
    let told = hall.done("force 1 2 3 4 --reason 'all have met'");
    assert!(told.contains("Warning: "), "{told}");
    hall.done("publish");
    assert!(has(&hall.pairs(""), "01", "02") && has(&hall.pairs(""), "03", "04"));
}

#[test]
fn a_swiss_with_more_rounds_than_opponents_says_so_at_the_start() {
    let hall = Served::with_section(3, "--rounds 3");
    assert_eq!(hall.verb("pair").stderr, "");
    hall.done("change-section --rounds 4");
    assert!(hall.verb("pair").stderr.contains("3 players can play at most 3 of the 4 rounds"));
}

#[test]
fn a_fixed_table_is_kept_whatever_the_board() {
    let hall = Served::with_section(6, "--rounds 3 --first-colour white");
    hall.all(&["change-player 6 --fixed-table 1", "pair", "publish"]);
    assert_eq!(hall.column("pairings", "table"), ["2", "3", "1"]);
    hall.done("re-pair 6 2 --reason 'both agree'");
    let rows = hall.rows("pairings");
    let theirs = rows.iter().find(|row| row["white_start"] == 6 || row["black_start"] == 6);
    assert_eq!(theirs.unwrap()["table"], 1);
}
