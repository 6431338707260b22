//! What each input does to a game.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Color, Position as _};

use super::{Ending, EndingKind, Finding, Game, Input, Verdict};
use crate::mate::{mates, plainly_cannot_mate, plainly_dead};
use crate::words::excerpt;
use crate::{CanMate, MateAnswer, Position};

impl Game {
    /// Takes in one input and returns what it brought to light, which is usually nothing.
    pub fn apply(&mut self, input: Input<'_>) -> Vec<Finding> {
        let finding = match input {
            Input::Move { uci, clock } => self.play(uci, clock),
            Input::ClockReading { left, running } => {
                (self.clocks, self.running) = (left.map(Some), running);
                None
            }
            Input::Flag(loser) => {
                self.end(EndingKind::Flag(loser), self.loss_unless_no_mate(loser))
            }
            Input::Resignation(loser) => self.resign(loser),
            Input::Agreement => self.end(EndingKind::Agreement, Some(Verdict::Draw)),
            Input::TakeBack { to_ply } => {
                self.take_back(to_ply);
                None
            }
            Input::SetPosition(position) => self.set_position(position),
            Input::MateAnswer(answer) => self.hear(answer),
        };
        Vec::from_iter(finding)
    }

    fn play(&mut self, text: &str, clock: Option<Duration>) -> Option<Finding> {
        let by = self.turn();
        let refuse = |why| Some(Finding::IllegalMove { by, text: excerpt(text), why });
        let Ok(uci) = text.trim().parse::<UciMove>() else {
            return refuse("it cannot be read as a move".to_owned());
        };
        let legal = self.position().legal(uci);
        // Players who overlook a mate or stalemate can only go on with an illegal move.
        let overlooked = || self.ending.is_some() && self.position().legal_moves().is_empty();
        let Some(m) = legal.or_else(|| self.position().by_hand(uci).filter(|_| overlooked()))
        else {
            return refuse(self.position().why_illegal(uci));
        };
        self.record.push(Some(m), legal.is_none(), clock, self.ending.is_some());
        self.clocks[by] = clock.or(self.clocks[by]);
        self.running = Some(!by);
        self.look_at_the_board()
    }

    /// Ends the game if the position does.
    pub(super) fn look_at_the_board(&mut self) -> Option<Finding> {
        if self.ending.is_some() {
            return None;
        }
        let kind = self.ending_in(self.position(), self.plies().len())?;
        let winner = Verdict::Win(!self.turn());
        self.end(kind, Some(if kind == EndingKind::Mate { winner } else { Verdict::Draw }))
    }

    fn ending_in(&self, position: &Position, ply: usize) -> Option<EndingKind> {
        let automatic = self.terms.edition.provisions().automatic_draws;
        if position.legal_moves().is_empty() {
            Some(if position.is_check() { EndingKind::Mate } else { EndingKind::Stalemate })
        } else if plainly_dead(position) {
            Some(EndingKind::DeadPosition)
        } else if automatic && self.record.occurrences(position, ply).count() >= 5 {
            Some(EndingKind::FiveFold)
        } else {
            (automatic && position.halfmoves() >= 150).then_some(EndingKind::SeventyFiveMoves)
        }
    }

    /// The earliest ending stands.
    fn end(&mut self, kind: EndingKind, result: Option<Verdict>) -> Option<Finding> {
        if self.ending.is_some() {
            return None;
        }
        self.ending =
            Some(Ending { kind, ply: self.plies().len(), edition: self.terms.edition, result });
        self.ending.map(Finding::Ended)
    }

    fn loss_unless_no_mate(&self, loser: Color) -> Option<Verdict> {
        plainly_cannot_mate(self.position(), !loser).then_some(Verdict::Draw)
    }

    fn resign(&mut self, loser: Color) -> Option<Finding> {
        let result = if self.terms.edition.provisions().resignation_needs_mate {
            self.loss_unless_no_mate(loser)
        } else {
            Some(Verdict::Win(!loser))
        };
        self.end(EndingKind::Resignation(loser), result)
    }

    fn take_back(&mut self, to_ply: usize) {
        if self.record.take_back(to_ply) {
            self.ending.take_if(|ending| ending.ply > to_ply);
            self.running = None;
        }
    }

    fn set_position(&mut self, position: Position) -> Option<Finding> {
        let ply = self.plies().len();
        self.ending.take_if(|ending| ending.ply == ply && ending.kind.is_on_the_board());
        self.record.set_position(position);
        self.look_at_the_board()
    }

    fn hear(&mut self, answer: &MateAnswer) -> Option<Finding> {
        let MateAnswer { position, side, can_mate } = answer;
        self.mate_question().filter(|asked| (&asked.position, asked.side) == (position, *side))?;
        self.ending.as_mut()?.result = Some(match can_mate {
            CanMate::Yes(line) if mates(position, *side, line) => Verdict::Win(*side),
            CanMate::No => Verdict::Draw,
            _ => return None,
        });
        self.ending.map(Finding::Ended)
    }
}
