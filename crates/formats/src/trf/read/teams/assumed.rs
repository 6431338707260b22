//! What an old file leaves unsaid: its system, its boards, its byes. Each guess is told in a warning.

use std::collections::BTreeMap;

use flagfall_pairing::teams::{RankKey, TeamIndex, TeamSystem, TeamTournament};
use flagfall_pairing::{Bye, Colour, Entry, Score};

use super::meetings::Meetings;
use super::squads::Squads;
use crate::Problem;
use crate::trf::Standing;
use crate::trf::seating::{Seating, Seats};

/// The system of a file without `192`, from its description in capitals and from who has met.
pub(super) fn system(
    description: &str,
    teams: usize,
    rounds: &[Meetings],
) -> (TeamSystem, Problem) {
    let letters = description.replace(|c: char| !c.is_alphabetic(), "");
    let has = |part| letters.contains(part);
    let mut met = BTreeMap::<_, u32>::new();
    for (meeting, _) in rounds.iter().flat_map(|round| &round.list) {
        let [one, other] = meeting.teams;
        *met.entry((one.min(other), one.max(other))).or_default() += 1;
    }
    let most = met.values().copied().max().unwrap_or(1);
    let all_have_met = 2 * met.len() == teams * teams.saturating_sub(1)
        && met.values().all(|&times| times == most);
    let cycles = 1 + u32::from(has("DOUBLE"));
    let (system, name) = if has("SCHEVENINGEN") {
        (TeamSystem::Scheveningen { cycles }, "a Scheveningen match")
    } else if has("ROUNDROBIN") || !has("SWISS") && teams > 2 && all_have_met {
        let cycles = cycles.max(most);
        (TeamSystem::RoundRobin { cycles, swaps_last_rounds: false }, "a round robin")
    } else if has("OLYMPIAD") {
        (TeamSystem::Olympiad(RankKey::default()), "a Swiss by the Olympiad's rules")
    } else if !has("SWISS") && (has("LEAGUE") || most > 1) {
        (TeamSystem::Fixtures, "a league with fixtures of its own")
    } else {
        (TeamSystem::default(), "a Swiss by FIDE's rules for teams")
    };
    let message = format!("the team event names no system (192), and is taken for {name}");
    (system, Problem::general(message))
}

/// The colours of a file without `352`. There are as many boards as the largest match has, or the
/// smallest squad. They alternate, unless most matches show otherwise.
pub(super) fn colours(
    event: &TeamTournament,
    seats: &[Vec<Vec<Seats>>],
    trusts_order: bool,
) -> (Vec<Colour>, Problem) {
    let largest = seats.iter().flatten().map(Vec::len).max().filter(|&boards| boards > 0);
    let squads = event.teams.iter().map(|team| team.squad.len()).filter(|&size| size > 0);
    let mut like_the_first = vec![0; largest.or(squads.min()).unwrap_or(1)];
    for (round, matches) in (1..).zip(seats).filter(|_| trusts_order) {
        let seating = Seating { lines: &event.games, teams: &event.teams, round };
        for boards in matches {
            let first = boards.first().and_then(|&seats| seating.colour(seats));
            for (votes, &seats) in like_the_first.iter_mut().zip(boards) {
                if let Some((first, own)) = first.zip(seating.colour(seats)) {
                    *votes += if first == own { 1 } else { -1 };
                }
            }
        }
    }
    let is_white = |(board, &votes): (usize, &i32)| votes > 0 || votes == 0 && board % 2 == 0;
    let white: Vec<_> = like_the_first.iter().enumerate().map(is_white).collect();
    let letters: String = white.iter().map(|&white| if white { 'W' } else { 'B' }).collect();
    let message = format!(
        "the file does not give its boards, so a match is taken to have {}, as if by the line 352 {letters}",
        white.len()
    );
    let colour = |white| if white { Colour::White } else { Colour::Black };
    (white.into_iter().map(colour).collect(), Problem::general(message))
}

