//! Presets, the registration desk, and players who come late or leave.

use tempfile::TempDir;

use super::assert_has;
use crate::support::flagfall;
use crate::support::hall::{Served, words};

#[test]
fn a_preset_begins_an_event_in_an_empty_folder() {
    let folder = TempDir::new().unwrap();
    let verb = |line| flagfall(words(&format!("hall --data '{}' {line}", folder.path().display())));
    verb("new-event Riverside --preset blitz --rounds 13").success();
    verb("new-event Again").fails(1, "this folder has its event");
    for preset in ["classical", "round-robin", "rapid", "school"] {
        let line = format!("hall --data '{}' add-section", folder.path().display());
        flagfall(words(&format!("{line} {preset} --preset {preset}"))).success();
    }
    let sections = verb("sections --format csv").success();
    for row in [
        "Open,dutch,13,3+2,",
        "classical,dutch,9,90+30,",
        "round-robin,round-robin,,90+30,",
        "rapid,dutch,7,15+10,",
        "school,dutch,5,15+5,",
    ] {
        assert_has(&sections, row);
    }
    assert_has(&verb("add-section Club --rounds 5 --time-control 60+10").stderr, "no title norm");
}

#[test]
fn only_those_whom_a_desk_has_checked_in_are_paired() {
    let hall = Served::with_section(6, "--rounds 3 --first-colour white");
    hall.all(&["result-rules --fee 25", "player-record 1 --fee 0"]);
    let desk = hall.deputy("Desk 2");
    desk("check-in 1").success();
    assert_has(&desk("check-in 2 --pay").success(), "Player 02: paid 25.00");
    assert_has(&hall.done("check-in 2 --pay"), "Nothing to change");
    hall.all(&["check-in 3", "pay 3 10", "check-in 5", "check-in 6", "check-in 6 --undo"]);
    assert_has(&hall.done("fees --format csv"), "Open,6,4,125.00,35.00,90.00");
    assert_has(&hall.done("problems --format csv"), "4,Player 04,not checked in");

    assert_has(&hall.done("pair"), "Not checked in, and so left out: Player 04; Player 06.");
    assert_eq!(hall.pairs(""), ["01-03", "05-02"]);
    hall.done("check-in --all");
    hall.verb("publish").fails(1, "pair it again");
    hall.done("pair");
    assert_eq!(hall.pairs(""), ["01-04", "05-02", "03-06"]);
}

#[test]
fn a_player_moves_between_sections_with_details_and_payment() {
    let hall = Served::with_section(3, "--rounds 7");
    hall.all(&["add-section Minor --rounds 5 --open-to U1800", "pay 'Player 02' 20"]);
    hall.all(&[
        "bye 'Player 02' 2",
        "bye 'Player 02' 6",
        "change-player 'Player 02' --move-to Minor",
    ]);
    let moved = &hall.rows("players --section Minor")[0];
    assert_eq!((&moved["name"], &moved["rating"]), (&"Player 02".into(), &2480.into()));
    let byes = moved["absent"].as_str().unwrap();
    assert!(byes.contains('2') && !byes.contains('6'), "{byes}");
    assert_eq!(hall.column("fees", "paid"), ["0.0", "20.0", "20.0"]);
    assert_has(&hall.done("problems --section Minor"), "wrong section: this one is for U1800");
}

#[test]
fn an_estimated_rating_sets_the_start_number_and_nothing_else() {
    let hall = Served::with_section(3, "--rounds 3 --first-colour white");
    hall.all(&["enter Newcomer", "player-record Newcomer --estimated-rating 2485"]);
    assert_eq!(hall.figure("players", "Newcomer", "start"), "2");
    hall.done("undo");
    assert_eq!(hall.figure("players", "Newcomer", "start"), "4");
    hall.all(&["player-record Newcomer --estimated-rating 2485", "pair", "publish"]);
    hall.finish_round();
    assert_eq!(hall.pairs(""), ["01-02", "03-Newcomer"]);
    assert_eq!(hall.figure("ratings", "Player 03", "games"), "0");
    assert!(!hall.export("trf").contains("2485"));
}

#[test]
fn a_later_entry_scores_nothing_for_missed_rounds_and_history_follows_the_player() {
    let hall = Served::in_play(6);
    hall.finish_round();
    hall.all(&["enter Ada --rating 2600", "enter Ben --rating 2000", "bye Ben 1 half"]);
    assert_eq!(hall.figure("players", "Player 01", "start"), "2");
    assert_eq!(["Ada", "Ben", "Player 01"].map(|name| hall.points(name)), ["0.0", "0.5", "1.0"]);
    assert_eq!(hall.column("card 'Player 01'", "name"), ["Player 04"]);
    hall.all(&["pair", "publish"]);
    assert_eq!(hall.pairs("").len(), 4);
    assert!(hall.on_report("check").success().ends_with("2 rounds checked, 0 differ\n"));
}

#[test]
fn no_shows_are_listed_to_drop_or_keep() {
    let hall = Served::in_play(6);
    hall.all(&["result 1 +/-", "result 2 -/-", "result 3 1-0"]);
    assert_eq!(hall.column("no-shows", "name"), ["Player 02", "Player 04", "Player 05"]);
    hall.verb("no-shows --drop --keep 1").fails(3, "Player 01 did not forfeit the latest round");
    hall.done("no-shows --drop --keep 4");
    assert_has(&hall.done("pair"), "did not come to the last round: Player 04.");
    assert_eq!(hall.pairs("").len(), 2);
}
