//! A league's schedule: typed in, read from a file, or shown.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_formats::date::Date;
use flagfall_formats::entries::{Options, fixtures};
use flagfall_model::{Day, Fixture, Records, Section, convert};
use flagfall_proto::v1::{
    self, GetScheduleRequest, ScheduledRound, SetFixtures, SetResultRules, results_action,
    teams_action,
};
use flagfall_text::{Cell, Table, and_more, shortened};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::entries::import::Dates;
use crate::{CommandError, Desk, Report, files, find};

const UNKNOWN_TEAMS_SHOWN: usize = 20;

verbs! {
    /// Type in a league's fixtures and dates, or read them from a file
    ///
    /// With no option it shows them. Until any are given, the teams meet by the Berger table.
    #[example("fixtures --round 3 'Ash - Elm' 'Oak - Yew'")]
    #[facts(Kind::Change, Scope::Section)]
    Fixtures(Plan),
}

#[derive(Clone, Args)]
pub(crate) struct Plan {
    /// All the round's matches, the home team first, like "Ash - Elm" or "Ash - Elm 2027-02-09"
    #[arg(value_name = "MATCH", requires = "of_round")]
    matches: Vec<String>,
    /// The round
    #[arg(long = "round", value_name = "ROUND", value_parser = clap::value_parser!(u32).range(1..=999))]
    of_round: Option<u32>,
    /// The round's day, like 2027-02-06, or that of the match named by --match; none takes it back
    #[arg(long, value_name = "DATE", requires = "of_round")]
    date: Option<String>,
    /// The match that is played on another day than its round: its number, or either team
    #[arg(long = "match", value_name = "MATCH", requires = "date")]
    one_match: Option<String>,
    /// The match whose home and away teams change places: its number, or either team
    #[arg(long, value_name = "MATCH", requires = "of_round")]
    swap: Option<String>,
    /// First forget every round that is not published; alone, it brings back the Berger table
    #[arg(long)]
    clear: bool,
    /// A spreadsheet or CSV file with the columns Round, Date, Home and Away
    #[arg(long, value_name = "FILE", conflicts_with = "of_round")]
    file: Option<PathBuf>,
    /// How to read 01/02/2027 in the file, if no other date settles it
    #[arg(long, requires = "file")]
    dates: Option<Dates>,
    /// The file's encoding, like windows-1250, if names look wrong
    #[arg(long, requires = "file")]
    encoding: Option<String>,
    /// The workbook's sheet, if not the first with fixtures
    #[arg(long, requires = "file")]
    sheet: Option<String>,
}

/// What is to change, by round.
#[derive(Debug, Default, PartialEq)]
struct Changes {
    matches: BTreeMap<u32, Vec<Fixture>>,
    days: BTreeMap<u32, Option<Day>>,
    clear: bool,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::Fixtures(plan) = self;
        let section = desk.team_section()?;
        let mut changes = match (&plan.file, plan.of_round) {
            (Some(path), _) => plan.in_file(&desk.records, section, path)?,
            (None, Some(round)) => plan.in_round(desk, section, round).await?,
            (None, None) => Changes::default(),
        };
        changes.clear |= plan.clear;
        if changes == Changes::default() {
            return schedule(desk, section, plan.of_round).await;
        }
        desk.execute_all(changes.actions(section)).await
    }
}

