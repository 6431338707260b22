//! The verbs, in groups. Each group declares its verbs and carries them out.

mod access;
mod alerts;
pub(crate) mod boards;
pub(crate) mod broadcast;
mod corrections;
mod drafts;
mod event;
mod explanations;
mod figures;
pub(crate) mod files;
mod games;
pub(crate) mod import_entries;
mod import_trf;
pub(crate) mod keeping;
pub(crate) mod laws;
mod list_comparison;
mod player_records;
pub(crate) mod players;
pub(crate) mod presets;
mod printing;
mod rating_list;
mod registration;
mod result_rules;
mod results;
mod rounds;
mod schedule;
mod sections;
mod shown;
mod ties;

use flagfall_proto::Records;

use crate::declare::all_verbs;
use crate::{Focus, VerbName};

all_verbs! {
    Event(event::Verb),
    Sections(sections::Verb),
    Players(players::Verb),
    Registration(registration::Verb),
    Drafts(drafts::Verb),
    Rounds(rounds::Verb),
    Schedule(schedule::Verb),
    Explanations(explanations::Verb),
    Results(results::Verb),
    Corrections(corrections::Verb),
    Figures(figures::Verb),
    ResultRules(result_rules::Verb),
    Ties(ties::Verb),
    PlayerRecords(player_records::Verb),
    RatingList(rating_list::Verb),
    ImportTrf(import_trf::Verb),
    Printing(printing::Verb),
    Alerts(alerts::Verb),
    Calls(laws::calls::Verb),
    Play(laws::play::Verb),
    Laws(laws::settings::Verb),
    Boards(boards::Verb),
    Repairs(boards::repairs::Verb),
    Broadcast(broadcast::Verb),
    Lichess(broadcast::lichess::Verb),
    Keeping(keeping::Verb),
    Files(files::Verb),
    Access(access::Verb),
}

/// Values that a form starts with, by argument id.
pub(crate) type Prefill = Vec<(&'static str, String)>;

/// Gives the present values of what a verb changes, if that is in focus.
pub(crate) type Prefiller = fn(&Records, Focus) -> Option<Prefill>;

impl VerbName {
    /// Every verb, with related ones together.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().copied().flatten().copied()
    }

    pub(crate) fn prefill(self, records: &Records, focus: Focus) -> Prefill {
        let declared = PREFILLS.iter().copied().flatten().find(|(verb, _)| *verb == self);
        declared.and_then(|(_, prefill)| prefill(records, focus)).unwrap_or_default()
    }
}
