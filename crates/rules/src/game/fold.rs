//! What each input does to a game.

use std::sync::Arc;
use std::time::Duration;

use shakmaty::{Color, Position as _};

use super::{Award, Ending, EndingKind, Finding, Game, Input, PeriodTime};
use crate::mate::{mates, plainly_dead};
use crate::{CanMate, MateAnswer, Position, Situation};

impl Game {
    /// Takes in one input and returns what it brought to light, which is usually nothing.
    pub fn apply(&mut self, input: Input<'_>) -> Vec<Finding> {
        let before = self.ending;
        let mut findings = Vec::new();
        match input {
            Input::Move { uci, clock } => self.play(uci, clock, &mut findings),
            Input::ClockReading { left, running } => {
                findings.extend(self.read_clock(left, running))
            }
            Input::TableClock { left, running, presses } => {
                (self.clocks, self.running, self.presses) =
                    (left.map(Some), running, Some(presses));
                self.started |= running.is_some();
            }
            Input::Retime { ply, clock } => self.retime(ply, clock),
            Input::Flag(side) => findings.extend(self.flag(side).map(Finding::Noticed)),
            Input::Resignation(loser) => self.resign(loser),
            Input::Agreement => self.end(EndingKind::Agreement, Some(Award::Draw)),
            Input::DrawOffer(side) => self.standing.offer = Some(side),
            Input::OfferRefused => self.standing.offer = None,
            Input::TakeBack { to_ply } => self.take_back(to_ply),
            Input::SetPosition(position) => self.set_position(position),
            Input::MateAnswer(answer) => self.hear(answer),
            Input::Ruling(ruling) => self.carry_out(ruling),
            Input::Transcript(transcript) => self.adopt(transcript),
        }
        if self.ending != before {
            self.void_from(self.ending.map_or(usize::MAX, |ending| ending.ply));
            findings.extend(self.ending.map(Finding::Ended));
        }
        findings
    }

    pub(super) fn void_from(&mut self, counted: usize) {
        self.record.plies.edit(|plies| {
            for (index, ply) in plies.iter_mut().enumerate() {
                ply.void = index >= counted;
            }
        });
    }

    /// Ends the game if the present position does.
    pub(super) fn look_at_the_board(&mut self) {
        if self.ending.is_none() {
            self.ending = self.ending_in(self.position(), self.ply_count());
        }
    }

    /// Ends the game at the first position from ply `first` on that does.
    pub(super) fn look_back(&mut self, first: usize) {
        if self.ending.is_none() {
            let mut positions = self.record.positions().enumerate().skip(first);
            let ending = positions.find_map(|(ply, position)| self.ending_in(&position, ply));
            drop(positions);
            self.ending = ending;
        }
    }

    fn ending_in(&self, position: &Position, ply: usize) -> Option<Ending> {
        // Only a legal move ends a game (5.1.1, 5.2.1, 5.2.2).
        let after_illegal =
            self.record.plies.back_from(ply).next().is_some_and(|last| last.illegal);
        if after_illegal && self.set_positions().iter().all(|&(at, _)| at != ply) {
            return None;
        }
        let automatic = self.terms.laws().automatic_draws;
        let kind = if position.legal_moves().is_empty() {
            if position.is_check() { EndingKind::Mate } else { EndingKind::Stalemate }
        } else if plainly_dead(position) {
            EndingKind::DeadPosition
        } else if automatic && self.record.times_seen(position, ply) >= 5 {
            EndingKind::FiveFold
        } else if automatic && position.halfmoves() >= 150 {
            EndingKind::SeventyFiveMoves
        } else {
            return None;
        };
        let award =
            if kind == EndingKind::Mate { Award::win(!position.turn()) } else { Award::Draw };
        Some(Ending { kind, ply, edition: self.terms.edition, award: Some(award), ruled: false })
    }

    /// The earliest ending stands. With no award, it hangs on whether the opponent can mate.
    fn end(&mut self, kind: EndingKind, award: Option<Award>) {
        let (ply, edition) = (self.ply_count(), self.terms.edition);
        self.ending.get_or_insert(Ending { kind, ply, edition, award, ruled: false });
        self.settle();
    }

    /// Repeats a reported ending in the present position, where its result may differ.
    pub(super) fn end_again(&mut self, ending: Ending) {
        match ending.kind {
            _ if ending.ruled => {
                self.ending.get_or_insert(Ending { ply: self.record.plies.len(), ..ending });
            }
            EndingKind::Resignation(loser) => self.resign(loser),
            EndingKind::Flag(_) => self.end(ending.kind, None),
            kind => self.end(kind, ending.award),
        }
    }

    fn settle(&mut self) {
        let Some(question) = self.undecided() else { return };
        let award = match self.known_mate(&question.position, question.side) {
            Some(CanMate::Yes(_)) => Some(Award::win(question.side)),
            Some(CanMate::No) => Some(Award::Draw),
            _ => None,
        };
        self.ending = self.ending.map(|ending| Ending { award, ..ending });
    }

    fn flag(&mut self, side: Color) -> Option<Situation> {
        match self.ending {
            Some(Ending { kind: EndingKind::Flag(first), ruled: false, .. }) if first != side => {
                return Some(Situation::BothFlags { first: Some(first) });
            }
            None if self.period_time(side) == PeriodTime::Owed => {
                return Some(Situation::PeriodTimeLate { side, flag_fell: true });
            }
            _ => self.end(EndingKind::Flag(side), None),
        }
        None
    }

    fn retime(&mut self, index: usize, clock: Option<Duration>) {
        self.record.plies.edit(|plies| {
            let Some([ply, later @ ..]) = plies.get_mut(index..) else { return };
            ply.clock = clock;
            if clock.is_some() && later.iter().all(|other| other.by != ply.by) {
                self.clocks[ply.by] = clock;
            }
        });
        self.trust_the_next_readings();
    }

    fn resign(&mut self, loser: Color) {
        let outright = !self.terms.laws().resignation_needs_mate;
        self.end(EndingKind::Resignation(loser), outright.then_some(Award::win(!loser)));
    }

    pub(super) fn take_back(&mut self, to_ply: usize) {
        if to_ply > self.ply_count() {
            return;
        }
        self.drop_held();
        if self.record.take_back(to_ply) {
            self.ending.take_if(|ending| ending.ply > to_ply);
            self.start_afresh();
        }
    }

    pub(super) fn set_position(&mut self, position: Position) {
        let ply = self.ply_count();
        self.ending.take_if(|ending| ending.ply == ply && ending.kind.is_on_the_board());
        self.drop_held();
        self.record.set_position(position);
        self.start_afresh();
        self.look_at_the_board();
    }

    /// Forgets what belonged to the position that was left. The arbiter may reset the clock (7.1).
    fn start_afresh(&mut self) {
        self.running = None;
        self.standing.bound_to.clear();
        self.standing.entered = None;
        self.trust_the_next_readings();
    }

    fn hear(&mut self, answer: &MateAnswer) {
        if matches!(&answer.can_mate, CanMate::Yes(line) if !mates(&answer.position, answer.side, line))
        {
            return;
        }
        self.standing.answers.push(Arc::new(answer.clone()));
        self.settle();
    }
}
