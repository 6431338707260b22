//! A Swiss from a spreadsheet to the table.

use super::{listed, with_teams};
use crate::tournament::assert_has;

#[test]
fn a_swiss_runs_from_a_squad_list_to_the_table() {
    let hall =
        with_teams(5, "--preset team-swiss --rounds 3 --first-colour white --match-points 3,1,0");
    assert_eq!(
        listed(&hall, "teams", &["start", "name", "rating"])[..2],
        ["1 Ash 2375", "2 Birch 2275"]
    );
    hall.all(&["pair", "publish", "line-up ash --rest 2", "line-up Birch 1 2 3 -"]);
    assert_eq!(
        listed(&hall, "pairings", &["first", "second"]),
        ["Ash Cedar", "Elm Birch", "Oak null"]
    );
    assert_eq!(hall.column("line-ups --missing", "team"), ["Cedar", "Elm"]);
    hall.verb("result 1.1 1-0").fails(1, "the line-ups are not out");
    hall.done("start");

    // Ash has Black on board 4, whichever team names the match.
    let told = hall.told("match-result cedar 1 ½ 0 1");
    assert_has(&told, "Ash, E (Ash, Black)  1-0  Cedar, D (Cedar, White)");
    assert_has(
        &told,
        "from the side of Ash: board 1 1-0; board 2 1/2-1/2; board 3 0-1; board 4 1-0",
    );
    assert_has(&told, "Ash 2½-1½ Cedar");
    assert_has(&hall.export("pgn"), "[White \"Cedar, D\"]\n[Black \"Ash, E\"]\n[Result \"0-1\"]");
    let told = hall.told("result 2.2 1-0");
    assert_has(&told, "Birch, B (Birch, White)  1-0  Elm, B (Elm, Black)");
    hall.verb("result 2.4 1-0").fails(1, "Birch has nobody there");
    hall.done("match-result 2 0 . =");
    let scores = listed(&hall, "matches", &["first_score", "second_score", "state"]);
    assert_eq!(scores[..2], ["2.5 1.5 finished", "1.5 2.5 finished"]);

    hall.all(&["pair", "forbid Ash Birch --reason 'one club'"]);
    assert_eq!(hall.column("pairings", "match"), ["1", "2", "null"]);
    assert!(
        listed(&hall, "pairings", &["first", "second"])
            .iter()
            .all(|it| !(it.contains("Ash") && it.contains("Birch")))
    );
    assert_has(&hall.done("explain-player Oak"), "Oak");
    hall.done("adjust-team Birch --match-points -1 --reason appeal");
    assert_eq!(hall.column("standings", "name")[..3], ["Ash", "Birch", "Oak"]);
    assert_has(&hall.told("standings --explain Ash"), "Cedar");
}

#[test]
fn with_no_legal_pairing_the_refusal_names_the_verb_that_pairs_by_hand() {
    let hall = with_teams(2, "--system olympiad --rounds 2");
    hall.all(&["pair", "publish --start", "match-result 1 1111"]);
    hall.verb("pair").fails(1, "with the verb force");
    assert_has(&hall.done("force Ash Birch --reason 'only two came'"), "Warning: ");
    hall.done("publish");
    assert_eq!(hall.column("matches", "state"), ["awaits line-ups"]);
}
