//! Team events from a script. The rules behind the verbs are tested in `crates/event`.

mod league;
mod printouts;
mod refusals;
mod report;
mod swiss;

use crate::support::hall::Served;

const TEAMS: [&str; 5] = ["Ash", "Birch", "Cedar", "Elm", "Oak"];

/// A section made with these options, with the first of [`TEAMS`], strongest first. Ash's squad is
/// `Ash, A` to `Ash, E`.
fn with_teams(teams: usize, options: &str) -> Served {
    let hall = Served::start();
    hall.done(&format!("new-event Riverside {options}"));
    let mut list = String::from("Team;Board;Name;Rating\n");
    for (team, strength) in TEAMS[..teams].iter().zip((0..=2400).rev().step_by(100)) {
        for (letter, board) in ('A'..='E').zip(1..) {
            list += &format!("{team};{board};{team}, {letter};{}\n", strength - 10 * board);
        }
    }
    let said = hall.done(&format!("import-teams {}", hall.file("squads.csv", &list)));
    assert_eq!(said.trim(), format!("Entered {teams} teams with {} players", 5 * teams));
    hall
}

/// Each row's cells in these columns, with a space between them.
#[track_caller]
fn listed(hall: &Served, verb: &str, columns: &[&str]) -> Vec<String> {
    let columns: Vec<_> = columns.iter().map(|name| hall.column(verb, name)).collect();
    let row = |at: usize| columns.iter().map(|it| it[at].as_str()).collect::<Vec<_>>().join(" ");
    (0..columns[0].len()).map(row).collect()
}
