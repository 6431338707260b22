//! Testing a round robin's field for norms before play (B.01, 1.4).

use super::Rules;
use super::conditions::Target;
use super::event::Event;
use super::search::Attempt;
use crate::rating::tables;
use crate::{PlayerIndex, Score, Title, Tournament};

/// What the rest of a round robin's field offers one player for one title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    /// The player.
    pub player: PlayerIndex,
    /// The title that the norm is for.
    pub title: Title,
    /// How many games would count.
    pub games: usize,
    /// How many of them are against titled opponents.
    pub titled: usize,
    /// How many opponents hold this title or a higher one.
    pub holders: usize,
    /// How many federations they come from, beside the player's.
    pub federations: usize,
    /// The opponents' mean rating, with the lowest raised to the floor.
    pub average: i64,
    /// The score that makes the norm, or what rules it out.
    pub required: Result<Score, String>,
}

/// Every player's prospect of every title above their own, were all games played. A Swiss has none.
pub fn prospects(tournament: &Tournament, rules: &Rules) -> Vec<Prospect> {
    let event = Event::new(tournament, rules);
    let mut prospects = Vec::new();
    for player in tournament.indices().filter(|_| event.cycles > 0) {
        let attempts =
            Target::open_to(&tournament[player]).map(|target| Attempt::new(&event, player, target));
        prospects.extend(attempts.map(|attempt| prospect(&attempt)));
    }
    prospects
}

fn prospect(attempt: &Attempt) -> Prospect {
    let (field, target) = (attempt.whole_field(), attempt.target);
    let (mix, games, average) = (attempt.mix(&field), field.len(), target.mean(&field));
    let fewest = attempt.event.shortest_norm().0;
    let faults = [
        attempt.event.fault().map(str::to_owned),
        (games < fewest)
            .then(|| format!("games that count: {games}, where there must be {fewest}")),
        mix.first_unmet(attempt.exempt).map(super::search::unmet),
        (average < target.average)
            .then(|| format!("the opponents average {average}, of {} needed", target.average)),
    ];
    let required = match faults.into_iter().flatten().next() {
        Some(fault) => Err(fault),
        None => target.required(average, games).map(tables::score).ok_or("no score will do".into()),
    };
    Prospect {
        player: attempt.player,
        title: target.title,
        games,
        titled: mix.titled.found,
        holders: mix.holders.found,
        federations: mix.foreign.found,
        average,
        required,
    }
}
