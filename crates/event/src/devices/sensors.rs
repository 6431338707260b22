//! Applying what concerns boards that see squares, and putting it into words for the history.

use flagfall_model::{GameId, RoundId, Stage};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    Device, Incident, Reading, ReadingNote, RecordsExchanged, Repair, SensorStage,
};
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, game_label};
use crate::laws::terms;
use crate::recording::doubts;
use crate::recording::feed::Finding;
use crate::recording::log::Item;
use crate::state::State;

impl State {
    fn note(
        &mut self,
        game: GameId,
        note: Option<Note>,
        stamp: &Stamp,
        noticed: &mut Findings,
    ) -> Option<()> {
        self.log(game, Item::ReadingNote(ReadingNote { game: 0, note }), stamp, noticed).map(drop)
    }

    /// Called before something that a board sensed goes into a game's log.
    pub(crate) fn prepare_for(
        &mut self,
        game: GameId,
        device: u32,
        seen: &Seen,
        stamp: &Stamp,
        noticed: &mut Findings,
    ) -> Option<()> {
        let sensor = self.records.readings.get(game).and_then(|reading| reading.sensor.as_ref());
        let source = sensor.map(|sensor| sensor.device);
        if source.is_none() {
            self.note(game, Some(Note::Stage(self.stage_of(game)?.into())), stamp, noticed);
        }
        if source != Some(device) && matches!(seen, Seen::Squares(_) | Seen::Placement(_)) {
            self.note(game, Some(Note::OtherDevice(device)), stamp, noticed);
        }
        if self.records.devices.get(device)?.sight.as_ref()?.game != game.0 {
            let sight = self.records.devices.get_mut(device)?.sight.as_mut()?;
            self.recordings
                .get_mut(GameId(std::mem::replace(&mut sight.game, game.0)))?
                .shelve_sensor();
        }
        Some(())
    }

    /// The start of a round and a result change what squares mean.
    pub(crate) fn tell_sensors(&mut self, change: &Change, stamp: &Stamp, noticed: &mut Findings) {
        let games = match change {
            Change::ResultSet(set) => vec![GameId(set.game)],
            Change::RoundStageSet(set) => self
                .records
                .rounds
                .get(RoundId(set.round))
                .map(|round| round.game_ids().collect())
                .unwrap_or_default(),
            _ => return,
        };
        for game in games {
            self.tell_stage(game, stamp, noticed);
        }
    }

    fn tell_stage(&mut self, game: GameId, stamp: &Stamp, noticed: &mut Findings) -> Option<()> {
        let sensor = self.records.readings.get(game)?.sensor.as_ref()?;
        let stage = self.stage_of(game).filter(|&stage| stage != sensor.stage())?;
        let is_silent =
            self.records.devices.get(sensor.device).and_then(Device::silent_since).is_some();
        self.note(game, Some(Note::Stage(stage.into())), stamp, noticed);
        // What a silent board has yet to report was played before the result, and is no analysis.
        if stage == SensorStage::Scored && is_silent && self.records.games.get(game)?.was_played() {
            self.note(game, Some(Note::Stage(SensorStage::InPlay.into())), stamp, noticed);
        }
        Some(())
    }

    fn stage_of(&self, game: GameId) -> Option<SensorStage> {
        let game = self.records.games.get(game)?;
        Some(match self.records.round_of(game)?.stage {
            _ if game.is_finished() => SensorStage::Scored,
            Stage::Published(_) => SensorStage::Unspecified,
            _ => SensorStage::InPlay,
        })
    }

    fn exchange_records(
        &mut self,
        games: RecordsExchanged,
        stamp: &Stamp,
        noticed: &mut Findings,
    ) -> Option<()> {
        let (first, second) = (GameId(games.first), GameId(games.second));
        let (before, pairs) = (self.clone(), [(first, second), (second, first)]);
        self.exchange_timelines(first, second);
        for (from, to) in pairs {
            let game = before.records.games.get(to)?;
            let terms = terms::of_game(&before.records.sections.get(game.section)?.settings, game);
            self.recordings.remove(to);
            self.records.readings.remove(to);
            if let Some((play, reading)) =
                before.recordings.get(from).zip(before.records.readings.get(from))
            {
                self.recordings.put(play.reassigned(to, terms));
                self.records.readings.put(Reading { id: to.0, ..reading.clone() });
            }
            for open in before.open_incidents_of(from) {
                self.open_incidents.remove(&(from.0, open.id));
                self.put_incident(Incident {
                    game: to.0,
                    revision: stamp.revision,
                    ..open.clone()
                });
            }
            let table = before.records.games.get(from)?.table.unwrap_or(0);
            let (from, to) = (from.0, to.0);
            for device in before.records.devices.iter().filter(|device| device.table == table) {
                let meant = &mut self.device_logs.get_mut(device.id)?.games_meant;
                meant.values_mut().filter(|game| **game == from).for_each(|game| *game = to);
                meant.insert(from, to);
                self.records
                    .devices
                    .get_mut(device.id)?
                    .sight
                    .iter_mut()
                    .for_each(|it| it.game = to);
            }
        }
        for (_, game) in pairs {
            self.note(game, None, stamp, noticed);
            self.tell_stage(game, stamp, noticed);
            noticed.push((game, Finding::Signal));
        }
        Some(())
    }
}

impl Handler for ReadingNote {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        state.note(GameId(self.game), self.note.clone(), stamp, findings)
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let game = before.records.games.get(GameId(self.game))?;
        let sensor = before.records.readings.get(game.id)?.sensor.as_ref()?;
        let subject = sensor.doubt.as_ref().map(|doubt| &*doubt.subject);
        let done = match self.note.as_ref()? {
            Note::ContinuedFrom(fen) => message!("play goes on from the board's position, {fen}"),
            &Note::Repair(repair) => match Repair::try_from(repair).ok()? {
                Repair::Flip => "the board is read the other way round".into(),
                Repair::SwapClock => "the sides of the clock are swapped".into(),
                _ if subject == Some(doubts::RETREATS) => "the unpressed moves stand".into(),
                _ if subject == Some(doubts::GUESSED) => "the guessed moves stand".into(),
                _ if sensor.provisional.is_empty() => "the takeback is accepted".into(),
                _ => message!("{} accepted", sensor.provisional),
            },
            Note::RestedMs(_) | Note::Stage(_) | Note::OtherDevice(_) => return None,
        };
        Some(message!("{}: {done}", game_label(before, game)))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}

impl Handler for RecordsExchanged {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.first))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        state.exchange_records(*self, stamp, findings)
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let label = |game| Some(game_label(before, before.records.games.get(GameId(game))?));
        let (first, second) = (label(self.first)?, label(self.second)?);
        Some(message!("{first} and {second} have each other's recorded moves"))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}
