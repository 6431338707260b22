//! Recording a game as it was played, where that is not as it was paired (Laws, 7.3).

use std::collections::BTreeSet;

use flagfall_model::{Finish, Game, Pairing, PlayerId, Round, Scored, Section};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{RecordPlayed, RoundStage};
use flagfall_rules::Award;
use flagfall_text::message;

use super::changes::Amendment;
use super::re_pairing::{now_playing, seat_beside};
use crate::Refusal;
use crate::change::game_label;
use crate::context::{Context, Decision, note};
use crate::rounds::stages;
use crate::state::State;

pub(crate) fn record(context: &Context, request: &RecordPlayed) -> Decision {
    let (state, records) = (context.state, &context.state.records);
    let section = state.section(request.section)?;
    let round = state.published_round(section.id, request.round)?;
    let mut played: Vec<_> =
        request.pairings.iter().map(|it| Pairing::from(it).players()).collect();
    named_once(state, section, played.as_flattened())?;
    if section.traits().eliminates {
        return crate::knockouts::actions::record_played(context, (section, round), &played);
    }
    played.retain(|sides| round.match_of(sides[0]).is_none_or(|it| it.sides != *sides));
    if played.is_empty() {
        return Ok(Vec::new());
    }

    let named = played.as_flattened();
    let bye = round.bye().filter(|id| !named.contains(id));
    let mut amended = Amendment { bye, as_played: true, ..Amendment::of(round) };
    let (mut taken, mut new, mut notes) = (BTreeSet::new(), Vec::new(), Vec::new());
    for &sides in &played {
        let were_paired = round.match_of(sides[0]).is_some_and(|it| it.sides.contains(&sides[1]));
        if !were_paired && section.has_teams() {
            return Err(Refusal::not_now(
                "in a team section the line-ups say who plays whom; change the line-up",
            ));
        }
        if !were_paired && section.traits().has_fixed_schedule {
            return Err(Refusal::not_now(
                "in a round robin they meet in a round of their own; enter the game there",
            ));
        }
        notes.extend(rematch(state, round, sides).filter(|_| !were_paired));
        match sides
            .into_iter()
            .filter_map(|id| round.match_of(id))
            .find(|it| taken.insert(it.board))
        {
            Some(host) => {
                amended.games.extend(records.games_in(host).map(|it| reseated(it, sides)))
            }
            None => new.push(Pairing::unseated(sides)),
        }
    }

    for affected in round.matches().iter().filter(|it| it.sides.iter().any(|id| named.contains(id)))
    {
        for game in records.games_in(affected) {
            context.need_seen(game.revision)?;
            if !taken.contains(&game.board) {
                need_unplayed(state, game)?;
                amended.removed.push(game.id);
            }
        }
        let left = affected.sides.into_iter().filter(|id| !named.contains(id));
        notes.extend(left.map(|id| {
            let (name, number) = (records.name(id), round.number);
            note(message!(
                "{name} has no game in round {number}, and scores nothing unless given a bye."
            ))
        }));
    }
    context.need_reason("the game was not played as it was paired")?;

    seat_beside(state, section, round.id, &mut new);
    let last_board = round.matches().last().map_or(0, |it| it.board);
    let new = new.into_iter().zip(last_board + 1..);
    amended.games.extend(stages::games(section, round.number, state.last_ids.game, new));
    let reopens = round.is_closed() && !amended.games.iter().all(Game::is_finished);
    let mut changes = vec![amended.change()];
    changes.extend(reopens.then(|| stages::stage_set(round, RoundStage::Started)));
    changes.extend(now_playing(state, section, round.number, named));
    changes.extend(notes);
    Ok(changes)
}

fn named_once(state: &State, section: &Section, players: &[PlayerId]) -> Result<(), Refusal> {
    let mut named = BTreeSet::new();
    for &id in players {
        let player = state.player(id)?;
        let name = player.name();
        if player.section != section.id {
            return Err(Refusal::invalid(message!("{name} is not in {}", section.name())));
        }
        if !named.insert(id) {
            return Err(Refusal::invalid(message!("{name} is named twice")));
        }
    }
    Ok(())
}

/// If only the colours change, each player keeps their score. Otherwise a played result stays with
/// the board, and a forfeit goes.
pub(crate) fn reseated(game: &Game, sides: [PlayerId; 2]) -> Game {
    let same_players = sides.iter().all(|&id| game.has_player(id));
    let carried = |result: Award| {
        if same_players {
            Some(result.mirrored())
        } else {
            Some(result).filter(|it| it.is_played())
        }
    };
    let rescored = |scored: Scored| Some(Scored { result: carried(scored.result)?, ..scored });
    let finish = game.finish.and_then(|finish| {
        Some(Finish {
            scored: rescored(finish.scored)?,
            correction: finish.correction.and_then(rescored),
            ..finish
        })
    });
    let [white, black] = Game::colours(sides, game.leg);
    Game {
        white,
        black,
        finish,
        second_result: game.second_result.and_then(carried),
        ..game.clone()
    }
}

pub(crate) fn need_unplayed(state: &State, game: &Game) -> Result<(), Refusal> {
    if game.was_played() || state.records.has_moves(game) {
        return Err(Refusal::not_now(message!(
            "{} has moves or a result; say also who played that game",
            game_label(state, game)
        )));
    }
    Ok(())
}

fn rematch(state: &State, round: &Round, [white, black]: [PlayerId; 2]) -> Option<Change> {
    let records = &state.records;
    let gap = records.sections.get(round.section)?.settings.rematch_after.unwrap_or(u32::MAX);
    let others = records
        .published_rounds(round.section)
        .filter(|other| (1..=gap).contains(&other.number.abs_diff(round.number)));
    let is_meeting =
        |game: &&Game| game.has_player(white) && game.has_player(black) && !game.was_forfeited();
    let met = others.flat_map(|other| records.games_of(other)).find(is_meeting)?.round;
    let (white, black) = (records.name(white), records.name(black));
    Some(note(message!("Warning: {white} and {black} also meet in round {met}.")))
}
