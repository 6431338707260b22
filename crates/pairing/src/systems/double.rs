//! Double rounds: a Swiss in which each pairing plays two games, with colours swapped.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::swiss;
use crate::{
    Adjustment, BoardOrder, Entry, Outcome, Pair, PairingError, RoundPairing, Score, Scoring,
    Tournament, check,
};

impl Tournament {
    /// How many of the crosstable's rounds one pairing fills.
    pub fn games_a_pairing(&self) -> usize {
        1 + usize::from(self.double_rounds)
    }

    /// The tournament as it is paired. With double rounds, each two rounds become one that has the
    /// first game's colours and both games' points. Only [`pair`](crate::pair) does this by itself.
    pub fn by_match(&self) -> Cow<'_, Self> {
        if !self.double_rounds {
            return Cow::Borrowed(self);
        }
        let halved =
            |rounds: &RangeInclusive<usize>| rounds.start().div_ceil(2)..=rounds.end().div_ceil(2);
        let mut matches = Self {
            planned_rounds: self.planned_rounds.map(|games| games.div_ceil(2)),
            scoring: doubled(self.scoring),
            double_rounds: false,
            ..self.clone()
        };
        matches.acceleration.iter_mut().for_each(|line| line.rounds = halved(&line.rounds));
        matches.forbidden.iter_mut().for_each(|group| group.rounds = halved(&group.rounds));
        matches.adjustments.iter_mut().for_each(|it| it.round = it.round.div_ceil(2));
        for player in self.indices() {
            let mut rounds = Vec::new();
            for (games, round) in self[player].rounds.chunks(2).zip(1..) {
                let (first, second) = (games[0], games[games.len() - 1]);
                let entry = as_one(first, second);
                let points = swiss::points(&self.scoring, first)
                    + swiss::points(&self.scoring, second)
                    - swiss::points(&matches.scoring, entry);
                let rest = Adjustment { player, round, points };
                matches.adjustments.extend((points != Score::ZERO).then_some(rest));
                rounds.push(entry);
            }
            matches.players[player.0].rounds = rounds;
        }
        Cow::Owned(matches)
    }
}

fn doubled(one: Scoring) -> Scoring {
    Scoring {
        win: one.win + one.win,
        draw: one.draw + one.draw,
        loss: one.loss + one.loss,
        forfeit_loss: one.forfeit_loss + one.forfeit_loss,
        absence: one.absence + one.absence,
        pairing_bye: one.pairing_bye + one.pairing_bye,
    }
}

/// The two have met if either game was played. An adjustment makes up the rest of the score.
fn as_one(first: Entry, second: Entry) -> Entry {
    match (first, second) {
        (Entry::Forfeit { opponent, colour, won }, Entry::Forfeit { won: again, .. }) => {
            Entry::Forfeit { opponent, colour, won: won && again }
        }
        (Entry::Forfeit { .. }, Entry::Played { opponent, colour, .. })
        | (Entry::Forfeit { .. }, Entry::Pending { opponent, colour }) => {
            Entry::Played { opponent, colour: !colour, outcome: Outcome::Draw, rated: true }
        }
        _ => first,
    }
}

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let matches = tournament.by_match();
    let is_return = round.is_multiple_of(2) && round > 0;
    if !is_return {
        return crate::pair(&matches, round.div_ceil(2));
    }
    if round - 1 > tournament.paired_rounds() {
        return Err(PairingError::EarlierRoundMissing { round, missing: round - 1 });
    }
    let mut pairing = check::recorded(tournament, round - 1, |_| true);
    pairing.pairs.iter_mut().for_each(|it| *it = Pair { white: it.black, black: it.white });
    pairing.sort_boards(&matches, round / 2, BoardOrder::Fide);
    Ok(pairing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Colour, Player, PlayerIndex};

    fn play(tournament: &mut Tournament, round: usize, for_white: [Outcome; 4]) {
        let pairing = crate::pair(tournament, round).unwrap();
        for (Pair { white, black }, outcome) in pairing.pairs.into_iter().zip(for_white) {
            let other = [Outcome::Win, Outcome::Draw, Outcome::Loss][outcome as usize];
            let sides =
                [(white, black, Colour::White, outcome), (black, white, Colour::Black, other)];
            for (player, opponent, colour, outcome) in sides {
                let entry = Entry::Played { opponent, colour, outcome, rated: true };
                tournament.players[player.0].rounds.push(entry);
            }
        }
    }

    #[test]
    fn the_return_game_swaps_colours_and_both_games_count_for_the_next_pairing() {
        use Outcome::{Draw, Loss, Win};
        let mut tournament = Tournament {
            players: vec![Player::default(); 8],
            planned_rounds: Some(6),
            initial_colour: Some(Colour::White),
            double_rounds: true,
            ..Tournament::default()
        };
        let boards = |tournament: &Tournament, round| -> Vec<_> {
            let pairs = crate::pair(tournament, round).unwrap().pairs;
            pairs.iter().map(|pair| [pair.white.0 + 1, pair.black.0 + 1]).collect()
        };
        assert_eq!(boards(&tournament, 1), [[1, 5], [6, 2], [3, 7], [8, 4]]);
        play(&mut tournament, 1, [Win, Loss, Win, Loss]);
        assert_eq!(boards(&tournament, 2), [[5, 1], [2, 6], [7, 3], [4, 8]]);
        // 1 and 3 win 2-0, 2 and 4 by 1½-½. By the first games alone, 1 would meet 4.
        play(&mut tournament, 2, [Loss, Draw, Loss, Draw]);
        let matches = tournament.by_match();
        let points = [0, 1, 5].map(|index| matches.points(PlayerIndex(index), 1).hundredths());
        assert_eq!(points, [200, 150, 50]);
        let mut opponents = boards(&tournament, 3);
        opponents.iter_mut().for_each(|pair| pair.sort_unstable());
        assert_eq!(opponents, [[1, 3], [2, 4], [6, 8], [5, 7]]);
    }
}
