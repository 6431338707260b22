//! A season's regulations.

use clap::Args;
use flagfall_formats::season::{set_rule, typed_rules};

use super::Context;
use super::events::listing;
use super::opened::SeasonFile;
use crate::CommandError;
use crate::answer::Outcome;

#[derive(Clone, Args)]
pub(crate) struct Change {
    #[command(flatten)]
    file: SeasonFile,
    /// What the season is called
    #[arg(long)]
    name: Option<String>,
    /// What an event gives: score, percentage, or the points by place like 25,18,15
    #[arg(long)]
    points: Option<String>,
    /// What everybody who plays in an event gets besides
    #[arg(long, value_name = "POINTS")]
    taking_part: Option<String>,
    /// Whether an event's tie-breaks part those on one score, or they share their places
    #[arg(long, value_parser = ["broken", "shared"])]
    ties: Option<String>,
    /// Whether those who share places split their points, or each get the highest in full
    #[arg(long, value_parser = ["split", "full"])]
    shared_places: Option<String>,
    /// How many of a player's results count, or all
    #[arg(long, value_name = "N")]
    best: Option<String>,
    /// How many events a player needs for a rank
    #[arg(long, value_name = "N")]
    least: Option<String>,
    /// In order, any of total, places, events, score and latest; or none
    #[arg(long, value_name = "LIST")]
    tie_breaks: Option<String>,
    /// Who has a table of their own, like women; U14; U1600; or none
    #[arg(long, value_name = "LIST")]
    categories: Option<String>,
    /// Whether a category's points are for places in the whole field, or within the category
    #[arg(long, value_parser = ["overall", "within"])]
    category_places: Option<String>,
    /// The year that ages are counted in, or auto for the first event's
    #[arg(long)]
    year: Option<String>,
}

impl Change {
    pub(super) fn run(self, context: Context) -> Outcome {
        let given = [
            ("points", &self.points),
            ("taking-part", &self.taking_part),
            ("ties", &self.ties),
            ("shared-places", &self.shared_places),
            ("best", &self.best),
            ("least", &self.least),
            ("tie-breaks", &self.tie_breaks),
            ("categories", &self.categories),
            ("category-places", &self.category_places),
            ("year", &self.year),
        ];
        let given: Vec<_> =
            given.into_iter().filter_map(|(name, it)| Some((name, it.as_ref()?))).collect();
        let only_shows = given.is_empty() && self.name.is_none();
        let mut season = if only_shows { self.file.read() } else { self.file.read_or_begin() }?;
        season.name = self.name.clone().unwrap_or(season.name);
        for (name, typed) in given {
            let set = set_rule(&mut season.rules, name, typed);
            set.map_err(|cause| CommandError::Input(format!("{name}: {cause}")))?;
        }
        let rules = typed_rules(&season.rules).map(|(name, value)| format!("{name}: {value}"));
        let report =
            listing(&season).with_notes(rules).with_notes([season.rules.in_words().join(" ")]);
        if only_shows { Ok(report.into()) } else { self.file.save(context, &season, report) }
    }
}
