//! The incidents of a board that cannot be read.

use flagfall_model::{Game, GameId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::{Incident, IncidentKind, Repair, Times, Urgency};

use super::repairs;
use crate::incidents::reaction;
use crate::limits;
use crate::recording::feed::Finding;
use crate::state::State;

/// A game has one incident for as long as its reader has a doubt. One that an arbiter has
/// dismissed comes back only for a doubt of another kind.
pub(crate) fn follow_doubt(state: &State, game: &Game, noticed: &[Finding]) -> Option<Change> {
    let changes = noticed.iter().filter_map(|what| match *what {
        Finding::Doubt { is_new } => Some(is_new),
        _ => None,
    });
    let is_new = changes.max()?;
    let reading = state.records.readings.get(game.id)?;
    let open = open_alert(state, game.id);
    let doubt = reading.sensor.as_ref()?.doubt.clone();
    let Some(doubt) = doubt.filter(|it| it.holds_the_game || !game.is_finished()) else {
        return open.map(reaction::closed);
    };
    let incident = Incident {
        kind: IncidentKind::BoardUnclear.into(),
        game: game.id.0,
        fen: reading.fen.clone(),
        clocks: reading.clocks.map(|it| Times { white_ms: it.white_ms, black_ms: it.black_ms }),
        table: game.table.unwrap_or(0),
        summary: doubt.summary,
        evidence: doubt.evidence,
        subject: doubt.subject,
        urgency: if doubt.holds_the_game { Urgency::Soon } else { Urgency::Routine }.into(),
        ..open.cloned().unwrap_or_default()
    };
    match open {
        Some(_) => Some(Change::IncidentRevised(incident)),
        None => is_new.then_some(Change::IncidentRaised(incident)),
    }
}

/// Dismissing a question about moves lets them stand, so that it hides no other doubt.
pub(crate) fn dismissed(state: &State, incident: &Incident) -> Option<Change> {
    let doubt = state.recordings.get(GameId(incident.game))?.sensor()?.reader.doubt()?;
    (incident.kind() == IncidentKind::BoardUnclear && doubt.questions_moves())
        .then(|| repairs::noted(GameId(incident.game), Note::Repair(Repair::AcceptLine.into())))
}

/// The arbiter's `changes`, with the closing of an alert that they answer, so that it bears their name.
pub(crate) fn answering(state: &State, game: GameId, mut changes: Vec<Change>) -> Vec<Change> {
    if let Some(open) = open_alert(state, game) {
        let after = state.after(&changes);
        let doubt =
            after.records.readings.get(game).and_then(|it| it.sensor.as_ref()?.doubt.as_ref());
        changes.extend(
            doubt.is_none_or(|it| it.subject != open.subject).then(|| reaction::closed(open)),
        );
    }
    changes
}

fn open_alert(state: &State, game: GameId) -> Option<&Incident> {
    state.open_incidents_of(game).find(|it| it.kind() == IncidentKind::BoardUnclear)
}

pub(crate) fn flood() -> Incident {
    Incident {
        kind: IncidentKind::StrayReport.into(),
        summary: format!("the board has sent more than {} reports", limits::REPORTS_IN_A_GAME),
        evidence: vec![
            "The rest are in the journal, and change no game.".into(),
            "Type the remaining moves from a scoresheet, and have the board looked at.".into(),
        ],
        ..Default::default()
    }
}
