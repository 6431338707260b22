//! The working behind a player's verdicts.

use flagfall_text::yes_no;

use super::conditions::{Game, Target};
use super::event::Event;
use super::search::{Attempt, half_points};
use super::{Norm, Status, outlook};
use crate::rating::tables;
use crate::words::{game_count, who};
use crate::working::{Working, against, cell, result};
use crate::{Entry, PlayerIndex};

pub(super) fn player(event: &Event, player: PlayerIndex) -> Working {
    let mut working = Working::default();
    working.heading(who(event.tournament, player));
    let rows = (1..=event.paired).map(|round| {
        let entry = event.tournament[player].entry(round);
        let opponent = entry.opponent().map(|opponent| &event.tournament[opponent]);
        let then = entry.opponent().map(|it| event.rules.standing(event.tournament, it, round));
        let unrated = then.is_some_and(|(rating, _)| rating.is_none());
        let note = if unrated { "unrated, taken as 1400" } else { "" };
        [
            round.to_string(),
            against(event.tournament, entry),
            cell(then.and_then(|(_, title)| title)),
            cell(opponent.map(|opponent| &opponent.federation)),
            cell(then.and_then(|(rating, _)| rating)),
            result(entry),
            event.played(player, round).err().unwrap_or(note).to_owned(),
        ]
    });
    working.table(["Round", "Opponent", "Title", "Federation", "Rating", "Result", "Note"], rows);
    let mut targets = Target::open_to(&event.tournament[player]).peekable();
    if targets.peek().is_none() {
        working.say("A grandmaster has no norm left to make.");
    }
    targets.for_each(|target| title(&Attempt::new(event, player, target), &mut working));
    event.explain(&mut working);
    working
}

fn title(attempt: &Attempt, working: &mut Working) {
    let status = attempt.status();
    working.heading(format!("{}: {status}", attempt.target.title));
    let selected = attempt.best(outlook::remaining(attempt).is_empty());
    match (&status, selected) {
        (Status::Made(norm), Some(games)) => {
            concessions(attempt, norm, working);
            conditions(attempt, &games, working);
        }
        (Status::Possible(needs), _) => {
            working
                .table(["Any one of these will do"], needs.iter().map(|need| [need.to_string()]));
        }
        _ if attempt.games.is_empty() => {}
        _ => {
            conditions(attempt, &attempt.games, working);
            if attempt.games.len() > attempt.fewest_games && attempt.event.fault().is_none() {
                working.say("Leaving out games, as far as that is allowed, does not help.");
            }
        }
    }
}

fn concessions(attempt: &Attempt, norm: &Norm, working: &mut Working) {
    let left_out = attempt.games.iter().filter(|game| !norm.rounds.contains(&game.round));
    let left_out: Vec<_> = left_out.map(|game| game.round.to_string()).collect();
    if !left_out.is_empty() {
        let rounds = left_out.join(", ");
        working.say(format!("Rounds left out, as wins or as coming after the norm: {rounds}."));
    }
    let entry = |round| attempt.event.tournament[attempt.player].entry(round);
    if norm.rounds.iter().any(|&round| matches!(entry(round), Entry::Forfeit { .. })) {
        working.say("The last game was won by forfeit, and is counted as if it had been lost.");
    } else if norm.rounds.len() < 9 && norm.length >= 9 && attempt.event.rounds == 9 {
        working.say("Eight games and an unplayed point count as nine, in one norm of a title.");
    }
    if norm.score > norm.required {
        working.say(format!(
            "Each full point above {} adds a game, up to 13: it counts for {}.",
            norm.required,
            game_count(norm.length)
        ));
    }
}

fn conditions(attempt: &Attempt, games: &[Game], working: &mut Working) {
    let (target, size) = (attempt.target, games.len());
    let (average, made) = (target.mean(games), half_points(games));
    if let Some(lowest) = games.iter().map(|game| game.rating).min().filter(|&r| r < target.floor) {
        working.say(format!("The lowest opponent is raised from {lowest} to {}.", target.floor));
    }
    let verdict = |met: bool| yes_no(met).to_owned();
    let at_least = |what: &str, found: i64, limit: i64| {
        [what.to_owned(), found.to_string(), format!("at least {limit}"), verdict(found >= limit)]
    };
    let required = target.required(average, size);
    let mut rows = vec![
        at_least("games", size as i64, attempt.fewest_games as i64),
        at_least("opponents' average", average, target.average),
        at_least("performance", average + tables::dp(made, size), target.performance),
        [
            "score (never under 35%)".to_owned(),
            tables::score(made).to_string(),
            cell(required.map(|required| format!("at least {}", tables::score(required)))),
            verdict(required.is_some_and(|required| made >= required)),
        ],
    ];
    let mix = attempt.mix(games);
    let exemption = attempt.event.exemption(attempt.player);
    let checks = (mix.titles().map(|check| (check, None)).into_iter())
        .chain(mix.federations().map(|check| (check, exemption)));
    rows.extend(checks.map(|(check, exemption)| {
        let met = match exemption {
            Some(exemption) if !check.is_met() => format!("waived in {exemption}"),
            _ => verdict(check.is_met()),
        };
        [check.what.to_owned(), check.found.to_string(), check.wanted(), met]
    }));
    working.table(["Condition", "Found", "Needed", "Met"], rows);
}
