//! The registration desk, and putting right what goes wrong on the day.

mod played;
mod postponing;
mod re_pairing;
mod registration;
mod undo;
mod withdrawals;

use flagfall_proto::v1::day_action::Action;
use flagfall_proto::v1::day_change::Change::PointsAdjusted;
use flagfall_proto::v1::{AdjustPoints, DayAction};

pub(super) use re_pairing::{NewBoards, pair_again};
pub(super) use registration::{doubtful_attendance, on_entry, on_move};
pub(super) use undo::need_bye_seen;
pub(super) use withdrawals::{score_leavers, set_withdrawn};

use super::{Context, Decision, Prepared, drafts, results};
use crate::{Refusal, limits};

pub(super) fn decide(context: &Context, action: &DayAction, prepared: Prepared) -> Decision {
    let chief = || context.need_chief("do this").map(|()| context);
    match &action.action {
        Some(Action::CheckIn(check_in)) => registration::check_in(context, check_in),
        Some(Action::Pay(pay)) => registration::pay(context, pay),
        Some(Action::SecondEntry(entry)) => results::enter_again(context, entry),
        Some(Action::EnterResults(enter)) => results::enter_several(context, enter),
        Some(Action::Undo(undo)) => undo::undo(context, undo),
        Some(Action::Withdraw(withdraw)) => withdrawals::withdraw(chief()?, withdraw),
        Some(Action::AdjustPoints(adjust)) => adjust_points(chief()?, adjust),
        Some(Action::RePair(_)) => drafts::accept(chief()?, prepared.drafted),
        Some(Action::RecordPlayed(record)) => played::record(chief()?, record),
        Some(Action::Postpone(postpone)) => postponing::postpone(chief()?, postpone),
        Some(Action::PlayPostponed(play)) => postponing::play(chief()?, play),
        None => Err(Refusal::invalid("the command has no action that this hall knows")),
    }
}

fn adjust_points(context: &Context, adjust: &AdjustPoints) -> Decision {
    let player = context.state.player(adjust.player)?;
    if player.adjustments.get(&adjust.round).copied().unwrap_or(0) == adjust.points {
        return Ok(Vec::new());
    }
    check_adjustment(adjust.points, adjust.round, context.state.rounds_published(player.section))?;
    context.need_reason("a bonus or a penalty goes on record")?;
    Ok(vec![PointsAdjusted(*adjust).into()])
}

pub(super) fn check_adjustment(points: i32, round: u32, rounds: u32) -> Result<(), Refusal> {
    if !(1..=rounds).contains(&round) {
        return Err(Refusal::not_now(format!(
            "a bonus or a penalty goes with a published round, which round {round} is not"
        )));
    }
    if points.unsigned_abs() > limits::POINTS.unsigned_abs() {
        return Err(Refusal::TooLarge("a bonus or a penalty is at most 99 points".into()));
    }
    Ok(())
}
