//! A reported move: played, refused, or held behind an illegal one.

use std::mem;
use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Move, Position as _};

use super::{Finding, Game, Ply, TakenBack};
use crate::words::excerpt;
use crate::{Fault, Situation};

impl Game {
    pub(super) fn play(
        &mut self,
        text: &str,
        clock: Option<Duration>,
        findings: &mut Vec<Finding>,
    ) {
        let by = self.turn();
        let refusal = |why| Finding::IllegalMove { by, text: excerpt(text), why };
        let Ok(uci) = text.trim().parse::<UciMove>() else {
            return findings.push(refusal("it cannot be read as a move".to_owned()));
        };
        let legal = self.position().legal(uci);
        if self.standing.entered.take() == Some(uci) && legal.is_none() {
            return;
        }
        if self.play_on_from_illegal_move(uci, clock, findings) {
            return;
        }
        if let Some(m) = legal {
            return self.play_legal(m, clock, findings);
        }
        // Players who overlook a mate or stalemate can only go on with an illegal move.
        let overlooked = self.ending.is_some() && self.position().legal_moves().is_empty();
        if overlooked && self.record.push_by_hand(uci, clock, true) {
            return;
        }
        findings.push(refusal(self.position().why_illegal(uci)));
        let mut line = self.record.clone();
        if self.ending.is_none() && line.push_by_hand(uci, clock, false) {
            self.drop_held();
            self.held = Some(Box::new(line));
        }
    }

    pub(super) fn play_legal(
        &mut self,
        m: Move,
        clock: Option<Duration>,
        findings: &mut Vec<Finding>,
    ) {
        let (by, ply) = (self.turn(), self.ply_count());
        let bound_to = mem::take(&mut self.standing.bound_to);
        let kept_to_it = bound_to.is_empty()
            || bound_to.iter().any(|&uci| self.position().legal(uci) == Some(m));
        let fault_before = self.position().glaring_fault();
        self.drop_held();
        self.record.push(Some(m), false, clock, self.ending.is_some());
        self.standing.offer.take_if(|&mut offerer| offerer != by);
        self.standing.paused = false;
        self.running = Some(!by);
        if let Some(left) = clock {
            findings.extend(self.read_press(by, left));
        }
        if !kept_to_it && self.ending.is_none() {
            // A move that breaks Article 4 ends nothing (5.1.1), but only the arbiter can say so.
            findings.push(Finding::Noticed(Situation::OtherMovePlayed { ply, allowed: bound_to }));
        }
        if fault_before.is_some() {
            findings.extend(self.lasting_fault());
        }
        self.look_at_the_board();
    }

    /// Follows players who carry on as if the held move were legal. Returns whether they did.
    fn play_on_from_illegal_move(
        &mut self,
        uci: UciMove,
        clock: Option<Duration>,
        findings: &mut Vec<Finding>,
    ) -> bool {
        let ply = self.ply_count();
        let fits_the_record = self.position().legal(uci).is_some();
        let Some(line) = self.held.as_mut().filter(|_| self.ending.is_none()) else { return false };
        // A bare press hands the clock back to the offender, and is no reply.
        if uci.is_null() {
            return true;
        }
        // The players have put the position right themselves.
        if fits_the_record && line.position.legal(uci).is_none() {
            return false;
        }
        let first_reply = line.plies.len() == ply + 1;
        let by = line.position.turn();
        if !line.push_by_hand(uci, clock, false) {
            return false;
        }
        self.clocks[by] = clock.or(self.clocks[by]);
        self.running = Some(!by);
        if let Some(&Ply { by, uci, .. }) = self.held().first().filter(|_| first_reply) {
            let fault = Fault::Move(uci);
            findings.push(Finding::Noticed(Situation::IllegalMove {
                by,
                ply,
                fault,
                claimed: false,
                answered: false,
            }));
        }
        true
    }

    /// Raised once, when an illegal position has outlasted one move (A.5.4). Behind a held move,
    /// that move's own incident deals with it.
    fn lasting_fault(&self) -> Option<Finding> {
        let fresh = self.ending.is_none() && self.illegal_for() == 2;
        fresh.then_some(Finding::Noticed(Situation::IllegalPosition))
    }

    /// For how many positions in a row, this one included, the table has shown a glaring fault.
    pub(crate) fn illegal_for(&self) -> usize {
        let positions = self.on_the_table().positions();
        positions.fold(0, |run, position| position.glaring_fault().map_or(0, |_| run + 1))
    }

    /// Files the held line as taken back.
    pub(super) fn drop_held(&mut self) {
        if self.held.is_some() {
            let line = TakenBack::new(self.ply_count(), self.held().iter().copied());
            self.record.taken_back.push(line);
            self.held = None;
        }
    }

    /// Makes the held line the game. An ending reported meanwhile moves to the end of it.
    pub(super) fn let_held_stand(&mut self, unreported: Option<UciMove>) {
        if let Some(uci) = unreported.filter(|_| self.held.is_none()) {
            let mut line = self.record.clone();
            self.held = line.push_by_hand(uci, None, false).then(|| Box::new(line));
        }
        let Some(mut line) = self.held.take() else { return };
        let first = self.ply_count();
        line.taken_back = mem::take(&mut self.record.taken_back);
        self.record = *line;
        let reported = self.ending.take();
        self.standing.bound_to.clear();
        self.trust_the_next_readings();
        self.look_back(first + 1);
        if let Some(ending) = reported {
            self.end_again(ending);
        }
    }
}
