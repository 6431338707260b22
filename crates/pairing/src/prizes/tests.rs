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
    Fund { name: category.into(), category: category.parse().ok(), prizes, ..Fund::default() }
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
            assert!(
                awards()
                    .flat_map(|a| a.player)
                    .all(|p| rules.funds[index].admits(&tournament[p], 2026))
            );
        }
        let mut winners: Vec<_> = list.awards().iter().filter_map(|award| award.player).collect();
        winners.sort_unstable();
        assert!(winners.windows(2).all(|pair| pair[0] != pair[1]), "case {case}");
    }
}

fn contested(contest: Contest, name: &str, amounts: &[u64]) -> Fund {
    Fund { contest, ..fund(name, amounts) }
}

fn winners(awards: &Awards) -> Vec<Option<Winner>> {
    awards.lines().iter().map(|line| line.winner.clone()).collect()
}

#[test]
fn a_team_section_has_prizes_for_places_bands_categories_and_boards() {
    use crate::teams::TeamIndex;
    use crate::teams::standings::{TeamRules, TeamStandings};
    use crate::working::fixtures::{LEAGUE, team_event};

    let event = team_event(LEAGUE, 6, 2, &["1-6:11 2-5:1= 3-4:==", "6-4:1= 5-3:00 1-2:11"]);
    let standings = TeamStandings::current(&event, &TeamRules::new(vec!["MPVGP".parse().unwrap()]));
    let funds = vec![
        fund("Main", &[100]),
        contested(Contest::Band(0), "Band A", &[500]),
        contested(Contest::Band(1), "Band B", &[40]),
        fund("U2100", &[30]),
        contested(Contest::Board(2), "Board 2", &[10]),
        contested(Contest::Board(3), "Reserves", &[10]),
    ];
    let rules = Rules { medallists: 1, ..Rules::new(funds) };
    let awards = Awards::of_teams(&event, &standings, &rules, &Default::default(), 2026).unwrap();
    let team = |number: usize| Some(Winner::Team(TeamIndex(number - 1)));
    assert_eq!(
        winners(&awards),
        [team(1), team(3), team(6), team(4), Some(Winner::Player(PlayerIndex(1))), None]
    );
    assert_eq!(awards.lines().iter().map(|line| line.amount).sum::<Money>(), rules.total());
    let working = awards.explain(&Winner::Team(TeamIndex(0))).to_string();
    assert!(working.contains("Band A\nThe team is not in this category."), "{working}");
}

#[test]
fn clubs_win_beside_their_players() {
    use crate::standings::groups::Grouping;

    let mut tournament = crate::working::crosstable::all_play_all(&[2000; 6], |_, _| 2);
    for (player, club) in
        tournament.players.iter_mut().zip(["Solo", "Pawns", "Rooks", "Pawns", "Rooks", ""])
    {
        player.club = club.into();
    }
    let standings = Standings::current(&tournament, &standings::Rules::default());
    let clubs = contested(Contest::Groups(Grouping::Club), "Clubs", &[30, 20, 10]);
    let rules = Rules::new(vec![fund("Main", &[100]), clubs]);
    let awards = Awards::of_individuals(&tournament, &standings, &rules, &[], 2026);
    let club = |name: &str| Some(Winner::Group(Grouping::Club, name.into()));
    let expected = [Some(Winner::Player(PlayerIndex(0))), club("Pawns"), club("Rooks"), None];
    assert_eq!(winners(&awards.unwrap()), expected);
}

#[test]
fn a_fund_for_another_kind_of_section_is_refused_by_name() {
    let fit = |contest, boards| Rules::new(vec![contested(contest, "Extra", &[5])]).fit(boards);
    let message = fit(Contest::Board(6), Some(4)).unwrap_err().to_string();
    assert_eq!(
        message,
        "the fund [Extra] is for board 6, but the last board is 4, and reserves compete as board 5"
    );
    assert!(fit(Contest::Teams, None).is_err() && fit(Contest::Band(0), None).is_err());
    assert_eq!(fit(Contest::Board(5), Some(4)), Ok(()));
}

#[test]
fn a_knockout_that_is_won_without_a_game_is_won() {
    use crate::{Bye, Entry, Outcome, Player};
    let (colour, rated) = (crate::Colour::White, false);
    let played =
        |other, outcome| Entry::Played { opponent: PlayerIndex(other), colour, outcome, rated };
    let forfeit = |other, won| Entry::Forfeit { opponent: PlayerIndex(other), colour: None, won };
    let lines = [
        vec![Entry::Bye(Bye::Full), forfeit(1, true)],
        vec![played(2, Outcome::Win), forfeit(0, false)],
        vec![played(1, Outcome::Loss)],
    ];
    let players = lines.map(|rounds| Player { rounds, ..Player::default() }).into();
    let tournament = Tournament { players, system: System::Knockout, ..Tournament::default() };
    let list = award(&tournament, "", &rules(Sharing::TieBreak, &[fund("Main", &[100, 60, 40])]));
    let winners = list.awards().iter().filter_map(|it| it.player);
    assert!(winners.eq(tournament.indices()));
}
