//! The one view that the public has. Every public outlet is built from it alone.
//!
//! It holds published rounds, moves and confirmed results. Its types have no room for a draft, a
//! proposal, an incident or a date of birth.

use std::collections::HashSet;
use std::sync::Arc;

use flagfall_proto::Records;
use flagfall_proto::v1::{
    Game, PublicEvent, PublicGame, PublicRound, PublicSection, Standings, WatchGamesRequest,
};
use tokio::sync::watch;

use crate::service::Shared;
use crate::writer::Snapshot;
use crate::{Refusal, views};

/// What anyone may see of a running hall.
#[derive(Clone)]
pub struct PublicView(Shared);

impl PublicView {
    pub(crate) fn new(shared: Shared) -> Self {
        Self(shared)
    }

    /// The event and its sections.
    pub fn event(&self) -> PublicEvent {
        let state = self.0.writer.snapshot();
        let sections = state.records.sections.iter().map(|section| PublicSection {
            id: section.id,
            name: section.settings().name.clone(),
            planned_rounds: section.planned_rounds(),
            published_rounds: state.rounds_published(section.id),
        });
        let event = state.records.event();
        PublicEvent {
            name: event.name.clone(),
            city: event.city.clone(),
            sections: sections.collect(),
            tables: state.table_count(),
        }
    }

    /// A published round without its moves. Round 0 is the latest.
    pub async fn round(&self, section: u32, round: u32) -> Result<PublicRound, Refusal> {
        self.0
            .on_snapshot(move |state| {
                let round = state.published_round(section, round)?;
                let games =
                    state.records.games_of(round).map(|game| views::pairing(state, game)).collect();
                Ok(PublicRound {
                    section,
                    number: round.number,
                    games,
                    bye: views::public_player(state, round.bye),
                })
            })
            .await
    }

    /// A section's standings after a round, or as they stand for round 0.
    pub async fn standings(&self, section: u32, round: u32) -> Result<Standings, Refusal> {
        self.0.on_snapshot(move |state| views::standings(state, section, round)).await
    }

    /// One round of every section that has published it, as PGN.
    pub async fn round_pgn(&self, round: std::num::NonZeroU32) -> Result<String, Refusal> {
        self.0.on_snapshot(move |state| views::pgn(state, 0, round.get())).await
    }

    pub(crate) fn follow(&self, wanted: WatchGamesRequest) -> Result<Follower, Refusal> {
        if wanted.section != 0 {
            self.0.writer.snapshot().section(wanted.section)?;
        }
        let mut snapshots = self.0.writer.snapshots();
        snapshots.mark_changed();
        Ok(Follower { snapshots, wanted, sent: None })
    }
}

/// Follows some games. It keeps no queue: a slow reader skips to their latest state.
pub(crate) struct Follower {
    snapshots: watch::Receiver<Arc<Snapshot>>,
    wanted: WatchGamesRequest,
    sent: Option<Records>,
}

impl Follower {
    /// Waits for a commit, and returns the followed games that changed. At first, the latest rounds.
    pub(crate) async fn changed_games(&mut self) -> Result<Vec<PublicGame>, Refusal> {
        self.snapshots.changed().await.map_err(|_| Refusal::closing())?;
        let state = self.snapshots.borrow_and_update().clone();
        let records = &state.records;
        let mut ids: Vec<u32> = match &self.sent {
            None => {
                let latest = records
                    .sections
                    .iter()
                    .filter_map(|section| state.published_round(section.id, 0).ok());
                latest.flat_map(|round| round.games.iter().copied()).collect()
            }
            Some(sent) => {
                let moved =
                    records.readings.changed_since(&sent.readings).map(|reading| reading.id);
                moved.chain(records.games.changed_since(&sent.games).map(|game| game.id)).collect()
            }
        };
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        self.sent = Some(records.clone());
        let games =
            ids.into_iter().filter_map(|id| records.games.get(id)).filter(|game| self.wants(game));
        Ok(games.map(|game| views::public_game(&state, game)).collect())
    }

    fn wants(&self, game: &Game) -> bool {
        let WatchGamesRequest { section, boards } = &self.wanted;
        (*section == 0 || *section == game.section)
            && (boards.is_empty() || boards.contains(&game.board))
    }
}

#[derive(Default)]
pub(crate) struct Noticeboard;
