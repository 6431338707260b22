//! The steps of a round in words, and the article that rules out another choice.

use super::group::{Group, Pairs, Side};
use super::{Olympiad, Steps};
use crate::teams::pairing::Field;
use crate::teams::pairing::explain::kept_from_meeting;
use crate::teams::pairing::words::count;
use crate::teams::{TeamIndex, TeamPairingError};

/// How many of the teams that another was preferred to get a sentence each.
const MOST_PASSED_OVER: usize = 3;

const BYE_RULE: &str = "the bye goes to the lowest-ranked team that may take it (4)";

pub(super) fn round(system: &Olympiad, field: &Field, steps: &Steps) -> Vec<String> {
    let mut sentences = steps.bye.map_or_else(Vec::new, |team| bye(system, field, team));
    if let [_, .., (median, _)] = &steps.groups[..] {
        sentences.push(format!(
            "The median group is the one on {}. The groups above it are paired from the top down, \
             those below it from the bottom up, and it comes last (6.4).",
            system.history.score_in_words(median.score)
        ));
    }
    sentences.extend(steps.groups.iter().map(|(group, pairs)| summary(system, group, pairs)));
    sentences
}

pub(super) fn team(
    system: &Olympiad,
    field: &Field,
    steps: &Steps,
    team: TeamIndex,
) -> Result<Vec<String>, TeamPairingError> {
    if steps.bye == Some(team) {
        return Ok(bye(system, field, team));
    }
    let mut sentences = Vec::new();
    for (group, pairs) in &steps.groups {
        if !group.residents.contains(&team) && !group.floaters.contains(&team) {
            continue;
        }
        sentences.push(summary(system, group, pairs));
        let holds_team = |pair: &[TeamIndex; 2]| pair.contains(&team);
        if let Some(turn) = pairs.of_floaters.iter().position(holds_team) {
            sentences.extend(floaters_choice(system, field, group, &pairs.of_floaters[..=turn])?);
        } else if let Some(turn) = pairs.of_residents.iter().position(holds_team) {
            sentences.extend(residents_choice(system, field, group, &pairs.of_residents[turn..])?);
        } else {
            sentences.push(leaves(system, group, team));
            sentences.extend(stay_instead(system, field, steps, (group, pairs), team)?);
        }
    }
    Ok(sentences)
}

fn bye(system: &Olympiad, field: &Field, team: TeamIndex) -> Vec<String> {
    let lower: Vec<_> = field.teams.iter().rev().copied().take_while(|&it| it != team).collect();
    let mut sentences = vec![format!("{} has the bye: {BYE_RULE}.", system.history.who(team))];
    sentences.extend(system.history.not_given_the_bye(&lower));
    sentences
}

fn summary(system: &Olympiad, group: &Group, pairs: &Pairs) -> String {
    let history = system.history;
    let mut sentence = format!(
        "The {} on {} has {}",
        if group.side == Side::Median { "median group" } else { "group" },
        history.score_in_words(group.score),
        count(group.residents.len(), "team", "teams")
    );
    if !group.floaters.is_empty() {
        sentence += &format!(", and is joined by {}", history.names(&group.floaters));
    }
    if !pairs.leavers.is_empty() {
        let most = count(pairs.all().count(), "match", "matches");
        let (leavers, way) = (history.names(&pairs.leavers), direction(group));
        sentence += &format!(". It can make {most} (9.5), which leaves {leavers} to float {way}");
    }
    if clashes(system, pairs) > 0 {
        let matches = count(clashes(system, pairs), "match", "matches");
        sentence += &format!(
            ". The colour limits are lifted for {matches}, as it could not make as many within them (7.4)"
        );
    }
    sentence + "."
}

fn direction(group: &Group) -> &'static str {
    if group.side == Side::Below { "up" } else { "down" }
}

fn leaver_rule(group: &Group) -> String {
    format!(
        "the floater is the {} team that the group can spare, passing over one that has met the \
         whole next group or would make the round impossible (8)",
        if group.side == Side::Below { "highest-ranked" } else { "lowest-ranked" }
    )
}

fn leaves(system: &Olympiad, group: &Group, team: TeamIndex) -> String {
    let (who, way) = (system.history.who(team), direction(group));
    match group.floaters.contains(&team) {
        true => format!("{who} can have no opponent there, and floats further {way} (8)."),
        false => format!("{who} floats {way}: {}.", leaver_rule(group)),
    }
}

/// Why those after `leaver` in reading order, whom no floater has taken, do not float in its place.
fn stay_instead(
    system: &Olympiad,
    field: &Field,
    steps: &Steps,
    (group, pairs): (&Group, &Pairs),
    leaver: TeamIndex,
) -> Result<Vec<String>, TeamPairingError> {
    let mut outsiders = field.teams.clone();
    outsiders.retain(|team| !group.residents.contains(team) && !group.floaters.contains(team));
    let later = group.residents.iter().skip_while(|&&team| team != leaver);
    let staying = later.filter(|team| pairs.of_residents.as_flattened().contains(team));
    let reason = |&team: &TeamIndex| {
        let who = system.history.who(team);
        if system.is_stranded(team, &group.next) {
            return Ok(format!("{who} stays: it has met, or may not meet, the whole next group."));
        }
        let objection = objection(system, steps, &field.confining(team, &outsiders))?;
        Ok(format!("If {who} floated, {objection}."))
    };
    staying.take(MOST_PASSED_OVER).map(reason).collect()
}

