//! Results as a team sees them, forfeited matches, and boards that count otherwise than they were played.

use std::collections::BTreeMap;

use flagfall_model::{
    BoardView, IneligiblePenalty, LineUp, Round, TeamBoard, TeamMatch, convert, notation,
};
use flagfall_pairing::Outcome;
use flagfall_pairing::teams::BoardResult;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    DeclareIneligible, EnterMatchResults, EnterResults, ForfeitMatch, RefusalCode, ResultOfGame,
    ScoreBoards,
};
use flagfall_rules::Award;
use flagfall_text::message;

use super::match_edit::MatchEdit;
use super::{match_label, named_match, team_section, wording};
use crate::context::{Context, Decision, note};
use crate::entries::withdrawals;
use crate::results::entering;
use crate::state::State;
use crate::{Refusal, checks};

/// The boards that a request names by number, each with the result given for it.
fn named_boards<'a>(
    state: &'a State,
    round: &Round,
    of: &TeamMatch,
    given: &BTreeMap<u32, i32>,
) -> Result<Vec<(BoardView<'a>, Option<Award>)>, Refusal> {
    let (label, boards) = (match_label(state, round, of), state.records.boards_of(round, of));
    if boards.is_empty() {
        return Err(Refusal::not_now(message!(
            "{label} has no boards yet; publish its line-ups first"
        )));
    }
    let named = |(&number, &result): (&u32, &i32)| {
        let missing = || {
            Refusal::not_found(message!(
                "{label} has no board {number}: its boards are 1 to {}",
                boards.len()
            ))
        };
        let board = boards.iter().find(|board| board.number == number).ok_or_else(missing)?;
        Ok((*board, convert::award(checks::known("a result", result)?)))
    };
    given.iter().map(named).collect()
}

pub(crate) fn enter(context: &Context, request: &EnterMatchResults) -> Decision {
    let state = context.state;
    let (round, of) = named_match(state, request.of)?;
    let mut results = Vec::new();
    for (board, result) in named_boards(state, round, of, &request.results)? {
        match board.game {
            Some(game) => {
                let result = convert::result(result.map(|it| board.turned(it))).into();
                results.push(ResultOfGame { game: game.id.0, result, unrated: false });
            }
            None if result.is_none_or(|given| agrees(given, board.result())) => {}
            None => {
                return Err(Refusal::invalid(message!(
                    "{}, board {}: a seat is empty, so it counts as {}; change the line-up if it was played",
                    match_label(state, round, of),
                    board.number,
                    notation(board.result())
                )));
            }
        }
    }
    if !results.is_empty() {
        // The sender's results are for the teams in the order in which they were then named.
        context.need_seen(of.revision)?;
    }
    let changes =
        entering::enter_several(context, &EnterResults { results, ..Default::default() })?;
    Ok(with_score(state, round, of.number, changes))
}

/// A match sheet writes a board won by forfeit as 1-0 as often as not.
fn agrees(given: Award, counted: Option<Award>) -> bool {
    counted == Some(given)
        || matches!(
            (given, counted),
            (Award::WhiteWins, Some(Award::WhiteByForfeit))
                | (Award::BlackWins, Some(Award::BlackByForfeit))
                | (Award::BothLose, Some(Award::DoubleForfeit))
        )
}

/// Adds how the match stands after these changes.
fn with_score(state: &State, round: &Round, number: u32, mut changes: Vec<Change>) -> Vec<Change> {
    let after = state.after(&changes).records;
    let score = after.rounds.get(round.id).and_then(|round| {
        let of = round.team_match(number)?;
        let ([first, second], score) =
            (of.teams.map(|id| after.team_name(id)), wording::score(after.match_score(round, of)));
        Some(match after.is_match_complete(round, of) {
            true => message!("{first} {score} {second}."),
            false => message!("{first} {score} {second} so far."),
        })
    });
    changes.extend(score.filter(|_| !changes.is_empty()).map(note));
    changes
}

/// A match that the `absent` teams forfeit on every board. With none absent it is still to be played.
pub(super) fn forfeited(
    state: &State,
    round: &Round,
    of: &TeamMatch,
    absent: [bool; 2],
) -> TeamMatch {
    let open = TeamMatch { boards: Vec::new(), forfeited_by_leaving: false, ..of.clone() };
    let scored = Some(match absent {
        [false, false] => return open,
        [false, true] => Award::WhiteByForfeit,
        [true, false] => Award::BlackByForfeit,
        [true, true] => Award::DoubleForfeit,
    });
    let [first, second] = [0, 1].map(|side| -> LineUp {
        let line_up = state.records.teams.get(of.teams[side]).map(|team| match of.has_line_ups() {
            true => state.records.line_up_of(team, round.number),
            // What was handed in is still secret, and the match may yet be played.
            false => state.records.default_line_up(team, round.number),
        });
        line_up.unwrap_or_default().into_iter().map(|seat| seat.filter(|_| !absent[side])).collect()
    });
    let boards =
        first.into_iter().zip(second).map(|players| TeamBoard { players: players.into(), scored });
    TeamMatch { boards: boards.collect(), ..open }
}

