//! Rounds that were drafted, published, started or closed.

use flagfall_model::{
    Draft, Game, Match, Play, PlayerId, Round, RoundId, SectionId, Stage, TeamPlay, convert,
};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{RoundDrafted, RoundPublished, RoundRemoved, RoundStage, RoundStageSet};
use flagfall_text::{Message, message, plural};

use super::stages;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, told};
use crate::recording::reading::Recording;
use crate::state::State;

/// Gives a round this draft. `edit` says what an arbiter did by hand.
pub(crate) fn drafted(round: &Round, draft: &Draft, edit: &str) -> Change {
    Change::RoundDrafted(RoundDrafted {
        round: round.id.0,
        section: round.section.0,
        number: round.number,
        draft: Some(draft.into()),
        edit: edit.into(),
    })
}

/// Discards a round's draft.
pub(crate) fn removed(round: &Round) -> Change {
    Change::RoundRemoved(RoundRemoved { round: round.id.0 })
}

fn as_it_was(round: &Round) -> Option<Change> {
    Some(drafted(round, round.draft()?, "back as it was"))
}

/// `Open round 3`.
fn label(state: &State, round: u32) -> Option<Message> {
    let round = state.records.rounds.get(RoundId(round))?;
    Some(message!("{} round {}", state.records.section_name(round.section), round.number))
}

impl Handler for RoundDrafted {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (id, section) = (RoundId(self.round), SectionId(self.section));
        let mut draft = Draft::from(self.draft.as_ref()?);
        if draft.basis == 0 {
            draft.basis = state.records.sections.get(section)?.pairing_revision;
        }
        let old = state.records.rounds.get(id);
        let retracted: Vec<_> = old.into_iter().flat_map(Round::game_ids).collect();
        let amendments = old.map_or(0, |old| old.amendments + u32::from(old.is_published()));
        for &game in &retracted {
            state.remove_game(game);
        }
        if self.number == 1 && !state.records.sections.get(section)?.seeds.is_empty() {
            state.records.sections.get_mut(section)?.seeds.clear();
        }
        state.last_ids.round = state.last_ids.round.max(id.0);
        state.records.rounds.put(Round {
            id,
            revision: stamp.revision,
            section,
            number: self.number,
            amendments,
            stage: Stage::Draft(draft),
        });
        if !retracted.is_empty() {
            state.seat_games();
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let round = message!("{} round {}", before.records.section_name(self.section), self.number);
        let draft = self.draft.as_ref()?;
        let boards = match (draft.pairings.len(), draft.teams.as_ref().map(|it| it.matches.len())) {
            (_, Some(matches)) => plural!(matches, "1 match", "{matches} matches"),
            (boards, None) => plural!(boards, "1 board", "{boards} boards"),
        };
        let was_published =
            before.records.rounds.get(RoundId(self.round)).is_some_and(Round::is_published);
        let line = match self.edit.as_str() {
            _ if was_published => told!(tense, "Take back {round}", "Took back {round}"),
            "" => told!(tense, "Pair {round}: {boards}", "Paired {round}: {boards}"),
            edit => message!("Draft of {round}: {edit}"),
        };
        let warnings =
            Message::join(draft.warnings.iter().map(|it| message!("Warning: {it}")), " ");
        Some(if draft.warnings.is_empty() { line } else { message!("{line}. {warnings}") })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let (section, number) = (SectionId(self.section), self.number);
        ledger.round(section, number);
        ledger.uses(UndoKey::Round(section, number.saturating_sub(1)));
        ledger.uses(UndoKey::Discards(section));
        match ledger.before.records.rounds.get(RoundId(self.round)) {
            None => ledger.back(Change::RoundRemoved(RoundRemoved { round: self.round })),
            Some(old) if old.is_published() => {
                old.game_ids().for_each(|game| ledger.uses(UndoKey::GameResult(game)));
                ledger.uses(UndoKey::RoundBoards(section, number));
                ledger.uses(UndoKey::RoundStage(section, number));
                ledger.irreversible()
            }
            Some(old) => ledger.back(as_it_was(old)?),
        }
    }
}

