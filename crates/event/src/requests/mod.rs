//! What players ask for: taking a request, and an arbiter's answer to it.

mod answering;
mod asking;
mod changes;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::requests_action::Action;
use flagfall_proto::v1::{
    Credential, RequestKind, RequestSettled, RequestState, RequestsAction, Role, TakeRequests,
    requests_change,
};

pub use self::asking::{bye_rounds, game_to_report, offered_to, sections_to_enter};
use crate::access::invitations;
use crate::context::{Context, Decision};
use crate::state::State;
use crate::{Refusal, checks};

pub(crate) fn decide(context: &Context, action: &RequestsAction) -> Decision {
    match action.action.as_ref().ok_or_else(Refusal::unknown_action)? {
        Action::Take(take) => turn(context.state, take),
        Action::Ask(ask) => asking::ask(context, ask),
        Action::TakeBack(take_back) => asking::take_back(context, take_back),
        Action::Answer(answer) => answering::answer(context, answer),
        &Action::RenewLink(player) => {
            context.state.player(player)?;
            Ok(vec![requests_change::Change::LinkRenewed(player).into()])
        }
    }
}

/// The credential under which the public site's requests are made, once any kind has been turned on.
pub fn of_the_site(state: &State) -> Option<&Credential> {
    state.records.credentials.iter().find(|it| it.role() == Role::Players && !it.revoked)
}

fn turn(state: &State, take: &TakeRequests) -> Decision {
    let mut kinds = std::collections::BTreeSet::new();
    for &kind in &take.kinds {
        match checks::known("a kind of request", kind)? {
            RequestKind::Unspecified => return Err(Refusal::invalid("say which kind of request")),
            known => {
                kinds.extend((state.records.takes_requests(known) != take.taken).then_some(kind))
            }
        }
    }
    let turned = TakeRequests { kinds: kinds.into_iter().collect(), taken: take.taken };
    let mut changes = Vec::from_iter(
        (!turned.kinds.is_empty()).then(|| requests_change::Change::Taken(turned).into()),
    );
    if take.taken && of_the_site(state).is_none() {
        let site = Credential {
            name: "public site".into(),
            role: Role::Players.into(),
            ..Default::default()
        };
        changes.push(invitations::issue(state, site, Vec::new()));
    }
    Ok(changes)
}

fn settled(request: u32, state: RequestState) -> Change {
    requests_change::Change::Settled(RequestSettled { request, state: state.into() }).into()
}
