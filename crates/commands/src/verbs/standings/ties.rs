//! Play-offs and lots, for the ties that the tie-breaks leave.

use flagfall_model::PlayerId;
use flagfall_proto::v1::BreakTies;
use flagfall_proto::v1::results_action::Action;

use crate::Desk;
use crate::answer::Outcome;
use crate::declare::verbs;

verbs! {
    /// Record a play-off's result, which breaks what the other tie-breaks leave level
    #[example("play-off Rookery Zugzwang")]
    #[facts(Kind::Change, Scope::Section)]
    PlayOff {
        /// Those who played, by start number or name, the winner first
        players: Vec<String>,
        /// First forget every earlier play-off
        #[arg(long)]
        clear: bool,
    },
    /// Draw lots, once, for the ties that nothing else breaks
    #[example("tie-lots 12 7 31")]
    #[facts(Kind::Change, Scope::Section)]
    TieLots {
        /// The players in the order drawn in public; if none, the hall draws for everybody
        players: Vec<String>,
        /// Forget the lots drawn before
        #[arg(long)]
        clear: bool,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let ties = |players: &[String], clear| -> Outcome<BreakTies> {
            Ok(BreakTies {
                section: desk.section()?.id.0,
                order: PlayerId::numbers(&desk.player_ids(players)?),
                clear,
            })
        };
        let action = match self {
            Self::PlayOff { players, clear } => Action::RecordPlayOff(ties(&players, clear)?),
            Self::TieLots { players, clear } => Action::DrawTieLots(ties(&players, clear)?),
        };
        desk.execute(action.into()).await
    }
}
