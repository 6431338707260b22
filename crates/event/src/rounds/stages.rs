//! A round's way from draft to closed.

use crate::knockouts;
use flagfall_model::{Draft, Game, GameId, Pairing, PlayerId, Records, Round, Section, TeamDraft};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{PublishRound, RoundPublished, RoundRef, RoundStage, RoundStageSet};
use flagfall_text::{Message, and_more, message, plural, shortened};

use super::changes;
use crate::change::game_label;
use crate::context::{Context, Decision, note};
use crate::entries::{attendance, eligibility, withdrawals};
use crate::{Refusal, club, crosstable, teams};

/// Boards named in a refusal about missing results.
const BOARDS_SHOWN: usize = 12;

/// Why a change to a published pairing needs a reason.
pub(crate) const SEEN: &str = "players have seen this pairing (C.04.2, 4.4)";

pub(crate) fn stage_set(round: &Round, stage: RoundStage) -> Change {
    Change::RoundStageSet(RoundStageSet {
        round: round.id.0,
        stage: stage.into(),
        date: String::new(),
    })
}

fn started(round: &Round, date: &str) -> Change {
    Change::RoundStageSet(RoundStageSet {
        round: round.id.0,
        stage: RoundStage::Started.into(),
        date: date.into(),
    })
}

pub(crate) fn draft_of(round: &Round) -> Result<&Draft, Refusal> {
    round
        .draft()
        .ok_or_else(|| Refusal::not_now(message!("round {} is already published", round.number)))
}

/// Names the boards of those of `games` that have no result, if there are any.
pub(crate) fn missing_results<'a>(
    records: &Records,
    games: impl Iterator<Item = &'a Game>,
) -> Option<Message> {
    let mut missing: Vec<_> = games.filter(|game| !game.is_finished()).collect();
    missing.dedup_by_key(|game| (game.round, game.board));
    let first = missing.first()?;
    let in_round = missing.iter().take_while(|game| game.round == first.round).count();
    let boards = missing.iter().map(|game| records.board_name(game));
    let boards = shortened(boards, in_round.min(BOARDS_SHOWN), and_more);
    let (round, boards) = (first.round, Message::join(boards, ", "));
    Some(plural!(
        missing.len(),
        "round {round} has no result on board {boards}",
        "round {round} has no result on boards {boards}"
    ))
}

pub(crate) fn discard(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.round(at.section, at.round)?;
    let draft = draft_of(round)?;
    context.need_seen(round.revision)?;
    if draft.has_constraints() {
        context
            .need_reason("the draft's forced and forbidden pairs and its chosen bye go with it")?;
    }
    Ok(vec![changes::removed(round)])
}

pub(crate) fn publish(context: &Context, publish: &PublishRound) -> Decision {
    let state = context.state;
    let (section, round) =
        (state.section(publish.section)?, state.round(publish.section, publish.round)?);
    let draft = draft_of(round)?;
    context.need_seen(round.revision)?;
    if section.has_outdated(draft) {
        if !publish.even_if_stale
            || section.traits().has_fixed_schedule
            || section.traits().eliminates
        {
            return Err(Refusal::not_now(message!(
                "results, players or settings have changed since round {} was paired; pair it again",
                round.number
            )));
        }
        context.need_reason("the draft is out of date")?;
    }
    let mut changes = match section.has_teams() {
        true => teams::publishing::matches(context, section, round, publish.start)?,
        false => boards(context, section, round, draft)?,
    };
    changes.extend(publish.start.then(|| started(round, &context.prepared.today)));
    let complete = state
        .records
        .published_rounds(section.id)
        .filter(|earlier| !earlier.is_closed() && state.records.is_complete(earlier));
    changes.extend(complete.map(|earlier| stage_set(earlier, RoundStage::Closed)));
    Ok(changes)
}

fn boards(context: &Context, section: &Section, round: &Round, draft: &Draft) -> Decision {
    let state = context.state;
    attendance::check_turnout(context, section, round.number, draft)?;
    eligibility::check_seated(context, section, draft.players())?;
    // Other sections may have taken tables since the draft was made.
    let mut pairings = draft.pairings.clone();
    state.seat(section, &mut pairings);
    let games = games(section, round.number, state.last_ids.game, pairings.into_iter().zip(1..));
    // A round robin's schedule goes on without someone who has left.
    let forfeits: Vec<_> =
        games.iter().flat_map(|game| withdrawals::score_leavers(state, game)).collect();
    let is_seeded = section.traits().eliminates && round.number == 1;
    let seeds = if is_seeded { state.records.seeds(section) } else { Vec::new() };
    let last_accelerated = crosstable::last_accelerated(state, section);
    let mut changes = vec![Change::RoundPublished(RoundPublished {
        round: round.id.0,
        games: games.iter().map(Into::into).collect(),
        bye: PlayerId::or_zero(draft.bye),
        last_accelerated: PlayerId::or_zero(last_accelerated),
        date: context.prepared.today.clone(),
        teams: None,
        seeds: PlayerId::numbers(&seeds),
    })];
    changes.extend(forfeits);
    changes.extend(club::attendance::cleared(section, state.records.players_of(section)));
    Ok(changes)
}

