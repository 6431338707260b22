use super::*;
use crate::standings::{self, TieBreak};
use crate::working::crosstable::crosstable;
use crate::{Rating, Sex, System};

/// A digit a player for the points; `w` before it marks a woman.
fn field(scores: &str) -> Tournament {
    let line =
        |word: &str| format!("0 1w0{}", " U".repeat(word.trim_start_matches('w').parse().unwrap()));
    let lines: Vec<_> = scores.split(' ').map(line).collect();
    let mut tournament = crosstable(System::Dutch, &lines.iter().map(|s| &**s).collect::<Vec<_>>());
    for (player, word) in tournament.players.iter_mut().zip(scores.split(' ')) {
        player.sex = word.starts_with('w').then_some(Sex::Female);
    }
    tournament
}

fn fund(category: &str, amounts: &[u64]) -> Fund {
    let prize = |&whole| Prize { amount: Money(100 * whole), trophy: String::new() };
    let prizes = amounts.iter().map(prize).collect();
    Fund { name: category.into(), category: category.parse().ok(), prizes }
}

fn award(tournament: &Tournament, tie_breaks: &str, rules: &Rules) -> PrizeList {
    let order = standings::Rules::new(TieBreak::parse_list(tie_breaks).unwrap());
    PrizeList::award(tournament, &Standings::after(tournament, 99, &order), rules, 2026)
}

/// What each player takes, in start order.
fn paid(scores: &str, tie_breaks: &str, rules: &Rules) -> String {
    let tournament = field(scores);
    let list = award(&tournament, tie_breaks, rules);
    let takings = |player| {
        let won = list.awards().iter().filter(|award| award.player == Some(player));
        won.map(|award| award.amount).sum::<Money>().to_string().replace(".00", "")
    };
    tournament.indices().map(takings).collect::<Vec<_>>().join(" ")
}

fn rules(sharing: Sharing, funds: &[Fund]) -> Rules {
    Rules { sharing, ..Rules::new(funds.to_vec()) }
}

#[test]
fn the_three_ways_of_sharing() {
    let main = [fund("Main", &[1000, 600, 400])];
    let cases = [
        (Sharing::TieBreak, "TPN", "1000 600 400 0 0"),
        (Sharing::Equal, "TPN", "500 500 500 500 0"),
        (Sharing::Hort, "TPN", "750 550 450 250 0"),
        (Sharing::TieBreak, "", "500 500 500 500 0"),
        (Sharing::Hort, "", "500 500 500 500 0"),
    ];
    for (sharing, tie_breaks, expected) in cases {
        assert_eq!(paid("5 5 5 5 4", tie_breaks, &rules(sharing, &main)), expected, "{sharing:?}");
    }
}

#[test]
fn what_does_not_divide_goes_to_the_best_placed() {
    let equal = rules(Sharing::Equal, &[fund("Main", &[100])]);
    assert_eq!(paid("5 5 5", "TPN", &equal), "33.34 33.33 33.33");
    assert_eq!(paid("5 5 5", "TPN", &Rules { unit: Money(500), ..equal }), "35 35 30");
}

#[test]
fn a_player_takes_the_prize_that_pays_most_and_the_other_passes_down() {
    let funds = [fund("Main", &[300, 200, 50]), fund("women", &[200, 80])];
    let by_place = rules(Sharing::TieBreak, &funds);
    assert_eq!(paid("9 w8 w7 w6 5", "", &by_place), "300 200 200 80 50");
    assert_eq!(paid("9 w8 w7 6 5", "", &Rules { one_each: false, ..by_place }), "300 400 130 0 0");
    // Sharing 100 three ways would pay her less than the women's prize.
    let shared = rules(Sharing::Equal, &[fund("Main", &[100]), fund("women", &[40])]);
    assert_eq!(paid("w5 5 5 w4", "TPN", &shared), "40 50 50 0");
    assert_eq!(paid("w5 5 4 w4", "TPN", &shared), "50 50 0 40");
}

#[test]
fn a_trophy_is_not_shared_and_an_unbroken_tie_for_it_is_reported() {
    let mut rules = rules(Sharing::Equal, &[fund("Main", &[100, 50])]);
    rules.funds[0].prizes[0].trophy = "Cup".into();
    let tournament = field("5 5");
    let list = award(&tournament, "TPN/R", &rules);
    assert_eq!((list.awards()[0].player, &*list.awards()[0].trophy), (Some(PlayerIndex(1)), "Cup"));
    assert!(list.warnings(&tournament).is_empty());
    let working = list.explain(&tournament, PlayerIndex(0)).to_string();
    assert!(working.contains("2 players on 5.0 points share 150.00 equally."), "{working}");
    assert!(award(&tournament, "", &rules).warnings(&tournament)[0].contains("lots must decide"));
}

#[test]
fn the_total_is_always_the_fund_and_nobody_wins_twice() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..500 {
        let score = |_| format!("{}{}", ["", "w"][random.usize(..2)], random.usize(..4));
        let scores: Vec<_> = (0..1 + case % 25).map(score).collect();
        let mut tournament = field(&scores.join(" "));
        tournament
            .players
            .iter_mut()
            .for_each(|p| p.rating = Rating::new(random.u16(15..21) * 100));
        let funds = ["Main", "women", "U1800", "women U1700", "U8"].map(|name| {
            fund(name, &(0..random.usize(..6)).map(|_| random.u64(..999)).collect::<Vec<_>>())
        });
        let sharing = [Sharing::TieBreak, Sharing::Equal, Sharing::Hort][case % 3];
        let rules =
            Rules { unit: Money([1, 100, 700][random.usize(..3)]), ..rules(sharing, &funds) };
        let list = award(&tournament, "RTNG", &rules);
        for (index, fund) in funds.iter().enumerate() {
            let awards = || list.awards().iter().filter(|award| award.fund == index);
            let announced: Money = fund.prizes.iter().map(|prize| prize.amount).sum();
            assert_eq!(awards().map(|award| award.amount).sum::<Money>(), announced, "case {case}");
            assert!(awards().flat_map(|a| a.player).all(|p| list.belongs(&tournament, p, index)));
        }
        let mut winners: Vec<_> = list.awards().iter().filter_map(|award| award.player).collect();
        winners.sort_unstable();
        assert!(winners.windows(2).all(|pair| pair[0] != pair[1]), "case {case}");
    }
}