/// Old programs put a board won without an opponent in the player's total alone. Enters it where only
/// the boards left open can explain the total, and says so.
pub(super) fn enter_wins_from_totals(
    event: &mut TeamTournament,
    stated: &[Standing],
    squads: &Squads,
    rounds: &[Meetings],
) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (player, standing) in event.games.indices().zip(stated) {
        let games = &event.games;
        let (Some(total), Some(team)) = (standing.points, squads.of(player)) else { continue };
        let missing = total - games.points(player, rounds.len());
        if missing <= Score::ZERO {
            continue;
        }
        let has_room = |round: &&Meetings| {
            let seating = Seating { lines: games, teams: &event.teams, round: round.round };
            let seats = round.of(team).and_then(|meeting| seating.seats(meeting).ok());
            games[player].entry(round.round) == Entry::Bye(Bye::Zero)
                && seats.is_some_and(|seats| seats.len() < event.boards())
        };
        let open: Vec<_> = rounds.iter().filter(has_room).map(|round| round.round).collect();
        if open.iter().map(|_| games.scoring.win).sum::<Score>() != missing {
            continue;
        }
        let player = &mut event.games.players[player.0];
        for round in open {
            player.rounds.resize(player.rounds.len().max(round), Entry::Bye(Bye::Zero));
            player.rounds[round - 1] = Entry::Bye(Bye::Full);
            warnings.push(Problem::general(format!(
                "player {} has more in the points column than the results give, which is taken for \
                 a board won by forfeit in round {round}",
                player.start_number
            )));
        }
    }
    warnings
}

/// The best bye that a team's players show in a round.
fn shown_bye(event: &TeamTournament, team: TeamIndex, round: usize) -> Option<Bye> {
    let shows = |&bye: &Bye| {
        event[team].squad.iter().any(|&player| event.games[player].entry(round) == Entry::Bye(bye))
    };
    [Bye::Pairing, Bye::Full, Bye::Half].into_iter().find(shows)
}

/// Settles the teams that have neither a match nor a record of their bye. `has_bye_record`: the file
/// lists its pairing-allocated byes. Gives what was assumed, a phrase a team.
pub(super) fn byes(
    event: &mut TeamTournament,
    round: &mut Meetings,
    has_bye_record: bool,
) -> Vec<String> {
    let number = round.round;
    let is_open =
        |&team: &TeamIndex| !event[team].byes.contains_key(&number) && round.bye != Some(team);
    let idle: Vec<_> = round.idle().filter(is_open).collect();
    let shown: Vec<_> = idle.iter().map(|&team| shown_bye(event, team, number)).collect();
    let phrase = |team: u32, what| format!("team {team} {what} in round {number}");
    if round.is_spelled_out || round.list.is_empty() {
        return Vec::new();
    }
    if event.system.traits().has_fixed_schedule {
        match (&idle[..], &shown[..]) {
            (&[free], _) => round.bye = Some(free),
            (&[winner, loser], [Some(Bye::Full), None])
            | (&[loser, winner], [None, Some(Bye::Full)]) => {
                if let Ok(meeting) = round.meet([winner, loser], round.line_of(winner)) {
                    meeting.forfeit = Some([true, false]);
                }
                return vec![phrase(event[winner].number, "won by forfeit")];
            }
            _ => {}
        }
        return Vec::new();
    }
    let mut assumed = Vec::new();
    for (&team, shown) in idle.iter().zip(shown) {
        let is_left_over = match shown {
            Some(Bye::Pairing) => true,
            Some(Bye::Half) => false,
            _ => idle.len() == 1,
        };
        let team_byes = &mut event.teams[team.0].byes;
        let what = match shown {
            _ if is_left_over && !has_bye_record && round.bye.is_none() => {
                round.bye = Some(team);
                "had the pairing-allocated bye"
            }
            Some(Bye::Half) => {
                team_byes.insert(number, Bye::Half);
                "had a half-point bye"
            }
            Some(_) => {
                team_byes.insert(number, Bye::Full);
                "had a full-point bye"
            }
            None if has_bye_record => continue,
            None => "was absent",
        };
        assumed.push(phrase(event[team].number, what));
    }
    assumed
}

/// A team sits out the coming round if all its players have the same bye entered for it.
pub(super) fn enter_coming_byes(event: &mut TeamTournament, round: usize) {
    let announced = |squad: &[_]| {
        let mut entries = squad.iter().map(|&player| event.games[player].rounds.get(round - 1));
        match entries.next()? {
            Some(first @ &Entry::Bye(bye)) if entries.all(|it| it == Some(first)) => Some(bye),
            _ => None,
        }
    };
    let byes: Vec<_> = event.teams.iter().map(|team| announced(&team.squad)).collect();
    // Some programs fill every round that is still to come.
    if byes.contains(&None) && event.system.traits().takes_requested_byes {
        for (team, bye) in event.teams.iter_mut().zip(byes) {
            if let Some(bye) = bye {
                team.byes.entry(round).or_insert(bye);
            }
        }
    }
}
