//! An entry in words, with the old values and the new.

use std::collections::HashMap;
use std::fmt::Display;

use flagfall_pairing::Score;
use flagfall_proto::Records;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    ByeKind, DayChange, EventDetails, Game, HistoryEntry, PlayerDetails, ResultSet, RoundDrafted,
    RoundStage, SectionSettings, day_change,
};

use crate::crosstable;
use crate::devices::sensors;
use crate::state::State;

/// Whether changes are told as made, or as proposed.
#[derive(Clone, Copy)]
pub enum Tense {
    Done,
    Proposed,
}

impl Tense {
    pub fn of(self, proposed: &'static str, done: &'static str) -> &'static str {
        match self {
            Self::Done => done,
            Self::Proposed => proposed,
        }
    }
}

/// What the changes say, or `None` for the traffic of devices, which has no history.
pub fn describe<'a>(
    before: &State,
    changes: impl Iterator<Item = &'a Change>,
    tense: Tense,
) -> Option<HistoryEntry> {
    let mut entry = HistoryEntry::default();
    let mut entered = HashMap::new();
    for change in changes {
        entry.lines.extend(line(before, change, tense));
        let created = created_id(before, change);
        entry.created.extend(created);
        match change {
            Change::PlayerDescribed(new) if created.is_some() => {
                entered.insert(new.player, entry.lines.len() - 1);
            }
            Change::Day(DayChange { change: Some(change) }) => match change {
                day_change::Change::Noted(note) => entry.notes.push(note.clone()),
                day_change::Change::Undone(revision) => entry.undoes = *revision,
                day_change::Change::CheckInSet(set) => {
                    let line = entered.get(&set.player).and_then(|&at| entry.lines.get_mut(at));
                    line.into_iter().for_each(|line| *line += ", checked in");
                }
                _ => {}
            },
            _ => {}
        }
    }
    (!entry.lines.is_empty()).then_some(entry)
}

fn created_id(before: &State, change: &Change) -> Option<u32> {
    match change {
        Change::SectionConfigured(set) if set.section > before.last_ids.section => {
            Some(set.section)
        }
        Change::PlayerDescribed(set) if set.player > before.last_ids.player => Some(set.player),
        Change::IncidentRaised(incident) => Some(incident.id),
        Change::CredentialIssued(issued) => Some(issued.credential.as_ref()?.id),
        Change::Results(change) => crate::sections::changes::created_id(change),
        _ => None,
    }
}

