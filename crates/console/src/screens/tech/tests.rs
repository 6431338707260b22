use flagfall_model::{GameId, RoundId, Stage};
use flagfall_proto::v1::{
    Device, DeviceSight, Outlet, OutletList, OutletState, RefusedGame, Safety, Update,
};
use insta::assert_snapshot;

use crate::app::Message;
use crate::testing::*;

#[test]
fn boards_that_are_not_ready_come_first() {
    let mut records = records();
    records.readings = Default::default();
    records.games.get_mut(GameId(4)).unwrap().finish = None;
    records.rounds.get_mut(RoundId(1)).unwrap().move_to(Stage::Published);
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
        ("T", ["lichess: retrying, 4.2 s behind", "The last backup is of round 1."]),
        ("p\r", ["Lichess refuses this game: no such move", "Tech: 2 to fix"]),
    ] {
        press(&mut app, keys);
        let shown = screen(&app, 120, 24).to_string();
        assert!(texts.iter().all(|text| shown.contains(text)), "{shown}");
    }
}
