//! Games that a match gained or lost, and matches that were awarded.

use flagfall_model::{Game, GameId, PlayerId, RoundId, SectionId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{AwardMatch, MatchGamesSet, knockout_change};
use flagfall_text::{Message, message, short_clock};

use super::match_label;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, game_label, told};
use crate::state::State;

/// Takes games out of a match, and puts in new or changed ones.
pub(super) fn games_set<'a>(
    round: RoundId,
    removed: &[GameId],
    games: impl IntoIterator<Item = &'a Game>,
) -> Change {
    let (removed, games) = (GameId::numbers(removed), games.into_iter().map(Into::into).collect());
    knockout_change::Change::GamesSet(MatchGamesSet { round: round.0, removed, games }).into()
}

fn games_of(set: &MatchGamesSet) -> impl Iterator<Item = Game> {
    set.games.iter().cloned().map(Game::from)
}

fn new_game(before: &State, game: &Game) -> Message {
    let (label, terms) = (game_label(before, game), game.stage_in_words().unwrap_or_default());
    let bids = game.stage.as_ref().and_then(|it| it.bids_s);
    match bids.map(|it| it.map(|seconds| short_clock(seconds.saturating_mul(1000)))) {
        _ if before.records.games.get(game.id).is_some() => message!("{label}: colours as played"),
        Some([white, black]) => {
            message!("Next, after bids of {white} and {black}, {label}: {terms}")
        }
        None => message!("Next, {label}: {terms}"),
    }
}

impl Handler for MatchGamesSet {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (round, removed) = (RoundId(self.round), GameId::all(&self.removed));
        state.replace_games(round, &removed, games_of(self).collect(), stamp.revision)?;
        state.seat_games();
        state.outdate_draft(state.records.rounds.get(round)?.section, stamp.revision).map(drop)
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let new: Vec<_> = games_of(self).collect();
        let removed = self.removed.iter().filter_map(|&id| before.records.games.get(GameId(id)));
        let gone = removed.filter(|old| new.iter().all(|it| it.leg != old.leg));
        let gone = gone.map(|old| message!("{} is no longer due", game_label(before, old)));
        let parts: Vec<_> = new.iter().map(|game| new_game(before, game)).chain(gone).collect();
        (!parts.is_empty()).then(|| Message::join(parts, "; "))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let records = &ledger.before.records;
        let round = records.rounds.get(RoundId(self.round))?;
        ledger.uses(UndoKey::Round(round.section, round.number));
        ledger.sets(UndoKey::SectionResults(round.section));
        ledger.sets(UndoKey::RoundResults(round.section, round.number));
        // A game follows from the results before it.
        let boards = self.games.iter().filter_map(|game| round.board(game.board));
        boards.flat_map(|of| of.games()).for_each(|&id| ledger.uses(UndoKey::GameResult(id)));
        let (mut added, mut old) = (Vec::new(), Vec::new());
        for id in self.games.iter().map(|it| it.id).chain(self.removed.iter().copied()).map(GameId)
        {
            ledger.replaces(UndoKey::Opponents(id));
            ledger.uses(UndoKey::GameResult(id));
            match records.games.get(id) {
                Some(game) => old.push(game),
                None => added.push(id),
            }
        }
        ledger.back(games_set(round.id, &added, old))
    }
}

impl Handler for AwardMatch {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let round = state.records.round(SectionId(self.section), self.round)?.id;
        let awarded = &mut state.records.rounds.get_mut(round)?.play_mut()?.awarded;
        match PlayerId::optional(self.winner) {
            Some(winner) => awarded.insert(self.board, winner),
            None => awarded.remove(&self.board),
        };
        state.outdate_draft(SectionId(self.section), stamp.revision).map(drop)
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let round = before.records.round(SectionId(self.section), self.round)?;
        let label = match_label(&before.records, round, round.board(self.board)?);
        Some(match PlayerId::optional(self.winner).map(|id| before.records.name(id)) {
            Some(winner) => {
                told!(tense, "Award {label} to {winner}", "Awarded {label} to {winner}")
            }
            None => message!("{label} goes by its games again"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let round = ledger.before.records.round(SectionId(self.section), self.round)?;
        ledger.uses(UndoKey::Round(round.section, round.number));
        ledger.replaces(UndoKey::Award(round.id, self.board));
        ledger.sets(UndoKey::SectionResults(round.section));
        ledger.sets(UndoKey::RoundResults(round.section, round.number));
        let winner = PlayerId::or_zero(round.play()?.awarded.get(&self.board).copied());
        ledger.back(knockout_change::Change::MatchAwarded(Self { winner, ..*self }))
    }
}
