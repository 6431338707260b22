use crate::generate::{Generator, Kind, Recipe};
use crate::{
    Bye, Colour, Entry, ForbiddenGroup, Outcome, PairingError, Player, PlayerIndex, RoundPairing,
    Score, System, Tournament, pair,
};

/// A round is written `1>5 2=6 3<7`: White first, and the arrow points at the loser.
fn event(players: usize, rounds: &[&str]) -> Tournament {
    let mut players = vec![Player::default(); players];
    for (index, games) in rounds.iter().enumerate() {
        players.iter_mut().for_each(|player| player.rounds.push(Entry::Bye(Bye::Zero)));
        for game in games.split_whitespace() {
            let (white, black) = game.split_once(['>', '=', '<']).unwrap();
            let [white, black] = [white, black].map(|n| n.parse::<usize>().unwrap() - 1);
            let sides = [(white, black, Colour::White, '>'), (black, white, Colour::Black, '<')];
            for (own, other, colour, wins) in sides {
                let decided = if game.contains(wins) { Outcome::Win } else { Outcome::Loss };
                let outcome = if game.contains('=') { Outcome::Draw } else { decided };
                players[own].rounds[index] =
                    Entry::Played { opponent: PlayerIndex(other), colour, outcome, rated: true };
            }
        }
    }
    let (planned_rounds, initial_colour) = (Some(9), Some(Colour::White));
    Tournament {
        players,
        planned_rounds,
        initial_colour,
        system: System::Lim,
        ..Tournament::default()
    }
}

fn forbid(event: &mut Tournament, a: usize, b: usize) {
    let players = vec![PlayerIndex(a - 1), PlayerIndex(b - 1)];
    event.forbidden.push(ForbiddenGroup { rounds: 1..=9, players });
}

fn boards(event: &Tournament) -> String {
    let pairing = pair(event, event.paired_rounds() + 1).unwrap();
    let pairs = pairing.pairs.iter().map(|p| format!("{}-{}", p.white.0 + 1, p.black.0 + 1));
    pairs.chain(pairing.bye.map(|bye| format!("({})", bye.0 + 1))).collect::<Vec<_>>().join(" ")
}

#[test]
fn article_7_round_one_alternates_and_the_last_player_rests() {
    assert_eq!(boards(&event(7, &[])), "1-4 5-2 3-6 (7)");
}

#[test]
fn article_4_the_first_of_six_tries_4_5_6_3_2() {
    let mut event = event(6, &[]);
    let steps = [(4, "1-5 4-2 3-6"), (5, "1-6 4-2 3-5"), (6, "1-3 5-2 6-4"), (3, "1-2 3-5 6-4")];
    for (barred, expected) in steps {
        forbid(&mut event, 1, barred);
        assert_eq!(boards(&event), expected);
    }
}

#[test]
fn article_3_floaters_even_out_the_colours_and_meet_the_other_colour() {
    // Winners 1 and 2 are due Black and 3 White, so 2 floats and not 3; so does 8, not 7, upwards.
    let event = event(10, &["1>8 2>9 7<3 4=5 10=6"]);
    assert_eq!(boards(&event), "3-1 5-2 6-4 8-10 9-7");
}

#[test]
fn article_5_exchanges_give_due_colours() {
    // 1-3 and 2-4 would each be due one colour twice.
    assert_eq!(boards(&event(8, &["1>5 6<2 3>7 8<4"])), "4-1 2-3 5-8 7-6");
}

#[test]
fn article_5_with_equal_histories_rank_decides_by_the_side_of_the_median() {
    assert_eq!(boards(&event(4, &["1>3 2>4"])), "2-1 4-3");
}

#[test]
fn article_2_6_a_blocked_median_undoes_the_nearest_pair() {
    // 5 and 6 are the median group and have met. No side has sent more floaters, so 1-2 is undone.
    assert_eq!(boards(&event(6, &["1>3 4<2 5=6"])), "6-1 2-5 3-4");
}

#[test]
fn article_6_equal_scores_outrank_colours_in_the_last_round_only() {
    let mut event = event(6, &["1>3 2>4 5=6", "1>5 2>6 3=4"]);
    let meet = |event: &Tournament| boards(event).starts_with("2-1");
    assert!(!meet(&event));
    event.planned_rounds = Some(3);
    assert!(meet(&event));
}

/// The absolute rules, spelt out afresh from the crosstable.
struct Rules<'a>(&'a Tournament, usize);

