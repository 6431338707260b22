//! Applying what concerns boards that see squares, and putting it into words for the history.

use flagfall_proto::v1::boards_change::Change as Boards;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    BoardsChange, Device, Incident, Reading, ReadingNote, RecordsExchanged, Repair, RoundStage,
    SensorStage,
};

use crate::dispatch::apply::Stamp;
use crate::history::wording::game_label;
use crate::laws::terms;
use crate::recording::doubts;
use crate::recording::feed::Noticed;
use crate::state::State;

type Notices = Vec<(u32, Noticed)>;

impl State {
    pub fn apply_sensor(
        &mut self,
        change: &BoardsChange,
        stamp: &Stamp,
        noticed: &mut Notices,
    ) -> Option<()> {
        match change.change.as_ref()? {
            Boards::ReadingNote(note) => self.note(note.game, note.note.clone(), stamp, noticed),
            Boards::RecordsExchanged(games) => self.exchange_records(*games, stamp, noticed),
        }
    }

    fn note(
        &mut self,
        game: u32,
        note: Option<Note>,
        stamp: &Stamp,
        noticed: &mut Notices,
    ) -> Option<()> {
        self.log(game, Item::ReadingNote(ReadingNote { game: 0, note }), stamp, noticed).map(drop)
    }

    /// Called before something that a board sensed goes into a game's log.
    pub fn prepare_for(
        &mut self,
        game: u32,
        device: u32,
        seen: &Seen,
        stamp: &Stamp,
        noticed: &mut Notices,
    ) -> Option<()> {
        let sensor = self.records.readings.get(game).and_then(|reading| reading.sensor.as_ref());
        let source = sensor.map(|sensor| sensor.device);
        if source.is_none() {
            self.note(game, Some(Note::Stage(self.stage_of(game)?.into())), stamp, noticed);
        }
        if source != Some(device) && matches!(seen, Seen::Squares(_) | Seen::Placement(_)) {
            self.note(game, Some(Note::OtherDevice(device)), stamp, noticed);
        }
        if self.records.devices.get(device)?.sight.as_ref()?.game != game {
            let sight = self.records.devices.get_mut(device)?.sight.as_mut()?;
            self.plays.get_mut(std::mem::replace(&mut sight.game, game))?.shelve_sensor();
        }
        Some(())
    }

    /// The start of a round and a result change what squares mean.
    pub fn tell_sensors(&mut self, change: &Change, stamp: &Stamp, noticed: &mut Notices) {
        let games = match change {
            Change::ResultSet(set) => vec![set.game],
            Change::RoundStageSet(set) => self
                .records
                .rounds
                .get(set.round)
                .map(|round| round.games.clone())
                .unwrap_or_default(),
            _ => return,
        };
        for game in games {
            self.tell_stage(game, stamp, noticed);
        }
    }

    fn tell_stage(&mut self, game: u32, stamp: &Stamp, noticed: &mut Notices) -> Option<()> {
        let sensor = self.records.readings.get(game)?.sensor.as_ref()?;
        let stage = self.stage_of(game).filter(|&stage| stage != sensor.stage())?;
        let is_silent =
            self.records.devices.get(sensor.device).and_then(Device::silent_since).is_some();
        self.note(game, Some(Note::Stage(stage.into())), stamp, noticed);
        // What a silent board has yet to report was played before the result, and is no analysis.
        if stage == SensorStage::Scored
            && is_silent
            && self.records.games.get(game)?.result().is_played()
        {
            self.note(game, Some(Note::Stage(SensorStage::InPlay.into())), stamp, noticed);
        }
        Some(())
    }

    fn stage_of(&self, game: u32) -> Option<SensorStage> {
        let game = self.records.games.get(game)?;
        Some(match self.records.round(game.section, game.round)?.stage() {
            _ if game.is_finished() => SensorStage::Scored,
            RoundStage::Published => SensorStage::Unspecified,
            _ => SensorStage::InPlay,
        })
    }

    fn exchange_records(
        &mut self,
        games: RecordsExchanged,
        stamp: &Stamp,
        noticed: &mut Notices,
    ) -> Option<()> {
        let (before, pairs) =
            (self.clone(), [(games.first, games.second), (games.second, games.first)]);
        self.exchange_timelines(games.first, games.second);
        for (from, to) in pairs {
            let game = before.records.games.get(to)?;
            let terms =
                terms::of_round(before.records.sections.get(game.section)?.settings(), game.round);
            self.plays.remove(to);
            self.records.readings.remove(to);
            if let Some((play, reading)) =
                before.plays.get(from).zip(before.records.readings.get(from))
            {
                self.plays.put(play.reassigned(to, terms));
                self.records.readings.put(Reading { id: to, ..reading.clone() });
            }
            for open in before.open_incidents_of(from) {
                self.open_incidents.remove(&(from, open.id));
                self.put_incident(Incident { game: to, revision: stamp.revision, ..open.clone() });
            }
            let table = before.records.games.get(from)?.table;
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
            noticed.push((game, Noticed::Signal));
        }
        Some(())
    }
}

pub fn concerns_devices(change: &BoardsChange) -> bool {
    matches!(change.change, Some(Boards::RecordsExchanged(_)))
}

pub fn line(before: &State, change: &BoardsChange) -> Option<String> {
    let label = |game| Some(game_label(before, before.records.games.get(game)?));
    let ReadingNote { game, note } = match change.change.as_ref()? {
        Boards::ReadingNote(note) => note,
        Boards::RecordsExchanged(games) => {
            let (first, second) = (label(games.first)?, label(games.second)?);
            return Some(format!("{first} and {second} have each other's recorded moves"));
        }
    };
    let sensor = before.records.readings.get(*game)?.sensor.as_ref()?;
    let subject = sensor.doubt.as_ref().map(|doubt| &*doubt.subject);
    let done = match note.as_ref()? {
        Note::ContinuedFrom(fen) => format!("play goes on from the board's position, {fen}"),
        &Note::Repair(repair) => match Repair::try_from(repair).ok()? {
            Repair::Flip => "the board is read the other way round".into(),
            Repair::SwapClock => "the sides of the clock are swapped".into(),
            _ if subject == Some(doubts::RETREATS) => "the unpressed moves stand".into(),
            _ if subject == Some(doubts::GUESSED) => "the guessed moves stand".into(),
            _ if sensor.provisional.is_empty() => "the takeback is accepted".into(),
            _ => format!("{} accepted", sensor.provisional),
        },
        Note::RestedMs(_) | Note::Stage(_) | Note::OtherDevice(_) => return None,
    };
    Some(format!("{}: {done}", label(*game)?))
}
