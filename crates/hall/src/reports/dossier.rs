//! A section with its result rules and its players' records, as the reports crate takes it.

use std::collections::HashMap;

use flagfall_event::OrRefuse;
use flagfall_event::crosstable::{Crosstable, ranking};
use flagfall_event::hints::COMMAND_LINE_HINTS;
use flagfall_event::state::State;
use flagfall_formats::entries::name_key;
use flagfall_formats::{prizes, scheme};
use flagfall_model::{Player, Section};
use flagfall_pairing::PlayerIndex;
use flagfall_pairing::prizes::Money;
use flagfall_pairing::rating::Edition;
use flagfall_proto::v1::{PlayerRecord, ResultRules};
use flagfall_reports::{Fee, SectionData};

use super::papers;
use crate::Refusal;
use crate::views::trf;

type Records<'a> = [(PlayerIndex, &'a PlayerRecord)];

pub(super) fn dossier(state: &State, section: &Section) -> Result<SectionData, Refusal> {
    let rounds = state.rounds_published(section.id);
    let crosstable = Crosstable::new(state, section, rounds);
    let mut dossier = SectionData::new(trf::report(state, &crosstable, rounds), None)
        .with_hints(COMMAND_LINE_HINTS);
    dossier.as_rated = crosstable.as_rated(state);
    let rules = &section.reckoning.rules;
    dossier.section = section.name().to_owned();
    dossier.revision = Some(state.records.revision);
    dossier.printed = papers::day_and_minute(jiff::Timestamp::now().as_millisecond());
    dossier.standings = ranking::rules(state, &crosstable);
    dossier.amendments = papers::amendments(state, &crosstable);
    take_entries(&mut dossier, state, &crosstable);
    dossier.schedule.clone_from(&rules.schedule);
    dossier.boards = papers::boards(state, &crosstable);
    dossier.incidents = papers::incidents(state, section);
    let records = state.records.players_of(section).map(|player| &player.record);
    let records: Vec<_> = crosstable.tournament.indices().zip(records).collect();
    // Not the default, which moves on with FIDE: a stored event keeps the rules it was rated by.
    dossier.rating.edition = dossier.trf.decisions.rating_rules.unwrap_or(Edition::October2025);
    dossier.rating_warnings.extend(section.reckoning.time_control_assumed.then(|| {
        let control = &section.settings.written().time_control;
        format!("the time control {control} was assumed on import; set or confirm it with change-section")
    }));
    take_scheme(&mut dossier, rules, &records)?;
    take_money(&mut dossier, rules, &records)?;
    Ok(dossier)
}

fn take_entries(dossier: &mut SectionData, state: &State, crosstable: &Crosstable) {
    let (records, section) = (&state.records, crosstable.section);
    dossier.open_to = section.settings.open_to.clone();
    let person = |player: &Player| match player.details.fide_id {
        None => name_key(player.name()),
        Some(id) => id.to_string(),
    };
    let others = records.players.iter().filter(|it| it.section != section.id && !it.withdrawn);
    let elsewhere: HashMap<_, _> = others.map(|player| (person(player), player.section)).collect();
    for (player, index) in records.players_of(section).zip(crosstable.tournament.indices()) {
        dossier.present.extend(player.checked_in.then_some(index));
        let other = elsewhere.get(&person(player)).and_then(|&id| records.sections.get(id));
        dossier.also_in.extend(other.map(|other| (index, other.name().to_owned())));
    }
}

fn take_scheme(
    dossier: &mut SectionData,
    rules: &ResultRules,
    records: &Records,
) -> Result<(), Refusal> {
    if rules.scheme.is_empty() {
        return Ok(());
    }
    let scheme = scheme::read(&rules.scheme).or_refuse(Refusal::not_now)?;
    let national = dossier.use_scheme(scheme);
    for &(player, record) in records {
        let norms = record.earlier_norms.iter();
        let norms =
            norms.filter_map(|norm| Some((national.scheme.class(&norm.class)?, norm.games as u16)));
        let known = national.records.entry(player).or_default();
        (known.norms, known.excused) = (norms.collect(), record.excused);
    }
    Ok(())
}

fn take_money(
    dossier: &mut SectionData,
    rules: &ResultRules,
    records: &Records,
) -> Result<(), Refusal> {
    if !rules.prizes.is_empty() {
        let mut prizes = prizes::read_stored(&rules.prizes).or_refuse(Refusal::not_now)?;
        prizes.ineligible.clone_from(&dossier.trf.decisions.ineligible);
        dossier.prizes = Some(prizes);
    }
    for &(player, record) in records {
        let amounts = [record.fee.unwrap_or(rules.fee), record.paid];
        if amounts != [0, 0] {
            let [due, paid] = amounts.map(Money::from_hundredths);
            dossier.fees.insert(player, Fee { due, paid });
        }
    }
    Ok(())
}
