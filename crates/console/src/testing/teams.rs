//! A Swiss for seven teams of four boards. Player `10 * t + p` has place `p` in the squad of team `t`.

use flagfall_model::{
    Draft, Game, GameId, Pairing, Play, Player, PlayerId, Preset, Records, Round, RoundId, Section,
    SectionId, Stage, Team, TeamBoard, TeamDraft, TeamId, TeamList, TeamMatch, TeamPlay,
};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{PlayerDetails, SectionSettings, teams_action};
use flagfall_rules::Award;

use super::{app_of, press, score};
use crate::app::{App, Job};

const TEAMS: [&str; 7] = [
    "Rook Club",
    "Pawn Stars",
    "Knight Owls",
    "Bishops of the Long Diagonal",
    "Queens Park",
    "Kings Cross",
    "Zugzwang",
];
const GIVEN_NAMES: [&str; 5] = ["Ada", "Bo", "Cem", "Dana", "Eli"];
const LEAGUE: SectionId = SectionId(1);

/// The teams, before round 1.
pub(crate) fn entered() -> Records {
    let mut records = Records::default();
    let settings = SectionSettings { name: "Teams".into(), ..Preset::TeamSwiss.settings() };
    let mut section = Section::new(LEAGUE, settings.into());
    for (name, number) in TEAMS.into_iter().zip(1..) {
        let mut team = Team::new(TeamId(number), LEAGUE);
        team.details.name = name.into();
        for (given, place) in GIVEN_NAMES.into_iter().zip(1..) {
            let name = format!("{}, {given}", name.split(' ').next().unwrap());
            let details = PlayerDetails {
                name,
                rating: 2400 - 50 * number - 20 * place,
                ..Default::default()
            };
            let id = PlayerId(10 * number + place);
            records.players.put(Player::new(id, LEAGUE, details.into()));
            team.squad.push(id);
        }
        section.start_list.extend(&team.squad);
        records.teams.put(team);
    }
    section.team_list =
        TeamList { teams: (1..=7).map(TeamId).collect(), ..Default::default() }.into();
    records.sections.put(section);
    records
}

fn in_round_1(stage: Stage) -> Records {
    let mut records = entered();
    records.rounds.put(Round {
        id: RoundId(1),
        revision: 0,
        section: LEAGUE,
        number: 1,
        amendments: 0,
        stage,
    });
    records
}

fn teams_of(number: u32) -> [TeamId; 2] {
    [TeamId(2 * number - 1), TeamId(2 * number)]
}

/// 1-2, 3-4 and 5-6, with the bye for 7.
pub(crate) fn drafted() -> Records {
    let matches = (1..=3).map(|number| teams_of(number).into()).collect();
    let teams = TeamDraft { matches, bye: Some(TeamId(7)), ..Default::default() };
    in_round_1(Stage::Draft(Draft { teams, ..Default::default() }))
}

/// The same matches, of which the last is postponed. Only team 1 has handed in a line-up.
pub(crate) fn published() -> Records {
    let of = |number| TeamMatch {
        first_table: (number < 3).then_some(4 * number - 3),
        ..TeamMatch::new(number, teams_of(number).into())
    };
    let teams =
        TeamPlay { matches: (1..=3).map(of).collect(), bye: Some(TeamId(7)), ..Default::default() };
    let mut records = in_round_1(Stage::Published(Play { teams, ..Default::default() }));
    let line_up = [11, 13, 14, 15].map(PlayerId::optional).into();
    records.teams.get_mut(TeamId(1)).unwrap().line_ups.insert(1, line_up);
    records
}

/// A game's id is its running number. Team 4 has left board 2 empty, so there is no game 6.
pub(crate) fn in_play() -> Records {
    let mut records = published();
    for running in 1..=8 {
        let (number, board) = ((running - 1) / 4 + 1, (running - 1) % 4 + 1);
        let [first, second] = teams_of(number).map(|team| PlayerId(10 * team.0 + board));
        let players = [Some(first), Some(second).filter(|_| running != 6)];
        team_match(&mut records, number).boards.push(TeamBoard { players, scored: None });
        let (white, black) = if board % 2 == 1 { (first, second) } else { (second, first) };
        let pairing = Pairing { white, black, table: Some(running) };
        if running != 6 {
            records.games.put(Game::new(GameId(running), (LEAGUE, 1), running, pairing, None));
        }
    }
    records.rounds.get_mut(RoundId(1)).unwrap().move_to(Stage::Started);
    records.regroup(RoundId(1), (1..=8).map(GameId));
    records
}

/// Match 1 has ended 1 ½ 0 1 for the team that is named first.
pub(crate) fn half_played() -> Records {
    let mut records = in_play();
    for (result, id) in
        [Award::WhiteWins, Award::Draw, Award::BlackWins, Award::BlackWins].into_iter().zip(1..)
    {
        score(&mut records, id, result);
    }
    records
}

pub(crate) fn team_match(records: &mut Records, number: u32) -> &mut TeamMatch {
    let play = records.rounds.get_mut(RoundId(1)).unwrap().play_mut().unwrap();
    &mut play.teams.matches[number as usize - 1]
}

pub(crate) fn after(records: Records, keys: &str) -> App {
    let mut app = app_of(records);
    press(&mut app, keys);
    app
}

/// What a job that is no verb sends.
pub(crate) fn action(job: &Job) -> teams_action::Action {
    let Ok(Action::Teams(group)) = job.task.action() else { panic!("{:?}", job.task) };
    group.action.unwrap()
}
