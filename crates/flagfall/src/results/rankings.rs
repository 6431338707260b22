//! The options that say who the best players of a team event are, and who counts for a club.

use clap::{Args, ValueEnum};
use flagfall_pairing::standings::groups::{GroupRules, Grouping};
use flagfall_pairing::teams::prizes::{BoardMeasure, BoardRule};
use flagfall_reports::GroupRanking;

use super::event::Event;
use crate::exit::{Exit, Outcome};

#[derive(Args)]
pub(super) struct Rankings {
    #[command(flatten)]
    boards: BoardPrizes,
    #[command(flatten)]
    clubs: ClubRanking,
}

#[derive(Args, Default, PartialEq)]
struct BoardPrizes {
    /// Between teams, what ranks the best players [default: performance]
    #[arg(long, value_enum, value_name = "MEASURE")]
    board_prizes_by: Option<MeasureName>,
    /// Between teams, the games that a player needs for a board prize
    #[arg(long, value_name = "GAMES")]
    board_prize_games: Option<u32>,
    /// Between teams, the board on which a player competes [default: squad-place]
    #[arg(long, value_enum, value_name = "RULE")]
    prize_board: Option<BoardRuleName>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BoardRuleName {
    SquadPlace,
    MostPlayed,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MeasureName {
    Performance,
    Percentage,
    Points,
}

#[derive(Args, Default, PartialEq)]
struct ClubRanking {
    /// Between individuals, what is ranked by its best players [default: clubs if they are known, and federations]
    #[arg(long, value_enum, value_name = "WHAT")]
    group_by: Option<GroupingName>,
    /// How many players count for a club or a federation [default: 4]
    #[arg(long, value_name = "PLAYERS")]
    best: Option<u32>,
    /// The fewest players that make its team [default: 2]
    #[arg(long, value_name = "PLAYERS")]
    fewest: Option<u32>,
    /// How many of those who count must be girls
    #[arg(long, value_name = "PLAYERS")]
    girls: Option<u32>,
    /// How many must be boys
    #[arg(long, value_name = "PLAYERS")]
    boys: Option<u32>,
    /// Its next best players make a B team, and so on
    #[arg(long)]
    extra_teams: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum GroupingName {
    Club,
    Federation,
}

impl Rankings {
    pub(super) fn apply(&self, event: &mut Event) -> Outcome {
        match event.data.trf.teams.is_some() {
            true if self.clubs != ClubRanking::default() => {
                Err(event.refusal("it is between teams, so no club is ranked by its best players"))
            }
            false if self.boards != BoardPrizes::default() => {
                Err(event.refusal("it has no teams, and so no board prizes"))
            }
            true => {
                self.boards.apply(event);
                Ok(())
            }
            false => self.clubs.apply(event),
        }
    }
}

impl BoardPrizes {
    fn apply(&self, event: &mut Event) {
        let rules = &mut event.data.teams.board_prizes;
        rules.measure = match self.board_prizes_by {
            None | Some(MeasureName::Performance) => BoardMeasure::Performance,
            Some(MeasureName::Percentage) => BoardMeasure::Percentage,
            Some(MeasureName::Points) => BoardMeasure::Points,
        };
        rules.least_games = self.board_prize_games.unwrap_or(0);
        rules.board = match self.prize_board {
            None | Some(BoardRuleName::SquadPlace) => BoardRule::SquadPlace,
            Some(BoardRuleName::MostPlayed) => BoardRule::MostPlayed,
        };
    }
}

impl ClubRanking {
    fn apply(&self, event: &mut Event) -> Outcome {
        if *self == Self::default() {
            return Ok(());
        }
        let usual = GroupRules::default();
        let rules = GroupRules {
            best: self.best.unwrap_or(usual.best),
            fewest: self.fewest.unwrap_or(usual.fewest),
            girls: self.girls.unwrap_or(usual.girls),
            boys: self.boys.unwrap_or(usual.boys),
            extra_teams: self.extra_teams,
            ..usual
        };
        if let Some(fault) = rules.fault() {
            return Err(Exit::BadInput.because(fault));
        }
        let groupings = match self.group_by {
            Some(GroupingName::Club) => vec![Grouping::Club],
            Some(GroupingName::Federation) => vec![Grouping::Federation],
            None if event.has_clubs() => vec![Grouping::Club, Grouping::Federation],
            None => vec![Grouping::Federation],
        };
        let ranking = |grouping| GroupRanking { grouping, rules, pooled: Vec::new() };
        event.data.group_rankings = groupings.into_iter().map(ranking).collect();
        Ok(())
    }
}
