//! What holds for several Swiss systems at once.

use fastrand::Rng;

use super::positions::{entered, played, position_in};
use crate::apart::{Apart, Grouping, When, bans};
use crate::explain::{self, Answer, ColourRule};
use crate::generate::{Chance, Generator, Recipe};
use crate::{
    Breach, Bye, Constraints, Entry, ForbiddenGroup, Pair, PairingError, PlayerIndex, System,
    Tournament, check, pair, pair_again, pair_with, review,
};

const SWISS: [System; 4] = [System::Dutch, System::Lim, System::Dubov, System::Burstein];
const BYE_FIRST: [System; 2] = [System::Dubov, System::Burstein];

fn boards(tournament: &Tournament, round: usize) -> Vec<[usize; 2]> {
    let pairs = pair(tournament, round).unwrap().pairs;
    pairs.iter().map(|pair| [pair.white.0 + 1, pair.black.0 + 1]).collect()
}

fn relaxed(tournament: &Tournament, round: usize) -> Vec<String> {
    let mut warnings = review(tournament, round, &pair(tournament, round).unwrap());
    warnings.retain(|warning| warning.breach != Breach::NoRating);
    assert!(warnings.iter().all(|warning| warning.breach == Breach::Relaxed), "{warnings:?}");
    warnings.into_iter().map(|warning| warning.sentence).collect()
}

fn with_rematches(system: System, gap: u32, tournament: Tournament) -> Tournament {
    Tournament { system, rematch_after: Some(gap), ..tournament }
}

#[test]
fn the_engines_own_pairing_draws_no_warning_and_is_the_one_explained() {
    for (system, seed) in BYE_FIRST.into_iter().flat_map(|it| (0..200).map(move |seed| (it, seed)))
    {
        let (tournament, round) = position_in(system, seed, 2..=9);
        let Ok(pairing) = pair(&tournament, round) else { continue };
        assert_eq!(review(&tournament, round, &pairing), [], "seed {seed}");
        let explained = explain::round(&tournament, round).unwrap();
        assert_eq!(explained.pairing, pairing);
        assert_eq!(explained.bye.map(|verdict| verdict.player), pairing.bye);
        assert!(explained.boards.iter().map(|board| &board.pair).eq(&pairing.pairs));
        for b in tournament.indices().skip(1) {
            let a = PlayerIndex(0);
            let meet =
                pairing.pairs.iter().any(|it| [[a, b], [b, a]].contains(&[it.white, it.black]));
            let answer = explain::why_not(&tournament, round, a, b).unwrap().answer;
            assert_eq!(answer == Answer::TheyMeet, meet, "seed {seed}");
        }
    }
}

#[test]
fn the_colour_limits_of_dubov_and_burstein_hold_in_the_last_round() {
    let last_round = |system| Tournament { system, ..played(&["1-3 2-4", "1-4 2-3"], 4, 3) };
    for system in BYE_FIRST {
        let Err(PairingError::NoLegalPairing(deadlock)) = pair(&last_round(system), 3) else {
            panic!("{system:?} paired it");
        };
        assert!(deadlock.details[0].ends_with("must have the same colour as Player 2."));
    }
}

#[test]
fn forced_pairs_and_team_mates_are_honoured() {
    for system in BYE_FIRST {
        let mut tournament = Tournament { system, ..played(&["1=5 6=2 3=7 8=4"], 8, 3) };
        let forced = vec![(PlayerIndex(0), PlayerIndex(3))];
        let pairing = pair_with(&tournament, 2, &Constraints { forced, ..Constraints::default() });
        assert!(
            pairing.unwrap().pairs.contains(&Pair { white: PlayerIndex(3), black: PlayerIndex(0) })
        );

        tournament.players.iter_mut().take(5).for_each(|player| player.club = "Riverside".into());
        let apart = Apart { grouping: Grouping::Club, when: When::WherePossible };
        tournament.forbidden = bans(&tournament, 2, &apart);
        assert_eq!(boards(&tournament, 2).iter().filter(|[a, b]| *a <= 5 && *b <= 5).count(), 1);
    }
}

