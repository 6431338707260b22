//! Making a round's draft, and changing it by hand.

use clap::Subcommand;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::edit_draft::Edit;
use flagfall_proto::v1::{DrawLots, EditDraft, PairRound, PlayerPair};

use super::example;
use crate::Desk;
use crate::answer::Outcome;
use crate::desk::reference;

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Number a round robin's players by lot, or as they were drawn
    #[command(after_help = example!("draw-lots Rookery Zugzwang Gambit Tempo"))]
    DrawLots {
        /// Every player in the order drawn; none to let the hall draw
        players: Vec<String>,
        /// A number that makes the hall's draw repeatable
        #[arg(long, conflicts_with = "players")]
        seed: Option<u64>,
    },
    /// Make the next round's draft, which players do not see
    #[command(after_help = example!("pair"))]
    Pair {
        /// Pair although results are missing, counting those games as draws
        #[arg(long)]
        unfinished_as_draws: bool,
    },
    /// Let two players of the draft change places
    #[command(after_help = example!("swap 12 Gambit --reason 'same family'"))]
    Swap {
        /// A start number, or the first letters of a name
        player: String,
        /// The other player, who may have the bye
        with: String,
    },
    /// Reverse the colours on a board of the draft
    #[command(after_help = example!("swap-colours 4 --reason 'fixed seat'"))]
    SwapColours {
        /// The board's number
        board: u32,
    },
    /// Throw the draft away
    #[command(after_help = example!("discard"))]
    Discard,
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let section = desk.section()?.id;
        let edit = |edit| {
            desk.round(None).map(|round| {
                Action::EditDraft(EditDraft { section, round: round.number, edit: Some(edit) })
            })
        };
        let action = match self {
            Self::DrawLots { players, seed } => {
                Action::DrawLots(DrawLots { section, order: desk.player_ids(&players)?, seed })
            }
            Self::Pair { unfinished_as_draws } => {
                let round = desk.records.published_rounds(section).count() as u32 + 1;
                Action::PairRound(PairRound {
                    section,
                    round,
                    unfinished_as_draws,
                    constraints: None,
                })
            }
            Self::Swap { player, with } => edit(Edit::SwapPlayers(PlayerPair {
                first: desk.player(&player)?.id,
                second: desk.player(&with)?.id,
            }))?,
            Self::SwapColours { board } => edit(Edit::SwapColours(board))?,
            Self::Discard => Action::DiscardDraft(reference(desk.round(None)?)),
        };
        desk.execute(action).await
    }
}
