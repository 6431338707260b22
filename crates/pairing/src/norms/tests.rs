use super::*;
use crate::teams::{TeamSystem, TeamTournament};
use crate::working::crosstable::{all_play_all, one_player};
use crate::working::fixtures::{LEAGUE, team_event};
use crate::{Entry, Player, Rating, Sex};

/// A Romanian candidate whose opponents are grandmasters from three other federations.
fn candidate(games: &str) -> Tournament {
    cosmopolitan(one_player(2400, games))
}

fn cosmopolitan(mut tournament: Tournament) -> Tournament {
    for (index, player) in tournament.players.iter_mut().enumerate() {
        player.federation =
            if index == 0 { "ROU" } else { ["IRI", "NOR", "PER"][index % 3] }.into();
        player.title = (index > 0).then_some(Title::Gm);
    }
    tournament
}

/// Games against one rating, a result a character.
fn games(rating: u16, results: &str) -> String {
    results.chars().map(|result| format!("{rating}:{result} ")).collect()
}

fn status(tournament: &Tournament, rules: &Rules, title: Title) -> Status {
    let norms = Norms::of(tournament, rules);
    let mut verdicts = norms.verdicts().iter();
    let status = &verdicts.find(|v| v.player.0 == 0 && v.title == title).unwrap().status;
    assert!(norms.explain(tournament, PlayerIndex(0)).to_string().contains(&status.to_string()));
    status.clone()
}

fn gm(tournament: &Tournament) -> String {
    status(tournament, &Rules::default(), Title::Gm).to_string()
}

fn norm(tournament: &Tournament) -> Norm {
    match status(tournament, &Rules::default(), Title::Gm) {
        Status::Made(norm) => norm,
        other => panic!("{other}"),
    }
}

#[test]
fn the_lowest_average_for_each_score_of_nine() {
    let lowest = [2380, 2434, 2475, 2520, 2557, 2600, 2643, 2680];
    let titles = [(Title::Gm, 0), (Title::Im, 150), (Title::Wgm, 200), (Title::Wim, 350)];
    for (half_points, average) in (7..=14).rev().zip(lowest) {
        let results = format!("{:0<9}", "1".repeat(half_points / 2) + &"=".repeat(half_points % 2));
        for ((title, less), short) in titles.into_iter().flat_map(|t| [(t, 0), (t, 1)]) {
            let mut tournament = candidate(&games(average - less - short, &results));
            tournament.players[0].sex = Some(Sex::Female);
            let made = matches!(status(&tournament, &Rules::default(), title), Status::Made(_));
            assert_eq!(made, short == 0, "{title} with {results} against {average}");
        }
    }
    assert_eq!(gm(&candidate(&games(2800, "111000000"))), "no norm: 3.0 points, of 3.5 needed");
}

#[test]
fn only_one_opponent_is_raised_to_the_floor() {
    assert_eq!(norm(&candidate(&("0:1 ".to_owned() + &games(2470, "1111===0")))).average, 2440);
    let two = candidate(&("0:1 2100:1 ".to_owned() + &games(2440, "1111111")));
    assert_eq!(gm(&two), "no norm: the opponents average 2376, of 2380 needed");
}

#[test]
fn each_condition_on_the_mix() {
    let with = |titles: &str, federations: &str| {
        let mut tournament = candidate(&games(2600, "========="));
        let opponents = titles.split(' ').zip(federations.split(' '));
        for (player, (title, federation)) in tournament.players[1..].iter_mut().zip(opponents) {
            (player.title, player.federation) = (Title::from_code(title), federation.into());
        }
        gm(&tournament)
    };
    let (titles, spread) = ("g g g f wf - - - -", "ROU ROU ROU ROU ROU NOR NOR NOR PER");
    let cases = [
        (titles, spread, "made"),
        ("g g g f c wc - - -", spread, "titled opponents: 4"),
        ("g g m m m m m m m", spread, "this title or a higher: 2"),
        (titles, "ROU ROU ROU ROU ROU ROU NOR NOR PER", "the own federation: 6"),
        (titles, "NOR NOR NOR NOR NOR NOR NOR ROU PER", "one other federation: 7"),
        (titles, "ROU ROU ROU ROU NOR NOR NOR FID FID", "other federations: 1"),
        (titles, "ROU ROU ROU ROU NOR NOR NOR PER NON", "8 games counted"),
    ];
    for (titles, federations, expected) in cases {
        let verdict = with(titles, federations);
        assert!(verdict.contains(expected), "{titles}, {federations}: {verdict}");
    }
}

