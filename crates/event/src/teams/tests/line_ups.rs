//! Line-ups through forfeits, withdrawals and rulings.

use flagfall_model::TeamId;
use flagfall_pairing::teams::prizes::{BoardPrizeRules, best_players};

use super::*;
use crate::testing::actions::withdraw;

fn places(team: u32, places: [u32; 4]) -> Vec<u32> {
    places.map(|place| player(team, place)).into()
}

impl Event {
    fn sitting(&self, team: u32) -> Vec<u32> {
        let line_up = self.state().records.line_up_of(self.state().team(team).unwrap(), 1);
        line_up.into_iter().map(flagfall_model::PlayerId::or_zero).collect()
    }
}

#[test]
fn a_forfeit_shows_the_winners_line_up_no_sooner_than_the_others() {
    for absence in [forfeit(1, 1, [false, true]), set_withdrawn(3, true)] {
        let mut event = Event::before_line_ups(4);
        event.done(line_up(1, 1, &[1, 3, 4, 5]));
        event.done(absence);
        assert_eq!(event.sitting(1), places(1, [1, 2, 3, 4]));
        event.done(publish_line_ups(1));
        assert_eq!(
            (event.sitting(1), event.team_points(1)),
            (places(1, [1, 3, 4, 5]), "2.0 4.0".into())
        );
    }
}

#[test]
fn a_player_who_leaves_a_line_up_costs_no_board_and_the_arbiter_is_told() {
    for (handed_in, then) in [([1, 2, 3, 4], [1, 2, 4, 5]), ([1, 3, 4, 5], [1, 2, 4, 5])] {
        let mut event = Event::before_line_ups(4);
        event.done(line_up(1, 1, &handed_in));
        let board = handed_in.iter().position(|&place| place == 3).unwrap() + 1;
        let fault = format!("Team 01, board {board}: Team 01 no. 3 can no longer play");
        event.done(withdraw(player(1, 3))).says(&fault);
        assert!(
            event
                .state()
                .records
                .line_ups_missing(event.team_round(1))
                .any(|it| it.id == TeamId(1))
        );
        event.done(publish_line_ups(1)).says(&fault);
        assert_eq!(event.sitting(1), places(1, then));
    }
}

#[test]
fn a_player_who_is_ineligible_throughout_plays_no_more_and_wins_no_board_prize_by_it() {
    let mut event = Event::teams_in_play(4);
    event.done(results(1, 1, "1=01"));
    event.finish_matches(1);
    event
        .done_with_reason(Teams::DeclareIneligible(DeclareIneligible {
            player: player(1, 1),
            round: 0,
        }))
        .says("in no later line-up");
    let (crosstable, id) = (event.team_crosstable(), player(1, 1));
    let rows = best_players(&crosstable.tournament, 1, &BoardPrizeRules::default());
    let row = rows.iter().find(|row| crosstable.players.id(row.player).0 == id).unwrap();
    assert_eq!((row.games, row.board_rank), (0, None));

    let default = event.state().records.default_line_up(event.state().team(1).unwrap(), 2);
    assert!(!default.contains(&Some(id.into())));
}
