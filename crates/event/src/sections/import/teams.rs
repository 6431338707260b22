//! The teams and matches of a section that is taken over.

use std::collections::{HashMap, HashSet};

use flagfall_model::{
    Game, GameId, Pairing, Play, PlayerId, Section, Team, TeamBoard, TeamId, TeamList, TeamMatch,
    TeamPlay, convert,
};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::{
    self, ByeKind, GameResult, ImportSection, ImportedRound, SectionImported, SectionSettings,
    SquadMember, TeamEntrant,
};
use flagfall_text::message;

use super::{finish_round, id as player_id, played};
use crate::context::Context;
use crate::results::adjustments;
use crate::sections::{changes, settings};
use crate::state::State;
use crate::teams::{fixtures, squads};
use crate::{Refusal, checks, limits};

fn id(teams: &[TeamId], place: u32) -> Result<TeamId, Refusal> {
    let id = (place as usize).checked_sub(1).and_then(|index| teams.get(index));
    id.copied().ok_or_else(|| {
        Refusal::invalid(message!("there is no team {place}: the teams are 1 to {}", teams.len()))
    })
}

/// The teams at these places, each of which must be named once.
pub(super) fn ids(teams: &[TeamId], places: &[u32]) -> Result<Vec<TeamId>, Refusal> {
    let mut named = HashSet::new();
    let once = |&place: &u32| match id(teams, place)? {
        id if named.insert(id) => Ok(id),
        _ => Err(Refusal::invalid(message!("team {place} is named twice"))),
    };
    places.iter().map(once).collect()
}

/// `state`, which has the section and its players, with the teams too, after the checks that typing them
/// in meets. The list has them in the file's order.
pub(super) fn entered(
    context: &Context,
    state: State,
    import: &ImportSection,
    players: &[PlayerId],
) -> Result<(State, TeamList), Refusal> {
    if import.teams.is_empty() {
        return Ok((state, TeamList::default()));
    }
    let section = state.section(state.last_ids.section)?.id;
    let teams: Vec<_> = (state.last_ids.team + 1..).take(import.teams.len()).map(TeamId).collect();
    let mut entrants = Vec::new();
    for team in &import.teams {
        let member = |&place: &u32| {
            Ok(SquadMember { player: player_id(players, place)?.0, ..Default::default() })
        };
        let squad = team.squad.iter().map(member).collect::<Result<_, Refusal>>()?;
        entrants.push(TeamEntrant { section: section.0, details: team.details.clone(), squad });
    }
    let state = state.after(&squads::enter(&Context { state: &state, ..*context }, &entrants)?);

    let mut given = import.settings.as_ref().and_then(|it| it.teams.clone()).unwrap_or_default();
    let accelerated = given.virtual_points.iter_mut().flat_map(|line| &mut line.teams);
    for place in accelerated.chain(given.bans.iter_mut().flat_map(|ban| &mut ban.teams)) {
        *place = id(&teams, *place)?.0;
    }
    let written = SectionSettings {
        teams: Some(given),
        ..state.section(section)?.settings.written().clone()
    };
    let state = state
        .after(&[changes::configured(section, &settings::checked(&state, section, &written)?)]);

    let section = state.section(section)?;
    if !import.fixtures.is_empty()
        && !matches!(section.team_system(), Some(TeamSystem::RoundRobin { .. }))
    {
        return Err(Refusal::invalid("only a team round robin has fixtures"));
    }
    checks::at_most("the number of rounds", import.fixtures.len(), limits::ROUNDS as usize)?;
    let by_id = |it: &v1::Fixture| {
        Ok(v1::Fixture {
            first: id(&teams, it.first)?.0,
            second: id(&teams, it.second)?.0,
            date: it.date.clone(),
        })
    };
    let round = |round: &v1::Fixtures| {
        let matches: Vec<_> = round.matches.iter().map(by_id).collect::<Result<_, Refusal>>()?;
        fixtures::checked(&state, section, &matches)
    };
    let fixtures = import.fixtures.iter().map(round).collect::<Result<_, _>>()?;
    let is_accelerated = section.settings.is_baku() && !import.rounds.is_empty();
    let last_accelerated =
        is_accelerated.then(|| id(&teams, import.last_accelerated)).transpose()?;
    Ok((state, TeamList { teams, fixed: true, last_accelerated, fixtures }))
}

/// The teams with their byes, bonuses and penalties.
#[allow(clippy::disallowed_types, reason = "they go straight into the journal")]
pub(super) fn records(
    state: &State,
    section: &Section,
    import: &ImportSection,
) -> Result<Vec<v1::Team>, Refusal> {
    let (mut records, rounds) = (Vec::new(), section.planned_rounds());
    for (&id, given) in section.team_list.teams.iter().zip(&import.teams) {
        let mut team = Team {
            byes: convert::byes(&given.byes),
            withdrawn: given.withdrawn,
            ..state.team(id)?.clone()
        };
        for (round, &kind) in &given.byes {
            if checks::known::<ByeKind>("a kind of bye", kind)? == ByeKind::Unspecified
                || !(1..=rounds).contains(round)
            {
                return Err(Refusal::invalid(message!(
                    "{} cannot have that bye in round {round}",
                    team.name()
                )));
            }
        }
        for (&round, &points) in &given.adjustments {
            adjustments::check(points.match_points, round, rounds)?;
            adjustments::check(points.game_points, round, rounds)?;
            team.set_adjustment(round, convert::team_points(points));
        }
        records.push((&team).into());
    }
    Ok(records)
}

