//! The records that hold a team event's rules, and those that name teams by number.

use std::collections::BTreeMap;

use flagfall_pairing::teams::{
    Measure, Points, TeamBan, TeamIndex, TeamTournament, TeamVirtualPoints,
};
use flagfall_pairing::{Bye, Colour, PlayerIndex, Score};

use super::squads::Squads;
use crate::Problem;
use crate::trf::MAX_ROUNDS;
use crate::trf::read::crosstable::Numbers;
use crate::trf::read::directives::{announced_bye, rounds};
use crate::trf::read::record::Record;
use crate::trf::read::scoring::is_zero;

/// What one record says of a match.
pub(super) struct MatchRecord {
    pub(super) line: usize,
    pub(super) teams: [TeamIndex; 2],
    pub(super) says: Says,
}

pub(super) enum Says {
    /// `300`: who played for the first of the two teams.
    LineUp(Vec<Option<PlayerIndex>>),
    /// `330`: whether each won by forfeit. The teams are in their order.
    Forfeit([bool; 2]),
}

/// A team without an opponent: `240` or `320`.
pub(super) struct ByeRecord {
    pub(super) line: usize,
    pub(super) team: TeamIndex,
    pub(super) bye: Bye,
}

pub(super) struct Records<'a> {
    squads: &'a Squads,
    numbers: &'a Numbers,
    /// By round.
    pub(super) matches: BTreeMap<usize, Vec<MatchRecord>>,
    /// By round.
    pub(super) byes: BTreeMap<usize, Vec<ByeRecord>>,
    /// `320`: the match points and game points of the pairing-allocated bye.
    pub(super) bye_value: Option<[Option<Score>; 2]>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Records<'a> {
    pub(super) fn new(squads: &'a Squads, numbers: &'a Numbers) -> Self {
        let (matches, byes) = Default::default();
        Self { squads, numbers, matches, byes, bye_value: None, warnings: Vec::new() }
    }

    pub(super) fn read(
        &mut self,
        line: &Record,
        event: &mut TeamTournament,
    ) -> Result<(), Problem> {
        match &line.code() {
            _ if line.rest(4).is_empty() => {}
            b"240" => self.read_byes(line)?,
            b"250" => {
                event.acceleration.extend(self.virtual_points(line, event.system.primary())?);
            }
            b"260" => {
                let (rounds, teams) = (rounds(line, 4..=7, 8..=11)?, self.teams(line, 12)?);
                event.bans.push(TeamBan { rounds, teams });
            }
            b"300" => self.read_line_up(line)?,
            b"320" => self.read_pairing_byes(line)?,
            b"330" => self.read_forfeit(line)?,
            b"352" => event.colours = colours(line)?,
            b"362" => read_match_points(line, event)?,
            b"XXA" | b"XXP" | b"XXZ" => self.warnings.push(line.problem(
                "this line names players, and is passed over; teams have the records 240, 250 and 260",
            )),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn teams(&self, line: &Record, column: usize) -> Result<Vec<TeamIndex>, Problem> {
        let named = line.words(column).filter(|word| !is_zero(word));
        named.map(|word| self.squads.find(line, word)).collect()
    }

    fn read_byes(&mut self, line: &Record) -> Result<(), Problem> {
        let ((bye, round), teams) = (announced_bye(line)?, self.teams(line, 10)?);
        let records = teams.into_iter().map(|team| ByeRecord { line: line.number, team, bye });
        self.byes.entry(round).or_default().extend(records);
        Ok(())
    }

    fn read_pairing_byes(&mut self, line: &Record) -> Result<(), Problem> {
        self.bye_value = Some([line.points_if_any(4..=8)?, line.points_if_any(9..=13)?]);
        for (round, column) in (1..=MAX_ROUNDS).zip((14..=line.width()).step_by(4)) {
            let word = line.field(column..=column + 3);
            if !is_zero(word) {
                let team = self.squads.find(line, word)?;
                let record = ByeRecord { line: line.number, team, bye: Bye::Pairing };
                self.byes.entry(round).or_default().push(record);
            }
        }
        Ok(())
    }

    fn virtual_points(
        &mut self,
        line: &Record,
        primary: Measure,
    ) -> Result<Option<TeamVirtualPoints>, Problem> {
        let points = match (line.points_if_any(4..=8)?, line.points_if_any(9..=13)?) {
            (None, None) => return Err(line.problem("the virtual points are missing")),
            (None, Some(matches)) if primary == Measure::MatchPoints => {
                self.warnings.push(line.problem(
                    "the virtual points stand in the columns for game points (10-13), and are taken \
                     for match points (5-8)",
                ));
                Points { matches, games: Score::ZERO }
            }
            (matches, games) => {
                Points { matches: matches.unwrap_or_default(), games: games.unwrap_or_default() }
            }
        };
        let rounds = rounds(line, 14..=17, 18..=21)?;
        let first = line.whole(line.field(22..=26), "first team")?;
        let last = line.whole(line.rest(27), "last team")?;
        if first > last {
            return Err(line.problem(format!("the teams run backwards, from {first} to {last}")));
        }
        let teams = self.squads.between(first, last);
        Ok(teams.map(|[first, last]| TeamVirtualPoints { points, rounds, teams: first..=last }))
    }

    /// The round and the two teams, in three fields from `column` on.
    fn fixture(&self, line: &Record, column: usize) -> Result<(usize, [TeamIndex; 2]), Problem> {
        let field = |index: usize| line.field(column + 4 * index..=column + 4 * index + 3);
        let round = line.round(field(0))?;
        let teams = [self.squads.find(line, field(1))?, self.squads.find(line, field(2))?];
        if teams[0] == teams[1] {
            let number = self.squads.number(teams[0]);
            return Err(line.problem(format!("round {round}: team {number} is its own opponent")));
        }
        Ok((round, teams))
    }

    fn read_line_up(&mut self, line: &Record) -> Result<(), Problem> {
        let (round, teams) = self.fixture(line, 4)?;
        let mut line_up = Vec::new();
        for (board, column) in (1..).zip((16..=line.width()).step_by(5)) {
            let word = line.field(column..=column + 4);
            let fault = |cause: &str| {
                let team = self.squads.number(teams[0]);
                line.problem(format!("round {round}, team {team}, board {board}: {cause}"))
            };
            let player = (!is_zero(word)).then(|| self.numbers.find(line, word)).transpose();
            let player = player.map_err(|problem| fault(&problem.message))?;
            if player.is_some_and(|player| self.squads.of(player) != Some(teams[0])) {
                return Err(fault(&format!("player {word} is not in its squad")));
            }
            if player.is_some() && line_up.contains(&player) {
                return Err(fault(&format!("player {word} is already on a higher board")));
            }
            if board > crate::trf::MAX_BOARDS {
                return Err(fault("no match has so many boards"));
            }
            line_up.push(player);
        }
        let record = MatchRecord { line: line.number, teams, says: Says::LineUp(line_up) };
        self.matches.entry(round).or_default().push(record);
        Ok(())
    }

    fn read_forfeit(&mut self, line: &Record) -> Result<(), Problem> {
        let won = match &*line.field(4..=6).to_ascii_uppercase() {
            "+-" | "10" | "WL" | "WZ" => [true, false],
            "-+" | "01" | "LW" | "ZW" => [false, true],
            "--" | "00" | "LL" | "ZZ" => [false, false],
            other => {
                return Err(line.problem(format!("the forfeit {other:?} is none of +-, -+ and --")));
            }
        };
        let (round, teams) = self.fixture(line, 7)?;
        let record = MatchRecord { line: line.number, teams, says: Says::Forfeit(won) };
        self.matches.entry(round).or_default().push(record);
        Ok(())
    }
}

fn colours(line: &Record) -> Result<Vec<Colour>, Problem> {
    let colour = |letter| match letter {
        'W' | 'w' => Ok(Colour::White),
        'B' | 'b' => Ok(Colour::Black),
        _ => Err(line.problem(format!(
            "{letter:?} is no colour; write a W or a B for each board, like 352 WBWB"
        ))),
    };
    line.words(4).flat_map(str::chars).map(colour).collect()
}

fn read_match_points(line: &Record, event: &mut TeamTournament) -> Result<(), Problem> {
    let text = line.rest(4).to_ascii_uppercase();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (code, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let points;
        (points, rest) = after.split_at(after.find(char::is_alphabetic).unwrap_or(after.len()));
        let value = match code {
            "TW" | "W" => &mut event.scoring.win,
            "TD" | "D" => &mut event.scoring.draw,
            "TL" | "L" => &mut event.scoring.loss,
            _ => return Err(line.problem(format!("{code:?} is none of TW, TD and TL"))),
        };
        *value = line.points(points.trim())?;
    }
    Ok(())
}
