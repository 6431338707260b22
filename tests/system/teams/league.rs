//! A league with fixtures of its own, reported month by month.

use super::{listed, with_teams};
use crate::tournament::assert_has;

const SEASON: &str = "Round,Date,Home,Away\n1,2027-01-09,Ash,Birch\n,,Cedar,Elm\n2,2027-02-06,Elm,Ash\n,,Birch,Cedar\n";

#[test]
fn a_league_plays_its_own_fixtures_and_reports_a_postponed_match_in_its_month() {
    let hall = with_teams(4, "--preset league --cycles 1");
    hall.done(&format!("fixtures --file {}", hall.file("season.csv", SEASON)));
    hall.all(&[
        "fixtures --round 3 'Ash - Cedar' 'elm - bir 2027-03-09' --date 2027-03-06",
        "fixtures --round 2 --swap Ash",
    ]);
    assert_eq!(
        listed(&hall, "schedule", &["round", "date", "home", "away"]),
        [
            "1 2027-01-09 Ash Birch",
            "1 2027-01-09 Cedar Elm",
            "2 2027-02-06 Ash Elm",
            "2 2027-02-06 Birch Cedar",
            "3 2027-03-06 Ash Cedar",
            "3 2027-03-09 Elm Birch",
        ]
    );

    hall.all(&[
        "pair",
        "publish",
        "postpone-match Elm --to 2027-02-20",
        "start",
        "match-result Ash 1 1 1 1",
    ]);
    assert_has(&hall.told("status"), "round 1 match 2 (Cedar - Elm), postponed to 2027-02-20");
    hall.all(&["pair", "publish --start", "match-result 1 ====", "forfeit-match Cedar"]);
    hall.all(&[
        "play-match Elm --on 2027-02-20",
        "publish-line-ups",
        "match-result Elm 0 0 0 0 --round 1",
    ]);

    let results_of = |period: &str, name: &str| {
        let report = hall.export(&format!("trf {period}"));
        let line = report.lines().find(|line| line.starts_with("001") && line.contains(name));
        let games = line.map_or("", |line| &line[89..]).split_whitespace().collect::<Vec<_>>();
        games.chunks(3).filter(|game| game[0] != "0000").map(|game| game[2]).collect::<String>()
    };
    assert_eq!(
        [results_of("--month 2027-01", "Ash, A"), results_of("--month 2027-02", "Ash, A")],
        ["1", "="]
    );
    assert_eq!(
        [results_of("--month 2027-01", "Elm, A"), results_of("--month 2027-02", "Elm, A")],
        ["", "1="]
    );
    assert_eq!(results_of("--from 2027-02-07 --to 2027-02-28", "Elm, A"), "1");
    let games_of = |period: &str| hall.export(&format!("pgn {period}")).matches("[Date ").count();
    assert_eq!([games_of("--month 2027-01"), games_of("--from 2027-02-07")], [4, 4]);
}
