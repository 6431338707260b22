//! What the history's lines have in common.

use std::fmt::Display;

use flagfall_model::Game;
use flagfall_proto::v1::HistoryEntry;
use flagfall_text::{Message, and_more, message, shortened};

use crate::state::State;

/// How many names a sentence lists.
const NAMES_SHOWN: usize = 8;
/// How many lines of a long entry its summary has.
const LINES_SHOWN: usize = 2;

/// Whether changes are told as made, or as proposed.
#[derive(Clone, Copy)]
pub(crate) enum Tense {
    Done,
    Proposed,
}

/// A message in either [`Tense`]: the sentence as proposed, the sentence as done, and their arguments.
macro_rules! told {
    ($tense:expr, $proposed:literal, $done:literal $($arguments:tt)*) => {
        match $tense {
            $crate::change::Tense::Proposed => flagfall_text::message!($proposed $($arguments)*),
            $crate::change::Tense::Done => flagfall_text::message!($done $($arguments)*),
        }
    };
}
pub(crate) use told;

/// `Open round 3 board 12 (Rookery, Ada - Zugzwang, Ben)`.
pub fn game_label(state: &State, game: &Game) -> Message {
    let (section, round, board) =
        (state.records.section_name(game.section), game.round, state.records.board_name(game));
    let [white, black] = game.players().map(|id| state.records.name(id));
    match game.leg {
        None => message!("{section} round {round} board {board} ({white} - {black})"),
        Some(leg) => {
            message!("{section} round {round} board {board} game {leg} ({white} - {black})")
        }
    }
}

/// The first few names, and how many more there are.
pub(crate) fn listed(names: Vec<String>) -> Message {
    Message::join(shortened(names, NAMES_SHOWN, and_more), "; ")
}

/// What an entry did, in one line.
pub fn summary(entry: &HistoryEntry) -> String {
    let shown = if entry.lines.len() > LINES_SHOWN + 1 { LINES_SHOWN } else { entry.lines.len() };
    Message::join(shortened(entry.lines.iter().cloned(), shown, and_more), "; ").to_string()
}

/// The fields that differ, given as a name, the old value and the new: `rounds 7 (was 5), …`.
pub(crate) fn differences<const N: usize>(
    fields: [(&'static str, &dyn Display, &dyn Display); N],
) -> Message {
    let texts =
        fields.into_iter().map(|(name, old, new)| (name.into(), old.to_string(), new.to_string()));
    of_texts(texts)
}

/// The fields in which two records differ. `describe` gives each field's name and value.
pub(crate) fn described_differences<T>(
    [old, new]: [&T; 2],
    describe: impl Fn(&T) -> Vec<(Message, String)>,
) -> Message {
    of_texts(
        describe(old)
            .into_iter()
            .zip(describe(new))
            .map(|((name, old), (_, new))| (name, old, new)),
    )
}

fn of_texts(fields: impl Iterator<Item = (Message, String, String)>) -> Message {
    let shown =
        |text: String| if text.is_empty() || text == "0" { message!("none") } else { text.into() };
    let fields = fields.map(|(name, old, new)| (name, shown(old), shown(new)));
    let changed = fields.filter(|(_, old, new)| old.to_string() != new.to_string());
    Message::join(changed.map(|(name, old, new)| message!("{name} {new} (was {old})")), ", ")
}
