//! What an arbiter is called to at a table that has no e-board.

use flagfall_model::GameId;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Report, Side, Situation, SituationKind};

use crate::support::hall::{Served, moved, wait_for};

/// Round 1 is in play under these Laws, and board 1 has had 1.e4 e5.
fn hall_under(laws: &str) -> Served {
    let hall = Served::in_play(4);
    hall.done(&format!("set-laws {laws} --reason announced"));
    assert!(hall.done("moves 1 '1. e4 e5'").contains("1.e4 to 1...e5 typed in"));
    hall
}

fn state(hall: &Served) -> String {
    hall.column("boards", "state").remove(0)
}

fn accept(hall: &Served, alert: u32) {
    let proposes = || hall.done(&format!("alert {alert}")).contains("Proposed: ").then_some(());
    wait_for("the search for a mate", proposes);
    hall.done(&format!("accept {alert}"));
}

#[test]
fn a_flag_a_resignation_an_absence_and_an_agreement_each_lead_to_their_result() {
    let calls = [
        ("flag 1 white", 0, "0-1"),
        ("resign 1 black", 0, "1-0"),
        ("agree 1", 0, "1/2-1/2"),
        ("absent 2 black --late 5m", 1, "+/-"),
    ];
    for (call, board, result) in calls {
        let hall = hall_under("--edition 2023");
        let said = hall.done(call);
        assert!(said.contains(" proposes: ") || said.contains("Undecided"), "{said}");
        accept(&hall, 1);
        assert_eq!(hall.column("boards", "state")[board], result, "{call}");
    }
}

#[test]
fn article_a_4d_of_2009_a_flag_waits_for_a_claim() {
    let hall = hall_under("--edition 2009 --regime rapid");
    assert!(hall.done("flag 1 white").contains("Say nothing; play goes on"));
    hall.done("accept 1");
    hall.done("flag 1 white --claimed");
    accept(&hall, 2);
    assert_eq!(state(&hall), "0-1");
}

#[test]
fn article_a_5_2_an_illegal_move_that_stands_is_recorded_and_play_goes_on_from_it() {
    let hall = hall_under("--regime blitz");
    hall.verb("illegal-move 1 black --played f8-f6").fails(3, "White to make move 2");
    hall.verb("illegal-move 1 white --played g1-f3").fails(3, "is legal at move 2");
    hall.verb("illegal-move 1 white --played e2-e5").fails(3, "no piece on e2");
    assert!(
        hall.done("illegal-move 1 white --played f1-f3 --answered").contains("The move stands")
    );
    hall.done("accept 1");
    hall.done("moves 1 'Nc6 Bg4'");
    assert_eq!(hall.rows("game 1").len(), 5);

    let earlier = hall.done("illegal-move 1 black --played d8-d5 --number 1...");
    assert!(earlier.contains("1...d8d5 is illegal"), "{earlier}");
}

#[test]
fn a_penalty_is_withdrawn_by_the_arbiter_or_by_a_protest_and_comes_back_on_appeal() {
    let hall = hall_under("--edition 2023");
    let penalties = || hall.rows("penalties").len();
    hall.done("illegal-move 1 white --played e1-e3");
    hall.done("accept 1");
    hall.verb("withdraw-penalty 1").fails(3, "give a reason");
    assert!(hall.done("withdraw-penalty 1 --reason slip").contains("Black is docked 2 minutes"));
    hall.verb("withdraw-penalty 1 --reason slip").fails(1, "no penalty in this game that still");

    assert!(hall.done("illegal-move 1 white --played e1-e3").contains("Black gets 2 minutes"));
    hall.done("accept 3");
    assert_eq!(penalties(), 1);
    hall.done("protest 1 white 'The clock was not pressed' --against 3");
    hall.done("overrule 4 1 --reason witnessed");
    assert_eq!(penalties(), 0);
    hall.done("appeal 4 black 'It was pressed'");
    hall.done("overrule 5 1 --reason minutes");
    assert_eq!(penalties(), 1);
}

