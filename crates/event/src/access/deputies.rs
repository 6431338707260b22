//! What only the chief may change. It looks at what a command does, so that no route slips past.

use flagfall_model::GameId;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Incident, Role, SituationKind};

use crate::Refusal;
use crate::context::Context;

pub(crate) fn check(context: &Context, changes: &[Change]) -> Result<(), Refusal> {
    if context.caller.role() == Role::Chief {
        return Ok(());
    }
    let (state, after) = (context.state, context.state.after(changes));
    let (old, new) = (&state.records, &after.records);
    // Lodging a complaint changes nothing, and one may come after the round.
    let alerts: Vec<_> = (new.incidents.changed_since(&old.incidents))
        .filter(|it| old.incidents.get(it.id).is_some() || !it.is_open())
        .collect();
    let withdrawn = alerts.iter().filter_map(|it| old.incidents.get(it.ruling.as_ref()?.withdraws));
    let disposed_of = alerts.iter().copied().filter(|it| {
        !it.is_open() || old.incidents.get(it.id).is_some_and(|was| was.game != it.game)
    });
    let is_before_the_committee = |given: &Incident| {
        let against = |it: &Incident| old.incidents.get(it.situation.as_ref()?.against);
        let mut protests = old.open_incidents().filter(|it| is_appeal(it)).filter_map(against);
        is_appeal(given) || protests.any(|it| against(it).is_some_and(|it| it.id == given.id))
    };
    if disposed_of.into_iter().any(is_appeal) || withdrawn.into_iter().any(is_before_the_committee)
    {
        context.need_chief("record the committee's decision")?;
    }

    let games = new
        .games
        .touched_since(&old.games)
        .chain(after.recordings.touched_since(&state.recordings))
        .chain(alerts.iter().map(|alert| GameId(alert.game)));
    let of_games = games.filter_map(|id| old.games.get(id)).map(|game| (game.section, game.round));
    let rounds = new.rounds.changed_since(&old.rounds).map(|round| (round.section, round.number));
    let is_closed =
        |(section, number)| old.round(section, number).is_some_and(|round| round.is_closed());
    if of_games.chain(rounds).any(is_closed) {
        context.need_chief("change a game of a closed round")?;
    }
    Ok(())
}

fn is_appeal(incident: &Incident) -> bool {
    incident.situation.as_ref().is_some_and(|it| it.kind() == SituationKind::Appeal)
}
