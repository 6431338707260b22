//! Making and editing a draft. The work is done on a snapshot, and accepted only if the section
//! has not changed meanwhile.

use flagfall_pairing::{PairingError, RoundPairing};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::edit_draft::Edit;
use flagfall_proto::v1::{
    Draft, EditDraft, PairRound, Pairing, PlayerPair, RoundDrafted, Section, SectionConfigured,
    SectionSettings, Side,
};

use super::{Context, Decision, rounds, start_list};
use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

/// A draft on its way to the writer.
#[derive(Debug)]
pub(crate) struct Drafted {
    section: u32,
    basis: Basis,
    /// Drawn for this draft, and journalled before it.
    lots: Vec<Change>,
    draft: RoundDrafted,
}

/// What must still hold when the draft arrives: the section's revision and its latest round's.
#[derive(Debug, PartialEq, Eq)]
struct Basis(u64, Option<u64>);

impl Basis {
    fn of(state: &State, section: &Section) -> Self {
        let latest = state.records.rounds_of(section.id).next_back();
        Self(section.pairing_revision, latest.map(|round| round.revision))
    }
}

pub(super) fn accept(context: &Context, drafted: Option<Drafted>) -> Decision {
    let state = context.state;
    let Drafted { section, basis, mut lots, draft } =
        drafted.ok_or_else(|| Refusal::Failed("no draft".into()))?;
    let section = state.section(section)?;
    if Basis::of(state, section) != basis {
        let name = &section.settings().name;
        return Err(Refusal::Conflict(format!(
            "{name} changed while it was being paired; try again"
        )));
    }
    let round = state
        .records
        .round(section.id, draft.number)
        .map_or(state.last_ids.round + 1, |round| round.id);
    lots.push(Change::RoundDrafted(RoundDrafted { round, ..draft }));
    Ok(lots)
}

pub(super) fn pair(context: &Context, request: &PairRound, seed: u64) -> Result<Drafted, Refusal> {
    let (section, number) = (context.state.section(request.section)?, request.round);
    check_turn(context, section, request)?;
    let (basis, lots) = (Basis::of(context.state, section), lots(section, seed));
    let state = &context.state.after(&lots);
    let section = state.section(section.id)?;
    let crosstable = Crosstable::new(state, section, number - 1);
    let pairing =
        flagfall_pairing::pair(&crosstable.tournament, number as usize).map_err(refusal)?;
    if pairing.pairs.is_empty() {
        return Err(Refusal::not_now(format!(
            "fewer than two players are there to be paired in round {number}"
        )));
    }
    let draft = Some(seated(state, &crosstable, &pairing));
    let draft = RoundDrafted { round: 0, section: section.id, number, draft, edit: String::new() };
    Ok(Drafted { section: section.id, basis, lots, draft })
}

fn check_turn(context: &Context, section: &Section, request: &PairRound) -> Result<(), Refusal> {
    let (state, name) = (context.state, &section.settings().name);
    let next = state.rounds_published(section.id) + 1;
    if section.start_list.len() < 2 {
        return Err(Refusal::not_now(format!("{name} needs at least two players")));
    }
    if next > section.planned_rounds() {
        return Err(Refusal::not_now(format!("every round of {name} has been published")));
    }
    if request.round != next {
        return Err(Refusal::not_now(format!(
            "the next round of {name} is {next}, not {}",
            request.round
        )));
    }
    if let Some(round) = state
        .records
        .round(section.id, next)
        .filter(|round| round.draft.as_ref().is_some_and(|d| d.edited))
    {
        context.need_seen(round.revision)?;
    }
    // A round robin's pairings do not depend on results, so a postponed game holds nothing up.
    if request.unfinished_as_draws || section.settings().system().is_round_robin() {
        return Ok(());
    }
    rounds::need_results(
        state.records.unfinished_games(section.id),
        "enter them, or pair with those games as draws",
    )
}

