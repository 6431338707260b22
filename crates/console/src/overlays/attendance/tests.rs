use flagfall_commands::Answer;
use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{PlayerId, Preset, Section, SectionId};
use flagfall_proto::v1::{ClubRules, Receipt, SectionSettings};
use insta::assert_snapshot;

use crate::app::{App, Effect, Task};
use crate::testing::{answer, app_of, jobs, press, records, score, screen};

/// A club whose first evening is over.
fn club() -> App {
    let mut records = records();
    (1..=3).for_each(|game| score(&mut records, game, flagfall_rules::Award::Draw));
    let club = Some(ClubRules { attendance: true, ..Default::default() });
    let settings = SectionSettings { name: "Club".into(), club, ..Preset::Club.settings() };
    let start_list = (1..=8).map(PlayerId).collect();
    records.sections.put(Section { start_list, ..Section::new(SectionId(1), settings.into()) });
    app_of(records)
}

fn ticks(effects: Vec<Effect>) -> Vec<(u32, bool)> {
    let tick = |task| match task {
        Task::CheckIn { player, present, .. } => (player.0, present),
        other => panic!("{other:?}"),
    };
    jobs(effects).into_iter().map(|job| tick(job.task)).collect()
}

#[test]
fn the_next_step_is_the_list_and_a_tick_shows_before_the_hall_answers() {
    let mut app = club();
    assert_eq!(ticks(press(&mut app, "pn roo\r")), [(6, true), (1, true)]);
    assert_snapshot!("attendance", screen(&app, 80, 20));
    assert_eq!(ticks(press(&mut app, "roo\r ")), [(1, true), (1, false)]);
}

#[test]
fn a_name_that_nobody_has_is_entered_and_ticked() {
    let mut app = club();
    assert!(jobs(press(&mut app, "IFork-Pin, Eli\r\r18oo\r")).is_empty());
    let job = jobs(press(&mut app, "1800\r")).remove(0);
    let form = job.task.form().unwrap();
    assert_eq!(form.verb, VerbName::Enter);
    let typed = [FieldName::Name, FieldName::Rating].map(|it| form.value(it).unwrap());
    assert_eq!(typed, ["Fork-Pin, Eli", "1800"]);
    let entered = Ok(Answer::Done(Receipt { created: vec![9], ..Default::default() }));
    assert_eq!(ticks(answer(&mut app, job, entered)), [(9, true)]);
}
