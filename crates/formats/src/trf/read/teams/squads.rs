//! The team record: `310`, or the older `013`, which has no number.

use flagfall_pairing::teams::{Team, TeamIndex};
use flagfall_pairing::{PlayerIndex, Score};

use crate::trf::MAX_TEAMS;
use crate::trf::read::crosstable::Numbers;
use crate::trf::read::record::Record;
use crate::{Problem, text};

/// What a team's line says beside the team itself.
pub(super) struct TeamLine {
    pub(super) line: usize,
    pub(super) match_points: Option<Score>,
    pub(super) game_points: Option<Score>,
    pub(super) rank: Option<u32>,
}

/// Finds teams by number and by player.
pub(super) struct Squads {
    /// In the order of the teams.
    pub(super) lines: Vec<TeamLine>,
    /// They come from `013` records.
    pub(super) are_old: bool,
    numbers: Vec<u32>,
    by_player: Vec<Option<TeamIndex>>,
}

impl Squads {
    pub(super) fn of(&self, player: PlayerIndex) -> Option<TeamIndex> {
        self.by_player[player.0]
    }

    pub(super) fn number(&self, team: TeamIndex) -> u32 {
        self.numbers[team.0]
    }

    pub(super) fn get(&self, word: &str) -> Option<TeamIndex> {
        self.numbers.binary_search(&word.parse().ok()?).ok().map(TeamIndex)
    }

    /// The team that a word of `line` names.
    pub(super) fn find(&self, line: &Record, word: &str) -> Result<TeamIndex, Problem> {
        let number = line.whole(word, "team number")?;
        self.get(word).ok_or_else(|| line.problem(format!("there is no team {number}")))
    }

    /// The teams whose numbers are from `first` to `last`.
    pub(super) fn between(&self, first: usize, last: usize) -> Option<[TeamIndex; 2]> {
        let start = self.numbers.partition_point(|&number| (number as usize) < first);
        let end = self.numbers.partition_point(|&number| number as usize <= last);
        (start < end).then(|| [start, end - 1].map(TeamIndex))
    }
}

/// The teams in the order of their numbers. `013` counts only in a file without `310`.
pub(super) fn read(
    records: &[Record],
    numbers: &Numbers,
) -> Result<(Vec<Team>, Squads), Vec<Problem>> {
    let with_code = |code| records.iter().filter(move |it| it.code() == code && it.width() > 4);
    let are_old = with_code(*b"310").next().is_none();
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for (place, line) in (1..).zip(with_code(if are_old { *b"013" } else { *b"310" })) {
        match team(line, are_old.then_some(place), numbers) {
            Ok(team) => found.push(team),
            Err(problem) => problems.push(problem),
        }
    }
    found.sort_by_key(|(team, _)| team.number);
    let mut by_player = vec![None; numbers.count()];
    for (index, (team, TeamLine { line, .. })) in found.iter().enumerate() {
        let mut fault =
            |cause| problems.push(Problem::at(*line, format!("team {}{cause}", team.number)));
        if let Some((_, other)) = found[..index].last().filter(|it| it.0.number == team.number) {
            fault(format!(" is already on line {}", other.line));
        }
        for &player in &team.squad {
            if let Some(TeamIndex(other)) = by_player[player.0].replace(TeamIndex(index)) {
                let (number, (other, at)) = (numbers.of(player), &found[other]);
                fault(format!(
                    ": player {number} is already in team {} (line {}); a player is listed once",
                    other.number, at.line
                ));
            }
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let numbers = found.iter().map(|(team, _)| team.number).collect();
    let (teams, lines) = found.into_iter().unzip();
    Ok((teams, Squads { lines, are_old, numbers, by_player }))
}

/// Sharly Chess names a reserve only in the line-ups (`300`). Such a player joins the squad's end.
pub(super) fn add_reserves(
    records: &[Record],
    numbers: &Numbers,
    teams: &mut [Team],
    squads: &mut Squads,
) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for line in records.iter().filter(|line| &line.code() == b"300") {
        let Some(team) = squads.get(line.field(8..=11)) else { continue };
        for player in line.words(16).filter_map(|word| numbers.get(word.parse().ok()?)) {
            if squads.of(player).is_none() {
                squads.by_player[player.0] = Some(team);
                teams[team.0].squad.push(player);
                let (player, team) = (numbers.of(player), squads.number(team));
                warnings.push(line.problem(format!("player {player} is on no team's line, and is taken for a reserve of team {team}")));
            }
        }
    }
    warnings
}

/// As on a player's line, an accented letter may take one column or one for each byte.
fn team(line: &Record, place: Option<u32>, numbers: &Numbers) -> Result<(Team, TeamLine), Problem> {
    let read = |line: &Record| match place {
        Some(place) => old_columns(line, place, numbers),
        None => columns(line, numbers),
    };
    let Some(by_bytes) = line.by_bytes() else { return read(line) };
    let first_member_ends = if place.is_some() { 40 } else { 77 };
    let is_aligned = |line: &Record| {
        let edge = line.raw(first_member_ends..=first_member_ends + 1).as_bytes();
        matches!(edge, [b'0'..=b'9'] | [b'0'..=b'9', b' '])
            && line.width() % 5 == first_member_ends % 5
    };
    let mut readings = [line, &by_bytes];
    readings.sort_by_key(|line| !is_aligned(line));
    read(readings[0]).or_else(|problem| read(readings[1]).map_err(|_| problem))
}

fn columns(line: &Record, numbers: &Numbers) -> Result<(Team, TeamLine), Problem> {
    let number = match line.whole(line.field(4..=8), "team number")? {
        number @ 1..=MAX_TEAMS => number as u32,
        number => return Err(line.problem(format!("team {number} is not from 1 to {MAX_TEAMS}"))),
    };
    let team = Team {
        number,
        name: text::one_line(line.field(9..=41)),
        short_name: text::one_line(line.field(42..=46)),
        squad: members(line, 73, number, numbers)?,
        ..Team::default()
    };
    let stated = TeamLine {
        line: line.number,
        match_points: line.points_if_any(54..=60)?,
        game_points: line.points_if_any(61..=67)?,
        rank: line.field(68..=72).parse().ok().filter(|&rank| rank != 0),
    };
    Ok((team, stated))
}

fn old_columns(line: &Record, number: u32, numbers: &Numbers) -> Result<(Team, TeamLine), Problem> {
    let (name, squad) = (text::one_line(line.field(5..=36)), members(line, 37, number, numbers)?);
    let stated = TeamLine { line: line.number, match_points: None, game_points: None, rank: None };
    Ok((Team { number, name, squad, ..Team::default() }, stated))
}

fn members(
    line: &Record,
    column: usize,
    team: u32,
    numbers: &Numbers,
) -> Result<Vec<PlayerIndex>, Problem> {
    let named = line.words(column).filter(|word| word.parse() != Ok(0));
    let squad: Result<_, _> = named.map(|word| numbers.find(line, word)).collect();
    squad.map_err(|problem| line.problem(format!("team {team}: {}", problem.message)))
}
