use super::*;
use crate::working::crosstable::crosstable;
use crate::{Adjustment, Bye, Colour, Entry, ForbiddenGroup, Outcome, Pair, Score, System};

/// Each line is a player's rounds, as [`crosstable`] reads them.
fn club(lines: &[&str], rules: Rules) -> Tournament {
    let lines: Vec<_> = lines.iter().map(|line| format!("0 {line}")).collect();
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    Tournament { keizer: rules, ..crosstable(System::Keizer, &lines) }
}

fn top(value: u32, revaluing: Revaluing) -> Rules {
    Rules { top_value: Some(value), revaluing, ..Rules::default() }
}

fn share(text: &str) -> Share {
    text.parse().unwrap()
}

/// `number:score`, from the top down.
fn ladder(tournament: &Tournament) -> String {
    let rungs = Ladder::after(tournament, usize::MAX).rungs();
    let rungs = rungs.iter().map(|it| format!("{}:{}", it.player.0 + 1, it.score));
    rungs.collect::<Vec<_>>().join(", ")
}

fn boards(pairing: &RoundPairing) -> String {
    let pairs = pairing.pairs.iter().map(|it| format!("{}-{}", it.white.0 + 1, it.black.0 + 1));
    pairs.chain(pairing.bye.map(|it| format!("({})", it.0 + 1))).collect::<Vec<_>>().join(" ")
}

fn next(tournament: &Tournament) -> String {
    boards(&pair(tournament, tournament.paired_rounds() + 1).unwrap())
}

#[test]
fn round_1_of_haren_2016() {
    let line = |number: usize| match (number, number % 2) {
        (15, _) => "16b=".to_owned(),
        (16, _) => "15w=".to_owned(),
        (_, 1) => format!("{}b1", number + 1),
        _ => format!("{}w0", number - 1),
    };
    let lines: Vec<_> = (1..=16).map(line).collect();
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let haren = club(&lines, Rules { top_value: Some(80), ..Rules::default() });
    let rungs = Ladder::after(&haren, 1).rungs();
    let scores: Vec<_> = rungs.iter().map(|it| it.score.to_string()).collect();
    assert_eq!(
        scores.join(", "),
        "151, 149, 147, 145, 143, 141, 139, 109, 108 1/2, 71, 70, 69, 68, 67, 66, 65"
    );
    assert!(rungs.iter().map(|it| it.value).eq((65..=80).rev()));
}

#[test]
fn the_three_ways_of_revaluing_differ() {
    let lines = ["2b0 3w1", "1w1 4b0", "4b1 1b0", "3w0 2w1"];
    let after = |revaluing| ladder(&club(&lines, top(10, revaluing)));
    // Round 1 leaves 2, 3, 1, 4 with the values 10, 9, 8, 7.
    assert_eq!(after(Revaluing::Once), "2:18, 1:17, 4:17, 3:16");
    assert_eq!(after(Revaluing::Frozen), "2:20, 1:17, 4:17, 3:16");
    // This one cycles, and stops at the twentieth pass.
    assert_eq!(after(Revaluing::Repeat), "4:19, 3:18, 2:16, 1:15");
}

#[test]
fn a_round_without_a_game_earns_a_share_of_the_own_value() {
    let noted =
        |absence| Member { absences: [(1, absence), (2, absence)].into(), ..Member::default() };
    let members = [(2, Absence::Duty), (3, Absence::Notice)];
    let members = members.map(|(at, absence)| (PlayerIndex(at), noted(absence))).into();
    let rules = Rules { members, notice_limit: 1, own_value: false, ..top(30, Revaluing::Frozen) };
    let lines = ["2w+ U", "1b- Z", "Z Z", "Z Z"];
    // Round 2 is played with the order 1, 3, 4, 2.
    assert_eq!(ladder(&club(&lines, rules.clone())), "1:49, 3:38, 4:9, 2:0");
    let (forfeit_win, absent) = (Some(share("0.9")), share("10%"));
    let others = Rules { forfeit_win, absent, forfeit_loss: share("1/29"), ..rules };
    assert_eq!(ladder(&club(&lines, others)), "1:47, 3:38, 4:11 4/5, 2:3 7/10");
}

