//! One item of a game's log as an input to the Laws, and what that brings to light.

use flagfall_model::convert;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{MateSearched, MovesTyped, Situation, SituationKind};
use flagfall_rules::{ByColor, CanMate, Game, Input, Language, MateAnswer};
use prost::Message;

use super::sensor::{Earlier, Sensor};
use super::{scoresheet, squares, table_clock};
use crate::laws::{rulings, situations};
use crate::limits;
use crate::recording::log::Item;

/// Something that the hall may have to act on.
#[derive(Debug)]
pub enum Finding {
    /// The Laws found it in what was reported, or the time has brought it about.
    Situation(Situation),
    /// The players called the arbiter.
    Call(Situation),
    /// The players called the arbiter, and did not say why.
    Summons,
    /// A game with an open incident has moved on.
    Change,
    /// An arbiter has typed what follows so many plies.
    Typed { after_ply: u32 },
    /// The game was scored as a forfeit.
    Forfeit,
    /// The players signalled a result.
    Signal,
    /// A report that says nothing usable, and why.
    Unreadable(String),
    /// A report that belongs to no game at this device's table.
    Stray { device: u32 },
    /// The game has had as many reports as the hall will read.
    Flood,
    /// What the squares cannot settle has changed, and whether it is of a new kind.
    Doubt { is_new: bool },
}

impl Finding {
    pub(crate) fn may_end_the_game(&self) -> bool {
        match self {
            Self::Situation(situation) => situation.kind() == SituationKind::Ending,
            other => matches!(other, Self::Signal),
        }
    }
}

pub(crate) fn feed(
    game: &mut Game,
    sensor: &mut Option<Box<Sensor>>,
    item: &Item,
    earlier: Earlier,
) -> Vec<Finding> {
    if squares::is_for_the_sensor(item) {
        let sensor = sensor.get_or_insert_with(|| Box::new(Sensor::new(game)));
        return sensor
            .feed(game, item, earlier)
            .unwrap_or_else(|why| vec![Finding::Unreadable(why)]);
    }
    let before = sensor.is_some().then(|| game.clone());
    let mut noticed = feed_game(game, item);
    if let Some((sensor, before)) = sensor.as_mut().zip(before) {
        noticed.extend(sensor.follow(&before, game, item, earlier));
    }
    noticed
}

fn feed_game(game: &mut Game, item: &Item) -> Vec<Finding> {
    let noticed = match item {
        Item::Report(report) => feed_report(game, report.seen.as_ref()),
        Item::MateSearched(searched) => {
            Ok(answer(searched).map_or_else(Vec::new, |it| apply(game, Input::MateAnswer(&it))))
        }
        Item::Ruling(ruling) => rulings::read(ruling, game)
            .map(|ruling| apply(game, Input::Ruling(&ruling)))
            .map_err(|refusal| refusal.to_string()),
        Item::MovesTyped(typed) => Ok(feed_typed(game, typed)),
        Item::Scoresheet(recorded) => {
            Ok(apply(game, Input::Transcript(&scoresheet::read(recorded))))
        }
        Item::Terms(_) | Item::ReadingNote(_) => Ok(Vec::new()),
    };
    noticed.unwrap_or_else(|why| vec![Finding::Unreadable(why)])
}

/// A finding becomes a situation at once, since the next input may change what it means.
pub(crate) fn apply(game: &mut Game, input: Input) -> Vec<Finding> {
    let plies = game.ply_count();
    let findings = game.apply(input);
    let played_on = game.ply_count() > plies
        && game.ending().is_some_and(|ending| ending.ply == plies && !ending.is_ruled());
    let found = findings.iter().filter_map(|finding| game.situation(finding));
    let found = found.chain(played_on.then_some(flagfall_rules::Situation::Ending));
    found.filter_map(situations::write).map(Finding::Situation).collect()
}

pub(crate) fn feed_typed(game: &mut Game, typed: &MovesTyped) -> Vec<Finding> {
    let back = Input::TakeBack { to_ply: typed.after_ply as usize };
    let moves = typed.uci.iter().map(|uci| Input::Move { uci, clock: None });
    [back].into_iter().chain(moves).flat_map(|input| apply(game, input)).collect()
}

fn call(game: &Game, situation: &Situation) -> Result<Finding, String> {
    if situation.encoded_len() > limits::REASON_CHARACTERS {
        return Err("its call for the arbiter is too long".into());
    }
    if situation.list.iter().chain([&situation.text]).any(|text| text.contains(char::is_control)) {
        return Err("its call for the arbiter holds a control character".into());
    }
    let pinned = situations::pinned(situation, game, Language::default());
    pinned.map(Finding::Call).map_err(|refusal| refusal.to_string())
}

fn feed_report(game: &mut Game, seen: Option<&Seen>) -> Result<Vec<Finding>, String> {
    let side = |side, what| {
        convert::color(side).ok_or_else(|| format!("{what} names neither White nor Black"))
    };
    let input =
        match seen.ok_or("it is empty, too long, or of a kind that this release does not know")? {
            Seen::Move(seen) => {
                Input::Move { uci: &seen.uci, clock: seen.clock_ms.map(convert::duration) }
            }
            Seen::Clocks(clocks) => {
                // A side that could not be read keeps its last time.
                let shown = ByColor { white: clocks.white_ms, black: clocks.black_ms };
                let left = ByColor::new_with(|color| {
                    let last = game.clocks()[color]
                        .unwrap_or_else(|| game.terms().time_control.starting_time(color));
                    shown[color].map_or(last, convert::duration)
                });
                Input::ClockReading { left, running: convert::color(clocks.running) }
            }
            Seen::Flag(flag) => Input::Flag(side(*flag, "the flag fall")?),
            Seen::Resigned(loser) => Input::Resignation(side(*loser, "the resignation")?),
            Seen::DrawAgreed(_) => Input::Agreement,
            Seen::DrawOffered(by) => Input::DrawOffer(side(*by, "the draw offer")?),
            Seen::TableClock(shown) => table_clock::input(shown)?,
            Seen::Call(situation) if situation.kind() == SituationKind::Unspecified => {
                return Ok(vec![Finding::Summons]);
            }
            Seen::Call(situation) => return Ok(vec![call(game, situation)?]),
            Seen::Result(_) => return Ok(vec![Finding::Signal]),
            Seen::Squares(_)
            | Seen::Placement(_)
            | Seen::Press(_)
            | Seen::Face(_)
            | Seen::Health(_) => return Ok(Vec::new()),
            Seen::StartPosition(_) if game.ply_count() > 0 => {
                return Err("it gives a start position after moves have been played".into());
            }
            Seen::StartPosition(fen) => {
                let mut terms = game.terms().clone();
                terms.start = fen
                    .parse()
                    .map_err(|error| format!("its start position does not read: {error}"))?;
                *game = Game::new(terms);
                return Ok(Vec::new());
            }
        };
    Ok(apply(game, input))
}

fn answer(searched: &MateSearched) -> Option<MateAnswer> {
    let line = searched.line.iter().map(|uci| uci.parse().ok()).collect::<Option<_>>()?;
    let can_mate = match (searched.can_mate, searched.undecided) {
        (true, _) => CanMate::Yes(line),
        (_, true) => CanMate::Undecided,
        _ => CanMate::No,
    };
    Some(MateAnswer {
        position: searched.fen.parse().ok()?,
        side: convert::color(searched.side)?,
        can_mate,
    })
}
