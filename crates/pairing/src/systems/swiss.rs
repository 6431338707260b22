//! What every Swiss system reads from the crosstable (C.04.1 and C.04.2).

use std::cmp::Ordering;

use crate::{Bye, Entry, PairingError, Player, PlayerIndex, Score, Scoring, Tournament};

/// The largest field that is paired: twice what a TRF can hold. Memory grows with its square.
const MAX_PLAYERS: usize = 20_000;

/// Checks that `round` can be paired from the rounds before it, and returns the planned number of
/// rounds. After this every opponent and forbidden player is a valid index.
pub(crate) fn check(tournament: &Tournament, round: usize) -> Result<usize, PairingError> {
    if tournament.double_rounds {
        return Err(PairingError::UnsupportedSystem);
    }
    let planned = tournament.planned_rounds.ok_or(PairingError::UnknownRoundCount)?;
    if !(1..=planned).contains(&round) {
        return Err(PairingError::NoSuchRound { round, planned });
    }
    let players = &tournament.players;
    if players.len() > MAX_PLAYERS {
        return Err(PairingError::TooManyPlayers { players: players.len(), limit: MAX_PLAYERS });
    }
    let recorded = players.iter().map(|player| player.rounds.len()).max().unwrap_or(0);
    if round - 1 > recorded {
        return Err(PairingError::EarlierRoundMissing { round, missing: recorded + 1 });
    }
    let mut forbidden = tournament.forbidden.iter().flat_map(|group| &group.players);
    if let Some(&player) = forbidden.find(|player| player.0 >= players.len()) {
        return Err(PairingError::UnknownPlayer(player));
    }
    for index in tournament.indices() {
        for (round, &entry) in (1..).zip(tournament[index].before(round)) {
            if let Some(cause) = contradiction(tournament, index, round, entry) {
                let start_number = tournament[index].start_number;
                return Err(PairingError::InconsistentCrosstable { start_number, round, cause });
            }
        }
    }
    Ok(planned)
}

fn contradiction(
    tournament: &Tournament,
    player: PlayerIndex,
    round: usize,
    entry: Entry,
) -> Option<&'static str> {
    let opponent = entry.opponent()?;
    let Some(other) = tournament.players.get(opponent.0).map(|other| other.entry(round)) else {
        return Some("the opponent is not in the tournament");
    };
    if opponent == player {
        Some("the player is their own opponent")
    } else if other.opponent() != Some(player) {
        Some("the opponent's line does not show this game")
    } else if entry.opponent_met().is_some() != other.opponent_met().is_some() {
        Some("one line shows a played game and the other a forfeit")
    } else if entry.opponent_met().is_some() && entry.colour() == other.colour() {
        Some("both players have the same colour")
    } else {
        None
    }
}

/// What a round is worth for pairing. A game under way counts as a draw.
pub(crate) fn points(scoring: &Scoring, entry: Entry) -> Score {
    if matches!(entry, Entry::Pending { .. }) { scoring.draw } else { scoring.points(entry) }
}

/// Every player's own points when `round` is paired.
pub(crate) fn real_scores(tournament: &Tournament, round: usize) -> Vec<Score> {
    let points = |entry| points(&tournament.scoring, entry);
    let score = |player: &Player| (1..round).map(|earlier| points(player.entry(earlier))).sum();
    let mut scores: Vec<Score> = tournament.players.iter().map(score).collect();
    for adjustment in tournament.adjustments.iter().filter(|it| it.round < round) {
        if let Some(score) = scores.get_mut(adjustment.player.0) {
            *score += adjustment.points;
        }
    }
    scores
}

/// Every player's points when `round` is paired, virtual points included.
pub(crate) fn pairing_scores(tournament: &Tournament, round: usize) -> Vec<Score> {
    let mut bonus = vec![Score::ZERO; tournament.players.len()];
    for line in tournament.acceleration.iter().filter(|line| line.rounds.contains(&round)) {
        let through_last = bonus.iter_mut().take(line.players.end().0.saturating_add(1));
        through_last.skip(line.players.start().0).for_each(|bonus| *bonus = line.points);
    }
    real_scores(tournament, round).into_iter().zip(bonus).map(|(own, bonus)| own + bonus).collect()
}