#[test]
fn wins_and_late_games_may_be_dropped() {
    let weak_first = candidate(&("1500:1 1500:1 ".to_owned() + &games(2600, "=========")));
    assert_eq!(norm(&weak_first).rounds, [3, 4, 5, 6, 7, 8, 9, 10, 11]);
    let collapse = candidate(&games(2600, "=========00"));
    assert_eq!(norm(&collapse).rounds, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert!(gm(&candidate(&games(2600, "00========="))).starts_with("no norm"));
}

#[test]
fn the_win_to_drop_need_not_be_the_lowest() {
    // Seven opponents are Norwegians: only dropping the stronger win mends that.
    let mut tournament = candidate(&("2500:1 2700:1 ".to_owned() + &games(2600, "========")));
    let federations = ["PER", "NOR", "NOR", "NOR", "NOR", "NOR", "NOR", "NOR", "IRI", "IRI"];
    for (player, federation) in tournament.players[1..].iter_mut().zip(federations) {
        player.federation = federation.into();
    }
    assert_eq!(norm(&tournament).rounds, [1, 3, 4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn surplus_points_lengthen_a_norm_up_to_thirteen_games() {
    assert_eq!(norm(&candidate(&games(2600, "111======"))).length, 10);
    assert_eq!(norm(&candidate(&games(2600, "11111111111"))).length, 13);
}

#[test]
fn unplayed_rounds() {
    let eight = games(2600, "========");
    assert_eq!(norm(&candidate(&format!("U {eight}"))).length, 9);
    assert_eq!(gm(&candidate(&format!("H {eight}"))), "no norm: 8 games counted, of 9 needed");
    // With ten rounds, only a last-round forfeit that could have been lost saves the count.
    assert_eq!(norm(&candidate(&format!("H {}", games(2600, "1=======+")))).rounds.len(), 9);
    assert!(gm(&candidate(&format!("H {eight} 2600:+"))).starts_with("no norm"));
    assert!(
        gm(&candidate(&format!("H 2600:+ {}", games(2600, "1=======")))).starts_with("no norm")
    );
}

#[test]
fn the_kind_of_event_and_its_schedule() {
    let mut national = candidate(&games(2600, "========="));
    national.players.iter_mut().for_each(|player| player.federation = "ROU".into());
    let rules = |kind, host: &str| Rules { kind, host: host.into(), ..Rules::default() };
    let made = |tournament, rules| matches!(status(tournament, &rules, Title::Gm), Status::Made(_));
    assert!(made(&national, rules(EventKind::NationalChampionship, "rou")));
    assert!(!made(&national, rules(EventKind::NationalChampionship, "NOR")));
    assert!(made(&national, rules(EventKind::Zonal, "NOR")));
    assert!(!made(&national, Rules { rounds_a_day: Some(3), ..rules(EventKind::Zonal, "") }));
    let sixty_moves = Some(Duration::from_secs(119 * 60));
    assert!(!made(&national, Rules { sixty_moves, ..rules(EventKind::Zonal, "") }));
    let approved = Rules { sixty_moves, approved_fast: true, ..rules(EventKind::Zonal, "") };
    assert!(made(&national, approved.clone()));
    assert!(!made(&national, Rules { rounds_a_day: Some(3), ..approved }));
    let seven = candidate(&games(2600, "======="));
    assert!(made(&seven, rules(EventKind::TeamChampionship, "")));
    assert!(!made(&seven, rules(EventKind::WorldCup, "")));
}

#[test]
fn twenty_regular_foreigners_lift_the_rules_on_federations() {
    let mut tournament = candidate(&games(2600, "========="));
    tournament.players.iter_mut().for_each(|player| player.federation = "ROU".into());
    tournament.players.extend((0..20).map(|index| Player {
        rating: Rating::new(2400),
        title: (index < 10).then_some(Title::Im),
        federation: ["IRI", "NOR", "PER"][index % 3].into(),
        rounds: vec![Entry::Bye(crate::Bye::Pairing); 9],
        ..Player::default()
    }));
    let rules = Rules { host: "ROU".into(), ..Rules::default() };
    assert!(matches!(status(&tournament, &rules, Title::Gm), Status::Made(norm) if norm.exempted));
    tournament.players[29].rounds[4] = Entry::Bye(crate::Bye::Half);
    assert!(matches!(status(&tournament, &rules, Title::Gm), Status::Missed(_)));
}

#[test]
fn a_round_robin_has_its_required_score_from_the_start_and_is_used_whole() {
    let mut before = cosmopolitan(all_play_all(&[2475; 10], |_, _| 3));
    assert_eq!(gm(&before), "needs 6.0 from 9 more games");
    before.players.iter_mut().for_each(|player| player.rounds.clear());
    assert_eq!(gm(&before), "needs 6.0 from 9 more games");
    before.players[1..8].iter_mut().for_each(|player| player.title = Some(Title::Im));
    assert!(gm(&before).contains("field, opponents with this title or a higher: 2"));
    let mut collapse = cosmopolitan(all_play_all(&[2600; 12], |_, _| 1));
    if let Entry::Played { outcome, .. } = &mut collapse.players[0].rounds[10] {
        *outcome = crate::Outcome::Loss;
    }
    assert_eq!(gm(&collapse), "no norm: 5.0 points, of 5.5 needed");
}

#[test]
fn what_a_candidate_still_needs() {
    let mut tournament = candidate(&games(2500, "111====0"));
    tournament.planned_rounds = Some(9);
    let unmet = Player { rating: Rating::new(2700), federation: "NOR".into(), ..Player::default() };
    tournament.players.push(unmet);
    let Status::Possible(needs) = status(&tournament, &Rules::default(), Title::Gm) else {
        panic!()
    };
    // 5.5 needs an average of 2520 and 6 needs 2475, each reached from half a point below.
    let ways: Vec<_> = needs.iter().map(|need| (need.score.to_string(), need.average)).collect();
    assert_eq!(ways, [("0.5".to_owned(), Some(2676)), ("1.0".to_owned(), Some(2271))]);
    tournament.players[3..9].iter_mut().for_each(|player| player.title = Some(Title::Im));
    assert_eq!(gm(&tournament), "no norm: no remaining results would make it");
    tournament.players[9].title = Some(Title::Gm);
    assert!(gm(&tournament).ends_with("averaging 2676, 1 with this title or a higher"));
    assert_eq!(gm(&candidate(&games(2600, "1=======?"))), "needs only to play 1 more game");
    let mut early = candidate(&games(2600, "11111"));
    early.planned_rounds = Some(9);
    assert_eq!(gm(&early), "too early to say");
}

/// Team 1 meets one new team a round, on one board. `R` is a round in which its candidate rests.
fn team_candidate(system: TeamSystem, results: &str) -> TeamTournament {
    let round = |(index, result): (usize, char)| match result {
        'R' => format!("1'-{}:=", index + 2),
        _ => format!("1-{}:{result}", index + 2),
    };
    let rounds: Vec<_> = results.chars().enumerate().map(round).collect();
    let rounds: Vec<_> = rounds.iter().map(String::as_str).collect();
    let mut event = team_event(system, rounds.len() + 1, 1, &rounds);
    event.games = cosmopolitan(event.games);
    event.games.players.iter_mut().for_each(|player| player.rating = Rating::new(2600));
    event
}

fn team_gm(event: &TeamTournament, kind: EventKind) -> String {
    let rules = Rules { kind, teams: Some(TeamEvent::of(event)), ..Rules::default() };
    status(&event.games, &rules, Title::Gm).to_string()
}

#[test]
fn a_rested_round_is_no_forfeit_but_an_empty_board_is() {
    let rested = team_candidate(TeamSystem::default(), "====R====");
    assert_eq!(team_gm(&rested, EventKind::Ordinary), "no norm: 8 games counted, of 9 needed");
    assert!(team_gm(&rested, EventKind::TeamChampionship).ends_with("counts for 8 games"));

    let mut unopposed = team_candidate(TeamSystem::default(), "====+====");
    unopposed.rounds[4].matches[0].boards[0].players[1] = None;
    unopposed.games.players[0].rounds[4] = Entry::Bye(crate::Bye::Zero);
    assert!(team_gm(&unopposed, EventKind::Ordinary).ends_with("counts for 9 games"));
}

#[test]
fn a_league_counts_every_round_and_is_no_round_robin_of_players() {
    let results = "=========00";
    assert!(
        team_gm(&team_candidate(TeamSystem::default(), results), EventKind::Ordinary)
            .starts_with("made")
    );
    let mut league = team_candidate(LEAGUE, results);
    league.games.system = crate::System::RoundRobin;
    assert_eq!(team_gm(&league, EventKind::Ordinary), "no norm: 4.5 points, of 5.5 needed");
}

#[test]
fn scheveningen_and_schiller_events_give_no_norms() {
    let refusal = "no norm: Scheveningen and Schiller events give no norms";
    let scheveningen = team_candidate(TeamSystem::Scheveningen { cycles: 1 }, "=========");
    assert_eq!(team_gm(&scheveningen, EventKind::Ordinary), refusal);

    let mut fixtures = team_event(TeamSystem::Fixtures, 2, 3, &["1-2:===", "1-2':===", "1-2:==="]);
    assert_ne!(team_gm(&fixtures, EventKind::Ordinary), refusal);
    let opponent = fixtures.teams[1].squad[2];
    fixtures.games.players[0].rounds[2] = Entry::Pending { opponent, colour: crate::Colour::White };
    assert_eq!(team_gm(&fixtures, EventKind::Ordinary), refusal);
}
