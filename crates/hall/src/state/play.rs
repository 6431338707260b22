//! One game's log, and the reading that the Laws make of it.

use std::sync::OnceLock;

use flagfall_proto::Row;
use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    Clocks, GameLog, GameLogItem, GameResult, GameTerms, MateSearched, MovesTyped, Proposal,
    Reading, Situation, SituationKind,
};
use flagfall_rules::{ByColor, CanMate, Game, Input, Language, MateAnswer};
use prost::Message;

use crate::laws::{rulings, situations, terms};
use crate::{limits, wire};

/// Something that the hall may have to act on.
#[derive(Debug)]
pub(crate) enum Noticed {
    /// The Laws found it in what was reported, or the time has brought it about.
    Situation(Situation),
    /// The players called the arbiter.
    Call(Situation),
    /// A game with an open incident has moved on.
    Change,
    /// The game was scored as a forfeit.
    Forfeit,
    /// The players signalled a result.
    Signal,
    /// A report that says nothing usable, and why.
    Unreadable(String),
    /// A report that belongs to no game at this device's table.
    Stray { device: u32 },
}

impl Noticed {
    pub(crate) fn may_end_the_game(&self) -> bool {
        match self {
            Self::Situation(situation) => situation.kind() == SituationKind::Ending,
            other => matches!(other, Self::Signal),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Play {
    id: u32,
    /// An encoded `GameLog`, since a snapshot copies it with every move.
    log: Vec<u8>,
    /// Read from the log on first use, so that start-up replays no finished game.
    game: OnceLock<Option<Game>>,
}

impl Row for Play {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Play {
    pub(crate) fn new(id: u32, terms: GameTerms) -> Self {
        let mut play = Self::from_log(id, Vec::new());
        play.append(Item::Terms(terms));
        play
    }

    pub(crate) fn from_log(id: u32, log: Vec<u8>) -> Self {
        Self { id, log, game: OnceLock::new() }
    }

    pub(crate) fn log(&self) -> &[u8] {
        &self.log
    }

    /// `None` only if the log's terms, which were checked when they were set, no longer read.
    pub(crate) fn game(&self) -> Option<&Game> {
        let read = || {
            let mut items =
                GameLog::decode(&*self.log).ok()?.items.into_iter().filter_map(|item| item.item);
            let Some(Item::Terms(terms)) = items.next() else { return None };
            let mut game = Game::new(terms::read(&terms).ok()?);
            items.for_each(|item| drop(feed(&mut game, &item)));
            Some(game)
        };
        self.game.get_or_init(read).as_ref()
    }

    /// Frees the reading of a game that is unlikely to be looked at soon.
    pub(crate) fn shelve(&mut self) {
        self.game.take();
        self.log.shrink_to_fit();
    }

    /// Logs the item, reads it, and brings the arbiters' view of the game up to date.
    pub(crate) fn take_in(
        &mut self,
        item: Item,
        at_ms: i64,
        reading: &mut Reading,
    ) -> Vec<Noticed> {
        let seen = match &item {
            Item::Report(report) => report.seen.as_ref(),
            _ => None,
        };
        match (&item, seen) {
            (_, Some(&Seen::Result(result))) => {
                reading.signalled = GameResult::try_from(result).unwrap_or_default().into();
            }
            (Item::Ruling(ruling), _) if ruling.reopens() => reading.signalled = 0,
            _ => {}
        }
        let before = (reading.plies, reading.clocks);
        self.game();
        let game = self.game.get_mut().and_then(Option::as_mut);
        let noticed = game.map_or_else(Vec::new, |game| {
            let noticed = feed(game, &item);
            show(game, reading);
            noticed
        });
        if before != (reading.plies, reading.clocks) || matches!(seen, Some(Seen::Clocks(_))) {
            reading.clocks_at_ms = at_ms;
        }
        self.append(item);
        noticed
    }

    /// Encoded messages merge when joined, so this adds one item to the `GameLog`.
    fn append(&mut self, item: Item) {
        self.log.extend(GameLog { items: vec![GameLogItem { item: Some(item) }] }.encode_to_vec());
    }
}

fn feed(game: &mut Game, item: &Item) -> Vec<Noticed> {
    let noticed = match item {
        Item::Report(report) => feed_report(game, report.seen.as_ref()),
        Item::MateSearched(searched) => {
            Ok(answer(searched).map_or_else(Vec::new, |it| apply(game, Input::MateAnswer(&it))))
        }
        Item::Ruling(ruling) => rulings::read(ruling, game)
            .map(|ruling| apply(game, Input::Ruling(&ruling)))
            .map_err(|refusal| refusal.to_string()),
        Item::MovesTyped(typed) => Ok(feed_typed(game, typed)),
        Item::Terms(_) => Ok(Vec::new()),
    };
    noticed.unwrap_or_else(|why| vec![Noticed::Unreadable(why)])
}

/// A finding becomes a situation at once, since the next input may change what it means.
fn apply(game: &mut Game, input: Input) -> Vec<Noticed> {
    let plies = game.plies().len();
    let findings = game.apply(input);
    let played_on = game.plies().len() > plies
        && game.ending().is_some_and(|ending| ending.ply == plies && !ending.is_ruled());
    let found = findings.iter().filter_map(|finding| game.situation(finding));
    let found = found.chain(played_on.then_some(flagfall_rules::Situation::Ending));
    found.filter_map(situations::write).map(Noticed::Situation).collect()
}

fn feed_typed(game: &mut Game, typed: &MovesTyped) -> Vec<Noticed> {
    let back = Input::TakeBack { to_ply: typed.after_ply as usize };
    let moves = typed.uci.iter().map(|uci| Input::Move { uci, clock: None });
    [back].into_iter().chain(moves).flat_map(|input| apply(game, input)).collect()
}

fn call(game: &Game, situation: &Situation) -> Result<Noticed, String> {
    if situation.encoded_len() > limits::REASON_CHARACTERS {
        return Err("its call for the arbiter is too long".into());
    }
    if situation.list.iter().chain([&situation.text]).any(|text| text.contains(char::is_control)) {
        return Err("its call for the arbiter holds a control character".into());
    }
    let pinned = situations::pinned(situation, game, Language::default());
    pinned.map(Noticed::Call).map_err(|refusal| refusal.to_string())
}

fn feed_report(game: &mut Game, seen: Option<&Seen>) -> Result<Vec<Noticed>, String> {
    let side = |side, what| {
        wire::color(side).ok_or_else(|| format!("{what} names neither White nor Black"))
    };
    let input = match seen.ok_or("it is empty, or of a kind that this release does not know")? {
        Seen::Move(seen) => {
            Input::Move { uci: &seen.uci, clock: seen.clock_ms.map(wire::duration) }
        }
        Seen::Clocks(clocks) => {
            // A side that could not be read keeps its last time.
            let shown = ByColor { white: clocks.white_ms, black: clocks.black_ms };
            let left = ByColor::new_with(|color| {
                let last = game.clocks()[color]
                    .unwrap_or_else(|| game.terms().time_control.starting_time(color));
                shown[color].map_or(last, wire::duration)
            });
            Input::ClockReading { left, running: wire::color(clocks.running) }
        }
        Seen::Flag(flag) => Input::Flag(side(*flag, "the flag fall")?),
        Seen::Resigned(loser) => Input::Resignation(side(*loser, "the resignation")?),
        Seen::DrawAgreed(_) => Input::Agreement,
        Seen::DrawOffered(by) => Input::DrawOffer(side(*by, "the draw offer")?),
        Seen::Call(situation) => return Ok(vec![call(game, situation)?]),
        Seen::Result(_) => return Ok(vec![Noticed::Signal]),
        Seen::Squares(_)
        | Seen::Placement(_)
        | Seen::Press(_)
        | Seen::Face(_)
        | Seen::Health(_) => return Err("this release does not read squares".into()),
        Seen::StartPosition(_) if !game.plies().is_empty() => {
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
        side: wire::color(searched.side)?,
        can_mate,
    })
}

fn show(game: &Game, reading: &mut Reading) {
    let signalled = Some(reading.signalled()).filter(|&result| result != GameResult::Unspecified);
    let running = game.running().filter(|_| signalled.is_none());
    reading.fen = game.fen();
    reading.plies = game.plies().len() as u32;
    reading.last_ply = game.plies().last().map(wire::ply);
    // A flag comes with no reading, and the one before it is from the player's last move.
    let mut left = game.clocks().map(|left| left.map(wire::ms));
    if let Some(flagfall_rules::EndingKind::Flag(loser)) = game.ending().map(|ending| ending.kind) {
        left[loser] = Some(0);
    }
    reading.clocks = Some(Clocks {
        white_ms: left.white,
        black_ms: left.black,
        running: running.map(wire::side).unwrap_or_default().into(),
    });
    reading.repetitions = game.repetitions() as u32;
    reading.halfmove_clock = game.halfmove_clock();
    (reading.paused, reading.adjourned) = (game.is_paused(), game.is_adjourned());
    reading.draw_offer = game.draw_offer().map(wire::side).unwrap_or_default().into();
    reading.proposal = match (game.ending(), signalled) {
        (Some(ending), _) => Some(Proposal {
            result: ending.award().map(wire::result).unwrap_or_default().into(),
            reason: ending.to_string(),
            article: ending.article().into(),
            evidence: game.assess(&flagfall_rules::Situation::Ending).evidence,
        }),
        (None, Some(result)) => Some(Proposal {
            result: result.into(),
            reason: "signalled on the board".into(),
            ..Default::default()
        }),
        (None, None) => None,
    };
}
