//! A season's table over several events. Its file and its events are on the arbiter's own machine.

mod events;
mod names;
mod opened;
mod rules;
mod table;

use std::path::Path;

use clap::Subcommand;
use flagfall_pairing::season::Section;

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Answer, CommandError, Desk};

verbs! {
    /// Show a season's or Grand Prix table, or one player's working
    #[example("season-table cup.season")]
    #[facts(Kind::Question, Scope::Hall)]
    SeasonTable(table::Show),
    /// Write a season's table for the wall, with a page for each category
    #[example("season-print cup.season cup.html")]
    #[facts(Kind::Change, Scope::Hall)]
    SeasonPrint(table::Print),
    /// Add an event's folder or a TRF to a season, and begin the season if it is new
    #[example("season-add cup.season riverside")]
    #[facts(Kind::Change, Scope::Hall)]
    SeasonAdd(events::Add),
    /// Take an event out of a season
    #[example("season-remove cup.season 2")]
    #[facts(Kind::Change, Scope::Hall)]
    SeasonRemove(events::Remove),
    /// Show a season's rules and events, and change the rules that are given
    #[example("season-rules cup.season --best 4")]
    #[facts(Kind::Change, Scope::Hall)]
    SeasonRules(Box<rules::Change>),
    /// Show the players of a season who may be one person, and what has been settled
    #[example("season-names cup.season")]
    #[facts(Kind::Question, Scope::Hall)]
    SeasonNames(names::Show),
    /// Say whether two players of a season are one person
    #[example("season-settle cup.season same 1")]
    #[facts(Kind::Change, Scope::Hall)]
    SeasonSettle(names::Settle),
}

/// The same verbs for `flagfall season`, which needs no hall.
#[derive(Clone, Subcommand)]
#[allow(private_interfaces)]
pub enum SeasonCommand {
    /// Add an event's folder or a TRF, and begin the season if it is new
    #[command(after_help = "Examples:
  flagfall season add cup.season riverside
  flagfall season add cup.season hillside --sections Open --weight 2")]
    Add(events::Add),
    /// Take an event out
    #[command(after_help = "Example:\n  flagfall season remove cup.season 2")]
    Remove(events::Remove),
    /// Show the rules and the events, and change the rules that are given
    #[command(after_help = "Examples:
  flagfall season rules cup.season --points 25,18,15,12,10 --best 4
  flagfall season rules cup.season --categories 'women; U14; U1600'")]
    Rules(Box<rules::Change>),
    /// Show the players who may be one person, and what has been settled
    #[command(after_help = "Example:\n  flagfall season names cup.season")]
    Names(names::Show),
    /// Say whether two players are one person
    #[command(after_help = "Examples:
  flagfall season settle cup.season same 1 3
  flagfall season settle cup.season different 1:14 3:9")]
    Settle(names::Settle),
    /// Show the table, or one player's working
    #[command(after_help = "Example:\n  flagfall season table cup.season --category U14")]
    Table(table::Show),
    /// Write the table for the wall, with a page for each category
    #[command(after_help = "Example:\n  flagfall season print cup.season cup.html")]
    Print(table::Print),
}

/// What an event's folder or a TRF holds for a season.
#[derive(Clone, Debug, Default)]
pub struct EventResults {
    /// The event's name, or empty.
    pub name: String,
    /// Its first day, like `2027-01-09`, or empty.
    pub first_day: String,
    /// Each section's name, with its standings or why a season cannot count it.
    pub sections: Vec<(String, Result<Section, String>)>,
    /// Whether a section was filled from the standings of others.
    pub has_finals: bool,
    /// Reasons to doubt it.
    pub warnings: Vec<String>,
}

/// Reads the results in an event's folder or a TRF, and changes nothing there.
pub type ReadResults = fn(&Path) -> Result<EventResults, CommandError>;

/// What a season's verb works with.
#[derive(Clone, Copy)]
struct Context {
    read: ReadResults,
    /// No file is to be written.
    preview: bool,
}

impl SeasonCommand {
    /// Carries it out.
    pub fn run(self, read: ReadResults) -> Result<Answer, CommandError> {
        self.run_in(Context { read, preview: false })
    }

    fn run_in(self, context: Context) -> Outcome {
        match self {
            Self::Add(arguments) => arguments.run(context),
            Self::Remove(arguments) => arguments.run(context),
            Self::Rules(arguments) => arguments.run(context),
            Self::Names(arguments) => arguments.run(context),
            Self::Settle(arguments) => arguments.run(context),
            Self::Table(arguments) => arguments.run(context),
            Self::Print(arguments) => arguments.run(context),
        }
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let command = match self {
            Self::SeasonAdd(arguments) => SeasonCommand::Add(arguments),
            Self::SeasonRemove(arguments) => SeasonCommand::Remove(arguments),
            Self::SeasonRules(arguments) => SeasonCommand::Rules(arguments),
            Self::SeasonNames(arguments) => SeasonCommand::Names(arguments),
            Self::SeasonSettle(arguments) => SeasonCommand::Settle(arguments),
            Self::SeasonTable(arguments) => SeasonCommand::Table(arguments),
            Self::SeasonPrint(arguments) => SeasonCommand::Print(arguments),
        };
        let context = Context { read: desk.event_reader()?.results, preview: desk.preview };
        let work = tokio::task::spawn_blocking(move || command.run_in(context));
        work.await.map_err(|error| CommandError::NotNow(error.to_string()))?
    }
}
