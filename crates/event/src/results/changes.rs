//! Results that were entered, corrected or entered a second time.

use flagfall_model::{Finish, GameId, Scored, convert, notation};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{ResultOfGame, ResultSet, SecondEntry, day_change};
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, game_label};
use crate::recording::feed::Finding;
use crate::state::State;

/// Sets or clears what counts for the standings.
pub(crate) fn scored(game: GameId, scored: Option<Scored>) -> Change {
    let (result, unrated) = Scored::fields(scored);
    Change::ResultSet(ResultSet { game: game.0, result, unrated })
}

/// Sets or takes back a correction for the rating report alone.
pub(crate) fn corrected(game: GameId, correction: Option<Scored>) -> Change {
    let (result, unrated) = Scored::fields(correction);
    day_change::Change::RatingResultSet(ResultOfGame { game: game.0, result, unrated }).into()
}

impl Handler for ResultSet {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        let game = state.records.games.get_mut(GameId(self.game))?;
        game.finish = convert::scored(self.result(), self.unrated).map(Finish::from);
        (game.revision, game.entered_by) = (stamp.revision, stamp.actor.to_owned());
        let (id, section) = (game.id, game.section);
        findings.extend(game.was_forfeited().then_some((id, Finding::Forfeit)));
        state.touched_games.push(id);
        state.seat_game_in_turn(id);
        state.outdate_draft(section, stamp.revision).map(drop)
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let game = before.records.games.get(GameId(self.game))?;
        let (label, new) = (
            game_label(before, game),
            match convert::scored(self.result(), self.unrated) {
                None => message!("no result"),
                Some(Scored { result, unrated: true }) => message!("{result}, unrated"),
                Some(Scored { result, unrated: false }) => result.to_string().into(),
            },
        );
        Some(match game.result() {
            Some(old) => message!("{label}: {new}, was {old}"),
            None => message!("{label}: {new}"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let game = ledger.game(self.game, UndoKey::GameResult)?;
        ledger.sets(UndoKey::SectionResults(game.section));
        ledger.sets(UndoKey::RoundResults(game.section, game.round));
        ledger.back(scored(game.id, game.scored()));
        if game.was_forfeited_by_leaving() {
            ledger.back(day_change::Change::ForfeitedByLeaving(self.game));
        }
        if game.correction().is_some() {
            ledger.back(corrected(game.id, game.correction()));
        }
        Some(())
    }
}

/// A correction for the rating report alone.
pub(crate) struct RatingResultSet(pub ResultOfGame);

impl Handler for RatingResultSet {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.0.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let game = state.records.games.get_mut(GameId(self.0.game))?;
        game.finish.as_mut()?.correction = convert::scored(self.0.result(), self.0.unrated);
        (game.revision, game.entered_by) = (stamp.revision, stamp.actor.to_owned());
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let game = before.records.games.get(GameId(self.0.game))?;
        let (label, kept) = (game_label(before, game), notation(game.result()));
        Some(match convert::scored(self.0.result(), self.0.unrated) {
            None => message!("{label}: {kept} in the rating report again"),
            Some(Scored { result, unrated: true }) => message!(
                "{label}: {result}, unrated, in the rating report only; standings and pairings keep {kept}"
            ),
            Some(Scored { result, unrated: false }) => message!(
                "{label}: {result} in the rating report only; standings and pairings keep {kept}"
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let game = ledger.game(self.0.game, UndoKey::GameResult)?;
        ledger.back(corrected(game.id, game.correction()))
    }
}

/// The game whose forfeit, just set, follows from a withdrawal.
pub(crate) struct ForfeitedByLeaving(pub GameId);

impl Handler for ForfeitedByLeaving {
    fn subject(&self) -> Subject {
        Subject::Game(self.0)
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.games.get_mut(self.0)?.finish.as_mut()?.by_leaving = true;
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    /// The mark goes when the result does.
    fn undo(&self, _: &mut Ledger) -> Option<()> {
        Some(())
    }
}

impl Handler for SecondEntry {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let game = state.records.games.get_mut(GameId(self.game))?;
        (game.second_result, game.second_by) =
            (convert::award(self.result()), stamp.actor.to_owned());
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let game = before.records.games.get(GameId(self.game))?;
        let (label, first) = (game_label(before, game), game.as_rated().map(|it| it.result));
        Some(match convert::award(self.result()) {
            None => message!("{label}: second entry cleared"),
            Some(second) if Some(second) == first => {
                message!("{label}: second entry {second} agrees")
            }
            Some(second) => {
                message!("{label}: second entry {second} DIFFERS from {}", notation(first))
            }
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let result =
            convert::result(ledger.game(self.game, UndoKey::SecondEntry)?.second_result).into();
        ledger.back(day_change::Change::SecondEntered(Self { result, ..*self }))
    }
}
