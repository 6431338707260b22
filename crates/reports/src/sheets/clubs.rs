//! An individual section's clubs or federations, ranked by their best players.

use flagfall_pairing::PlayerIndex;
use flagfall_pairing::standings::Standings;
use flagfall_pairing::standings::groups::{GroupRow, GroupStandings, Grouping, Section};
use flagfall_text::{Cell, Table};

use super::SheetBuilder;
use super::words::titled;
use crate::sheet::Block;
use crate::{Error, GroupRanking, Request, Sheet};

impl GroupRanking {
    /// The standings of the other sections that count.
    pub(super) fn pooled_standings(&self, round: Option<usize>) -> Vec<Standings> {
        self.pooled.iter().map(|data| SheetBuilder::new(data).standings_after(round)).collect()
    }

    /// Those sections, each with its standings.
    pub(super) fn pooled_sections<'a>(&'a self, standings: &'a [Standings]) -> Vec<Section<'a>> {
        self.pooled.iter().map(|data| &data.trf.tournament).zip(standings).collect()
    }

    fn in_words(&self) -> Vec<String> {
        let rules = &self.rules;
        let kept = [(rules.girls, "girls"), (rules.boys, "boys")].into_iter().filter(|it| it.0 > 0);
        let kept = kept.map(|(places, who)| format!("Places kept for {who}: {places}."));
        let others: Vec<_> = self.pooled.iter().map(|data| data.section.as_str()).collect();
        let pooled =
            (!others.is_empty()).then(|| format!("With the players of {}.", others.join(", ")));
        let counted = format!(
            "Players who count for a team: its best {}. The sums of their points and tie-breaks \
             rank the teams, and then the lower mean age.",
            rules.best
        );
        [counted].into_iter().chain(kept).chain(pooled).collect()
    }
}

impl SheetBuilder<'_> {
    /// A sheet for each ranking that the section has. Without any, it is by clubs, or by
    /// federations if nobody has a club.
    pub(super) fn club_standings(&self, request: &Request) -> Result<Vec<Sheet>, Error> {
        let has = |grouping: &Grouping| {
            self.tournament.players.iter().any(|player| !grouping.name_of(player).is_empty())
        };
        let usual = [Grouping::Club, Grouping::Federation].into_iter().find(has);
        let usual = [GroupRanking { grouping: usual.unwrap_or_default(), ..Default::default() }];
        let announced = &self.data.group_rankings[..];
        let rankings = if announced.is_empty() { &usual } else { announced };
        rankings.iter().map(|ranking| self.group_sheet(ranking, request)).collect()
    }

    fn group_sheet(&self, ranking: &GroupRanking, request: &Request) -> Result<Sheet, Error> {
        let mut all = vec![self.standings_after(request.round)];
        all.extend(ranking.pooled_standings(request.round));
        let what = match ranking.grouping {
            Grouping::Club => "Club",
            Grouping::Federation => "Federation",
        };
        let mut sheet = self.ranked_sheet(&format!("{what} standings"), &all[0]);
        if let Some(category) = &request.category {
            let year = self.year_for_ages(category.depends_on_age())?;
            let pooled = ranking.pooled.iter().map(|data| &data.trf.tournament);
            for (tournament, standings) in [self.tournament].into_iter().chain(pooled).zip(&mut all)
            {
                *standings = standings.only(|player| category.contains(&tournament[player], year));
            }
            sheet.title += &format!(": {category}");
        }
        let mut sections = vec![(self.tournament, &all[0])];
        sections.extend(ranking.pooled_sections(&all[1..]));
        let ranked = GroupStandings::of(&sections, ranking.grouping, &ranking.rules);
        if let Some(player) = request.player {
            return Ok(match ranked.rows().iter().find(|row| counts_for(row, player)) {
                Some(row) => sheet.with(Block::Working(ranked.explain(&sections, row))),
                None => {
                    let name = &self.tournament[player].name;
                    sheet.with_text([format!("{name} counts for no {}.", ranking.grouping)])
                }
            });
        }
        let nobody =
            ranked.rows().is_empty().then(|| format!("No {} has a team.", ranking.grouping));
        let incomplete = ranked.rows().iter().any(|row| !row.complete);
        let incomplete = incomplete.then(|| "A team with too few players ranks last.".to_owned());
        Ok(sheet
            .with(Block::Grouped(self.group_grid(what, ranking, &ranked, &sections)))
            .with_text(nobody.into_iter().chain(ranking.in_words()).chain(incomplete)))
    }

    fn group_grid(
        &self,
        what: &str,
        ranking: &GroupRanking,
        ranked: &GroupStandings,
        sections: &[Section],
    ) -> Table {
        let columns = format!("row=,rank=Rank,name={what},section=Section,place=Place,PTS=Pts");
        let tie_breaks = ranked.columns().iter().map(ToString::to_string);
        let mut grid = Table::labelled(columns.split(',').map(String::from).chain(tie_breaks));
        let pooled = ranking.pooled.iter().map(|data| &data.section);
        let names: Vec<_> = [&self.data.section].into_iter().chain(pooled).collect();
        for row in ranked.rows() {
            let team = [Cell::code("team"), Cell::number(row.rank), Cell::text(&row.name)];
            let points = [Cell::Empty, Cell::Empty, Cell::number(row.points)];
            let values = row.values.iter().map(|value| Cell::optional_number(value.get()));
            grid.push(team.into_iter().chain(points).chain(values));
            for member in &row.counted {
                let player = [
                    Cell::code("player"),
                    Cell::Empty,
                    Cell::text(titled(&sections[member.section].0[member.player])),
                    Cell::text(if names.len() > 1 { names[member.section] } else { "" }),
                    Cell::number(member.rank),
                    Cell::number(member.points),
                ];
                let values = member.values.iter().map(|value| Cell::optional_number(value.get()));
                grid.push(player.into_iter().chain(values));
            }
        }
        grid.without_empty(&["section"])
    }
}

fn counts_for(row: &GroupRow, player: PlayerIndex) -> bool {
    row.counted.iter().any(|member| member.section == 0 && member.player == player)
}
