use super::*;
use crate::standings::Rules;
use crate::working::crosstable::crosstable;
use crate::{Sex, System};

/// Points: 2, 2, 1.5, 1, 1, 0.5, 0, 0. The last player never came.
fn open(clubs: [&str; 9]) -> Tournament {
    let lines = [
        "0 5w1 4b1",
        "0 8w1 7b1",
        "0 6w= F",
        "0 7b1 1w0",
        "0 1b0 8b1",
        "0 3b= Z",
        "0 4w0 2w0",
        "0 2b0 5w0",
        "0 Z Z",
    ];
    let mut tournament = crosstable(System::Dutch, &lines);
    for (index, (player, club)) in tournament.players.iter_mut().zip(clubs).enumerate() {
        player.club = club.to_owned();
        player.sex = Some(if index == 6 { Sex::Female } else { Sex::Male });
    }
    tournament
}

fn ranked(tournament: &Tournament, tie_breaks: &str) -> Standings {
    Standings::current(tournament, &Rules::new(TieBreak::parse_list(tie_breaks).unwrap()))
}

/// `rank name points [start numbers]`.
fn table(sections: &[Section], rules: GroupRules) -> Vec<String> {
    let standings = GroupStandings::of(sections, Grouping::Club, &rules);
    let line = |row: &GroupRow| {
        let counted: Vec<_> = row.counted.iter().map(|member| member.player.0 + 1).collect();
        assert!(standings.explain(sections, row).to_string().contains(&row.points.to_string()));
        format!("{} {} {} {counted:?}", row.rank, row.name, row.points)
    };
    standings.rows().iter().map(line).collect()
}

fn best(best: u32) -> GroupRules {
    GroupRules { best, ..GroupRules::default() }
}

#[test]
fn the_best_players_count_and_an_incomplete_team_is_last_or_hidden() {
    let tournament = open(["Solo", "", "Pawns", "Rooks", "Pawns", "Rooks", "Pawns", " ", "Solo"]);
    let sections = [(&tournament, &ranked(&tournament, ""))];
    let expected = ["1 Pawns 2.5 [3, 5]", "2 Rooks 1.5 [4, 6]", "3 Solo 2.0 [1]"];
    assert_eq!(table(&sections, best(2)), expected);
    assert_eq!(table(&sections, GroupRules { hides_incomplete: true, ..best(2) }), expected[..2]);
    assert_eq!(table(&sections, best(1))[0], "1 Solo 2.0 [1]");
}

#[test]
fn names_that_differ_in_case_accents_or_spacing_are_one_club() {
    let spellings = ["SCOALA 1", "Școala  1", "s\u{326}coala1", "一中", "亿中", "", "", "", ""];
    let tournament = open(spellings);
    let rows = table(&[(&tournament, &ranked(&tournament, ""))], best(4));
    assert_eq!(rows, ["1 Școala 1 5.5 [1, 2, 3]", "2 一中 1.0 [4]", "2 亿中 1.0 [5]"]);
}

#[test]
fn a_place_kept_for_a_girl_goes_to_her_or_stays_empty() {
    let tournament = open(["A", "B", "A", "B", "A", "B", "A", "B", ""]);
    let sections = [(&tournament, &ranked(&tournament, ""))];
    let rules = GroupRules { girls: 1, ..best(3) };
    assert_eq!(table(&sections, rules), ["1 A 3.5 [1, 3, 7]", "2 B 3.0 [2, 4]"]);
    assert_eq!(GroupStandings::of(&sections, Grouping::Club, &rules).rows()[1].empty, 1);
    assert!(GroupRules { boys: 3, ..rules }.fault().is_some() && rules.fault().is_none());
}

#[test]
fn the_next_best_make_further_teams_while_those_are_complete() {
    let tournament = open(["Big", "Big", "Big", "Big", "Big", "Few", "Few", "Few", "Big"]);
    let rows = table(
        &[(&tournament, &ranked(&tournament, ""))],
        GroupRules { extra_teams: true, ..best(2) },
    );
    assert_eq!(rows, ["1 Big A 4.0 [1, 2]", "2 Big B 2.5 [3, 4]", "3 Few 0.5 [6, 7]"]);
}

#[test]
fn a_tie_goes_to_the_summed_tie_breaks_and_then_to_the_younger() {
    let mut tournament = open(["Z", "A", "", "Z", "A", "", "", "", ""]);
    let level = ["1 A 3.0 [2, 5]", "1 Z 3.0 [1, 4]"];
    let parted = ["1 Z 3.0 [1, 4]", "2 A 3.0 [2, 5]"];
    assert_eq!(table(&[(&tournament, &ranked(&tournament, "DE,TPN"))], best(2)), level);
    assert_eq!(table(&[(&tournament, &ranked(&tournament, "DE,BH"))], best(2)), parted);
    for (player, year) in tournament.players.iter_mut().zip([2014, 2012, 0, 2011, 2012]) {
        player.born = Some(BirthDate { year, month_and_day: None });
    }
    assert_eq!(table(&[(&tournament, &ranked(&tournament, ""))], best(2)), parted);
}

#[test]
fn pooled_sections_give_their_best_by_points() {
    let first = open(["", "", "", "A", "", "A", "", "", ""]);
    let second = open(["", "", "a", "", "", "", "a", "", ""]);
    let standings = [ranked(&first, "BH,SB"), ranked(&second, "SB")];
    let sections = [(&first, &standings[0]), (&second, &standings[1])];
    assert_eq!(table(&sections, best(2)), ["1 A 2.5 [3, 4]"]);
    let pooled = GroupStandings::of(&sections, Grouping::Club, &best(2));
    assert_eq!(pooled.columns(), TieBreak::parse_list("SB").unwrap());
}
