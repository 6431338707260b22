//! `flagfall season`, over a running hall's folder and TRFs.

use std::fs;
use std::path::Path;

use crate::support::hall::{Served, words};
use crate::support::{Run, flagfall};

/// A finished round on that day, in which each player at an odd place beat the next.
fn trf(day: &str, names: &[&str]) -> String {
    let line = |(at, name): (usize, &&str)| {
        let (opponent, colour, won) = if at % 2 == 0 { (at + 2, 'w', 1) } else { (at, 'b', 0) };
        let (number, rank) = (at + 1, at / 2 + 1 + (1 - won) * names.len() / 2);
        format!("001 {number:4}      {name:<66}{won:2}.0 {rank:4}  {opponent:4} {colour} {won}\n")
    };
    format!(
        "012 Cup of {day}\n042 {day}\n{}",
        names.iter().enumerate().map(line).collect::<String>()
    )
}

/// `@` in the line stands for the folder.
fn season(folder: &Path, line: &str) -> Run {
    let words = words(&format!("season {line}"));
    flagfall(words.iter().map(|word| word.replace('@', &format!("{}/", folder.display()))))
}

#[test]
fn a_season_keeps_its_rules_and_answers_and_moves_with_its_events() {
    let home = tempfile::tempdir().unwrap();
    let (club, moved) = (home.path().join("club"), home.path().join("moved"));
    fs::create_dir(&club).unwrap();
    let events = [
        ("may.trf", trf("2027/05/01", &["Rokery, Ada", "Tempo, Cem", "=Gambit, Bo", "Ek, Dee"])),
        ("march.trf", trf("2027/03/01", &["Tempo, Cem", "Ek, Dee", "Rookery, Ada", "=Gambit, Bo"])),
    ];
    for (name, text) in events {
        fs::write(club.join(name), text).unwrap();
        assert!(season(&club, &format!("add @cup @{name}")).stderr.contains("Event 1 is Cup of"));
    }
    season(&club, "rules @cup --points 10,6,3 --best 1").success();
    season(&club, "table @cup")
        .fails(1, "Are Rookery, Ada (1:3) and Rokery, Ada (2:1) one person?");
    season(&club, "settle @cup same 2").fails(3, "there is no question \"2\"");
    season(&club, "settle @cup same 1").success();
    season(&club, "settle @cup same 1:1 2:1").fails(3, "two places in one section");
    season(&club, "print @cup @cup --replace").fails(3, "end the name in");
    season(&club, "add @may.trf @march.trf").fails(3, "not a season's file");

    fs::rename(&club, &moved).unwrap();
    season(&moved, "add @cup @may.trf --weight 1.5").success();
    let table = season(&moved, "table @cup --format csv").success();
    let expected = [
        "rank,name,club,rating,event_1,event_2,events,PTS,total,dropped",
        "1,\"Rokery, Ada\",,,6,15,2,15,21,1",
        "2,\"Tempo, Cem\",,,10,4.5,2,10,14.5,2",
        "3,\"'=Gambit, Bo\",,,0,9,2,9,9,1",
        "4,\"Ek, Dee\",,,3,0,2,3,3,2",
    ];
    assert_eq!(table.lines().collect::<Vec<_>>(), expected);
    assert!(season(&moved, "table @cup --explain cem").success().contains("does not count"));

    fs::remove_file(moved.join("march.trf")).unwrap();
    season(&moved, "table @cup").fails(1, "event 1 is no longer at");
    season(&moved, "remove @cup 1").success();
    assert_eq!(season(&moved, "table @cup").success().lines().count(), 5);
}

#[test]
fn a_running_event_is_marked_and_left_alone_and_its_hidden_names_stay_off_the_wall() {
    let (hall, home) = (Served::in_play(6), tempfile::tempdir().unwrap());
    hall.all(&["change-player 1 --name 'Rookery, Ada' --club Riverside", "hide 1"]);
    hall.all(&["result 1 1-0", "result 2 1-0", "result 3 1-0"]);
    let (home, journal) = (home.path(), hall.journal());
    let file = home.join("cup");
    hall.done(&format!("season-add '{}' '{}' --name Spring", file.display(), hall.data()));
    season(home, &format!("add @cup '{}' --sections Open", hall.data())).fails(3, "count twice");
    season(home, &format!("add @cup '{}' --sections B", hall.data())).fails(3, "but Open");
    fs::write(home.join("copy.trf"), hall.export("trf")).unwrap();
    season(home, "add @cup @copy.trf").fails(3, "count twice");

    let table = season(home, "table @cup");
    assert!(table.stderr.contains("Spring, is not over") && table.stdout.contains("Rookery, Ada"));
    let page = |options: &str| {
        season(home, &format!("print @cup @cup.html --working --replace {options}")).success();
        fs::read_to_string(home.join("cup.html")).unwrap()
    };
    let public = page("");
    assert!(
        public.contains("Ada R.") && !public.contains("Rookery") && !public.contains("Riverside")
    );
    assert!(page("--whole-names").contains("Rookery, Ada"));
    assert_eq!(hall.journal(), journal);
}

#[test]
fn a_play_off_orders_its_section_and_is_no_event_of_its_own() {
    let hall = Served::with_section(4, "--rounds 1 --first-colour white");
    hall.all(&["pair", "publish --start"]);
    hall.all(&["result 1 1-0", "result 2 0-1", "start-play-off --place 3 --stages '1 game'"]);
    hall.all(&["pair --section 2", "publish --start --section 2", "result 1 1-0 --section 2"]);
    let home = tempfile::tempdir().unwrap();
    season(home.path(), &format!("add @cup '{}'", hall.data())).success();
    season(home.path(), "rules @cup --points 10,6,3,1").success();
    let table = season(home.path(), "table @cup --format csv").success();
    let points: Vec<_> = table.lines().skip(1).filter_map(|it| it.rsplit(',').nth(2)).collect();
    assert_eq!(points, ["8", "8", "3", "1"]);
}