#[tokio::test]
async fn article_9_1_offers_are_noted_and_an_early_draw_needs_the_arbiter_s_consent() {
    let hall = hall_under("--no-draw-before 30");
    let offer =
        async || hall.records_when(|_| true).await.readings.get(GameId(1)).unwrap().draw_offer;
    hall.done("moves 1 'Nf3 (=)'");
    assert_eq!(offer().await, flagfall_proto::v1::Side::White as i32);
    hall.done("offer 1");
    assert_eq!(offer().await, 0);
    hall.done("offer 1 black");
    assert_eq!(offer().await, flagfall_proto::v1::Side::Black as i32);

    hall.verb("result 1 1/2-1/2").fails(3, "The regulations ask for 30 moves each");
    assert!(hall.done("agree 1").contains("The agreement has no effect"));
    hall.done("result 1 1/2-1/2 --reason 'a player is ill'");
    hall.done("result 2 1/2-1/2");
}

#[test]
fn guideline_i_2_the_envelope_is_printed_without_its_move_and_an_adjournment_can_be_cancelled() {
    let hall = hall_under("--edition 2005");
    hall.done("adjourn 1 'Sunday 9:00' --sealed Cf3 --language french");
    let page = hall.path().join("envelope.html");
    hall.done(&format!("print envelope '{}' --board 1", page.display()));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("Sunday 9:00") && page.contains("Player 01") && !page.contains("Cf3"));

    hall.done("decide 1 --play-on --back-to 1... --reason 'adjourned by mistake'");
    assert_eq!(hall.rows("game 1").len(), 1);
    hall.verb("open-envelope 1").fails(1, "the game is not adjourned");
}

#[test]
fn article_b_3c_of_2009_only_a_claim_made_in_time_loses_a_blitz_game() {
    let hall = hall_under("--edition 2009 --regime blitz");
    hall.done("moves 2 'e4 d5 exd5 c6 dxc6 Nf6 cxb7 Nc6'");
    for (call, expected) in [
        ("2 white --played bxa8", "The promotion must be completed"),
        ("2 white --played b7-a8 --claimed --answered", "The promotion must be completed"),
        ("2 white --number 2 --claimed", "The move stands"),
        ("2 white --number 2 --claimed --played g1-g3", "The move stands"),
        ("2 white --played b7-a8=K --claimed", "first illegal move ends the game"),
    ] {
        let said = hall.done(&format!("illegal-move {call}"));
        assert!(said.contains(expected), "{call}: {said}");
    }
    hall.verb("illegal-move 2 black --number 1").fails(3, "write 1... for it");
}

#[test]
fn article_7_5_1_an_earlier_illegal_move_takes_the_record_back() {
    for call in ["--number 2", "--number 2 --played g1-g3 --answered"] {
        let hall = hall_under("--edition 2023");
        hall.done("moves 1 'Nf3 Nc6 Bc4 Bc5'");
        hall.done(&format!("illegal-move 1 white {call}"));
        hall.done("accept 1");
        assert_eq!(hall.column("game 1", "uci"), ["e2e4", "e7e5"], "{call}");
    }
}

#[test]
fn guideline_i_7_a_sealed_move_may_have_its_number_and_only_the_last_opening_counts() {
    let hall = hall_under("--edition 2023");
    hall.done("adjourn 1 Sunday --sealed '2. Cf3'");
    hall.done("open-envelope 1");
    hall.done("open-envelope 1 --language french");
    hall.verb("accept 2").fails(1, "already");
    hall.done("accept 3");
    assert_eq!(hall.column("game 1", "uci"), ["e2e4", "e7e5", "g1f3"]);
    assert!(hall.rows("alerts").is_empty());
}

#[test]
fn article_9_5_2_a_correct_claim_draws_although_a_move_follows_it() {
    let hall = hall_under("--edition 2023");
    hall.done("moves 2 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'");
    hall.verb("claim 2 white repetition --intended Bg1-f3").fails(3, "Bg1-f3");
    hall.done("claim 2 white repetition");
    hall.done("moves 2 e4");
    hall.done("accept 1");
    assert_eq!(hall.column("boards", "state")[1], "1/2-1/2");
}

#[tokio::test]
async fn playing_on_makes_no_wrong_claim_or_void_agreement_good() {
    let hall = hall_under("--edition 2023");
    let (mut first, mut second) = (hall.board(1).await, hall.board(2).await);
    first.play("g1f3 g8f6 f3g1 f6g8").await;
    assert!(hall.done("claim 1 white repetition").contains("The claim is wrong"));
    for uci in ["g1f3", "g8f6", "f3g1", "f6g8"] {
        first.play(uci).await;
    }
    second.play("e2e4").await;
    assert!(hall.done("agree 2").contains("play goes on"));
    second.play("e7e5 g1f3").await;
    hall.done("moves 2 '2... Nc6'");
    for (alert, ruling) in [(1, "Black gets 2 minutes"), (2, "play goes on")] {
        assert!(hall.done(&format!("alert {alert}")).contains("has shown moves since"));
        assert!(hall.done(&format!("accept {alert}")).contains(ruling));
    }
    assert_eq!(hall.column("pairings", "result"), ["null"; 2]);
    assert!(hall.done("claim 1 white repetition").contains("The claim is correct"));
}