#[test]
fn a_newcomer_is_placed_and_paid_for_the_rounds_missed() {
    let members = [(PlayerIndex(1), Member { joined_in: Some(2), ..Member::default() })];
    let rules = Rules { members: members.into(), ..top(12, Revaluing::Once) };
    let lines = ["3b0", "Z", "1w1", "U"];
    assert_eq!(ladder(&club(&lines, rules.clone())), "3:23, 4:16 2/3, 1:12, 2:0");
    assert_eq!(next(&club(&lines, rules.clone())), "2-3 1-4");
    let at_the_foot = Rules { newcomers: Newcomers::Foot, ..rules.clone() };
    assert_eq!(next(&club(&lines, at_the_foot)), "4-3 1-2");
    let played = club(&["3b0 4w0", "Z 3w=", "1w1 2b=", "U 1b1"], rules);
    assert_eq!(Ladder::after(&played, 2).rung(PlayerIndex(1)).unwrap().score.to_string(), "20 2/3");
}

#[test]
fn a_leaver_keeps_a_value_or_is_worth_a_share_of_the_own() {
    let members = [(PlayerIndex(1), Member { left_in: Some(2), ..Member::default() })];
    let rules = Rules { members: members.into(), ..top(10, Revaluing::Once) };
    let lines = ["2b1 3w0", "1w0 Z", "U 1b1"];
    assert_eq!(ladder(&club(&lines, rules.clone())), "3:25, 1:18, 2:8");
    let gone = club(&lines, Rules { leaver: Some(share("3/4")), ..rules });
    assert_eq!(ladder(&gone), "3:25, 1:17 1/2, 2:0");
}

#[test]
fn a_score_is_explained_round_by_round() {
    let mut tournament = club(&["2b= U", "1w= 3w?", "U 2b?"], top(10, Revaluing::Frozen));
    let points = Score::from_hundredths(-100);
    tournament.adjustments.push(Adjustment { player: PlayerIndex(0), round: 2, points });
    let working = Ladder::after(&tournament, 2).explain(&tournament, PlayerIndex(0)).to_string();
    let words = working.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "own value 10",
        "1 draw, Player 2 (2) 1/2 opponent's 9 4 1/2",
        "2 left over 2/3 own 10 6 2/3",
        "bonuses and penalties -1",
        "The score is 20 1/6, shown as 20.17.",
    ] {
        assert!(words.contains(part), "{part} in {working}");
    }
}

#[test]
fn shares_are_read_as_clubs_write_them() {
    for (typed, shown) in
        [("2/6", "1/3"), ("0,35", "0.35"), ("½", "1/2"), ("70%", "0.7"), ("3", "3")]
    {
        assert_eq!(share(typed).to_string(), shown);
    }
    for typed in ["", "1/0", "-0.5", "0.333", "11", "1/101", "third"] {
        assert!(typed.parse::<Share>().is_err(), "{typed}");
    }
}

#[test]
fn neighbours_meet_unless_they_met_too_lately() {
    assert_eq!(next(&club(&[""; 5], Rules::default())), "2-1 4-3 (5)");
    let mut tournament = club(&["2b=", "1w=", "4b=", "3w="], Rules::default());
    assert_eq!(next(&tournament), "3-1 4-2");
    tournament.rematch_after = Some(1);
    assert_eq!(next(&tournament), "3-1 4-2");
    tournament.rematch_after = Some(0);
    assert_eq!(next(&tournament), "1-2 3-4");
    tournament.keizer.period_rounds = Some(2);
    assert_eq!(next(&tournament), "3-1 4-2");
    (tournament.rematch_after, tournament.keizer.period_rounds) = (None, Some(1));
    assert_eq!(next(&tournament), "1-2 3-4");
}

#[test]
fn colours_go_by_the_count_and_then_by_the_last_game() {
    let lines = ["3w1 3b1 3b1", "Z Z Z", "1b0 1w0 1w0 Z"];
    let mut tournament = club(&lines, Rules::default());
    assert_eq!(next(&tournament), "1-2");
    tournament.keizer.colours = ColourRule::FewerWhites;
    assert_eq!(next(&tournament), "2-1");
    assert_eq!(next(&club(&["2w1 2b1", "1b0 1w0"], Rules::default())), "1-2");
}

