//! The papers of one round between teams.

use super::*;
use crate::MatchPlace;

#[test]
fn results_read_from_the_first_named_team_s_side_with_the_colours() {
    let data = played(LEAGUE, 3, &["11", "=0"]);
    let expected = [
        "1 1 Rooks 0 0.0 ½–1½ 2 Knights 2 2.0",
        "3 Bishops 0 0.0 free",
        "1 1 Rooks ½–1½ 2 Knights",
        "1.1 R1 2000 White ½–½ N1 1970 Black",
        "1.2 R2 1990 Black 0–1 N2 1960 White",
    ];
    assert_eq!(rows(&data, Printout::Results), expected);
    assert_eq!(rows(&data, Printout::TeamPairings), expected[..2]);
    assert_eq!(rows(&data, Printout::BoardPairings), expected[2..]);
    let by_name = rows(&data, Printout::PairingsByName);
    assert_eq!(by_name[0], "7 B1 Bishops free");
    assert_eq!(by_name[4..6], ["5 N2 Knights 1.2 White R2", "6 N3 Knights not playing"]);
    assert!(page(&data, Printout::ResultSlips).contains("<dt>Black</dt><dd>R2 (Rooks)</dd>"));
}

#[test]
fn a_board_that_is_scored_otherwise_than_played_shows_both() {
    let mut data = played(LEAGUE, 2, &["11"]);
    let board = &mut event_of(&mut data).rounds[0].matches[0].boards[1];
    board.result = Some([BoardResult::ForfeitLoss, BoardResult::ForfeitWin]);
    assert!(
        page(&data, Printout::Results)
            .contains("1.2 counts as (−/+); its game stands as 1–0 for rating")
    );
    let card = Request { player: Some(PlayerIndex(1)), ..Request::new(Printout::Card) };
    assert_eq!(rows_for(&data, &card), ["1 1.2 Black N2 1960 Knights 1 −"]);
    assert!(rows(&data, Printout::Ratings)[1].starts_with("2 R2 Rooks 1990 1 1.0"));
}

#[test]
fn before_the_line_ups_there_are_forms_and_a_list_of_those_missing() {
    let mut data = played(LEAGUE, 4, &["?? ??"]);
    data.teams.handed_in.insert((1, TeamIndex(0)));
    data.teams.line_ups_due.insert(1, "2027-01-09 09:30".into());
    let seated = MatchPlace { number: 1, first_table: Some(11), ..MatchPlace::default() };
    let put_off = MatchPlace { number: 2, postponed: true, ..MatchPlace::default() };
    data.teams.places.extend([((1, TeamIndex(0)), seated), ((1, TeamIndex(1)), put_off)]);
    assert_eq!(rows(&data, Printout::MissingLineUps), ["1 1 4 Pawns Rooks 2027-01-09 09:30"]);
    assert_eq!(
        rows(&data, Printout::Pairings),
        ["1 11–12 1 Rooks 0 0.0 4 Pawns 0 0.0", "2 2 Knights 0 0.0 postponed 3 Bishops 0 0.0"]
    );
    let form = page_for(&data, &of_team(Printout::LineUpForms, 3));
    assert!(form.contains("White on board 2") && form.contains("P3") && !form.contains("R1"));
    let signs = page(&data, Printout::TableSigns);
    assert!(
        signs.contains("Round 1 · match 1 · tables 11–12 · Black on board 1")
            && !signs.contains("Knights")
    );
    let sheet = of_team(Printout::MatchSheets, 0);
    assert_eq!(
        rows_for(&data, &sheet),
        ["1.1 White Black", "1.2 Black White", "Total Rooks Pawns"]
    );
    assert!(page_for(&data, &sheet).contains("Captain of Pawns"));
    assert!(refusal(&data, &Request::new(Printout::ResultSlips)).contains("match-sheets"));
}

#[test]
fn what_is_missing_is_listed_by_match_and_board() {
    let data = played(TeamSystem::default(), 5, &["++ *-"]);
    assert_eq!(
        rows(&data, Printout::Absentees),
        ["3 Bishops lost by forfeit 0 0.0", "5 Kings bye 1 1.0", "2.2 Pawns P2"]
    );
    assert_eq!(
        rows(&data, Printout::MissingResults),
        ["1 2 4 Pawns 0–1 so far 2 Knights", "1 2.1 P1 White N1 Black"]
    );
    let appeal = Request { board: Some(4), ..Request::new(Printout::Appeal) };
    assert!(page_for(&data, &appeal).contains("2.2, at table 4"));
}

#[test]
fn a_league_s_schedule_has_every_match_with_its_day_and_venue() {
    let mut data = played(LEAGUE, 3, &["1="]);
    data.schedule = vec!["2027-01-09 10:00".into(), "2027-02-06 10:00".into()];
    data.teams.venues.insert(TeamIndex(0), "The Tower".into());
    let own_day = MatchPlace { day: "2027-03-01".into(), ..MatchPlace::default() };
    data.teams.places.insert((3, TeamIndex(2)), own_day);
    assert_eq!(
        rows(&data, Printout::Schedule)[3..],
        [
            "Round 1",
            "2027-01-09 2 Knights 1½–½ 3 Bishops",
            "1 Rooks free",
            "Round 2",
            "2027-02-06 1 Rooks 2 Knights The Tower",
            "3 Bishops free",
            "Round 3",
            "2027-03-01 3 Bishops 1 Rooks",
            "2 Knights free",
        ]
    );
}

#[test]
fn a_swiss_explains_a_team_s_match_and_colour() {
    let data = played(TeamSystem::default(), 4, &["11 00", "?? ??"]);
    let page = page_for(&data, &of_team(Printout::Explanation, 0));
    assert!(
        page.contains("Rooks") && page.contains("has White and") && !page.contains("differs"),
        "{page}"
    );
}
