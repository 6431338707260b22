//! Verbs for boards that see squares.

mod placing;
mod readiness;
pub(crate) mod registry;
pub(crate) mod repairs;

use std::ops::RangeInclusive;

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{BoardsAction, boards_action};

use crate::Desk;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::range;

verbs! {
    /// Show which boards are missing, silent, wrongly set up, or have a wrong clock or a low battery
    #[example("readiness")]
    #[facts(Kind::Report, Scope::Hall)]
    Readiness {
        /// The tables that should have a board, like 1-24, if not all
        #[arg(value_parser = range)]
        tables: Option<RangeInclusive<u32>>,
    },
    /// Give new boards their tables, in the order of their names or of a piece being lifted on each
    #[example("place-boards 1-12 --lifted")]
    #[facts(Kind::Change, Scope::Hall)]
    PlaceBoards(placing::Placement),
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Readiness { tables } => Ok(readiness::report(&desk.records, tables).into()),
            Self::PlaceBoards(placement) => execute(desk, placement.action(&desk.records)?).await,
        }
    }
}

async fn execute(desk: &Desk, action: boards_action::Action) -> Outcome {
    desk.execute(Action::Boards(BoardsAction { action: Some(action) })).await
}
