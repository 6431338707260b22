//! Taking entries of the history back.

use flagfall_proto::v1::GameResult::{BlackWins, WhiteWins, WhiteWinsByForfeit};
use flagfall_proto::v1::RefusalCode::{Conflict, Forbidden, NeedsReason, NoSuchRevision, NotNow};
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::{ByeKind, Undo};

use crate::testing::actions::{
    adjust, bye, enter, pair, pair_late, played, postpone, publish, remove, result, split,
    swiss_of, undo, undo_revision, withdraw_and_forfeit,
};
use crate::testing::{CHIEF, DEPUTY, Event, assert_refused};

#[test]
fn undo_restores_the_event_and_adds_an_entry() {
    let (mut event, ada) = (Event::in_play(7), 8);
    event.finish_round();
    // Round 2 has games 4 to 6.
    event.all([pair(2), publish(2), result(6, WhiteWins), enter("Ada", 0)]);
    let (before, (white, black)) = (event.everything(), event.boards()[2]);
    for action in [
        result(1, BlackWins),
        result(4, WhiteWinsByForfeit),
        enter("Ben", 2600),
        remove(ada),
        event.change_player(4, |it| it.rating = 2700),
        bye(2, 4, ByeKind::Half),
        withdraw_and_forfeit(1),
        pair_late(2, &[ada]),
        split(2, &[1]),
        played(2, black, white),
        adjust(3, 2, 50),
        postpone(5, "2027-01-12"),
        event.change_section(|it| it.rounds = 6),
    ] {
        event.done_with_reason(action.clone());
        assert_ne!(event.everything(), before, "{action:?}");
        let revision = event.revision();
        event.done_with_reason(undo()).says(&format!("Undid revision {revision}"));
        assert_eq!(event.everything(), before, "{action:?}");
        let (entry, undone_by) = event.state().history_with_undoing().nth(1).unwrap();
        assert_eq!((entry.revision, undone_by), (revision, revision + 1));
    }
    event.replay();
    assert_eq!(event.everything(), before);
}

#[test]
fn undoing_a_new_pairing_needs_a_reason_and_says_whom_to_tell() {
    let mut event = Event::in_play(6);
    event.all([enter("Ada", 0), enter("Ben", 0), pair_late(1, &[7, 8])]);
    event.preview(undo()).says("Ada (no game)");
    event.done_with_reason(split(1, &[1]));
    event.refuses(undo(), NeedsReason, "players have seen this pairing");
    event.done_with_reason(undo()).says("Player 01 (table 1, ");
}

#[test]
fn an_entry_that_a_later_one_depends_on_stays() {
    let mut event = Event::in_play(4);
    event.done(result(1, WhiteWins));
    let first_result = undo_revision(event.revision());
    event.all([result(2, WhiteWins), pair(2), publish(2)]);
    event.refuses(first_result.clone(), NotNow, "(Published Open round 2");
    event.refuses(undo(), NeedsReason, "players have seen this pairing");
    event.done_with_reason(undo());
    event.done(first_result.clone());
    assert_eq!(event.results(1), ["*", "1-0"]);
    event.refuses(first_result, NotNow, "was undone by revision");
    event.refuses(undo_revision(999), NoSuchRevision, "no revision 999");
}

#[test]
fn a_publication_cannot_be_undone_once_a_game_has_moves() {
    let mut event = Event::in_play(4);
    event.playing(1, "e2e4");
    event.refuses(undo(), NotNow, "already has moves");
}

#[test]
fn a_deputy_undoes_only_their_own_work() {
    let mut event = Event::in_play(6);
    let [deputys, _, chiefs] = [(DEPUTY, 1), (DEPUTY, 2), (CHIEF, 3)].map(|(caller, game)| {
        event.send(caller, result(game, WhiteWins), "").unwrap();
        undo_revision(event.revision())
    });
    assert_refused(event.send(DEPUTY, chiefs, ""), Forbidden, "only the chief");
    event.send(DEPUTY, undo(), "").unwrap();
    event.refuses(deputys, NeedsReason, "was made by Desk");
    assert_eq!(event.results(1), ["1-0", "*", "1-0"]);
}

#[test]
fn an_undo_or_a_bye_is_stopped_by_what_its_own_join_code_did_unseen() {
    let mut event = Event::new(swiss_of(3), 2);
    event.all([enter("Ada", 0), enter("Ben", 0)]);
    let seen = event.revision();
    event.all([bye(2, 1, ByeKind::Zero), undo(), undo()]);
    for action in [undo(), bye(2, 1, ByeKind::Half)] {
        assert_refused(event.send_as_of(seen, CHIEF, action, ""), Conflict, "this first");
    }
    event.preview(undo()).says("Remove Ada");
}

#[test]
fn an_undo_within_a_section_passes_over_the_others() {
    let mut event = Event::in_play(4);
    let game = event.start_juniors();
    event.all([result(game, WhiteWins), result(1, WhiteWins)]);
    let in_juniors = |revision| Day::Undo(Undo { revision, section: 2, ..Default::default() });
    event.refuses(in_juniors(event.revision()), NotNow, "is not of Juniors");
    event.done(in_juniors(0)).says("Juniors round 1 board 1");
    assert_eq!(event.results(1), ["1-0", "*"]);
}
