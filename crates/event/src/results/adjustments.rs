//! Bonuses and penalties in points.

use flagfall_proto::v1::AdjustPoints;
use flagfall_proto::v1::day_change::Change::PointsAdjusted;

use crate::context::{Context, Decision};
use crate::{Refusal, limits};

pub fn adjust(context: &Context, adjust: &AdjustPoints) -> Decision {
    let player = context.state.player(adjust.player)?;
    if player.adjustments.get(&adjust.round).copied().unwrap_or(0) == adjust.points {
        return Ok(Vec::new());
    }
    check(adjust.points, adjust.round, context.state.rounds_published(player.section))?;
    context.need_reason("a bonus or a penalty goes on record")?;
    Ok(vec![PointsAdjusted(*adjust).into()])
}

pub fn check(points: i32, round: u32, rounds: u32) -> Result<(), Refusal> {
    if !(1..=rounds).contains(&round) {
        return Err(Refusal::not_now(format!(
            "a bonus or a penalty goes with a published round, which round {round} is not"
        )));
    }
    if points.unsigned_abs() > limits::POINTS.unsigned_abs() {
        return Err(Refusal::too_large("a bonus or a penalty is at most 99 points"));
    }
    Ok(())
}