pub(crate) fn forfeit(context: &Context, request: &ForfeitMatch) -> Decision {
    let state = context.state;
    let (round, of) = named_match(state, request.of)?;
    let (label, absent) =
        (match_label(state, round, of), [request.first_absent, request.second_absent]);
    if absent == [false; 2] && !of.is_forfeited() {
        return Err(Refusal::not_now(message!(
            "{label} is not forfeited; say which team stayed away"
        )));
    }
    if state.records.has_match_begun(round, of) {
        return Err(Refusal::not_now(message!(
            "{label} has begun; enter its results, or say how its boards count"
        )));
    }
    let mut edit = MatchEdit::of(state, round)?;
    edit.put(forfeited(state, round, of, absent))?;
    let changes = edit.finish();
    if !changes.is_empty() {
        context.need_seen(of.revision)?;
        if state.records.is_match_complete(round, of) {
            context.need_reason_as(
                RefusalCode::ResultStands,
                message!("{label} already has its result"),
            )?;
        }
    }
    Ok(changes)
}

pub(crate) fn score_boards(context: &Context, request: &ScoreBoards) -> Decision {
    let state = context.state;
    let (round, of) = named_match(state, request.of)?;
    let mut new = of.clone();
    for (board, scored) in named_boards(state, round, of, &request.scored)? {
        new.boards[board.number as usize - 1].scored =
            scored.map(|scored| as_a_meeting(&board, scored));
    }
    let changes = rescore(context, round, new)?;
    if !changes.is_empty() {
        context.need_reason("the match no longer counts as it was played")?;
    }
    Ok(changes)
}

/// A game that is taken from a team was played all the same, so the teams have still met.
fn as_a_meeting(board: &BoardView, scored: Award) -> Award {
    match scored {
        _ if board.game.is_none_or(|game| game.was_forfeited()) => scored,
        Award::WhiteByForfeit => Award::WhiteWins,
        Award::BlackByForfeit => Award::BlackWins,
        Award::DoubleForfeit => Award::BothLose,
        played => played,
    }
}

fn rescore(context: &Context, round: &Round, new: TeamMatch) -> Decision {
    context.need_seen(new.revision)?;
    let (number, mut edit) = (new.number, MatchEdit::of(context.state, round)?);
    edit.put(new)?;
    Ok(with_score(context.state, round, number, edit.finish()))
}

pub(crate) fn declare_ineligible(context: &Context, request: &DeclareIneligible) -> Decision {
    let state = context.state;
    let player = state.player(request.player)?;
    let (section, settings) = team_section(state, player.section.0)?;
    let rounds = state
        .records
        .published_rounds(section.id)
        .filter(|round| [0, round.number].contains(&request.round));
    let matches = rounds.flat_map(|round| round.team_matches().iter().map(move |of| (round, of)));
    let seats: Vec<_> =
        matches.filter_map(|(round, of)| Some((round, of, of.seat_of(player.id)?))).collect();
    if seats.is_empty() {
        return Err(Refusal::not_now(match request.round {
            0 => message!("{} has not sat in any match", player.name()),
            round => message!("{} did not sit in round {round}", player.name()),
        }));
    }
    let mut changes = Vec::new();
    for (round, of, (own, side)) in seats {
        let is_lost = |board: &&BoardView| match settings.ineligible_penalty {
            IneligiblePenalty::Board => board.number == own,
            IneligiblePenalty::BoardsBelow => board.number >= own,
            IneligiblePenalty::Match => true,
        };
        let mut new = of.clone();
        for board in state.records.boards_of(round, of).iter().filter(is_lost) {
            new.boards[board.number as usize - 1].scored = Some(lost_by(board, side));
        }
        changes.extend(rescore(context, round, new)?);
    }
    if !changes.is_empty() {
        context.need_reason(message!(
            "the boards that {} costs the team are scored against it",
            player.name()
        ))?;
    }
    let name = player.name();
    if request.round == 0 {
        let withdrawal = withdrawals::of_player(state, player.id, true)?;
        let told = (!withdrawal.is_empty()).then(|| {
            note(message!("{name} is withdrawn, and so in no later line-up, until brought back."))
        });
        changes.extend(withdrawal.into_iter().chain(told));
    } else if !changes.is_empty() && !player.withdrawn {
        changes.push(note(message!(
            "{name} can still be fielded in other rounds, by default too, unless withdrawn."
        )));
    }
    Ok(changes)
}

/// The other team wins the board, unless it did not come or has lost it by a ruling too.
fn lost_by(board: &BoardView, side: usize) -> Award {
    let loses_too = board.sides().is_some_and(|sides| match sides[1 - side] {
        BoardResult::ForfeitLoss => true,
        BoardResult::Played(Outcome::Loss) => board.scored.is_some(),
        BoardResult::Played(_) | BoardResult::ForfeitWin => false,
    });
    let scored = match side {
        _ if loses_too => Award::DoubleForfeit,
        0 => Award::BlackByForfeit,
        _ => Award::WhiteByForfeit,
    };
    as_a_meeting(board, scored)
}
