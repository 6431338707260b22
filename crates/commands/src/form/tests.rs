use clap::Subcommand;
use flagfall_model::Preset;
use flagfall_model::{Player, PlayerId, Section, SectionId};
use flagfall_proto::v1::PairingSystem;
use flagfall_proto::v1::{PlayerDetails, SectionSettings};

use super::*;
use crate::{Scope, Verb};

impl Form {
    /// Fills in any field, as a person would.
    pub(crate) fn typed(mut self, id: &str, value: &str) -> Self {
        self.fields.iter_mut().find(|it| it.argument.get_id() == id).unwrap().value = value.into();
        self
    }
}

fn form(verb: VerbName) -> Form {
    Form::new(verb, &Records::default(), Focus::default())
}

#[test]
fn every_verb_and_field_says_what_it_is_for() {
    let grammar = Verb::augment_subcommands(catalogue::top());
    let spellings: Vec<_> = grammar.get_subcommands().map(|it| it.get_name().to_owned()).collect();
    assert_eq!(VerbName::all().map(|it| it.to_string()).collect::<Vec<_>>(), spellings);
    grammar.debug_assert();
    for verb in VerbName::all() {
        let example = verb.command().get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(example.contains(&format!(" {verb}")), "{verb} has no example");
        let form = form(verb);
        assert!(
            !form.about.is_empty() && form.fields.iter().all(|it| !it.help.is_empty()),
            "{verb}"
        );
    }
}

#[test]
fn every_field_that_code_names_exists() {
    for &(name, verbs) in FieldName::EXPECTED {
        verbs.iter().for_each(|&verb| assert!(form(verb).has(name), "{verb} has no {name:?}"));
    }
    for id in field::PLAYERS.into_iter().chain(field::TEAMS) {
        assert!(VerbName::all().any(|verb| form(verb).field(id).is_some()), "no verb has {id}");
    }
    for (form, records) in
        VerbName::all().flat_map(|verb| [form_on_a_player(verb), form_on_a_team(verb)])
    {
        let verb = form.verb;
        let prefilled = verb.prefill(&records, form.focus).into_iter().map(|(id, _)| id);
        for id in prefilled.chain(verb.facts.changes_with) {
            assert!(form.field(id).is_some(), "{verb} has no {id}");
        }
    }
}

#[test]
fn a_verb_has_the_scope_of_what_its_fields_name() {
    let scopes = [
        (Scope::Game, FieldName::Board),
        (Scope::Player, FieldName::Player),
        (Scope::Team, FieldName::Team),
        (Scope::Match, FieldName::Match),
        (Scope::Alert, FieldName::Alert),
        (Scope::Device, FieldName::Device),
    ];
    for verb in VerbName::all() {
        for (scope, name) in scopes {
            assert_eq!(verb.facts.scope == scope, form(verb).has(name), "{verb} and {scope:?}");
        }
    }
}

#[test]
fn a_report_that_is_told_to_change_something_no_longer_only_reads() {
    assert!(form(VerbName::NoShows).only_shows() && !form(VerbName::Publish).only_reads());
    assert!(!form(VerbName::NoShows).typed("drop", "yes").only_reads());
}

#[test]
fn a_value_that_looks_like_an_option_stays_a_value() {
    assert!(form(VerbName::Result).typed("board", "3").typed("result", "-/+").parse().is_ok());
    assert!(form(VerbName::Enter).typed("name", "--help").typed("club", "--x").parse().is_ok());
}

#[test]
fn a_file_dropped_on_the_terminal_loses_its_quotes() {
    for typed in ["'my list.csv' ", "\"my list.csv\"", "my list.csv"] {
        let file = form(VerbName::Import).typed("file", typed).fields.swap_remove(0);
        assert_eq!((file.path().as_str(), file.kind), ("my list.csv", FieldKind::Path));
    }
}

/// With the first of two players in focus.
fn form_on_a_player(verb: VerbName) -> (Form, Records) {
    let (mut records, open) = (Records::default(), SectionId(1));
    let section = Section::new(open, SectionSettings::default().into());
    records.sections.put(Section { start_list: PlayerId::all(&[1, 2]), ..section });
    for (id, name) in [(1, "Rookery, Ada"), (2, "Tempo, Cem")] {
        let details = PlayerDetails { name: name.into(), rating: 2000 + id, ..Default::default() };
        records.players.put(Player::new(PlayerId(id), open, details.into()));
    }
    let focus = Focus { section: Some(open), player: Some(PlayerId(1)), ..Focus::default() };
    (Form::new(verb, &records, focus), records)
}

#[test]
fn naming_another_player_brings_their_details() {
    let (form, records) = form_on_a_player(VerbName::ChangePlayer);
    let mut form = form.typed("club", "Hilltop").typed("player", "tem");
    form.follow_player(&records);
    let values = ["name", "rating", "club"].map(|label| form.field(label).unwrap().value.as_str());
    assert_eq!(values, ["Tempo, Cem", "2002", "Hilltop"]);
}

