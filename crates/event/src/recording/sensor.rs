//! Keeping a game in step with the reader of its squares, in both directions.
//!
//! Only confirmed moves go into the game, so the Laws and the public never see a provisional one.

use std::time::Duration;

use flagfall_model::convert;
use flagfall_proto::v1::reading_note::Note;
use flagfall_proto::v1::{
    ClockSide, Clocks, GameResult, Reading, Repair, SensorReading, SensorStage,
};
use flagfall_rules::sensor::{Event, Face, Half, ReadPly, Reader, Timed};
use flagfall_rules::{Award, ByColor, Color, Game, Input, Position, UciMove, Verdict};

use super::feed::{Finding, apply};
use super::{doubts, squares};
use crate::recording::log::Item;

/// A late press can give a time to one of this many last plies.
const RETIMED: usize = 3;
const HALVES: [Half; 2] = [Half::Left, Half::Right];

/// Gives what the game's board has sensed so far, for the rare repair that reads it again.
pub(crate) type Earlier<'a> = &'a dyn Fn() -> Vec<Timed>;

#[derive(Clone)]
pub(crate) struct Sensor {
    pub(crate) reader: Reader,
    stage: SensorStage,
    /// 0 while no board has the game.
    device: u32,
    /// The last plies as the game was told them, and whose the left of the clock was then.
    told: (Vec<ReadPly>, Color),
    inferred: Vec<u32>,
    face: Option<Face>,
    running: Option<Half>,
    /// What the left of the clock and the right last showed, at a press or otherwise.
    times: [Option<Duration>; 2],
}

impl Sensor {
    pub(crate) fn new(game: &Game) -> Self {
        let mut reader = Reader::before_the_round(&game.terms().start);
        if *game.position() != game.terms().start {
            reader.restore(game.position(), game.ply_count(), 0);
        }
        let (stage, device, inferred, face, running, times) = Default::default();
        Self {
            reader,
            stage,
            device,
            told: (Vec::new(), Color::White),
            inferred,
            face,
            running,
            times,
        }
    }

    pub(crate) fn signal(&self) -> Option<Verdict> {
        self.reader.signal()
    }

    pub(crate) fn has_board(&self) -> bool {
        self.device != 0
    }

    /// Whose time is running.
    pub(crate) fn running(&self) -> Option<Color> {
        self.running.map(|half| self.reader.color_of(half))
    }

    pub(crate) fn feed(
        &mut self,
        game: &mut Game,
        item: &Item,
        earlier: Earlier,
    ) -> Result<Vec<Finding>, String> {
        let mut noticed = Vec::new();
        match item {
            Item::Report(report) => {
                for (event, at) in squares::timed(report)? {
                    self.reader.apply(&event, at);
                    match event {
                        Event::Press(press) => {
                            self.running = press.half.map(|half| !half);
                            if let Some(half) = press.half {
                                self.times[usize::from(half == Half::Right)] = press.left;
                            }
                        }
                        Event::Face(face) => {
                            noticed.extend(self.tell_moves(game));
                            noticed.extend(self.tell_face(game, face));
                        }
                        Event::Square(..) | Event::Placement(_) => {}
                    }
                }
            }
            Item::ReadingNote(note) => {
                noticed.extend(note.note.iter().flat_map(|note| self.heed(game, note, earlier)))
            }
            _ => {}
        }
        noticed.extend(self.tell_moves(game));
        Ok(noticed)
    }

    fn heed(&mut self, game: &mut Game, note: &Note, earlier: Earlier) -> Vec<Finding> {
        match *note {
            Note::RestedMs(ms) => self.reader.rest(convert::duration(ms)),
            Note::Stage(stage) => return self.enter(game, stage.try_into().unwrap_or_default()),
            Note::OtherDevice(device) => {
                if std::mem::replace(&mut self.device, device) != 0 {
                    self.reader.exchange_board();
                    (self.running, self.times) = Default::default();
                }
            }
            Note::Repair(repair) => match repair.try_into().unwrap_or_default() {
                Repair::Flip => self.reader.flip(&earlier()),
                Repair::SwapClock => self.swap_clock(game),
                Repair::AcceptLine => self.reader.accept(),
                Repair::ContinueFromBoard | Repair::Unspecified => {}
            },
            Note::ContinuedFrom(ref fen) => {
                return fen
                    .parse()
                    .map(|position| self.continue_from(game, position))
                    .unwrap_or_default();
            }
        }
        Vec::new()
    }

