use super::*;
use crate::working::crosstable::{all_play_all, crosstable, one_player};
use crate::{BirthDate, System};

const FIRST: PlayerIndex = PlayerIndex(0);

fn first_row(tournament: &Tournament, rules: &Rules) -> Row {
    Ratings::of(tournament, rules).rows()[0].clone()
}

fn change(rating: u16, games: &str, rules: &Rules) -> String {
    let change = first_row(&one_player(rating, games), rules).change.unwrap();
    format!("K{} {:+} {}", change.k, change.points, cell(change.new_rating))
}

fn with_record(record: Record) -> Rules {
    Rules { records: [(FIRST, record)].into(), ..Rules::default() }
}

fn of_2012() -> Rules {
    Rules { edition: Edition::Of2012, ..Rules::default() }
}

#[test]
fn standard_changes() {
    let cases = [
        ("the difference is capped", 2000, "2100:1 1500:=", "K20 +4.4 2004"),
        ("but not from 2650", 2750, "2200:1 U", "K10 +0.3 2750"),
        ("just below 2650 it is", 2649, "2000:1 U", "K10 +0.8 2650"),
        ("halves go away from zero", 2400, "2210:= U", "K10 -2.5 2397"),
        (
            "only played games against the rated",
            2000,
            "0:1 2000:+ H 2000:? 2000:1",
            "K20 +10.0 2010",
        ),
        ("a rating lapses below 1400", 1405, "1405:0 U", "K20 -10.0 "),
    ];
    for (why, rating, games, expected) in cases {
        assert_eq!(change(rating, games, &Rules::default()), expected, "{why}");
    }
}

#[test]
fn k_factors_and_the_cap_of_700() {
    let k = |rating, record| change(rating, "2000:= U", &with_record(record))[..3].to_owned();
    let record = Record::default();
    assert_eq!(k(2350, Record { reached_2400: true, ..record }), "K10");
    assert_eq!(k(2000, Record { newcomer: true, ..record }), "K40");
    assert_eq!(k(2000, Record { newcomer: true, other_games: 17, ..record }), "K38");
    assert_eq!(k(2500, Record { k: Some(15), ..record }), "K15");
    for (rating, year, k) in [(2299, 2026, 40), (2300, 2026, 20), (2299, 2027, 20)] {
        let mut tournament = one_player(rating, "2000:= U");
        tournament.players[0].born = Some(BirthDate { year: 2008, month_and_day: None });
        let rules = Rules { year: Some(year), ..Rules::default() };
        assert_eq!(first_row(&tournament, &rules).change.unwrap().k, k, "{rating} in {year}");
    }
}

#[test]
fn rapid_and_blitz_differ() {
    let rapid = Rules { list: List::Rapid, ..Rules::default() };
    assert_eq!(change(2750, "2200:1 2150:1", &rapid), "K10 +0.8 2751");
    assert_eq!(change(2600, "2000:1 U", &rapid), "K10 +0.8 2601");
    let record = Record { standard_rating: Rating::new(2000), ..Record::default() };
    assert_eq!(
        change(0, "2000:1 U", &Rules { list: List::Blitz, ..with_record(record) }),
        "K20 +10.0 2010"
    );
    let lists = [180, 181, 600, 601, 3599, 3600].map(|s| List::for_time(Duration::from_secs(s)));
    let [blitz, rapid, standard] = [List::Blitz, List::Rapid, List::Standard].map(Some);
    assert_eq!(lists, [None, blitz, blitz, rapid, rapid, standard]);
}

#[test]
fn a_game_too_fast_for_its_players_is_left_out() {
    let rules = Rules { sixty_moves: Some(Duration::from_secs(90 * 60)), ..Rules::default() };
    assert_eq!(first_row(&one_player(2000, "2399:1 2400:1"), &rules).games, 1);
}

#[test]
fn a_match_is_rated_until_it_is_decided() {
    let mut games = crosstable(System::Dutch, &["2000 2w1 2b1 2w= 2b0", "2000 1b0 1w0 1b= 1w1"]);
    games.planned_rounds = Some(4);
    assert_eq!(first_row(&games, &Rules::default()).games, 3);
}

#[test]
fn first_ratings() {
    let first = |games, rules: &Rules| cell(first_row(&one_player(0, games), rules).first_rating);
    let cases = [
        ("three of five", "1900:1 1900:1 1900:1 1900:0 1900:0", "1921"),
        ("four games are too few", "1900:1 1900:1 1900:1 1900:0 0:1", ""),
        ("no point, no rating", "2300:0 2300:0 2300:0 2300:0 2300:0", ""),
        ("at most 2200", "2400:1 2400:1 2400:1 2400:1 2400:1", "2200"),
        ("at least 1400", "1400:= 1400:0 1400:0 1400:0 1400:0", ""),
    ];
    for (why, games, expected) in cases {
        assert_eq!(first(games, &Rules::default()), expected, "{why}");
    }
    let earlier = Record {
        earlier_games: 3,
        earlier_ratings: 5700,
        earlier_half_points: 6,
        ..Record::default()
    };
    assert_eq!(first("1900:0 1900:0", &with_record(earlier)), "1921");
    assert_eq!(first("2000:1 2100:1 2200:=", &of_2012()), "2130");
    assert_eq!(first("2000:1 2100:0 2200:0", &of_2012()), "1975");
    assert_eq!(first("2000:= 2100:0 2200:0", &of_2012()), "");
}

