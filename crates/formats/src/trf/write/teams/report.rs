//! A team event in the terms of the format's records.

use flagfall_pairing::teams::{BoardResult, TeamMatch, TeamRound, TeamTournament};
use flagfall_pairing::{Bye, Entry, Score, Tournament};

use crate::trf::seating::{Meeting, Seating};
use crate::trf::{MAX_ROUNDS, MAX_TEAMS, WriteError, check_team_limits};

pub(in crate::trf::write) struct TeamReport<'a> {
    pub(super) event: &'a TeamTournament,
    /// The event as a program sees it that reads no comments. Its games are the players' lines.
    pub(super) by_records: TeamTournament,
    /// For each round and match, the `300` and `330` that it needs.
    pub(super) meetings: Vec<Vec<Meeting>>,
}

impl<'a> TeamReport<'a> {
    pub(in crate::trf::write) fn new(event: &'a TeamTournament) -> Result<Self, WriteError> {
        check(event)?;
        let mut by_records = TeamTournament { games: players_lines(event), ..event.clone() };
        by_records.scoring.needs_half_the_boards = false;
        by_records.scoring.forfeit_loss = Score::ZERO;
        let mut meetings = vec![Vec::new(); event.rounds.len()];
        for (index, round) in by_records.rounds.iter_mut().enumerate() {
            let seating =
                Seating { lines: &by_records.games, teams: &event.teams, round: index + 1 };
            for of in &mut round.matches {
                let meeting = meeting(&seating, of);
                let seats = seating.seats(&meeting);
                *of = seats
                    .and_then(|seats| seating.to_match(&meeting, seats, &event.colours))
                    .map_err(|cause| {
                        let [one, other] = of.teams.map(|team| event[team].number);
                        WriteError::Teams(format!(
                            "round {}: teams {one} and {other}: {cause}",
                            index + 1
                        ))
                    })?;
                meetings[index].push(meeting);
            }
        }
        Ok(Self { event, by_records, meetings })
    }

    /// Whether a match has neither a game nor a forfeit yet.
    pub(super) fn is_ahead(&self, round: usize, meeting: &Meeting) -> bool {
        let seating = Seating { lines: self.lines(), teams: &self.event.teams, round };
        meeting.forfeit.is_none()
            && meeting.teams.iter().all(|&team| seating.playing(team).next().is_none())
    }

    /// The players' lines, all as long as the last round that has begun.
    pub(in crate::trf::write) fn lines(&self) -> &Tournament {
        &self.by_records.games
    }
}

fn check(event: &TeamTournament) -> Result<(), WriteError> {
    check_team_limits(event).map_err(|error| WriteError::Teams(error.to_string()))?;
    if event.rounds.len() > MAX_ROUNDS {
        return Err(WriteError::TooManyRounds);
    }
    let (mut last, mut listed) = (0, vec![false; event.games.players.len()]);
    for team in &event.teams {
        if team.number <= last || team.number as usize > MAX_TEAMS {
            return Err(WriteError::Teams(format!(
                "{} has the number {}; the teams need rising numbers, from 1 to {MAX_TEAMS}",
                team.name, team.number
            )));
        }
        last = team.number;
        if let Some(&player) =
            team.squad.iter().find(|player| std::mem::replace(&mut listed[player.0], true))
        {
            let name = &event.games[player].name;
            return Err(WriteError::Teams(format!(
                "{name} is in {} and in another squad",
                team.name
            )));
        }
    }
    Ok(())
}

/// The games as played, and a full-point bye for each board won without an opponent.
fn players_lines(event: &TeamTournament) -> Tournament {
    let Tournament { planned_rounds, scoring, initial_colour, ref players, .. } = event.games;
    let players = players.clone();
    let mut lines =
        Tournament { players, planned_rounds, scoring, initial_colour, ..Tournament::default() };
    let has_result = |round: &TeamRound| {
        round.matches.iter().flat_map(|of| &of.boards).any(|it| it.result.is_some())
    };
    let begun = lines
        .paired_rounds()
        .max(event.rounds.iter().rposition(has_result).map_or(0, |index| index + 1));
    for player in &mut lines.players {
        player.rounds.resize(begun.max(event.rounds.len()), Entry::Bye(Bye::Zero));
    }
    for (index, round) in event.rounds.iter().enumerate() {
        let boards = round.matches.iter().flat_map(|of| &of.boards);
        for (board, side) in boards.flat_map(|board| [(board, 0), (board, 1)]) {
            let Some(player) = board.players[side] else { continue };
            let won = board.result.is_some_and(|result| result[side] == BoardResult::ForfeitWin);
            match &mut lines.players[player.0].rounds[index] {
                Entry::Bye(bye) if won => *bye = Bye::Full,
                Entry::Forfeit { colour: colour @ None, .. } => {
                    *colour = Some([board.colour, !board.colour][side]);
                }
                _ => {}
            }
        }
    }
    lines.players.iter_mut().for_each(|player| player.rounds.truncate(begun));
    lines
}

/// A line-up is left out where the players' lines show it. A match that was played, and then awarded,
/// is no forfeit.
fn meeting(seating: &Seating, of: &TeamMatch) -> Meeting {
    let line_ups = [0, 1].map(|side| {
        let line_up: Vec<_> = of.boards.iter().map(|board| board.players[side]).collect();
        let is_plain = seating.playing(of.teams[side]).map(Some).eq(line_up.iter().copied());
        let is_known = line_up.iter().any(Option::is_some) || of.is_complete();
        Some(line_up).filter(|_| is_known && !is_plain)
    });
    let came = [0, 1].map(|side| {
        of.boards
            .iter()
            .any(|board| board.result.is_none_or(|it| it[side] != BoardResult::ForfeitLoss))
    });
    let contradicts = |side: usize| {
        seating.playing(of.teams[side]).any(|player| {
            match seating.lines[player].entry(seating.round) {
                Entry::Forfeit { won, .. } => won && !came[side],
                Entry::Bye(_) => false,
                Entry::Played { .. } | Entry::Pending { .. } => true,
            }
        })
    };
    let is_forfeit = !of.is_played() && came != [true; 2] && !contradicts(0) && !contradicts(1);
    Meeting { teams: of.teams, is_in_order: true, line_ups, forfeit: is_forfeit.then_some(came) }
}