#[test]
fn a_choice_overrides_what_the_screen_filled_in() {
    let all = form_on_a_player(VerbName::CheckIn).0.typed("all", "yes");
    assert!(all.parse().is_ok() && all.typed("player", "").parse().is_ok());
}

#[test]
fn a_bad_field_is_named() {
    let message = |form: Form| form.parse().err().unwrap().to_string();
    assert_eq!(message(form(VerbName::Enter)), "name is needed");
    let bad_rating =
        message(form(VerbName::Enter).typed("name", "Rookery, Ada").typed("rating", "21oo"));
    assert!(bad_rating.contains("'21oo' for rating: "), "{bad_rating}");
}

#[test]
fn what_is_no_number_is_refused_in_plain_words_on_its_own_field() {
    let form = form(VerbName::Result).typed("board", "3").typed("result", "1-0");
    let error = form.clone().typed("round", "2nd").parse().err().unwrap();
    assert_eq!(error.to_string(), "invalid value '2nd' for round: that is not a whole number");
    assert!(form.fields[error.fields[0]].is(FieldName::Round));
}

/// With board 3.2 and the first team in focus.
fn form_on_a_team(verb: VerbName) -> (Form, Records) {
    let records = crate::testing::league();
    let focus = Focus {
        section: Some(SectionId(1)),
        board: Some(10),
        team: Some(TeamId(1)),
        ..Focus::default()
    };
    (Form::new(verb, &records, focus), records)
}

#[test]
fn a_form_in_a_team_section_names_boards_matches_and_teams_as_an_arbiter_does() {
    let cases = [
        (VerbName::Result, FieldName::Board, "3.2"),
        (VerbName::MatchResult, FieldName::Match, "3"),
        (VerbName::SwapColours, FieldName::Board, "3"),
        (VerbName::LineUp, FieldName::Team, "Ash"),
        (VerbName::GiveBye, FieldName::Player, "Ash"),
    ];
    for (verb, field, value) in cases {
        assert_eq!(form_on_a_team(verb).0.value(field), Some(value), "{verb}");
    }
    assert_eq!(form_on_a_team(VerbName::Forbid).0.fields[1].kind, FieldKind::Team);
}

#[test]
fn naming_another_team_brings_its_details() {
    let (form, records) = form_on_a_team(VerbName::ChangeTeam);
    let mut form = form.typed("team", "eoh");
    form.follow_player(&records);
    assert_eq!(form.value(FieldName::Name), Some("Elm - Old Hall"));
}

#[test]
fn a_section_is_asked_only_about_the_settings_of_its_kind() {
    let has = |form: Form| ["boards", "team_mates_apart"].map(|id| form.field(id).is_some());
    assert_eq!(has(form_on_a_team(VerbName::ChangeSection).0), [true, false]);
    assert_eq!(has(form_on_a_player(VerbName::ChangeSection).0), [false, true]);
    assert_eq!(has(form(VerbName::AddSection)), [true, true]);
}

#[test]
fn a_form_takes_dates_and_countries_as_typed_and_shows_all_its_errors_at_once() {
    assert!(
        form(VerbName::Event)
            .typed("start", "30/12/2026")
            .typed("federation", "England")
            .parse()
            .is_ok()
    );
    let wrong = form(VerbName::Event)
        .typed("federation", "Narnia")
        .typed("end", "soon")
        .typed("tables", "x");
    let error = wrong.parse().err().unwrap();
    assert_eq!((error.fields.len(), error.to_string().lines().count()), (3, 3), "{error}");
}

#[test]
fn every_line_of_the_regulations_has_a_form_that_changes_it() {
    for records in [
        form_on_a_player(VerbName::Status).1,
        crate::testing::league(),
        of_system(PairingSystem::Keizer),
        of_system(PairingSystem::Knockout),
    ] {
        let section = records.sections.get(SectionId(1)).unwrap();
        for line in flagfall_model::regulations::Page::ALL
            .iter()
            .flat_map(|page| page.of(&records, section))
        {
            assert!(Form::of_regulation(&line, &records, section.id).is_some(), "{line:?}");
        }
    }
}

fn of_system(system: PairingSystem) -> Records {
    let mut records = Records::default();
    let settings = SectionSettings { system: system.into(), ..Preset::Club.settings() };
    records.sections.put(Section::new(SectionId(1), settings.into()));
    records
}

#[test]
fn a_section_is_asked_only_about_the_settings_of_its_system() {
    let has = |system| {
        let focus = Focus { section: Some(SectionId(1)), ..Focus::default() };
        let form = Form::new(VerbName::ChangeSection, &of_system(system), focus);
        ["baku", "attendance", "keizer_duty", "stages", "rounds"].map(|id| form.field(id).is_some())
    };
    assert_eq!(has(PairingSystem::Dubov), [true, true, false, false, true]);
    assert_eq!(has(PairingSystem::Keizer), [false, true, true, false, true]);
    assert_eq!(has(PairingSystem::Knockout), [false, false, false, true, false]);
}