/// Adds round `number` of so many.
pub(super) fn add_round(
    state: &State,
    section: &Section,
    given: &ImportedRound,
    (number, rounds): (u32, usize),
    imported: &mut SectionImported,
) -> Result<(), Refusal> {
    let in_round = |refusal: Refusal| {
        Refusal::new(refusal.code, message!("round {number}: {}", refusal.cause))
    };
    let places = given
        .matches
        .iter()
        .flat_map(|of| [of.first, of.second])
        .chain(convert::unless_zero(given.bye));
    let teams = ids(&section.team_list.teams, &places.collect::<Vec<_>>()).map_err(in_round)?;
    let (pairs, bye) = teams.as_chunks::<2>();

    let mut seated = HashSet::new();
    let mut matches = Vec::new();
    for ((of, &teams), place) in given.matches.iter().zip(pairs).zip(1..) {
        let boards = boards(state, section, of, teams, &mut seated).map_err(in_round)?;
        let date = convert::day(&checks::date("the day of a match", &of.date)?);
        matches.push(TeamMatch { boards, date, ..TeamMatch::new(place, teams.into()) });
    }
    state.seat_matches(section, &mut matches, None);
    // A match that later rounds have passed by is postponed.
    let passed_by =
        matches.iter_mut().filter(|of| !of.has_line_ups() && (number as usize) < rounds);
    passed_by.for_each(|of| of.first_table = None);

    let last_id = state.last_ids.game + imported.games.len() as u32;
    let games = games(section, given, (number, last_id), &matches).map_err(in_round)?;
    let teams = TeamPlay { matches, bye: bye.first().copied(), ..TeamPlay::default() };
    finish_round(
        state,
        section,
        (given, number),
        Play { teams, ..Play::default() },
        &games,
        imported,
    )
}

/// `seated` are the players of the round's earlier matches.
fn boards(
    state: &State,
    section: &Section,
    given: &v1::TeamMatch,
    teams: [TeamId; 2],
    seated: &mut HashSet<PlayerId>,
) -> Result<Vec<TeamBoard>, Refusal> {
    let (teams, count) =
        ([state.team(teams[0])?, state.team(teams[1])?], section.board_colours(1).len());
    if ![0, count].contains(&given.boards.len()) {
        return Err(Refusal::invalid(message!(
            "the match of {} must have {count} boards, or none yet",
            teams[0].name()
        )));
    }
    let mut boards = Vec::new();
    for (board, number) in given.boards.iter().zip(1..) {
        let mut players = [None; 2];
        for (side, place) in
            [board.first, board.second].into_iter().enumerate().filter(|it| it.1 != 0)
        {
            let player = player_id(&section.start_list, place)?;
            if !teams[side].squad.contains(&player) || !seated.insert(player) {
                return Err(Refusal::invalid(message!(
                    "{}, board {number}: player {place} is not in its squad, or sits twice",
                    teams[side].name()
                )));
            }
            players[side] = Some(player);
        }
        boards.push(TeamBoard {
            players,
            scored: convert::award(checks::known::<GameResult>("a result", board.scored)?),
        });
    }
    Ok(boards)
}

/// The game of each board that has two players, with the ids after `last_id`.
fn games(
    section: &Section,
    given: &ImportedRound,
    (round, last_id): (u32, u32),
    matches: &[TeamMatch],
) -> Result<Vec<Game>, Refusal> {
    let mut unseated = HashMap::new();
    for game in &given.games {
        unseated.insert(
            [
                player_id(&section.start_list, game.white)?,
                player_id(&section.start_list, game.black)?,
            ],
            game,
        );
    }
    let mut games = Vec::new();
    for (of, board, number) in matches
        .iter()
        .flat_map(|of| of.boards.iter().zip(1..).map(move |(board, number)| (of, board, number)))
    {
        let [Some(first), Some(second)] = board.players else { continue };
        let found = unseated
            .remove_entry(&[first, second])
            .or_else(|| unseated.remove_entry(&[second, first]));
        let (players, given) = found.ok_or_else(|| {
            Refusal::invalid(message!("board {}.{number} has two players and no game", of.number))
        })?;
        let pairing = Pairing {
            table: of.first_table.map(|table| table + number - 1),
            ..Pairing::unseated(players)
        };
        let id = GameId(last_id + games.len() as u32 + 1);
        games.push(played(
            Game::new(id, (section.id, round), of.running_number(number), pairing, None),
            given,
        )?);
    }
    match games.len() == given.games.len() {
        true => Ok(games),
        false => Err(Refusal::invalid("a game is on no board of a match")),
    }
}
