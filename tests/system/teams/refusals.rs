//! Bad squad lists, line-ups and fixtures: the message names the place and the rule, and nothing changes.

use super::with_teams;
use crate::support::hall::Served;

#[track_caller]
fn assert_refused(hall: &Served, line: &str, parts: &[&str]) {
    let (before, run) = (hall.journal(), hall.verb(line));
    parts.iter().for_each(|part| run.fails(3, part));
    assert!(hall.journal() == before, "{line} changed the event");
}

#[test]
fn a_bad_squad_list_enters_nobody() {
    let hall = with_teams(2, "--preset team-swiss --squad-size 5");
    let too_many: String = ('A'..='F')
        .zip(1..)
        .map(|(letter, board)| format!("Yew;{board};Yew, {letter};1500\n"))
        .collect();
    let cases: [(&str, &[&str]); 4] = [
        ("Yew;1;Yew, A;1500\nYew;1;Yew, B;1400\n", &["line 4", "Yew", "board 1"]),
        (
            "Yew;1;Yew, A;1500\nYew;2;Yew, A;1500\n",
            &["line 4", "Yew", "board 2", "one place in one team"],
        ),
        (&too_many, &["Yew", "5"]),
        ("Ash;1;Yew, A;1500\n", &["Ash", "at most 5"]),
    ];
    for (rows, parts) in cases {
        let file =
            hall.file("more.csv", &format!("Team;Board;Name;Rating\nFir;1;Fir, A;1600\n{rows}"));
        assert_refused(&hall, &format!("import-teams {file}"), parts);
    }
}

#[test]
fn a_bad_line_up_names_the_team_the_board_and_the_rule() {
    let hall = with_teams(2, "--preset team-swiss");
    hall.all(&["pair", "publish"]);
    let cases: [(&str, &[&str]); 5] = [
        ("2 1 3 4", &["Ash", "board 1", "order"]),
        ("1 2 2 4", &["Ash", "board 3", "Ash, B"]),
        ("1 - 3 4", &["Ash", "board 2", "empty"]),
        ("1 2 3 6", &["Ash, board 4", "5 players"]),
        ("1 2 'Birch, C' 4", &["Ash, board 3", "nobody in the squad"]),
    ];
    for (typed, parts) in cases {
        assert_refused(&hall, &format!("line-up Ash {typed}"), parts);
    }
    hall.done("line-up Ash 2 1 3 4 --reason 'both captains agree'");
    assert_eq!(hall.column("line-up Ash", "place"), ["2", "1", "3", "4"]);
}

#[test]
fn bad_fixtures_leave_the_dates_alone_too() {
    let hall = with_teams(4, "--preset league");
    let file =
        hall.file("season.csv", "Round,Date,Home,Away\n1,2027-01-09,Ash,Birch\n1,,Ced,Elm\n");
    assert_refused(&hall, &format!("fixtures --file {file}"), &["no team called \"Ced\" (line 3)"]);
    assert_refused(
        &hall,
        "fixtures --round 1 'Ash - Elm' 'Elm - Birch' --date 2027-01-09",
        &["Elm", "round 1"],
    );
}