#[tokio::test]
async fn article_5_1_2_a_later_mate_undoes_no_resignation_agreement_or_flag() {
    let hall = Served::in_play(6);
    for (table, call) in (1..).zip(["resign 1 black", "agree 2", "flag 3 black"]) {
        let mut board = hall.board(table).await;
        board.play("f2f3 e7e5").await;
        hall.done(call);
        board.play("g2g4 d8h4").await;
        accept(&hall, table);
    }
    assert_eq!(hall.column("pairings", "result"), ["1-0", "1/2-1/2", "1-0"]);
}

#[tokio::test]
async fn a_boards_claim_that_comes_with_later_moves_is_judged_where_it_was_made() {
    let hall = Served::in_play(4);
    let mut board = hall.board(1).await;
    let (kind, side) = (SituationKind::RepetitionClaim.into(), Side::White.into());
    let claim = Seen::Call(Situation { kind, side, ..Default::default() });
    let shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"].map(|uci| moved(uci, None));
    let (seen, game) = ([&shuffle[..], &[claim], &shuffle].concat(), board.assignment.game);
    let report = |(seen, number)| Report { number, game, device_time_ms: 0, seen: Some(seen) };
    board.send(seen.into_iter().zip(1..).map(report).collect()).await.unwrap();
    assert!(hall.done("accept 1").contains("The claim is wrong"));
}

#[test]
fn laws_that_are_set_as_they_stand_change_nothing() {
    assert!(Served::in_play(2).done("set-laws --agreed-draws").contains("Nothing to change"));
}

#[test]
fn a_claim_is_judged_again_when_the_moves_before_it_are_typed() {
    let hall = hall_under("--edition 2023");
    assert!(hall.done("claim 1 white repetition").contains("The claim is wrong"));
    hall.done("moves 1 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'");
    assert!(hall.done("alert 1").contains("The claim is correct"));
}

#[test]
fn with_no_hall_running_a_search_that_a_ruling_starts_is_finished() {
    let mut hall = hall_under("--edition 2023");
    hall.kill();
    hall.all(&["moves 2 'e4 e5'", "illegal-move 2 white --two-hands"]);
    hall.all(&["illegal-move 2 white --played e1-e3", "accept 1", "accept 2"]);
    assert_eq!(hall.column("pairings", "result")[1], "0-1");
}

#[test]
fn a_verb_of_the_whole_event_refuses_a_section() {
    let hall = Served::in_play(4);
    hall.verb("invite deputy Desk --section Open").fails(3, "--only-section");
    hall.verb("pause-hall --section Open").fails(3, "every game");
}

#[test]
fn withdrawing_a_ban_that_was_served_leaves_a_later_bye_alone() {
    let hall = Served::in_play(6);
    let alert = hall.done("misconduct 1 white distraction") + &hall.done("alert 1");
    let ban = alert.lines().find(|line| line.contains("next round")).expect(&alert);
    let choice: String = ban.trim_start().chars().take_while(char::is_ascii_digit).collect();
    hall.done(&format!("overrule 1 {choice} --reason repeated"));
    for verb in
        ["result 1 1-0", "result 2 1-0", "result 3 1-0", "close", "pair", "publish", "bye 1 3 zero"]
    {
        hall.done(verb);
    }
    assert!(!hall.done("withdraw-penalty 1 --reason appeal").contains("bye"));
}

#[test]
fn a_dismissed_protest_lets_play_go_on_and_a_forbidden_draw_needs_a_reason_without_a_record() {
    let hall = hall_under("--agreed-draws no");
    let running = state(&hall);
    hall.done("protest 1 white 'The light is poor'");
    hall.done("dismiss 1 --reason withdrawn");
    assert_eq!(state(&hall), running);
    hall.verb("result 2 1/2-1/2").fails(3, "reason");
}
