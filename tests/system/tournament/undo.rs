//! The history, and taking its entries back.

use super::assert_has;
use crate::support::hall::Served;

fn everything(hall: &Served) -> [String; 3] {
    [hall.export("trf"), hall.done("players"), hall.done("pairings")]
}

#[test]
fn an_undo_shows_in_the_report_and_the_history_and_outlasts_a_restart() {
    let mut hall = Served::in_play(7);
    hall.next_round();
    hall.all(&["result 3 1-0", "enter Ada"]);
    let before = everything(&hall);
    for line in ["result 1 0-1 --round 1", "enter Ben --rating 2600", "re-pair --split 1"] {
        hall.done(&format!("{line} --reason test"));
        assert_ne!(everything(&hall), before, "{line}");
        assert_has(&hall.done("undo --reason test"), "Undid revision");
        assert_eq!(everything(&hall), before, "{line}");
    }
    hall.restart();
    assert_eq!(everything(&hall), before);
    let entry = &hall.rows("history 'Entered Ben'")[0];
    assert_eq!(entry["undone_by"].as_u64(), entry["revision"].as_u64().map(|it| it + 1));
}

#[test]
fn undoing_a_rounds_only_result_costs_nobody_a_bye() {
    let hall = Served::in_play(5);
    hall.done("result 1 1-0");
    let preview = hall.done("undo --dry-run");
    assert_eq!(preview.matches("has 0.0 (was 1.0)").count(), 1, "{preview}");
}

#[test]
fn the_history_is_searched_by_words_arbiter_or_reason_without_accents() {
    let hall = Served::with_section(2, "--rounds 3");
    hall.all(&["enter 'Șahist, Zoë'", "change-player sahist --rating 1900 --reason 'new list'"]);
    hall.deputy("Desk 2")("check-in 1").success();
    let change = ["Șahist, Zoë: rating 1900 (was none)"];
    assert_eq!(hall.column("history 'SAHIST, ZOE:'", "change"), change);
    assert_eq!(hall.column("history 'new list'", "change"), change);
    assert_eq!(hall.column("history 'desk 2'", "change")[0], "Checked in Player 01");
}
