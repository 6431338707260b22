//! The history, and taking its entries back.

use flagfall_proto::v1::{ByeKind, SetBye, Undo, command, day_action};

use super::assert_has;
use crate::support::hall::Served;

fn everything(hall: &Served) -> [String; 3] {
    [hall.export("trf"), hall.done("players"), hall.done("pairings")]
}

#[test]
fn undo_restores_the_event_and_adds_an_entry() {
    let mut hall = Served::in_play(7);
    hall.next_round();
    hall.all(&["result 3 1-0", "enter Ada"]);
    let before = everything(&hall);
    for line in [
        "result 1 0-1 --round 1",
        "result 1 +/-",
        "enter Ben --rating 2600",
        "remove-player Ada",
        "change-player 4 --rating 2700",
        "bye 2 4",
        "withdraw 1 --forfeit",
        "pair-late Ada",
        "re-pair --split 1",
        "colours-played 3",
        "adjust-points 3 0.5",
        "postpone 2 --to 2027-01-12",
        "change-section --rounds 6",
    ] {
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
fn undoing_a_new_pairing_needs_a_reason_and_says_whom_to_tell() {
    let hall = Served::in_play(6);
    hall.all(&["enter Ada", "enter Ben", "pair-late Ada Ben"]);
    assert_has(&hall.done("undo --dry-run"), "Ada (no game)");
    hall.done("re-pair --split 1 --reason siblings");
    hall.verb("undo").fails(3, "players have seen this pairing");
    assert_has(&hall.told("undo --reason cousins"), "Player 01 (table 1, ");
}

#[test]
fn undoing_a_rounds_only_result_costs_nobody_a_bye() {
    let hall = Served::in_play(5);
    hall.done("result 1 1-0");
    let preview = hall.done("undo --dry-run");
    assert_eq!(preview.matches("has 0.0 (was 1.0)").count(), 1, "{preview}");
}

#[test]
fn an_entry_that_a_later_one_depends_on_stays() {
    let hall = Served::in_play(4);
    hall.finish_round();
    let revision = hall.column("history 'board 1'", "revision").remove(0);
    hall.all(&["pair", "publish"]);
    hall.verb(&format!("undo {revision}")).fails(1, "(Published Open round 2");
    hall.verb("undo").fails(3, "players have seen this pairing");
    hall.all(&["undo --reason early", &format!("undo {revision}")]);
    assert_eq!(hall.column("pairings --round 1", "result"), ["null", "1-0"]);
    hall.verb(&format!("undo {revision}")).fails(1, "was undone by revision");
    hall.verb("undo 999").fails(3, "no revision 999");
}

#[tokio::test]
async fn a_publication_cannot_be_undone_once_a_game_has_moves() {
    let hall = Served::in_play(4);
    hall.board(1).await.play("e2e4").await;
    hall.verb("undo").fails(1, "already has moves");
}

#[test]
fn a_deputy_undoes_only_their_own_work() {
    let hall = Served::in_play(6);
    let deputy = hall.deputy("Desk 2");
    deputy("result 1 1-0").success();
    deputy("result 2 1-0").success();
    hall.done("result 3 1-0");
    let revision = |board| hall.column(&format!("history 'board {board}'"), "revision").remove(0);
    deputy(&format!("undo {}", revision(3))).fails(3, "only the chief");
    deputy("undo").success();
    hall.verb(&format!("undo {}", revision(1))).fails(3, "was made by Desk 2");
    assert_eq!(hall.column("pairings", "result"), ["1-0", "null", "1-0"]);
}

#[tokio::test]
async fn an_undo_or_a_bye_is_stopped_by_what_its_own_join_code_did_unseen() {
    let hall = Served::with_section(2, "--rounds 3");
    hall.all(&["enter Ada", "enter Ben"]);
    let (session, seen) = (hall.session().await, hall.records_when(|_| true).await.revision);
    hall.all(&["bye 2 1 zero", "undo", "undo"]);
    let undo = day_action::Action::Undo(Undo::default()).into();
    let bye = command::Action::SetBye(SetBye { player: 2, round: 1, kind: ByeKind::Half.into() });
    for action in [undo, bye] {
        assert_has(session.execute(action, seen, "").await.unwrap_err().message(), "this first");
    }
    assert_has(&hall.done("undo --dry-run"), "Remove Ada");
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