/// Which end of `group` a floater chooses from.
fn nearer_end(system: &Olympiad, group: &Group, floater: TeamIndex) -> &'static str {
    if system.history[floater].score > group.score { "highest-ranked" } else { "lowest-ranked" }
}

/// Explains the last of the floaters' pairs `so_far`.
fn floaters_choice(
    system: &Olympiad,
    field: &Field,
    group: &Group,
    so_far: &[[TeamIndex; 2]],
) -> Result<Vec<String>, TeamPairingError> {
    let Some((&[floater, opponent], earlier)) = so_far.split_last() else { return Ok(Vec::new()) };
    let history = system.history;
    let choice = format!(
        "{} meets {}: a floater is paired first, with the {} team of the group that it can have (8).",
        history.who(floater),
        history.who(opponent),
        nearer_end(system, group, floater)
    );
    let mut tried = group.residents.clone();
    tried.retain(|team| !earlier.as_flattened().contains(team));
    tried.sort_by_key(|team| system.ranks[team.0].abs_diff(system.ranks[floater.0]));
    with_passed_over(system, field, choice, [floater, opponent], tried)
}

/// Explains the first of the residents' pairs that were `to_come`.
fn residents_choice(
    system: &Olympiad,
    field: &Field,
    group: &Group,
    to_come: &[[TeamIndex; 2]],
) -> Result<Vec<String>, TeamPairingError> {
    let Some(&[first, opponent]) = to_come.first() else { return Ok(Vec::new()) };
    let choice = format!(
        "{} meets {}: as the {} of the {} teams still unpaired, it tries the other half of them in \
         order, and then its own half backwards (9.3).",
        system.history.who(first),
        system.history.who(opponent),
        if group.side == Side::Below { "lowest-ranked" } else { "highest-ranked" },
        2 * to_come.len()
    );
    let mut tried = group.residents.clone();
    tried.retain(|team| *team != first && to_come.as_flattened().contains(team));
    tried[..to_come.len() - 1].reverse();
    tried.rotate_left(to_come.len() - 1);
    with_passed_over(system, field, choice, [first, opponent], tried)
}

/// `choice`, and why the chooser has none of those that it `tried` before its opponent.
fn with_passed_over(
    system: &Olympiad,
    field: &Field,
    choice: String,
    [chooser, opponent]: [TeamIndex; 2],
    tried: Vec<TeamIndex>,
) -> Result<Vec<String>, TeamPairingError> {
    let passed_over = tried.into_iter().take_while(|&team| team != opponent).take(MOST_PASSED_OVER);
    let reasons =
        passed_over.map(|it| kept_from_meeting(system.history, system, field, [chooser, it]));
    [Ok(choice)].into_iter().chain(reasons).collect()
}

/// How many of the matches break a colour limit.
fn clashes(system: &Olympiad, pairs: &Pairs) -> usize {
    pairs.all().filter(|&teams| system.colours_clash(teams)).count()
}

pub(super) fn objection(
    system: &Olympiad,
    steps: &Steps,
    narrowed: &Field,
) -> Result<String, TeamPairingError> {
    let other = match system.steps(narrowed) {
        Err(TeamPairingError::NoLegalPairing(_)) => {
            return Ok("the other teams could not all be paired (8.4)".to_owned());
        }
        other => other?,
    };
    if let Some(bye) = steps.bye.filter(|_| steps.bye != other.bye) {
        return Ok(format!("{} could not have the bye, and {BYE_RULE}", system.history.who(bye)));
    }
    let mut groups = steps.groups.iter().zip(&other.groups);
    let ((group, own), (_, other)) =
        groups.find(|(own, other)| own.1 != other.1).ok_or(TeamPairingError::Internal)?;
    let clause = worse_pairs(system, group, own, other).ok_or(TeamPairingError::Internal)?;
    Ok(format!("in the group on {} {clause}", system.history.score_in_words(group.score)))
}

fn worse_pairs(system: &Olympiad, group: &Group, own: &Pairs, other: &Pairs) -> Option<String> {
    let history = system.history;
    if own.leavers.len() != other.leavers.len() {
        let (fewest, instead) = (own.leavers.len(), other.leavers.len());
        return Some(format!("{instead} teams would float instead of {fewest} (9.5)"));
    }
    if clashes(system, own) != clashes(system, other) {
        let clash =
            other.all().find(|&it| system.colours_clash(it) && !own.all().any(|own| own == it))?;
        let (both, colour) = (history.names(&clash), system.needed_colour(clash[0])?);
        return Some(format!("a colour limit would be broken, as {both} both need {colour} (7.3)"));
    }
    if let Some(&[floater, opponent]) =
        own.of_floaters.iter().find(|it| !other.of_floaters.contains(it))
    {
        return Some(format!(
            "{} would not meet {}, the {} team that this floater can have (8)",
            history.who(floater),
            history.who(opponent),
            nearer_end(system, group, floater)
        ));
    }
    if own.leavers != other.leavers {
        let [own, instead] = [own, other].map(|it| history.names(&it.leavers));
        return Some(format!("{instead} would float instead of {own}, but {}", leaver_rule(group)));
    }
    let mut pairs = own.of_residents.iter().zip(&other.of_residents);
    let (&[first, opponent], &[_, instead]) = pairs.find(|(own, other)| own != other)?;
    let [first, opponent, instead] = [first, opponent, instead].map(|team| history.who(team));
    Some(format!(
        "{first} would meet {instead}, but it tries {opponent} first and can have it (9.3)"
    ))
}
