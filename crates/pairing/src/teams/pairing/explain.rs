//! Why the rules of a team Swiss give the pairing that they give, in an arbiter's words.
//!
//! Each function pairs the round afresh, so it speaks of that pairing and not of one made by hand.

use super::{Field, History, SwissSystem, TeamPairingError, swiss_system};
use crate::teams::{TeamIndex, TeamTournament};

/// The round as a whole: who sits out, the bye, and each scoregroup with its floaters.
pub fn round(tournament: &TeamTournament, round: usize) -> Result<Vec<String>, TeamPairingError> {
    let history = History::before(tournament, round)?;
    let system = swiss_system(&history)?;
    let away: Vec<_> = tournament.indices().filter(|&team| history.sits_out(team)).collect();
    let away = (!away.is_empty()).then(|| format!("Sitting out: {}.", history.names(&away)));
    let steps = system.explain_round(&Field::new(&history, system.ranking()))?;
    Ok(away.into_iter().chain(steps).collect())
}

/// Why `team` has its opponent, or the bye; why it floats, if it does; and why it has its colour.
pub fn team(
    tournament: &TeamTournament,
    round: usize,
    team: TeamIndex,
) -> Result<Vec<String>, TeamPairingError> {
    let history = History::before(tournament, round)?;
    let system = swiss_system(&history)?;
    history.check_team(team)?;
    if history.sits_out(team) {
        return Ok(vec![sits_out(&history, team)]);
    }
    let field = Field::new(&history, system.ranking());
    let mut sentences = vec![standing(&history, team)];
    sentences.extend(system.explain_team(&field, team)?);
    let own = system.pair(&field)?.matches.into_iter().find(|teams| teams.contains(&team));
    sentences.extend(own.map(|teams| colours(&history, &*system, teams)));
    Ok(sentences)
}

/// Why two teams do not meet: the first rule that speaks against it.
pub fn why_not(
    tournament: &TeamTournament,
    round: usize,
    teams: [TeamIndex; 2],
) -> Result<Vec<String>, TeamPairingError> {
    let history = History::before(tournament, round)?;
    let system = swiss_system(&history)?;
    teams.iter().try_for_each(|&team| history.check_team(team))?;
    if teams[0] == teams[1] {
        return Ok(vec![format!("{} cannot meet itself.", history.who(teams[0]))]);
    }
    if let Some(&team) = teams.iter().find(|&&team| history.sits_out(team)) {
        return Ok(vec![sits_out(&history, team)]);
    }
    let field = Field::new(&history, system.ranking());
    let meet = |it: &[TeamIndex; 2]| teams.iter().all(|team| it.contains(team));
    if history.may_meet(teams) && system.pair(&field)?.matches.iter().any(meet) {
        let sentence = format!("{} do meet by the rules.", history.names(&teams));
        return Ok(vec![sentence, colours(&history, &*system, teams)]);
    }
    Ok(vec![kept_from_meeting(&history, &*system, &field, teams)?])
}

/// Why two teams of `field`, which its pairing does not bring together, do not meet.
pub(crate) fn kept_from_meeting(
    history: &History,
    system: &dyn SwissSystem,
    field: &Field,
    teams: [TeamIndex; 2],
) -> Result<String, TeamPairingError> {
    let both = history.names(&teams);
    Ok(match history.met_in(teams) {
        Some(round) => format!("{both} already met in round {round}, and no teams meet twice."),
        None if history.kept_apart(teams) => {
            format!("{both} are not allowed to meet in this round.")
        }
        None => format!("If {both} met, {}.", system.objection(field, &field.joining(teams))?),
    })
}

fn sits_out(history: &History, team: TeamIndex) -> String {
    format!("{} sits out round {}.", history.who(team), history.round)
}

fn standing(history: &History, team: TeamIndex) -> String {
    let (who, record) = (history.who(team), &history[team]);
    let score = history.score_in_words(record.score);
    let extra = record.score - record.points.of(history.tournament.system.primary());
    match extra.hundredths() {
        0 => format!("{who} is paired on {score}."),
        _ => format!("{who} is paired on {score}, of which {extra} are virtual (C.04.7)."),
    }
}

fn colours(history: &History, system: &dyn SwissSystem, teams: [TeamIndex; 2]) -> String {
    let colours = system.colours(teams);
    let [white, black] = colours.teams.map(|team| history.who(team));
    let [of_white, of_black] = colours.teams.map(|team| history.colours_in_words(team));
    format!(
        "{white} has White and {black} Black: {}. Their colours so far are {of_white} and {of_black}.",
        colours.rule
    )
}
