//! Making and editing a draft. The work is done on a snapshot, and accepted only if the section
//! has not changed meanwhile.

use std::collections::BTreeSet;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::edit_draft::Edit;
use flagfall_proto::v1::{
    Constraints, Draft, EditDraft, Game, PairRound, Player, PlayerPair, RefusalCode, RoundDrafted,
    RoundRemoved, Section, SectionConfigured, SectionSettings, Side,
};

use super::{constraints, stages};
use crate::Refusal;
use crate::context::{self, Context, Decision};
use crate::corrections::re_pairing::NewBoards;
use crate::crosstable::Crosstable;
use crate::entries::{eligibility, registration};
use crate::sections::start_list;
use crate::state::State;

const BY_HAND: &str = "a change by hand goes on record";

/// A pairing on its way to the writer.
#[derive(Debug)]
pub struct Drafted {
    section: u32,
    basis: Basis,
    work: Work,
}

#[derive(Debug)]
pub enum Work {
    /// A draft, and the lots drawn for it, which are journalled before it.
    Draft(Vec<Change>, RoundDrafted),
    /// New boards for a published round.
    Boards(NewBoards),
    /// How published rounds differ from what new regulations give.
    Warnings(Vec<String>),
}

impl Drafted {
    pub fn new(state: &State, section: &Section, work: Work) -> Self {
        Self { section: section.id, basis: Basis::of(state, section), work }
    }

