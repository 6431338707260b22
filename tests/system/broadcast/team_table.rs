//! The stand-in's team table. Like Lichess's, it knows nothing but the tags of a round's games.

use super::stand_in::Game;

struct Match<'a> {
    /// The team that has White in its first game, and then the other.
    teams: [&'a str; 2],
    points: [f64; 2],
    is_finished: bool,
}

/// A line for each pair of team names, like `Ash 2.5-1.5 Elm, 2-0 MP`.
pub(super) fn matches_in(games: &[Game], [win, draw]: [f64; 2]) -> Vec<String> {
    let mut matches: Vec<Match> = Vec::new();
    for game in games {
        let (Some(white), Some(black)) = (game.tags.get("WhiteTeam"), game.tags.get("BlackTeam"))
        else {
            continue;
        };
        let teams = [white.as_str(), black.as_str()];
        let place = matches.iter().position(|of| teams.iter().all(|it| of.teams.contains(it)));
        let place = place.unwrap_or_else(|| {
            matches.push(Match { teams, points: [0.0; 2], is_finished: true });
            matches.len() - 1
        });
        let (of, result) = (&mut matches[place], game.tags["Result"].replace("1/2", "0.5"));
        of.is_finished &= result != "*";
        for (team, score) in teams.into_iter().zip(result.split('-')) {
            of.points[usize::from(of.teams[1] == team)] += score.parse().unwrap_or(0.0);
        }
    }
    let line = |Match { teams: [first, second], points: [own, other], is_finished }| {
        let worth = |own, other| {
            if own > other {
                win
            } else if own == other {
                draw
            } else {
                0.0
            }
        };
        let match_points = format!(", {}-{} MP", worth(own, other), worth(other, own));
        format!("{first} {own}-{other} {second}{}", if is_finished { &match_points } else { "" })
    };
    matches.into_iter().map(line).collect()
}
