//! Changing a published round's pairing (C.04.2, 4.4).

use std::collections::BTreeSet;

use flagfall_pairing::{Breach, Bye, Entry, Pair, PlayerIndex, RoundPairing};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::{CheckInSet as CheckedIn, RoundAmended as Amended};
use flagfall_proto::v1::{
    ByeSet, CheckInSet, Constraints, Game, GameResult, Pairing, PlayerPair, RePair, Round,
    RoundAmended, RoundStage, Section,
};

use crate::Refusal;
use crate::context::{Context, Decision, note};
use crate::crosstable::Crosstable;
use crate::entries::{eligibility, players};
use crate::history::wording::game_label;
use crate::results::entering;
use crate::rounds::drafts::{Drafted, Work};
use crate::rounds::{constraints, stages};
use crate::state::State;

/// What is to replace some of a round's boards. Tables and ids are given when it is accepted.
#[derive(Debug)]
pub struct NewBoards {
    round: u32,
    /// The numbers of the boards that go.
    dissolved: BTreeSet<u32>,
    pairings: Vec<Pairing>,
    bye: u32,
    warnings: Vec<String>,
}

pub fn pair_again(context: &Context, request: &RePair) -> Result<Drafted, Refusal> {
    context.need_chief("change a published pairing")?;
    let state = context.state;
    let (section, round) = check_round(context, request)?;
    let mut crosstable = Crosstable::for_pairing(state, section, round.number);
    let boards: Vec<_> = state.records.games_of(round).filter(|game| game.leg != 2).collect();
    let forced: Vec<u32> = request.forced.iter().flat_map(|it| [it.first, it.second]).collect();
    let only_late = forced.is_empty() && request.split.is_empty() && !request.latecomers.is_empty();
    let mut dissolved = named_boards(state, &boards, &request.split, &forced)?;
    if !only_late {
        let faulty = faulty_players(state, &crosstable, round);
        let mendable = boards.iter().filter(|it| faulty.contains(&it.white) && is_fresh(state, it));
        dissolved.extend(mendable.map(|game| game.board));
    }
    let (gone, kept): (Vec<&Game>, Vec<&Game>) =
        boards.iter().partition(|game| dissolved.contains(&game.board));
    let mut waiting = latecomers(state, round, request)?;
    waiting.extend(gone.iter().flat_map(|game| present(state, game)).chain(forced.iter().copied()));
    if waiting.is_empty() {
        return Err(Refusal::not_now(format!(
            "no board of round {} that has yet to begin breaks a rule; name who must meet, or a board to split",
            round.number
        )));
    }
    if !only_late {
        context.need_reason(stages::SEEN)?;
    }
    // The bye is given up only to make the number even.
    let has_left = state.records.players.get(round.bye).is_none_or(|player| player.withdrawn);
    let keeps_bye = !has_left && waiting.len() % 2 == 0 && !waiting.contains(&round.bye);
    waiting.extend((!has_left).then_some(round.bye));
    let seated = kept.iter().flat_map(|game| [game.white, game.black]);
    let in_round = waiting.iter().copied().chain(seated).map(|id| crosstable.member(state, id));
    let in_round = in_round.collect::<Result<_, _>>()?;
    set_field(&mut crosstable, round.number as usize, &in_round);

    let split = boards.iter().filter(|game| request.split.contains(&game.board));
    let split = split.map(|game| PlayerPair { first: game.white, second: game.black });
    // The draft's bans still hold, unless one of their players is now given an opponent.
    let bans = round.constraints.iter().flat_map(|imposed| &imposed.forbidden).copied();
    let bans = bans.filter(|ban| {
        [ban.first, ban.second]
            .iter()
            .all(|&id| crosstable.index(id).is_some() && !forced.contains(&id))
    });
    let wishes = Constraints {
        forced: request.forced.clone(),
        forbidden: split.chain(bans).collect(),
        bye: if keeps_bye { round.bye } else { 0 },
    };
    let wishes = constraints::by_number(state, &crosstable, &wishes)?;
    let pair = |game: &&Game| {
        Some(Pair { white: crosstable.index(game.white)?, black: crosstable.index(game.black)? })
    };
    let (movable, fixed): (Vec<&Game>, Vec<&Game>) =
        kept.iter().partition(|game| !only_late && !game.is_finished() && is_fresh(state, game));
    let [fixed, movable] =
        [fixed, movable].map(|games| games.iter().filter_map(pair).collect::<Vec<_>>());
    let number = round.number as usize;
    let new =
        flagfall_pairing::pair_again(&crosstable.tournament, number, &fixed, &movable, &wishes)?;

    let (pairings, bye) = crosstable.by_id(&new);
    let moved = |id| id == bye || pairings.iter().any(|it| [it.white, it.black].contains(&id));
    dissolved.extend(kept.iter().filter(|game| moved(game.white)).map(|game| game.board));
    let warnings = breaches(&crosstable, number, &new, bye != round.bye);
    let boards = NewBoards { round: round.number, dissolved, pairings, bye, warnings };
    Ok(Drafted::new(state, section, Work::Boards(boards)))
}

