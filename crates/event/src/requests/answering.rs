//! Granting and declining requests. A grant is the arbiter's own command, with all its checks.

use flagfall_proto::v1::{
    AnswerRequests, Ask, ByeKind, CheckIn, EnterResult, Entrant, RequestKind, RequestState, SetBye,
    SetWithdrawn,
};
use flagfall_text::message;

use super::{asking, settled};
use crate::Refusal;
use crate::context::{Context, Decision};
use crate::entries::{attendance, byes, players, withdrawals};
use crate::results::entering;

pub(super) fn answer(context: &Context, answer: &AnswerRequests) -> Decision {
    if answer.requests.is_empty() {
        return Err(Refusal::invalid("say which request"));
    }
    let (mut state, mut changes) = (context.state.clone(), Vec::new());
    for &id in &answer.requests {
        let found =
            context.state.records.requests.get(id).and_then(|it| Some((it, it.ask.as_ref()?)));
        let (request, ask) =
            found.ok_or_else(|| Refusal::not_found(message!("there is no request {id}")))?;
        let words = state.records.request_in_words(ask);
        if !context.state.records.is_waiting(request) {
            return Err(Refusal::conflict(message!("request {id} ({words}) no longer waits")));
        }
        if !matches!(ask.kind(), RequestKind::CheckIn | RequestKind::Result) {
            context.need_chief("answer a request to enter, to sit out or to withdraw")?;
        }
        let step = match answer.grant {
            true => {
                let granted =
                    carry_out(&Context { state: &state, ..*context }, ask).map_err(|refusal| {
                        Refusal::new(
                            refusal.code,
                            message!("request {id} ({words}): {}", refusal.cause),
                        )
                    })?;
                granted.into_iter().chain([settled(id, RequestState::Granted)]).collect()
            }
            false => vec![settled(id, RequestState::Declined)],
        };
        state = state.after(&step);
        changes.extend(step);
    }
    Ok(changes)
}

fn carry_out(context: &Context, ask: &Ask) -> Decision {
    let player = ask.player;
    match (ask.kind(), &ask.entry) {
        (_, Some(form)) => players::enter(
            context,
            &[Entrant { section: form.section, details: Some(asking::details(form)) }],
        ),
        (RequestKind::CheckIn, _) => attendance::check_in(
            context,
            &CheckIn { players: vec![player], present: true, pay: false },
        ),
        (RequestKind::Bye, _) => {
            let kind = if ask.half_point { ByeKind::Half } else { ByeKind::Zero };
            byes::set(
                context,
                &SetBye { player, round: ask.round, kind: kind.into(), more_rounds: Vec::new() },
            )
        }
        (RequestKind::Withdrawal, _) => {
            withdrawals::set_withdrawn(context, &SetWithdrawn { player, withdrawn: true })
        }
        (RequestKind::Result, _) => {
            let [white, black] = context.state.records.reports_of(context.state.game(ask.game)?);
            if white.zip(black).is_some_and(|(white, black)| white != black) {
                return Err(Refusal::not_now(
                    "the opponent reports another result; see the scoresheets, and enter it",
                ));
            }
            entering::enter(
                context,
                &EnterResult { game: ask.game, result: ask.result, unrated: false },
            )
        }
        (RequestKind::Entry | RequestKind::Unspecified, None) => Err(Refusal::unknown_action()),
    }
}
