//! Join codes, and what their holders cannot do by any route.

use std::collections::BTreeMap;

use flagfall_proto::v1::GameResult::{Draw, WhiteWins};
use flagfall_proto::v1::RefusalCode::{Forbidden, Invalid, NotNow, Unavailable, UnknownCaller};
use flagfall_proto::v1::Side::{Black, White};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::day_action::Action as Day;
use flagfall_proto::v1::{
    Command, Invite, Penalty, Post, Revoke, Role, Ruling, SecondEntry, SituationKind as Kind,
};
use prost::Message;

use super::permissions::{self, Request};
use crate::testing::actions::{
    back_to, call, close, confirm, dismiss, lodge, moves, own_ruling, place, result, swap_games,
    undo,
};
use crate::testing::{CHIEF, DEPUTY, Event, FOOLS_MATE, assert_refused};

fn tables(first_table: u32, last_table: u32) -> Post {
    Post { first_table, last_table, ..Default::default() }
}

#[track_caller]
fn assert_forbidden(event: &mut Event, action: Action) {
    assert_refused(event.send(DEPUTY, action, "a test"), Forbidden, "only the chief");
}

#[test]
fn in_a_closed_round_a_deputy_can_only_lodge_a_complaint() {
    let mut event = Event::in_play(4);
    event.done(moves(1, "e4 e5 Nf3"));
    event.finish_round();
    event.done(close(1));
    event.send(DEPUTY, lodge(Kind::Misconduct, "distraction", 0), "").unwrap();

    let second = SecondEntry { game: 1, result: Draw.into() };
    for action in [
        own_ruling(1, 0, back_to(1)),
        own_ruling(1, 1, back_to(1)),
        dismiss(1),
        swap_games(1, 2),
        moves(1, "Nc6"),
        result(1, Draw),
        Day::SecondEntry(second).into(),
    ] {
        assert_forbidden(&mut event, action);
    }
}

#[test]
fn a_deputy_cannot_undo_a_change_once_its_round_is_closed() {
    let mut event = Event::in_play(2);
    event.finish_round();
    let second = SecondEntry { game: 1, result: Draw.into() };
    event.send(DEPUTY, Day::SecondEntry(second), "").unwrap();
    event.done(close(1));
    assert_forbidden(&mut event, undo());
}

#[test]
fn a_deputy_may_lodge_an_appeal_and_cannot_dispose_of_it() {
    let mut event = Event::in_play(4);
    event.send(DEPUTY, lodge(Kind::Protest, "Unfair", 0), "").unwrap();
    event.send(DEPUTY, own_ruling(1, 1, Ruling::default()), "it was fair").unwrap();
    event.send(DEPUTY, lodge(Kind::Appeal, "Still unfair", 1), "").unwrap();
    for action in [dismiss(2), own_ruling(1, 2, Ruling::default()), swap_games(1, 2)] {
        assert_forbidden(&mut event, action);
    }
    event.send(DEPUTY, result(1, Draw), "").unwrap();
    assert_eq!(event.state().records.open_incidents().count(), 1);
}

#[test]
fn a_deputy_cannot_grant_an_appeal_by_withdrawing_its_penalty() {
    let mut event = Event::in_play(4);
    let warning = Penalty {
        side: White.into(),
        offence: "distraction".into(),
        sanction: "warning".into(),
        ..Default::default()
    };
    event.done_with_reason(own_ruling(
        1,
        0,
        Ruling { penalties: vec![warning], ..Default::default() },
    ));
    event.done(lodge(Kind::Protest, "Unfair", 1));
    event.done_with_reason(own_ruling(1, 2, Ruling::default()));
    event.done(lodge(Kind::Appeal, "Still unfair", 2));
    assert_forbidden(&mut event, own_ruling(1, 0, Ruling { withdraws: 1, ..Default::default() }));
}

#[test]
fn a_deputy_for_a_sector_rules_at_its_tables_only() {
    let mut event = Event::in_play(8);
    let deputy = event.invite("Sector B", Role::Deputy, tables(3, 4));
    event.send(deputy, result(3, WhiteWins), "").unwrap();
    for action in
        [result(2, WhiteWins), call(1, Kind::Flag, White), call(2, Kind::Resignation, Black)]
    {
        assert_refused(event.send(deputy, action, ""), Forbidden, "is for tables 3-4, and not for");
    }
    assert_eq!(event.results(1), ["*", "*", "1-0", "*"]);
}

#[test]
fn a_sectors_deputy_confirms_all_of_the_sector_and_no_more() {
    let mut event = Event::in_play(6);
    let deputy = event.invite("Sector B", Role::Deputy, tables(2, 3));
    for table in 1..=3 {
        event.playing(table, FOOLS_MATE);
    }
    event.send(deputy, confirm(), "").unwrap();
    assert_eq!(event.results(1), ["*", "0-1", "0-1"]);
}

#[test]
fn a_deputy_for_a_section_enters_its_results_only() {
    let mut event = Event::in_play(4);
    let juniors_game = event.start_juniors();
    let deputy =
        event.invite("Junior desk", Role::Deputy, Post { section: 2, ..Default::default() });
    assert_refused(
        event.send(deputy, result(1, WhiteWins), ""),
        Forbidden,
        "is for Juniors, and not for",
    );
    event.send(deputy, result(juniors_game, WhiteWins), "").unwrap();
}

