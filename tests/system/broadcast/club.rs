//! A club night on the site.

use serde_json::{Value, json};

use super::spectator::{json, site_in_a_folder, text};
use crate::support::hall::Served;

/// Players 1 and 2 are playing, 3 has given notice, 4 is on duty, and 5 has not come.
fn evening() -> Served {
    let hall = Served::with_section(5, "--preset club --system keizer");
    hall.all(&["absence 3", "absence 4 --kind duty", "check-in 1 2", "pair", "publish --start"]);
    hall
}

fn column(table: &Value, pointer: &str) -> Value {
    let mut rows = table["rows"].as_array().unwrap().clone();
    rows.sort_by_key(|row| row["player"].as_u64());
    rows.iter().map(|row| row.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_ladder_has_values_and_exact_scores_and_says_why_each_was_absent() {
    let hall = evening();
    hall.all(&["result 1 1/2-1/2", "enter 'Newcomer, Nia'"]);
    let table = json(&hall, "api/section/1/crosstable.json");
    let absences = json!([null, null, "excused", "on duty", "absent", "no member"]);
    assert_eq!(column(&table, "/rounds/0/absence"), absences);
    assert_eq!(column(&table, "/ladder/games"), json!([1, 1, 0, 0, 0, 0]));
    let (top, card) = (&table["rows"][0], format!("player/{}.html", table["rows"][0]["player"]));
    let (score, card) = (top["ladder"]["score"].as_str().unwrap(), text(&hall, &card));
    assert!(card.contains(&format!("The score is {score}")), "{card}");
    assert!(card.contains(&format!("has the value {}.", top["ladder"]["value"])), "{card}");
    assert!(!text(&hall, "section/1/round/1.html").contains("Newcomer"));
}

#[test]
fn the_working_of_a_score_has_no_hidden_name_and_no_delayed_result() {
    let hall = evening();
    hall.all(&["change-player 1 --name 'Acorn, Kim'", "hide Acorn", "delay 1h"]);
    let before = site_in_a_folder(&hall, "before");
    hall.done("result 1 1-0");
    assert!(site_in_a_folder(&hall, "during") == before);
    hall.done("release");
    let after = site_in_a_folder(&hall, "after");
    assert!(after["player/2.html"].contains("Kim A. (1)"));
    assert!(after.values().all(|text| !text.contains("Acorn")));
}
