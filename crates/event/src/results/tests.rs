//! Entering and correcting results, and that a finished game keeps its moves whatever a later
//! reader makes of its reports.

use flagfall_model::GameId;
use flagfall_proto::v1::GameResult::{self, BlackWins, Draw, WhiteWins};
use flagfall_proto::v1::RefusalCode::{
    Conflict, Forbidden, NeedsReason, NotNow, ResultStands, TooLarge,
};
use flagfall_proto::v1::Side::White;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{EnterResults, Entry, MoveSeen, Reach, ResultOfGame, SectionSettings};

use crate::core::Core;
use crate::incidents::moves;
use crate::state::State;
use crate::testing::actions::{adjust, confirm, played, result, swiss, undo};
use crate::testing::{CHIEF, DEPUTY, Event, FOOLS_MATE, assert_refused};

/// Board 1 plays 1.e4 e5, gets its result, and only then reports 2.Nf3.
fn scored_game() -> Event {
    let mut event = Event::in_play(4);
    let board = event.board(1);
    let timed =
        |uci: &str, clock_ms| Seen::Move(MoveSeen { uci: uci.into(), clock_ms: Some(clock_ms) });
    event.report(board, [timed("e2e4", 5_420_000)]);
    event.report(board, [timed("e7e5", 5_410_000)]);
    event.done(result(1, Draw));
    event.report(board, [timed("g1f3", 5_400_000)]);
    event
}

/// Stands in for another reader, by changing what the board is heard to say.
fn misread(mut entries: Vec<Entry>, (from, to): (&str, &str)) -> Vec<Entry> {
    for change in entries.iter_mut().flat_map(|entry| &mut entry.changes) {
        if let Some(Change::Reported(reported)) = &mut change.change
            && let Some(Seen::Move(seen)) = &mut reported.report.as_mut().unwrap().seen
            && seen.uci == from
        {
            *seen = MoveSeen { uci: to.into(), clock_ms: None };
        }
    }
    entries
}

fn replayed(entries: Vec<Entry>) -> State {
    Core::with_staged(State::default(), entries).state().clone()
}

#[test]
fn another_reading_of_the_reports_changes_neither_moves_nor_times() {
    let mut event = scored_game();
    let (entries, played) = (event.core.take_staged(), moves::of(event.state(), 1).unwrap());
    assert_eq!(played.plies.len(), 3);
    for slip in [("e2e4", "d2d4"), ("e7e5", "e7e1"), ("g1f3", "b1c3")] {
        let mut state = replayed(misread(entries.clone(), slip));
        assert_eq!(
            state.records.readings.get(GameId(1)).unwrap().fen,
            played.positions[3],
            "{slip:?}"
        );
        assert_eq!(moves::of(&state, 1).unwrap(), played, "{slip:?}");
        state.recordings.get_mut(GameId(1)).unwrap().shelve();
        assert_eq!(moves::of(&state, 1).unwrap(), played, "{slip:?}, read from its log");
    }
}

#[test]
fn a_game_without_a_result_is_still_read_from_its_reports() {
    let mut event = scored_game();
    event.done_with_reason(result(1, GameResult::Unspecified));
    assert!(event.state().scoresheets.is_empty());
    event.done(crate::testing::actions::moves(1, "Nc6"));
    assert_eq!(moves::of(&replayed(event.core.take_staged()), 1).unwrap().plies.len(), 4);
}

#[test]
fn games_finished_in_format_1_go_on_record_with_the_next_entry() {
    let mut entries = scored_game().core.take_staged();
    for entry in &mut entries {
        entry.changes.retain(|it| !matches!(it.change, Some(Change::GameRecorded(_))));
    }
    let mut from_the_store = replayed(entries.clone());
    from_the_store.reindex();
    for state in [replayed(entries), from_the_store] {
        assert!(state.scoresheets.is_empty());
        let mut core = Core::new(state);
        core.record(Change::EventDescribed(Default::default()), 0);
        assert_eq!(core.state().scoresheets.get(GameId(1)).unwrap().moves, "e2e4 e7e5 g1f3");
    }
}

