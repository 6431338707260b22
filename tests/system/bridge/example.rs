//! The example client that board makers are given.

#[allow(dead_code)]
#[path = "../../../crates/proto/examples/board.rs"]
mod client;

use flagfall_model::GameId;
use tokio::sync::mpsc;
use tonic::Code;

use crate::support::hall::Served;

#[tokio::test]
async fn the_example_delivers_each_move_once_across_a_killed_hall() {
    let mut hall = Served::in_play(2);
    let (code, (typed, moves)) = (hall.code(), mpsc::channel(4));
    let device = tokio::spawn(async move { client::play(&code, 1, moves).await });
    typed.send("e2e4".into()).await.unwrap();
    hall.records_when(|records| records.readings.get(GameId(1)).is_some_and(|it| it.plies == 1))
        .await;
    typed.send("e7e5".into()).await.unwrap();
    hall.restart();
    typed.send("g1f3".into()).await.unwrap();
    drop(typed);
    device.await.unwrap().unwrap();
    assert_eq!(hall.column("game 1", "uci"), ["e2e4", "e7e5", "g1f3"]);

    let nowhere = client::play(&hall.code(), 99_999, mpsc::channel(1).1).await;
    assert_eq!(nowhere.unwrap_err().code(), Code::NotFound);
}
