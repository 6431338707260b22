//! The chief arbiter's report.

use std::collections::BTreeMap;

use flagfall_pairing::standings::Row;
use flagfall_pairing::{Entry, Outcome, Player, Sex, System, Title, norms};
use flagfall_text::{Cell, Table};

use super::SheetBuilder;
use super::words::titled;
use crate::Sheet;
use crate::sheet::Block;

pub(super) const PLACES_NAMED: usize = 3;

/// What the report says of those whom a section pairs and ranks: its players, or its teams.
pub(super) struct Summary {
    pub(super) system: String,
    pub(super) is_accelerated: bool,
    pub(super) tie_breaks: Vec<String>,
    pub(super) winners: Vec<String>,
    pub(super) more_rules: Vec<(&'static str, String)>,
    pub(super) more_outcomes: Vec<(&'static str, String)>,
}

impl SheetBuilder<'_> {
    pub(super) fn arbiter_report(&self, summary: Summary) -> Sheet {
        let facts = self.event_facts().into_iter().chain(self.regulations(&summary));
        Sheet::new("Chief arbiter's report")
            .warned(self.provisional())
            .with(Block::facts(facts))
            .with(Block::Heading("Outcome".into()))
            .with(Block::facts(self.outcome(summary)))
            .with(Block::Heading("The field".into()))
            .with(Block::Table(self.federations()))
            .with(Block::Space("Playing conditions, fair play, protests and appeals"))
            .with(Block::signatures(["Date".into(), self.chief(), "Organiser".into()]))
    }

    fn regulations(&self, summary: &Summary) -> Vec<(&'static str, String)> {
        let (trf, scoring) = (&self.data.trf, self.tournament.scoring);
        let system = trf.foreign_system.as_ref().unwrap_or(&summary.system);
        let accelerated = if summary.is_accelerated { ", accelerated" } else { "" };
        let edition = self.data.standings.edition;
        let rounds = self.round_of(self.data.paired_rounds());
        let ending = if rounds == 1 { "" } else { "s" };
        let double = if self.tournament.double_rounds { "double " } else { "" };
        let mut facts = vec![
            ("System", format!("{system}{accelerated}, {rounds} {double}round{ending}")),
            ("Paired by", trf.info.paired_by.clone()),
            ("Win, draw, loss", format!("{}, {}, {}", scoring.win, scoring.draw, scoring.loss)),
            ("Tie-breaks", format!("{} ({edition})", listed(summary.tie_breaks.clone(), ", "))),
            ("Chief arbiter", trf.info.chief_arbiter.clone()),
            ("Deputies", trf.info.deputy_arbiters.join("; ")),
        ];
        facts.splice(2..2, summary.more_rules.clone());
        facts
    }

    pub(super) fn summary_of_players(&self) -> Summary {
        let system = match self.tournament.system {
            System::Dutch => "Swiss, FIDE Dutch system",
            System::Lim => "Swiss, Lim system",
            System::Dubov => "Swiss, Dubov system",
            System::Burstein => "Swiss, Burstein system",
            System::Keizer => "Keizer",
            System::Knockout => "Knockout",
            System::RoundRobin => "Round robin",
            System::DoubleRoundRobin | System::BergerDoubleRoundRobin => "Double round robin",
        };
        let standings = self.standings();
        let is_placed =
            |row: &&Row| row.rank <= PLACES_NAMED && !row.annulled && standings.rounds() > 0;
        let winners = standings.rows().iter().filter(is_placed).map(|row| {
            let reached =
                self.knockout().map(|it| format!("({})", it.reached(row.player).to_lowercase()));
            format!(
                "{}. {} {}",
                row.rank,
                titled(&self.tournament[row.player]),
                reached.unwrap_or_else(|| row.points.to_string())
            )
        });
        Summary {
            system: system.into(),
            is_accelerated: !self.tournament.acceleration.is_empty(),
            tie_breaks: standings.columns().iter().map(ToString::to_string).collect(),
            winners: winners.collect(),
            more_rules: self
                .data
                .knockout
                .iter()
                .map(|it| ("A match", it.stages.clone()))
                .collect(),
            more_outcomes: Vec::new(),
        }
    }

    fn outcome(&self, summary: Summary) -> Vec<(&'static str, String)> {
        let made = self.norms().verdicts().iter();
        let made = made.filter(|verdict| matches!(verdict.status, norms::Status::Made(_)));
        let made =
            made.map(|norm| format!("{} ({})", self.tournament[norm.player].name, norm.title));
        let games = |kind: fn(&Entry) -> bool| {
            if let Some(knockout) = &self.data.knockout {
                return knockout.games().filter(|(_, game)| kind(&game.entries[0])).count();
            }
            let entries = self.tournament.players.iter().flat_map(|player| &player.rounds);
            entries.filter(|entry| kind(entry)).count() / 2
        };
        let played = games(|entry| matches!(entry, Entry::Played { .. }));
        let drawn = games(|entry| matches!(entry, Entry::Played { outcome: Outcome::Draw, .. }));
        let forfeited = games(|entry| matches!(entry, Entry::Forfeit { .. }));
        let open = self.data.incidents.iter().filter(|one| one.closed_by.is_empty()).count();
        let mut facts = vec![
            ("First places", listed(summary.winners, "; ")),
            ("Title norms", listed(made.collect(), "; ")),
            ("Games", format!("{played} played, {drawn} of them drawn; {forfeited} forfeited")),
            ("Incidents", format!("{} on record, {open} still open", self.data.incidents.len())),
        ];
        facts.splice(2..2, summary.more_outcomes);
        facts
    }

    pub(super) fn federations(&self) -> Table {
        let mut federations: BTreeMap<&str, Vec<&Player>> = BTreeMap::new();
        for player in &self.tournament.players {
            federations.entry(&player.federation).or_default().push(player);
        }
        let columns = ["federation=Federation", "players=Players", "rated=Rated", "women=Women"];
        let titles: Vec<_> = Title::ALL.iter().map(|title| title.code()).collect();
        let mut grid = Table::labelled(columns.into_iter().chain(titles.clone()));
        let everybody = ("All", self.tournament.players.iter().collect());
        for (code, players) in federations.into_iter().chain([everybody]) {
            let count = |holds: &dyn Fn(&Player) -> bool| {
                Cell::optional_number(
                    Some(players.iter().filter(|p| holds(p)).count()).filter(|&n| n > 0),
                )
            };
            let counts = [
                Cell::text(if code.is_empty() { "none" } else { code }),
                count(&|_| true),
                count(&|player| player.rating.is_some()),
                count(&|player| player.sex == Some(Sex::Female)),
            ];
            let holders =
                Title::ALL.iter().map(|&title| count(&|player| player.title == Some(title)));
            grid.push(counts.into_iter().chain(holders));
        }
        grid.without_empty(&titles)
    }
}

fn listed(items: Vec<String>, between: &str) -> String {
    if items.is_empty() { "none".into() } else { items.join(between) }
}
