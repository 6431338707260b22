//! Recording a game as it was played, where that is not as it was paired (Laws, 7.3).

use std::collections::BTreeSet;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::RoundAmended as Amended;
use flagfall_proto::v1::{
    Game, GameResult, Pairing, RecordPlayed, Round, RoundAmended, RoundStage, Section,
};

use super::re_pairing::{now_playing, seat_beside};
use crate::Refusal;
use crate::context::{Context, Decision, note};
use crate::history::wording::game_label;
use crate::rounds::stages;
use crate::state::State;

pub fn record(context: &Context, request: &RecordPlayed) -> Decision {
    let (state, records) = (context.state, &context.state.records);
    let section = state.section(request.section)?;
    let round = state.published_round(section.id, request.round)?;
    named_once(state, section, &request.pairings)?;
    let boards: Vec<_> = records.games_of(round).filter(|game| game.leg != 2).collect();
    let board_of = |player| boards.iter().copied().find(|game| game.has_player(player));
    let is_news = |played: &&Pairing| {
        board_of(played.white).is_none_or(|it| (it.white, it.black) != (played.white, played.black))
    };
    let played: Vec<_> = request.pairings.iter().filter(is_news).collect();
    if played.is_empty() {
        return Ok(Vec::new());
    }
    let named: Vec<_> = played.iter().flat_map(|it| [it.white, it.black]).collect();
    let bye = if named.contains(&round.bye) { 0 } else { round.bye };
    let mut amended = RoundAmended { round: round.id, bye, as_played: true, ..Default::default() };
    let (mut taken, mut new, mut notes) = (BTreeSet::new(), Vec::new(), Vec::new());
    for &pairing in played {
        let were_paired = board_of(pairing.white).is_some_and(|it| it.has_player(pairing.black));
        if !were_paired && section.settings().system().is_round_robin() {
            return Err(Refusal::not_now(
                "in a round robin they meet in a round of their own; enter the game there",
            ));
        }
        notes.extend(rematch(state, round, pairing).filter(|_| !were_paired));
        let mut hosts = [pairing.white, pairing.black].into_iter().filter_map(board_of);
        match hosts.find(|game| taken.insert(game.board)) {
            Some(first) => amended.games.extend(legs(state, first).map(|it| reseated(it, pairing))),
            None => new.push(pairing),
        }
    }
    let affected: BTreeSet<u32> =
        named.iter().filter_map(|&id| Some(board_of(id)?.board)).collect();
    for game in records.games_of(round).filter(|game| affected.contains(&game.board)) {
        context.need_seen(game.revision)?;
        if !taken.contains(&game.board) {
            need_unplayed(state, game)?;
            amended.removed.push(game.id);
        }
        let left =
            [game.white, game.black].into_iter().filter(|id| game.leg != 2 && !named.contains(id));
        notes.extend(left.map(|id| {
            let (name, number) = (records.name(id), round.number);
            note(format!(
                "{name} has no game in round {number}, and scores nothing unless given a bye."
            ))
        }));
    }
    context.need_reason("the game was not played as it was paired")?;
    seat_beside(state, section, round.id, &mut new);
    let last_board = boards.iter().map(|game| game.board).max().unwrap_or(0);
    let new = new.into_iter().zip(last_board + 1..);
    amended.games.extend(stages::games(section, round.number, state.last_ids.game, new));

    let reopens =
        round.stage() == RoundStage::Closed && !amended.games.iter().all(Game::is_finished);
    let mut changes = vec![Amended(amended).into()];
    changes.extend(reopens.then(|| stages::stage_set(round, RoundStage::Started)));
    changes.extend(now_playing(state, section, round.number, &named));
    changes.extend(notes);
    Ok(changes)
}

fn named_once(state: &State, section: &Section, pairings: &[Pairing]) -> Result<(), Refusal> {
    let mut named = BTreeSet::new();
    for id in pairings.iter().flat_map(|pairing| [pairing.white, pairing.black]) {
        let player = state.player(id)?;
        let name = &player.details().name;
        if player.section != section.id {
            return Err(Refusal::invalid(format!("{name} is not in {}", section.settings().name)));
        }
        if !named.insert(id) {
            return Err(Refusal::invalid(format!("{name} is named twice")));
        }
    }
    Ok(())
}

fn legs<'a>(state: &'a State, first: &'a Game) -> impl Iterator<Item = &'a Game> {
    [first].into_iter().chain(state.records.other_leg(first))
}

/// If only the colours change, each player keeps their score. Otherwise a played result stays with
/// the board, and a forfeit goes.
fn reseated(game: &Game, Pairing { white, black, .. }: Pairing) -> Game {
    let same_players = game.has_player(white) && game.has_player(black);
    let carried = |result: GameResult| match result {
        _ if same_players => result.mirrored().into(),
        _ if result.is_played() => result.into(),
        _ => 0,
    };
    let (white, black) = if game.leg == 2 { (black, white) } else { (white, black) };
    Game {
        white,
        black,
        result: carried(game.result()),
        second_result: carried(game.second_result()),
        rating_result: carried(game.rating_result()),
        forfeited_by_leaving: game.forfeited_by_leaving && same_players,
        ..game.clone()
    }
}

fn need_unplayed(state: &State, game: &Game) -> Result<(), Refusal> {
    if game.result().is_played() || stages::has_moves(state, game) {
        return Err(Refusal::not_now(format!(
            "{} has moves or a result; say also who played that game",
            game_label(state, game)
        )));
    }
    Ok(())
}

fn rematch(state: &State, round: &Round, Pairing { white, black, .. }: Pairing) -> Option<Change> {
    let records = &state.records;
    let others = records.published_rounds(round.section).filter(|other| other.id != round.id);
    let is_meeting = |game: &&Game| {
        let is_forfeit = game.is_finished() && !game.result().is_played();
        game.has_player(white) && game.has_player(black) && !is_forfeit
    };
    let met = others.flat_map(|other| records.games_of(other)).find(is_meeting)?.round;
    let (white, black) = (records.name(white), records.name(black));
    Some(note(format!("Warning: {white} and {black} also meet in round {met}.")))
}
