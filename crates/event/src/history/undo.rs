//! Taking back a history entry, by a new one.

use flagfall_proto::v1::KnockoutChange;
use flagfall_proto::v1::knockout_change::Change::GamesSet;
use std::collections::{BTreeMap, BTreeSet};

use flagfall_model::{GameId, PlayerId, Round, RoundId, SectionId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::{PlayerRestored, RoundAmended, Undone};
use flagfall_proto::v1::results_change::Change::RecordSet;
use flagfall_proto::v1::teams_change::Change::MatchesSet;
use flagfall_proto::v1::{DayChange, HistoryEntry, RefusalCode, ResultsChange, TeamsChange, Undo};
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::change::{Reversal, UndoKey, game_label, summary};
use crate::context::{Context, Decision};
use crate::corrections::changes::Amendment;
use crate::corrections::re_pairing::whom_to_tell;
use crate::entries::players;
use crate::rounds::{drafts, stages};
use crate::sections::start_list;
use crate::state::State;

fn named(entry: &HistoryEntry) -> Message {
    message!("revision {} ({})", entry.revision, summary(entry))
}

pub(crate) fn undo(context: &Context, undo: &Undo) -> Decision {
    let state = context.state;
    let entry = match undo.revision {
        0 => latest_own(context, undo)?,
        revision => still_standing(state, revision)?,
    };
    let reversal = Reversal::of(entry);
    let (changes, Reversal { sets, actor, sections, .. }) = (reversal.changes(), reversal);
    if let Some(section) = SectionId::optional(undo.section)
        && sections != [section].into()
    {
        let (entry, name) = (named(entry), state.section(section)?.name());
        return Err(Refusal::not_now(match sections.contains(&section) {
            true => {
                message!("{entry} reaches beyond {name}; to undo it all the same, name no section")
            }
            false => message!("{entry} is not of {name}; to undo it all the same, name no section"),
        }));
    }
    if changes.is_empty() {
        return Err(Refusal::not_now(message!(
            "{} is of a kind that cannot be undone",
            named(entry)
        )));
    }
    if actor != context.caller.id {
        context.need_chief("undo what someone else did")?;
    }

    // A later entry and its own undoing cancel out.
    let later = state.history_with_undoing().take_while(|(it, _)| it.revision > entry.revision);
    let mut standing = later.filter(|(it, by)| *by == 0 && it.undoes < entry.revision);
    if let Some((blocker, _)) = standing.find(|(it, _)| !Reversal::of(it).uses.is_disjoint(&sets)) {
        return Err(Refusal::not_now(message!(
            "{} cannot be undone, because {} depends on it; undo that first, or make a correction",
            named(entry),
            named(blocker)
        )));
    }

    let (mut leavers, mut sections) = (BTreeMap::new(), BTreeSet::new());
    for change in &changes {
        check_unplayed(state, change)?;
        follow_players(state, change, &mut leavers, &mut sections)?;
    }
    if actor != context.caller.id {
        context.need_reason(message!("{} was made by {}", named(entry), entry.actor))?;
    }
    let notes = follow_pairings(context, &changes)?;
    let drafts = leavers.iter().filter_map(|(&section, ids)| drafts::without(state, section, ids));
    let changes = [Undone(entry.revision).into()].into_iter().chain(drafts).chain(changes);
    Ok(start_list::renumber(state, changes.chain(notes).collect(), sections))
}

/// Undoing is no way round what changing a published pairing takes.
fn follow_pairings(context: &Context, changes: &[Change]) -> Decision {
    let (state, mut notes) = (context.state, Vec::new());
    let is_published = |id| state.records.rounds.get(RoundId(id)).is_some_and(Round::is_published);
    for change in changes {
        match change {
            Change::Day(DayChange { change: Some(RoundAmended(amended)) })
                if !amended.as_played =>
            {
                context.need_reason(stages::SEEN)?;
                notes.push(whom_to_tell(state, &Amendment::read(amended)));
            }
            Change::Teams(TeamsChange { change: Some(MatchesSet(set)) })
                if set.amends || !set.removed_games.is_empty() =>
            {
                context.need_reason(stages::SEEN)?
            }
            Change::RoundDrafted(drafted) if is_published(drafted.round) => {
                context.need_reason(stages::SEEN)?
            }
            _ => {}
        }
    }
    Ok(notes)
}

fn latest_own<'a>(context: &Context<'a>, undo: &Undo) -> Result<&'a HistoryEntry, Refusal> {
    let prefix = undo.request_prefix.as_str();
    let own = context.state.history_with_undoing().filter(|(it, _)| {
        let Reversal { actor, sections, .. } = Reversal::of(it);
        it.undoes == 0
            && it.request_id.starts_with(prefix)
            && actor == context.caller.id
            && SectionId::optional(undo.section).is_none_or(|id| sections.contains(&id))
    });
    for (entry, undone_by) in own {
        if undone_by == 0 {
            return Ok(entry);
        }
        // Otherwise the sender meant this one, and would lose the one before it.
        context.need_seen(undone_by)?;
    }
    Err(Refusal::not_now(match prefix {
        _ if undo.section != 0 => "you have done nothing in that section that could be undone",
        "" => "you have done nothing that could be undone",
        _ => "nothing that was done here is left to undo; choose any other change in the log",
    }))
}

