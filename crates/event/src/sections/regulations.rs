//! What a change of regulations would have made of the rounds that are already published.

use flagfall_proto::v1::{ChangeSection, Section, SectionSettings};

use super::settings;
use crate::context::Context;
use crate::crosstable::{self, Crosstable};
use crate::rounds::drafts::{Drafted, Work};

/// The last round has colour rules of its own (C.04.3, 1.8), and scores make the brackets.
pub fn compare_pairings(context: &Context, change: &ChangeSection) -> Option<Drafted> {
    let state = context.state;
    let old = state.section(change.section).ok().filter(|section| section.is_swiss())?;
    let (before, asked) = (old.settings(), change.settings.as_ref()?);
    let published = state.rounds_published(old.id);
    let settings =
        SectionSettings { rounds: asked.rounds, scoring: asked.scoring, ..before.clone() };
    settings::checked(state, old.id, &settings).ok().filter(|it| it.rounds >= published)?;
    let is_rescored = crosstable::scoring(&settings) != crosstable::scoring(before);
    let new = Section { settings: Some(settings), ..old.clone() };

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
        let now_last = if is_last(&new, round) { ", now the last," } else { "" };
        format!(
            "Warning: round {round}{now_last} would be paired otherwise under the new regulations. \
             It stands as published, and a checker will find that it differs."
        )
    });
    Some(Drafted::new(state, old, Work::Warnings(warnings.collect())))
}
