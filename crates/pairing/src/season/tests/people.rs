use super::*;

/// An event for each list of names with their details.
fn events(fields: &[&[&str]]) -> Vec<Event> {
    let one = |field: &&[&str]| {
        let lines: Vec<_> = field.iter().map(|who| format!("1 1 {who}")).collect();
        event(&lines.iter().map(String::as_str).collect::<Vec<_>>())
    };
    fields.iter().map(one).collect()
}

fn answer(verdict: Verdict, seats: [(usize, usize); 2]) -> Answer {
    Answer { seats: seats.map(|(event, entrant)| Seat { event, section: 0, entrant }), verdict }
}

/// How many people, and how many questions.
fn counts(events: &[Event], answers: &[Answer]) -> (usize, usize) {
    let people = People::of(events, answers).unwrap();
    (people.all().len(), people.questions().len())
}

#[test]
fn two_entries_are_one_person_or_two_or_a_question() {
    let (one, two, asked) = ((1, 0), (2, 0), (2, 1));
    let cases = [
        ("Rookery, Ada", "ADA ROOKERY", one),
        ("Rookery, Ada; fide=7", "Rookery, Ada", one),
        ("Rookery, Ada; fide=7; club=Ash", "Rookerie, Ada; fide=7; club=Elm", one),
        ("Rookery, Ada; fide=7; national=1", "Rookery, Ada; fide=7; national=2", one),
        ("Rookery, Ada; national=012", "Rookery, A.; national=12", one),
        ("Rookery, Ada; born=2001; club=Ash", "Rookery, Ada; born=2001; club=Elm", one),
        ("Rookery, Ada; fide=7", "Rookery, Ada; fide=8", two),
        ("Rookery, Ada; national=1", "Rookery, Ada; national=2", two),
        ("Rookery, Ada; born=1970; club=Ash", "Rookery, Ada; born=2001; club=Ash", two),
        ("Rookery, Ada; national=1; fed=ROU", "Tempo, Cem; national=1; fed=TUR", two),
        ("Rookery, Ada; club=Ash", "Rookery, Cem; club=Ash", two),
        ("Rookery, Ada; club=Ash", "Rookery, Ida; club=Elm", two),
        ("Rookery, Ada", "Rookerie, Ada", two),
        ("Rookery, Ada; fide=7", "Rookery, Cem; fide=7", asked),
        ("Rookery, Ada; fide=7", "Tempo, Cem; fide=7", asked),
        ("Rookery, Ada; club=Ash", "Rookery, Ada; club=Elm", asked),
        ("Rookery, Ada; born=2001", "Rookery, Ada; born=2002", asked),
        ("Rookery, Kim; sex=w", "Rookery, Kim; sex=m", asked),
        ("Rookery, Ada", "Rokery, Ada", asked),
        ("Rookery, Ada; club=Ash", "Rookerie, Ada; club=ash", asked),
    ];
    for (a, b, expected) in cases {
        assert_eq!(counts(&events(&[&[a], &[b]]), &[]), expected, "{a} and {b}");
        assert_eq!(counts(&events(&[&[b], &[a]]), &[]), expected, "{b} and {a}");
    }
}

#[test]
fn namesakes_are_told_apart_by_evidence_and_never_by_chance() {
    let (ash, elm, bare) = ("Rookery, Ada; club=Ash", "Rookery, Ada; club=Elm", "Rookery, Ada");
    assert_eq!(counts(&events(&[&[ash, elm], &[elm], &[elm, ash]]), &[]), (2, 0));
    assert_eq!(counts(&events(&[&[ash, elm], &[bare]]), &[]), (3, 2));
    assert_eq!(counts(&events(&[&[bare], &[ash], &[elm]]), &[]), (3, 3));
    assert_eq!(counts(&events(&[&[ash], &[ash], &[ash, ash]]), &[]), (4, 4));
    assert_eq!(counts(&events(&[&[ash, ash], &[ash]]), &[]), (3, 2));
    // Two entries without details may be one of each.
    assert_eq!(counts(&events(&[&[bare], &[bare], &[ash, elm]]), &[]), (4, 4));
}

#[test]
fn an_answer_holds_for_later_events() {
    let (ash, elm) = ("Rookery, Ada; club=Ash", "Rookery, Ada; club=Elm");
    let spelt = ["Rookery, Ada", "Rokery, Ada"];
    for [a, b] in [[ash, elm], spelt] {
        let events = events(&[&[a], &[b], &[b], &[a]]);
        assert_eq!(counts(&events, &[]), (2, 1));
        assert_eq!(counts(&events, &[answer(Verdict::Same, [(0, 0), (1, 0)])]), (1, 0));
        assert_eq!(counts(&events, &[answer(Verdict::Different, [(0, 0), (1, 0)])]), (2, 0));
    }
}

#[test]
fn the_arbiter_overrules_the_evidence_but_not_a_section_s_standings() {
    let events = events(&[
        &["Rookery, Ada; fide=7", "Gambit, Bo"],
        &["Tempo, Ada; fide=8"],
        &["Gambit, Bo"],
    ]);
    assert_eq!(counts(&events, &[answer(Verdict::Same, [(0, 0), (1, 0)])]), (2, 0));
    assert_eq!(counts(&events, &[answer(Verdict::Different, [(0, 1), (2, 0)])]), (4, 0));
    let both = [answer(Verdict::Same, [(0, 0), (1, 0)]), answer(Verdict::Same, [(0, 1), (1, 0)])];
    assert!(People::of(&events, &both).unwrap_err().to_string().contains("two places"));
}
