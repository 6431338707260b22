//! When a journal in format 1 is raised, and who may copy one in format 2.

use std::fs;
use std::path::Path;

use flagfall_proto::Connection;
use flagfall_proto::v1::standby_service_client::StandbyServiceClient;
use flagfall_proto::v1::{FromStandby, StandbyHello, from_standby};

use super::backup_of;
use crate::support::hall::Served;

fn format_of(hall: &Served) -> u8 {
    hall.journal()[8]
}

#[test]
fn format_1_stays_until_something_is_changed_and_a_restore_never_lowers_it() {
    let hall = Served::unstarted();
    let stored =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/format-1/journal");
    fs::copy(stored, hall.path().join("journal")).unwrap();
    hall.done("--section Open standings");
    hall.export("pgn");
    hall.on_folder("verify").success();
    let (_drive, file) = backup_of(&hall);
    assert_eq!(format_of(&hall), 1);

    hall.done("invite deputy 'New desk'");
    assert_eq!(format_of(&hall), 2);
    let mut damaged = hall.journal();
    damaged[60] ^= 1;
    fs::write(hall.path().join("journal"), damaged).unwrap();
    assert!(hall.on_folder(&format!("restore '{file}'")).success().contains("nothing is lost"));
    let restored = Served::unstarted();
    restored.on_folder(&format!("restore '{file}'")).success();
    assert_eq!([format_of(&hall), format_of(&restored)], [2, 2]);
}

#[tokio::test]
async fn a_standby_that_writes_format_1_gets_no_entry() {
    let hall = Served::start();
    let hello = StandbyHello { address: "127.0.0.1:1".into(), bytes: 16, ..Default::default() };
    let hello = FromStandby { message: Some(from_standby::Message::Hello(hello)) };
    let mut client = StandbyServiceClient::new(Connection::open(&hall.code()).await.unwrap());
    let mut answers = client.follow(tokio_stream::once(hello)).await.unwrap().into_inner();
    assert!(answers.message().await.unwrap_err().message().contains("format 2"));
}
