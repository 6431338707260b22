//! What is drawn.

use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::preferences::Setting;

fn after(keys: &str) -> App {
    let mut app = app();
    press(&mut app, keys);
    app
}

fn with_moves(mut app: App) -> App {
    let plies = Vec::from_iter(app.records.readings.get(1).unwrap().last_ply.clone());
    let positions = vec![String::new(), AFTER_E4.into()];
    app.update(Message::Moves(Moves { game: 1, plies, positions }));
    app
}

#[test]
fn the_hall_puts_alerts_first_and_runs_the_clocks() {
    assert_snapshot!("hall", screen(&app(), 80, 24));
    assert_snapshot!("hall_wide", screen(&after("g"), 160, 24));
}

#[test]
fn the_map_holds_a_thousand_tables() {
    let mut records = records();
    for id in 5..=1000 {
        let game = Game { id, board: id, table: id, ..records.games.get(1).unwrap().clone() };
        let mut reading = Reading { id, ..records.readings.get(1).unwrap().clone() };
        reading.clocks.as_mut().unwrap().white_ms = Some(if id % 97 == 0 { 9000 } else { 900_000 });
        records.games.put(game);
        records.readings.put(reading);
        records.devices.put(Device { id, table: id, connected: true, ..Default::default() });
        records.rounds.get_mut(1).unwrap().games.push(id);
    }
    let mut app = app_of(records);
    press(&mut app, "gg");
    let shown = screen(&app, 200, 50).to_string();
    assert!(
        ["* 10 in time trouble", " 970*", "1000 "].iter().all(|it| shown.contains(it)),
        "{shown}"
    );

    press(&mut app, "ftime\rf90-200\rg");
    assert_eq!(app.list_keys(), [97, 194]);
}

#[test]
fn pairings_keep_their_columns_in_any_script() {
    assert_snapshot!("pairings", screen(&after("pb2"), 80, 24));
}

#[test]
fn a_result_that_differs_from_its_second_entry_is_named_beside_the_next_step() {
    let mut records = records();
    records.games.get_mut(4).unwrap().set_second_result(GameResult::Draw);
    assert!(screen(&app_of(records), 80, 24).to_string().contains("m differences: 1"));
}

#[test]
fn a_long_job_shows_how_far_it_has_come() {
    let mut app = app();
    let job = jobs(press(&mut app, "mimport-rating-list\rlist.zip\r")).remove(0);
    app.update(Message::Progress("Reading", 40));
    assert!(screen(&app, 80, 24).to_string().contains("Reading [##########               ] 40%"));
    answer(&mut app, job, Ok(Answer::Done(Receipt::default())));
    assert!(!screen(&app, 80, 24).to_string().contains("40%"));
}

#[test]
fn entries_show_who_has_come_and_who_owes() {
    let mut records = records();
    let rules = Some(ResultRules { fee: 2500, ..Default::default() });
    records.sections.get_mut(1).unwrap().reckoning =
        Some(Reckoning { rules, ..Default::default() });
    let ada = records.players.get_mut(1).unwrap();
    (ada.checked_in, ada.record) = (true, Some(PlayerRecord { paid: 2500, ..Default::default() }));
    let mut app = app_of(records);
    press(&mut app, "e");
    assert_snapshot!("entries", screen(&app, 80, 24));
    press(&mut app, "cz");
    assert_snapshot!("check_in_desk", screen(&app, 80, 24));
}

#[test]
fn standings_line_up_their_halves() {
    let mut app = after("s");
    let row = |(player, points): (u32, i32)| Standing {
        rank: player,
        player,
        start_number: player,
        name: NAMES[player as usize - 1].into(),
        points,
        tie_breaks: vec!["4.5".into()],
        ..Default::default()
    };
    let rows = (1..).zip([1000, 950, 50, 0]).map(row).collect();
    let tie_breaks = vec!["BH/C1".into()];
    app.update(Message::Standings(Standings {
        section: 1,
        round: 1,
        games_in_play: 3,
        tie_breaks,
        rows,
    }));
    assert_snapshot!("standings", screen(&app, 80, 16));
}

#[test]
fn a_game_shows_its_diagram_without_colour() {
    let app = with_moves(after("p\r"));
    let shown = screen(&app, 80, 24);
    assert!(shown.buffer().content.iter().all(|it| (it.fg, it.bg) == (Color::Reset, Color::Reset)));
    assert_snapshot!("game", shown);
}

#[test]
fn boxes_fit_the_smallest_usual_screen() {
    assert_snapshot!("form", screen(&after("embye\rz"), 80, 24));
    assert_snapshot!("settings", screen(&after(","), 80, 24));
    assert_snapshot!("help", screen(&after("?"), 80, 24));
}

#[test]
fn without_symbols_only_names_leave_ascii() {
    let mut records = records();
    (1..=8).for_each(|id| records.players.get_mut(id).unwrap().details = None);
    for keys in ["", "gg", "p", "pb1", "p\r", "e", "a", "T", "m", "?", "e+", ","] {
        let mut app = with_moves(app_of(records.clone()));
        app.options.monochrome = false;
        app.change_preferences(|it| it.switch(Setting::Symbols));
        press(&mut app, keys);
        let shown = screen(&app, 200, 50).to_string();
        assert!(shown.is_ascii(), "{shown}");
    }
}

