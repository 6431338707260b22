//! Applying what concerns games and incidents, and putting it into words for the history.

use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::laws_change::Change;
use flagfall_proto::v1::{Incident, LawsChange, MovesTyped, Reading, Ruled};

use super::assess::Board;
use crate::dispatch::apply::{self, Stamp};
use crate::history::wording::game_label;
use crate::laws::terms;
use crate::recording::feed::{Noticed, feed_typed};
use crate::recording::play::Play;
use crate::state::State;

impl State {
    /// Oldest first.
    pub fn open_incidents_of(&self, game: u32) -> impl Iterator<Item = &Incident> {
        let open = self.open_incidents.range((game, 0)..=(game, u32::MAX));
        open.filter_map(|&(_, id)| self.records.incidents.get(id))
    }

    pub fn searching_incidents(&self) -> impl Iterator<Item = &Incident> {
        let open = self.open_incidents.iter().filter_map(|&(_, id)| self.records.incidents.get(id));
        open.filter(|incident| incident.searching)
    }

    pub fn put_incident(&mut self, incident: Incident) {
        self.open_incidents.insert((incident.game, incident.id));
        self.records.incidents.put(incident);
    }

    pub fn close_incident(&mut self, id: u32, stamp: &Stamp) -> Option<&mut Incident> {
        let incident = self.records.incidents.get_mut(id)?;
        self.open_incidents.remove(&(incident.game, id));
        let by_an_arbiter = stamp.actor != apply::THE_HALL;
        if let Some(reading) =
            self.records.readings.get_mut(incident.game).filter(|_| by_an_arbiter)
        {
            reading.incidents_closed += 1;
        }
        (incident.closed_by, incident.reason) = (stamp.actor.to_owned(), stamp.reason.to_owned());
        (incident.revision, incident.closed_at_ms) = (stamp.revision, stamp.at_ms);
        Some(incident)
    }

    /// Adds to a game's log, which begins with the first thing there is to add.
    pub fn log(
        &mut self,
        game: u32,
        item: Item,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<&mut Reading> {
        self.begin_timeline(game);
        if self.records.games.get(game)?.is_finished() {
            self.touched_games.push(game);
        }
        if self.plays.get(game).is_none() {
            let record = self.records.games.get(game)?;
            let settings = self.records.sections.get(record.section)?.settings();
            self.plays.put(Play::new(game, terms::of_round(settings, record.round)));
            self.records.readings.put(Reading { id: game, ..Default::default() });
        }
        noticed.extend(self.open_incidents_of(game).next().map(|_| (game, Noticed::Change)));
        let (play, reading) = (self.plays.get_mut(game)?, self.records.readings.get_mut(game)?);
        noticed.extend(play.take_in(item, stamp.at_ms, reading).into_iter().map(|it| (game, it)));
        self.time_play(game, stamp);
        self.records.readings.get_mut(game)
    }

    pub fn apply_laws(
        &mut self,
        change: &LawsChange,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        match change.change.as_ref()? {
            Change::Ruled(ruled) => self.apply_ruling(ruled, stamp, noticed)?,
            Change::MovesTyped(typed) => {
                self.log(typed.game, Item::MovesTyped(typed.clone()), stamp, noticed)?;
                noticed.push((typed.game, Noticed::Typed { after_ply: typed.after_ply }));
            }
            Change::MoveSealed(_) => {}
            Change::ColoursSwapped(swapped) => {
                let game = self.records.games.get_mut(swapped.game)?;
                (game.white, game.black, game.revision) = (game.black, game.white, stamp.revision);
                self.records.sections.get_mut(game.section)?.pairing_revision = stamp.revision;
            }
        }
        Some(())
    }

    fn apply_ruling(
        &mut self,
        ruled: &Ruled,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        self.log(ruled.game, Item::Ruling(ruled.ruling.clone()?), stamp, noticed)?;
        let incident = self.close_incident(ruled.incident, stamp)?;
        (incident.ruling, incident.overridden) = (ruled.ruling.clone(), ruled.overridden);
        incident.envelope = ruled.envelope.clone();
        incident.appeal_by_at_ms = ruled.appeal_by_at_ms;
        Some(())
    }
}

pub fn raised_line(incident: &Incident) -> String {
    let Incident { id, table, summary, .. } = incident;
    let rule = incident.citation();
    let proposed =
        incident.proposed.as_ref().map(|it| format!(". {rule} proposes: {}", it.sentence));
    format!("Alert {id} at table {table}: {summary}{}", proposed.unwrap_or_default())
}

pub fn line(before: &State, change: &LawsChange) -> Option<String> {
    let label = |game| Some(game_label(before, before.records.games.get(game)?));
    Some(match change.change.as_ref()? {
        Change::Ruled(ruled) => {
            let incident = before.records.incidents.get(ruled.incident);
            let proposed = incident.and_then(|incident| incident.proposed.as_ref());
            let instead = proposed.filter(|_| ruled.overridden).map(|ruling| &ruling.sentence);
            let instead = instead.map(|sentence| format!(" It overrides: {sentence}"));
            let sentence = &ruled.ruling.as_ref()?.sentence;
            let line = format!("{}: {sentence}{}", label(ruled.game)?, instead.unwrap_or_default());
            line.trim_end_matches('.').to_owned()
        }
        Change::MovesTyped(typed) => {
            let game = Board::of(before, typed.game).ok().map(|board| board.read.into_owned());
            let span = game.and_then(|game| typed_span(game, typed));
            format!("{}: {} typed in", label(typed.game)?, span.as_deref().unwrap_or("moves"))
        }
        Change::MoveSealed(_) => return None,
        Change::ColoursSwapped(swapped) => format!("{}: colours exchanged", label(swapped.game)?),
    })
}

/// `10...Nf6`, or `10...Nf6 to 14.Bg5`.
fn typed_span(mut game: flagfall_rules::Game, typed: &MovesTyped) -> Option<String> {
    feed_typed(&mut game, typed);
    match game.plies().get(typed.after_ply as usize..)? {
        [] => None,
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first} to {last}")),
    }
}
