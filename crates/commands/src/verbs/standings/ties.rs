//! Play-offs and lots, for the ties that the tie-breaks leave.

use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{BreakTeamTies, BreakTies, teams_action};

use crate::Desk;
use crate::answer::Outcome;
use crate::declare::verbs;

verbs! {
    /// Record a play-off's result, which breaks what the other tie-breaks leave level
    ///
    /// In a team section, name teams.
    #[example("play-off Rookery Zugzwang")]
    #[facts(Kind::Change, Scope::Section, takes_teams())]
    PlayOff {
        /// Those who played, by start number or name, the winner first
        players: Vec<String>,
        /// First forget every earlier play-off
        #[arg(long)]
        clear: bool,
    },
    /// Draw lots, once, for the ties that nothing else breaks
    ///
    /// In a team section, name teams.
    #[example("tie-lots 12 7 31")]
    #[facts(Kind::Change, Scope::Section, takes_teams())]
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
        let (of, lots) = (desk.section()?, matches!(self, Self::TieLots { .. }));
        let (Self::PlayOff { players, clear } | Self::TieLots { players, clear }) = self;
        let (section, order) = (of.id.0, desk.competitors(&players)?);
        let action = match (of.has_teams(), lots) {
            (true, _) => {
                teams_action::Action::BreakTies(BreakTeamTies { section, order, clear, lots })
                    .into()
            }
            (false, true) => Action::DrawTieLots(BreakTies { section, order, clear }).into(),
            (false, false) => Action::RecordPlayOff(BreakTies { section, order, clear }).into(),
        };
        desk.execute(action).await
    }
}
