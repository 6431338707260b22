//! Devices' links and tables, and the readings that need an arbiter.

mod table_clock;

use flagfall_proto::v1::RefusalCode::{Conflict, Invalid, NoSuchTable};
use flagfall_proto::v1::Side::{self, Black, White};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    ClockSide, Clocks, PlaceDevices, Repair, RepairReading, Report, boards_action,
};

use crate::limits;
use crate::testing::actions::{
    back_to, boards, confirm, dismiss, moves, open_envelope, own_ruling, place, swiss, undo,
};
use crate::testing::{CHIEF, Event, FOUR_PLIES, START, assert_refused, moved};

const ITALIAN: &str = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/2B1P3/2PP1N2/PP3PPP/RNBQ1RK1";
/// After 1.e4 e5 2.Nf3, or 1.Nf3 e5 2.e4.
const AFTER_THREE: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
const AFTER_FOUR: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";

fn repair(game: u32, repair: Repair, turn: Side) -> Action {
    boards(boards_action::Action::RepairReading(RepairReading {
        game,
        repair: repair.into(),
        turn: turn.into(),
    }))
}

fn accept_line(game: u32) -> Action {
    repair(game, Repair::AcceptLine, Side::Unspecified)
}

#[test]
fn a_report_counts_once_however_often_it_is_sent_and_a_gap_is_refused() {
    let mut event = Event::in_play(4);
    let link = event.board(1).link;
    let mut send = |numbers: &[u64]| {
        let seen = |number| Some(moved(["g1f3", "g8f6", "f3g1", "f6g8"][number as usize - 1]));
        let reports = numbers.iter().map(|&number| Report {
            number,
            game: 1,
            device_time_ms: 0,
            seen: seen(number),
        });
        event.core.reports(&link, reports.collect(), event.wall_ms)
    };
    assert_eq!([send(&[1]), send(&[1, 2]), send(&[1])], [Ok(1), Ok(2), Ok(2)]);
    assert_refused(send(&[4]), Invalid, "report 4 came where 3 was due; resend from 3");
    assert_eq!(event.moves(1), "g1f3 g8f6");

    event.board(1);
    assert_refused(
        link.check(event.state()),
        Conflict,
        "another device called board-1 has connected",
    );
    assert_refused(event.connect(CHIEF, 3), NoSuchTable, "its tables are 1 to 2");
}

#[test]
fn a_board_takes_its_table_from_another_board_and_not_from_a_clock() {
    let mut event = Event::in_play(6);
    event.sensing(1, "");
    event.sensing(2, "");
    event.board(3);
    let tables =
        |event: &Event| Vec::from_iter(event.state().records.devices.iter().map(|it| it.table));
    let both = boards(boards_action::Action::PlaceDevices(PlaceDevices {
        tables: [(1, 3), (2, 3)].into(),
    }));
    event.refuses(both, Invalid, "two boards cannot both stand at table 3");
    event.done(place(2, 3)).says("Device board-2: table 3 (was 2)");
    assert_eq!(tables(&event), [1, 3, 3]);
    event.done(place(1, 3));
    assert_eq!(tables(&event), [3, 0, 3]);
    event.done(undo());
    assert_eq!(tables(&event), [1, 3, 3]);
}

#[test]
fn a_game_takes_only_so_many_reports_and_the_arbiter_is_told_once() {
    let mut event = Event::started(swiss("15+10"), 4);
    // The limit is the game's, however many devices share its table.
    for (name, reports) in [(1, 7_000), (0, 7_000), (2, 6_001)] {
        let mut board = event.board(name);
        event.done(place(board.link.device, 1));
        board.game = 1;
        for batch in
            vec![Seen::DrawOffered(White.into()); reports].chunks(limits::REPORTS_IN_A_MESSAGE)
        {
            event.report(board, batch.to_vec());
        }
    }
    assert_eq!(event.summaries(), ["the board has sent more than 20000 reports"]);
    event.done(dismiss(1));
    let (board, revision) = (event.board(1), event.revision());
    event.play(board, "e2e4");
    assert_eq!(
        (event.revision(), &*event.moves(1)),
        (revision + 1, ""),
        "it is journalled, and not read"
    );
    event.assert_no_alert();
}