#[test]
fn a_result_that_stands_is_replaced_with_a_reason_which_the_history_keeps() {
    let mut event = Event::in_play(8);
    event.done(result(1, WhiteWins));
    assert_eq!(event.done(result(1, WhiteWins)).text(), "");
    event.refuses(result(1, BlackWins), ResultStands, "already has the result 1-0");
    event.send(CHIEF, result(1, BlackWins), " scoresheet says so").unwrap();
    let latest = event.state().history.last().unwrap();
    assert_eq!(latest.lines, ["Open round 1 board 1 (Player 01 - Player 05): 0-1, was 1-0"]);
    assert_eq!(latest.reason, "scoresheet says so");
}

#[test]
fn a_correction_reaches_the_standings_until_two_more_rounds_are_published() {
    let cases = [
        (2, Reach::Unspecified, "The pairing of round 2 stands", "0-1"),
        (
            2,
            Reach::RatingReport,
            "0-1 in the rating report only; standings and pairings keep 1-0",
            "1-0",
        ),
        (
            3,
            Reach::Unspecified,
            "0-1 in the rating report only; standings and pairings keep 1-0",
            "1-0",
        ),
        (3, Reach::Standings, "The pairing of round 3 stands", "0-1"),
    ];
    for (published, reach, told, in_the_standings) in cases {
        let mut event = Event::in_play(8);
        (1..published).for_each(|_| event.next_round());
        let results = vec![ResultOfGame { game: 1, result: BlackWins.into(), unrated: false }];
        let correction = Day::EnterResults(EnterResults { results, reach: reach.into() });
        assert_refused(
            event.send(DEPUTY, correction.clone(), "a test"),
            Forbidden,
            "only the chief",
        );
        let boards = event.boards();
        event.done_with_reason(correction).says(told);
        assert_eq!((event.results(1)[0], event.boards()), (in_the_standings, boards), "{told}");
        assert_eq!(event.state().game(1).unwrap().as_rated().unwrap().result.name(), "0-1");
    }
}

#[test]
fn a_result_is_stopped_by_another_or_by_corrected_colours_that_its_sender_has_not_seen() {
    let mut event = Event::in_play(4);
    let seen = event.revision();
    event.done_with_reason(played(1, 3, 1));
    event.send(DEPUTY, result(2, WhiteWins), "").unwrap();
    for (game, cause) in [(1, "as played"), (2, "Desk has just entered 1-0, and you 0-1")] {
        assert_refused(
            event.send_as_of(seen, CHIEF, result(game, BlackWins), "sure"),
            Conflict,
            cause,
        );
    }
}

#[test]
fn all_clear_proposals_are_confirmed_at_once_and_undone_as_one() {
    let mut event = Event::in_play(6);
    for (table, line) in [(1, FOOLS_MATE), (2, "e2e4"), (3, FOOLS_MATE)] {
        event.playing(table, line);
    }
    event.done(confirm());
    assert_eq!(event.results(1), ["0-1", "*", "0-1"]);
    event.done(undo());
    assert_eq!(event.results(1), ["*"; 3]);
}

#[test]
fn a_section_may_confirm_clear_results_by_itself_but_never_a_flag() {
    let mut event = Event::started(SectionSettings { auto_confirm: true, ..swiss("90+30") }, 4);
    event.playing(1, FOOLS_MATE);
    let second = event.playing(2, "e2e4 e7e5");
    event.report(second, [Seen::Flag(White.into())]);
    assert_eq!(event.reading(2).proposal.as_ref().unwrap().result(), BlackWins);
    assert_eq!(event.results(1), ["0-1", "*"]);
    assert_eq!(event.done(confirm()).text(), "");
    assert_eq!(Vec::from_iter(event.alerts().iter().map(|it| it.table)), [2]);
}

#[test]
fn a_bonus_or_a_penalty_goes_with_a_published_round_and_a_reason() {
    let mut event = Event::in_play(4);
    event.finish_round();
    event.refuses(adjust(1, 2, 100), NotNow, "which round 2 is not");
    event.refuses(adjust(1, 1, -10_000), TooLarge, "at most 99 points");
    event.refuses(adjust(1, 1, -50), NeedsReason, "goes on record");
    event.done_with_reason(adjust(1, 1, -50)).says("Player 01: points added in round 1: -0.5");
    assert_eq!(event.points(1), "0.5");
}
