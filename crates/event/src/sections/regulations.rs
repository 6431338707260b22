//! What a change of regulations would have made of the rounds that are already published.

use std::sync::Arc;

use flagfall_model::Section;
use flagfall_proto::v1::{ChangeSection, SectionSettings};
use flagfall_text::message;

use super::settings;
use crate::context::Context;
use crate::crosstable::Crosstable;
use crate::rounds::drafts::{Drafted, Work};

/// The last round has colour rules of its own (C.04.3, 1.8), and scores make the brackets.
pub(crate) fn compare_pairings(context: &Context, change: &ChangeSection) -> Option<Drafted> {
    let state = context.state;
    let old = state.section(change.section).ok().filter(|section| {
        section.traits().pairs_by_results && !section.traits().eliminates && !section.has_teams()
    })?;
    let (before, asked) = (old.settings.written(), change.settings.as_ref()?);
    let published = state.rounds_published(old.id);
    let settings =
        SectionSettings { rounds: asked.rounds, scoring: asked.scoring, ..before.clone() };
    let settings =
        settings::checked(state, old.id, &settings).ok().filter(|it| it.rounds >= published)?;
    let is_rescored = settings.scoring != old.settings.scoring;
    let new = Section { settings: Arc::new(settings), ..old.clone() };

    let is_last = |section: &Section, round| section.planned_rounds() == round;
    let paired = |section, round| {
        let crosstable = Crosstable::for_pairing(state, section, round);
        let mut pairing = flagfall_pairing::pair(&crosstable.tournament, round as usize).ok()?;
        pairing.pairs.sort_unstable();
        Some((pairing.pairs, pairing.bye))
    };
    let concerned =
        (1..=published).filter(|&it| is_rescored || is_last(old, it) != is_last(&new, it));
    let differing = concerned.filter(|&round| paired(old, round) != paired(&new, round));
    let warnings = differing.map(|round| {
        let round = match is_last(&new, round) {
            true => message!("round {round}, now the last,"),
            false => message!("round {round}"),
        };
        message!(
            "Warning: {round} would be paired otherwise under the new regulations. \
             It stands as published, and a checker will find that it differs."
        )
    });
    Some(Drafted::new(state, old, Work::Warnings(warnings.collect())))
}
