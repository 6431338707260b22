//! The way from typed words to the hall and back, for verbs and options that no other test uses.
//! The rules behind them are tested in `crates/event`.

use crate::support::hall::Served;

/// Runs each line, and checks its exit code and a part of what it prints.
#[track_caller]
pub(crate) fn run(hall: &Served, steps: &[(&str, i32, &str)]) {
    for &(line, code, part) in steps {
        let run = hall.verb(line);
        let printed = run.stdout + &run.stderr;
        assert!(
            run.code == Some(code) && printed.contains(part),
            "{line}: {:?}\n{printed}",
            run.code
        );
    }
}

#[test]
fn sections_entries_and_drafts() {
    let hall = Served::with_section(10, "--preset classical --rounds 7 --first-colour white");
    run(
        &hall,
        &[
            ("add-section Closed --system round-robin", 0, "Added section Closed"),
            ("remove-section --section Closed", 0, "Removed section Closed"),
            (
                "site-address https://chess.example/open/",
                0,
                "address is https://chess.example/open/",
            ),
            ("varma-groups", 0, "each federation draws from one group"),
            ("bye 1 2", 0, "Gave Player 01 a half-point bye in round 2"),
            ("bye 1 3", 3, "more half-point byes than the 1"),
            ("bye 2 6", 3, "no points for a bye after round 5"),
            ("enter 'player 01'", 0, "Someone of the same name is already entered"),
            ("remove-player 11", 0, "Removed player 01"),
            ("pair", 0, "Paired Open round 1: 5 boards"),
            ("swap-colours 1 --reason 'fixed seat'", 0, "gave Player 06 White on board 1"),
            ("discard", 0, "Discarded the draft of Open round 1"),
        ],
    );
}

#[test]
fn a_stale_draft() {
    let hall = Served::in_play(6);
    hall.all(&["result 1 1-0", "result 2 1-0"]);
    run(
        &hall,
        &[
            ("pair", 1, "round 1 has no result on board 3;"),
            ("pair --unfinished-as-draws", 0, "count as draws here"),
            ("result 1 0-1 --round 1 --dry-run", 0, "The draft of round 2 must be paired again."),
            ("result 1 0-1 --round 1 --reason 'scoresheet says so'", 0, "0-1, was 1-0"),
            (
                "history was --format csv",
                0,
                "(Player 01 - Player 04): 0-1, was 1-0\",scoresheet says so",
            ),
            ("status", 0, "pair round 2 again: the draft is out of date"),
            ("publish --even-if-stale", 3, "give a reason with --reason"),
            ("next", 0, "count as draws here"),
            ("result 2 none --round 1 --reason slip", 0, "no result, was 1-0"),
            ("publish --even-if-stale --reason 'already on the wall'", 0, "Published Open round 2"),
            ("status", 0, "no result yet: Open round 1 board 2"),
        ],
    );
}

#[test]
fn a_published_round_that_changes() {
    let hall = Served::in_play(8);
    let page = hall.path().join("page.html");
    run(
        &hall,
        &[
            ("re-pair", 1, "no board of round 1"),
            ("re-pair --split 1 --reason family", 0, "Tell: "),
            (&format!("print pairings '{}'", page.display()), 0, "Wrote "),
            ("undo --dry-run", 0, "Player 01 (table 1, White)"),
            ("re-pair 1 5 --reason 'both agree'", 0, "Player 05 (table "),
            ("played 2 3 --reason 'wrong board'", 0, "as played: board 2 Player 02 - Player 03"),
            ("undo 999", 3, "no revision 999"),
        ],
    );
    assert!(std::fs::read_to_string(page).unwrap().contains("evision 2"));
}

#[test]
fn calls_to_a_board() {
    let hall = Served::in_play(8);
    hall.all(&["moves 1 'e4 e5'", "moves 2 'e4 e5'", "moves 3 'e4 e5'", "moves 4 'e4 e5'"]);
    run(
        &hall,
        &[
            ("illegal-move 1 white --played e1-e3", 0, "Black gets 2 minutes"),
            ("accept 1", 0, "Black gets 2 minutes"),
            ("penalties --format csv", 0, "Player 01,1,1,illegal-move,1,"),
            ("withdraw-penalty 1 --reason slip", 0, "Black is docked 2 minutes"),
            ("misconduct 2 black refusal", 0, "Alert 3 at table 2"),
            ("alert 3", 0, "\n1. "),
            ("dismiss 9", 3, "see `alerts`"),
            ("touch 3 g1", 0, "Ne2, Nf3 or Nh3"),
            ("irregularity 3 board-turned", 0, "Copy the position"),
            ("disturbance 3 white 3m", 0, "White gets 3 minutes"),
            ("offer 3 black", 0, "Black offers a draw"),
            ("offer 3", 0, "The draw offer is refused"),
            ("pause 3", 0, "Pause the clock"),
            ("protest 3 white noise", 0, "Alert 7 at table 3"),
            ("resume 3", 3, "until its protest is decided"),
            ("adjourn 4 Sunday --sealed '2. Cf3'", 0, "The game is adjourned"),
            ("open-envelope 4 --sealed Ke2", 3, "not the move that was typed in"),
            ("open-envelope 4 --language french", 0, "Play 2.Nf3"),
        ],
    );
}

#[test]
fn claims_under_the_laws_that_a_section_has_chosen() {
    let hall = Served::with_section(8, "--rounds 1 --time-control '25 min'");
    hall.all(&[
        "set-laws --edition 2009 --regime rapid --no-draw-before 30",
        "pair",
        "publish --start",
    ]);
    hall.all(&["moves 1 'e4 e5'", "moves 2 'e4 e5 Nf3 Nc6'", "moves 3 'e4 e5'"]);
    run(
        &hall,
        &[
            ("flag 1 white", 0, "Say nothing; play goes on"),
            ("flag 1 white --claimed", 0, "White overstepped"),
            ("claim 4 white quickplay", 0, "is postponed"),
            ("result 2 1/2-1/2", 3, "The regulations ask for 30 moves each"),
            ("set-laws --regime blitz --agreed-draws no --reason announced", 0, "agreed draws no"),
            ("illegal-move 2 black --number 1", 3, "write 1... for it"),
        ],
    );
    let blitz = Served::in_play(4);
    blitz.all(&["set-laws --edition 2009 --regime blitz --reason announced", "moves 1 'e4 e5'"]);
    run(
        &blitz,
        &[
            ("illegal-move 1 white --played f1-f3 --claimed --answered", 0, "The move stands"),
            (
                "illegal-move 1 white --played f1-f3 --claimed",
                0,
                "first illegal move ends the game",
            ),
        ],
    );
}
