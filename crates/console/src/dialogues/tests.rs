use flagfall_commands::Form;
use flagfall_commands::{Answer, BadLine, FieldName, Sheet};
use flagfall_formats::entries::Field;

use crate::app::{App, Job};
use crate::preferences::{Preferences, ResultKeys};
use crate::testing::{answer, app, jobs, press, records, screen, show};

fn value(job: &Job, name: FieldName) -> &str {
    job.task.form().unwrap().value(name).unwrap()
}

fn previewing() -> App {
    let mut app = app();
    let job = jobs(press(&mut app, "eilist.csv\r")).remove(0);
    let line = Some((3, vec![String::new(), "Minor".into(), "1500".into()]));
    let sheet = Sheet {
        columns: [("Name", Some(Field::Name)), ("Which?", Some(Field::Section)), ("Grade", None)]
            .map(|(it, field)| (it.into(), field, "x".into()))
            .into(),
        sections: vec![("Minor".into(), 2, None)],
        faults: vec![BadLine { cause: "line 3: the name is missing; or give --skip".into(), line }],
        doubts: Vec::new(),
        has_unclear_dates: false,
        report: None,
    };
    answer(&mut app, job, Ok(Answer::Sheet(Box::new(sheet))));
    app
}

#[test]
fn a_list_is_put_right_in_its_preview() {
    insta::assert_snapshot!("import", screen(&previewing(), 80, 24));
    for (keys, option, expected) in [
        ("\r\r", FieldName::Skip, "3"),
        ("\r↓↓\rAsh, Al\r", FieldName::Mend, "3=Ash, Al|Minor|1500"),
        ("↓\r\r", FieldName::SectionAs, "Minor=Open"),
        ("↓↓\rr\r", FieldName::Column, "rating=column 3"),
        ("↓↓↓↓\rnnn\r", FieldName::Column, "section="),
    ] {
        let job = jobs(press(&mut previewing(), keys)).remove(0);
        assert_eq!(
            (value(&job, option), value(&job, FieldName::Preview)),
            (expected, "yes"),
            "{keys}"
        );
    }
}

#[test]
fn a_claim_is_a_few_choices() {
    let job = jobs(press(&mut app(), "pkb\r5\rNg8\r\r")).remove(0);
    let answers = [FieldName::Board, FieldName::By, FieldName::Ground, FieldName::Intended]
        .map(|name| value(&job, name));
    assert_eq!(answers, ["1", "black", "50-moves", "Ng8"]);
}

#[test]
fn the_first_run_asks_whose_keys_and_no_result_is_taken_meanwhile() {
    let mut app = App::new(Default::default(), Preferences::default());
    show(&mut app, records());
    assert!(jobs(press(&mut app, "2s\r")).is_empty());
    assert_eq!(
        (app.preferences.result_keys, app.preferences.keys_chosen),
        (ResultKeys::SwissManager, true)
    );
}

#[test]
fn a_new_section_is_asked_only_what_its_system_needs() {
    let sent = |keys| jobs(press(&mut app(), keys)).remove(0).task.form().unwrap().clone();
    let labels = |form: &Form| form.fields.iter().map(|it| it.label.clone()).collect::<Vec<_>>();
    let cup = sent("r+knockout\rworld\rCup\r");
    assert_eq!(labels(&cup), ["name", "stages", "third place"]);
    assert!(cup.value(FieldName::Stages).unwrap().ends_with("Armageddon by bids at 4+2"));
    for (keys, system) in [("r+club\rk\rLadder\r", "keizer"), ("r+rapid\rB\t\t\tbu\r", "burstein")]
    {
        assert_eq!(sent(keys).value(FieldName::System), Some(system));
    }
}
