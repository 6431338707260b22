//! Join codes that are good for part of the hall.

use tonic::Code;

use super::as_holder_of;
use crate::support::hall::{Board, PATIENCE, Served};

#[tokio::test]
async fn an_invitation_may_name_a_section_and_tables() {
    let hall = Served::in_play(8);
    let deputy = hall.done("invite deputy 'Sector B' --only-section Open --tables 3-4");
    let device = hall.done("invite device 'Row 1' --tables 1-2").parse().unwrap();
    assert_eq!(hall.column("codes", "for")[1..], ["Open, tables 3-4", "tables 1-2"]);
    as_holder_of(&deputy, "result 3 1-0").success();
    as_holder_of(&deputy, "result 2 1-0").fails(3, "is for Open, tables 3-4, and not for");
    assert_eq!(Board::connect(&device, 3, 1).await.err().unwrap().code(), Code::PermissionDenied);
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