impl Plan {
    async fn in_round(&self, desk: &Desk, section: &Section, round: u32) -> Outcome<Changes> {
        let (records, mut changes) = (&desk.records, Changes::default());
        let typed = self.matches.iter().map(|typed| typed_fixture(records, section, typed));
        let mut matches = typed.collect::<Outcome<Vec<_>>>()?;
        if matches.is_empty() && (self.swap.is_some() || self.one_match.is_some()) {
            let scheduled = scheduled(desk, section).await?.into_iter().nth(round as usize - 1);
            matches = scheduled.unwrap_or_default().matches.iter().map(Fixture::from).collect();
        }
        let place_of = |matches: &[Fixture], typed: &str| -> Outcome<usize> {
            let place = match typed.trim().parse::<usize>() {
                Ok(number) => number.checked_sub(1).filter(|&index| index < matches.len()),
                Err(_) => {
                    let team = find::team(records, section, typed)?.id;
                    matches.iter().position(|it| it.teams.contains(&team))
                }
            };
            place.ok_or_else(|| {
                CommandError::input(format!("round {round} has no match {typed:?}; see `fixtures`"))
            })
        };
        if let Some(typed) = &self.swap {
            let place = place_of(&matches, typed)?;
            matches[place].teams.reverse();
        }
        match (self.date.as_deref().map(typed_day).transpose()?, &self.one_match) {
            (Some(day), Some(typed)) => {
                let place = place_of(&matches, typed)?;
                matches[place].date = day;
            }
            (Some(day), None) => changes.days.extend([(round, day)]),
            (None, _) => {}
        }
        changes.matches.extend((!matches.is_empty()).then_some((round, matches)));
        Ok(changes)
    }

    fn in_file(&self, records: &Records, section: &Section, path: &Path) -> Outcome<Changes> {
        let options = Options {
            date_order: self.dates.map(Into::into),
            encoding: self.encoding.clone(),
            sheet: self.sheet.clone(),
            ..Options::default()
        };
        let rows = fixtures::read(&files::read(path)?, &options).map_err(files::refusal(path))?;
        let (mut changes, mut unknown) = (Changes::default(), BTreeMap::new());
        for row in rows {
            let teams = row.teams.map(|name| {
                let team = match name.parse::<usize>() {
                    Ok(_) => find::team(records, section, &name).ok(),
                    Err(_) => find::team_named(records, section, &name),
                };
                if team.is_none() {
                    unknown.entry(name).or_insert(row.line);
                }
                team
            });
            if let [Some(home), Some(away)] = teams {
                let date = row.date.and_then(|date| convert::day(&date.to_string()));
                changes
                    .matches
                    .entry(row.round)
                    .or_default()
                    .push(Fixture { teams: [home.id, away.id], date });
            }
        }
        if !unknown.is_empty() {
            let unknown = unknown.iter().map(|(name, line)| format!("{name:?} (line {line})"));
            let unknown = flagfall_text::Message::join(
                shortened(unknown, UNKNOWN_TEAMS_SHOWN, and_more),
                ", ",
            );
            return Err(CommandError::input(format!(
                "{}: {} has no team called {unknown}; write the names as `teams` shows them",
                path.display(),
                section.name()
            )));
        }
        for (&round, matches) in &mut changes.matches {
            changes.days.extend(take_usual_day(matches).map(|day| (round, Some(day))));
        }
        // A file that begins no later than the next round is the whole season, or the rest of it.
        let next = records.rounds_published(section.id) + 1;
        changes.clear = changes.matches.keys().next().is_some_and(|&first| first <= next);
        Ok(changes)
    }
}

/// The day on which most of a round's matches are played. Only the others keep a day of their own.
fn take_usual_day(matches: &mut [Fixture]) -> Option<Day> {
    let days = || matches.iter().filter_map(|it| it.date);
    let usual = days()
        .min_by_key(|&day| (std::cmp::Reverse(days().filter(|&it| it == day).count()), day))?;
    for fixture in matches {
        fixture.date.take_if(|day| *day == usual);
    }
    Some(usual)
}

fn day_in(text: &str) -> Option<Day> {
    convert::day(&Date::read(text)?.to_string())
}

fn typed_day(typed: &str) -> Outcome<Option<Day>> {
    match day_in(typed) {
        None if typed.trim() != "none" => {
            Err(CommandError::input(format!("{typed:?} is not a day like 2027-02-06")))
        }
        day => Ok(day),
    }
}

/// `Ash - Elm`, which a day may follow.
fn typed_fixture(records: &Records, section: &Section, typed: &str) -> Outcome<Fixture> {
    let dated =
        typed.trim().rsplit_once(' ').and_then(|(teams, day)| Some((teams, Some(day_in(day)?))));
    let (teams, date) = dated.unwrap_or((typed, None));
    Ok(Fixture { teams: find::two_teams(records, section, teams)?.map(|team| team.id), date })
}

