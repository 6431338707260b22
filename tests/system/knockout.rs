//! Knockouts, play-offs and finals, from typed words to the hall and back.

use crate::support::hall::Served;
use crate::verbs::run;

#[test]
fn a_match_goes_down_to_bids_and_no_result_lands_on_a_game_by_accident() {
    let stages = "--stages '2 x 25+10, then Armageddon by bids at 4+2'";
    let hall = Served::with_section(3, &format!("--preset knockout --first-colour white {stages}"));
    hall.all(&["next", "publish --start"]);
    run(
        &hall,
        &[
            ("result 1 1/2", 0, "has White in game 2 (25+10)"),
            ("result 1 1/2", 3, "add --game 2 for the next game"),
            ("result 1 1-0 --reason slip", 3, "game 1 on board 1 may be what this corrects"),
            ("result 1 1/2 --game 2", 0, "1-1. Armageddon is next"),
            ("bids 1 3:10 3 2:45", 1, "Player 01 has no published match"),
            ("bids 2 3:10 3 2:45", 0, "Player 03"),
            ("result 1 1/2 --game 3", 0, "Player 03 wins the match"),
        ],
    );
    assert_eq!(hall.column("pairings --all-games", "game"), ["1", "2", "3"]);
    hall.all(&["next", "publish --start", "award-match 1 --reason 'opponent is ill'"]);
    assert_eq!(hall.column("bracket", "winner"), ["Player 01", "Player 03", "Player 01"]);
    let tree = [
        " Semi-finals        Final              Winner",
        " 1 Player 01 ─────┐",
        "                  ├ Player 01 ───────┐",
        "   bye ───────────┘                  │",
        "                                     ├ Player 01",
        " 2 Player 02 ─────┐                  │ awarded",
        "                  ├ Player 03 ───────┘",
        " 3 Player 03 ─────┘ 1-1, ½-½",
    ];
    assert_eq!(hall.done("bracket").lines().collect::<Vec<_>>(), tree);
}

#[test]
fn a_name_means_the_play_off_while_that_lasts() {
    let hall = Served::with_section(2, "--rounds 1");
    hall.all(&["next", "publish --start", "result 1 1/2", "next"]);
    hall.done("start-play-off --stages 'sudden death at 3+2' --name Decider");
    hall.all(&["next --section Decider", "publish --start --section Decider"]);
    hall.done("colours 'Player 02' --reason 'lot at the board'");
    assert_eq!(hall.column("pairings --section Decider", "white"), ["Player 02"]);
    hall.done("result 1 1-0 --section Decider");
    assert_eq!(hall.column("standings --section Open", "name"), ["Player 02", "Player 01"]);
}

#[test]
fn finals_are_filled_from_the_groups() {
    let hall = Served::with_section(4, "--rounds 1");
    hall.all(&["next", "publish --start", "result 1 1-0", "result 2 0-1", "next"]);
    hall.done("add-section Finals --preset knockout --stages club-cup");
    hall.done("fill-section Open --places 1-2 --section Finals");
    assert_eq!(hall.rows("players --section Finals").len(), 2);
    run(&hall, &[("change-section --third-place --section Open", 3, "--system knockout")]);
}
