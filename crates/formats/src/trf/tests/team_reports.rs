//! Writing team events.

use BoardResult::{ForfeitLoss, ForfeitWin, Played};
use fastrand::Rng;
use flagfall_pairing::teams::*;
use flagfall_pairing::{Outcome, Player};

use super::teams::{league, teams_of};
use super::*;

const EDITIONS: [Edition; 2] = [Edition::Trf2026, Edition::Trf16];
const RESULTS: [[BoardResult; 2]; 7] = [
    [Played(Outcome::Win), Played(Outcome::Loss)],
    [Played(Outcome::Loss), Played(Outcome::Win)],
    [Played(Outcome::Draw), Played(Outcome::Draw)],
    [Played(Outcome::Draw), Played(Outcome::Loss)],
    [ForfeitWin, ForfeitLoss],
    [ForfeitLoss, ForfeitWin],
    [ForfeitLoss, ForfeitLoss],
];

fn halves(rng: &mut Rng, range: std::ops::Range<i32>) -> Score {
    Score::from_hundredths(50 * rng.i32(range))
}

fn some_points(rng: &mut Rng) -> Points {
    Points { matches: halves(rng, 1..5), games: halves(rng, 0..5) }
}

/// An event in which everything happens that the model can hold.
fn random_event(rng: &mut Rng) -> TeamTournament {
    let systems = [
        TeamSystem::default(),
        TeamSystem::Swiss(SwissRules {
            primary: Measure::GamePoints,
            uses_secondary: false,
            preferences: Preferences::None,
        }),
        TeamSystem::Olympiad(RankKey::SonnebornBerger),
        TeamSystem::RoundRobin { cycles: 2, swaps_last_rounds: rng.bool() },
        TeamSystem::Scheveningen { cycles: rng.u32(1..4) },
        TeamSystem::Fixtures,
    ];
    let mut event = TeamTournament { system: rng.choice(systems).unwrap(), ..Default::default() };
    event.colours = (0..rng.usize(1..5))
        .map(|_| if rng.bool() { Colour::White } else { Colour::Black })
        .collect();
    event.scoring.needs_half_the_boards = rng.bool();
    event.scoring.forfeit_loss = halves(rng, -1..1);
    event.scoring.pairing_bye =
        [None, Some(some_points(rng)), Some(event.bye_points(Bye::Half))][rng.usize(..3)];
    event.games.scoring.forfeit_loss = halves(rng, -1..1);
    let rounds = rng.usize(..4);
    for number in (1..).step_by(rng.usize(1..3)).take(rng.usize(2..8)) {
        let players = &mut event.games.players;
        let squad = (players.len()..).take(rng.usize(..7)).map(PlayerIndex).collect::<Vec<_>>();
        let rounds = vec![Entry::Bye(Bye::Zero); rounds];
        players.extend(squad.iter().map(|it| Player {
            start_number: it.0 as u32 + 1,
            rounds: rounds.clone(),
            ..Player::default()
        }));
        let name = rng
            .choice(["Rooks", "Πύργοι", "The Longest Name That Any Team Ever Had"])
            .unwrap()
            .into();
        event.teams.push(Team {
            number,
            name,
            short_name: "ROOKS2".into(),
            squad,
            ..Team::default()
        });
    }
    let start_number = event.games.players.len() as u32 + 1;
    let outsider =
        Player { start_number, rounds: vec![Entry::Bye(Bye::Zero); rounds], ..Player::default() };
    event.games.players.extend(rng.bool().then_some(outsider));
    for round in 1..=rounds {
        let mut order: Vec<_> = event.indices().collect();
        rng.shuffle(&mut order);
        if let Some(team) = order.pop_if(|_| rng.bool()) {
            event.teams[team.0]
                .byes
                .extend(rng.choice([Bye::Full, Bye::Half, Bye::Zero]).map(|bye| (round, bye)));
        }
        let (pairs, bye) = order.as_chunks();
        let matches =
            pairs.iter().map(|&teams| random_match(&mut event, round, teams, rng)).collect();
        event.rounds.push(TeamRound { matches, bye: bye.first().copied().filter(|_| rng.bool()) });
        let points = Points::default() - some_points(rng);
        event.adjustments.extend(rng.bool().then_some(TeamAdjustment {
            team: order[0],
            round,
            points,
        }));
    }
    event.teams[0].byes.insert(rounds + 1, Bye::Half);
    let (first, second) = (TeamIndex(0), TeamIndex(1));
    event.acceleration.push(TeamVirtualPoints {
        points: some_points(rng),
        rounds: 1..=2,
        teams: first..=second,
    });
    event.bans.push(TeamBan { rounds: 2..=3, teams: vec![second, first] });
    event
}

