//! What every kind of change in the journal must answer for.

mod ledger;
mod wording;

use flagfall_model::{GameId, PlayerId, RoundId, SectionId, TeamId};
use flagfall_text::Message;

use crate::recording::feed::Finding;
use crate::state::State;

pub(crate) use ledger::{Ledger, Reversal, UndoKey};
pub(crate) use wording::{Tense, described_differences, differences, listed, told};
pub use wording::{game_label, summary};

/// Who acts when no arbiter or device does.
pub(crate) const THE_HALL: &str = "hall";

/// What applying a change brought to light, by game.
pub type Findings = Vec<(GameId, Finding)>;

/// When a change was made, and by whom.
pub(crate) struct Stamp<'a> {
    pub(crate) revision: u64,
    pub(crate) at_ms: i64,
    pub(crate) actor: &'a str,
    /// The actor's id. 0: the hall.
    pub(crate) credential: u32,
    pub(crate) reason: &'a str,
}

/// The record that a change is about. It tells which section an entry changed.
pub(crate) enum Subject {
    /// The whole event, or whatever the change goes with.
    Event,
    Section(SectionId),
    Player(PlayerId),
    Team(TeamId),
    Round(RoundId),
    Game(GameId),
    Incident(u32),
}

/// One kind of change. Each is implemented in its concept's folder, and listed in `dispatch`.
///
/// A method returns `None` where the change names a record that does not exist. In `wording` and
/// `undo` that is one which the same entry creates, and which goes with its creation.
pub(crate) trait Handler {
    /// What it is about.
    fn subject(&self) -> Subject;

    /// Makes it so. Nothing here may refuse or decide, because replay runs it again.
    fn apply(&self, state: &mut State, stamp: &Stamp, findings: &mut Findings) -> Option<()>;

    /// Its line in the history, with the old value and the new, if it has one.
    fn wording(&self, before: &State, tense: Tense) -> Option<Message>;

    /// Tells the ledger what it sets and uses, and what takes it back.
    fn undo(&self, ledger: &mut Ledger) -> Option<()>;

    /// The id of the record that it creates, for the receipt.
    fn created(&self, _before: &State) -> Option<u32> {
        None
    }

    /// Whether a device may have to be told. Every device's stream wakes for such a change, so the
    /// frequent ones must say no.
    fn concerns_devices(&self, _before: &State) -> bool {
        true
    }
}
