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

/// One thing for the hall to do or to show. Parse it with clap, from the words of `flagfall hall`.
#[derive(Clone, Subcommand)]
#[allow(private_interfaces)]
#[non_exhaustive]
pub enum Verb {
    #[doc(hidden)]
    #[command(flatten)]
    Event(event::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Sections(sections::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Players(players::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Registration(registration::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Drafts(drafts::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Rounds(rounds::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Schedule(schedule::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Explanations(explanations::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Results(results::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Corrections(corrections::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Figures(figures::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    ResultRules(result_rules::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Ties(ties::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    PlayerRecords(player_records::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    RatingList(rating_list::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    ImportTrf(import_trf::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Printing(printing::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Alerts(alerts::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Laws(laws::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Boards(boards::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Broadcast(broadcast::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Keeping(keeping::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Files(files::Verb),
    #[doc(hidden)]
    #[command(flatten)]
    Access(access::Verb),
}

impl Verb {
    /// `standings`, with no options.
    pub fn standings() -> Self {
        let working = figures::Working::default();
        Self::Figures(figures::Verb::Standings { round: None, category: None, working })
    }

    /// Whether it makes sense in a folder that holds no event yet.
    pub fn begins_an_event(&self) -> bool {
        matches!(
            self,
            Self::Sections(sections::Verb::NewEvent { .. } | sections::Verb::AddSection { .. })
                | Self::ImportTrf(_)
        )
    }

    /// Why it refuses a section, if one would seem to limit it and could not.
    pub fn against_a_section(&self) -> Option<&'static str> {
        match self {
            Self::Access(access::Verb::Invite { .. }) => {
                Some("to limit a deputy, use --only-section")
            }
            Self::Laws(verb) if verb.is_for_the_whole_hall() => {
                Some("it acts on every game in the hall")
            }
            Self::Alerts(alerts::Verb::Alerts { .. })
            | Self::Event(event::Verb::History { .. }) => Some("it lists those of every section"),
            _ => None,
        }
    }

    /// Whether it was itself asked to change nothing.
    pub fn only_previews(&self) -> bool {
        matches!(self, Self::ImportTrf(import) if import.only_previews())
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
            Self::Figures(verb) => verb.run(desk).await,
            Self::ResultRules(verb) => verb.run(desk).await,
            Self::Ties(verb) => verb.run(desk).await,
            Self::PlayerRecords(verb) => verb.run(desk).await,
            Self::RatingList(verb) => verb.run(desk).await,
            Self::ImportTrf(verb) => verb.run(desk).await,
            Self::Printing(verb) => verb.run(desk).await,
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
        ("result-rules", Some(section), _) => result_rules::present(section.reckoning().rules()),
        ("player-record", _, Some(player)) => player_records::present(player.record()),
        _ => Vec::new(),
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
