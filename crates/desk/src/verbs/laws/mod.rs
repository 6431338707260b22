//! The Laws of Chess at the desk: a section's settings, calls to a board, and the course of play.

mod calls;
mod play;
pub(super) mod rulings;
pub(super) mod settings;
mod values;

use clap::{Args, Subcommand};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Game, LawsAction, Raise, Situation, laws_action};

use crate::Desk;
use crate::answer::Outcome;

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Calls(calls::Verb),
    #[command(flatten)]
    Play(play::Verb),
    #[command(flatten)]
    Settings(settings::Verb),
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Calls(verb) => verb.run(desk).await,
            Self::Play(verb) => verb.run(desk).await,
            Self::Settings(verb) => verb.run(desk).await,
        }
    }
}

#[derive(Clone, Copy, Args)]
pub(crate) struct At {
    /// The board's number
    board: u32,
    /// The round, if not the latest
    #[arg(long)]
    round: Option<u32>,
}

impl At {
    fn game(self, desk: &Desk) -> Outcome<&Game> {
        desk.game(self.round, self.board)
    }
}

pub(super) async fn execute(desk: &Desk, action: laws_action::Action) -> Outcome {
    desk.execute(Action::Laws(LawsAction { action: Some(action) })).await
}

async fn raise(desk: &Desk, game: u32, situation: Situation) -> Outcome {
    execute(desk, laws_action::Action::Raise(Raise { game, situation: Some(situation) })).await
}
