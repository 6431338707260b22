//! The team records. TRF-16 has only `013`, so there the others are comments.

mod comments;
mod report;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use flagfall_pairing::teams::{
    Points, TeamAdjustment, TeamEntry, TeamIndex, TeamTournament, mean_rating,
};
use flagfall_pairing::{Bye, Colour, Entry, Score};

pub(super) use self::report::TeamReport;
use super::{Edition, WriteError, Writer, ascii, fit, points, result_letter};
use crate::trf::decisions::label;
use crate::trf::{MAX_ROUNDS, scoring_differences, team_codes};

const NAME_COLUMNS: usize = 32;
const SHORT_NAME_COLUMNS: usize = 5;

impl Writer<'_> {
    fn team_record(&mut self, line: &str) {
        match self.edition {
            Edition::Trf2026 => self.line(line),
            Edition::Trf16 => self.hidden_record(line),
        }
    }

    fn hidden_record(&mut self, line: &str) {
        self.line(&format!("{}{line}", label::LATER_RECORD));
    }

    pub(super) fn team_rules(&mut self, event: &TeamTournament) -> Result<(), WriteError> {
        let foreign = self.trf.foreign_system.clone().filter(|code| !code.contains(' '));
        let code = foreign.unwrap_or_else(|| {
            team_codes::names(event.system, self.trf.baku && !event.acceleration.is_empty()).1
        });
        self.team_record(&format!("192 {code}"));
        if !event.colours.is_empty() {
            let letter = |&colour: &Colour| if colour == Colour::White { 'W' } else { 'B' };
            self.team_record(&format!(
                "352 {}",
                event.colours.iter().map(letter).collect::<String>()
            ));
        }
        let [win, draw, loss] =
            [event.scoring.win, event.scoring.draw, event.scoring.loss].map(|it| points(it, 4));
        self.team_record(&format!("362 TW{}   TD{}   TL{}", win?, draw?, loss?));
        Ok(())
    }

    pub(super) fn teams(&mut self, report: &TeamReport) -> Result<(), WriteError> {
        let event = report.event;
        if event.teams.is_empty() {
            return Ok(());
        }
        let totals = event.totals(event.rounds.len());
        self.squads(event, &totals)?;
        self.team_byes(event)?;
        self.forfeits(report)?;
        self.line_ups(report);
        self.pairing_rules(event)?;
        let differences = scoring_differences(event, &report.by_records);
        for &adjustment in event.adjustments.iter().chain(&differences) {
            self.abnormal(' ', event, adjustment)?;
        }
        if self.edition == Edition::Trf2026 {
            self.summary(event, &totals)?;
        }
        self.team_comments(report);
        Ok(())
    }

    fn team_ranks(&self, event: &TeamTournament, totals: &[Points]) -> Vec<u32> {
        let stated = &self.trf.team_ranks;
        if stated.len() == totals.len()
            && stated.iter().all(|&rank| (1..=totals.len()).contains(&(rank as usize)))
        {
            return stated.clone();
        }
        let primary = event.system.primary();
        let mut order: Vec<_> = event.indices().collect();
        order.sort_by_key(|team| {
            Reverse([primary, primary.other()].map(|it| totals[team.0].of(it)))
        });
        let mut ranks = vec![0; order.len()];
        (1..).zip(order).for_each(|(rank, team)| ranks[team.0] = rank);
        ranks
    }

    fn squads(&mut self, event: &TeamTournament, totals: &[Points]) -> Result<(), WriteError> {
        let is_old = self.edition == Edition::Trf16;
        for team in event.teams.iter().filter(|_| is_old) {
            let members = self.numbers(&team.squad);
            let members = members.strip_prefix(' ').unwrap_or_default();
            self.line(&format!("013 {:<NAME_COLUMNS$}{members}", ascii(&team.name, NAME_COLUMNS)));
        }
        for (index, rank) in event.indices().zip(self.team_ranks(event, totals)) {
            let (team, total) = (&event[index], totals[index.0]);
            self.team_record(&format!(
                "310{:>4} {:<NAME_COLUMNS$} {:<SHORT_NAME_COLUMNS$} {:>6} {} {}{rank:>4} {}",
                team.number,
                ascii(&team.name, NAME_COLUMNS),
                ascii(&team.short_name, SHORT_NAME_COLUMNS),
                mean_rating(event, index),
                points(total.matches, 6)?,
                points(total.games, 6)?,
                self.numbers(&team.squad),
            ));
        }
        Ok(())
    }

    fn team_byes(&mut self, event: &TeamTournament) -> Result<(), WriteError> {
        let has_byes = event.system.traits().left_over == Bye::Pairing;
        if has_byes || event.scoring.pairing_bye.is_some() {
            let Points { matches, games } = event.bye_points(Bye::Pairing);
            let byes = event.rounds.iter().filter(|_| has_byes).map(|round| match round.bye {
                Some(team) => format!("{:>4}", event[team].number),
                None => " 000".to_owned(),
            });
            let (matches, games) = (points(matches, 5)?, points(games, 5)?);
            self.team_record(&format!("320{matches}{games}{}", byes.collect::<String>()));
        }
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for team in event.indices() {
            for (&round, &bye) in event[team].byes.range(1..=MAX_ROUNDS) {
                let is_paired = event.rounds.get(round - 1).is_some_and(|round| {
                    round.bye == Some(team)
                        || round.matches.iter().any(|of| of.teams.contains(&team))
                });
                if !is_paired && bye != Bye::Pairing {
                    lines.entry((round, result_letter(Entry::Bye(bye)))).or_default().push(team);
                }
            }
        }
        for ((round, letter), teams) in lines {
            self.team_record(&format!("240 {letter} {round:>3}{}", team_numbers(event, &teams)));
        }
        Ok(())
    }

    fn forfeits(&mut self, report: &TeamReport) -> Result<(), WriteError> {
        let event = &report.by_records;
        for (round, (paired, meetings)) in (1..).zip(event.rounds.iter().zip(&report.meetings)) {
            for (of, won) in
                paired.matches.iter().zip(meetings).filter_map(|(of, it)| Some((of, it.forfeit?)))
            {
                let [first, second] = of.teams.map(|team| event[team].number);
                let signs: String =
                    won.into_iter().map(|won| if won { '+' } else { '-' }).collect();
                self.team_record(&format!("330 {signs}{round:>4}{first:>4}{second:>4}"));
                // Gacrux scores even a forfeit by the players' lines, which lack a board that has nobody.
                let has_a_gap =
                    |side: usize| of.boards.iter().any(|board| board.players[side].is_none());
                for side in (0..2).filter(|&side| won[side] && has_a_gap(side)) {
                    let points = event.points(TeamEntry::Match { of, side });
                    self.abnormal(
                        '+',
                        event,
                        TeamAdjustment { team: of.teams[side], round, points },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Gacrux refuses a line-up without games, so that is a comment.
    fn line_ups(&mut self, report: &TeamReport) {
        for (round, meetings) in (1..).zip(&report.meetings) {
            for (meeting, side) in meetings.iter().flat_map(|it| [(it, 0), (it, 1)]) {
                let Some(line_up) = &meeting.line_ups[side] else { continue };
                let [own, other] =
                    [side, 1 - side].map(|side| report.event[meeting.teams[side]].number);
                let seat = |player: &Option<_>| {
                    player.map_or(" 0000".into(), |player| self.numbers(&[player]))
                };
                let line = format!(
                    "300{round:>4}{own:>4}{other:>4}{}",
                    line_up.iter().map(seat).collect::<String>()
                );
                if report.is_ahead(round, meeting) {
                    self.hidden_record(&line)
                } else {
                    self.team_record(&line)
                }
            }
        }
    }

    fn abnormal(
        &mut self,
        kind: char,
        event: &TeamTournament,
        TeamAdjustment { team, round, points }: TeamAdjustment,
    ) -> Result<(), WriteError> {
        let (matches, games) = (amount(points.matches)?, amount(points.games)?);
        self.team_record(&format!(
            "299 {kind} {matches} {games}  {round:>3} {:>4}",
            event[team].number
        ));
        Ok(())
    }

    fn pairing_rules(&mut self, event: &TeamTournament) -> Result<(), WriteError> {
        let columns = |rounds: &std::ops::RangeInclusive<usize>| {
            let (first, last) = ((*rounds.start()).max(1), (*rounds.end()).min(MAX_ROUNDS));
            (first <= last).then(|| format!("{first:>4}{last:>4}"))
        };
        for line in &event.acceleration {
            let ends =
                [*line.teams.start(), TeamIndex(line.teams.end().0.min(event.teams.len() - 1))];
            let Some(rounds) = columns(&line.rounds).filter(|_| ends[0] <= ends[1]) else {
                continue;
            };
            let (matches, games) = (points(line.points.matches, 5)?, points(line.points.games, 5)?);
            self.team_record(&format!("250{matches}{games}{rounds}{}", team_numbers(event, &ends)));
        }
        for ban in &event.bans {
            if let Some(rounds) = columns(&ban.rounds) {
                self.team_record(&format!("260{rounds}{}", team_numbers(event, &ban.teams)));
            }
        }
        Ok(())
    }

    /// `802`, the crosstable for people to read.
    fn summary(&mut self, event: &TeamTournament, totals: &[Points]) -> Result<(), WriteError> {
        let rounds: Vec<_> = (1..=event.rounds.len()).map(|round| event.entries(round)).collect();
        for (index, (team, total)) in event.teams.iter().zip(totals).enumerate() {
            let mut line = format!(
                "802{:>4} {:<SHORT_NAME_COLUMNS$} {} {}",
                team.number,
                ascii(&team.short_name, SHORT_NAME_COLUMNS),
                points(total.matches, 6)?,
                points(total.games, 6)?,
            );
            for entry in rounds.iter().map(|entries| entries[index]) {
                let (opponent, colour) = match entry {
                    TeamEntry::Match { of, side } => {
                        (event[of.teams[1 - side]].number.to_string(), ['w', 'b'][side])
                    }
                    TeamEntry::Bye(Bye::Pairing) => ("PAB".into(), ' '),
                    TeamEntry::Bye(bye) => (format!("{}PB", result_letter(Entry::Bye(bye))), ' '),
                };
                let forfeit =
                    if entry.opponent().is_some() && entry.played().is_none() { 'f' } else { ' ' };
                line +=
                    &format!("{opponent:>4} {colour}{:>5}{forfeit} ", event.points(entry).games);
            }
            self.line(&line);
        }
        Ok(())
    }
}

fn team_numbers(event: &TeamTournament, teams: &[TeamIndex]) -> String {
    teams.iter().map(|&team| format!(" {:>4}", event[team].number)).collect()
}

/// A penalty of ten or more does without its `.0`, so that its sign stays in the field's four columns.
fn amount(points: Score) -> Result<String, WriteError> {
    let text = points.to_string();
    let short = text.strip_suffix(".0").filter(|_| text.len() > 4);
    fit("number of points", short.unwrap_or(&text).to_owned(), 5)
}
