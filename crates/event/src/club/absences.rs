//! Notice of an absence, which is a zero-point bye of a certain kind.

use std::collections::BTreeSet;

use flagfall_pairing::Bye;
use flagfall_pairing::keizer::Absence;
use flagfall_proto::v1::{AbsenceKind, SetAbsence};
use flagfall_text::message;

use crate::context::{Context, Decision};
use crate::entries::byes;
use crate::{Refusal, checks};

pub(crate) fn set(context: &Context, request: &SetAbsence) -> Decision {
    let absence = match checks::known("a kind of absence", request.kind)? {
        AbsenceKind::Unspecified => None,
        AbsenceKind::Notice => Some(Absence::Notice),
        AbsenceKind::Duty => Some(Absence::Duty),
    };
    if request.players.is_empty() {
        return Err(Refusal::invalid("say who is absent"));
    }
    let (bye, mut changes) = (absence.map(|_| Bye::Zero), Vec::new());
    for &id in request.players.iter().collect::<BTreeSet<_>>() {
        let player = context.state.player(id)?;
        let published = context.state.rounds_published(player.section);
        let next = request.rounds.is_empty().then_some(published + 1);
        for round in request.rounds.iter().copied().chain(next).collect::<BTreeSet<_>>() {
            if (player.byes.get(&round).copied(), player.absence(round)) == (bye, absence) {
                continue;
            }
            if context.state.records.is_barred(player.id, round) {
                return Err(Refusal::not_now(message!(
                    "a ruling bars {} from round {round}",
                    player.name()
                )));
            }
            if round <= published || player.byes.get(&round).is_some_and(|&it| it != Bye::Zero) {
                context.need_chief("change a past absence, or a bye that scores")?;
            }
            byes::check(context, player, round, bye)?;
            changes.push(byes::absence_set(player.id, round, bye, absence));
        }
    }
    Ok(changes)
}
