//! The steps of a round in words, and the criterion that rules out another choice.

use super::bracket::{Bracket, faults};
use super::{Steps, TeamSwiss};
use crate::teams::pairing::Field;
use crate::teams::pairing::explain::kept_from_meeting;
use crate::teams::pairing::words::count;
use crate::teams::{TeamIndex, TeamPairingError};

/// How many of the teams that an upfloater was preferred to get a sentence each.
const MOST_PASSED_OVER: usize = 3;

const BYE_RULE: &str = "the bye goes to the lowest score, then the most matches played, then the \
                        largest number, among those who may take it (3.4, C2)";

pub(super) fn round(system: &TeamSwiss, field: &Field, steps: &Steps) -> Vec<String> {
    let mut sentences = steps.bye.map_or_else(Vec::new, |team| bye(system, field, team));
    sentences.extend(steps.brackets.iter().flat_map(|it| bracket(system, it)));
    sentences
}

pub(super) fn team(
    system: &TeamSwiss,
    field: &Field,
    steps: &Steps,
    team: TeamIndex,
) -> Result<Vec<String>, TeamPairingError> {
    let history = system.history;
    let found = steps.brackets.iter().enumerate().find_map(|(index, bracket)| {
        Some((index, bracket, *bracket.pairs.iter().find(|pair| pair.contains(&team))?))
    });
    let Some((index, own, pair)) = found else { return Ok(bye(system, field, team)) };
    let mut sentences = bracket(system, own);
    if let Some(&upfloater) = pair.iter().find(|team| own.upfloaters.contains(team)) {
        sentences.extend(floats_up(system, field, steps, index, upfloater)?);
    }
    let opponent = if pair[0] == team { pair[1] } else { pair[0] };
    let meeting = format!("{} meets {}", history.who(team), history.who(opponent));
    match across_the_halves(own, team).filter(|&other| other != opponent) {
        None => sentences.push(format!(
            "{meeting}: in the order of their numbers, the bracket's top half meets its bottom half (3.6)."
        )),
        Some(other) => {
            sentences.push(format!(
                "{meeting} in the first pairing of the bracket that is best by the criteria (3.6). \
                 Top half against bottom half would give it {}.",
                history.who(other)
            ));
            sentences.push(kept_from_meeting(history, system, field, [team, other])?);
        }
    }
    Ok(sentences)
}

/// The opponent of `team` in the first pairing of all.
fn across_the_halves(bracket: &Bracket, team: TeamIndex) -> Option<TeamIndex> {
    let mut teams = bracket.pairs.concat();
    teams.sort_unstable();
    let seat = teams.binary_search(&team).ok()?;
    Some(teams[(seat + teams.len() / 2) % teams.len()])
}

fn bye(system: &TeamSwiss, field: &Field, team: TeamIndex) -> Vec<String> {
    let mut ahead = field.teams.clone();
    ahead.retain(|&other| system.bye_order(other) < system.bye_order(team));
    ahead.sort_by_key(|&other| system.bye_order(other));
    let mut sentences = vec![format!("{} has the bye: {BYE_RULE}.", system.history.who(team))];
    sentences.extend(system.history.not_given_the_bye(&ahead));
    sentences
}

fn bracket(system: &TeamSwiss, bracket: &Bracket) -> Vec<String> {
    let history = system.history;
    let (residents, upfloaters) = (bracket.residents.len(), bracket.upfloaters.len());
    let group = format!(
        "The scoregroup on {} has {} to pair",
        history.score_in_words(bracket.score),
        count(residents, "team", "teams")
    );
    let names = history.names(&bracket.upfloaters);
    let mut sentences = vec![match upfloaters {
        0 => format!("{group}, and needs no upfloater."),
        1 if residents == 1 => format!("{group}, so {names} floats up (C4)."),
        1 => format!("{group}, an odd number, so {names} floats up (C4)."),
        _ => format!(
            "{group}. With fewer than {upfloaters} upfloaters it, or the teams below it, could not \
             be paired (C1, C3, C4), so {names} float up."
        ),
    }];
    let totals = fault_totals(system, bracket);
    for &criterion in system.criteria().iter().filter(|&&criterion| totals[criterion] > 0) {
        let (fault, name) = fault_in_words(criterion, totals[criterion]);
        sentences.push(format!(
            "The bracket has {fault} ({name}), the fewest that the earlier criteria allow."
        ));
    }
    sentences
}

