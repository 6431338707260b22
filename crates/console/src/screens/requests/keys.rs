//! Answering the phone or the request under the cursor.

use flagfall_model::GameId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Admit, AnswerRequests, Ask, RequestKind, Revoke, Role, phones_action, requests_action,
};

use super::{Waiting, focused, in_order};
use crate::app::{App, Asking, Task};

fn admit(credentials: Vec<u32>) -> Action {
    phones_action::Action::Admit(Admit { credentials }).into()
}

fn answer_to(requests: Vec<u32>, grant: bool) -> Action {
    requests_action::Action::Answer(AnswerRequests { requests, grant }).into()
}

pub(crate) fn answer(app: &mut App, yes: bool) {
    let action = match focused(app) {
        Some(Waiting::Phone(phone, _)) if yes => admit(vec![phone.id]),
        Some(Waiting::Phone(phone, _)) => Action::Revoke(Revoke { credential: phone.id }),
        Some(Waiting::Request(request, _)) => answer_to(vec![request.id], yes),
        None => return,
    };
    let is_grave = app.records.is_grave(&action);
    let job = app.job(Task::Action(action));
    if is_grave { app.ask(job, Asking::default()) } else { app.send(job) }
}

/// Asks to grant every request of the kind under the cursor, or to admit every table's clock. Of
/// results, it takes only those that both players report.
pub(crate) fn grant_all_alike(app: &mut App) {
    let (records, all) = (&app.records, in_order(app));
    let is_clear = |ask: &Ask| {
        ask.kind() != RequestKind::Result
            || records.games.get(GameId(ask.game)).is_some_and(|game| {
                records.agreed_report(game).and(records.clear_proposal(game)).is_some()
            })
    };
    let Some(model) = focused(app) else { return };
    let ids: Vec<_> = all
        .into_iter()
        .filter_map(|other| match (model, other) {
            (Waiting::Phone(..), Waiting::Phone(phone, _)) => {
                (phone.role() == Role::Device).then_some(phone.id)
            }
            (Waiting::Request(_, like), Waiting::Request(request, ask)) => {
                (ask.kind == like.kind && is_clear(ask)).then_some(request.id)
            }
            _ => None,
        })
        .collect();
    let action = match model {
        _ if ids.is_empty() => return app.fail("Each of these needs a look of its own".into()),
        Waiting::Phone(..) => admit(ids),
        Waiting::Request(..) => answer_to(ids, true),
    };
    app.ask(app.job(Task::Action(action)), Asking::default());
}
