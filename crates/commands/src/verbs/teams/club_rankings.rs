//! Clubs, schools or federations of an individual section, ranked by their best players.

use clap::Args;
use flagfall_model::{Section, convert};
use flagfall_pairing::Score;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{GetStandingsRequest, GroupRanking, Grouping, SetResultRules};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{YesNo, number_or_blank, one_of, set};
use crate::{CommandError, Desk, Report, find};

verbs! {
    /// Rank the clubs, schools or federations of an individual section by their best players
    ///
    /// With no option it shows the rankings. With options it sets one up, or changes it.
    #[example("club-ranking --best 4 --girls 1")]
    #[facts(Kind::Change, Scope::Section)]
    ClubRanking(Choices),
}

#[derive(Clone, Default, PartialEq, Args)]
pub(crate) struct Choices {
    /// What makes a team, if not the club; a school is entered as its players' club
    #[arg(long, value_parser = one_of::<Grouping>(&["club", "federation"]))]
    by: Option<Grouping>,
    /// How many players count, if not 4
    #[arg(long, value_name = "PLAYERS", value_parser = clap::value_parser!(u32).range(1..))]
    best: Option<u32>,
    /// The fewest players that make a team, if not 1
    #[arg(long, value_name = "PLAYERS", value_parser = number_or_blank::<u32>)]
    fewest: Option<u32>,
    /// So many of those who count must be girls; a place that none fills scores nothing
    #[arg(long, value_name = "PLAYERS", value_parser = number_or_blank::<u32>)]
    girls: Option<u32>,
    /// So many must be boys
    #[arg(long, value_name = "PLAYERS", value_parser = number_or_blank::<u32>)]
    boys: Option<u32>,
    /// Leave out the teams that have fewer players than count
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    hide_incomplete: Option<YesNo>,
    /// A club's next best players make a B team, and so on
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    extra_teams: Option<YesNo>,
    /// Another section whose players count too; none for no other
    #[arg(long, value_name = "NAME")]
    with_section: Option<Vec<String>>,
    /// Add this ranking beside the one that there is, and do not change that
    #[arg(long)]
    another: bool,
    /// Take the ranking away
    #[arg(long, conflicts_with = "another")]
    remove: bool,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::ClubRanking(choices) = self;
        let section = desk.section()?;
        if choices == Choices::default() {
            return standings(desk, section).await;
        }
        let mut rules = section.reckoning.rules.clone();
        let rankings = &mut rules.group_rankings;
        let is_meant = |it: &GroupRanking| {
            choices.by.is_none_or(|by| convert::grouping(by) == convert::grouping(it.grouping()))
        };
        match rankings.iter().rposition(is_meant).filter(|_| !choices.another) {
            Some(index) if choices.remove => drop(rankings.remove(index)),
            Some(index) => rankings[index] = choices.over(desk, rankings[index].clone())?,
            None if choices.remove => {
                return Err(CommandError::NotNow(format!(
                    "{} has no such ranking",
                    section.name()
                )));
            }
            None => rankings.push(choices.over(desk, GroupRanking::default())?),
        }
        desk.execute(
            Action::SetRules(SetResultRules { section: section.id.0, rules: Some(rules) }).into(),
        )
        .await
    }
}

impl Choices {
    fn over(self, desk: &Desk, mut ranking: GroupRanking) -> Outcome<GroupRanking> {
        set(&mut ranking.grouping, self.by);
        set(&mut ranking.best, self.best);
        set(&mut ranking.fewest, self.fewest);
        set(&mut ranking.girls, self.girls);
        set(&mut ranking.boys, self.boys);
        set(&mut ranking.hides_incomplete, self.hide_incomplete);
        set(&mut ranking.extra_teams, self.extra_teams);
        if let Some(names) = self.with_section {
            let others = names.iter().filter(|name| *name != "none");
            let ids = others.map(|name| Ok(find::section(&desk.records, name)?.id.0));
            ranking.pooled_sections = ids.collect::<Outcome<_>>()?;
        }
        Ok(ranking)
    }
}

/// Every ranking of a section, in one table.
async fn standings(desk: &Desk, section: &Section) -> Outcome {
    if section.has_teams() {
        return Err(CommandError::input(format!(
            "teams play in {}; `standings` shows their table",
            section.name()
        )));
    }
    if section.reckoning.rules.group_rankings.is_empty() {
        return Err(CommandError::NotNow(format!(
            "{} ranks no clubs yet; set that up with club-ranking --best 4",
            section.name()
        )));
    }
    let request = GetStandingsRequest { section: section.id.0, round: 0 };
    let standings = desk.session.client().get_standings(request).await?.into_inner();
    let mut table = Table::new(["ranking", "rank", "name", "points", "players"]);
    for ranking in &standings.groups {
        for row in &ranking.rows {
            let players: Vec<_> = row.players.iter().map(|&id| desk.records.name(id)).collect();
            table.push([
                Cell::text(&ranking.title),
                Cell::number(row.rank),
                Cell::text(&row.name),
                Cell::number(Score::from_hundredths(row.points)),
                Cell::text(players.join("; ")),
            ]);
        }
    }
    Ok(Report::table("Club rankings", table).into())
}

/// A ranking's settings, by the names of their options.
pub(crate) fn in_words(desk: &Desk, ranking: &GroupRanking) -> String {
    let GroupRanking {
        grouping: _,
        best,
        fewest,
        hides_incomplete,
        extra_teams,
        girls,
        boys,
        pooled_sections,
    } = ranking;
    let by = Some(ranking.grouping())
        .filter(|&it| it != Grouping::Unspecified)
        .unwrap_or(Grouping::Club);
    let counts = [("best", best), ("fewest", fewest), ("girls", girls), ("boys", boys)];
    let counts =
        counts.into_iter().filter(|it| *it.1 != 0).map(|(name, count)| format!("{name} {count}"));
    let switches = [("hide incomplete", hides_incomplete), ("extra teams", extra_teams)];
    let switches = switches.into_iter().filter(|it| *it.1).map(|(name, _)| name.to_owned());
    let others =
        pooled_sections.iter().map(|&id| format!("with section {}", desk.records.section_name(id)));
    [format!("by {by}")]
        .into_iter()
        .chain(counts)
        .chain(switches)
        .chain(others)
        .collect::<Vec<_>>()
        .join(", ")
}