/// Why `upfloater` joins bracket `index`, and not a team that stands before it.
fn floats_up(
    system: &TeamSwiss,
    field: &Field,
    steps: &Steps,
    index: usize,
    upfloater: TeamIndex,
) -> Result<Vec<String>, TeamPairingError> {
    let (history, own) = (system.history, &steps.brackets[index]);
    let mut sentences = vec![format!(
        "{} floats up from {}. Upfloaters have the highest scores possible (C5), leave the next \
         scoregroup pairable (C6), did not float in the round before (C7, but not in the last two \
         rounds), and then have the smallest numbers (3.5).",
        history.who(upfloater),
        history.score_in_words(history[upfloater].score)
    )];
    let paired = steps.brackets[..=index].iter().flat_map(|it| it.pairs.concat());
    let waiting = field.without(paired.chain(steps.bye).filter(|&team| team != upfloater));
    let ahead = waiting.teams.iter().take_while(|&&team| team != upfloater);
    for &other in ahead.take(MOST_PASSED_OVER) {
        let who = history.who(other);
        let is_barred = |&resident: &TeamIndex| !history.may_meet([other, resident]);
        sentences.push(if own.residents.iter().all(is_barred) {
            format!(
                "{who} does not float up: it has met, or may not meet, the whole scoregroup (C1)."
            )
        } else {
            let objection = objection(system, steps, &field.confining(other, &own.residents))?;
            format!("If {who} floated up, {objection}.")
        });
    }
    Ok(sentences)
}

pub(super) fn objection(
    system: &TeamSwiss,
    steps: &Steps,
    narrowed: &Field,
) -> Result<String, TeamPairingError> {
    let other = match system.steps(narrowed) {
        Err(TeamPairingError::NoLegalPairing(_)) => {
            return Ok("the other teams could not all be paired (C3)".to_owned());
        }
        other => other?,
    };
    if let Some(bye) = steps.bye.filter(|_| steps.bye != other.bye) {
        return Ok(format!("{} could not have the bye, and {BYE_RULE}", system.history.who(bye)));
    }
    let mut brackets = steps.brackets.iter().zip(&other.brackets);
    let (own, other) =
        brackets.find(|(own, other)| own.pairs != other.pairs).ok_or(TeamPairingError::Internal)?;
    let predicate = match own.upfloaters == other.upfloaters {
        true => worse_pairs(system, own, other),
        false => worse_upfloaters(system, own, other),
    };
    Ok(format!("the bracket on {} {predicate}", system.history.score_in_words(own.score)))
}

fn worse_upfloaters(system: &TeamSwiss, own: &Bracket, other: &Bracket) -> String {
    let history = system.history;
    let (needed, instead) = (own.upfloaters.len(), other.upfloaters.len());
    if needed != instead {
        return format!("would need {instead} upfloaters instead of {needed} (C4)");
    }
    let only_in = |a: &Bracket, b: &Bracket| {
        let teams = a.upfloaters.iter().filter(|team| !b.upfloaters.contains(team));
        history.names(&Vec::from_iter(teams.copied()))
    };
    let scores = |it: &Bracket| Vec::from_iter(it.upfloaters.iter().map(|&t| history[t].score));
    let floaters = |it: &Bracket| it.upfloaters.iter().filter(|&&t| system.floated(t)).count();
    let cause = if scores(own) != scores(other) {
        "and upfloaters must have the highest scores possible (C5)"
    } else if own.spares_the_next_group && !other.spares_the_next_group {
        "and the next scoregroup would then need more upfloaters of its own (C6)"
    } else if floaters(own) < floaters(other) {
        "so more of its upfloaters would have floated in the round before (C7)"
    } else {
        "and among equally good upfloaters the smaller numbers come first (3.5.4)"
    };
    format!("would take up {} instead of {}, {cause}", only_in(other, own), only_in(own, other))
}

fn worse_pairs(system: &TeamSwiss, own: &Bracket, other: &Bracket) -> String {
    let (least, instead) = (fault_totals(system, own), fault_totals(system, other));
    if let Some(&criterion) = system.criteria().iter().find(|&&it| least[it] != instead[it]) {
        let (fault, name) = fault_in_words(criterion, instead[criterion]);
        return format!("would have {fault} instead of {} ({name})", least[criterion]);
    }
    let who = |team| system.history.who(team);
    let pairs = || own.pairs.iter().zip(&other.pairs);
    let top = pairs().find(|(own, other)| own[0] != other[0]).map(|(own, _)| {
        format!(": {} would meet a smaller number than its own, and need not", who(own[0]))
    });
    let opponent = pairs().find(|(own, other)| own != other).map(|(own, other)| {
        format!(": {} would meet {} instead of {}", who(own[0]), who(other[1]), who(own[1]))
    });
    format!(
        "would be paired no better by the criteria, and later in the order of pairings (3.6){}",
        top.or(opponent).unwrap_or_default()
    )
}

/// C8, C9 and C10.
fn fault_totals(system: &TeamSwiss, bracket: &Bracket) -> [usize; 3] {
    let seat = |team| system.seat(team, bracket.score);
    let faults = || bracket.pairs.iter().map(|&[a, b]| faults(seat(a), seat(b)));
    [0, 1, 2].map(|criterion| faults().filter(|faults| faults[criterion]).count())
}

fn fault_in_words(criterion: usize, total: usize) -> (String, &'static str) {
    let teams = count(total, "team", "teams");
    match criterion {
        0 => (format!("{teams} denied a colour preference"), "C8"),
        1 => (format!("{teams} denied a strong colour preference"), "C9"),
        _ => (format!("{teams} meeting an upfloater after a float in the round before"), "C10"),
    }
}
