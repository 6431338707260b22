//! A round's way from draft to closed.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    Constraints, Draft, Game, Pairing, PublishRound, Round, RoundDrafted, RoundPublished, RoundRef,
    RoundRemoved, RoundStage, RoundStageSet, Section,
};

use crate::context::{Context, Decision};
use crate::entries::{eligibility, registration, withdrawals};
use crate::history::wording::game_label;
use crate::state::State;
use crate::{Refusal, crosstable};

/// Boards named in a refusal about missing results.
const BOARDS_SHOWN: usize = 12;

/// Why a change to a published pairing needs a reason.
pub const SEEN: &str = "players have seen this pairing (C.04.2, 4.4)";

pub fn stage_set(round: &Round, stage: RoundStage) -> Change {
    Change::RoundStageSet(RoundStageSet {
        round: round.id,
        stage: stage.into(),
        date: String::new(),
    })
}

fn started(round: &Round, date: &str) -> Change {
    Change::RoundStageSet(RoundStageSet {
        round: round.id,
        stage: RoundStage::Started.into(),
        date: date.into(),
    })
}

pub fn draft_of(round: &Round) -> Result<&Draft, Refusal> {
    (round.draft.as_ref())
        .ok_or_else(|| Refusal::not_now(format!("round {} is already published", round.number)))
}

/// Names the boards of those of `games` that have no result, if there are any.
pub fn missing_results<'a>(games: impl Iterator<Item = &'a Game>) -> Option<String> {
    let mut missing: Vec<_> = games.filter(|game| !game.is_finished()).collect();
    missing.dedup_by_key(|game| (game.round, game.board));
    let first = missing.first()?;
    let in_round = missing.iter().filter(|game| game.round == first.round);
    let mut boards: Vec<_> =
        in_round.take(BOARDS_SHOWN).map(|game| game.board.to_string()).collect();
    let noun = if missing.len() == 1 { "board" } else { "boards" };
    if missing.len() > boards.len() {
        boards.push(format!("and {} more", missing.len() - boards.len()));
    }
    Some(format!("round {} has no result on {noun} {}", first.round, boards.join(", ")))
}

pub fn discard(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.round(at.section, at.round)?;
    let draft = draft_of(round)?;
    context.need_seen(round.revision)?;
    if draft.constraints.as_ref().is_some_and(|it| *it != Constraints::default()) {
        context
            .need_reason("the draft's forced and forbidden pairs and its chosen bye go with it")?;
    }
    Ok(vec![Change::RoundRemoved(RoundRemoved { round: round.id })])
}

pub fn publish(context: &Context, publish: &PublishRound) -> Decision {
    let state = context.state;
    let (section, round) =
        (state.section(publish.section)?, state.round(publish.section, publish.round)?);
    let draft = draft_of(round)?;
    context.need_seen(round.revision)?;
    if section.has_outdated(draft) {
        if !publish.even_if_stale || section.settings().system().is_round_robin() {
            return Err(Refusal::not_now(format!(
                "results, players or settings have changed since round {} was paired; pair it again",
                round.number
            )));
        }
        context.need_reason("the draft is stale")?;
    }
    registration::check_turnout(context, section, round.number, draft)?;
    eligibility::check_seated(context, section, draft.players())?;
    // Other sections may have taken tables since the draft was made.
    let mut pairings = draft.pairings.clone();
    state.seat(section, &mut pairings);
    let games = games(section, round.number, state.last_ids.game, pairings.into_iter().zip(1..));
    // A round robin's schedule goes on without someone who has left.
    let forfeits: Vec<_> =
        games.iter().flat_map(|game| withdrawals::score_leavers(state, game)).collect();
    let last_accelerated = crosstable::last_accelerated(state, section);
    let mut changes = vec![Change::RoundPublished(RoundPublished {
        round: round.id,
        games,
        bye: draft.bye,
        last_accelerated,
        date: context.prepared.today.clone(),
    })];
    changes.extend(forfeits);
    changes.extend(publish.start.then(|| started(round, &context.prepared.today)));
    let complete = state.records.published_rounds(section.id).filter(|earlier| {
        earlier.stage() != RoundStage::Closed
            && state.records.games_of(earlier).all(Game::is_finished)
    });
    changes.extend(complete.map(|earlier| stage_set(earlier, RoundStage::Closed)));
    Ok(changes)
}

/// The games of these pairings and board numbers, with the ids after `last_id`.
pub fn games(
    section: &Section,
    round: u32,
    last_id: u32,
    boards: impl Iterator<Item = (Pairing, u32)>,
) -> Vec<Game> {
    let legs = if section.settings().double_rounds { 1..=2 } else { 0..=0 };
    let games = boards.flat_map(|board| legs.clone().map(move |leg| (board, leg)));
    let game = |(((Pairing { white, black, table }, board), leg), id)| {
        let (white, black) = if leg == 2 { (black, white) } else { (white, black) };
        let section = section.id;
        Game { id, section, round, board, table, white, black, leg, ..Default::default() }
    };
    games.zip(last_id + 1..).map(game).collect()
}

pub fn has_moves(state: &State, game: &Game) -> bool {
    state.records.readings.get(game.id).is_some_and(|reading| reading.plies > 0)
}

pub fn retract(context: &Context, at: &RoundRef) -> Decision {
    let state = context.state;
    let round = state.published_round(at.section, at.round)?;
    if state.records.round(at.section, round.number + 1).is_some() {
        return Err(Refusal::not_now(format!(
            "round {} has been paired after it",
            round.number + 1
        )));
    }
    let has_result = |game: &Game| game.is_finished() && !game.forfeited_by_leaving;
    if let Some(game) =
        state.records.games_of(round).find(|game| has_result(game) || has_moves(state, game))
    {
        return Err(Refusal::not_now(format!(
            "{} already has moves or a result; re-pair changes the boards that have none",
            game_label(state, game)
        )));
    }
    context.need_reason(SEEN)?;

    let draft = Draft {
        pairings: state.records.pairings(round),
        bye: round.bye,
        basis: round.basis,
        constraints: round.constraints.clone(),
        ..Default::default()
    };
    Ok(vec![Change::RoundDrafted(RoundDrafted {
        round: round.id,
        section: round.section,
        number: round.number,
        draft: Some(draft),
        edit: String::new(),
    })])
}

pub fn start(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.published_round(at.section, at.round)?;
    let waiting = round.stage() == RoundStage::Published;
    Ok(waiting.then(|| started(round, &context.prepared.today)).into_iter().collect())
}

pub fn close(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.published_round(at.section, at.round)?;
    if let Some(missing) = missing_results(context.state.records.games_of(round)) {
        return Err(Refusal::not_now(format!("{missing}; enter the results first")));
    }
    let open = round.stage() != RoundStage::Closed;
    Ok(open.then(|| stage_set(round, RoundStage::Closed)).into_iter().collect())
}
