//! Published rounds that were changed, and games that went to another table or day.

use flagfall_model::{Day, Game, GameId, PlayerId, Records, Round, RoundId, convert};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{GameMoved, RoundAmended, day_change};
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, game_label};
use crate::state::State;

/// A change to a published round's boards.
pub(crate) struct Amendment {
    pub(crate) round: RoundId,
    /// The games that go.
    pub(crate) removed: Vec<GameId>,
    /// New games, and those whose players change.
    pub(crate) games: Vec<Game>,
    pub(crate) bye: Option<PlayerId>,
    /// Whose opponent, colour or table changes.
    pub(crate) to_tell: Vec<PlayerId>,
    /// The amendment records what was played, and is no new pairing.
    pub(crate) as_played: bool,
}

impl Amendment {
    /// One that changes no board yet.
    pub(crate) fn of(round: &Round) -> Self {
        Self {
            round: round.id,
            removed: Vec::new(),
            games: Vec::new(),
            bye: round.bye(),
            to_tell: Vec::new(),
            as_played: false,
        }
    }

    pub(crate) fn read(written: &RoundAmended) -> Self {
        Self {
            round: RoundId(written.round),
            removed: GameId::all(&written.removed),
            games: written.games.iter().cloned().map(Game::from).collect(),
            bye: PlayerId::optional(written.bye),
            to_tell: PlayerId::all(&written.to_tell),
            as_played: written.as_played,
        }
    }

    pub(crate) fn change(&self) -> Change {
        day_change::Change::RoundAmended(RoundAmended {
            round: self.round.0,
            removed: GameId::numbers(&self.removed),
            games: self.games.iter().map(Into::into).collect(),
            bye: PlayerId::or_zero(self.bye),
            to_tell: PlayerId::numbers(&self.to_tell),
            as_played: self.as_played,
        })
        .into()
    }

    /// Each board that it changes, as it will be and as it was.
    fn boards_in_words(&self, records: &Records, round: &Round) -> Vec<Message> {
        let players = |game: &Game| {
            let [white, black] = game.players().map(|id| records.name(id));
            match game.result() {
                Some(result) => format!("{white} - {black} {result}"),
                None => format!("{white} - {black}"),
            }
        };
        let new = || self.games.iter().filter(|game| game.opens_match());
        let mut parts = Vec::new();
        for game in new() {
            let (board, now) = (records.board_name(game), players(game));
            parts.push(
                match round.board(game.board).and_then(|old| records.games.get(old.first_game())) {
                    Some(old) => message!("board {board} {now} (was {})", players(old)),
                    None if game.revision == 0 => message!("board {board} {now} (new)"),
                    None => message!("board {board} {now} (restored)"),
                },
            );
        }
        let removed = self.removed.iter().filter_map(|&id| records.games.get(id));
        let gone =
            removed.filter(|old| old.opens_match() && new().all(|game| game.board != old.board));
        parts.extend(gone.map(|old| message!("no board {} (was {})", old.board, players(old))));
        let name = |id: Option<PlayerId>| {
            id.map_or(message!("nobody"), |id| records.name(id).to_owned().into())
        };
        parts.extend(
            (self.bye != round.bye())
                .then(|| message!("bye {} (was {})", name(self.bye), name(round.bye()))),
        );
        parts
    }
}

impl Handler for RoundAmended {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let Amendment { round, removed, games, bye, to_tell, as_played } = Amendment::read(self);
        state.replace_games(round, &removed, games, stamp.revision)?;
        let round = state.records.rounds.get_mut(round)?;
        (round.revision, round.play_mut()?.bye) = (stamp.revision, bye);
        if !as_played {
            round.amendments += 1;
            round.play_mut()?.to_tell = to_tell;
        }
        let section = round.section;
        state.outdate_draft(section, stamp.revision)?;
        state.seat_games();
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let round = before.records.rounds.get(RoundId(self.round))?;
        let boards =
            Message::join(Amendment::read(self).boards_in_words(&before.records, round), "; ");
        let (section, number) = (before.records.section_name(round.section), round.number);
        Some(match self.as_played {
            true => message!("{section} round {number}, as played: {boards}"),
            false => message!(
                "{section} round {number}, revision {} of the pairing: {boards}",
                round.amendments + 2
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let (records, new) = (&ledger.before.records, Amendment::read(self));
        let round @ &Round { section, number, .. } = records.rounds.get(new.round)?;
        ledger.uses(UndoKey::Round(section, number));
        ledger.uses(UndoKey::Field(section));
        ledger.replaces(UndoKey::RoundBoards(section, number));
        ledger.sets(UndoKey::SectionResults(section));
        ledger.sets(UndoKey::RoundResults(section, number));
        let mut old =
            Amendment { to_tell: new.to_tell, as_played: new.as_played, ..Amendment::of(round) };
        for id in new.games.iter().map(|game| game.id).chain(new.removed) {
            ledger.sets(UndoKey::Opponents(id));
            ledger.uses(UndoKey::GameResult(id));
            match records.games.get(id) {
                Some(game) => old.games.push(game.clone()),
                None => old.removed.push(id),
            }
        }
        ledger.back(old.change())
    }
}

/// Brings a game to a table, or with `None` postpones it.
pub(crate) fn moved(game: &Game, table: Option<u32>, date: Option<Day>) -> Change {
    let (table, date) = (table.unwrap_or(0), convert::text_or_empty(date));
    day_change::Change::GameMoved(GameMoved { game: game.id.0, table, date }).into()
}

impl Handler for GameMoved {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let game = state.records.games.get_mut(GameId(self.game))?;
        (game.table, game.date) = (convert::unless_zero(self.table), convert::day(&self.date));
        game.seated_revision = stamp.revision;
        state.seat_games();
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let label = game_label(before, before.records.games.get(GameId(self.game))?);
        Some(match (self.table, self.date.as_str()) {
            (0, "") => message!("{label}: postponed"),
            (0, date) => message!("{label}: postponed to {date}"),
            (table, "") => message!("{label}: at table {table}"),
            (table, date) => message!("{label}: at table {table} on {date}"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let game = ledger.game(self.game, UndoKey::GameResult)?;
        ledger.sets(UndoKey::SectionResults(game.section));
        ledger.back(moved(game, game.table, game.date))
    }
}
