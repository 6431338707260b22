//! The options that say how a team section's best players are found.

use clap::Args;
use flagfall_model::Section;
use flagfall_proto::v1::{
    BoardMeasure, BoardPrizes, ResultRules, SetResultRules, command, results_action,
};

use super::team_options::FOR_TEAMS;
use crate::values::{blank_if_zero, number_or_blank, one_of};
use crate::verbs::Prefill;

const MOST_PLAYED: &str = "most-played";
const SQUAD_PLACE: &str = "squad-place";

#[derive(Clone, Default, PartialEq, Args)]
#[command(next_help_heading = FOR_TEAMS)]
pub(crate) struct BoardPrizeOptions {
    /// What ranks players for the board prizes
    #[arg(long, value_name = "MEASURE", value_parser = one_of::<BoardMeasure>(&["performance", "percentage", "points"]))]
    board_prizes_by: Option<BoardMeasure>,
    /// The fewest games that qualify a player for a board prize
    #[arg(long, value_name = "GAMES", value_parser = number_or_blank::<u8>)]
    board_prize_games: Option<u8>,
    /// The board on which a player competes: the place in the squad, or the one most often played
    #[arg(long, value_name = "RULE", value_parser = [SQUAD_PLACE, MOST_PLAYED])]
    prize_board: Option<String>,
}

impl BoardPrizeOptions {
    /// What sets them in a section, unless it has them already.
    pub(super) fn action(&self, section: &Section) -> Option<command::Action> {
        let old = section.reckoning.rules.board_prizes.unwrap_or_default();
        let new = BoardPrizes {
            measure: self.board_prizes_by.map_or(old.measure, Into::into),
            least_games: self.board_prize_games.map_or(old.least_games, Into::into),
            by_board_most_played: self
                .prize_board
                .as_ref()
                .map_or(old.by_board_most_played, |it| it == MOST_PLAYED),
        };
        (present(Some(new)) != present(Some(old))).then(|| {
            let rules =
                Some(ResultRules { board_prizes: Some(new), ..section.reckoning.rules.clone() });
            results_action::Action::SetRules(SetResultRules { section: section.id.0, rules }).into()
        })
    }
}

/// The rules as a form shows them.
pub(super) fn present(prizes: Option<BoardPrizes>) -> Prefill {
    let prizes = prizes.unwrap_or_default();
    let measure = Some(prizes.measure()).filter(|&it| it != BoardMeasure::Unspecified);
    vec![
        ("board_prizes_by", measure.unwrap_or(BoardMeasure::Performance).to_string()),
        ("board_prize_games", blank_if_zero(prizes.least_games)),
        ("prize_board", if prizes.by_board_most_played { MOST_PLAYED } else { SQUAD_PLACE }.into()),
    ]
}
