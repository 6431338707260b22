use std::sync::Arc;

use flagfall_proto::v1::{ResultRules, SectionSettings};

use super::Page;
use crate::{Preset, Reckoning, Records, Section, SectionId};

fn said(page: Page, rules: ResultRules) -> Vec<String> {
    let settings = SectionSettings { rounds: 2, last_bye_round: 1, ..Preset::Classical.settings() };
    let reckoning = Arc::new(Reckoning { rules, ..Default::default() });
    let section = Section { reckoning, ..Section::new(SectionId(1), settings.into()) };
    page.of(&Records::default(), &section)
        .iter()
        .map(|it| format!("{}: {}", it.label, it.value))
        .collect()
}

#[test]
fn a_presets_byes_are_shown_as_they_hold() {
    assert_eq!(
        said(Page::Byes, ResultRules::default()),
        [
            "Half-point byes: At most 1 each",
            "They can be taken: Up to round 1",
            "A player left over gets: 1"
        ]
    );
}

#[test]
fn prizes_keep_their_currency_and_say_whom_they_are_for() {
    let prizes = "[Main]\n1 = £300 + Cup\n[U1600]\n1 = 50".into();
    assert_eq!(
        said(Page::Prizes, ResultRules { prizes, ..Default::default() })[..2],
        ["Main, 1st: £300.00 and Cup", "U1600, 1st: £50.00 (rated under 1600)"]
    );
}

#[test]
fn every_round_has_a_line_in_the_schedule() {
    let schedule = vec!["2027-01-09 10:00".into()];
    assert_eq!(
        said(Page::Schedule, ResultRules { schedule, ..Default::default() })[..2],
        ["Round 1: Sat 9 Jan 2027, 10:00", "Round 2: Not set"]
    );
}