    pub fn into_warnings(self) -> Vec<String> {
        match self.work {
            Work::Warnings(warnings) => warnings,
            Work::Draft(..) | Work::Boards(_) => Vec::new(),
        }
    }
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

pub fn accept(context: &Context, drafted: Option<Drafted>) -> Decision {
    let state = context.state;
    let Drafted { section, basis, work } = drafted.ok_or_else(|| Refusal::failed("no draft"))?;
    let section = state.section(section)?;
    if Basis::of(state, section) != basis {
        let name = &section.settings().name;
        return Err(Refusal::conflict(format!(
            "{name} changed while it was being paired; try again"
        )));
    }
    let (mut lots, mut draft) = match work {
        Work::Draft(lots, draft) => (lots, draft),
        Work::Boards(boards) => return boards.accept(context, section),
        Work::Warnings(_) => return Err(Refusal::failed("no draft")),
    };
    if let Some(draft) = &mut draft.draft {
        let seated = draft.players().filter_map(|id| state.records.players.get(id));
        let breach = eligibility::breach(context, section, seated.map(Player::details));
        draft.warnings.extend(breach.map(|why| why + "."));
    }
    let round = state
        .records
        .round(section.id, draft.number)
        .map_or(state.last_ids.round + 1, |round| round.id);
    lots.push(Change::RoundDrafted(RoundDrafted { round, ..draft }));
    Ok(lots)
}

pub fn pair(context: &Context, request: &PairRound) -> Result<Drafted, Refusal> {
    let (section, number) = (context.state.section(request.section)?, request.round);
    check_turn(context, section, request)?;
    let earlier =
        context.state.records.round(section.id, number).and_then(|round| round.draft.as_ref());
    let as_drafted = earlier.and_then(|draft| draft.constraints.clone()).unwrap_or_default();
    let before = constraints::still_possible(context.state, section, number, &as_drafted);
    let constraints = request.constraints.clone().unwrap_or_else(|| before.clone());
    let mut lots = lots(section, context.prepared.seed);
    lots.extend(too_many_rounds(section).filter(|_| number == 1));

    let state = &context.state.after(&lots);
    let crosstable = Crosstable::for_pairing(state, state.section(section.id)?, number);
    let imposed = constraints::by_number(state, &crosstable, &constraints)?;
    let pairing = flagfall_pairing::pair_with(&crosstable.tournament, number as usize, &imposed)?;
    if pairing.pairs.is_empty() {
        return Err(Refusal::not_now(format!(
            "fewer than two players are there to be paired in round {number}; enter more, or look at check-in and byes"
        )));
    }
    let mut edits = constraints::describe(state, &before, &constraints);
    if !edits.is_empty() {
        context.need_reason(BY_HAND)?;
    }
    edits.extend(
        constraints::describe(state, &as_drafted, &before)
            .into_iter()
            .filter(|_| request.constraints.is_none()),
    );
    edits.extend(
        earlier
            .filter(|draft| draft.edited)
            .map(|_| "paired again, which undid the swaps made by hand".to_owned()),
    );
    let (pairings, bye) = crosstable.by_id(&pairing);
    let draft = Draft { pairings, bye, constraints: Some(constraints), ..Default::default() };
    let draft = Some(finished(state, &crosstable, number, draft));
    let draft =
        RoundDrafted { round: 0, section: section.id, number, draft, edit: edits.join("; ") };
    Ok(Drafted::new(context.state, section, Work::Draft(lots, draft)))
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
    let earlier = state.records.round(section.id, next);
    let by_hand = |draft: &Draft| draft.edited || request.constraints.is_some();
    if let Some(round) = earlier.filter(|round| round.draft.as_ref().is_some_and(by_hand)) {
        context.need_seen(round.revision)?;
    }
    // Changing a draft's constraints does not ask again what was settled when it was made.
    let as_draws =
        request.unfinished_as_draws || (earlier.is_some() && request.constraints.is_some());
    // A round robin's pairings do not depend on results, so a postponed game holds nothing up.
    if as_draws || section.settings().system().is_round_robin() {
        return Ok(());
    }
    // A game that was already unfinished when the earlier draft was made counted as a draw in it.
    let is_awaited = |game: &&Game| {
        !state.records.is_put_off(game) && earlier.is_none_or(|it| game.revision > it.revision)
    };
    let missing =
        stages::missing_results(state.records.unfinished_games(section.id).filter(is_awaited));
    missing.map_or(Ok(()), |missing| Err(Refusal::new(RefusalCode::ResultsMissing, missing)))
}

/// What becomes of a section's draft when players leave the section. What an arbiter has imposed
/// on it stays, in a draft that is stale.
pub fn without(state: &State, section: u32, leavers: &BTreeSet<u32>) -> Option<Change> {
    let mut rounds = state.records.rounds_of(section);
    let (round, draft) = rounds.find_map(|round| Some((round, round.draft.as_ref()?)))?;
    let stays = |id| !leavers.contains(&id);
    let mut constraints = draft.constraints.clone().unwrap_or_default();
    for pairs in [&mut constraints.forced, &mut constraints.forbidden] {
        pairs.retain(|pair| stays(pair.first) && stays(pair.second));
    }
    let unless_leaving = |id| if stays(id) { id } else { 0 };
    constraints.bye = unless_leaving(constraints.bye);
    if constraints == Constraints::default() {
        return Some(Change::RoundRemoved(RoundRemoved { round: round.id }));
    }
    let mut draft = Draft {
        bye: unless_leaving(draft.bye),
        constraints: Some(constraints),
        warnings: Vec::new(),
        ..draft.clone()
    };
    draft.pairings.retain(|pairing| stays(pairing.white) && stays(pairing.black));
    Some(Change::RoundDrafted(RoundDrafted {
        round: round.id,
        section: round.section,
        number: round.number,
        draft: Some(draft),
        edit: "to be paired again, with what was forced and forbidden".into(),
    }))
}

/// A Swiss runs out of opponents. An odd field has one round more, for each player's bye.
fn too_many_rounds(section: &Section) -> Option<Change> {
    let (players, rounds) = (section.start_list.len() as u32, section.planned_rounds());
    let most = players.next_multiple_of(2) - 1;
    (!section.settings().system().is_round_robin() && rounds > most).then(|| {
        context::note(format!(
            "{players} players can play at most {most} of the {rounds} rounds; enter more, or lower the rounds with change-section."
        ))
    })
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

/// Gives the draft its tables, and checks it against the rules.
fn finished(state: &State, crosstable: &Crosstable, round: u32, mut draft: Draft) -> Draft {
    let section = crosstable.section;
    state.seat(section, &mut draft.pairings);
    let pairing = crosstable.by_number(&draft.pairings, draft.bye);
    let breaches = flagfall_pairing::review(&crosstable.tournament, round as usize, &pairing);
    draft.warnings = breaches.into_iter().map(|warning| warning.sentence).collect();
    for pairing in &draft.pairings {
        let players = [pairing.white, pairing.black]
            .into_iter()
            .filter_map(|id| state.records.players.get(id));
        let displaced = players
            .map(Player::details)
            .filter(|player| ![0, pairing.table].contains(&player.fixed_table));
        draft.warnings.extend(displaced.map(|player| {
            let (name, wanted, given) = (&player.name, player.fixed_table, pairing.table);
            format!(
                "{name} needs table {wanted}, and cannot have it: the game is at table {given}."
            )
        }));
    }
    let unfinished = state.records.unfinished_games(section.id).count();
    if unfinished > 0 && !section.settings().system().is_round_robin() {
        draft.warnings.push(format!(
            "Games without a result count as draws here (C.04.2, 3.1): {unfinished}."
        ));
    }
    draft.warnings.extend(registration::doubtful_attendance(state, section, round));
    draft
}

pub fn edit(context: &Context, request: &EditDraft) -> Result<Drafted, Refusal> {
    let state = context.state;
    let (section, round) =
        (state.section(request.section)?, state.round(request.section, request.round)?);
    let mut draft = stages::draft_of(round)?.clone();
    context.need_seen(round.revision)?;
    let edit = match request.edit.ok_or_else(|| Refusal::invalid("the edit is missing"))? {
        Edit::SwapPlayers(_) if section.settings().system().is_round_robin() => {
            return Err(Refusal::not_now("a round robin's opponents follow from the lots drawn"));
        }
        Edit::SwapPlayers(players) => swap_players(state, &mut draft, players)?,
        Edit::SwapColours(board) => swap_colours(state, &mut draft, board)?,
    };
    context.need_reason(BY_HAND)?;
    draft.edited = true;
    let draft = finished(
        state,
        &Crosstable::for_pairing(state, section, round.number),
        round.number,
        draft,
    );
    let draft = RoundDrafted {
        round: 0,
        section: section.id,
        number: round.number,
        draft: Some(draft),
        edit,
    };
    Ok(Drafted::new(state, section, Work::Draft(Vec::new(), draft)))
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
        Refusal::not_found(format!("there is no board {board}: the boards are 1 to {boards}"))
    })?;
    (pairing.white, pairing.black) = (pairing.black, pairing.white);
    Ok(format!("gave {} White on board {board}", state.records.name(pairing.white)))
}