#[test]
fn the_top_gives_way_where_the_bottom_cannot_be_paired_and_says_so() {
    let rules = Rules { draw: Share::ZERO, ..Rules::default() };
    let tournament = club(&["Z", "Z", "4b=", "3w="], rules);
    let explained = explain(&tournament, 2).unwrap();
    assert_eq!(boards(&explained.pairing), "3-1 2-4");
    let [first, second, third, fourth] = [0, 1, 2, 3].map(PlayerIndex);
    assert!(explained.about(third)[1].contains("Player 2 (2), as the rest could not be paired"));
    assert!(explained.why_not(second, first).contains("the rest could not be paired"));
    assert!(explained.why_not(third, fourth).ends_with("met in round 1."));
    assert!(explained.why_not(first, fourth).contains("nearer on the ladder"));
}

#[test]
fn only_the_arbiters_bans_leave_no_pairing() {
    let mut tournament = club(&["2w1", "1b0"], Rules::default());
    assert!(explain(&tournament, 2).unwrap().sentences()[1].contains("without a rematch"));
    let players = tournament.indices().collect();
    tournament.forbidden.push(ForbiddenGroup { rounds: 2..=2, players });
    assert!(matches!(pair(&tournament, 2), Err(PairingError::NoLegalPairing(_))));
}

#[test]
fn a_forced_pair_takes_its_board_and_colours_by_the_ladder() {
    let tournament = club(&[""; 5], Rules::default());
    let [first, second, third, fourth, fifth] = [0, 1, 2, 3, 4].map(PlayerIndex);
    let rest = RoundPairing { pairs: vec![Pair { white: fourth, black: third }], bye: None };
    let constraints =
        Constraints { forced: vec![(second, fifth)], bye: Some(first), ..Constraints::default() };
    assert_eq!(boards(&with_the_settled(&tournament, 1, rest, &constraints)), "5-2 4-3 (1)");
}

/// The rule as clubs write it: undo the latest pair, and try its next choice.
fn backtrack(
    free: &[PlayerIndex],
    may_meet: &dyn Fn(PlayerIndex, PlayerIndex) -> bool,
) -> Option<Vec<[PlayerIndex; 2]>> {
    let Some((&highest, others)) = free.split_first() else { return Some(Vec::new()) };
    others.iter().filter(|&&other| may_meet(highest, other)).find_map(|&other| {
        let rest: Vec<_> = others.iter().copied().filter(|&it| it != other).collect();
        Some([vec![[highest, other]], backtrack(&rest, may_meet)?].concat())
    })
}

#[test]
fn every_evening_is_paired_and_as_backtracking_would() {
    let (mut compared, mut with_rematches) = (0, 0);
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut tournament = club(&[""; 10], Rules::default());
        tournament.rematch_after = Some(rng.u32(3..12));
        for round in 1..=15 {
            for player in tournament.players.iter_mut().skip(2).filter(|_| rng.u8(..4) == 0) {
                player.rounds.push(Entry::Bye(Bye::Zero));
            }
            let evening = Evening::of(&tournament, round).unwrap();
            let mut free = evening.present.clone();
            free.retain(|&player| Some(player) != evening.left_over);
            assert_eq!(2 * evening.pairs.len(), free.len());
            match backtrack(&free, &|a, b| barred_by(&tournament, (a, b), round).is_none()) {
                Some(pairs) => {
                    assert_eq!(evening.pairs, pairs, "seed {seed}, round {round}");
                    compared += 1;
                }
                None => with_rematches += 1,
            }
            let pairing = evening.pairing(&tournament, round);
            let mut enter =
                |player: PlayerIndex, entry| tournament.players[player.0].rounds.push(entry);
            pairing.bye.into_iter().for_each(|player| enter(player, Entry::Bye(Bye::Pairing)));
            for Pair { white, black } in pairing.pairs {
                let (outcomes, at) = ([Outcome::Win, Outcome::Draw, Outcome::Loss], rng.usize(..3));
                let game = |opponent, colour, outcome| Entry::Played {
                    opponent,
                    colour,
                    outcome,
                    rated: true,
                };
                enter(white, game(black, Colour::White, outcomes[at]));
                enter(black, game(white, Colour::Black, outcomes[2 - at]));
            }
        }
    }
    assert!(compared > 100 && with_rematches > 10, "{compared} and {with_rematches}");
}
