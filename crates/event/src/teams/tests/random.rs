//! Commands in any order, sensible or not, must leave matches and games in step.

use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::testing::CHIEF;

const TEAMS: u32 = 6;
/// The revision at which the teams are entered, which is not undone.
const SET_UP: u64 = 4;

fn any_action(rng: &mut Rng, event: &Event) -> Action {
    let latest = event.state().rounds_published(OPEN);
    let (round, number) = (latest.saturating_sub(rng.u32(0..6) / 5), rng.u32(0..=4));
    let [team, other] = [(); 2].map(|()| rng.u32(1..=TEAMS + 1));
    let anyone = player(team, rng.u32(1..=5));
    match rng.u32(0..24) {
        0..=3 => event.next_step().action(OPEN).unwrap_or_else(|| {
            Action::PairRound(PairRound {
                section: 1,
                round: latest + 1,
                unfinished_as_draws: true,
                constraints: None,
            })
        }),
        4..=6 => {
            let boards: String =
                (0..4).map(|_| rng.choice("1=0-.".chars().collect::<Vec<_>>()).unwrap()).collect();
            results(round, number, &boards).into()
        }
        7 | 8 => {
            let mut places = [0, 1, 2, 3, 4, 5];
            rng.shuffle(&mut places);
            line_up(team, round + rng.u32(0..2), &places[..4]).into()
        }
        9 => forfeit(round, number, [rng.bool(), rng.bool()]).into(),
        10 | 11 => record_matches(round, &[[team, other]]).into(),
        12 => Teams::PostponeMatch(PostponeMatch {
            of: the_match(round, number),
            date: String::new(),
        })
        .into(),
        13 => Teams::PlayMatch(PlayMatch { of: the_match(round, number), ..Default::default() })
            .into(),
        14 => set_withdrawn(team, rng.bool()).into(),
        15 => Teams::DeclareIneligible(DeclareIneligible { player: anyone, round: 0 }).into(),
        16 => rng.choice([withdraw(anyone), bring_back(anyone), remove(anyone)]).unwrap(),
        17 => rng
            .choice([enter_teams([usual_entrant(TEAMS + 1)]), Teams::RemoveTeam(team)])
            .unwrap()
            .into(),
        18 => rng.choice([retract(round), close(round), start(round)]).unwrap(),
        19 => Teams::SetBye(SetTeamBye { team, round: round + rng.u32(0..2), kind: rng.i32(0..4) })
            .into(),
        20 => played(round, player(team, 1), player(other, 1)),
        _ => undo_revision(event.revision().saturating_sub(rng.u64(0..10)).max(SET_UP + 1)),
    }
}

fn assert_in_step(event: &Event, step: &str) {
    let records = &event.state().records;
    let section = event.state().section(OPEN).unwrap();
    assert_eq!(section.team_list.teams.len(), records.teams.len(), "{step}");
    assert!(
        records
            .teams
            .iter()
            .flat_map(|team| &team.squad)
            .all(|&id| records.players.get(id).is_some()),
        "{step}"
    );
    let mut games = 0;
    for round in records.published_rounds(OPEN) {
        let mut teams = HashSet::new();
        let mut paired =
            round.team_matches().iter().flat_map(|of| of.teams).chain(round.team_bye());
        assert!(
            paired.all(|team| teams.insert(team) && records.teams.get(team).is_some()),
            "{step}"
        );
        assert!(!round.is_closed() || records.is_complete(round), "{step}");
        for (of, board) in round
            .team_matches()
            .iter()
            .flat_map(|of| records.boards_of(round, of).into_iter().map(move |it| (of, it)))
        {
            let seated: HashSet<_> = board.players.into_iter().flatten().collect();
            let playing: HashSet<_> =
                board.game.into_iter().flat_map(|game| game.players()).collect();
            assert!(
                if seated.len() == 2 { seated == playing } else { playing.is_empty() },
                "{step}"
            );
            for (seat, team) in board.players.into_iter().zip(of.teams) {
                assert!(
                    seat.is_none_or(|id| records.teams.get(team).unwrap().squad.contains(&id)),
                    "{step}"
                );
            }
            games += usize::from(board.game.is_some());
        }
    }
    assert_eq!(games, records.games.len(), "{step}");
    assert_eq!(event.table().rows().len(), records.teams.len(), "{step}");
}

#[test]
fn any_commands_leave_matches_and_games_in_step_and_replay_alike() {
    let mut carried_out = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut event =
            Event::with_teams(if seed % 3 == 0 { league() } else { team_swiss() }, TEAMS);

        for _ in 0..150 {
            let action = any_action(&mut rng, &event);

            if let Ok(told) = event.send(CHIEF, action, "a test") {
                carried_out += 1;
                assert_in_step(&event, &format!("seed {seed}: {}", told.text()));
            }
        }
        let facts = event.team_facts();
        event.replay();
        assert!(event.team_facts() == facts, "seed {seed}");
    }
    assert!(carried_out > 1_000, "{carried_out}");
}