fn random_match(
    event: &mut TeamTournament,
    round: usize,
    teams: [TeamIndex; 2],
    rng: &mut Rng,
) -> TeamMatch {
    let mut squads = teams.map(|team| event[team].squad.clone());
    for squad in &mut squads {
        squad.reverse();
        match rng.u8(..6) {
            0 => squad.clear(),
            1 => rng.shuffle(squad),
            _ => {}
        }
    }
    let (is_ahead, forfeit) =
        (rng.u8(..6) == 0, (rng.u8(..6) == 0).then(|| RESULTS[rng.usize(4..7)]));
    let board = |due: Colour| {
        let players = squads.each_mut().map(|squad| squad.pop().filter(|_| rng.u8(..8) > 0));
        let colour = if rng.u8(..8) == 0 { !due } else { due };
        let mut result = forfeit.or(rng.choice(RESULTS)).filter(|_| !is_ahead && rng.u8(..9) > 0);
        if let [Some(one), Some(other)] = players {
            for (side, own, opponent, colour) in [(0, one, other, colour), (1, other, one, !colour)]
            {
                event.games.players[own.0].rounds[round - 1] = match result.map(|it| it[side]) {
                    None => Entry::Pending { opponent, colour },
                    Some(Played(outcome)) => {
                        Entry::Played { opponent, colour, outcome, rated: true }
                    }
                    Some(it) => {
                        Entry::Forfeit { opponent, colour: Some(colour), won: it == ForfeitWin }
                    }
                };
            }
            result = if rng.u8(..8) == 0 { rng.choice(RESULTS) } else { result };
        } else if result.is_some() {
            result = forfeit
                .or(Some(players.map(|it| if it.is_some() { ForfeitWin } else { ForfeitLoss })));
        }
        Board { players, colour, result }
    };
    let colours = event.colours.clone();
    TeamMatch { teams, boards: colours.into_iter().map(board).collect() }
}

#[test]
fn any_team_event_comes_back_equal() {
    for seed in 0..crate::mangle::cases(1500) {
        let trf = Trf::from(random_event(&mut Rng::with_seed(seed)));
        for edition in EDITIONS {
            let text = write(&trf, edition).unwrap();
            let again = read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                (&again.teams, &again.warnings[..]),
                (&trf.teams, &[][..]),
                "seed {seed}\n{text}"
            );
        }
    }
}

#[test]
fn a_reader_of_no_comments_gets_the_same_totals_and_games() {
    for seed in 0..crate::mangle::cases(300) {
        let mut event = random_event(&mut Rng::with_seed(seed));
        event.games.scoring.forfeit_loss = Score::ZERO;
        let text = write(&Trf::from(event.clone()), Edition::Trf2026).unwrap();
        let kept =
            text.lines().filter(|line| !line.starts_with("###") || line.starts_with("### Matches"));
        let plain = teams_of(&kept.collect::<Vec<_>>().join("\n"));
        let rounds = event.rounds.len();
        assert_eq!(
            (plain.totals(rounds), &plain.games),
            (event.totals(rounds), &event.games),
            "{text}"
        );
    }
}

#[test]
fn an_ineligible_players_game_is_rated_as_played_and_scored_as_lost() {
    let mut event = teams_of(&league(""));
    event.rounds[0].matches[0].boards[0].result = Some([ForfeitLoss, ForfeitWin]);
    let text =
        write(&Trf { team_ranks: vec![5, 1, 2, 4, 3], ..Trf::from(event) }, Edition::Trf2026)
            .unwrap();
    for line in [
        "   5 w 1\r\n",
        "\n310   1 Team 1                                   2000    0.0    0.5   5     1    2   11\r\n",
        "\n299    -2.0  -1.0    1    1\r\n299     2.0   1.0    1    3\r\n",
        "\n320  1.0  1.0   5\r\n",
        "\n802   1          0.0    0.5   3 w  0.5\r\n",
        "\n### Board as scored: round 1 team 1 board 1 players 1 5 colour w results - +\r\n",
    ] {
        assert!(text.contains(line), "{line:?} in {text}");
    }
}

#[test]
fn trf_16_has_only_old_team_records() {
    let text = write(&parsed(&league("")), Edition::Trf16).unwrap();
    assert!(text.contains("\n013 Team 1                             1    2   11\r\n"), "{text}");
    assert!(text.lines().all(|line| !line.starts_with(['2', '3', '8'])), "{text}");
}

