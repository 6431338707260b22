//! Changes to what results are reckoned from: applying them, and putting them in words.

use flagfall_pairing::Score;
use flagfall_pairing::prizes::Money;
use flagfall_proto::v1::results_change::Change;
use flagfall_proto::v1::{
    Game, Player, PlayerRecord, Reckoning, ResultRules, ResultsChange, Round, Section,
    SectionImported,
};

use crate::history::wording::{Tense, differences, switch};
use crate::state::State;

impl State {
    pub fn reckon(&mut self, change: &ResultsChange, revision: u64, at_ms: i64) -> Option<()> {
        match change.change.as_ref()? {
            Change::ReckoningSet(set) => {
                let section = self.records.sections.get_mut(set.section)?;
                // Whoever shows the standings fetches them again on this revision.
                if ranking(section.reckoning()) != ranking(set.reckoning.as_ref()?) {
                    section.pairing_revision = revision;
                }
                (section.reckoning, section.revision) = (set.reckoning.clone(), revision);
            }
            Change::RecordSet(set) => {
                let player = self.records.players.get_mut(set.player)?;
                (player.record, player.revision) = (set.record.clone(), revision);
            }
            Change::SectionImported(imported) => self.import(imported, revision, at_ms)?,
        }
        Some(())
    }

    fn import(&mut self, imported: &SectionImported, revision: u64, at_ms: i64) -> Option<()> {
        let (records, last) = (&mut self.records, &mut self.last_ids);
        let section = imported.section.clone()?;
        last.section = last.section.max(section.id);
        records.sections.put(Section { revision, pairing_revision: revision, ..section });
        for player in &imported.players {
            last.player = last.player.max(player.id);
            records.players.put(Player { revision, ..player.clone() });
        }
        for round in &imported.rounds {
            last.round = last.round.max(round.id);
            let (published_at_ms, started_at_ms) = (at_ms, at_ms);
            records.rounds.put(Round {
                revision,
                basis: revision,
                published_at_ms,
                started_at_ms,
                ..round.clone()
            });
        }
        for game in &imported.games {
            last.game = last.game.max(game.id);
            records.games.put(Game { revision, seated_revision: revision, ..game.clone() });
        }
        self.seat_games();
        self.time_imported(imported);
        Some(())
    }
}

fn ranking(reckoning: &Reckoning) -> (u32, &[u32], &[u32]) {
    (reckoning.rules().tie_break_edition, &reckoning.play_off, &reckoning.lots)
}

pub fn created_id(change: &ResultsChange) -> Option<u32> {
    match change.change.as_ref()? {
        Change::SectionImported(imported) => Some(imported.section.as_ref()?.id),
        _ => None,
    }
}

pub fn line(before: &State, change: &ResultsChange, tense: Tense) -> Option<String> {
    let records = &before.records;
    Some(match change.change.as_ref()? {
        Change::ReckoningSet(set) => {
            let section = records.sections.get(set.section)?;
            let (old, new) = (section.reckoning(), set.reckoning.as_ref()?);
            let names = |ids: &[u32]| {
                ids.iter().map(|&id| records.name(id)).collect::<Vec<_>>().join(" / ")
            };
            let changed = if old.time_control_assumed && !new.time_control_assumed {
                "the time control is no longer just assumed".to_owned()
            } else if old.rules() == new.rules() {
                differences([
                    ("play-off", &names(&old.play_off), &names(&new.play_off)),
                    ("lots", &names(&old.lots), &names(&new.lots)),
                ])
            } else {
                rule_differences(old.rules(), new.rules())
            };
            format!("{}: {changed}", section.settings().name)
        }
        Change::RecordSet(set) => {
            let player = records.players.get(set.player)?;
            let changed = record_differences(player.record(), set.record.as_ref()?);
            format!("{}: {changed}", player.details().name)
        }
        Change::SectionImported(imported) => format!(
            "{} section {}: players {}, rounds {}, results to come {}",
            tense.of("Import", "Imported"),
            imported.section.as_ref()?.settings().name,
            imported.players.len(),
            imported.rounds.len(),
            imported.games.iter().filter(|game| !game.is_finished()).count(),
        ),
    })
}

/// A file's length and checksum, which tell its versions apart. The journal has all of it.
fn file(bytes: &[u8]) -> String {
    match bytes.len() {
        0 => String::new(),
        length => format!("of {length} bytes, checksum {:08x}", crc32fast::hash(bytes)),
    }
}

fn money(hundredths: Option<u64>) -> String {
    hundredths.map(|amount| Money::from_hundredths(amount).to_string()).unwrap_or_default()
}

fn rule_differences(old: &ResultRules, new: &ResultRules) -> String {
    let bonus = |rules: &ResultRules| {
        let points = rules.half_point_bonus.map(Score::from_hundredths);
        points.map(|points| points.to_string()).unwrap_or_default()
    };
    differences([
        ("tie-break edition", &old.tie_break_edition, &new.tie_break_edition),
        ("rating rules", &old.rating_edition, &new.rating_edition),
        ("rating list", &old.rating_list(), &new.rating_list()),
        ("K", &old.k, &new.k),
        ("half-point bonus", &bonus(old), &bonus(new)),
        ("kind of event", &old.norm_event(), &new.norm_event()),
        ("fast time control approved", &switch(old.approved_fast), &switch(new.approved_fast)),
        ("national scheme", &file(&old.scheme), &file(&new.scheme)),
        ("prize file", &file(&old.prizes), &file(&new.prizes)),
        ("schedule", &old.schedule.join(" / "), &new.schedule.join(" / ")),
        ("entry fee", &money(Some(old.fee)), &money(Some(new.fee))),
    ])
}

fn record_differences(old: &PlayerRecord, new: &PlayerRecord) -> String {
    let fee = |record: &PlayerRecord| match record.fee {
        Some(0) => "waived".to_owned(),
        fee => money(fee),
    };
    differences([
        ("K", &old.k, &new.k),
        ("estimated rating", &old.estimated_rating, &new.estimated_rating),
        ("name in Latin letters", &old.latin_name, &new.latin_name),
        ("national id", &old.national_id, &new.national_id),
        ("national rating", &old.national_rating, &new.national_rating),
        ("class", &old.national_class, &new.national_class),
        ("earlier norms", &old.earlier_norms_text(), &new.earlier_norms_text()),
        ("forfeits excused", &switch(old.excused), &switch(new.excused)),
        ("barred from prizes", &switch(old.ineligible), &switch(new.ineligible)),
        ("fee", &fee(old), &fee(new)),
        ("paid", &money(Some(old.paid)), &money(Some(new.paid))),
    ])
}
