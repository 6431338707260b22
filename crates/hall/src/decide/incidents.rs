//! Turning what the hall noticed into incidents, and closing them.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Game, GameResult, Incident, IncidentClosed, IncidentKind, Reading};
use flagfall_rules::{Ending, EndingKind, Finding};

use super::{Context, Decision, results};
use crate::state::{Noticed, State};

pub(super) fn close(context: &Context, id: u32) -> Decision {
    let open = context.state.incident(id)?.closed_by.is_empty();
    Ok(open
        .then_some(Change::IncidentClosed(IncidentClosed { incident: id }))
        .into_iter()
        .collect())
}

/// What the hall does by itself: raise incidents, and confirm clear results where it may.
pub(crate) fn react(state: &State, noticed: Vec<(u32, Noticed)>) -> Vec<Change> {
    let records = &state.records;
    let mut raised: Vec<Incident> = Vec::new();
    for (game, what) in &noticed {
        let Some(incident) = incident(state, *game, what) else { continue };
        // One lost move makes every later one illegal, and one alert says that well enough.
        let same = |other: &Incident| {
            (other.kind, other.game, other.table) == (incident.kind, incident.game, incident.table)
        };
        if !records.open_incidents().chain(&raised).any(same) {
            raised.push(Incident {
                id: records.incidents.last_id() + 1 + raised.len() as u32,
                ..incident
            });
        }
    }
    let mut games: Vec<u32> = noticed.iter().map(|&(game, _)| game).collect();
    games.sort_unstable();
    games.dedup();
    games.retain(|&game| raised.iter().all(|incident| incident.game != game));
    let confirmed =
        games.into_iter().filter_map(|game| confirm_unasked(state, records.games.get(game)?));
    raised.into_iter().map(Change::IncidentRaised).chain(confirmed).collect()
}

fn confirm_unasked(state: &State, game: &Game) -> Option<Change> {
    // A result that an arbiter has cleared is for an arbiter to enter.
    let allowed =
        state.section(game.section).ok()?.settings().auto_confirm && game.entered_by.is_empty();
    let result = state.records.clear_proposal(game).filter(|_| allowed)?;
    Some(results::result_set(game, result))
}

fn incident(state: &State, game: u32, what: &Noticed) -> Option<Incident> {
    if let Noticed::Stray { device } = *what {
        let device = state.records.devices.get(device)?;
        let summary = format!("{} reports on a game that is not at its table", device.name);
        let evidence =
            format!("It names game id {game}. Its reports are in the journal, and change no game.");
        return Some(Incident {
            table: device.table,
            ..new(IncidentKind::StrayReport, summary, vec![evidence])
        });
    }
    let (game, reading) = (state.records.games.get(game)?, state.records.readings.get(game)?);
    let incident = match what {
        Noticed::Finding(Finding::IllegalMove { by, text, why }) => {
            let (mover, text) = (by.fold_wb("White", "Black"), text.escape_debug());
            let evidence = [
                format!("At move {}: {why}.", reading.plies / 2 + 1),
                "The position stays as it was.".into(),
            ];
            let summary = format!("illegal move {text} by {mover}");
            Incident {
                article: "7.5.1".into(),
                ..new(IncidentKind::IllegalMove, summary, evidence.into())
            }
        }
        Noticed::Finding(Finding::Ended(ending)) => {
            flag_fall(game, ending).or_else(|| disagreement(game, reading))?
        }
        Noticed::Signal => disagreement(game, reading)?,
        Noticed::Unreadable(why) => new(
            IncidentKind::StrayReport,
            "a report could not be read".into(),
            vec![format!("Why: {why}.")],
        ),
        _ => return None,
    };
    Some(Incident { game: game.id, table: game.table, ..incident })
}

fn new(kind: IncidentKind, summary: String, evidence: Vec<String>) -> Incident {
    Incident { kind: kind.into(), summary, evidence, ..Default::default() }
}

/// A flag has fallen only once an arbiter has seen it (6.8).
fn flag_fall(game: &Game, ending: &Ending) -> Option<Incident> {
    (matches!(ending.kind, EndingKind::Flag(_)) && !game.is_finished()).then(|| {
        let evidence = vec![format!("The clock signalled it at move {}.", ending.ply / 2 + 1)];
        Incident {
            article: ending.article().into(),
            ..new(IncidentKind::FlagFall, ending.to_string(), evidence)
        }
    })
}

fn disagreement(game: &Game, reading: &Reading) -> Option<Incident> {
    let proposal = reading.proposal.as_ref()?;
    let by_the_laws =
        if proposal.article.is_empty() { GameResult::Unspecified } else { proposal.result() };
    let sources = [
        (format!("The board ({})", proposal.reason), by_the_laws),
        ("The players' signal".to_owned(), reading.signalled()),
        (format!("The entry by {}", game.entered_by), game.result()),
    ];
    let known: Vec<_> =
        sources.into_iter().filter(|(_, result)| *result != GameResult::Unspecified).collect();
    known.iter().any(|(_, result)| *result != known[0].1).then(|| {
        let evidence =
            known.iter().map(|(source, result)| format!("{source} gives {result}.")).collect();
        let incident = new(IncidentKind::ResultDisagrees, "the results disagree".into(), evidence);
        Incident { article: proposal.article.clone(), ..incident }
    })
}