/// The games of the matches with these pairings and board numbers, with the ids after `last_id`.
pub(crate) fn games(
    section: &Section,
    round: u32,
    last_id: u32,
    boards: impl Iterator<Item = (Pairing, u32)>,
) -> Vec<Game> {
    let count = section.settings.games_a_match;
    let stage = section.settings.knockout.as_ref().and_then(|it| it.game_stage(0)).map(Box::new);
    let legs = (1..=count).map(|leg| (count > 1 || stage.is_some()).then_some(leg));
    let games = boards.flat_map(|board| legs.clone().map(move |leg| (board, leg)));
    let game = |(((pairing, board), leg), id)| Game {
        stage: stage.clone(),
        ..Game::new(GameId(id), (section.id, round), board, pairing, leg)
    };
    games.zip(last_id + 1..).map(game).collect()
}

pub(crate) fn retract(context: &Context, at: &RoundRef) -> Decision {
    let state = context.state;
    let round = state.published_round(at.section, at.round)?;
    if state.records.round(round.section, round.number + 1).is_some() {
        return Err(Refusal::not_now(message!(
            "round {} has been paired after it",
            round.number + 1
        )));
    }
    let has_result = |game: &Game| game.is_finished() && !game.was_forfeited_by_leaving();
    if let Some(game) =
        state.records.games_of(round).find(|game| has_result(game) || state.records.has_moves(game))
    {
        let label = game_label(state, game);
        return Err(Refusal::not_now(match game.stage {
            Some(_) => message!("{label} already has moves or a result"),
            None => message!(
                "{label} already has moves or a result; re-pair changes the boards that have none"
            ),
        }));
    }
    if let Some(of) =
        round.team_matches().iter().find(|of| of.is_forfeited() && !of.forfeited_by_leaving)
    {
        return Err(Refusal::not_now(message!(
            "{} is forfeited; take that back first",
            teams::match_label(state, round, of)
        )));
    }
    context.need_reason(SEEN)?;

    let draft = round.play().map(|play| Draft {
        pairings: if round.team_matches().is_empty() {
            state.records.pairings(round)
        } else {
            Vec::new()
        },
        bye: play.bye,
        basis: play.basis,
        constraints: play.constraints.clone(),
        kept_apart: play.kept_apart.clone(),
        teams: TeamDraft {
            matches: state.records.fixtures(round),
            bye: play.teams.bye,
            constraints: play.teams.constraints.clone(),
        },
        ..Default::default()
    });
    let deadline = round.line_ups_due_at_ms().map(|_| note("The line-ups that were handed in stay, but their deadline goes; set it again after publishing."));
    let section = state.section(round.section)?;
    let listed =
        draft.as_ref().and_then(|draft| club::attendance::restored(context, section, draft));
    let drafted = draft.map(|draft| changes::drafted(round, &draft, ""));
    Ok(drafted.into_iter().chain(listed).chain(deadline).collect())
}

pub(crate) fn start(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.published_round(at.section, at.round)?;
    let mut changes = teams::publishing::all_line_ups(context, round)?;
    changes.extend(round.awaits_start().then(|| started(round, &context.prepared.today)));
    Ok(changes)
}

pub(crate) fn close(context: &Context, at: &RoundRef) -> Decision {
    let round = context.state.published_round(at.section, at.round)?;
    let records = &context.state.records;
    let unplayed = round.team_matches().iter().find(|of| !of.has_line_ups());
    let unplayed = unplayed.map(|of| teams::unplayed(context.state, round, of));
    let unplayed = unplayed.or_else(|| knockouts::rounds::undecided(records, round));
    if let Some(missing) = missing_results(records, records.games_of(round)).or(unplayed) {
        return Err(Refusal::not_now(message!("{missing}; enter the results first")));
    }
    let open = !round.is_closed();
    Ok(open.then(|| stage_set(round, RoundStage::Closed)).into_iter().collect())
}
