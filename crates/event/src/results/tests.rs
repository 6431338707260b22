//! A finished game keeps its moves, whatever a later reader makes of its reports.

use flagfall_model::GameId;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Entry, GameResult, Hello, MoveSeen, Report};

use crate::core::Core;
use crate::devices::DeviceLink;
use crate::incidents::moves;
use crate::state::State;
use crate::testing::{self, CHIEF, Event, result};

fn report(event: &mut Event, link: &DeviceLink, uci: &str, clock_ms: u32) {
    let number = event.state().received(link.device, link.log) + 1;
    let seen = Some(Seen::Move(MoveSeen { uci: uci.into(), clock_ms: Some(clock_ms) }));
    let report = Report { number, game: 1, seen, ..Default::default() };
    event.core.reports(link, vec![report], event.wall_ms).unwrap();
}

/// Board 1 plays 1.e4 e5, gets its result, and only then reports 2.Nf3.
fn scored_game() -> Event {
    let mut event = Event::in_play("90+30", 4);
    let hello = Hello { device: "board".into(), log: 1, table: 1, ..Default::default() };
    let link = event.core.hello(CHIEF, &hello, event.wall_ms).unwrap();
    report(&mut event, &link, "e2e4", 5_420_000);
    report(&mut event, &link, "e7e5", 5_410_000);
    event.done(result(1, GameResult::Draw));
    report(&mut event, &link, "g1f3", 5_400_000);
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
    event.done(result(1, GameResult::Unspecified));
    assert!(event.state().scoresheets.is_empty());
    event.done(testing::moves(1, "Nc6"));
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
