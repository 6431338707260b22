//! What the order of the changes says against a move.

use shakmaty::{Move, Role, attacks};

use super::costs;
use super::guess::origin;
use super::observations::Observations;
use super::variation::{Evidence, Variation};

/// A piece that landed unseen longer ago than this has shown since.
const UNSEEN_PLIES: usize = 12;

/// What it costs for `m` to move the same piece as its side's last move, before the reply or with no pause.
/// That is more likely one slide, or a move taken back.
pub(super) fn haste(line: &Variation, m: Move, observed: &Observations) -> i32 {
    let Some((own, reply)) = line.parent().and_then(|line| line.step).zip(line.step) else {
        return 0;
    };
    let began = observed.began(m);
    if own.m.to() != origin(m) || own.at >= began {
        return 0;
    }
    let are_seen = [own, reply].iter().all(|step| step.evidence == Evidence::Seen);
    let lag =
        if are_seen { own.landed.saturating_sub(reply.landed).min(costs::LONGEST_LAG) } else { 0 };
    let is_early = observed.changed_at(m.to()) < reply.began;
    let is_return = is_early && m.to() == origin(own.m);
    let is_slide = if observed.shows_pauses() {
        !observed.paused_between(own.at, began)
    } else {
        began == own.at + 1
    };
    let signs = [is_early, is_return, is_slide, began < reply.began];
    let was_tried = is_return
        && line.parent().is_some_and(|own| !own.is_pressed() && own.has_habit_of_pressing());
    lag as i32
        + costs::ONLY_TRIED * i32::from(was_tried)
        + costs::HASTE * signs.map(i32::from).iter().sum::<i32>()
}

/// Whether `m` carries a piece further along the way that it was sliding when the clock was pressed.
pub(super) fn goes_on_sliding(line: &Variation, m: Move) -> bool {
    let own = line.parent().filter(|own| own.lifted_at_press).and_then(|own| own.step);
    own.is_some_and(|own| {
        own.m.to() == origin(m) && attacks::between(origin(own.m), m.to()).contains(origin(m))
    })
}

/// Whether `m` lands where its side has just promoted to a piece like it, other than a queen.
pub(super) fn takes_for_its_like(line: &Variation, m: Move) -> bool {
    let own = line.parent().and_then(|line| line.step);
    m.role() != Role::Queen
        && own.is_some_and(|own| own.m.to() == m.to() && own.m.promotion() == Some(m.role()))
}

/// Whether the piece that makes `m` was lifted before the one that made its side's last move.
pub(super) fn jumps_the_queue(line: &Variation, m: Move, observed: &Observations) -> bool {
    let from = origin(m);
    let own = line.parent().and_then(|line| line.step);
    let landed_unseen =
        |it: &Variation| it.depth + UNSEEN_PLIES > line.depth && it.has(Evidence::Inferred);
    !observed.board.occupied().contains(from)
        && own.is_some_and(|own| own.m.to() != from && observed.began(m) < own.began)
        && !line.arrival(from).is_some_and(landed_unseen)
}

/// What it costs for a move to be `done` more than `allowed` changes before an earlier one `began`.
pub(super) fn lead_cost(done: u32, began: u32, allowed: u32) -> i32 {
    began.saturating_sub(done).saturating_sub(allowed).min(costs::LONGEST_LEAD) as i32
}
