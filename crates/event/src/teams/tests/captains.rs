//! What a captain's code allows.

use flagfall_proto::v1::RefusalCode::Forbidden;
use flagfall_proto::v1::{Ask, GameResult, Post, RequestKind, Role, requests_action};

use super::{line_up, player, publish_line_ups, results};
use crate::testing::{Event, assert_refused};

fn captain_of(event: &mut Event, team: u32) -> u32 {
    event.invite(&format!("Captain {team}"), Role::Captain, Post { team, ..Default::default() })
}

#[test]
fn a_captain_hands_in_a_lawful_line_up_for_their_own_team_until_it_is_published() {
    let mut event = Event::before_line_ups(4);
    let captain = captain_of(&mut event, 1);
    event.done(line_up(3, 1, &[1, 2, 3, 5]));
    event.send(captain, line_up(1, 1, &[1, 3, 4, 5]), "").unwrap();
    // A right guess at the opponent's line-up is refused like a wrong one.
    for guess in [[1, 2, 3, 5], [1, 2, 3, 4]] {
        assert_refused(
            event.send(captain, line_up(3, 1, &guess), ""),
            Forbidden,
            "not for another team",
        );
    }
    assert_refused(
        event.send(captain, line_up(1, 1, &[2, 1, 3, 4]), "a test"),
        Forbidden,
        "board order",
    );

    event.done(publish_line_ups(1));
    assert_refused(
        event.send(captain, line_up(1, 1, &[1, 2, 3, 4]), "a test"),
        Forbidden,
        "are closed",
    );
    assert_refused(event.send(captain, results(1, 1, "1111"), ""), Forbidden, "a captain's");
}

#[test]
fn a_captain_reports_results_for_their_own_players_alone() {
    let mut event = Event::teams_in_play(4);
    let (captains, game) =
        ([1, 3].map(|team| captain_of(&mut event, team)), event.game_on(1, 1, 1));
    let ask = |kind: RequestKind, team| {
        let (kind, result) = (kind.into(), GameResult::Draw.into());
        requests_action::Action::Ask(Ask {
            kind,
            player: player(team, 1),
            game: game.0,
            result,
            ..Default::default()
        })
    };
    event.send(captains[0], ask(RequestKind::Result, 1), "").unwrap();
    assert_refused(
        event.send(captains[0], ask(RequestKind::Result, 3), ""),
        Forbidden,
        "another team",
    );
    assert_refused(
        event.send(captains[0], ask(RequestKind::Withdrawal, 1), ""),
        Forbidden,
        "does not take",
    );
    event.send(captains[1], ask(RequestKind::Result, 3), "").unwrap();
    assert!(event.state().records.clear_proposal(event.state().game(game).unwrap()).is_some());
}
