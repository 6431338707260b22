//! Presets, the registration desk, and players who come late or leave.

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ByeKind, ChangePlayer, Pay, PlayerDetails, SetBye, day_action};
use tempfile::TempDir;
use tonic::Code;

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
fn a_first_check_in_after_round_1_does_not_drop_everybody_else() {
    Served::in_play(4).verb("check-in 1").fails(1, "began without check-in");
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
fn a_bye_beyond_the_regulations_needs_a_reason() {
    let hall = Served::with_section(4, "--preset classical --rounds 7");
    hall.done("bye 1 2");
    hall.verb("bye 1 3").fails(3, "more half-point byes than the 1");
    hall.verb("bye 2 6").fails(3, "no points for a bye after round 5");
    hall.all(&["bye 2 6 zero", "bye 1 3 --reason unwell"]);
}

#[test]
fn a_bare_namesake_is_entered_with_a_warning() {
    let hall = Served::with_section(2, "--rounds 3");
    assert_has(&hall.told("enter 'player 01'"), "Someone of the same name is already entered");
    hall.done("enter 'Rookery, Ada' --fide-id 99000001");
    assert_eq!(hall.verb("enter 'Rookery, Ada' --fide-id 99000002").stderr, "");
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
fn a_late_entry_in_round_1_meets_the_bye_or_another_latecomer() {
    let hall = Served::in_play(7);
    hall.done("result 1 1-0");
    assert_has(&hall.told("enter Ada --rating 2600"), "pair-late seats them in round 1");
    assert_has(&hall.told("pair-late Ada"), "Tell: ");
    hall.all(&["enter Ben", "enter Cem", "pair-late Ben Cem"]);
    let pairs = hall.pairs("");
    assert_eq!(pairs[..3], ["01-04", "05-02", "03-06"]);
    assert!(["Ada-07", "07-Ada"].contains(&&*pairs[3]), "{pairs:?}");
    assert!(["Ben-Cem", "Cem-Ben"].contains(&&*pairs[4]), "{pairs:?}");
    assert_eq!(hall.column("pairings", "table"), ["1", "2", "3", "4", "5"]);
    hall.verb("pair-late Ada").fails(1, "Ada is already in round 1");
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
fn a_wrong_namesake_is_corrected_and_renumbers_nobody_from_round_4_on() {
    let hall = Served::with_section(10, "--rounds 6 --first-colour white");
    hall.all(&["pair", "publish"]);
    hall.next_round();
    hall.done("change-player 'Player 10' --name 'Player 10b' --fide-id 99000010 --rating 2485");
    assert_eq!(hall.figure("players", "Player 10b", "start"), "2");
    assert_eq!(hall.column("card 'Player 10b'", "name")[0], "Player 05");
    hall.next_round();
    hall.next_round();
    let told = hall.told("change-player 'Player 09' --rating 2700");
    assert_has(&told, "The pairing numbers stay as they are");
    assert_eq!(hall.figure("players", "Player 09", "start"), "10");
}

#[test]
fn a_withdrawal_after_publication_is_a_forfeit_and_the_two_may_meet_later() {
    let hall = Served::with_section(2, "--rounds 3 --first-colour white");
    hall.all(&["enter Ada", "enter Ben", "pair", "publish", "withdraw Ada"]);
    assert_eq!(hall.pairs(""), ["01-Ada", "Ben-02"]);
    assert_eq!(hall.column("pairings", "result"), ["+/-", "null"]);
    hall.all(&["result 2 1-0", "withdraw Ben", "pair", "publish"]);
    hall.finish_round();
    hall.all(&["bring-back Ada", "withdraw 'Player 02'"]);
    assert_eq!(hall.column("pairings --round 1", "result"), ["+/-", "1-0"]);
    assert!(!hall.done("pair").contains("Warning"));
    // Round 1 gave Player 01 no colour, so they are due the other than in round 2.
    let had_white = hall.pairs("--round 2") == ["01-02"];
    assert_eq!(hall.pairs(""), [if had_white { "Ada-01" } else { "01-Ada" }]);
}

#[test]
fn a_game_that_has_begun_is_forfeited_only_when_the_arbiter_says_so() {
    let hall = Served::in_play(4);
    assert_has(&hall.told("withdraw 3"), "still needs its result");
    hall.done("withdraw 3 --forfeit");
    assert_eq!(hall.column("pairings", "result"), ["+/-", "null"]);
}

#[test]
fn someone_withdrawn_by_mistake_comes_back_with_their_games() {
    let hall = Served::in_play(6);
    hall.next_round();
    let (report, pairs) = (hall.export("trf"), hall.pairs(""));
    hall.done("withdraw 'Player 01'");
    assert_ne!(hall.export("trf"), report);
    hall.done("bring-back 'Player 01'");
    assert_eq!((hall.export("trf"), hall.pairs("")), (report, pairs));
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

#[tokio::test]
async fn two_desks_that_change_one_entry_are_shown_both_changes() {
    let hall = Served::with_section(2, "--rounds 3");
    let (desk, session) = (hall.done("invite chief 'Desk 2'"), hall.session().await);
    let seen = hall.records_when(|_| true).await.revision;
    for line in ["change-player 1 --rating 2495", "bye 2 1 zero", "pay 2 10"] {
        flagfall(words(&format!("hall --join {} {line}", desk.trim()))).success();
    }
    let details = PlayerDetails { name: "Player 01".into(), rating: 2499, ..Default::default() };
    let cases: [(Action, &[&str]); 3] = [
        (
            Action::ChangePlayer(ChangePlayer { player: 1, details: Some(details), section: 0 }),
            &["Desk 2 changed this first", "rating 2495", "Yours would be", "rating 2499"],
        ),
        (
            Action::SetBye(SetBye { player: 2, round: 1, kind: ByeKind::Half.into() }),
            &["zero-point bye", "half-point bye"],
        ),
        (day_action::Action::Pay(Pay { player: 2, amount: Some(1000) }).into(), &["paid 10.00"]),
    ];
    let journal = hall.journal();
    for (action, parts) in cases {
        let refusal = session.execute(action, seen, "").await.unwrap_err();
        assert_eq!(refusal.code(), Code::Aborted, "{refusal}");
        parts.iter().for_each(|part| assert_has(refusal.message(), part));
    }
    assert_eq!(hall.journal(), journal);
}

#[test]
fn a_withdrawal_says_what_becomes_of_the_bye() {
    let hall = Served::in_play(5);
    assert_has(&hall.told("withdraw 5"), "Player 05 keeps the bye of round 1");
    hall.done("enter Ada");
    assert_has(&hall.told("pair-late Ada"), "Player 05 has withdrawn, and loses the bye.");
}