#[test]
fn situation_17_unpressed_retreats_are_vouched_for_or_typed_over() {
    let mut event = Event::in_play(4);
    for table in [1, 2] {
        event.sensing(table, &format!("{FOUR_PLIES} -f3 Ng1 -c6 nb8 -d2 Pd4 | -d7 pd6 |"));
    }
    assert_eq!(event.subjects(), ["retreats"; 2]);
    event.done(accept_line(1)).says("the unpressed moves stand");
    event.done_with_reason(moves(2, "2. d4")).says("2.d4 typed in");
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 d2d4 d7d6");
    assert_eq!(event.moves(2), "e2e4 e7e5 d2d4 d7d6");
    event.assert_no_alert();
}

#[test]
fn a_guessed_move_is_accepted_dismissed_or_typed_over() {
    let mut event = Event::in_play(6);
    // The queen shows on g4 for a moment only, and may have been sliding back from h5.
    let log = "-e2 Pe4 | -e7 pe5 | -d1 | -b8 nc6 | Qg4 -g4 Qf3 | -a2 -a7 pa6 | -h2 Ph3 | -h7 ph6 |";
    for table in 1..=3 {
        event.sensing(table, log);
    }
    assert_eq!(event.summaries(), ["2.Qg4 had to be guessed"; 3]);
    event.done(accept_line(1)).says("the guessed moves stand");
    event.done(dismiss(2));
    event.done_with_reason(moves(3, "2. Qh5 Nc6 3. Qf3"));
    assert_eq!(event.subjects(), ["faulty-square"; 3]);
    let closed = event.state().records.incidents.iter().filter(|it| !it.is_open());
    assert_eq!(Vec::from_iter(closed.map(|it| &*it.closed_by)), ["chief"; 3]);
    assert_eq!(event.moves(1), "e2e4 e7e5 d1g4 b8c6 g4f3 a7a6 h2h3 h7h6");
    assert_eq!(event.moves(2), event.moves(1));
    assert_eq!(event.moves(3), "e2e4 e7e5 d1h5 b8c6 h5f3 a7a6 h2h3 h7h6");
}

#[test]
fn a_move_that_only_a_wrong_correction_made_illegal_is_no_offence() {
    let mut event = Event::in_play(4);
    event.sensing(1, "-e2 Pe4 | -e7 pe5 | -g1 | -b8 nc6 | -e5 Ne5 | -d7 pd6 |");
    event.done_with_reason(moves(1, "2. Ne2"));
    assert_eq!(event.subjects(), ["illegal-move"]);
    event.done_with_reason(moves(1, "2. Nf3"));
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f3e5 d7d6");
    event.assert_no_alert();
}

#[test]
fn going_on_from_the_board_leaves_the_earlier_moves_and_their_alert_as_they_were() {
    let mut event = Event::in_play(4);
    event.sensing(1, &format!("{FOUR_PLIES} -a2 Pa5 | -h7 ph6 | -h2 Ph3 | -a7 pa6 | -b2 Pb3 |"));
    let record = crate::incidents::moves::of(event.state(), 1).unwrap();
    let before = event.summaries().join("\n");
    assert!(before.starts_with("3.a2a5 is illegal"), "{before}");
    event.done_with_reason(repair(1, Repair::ContinueFromBoard, Black));
    let after = crate::incidents::moves::of(event.state(), 1).unwrap();
    assert!(after.plies.iter().map(|ply| &ply.san).eq(["e4", "e5", "Nf3", "Nc6"]));
    assert_eq!(after.positions[..4], record.positions[..4]);
    assert_eq!(event.summaries().join("\n"), before);
}