impl Changes {
    fn actions(self, section: &Section) -> Vec<v1::command::Action> {
        let mut actions = Vec::new();
        if self.clear || !self.matches.is_empty() {
            let written = |matches: &[Fixture]| v1::Fixtures {
                matches: matches.iter().map(Into::into).collect(),
            };
            let rounds =
                self.matches.iter().map(|(&round, matches)| (round, written(matches))).collect();
            let set = SetFixtures { section: section.id.0, rounds, clear: self.clear };
            actions.push(teams_action::Action::SetFixtures(set).into());
        }
        if !self.days.is_empty() {
            let mut rules = section.reckoning.rules.clone();
            for (round, day) in self.days {
                rules.schedule.resize(rules.schedule.len().max(round as usize), String::new());
                let start = &mut rules.schedule[round as usize - 1];
                // The round keeps its time of day.
                let time = start.find(' ').map_or("", |at| &start[at..]);
                *start = day.map(|day| format!("{day}{time}")).unwrap_or_default();
            }
            let set = SetResultRules { section: section.id.0, rules: Some(rules) };
            actions.push(results_action::Action::SetRules(set).into());
        }
        actions
    }
}

async fn scheduled(desk: &Desk, section: &Section) -> Outcome<Vec<ScheduledRound>> {
    if desk.records.awaits_lots(section) {
        return Err(CommandError::NotNow(format!(
            "{} has no fixtures yet: draw the teams' numbers with number-teams, or give your own with \
             fixtures --round or --file",
            section.name()
        )));
    }
    let request = GetScheduleRequest { section: section.id.0 };
    Ok(desk.session.client().get_schedule(request).await?.into_inner().rounds)
}

/// Every round of a league, or one.
pub(crate) async fn schedule(desk: &Desk, section: &Section, only: Option<u32>) -> Outcome {
    let name = |team: u32| Cell::text(desk.records.team_name(team));
    let mut table = Table::new(["round", "match", "date", "home", "away"]);
    let rounds = scheduled(desk, section).await?.into_iter().zip(1..);
    for (round, number) in rounds.filter(|&(_, number)| only.is_none_or(|only| only == number)) {
        let start =
            section.reckoning.rules.schedule.get(number as usize - 1).map_or("", String::as_str);
        for (fixture, place) in round.matches.iter().zip(1..) {
            let date = [&fixture.date, start].into_iter().find(|date| !date.is_empty());
            let date = date.map_or(Cell::Empty, Cell::code);
            table.push([
                Cell::number(number),
                Cell::number(place),
                date,
                name(fixture.first),
                name(fixture.second),
            ]);
        }
        for &team in &round.free_teams {
            table.push([
                Cell::number(number),
                Cell::Empty,
                Cell::Empty,
                name(team),
                Cell::code("free"),
            ]);
        }
    }
    Ok(Report::table("Fixtures", table).into())
}

#[cfg(test)]
mod tests {
    use flagfall_model::TeamId;

    use super::*;
    use crate::testing::league;

    #[test]
    fn a_day_may_follow_the_two_teams() {
        let records = league();
        let read = |typed| typed_fixture(&records, records.only_section().unwrap(), typed).unwrap();
        let teams = [TeamId(1), TeamId(4)];
        assert_eq!(read("Ash - 1860"), Fixture { teams, date: None });
        assert_eq!(
            read("Ash - 1860 2027-02-09"),
            Fixture { teams, date: convert::day("2027-02-09") }
        );
    }

    #[test]
    fn a_round_has_the_day_of_most_of_its_matches() {
        let on = |day| Fixture { teams: [TeamId(1), TeamId(2)], date: convert::day(day) };
        let mut matches = [on("2027-02-05"), on("2027-02-06"), on(""), on("2027-02-06")];
        assert_eq!(take_usual_day(&mut matches), convert::day("2027-02-06"));
        assert_eq!(matches, [on("2027-02-05"), on(""), on(""), on("")]);
    }
}