/// Whatever must be drawn before round 1 and has not been.
fn lots(section: &Section, seed: u64) -> Vec<Change> {
    let settings = section.settings();
    if settings.system().is_round_robin() {
        return (!section.start_list_drawn)
            .then(|| start_list::by_lot(section, seed))
            .into_iter()
            .collect();
    }
    if settings.initial_colour() != Side::Unspecified {
        return Vec::new();
    }
    let colour = if seed.is_multiple_of(2) { Side::White } else { Side::Black };
    let settings = Some(SectionSettings { initial_colour: colour.into(), ..settings.clone() });
    vec![Change::SectionConfigured(SectionConfigured { section: section.id, settings })]
}

fn refusal(error: PairingError) -> Refusal {
    Refusal::not_now(error)
}

fn seated(state: &State, crosstable: &Crosstable, pairing: &RoundPairing) -> Draft {
    let pairs = pairing.pairs.iter();
    let mut pairings: Vec<_> = pairs
        .map(|pair| Pairing {
            white: crosstable.id(pair.white),
            black: crosstable.id(pair.black),
            table: 0,
        })
        .collect();
    state.seat(crosstable.section, &mut pairings);
    Draft {
        pairings,
        bye: pairing.bye.map_or(0, |player| crosstable.id(player)),
        ..Default::default()
    }
}

pub(super) fn edit(context: &Context, request: &EditDraft) -> Result<Drafted, Refusal> {
    let state = context.state;
    let (section, round) =
        (state.section(request.section)?, state.round(request.section, request.round)?);
    let mut draft = rounds::draft_of(round)?.clone();
    context.need_seen(round.revision)?;
    let edit = match request.edit.ok_or_else(|| Refusal::invalid("the edit is missing"))? {
        Edit::SwapPlayers(_) if section.settings().system().is_round_robin() => {
            return Err(Refusal::not_now("a round robin's opponents follow from the lots drawn"));
        }
        Edit::SwapPlayers(players) => swap_players(state, &mut draft, players)?,
        Edit::SwapColours(board) => swap_colours(state, &mut draft, board)?,
    };
    context.need_reason("a change by hand goes on record")?;
    draft.edited = true;
    state.seat(section, &mut draft.pairings);
    let draft = RoundDrafted {
        round: 0,
        section: section.id,
        number: round.number,
        draft: Some(draft),
        edit,
    };
    Ok(Drafted { section: section.id, basis: Basis::of(state, section), lots: Vec::new(), draft })
}

fn swap_players(
    state: &State,
    draft: &mut Draft,
    PlayerPair { first, second }: PlayerPair,
) -> Result<String, Refusal> {
    let names = [state.player(first)?, state.player(second)?].map(|player| &player.details().name);
    if first == second {
        return Err(Refusal::invalid(format!("{} is named twice; name two players", names[0])));
    }
    let seats =
        draft.pairings.iter_mut().flat_map(|pairing| [&mut pairing.white, &mut pairing.black]);
    let mut found = [false; 2];
    for seat in seats.chain([&mut draft.bye]).filter(|seat| [first, second].contains(seat)) {
        found[usize::from(*seat == second)] = true;
        *seat = if *seat == first { second } else { first };
    }
    match found.iter().position(|found| !found) {
        Some(absent) => Err(Refusal::invalid(format!("{} is not in this draft", names[absent]))),
        None => Ok(format!("swapped {} and {}", names[0], names[1])),
    }
}

fn swap_colours(state: &State, draft: &mut Draft, board: u32) -> Result<String, Refusal> {
    let boards = draft.pairings.len();
    let pairing = (board as usize).checked_sub(1).and_then(|index| draft.pairings.get_mut(index));
    let pairing = pairing.ok_or_else(|| {
        Refusal::NotFound(format!("there is no board {board}: the boards are 1 to {boards}"))
    })?;
    (pairing.white, pairing.black) = (pairing.black, pairing.white);
    Ok(format!("gave {} White on board {board}", state.records.name(pairing.white)))
}