#[test]
fn the_tables_clock_is_shown_while_moves_are_held_and_after_they_are_corrected() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4");
    event.press(board, ClockSide::Left, 5399);
    event.show(board, ITALIAN);
    for (side, seconds) in
        [(ClockSide::Right, 5000), (ClockSide::Left, 4000), (ClockSide::Right, 3000)]
    {
        event.press(board, side, seconds);
    }
    let shown = Some(Clocks {
        white_ms: Some(4_000_000),
        black_ms: Some(3_000_000),
        running: White.into(),
    });
    assert_eq!(event.reading(1).clocks, shown);
    event
        .done(moves(1, "e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O"))
        .says("1...e5 to 6...O-O typed in");
    assert_eq!(event.reading(1).clocks, shown);
}

#[test]
fn situation_18_the_arbiter_chooses_between_lines_and_later_moves_are_kept() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "");
    event.show(board, AFTER_THREE);
    event.sense(board, "| -b8 nc6 | -f1 Bc4 |");
    assert_eq!((event.subjects(), &*event.moves(1)), (vec!["line-unclear"], ""));

    event.done(moves(1, "1. Nf3 e5 2. e4"));
    assert_eq!(event.moves(1), "g1f3 e7e5 e2e4 b8c6 f1c4");
    event.done_with_reason(moves(1, "1. e4 e5 2. Nf3"));
    event.sense(board, "-f8 bc5 |");
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
    event.assert_no_alert();
}

#[test]
fn situation_18_typing_one_move_of_a_gap_keeps_the_rest_of_a_finished_game() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "");
    event.show(board, AFTER_THREE);
    event.sense(board, "| -b8 nc6 | -f1 Bc4 | @1000 -e1 -e8 -e4 Ke4 kd5 @9000 -a2");
    assert_eq!(event.subjects(), ["line-unclear"]);
    event.all([moves(1, "Nf3"), confirm()]);
    assert_eq!((&*event.moves(1), event.results(1)[0]), ("g1f3 e7e5 e2e4 b8c6 f1c4", "1-0"));
}

#[test]
fn situation_21_a_ruling_restores_the_position_and_the_board_is_read_on() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, "-e2 Pe4 | -e7 pe5 | -g1 Ng3 |");
    event.done(event.accept(event.alert_on("illegal-move").id));
    event.sense(board, "-g3 Ng1 -g1 Nf3 | -b8 nc6 |");
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6");
    event.assert_no_alert();
}

#[test]
fn situation_29_a_last_king_move_is_flagged_and_can_be_taken_out_or_put_in() {
    let mut event = Event::in_play(4);
    let opening = "-e2 Pe3 | -a7 pa6 | -e1 Ke2 | -a6 pa5 | -e2 Kd3 | -a5 pa4 |";
    let signal = "@1000 -e8 kd5 @9000 -h2";
    event.sensing(1, &format!("{opening} -d3 Ke4 | {signal}"));
    event.sensing(2, &format!("{opening} -d3 Ke4 {signal}"));
    let alerts = event.summaries();
    assert!(alerts[0].starts_with("4.Ke4 is kept") && alerts[1].starts_with("4.Ke4 is left out"));

    event.done_with_reason(own_ruling(1, 0, back_to(6)));
    event.all([moves(2, "Ke4"), confirm()]);
    assert_eq!([1, 2].map(|game| event.reading(game).plies), [6, 7]);
    assert_eq!(event.results(1), ["1-0"; 2]);
}

#[test]
fn an_adjourned_game_waits_for_its_pieces() {
    let mut event = Event::in_play(4);
    let board = event.sensing(1, FOUR_PLIES);
    event.adjourn(1, "Bb5");
    event.show(board, START);
    event.sense(board, "-d2 Pd4 | -d7 pd5 | -c2 Pc4 |");
    event.show(board, AFTER_FOUR);
    event.done(open_envelope(1));
    event.done(event.accept(event.alerts()[0].id));
    event.sense(board, "-f1 Bb5 | -a7 pa6 |");
    assert_eq!(event.moves(1), "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6");
}
