//! A ruling of the arbiter's own making.

use clap::Args;
use flagfall_model::GameId;
use flagfall_proto::v1::{GameResult, Incident, Restoration, Ruling, Times};
use flagfall_rules::Order;
use flagfall_text::short_clock;

use super::values::{MoveNumber, move_number, time};
use crate::answer::Outcome;
use crate::values::one_of;
use crate::{CommandError, Desk};

const RESULTS: &[&str] = &["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-", "1/2-0", "0-1/2", "0-0"];

pub(crate) fn alert(desk: &Desk, id: u32) -> Outcome<&Incident> {
    let missing = || CommandError::input(format!("there is no alert {id}; see `alerts`"));
    let alert = desk.records.incidents.get(id).ok_or_else(missing)?;
    let its_section = desk.records.game_of(alert).map(|game| game.section);
    match its_section.zip(desk.section).filter(|(own, meant)| own != meant) {
        Some((own, meant)) => Err(CommandError::input(format!(
            "alert {id} is of {}, and not of {}",
            desk.records.section_name(own),
            desk.records.section_name(meant)
        ))),
        None => Ok(alert),
    }
}

#[derive(Clone, Default, PartialEq, Args)]
pub(crate) struct Amendments {
    /// The game's result
    #[arg(long, allow_hyphen_values = true, value_parser = one_of::<GameResult>(RESULTS))]
    result: Option<GameResult>,
    /// Go back to the position before this move, like 12 or 12...
    #[arg(long, value_name = "MOVE", value_parser = move_number)]
    back_to: Option<MoveNumber>,
    /// Play on from this position
    #[arg(long)]
    fen: Option<String>,
    /// What White's clock is set to, like 14:30 or 1:02:00
    #[arg(long, value_name = "TIME", value_parser = time)]
    white_clock: Option<u32>,
    /// What Black's clock is set to
    #[arg(long, value_name = "TIME", value_parser = time)]
    black_clock: Option<u32>,
    /// Set aside the flag, resignation, agreement or ruling that ended the game, or an adjournment
    #[arg(long, conflicts_with = "result")]
    play_on: bool,
    /// The ruling in your own words
    #[arg(long)]
    text: Option<String>,
}

impl Amendments {
    pub(crate) fn over(self, mut ruling: Ruling, desk: &Desk, game: GameId) -> Outcome<Ruling> {
        if self == Self::default() {
            return Err(CommandError::input(
                "say what you rule: a result, a position, a time or a text",
            ));
        }
        let closed = |text: String| {
            if text.ends_with(char::is_alphanumeric) { text + "." } else { text }
        };
        let mut sentences = Vec::from_iter(self.text.map(closed));
        if self.play_on {
            ruling.orders.push(Order::PlayOn.to_string());
            if desk.records.readings.get(game).is_some_and(|reading| reading.adjourned) {
                ruling.orders.push(Order::Reopen.to_string());
            }
            ruling.set_result(GameResult::Unspecified);
            sentences.push("Play goes on.".into());
        }
        if self.back_to.is_some() || self.fen.is_some() {
            let plies = desk.records.readings.get(game).map_or(0, |reading| reading.plies);
            let ply = self.back_to.map_or(Ok(plies), |number| number.ply(desk, game))?;
            sentences.extend(self.back_to.map(|number| format!("Go back to before {number}.")));
            sentences.extend(self.fen.iter().map(|fen| format!("Play goes on from {fen}.")));
            ruling.restore = Some(Restoration { ply, fen: self.fen.unwrap_or_default() });
            (ruling.play, ruling.allowed) = Default::default();
        }
        let Times { white_ms, black_ms } = ruling.clocks.get_or_insert_default();
        for (side, set, clock) in
            [("White", self.white_clock, white_ms), ("Black", self.black_clock, black_ms)]
        {
            *clock = set.or(*clock);
            sentences.extend(set.map(|ms| format!("Set {side}'s clock to {}.", short_clock(ms))));
        }
        if let Some(result) = self.result {
            ruling.set_result(result);
            sentences.push(format!("The result is {result}."));
        }
        let lead = if ruling.sentence.is_empty() { "" } else { " Amended: " };
        ruling.sentence += &format!("{lead}{}", sentences.join(" "));
        Ok(ruling)
    }
}
