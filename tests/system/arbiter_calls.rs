//! What an arbiter is called to at a table that has no e-board.

use crate::support::hall::{Served, wait_for};

/// Round 1 is in play under these Laws, and board 1 has had 1.e4 e5.
fn hall_under(laws: &str) -> Served {
    let hall = Served::in_play(4);
    hall.done(&format!("set-laws {laws} --reason announced"));
    assert!(hall.done("moves 1 '1. e4 e5'").contains("1.e4 to 1...e5 typed in"));
    hall
}

fn accept(hall: &Served, alert: u32) {
    let proposes = || hall.done(&format!("alert {alert}")).contains("Proposed: ").then_some(());
    wait_for("the search for a mate", proposes);
    hall.done(&format!("accept {alert}"));
}

#[test]
fn a_flag_a_resignation_an_absence_and_an_agreement_each_lead_to_their_result() {
    let calls = [
        ("flag 1 white", 0, "0-1"),
        ("resign 1 black", 0, "1-0"),
        ("agree 1", 0, "1/2-1/2"),
        ("absent 2 black --late 5m", 1, "+/-"),
    ];
    for (call, board, result) in calls {
        let hall = hall_under("--edition 2023");
        let said = hall.done(call);
        assert!(said.contains(" proposes: ") || said.contains("Undecided"), "{said}");
        accept(&hall, 1);
        assert_eq!(hall.column("boards", "state")[board], result, "{call}");
    }
}

#[test]
fn guideline_i_2_the_envelope_is_printed_without_its_move_and_an_adjournment_can_be_cancelled() {
    let hall = hall_under("--edition 2005");
    hall.done("adjourn 1 'Sunday 9:00' --sealed Cf3 --language french");
    let page = hall.path().join("envelope.html");
    hall.done(&format!("print envelope '{}' --board 1", page.display()));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("Sunday 9:00") && page.contains("Player 01") && !page.contains("Cf3"));

    hall.done("decide 1 --play-on --back-to 1... --reason 'adjourned by mistake'");
    assert_eq!(hall.rows("game 1").len(), 1);
    hall.verb("open-envelope 1").fails(1, "the game is not adjourned");
}

#[test]
fn laws_that_are_set_as_they_stand_change_nothing() {
    assert!(Served::in_play(2).done("set-laws --agreed-draws").contains("Nothing to change"));
}

#[test]
fn with_no_hall_running_a_search_that_a_ruling_starts_is_finished() {
    let mut hall = hall_under("--edition 2023");
    hall.kill();
    hall.all(&["moves 2 'e4 e5'", "illegal-move 2 white --two-hands"]);
    hall.all(&["illegal-move 2 white --played e1-e3", "accept 1", "accept 2"]);
    assert_eq!(hall.column("pairings", "result")[1], "0-1");
}

#[test]
fn a_verb_of_the_whole_event_refuses_a_section() {
    let hall = Served::in_play(4);
    hall.verb("invite deputy Desk --section Open").fails(3, "--only-section");
    hall.verb("pause-hall --section Open").fails(3, "every game");
}
