//! Two guesses that have come to the same position, of which only one is kept.

use shakmaty::Position as _;

use super::costs;
use super::guess::{Guess, Unsure};
use super::observations::Observations;
use super::variation::{Evidence, Step, Variation};

impl Guess {
    /// Whether no board could ever tell the two apart.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.line.position, &other.line.position);
        self.look == other.look
            && ours.turn() == theirs.turn()
            && ours.board() == theirs.board()
            && ours.castles().castling_rights() == theirs.castles().castling_rights()
            && ours.legal_ep_square() == theirs.legal_ep_square()
    }

    pub(super) fn merge(&mut self, twin: Self, observed: &Observations) {
        let cost = self.cost.min(twin.cost);
        let twin_is_longer = twin.line.depth > self.line.depth;
        let (longer, shorter) = if twin_is_longer { (&twin, &*self) } else { (&*self, &twin) };
        let made_room = longer.only_made_room(shorter, observed);
        if made_room || longer.repeats(shorter) {
            // A repetition stays in the game, and making room does not.
            if twin_is_longer != made_room {
                *self = twin;
            }
            self.cost = cost;
        } else {
            let mut other = twin;
            if other.cost < self.cost {
                std::mem::swap(self, &mut other);
            }
            let fork = self.line.fork(&other.line);
            // A pawn that slid on unseen and was taken leaves the same board as one taken where it showed.
            let may_have_slid = self.line.back_to(fork + 1).lifted_at_press
                && other.line.step.is_some_and(|step| step.m.is_en_passant());
            if other.line == self.line {
                return;
            }
            let is_close_call = other.cost <= self.cost + costs::CLOSE_CALL;
            if other.cost == self.cost || may_have_slid {
                self.doubt_from(fork, Unsure::Tied);
            } else if is_close_call
                && self.line.beyond(fork).any(|line| line.has(Evidence::Inferred))
            {
                self.line.note_a_guess(fork + 1);
            }
        }
    }

    /// Whether both sides were seen to move away from the twin's position and back to it. One
    /// player who changes their mind does not look like that.
    fn repeats(&self, twin: &Self) -> bool {
        // With a king off its square, the pieces were making room for a signal.
        let is_play = |step: Step| step.evidence == Evidence::Seen && step.kings_away == 0;
        self.line.depth > twin.line.depth
            && self.unsure == twin.unsure
            && self.line.beyond(twin.line.depth).all(|line| line.step.is_some_and(is_play))
            && self.line.contains(&twin.line)
    }

    /// Whether pieces were pushed aside from the twin's position for a signal, and then put back.
    fn only_made_room(&self, twin: &Self, observed: &Observations) -> bool {
        let detour = || self.line.beyond(twin.line.depth);
        let was_signalled = observed.signalled_at > twin.line.step.map_or(0, |step| step.at);
        let is_one_sweep =
            |first: Step| was_signalled && !observed.paused_between(first.at, observed.now);
        detour()
            .last()
            .is_some_and(|first| first.makes_room() || first.step.is_some_and(is_one_sweep))
            && !detour().any(Variation::is_pressed)
            && self.line.contains(&twin.line)
    }
}
