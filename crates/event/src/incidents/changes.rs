//! Applying what concerns games and incidents, and putting it into words for the history.

use flagfall_model::GameId;
use flagfall_proto::v1::{Incident, IncidentClosed, MateSearched, Reading};
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, THE_HALL, Tense, told};
use crate::laws::terms;
use crate::recording::feed::Finding;
use crate::recording::log::Item;
use crate::recording::reading::Recording;
use crate::state::State;

impl State {
    /// A game's open incidents, oldest first.
    pub fn open_incidents_of(&self, GameId(game): GameId) -> impl Iterator<Item = &Incident> {
        let open = self.open_incidents.range((game, 0)..=(game, u32::MAX));
        open.filter_map(|&(_, id)| self.records.incidents.get(id))
    }

    /// The open incidents that wait for a search for a mate.
    pub fn searching_incidents(&self) -> impl Iterator<Item = &Incident> {
        let open = self.open_incidents.iter().filter_map(|&(_, id)| self.records.incidents.get(id));
        open.filter(|incident| incident.searching)
    }

    pub(crate) fn put_incident(&mut self, incident: Incident) {
        self.open_incidents.insert((incident.game, incident.id));
        self.records.incidents.put(incident);
    }

    pub(crate) fn close_incident(&mut self, id: u32, stamp: &Stamp) -> Option<&mut Incident> {
        let incident = self.records.incidents.get_mut(id)?;
        self.open_incidents.remove(&(incident.game, id));
        let by_an_arbiter = stamp.actor != THE_HALL;
        if let Some(reading) =
            self.records.readings.get_mut(GameId(incident.game)).filter(|_| by_an_arbiter)
        {
            reading.incidents_closed += 1;
        }
        (incident.closed_by, incident.reason) = (stamp.actor.to_owned(), stamp.reason.to_owned());
        (incident.revision, incident.closed_at_ms) = (stamp.revision, stamp.at_ms);
        Some(incident)
    }

    /// Adds to a game's log, which begins with the first thing there is to add.
    pub(crate) fn log(
        &mut self,
        game: GameId,
        item: Item,
        stamp: &Stamp,
        noticed: &mut Findings,
    ) -> Option<&mut Reading> {
        self.begin_timeline(game);
        if self.records.games.get(game)?.is_finished() {
            self.touched_games.push(game);
        }
        if self.recordings.get(game).is_none() {
            let record = self.records.games.get(game)?;
            let settings = &self.records.sections.get(record.section)?.settings;
            self.recordings.put(Recording::new(game, terms::of_game(settings, record)));
            self.records.readings.put(Reading { id: game.0, ..Default::default() });
        }
        noticed.extend(self.open_incidents_of(game).next().map(|_| (game, Finding::Change)));
        let (play, reading) =
            (self.recordings.get_mut(game)?, self.records.readings.get_mut(game)?);
        noticed.extend(play.take_in(item, stamp.at_ms, reading).into_iter().map(|it| (game, it)));
        self.time_play(game, stamp);
        self.records.readings.get_mut(game)
    }
}

/// A new incident.
pub(crate) struct IncidentRaised<'a>(pub &'a Incident);

/// An open incident, as its game now stands.
pub(crate) struct IncidentRevised<'a>(pub &'a Incident);

impl Handler for IncidentRaised<'_> {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.0.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.put_incident(Incident {
            revision: stamp.revision,
            raised_at_ms: stamp.at_ms,
            ..self.0.clone()
        });
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        let Incident { id, table, summary, proposed, .. } = self.0;
        Some(match proposed {
            None => message!("Alert {id} at table {table}: {summary}"),
            Some(ruling) => message!(
                "Alert {id} at table {table}: {summary}. {} proposes: {}",
                self.0.citation(),
                ruling.sentence
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn created(&self, _: &State) -> Option<u32> {
        Some(self.0.id)
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}

impl Handler for IncidentRevised<'_> {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.put_incident(Incident { revision: stamp.revision, ..self.0.clone() });
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}

impl Handler for IncidentClosed {
    fn subject(&self) -> Subject {
        Subject::Incident(self.incident)
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.close_incident(self.incident, stamp).map(drop)
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let Incident { table, summary, .. } = before.records.incidents.get(self.incident)?;
        Some(told!(
            tense,
            "Close the alert at table {table}: {summary}",
            "Closed the alert at table {table}: {summary}"
        ))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        if ledger.scores { Some(()) } else { ledger.irreversible() }
    }
}

impl Handler for MateSearched {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        state.log(GameId(self.game), Item::MateSearched(self.clone()), stamp, findings).map(drop)
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}