/// The handbook's ten players, on a crosstable shuffled in ways that keep every total.
fn ten_players(seed: u64) -> Tournament {
    let mut made = [[2; 10]; 10];
    for (winner, loser) in [(2, 0), (4, 1), (6, 4), (7, 6), (8, 7), (9, 8)] {
        made[loser][winner] = 0;
    }
    // That leaves 8 7 8 6 5 4 3 2 1 1; one more upset gives the printed totals.
    made[2][4] = 0;
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..200 {
        let mut three = [0; 3].map(|_| random.usize(..10));
        three.sort_unstable();
        let [a, b, c] = three;
        if a < b && b < c && made[a][b] > 0 && made[b][c] > 0 && made[a][c] < 2 {
            made[a][b] -= 1;
            made[b][c] -= 1;
            made[a][c] += 1;
        }
    }
    all_play_all(&[2600, 2500, 0, 2400, 0, 2150, 2300, 0, 0, 2300], |a, b| made[a][b])
}

#[test]
fn the_round_robin_of_2012_to_the_digit_on_any_crosstable() {
    let expected = [
        "8.0 7.36 20 +12.8",
        "7.0 6.48 20 +10.4",
        "7.0 2423",
        "6.0 5.40 20 +12.0",
        "6.0 2393",
        "4.0 2.55 30 +43.5",
        "3.0 4.21 30 -36.3",
        "2.0 2144",
        "1.0 2006",
        "1.0 4.21 30 -96.3",
    ];
    let line = |row: &Row| match row.change {
        Some(change) => {
            format!("{} {} {} {:+}", row.score, change.expected, change.k, change.points)
        }
        None => format!("{} {}", row.score, cell(row.first_rating)),
    };
    for seed in 0..20 {
        let ratings = Ratings::of(&ten_players(seed), &of_2012());
        assert_eq!(ratings.rows().iter().map(line).collect::<Vec<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn both_passes_are_shown() {
    let tournament = ten_players(0);
    let passes = Ratings::of(&tournament, &of_2012()).passes(&tournament).unwrap().to_string();
    let table = "
  Unrated player  Score  First Ru  Excess    Rc  Final Ru
  Player 3 (3)      7.0      2423       0  2348      2423
  Player 5 (5)      6.0      2393       0  2348      2393
  Player 8 (8)      2.0      2150      50  2342      2144
  Player 9 (9)      1.0      2032     236  2322      2006
";
    assert!(passes.contains("Rar is 2375 and their mean dpa is 29.5."), "{passes}");
    assert!(passes.contains("= 2348.") && passes.ends_with(table), "{passes}");
}

#[test]
fn in_2012_a_pointless_newcomer_is_left_out_and_an_unplayed_game_makes_a_swiss() {
    let ratings = [2200, 2200, 2200, 2200, 0, 0];
    let tournament = all_play_all(&ratings, |_, b| if b == 5 { 2 } else { 1 });
    let rated = Ratings::of(&tournament, &of_2012());
    assert_eq!(rated.rows().iter().map(|row| row.games).collect::<Vec<_>>(), [4, 4, 4, 4, 4, 0]);
    assert_eq!(rated.rows()[4].first_rating, Rating::new(2200));
    let unfinished = all_play_all(&ratings, |a, _| if a == 4 { 3 } else { 1 });
    let rated = Ratings::of(&unfinished, &of_2012());
    assert_eq!(rated.rows()[0].games, 3);
    assert!(rated.explain(&unfinished, FIRST).to_string().contains("rated as a Swiss"));
}

#[test]
fn the_working_shows_each_game() {
    let tournament = one_player(2000, "2100:1 1500:= 0:1");
    let expected = "\
Player 1 (1), rated 2000
  Round  Opponent      Rating  Result  Difference  Expected  Note
      1  Player 2 (2)    2100  win           -100      0.36
      2  Player 3 (3)    1500  draw          +400      0.92  difference capped
      3  Player 4 (4)          win                           opponent unrated
K is 20: taking it that 30 games have been rated and 2400 was never reached.
Change: 20 × (1.5 - 1.28) = +4.4.
With no other event this month, the new rating is 2004.
Performance: 1.5 in 2 games is 75%, worth +193 on an average of 1800: 1993.
";
    let working = Ratings::of(&tournament, &Rules::default()).explain(&tournament, FIRST);
    assert_eq!(working.to_string(), expected);
}

#[test]
fn a_round_robin_of_teams_is_not_rated_as_one_of_players() {
    use crate::working::fixtures::{LEAGUE, team_event};

    let rounds = ["1-4:1= 2-3:==", "4-3:== 1-2:=0", "2-4:1= 3-1:=="];
    let mut games = team_event(LEAGUE, 4, 2, &rounds).games;
    games.players[0].rating = None;
    let ratings = Ratings::of(&games, &of_2012());
    assert_eq!((ratings.passes(&games), ratings.rows()[0].games), (None, 3));
    // The rated count only their games against the rated, as in a Swiss.
    assert_eq!(ratings.rows()[3].games, 2);
}