const DECIDED: &str = "### Teams withdrawn: 5\n### Play-off of teams, best first: 2 1\n\
    ### Lots of teams, best first: 4 3\n### Captain of team: 2 Example, Zoë\n### Club of team: 2 Riverside: East\n\
    ### Fixtures: round 1 1-3 4-2 bye 5\n### Fixtures: round 2\n### Fixtures: round 3 5-1\n\
    ### Teams that left early stay in the ranks: yes\n\
    ### Matches: round 1 4-2 1-3 bye 5\n### A win needs more than half the boards: yes\n\
    ### Board as scored: round 1 team 1 board 1 players 1 5 colour w results - +\n";

#[test]
fn decisions_about_teams_come_back() {
    let trf = parsed(&league(DECIDED));
    let decisions = &trf.decisions;
    assert_eq!(
        (&*decisions.captains[&TeamIndex(1)], &*decisions.team_clubs[&TeamIndex(1)]),
        ("Example, Zoë", "Riverside: East")
    );
    assert_eq!(
        [&decisions.withdrawn_teams, &decisions.team_play_off, &decisions.team_lots]
            .map(|it| it[0].0),
        [4, 1, 3]
    );
    assert_eq!(decisions.fixtures.iter().map(|it| it.matches.len()).collect::<Vec<_>>(), [2, 0, 1]);
    for edition in EDITIONS {
        assert_eq!(parsed(&write(&trf, edition).unwrap()).decisions, trf.decisions);
    }
}

#[test]
fn a_comment_that_the_games_contradict_is_passed_over() {
    for stale in [
        "### Matches: round 1 1-2 3-4",
        "### Board as scored: round 1 team 1 board 1 players 11 5 colour w open",
    ] {
        let trf = parsed(&league(stale));
        assert_eq!((trf.teams, trf.warnings.len()), (Some(teams_of(&league(""))), 1), "{stale}");
    }
}

#[test]
fn any_mangled_team_file_that_reads_is_written_in_a_form_that_stays() {
    let more = "330 -+   2   1   2\n300   2   3   4    6 0000\n240 H   2    5\n250  1.0        1   2    1    2\n\
                260   1   3    1    2\n299    -1.0  -0.5    2    2\n362 TW 3.0   TD 1.0\n";
    for original in [league(more), league(DECIDED)] {
        for bytes in crate::mangle::variations(original.as_bytes(), 1500) {
            let Ok(trf) = read(&bytes) else { continue };
            let fault = EDITIONS.into_iter().find_map(|edition| drift(&trf, edition));
            assert_eq!(fault, None, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

fn games_in(trf: &Trf) -> Vec<(usize, PlayerIndex, Entry)> {
    let all = trf.tournament.indices().flat_map(|player| {
        (1..).zip(&trf.tournament[player].rounds).map(move |(round, &entry)| (round, player, entry))
    });
    all.filter(|game| game.2 != Entry::Bye(Bye::Zero)).collect()
}

#[test]
fn two_months_send_each_game_once() {
    for seed in 0..crate::mangle::cases(200) {
        let event = random_event(&mut Rng::with_seed(seed));
        for whole in [Trf::from(event.games.clone()), Trf::from(event)] {
            let month = |first: bool| {
                let mut part = whole.clone();
                part.keep_games(|round, white| (round == 1 || white.0 % 3 == 0) == first);
                games_in(&parsed(&write(&part, Edition::Trf2026).unwrap()))
            };
            let mut sent = [month(true), month(false)].concat();
            sent.sort_by_key(|&(round, player, _)| (player, round));
            assert_eq!(sent, games_in(&whole), "seed {seed}");
        }
    }
}

#[test]
fn a_team_report_needs_finished_matches_but_no_id_of_a_reserve_who_never_played() {
    let heading = "012 Cup\n022 Riverside\n032 NZL\n042 2027/01/09\n052 2027/02/09\n102 Arbiter\n222 5400+30\n132 27/01/09\n";
    let mut event = parsed(&league(heading));
    let games = &mut event.teams.as_mut().unwrap().games;
    games.players.iter_mut().zip(1..=8).for_each(|(player, id)| player.fide_id = Some(id));
    event.tournament = games.clone();
    let rejections = |trf: &Trf| -> Vec<_> {
        objections(trf, Edition::Trf2026)
            .into_iter()
            .filter(|it| it.rejects)
            .map(|it| it.message)
            .collect()
    };
    assert_eq!(rejections(&event), [""; 0]);
    event.teams.as_mut().unwrap().rounds[0].matches[1].boards[0].result = None;
    assert_eq!(rejections(&event), ["round 1 is not finished between teams 4-2"]);
}