fn line(before: &State, change: &Change, tense: Tense) -> Option<String> {
    let records = &before.records;
    let section_name =
        |id| records.sections.get(id).map_or("?", |section| &section.settings().name);
    let round_label = |id| {
        let round = records.rounds.get(id)?;
        Some(format!("{} round {}", section_name(round.section), round.number))
    };
    Some(match change {
        Change::Reported(_)
        | Change::DeviceConnected(_)
        | Change::DeviceDisconnected(_)
        | Change::IncidentRevised(_)
        | Change::MateSearched(_)
        | Change::GameRecorded(_)
        | Change::UsualDelaySet(_)
        | Change::DelayPassed(_) => return None,
        Change::DevicePlaced(placed) => {
            let device = records.devices.get(placed.device)?;
            format!(
                "Device {}: {}",
                device.name,
                differences([("table", &device.table, &placed.table)])
            )
        }
        Change::CredentialIssued(issued) => {
            let credential = issued.credential.as_ref()?;
            let post = credential.post.map(|post| format!(" for {}", records.post_in_words(post)));
            format!(
                "{} a {} join code to {}{}",
                tense.of("Issue", "Issued"),
                credential.role(),
                credential.name,
                post.unwrap_or_default()
            )
        }
        Change::CredentialRevoked(revoked) => {
            format!(
                "{} the join code of {}",
                tense.of("Revoke", "Revoked"),
                records.credentials.get(revoked.credential)?.name
            )
        }
        Change::EventDescribed(details) => {
            format!("Event: {}", event_differences(records.event(), details))
        }
        Change::SectionConfigured(set) => {
            match (records.sections.get(set.section), set.settings.as_ref()?) {
                (None, new) => format!("{} section {}", tense.of("Add", "Added"), new.name),
                (Some(old), new) => {
                    format!(
                        "{}: {}",
                        old.settings().name,
                        section_differences(records, old.settings(), new)
                    )
                }
            }
        }
        Change::SectionRemoved(removed) => {
            format!("{} section {}", tense.of("Remove", "Removed"), section_name(removed.section))
        }
        Change::StartListSet(list) if list.drawn => {
            let numbered = list
                .players
                .iter()
                .zip(1..)
                .map(|(&id, number)| format!("{number} {}", records.name(id)));
            format!(
                "{} {} lots: {}",
                section_name(list.section),
                tense.of("draws", "drew"),
                numbered.collect::<Vec<_>>().join(" / ")
            )
        }
        Change::StartListSet(_) => return None,
        Change::PlayerDescribed(set) => {
            match (records.players.get(set.player), set.details.as_ref()?) {
                (None, new) => format!(
                    "{} {} in {}",
                    tense.of("Enter", "Entered"),
                    new.name,
                    section_name(set.section)
                ),
                (Some(old), new) => {
                    let sections = [old.section, set.section].map(section_name);
                    format!(
                        "{}: {}",
                        old.details().name,
                        player_differences(old.details(), new, sections)
                    )
                }
            }
        }
        Change::PlayerRemoved(removed) => {
            format!("{} {}", tense.of("Remove", "Removed"), records.name(removed.player))
        }
        Change::WithdrawalSet(set) if set.withdrawn => {
            format!("{} {}", tense.of("Withdraw", "Withdrew"), records.name(set.player))
        }
        Change::WithdrawalSet(set) => {
            format!("{} back {}", tense.of("Bring", "Brought"), records.name(set.player))
        }
        Change::ByeSet(bye) => match (records.name(bye.player), bye.kind()) {
            (name, ByeKind::Unspecified) => {
                format!(
                    "{} the bye of {name} in round {}",
                    tense.of("Cancel", "Cancelled"),
                    bye.round
                )
            }
            (name, kind) => format!(
                "{} {name} a {kind}-point bye in round {}",
                tense.of("Give", "Gave"),
                bye.round
            ),
        },
        Change::RoundDrafted(drafted) => {
            drafted_line(before, drafted, section_name(drafted.section), tense)?
        }
        Change::RoundRemoved(removed) => {
            format!(
                "{} the draft of {}",
                tense.of("Discard", "Discarded"),
                round_label(removed.round)?
            )
        }
        Change::RoundPublished(published) => {
            format!("{} {}", tense.of("Publish", "Published"), round_label(published.round)?)
        }
        Change::RoundStageSet(set) => match (records.rounds.get(set.round)?.stage(), set.stage()) {
            (_, RoundStage::Closed) => {
                format!("{} {}", tense.of("Close", "Closed"), round_label(set.round)?)
            }
            (RoundStage::Closed, _) => {
                format!("{} {}", tense.of("Reopen", "Reopened"), round_label(set.round)?)
            }
            _ => format!("{} {}", tense.of("Start", "Started"), round_label(set.round)?),
        },
        Change::ResultSet(set) => result_line(before, set)?,
        Change::Results(change) => crate::sections::changes::line(before, change, tense)?,
        Change::IncidentRaised(incident) => crate::incidents::changes::raised_line(incident),
        Change::Day(change) => crate::corrections::changes::line(before, change, tense)?,
        Change::Boards(change) => sensors::line(before, change)?,
        Change::Broadcast(change) => crate::broadcast::wording::line(before, change)?,
        Change::Keeping(change) => crate::backup::changes::line(before, change)?,
        Change::Laws(change) => crate::incidents::changes::line(before, change)?,
        Change::IncidentClosed(closed) => {
            let incident = records.incidents.get(closed.incident)?;
            format!(
                "{} the alert at table {}: {}",
                tense.of("Close", "Closed"),
                incident.table,
                incident.summary
            )
        }
    })
}

/// `Open round 3 board 12 (Rookery, Ada - Zugzwang, Ben)`.
pub fn game_label(state: &State, game: &Game) -> String {
    let records = &state.records;
    let section =
        records.sections.get(game.section).map_or("?", |section| &section.settings().name);
    let (white, black) = (records.name(game.white), records.name(game.black));
    let leg = if game.leg == 0 { String::new() } else { format!(" game {}", game.leg) };
    format!("{section} round {} board {}{leg} ({white} - {black})", game.round, game.board)
}

fn result_line(before: &State, set: &ResultSet) -> Option<String> {
    let game = before.records.games.get(set.game)?;
    let unrated = if set.unrated { ", unrated" } else { "" };
    let was = if game.is_finished() { format!(", was {}", game.result()) } else { String::new() };
    let result = if set.result == 0 { "no result".to_owned() } else { set.result().to_string() };
    Some(format!("{}: {result}{unrated}{was}", game_label(before, game)))
}

fn drafted_line(
    before: &State,
    drafted: &RoundDrafted,
    section: &str,
    tense: Tense,
) -> Option<String> {
    let round = format!("{section} round {}", drafted.number);
    let warnings =
        drafted.draft.as_ref()?.warnings.iter().map(|warning| format!(" Warning: {warning}"));
    let warnings: String = warnings.collect();
    let was_published =
        before.records.rounds.get(drafted.round).is_some_and(|old| old.draft.is_none());
    let line = match (drafted.edit.as_str(), drafted.draft.as_ref()?.pairings.len()) {
        _ if was_published => format!("{} back {round}", tense.of("Take", "Took")),
        ("", 1) => format!("{} {round}: 1 board", tense.of("Pair", "Paired")),
        ("", boards) => format!("{} {round}: {boards} boards", tense.of("Pair", "Paired")),
        (edit, _) => format!("Draft of {round}: {edit}"),
    };
    Some(if warnings.is_empty() { line } else { format!("{line}.{warnings}") })
}

