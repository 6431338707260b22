use super::*;
use crate::working::crosstable::one_player;
use crate::{Score, Sex, Title};

/// One class: two norms of 7 games at a performance of 1000, and a rating of 900.
fn scheme() -> Scheme {
    let class = Class {
        name: "Expert".into(),
        norms: 2,
        games: 7,
        performance: BySex { open: Some(1000), women: None },
        national_rating: BySex { open: Some(900), women: Some(800) },
        titles: vec![Title::Fm],
        ..Class::default()
    };
    Scheme {
        start: 400,
        fide_offset: Some(-1000),
        minimum_score: Some((Score::from_hundredths(350), 11)),
        forfeit_voids: true,
        drop_wins: true,
        claim_early: true,
        last_forfeit_counts: true,
        surplus_adds_games: true,
        classes: vec![class],
        ..Scheme::default()
    }
}

fn event(results: &str) -> Tournament {
    let game = |result| if result == 'w' { "0:1 ".to_owned() } else { format!("2000:{result} ") };
    one_player(2000, &results.chars().map(game).collect::<String>())
}

fn row(tournament: &Tournament, rules: &Rules) -> Row {
    Classification::of(tournament, rules).rows()[0].clone()
}

fn status(tournament: &Tournament, scheme: Scheme) -> String {
    row(tournament, &Rules::new(scheme)).norms[0].1.to_string()
}

#[test]
fn each_concession_is_a_setting() {
    type Withdrawal = fn(&mut Scheme);
    let cases: [(&str, Withdrawal); 3] = [
        ("=======00", |scheme| scheme.claim_early = false),
        ("ww=======", |scheme| scheme.drop_wins = false),
        ("1=====+", |scheme| scheme.last_forfeit_counts = false),
    ];
    for (results, withdraw) in cases {
        let mut strict = scheme();
        withdraw(&mut strict);
        // A win over a beginner is then worth less than it takes off the average.
        let mut rules = [scheme(), strict].map(Rules::new);
        rules.iter_mut().for_each(|rules| rules.scheme.start = 1);
        let made =
            rules.map(|rules| matches!(row(&event(results), &rules).norms[0].1, Status::Made(_)));
        assert_eq!(made, [true, false], "{results}");
    }
}

#[test]
fn a_forfeit_loss_voids_a_norm_unless_excused() {
    let tournament = event("-1111111");
    assert!(status(&tournament, scheme()).contains("without an excuse"));
    let mut rules = Rules::new(scheme());
    rules.records.insert(PlayerIndex(0), Record { excused: true, ..Record::default() });
    assert!(
        matches!(&row(&tournament, &rules).norms[0].1, Status::Made(norm) if norm.length == 10)
    );
}

#[test]
fn what_the_scheme_lacks_is_not_guessed() {
    let mut partial = scheme();
    partial.classes[0].women_missing = true;
    let mut tournament = event("======0");
    assert!(status(&tournament, partial.clone()).ends_with("where 3.5 is needed"));
    tournament.players[0].sex = Some(Sex::Female);
    assert!(status(&tournament, partial.clone()).starts_with("undecided"));
    partial.classes[0].performance.open = None;
    assert!(status(&event("1111111"), partial.clone()).starts_with("undecided"));
    assert_eq!(status(&event("====000"), partial), "no norm: 2.0 of 7 is under 2.5");
}

#[test]
fn clubs_are_checked_where_known_and_otherwise_left_to_confirm() {
    let mut scheme = scheme();
    (scheme.classes[0].clubs, scheme.classes[0].most_from_one_club) = (Some(3), Some(50));
    let with = |clubs: &str| {
        let mut tournament = event("=======");
        let players = tournament.players.iter_mut().zip(clubs.chars());
        players.for_each(|(player, club)| player.club = club.into());
        status(&tournament, scheme.clone())
    };
    assert_eq!(with("AAaaBBCC"), "made with 3.5 of 7, where 3.5 was needed");
    assert_eq!(with("AAAAABCC"), "no norm: it takes at most 50% from one club");
    assert_eq!(with("AAAABBBB"), "no norm: it takes players from 3 clubs");
    assert!(with("AAAABBC ").ends_with("to confirm: at most 50% from one club"));
}

#[test]
fn a_class_takes_its_norms_and_its_rating_or_a_title() {
    let mut tournament = event("1111111");
    let mut rules = Rules::new(scheme());
    assert_eq!(row(&tournament, &rules).final_class, None);
    let record = Record { norms: vec![(0, 7)], rating: Rating::new(850), ..Record::default() };
    rules.records.insert(PlayerIndex(0), record);
    assert_eq!(row(&tournament, &rules).final_class, None);
    rules.scheme.k = Some(20);
    let updated = row(&tournament, &rules);
    assert_eq!(
        (updated.new_rating, updated.class, updated.final_class),
        (Some(948), None, Some(0))
    );
    let working = Classification::of(&tournament, &rules).explain(&tournament, PlayerIndex(0));
    assert!(working.to_string().contains("20 × (7.0 - 2.10) = +98.0"), "{working}");
    tournament.players[0].title = Some(Title::Fm);
    assert_eq!(row(&tournament, &Rules::new(scheme())).class, Some(0));
}
