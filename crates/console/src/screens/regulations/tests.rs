use crate::testing::{after, app, field, jobs, press, screen};

#[test]
fn the_pages_show_the_values_in_force() {
    insta::assert_snapshot!("format", screen(&after("r"), 80, 24));
    insta::assert_snapshot!("laws", screen(&after("r→→→→→→"), 80, 24));
}

#[test]
fn a_choice_is_made_in_words_and_changes_nothing_else() {
    let mut app = after("r↓↓↓↓↓↓\r");
    assert!(
        screen(&app, 80, 24).to_string().contains("The higher of the FIDE and the national rating")
    );
    let job = jobs(press(&mut app, "↓\r")).remove(0);
    assert_eq!(
        (job.task.form().unwrap().fields.len(), field(&job, "Players are ranked by")),
        (1, "national".into())
    );
}

#[test]
fn schoolmates_are_kept_apart_by_a_choice_and_a_number() {
    let job = jobs(press(&mut app(), &format!("r{}\r↓↓↓\r2\r", "↓".repeat(11)))).remove(0);
    assert_eq!(field(&job, "Club- or schoolmates"), "first-2");
}

#[test]
fn a_tie_break_is_picked_by_its_name() {
    let job = jobs(press(&mut app(), "r→→→\rs\r")).remove(0);
    assert_eq!(field(&job, "tie breaks"), "SB");
}

#[test]
fn a_choice_is_found_by_any_word_of_its_name() {
    let job = jobs(press(&mut app(), "r→→→\rwins\r")).remove(0);
    assert_eq!(field(&job, "tie breaks"), "WIN");
}

#[test]
fn a_category_prize_takes_a_choice_a_number_and_the_amounts() {
    let job = jobs(press(&mut app(), "r→→→→\r↓\r1600\r£50; £25\r")).remove(0);
    let form = job.task.form().unwrap();
    assert_eq!(
        (form.value(flagfall_commands::FieldName::Fund), field(&job, "prizes")),
        (Some("U1600"), "£50; £25".into())
    );
}
