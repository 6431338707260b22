//! The verbs, in groups. Each group declares its verbs and carries them out.

mod access;
mod alerts;
pub(crate) mod boards;
pub(crate) mod broadcast;
mod corrections;
mod drafts;
mod event;
mod explanations;
pub(crate) mod files;
mod games;
pub(crate) mod keeping;
mod laws;
pub(crate) mod players;
pub(crate) mod presets;
pub(crate) mod reckoning;
mod registration;
mod results;
mod rounds;
mod schedule;
mod sections;

use clap::Subcommand;
use flagfall_proto::Records;

use crate::{Answer, Desk, DeskError, Focus, find};

/// The text under a verb's help.
macro_rules! example {
    ($words:literal) => {
        concat!("Example:\n  flagfall hall --data riverside ", $words)
    };
}
use example;

/// One thing for the hall to do or to show.
#[derive(Clone, Subcommand)]
#[allow(private_interfaces, missing_docs)]
#[non_exhaustive]
pub enum Verb {
    #[command(flatten)]
    Event(event::Verb),
    #[command(flatten)]
    Sections(sections::Verb),
    #[command(flatten)]
    Players(players::Verb),
    #[command(flatten)]
    Registration(registration::Verb),
    #[command(flatten)]
    Drafts(drafts::Verb),
    #[command(flatten)]
    Rounds(rounds::Verb),
    #[command(flatten)]
    Schedule(schedule::Verb),
    #[command(flatten)]
    Explanations(explanations::Verb),
    #[command(flatten)]
    Results(results::Verb),
    #[command(flatten)]
    Corrections(corrections::Verb),
    #[command(flatten)]
    Reckoning(reckoning::Verb),
    #[command(flatten)]
    Alerts(alerts::Verb),
    #[command(flatten)]
    Laws(laws::Verb),
    #[command(flatten)]
    Boards(boards::Verb),
    #[command(flatten)]
    Broadcast(broadcast::Verb),
    #[command(flatten)]
    Keeping(keeping::Verb),
    #[command(flatten)]
    Files(files::Verb),
    #[command(flatten)]
    Access(access::Verb),
}

impl Verb {
    /// `standings`, with no options.
    #[doc(hidden)]
    pub fn standings() -> Self {
        Self::Reckoning(reckoning::Verb::standings())
    }

    /// Whether it makes sense in a folder that holds no event yet.
    #[doc(hidden)]
    pub fn begins_an_event(&self) -> bool {
        matches!(
            self,
            Self::Sections(sections::Verb::NewEvent { .. } | sections::Verb::AddSection { .. })
                | Self::Reckoning(reckoning::Verb::Import(_))
        )
    }

    /// Whether it was itself asked to change nothing.
    #[doc(hidden)]
    pub fn only_previews(&self) -> bool {
        matches!(self, Self::Reckoning(reckoning::Verb::Import(import)) if import.only_previews())
    }

    /// Carries it out.
    pub async fn run(self, desk: &Desk) -> Result<Answer, DeskError> {
        match self {
            Self::Event(verb) => verb.run(desk).await,
            Self::Sections(verb) => verb.run(desk).await,
            Self::Players(verb) => verb.run(desk).await,
            Self::Registration(verb) => verb.run(desk).await,
            Self::Schedule(verb) => verb.run(desk).await,
            Self::Corrections(verb) => verb.run(desk).await,
            Self::Drafts(verb) => verb.run(desk).await,
            Self::Rounds(verb) => verb.run(desk).await,
            Self::Explanations(verb) => verb.run(desk).await,
            Self::Results(verb) => verb.run(desk).await,
            Self::Reckoning(verb) => verb.run(desk).await,
            Self::Alerts(verb) => verb.run(desk).await,
            Self::Laws(verb) => verb.run(desk).await,
            Self::Boards(verb) => verb.run(desk).await,
            Self::Broadcast(verb) => verb.run(desk).await,
            Self::Keeping(verb) => verb.run(desk).await,
            Self::Files(verb) => verb.run(desk).await,
            Self::Access(verb) => verb.run(desk).await,
        }
    }
}

/// Values by argument id.
type Prefill = Vec<(&'static str, String)>;

/// What a verb's form starts with: what is in focus, and for a change, the present values.
pub(crate) fn prefill(verb: &str, records: &Records, focus: Focus) -> Prefill {
    let (section, player) =
        (records.sections.get(focus.section), records.players.get(focus.player));
    let mut values = match (verb, section, player) {
        ("event", ..) => event::present(records.event()),
        ("change-section", Some(section), _) => sections::present(section.settings()),
        ("set-laws", Some(section), _) => laws::settings::present(section.settings()),
        ("change-player", _, Some(player)) => players::present(player.details()),
        ("bye", Some(section), _) => {
            vec![("round", (records.published_rounds(section.id).count() + 1).to_string())]
        }
        _ => reckoning::present(verb, section, player),
    };
    let numbers = [("round", focus.round), ("board", focus.board), ("alert", focus.incident)];
    values.extend(
        numbers
            .into_iter()
            .filter(|&(_, number)| number != 0)
            .map(|(id, number)| (id, number.to_string())),
    );
    if let Some((section, player)) = section.zip(player) {
        // A namesake can only be told apart by the start number.
        let name = &player.details().name;
        let by_name = name.parse::<usize>().is_err()
            && find::player_by_name(records, [section].into_iter(), name).is_ok();
        let number = || {
            section.start_list.iter().position(|&id| id == player.id).map_or(0, |index| index + 1)
        };
        values.push(("player", if by_name { name.clone() } else { number().to_string() }));
    }
    values
}
