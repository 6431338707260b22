//! Standings, crosstables and prizes of teams, and of clubs in an individual event.

use flagfall_pairing::Score;
use flagfall_pairing::standings::groups::{GroupRules, Grouping};
use flagfall_pairing::teams::{Points, TeamAdjustment};

use super::*;
use crate::GroupRanking;

fn with_prizes(mut data: SectionData, file: &str) -> SectionData {
    data.prizes = Some(flagfall_formats::prizes::read(file.as_bytes()).unwrap());
    data
}

#[test]
fn the_ranking_after_any_round_has_its_record_its_legend_and_its_penalties() {
    let mut data = league();
    data.teams.standings.tie_breaks = TeamTieBreak::parse_list("MPTS,EMGSB").unwrap();
    let points = Points { matches: Score::ZERO - Score::ONE, games: Score::ZERO };
    event_of(&mut data).adjustments.push(TeamAdjustment { team: TeamIndex(3), round: 3, points });
    let after_one = Request { round: Some(1), ..Request::new(Printout::Standings) };
    assert!(rows_for(&data, &after_one)[0].starts_with("1 1 Rooks 1 1 0 0 2 "));
    assert!(!page_for(&data, &after_one).contains("include"));
    let last = &rows(&data, Printout::Standings)[3];
    assert!(last.starts_with("4 4 Pawns 3 0 0 3 -1 ") && last.ends_with(" 0.5"), "{last}");
    let page = page(&data, Printout::Standings);
    assert!(page.contains("Pawns include -1 MP awarded with round 3") && page.contains("EMGSB: "));
    assert!(
        page_for(&data, &of_team(Printout::Standings, 0)).contains("multiplied by the game points")
    );
}

#[test]
fn a_crosstable_is_by_round_in_a_swiss_and_a_square_in_a_league() {
    let cells = |data: &SectionData, count: usize| -> Vec<_> {
        let row =
            |row: String| row.split(' ').skip(2).take(count + 2).collect::<Vec<_>>().join(" ");
        rows(data, Printout::Crosstable).into_iter().map(row).collect()
    };
    let mut swiss = cells(&played(TeamSystem::default(), 5, &["1= --"]), 1);
    swiss.sort();
    assert_eq!(
        swiss,
        [
            "Bishops 1935 1b½",
            "Kings 1875 bye",
            "Knights 1965 4b2+",
            "Pawns 1905 2w0−",
            "Rooks 1995 3w1½"
        ]
    );
    assert_eq!(cells(&league(), 4)[..2], ["Rooks 1995 × 1½ 1 1½", "Knights 1965 ½ × 1 2"]);
}

#[test]
fn a_scheveningen_s_crosstable_has_players_against_players() {
    let data = played(TeamSystem::Scheveningen { cycles: 1 }, 2, &["1=", "01"]);
    let rows = rows(&data, Printout::Crosstable);
    assert_eq!(rows[..2], ["1 R1 2000 w1 w0 1.0", "2 R2 1990 b1 b½ 1.5"]);
    assert_eq!(rows[3], "1 N1 1970 b0 w0 0.0");
}

#[test]
fn a_team_s_card_has_its_matches_from_its_own_side_and_its_players() {
    let card = rows_for(&league(), &of_team(Printout::Card, 3));
    assert_eq!(card[0], "1 Black 1 Rooks ½–1½ 0 0.5");
    assert!(card[4].starts_with("2 P2 1900 ½ 0 0 0.5 3 "), "{card:?}");
    assert_eq!(rows(&league(), Printout::SquadResults)[0], "1 Rooks 1995 1½ 1½ 1 4.0");
}

