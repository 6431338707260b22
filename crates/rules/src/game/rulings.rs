//! Carrying out a ruling.

use shakmaty::Color;
use shakmaty::uci::UciMove;

use super::{Award, Ending, EndingKind, Game};
use crate::{Order, Penalty, Restore, Ruling};

impl Game {
    pub(super) fn carry_out(&mut self, ruling: &Ruling) {
        // The players may have gone on between the proposal and the arbiter's word.
        let goes_back = ruling.restore.as_ref().is_some_and(|restore| restore.ply < ruling.ply);
        let overtaken = self.ply_count() > ruling.ply && !goes_back;
        for &order in &ruling.orders {
            self.obey(order, ruling.side, ruling.play.filter(|_| !overtaken));
        }
        if !overtaken {
            self.repair(ruling);
        }
        for color in Color::ALL {
            let adjusted = self.clocks[color].map(|left| ruling.adjust(color, left));
            let set = ruling.clocks[color].filter(|_| !overtaken);
            self.allow_for(color, ruling.time_added[color], set);
            self.clocks[color] = set.or(adjusted);
        }
        ruling.withdrawn.iter().for_each(|penalty| self.withdraw(penalty));
        self.standing.penalties.extend(&ruling.penalties);
        if let Some(award) = ruling.result {
            let present = self.ply_count();
            let at_proposal = overtaken && !ruling.orders.contains(&Order::LetStand);
            self.award(ruling, award, if at_proposal { ruling.ply.min(present) } else { present });
        }
    }

    fn obey(&mut self, order: Order, side: Option<Color>, play: Option<UciMove>) {
        match order {
            Order::PlayOn => {
                if let Some(ending) = self.ending.take() {
                    self.look_back(ending.ply);
                }
            }
            Order::LetStand => self.let_held_stand(play),
            Order::NewGame => {
                self.take_back(0);
                let mut fresh = Self::new((*self.terms).clone());
                fresh.record.taken_back = std::mem::take(&mut self.record.taken_back);
                // The ladder counts within one game; other penalties stay on the player's record.
                fresh.standing.penalties = std::mem::take(&mut self.standing.penalties);
                fresh.standing.annulled_penalties = fresh.standing.penalties.len();
                *self = fresh;
            }
            Order::NextPeriod => side.into_iter().for_each(|side| self.period_time_given(side)),
            Order::OfferStands => self.standing.offer = side,
            Order::Postpone => self.standing.postponed = side,
            Order::CloseClaim => self.standing.postponed = None,
            Order::AddIncrement => self.standing.increment_added = true,
            Order::Pause => (self.standing.paused, self.running) = (true, None),
            Order::Adjourn => {
                (self.standing.adjourned_at, self.running) = (Some(self.ply_count()), None);
            }
            Order::Resume => self.standing.paused = false,
            Order::Reopen => self.standing.adjourned_at = None,
            // These concern the pairing or a dispute, not the game.
            Order::SwapColours | Order::Uphold | Order::Dismiss => {}
        }
    }

    fn withdraw(&mut self, penalty: &Penalty) {
        let standing = &mut self.standing;
        if let Some(index) = standing.penalties.iter().rposition(|given| given == penalty) {
            standing.penalties.remove(index);
            standing.annulled_penalties -= usize::from(index < standing.annulled_penalties);
        }
    }

    fn repair(&mut self, ruling: &Ruling) {
        if let Some(Restore { ply, position }) = &ruling.restore {
            self.take_back(*ply);
            if position != self.position() {
                self.set_position(position.clone());
            }
        }
        let to_play = ruling.play.filter(|_| !ruling.orders.contains(&Order::LetStand));
        if let Some(m) = to_play.and_then(|uci| self.position().legal(uci)) {
            self.standing.bound_to.clear();
            self.play_legal(m, None, &mut Vec::new());
            self.standing.entered = ruling.play;
        }
        if !ruling.allowed.is_empty() {
            self.standing.bound_to.clone_from(&ruling.allowed);
        }
    }

    fn award(&mut self, ruling: &Ruling, award: Award, ply: usize) {
        let earlier = self.ending.filter(|ending| ending.ply <= ply);
        let confirmed =
            earlier.map(|ending| ending.kind).filter(|kind| kind.subject() == ruling.kind);
        self.ending = Some(Ending {
            kind: confirmed.unwrap_or(EndingKind::Ruled(ruling.kind)),
            ply: earlier.map_or(ply, |ending| ending.ply),
            edition: self.terms.edition,
            award: Some(award),
            ruled: true,
        });
    }
}
