//! Players who are outside their section's limits.

use flagfall_model::{Details, Player, PlayerId, Section, convert};
use flagfall_proto::v1::RankBy;
use flagfall_proto::v1::change::Change;
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::change::listed;
use crate::context::{Context, note};
use crate::crosstable::days::first_day;

/// A sentence that names those whom the section's limits shut out, if there are any. What the
/// hall does not know of a player, such as a date of birth, is left to `problems`.
pub(crate) fn breach(
    context: &Context,
    section: &Section,
    players: impl Iterator<Item = Details>,
) -> Option<Message> {
    let limits = section.settings.open_to.as_ref()?;
    let day = first_day(context.state, section).or_else(|| convert::day(&context.prepared.today));
    let outside = players
        .filter(|details| limits.excludes(&details.into(), day.map(|day| day.year() as u16)));
    let names: Vec<_> = outside.map(|details| details.name).collect();
    let (name, open_to) = (section.name(), &section.settings.written().open_to);
    (!names.is_empty()).then(|| message!("{name} is for {open_to}, and not for {}", listed(names)))
}

/// A warning for each section into which `changes` put someone outside its limits.
pub(crate) fn on_entry(context: &Context, changes: &[Change]) -> Vec<Change> {
    let of_section = |section: &Section| {
        let entered = changes.iter().filter_map(|change| match change {
            Change::PlayerDescribed(set) if set.section == section.id.0 => {
                set.details.clone().map(Details::from)
            }
            _ => None,
        });
        // A national rating comes with the record, which is not among these changes.
        let by_fide = section.settings.rank_by == RankBy::Unspecified;
        let entered: Vec<_> =
            entered.map(|it| Details { rating: it.rating.filter(|_| by_fide), ..it }).collect();
        Some(note(message!("Warning: {}.", breach(context, section, entered.into_iter())?)))
    };
    context.state.records.sections.iter().filter_map(of_section).collect()
}

/// Seating such a player takes a reason: once, and again if the player or the limits change.
pub(crate) fn check_seated(
    context: &Context,
    section: &Section,
    seated: impl Iterator<Item = PlayerId>,
) -> Result<(), Refusal> {
    let records = &context.state.records;
    let was_admitted = |player: &Player| {
        let changed = player.revision.max(section.revision);
        records.published_rounds(section.id).rev().any(|round| {
            let mut games = records.games_of(round);
            round.bye() == Some(player.id) && round.revision >= changed
                || games.any(|game| game.has_player(player.id) && game.seated_revision >= changed)
        })
    };
    let ranked = |player: &Player| player.ranked_by(section.settings.rank_by);
    let is_outside = |it: &&Player| breach(context, section, [ranked(it)].into_iter()).is_some();
    let players = seated.filter_map(|id| records.players.get(id)).filter(is_outside);
    let newcomers = players.filter(|player| !was_admitted(player)).map(ranked);
    breach(context, section, newcomers).map_or(Ok(()), |why| context.need_reason(why))
}
