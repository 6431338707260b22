//! Screens as snapshots, and keys as effects. Neither needs a terminal or a hall.

use crossterm::event::KeyCode;
use flagfall_proto::Records;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::app::{App, Effect, Message, Task};
use crate::{Options, chrome};

const NAMES: [&str; 8] = [
    "Rookery, Ada",
    "Zwischenzug-Fianchetto, Bérénice",
    "Пешка, Иван",
    "王小明",
    "Tempo, Cem",
    "Gambit, Dana",
    "Luft, Søren",
    "Outpost, Zoë",
];
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/// Four boards: one in play, one with a proposal, one with an alert, one finished.
fn records() -> Records {
    let mut records = Records::default();
    let settings = SectionSettings {
        name: "Open".into(),
        rounds: 5,
        time_control: "90+30".into(),
        system: 1,
        ..Default::default()
    };
    records.sections.put(Section {
        id: 1,
        settings: Some(settings),
        start_list: (1..=8).collect(),
        ..Default::default()
    });
    for (name, id) in NAMES.into_iter().zip(1..) {
        let details =
            PlayerDetails { name: name.into(), rating: 2200 - 50 * id, ..Default::default() };
        records.players.put(Player {
            id,
            section: 1,
            details: Some(details),
            ..Default::default()
        });
    }
    let stage = RoundStage::Started.into();
    records.rounds.put(Round {
        id: 1,
        section: 1,
        number: 1,
        stage,
        games: vec![1, 2, 3, 4],
        ..Default::default()
    });
    for id in 1..=4 {
        records.games.put(Game {
            id,
            section: 1,
            round: 1,
            board: id,
            table: id,
            white: id,
            black: id + 4,
            ..Default::default()
        });
        records.devices.put(Device { id, table: id, connected: true, ..Default::default() });
        let clocks = Some(Clocks {
            white_ms: Some(5_424_000),
            black_ms: Some(5_430_000),
            running: Side::Black.into(),
        });
        let last_ply = Some(Ply {
            san: "e4".into(),
            uci: "e2e4".into(),
            clock_ms: Some(5_424_000),
            ..Default::default()
        });
        records.readings.put(Reading {
            id,
            fen: AFTER_E4.into(),
            plies: 1,
            last_ply,
            clocks,
            device: id,
            ..Default::default()
        });
    }
    let proposal = Proposal {
        result: GameResult::Draw.into(),
        reason: "draw agreed".into(),
        ..Default::default()
    };
    records.readings.get_mut(2).unwrap().proposal = Some(proposal);
    records.games.get_mut(4).unwrap().set_result(GameResult::BlackWins);
    records.incidents.put(Incident {
        id: 1,
        game: 3,
        table: 3,
        summary: "illegal move".into(),
        ..Default::default()
    });
    records
}

fn app() -> App {
    let mut app = App::new(Options { monochrome: true, ..Default::default() });
    app.update(Message::Update(records(), Update { sent_at_ms: 65_000, ..Default::default() }));
    app
}

fn press(app: &mut App, keys: &str) -> Vec<Effect> {
    let code = |key| if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) };
    keys.chars().flat_map(|key| app.update(Message::Key(code(key).into()))).collect()
}

fn screen(app: &App, width: u16, height: u16) -> TestBackend {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| chrome::draw(app, frame)).unwrap();
    terminal.backend().clone()
}

fn results(effects: Vec<Effect>) -> Vec<(u32, GameResult, String)> {
    let jobs = effects
        .into_iter()
        .filter_map(|effect| if let Effect::Work(job) = effect { Some(*job) } else { None });
    let entry = |job: crate::app::Job| match job.task {
        Task::Action(Action::EnterResult(entry)) => (entry.game, entry.result(), job.reason),
        other => panic!("{other:?}"),
    };
    jobs.map(entry).collect()
}

#[test]
fn the_hall_puts_alerts_first_and_runs_the_clocks() {
    insta::assert_snapshot!(screen(&app(), 80, 16));
}

#[test]
fn pairings_keep_their_columns_in_any_script() {
    let mut app = app();
    press(&mut app, "p");
    insta::assert_snapshot!(screen(&app, 80, 16));
}

#[test]
fn a_game_shows_its_diagram_without_colour() {
    let mut app = app();
    press(&mut app, "p\r");
    let plies = Vec::from_iter(app.records.readings.get(1).unwrap().last_ply.clone());
    app.update(Message::Moves(Moves {
        game: 1,
        plies,
        positions: vec![String::new(), AFTER_E4.into()],
    }));
    insta::assert_snapshot!(screen(&app, 80, 24));
}

#[test]
fn a_clock_stops_when_its_board_or_the_hall_is_out_of_reach() {
    let mut app = app();
    assert!(screen(&app, 80, 24).to_string().contains("1:29:25"));
    app.update(Message::Lost("the hall is out of reach".into()));
    let shown = screen(&app, 80, 24).to_string();
    assert!(
        !shown.contains("1:29:25") && shown.contains("1:30:30") && shown.contains("OFFLINE"),
        "{shown}"
    );
}

#[test]
fn results_typed_ahead_go_to_one_board_after_another() {
    let entered = results(press(&mut app(), "p1c4"));
    let expected =
        [(1, GameResult::WhiteWins), (2, GameResult::Draw), (3, GameResult::BlackWinsByForfeit)];
    assert_eq!(entered, expected.map(|(game, result)| (game, result, String::new())));
}

#[test]
fn a_correction_is_sent_only_with_its_reason() {
    let mut app = app();
    assert!(results(press(&mut app, "p/4\r1\r")).is_empty());
    assert_eq!(results(press(&mut app, "typo\r")), [(4, GameResult::WhiteWins, "typo".to_owned())]);
}

#[test]
fn the_cursor_stays_on_its_game_when_an_alert_reorders_the_hall() {
    let mut app = app();
    press(&mut app, "/1\r");
    let mut later = records();
    later.incidents.put(Incident { id: 2, game: 2, table: 2, ..Default::default() });
    app.update(Message::Update(later, Update::default()));
    assert_eq!(results(press(&mut app, "1"))[0].0, 1);
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    assert!(app().update(Message::Paste("1500 q".into())).is_empty());
}

#[test]
fn no_keys_and_no_size_break_the_drawing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let special = [
        KeyCode::Enter,
        KeyCode::Esc,
        KeyCode::Tab,
        KeyCode::Up,
        KeyCode::Down,
        KeyCode::Left,
        KeyCode::End,
    ];
    let mut app = app();
    app.theme.colour = true;
    for _ in 0..400 {
        let key = if rng.bool() {
            special[rng.usize(..special.len())]
        } else {
            KeyCode::Char(rng.char('+'..='z'))
        };
        app.update(Message::Key(key.into()));
        let (width, height) =
            if rng.u8(..10) == 0 { (200, 56) } else { (rng.u16(50..120), rng.u16(12..30)) };
        let shown = screen(&app, width, height).to_string();
        assert!(shown.contains("Flagfall") || shown.contains("Make the window"), "{shown}");
    }
}
