//! Published rounds that change, and games that are not played as they were paired.

use flagfall_model::PlayerId;
use flagfall_proto::v1::GameResult::{Draw, WhiteWins, WhiteWinsByForfeit};
use flagfall_proto::v1::RefusalCode::{NeedsReason, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::{ByeKind, PlayPostponed, RePair};

use crate::testing::Event;
use crate::testing::actions::{
    bye, draw_lots, enter, moves, pair, pair_late, played, postpone, publish, re_pair, result,
    round_robin, split, swiss_of, two,
};

fn must_meet(round: u32, first: u32, second: u32) -> Action {
    re_pair(round, RePair { forced: two(first, second), ..Default::default() })
}

fn mend(round: u32) -> Action {
    re_pair(round, RePair::default())
}

#[test]
fn reversed_colours_are_recorded_as_played_and_count_for_the_next_round() {
    let mut event = Event::in_play(4);
    event.finish_round();
    event.refuses(played(1, 3, 1), NeedsReason, "give a reason");
    event.done_with_reason(played(1, 3, 1));
    assert_eq!((event.boards(), event.results(1)), (vec![(3, 1), (4, 2)], vec!["0-1", "1-0"]));
    event.done(pair(2));
    assert_eq!(event.boards(), [(1, 4), (2, 3)]);
}

#[test]
fn a_game_at_the_wrong_board_is_recorded_and_those_left_over_are_named() {
    let mut event = Event::in_play(6);
    let told = event.done_with_reason(played(1, 1, 2));
    told.says("Player 04 has no game in round 1");
    told.says("Player 05 has no game in round 1");
    assert_eq!(event.boards(), [(1, 2), (3, 6)]);
    event.done(bye(4, 1, ByeKind::Full));
    event.finish_round();
    assert_eq!([4, 5].map(|player| event.points(player)), ["1.0", "0.0"]);
    event.refuses(played(1, 1, 6), NotNow, "say also who played that game");
    event.next_round();
    event.done_with_reason(played(2, 2, 1)).says("also meet in round 1");
}

#[test]
fn re_pairing_changes_the_fewest_boards_and_says_who_must_be_told() {
    let mut event = Event::in_play(8);
    event.playing(2, "e2e4");
    event.refuses(mend(1), NotNow, "no board of round 1");
    event.refuses(split(1, &[2]), NotNow, "already has moves");
    event.refuses(split(1, &[1]), NeedsReason, "players have seen this pairing");
    let told = event.done_with_reason(split(1, &[1]));
    told.says("revision 2 of the pairing");
    assert_eq!(event.boards()[1..3], [(6, 2), (3, 7)]);
    assert!(event.meet(1, 8) && event.meet(4, 5), "{:?}", event.boards());
    let tell = told.notes.iter().find(|note| note.starts_with("Tell: ")).unwrap();
    assert_eq!(tell.matches("(table ").count(), 4, "{tell}");
}

#[test]
fn an_accidental_rematch_is_mended_and_a_forced_one_is_a_warning() {
    let mut event = Event::in_play(8);
    event.next_round();
    event.done_with_reason(must_meet(2, 1, 5)).says("Warning: ");
    assert!(event.meet(1, 5));
    let before = event.boards();
    event.done_with_reason(mend(2));
    let after = event.boards();
    assert!(
        event.boards_of(1).iter().all(|&(white, black)| !event.meet(white, black)),
        "{after:?}"
    );
    assert_eq!(
        before.iter().filter(|board| after.contains(board)).count(),
        2,
        "{before:?} {after:?}"
    );
}

#[test]
fn two_players_whose_opponents_did_not_come_may_agree_to_meet() {
    let mut event = Event::in_play(6);
    event.all([result(1, WhiteWinsByForfeit), result(3, WhiteWinsByForfeit)]);
    event.done_with_reason(must_meet(1, 1, 3));
    assert!(
        event.boards().len() == 2 && event.meet(1, 3) && event.meet(5, 2),
        "{:?}",
        event.boards()
    );
}

#[test]
fn a_late_entry_in_round_1_meets_the_bye_or_another_latecomer() {
    let (mut event, [ada, ben, cem]) = (Event::in_play(7), [8, 9, 10]);
    event.done(result(1, WhiteWins));
    event.done(enter("Ada", 2600)).says("pair-late seats them in round 1");
    event.done(pair_late(1, &[ada])).says("Tell: ");
    event.all([enter("Ben", 0), enter("Cem", 0), pair_late(1, &[ben, cem])]);
    let boards = event.boards();
    assert_eq!(boards[..3], [(1, 4), (5, 2), (3, 6)]);
    assert!([(ada, 7), (7, ada)].contains(&boards[3]), "{boards:?}");
    assert!([(ben, cem), (cem, ben)].contains(&boards[4]), "{boards:?}");
    assert_eq!(event.tables(), [1, 2, 3, 4, 5]);
    event.refuses(pair_late(1, &[ada]), NotNow, "Ada is already in round 1");
}

#[test]
fn a_fixed_table_is_kept_whatever_the_board() {
    let mut event = Event::new(swiss_of(3), 6);
    event.all([event.change_player(6, |it| it.fixed_table = 1), pair(1), publish(1)]);
    assert_eq!(event.tables(), [2, 3, 1]);
    event.done_with_reason(must_meet(1, 6, 2));
    assert_eq!(event.games(1).find(|game| game.has_player(PlayerId(6))).unwrap().table, Some(1));
}

#[test]
fn a_postponed_game_frees_its_table_holds_up_no_round_and_gets_its_real_day() {
    let mut event = Event::in_play(6);
    event.all([moves(2, "e4"), result(3, Draw)]);
    event.refuses(postpone(2, ""), NotNow, "has begun; adjourn it instead");
    event.refuses(postpone(3, ""), NotNow, "has a result");
    let told = event.done(postpone(1, "2027-01-12"));
    told.says("(Player 01 - Player 04): postponed to 2027-01-12");
    told.says("a postponed game is paired as a draw");
    event.all([result(2, Draw), pair(2), publish(2)]);
    assert_eq!(event.tables(), [1, 2, 3]);
    let play = |game| Day::PlayPostponed(PlayPostponed { games: vec![game], ..Default::default() });
    event.refuses(play(4), NotNow, "is no postponed game of Open");
    event.done(play(1)).says("at table 4 on 2027-01-09");
}

#[test]
fn a_round_robins_opponents_and_a_past_round_are_not_paired_again() {
    let mut event = Event::new(round_robin(), 4);
    event.all([draw_lots(&[1, 2, 3, 4]), pair(1), publish(1)]);
    event.refuses(split(1, &[1]), NotNow, "follow from the lots drawn");
    event.refuses(played(1, 1, 2), NotNow, "they meet in a round of their own");

    let mut event = Event::in_play(6);
    event.next_round();
    event.refuses(split(1, &[1]), NotNow, "round 1 is over");
}
