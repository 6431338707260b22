use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ImportTrf, PairingSystem, RefusalCode};

use crate::testing::{DEPUTY, Event, assert_refused};

/// Four players, with `heading` above them and each one's rounds after their line.
fn report(heading: &str, rounds: [&str; 4]) -> ImportTrf {
    let line = |(games, number): (&str, u32)| {
        let points = if games.ends_with('1') { "1.0" } else { "0.0" };
        format!(
            "001 {number:4}      {:33} 2000 {:26} {points:>4} {number:4}  {games}\n",
            format!("Player {number}"),
            ""
        )
    };
    let players: String = rounds.into_iter().zip(1..).map(line).collect();
    let file = format!("{heading}\n{players}").into();
    ImportTrf { file, file_name: r"C:\events\spring.trf".into(), ..Default::default() }
}

const IN_ROUND_1: [&str; 4] = ["   3 w 1", "   4 b  ", "   1 b 0", "   2 w  "];

#[test]
fn a_file_becomes_a_section_in_one_entry_with_notes_of_what_it_lacks() {
    let (mut event, import) =
        (Event::empty(), Action::ImportTrf(report("022 Riverside\nXXR 3", IN_ROUND_1)));
    assert_refused(
        event.send(DEPUTY, import.clone(), ""),
        RefusalCode::Forbidden,
        "only the chief",
    );
    let before = event.revision();
    let told = event.done(import);
    assert_eq!(
        told.lines,
        [
            "Imported section spring: players 4, rounds 1, results to come 1",
            "Event: city Riverside (was none)"
        ]
    );
    told.says("no time control is given, so the section has none");
    told.says("until you set some with change-section --tie-breaks");
    assert_eq!((event.revision(), event.results(1)), (before + 1, vec!["1-0", "*"]));
}

#[test]
fn what_the_file_leaves_open_has_a_code_and_a_field_that_gets_past_it() {
    let mut event = Event::empty();
    let unplayed = report("012 Open", [""; 4]);
    event.refuses(
        Action::ImportTrf(unplayed.clone()),
        RefusalCode::RoundsUnknown,
        "spring.trf: it does not say",
    );
    event.done(Action::ImportTrf(ImportTrf { rounds: Some(3), ..unplayed }));
    let foreign = report("012 Juniors\n192 FIDE_DOUBLESWISS\nXXR 3", IN_ROUND_1);
    event.refuses(
        Action::ImportTrf(foreign.clone()),
        RefusalCode::ForeignSystem,
        "which the hall does not have",
    );
    event.done(Action::ImportTrf(ImportTrf { system: PairingSystem::Dutch.into(), ..foreign }));
    assert_eq!(event.state().records.section_names(), "Open, Juniors");
}

#[test]
fn a_file_full_of_faults_is_refused_with_the_first_few() {
    let import = ImportTrf { file: "001 none\n".repeat(300).into(), ..Default::default() };
    let refusal = super::read(&import).unwrap_err();
    let words = refusal.to_string();
    assert_eq!(refusal.code, RefusalCode::Invalid);
    assert!(
        words.starts_with("line 1: ") && words.ends_with(" more") && words.len() < 1_000,
        "{words}"
    );
}

#[test]
fn a_line_of_any_length_is_quoted_only_in_part() {
    let heading = format!("012 Open\n122 {}\nXXR 3", "slow ".repeat(20_000));
    let told = Event::empty().done(Action::ImportTrf(report(&heading, IN_ROUND_1)));
    told.says("slow slow");
    assert!(told.text().len() < 3_000, "{} bytes", told.text().len());
}
