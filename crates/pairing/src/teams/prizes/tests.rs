use super::*;
use crate::teams::standings::{TeamRules, TeamStandings};
use crate::teams::{TeamIndex, TeamTournament};
use crate::working::fixtures::{LEAGUE, team_event};

/// Team 1 rests its top player twice, and team 2 wins a game by forfeit.
fn league() -> TeamTournament {
    team_event(LEAGUE, 4, 2, &["1-4:11 2-3:=+", "1'-2:1= 4-3:==", "3-1':00 2-4:11"])
}

/// Those who qualify on a board, as `rank:team.place`.
fn board(rules: BoardPrizeRules, board: usize) -> String {
    let (event, mut shown) = (league(), Vec::new());
    for row in best_players(&event, 3, &rules).iter().filter(|row| row.board == board) {
        let name = event.games[row.player].name.replace("Player ", "");
        shown.extend(row.board_rank.map(|rank| format!("{rank}:{name}")));
    }
    shown.join(" ")
}

#[test]
fn players_compete_on_their_place_in_the_squad_and_reserves_after_the_last_board() {
    let rules = BoardPrizeRules::default();
    assert_eq!(board(rules, 1), "1:1.1 2:2.1 3:3.1 4:4.1");
    assert_eq!(board(rules, 3), "1:1.3");
    let most_played = BoardPrizeRules { board: BoardRule::MostPlayed, ..rules };
    assert!(board(most_played, 1).starts_with("1:1.2 2:1.1 "));
    assert_eq!(board(most_played, 3), "");
}

#[test]
fn a_player_one_game_short_is_left_out_and_a_forfeit_is_no_game() {
    let rules = BoardPrizeRules { least_games: 3, ..BoardPrizeRules::default() };
    assert_eq!(board(rules, 2), "1:1.2 2:4.2");
    let event = league();
    let rows = best_players(&event, 3, &rules);
    let row = rows.iter().find(|row| event.games[row.player].name == "Player 2.2").unwrap();
    assert_eq!((row.games, row.qualifies, row.rank), (2, false, None));
    let working = row.explain(&event, 3, &rules).to_string();
    assert!(
        working.contains(
            "1.5 in 2 games is 75.0%, worth +193 on the opponents' average of 2225: 2418."
        ),
        "{working}"
    );
    assert!(working.contains("It takes 3 games to qualify."));
}

#[test]
fn percentage_and_points_rank_differently() {
    let by = |measure| board(BoardPrizeRules { measure, ..BoardPrizeRules::default() }, 1);
    assert_eq!(by(BoardMeasure::Percentage), "1:1.1 2:2.1 3:3.1 4:4.1");
    assert_eq!(by(BoardMeasure::Points), "1:2.1 2:1.1 3:3.1 4:4.1");
}

fn ranked(event: &TeamTournament) -> TeamStandings {
    TeamStandings::current(event, &TeamRules::new(vec!["GPTS".parse().unwrap()]))
}

#[test]
fn bands_are_nearly_equal_and_pass_over_the_medallists() {
    let event = team_event(LEAGUE, 7, 4, &["1-2:1111 3-4:=000 5-6:0001"]);
    let listed = |band: &Band| {
        let teams: Vec<_> = band.standings.rows().iter().map(|row| row.team.0 + 1).collect();
        format!("{} {}-{} {teams:?}", band.name, band.teams.start().0 + 1, band.teams.end().0 + 1)
    };
    let cut: Vec<_> = bands(&ranked(&event), 3, 2).iter().map(listed).collect();
    assert_eq!(cut, ["A 1-3 [3, 2]", "B 4-5 [5]", "C 6-7 [6, 7]"]);
    assert_eq!([0, 99].map(|count| bands(&ranked(&event), count, 0).len()), [0, 7]);
}

#[test]
fn the_combined_ranking_sums_the_places_of_teams_of_one_name() {
    let open = team_event(LEAGUE, 4, 4, &["1-4:1111 2-3:1110"]);
    let mut women = team_event(LEAGUE, 4, 4, &["4-3:1111 2-1:1110"]);
    (women.teams[0].name, women.teams[3].name) = ("TEAM  1".into(), "Guests".into());
    let rows = combined((&open, &ranked(&open)), (&women, &ranked(&women)));
    let shown: Vec<_> = rows.iter().map(|row| (row.rank, row.teams[0], row.places)).collect();
    assert_eq!(
        shown,
        [(1, TeamIndex(0), [1, 3]), (2, TeamIndex(1), [2, 2]), (3, TeamIndex(2), [3, 4])]
    );
}
