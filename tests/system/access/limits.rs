//! Callers who send too much.

use flagfall_proto::v1::Report;
use tonic::Code;

use super::{as_holder_of, stranger};
use crate::support::hall::{Served, moved};

#[tokio::test]
async fn a_machine_that_keeps_guessing_is_refused_and_open_streams_go_on() {
    let hall = Served::in_play(4);
    let (mut board, session) = (hall.board(1).await, hall.session().await);
    session.watch().await.unwrap();
    let refusal = async || {
        let guess = flagfall_proto::Session::open(&stranger(&hall)).await.unwrap();
        guess.watch().await.err().unwrap().code()
    };
    let mut answers = Vec::new();
    while answers.last() != Some(&Code::ResourceExhausted) {
        answers.push(refusal().await);
        assert!(answers.len() < 40, "{answers:?}");
    }
    assert!(answers.len() > 10 && answers[0] == Code::Unauthenticated, "{answers:?}");
    board.play("e2e4").await;
    session.watch().await.unwrap();
    hall.done("status");
}

#[tokio::test]
async fn a_message_past_the_limits_is_refused_with_the_limit_and_harms_no_other_board() {
    let hall = Served::in_play(6);
    let (mut wordy, mut hasty, mut sound) =
        (hall.board(1).await, hall.board(2).await, hall.board(3).await);
    let report = |number, uci: &str| Report {
        number,
        game: 1,
        device_time_ms: 0,
        seen: Some(moved(uci, None)),
    };

    let refusal = wordy.send(vec![report(1, &"e".repeat(70_000))]).await.unwrap_err();
    assert!(refusal.message().contains("65536"), "{refusal}");
    let refusal =
        hasty.send((1..=257).map(|number| report(number, "e2e4")).collect()).await.unwrap_err();
    assert!(refusal.message().contains("256"), "{refusal}");

    sound.play("d2d4").await;
    assert_eq!(
        as_holder_of(&hall.code().to_string(), "game 3").success().matches("d2d4").count(),
        1
    );
}
