//! What an arbiter does to a match: bids, colours, and naming its winner.

use flagfall_model::convert;
use std::time::Duration;

use flagfall_model::knockout::GameStage;
use flagfall_model::{Game, GameId, Match, PlayerId, Round, Section};
use flagfall_proto::v1::{AwardMatch, ChooseColours, EnterBids, StageKind, knockout_change};
use flagfall_rules::{Award, Color};
use flagfall_text::{message, short_clock};

use super::next_games::{Standing, has_begun};
use super::{changes, match_label};
use crate::Refusal;
use crate::change::game_label;
use crate::context::{Context, Decision, note};
use crate::corrections::played;
use crate::results::entering;
use crate::state::State;

fn named(state: &State, section: u32, round: u32, board: u32) -> Result<Standing<'_>, Refusal> {
    let (section, round) = (state.section(section)?, state.published_round(section, round)?);
    if !section.traits().eliminates {
        return Err(Refusal::not_now(message!("{} is not a knockout", section.name())));
    }
    let missing = || Refusal::not_found(message!("round {} has no board {board}", round.number));
    Ok(Standing::of(state, section, round, round.board(board).ok_or_else(missing)?))
}

fn need_side(state: &State, standing: &Standing, player: u32) -> Result<PlayerId, Refusal> {
    let player = state.player(player)?;
    if !standing.of.sides.contains(&player.id) {
        let label = match_label(&state.records, standing.round, standing.of);
        return Err(Refusal::invalid(message!("{} does not play in {label}", player.name())));
    }
    Ok(player.id)
}

fn next_id(state: &State) -> GameId {
    GameId(state.last_ids.game + 1)
}

/// The terms once White and Black have bid so many seconds.
pub(super) fn with_bids(stage: GameStage, bids_s: [u32; 2]) -> GameStage {
    let time_control =
        stage.time_control.with_time(Color::Black, Duration::from_secs(bids_s[1].into()));
    GameStage { time_control, bids_s: Some(bids_s), ..stage }
}

pub(crate) fn enter_bids(context: &Context, request: &EnterBids) -> Decision {
    let state = context.state;
    let standing = named(state, request.section, request.round, request.board)?;
    let label = match_label(&state.records, standing.round, standing.of);
    let due = standing.due().filter(|(stage, _)| stage.kind == StageKind::ArmageddonByBids);
    let (stage, mut players) =
        due.ok_or_else(|| Refusal::not_now(message!("{label} does not wait for bids")))?;
    for &player in request.bids_s.keys() {
        need_side(state, &standing, player)?;
    }
    let most =
        stage.time_control.periods(Color::White).first().map_or(Duration::ZERO, |it| it.time);
    let bid = |player: PlayerId| request.bids_s.get(&player.0).copied().unwrap_or(0);
    if let Some(player) =
        players.into_iter().find(|&it| !(1..=most.as_secs()).contains(&bid(it).into()))
    {
        return Err(Refusal::invalid(message!(
            "{} must bid a time from 1 second to {}",
            state.records.name(player),
            short_clock(convert::ms(most))
        )));
    }
    // Equal bids stay in the order of the lot.
    players.sort_by_key(|&it| std::cmp::Reverse(bid(it)));
    let game = standing.game(next_id(state), with_bids(stage, players.map(bid)), players);
    if let Some(old) = standing.waiting.first() {
        if (old.players(), &old.stage) == (game.players(), &game.stage) {
            return Ok(Vec::new());
        }
        context.need_seen(old.revision)?;
        context.need_reason(message!("the bids of {label} have been opened"))?;
    }
    let lot = (bid(players[0]) == bid(players[1]))
        .then(|| note("The bids are equal, so the colours went by lot."));
    Ok([standing.replace_waiting(Some(&game))].into_iter().chain(lot).collect())
}

pub(crate) fn choose_colours(context: &Context, request: &ChooseColours) -> Decision {
    let state = context.state;
    let game = state.game(request.game)?;
    let standing = named(state, game.section.0, game.round, game.board)?;
    if need_side(state, &standing, request.white)? == game.white {
        return Ok(Vec::new());
    }
    let label = game_label(state, game);
    let Some(stage) = game.stage.as_deref().filter(|_| standing.waiting.contains(&game)) else {
        return Err(Refusal::not_now(message!("{label} has begun; record it as played instead")));
    };
    context.need_seen(game.revision)?;
    if stage.bids_s.is_some_and(|[white, black]| white != black) {
        return Err(Refusal::not_now(message!(
            "in {label} the lower bid has Black; correct the bids"
        )));
    }
    let follows_a_lot = standing
        .begun
        .last()
        .is_some_and(|it| it.stage.as_ref().map(|it| it.number) != Some(stage.number));
    if !follows_a_lot {
        context.need_reason(message!(
            "the colours of {label} follow from the rules, and not from a lot"
        ))?;
    }
    let swapped = standing.game(next_id(state), stage.clone(), [game.black, game.white]);
    Ok(vec![standing.replace_waiting(Some(&swapped))])
}

/// Records that the latest game that has begun, or else the first, was played with these colours.
/// The game after it is then made again.
pub(crate) fn record_played(
    context: &Context,
    (section, round): (&Section, &Round),
    pairs: &[[PlayerId; 2]],
) -> Decision {
    let (state, mut changes) = (context.state, Vec::new());
    for &sides in pairs {
        let is_theirs = |of: &&Match| of.sides.contains(&sides[1]);
        let Some(of) = round.match_of(sides[0]).filter(is_theirs) else {
            return super::need_none(section, super::rounds::BY_THE_BRACKET).map(|()| changes);
        };
        let standing = Standing::of(state, section, round, of);
        let game = standing.begun.last().or(standing.waiting.first());
        let Some(game) = game.filter(|game| game.players() != sides) else { continue };
        context.need_seen(game.revision)?;
        context.need_reason("the game was not played as it was paired")?;
        let later: Vec<_> =
            standing.waiting.iter().map(|it| it.id).filter(|&id| id != game.id).collect();
        let as_played = Game {
            leg: game.leg,
            ..played::reseated(&Game { leg: None, ..(*game).clone() }, sides)
        };
        changes.push(changes::games_set(round.id, &later, Some(&as_played)));
    }
    Ok(changes)
}

pub(crate) fn award(context: &Context, request: &AwardMatch) -> Decision {
    let state = context.state;
    let standing = named(state, request.section, request.round, request.board)?;
    let winner = PlayerId::optional(request.winner);
    winner.map(|it| need_side(state, &standing, it.0)).transpose()?;
    if standing.round.play().and_then(|play| play.awarded.get(&request.board)).copied() == winner {
        return Ok(Vec::new());
    }
    crate::history::undo::need_seen(
        context,
        crate::change::UndoKey::Award(standing.round.id, request.board),
    )?;
    context.need_reason("a match that its games do not decide goes on record")?;
    let awarded = AwardMatch { round: standing.round.number, ..*request };
    let mut changes = vec![knockout_change::Change::MatchAwarded(awarded).into()];
    // A match keeps its first game, which must have a result.
    if let (Some(winner), Some(first)) = (winner, state.records.games_in(standing.of).next())
        && standing.begun.is_empty()
    {
        let forfeit =
            if first.white == winner { Award::WhiteByForfeit } else { Award::BlackByForfeit };
        changes.push(entering::result_set(first, Some(forfeit)));
    }
    let under_way = standing
        .begun
        .iter()
        .filter(|it| winner.is_some() && !it.is_finished() && has_begun(state, it));
    changes.extend(
        under_way.map(|it| note(message!("{} still needs its result.", game_label(state, it)))),
    );
    Ok(changes)
}