    fn enter(&mut self, game: &mut Game, stage: SensorStage) -> Vec<Finding> {
        let had_begun = self.reader.has_begun();
        self.stage = stage;
        if stage != SensorStage::Unspecified {
            self.reader.begin();
        }
        if stage == SensorStage::Scored {
            self.reader.score();
        }
        let mut noticed = self.tell_moves(game);
        if let Some(face) = self.face.take_if(|_| !had_begun && game.ply_count() == 0) {
            noticed.extend(self.tell_face(game, Some(face)));
        }
        noticed
    }

    fn swap_clock(&mut self, game: &mut Game) {
        let before = game.clocks();
        self.reader.swap_clock();
        self.tell_times(game);
        if let Some((black, white)) = before.white.zip(before.black) {
            game.apply(Input::ClockReading {
                left: ByColor { white, black },
                running: game.running(),
            });
        }
    }

    fn continue_from(&mut self, game: &mut Game, position: Position) -> Vec<Finding> {
        self.reader.accept();
        let mut noticed = self.tell_moves(game);
        noticed.extend(apply(game, Input::SetPosition(position)));
        self.reader.reopen();
        self.reader.restore(game.position(), game.ply_count(), game.ply_count());
        noticed
    }

    /// Brings the reader into line with what the arbiter has done to the game.
    pub(crate) fn follow(
        &mut self,
        before: &Game,
        game: &mut Game,
        item: &Item,
        earlier: Earlier,
    ) -> Vec<Finding> {
        if before.terms().start != game.terms().start {
            let stage = self.stage;
            *self = Self { device: self.device, ..Self::new(game) };
            return self.enter(game, stage);
        }
        // A ruling's times stand until the clock is next read.
        if matches!(item, Item::Ruling(_)) && before.clocks() != game.clocks() {
            self.times = [None; 2];
        }
        let (old, new) = (on_the_table(before), on_the_table(game));
        let kept = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let reopens = matches!(item, Item::Ruling(ruling) if ruling.reopens())
            && self.reader.has_ended()
            || before.is_adjourned() && !game.is_adjourned();
        if reopens {
            self.reader.reopen();
        } else if old == new && before.set_positions() == game.set_positions() {
            return Vec::new();
        }
        self.inferred.retain(|&ply| ply as usize <= kept);
        self.told.0.clear();
        match item {
            Item::MovesTyped(_) => self.reader.retrace(game, kept, &earlier()),
            _ => self.reader.restore(game.position(), game.ply_count(), kept),
        }
        self.tell_moves(game)
    }

    fn tell_moves(&mut self, game: &mut Game) -> Vec<Finding> {
        let mut noticed = Vec::new();
        // An adjourned game's pieces are put away.
        if game.is_adjourned() {
            return noticed;
        }
        let length = |game: &Game| game.ply_count() + game.held().len();
        if let Some(mut standing) = self.reader.take_revision() {
            if standing < length(game) {
                standing = standing.min(game.ply_count());
                noticed.extend(apply(game, Input::TakeBack { to_ply: standing }));
            }
            self.inferred.retain(|&ply| ply as usize <= standing);
            self.told.0.retain(|ply| ply.index < standing);
            for ply in self.reader.plies_from(standing) {
                if ply.index == length(game) {
                    let uci = &ply.uci.to_string();
                    noticed.extend(apply(game, Input::Move { uci, clock: ply.clock }));
                    self.inferred.extend(ply.inferred.then_some(ply.index as u32 + 1));
                    self.told.0.push(ply);
                }
            }
        }
        self.tell_times(game);
        noticed
    }

    fn tell_times(&mut self, game: &mut Game) {
        let left = self.reader.color_of(Half::Left);
        let is_swapped = left != self.told.1;
        let from = if is_swapped { 0 } else { game.ply_count().saturating_sub(RETIMED) };
        let mut plies = self.reader.plies_from(from);
        for ply in plies.iter().filter(|ply| !self.told.0.contains(ply) || is_swapped) {
            let recorded = game.plies().get(ply.index);
            if recorded.is_some_and(|it| it.uci == ply.uci && it.clock != ply.clock) {
                game.apply(Input::Retime { ply: ply.index, clock: ply.clock });
            }
        }
        plies.retain(|ply| ply.index + RETIMED >= game.ply_count());
        self.told = (plies, left);
    }

