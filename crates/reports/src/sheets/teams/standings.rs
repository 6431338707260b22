//! The teams' ranking: of all, of each category and band, and over two sections.

use flagfall_pairing::prizes::Contest;
use flagfall_pairing::standings::Category;
use flagfall_pairing::teams::standings::{TeamRow, TeamStandings, TeamTieBreak};
use flagfall_pairing::teams::{Measure, prizes};
use flagfall_text::{Cell, Table};

use super::TeamSheets;
use super::entries::NO_TEAM;
use super::words::{halves, match_points};
use crate::hints::hinted;
use crate::sheet::Block;
use crate::sheets::SheetBuilder;
use crate::{Error, Request, Sheet};

/// What a column of scores is headed with on paper.
fn label(column: TeamTieBreak) -> String {
    match column.to_string().as_str() {
        "MPTS" => "MP".into(),
        "GPTS" => "GP".into(),
        "OTHER_LOTS" => "Lot".into(),
        "OTHER_PLAYOFF" => "Play-off".into(),
        code => code.trim_start_matches("OTHER_").into(),
    }
}

/// The second score, if no tie-break shows it. It stands last, since it ranks nobody.
fn unlisted_score(standings: &TeamStandings) -> Option<Measure> {
    let other = standings.primary().other();
    (!standings.columns().contains(&TeamTieBreak::total(other))).then_some(other)
}

fn columns(standings: &TeamStandings) -> impl Iterator<Item = TeamTieBreak> {
    let ranking = [TeamTieBreak::total(standings.primary())].into_iter();
    ranking
        .chain(standings.columns().iter().copied())
        .chain(unlisted_score(standings).map(TeamTieBreak::total))
}

pub(super) fn score_columns(standings: &TeamStandings) -> impl Iterator<Item = String> {
    columns(standings).map(|column| format!("{column}={}", label(column)))
}

pub(super) fn score_cells(standings: &TeamStandings, row: &TeamRow) -> Vec<Cell> {
    let cell = |(at, column): (usize, TeamTieBreak)| match column {
        _ if column == TeamTieBreak::total(Measure::MatchPoints) => {
            match_points(row.points.matches)
        }
        _ if column == TeamTieBreak::total(Measure::GamePoints) => Cell::number(row.points.games),
        _ => Cell::optional_number(row.values[at - 1].get()),
    };
    columns(standings).enumerate().map(cell).collect()
}

