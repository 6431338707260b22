use flagfall_model::{GameId, SectionId, Settings};
use flagfall_proto::v1::{Doubt, Laws, SectionSettings, SensorReading};
use insta::assert_snapshot;
use ratatui::style::Color;

use crate::testing::*;

#[test]
fn a_game_shows_its_diagram_without_colour() {
    let app = with_moves(after("p\r"));
    let shown = screen(&app, 80, 24);
    assert!(shown.buffer().content.iter().all(|it| (it.fg, it.bg) == (Color::Reset, Color::Reset)));
    assert_snapshot!("game", shown);
}

#[test]
fn moves_are_written_in_the_sections_language() {
    let mut records = records();
    let laws = Laws { language: "german".into(), ..Default::default() };
    let settings = &mut records.sections.get_mut(SectionId(1)).unwrap().settings;
    *settings =
        Settings::from(SectionSettings { laws: Some(laws), ..settings.written().clone() }).into();
    records.readings.get_mut(GameId(1)).unwrap().last_ply.as_mut().unwrap().san = "Nf3".into();
    let mut app = with_moves(app_of(records));
    assert!(screen(&app, 80, 24).to_string().contains("1.Sf3"));
    press(&mut app, "p\r");
    assert!(screen(&app, 80, 24).to_string().contains("1. Sf3"));
}

#[test]
fn what_the_squares_leave_open_is_marked() {
    let mut records = records();
    let sensor =
        SensorReading { provisional: "1...Nf6".into(), inferred: vec![1], ..Default::default() };
    records.readings.get_mut(GameId(1)).unwrap().sensor = Some(sensor);
    let mut app = with_moves(app_of(records.clone()));
    assert!(screen(&app, 80, 24).to_string().contains("1.e4 [1...Nf6]"));

    let sensor = records.readings.get_mut(GameId(1)).unwrap().sensor.as_mut().unwrap();
    sensor.placement = AFTER_E4.replace("rnbq", "rnb1");
    sensor.doubt = Some(Doubt { squares: vec!["d8".into()], ..Default::default() });
    show(&mut app, records);
    press(&mut app, "p\r");
    assert_snapshot!("doubt", screen(&app, 80, 24));
}