    fn tell_face(&mut self, game: &mut Game, face: Option<Face>) -> Vec<Finding> {
        let was_down = std::mem::replace(&mut self.face, face).unwrap_or_default().flags;
        let face = face.unwrap_or_default();
        self.running = face.running;
        self.times = face.times.map(Some);
        // Outside the game, the clock is being set for another.
        let is_outside = !self.reader.has_begun() || self.reader.has_ended() || game.is_adjourned();
        if is_outside || self.face.is_none() && game.running().is_none() {
            return Vec::new();
        }
        let mut left = ByColor::new_with(|color| {
            game.clocks()[color].unwrap_or_else(|| game.terms().time_control.starting_time(color))
        });
        let mut fallen = Vec::new();
        for (index, color) in HALVES.map(|half| self.reader.color_of(half)).into_iter().enumerate()
        {
            // A zero with no flag is a time that could not be read.
            if face.flags[index] || !face.times[index].is_zero() {
                left[color] = face.times[index];
            }
            fallen.extend((face.flags[index] && !was_down[index]).then_some(Input::Flag(color)));
        }
        // While moves are held back, the times belong to a later part of the game than the record.
        if fallen.is_empty() && self.reader.doubt().is_some_and(|doubt| doubt.holds_the_game()) {
            left = ByColor::new_with(|color| game.clocks()[color].unwrap_or(left[color]));
        }
        let reading = Input::ClockReading { left, running: self.running() };
        [reading].into_iter().chain(fallen).flat_map(|input| apply(game, input)).collect()
    }

    /// The clock on the table, while it runs. The game's own follows the confirmed moves, so it
    /// falls behind while those are held back, and stops when they are corrected.
    pub(crate) fn table_clock(&self, game: &Game) -> Option<Clocks> {
        let is_halted = game.ending().is_some() || game.is_paused() || game.is_adjourned();
        let is_in_play = self.reader.has_begun() && !self.reader.has_ended() && !is_halted;
        let running = self.running().filter(|_| is_in_play)?;
        let left = ByColor::new_with(|color| {
            let shown = self.times[usize::from(self.reader.color_of(Half::Right) == color)];
            shown.filter(|time| !time.is_zero()).or(game.clocks()[color]).map(convert::ms)
        });
        let running = convert::side(running).into();
        Some(Clocks { white_ms: left.white, black_ms: left.black, running })
    }

    /// Brings the arbiters' view up to date. `signal` is the one before the last item.
    pub(crate) fn show(
        &self,
        game: &Game,
        signal: Option<Verdict>,
        at_ms: i64,
        reading: &mut Reading,
    ) -> Vec<Finding> {
        let (reader, before) = (&self.reader, reading.sensor.take().unwrap_or_default());
        let has_board = self.has_board();
        let placement = if has_board { reader.board().to_string() } else { String::new() };
        let white_clock = reader.color_of(Half::Left).fold_wb(ClockSide::Left, ClockSide::Right);
        let now = reading.sensor.insert(SensorReading {
            provisional: reader.provisional(),
            inferred: self.inferred.clone(),
            changed_at_ms: if placement == before.placement { before.changed_at_ms } else { at_ms },
            placement,
            flipped: reader.is_flipped(),
            white_clock: white_clock.into(),
            doubt: doubts::write(reader, game, has_board).filter(|_| !game.is_adjourned()),
            stage: self.stage.into(),
            device: self.device,
            patience_ms: reader.patience().map_or(0, convert::ms),
        });
        let [old, new] = [&before.doubt, &now.doubt].map(|it| it.as_ref().map(|it| &it.subject));
        let mut noticed = Vec::from_iter(
            (before.doubt != now.doubt).then_some(Finding::Doubt { is_new: old != new }),
        );
        if self.signal() != signal && !game.is_adjourned() {
            reading.set_signalled(self.signal().map(result).unwrap_or_default());
            noticed.push(Finding::Signal);
        }
        noticed
    }
}

fn on_the_table(game: &Game) -> Vec<UciMove> {
    game.plies().iter().chain(game.held()).map(|ply| ply.uci).collect()
}

fn result(verdict: Verdict) -> GameResult {
    convert::result(match verdict {
        Verdict::Win(winner) => winner.fold_wb(Award::WhiteWins, Award::BlackWins),
        Verdict::Draw => Award::Draw,
    })
}
