//! Sending games for rating: month by month, and each rate of play apart.

use std::fs;

use flagfall_formats::trf::{self, Trf};
use flagfall_pairing::Entry;

use crate::support::hall::Served;

/// Runs `report-ratings` into a folder of its own, and gives each file's name and text.
fn send(hall: &Served, options: &str) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    hall.done(&format!("report-ratings '{}' {options}", folder.path().display()));
    let files = folder.path().read_dir().unwrap().map(|file| {
        let file = file.unwrap();
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    });
    let mut files: Vec<_> = files.collect();
    files.sort();
    files
}

fn read(text: &str) -> Trf {
    trf::read(text.as_bytes()).unwrap()
}

/// Each file's name, with the number of games in it.
fn counted(files: &[(String, String)]) -> Vec<(&str, usize)> {
    let games = |text: &str| {
        let entries = read(text).tournament.players.into_iter().flat_map(|it| it.rounds);
        entries.filter(|it| matches!(it, Entry::Played { .. })).count() / 2
    };
    files.iter().map(|(name, text)| (name.as_str(), games(text))).collect()
}

#[test]
fn a_long_event_sends_each_game_once_with_the_ratings_of_its_month() {
    let hall = Served::with_section(6, "--rounds 4 --time-control 90+30 --first-colour white");
    hall.all(&[
        "event --name Cup --city Riverside --federation ROU --chief-arbiter Example",
        "result-rules --schedule '2020-01-09, 2020-02-06, 2099-03-05, 2099-04-02'",
    ]);
    hall.all(&[
        "pair",
        "publish --start",
        "result 1 1-0",
        "result 2 1-0",
        "postpone 3 --to 2020-02-20",
    ]);
    hall.verb("report-ratings --dry-run").fails(1, "2020-01: all 4 players have no FIDE id");
    for player in 1..=6 {
        hall.done(&format!("change-player {player} --fide-id 10000{player} --reason list"));
    }
    assert_eq!(counted(&send(&hall, "")), [("cup-open-2020-01.trf", 2)]);
    assert_eq!(send(&hall, ""), []);

    hall.all(&["pair", "publish --start", "result 1 1-0", "result 2 1-0", "result 3 1-0"]);
    assert_eq!(counted(&send(&hall, "")), [("cup-open-2020-02.trf", 3)]);
    hall.done("result 3 1-0 --round 1");
    assert_eq!(counted(&send(&hall, "")), [("cup-open-2020-02-part2.trf", 1)]);

    hall.done("change-player 1 --rating 2222");
    hall.all(&["pair", "publish --start", "result 1 1-0", "result 2 1-0", "result 3 1-0"]);
    assert!(hall.done("report-ratings --dry-run").contains("due when the month is over"));
    let rating = |files: Vec<(String, String)>| {
        read(&files[0].1).tournament.players[0].rating.unwrap().get()
    };
    assert_eq!([send(&hall, "--early"), send(&hall, "--again 2020-01")].map(rating), [2222, 2490]);
    let working = hall.done("ratings --explain 1");
    assert!(working.contains("2020-01: Player 01 (1), rated 2490"), "{working}");
    assert!(working.contains("2099-03: Player 01 (1), rated 2222"), "{working}");
    assert!(hall.export("pgn --round 1").contains("Elo \"2490\""));

    hall.done("result 1 0-1 --round 1 --reason 'scoresheet says so'");
    let corrections = send(&hall, "");
    assert!(
        corrections.len() == 1 && corrections[0].1.contains("report 2020-01 has"),
        "{corrections:?}"
    );
    hall.done("forget-report 2020-02 --reason 'sent back'");
    assert_eq!(counted(&send(&hall, "")), [("cup-open-2020-02.trf", 3)]);
    let closing = hall.done(&format!("closing-file '{}'", hall.path().join("closing").display()));
    assert!(closing.contains("games have been sent") && !closing.contains(".trf"), "{closing}");
}

#[test]
fn a_knockout_reports_each_rate_apart_and_armageddon_not_at_all() {
    let hall = Served::with_section(2, "--system knockout --time-control 90+30");
    hall.all(&["pair", "publish --start"]);
    // Two standard games, two of rapid, two of blitz, and Armageddon.
    for game in 1..=7 {
        hall.done(&format!("result 1 {} --game {game}", if game <= 2 { "1/2-1/2" } else { "1-0" }));
    }
    let files = send(&hall, "--despite-faults");
    let expected = [("open-blitz.trf", 2), ("open-rapid.trf", 2), ("open-standard.trf", 2)];
    assert_eq!(counted(&files), expected);
    let codes = files.iter().map(|(_, text)| read(text).info.time_control_code);
    assert_eq!(codes.collect::<Vec<_>>(), ["180+2", "900+10", "5400+30"]);
    assert_eq!(hall.export("trf --rate rapid"), files[1].1);
    assert_eq!(
        hall.done(&format!("save trf '{}'", hall.path().join("cup.trf").display())).lines().count(),
        3
    );
    assert_eq!(hall.column("ratings", "games"), ["2", "2"]);

    let pgn = hall.export("pgn");
    for tag in ["[Round \"1.1.7\"]", "[TimeControl \"900+10\"]", "[BlackTimeControl \"240"] {
        assert!(pgn.contains(tag), "{tag} in {pgn}");
    }
}
