use flagfall_model::{Game, GameId, RoundId};
use flagfall_proto::v1::{Device, Incident, Reading, Urgency};
use flagfall_rules::Award::{Draw, WhiteWins};
use insta::assert_snapshot;

use crate::app::{Effect, Message};
use crate::testing::*;

#[test]
fn the_hall_puts_alerts_first_and_runs_the_clocks() {
    assert_snapshot!("hall", screen(&app(), 80, 24));
    assert_snapshot!("hall_wide", screen(&after("g"), 160, 24));
}

#[test]
fn the_map_holds_a_thousand_tables() {
    let mut records = records();
    for id in 5..=1000 {
        let game = Game {
            id: GameId(id),
            board: id,
            table: Some(id),
            ..records.games.get(GameId(1)).unwrap().clone()
        };
        let mut reading = Reading { id, ..records.readings.get(GameId(1)).unwrap().clone() };
        reading.clocks.as_mut().unwrap().white_ms = Some(if id % 97 == 0 { 9000 } else { 900_000 });
        records.games.put(game);
        records.readings.put(reading);
        records.devices.put(Device { id, table: id, connected: true, ..Default::default() });
    }
    records.regroup(RoundId(1), (5..=1000).map(GameId));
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
fn the_cursor_stays_on_its_game_when_an_alert_reorders_the_hall() {
    let mut later = records();
    let urgency = Urgency::Now.into();
    later.incidents.put(Incident { id: 2, game: 2, table: 2, urgency, ..Default::default() });

    let mut placed = app();
    press(&mut placed, "/1\r");
    show(&mut placed, later.clone());
    assert_eq!(results(press(&mut placed, "1")), [(1, WhiteWins)]);

    let mut resting = app();
    press(&mut resting, ",bell\r\x1b");
    assert!(show(&mut resting, later).iter().any(|effect| matches!(effect, Effect::Bell)));
    assert_eq!(results(press(&mut resting, "1")), []);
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
fn results_that_are_confirmed_together_are_counted() {
    let mut records = records();
    records.readings.get_mut(GameId(1)).unwrap().proposal =
        records.readings.get(GameId(2)).unwrap().proposal.clone();
    let mut app = app_of(records.clone());
    let job = jobs(press(&mut app, "C")).remove(0);
    (1..=2).for_each(|id| score(&mut records, id, Draw));
    show(&mut app, records);
    answer(&mut app, job, done());
    assert!(app.notice.starts_with("Confirmed 2 results"), "{}", app.notice);
}