#[test]
fn a_player_who_is_a_game_short_is_not_ranked_and_wins_no_board_prize() {
    let data = played(LEAGUE, 4, &["1+ 10", "00 11", "11 =="]);
    let mut data =
        with_prizes(data, "[Main]\n1 = 100 + Cup\n[Board 2]\n1 = Gold\n[Band B]\n1 = 20");
    data.teams.board_prizes.least_games = 3;
    data.prizes.as_mut().unwrap().medallists = 1;
    let second_board: Vec<_> = rows(&data, Printout::BestByBoard).split_off(4);
    assert!(second_board[0].starts_with("1 B2 1930 Bishops 2.5 3 83.3"), "{second_board:?}");
    assert!(second_board[2].starts_with("R2 1990 Rooks 1.5 2 75.0"), "{second_board:?}");
    assert_eq!(
        rows(&data, Printout::Prizes),
        [
            "Main 1 1 Rooks 100.00 Cup",
            "Board 2 1 8 B2 Bishops 0.00 Gold",
            "Band B 1 3 Bishops 20.00"
        ]
    );
    assert_eq!(data.sheets(&Request::new(Printout::CategoryStandings)).unwrap().len(), 2);
    let receipt = page_for(&data, &of_team(Printout::Receipts, 2));
    assert!(receipt.contains("Bishops") && !receipt.contains("Rooks"));
    assert_eq!(data.team_outcomes()[0].prizes, "100.00 Cup (Main)");
    assert!(data.outcomes().iter().all(|player| player.rank == 0));
}

#[test]
fn a_category_ranks_the_teams_that_its_prize_goes_to() {
    let data = with_prizes(league(), "[U1950]\n1 = 10");
    let ranked = rows(&data, Printout::CategoryStandings);
    assert!(ranked.len() == 2 && ranked[0].starts_with("1 3 Bishops"), "{ranked:?}");
    assert_eq!(rows(&data, Printout::Prizes), ["U1950 1 3 Bishops 10.00"]);
}

#[test]
fn two_sections_are_combined_by_the_sum_of_their_places() {
    let mut data = league();
    data.teams.combined_with = Some(Box::new(played(LEAGUE, 2, &["00"])));
    assert_eq!(rows(&data, Printout::CombinedStandings), ["1 Rooks 1 2 3", "2 Knights 3 1 4"]);
}

#[test]
fn statistics_count_matches_by_the_side_named_and_games_by_colour() {
    let rows = rows(&played(LEAGUE, 4, &["11 =+"]), Printout::Statistics);
    assert_eq!(
        rows[..5],
        ["1 2 2 0 0 0", "All 2 2 0 0 0", "1 2 1 1 0 75 0", "2 1 0 0 1 0 1", "All 3 1 1 1 50 1"]
    );
}

#[test]
fn clubs_are_ranked_and_rewarded_by_their_best_players_of_every_pooled_section() {
    let section = |name: &str, results| {
        let mut games = played(LEAGUE, 2, &[results]).trf.tournament;
        games.players.iter_mut().for_each(|it| it.club = format!("Club {}", &it.name[..1]));
        SectionData { section: name.into(), ..SectionData::new(Trf::from(games), Some(2027)) }
    };
    let mut data = with_prizes(section("Open", "1="), "[Best club]\n1 = 50");
    assert_eq!(rows(&data, Printout::ClubStandings)[..3], ["1 Club R 1.5", "R1 1 1.0", "R2 2 0.5"]);
    assert_eq!(rows(&data, Printout::Prizes), ["Best club 1 Club R 50.00"]);

    let rules = GroupRules { best: 2, ..GroupRules::default() };
    let pooled = vec![section("Juniors", "00")];
    data.group_rankings = vec![GroupRanking { grouping: Grouping::Club, rules, pooled }];
    assert_eq!(
        rows(&data, Printout::ClubStandings)[..3],
        ["1 Club N 2.0", "N1 Juniors 1 1.0", "N2 Juniors 1 1.0"]
    );
    assert_eq!(rows(&data, Printout::Prizes), ["Best club 1 Club N 50.00"]);
    let working = Request { player: Some(PlayerIndex(0)), ..Request::new(Printout::ClubStandings) };
    assert!(page_for(&data, &working).contains("Club R, place 2"));
}
