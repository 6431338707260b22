//! New boards, and what is wrong with them before the round.

use flagfall_proto::v1::BoardHealth;

use super::*;

#[tokio::test]
async fn boards_get_their_tables_by_range_or_by_lifting_a_piece() {
    let hall = Served::in_play(6);
    hall.done("event --tables 11");
    let mut boards = Vec::new();
    for name in [10, 9, 11] {
        boards.push(hall.sensing(name, "").await);
        hall.done(&format!("place board-{name} 0"));
    }
    assert_eq!(
        hall.column("readiness", "problems"),
        [["no table yet"; 3], ["no board"; 3]].concat()
    );
    hall.verb("place-boards 1-2 --lifted").fails(1, "have had a piece lifted: 0");
    hall.verb("place-boards 10-12").fails(3, "the hall has no table 12");
    hall.done("place-boards 1-3");
    assert_eq!(hall.column("readiness", "device"), ["board-9", "board-10", "board-11"]);

    for index in [1, 2, 0] {
        boards[index].sense("-a2 Pa2").await;
    }
    hall.done("place-boards 1-2 --lifted --again");
    assert_eq!(hall.column("devices", "device"), ["board-9", "board-11", "board-10"]);
    assert_eq!(hall.column("devices", "table"), ["null", "1", "2"]);
    assert!(hall.has_no_alert());
}

#[tokio::test]
async fn one_list_says_what_is_wrong_before_the_round() {
    let hall = Served::with_section(16, "--rounds 5");
    hall.done("pair");
    hall.done("publish");
    let set = |seconds| Seen::Face(face(seconds, ClockSide::Unspecified));
    let weak =
        BoardHealth { battery_percent: Some(9), clock_battery_low: true, ..Default::default() };
    let cases = [
        (Seen::Placement(START.chars().rev().collect()), ""),
        (Seen::Placement(START.replace("QK", "KQ")), "set up wrongly on d1, e1"),
        (set(300), "clock shows 5:00 and 5:00"),
        (Seen::Face(face(5400, ClockSide::Left)), "clock is running"),
        (Seen::Face(ClockFace::default()), "no clock"),
        (Seen::Health(weak), "battery at 9%; clock's battery is low"),
        (Seen::Health(BoardHealth { silent: true, ..Default::default() }), "silent since"),
    ];
    let mut boards = Vec::new();
    for ((seen, _), table) in cases.iter().zip(1..) {
        let mut board = hall.sensing(table, "").await;
        board.report(set(5430)).await;
        board.report(seen.clone()).await;
        boards.push(board);
    }
    let mut problems = hall.column("readiness", "problems");
    problems[6].truncate("silent since".len());
    assert_eq!(problems, cases.iter().map(|case| case.1).chain(["no board"]).collect::<Vec<_>>());
    assert!(hall.has_no_alert());

    boards[6].report(Seen::Health(BoardHealth::default())).await;
    assert_eq!(hall.column("readiness 7", "problems"), [""]);
}
