//! Who is present, and what they have paid.

use std::collections::BTreeSet;

use flagfall_model::{Draft, Player, PlayerId, Records, Section, SectionId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{CheckIn, CheckInSet, Pay, PlayerRecord, RequestKind, day_change};
use flagfall_text::{Message, message};

use super::player_records;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, listed, told};
use crate::context::{Context, Decision};
use crate::state::State;
use crate::{Refusal, club};

pub(crate) fn checked_in(PlayerId(player): PlayerId, present: bool) -> Change {
    day_change::Change::CheckInSet(CheckInSet { player, present, date: String::new() }).into()
}

pub(crate) fn check_in(context: &Context, request: &CheckIn) -> Decision {
    let state = context.state;
    let named = request.players.iter().copied().collect();
    let (mut changes, mut cleared) =
        (club::attendance::lapsed(context, &named, request.present)?, BTreeSet::new());
    for id in named {
        let player = state.player(id)?;
        let (name, section) = (player.name(), state.section(player.section)?);
        if player.checked_in != request.present {
            if request.present && player.withdrawn {
                return Err(Refusal::not_now(message!(
                    "{name} has withdrawn; bring them back first"
                )));
            }
            // Everybody else would be left out of the next round.
            if state.rounds_published(section.id) > 0 && !state.records.uses_check_in(section) {
                let section = section.name();
                return Err(Refusal::not_now(message!(
                    "{section} began without check-in, so {name} is paired anyway"
                )));
            }
            changes.push(checked_in(player.id, request.present));
            // Were the last check-in to go, everybody would be paired again.
            let has_begun =
                state.rounds_published(section.id) > 0 && !section.settings.takes_attendance;
            if !request.present
                && has_begun
                && !section.keeps_check_in
                && cleared.insert(section.id)
            {
                changes.push(day_change::Change::CheckInKept(section.id.0).into());
            }
        }
        if request.present {
            changes.extend(club::attendance::came_after_all(context, section, player));
        }
        if request.pay {
            changes.extend(pay(context, &Pay { player: id, amount: None })?);
        }
    }
    Ok(changes)
}

pub(crate) fn pay(context: &Context, pay: &Pay) -> Decision {
    let player = context.state.player(pay.player)?;
    let amount = pay.amount.unwrap_or(context.state.records.fee_owed(player));
    let paid = player.record.paid.saturating_add(amount);
    // Two desks may take the same money, which a stated amount would then count twice.
    if pay.amount.is_some() {
        context.need_seen(player.revision)?;
    }
    player_records::replace(player, &PlayerRecord { paid, ..player.record.clone() })
}

/// Publishing a draft that leaves out half the entrants or more takes a reason, since one check-in
/// is enough to bring that about. So does passing over what players have asked for.
pub(crate) fn check_turnout(
    context: &Context,
    section: &Section,
    round: u32,
    draft: &Draft,
) -> Result<(), Refusal> {
    if let Some(requests) = unanswered(&context.state.records, section, round) {
        context.need_reason(message!(
            "requests that bear on round {round} have no answer yet: {requests}"
        ))?;
    }
    let entrants = context.state.records.players_of(section);
    let entrants = entrants.filter(|it| !it.withdrawn && !it.byes.contains_key(&round)).count();
    // A knockout's entrants are all in its bracket, with a match or without.
    let paired = match section.traits().eliminates {
        true if round > 1 => return Ok(()),
        true => context.state.records.seeds(section).len(),
        false => draft.players().count(),
    };
    if 2 * paired > entrants || section.settings.takes_attendance {
        return Ok(());
    }
    context.need_reason(message!(
        "round {round} has only {paired} of the {entrants} entrants, since the others were not checked in"
    ))
}

/// Warnings for a Swiss's draft: who is left out, and who may not come.
pub(crate) fn doubtful_attendance(state: &State, section: &Section, round: u32) -> Vec<Message> {
    let records = &state.records;
    if section.traits().has_fixed_schedule || section.traits().eliminates && round > 1 {
        return Vec::new();
    }
    let unanswered =
        unanswered(records, section, round).map(|it| message!("Not answered yet: {it}."));
    if section.settings.takes_attendance {
        return Vec::from_iter(unanswered);
    }
    let is_expected = records.expected_in(section, round);
    let absent = records.players_of(section).filter(|player| {
        !is_expected(player) && !player.withdrawn && !player.byes.contains_key(&round)
    });
    let no_shows = records.no_shows(section).into_iter().filter(|player| is_expected(player));
    let name = |player: &Player| player.name().to_owned();
    let names = |names: Vec<String>| (!names.is_empty()).then(|| listed(names));
    let absent = names(absent.map(name).collect())
        .map(|it| message!("Not checked in, and so left out: {it}."));
    let no_shows = names(no_shows.map(name).collect())
        .map(|it| message!("Paired although they did not come to the last round: {it}."));
    absent.into_iter().chain(no_shows).chain(unanswered).collect()
}

/// The requests that would change who is paired in a round.
fn unanswered(records: &Records, section: &Section, round: u32) -> Option<Message> {
    let bearing = records.waiting_requests().filter(|(request, ask)| {
        request.section == section.id.0
            && match ask.kind() {
                RequestKind::Bye => ask.round == round,
                RequestKind::CheckIn => records.uses_check_in(section),
                kind => kind == RequestKind::Withdrawal,
            }
    });
    let words: Vec<_> = bearing.map(|(_, ask)| records.request_in_words(ask).to_string()).collect();
    (!words.is_empty()).then(|| listed(words))
}

impl Handler for CheckInSet {
    fn subject(&self) -> Subject {
        Subject::Player(PlayerId(self.player))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.edit_player(self.player, stamp.revision)?.set_checked_in(self.present, &self.date);
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let name = before.records.players.get(PlayerId(self.player))?.name();
        Some(match self.present {
            true => told!(tense, "Check in {name}", "Checked in {name}"),
            false => message!("{name} is no longer checked in"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let player = ledger.player(self.player, UndoKey::CheckIn)?;
        ledger.sets(UndoKey::Field(player.section));
        let (present, date) = (player.checked_in, player.membership.checked_in_on.clone());
        ledger.back(day_change::Change::CheckInSet(Self { present, date, ..*self }))
    }
}

/// A section goes on using check-in, although nobody is checked in.
pub(crate) struct CheckInKept(pub SectionId);

impl Handler for CheckInKept {
    fn subject(&self) -> Subject {
        Subject::Section(self.0)
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.sections.get_mut(self.0)?.keeps_check_in = true;
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, _: &mut Ledger) -> Option<()> {
        Some(())
    }
}
