//! What has gone to the rating officer, so that every game is sent once.

use std::collections::BTreeSet;
use std::sync::Arc;

use flagfall_model::{Section, SectionId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{ForgetReport, MarkSent, ReportSet, SentGame, SentReport, club_change};
use flagfall_text::{Message, message, plural};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, game_label, told};
use crate::context::{Context, Decision, note};
use crate::state::State;
use crate::{Refusal, checks};

const MOST_REPORTS: usize = 200;

fn place_of(section: &Section, name: &str) -> Option<usize> {
    section.reports.iter().position(|report| report.name.to_lowercase() == name.to_lowercase())
}

fn set(section: &Section, report: SentReport, place: usize, forgotten: bool) -> Vec<Change> {
    let (section, report, place) = (section.id.0, Some(report), place as u32);
    vec![club_change::Change::ReportSet(ReportSet { section, report, forgotten, place }).into()]
}

pub(crate) fn mark_sent(context: &Context, request: &MarkSent) -> Decision {
    let (state, section) = (context.state, context.state.section(request.section)?);
    let name = checks::name("the report's name", &request.name)?;
    if place_of(section, &name).is_some() {
        return Err(Refusal::invalid(message!(
            "a report called {name} has been sent already; give this one another name"
        )));
    }
    checks::at_most("the number of reports", section.reports.len() + 1, MOST_REPORTS)?;
    let unsent: BTreeSet<_> = state.records.unsent_games(section).map(|game| game.id).collect();
    let mut games = Vec::new();
    for &id in request.games.iter().collect::<BTreeSet<_>>() {
        let game = state.game(id)?;
        if !unsent.contains(&game.id) {
            let label = game_label(state, game);
            return Err(Refusal::not_now(match state.records.report_of(game) {
                _ if game.section != section.id => message!("{label} is not of {}", section.name()),
                Some(report) => message!("{label} was sent in report {}", report.name),
                None => message!("{label} has no result"),
            }));
        }
        context.need_seen(game.revision)?;
        games.push(game.as_sent());
    }
    let changed = state.records.changed_since_sent(section);
    for &id in request.corrections.iter().collect::<BTreeSet<_>>() {
        let found = changed.iter().find(|it| it.sent.game == id).ok_or_else(|| {
            Refusal::not_now(message!("game {id} is no sent game that has changed since"))
        })?;
        context.need_seen(found.now.map_or(0, |game| game.revision))?;
        let gone = SentGame { result: 0, unrated: false, ..*found.sent };
        games.push(SentGame { is_correction: true, ..found.now.map_or(gone, |it| it.as_sent()) });
    }
    if games.is_empty() {
        return Err(Refusal::invalid("a report needs a game or a correction"));
    }
    let report = SentReport { name, date: context.prepared.today.clone(), games };
    Ok(set(section, report, section.reports.len(), false))
}

pub(crate) fn forget(context: &Context, request: &ForgetReport) -> Decision {
    let (section, name) = (context.state.section(request.section)?, request.name.trim());
    let place = place_of(section, name).ok_or_else(|| {
        let names = section.reports.iter().map(|report| report.name.clone());
        Refusal::not_found(match section.reports.is_empty() {
            true => message!("no report of {} has been sent", section.name()),
            false => message!(
                "there is no report {name:?}; those sent are {}",
                Message::join(names, ", ")
            ),
        })
    })?;
    context
        .need_reason("its games will be sent again, and rated twice if that report was rated")?;
    Ok(set(section, section.reports[place].clone(), place, true))
}

/// A note for each sent game that `changes` make differ from its report.
pub(super) fn warnings(state: &State, changes: &[Change]) -> Vec<Change> {
    if state.records.sections.iter().all(|section| section.reports.is_empty()) {
        return Vec::new();
    }
    let (old, new) = (&state.records, state.after(changes).records);
    let touched: BTreeSet<_> = new.games.touched_since(&old.games).map(u32::from).collect();
    let changed = new.sections.iter().flat_map(|section| new.changed_since_sent(section));
    let warning = |words: Message| note(message!("Warning: {words}. Tell the rating officer."));
    let caused = changed.filter(|it| touched.contains(&it.sent.game));
    caused.map(|it| warning(new.discrepancy_in_words(&it))).collect()
}

impl Handler for ReportSet {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        let (section, report) = (SectionId(self.section), self.report.as_ref()?);
        let reports = Arc::make_mut(&mut state.records.sections.get_mut(section)?.reports);
        reports.retain(|other| other.name != report.name);
        if !self.forgotten {
            reports.insert(reports.len().min(self.place as usize), report.clone());
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let (section, SentReport { name, games, .. }) =
            (before.records.section_name(self.section), self.report.as_ref()?);
        let corrections = games.iter().filter(|game| game.is_correction).count();
        let count = games.len() - corrections;
        let held = plural!(count, "1 game", "{count} games");
        let held = match corrections {
            0 => held,
            _ => plural!(
                corrections,
                "{held} and 1 correction",
                "{held} and {corrections} corrections"
            ),
        };
        Some(match self.forgotten {
            true => told!(
                tense,
                "Forget report {name} of {section}: {held} to send again",
                "Forgot report {name} of {section}: {held} to send again"
            ),
            false => told!(
                tense,
                "Mark report {name} of {section} as sent: {held}",
                "Marked report {name} of {section} as sent: {held}"
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let section = SectionId(self.section);
        ledger.within(section);
        ledger.replaces(UndoKey::Reports(section));
        let back = Self { forgotten: !self.forgotten, ..self.clone() };
        ledger.back(club_change::Change::ReportSet(back))
    }
}
