use super::*;

fn season() -> Season {
    let entry =
        |event: &str| EntryRef { event: event.into(), id: 4, name: "Șahist, \"A\" # 1".into() };
    let source = Source {
        path: "../Spring open".into(),
        name: String::new(),
        sections: vec!["A".into()],
        weight: Score::from_hundredths(150),
    };
    let answers = vec![Settled { verdict: Verdict::Different, entries: ["a", "b"].map(entry) }];
    let mut season =
        Season { name: "Winter".into(), events: vec![source], answers, ..Season::default() };
    let rules =
        [("points", "10,7.5"), ("best", "3"), ("categories", "girls U18; club:Elm, Old Hall")];
    rules.iter().for_each(|(name, typed)| set_rule(&mut season.rules, name, typed).unwrap());
    season
}

#[test]
fn a_season_reads_back_even_as_an_editor_saves_it() {
    for season in [season(), Season::default()] {
        let text = write(&season);
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            assert_eq!(read(text.as_bytes()).as_ref(), Ok(&season));
        }
    }
}

#[test]
fn a_fault_is_named() {
    let cases = [
        ("flagfall_season", "other", "not a season's file"),
        ("season\": 1", "season\": 2", "later release"),
        ("\"sections\"", "\"section\"", "at line"),
        ("\"best\": \"3\"", "\"best\": \"0\"", "rule \"best\": write a number from 1"),
        ("\"1.5\"", "\"0\"", "event 1: \"0\" is not a weight"),
    ];
    for (old, new, cause) in cases {
        let error = read(write(&season()).replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn points_by_place_are_read_as_regulations_print_them() {
    let typed = |text| {
        let mut rules = Rules::default();
        set_rule(&mut rules, "points", text).map(|()| typed_rules(&rules)[0].1.clone())
    };
    for text in ["10,7.5,5", "10, 7.5, 5", "10-7½-5", "10; 7,5; 5", "10 7,5 5"] {
        assert_eq!(typed(text).as_deref(), Ok("10 7.5 5"), "{text}");
    }
    for text in ["", "places", "5,10", "10,x", "-1"] {
        assert!(typed(text).is_err(), "{text}");
    }
}
