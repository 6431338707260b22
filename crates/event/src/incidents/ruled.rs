//! What rulings and typed moves do to a game. None of it can be undone, except by another ruling.

use flagfall_model::GameId;
use flagfall_proto::v1::{ColoursSwapped, MoveSealed, MovesTyped, Ruled};
use flagfall_text::{Message, message};

use super::assess::Board;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, game_label};
use crate::recording::feed::{Finding, feed_typed};
use crate::recording::log::Item;
use crate::state::State;

impl Handler for Ruled {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        state.log(GameId(self.game), Item::Ruling(self.ruling.clone()?), stamp, findings)?;
        let incident = state.close_incident(self.incident, stamp)?;
        (incident.ruling, incident.overridden) = (self.ruling.clone(), self.overridden);
        incident.envelope = self.envelope.clone();
        incident.appeal_by_at_ms = self.appeal_by_at_ms;
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let (label, sentence) = (label(before, self.game)?, &self.ruling.as_ref()?.sentence);
        let proposed =
            before.records.incidents.get(self.incident).and_then(|it| it.proposed.as_ref());
        Some(match proposed.filter(|_| self.overridden) {
            Some(instead) => message!(
                "{label}: {sentence} It overrides: {}",
                instead.sentence.trim_end_matches('.')
            ),
            None => message!("{label}: {}", sentence.trim_end_matches('.')),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}

impl Handler for MovesTyped {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        let game = GameId(self.game);
        state.log(game, Item::MovesTyped(self.clone()), stamp, findings)?;
        findings.push((game, Finding::Typed { after_ply: self.after_ply }));
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let label = label(before, self.game)?;
        let game = Board::of(before, self.game).ok().map(|board| board.read.into_owned());
        Some(match game.and_then(|game| typed_span(game, self)) {
            Some(span) => message!("{label}: {span} typed in"),
            None => message!("{label}: moves typed in"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}

impl Handler for MoveSealed {
    fn subject(&self) -> Subject {
        Subject::Incident(self.incident)
    }

    /// The move stays in the journal alone, and is read back when the envelope is opened.
    fn apply(&self, _: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}

impl Handler for ColoursSwapped {
    fn subject(&self) -> Subject {
        Subject::Game(GameId(self.game))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let game = state.records.games.get_mut(GameId(self.game))?;
        (game.white, game.black, game.revision) = (game.black, game.white, stamp.revision);
        let (section, number) = (game.section, game.round);
        state.outdate_draft(section, stamp.revision)?;
        state.records.regroup(state.records.round(section, number)?.id, [])
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        Some(message!("{}: colours exchanged", label(before, self.game)?))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}

fn label(state: &State, game: u32) -> Option<Message> {
    Some(game_label(state, state.records.games.get(GameId(game))?))
}

/// `10...Nf6`, or `10...Nf6 to 14.Bg5`.
fn typed_span(mut game: flagfall_rules::Game, typed: &MovesTyped) -> Option<Message> {
    feed_typed(&mut game, typed);
    match game.plies().get(typed.after_ply as usize..)? {
        [] => None,
        [only] => Some(only.to_string().into()),
        [first, .., last] => Some(message!("{first} to {last}")),
    }
}
