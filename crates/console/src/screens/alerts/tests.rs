use flagfall_proto::v1::GameResult::BlackWins;
use flagfall_proto::v1::{Penalty, Ruling, Situation, SituationKind};

use crate::testing::*;

#[test]
fn a_ruling_that_decides_a_game_or_bars_a_player_is_previewed_first() {
    let penalty = |sanction: &str| Ruling {
        penalties: vec![Penalty { sanction: sanction.into(), ..Default::default() }],
        ..Default::default()
    };
    for (ruling, asks) in [
        (Ruling { result: BlackWins.into(), ..Default::default() }, true),
        (penalty("round-ban"), true),
        (penalty("points-cut"), true),
        (penalty("time-to-opponent"), false),
    ] {
        let mut records = records();
        records.incidents.get_mut(1).unwrap().proposed = Some(ruling);
        assert_eq!(jobs(press(&mut app_of(records), "ay"))[0].asking.is_some(), asks);
    }
}

#[test]
fn a_ruling_on_an_appeal_is_previewed_first() {
    let mut records = records();
    let alert = records.incidents.get_mut(1).unwrap();
    alert.proposed = Some(Ruling::default());
    alert.situation = Some(Situation { kind: SituationKind::Appeal.into(), ..Default::default() });
    assert!(jobs(press(&mut app_of(records), "ay"))[0].asking.is_some());
}

#[test]
fn every_ruling_can_be_read_on_a_small_screen() {
    let mut records = records();
    let ruling = |n| Ruling { sentence: format!("Ruling {n}."), ..Default::default() };
    records.incidents.get_mut(1).unwrap().alternatives = (1..=14).map(ruling).collect();
    let mut app = app_of(records);
    press(&mut app, "ao");
    let first = screen(&app, 80, 24).to_string();
    assert!(first.contains("↓ 2 more"), "{first}");
    press(&mut app, "⇟⇟");
    assert!(screen(&app, 80, 24).to_string().contains("  14. Ruling 14."));
}

#[test]
fn an_events_own_regulation_is_not_cited_as_an_article() {
    let mut records = records();
    records.incidents.get_mut(1).unwrap().article = "Regulations".into();
    let mut app = app_of(records);
    press(&mut app, "a");
    assert!(screen(&app, 80, 24).to_string().contains("illegal move (Tournament regulation)"));
}
