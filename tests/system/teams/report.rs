//! A team section through its own TRF, and through a backup.

use super::{listed, with_teams};
use crate::support::hall::{Served, wait_for};

/// Step 15 of a team arbiter's trial.
#[test]
fn an_export_that_is_imported_has_the_same_matches_boards_table_and_next_round() {
    let hall = with_teams(5, "--preset team-swiss --rounds 4 --first-colour white");
    hall.all(&[
        "line-up Ash --rest 2 --round 1",
        "line-up Birch 1 2 3 - --round 1",
        "pair",
        "publish",
        "start",
        "match-result Ash 1=01",
        "match-result Birch 0+=.",
        "ineligible 'Ash, A' --reason 'not registered'",
        "team-bye Elm 2 half",
        "pair",
        "publish",
        "forfeit-match 1 both",
        "start",
        "match-result 2 11=0",
        "adjust-team Oak --match-points -1 --reason appeal",
    ]);
    let other = Served::start();
    other.done(&format!("import-trf {}", other.file("riverside.trf", &hall.export("trf"))));

    let facts = |hall: &Served| {
        hall.done("pair");
        let shown = ["matches --boards --round 1", "matches --boards --round 2", "standings"];
        let pairing = listed(hall, "pairings", &["first", "second"]).join(" / ");
        (shown.map(|verb| hall.done(verb)), pairing)
    };
    assert_eq!(facts(&other), facts(&hall));
}

#[test]
fn a_round_that_waits_for_its_line_ups_is_backed_up_as_paired_and_not_as_over() {
    let hall = with_teams(2, "--preset team-swiss --rounds 1");
    hall.all(&["pair", "publish"]);
    let names = wait_for("a backup", || {
        let files = std::fs::read_dir(hall.path().join("backups")).ok()?;
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        Some(names.filter(|name| name.ends_with(".zip")).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    });
    assert!(names.iter().all(|name| name.ends_with("-round-01-paired.zip")), "{names:?}");
}
