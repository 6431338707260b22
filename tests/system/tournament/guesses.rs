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
fn a_change_of_regulations_names_the_published_rounds_that_it_would_pair_otherwise() {
    let hall = Served::unstarted();
    let file = hall.file("cut.trf", ROUNDS_CUT);
    hall.all(&[&format!("import-trf {file} --name Open"), "pair", "publish"]);
    assert!(!hall.told("change-section --rounds 5 --reason weather").contains("Warning"));
    let told = hall.told("change-section --rounds 3 --reason weather");
    assert_has(&told, "round 3, now the last, would be paired otherwise");
}

#[test]
fn the_same_ban_twice_is_one_ban() {
    let hall = Served::with_section(4, "--rounds 3");
    hall.done("keep-apart 1 3");
    assert_has(&hall.done("keep-apart 3 1 --rounds 1-2"), "Nothing to change");
}

/// Two rounds of seven, after which a topscorer's colour decides the third only if it is the last.
const ROUNDS_CUT: &str = "\
012 Aue Open
042 2027/01/09
122 90+30
XXR 7
XXC white1
001    1 m    Quarn, Lisbet                     2200 NZL     4390001 1990/01/01  0.0    1     5 w 0     6 b 0
001    2 m    Dorve, Marten                     2140 NZL     4390002 1990/01/01  1.0    2     6 b 1     5 w 0
001    3 m    Grell, Mats                       2080 NZL     4390003 1990/01/01  0.0    3     7 w 0     8 b 0
001    4 m    Holm, Ivo                         2020 NZL     4390004 1990/01/01  1.0    4     8 b 1     7 w 0
001    5 m    Ferrit, Noa                       1960 NZL     4390005 1990/01/01  2.0    5     1 b 1     2 b 1
001    6 m    Jasko, Pia                        1900 NZL     4390006 1990/01/01  1.0    6     2 w 0     1 w 1
001    7 m    Kelv, Ove                         1840 NZL     4390007 1990/01/01  2.0    7     3 b 1     4 b 1
001    8 m    Lurn, Sade                        1780 NZL     4390008 1990/01/01  1.0    8     4 w 0     3 w 1
";