/// The mark that `round` left on each player: `Greater` for a downfloat, `Less` for an upfloat
/// (C.04.3, 1.4). Round 0 left none.
pub(crate) fn floats(tournament: &Tournament, round: usize) -> Vec<Ordering> {
    if round == 0 {
        return vec![Ordering::Equal; tournament.players.len()];
    }
    let (scores, scoring) = (pairing_scores(tournament, round), &tournament.scoring);
    let mark = |player: PlayerIndex| {
        let entry = tournament[player].entry(round);
        let scored = entry == Entry::Bye(Bye::Pairing) || scoring.points(entry) > scoring.loss;
        match entry.opponent_met() {
            Some(opponent) => scores[player.0].cmp(&scores[opponent.0]),
            None if scored => Ordering::Greater,
            None => Ordering::Equal,
        }
    };
    tournament.indices().map(mark).collect()
}

/// The latest round before `round` in which two players met over the board.
pub(crate) fn last_met(
    tournament: &Tournament,
    (a, b): (PlayerIndex, PlayerIndex),
    round: usize,
) -> Option<usize> {
    let index = tournament[a].before(round).iter().rposition(|e| e.opponent_met() == Some(b))?;
    Some(index + 1)
}

/// The games whose opponents `player` may not meet again in `round`, each with its own round.
pub(crate) fn barring_games(
    tournament: &Tournament,
    player: PlayerIndex,
    round: usize,
) -> impl Iterator<Item = (usize, PlayerIndex)> {
    let forgotten = tournament
        .rematch_after
        .map_or(0, |gap| round.saturating_sub(1).saturating_sub(gap as usize));
    let entries = (1..).zip(tournament[player].before(round)).skip(forgotten);
    entries.filter_map(|(earlier, entry)| Some((earlier, entry.opponent_met()?)))
}

/// The latest round whose game bars two players from meeting in `round`.
pub(crate) fn met_in(
    tournament: &Tournament,
    (a, b): (PlayerIndex, PlayerIndex),
    round: usize,
) -> Option<usize> {
    let games = barring_games(tournament, a, round).filter(|&(_, opponent)| opponent == b);
    games.last().map(|(earlier, _)| earlier)
}

/// Whether a forbidden group keeps two players apart in `round`.
pub(crate) fn kept_apart(
    tournament: &Tournament,
    (a, b): (PlayerIndex, PlayerIndex),
    round: usize,
) -> bool {
    let mut in_force = tournament.forbidden.iter().filter(|group| group.rounds.contains(&round));
    in_force.any(|group| group.players.contains(&a) && group.players.contains(&b))
}

/// The rounds before `round` that bar `player` from the pairing-allocated bye: such a bye, or a
/// win's points without playing (C.04.1, 4).
pub(crate) fn unplayed_wins(
    tournament: &Tournament,
    player: PlayerIndex,
    round: usize,
) -> impl Iterator<Item = usize> {
    let scoring = &tournament.scoring;
    let bars = |entry: Entry| {
        entry == Entry::Bye(Bye::Pairing)
            || entry.opponent_met().is_none() && scoring.points(entry) >= scoring.win
    };
    let entries = (1..).zip(tournament[player].before(round));
    entries.filter_map(move |(earlier, &entry)| bars(entry).then_some(earlier))
}

/// The first of a player's [`unplayed_wins`].
pub(crate) fn bye_barred_by(
    tournament: &Tournament,
    player: PlayerIndex,
    round: usize,
) -> Option<usize> {
    unplayed_wins(tournament, player, round).next()
}

/// Whether a player is in the pairing of `round`, or was in an earlier one.
pub(crate) fn has_entered(player: &Player, round: usize) -> bool {
    !player.sits_out(round) || player.before(round).iter().copied().any(Entry::was_paired)
}
