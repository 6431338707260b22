//! Players who are outside their section's limits.

use flagfall_formats::date::Date;
use flagfall_pairing::standings::Category;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Player, PlayerDetails, Section};

use super::registration;
use crate::context::{Context, note};
use crate::crosstable::days::first_day;
use crate::{Refusal, crosstable};

/// A sentence that names those whom the section's limits shut out, if there are any. What the
/// hall does not know of a player, such as a date of birth, is left to `problems`.
pub fn breach<'a>(
    context: &Context,
    section: &Section,
    players: impl Iterator<Item = &'a PlayerDetails>,
) -> Option<String> {
    let settings = section.settings();
    let limits: Category =
        settings.open_to.parse().ok().filter(|_| !settings.open_to.is_empty())?;
    let first_day = Date::read(first_day(context.state, section));
    let year = first_day.or_else(|| Date::read(&context.prepared.today)).map(Date::year);
    let outside = players.filter(|details| limits.excludes(&crosstable::player(details), year));
    let names: Vec<_> = outside.map(|details| details.name.clone()).collect();
    let (name, open_to) = (&settings.name, &settings.open_to);
    (!names.is_empty())
        .then(|| format!("{name} is for {open_to}, and not for {}", registration::listed(names)))
}

/// A warning for each section into which `changes` put someone outside its limits.
pub fn on_entry(context: &Context, changes: &[Change]) -> Vec<Change> {
    let of_section = |section: &Section| {
        let entered = changes.iter().filter_map(|change| match change {
            Change::PlayerDescribed(set) if set.section == section.id => set.details.as_ref(),
            _ => None,
        });
        Some(note(format!("Warning: {}.", breach(context, section, entered)?)))
    };
    context.state.records.sections.iter().filter_map(of_section).collect()
}

/// Seating such a player takes a reason: once, and again if the player or the limits change.
pub fn check_seated(
    context: &Context,
    section: &Section,
    seated: impl Iterator<Item = u32>,
) -> Result<(), Refusal> {
    let records = &context.state.records;
    let was_admitted = |player: &Player| {
        let changed = player.revision.max(section.revision);
        records.published_rounds(section.id).rev().any(|round| {
            let mut games = records.games_of(round);
            round.bye == player.id && round.revision >= changed
                || games.any(|game| game.has_player(player.id) && game.seated_revision >= changed)
        })
    };
    let is_outside = |it: &&Player| breach(context, section, [it.details()].into_iter()).is_some();
    let players = seated.filter_map(|id| records.players.get(id)).filter(is_outside);
    let newcomers = players.filter(|player| !was_admitted(player)).map(Player::details);
    breach(context, section, newcomers).map_or(Ok(()), |why| context.need_reason(why))
}
