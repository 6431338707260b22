//! The hands' events as a device reports them.

use std::time::Duration;

use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockPress, ClockSide, SquareSeen, SquaresSeen};
use flagfall_rules::sensor::{Event, Half};

use super::plan::Plan;
use super::{Mishap, perform};
use crate::script::Script;

/// What a device sends for an event.
pub fn report(event: &Event) -> Seen {
    let side = |half| {
        i32::from(match half {
            Some(Half::Left) => ClockSide::Left,
            Some(Half::Right) => ClockSide::Right,
            None => ClockSide::Unspecified,
        })
    };
    match event {
        Event::Square(square, piece) => {
            let piece = piece.map(|piece| piece.char().to_string()).unwrap_or_default();
            Seen::Squares(SquaresSeen {
                changes: vec![SquareSeen { square: (*square).into(), piece }],
            })
        }
        Event::Placement(board) => Seen::Placement(board.to_string()),
        Event::Press(press) => {
            Seen::Press(ClockPress { side: side(press.half), left_over_ms: press.left.map(ms) })
        }
        Event::Face(None) => Seen::Face(ClockFace::default()),
        Event::Face(Some(face)) => Seen::Face(ClockFace {
            left_ms: Some(ms(face.times[0])),
            right_ms: Some(ms(face.times[1])),
            running: side(face.running),
            left_flag: face.flags[0],
            right_flag: face.flags[1],
        }),
    }
}

/// The game of `moves` on a board that sees squares. What squares cannot say is still reported as
/// it was.
pub(crate) fn by_hand(moves: &Script, seed: u64, mishap: Option<Mishap>) -> Script {
    let (plan, mut script, mut before) = (Plan::of(moves), Script::default(), Duration::ZERO);
    let kept = |is_kept: fn(&Seen) -> bool| {
        moves.0.iter().filter(move |step| is_kept(&step.seen)).cloned()
    };
    script.0.extend(kept(|seen| matches!(seen, Seen::StartPosition(_))));
    let performance = perform(&plan, seed, mishap);
    let preparation = script.0.len() + performance.preparation;
    for (at, event) in performance.events {
        script.then(at - std::mem::replace(&mut before, at), report(&event));
    }
    script.0.iter_mut().take(preparation).for_each(|step| step.is_preparation = true);
    script
        .0
        .extend(kept(|seen| matches!(seen, Seen::Result(_))).filter(|_| plan.verdict.is_none()));
    script
}
