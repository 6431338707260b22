//! Finding one's place in a board's memory, whose records have neither numbers nor times.

use flagfall_proto::v1::ClockPress;

use crate::event::{Placement, Step};

/// A press read from the clock's face may differ by a tick from the board's record of it.
const SAME_PRESS_MS: u32 = 1_000;

/// How many of `steps` were reported already, going by the last position and press reported.
///
/// A position can come twice, and the press tells which time is meant. Failing that it is the later,
/// since a repetition that is missed does less harm than one that is made up.
pub(super) fn resume_at(
    known: Placement,
    known_press: Option<ClockPress>,
    has_moved_since: bool,
    steps: &[Step],
) -> Option<usize> {
    let follows_on = !matches!(steps.first(), Some(Step::Whole(_)));
    let (mut position, mut press_fits) = (known, follows_on || known_press.is_none());
    let (mut best, mut is_pressed) = (follows_on.then_some((true, 0)), false);
    for (step, count) in steps.iter().zip(1..) {
        let before = position;
        position.apply(step);
        is_pressed &= position == before;
        if let Step::Press(press) = step {
            is_pressed = true;
            press_fits = known_press.is_some_and(|known| is_same(&known, press));
        }
        press_fits |= known_press.is_none() && position.is_set_up();
        if position == known {
            // Two presses can show the same time, but one made in this position is then the later.
            best = best.max(Some((press_fits && !(is_pressed && has_moved_since), count)));
        }
    }
    best.map(|(_, count)| count)
}

/// Makes an excerpt begin with a whole position, so that a place can be found in it.
///
/// The steps before its first whole position are read from the last position reported, which they
/// come back to at the moment of that report. They are dropped if nothing shows that they belong
/// to it: either they lead from it to that whole position, or they hold the last press reported and
/// end in a power cut, across which the pieces may have moved.
pub(super) fn anchor(
    known: Option<Placement>,
    known_press: Option<ClockPress>,
    excerpt: &[Step],
) -> Vec<Step> {
    let first_whole = excerpt.iter().position(|step| matches!(step, Step::Whole(_)));
    let (lead, rest) = excerpt.split_at(first_whole.unwrap_or(excerpt.len()));
    let Some(known) = known else { return rest.to_vec() };
    let mut reached = known;
    lead.iter().for_each(|step| reached.apply(step));
    let is_known_press = |step: &Step| match (step, &known_press) {
        (Step::Press(press), Some(known)) => is_same(known, press),
        _ => false,
    };
    let leads_on = rest.first() == Some(&Step::Whole(reached));
    if leads_on || rest.len() > 1 && lead.iter().any(is_known_press) {
        [&[Step::Whole(known)], excerpt].concat()
    } else {
        rest.to_vec()
    }
}

fn is_same(a: &ClockPress, b: &ClockPress) -> bool {
    a.side == b.side && a.left_over_ms().abs_diff(b.left_over_ms()) <= SAME_PRESS_MS
}

/// After how many of `steps` the pieces last came to stand ready for a game.
pub(super) fn last_set_up(known: Option<Placement>, steps: &[Step]) -> Option<usize> {
    let mut position = known.unwrap_or(Placement::BARE);
    let at_first = position.is_set_up().then_some(0);
    let later = steps.iter().zip(1..).filter_map(|(step, count)| {
        position.apply(step);
        (position.is_set_up() && !matches!(step, Step::Press(_))).then_some(count)
    });
    later.last().or(at_first)
}