impl Handler for RoundRemoved {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.rounds.remove(RoundId(self.round));
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let round = label(before, self.round)?;
        Some(told!(tense, "Discard the draft of {round}", "Discarded the draft of {round}"))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let round = ledger.before.records.rounds.get(RoundId(self.round))?;
        ledger.round(round.section, round.number);
        ledger.sets(UndoKey::Discards(round.section));
        ledger.back(as_it_was(round)?)
    }
}

impl Handler for RoundPublished {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (round, revision) =
            (state.records.rounds.get_mut(RoundId(self.round))?, stamp.revision);
        let Draft { basis, constraints, kept_apart, .. } = round.draft()?.clone();
        let games = self.games.iter().map(|game| Game {
            revision,
            seated_revision: revision,
            ..game.clone().into()
        });
        let games: Vec<_> = games.collect();
        let mut teams = self.teams.as_ref().map(TeamPlay::from).unwrap_or_default();
        teams.matches.iter_mut().for_each(|of| of.revision = revision);
        round.revision = revision;
        round.stage = Stage::Published(Play {
            matches: Match::group(&games),
            bye: PlayerId::optional(self.bye),
            date: convert::day(&self.date),
            published_at_ms: stamp.at_ms,
            basis,
            constraints,
            kept_apart,
            teams,
            ..Play::default()
        });
        let section = state.records.sections.get_mut(round.section)?;
        section.last_accelerated = PlayerId::optional(self.last_accelerated);
        if round.number == 1 {
            section.seeds = PlayerId::all(&self.seeds);
        }
        for game in games {
            state
                .seating
                .extend(game.table.filter(|_| game.opens_match()).map(|table| (table, game.id)));
            state.put_game(game);
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let round = label(before, self.round)?;
        Some(told!(tense, "Publish {round}", "Published {round}"))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let round @ &Round { section, number, .. } =
            ledger.before.records.rounds.get(RoundId(self.round))?;
        ledger.round(section, number);
        ledger.uses(UndoKey::Field(section));
        ledger.uses(UndoKey::Settings(section));
        ledger.uses(UndoKey::SectionResults(section));
        ledger.uses(UndoKey::RoundByes(section, number));
        ledger.back(as_it_was(round)?)
    }
}

impl Handler for RoundStageSet {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let round = state.records.rounds.get_mut(RoundId(self.round))?;
        round.revision = stamp.revision;
        match self.stage() {
            RoundStage::Published => round.move_to(Stage::Published),
            RoundStage::Started => {
                round.move_to(Stage::Started);
                // A round that is reopened, or whose closing is undone, comes with no date and keeps its start.
                if let Some((play, date)) = round.play_mut().zip(convert::day(&self.date)) {
                    (play.started_at_ms, play.date) = (Some(stamp.at_ms), Some(date));
                }
            }
            RoundStage::Closed => {
                round.move_to(Stage::Closed);
                for game in round.game_ids() {
                    state.recordings.get_mut(game).map(Recording::shelve);
                }
            }
            RoundStage::Draft | RoundStage::Unspecified => {}
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let (round, was_closed) = (
            label(before, self.round)?,
            before.records.rounds.get(RoundId(self.round))?.is_closed(),
        );
        Some(match self.stage() {
            RoundStage::Closed => told!(tense, "Close {round}", "Closed {round}"),
            _ if was_closed => told!(tense, "Reopen {round}", "Reopened {round}"),
            _ => told!(tense, "Start {round}", "Started {round}"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let round =
            ledger.before.records.rounds.get(RoundId(self.round)).filter(|it| it.is_published())?;
        let Round { section, number, .. } = *round;
        ledger.uses(UndoKey::Round(section, number));
        ledger.replaces(UndoKey::RoundStage(section, number));
        if self.stage() == RoundStage::Closed {
            ledger.uses(UndoKey::RoundResults(section, number));
        }
        ledger.back(stages::stage_set(round, convert::round_stage(&round.stage)))
    }
}
