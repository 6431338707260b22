//! Filling a final from the standings of its groups.

use std::collections::BTreeSet;

use flagfall_model::{Player, PlayerId, Section};
use flagfall_pairing::knockout::keep_groups_apart;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{FillSection, PlayerRemoved};
use flagfall_text::message;

use super::{enter_again, is_over, ranked};
use crate::context::{Context, Decision, note};
use crate::crosstable::Crosstable;
use crate::rounds::drafts;
use crate::sections::{changes, start_list};
use crate::state::State;
use crate::{Refusal, teams};

struct Qualifier<'a> {
    player: &'a Player,
    /// In their group, without those who have withdrawn.
    place: usize,
    /// Their points in hundredths, and the rounds in which they could score.
    share: (i64, i64),
}

pub(crate) fn fill(context: &Context, request: &FillSection) -> Decision {
    let state = context.state;
    let section = state.section(request.section)?;
    teams::need_individuals(section, "enter its teams")?;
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
        qualifiers.extend(of_group(context, state.section(source)?, request, &mut notes)?);
    }
    // Groups may differ in size, so equal places go by percentage.
    qualifiers.sort_by(|a, b| {
        let by_share = (b.share.0 * a.share.1).cmp(&(a.share.0 * b.share.1));
        let rating = |it: &Qualifier| state.records.rating_of(it.player);
        a.place.cmp(&b.place).then(by_share).then(rating(b).cmp(&rating(a)))
    });
    let groups: Vec<_> =
        qualifiers.iter().map(|it| (it.place, it.player.section.0 as usize)).collect();
    let players: Vec<_> =
        keep_groups_apart(&groups).into_iter().map(|it| qualifiers[it].player).collect();

    let mut changes = replace_qualifiers(state, section, &sources, &players)?;
    if section.traits().eliminates {
        let after = state.after(&changes);
        changes.extend(seeded(&after, after.section(section.id)?, &players));
    }
    if !changes.is_empty() {
        changes.extend(notes);
    }
    Ok(changes)
}

fn of_group<'a>(
    context: &Context<'a>,
    group: &'a Section,
    request: &FillSection,
    notes: &mut Vec<Change>,
) -> Result<Vec<Qualifier<'a>>, Refusal> {
    let (state, name) = (context.state, group.name());
    teams::need_individuals(group, "its standings are of teams")?;
    if !is_over(state, group) {
        context.need_reason(message!("{name} is not over, so its standings may still change"))?;
    }
    let (first, last) = (request.first_place as usize, request.last_place as usize);
    let mut rows = Vec::new();
    for (rank, player) in ranked(state, group) {
        if !player.withdrawn {
            rows.push((rank, player));
        } else if rows.len() < last {
            notes.push(note(message!(
                "{} has withdrawn from {name}, and is passed over.",
                player.name()
            )));
        }
    }
    if rows.len() < first {
        return Err(Refusal::not_now(message!("{name} has nobody in place {first}")));
    }
    for line in [first - 1, last].into_iter().filter(|&line| line > 0) {
        if let Some([(rank, above), (next, below)]) = rows.get(line - 1..=line)
            && rank == next
        {
            return Err(Refusal::not_now(message!(
                "{} and {} share place {rank} of {name}, and only one of them can go on; \
                 settle that by a play-off or by lots",
                above.name(),
                below.name()
            )));
        }
    }
    let crosstable = Crosstable::new(state, group, state.rounds_published(group.id));
    let tournament = &crosstable.tournament;
    let qualifier = |(index, &(_, player)): (usize, &(usize, &'a Player))| {
        let line = crosstable.index(player.id)?;
        let rounds = tournament.paired_rounds();
        let free = tournament[line]
            .rounds
            .iter()
            .filter(|it| group.traits().has_fixed_schedule && !it.was_paired());
        let share = (
            tournament.points(line, rounds).hundredths().into(),
            rounds.saturating_sub(free.count()).max(1) as i64,
        );
        Some(Qualifier { player, place: index + 1, share })
    };
    Ok(rows.iter().enumerate().take(last).skip(first - 1).filter_map(qualifier).collect())
}

/// Removes who came from these sections and no longer qualifies, and enters who is new.
fn replace_qualifiers(
    state: &State,
    section: &Section,
    sources: &BTreeSet<u32>,
    players: &[&Player],
) -> Decision {
    let origin = |player: &Player| state.records.players.get(PlayerId(player.record.came_from));
    let taken: Vec<_> =
        state.records.players_of(section).filter_map(|it| Some((it.id, origin(it)?))).collect();
    let is_out = |origin: &Player| {
        sources.contains(&origin.section.0) && players.iter().all(|it| it.id != origin.id)
    };
    let leavers: BTreeSet<_> =
        taken.iter().filter(|(_, origin)| is_out(origin)).map(|it| it.0).collect();
    let mut changes: Vec<_> =
        leavers.iter().map(|id| Change::PlayerRemoved(PlayerRemoved { player: id.0 })).collect();
    changes.extend(drafts::without(state, section.id, &leavers).filter(|_| !leavers.is_empty()));
    let new: Vec<_> = players
        .iter()
        .copied()
        .filter(|it| taken.iter().all(|(_, origin)| origin.id != it.id))
        .collect();
    changes.extend(enter_again(&state.after(&changes), section, &new)?);
    Ok(start_list::renumber(state, changes, [section.id]))
}

/// Those who are in the bracket already, such as a champion, keep the top seeds.
pub(super) fn seeded(state: &State, section: &Section, qualifiers: &[&Player]) -> Option<Change> {
    let seed =
        |player: &Player| qualifiers.iter().position(|it| it.id.0 == player.record.came_from);
    let mut players: Vec<_> = state.records.players_of(section).collect();
    players.sort_by_cached_key(|player| seed(player));
    let order: Vec<_> = players.iter().map(|it| it.id).collect();
    (order != section.start_list || !section.start_list_drawn)
        .then(|| changes::numbered(section.id, &order, true))
}
