//! Keeping each match's games in step with its results. It follows every entry, whatever changed them.

use flagfall_model::knockout::{GameStage, MatchState};
use flagfall_model::{Game, GameId, Match, Pairing, PlayerId, Round, Section};
use flagfall_pairing::knockout::Progress;
use flagfall_pairing::{Colour, start_list};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{RoundStage, StageKind};
use flagfall_rules::Award;
use flagfall_text::message;

use super::{changes, match_label};
use crate::Refusal;
use crate::context::note;
use crate::entries::withdrawals;
use crate::rounds::stages;
use crate::state::State;

/// Whether a game has anything that would be lost with it.
pub(crate) fn has_begun(state: &State, game: &Game) -> bool {
    game.is_finished()
        || state.records.has_moves(game)
        || state.open_incidents_of(game.id).next().is_some()
}

/// A match in the light of the games that have begun.
pub(super) struct Standing<'a> {
    pub(super) section: &'a Section,
    pub(super) round: &'a Round,
    pub(super) of: &'a Match,
    pub(super) begun: Vec<&'a Game>,
    /// The games after those.
    pub(super) waiting: Vec<&'a Game>,
}

impl<'a> Standing<'a> {
    pub(super) fn of(
        state: &'a State,
        section: &'a Section,
        round: &'a Round,
        of: &'a Match,
    ) -> Self {
        let mut begun: Vec<_> = state.records.games_in(of).collect();
        let count =
            begun.iter().rposition(|game| has_begun(state, game)).map_or(0, |last| last + 1);
        let waiting = begun.split_off(count);
        Self { section, round, of, begun, waiting }
    }

    /// The terms of the game that is due, and its players with White first.
    pub(super) fn due(&self) -> Option<(GameStage, [PlayerId; 2])> {
        let is_settled = self.round.play()?.awarded.contains_key(&self.of.board)
            || self.begun.iter().any(|game| game.was_forfeited_by_leaving());
        let [first, second] = self.of.sides;
        let (_, progress) = self.section.match_progress(self.round.number, first, &self.begun)?;
        let (stage, colour) = match progress {
            Progress::Due { stage, colour } if !is_settled => (stage, colour),
            _ => return None,
        };
        let players = match colour {
            Some(Colour::Black) => [second, first],
            None if stage > 0 => self.by_lot(stage),
            _ => [first, second],
        };
        Some((self.section.settings.knockout.as_ref()?.game_stage(stage)?, players))
    }

    /// The lot falls the same way each time, so that entering a result again cannot draw it again.
    fn by_lot(&self, stage: usize) -> [PlayerId; 2] {
        let published_at_ms = self.round.play().map_or(0, |play| play.published_at_ms);
        let mut players = self.of.sides;
        players.sort_unstable();
        let seed =
            published_at_ms.cast_unsigned() ^ u64::from(self.of.board) << 48 ^ (stage as u64) << 42;
        start_list::draw_lots(&mut players, seed);
        players
    }

    /// The match's next game, at the table and on the day of the one that it follows or replaces.
    pub(super) fn game(&self, id: GameId, stage: GameStage, players: [PlayerId; 2]) -> Game {
        let beside = self.waiting.first().or(self.begun.last());
        let pairing =
            Pairing { table: beside.and_then(|it| it.table), ..Pairing::unseated(players) };
        Game {
            leg: Some(self.begun.len() as u32 + 1),
            date: beside.and_then(|it| it.date),
            stage: Some(stage.into()),
            ..Game::new(id, (self.section.id, self.round.number), self.of.board, pairing, None)
        }
    }

    /// Puts `game` in the place of those that wait.
    pub(super) fn replace_waiting(&self, game: Option<&Game>) -> Change {
        let removed: Vec<_> = self.waiting.iter().map(|it| it.id).collect();
        changes::games_set(self.round.id, &removed, game)
    }
}

/// What the knockouts' matches need, in `state`.
pub(crate) fn due_in(state: &State) -> Vec<Change> {
    let (mut changes, mut last_id) = (Vec::new(), state.last_ids.game);
    for section in state.records.sections.iter().filter(|it| it.traits().eliminates) {
        let Some(round) = state.records.published_rounds(section.id).next_back() else { continue };
        for of in round.matches() {
            let standing = Standing::of(state, section, round, of);
            changes.extend(put_in_step(state, &standing, &mut last_id));
        }
        if round.is_closed() {
            let after = state.after(&changes).records;
            let reopens = after.rounds.get(round.id).is_some_and(|it| !after.is_complete(it));
            changes.extend(reopens.then(|| stages::stage_set(round, RoundStage::Started)));
        }
    }
    changes
}

