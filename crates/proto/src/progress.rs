//! How far a section has come, and what its arbiter does next.

use std::fmt;

use crate::Records;
use crate::v1::command::Action;
use crate::v1::{
    Draft, Game, GameResult, PairRound, PairingSystem, PublishRound, RoundRef, RoundStage, Section,
};

/// The next thing to do in a section. The numbers are round numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// There are fewer than two players.
    EnterPlayers,
    /// Make the draft.
    Pair(u32),
    /// Something has changed since the draft was made.
    PairAgain(u32),
    /// Review the draft and publish it.
    Publish(u32),
    /// Start the clocks.
    Start(u32),
    /// This many results are missing.
    EnterResults(usize),
    /// Close the last round, which makes the standings final.
    Close(u32),
    /// Nothing is left to do.
    Finished,
}

impl Step {
    /// The action that takes this step, if one action does.
    pub fn action(self, section: u32) -> Option<Action> {
        Some(match self {
            Self::Pair(round) | Self::PairAgain(round) => {
                Action::PairRound(PairRound { section, round, ..Default::default() })
            }
            Self::Publish(round) => {
                Action::PublishRound(PublishRound { section, round, ..Default::default() })
            }
            Self::Start(round) => Action::StartRound(RoundRef { section, round }),
            Self::Close(round) => Action::CloseRound(RoundRef { section, round }),
            Self::EnterPlayers | Self::EnterResults(_) | Self::Finished => return None,
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EnterPlayers => write!(f, "enter players"),
            Self::Pair(round) => write!(f, "pair round {round}"),
            Self::PairAgain(round) => write!(f, "pair round {round} again: the draft is stale"),
            Self::Publish(round) => write!(f, "publish round {round}"),
            Self::Start(round) => write!(f, "start round {round}"),
            Self::EnterResults(1) => write!(f, "1 result to come"),
            Self::EnterResults(missing) => write!(f, "{missing} results to come"),
            Self::Close(round) => write!(f, "close round {round}, the last"),
            Self::Finished => write!(f, "finished"),
        }
    }
}

impl Section {
    /// How many rounds it will have.
    pub fn planned_rounds(&self) -> u32 {
        let cycle = (self.start_list.len() as u32).next_multiple_of(2).saturating_sub(1);
        match self.settings().system() {
            PairingSystem::RoundRobin => cycle,
            PairingSystem::DoubleRoundRobin => 2 * cycle,
            _ => self.settings().rounds,
        }
    }

    /// Whether something that `draft` depends on has changed since it was made.
    pub fn has_outdated(&self, draft: &Draft) -> bool {
        draft.basis != self.pairing_revision
    }
}

impl Records {
    /// What the arbiter of `section` does next.
    pub fn next_step(&self, section: &Section) -> Step {
        let Some(round) = self.rounds_of(section.id).next_back() else {
            return if section.start_list.len() < 2 { Step::EnterPlayers } else { Step::Pair(1) };
        };
        match &round.draft {
            Some(draft) if section.has_outdated(draft) => return Step::PairAgain(round.number),
            Some(_) => return Step::Publish(round.number),
            None => {}
        }
        let is_last = round.number >= section.planned_rounds();
        let awaited =
            self.unfinished_games(section.id).filter(|it| is_last || !self.is_put_off(it));
        match (awaited.count(), round.stage()) {
            (1.., RoundStage::Published) => Step::Start(round.number),
            (missing @ 1.., _) => Step::EnterResults(missing),
            _ if !is_last => Step::Pair(round.number + 1),
            (_, RoundStage::Closed) => Step::Finished,
            _ => Step::Close(round.number),
        }
    }

    /// Whether a game is adjourned or postponed, so that the next round does not wait for it.
    pub fn is_put_off(&self, game: &Game) -> bool {
        game.postponed || self.is_adjourned(game)
    }

    /// A section's games that have no confirmed result. A closed round has none.
    pub fn unfinished_games(&self, section: u32) -> impl Iterator<Item = &Game> {
        let open_rounds =
            self.rounds_of(section).filter(|round| round.stage() != RoundStage::Closed);
        open_rounds.flat_map(|round| self.games_of(round)).filter(|game| !game.is_finished())
    }

    /// The result that an unfinished game's board proposes, if no open incident speaks against it.
    pub fn clear_proposal(&self, game: &Game) -> Option<GameResult> {
        let result = self.readings.get(game.id)?.proposal.as_ref()?.result();
        let clear = !game.is_finished()
            && result != GameResult::Unspecified
            && self.open_incidents().all(|incident| incident.game != game.id);
        clear.then_some(result)
    }
}
