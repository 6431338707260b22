//! Filling a final from the standings of its groups.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_model::{Section, SectionId};
use flagfall_pairing::knockout::keep_groups_apart;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{FillSection, PlayerRemoved, teams_change};
use flagfall_text::message;

use super::entering::{enter_again, seeded};
use super::table::{self, Competitor, Row};
use crate::Refusal;
use crate::context::{Context, Decision, note};
use crate::rounds::drafts;
use crate::state::State;

struct Qualifier<'a> {
    who: Competitor<'a>,
    /// In their group, without those who have withdrawn.
    place: usize,
    /// Their points in hundredths, and the rounds in which they could score.
    share: (i64, i64),
}

pub(crate) fn fill(context: &Context, request: &FillSection) -> Decision {
    let state = context.state;
    let section = state.section(request.section)?;
    if state.rounds_published(section.id) > 0 {
        return Err(Refusal::not_now(message!(
            "{} has begun, so it cannot be filled",
            section.name()
        )));
    }
    let sources: BTreeSet<_> = request.from.iter().copied().collect();
    if sources.is_empty() || sources.contains(&request.section) {
        return Err(Refusal::invalid("name one or more other sections to take the players from"));
    }
    if request.first_place == 0 || request.first_place > request.last_place {
        return Err(Refusal::invalid("give the places that go on, like 1 to 2"));
    }
    let (mut qualifiers, mut notes) = (Vec::new(), Vec::new());
    for &source in &sources {
        let group = state.section(source)?;
        if group.has_teams() != section.has_teams() {
            return Err(Refusal::invalid(message!(
                "only one of {} and {} is for teams",
                group.name(),
                section.name()
            )));
        }
        qualifiers.extend(of_group(context, group, request, &mut notes)?);
    }
    // Groups may differ in size, so equal places go by percentage.
    qualifiers.sort_by(|a, b| {
        a.place.cmp(&b.place).then((b.share.0 * a.share.1).cmp(&(a.share.0 * b.share.1)))
    });
    let groups: Vec<_> =
        qualifiers.iter().map(|it| (it.place, it.who.section() as usize)).collect();
    let in_order: Vec<_> =
        keep_groups_apart(&groups).into_iter().map(|it| qualifiers[it].who).collect();

    let entered = Competitor::all(state, section);
    let is_out = |entered: &Competitor| {
        let is_from_there = entered.origin(state).is_some_and(|it| sources.contains(&it.section()));
        is_from_there && !in_order.iter().any(|&it| entered.came_from(state, it))
    };
    let removed = removed(state, section, entered.iter().copied().filter(is_out));
    let is_new = |&who: &Competitor| !entered.iter().any(|it| it.came_from(state, who));
    let new: Vec<_> = in_order.iter().copied().filter(is_new).collect();
    let mut changes = enter_again(state, removed, section, &new)?;
    changes.extend(seeded(state, &changes, section, &in_order));
    if !changes.is_empty() {
        changes.extend(notes);
    }
    Ok(changes)
}

fn of_group<'a>(
    context: &Context<'a>,
    group: &Section,
    request: &FillSection,
    notes: &mut Vec<Change>,
) -> Result<Vec<Qualifier<'a>>, Refusal> {
    let (state, name) = (context.state, group.name());
    if !state.records.is_played_out(group) {
        context.need_reason(message!("{name} is not over, so its standings may still change"))?;
    }
    let (first, last) = (request.first_place as usize, request.last_place as usize);
    let (all, mut rows) = (table::rows(state, group), Vec::new());
    for &row in &all {
        if !row.who.has_withdrawn() {
            rows.push(row);
        } else if rows.len() < last {
            notes.push(note(message!(
                "{} has withdrawn from {name}, and is passed over.",
                row.who.name()
            )));
        }
    }
    if rows.len() < first {
        return Err(Refusal::not_now(message!("{name} has nobody in place {first}")));
    }
    if let Some([above, below]) =
        table::level_across(&rows, first - 1).or(table::level_across(&rows, last))
    {
        return Err(Refusal::not_now(message!(
            "{} and {} share place {} of {name}, and only one of them can go on; \
             settle that by a play-off or by lots",
            above.who.name(),
            below.who.name(),
            above.rank
        )));
    }
    // In an odd round robin, each is free once in every cycle.
    let rounds = state.rounds_published(group.id) as usize;
    let free = if group.traits().has_fixed_schedule && all.len() % 2 == 1 {
        rounds / all.len()
    } else {
        0
    };
    let qualifier = |(row, place): (&Row<'a>, usize)| Qualifier {
        who: row.who,
        place,
        share: (row.points.hundredths().into(), (rounds - free).max(1) as i64),
    };
    Ok(rows.iter().zip(1..=last).skip(first - 1).map(qualifier).collect())
}

fn removed<'a>(
    state: &State,
    section: &Section,
    leavers: impl Iterator<Item = Competitor<'a>>,
) -> Vec<Change> {
    let (mut changes, mut players) = (Vec::new(), BTreeSet::new());
    for leaver in leavers {
        match leaver {
            Competitor::Player(player) => players.extend([player.id]),
            Competitor::Team(team) => {
                changes.push(teams_change::Change::TeamRemoved(team.id.0).into());
                players.extend(&team.squad);
            }
        }
    }
    changes.extend(players.iter().map(|id| Change::PlayerRemoved(PlayerRemoved { player: id.0 })));
    changes.extend(drafts::without(state, section.id, &players).filter(|_| !players.is_empty()));
    changes
}

/// Warns of each place in a group that has changed hands since its holder went on to a final.
pub(crate) fn warnings(before: &State, after: &State) -> Vec<Change> {
    let finals = before.records.sections.iter().filter(|it| it.reckoning.play_off_of.is_none());
    let mut went_on = BTreeMap::<_, Vec<_>>::new();
    for section in finals {
        for origin in
            Competitor::all(before, section).into_iter().filter_map(|it| it.origin(before))
        {
            went_on
                .entry(SectionId(origin.section()))
                .or_default()
                .push((origin.id(), section.name()));
        }
    }
    let mut notes = Vec::new();
    for (group, qualifiers) in
        went_on.into_iter().filter(|it| table::may_differ(before, after, it.0))
    {
        let [old, new] = [before, after].map(|state| {
            let rows = state.records.sections.get(group).map(|it| table::rows(state, it));
            Vec::from_iter(rows.into_iter().flatten().filter(|row| !row.who.has_withdrawn()))
        });
        for ((old, new), place) in
            old.iter().zip(&new).zip(1..).filter(|((old, new), _)| old.who.id() != new.who.id())
        {
            notes
                .extend(qualifiers.iter().filter(|it| it.0 == old.who.id()).map(|&(_, section)| {
                note(message!(
                    "Warning: {} now has place {place} of {}, from which {} went on to {section}. \
                     Until that has begun, it can be filled again.",
                    new.who.name(),
                    after.records.section_name(group),
                    old.who.name()
                ))
            }));
        }
    }
    notes
}
