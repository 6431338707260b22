//! The records that the Laws leave.

use std::collections::BTreeSet;

use flagfall_proto::v1::{Incident, Penalty};

use crate::{Game, GameId, Records, Sector};

impl Records {
    /// The incidents that wait for an arbiter, oldest first.
    pub fn open_incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(|incident| incident.is_open())
    }

    /// Every penalty that has not been withdrawn, oldest first, with the incident it was given for.
    pub fn penalties(&self) -> impl Iterator<Item = (&Incident, &Penalty)> {
        let rulings = self.incidents.iter().filter_map(|incident| incident.ruling.as_ref());
        let withdrawn: BTreeSet<_> = rulings.map(|ruling| ruling.withdraws).collect();
        self.incidents.iter().filter(move |it| !withdrawn.contains(&it.id)).flat_map(|incident| {
            let given = incident.ruling.iter().flat_map(|ruling| &ruling.penalties);
            given.map(move |penalty| (incident, penalty))
        })
    }

    /// The open incidents, most urgent first, and among equals the oldest.
    pub fn incident_queue(&self) -> Vec<&Incident> {
        let mut queue: Vec<_> = self.open_incidents().collect();
        queue.sort_by_key(|incident| incident.priority());
        queue
    }

    /// The part of that queue which concerns a sector. One with neither game nor table concerns all.
    pub fn incident_queue_in(&self, sector: Sector) -> Vec<&Incident> {
        let mut queue = self.incident_queue();
        queue.retain(|incident| match self.game_of(incident) {
            Some(game) => sector.covers(game),
            None => incident.table == 0 || sector.has_table(Some(incident.table)),
        });
        queue
    }

    /// The game that an incident concerns.
    pub fn game_of(&self, incident: &Incident) -> Option<&Game> {
        self.games.get(GameId(incident.game))
    }

    /// A game's latest adjournment, which has its [`Incident::envelope`].
    pub fn adjournment(&self, game: GameId) -> Option<&Incident> {
        self.incidents
            .iter()
            .rfind(|incident| incident.game == game.0 && incident.envelope.is_some())
    }

    /// Whether a game is adjourned, and so is paired as a draw (C.04.2, 3.1).
    pub fn is_adjourned(&self, game: &Game) -> bool {
        !game.is_finished() && self.readings.get(game.id).is_some_and(|reading| reading.adjourned)
    }
}