#[test]
fn a_device_stands_at_its_own_tables_and_cannot_push_out_another() {
    let mut event = Event::in_play(8);
    let row = event.invite("Row 1", Role::Device, tables(1, 2));
    let anywhere = event.invite("Spare", Role::Device, Post::default());
    let board = event.connect(row, 2).unwrap();
    assert_refused(event.connect(row, 3), Forbidden, "is for tables 1-2, and not for table 3");
    event.refuses(place(board.link.device, 4), Forbidden, "is for tables 1-2");
    assert_refused(event.connect(anywhere, 2), Unavailable, "with the join code of Row 1");
    event.play(board, "e2e4");
    assert_eq!(event.moves(2), "e2e4");
}

#[test]
fn a_join_code_has_a_name_of_its_own_and_a_post_that_suits_its_role() {
    let mut event = Event::in_play(4);
    let in_open = Post { section: 1, ..Default::default() };
    for (name, role, post, code, cause) in [
        ("desk", Role::Device, Post::default(), NotNow, "desk already has a join code"),
        ("New", Role::Unspecified, Post::default(), Invalid, "a join code needs a role"),
        ("New", Role::Deputy, tables(4, 3), Invalid, "tables 4 to 3 are no sector"),
        ("New", Role::Device, in_open, Invalid, "a device's code is for tables"),
        ("New", Role::Monitor, tables(1, 2), Invalid, "a monitor's code is for the whole hall"),
    ] {
        let invite =
            Invite { name: name.into(), role: role.into(), post: Some(post), ..Default::default() };
        event.refuses(Action::Invite(invite), code, cause);
    }
    let revoke = |credential| Action::Revoke(Revoke { credential });
    event.refuses(revoke(CHIEF), NotNow, "this is the join code in use");
    event.done(revoke(DEPUTY));
    assert_refused(event.send(DEPUTY, result(1, Draw), ""), UnknownCaller, "Desk has been revoked");
}

/// The protobuf field with this number, holding a message, or else the number 0.
fn field(number: usize, message: Option<&[u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for varint in
        [number << 3 | if message.is_some() { 2 } else { 0 }, message.map_or(0, <[u8]>::len)]
    {
        prost::encode_length_delimiter(varint, &mut bytes).unwrap();
    }
    [&bytes, message.unwrap_or_default()].concat()
}

/// One empty action of every kind in the schemas, by a name like `Invite` or `Day.CheckIn`.
///
/// They are decoded from every field number, so that a new kind is among them without being listed.
fn every_action() -> BTreeMap<String, Action> {
    let numbers = || 1..200;
    let inner = numbers().flat_map(|number| [field(number, None), field(number, Some(&[]))]);
    let contents: Vec<_> = inner.chain([Vec::new()]).collect();
    let commands =
        numbers().flat_map(|number| contents.iter().map(move |it| field(number, Some(it))));
    let named = |action: Action| {
        let text = format!("{action:?}");
        let variants = text.split("action: Some(").filter_map(|part| part.split('(').next());
        (variants.collect::<Vec<_>>().join("."), action)
    };
    commands.filter_map(|bytes| Command::decode(&*bytes).ok()?.action).map(named).collect()
}

#[test]
fn only_arbiters_command_and_a_deputy_has_only_the_work_at_the_boards_and_the_desk() {
    const OF_A_DEPUTY: [&str; 25] = [
        "Boards.MoveGame",
        "Boards.PlaceDevices",
        "Boards.RepairReading",
        "CloseIncident",
        "Club.SetAbsence",
        "ConfirmResults",
        "Day.CheckIn",
        "Day.EnterResults",
        "Day.Pay",
        "Day.SecondEntry",
        "Day.Undo",
        "EnterResult",
        "Knockout.ChooseColours",
        "Knockout.EnterBids",
        "Laws.Adjourn",
        "Laws.OfferDraw",
        "Laws.Pause",
        "Laws.Raise",
        "Laws.Rule",
        "Laws.TypeMoves",
        "Requests.Answer",
        "Requests.Ask",
        "Requests.TakeBack",
        "Teams.EnterResults",
        "Teams.SetLineUp",
    ];
    let mut event = Event::in_play(4);
    let others = [Role::Device, Role::Standby, Role::Monitor]
        .map(|role| (role, event.invite(&role.to_string(), role, Post::default())));
    let actions = every_action();
    assert!(
        actions.len() >= 68 && OF_A_DEPUTY.iter().all(|&it| actions.contains_key(it)),
        "{:?}",
        actions.keys()
    );
    for (name, action) in actions {
        for (role, caller) in others {
            assert_refused(
                event.send(caller, action.clone(), "a test"),
                Forbidden,
                &format!("this join code is a {role}'s"),
            );
        }
        let is_a_deputys = OF_A_DEPUTY.contains(&&*name);
        let allowed: &[_] = match &*name {
            "Requests.Ask" | "Requests.TakeBack" => {
                &[Role::Chief, Role::Deputy, Role::Captain, Role::Door, Role::Players]
            }
            "Teams.SetLineUp" => &[Role::Chief, Role::Deputy, Role::Captain],
            _ if is_a_deputys => &[Role::Chief, Role::Deputy],
            _ => &[Role::Chief],
        };
        assert_eq!(permissions::roles(Request::Command(&action)), allowed, "{name}");
        if !is_a_deputys {
            assert_refused(
                event.send(DEPUTY, action, "a test"),
                Forbidden,
                "only the chief arbiter may do this",
            );
        }
    }
}