type Difference<'a> = (&'a str, &'a dyn Display, &'a dyn Display);

pub fn differences<const N: usize>(fields: [Difference; N]) -> String {
    let shown = |value: &dyn Display| match value.to_string() {
        text if text.is_empty() || text == "0" => "none".to_owned(),
        text => text,
    };
    let changed = fields.into_iter().map(|(name, old, new)| (name, shown(old), shown(new)));
    let changed = changed.filter(|(_, old, new)| old != new);
    changed
        .map(|(name, old, new)| format!("{name} {new} (was {old})"))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn switch(is_on: bool) -> &'static str {
    if is_on { "yes" } else { "no" }
}

fn event_differences(old: &EventDetails, new: &EventDetails) -> String {
    differences([
        ("name", &old.name, &new.name),
        ("city", &old.city, &new.city),
        ("federation", &old.federation, &new.federation),
        ("start", &old.start_date, &new.start_date),
        ("end", &old.end_date, &new.end_date),
        ("chief arbiter", &old.chief_arbiter, &new.chief_arbiter),
        ("deputies", &old.deputy_arbiters.join(" / "), &new.deputy_arbiters.join(" / ")),
        ("tables", &old.tables, &new.tables),
    ])
}

fn section_differences(records: &Records, old: &SectionSettings, new: &SectionSettings) -> String {
    let points = |settings: &SectionSettings| {
        let s = crosstable::scoring(settings);
        format!(
            "{}/{}/{} bye {} forfeit {} absent {}",
            s.win, s.draw, s.loss, s.pairing_bye, s.forfeit_loss, s.absence
        )
    };
    let names = |players: &[u32]| match players {
        [first, _, _, _, _, .., last] => format!(
            "{} players from {} to {}",
            players.len(),
            records.name(*first),
            records.name(*last)
        ),
        few => few.iter().map(|&player| records.name(player)).collect::<Vec<_>>().join(" & "),
    };
    let rounds = |first: u32, last| match last {
        0 => format!("from round {}", first.max(1)),
        last => format!("in rounds {}-{last}", first.max(1)),
    };
    let virtual_points = |settings: &SectionSettings| {
        let lines = settings.virtual_points.iter().map(|line| {
            let points = Score::from_hundredths(line.points);
            format!(
                "{points} for {} {}",
                names(&line.players),
                rounds(line.first_round, line.last_round)
            )
        });
        lines.collect::<Vec<_>>().join(" / ")
    };
    let forbidden = |settings: &SectionSettings| {
        let groups = settings.forbidden.iter().map(|group| {
            format!("{} {}", names(&group.players), rounds(group.first_round, group.last_round))
        });
        groups.collect::<Vec<_>>().join(" / ")
    };
    let half_byes = |settings: &SectionSettings| {
        settings.half_byes.map_or("any number".to_owned(), |most| most.to_string())
    };
    let own = differences([
        ("name", &old.name, &new.name),
        ("system", &old.system(), &new.system()),
        ("rounds", &old.rounds, &new.rounds),
        ("time control", &old.time_control, &new.time_control),
        ("points", &points(old), &points(new)),
        ("tie-breaks", &old.tie_breaks.join(","), &new.tie_breaks.join(",")),
        ("first colour", &old.initial_colour(), &new.initial_colour()),
        ("Baku acceleration", &switch(old.baku), &switch(new.baku)),
        ("virtual points", &virtual_points(old), &virtual_points(new)),
        ("kept apart", &forbidden(old), &forbidden(new)),
        ("first table", &old.first_table, &new.first_table),
        ("double rounds", &switch(old.double_rounds), &switch(new.double_rounds)),
        ("half-point byes", &half_byes(old), &half_byes(new)),
        ("last round for a bye", &old.last_bye_round, &new.last_bye_round),
        ("open to", &old.open_to, &new.open_to),
        ("names hidden from the public", &switch(old.hide_names), &switch(new.hide_names)),
        ("confirms by itself", &switch(old.auto_confirm), &switch(new.auto_confirm)),
    ]);
    let laws = old.laws().in_words().into_iter().zip(new.laws().in_words());
    let laws =
        laws.map(|((name, old), (_, new))| differences([(&name.replace('_', " "), &old, &new)]));
    let parts = [own].into_iter().chain(laws).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(", ")
}

fn player_differences(old: &PlayerDetails, new: &PlayerDetails, sections: [&str; 2]) -> String {
    differences([
        ("section", &sections[0], &sections[1]),
        ("name", &old.name, &new.name),
        ("rating", &old.rating, &new.rating),
        ("title", &old.title, &new.title),
        ("federation", &old.federation, &new.federation),
        ("FIDE id", &old.fide_id, &new.fide_id),
        ("sex", &old.sex, &new.sex),
        ("born", &old.born, &new.born),
        ("club", &old.club, &new.club),
        ("fixed table", &old.fixed_table, &new.fixed_table),
    ])
}