fn put_in_step(state: &State, standing: &Standing, last_id: &mut u32) -> Vec<Change> {
    let (round, next) = (standing.round.id, standing.waiting.first());
    let remove = |games: &[&Game]| {
        let ids: Vec<_> = games.iter().map(|it| it.id).collect();
        Vec::from_iter((!ids.is_empty()).then(|| changes::games_set(round, &ids, None)))
    };
    let Some((stage, players)) = standing.due() else {
        // A match keeps its first game, whatever happens.
        return remove(&standing.waiting[usize::from(standing.begun.is_empty())..]);
    };
    let same_stage =
        next.filter(|game| game.stage.as_ref().is_some_and(|it| it.number == stage.number));
    if same_stage.and_then(|game| game.stage.as_deref()).is_some_and(|own| is_as_ruled(own, &stage))
    {
        return remove(&standing.waiting[1..]);
    }
    let has_leaver =
        players.iter().any(|&id| state.records.players.get(id).is_some_and(|it| it.withdrawn));
    if stage.kind == StageKind::ArmageddonByBids && !has_leaver {
        return remove(&standing.waiting);
    }
    *last_id += 1;
    let mut game =
        standing.game(GameId(*last_id), stage, same_stage.map_or(players, |it| it.players()));
    // A match that a correction has brought back to life may find its table taken.
    let other = game.table.and_then(|table| state.game_at(table));
    if other.is_some_and(|it| !it.is_finished() && !standing.of.games().contains(&it.id)) {
        let mut pairings = [Pairing::unseated(players)];
        state.seat(standing.section, &mut pairings);
        game.table = pairings[0].table;
    }
    let forfeit = withdrawals::score_leavers(state, &game);
    [standing.replace_waiting(Some(&game))].into_iter().chain(forfeit).collect()
}

/// Whether a game still has the terms that the regulations give, but for the time that Black has bid.
fn is_as_ruled(own: &GameStage, ruled: &GameStage) -> bool {
    match own.bids_s {
        Some(bids_s) => *own == super::actions::with_bids(ruled.clone(), bids_s),
        None => own == ruled && ruled.kind != StageKind::ArmageddonByBids,
    }
}

/// Each match whose outcome differs, with its round and its new state.
fn decided<'a>(
    before: &'a State,
    after: &'a State,
) -> impl Iterator<Item = (&'a Round, &'a Match, MatchState)> {
    let knockouts = after.records.sections.iter().filter(|it| it.traits().eliminates);
    let rounds = knockouts.flat_map(|section| after.records.published_rounds(section.id));
    rounds.flat_map(|round| round.matches().iter().map(move |of| (round, of))).filter_map(
        |(round, of)| {
            let old = before.records.rounds.get(round.id)?;
            let was = before.records.knockout_score(old, old.board(of.board)?)?.state;
            let is = after.records.knockout_score(round, of)?.state;
            (is != was).then_some((round, of, is))
        },
    )
}

/// Refuses to change who went through, once the next round has been published with them.
pub(crate) fn check_earlier_rounds(before: &State, after: &State) -> Result<(), Refusal> {
    let is_earlier = |round: &Round| round.number < after.rounds_published(round.section);
    let Some((round, of, _)) = decided(before, after).find(|it| is_earlier(it.0)) else {
        return Ok(());
    };
    Err(Refusal::not_now(message!(
        "{} would lose its winner, and round {} has been published with them; take that round back first, \
         award them the match, or correct the rating report alone",
        match_label(&after.records, round, of),
        round.number + 1
    )))
}

/// Tells the arbiter of each match that has ended, or that waits for bids.
pub(crate) fn news(before: &State, after: &State) -> Vec<Change> {
    let records = &after.records;
    let told = |(round, of, state): (&Round, &Match, MatchState)| {
        let label = match_label(records, round, of);
        Some(note(match state {
            MatchState::InPlay => return None,
            MatchState::AwaitsBids => {
                message!("{label} goes to Armageddon; enter the players' bids.")
            }
            MatchState::BothOut => message!("Both players of {label} are out."),
            MatchState::Won(winner) => {
                let (name, score) = (records.name(winner), records.knockout_score(round, of)?);
                let last = records.games_in(of).next_back()?;
                let is_by_draw_odds =
                    last.stage.as_ref()?.is_armageddon() && last.result() == Some(Award::Draw);
                match score.in_words(winner) {
                    _ if score.awarded => return None,
                    _ if last.was_forfeited_by_leaving() => {
                        message!("{name} wins the match, since the opponent has withdrawn.")
                    }
                    words if is_by_draw_odds => message!(
                        "{name} wins the match ({words}) by drawing Armageddon with Black."
                    ),
                    words => message!("{name} wins the match ({words})."),
                }
            }
        }))
    };
    decided(before, after).filter_map(told).collect()
}