impl Rules<'_> {
    fn played(&self, player: PlayerIndex) -> impl Iterator<Item = (PlayerIndex, Colour)> {
        self.0[player].rounds[..self.1 - 1].iter().filter_map(|entry| match *entry {
            Entry::Played { opponent, colour, .. } => Some((opponent, colour)),
            _ => None,
        })
    }

    fn may_have(&self, player: PlayerIndex, colour: Colour) -> bool {
        let same: Vec<_> = self.played(player).map(|(_, had)| had == colour).collect();
        let count = same.iter().filter(|&&same| same).count();
        !same.ends_with(&[true, true]) && count + 1 < same.len() - count + 3
    }

    fn score(&self, player: PlayerIndex) -> Score {
        self.0.points(player, self.1 - 1) + self.0.virtual_points(player, self.1)
    }

    fn may_meet(&self, white: PlayerIndex, black: PlayerIndex) -> bool {
        let forbids = |group: &ForbiddenGroup| {
            group.rounds.contains(&self.1)
                && [white, black].iter().all(|p| group.players.contains(p))
        };
        let waived =
            self.0.planned_rounds == Some(self.1) && self.score(white) == self.score(black);
        self.played(white).all(|(opponent, _)| opponent != black)
            && !self.0.forbidden.iter().any(forbids)
            && (waived
                || self.may_have(white, Colour::White) && self.may_have(black, Colour::Black))
    }

    fn may_rest(&self, player: PlayerIndex) -> bool {
        !self.0[player].rounds[..self.1 - 1].iter().any(|entry| {
            matches!(entry, Entry::Bye(Bye::Pairing | Bye::Full) | Entry::Forfeit { won: true, .. })
        })
    }

    fn present(&self) -> Vec<PlayerIndex> {
        self.0.indices().filter(|&player| self.0[player].rounds.len() < self.1).collect()
    }

    fn can_complete(&self, players: &[PlayerIndex]) -> bool {
        let Some((&first, rest)) = players.split_first() else { return true };
        let with = |&other: &PlayerIndex| {
            let rest: Vec<_> = rest.iter().copied().filter(|&player| player != other).collect();
            (self.may_meet(first, other) || self.may_meet(other, first)) && self.can_complete(&rest)
        };
        rest.iter().any(with)
            || players.len() % 2 == 1 && self.may_rest(first) && self.can_complete(rest)
    }

    fn assert_kept_by(&self, pairing: &RoundPairing) {
        assert!(pairing.pairs.iter().all(|pair| self.may_meet(pair.white, pair.black)));
        assert!(pairing.bye.is_none_or(|player| self.may_rest(player)));
        let seated = pairing.pairs.iter().flat_map(|pair| [pair.white, pair.black]);
        let mut seated: Vec<_> = seated.chain(pairing.bye).collect();
        seated.sort();
        assert_eq!(seated, self.present());
    }
}

/// Plays a tournament under watch, and says whether it came to a round with no legal pairing.
fn is_blocked(players: usize, rounds: usize, seed: u64) -> bool {
    let mut recipe =
        Recipe::of_kind(Kind::ALL[seed as usize % Kind::ALL.len()], players, rounds, seed);
    recipe.system = System::Lim;
    let mut generator = Generator::new(recipe, seed).unwrap();
    while let Some(round) = generator.next_round() {
        let rules = Rules(generator.tournament(), round);
        match pair(generator.tournament(), round) {
            Ok(pairing) => {
                rules.assert_kept_by(&pairing);
                generator.play(&pairing);
            }
            Err(error) => {
                assert!(matches!(error, PairingError::NoLegalPairing(_)), "{error}");
                assert!(!rules.can_complete(&rules.present()), "seed {seed}, round {round}");
                return true;
            }
        }
    }
    false
}

#[test]
fn a_tight_round_is_paired_whenever_it_can_be() {
    let tight = |seed: u64| (5 + seed as usize % 7, 4 + seed as usize % 7);
    let blocked = (0..1500).filter(|&seed| is_blocked(tight(seed).0, tight(seed).1, seed)).count();
    assert!((100..1400).contains(&blocked), "both outcomes must be tried: {blocked}");
}

#[test]
fn large_fields_keep_the_absolute_rules() {
    assert!((0..40).all(|seed| !is_blocked(40 + 3 * seed as usize, 11, seed)));
    assert!(!is_blocked(1001, 9, 9));
}
