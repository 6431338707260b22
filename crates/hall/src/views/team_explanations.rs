//! Why a team Swiss's round is paired as it is.

use std::collections::BTreeSet;

use flagfall_event::Refusal;
use flagfall_event::crosstable::teams::TeamCrosstable;
use flagfall_event::state::State;
use flagfall_model::{Fixture, PlayerId, Round, TeamId, convert};
use flagfall_pairing::teams::{self, explain};
use flagfall_proto::v1::ExplainPairingRequest;
use flagfall_proto::v1::explain_pairing_request::Question;
use flagfall_text::message;

use super::explanations::DIFFERS;

/// `then` is the event as the round was paired, and `round` is how that round stands now, if it exists.
pub(super) fn explain(
    now: &State,
    then: &State,
    round: Option<&Round>,
    request: &ExplainPairingRequest,
) -> Result<Vec<String>, Refusal> {
    let crosstable = TeamCrosstable::of(then, then.section(request.section)?, request.round - 1)?;
    let (tournament, number) = (&crosstable.tournament, request.round as usize);
    let (by_rule, bye_by_rule) = crosstable.by_id(&teams::pair(tournament, number)?);
    let matches = round.map_or_else(|| by_rule.clone(), |round| now.records.fixtures(round));

    let team_of = |player: PlayerId| {
        let name = now.player(player)?.name();
        now.records
            .team_of(player)
            .map(|team| team.id)
            .ok_or_else(|| Refusal::not_now(message!("{name} is in no team")))
    };
    let index = |team: TeamId| match now.team(team)? {
        late if late.section.0 == request.section && crosstable.index(team).is_none() => {
            Err(Refusal::not_now(message!(
                "{} was entered after round {number} was paired",
                late.name()
            )))
        }
        _ => crosstable.member(now, team),
    };
    let about = |team: TeamId| Ok::<_, Refusal>(explain::team(tournament, number, index(team)?)?);
    let why_not = |pair: [TeamId; 2]| {
        pair.into_iter().try_for_each(|team| index(team).map(drop))?;
        Ok::<_, Refusal>(explain::why_not(tournament, number, crosstable.members(now, pair)?)?)
    };
    let answer = match request.question {
        None => explain::round(tournament, number)?,
        Some(Question::Team(team)) => about(TeamId(team))?,
        Some(Question::Player(player)) => about(team_of(PlayerId(player))?)?,
        Some(Question::WhyNotTeams(pair)) => why_not(convert::team_pair(&pair))?,
        Some(Question::WhyNot(pair)) => {
            why_not([team_of(PlayerId(pair.first))?, team_of(PlayerId(pair.second))?])?
        }
        Some(Question::Board(asked)) => {
            // A round that was changed may skip a match's number.
            let teams = match round.filter(|round| round.is_published()) {
                Some(round) => round.team_match(asked).map(|of| of.teams),
                None => (asked as usize)
                    .checked_sub(1)
                    .and_then(|at| matches.get(at))
                    .map(|it| it.teams),
            };
            let [first, second] = teams.ok_or_else(|| {
                Refusal::not_found(message!("round {number} has no match {asked}"))
            })?;
            let (mut sentences, of_second) = (about(first)?, about(second)?);
            sentences.retain(|sentence| !of_second.contains(sentence));
            [sentences, of_second].concat()
        }
    };

    let pairs =
        |matches: &[Fixture]| -> BTreeSet<_> { matches.iter().map(|it| it.teams).collect() };
    let is_as_ruled = pairs(&matches) == pairs(&by_rule)
        && round.is_none_or(|round| round.team_bye() == bye_by_rule);
    let heading =
        [format!("Round {number}")].into_iter().chain((!is_as_ruled).then(|| DIFFERS.into()));
    Ok(heading.chain(answer).collect())
}
