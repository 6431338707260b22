//! What a deputy cannot do, by any route.

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::laws_action::Action as Laws;
use flagfall_proto::v1::{
    BoardsAction, CloseIncident, GameResult, MoveGame, Penalty, Raise, Restoration, RoundRef, Rule,
    Ruling, SecondEntry, Side, Situation, SituationKind, Undo, boards_action, day_action, rule,
};

use crate::Refusal;
use crate::testing::{DEPUTY, Event, laws, moves, result};

fn lodge(kind: SituationKind, text: &str, against: u32) -> Action {
    let situation = Situation {
        kind: kind.into(),
        side: Side::White.into(),
        text: text.into(),
        against,
        ..Default::default()
    };
    laws(Laws::Raise(Raise { game: 1, situation: Some(situation) }))
}

fn own_ruling(incident: u32, ruling: Ruling) -> Action {
    let ruling = Some(rule::Ruling::Own(Ruling { sentence: "So ruled.".into(), ..ruling }));
    laws(Laws::Rule(Rule { incident, game: 1, ruling }))
}

fn dismiss(incident: u32) -> Action {
    Action::CloseIncident(CloseIncident { incident })
}

fn exchange() -> Action {
    let exchange = MoveGame { game: 1, table: 2, played_there: true };
    Action::Boards(BoardsAction { action: Some(boards_action::Action::MoveGame(exchange)) })
}

#[track_caller]
fn assert_forbidden(event: &mut Event, action: Action) {
    let outcome = event.send(DEPUTY, action.clone(), "a test");
    assert!(
        matches!(outcome, Err(Refusal { code: flagfall_proto::v1::RefusalCode::Forbidden, .. })),
        "{action:?}: {outcome:?}"
    );
}

#[test]
fn in_a_closed_round_a_deputy_can_only_lodge_a_complaint() {
    let mut event = Event::in_play("90+30", 4);
    event.done(moves(1, "e4 e5 Nf3"));
    event.finish_round();
    event.done(Action::CloseRound(RoundRef { section: 1, round: 1 }));
    event.send(DEPUTY, lodge(SituationKind::Misconduct, "distraction", 0), "").unwrap();

    let back = || Ruling {
        restore: Some(Restoration { ply: 1, fen: String::new() }),
        ..Default::default()
    };
    let second = SecondEntry { game: 1, result: GameResult::Draw.into() };
    for action in [
        own_ruling(0, back()),
        own_ruling(1, back()),
        dismiss(1),
        exchange(),
        moves(1, "Nc6"),
        result(1, GameResult::Draw),
        day_action::Action::SecondEntry(second).into(),
    ] {
        assert_forbidden(&mut event, action);
    }
}

#[test]
fn a_deputy_cannot_undo_a_change_once_its_round_is_closed() {
    let mut event = Event::in_play("90+30", 2);
    event.finish_round();
    let second = SecondEntry { game: 1, result: GameResult::Draw.into() };
    event.send(DEPUTY, day_action::Action::SecondEntry(second), "").unwrap();
    event.done(Action::CloseRound(RoundRef { section: 1, round: 1 }));
    assert_forbidden(&mut event, day_action::Action::Undo(Undo::default()).into());
}

#[test]
fn a_deputy_may_lodge_an_appeal_and_cannot_dispose_of_it() {
    let mut event = Event::in_play("90+30", 4);
    event.send(DEPUTY, lodge(SituationKind::Protest, "Unfair", 0), "").unwrap();
    event.send(DEPUTY, own_ruling(1, Ruling::default()), "it was fair").unwrap();
    event.send(DEPUTY, lodge(SituationKind::Appeal, "Still unfair", 1), "").unwrap();
    for action in [dismiss(2), own_ruling(2, Ruling::default()), exchange()] {
        assert_forbidden(&mut event, action);
    }
    event.send(DEPUTY, result(1, GameResult::Draw), "").unwrap();
    assert_eq!(event.state().records.open_incidents().count(), 1);
}

#[test]
fn a_deputy_cannot_grant_an_appeal_by_withdrawing_its_penalty() {
    let mut event = Event::in_play("90+30", 4);
    let warning = Penalty {
        side: Side::White.into(),
        offence: "distraction".into(),
        sanction: "warning".into(),
        ..Default::default()
    };
    event.done(own_ruling(0, Ruling { penalties: vec![warning], ..Default::default() }));
    event.done(lodge(SituationKind::Protest, "Unfair", 1));
    event.done(own_ruling(2, Ruling::default()));
    event.done(lodge(SituationKind::Appeal, "Still unfair", 2));
    assert_forbidden(&mut event, own_ruling(0, Ruling { withdraws: 1, ..Default::default() }));
}