fn check_round<'a>(
    context: &Context<'a>,
    request: &RePair,
) -> Result<(&'a Section, &'a Round), Refusal> {
    let state = context.state;
    let section = state.section(request.section)?;
    let round = state.published_round(section.id, request.round)?;
    if section.settings().system().is_round_robin() {
        return Err(Refusal::not_now("a round robin's opponents follow from the lots drawn"));
    }
    if round.number < state.rounds_published(section.id) || round.stage() == RoundStage::Closed {
        return Err(Refusal::not_now(format!(
            "round {} is over; record who played whom instead",
            round.number
        )));
    }
    if !request.split.is_empty() {
        context.need_seen(round.revision)?;
    }
    Ok((section, round))
}

/// Whether nothing has been played on the game's board.
fn is_fresh(state: &State, game: &Game) -> bool {
    let mut legs = [game].into_iter().chain(state.records.other_leg(game));
    legs.all(|game| !game.result().is_played() && !stages::has_moves(state, game))
}

fn need_fresh(state: &State, game: &Game) -> Result<(), Refusal> {
    match is_fresh(state, game) {
        true => Ok(()),
        false => Err(Refusal::not_now(format!(
            "{} already has moves or a result",
            game_label(state, game)
        ))),
    }
}

fn named_boards(
    state: &State,
    boards: &[&Game],
    split: &[u32],
    forced: &[u32],
) -> Result<BTreeSet<u32>, Refusal> {
    if let Some(board) = split.iter().find(|&&it| boards.iter().all(|game| game.board != it)) {
        return Err(Refusal::not_found(format!("the round has no board {board}")));
    }
    let is_named = |game: &&&Game| {
        split.contains(&game.board) || forced.iter().any(|&player| game.has_player(player))
    };
    boards
        .iter()
        .filter(is_named)
        .map(|game| need_fresh(state, game).map(|()| game.board))
        .collect()
}

/// Those who are paired with someone whom they have met, or may not meet.
fn faulty_players(state: &State, crosstable: &Crosstable, round: &Round) -> BTreeSet<u32> {
    let published = crosstable.by_number(&state.records.pairings(round), round.bye);
    let warnings =
        flagfall_pairing::review(&crosstable.tournament, round.number as usize, &published);
    let faults =
        warnings.iter().filter(|it| matches!(it.breach, Breach::Rematch | Breach::ForbiddenPair));
    faults.flat_map(|fault| &fault.players).map(|&player| crosstable.id(player)).collect()
}

/// A game's players, but for any who has left or has lost it by forfeit.
fn present(state: &State, game: &Game) -> Vec<u32> {
    let there = match game.result() {
        GameResult::WhiteWinsByForfeit => vec![game.white],
        GameResult::BlackWinsByForfeit => vec![game.black],
        GameResult::DoubleForfeit => Vec::new(),
        _ => vec![game.white, game.black],
    };
    there.into_iter().filter(|&id| state.player(id).is_ok_and(|it| !it.withdrawn)).collect()
}

fn latecomers(state: &State, round: &Round, request: &RePair) -> Result<BTreeSet<u32>, Refusal> {
    let forced = request.forced.iter().flat_map(|pair| [pair.first, pair.second]);
    for id in request.latecomers.iter().copied().chain(forced) {
        let name = &state.player(id)?.details().name;
        if state.player(id)?.withdrawn {
            return Err(Refusal::not_now(format!("{name} has withdrawn; bring them back first")));
        }
        if request.latecomers.contains(&id) && players::is_paired_in(state, round, id) {
            return Err(Refusal::not_now(format!("{name} is already in round {}", round.number)));
        }
    }
    Ok(request.latecomers.iter().copied().collect())
}