#[test]
fn moves_are_written_in_the_sections_language() {
    let mut records = records();
    let laws = Laws { language: "german".into(), ..Default::default() };
    records.sections.get_mut(1).unwrap().settings.as_mut().unwrap().laws = Some(laws);
    records.readings.get_mut(1).unwrap().last_ply.as_mut().unwrap().san = "Nf3".into();
    let mut app = with_moves(app_of(records));
    assert!(screen(&app, 80, 24).to_string().contains("1.Sf3"));
    press(&mut app, "p\r");
    assert!(screen(&app, 80, 24).to_string().contains("1. Sf3"));
}

#[test]
fn a_failing_outlet_and_a_hall_that_cannot_write_show_on_every_screen() {
    let mut app = after("s");
    let refused = vec![RefusedGame { game: 1, why: "no such move".into() }];
    let state = OutletState::Retrying.into();
    let outlet = Outlet {
        name: "lichess".into(),
        state,
        lag_ms: 4200,
        last_error: "429".into(),
        refused,
        ..Default::default()
    };
    app.update(Message::Outlets(OutletList { outlets: vec![outlet], ..Default::default() }));
    let details = vec!["The last backup is of round 1.".into()];
    let safety = Some(Safety {
        summary: "standby 9 s behind".into(),
        warning: true,
        details,
        ..Default::default()
    });
    app.update(Message::Update(
        records(),
        Update { safety, fault: "the disk is full".into(), ..Default::default() },
    ));
    for (keys, texts) in [
        ("", ["NOT SAVING · ! standby 9 s behind · ! lichess retrying", "! the disk is full"]),
        ("T", ["lichess: retrying, lag 4.2 s", "The last backup is of round 1."]),
        ("p\r", ["Lichess refuses this game: no such move", "Tech 2!"]),
    ] {
        press(&mut app, keys);
        let shown = screen(&app, 120, 24).to_string();
        assert!(texts.iter().all(|text| shown.contains(text)), "{shown}");
    }
}

#[test]
fn what_the_squares_leave_open_is_marked() {
    let mut records = records();
    let sensor =
        SensorReading { provisional: "1...Nf6".into(), inferred: vec![1], ..Default::default() };
    records.readings.get_mut(1).unwrap().sensor = Some(sensor);
    let mut app = with_moves(app_of(records.clone()));
    assert!(screen(&app, 80, 24).to_string().contains("1.e4 [1...Nf6]"));

    let sensor = records.readings.get_mut(1).unwrap().sensor.as_mut().unwrap();
    sensor.placement = AFTER_E4.replace("rnbq", "rnb1");
    sensor.doubt = Some(Doubt { squares: vec!["d8".into()], ..Default::default() });
    show(&mut app, records);
    press(&mut app, "p\r");
    assert_snapshot!("doubt", screen(&app, 80, 24));
}

#[test]
fn boards_that_are_not_ready_come_first() {
    let mut records = records();
    records.readings = Default::default();
    records.games.get_mut(4).unwrap().result = 0;
    records.rounds.get_mut(1).unwrap().set_stage(RoundStage::Published);
    records.devices.remove(2);
    let sight = |placement: &str, lifted_at_ms| {
        Some(DeviceSight { placement: placement.into(), lifted_at_ms, ..Default::default() })
    };
    records.devices.get_mut(4).unwrap().sight =
        sight("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR", 0);
    records.devices.put(Device {
        id: 5,
        name: "dgt-23946".into(),
        connected: true,
        sight: sight("", 64_000),
        ..Default::default()
    });
    let mut app = app_of(records);
    press(&mut app, "T");
    assert_snapshot!("tech", screen(&app, 80, 16));
}

#[test]
fn every_notice_of_the_start_is_shown_in_full() {
    let warnings = ["acknowledged changes are missing", "the store was rebuilt"].map(String::from);
    let options = Options { warnings: warnings.to_vec(), ..Default::default() };
    let mut app = App::new(options, Preferences::default());
    show(&mut app, records());
    let shown = screen(&app, 80, 24).to_string();
    assert!(warnings.iter().all(|warning| shown.contains(warning)), "{shown}");
}

#[test]
fn a_clock_stops_when_the_hall_is_out_of_reach() {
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
fn no_keys_and_no_size_break_the_drawing() {
    use KeyCode::{Backspace, Down, End, Enter, Esc, Left, Right, Tab, Up};
    let special = [Enter, Esc, Esc, Tab, Up, Down, Left, Right, End, Backspace];
    let (mut rng, mut app) = (fastrand::Rng::with_seed(1), app());
    app.theme.colour = true;
    for _ in 0..600 {
        let key = if rng.bool() {
            special[rng.usize(..special.len())]
        } else {
            KeyCode::Char(rng.char(' '..='z'))
        };
        let mut waiting = jobs(app.update(Message::Key(key.into())));
        while let Some(job) = waiting.pop() {
            let refusal = Err(CommandError::NotNow("no ".repeat(rng.usize(..200))));
            let outcome = if rng.bool() { Ok(Answer::Done(Receipt::default())) } else { refusal };
            waiting.extend(jobs(answer(&mut app, job, outcome)));
        }
        let (width, height) =
            if rng.u8(..20) == 0 { (200, 56) } else { (rng.u16(55..120), rng.u16(14..30)) };
        let shown = screen(&app, width, height).to_string();
        assert!(shown.contains("Flagfall") || shown.contains("Make the window"), "{shown}");
    }
}

#[test]
fn an_events_own_regulation_is_not_cited_as_an_article() {
    let mut records = records();
    records.incidents.get_mut(1).unwrap().article = "Regulations".into();
    let mut app = app_of(records);
    press(&mut app, "a");
    assert!(screen(&app, 80, 24).to_string().contains("illegal move (Tournament regulation)"));
}
