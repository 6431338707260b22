//! Invented team events for the tests.

use crate::Outcome::{Draw, Loss, Win};
use crate::teams::BoardResult::{ForfeitLoss, ForfeitWin, Played};
use crate::teams::{
    Board, BoardResult, Team, TeamBan, TeamIndex, TeamMatch, TeamPairing, TeamRound, TeamSystem,
    TeamTournament, baku_points, pair,
};
use crate::{Bye, Colour, Tournament, baku};

/// The team with that pairing number.
pub(crate) fn team(number: usize) -> TeamIndex {
    TeamIndex(number - 1)
}

/// An event of nine rounds on two boards, with White drawn for the first team.
///
/// Each of `rounds` lists its matches, White first: `1>2` is won by 1½-½, `1>>2` by 2-0, `1<2` lost,
/// `1=2` drawn, `1+2` won by forfeit, and `1?2` has no result. A number alone has the bye.
pub(crate) fn event(system: TeamSystem, teams: u32, rounds: &[&str]) -> TeamTournament {
    TeamTournament {
        games: Tournament {
            planned_rounds: Some(9),
            initial_colour: Some(Colour::White),
            ..Tournament::default()
        },
        teams: (1..=teams).map(|number| Team { number, ..Team::default() }).collect(),
        system,
        colours: vec![Colour::White, Colour::Black],
        rounds: rounds.iter().map(|text| round(text)).collect(),
        ..TeamTournament::default()
    }
}

fn round(text: &str) -> TeamRound {
    let mut round = TeamRound::default();
    for word in text.split_whitespace() {
        let sign = word.trim_matches(char::is_numeric);
        let number = |text: &str| team(text.parse().unwrap());
        match word.split_once(sign).filter(|_| !sign.is_empty()) {
            Some((white, black)) => round.matches.push(played([white, black].map(number), sign)),
            None => round.bye = Some(number(word)),
        }
    }
    round
}

fn played(teams: [TeamIndex; 2], sign: &str) -> TeamMatch {
    const WON: [BoardResult; 2] = [Played(Win), Played(Loss)];
    const DRAWN: [BoardResult; 2] = [Played(Draw); 2];
    let results = match sign {
        ">>" => [Some(WON); 2],
        ">" => [Some(WON), Some(DRAWN)],
        "=" => [Some(DRAWN); 2],
        "<" => [Some([Played(Loss), Played(Win)]), Some(DRAWN)],
        "+" => [Some([ForfeitWin, ForfeitLoss]); 2],
        "?" => [None; 2],
        _ => panic!("{sign} is no result"),
    };
    let board = |(colour, result)| Board { players: [None; 2], colour, result };
    let boards = [Colour::White, Colour::Black].into_iter().zip(results).map(board).collect();
    TeamMatch { teams, boards }
}

/// Teams 1 and 2 have had these colours, such as `WB`, in drawn matches against others.
pub(crate) fn with_colours(system: TeamSystem, colours: [&str; 2]) -> TeamTournament {
    let in_round = |round: usize| {
        let of_team = |own: usize| match (colours[own - 1].chars().nth(round), own + 2 * round + 2)
        {
            (Some('W'), other) => format!("{own}={other}"),
            (Some('B'), other) => format!("{other}={own}"),
            _ => String::new(),
        };
        format!("{} {}", of_team(1), of_team(2))
    };
    let rounds: Vec<_> = (0..colours[0].len().max(colours[1].len())).map(in_round).collect();
    event(system, 20, &Vec::from_iter(rounds.iter().map(String::as_str)))
}

/// Keeps each two of those teams apart in every round.
pub(crate) fn banning(mut event: TeamTournament, pairs: &[[usize; 2]]) -> TeamTournament {
    let ban = |pair: &[usize; 2]| TeamBan { rounds: 1..=99, teams: pair.map(team).to_vec() };
    event.bans.extend(pairs.iter().map(ban));
    event
}

/// `1-3 4-2 5`: the matches in order, White first, and then the bye.
pub(crate) fn written(pairing: &TeamPairing) -> String {
    let matches = pairing.matches.iter().map(|[a, b]| format!("{}-{}", a.0 + 1, b.0 + 1));
    matches.chain(pairing.bye.map(|bye| (bye.0 + 1).to_string())).collect::<Vec<_>>().join(" ")
}

pub(crate) fn next_round(event: &TeamTournament) -> String {
    written(&pair(event, event.rounds.len() + 1).unwrap())
}

/// Plays a small event with forfeits, byes, a ban and sometimes acceleration. `visit` sees it before
/// each round, up to one that cannot be paired.
pub(crate) fn play_at_random(
    system: TeamSystem,
    seed: u64,
    mut visit: impl FnMut(&TeamTournament, usize),
) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (teams, rounds) = (rng.usize(3..=12), rng.usize(3..=9));
    let mut event = event(system, teams as u32, &[]);
    event.games.planned_rounds = Some(rounds);
    let banned = event.indices().filter(|_| rng.u8(..5) == 0).collect();
    event.bans.push(TeamBan { rounds: 1..=rng.usize(1..=rounds), teams: banned });
    if rng.u8(..4) == 0 {
        event.acceleration = baku_points(baku::group_a_size(teams), rounds, &event.scoring);
    }
    for round in 1..=rounds {
        for team in &mut event.teams {
            let bye = [Bye::Zero, Bye::Half, Bye::Full].get(rng.usize(..40));
            team.byes.extend(bye.map(|&bye| (round, bye)));
        }
        visit(&event, round);
        let Ok(TeamPairing { matches, bye }) = pair(&event, round) else { return };
        let signs = [">>", ">", ">", ">", "=", "=", "<", "<", "<", "<", "+", "?"];
        let matches = matches.into_iter().map(|teams| played(teams, rng.choice(signs).unwrap()));
        event.rounds.push(TeamRound { matches: matches.collect(), bye });
    }
}