/// Has everybody else sit the round out.
fn set_field(crosstable: &mut Crosstable, round: usize, in_round: &BTreeSet<PlayerIndex>) {
    for (index, player) in crosstable.tournament.players.iter_mut().enumerate() {
        let sits_out = !in_round.contains(&PlayerIndex(index));
        player.rounds.resize(round - 1 + usize::from(sits_out), Entry::Bye(Bye::Zero));
    }
}

fn breaches(
    crosstable: &Crosstable,
    round: usize,
    new: &RoundPairing,
    new_bye: bool,
) -> Vec<String> {
    let warnings = flagfall_pairing::review(&crosstable.tournament, round, new).into_iter();
    let of_the_new = warnings.filter(|warning| match warning.breach {
        Breach::NotPaired => false,
        Breach::SecondBye => new_bye,
        _ => true,
    });
    of_the_new.map(|warning| format!("Warning: {warning}")).collect()
}

impl NewBoards {
    pub fn accept(mut self, context: &Context, section: &Section) -> Decision {
        let state = context.state;
        let seated = self.pairings.iter().flat_map(|it| [it.white, it.black]);
        eligibility::check_seated(context, section, seated.chain([self.bye]))?;
        let (records, round) = (&state.records, state.published_round(section.id, self.round)?);
        let gone: Vec<_> =
            records.games_of(round).filter(|it| self.dissolved.contains(&it.board)).collect();
        // A board may have begun while the round was being paired.
        gone.iter().try_for_each(|game| need_fresh(state, game))?;
        let removed = gone.iter().map(|game| game.id).collect();
        let mut amended =
            RoundAmended { round: round.id, removed, bye: self.bye, ..Default::default() };
        let without = state.after(&[Amended(amended.clone()).into()]);
        seat_beside(&without, section, round.id, &mut self.pairings);
        let last_board = records.games_of(round).map(|game| game.board).max().unwrap_or(0);
        let numbers = self.dissolved.iter().copied().chain(last_board + 1..);
        let boards = self.pairings.iter().copied().zip(numbers);
        amended.games = stages::games(section, round.number, state.last_ids.game, boards);

        let mut told: Vec<_> = self.pairings.iter().flat_map(|it| [it.white, it.black]).collect();
        told.extend((self.bye != round.bye && self.bye != 0).then_some(self.bye));
        amended.to_tell.clone_from(&told);
        let tell = whom_to_tell(state, &amended);
        let mut changes = vec![Amended(amended).into(), tell];
        if ![0, self.bye].contains(&round.bye) && !told.contains(&round.bye) {
            changes.push(note(format!(
                "{} has withdrawn, and loses the bye.",
                records.name(round.bye)
            )));
        }
        changes.extend(now_playing(state, section, round.number, &told));
        changes.extend(self.warnings.into_iter().map(note));
        Ok(changes)
    }
}

/// A note of where each player whom the amendment moves is to go.
pub fn whom_to_tell(state: &State, amended: &RoundAmended) -> Change {
    let seat = |&id: &u32| {
        let place = match amended.games.iter().find(|it| it.leg != 2 && it.has_player(id)) {
            Some(game) if game.white == id => format!("table {}, White", game.table),
            Some(game) => format!("table {}, Black", game.table),
            None if id == amended.bye => "the bye".into(),
            None => "no game".into(),
        };
        format!("{} ({place})", state.records.name(id))
    };
    note(format!("Tell: {}.", amended.to_tell.iter().map(seat).collect::<Vec<_>>().join("; ")))
}

/// Seats new boards clear of the round's others, even finished ones: a sheet has each table once.
pub fn seat_beside(state: &State, section: &Section, round: u32, new: &mut [Pairing]) {
    let games =
        state.records.rounds.get(round).into_iter().flat_map(|it| state.records.games_of(it));
    let in_play = games.map(|game| entering::result_set(game, GameResult::Unspecified));
    state.after(&in_play.collect::<Vec<_>>()).seat(section, new);
}

/// Whoever takes part in a round is present, and has no bye for it.
pub fn now_playing(state: &State, section: &Section, round: u32, ids: &[u32]) -> Vec<Change> {
    let check_in = state.records.uses_check_in(section);
    let mut changes = Vec::new();
    for player in ids.iter().filter_map(|&id| state.records.players.get(id)) {
        if player.byes.contains_key(&round) {
            changes.push(Change::ByeSet(ByeSet { player: player.id, round, kind: 0 }));
        }
        if check_in && !player.checked_in {
            changes.push(CheckedIn(CheckInSet { player: player.id, present: true }).into());
        }
    }
    changes
}
