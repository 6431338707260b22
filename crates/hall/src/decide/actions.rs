//! Which rule decides each of an arbiter's actions.

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{DayAction, ResultsAction, day_action, results_action};

use super::corrections::{adjustments, played, postponing, undo};
use super::{
    Context, Decision, Drafted, access, broadcast, devices, drafts, event, import, incidents,
    keeping, laws, note, player_records, players, registration, result_rules, results, rounds,
    sections, sensor, start_list, withdrawals,
};
use crate::Refusal;

pub(super) fn decide(context: &Context, action: &Action, drafted: Option<Drafted>) -> Decision {
    match action {
        Action::DescribeEvent(details) => event::describe(context, details),
        Action::AddSection(settings) => sections::add(context, settings),
        Action::ChangeSection(change) => {
            let warnings = drafted.into_iter().flat_map(Drafted::into_warnings).map(note);
            Ok(sections::change(context, change)?.into_iter().chain(warnings).collect())
        }
        Action::RemoveSection(remove) => sections::remove(context, remove.section),
        Action::DrawLots(draw) => start_list::draw(context, draw),
        Action::EnterPlayers(enter) => players::enter(context, &enter.entrants),
        Action::ChangePlayer(change) => players::change(context, change),
        Action::RemovePlayer(remove) => players::remove(context, remove.player),
        Action::SetWithdrawn(set) => withdrawals::set_withdrawn(context, set),
        Action::SetBye(bye) => players::set_bye(context, bye),
        Action::PairRound(_) | Action::EditDraft(_) => drafts::accept(context, drafted),
        Action::DiscardDraft(round) => rounds::discard(context, round),
        Action::PublishRound(publish) => rounds::publish(context, publish),
        Action::RetractRound(round) => rounds::retract(context, round),
        Action::StartRound(round) => rounds::start(context, round),
        Action::CloseRound(round) => rounds::close(context, round),
        Action::EnterResult(result) => results::enter(context, result),
        Action::ConfirmResults(confirm) => results::confirm_clear(context, confirm.section),
        Action::Day(action) => day_action(context, action, drafted),
        Action::Results(action) => results_action(context, action),
        Action::CloseIncident(close) => incidents::close(context, close.incident),
        Action::Laws(action) => laws::decide(context, action),
        Action::PlaceDevice(place) => devices::place(context, place),
        Action::Invite(invite) => access::invite(context, invite),
        Action::Boards(action) => sensor::decide(context, action),
        Action::Broadcast(action) => broadcast::decide(context, action),
        Action::Keeping(action) => keeping::decide(context, action),
        Action::Revoke(revoke) => access::revoke(context, revoke.credential),
    }
}

fn day_action(context: &Context, action: &DayAction, drafted: Option<Drafted>) -> Decision {
    use day_action::Action;
    let chief = || context.need_chief("do this").map(|()| context);
    match &action.action {
        Some(Action::CheckIn(check_in)) => registration::check_in(context, check_in),
        Some(Action::Pay(pay)) => registration::pay(context, pay),
        Some(Action::SecondEntry(entry)) => results::enter_again(context, entry),
        Some(Action::EnterResults(enter)) => results::enter_several(context, enter),
        Some(Action::Undo(undo)) => undo::undo(context, undo),
        Some(Action::Withdraw(withdraw)) => withdrawals::withdraw(chief()?, withdraw),
        Some(Action::AdjustPoints(adjust)) => adjustments::adjust(chief()?, adjust),
        Some(Action::RePair(_)) => drafts::accept(chief()?, drafted),
        Some(Action::RecordPlayed(record)) => played::record(chief()?, record),
        Some(Action::Postpone(postpone)) => postponing::postpone(chief()?, postpone),
        Some(Action::PlayPostponed(play)) => postponing::play(chief()?, play),
        None => Err(Refusal::invalid("the command has no action that this hall knows")),
    }
}

fn results_action(context: &Context, action: &ResultsAction) -> Decision {
    use results_action::Action;
    match &action.action {
        Some(Action::SetRules(set)) => result_rules::set(context, set),
        Some(Action::RecordPlayOff(order)) => result_rules::record_play_off(context, order),
        Some(Action::DrawTieLots(order)) => result_rules::draw_lots(context, order),
        Some(Action::SetRecord(set)) => player_records::set(context, set),
        Some(Action::EnterWithRecords(enter)) => player_records::enter(context, &enter.entrants),
        Some(Action::RefreshRatings(refresh)) => player_records::refresh(context, &refresh.players),
        Some(Action::ImportSection(section)) => import::import(context, section),
        None => Err(Refusal::invalid("the command has no action that this hall knows")),
    }
}
