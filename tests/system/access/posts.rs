//! Join codes that are good for part of the hall.

use tonic::Code;

use super::as_holder_of;
use crate::support::hall::{Board, PATIENCE, Served};

#[test]
fn a_deputy_for_a_sector_rules_at_its_tables_only() {
    let hall = Served::in_play(8);
    let deputy = hall.done("invite deputy 'Sector B' --tables 3-4");
    assert_eq!(hall.column("codes", "for")[1], "tables 3-4");

    as_holder_of(&deputy, "result 3 1-0").success();
    for verb in ["result 2 1-0", "flag 1 white", "resign 2 black"] {
        as_holder_of(&deputy, verb).fails(3, "is for tables 3-4, and not for");
    }
    assert_eq!(hall.column("pairings", "result"), ["null", "null", "1-0", "null"]);
}

#[test]
fn a_deputy_for_a_section_enters_its_results_only() {
    let hall = Served::in_play(4);
    hall.done("add-section Juniors --rounds 1");
    for verb in ["enter 'Junior One'", "enter 'Junior Two'", "pair", "publish --start"] {
        hall.done(&format!("--section Juniors {verb}"));
    }
    let deputy = hall.done("invite deputy 'Junior desk' --only-section Juniors");
    as_holder_of(&deputy, "--section Open result 1 1-0").fails(3, "is for Juniors, and not for");
    as_holder_of(&deputy, "--section Juniors result 1 1-0").success();
}

#[tokio::test]
async fn a_device_stands_at_its_own_tables_and_cannot_push_out_another() {
    let hall = Served::in_play(8);
    let row = hall.done("invite device 'Row 1' --tables 1-2").parse().unwrap();
    let anywhere = hall.done("invite device Spare").parse().unwrap();

    let mut board = Board::connect(&row, 2, 1).await.unwrap();
    assert_eq!(Board::connect(&row, 3, 1).await.err().unwrap().code(), Code::PermissionDenied);
    hall.verb("place board-2 4").fails(3, "is for tables 1-2");
    let refusal = Board::connect(&anywhere, 2, 9).await.err().unwrap();
    assert!(refusal.message().contains("with the join code of Row 1"), "{refusal}");
    board.play("e2e4").await;
}

#[tokio::test]
async fn revoking_a_deputy_ends_their_open_console() {
    let hall = Served::in_play(4);
    let code = hall.done("invite deputy 'Desk 2'").parse().unwrap();
    let session = flagfall_proto::Session::open(&code).await.unwrap();
    let mut watcher = session.watch_into::<flagfall_model::Records>().await.unwrap();
    hall.done("revoke 'Desk 2'");
    hall.done("result 1 1-0");
    let ended = async {
        loop {
            if let Err(status) = watcher.advance().await {
                return status;
            }
        }
    };
    assert_eq!(tokio::time::timeout(PATIENCE, ended).await.unwrap().code(), Code::Unauthenticated);
    assert!(watcher.records().games.iter().all(|game| !game.is_finished()));
}