impl TeamSheets<'_> {
    pub(super) fn standings_sheet(&self, request: &Request) -> Result<Sheet, Error> {
        let standings = self.standings_after(request.round);
        let sheet = self.standings_heading(&standings);
        match (self.team_for(request)?, &request.category) {
            (Some(team), _) => Ok(sheet.with(Block::Working(standings.explain(self.event, team)))),
            (None, Some(category)) => self.of_category(&standings, category, &category.to_string()),
            (None, None) => Ok(self.with_rows(sheet, &standings, NO_TEAM)),
        }
    }

    fn standings_heading(&self, standings: &TeamStandings) -> Sheet {
        self.ranked_sheet("Standings", standings.rounds()).warned(self.tie_break_warnings())
    }

    /// A sheet for each band of the starting list, and for each category of teams, that has prizes.
    pub(super) fn category_standings(&self, request: &Request) -> Result<Vec<Sheet>, Error> {
        if request.category.is_some() {
            return Ok(vec![self.standings_sheet(request)?]);
        }
        let (standings, mut sheets) = (self.standings_after(request.round), Vec::new());
        if let Some(rules) = &self.data.prizes {
            let bands = prizes::bands(&standings, rules.band_count(), rules.medallists);
            sheets.extend(bands.iter().map(|band| self.of_band(band, rules.medallists)));
            for fund in &rules.funds {
                if let (Contest::Entrants | Contest::Teams, Some(category)) =
                    (fund.contest, &fund.category)
                {
                    sheets.push(self.of_category(&standings, category, &fund.name)?);
                }
            }
        }
        if sheets.is_empty() {
            return Err(Error::new(
                "no category of teams has prizes; name one, or add a fund like [Bands A-E]",
            ));
        }
        Ok(sheets)
    }

    fn of_band(&self, band: &prizes::Band, medallists: usize) -> Sheet {
        let mut sheet = self.standings_heading(&band.standings);
        let [first, last] = [band.teams.start(), band.teams.end()].map(|&it| self.event[it].number);
        sheet.title += &format!(": band {}, teams {first} to {last}", band.name);
        let passed_over = (medallists > 0)
            .then(|| format!("Teams placed {medallists} or better overall are passed over."));
        self.with_rows(sheet, &band.standings, "No team is left in this band.")
            .with_text(passed_over)
    }

    fn of_category(
        &self,
        all: &TeamStandings,
        category: &Category,
        name: &str,
    ) -> Result<Sheet, Error> {
        let year = self.builder.year_for_ages(category.depends_on_age())?;
        let standings =
            all.only(|team| prizes::is_in_category(self.event, team, all.rounds(), category, year));
        let mut sheet = self.standings_heading(&standings);
        sheet.title += &format!(": {name}");
        let rule = "A team belongs if all who have played for it do. A rating limit is on the team's rating.";
        Ok(self
            .with_rows(sheet, &standings, "No team is in this category.")
            .with_text([rule.into()]))
    }

    pub(super) fn combined_standings(&self, round: Option<usize>) -> Result<Sheet, Error> {
        let lack = || {
            Error::new(hinted(
                "a combined prize needs a second team section",
                self.data.hints.other_section,
            ))
        };
        let builder = SheetBuilder::new(self.data.teams.combined_with.as_deref().ok_or_else(lack)?);
        let other = builder.teams().ok_or_else(lack)?;
        let (own, others) = (self.standings_after(round), other.standings_after(round));
        let mut grid = Table::labelled([
            "rank=Rank".to_owned(),
            "name=Team".into(),
            format!("first_place={}", self.section_name("First section")),
            format!("second_place={}", other.section_name("Second section")),
            "sum=Sum".into(),
        ]);
        for row in prizes::combined((self.event, &own), (other.event, &others)) {
            let places = [row.places[0], row.places[1], row.sum()].map(Cell::number);
            grid.push([Cell::number(row.rank), Cell::text(&row.name)].into_iter().chain(places));
        }
        let provisional = self.builder.provisional_after(own.rounds());
        let key = "The lowest sum of the two places ranks first, and then the better of the two.";
        Ok(Sheet { round, ..Sheet::new("Combined standings") }
            .warned(provisional.or(builder.provisional_after(others.rounds())))
            .with_table(grid, "No team has the same name in both sections.")
            .with_text([key.into()]))
    }

    fn section_name<'b>(&'b self, unnamed: &'b str) -> &'b str {
        let names = [&self.data.section, &self.data.trf.info.name];
        names.into_iter().find(|name| !name.is_empty()).map_or(unnamed, String::as_str)
    }

    /// An empty sheet whose title says how far the event has come.
    pub(super) fn ranked_sheet(&self, what: &str, rounds: usize) -> Sheet {
        let in_play = |round| {
            self.data.matches_of(round).iter().any(|it| !it.of.is_complete() && !it.place.postponed)
        };
        let title = match rounds {
            0 => format!("{what} before any result"),
            _ if in_play(rounds) => format!("{what} during round {rounds}"),
            _ => format!("{what} after round {rounds}"),
        };
        Sheet::new(title).warned(self.builder.foreign_points())
    }

    pub(crate) fn tie_break_warnings(&self) -> Vec<String> {
        let rules = &self.data.teams.standings;
        match rules.tie_breaks.is_empty() {
            true => vec![self.builder.no_tie_breaks(&TeamTieBreak::usual(self.event.system))],
            false => rules.warnings(self.event),
        }
    }

    pub(super) fn with_rows(
        &self,
        sheet: Sheet,
        standings: &TeamStandings,
        if_empty: &str,
    ) -> Sheet {
        let columns = "rank=Rank,start=No,name=Team,federation=Fed,played=Played,won=Won,drawn=Drawn,lost=Lost";
        let mut grid =
            Table::labelled(columns.split(',').map(String::from).chain(score_columns(standings)));
        for row in standings.rows() {
            let [start, name] = self.who(row.team);
            let who = [Cell::number(row.rank), start, name, Cell::text(self.federation(row.team))];
            let record = [row.played, row.won, row.drawn, row.lost].map(Cell::number);
            grid.push(who.into_iter().chain(record).chain(score_cells(standings, row)));
        }
        sheet
            .with_table(grid.without_empty(&["federation"]), if_empty)
            .with_text(self.remarks(standings))
    }

    /// What a reader of the ranks should know, and the legend.
    pub(super) fn remarks(&self, standings: &TeamStandings) -> Vec<String> {
        let mut remarks = Vec::new();
        if let matches @ 1.. = self.matches_in_play(standings.rounds()) {
            remarks
                .push(format!("Matches not yet complete, and so without match points: {matches}."));
        }
        for row in standings.rows().iter().filter(|row| row.annulled) {
            let name = &self.event[row.team].name;
            remarks.push(format!(
                "{name} left with under half its matches played, which do not count."
            ));
        }
        for it in self.event.adjustments.iter().filter(|it| it.round <= standings.rounds()) {
            let parts = [(it.points.matches, "MP"), (it.points.games, "GP")].into_iter();
            let parts = parts.filter(|(points, _)| points.hundredths() != 0);
            let parts: Vec<_> =
                parts.map(|(points, unit)| format!("{} {unit}", halves(points))).collect();
            let (name, points) = (&self.event[it.team].name, parts.join(" and "));
            remarks.push(format!(
                "The points of {name} include {points} awarded with round {}.",
                it.round
            ));
        }
        remarks.extend(self.builder.notes());
        let mut legend = Vec::new();
        for entry in
            columns(standings).map(|column| format!("{}: {}.", label(column), column.name()))
        {
            if !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        if standings.columns().iter().any(|column| !column.is_points()) {
            legend.push(format!("Tie-breaks by {}.", self.data.teams.standings.edition));
        }
        remarks.push(legend.join(" "));
        remarks
    }
}
