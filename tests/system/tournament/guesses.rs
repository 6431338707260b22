//! Where the hall could guess what an arbiter means, and must not.

use super::assert_has;
use crate::support::hall::Served;

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8";

#[test]
fn a_ruling_that_has_changed_since_a_script_saw_it_is_shown_and_not_given() {
    let hall = Served::in_play(6);
    let deputy = hall.deputy("Desk");
    hall.all(&[&format!("moves 1 '{SHUFFLE}'"), "claim 1 white repetition", "alert 1"]);
    deputy(&format!("moves 1 '{SHUFFLE}'")).success();
    hall.verb("accept 1").fails(1, "the proposal is now “The claim is correct");
    assert_eq!(hall.column("pairings", "result")[0], "null");
    assert_has(&hall.done("accept 1"), "1/2-1/2");

    // The chief has never seen this one, and so stands on what it proposed when it was raised.
    for verb in [
        &format!("moves 2 '{SHUFFLE}'"),
        "claim 2 white repetition",
        &format!("moves 2 '{SHUFFLE}'"),
    ] {
        deputy(verb).success();
    }
    hall.verb("overrule 2 0").fails(1, "the game has moved on");

    hall.all(&[&format!("moves 3 '{SHUFFLE}'"), "claim 3 white repetition"]);
    assert_has(
        &hall.told(&format!("moves 3 '{SHUFFLE}'")),
        "Alert 3 now proposes: The claim is correct",
    );
    hall.done("accept 3");
}

#[test]
fn a_verb_with_a_section_stays_in_it() {
    let hall = Served::in_play(4);
    hall.all(&["add-section B --rounds 3"]);
    for verb in ["enter Ash", "enter Elm", "pair", "publish --start", "result 1 1-0"] {
        hall.done(&format!("{verb} --section B"));
    }
    hall.all(&["result 1 1-0 --section Open", "flag 2 white --section Open"]);
    assert_has(&hall.done("undo --section B"), "B round 1 board 1");
    assert_eq!(hall.column("pairings --section Open", "result")[0], "1-0");

    let revision = &hall.column("history 1-0", "revision")[1];
    hall.verb(&format!("undo {revision} --section B")).fails(1, "is not of B");
    hall.verb("dismiss 1 --section B").fails(3, "alert 1 is of Open");
    hall.verb("site-folder public --section B").fails(3, "the site holds every section");
}

#[test]
fn a_board_is_explained_as_it_was_paired_whatever_came_later() {
    let hall = Served::in_play(8);
    hall.next_round();
    let explained = || ["explain-board 2", "explain-board 1 --round 1"].map(|verb| hall.done(verb));
    let printed = || {
        let file = hall.path().join("why.html");
        hall.done(&format!("print explanation '{}' --board 2 --replace", file.display()));
        let page = std::fs::read_to_string(file).unwrap();
        page[page.find("<h2").unwrap()..]
            .lines()
            .filter(|it| it.contains("Player 0"))
            .collect::<String>()
    };
    let before = (explained(), printed());
    hall.all(&["result 1 0-1 --round 1 --reason scoresheet", "change-player 8 --rating 2700"]);
    assert_eq!((explained(), printed()), before);

    hall.all(&["enter 'Late, Lou' --rating 2600", "enter 'Later, Max'", "pair-late Lou Max"]);
    assert!(hall.done("explain-board 2").ends_with(before.0[0].split_once('\n').unwrap().1));
    assert_has(&hall.done("explain-board 5"), "Late, Lou was entered after round 2 was paired.");
    assert_has(&hall.done("explain-player Max"), "Later, Max was entered after");
}

#[test]
fn the_public_and_the_arbiter_have_the_same_standings_half_way_through_a_double_round() {
    let hall = Served::with_section(5, "--preset blitz --rounds 3 --double-rounds");
    hall.all(&["pair", "publish --start", "result 1 1-0", "result 2 1-0"]);
    let response = hall.get("/api/section/1/standings.json");
    let public: serde_json::Value =
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
    let table = |rows: &[serde_json::Value], points: &str| -> Vec<_> {
        rows.iter()
            .map(|row| (row["rank"].clone(), row["name"].clone(), row[points].as_f64()))
            .collect()
    };
    assert_eq!(
        table(public["rows"].as_array().unwrap(), "points"),
        table(&hall.rows("standings"), "PTS")
    );
}

#[test]
fn the_same_ban_twice_is_one_ban() {
    let hall = Served::with_section(4, "--rounds 3");
    hall.done("keep-apart 1 3");
    assert_has(&hall.done("keep-apart 3 1 --rounds 1-2"), "Nothing to change");
}
