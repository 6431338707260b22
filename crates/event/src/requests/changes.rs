//! Applying, wording and undoing what concerns requests.

use flagfall_model::{GameId, PlayerId, SectionId};
use flagfall_proto::v1::requests_change::Change;
use flagfall_proto::v1::{PlayerRequest, RequestState, TakeRequests};
use flagfall_text::{Message, message};

use super::settled;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, told};
use crate::recording::feed::Finding;
use crate::state::State;

impl Handler for Change {
    fn subject(&self) -> Subject {
        match self {
            Self::Made(request) => Subject::Section(SectionId(request.section)),
            &Self::LinkRenewed(player) => Subject::Player(PlayerId(player)),
            Self::Taken(_) | Self::Settled(_) => Subject::Event,
        }
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()> {
        match self {
            Self::Taken(take) => state.records.change_request_rules(|rules| {
                rules.taken.retain(|kind| !take.kinds.contains(kind));
                rules.taken.extend(take.kinds.iter().filter(|_| take.taken));
            }),
            Self::Made(request) => {
                findings.extend(
                    GameId::optional(request.ask.as_ref()?.game)
                        .map(|game| (game, Finding::Signal)),
                );
                let (revision, at_ms, sent_by) =
                    (stamp.revision, stamp.at_ms, stamp.actor.to_owned());
                state.records.requests.put(PlayerRequest {
                    revision,
                    at_ms,
                    sent_by,
                    ..request.clone()
                });
            }
            Self::Settled(it) => state.records.requests.get_mut(it.request)?.state = it.state,
            &Self::LinkRenewed(player) => {
                state.records.change_request_rules(|rules| {
                    *rules.links_renewed.entry(player).or_default() += 1
                });
            }
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let records = &before.records;
        Some(match self {
            Self::Taken(take) => {
                let kinds = Message::join(take.kinds().map(|kind| kind.to_string()), ", ");
                match take.taken {
                    true => message!("Players may ask for: {kinds}"),
                    false => message!("Players may no longer ask for: {kinds}"),
                }
            }
            Self::Made(request) => message!(
                "Request {}: {}",
                request.id,
                records.request_in_words(request.ask.as_ref()?)
            ),
            Self::Settled(it) => {
                let (id, words) = (
                    it.request,
                    records.request_in_words(records.requests.get(it.request)?.ask.as_ref()?),
                );
                match it.state() {
                    RequestState::Granted => {
                        told!(tense, "Grant request {id}", "Granted request {id}")
                    }
                    RequestState::Declined => told!(
                        tense,
                        "Decline request {id}: {words}",
                        "Declined request {id}: {words}"
                    ),
                    RequestState::TakenBack => message!("Request {id} is taken back: {words}"),
                    RequestState::Unspecified => message!("Request {id} waits again: {words}"),
                }
            }
            &Self::LinkRenewed(player) => {
                let name = records.name(player);
                told!(tense, "Replace the link of {name}", "Replaced the link of {name}")
            }
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        match self {
            Self::Taken(take) => {
                ledger.replaces(UndoKey::RequestRules);
                ledger.back(Self::Taken(TakeRequests { taken: !take.taken, ..take.clone() }))
            }
            Self::Settled(it) => {
                ledger.replaces(UndoKey::Request(it.request));
                ledger.back(settled(
                    it.request,
                    ledger.before.records.requests.get(it.request)?.state(),
                ))
            }
            Self::Made(_) | Self::LinkRenewed(_) => ledger.irreversible(),
        }
    }

    fn created(&self, _: &State) -> Option<u32> {
        if let Self::Made(request) = self { Some(request.id) } else { None }
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}