fn still_standing(state: &State, revision: u64) -> Result<&HistoryEntry, Refusal> {
    match state.history_with_undoing().find(|(it, _)| it.revision == revision) {
        Some((entry, 0)) => Ok(entry),
        Some((entry, by)) => {
            Err(Refusal::not_now(message!("{} was undone by revision {by}", named(entry))))
        }
        None => Err(Refusal::new(
            RefusalCode::NoSuchRevision,
            message!("the history has no revision {revision}"),
        )),
    }
}

/// Moves are no part of the history, so no entry stands in the way for them.
fn check_unplayed(state: &State, change: &Change) -> Result<(), Refusal> {
    let going = match change {
        Change::RoundDrafted(drafted) => {
            state.records.rounds.get(RoundId(drafted.round)).map(|it| it.game_ids().collect())
        }
        Change::Day(DayChange { change: Some(RoundAmended(amended)) }) => {
            Some(GameId::all(&amended.removed))
        }
        Change::Teams(TeamsChange { change: Some(MatchesSet(set)) }) => {
            Some(GameId::all(&set.removed_games))
        }
        Change::Knockout(KnockoutChange { change: Some(GamesSet(set)) }) => {
            Some(GameId::all(&set.removed))
        }
        _ => None,
    };
    let mut games = going.into_iter().flatten().filter_map(|id| state.records.games.get(id));
    match games.find(|game| state.records.has_moves(game)) {
        Some(game) => {
            Err(Refusal::not_now(message!("{} already has moves", game_label(state, game))))
        }
        None => Ok(()),
    }
}

/// Collects who leaves each section, and the sections to number again.
fn follow_players(
    state: &State,
    change: &Change,
    leavers: &mut BTreeMap<SectionId, BTreeSet<PlayerId>>,
    sections: &mut BTreeSet<SectionId>,
) -> Result<(), Refusal> {
    let (id, to) = match change {
        Change::PlayerRemoved(removed) => (removed.player, None),
        Change::PlayerDescribed(described) => {
            (described.player, Some(SectionId(described.section)))
        }
        Change::Day(DayChange { change: Some(PlayerRestored(player)) }) => {
            sections.insert(SectionId(player.section));
            return Ok(());
        }
        Change::Results(ResultsChange { change: Some(RecordSet(set)) }) => {
            (set.player, Some(state.player(set.player)?.section))
        }
        Change::StartListSet(list) => {
            sections.insert(SectionId(list.section));
            return Ok(());
        }
        _ => return Ok(()),
    };
    let player = state.player(id)?;
    sections.extend([player.section].into_iter().chain(to));
    if to != Some(player.section) {
        players::need_unpaired(state, player)?;
        leavers.entry(player.section).or_default().insert(player.id);
    }
    Ok(())
}

/// For what has no revision of its own, such as a bye, the history says whether it was set meanwhile.
pub(crate) fn need_seen(context: &Context, key: UndoKey) -> Result<(), Refusal> {
    let history = context.state.history.iter().rev();
    let mut unseen = history.take_while(|entry| entry.revision > context.command.seen_revision);
    let theirs = unseen.find(|entry| Reversal::of(entry).sets.contains(&key));
    context.need_seen(theirs.map_or(0, |entry| entry.revision))
}
