//! What waits on a device's disk.

use std::time::Duration;

use flagfall_board::{Device, Link};

use crate::support::bridge::{Bridge, Socket};
use crate::support::flagfall;
use crate::support::hall::{PATIENCE, Served, moved};

#[tokio::test(start_paused = true)]
async fn an_hour_without_the_hall_and_then_a_restart_lose_nothing() {
    let mut hall = Served::in_play(2);
    hall.kill();
    let device = Device::new("board", 1);
    let open = || Link::open(hall.code(), device.clone(), &hall.path().join("outbox")).unwrap();
    let moves = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6"];

    let (link, reporter) = open();
    let an_hour = async {
        for uci in moves {
            reporter.report(1, moved(uci, None)).await;
            tokio::time::sleep(Duration::from_secs(600)).await;
        }
    };
    tokio::select! {
        error = link.run() => panic!("the link gave up: {error}"),
        () = an_hour => tokio::time::resume(),
    }
    drop((link, reporter));

    let (link, reporter) = open();
    hall.restart();
    let mut acknowledged = reporter.acknowledged();
    tokio::select! {
        error = link.run() => panic!("the link gave up: {error}"),
        all = tokio::time::timeout(PATIENCE, acknowledged.wait_for(|&count| count == 6)) => assert!(all.is_ok()),
    }
    assert_eq!(hall.column("game 1", "uci"), moves);
}

#[test]
fn two_bridges_cannot_share_an_outbox() {
    let (hall, server) = (Served::start(), Socket::listen());
    let mut first = Bridge::start(&hall, &server.option());
    first.logs("the hall answers", 1);
    let (option, outbox) = (server.option(), first.outbox());
    let second = ["bridge", "--data", hall.data(), "--outbox", outbox.to_str().unwrap()];
    flagfall(second.into_iter().chain(option.split(' ')))
        .fails(5, "another bridge keeps its outbox");
}