#[test]
fn a_club_plays_thirty_weeks_whoever_comes() {
    for system in SWISS {
        for (seed, gap, members) in
            [(1, 0, 12), (2, 4, 12), (3, 11, 12), (4, 99, 12), (5, 3, 4), (6, 2, 3)]
        {
            let recipe =
                Recipe { system, zero_byes: Chance::new(1, 3), ..Recipe::new(members, 30) };
            let club = with_rematches(system, gap, entered(members, 30));
            let mut season = Generator::with_players(club, recipe, seed).unwrap();
            while let Some(round) = season.next_round() {
                relaxed(season.tournament(), round);
                season.play(&pair(season.tournament(), round).unwrap());
            }
            assert!((1..=30).all(|round| check::round(season.tournament(), round) == Ok(None)));
        }
    }
}

#[test]
fn no_rule_gives_way_while_a_legal_pairing_exists() {
    let mut rescued = 0;
    for seed in 0..1200 {
        let system = Rng::with_seed(seed).choice(SWISS).unwrap();
        let (mut strict, round) = position_in(system, seed, 2..=7);
        strict.forbidden.clear();
        let lenient = with_rematches(system, 99, strict.clone());
        match pair(&strict, round) {
            Ok(pairing) => assert_eq!(pair(&lenient, round), Ok(pairing), "seed {seed}"),
            Err(_) => {
                assert!(!relaxed(&lenient, round).is_empty(), "seed {seed}");
                assert_eq!(explain::round(&lenient, round).is_ok(), system != System::Lim);
                rescued += 1;
            }
        }
    }
    assert!(rescued > 30, "{rescued}");
}

#[test]
fn the_oldest_games_are_repeated_first_with_the_colours_reversed() {
    for system in SWISS {
        let all_met = played(&["1=2 3=4", "4=1 2=3", "1=3 4=2"], 4, 5);
        let mut found = boards(&with_rematches(system, 9, all_met.clone()), 4);
        found.sort_unstable();
        // 4 has had White twice running, and so cannot have the reverse of round 1.
        assert_eq!(found, [[2, 1], [3, 4]], "{system:?}");
        assert_eq!(relaxed(&with_rematches(system, 3, all_met.clone()), 4).len(), 2);
        assert_eq!(relaxed(&with_rematches(system, 2, all_met), 4), [""; 0]);
    }
}

#[test]
fn a_rematch_reverses_the_colours_against_a_lesser_preference() {
    let mut tournament = with_rematches(System::Dutch, 0, played(&["1=2 3=4", "4=1 2=3"], 4, 5));
    tournament.players[2..].iter_mut().for_each(|away| away.rounds.push(Entry::Bye(Bye::Zero)));
    assert_eq!(boards(&tournament, 3), [[2, 1]]);
    assert_eq!(explain::round(&tournament, 3).unwrap().boards[0].rule, ColourRule::Rematch);
}

#[test]
fn a_further_bye_goes_to_one_who_has_had_fewest() {
    for system in SWISS {
        let tournament =
            with_rematches(system, 0, played(&["1-2 3", "3-1 2", "2-3 1", "1=2 3"], 3, 7));
        assert_ne!(pair(&tournament, 5).unwrap().bye, Some(PlayerIndex(2)));
        assert!(
            relaxed(&tournament, 5)[0].contains("and has the bye now; this is allowed because")
        );
    }
}

#[test]
fn the_colour_limits_give_way_last_and_a_ban_never() {
    for system in SWISS {
        let mut tournament = with_rematches(system, 9, played(&["1-3 2-4", "1-4 2-3"], 4, 5));
        assert!(relaxed(&tournament, 3).iter().all(|it| it.contains("already met in round 1")));

        tournament.players[2..].iter_mut().for_each(|away| away.rounds.push(Entry::Bye(Bye::Zero)));
        assert!(relaxed(&tournament, 3)[1].contains("White for the third time running"));

        let players = vec![PlayerIndex(0), PlayerIndex(1)];
        tournament.forbidden.push(ForbiddenGroup { rounds: 3..=3, players });
        assert!(matches!(pair(&tournament, 3), Err(PairingError::NoLegalPairing(_))));
    }
}

#[test]
fn latecomers_break_up_a_board_sooner_than_meet_again_too_early() {
    for system in SWISS {
        let tournament = with_rematches(system, 3, played(&["1=3 4=2"], 4, 3));
        let board = Pair { white: PlayerIndex(1), black: PlayerIndex(3) };
        let again = |fixed: &[Pair], movable: &[Pair]| {
            pair_again(&tournament, 2, fixed, movable, &Constraints::default()).unwrap().pairs.len()
        };
        assert_eq!([again(&[], &[board]), again(&[board], &[])], [2, 1]);
    }
}
