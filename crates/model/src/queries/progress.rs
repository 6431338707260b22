//! How far a section has come, and what its arbiter does next.

use std::fmt;

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ConfirmResults, PairRound, PublishLineUps, PublishRound, RoundRef, teams_action,
};
use flagfall_text::{Message, message, plural};

use crate::{Game, Records, Round, Section, SectionId, Stage, TeamMatch};

/// The next thing to do in a section. The numbers are round numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// There are fewer than two players.
    EnterPlayers,
    /// There are fewer than two teams.
    EnterTeams,
    /// Make the draft.
    Pair(u32),
    /// Something has changed since the draft was made.
    PairAgain(u32),
    /// Review the draft and publish it.
    Publish(u32),
    /// Publish the line-ups, of which this many have not been handed in.
    LineUps(u32, usize),
    /// Start the clocks.
    Start(u32),
    /// This many results are missing.
    EnterResults(usize),
    /// Enter the Armageddon bids of the match on this board.
    Bids(u32, u32),
    /// Close the last round, which makes the standings final.
    Close(u32),
    /// Nothing is left to do.
    Finished,
}

impl Step {
    /// Whether the next round can be paired, or paired again.
    pub fn is_pairing(self) -> bool {
        matches!(self, Self::Pair(_) | Self::PairAgain(_) | Self::Publish(_))
    }

    /// The action that takes this step, if one action does.
    pub fn action(self, SectionId(section): SectionId) -> Option<Action> {
        Some(match self {
            Self::Pair(round) | Self::PairAgain(round) => {
                Action::PairRound(PairRound { section, round, ..Default::default() })
            }
            Self::Publish(round) => {
                Action::PublishRound(PublishRound { section, round, ..Default::default() })
            }
            Self::LineUps(round, _) => {
                teams_action::Action::PublishLineUps(PublishLineUps { section, round, number: 0 })
                    .into()
            }
            Self::Start(round) => Action::StartRound(RoundRef { section, round }),
            Self::Close(round) => Action::CloseRound(RoundRef { section, round }),
            Self::EnterPlayers
            | Self::EnterTeams
            | Self::EnterResults(_)
            | Self::Bids(..)
            | Self::Finished => {
                return None;
            }
        })
    }
}

impl From<Step> for Message {
    fn from(step: Step) -> Self {
        match step {
            Step::EnterPlayers => message!("enter players"),
            Step::EnterTeams => message!("enter teams"),
            Step::LineUps(round, 0) => message!("publish the line-ups of round {round}"),
            Step::LineUps(round, missing) => {
                message!("publish the line-ups of round {round}: {missing} to come")
            }
            Step::Pair(round) => message!("pair round {round}"),
            Step::PairAgain(round) => {
                message!("pair round {round} again: the draft is out of date")
            }
            Step::Publish(round) => message!("publish round {round}"),
            Step::Start(round) => message!("start round {round}"),
            Step::EnterResults(missing) => {
                plural!(missing, "1 result to come", "{missing} results to come")
            }
            Step::Bids(_, board) => message!("enter the Armageddon bids of board {board}"),
            Step::Close(round) => message!("close round {round}, the last"),
            Step::Finished => message!("finished"),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::from(*self).fmt(f)
    }
}

impl Records {
    /// What the arbiter of `section` does next.
    pub fn next_step(&self, section: &Section) -> Step {
        let Some(round) = self.rounds_of(section.id).next_back() else {
            return match section.has_teams() {
                true if section.team_list.teams.len() < 2 => Step::EnterTeams,
                false if section.start_list.len() < 2 => Step::EnterPlayers,
                _ => Step::Pair(1),
            };
        };
        let waiting =
            self.matches_without_line_ups(section.id).find(|(_, of)| of.awaits_line_ups());
        if let Some((waiting, _)) = waiting.filter(|_| round.is_published()) {
            return Step::LineUps(waiting.number, self.line_ups_missing(waiting).count());
        }
        let is_last = round.number >= section.planned_rounds();
        // Players who are to bid stand waiting, while other games go on.
        if let Some((round, of)) = self.awaiting_bids(section).next() {
            return Step::Bids(round.number, of.board);
        }
        let awaits_all = is_last || section.traits().eliminates;
        let awaited =
            self.unfinished_games(section.id).filter(|it| awaits_all || !self.is_put_off(it));
        // At the end, a postponed match is awaited with all its boards.
        let boards =
            section.settings.teams.as_ref().filter(|_| is_last).map_or(0, |it| it.colours.len());
        let unplayed = self.matches_without_line_ups(section.id).count() * boards;
        match (&round.stage, awaited.count() + unplayed) {
            // A correction has left a match without its winner.
            (Stage::Draft(_), missing @ 1..) if section.traits().eliminates => {
                Step::EnterResults(missing)
            }
            (Stage::Draft(draft), _) if section.has_outdated(draft) => {
                Step::PairAgain(round.number)
            }
            (Stage::Draft(_), _) => Step::Publish(round.number),
            (Stage::Published(_), 1..) => Step::Start(round.number),
            (_, missing @ 1..) => Step::EnterResults(missing),
            _ if !is_last => Step::Pair(round.number + 1),
            (Stage::Closed(_), _) => Step::Finished,
            _ => Step::Close(round.number),
        }
    }

    /// The action that takes that step. While results are missing, it confirms any clear ones.
    pub fn next_action(&self, section: &Section) -> Option<Action> {
        let has_clear =
            || self.unfinished_games(section.id).any(|it| self.clear_proposal(it).is_some());
        match self.next_step(section) {
            Step::EnterResults(_) if has_clear() => {
                Some(Action::ConfirmResults(ConfirmResults { section: section.id.0 }))
            }
            // On a club night the players are waiting at the boards.
            Step::Publish(round) if section.settings.takes_attendance => {
                let (section, start) = (section.id.0, true);
                Some(Action::PublishRound(PublishRound {
                    section,
                    round,
                    start,
                    ..Default::default()
                }))
            }
            step => step.action(section.id),
        }
    }

    /// Whether every round of a section has been played, whether or not the last is closed.
    pub fn is_played_out(&self, section: &Section) -> bool {
        matches!(self.next_step(section), Step::Close(_) | Step::Finished)
    }

    /// Whether a section is ready for round 1 but for its drawing of lots.
    pub fn awaits_lots(&self, section: &Section) -> bool {
        section.traits().numbers_by_lot
            && !section.start_list_drawn
            && !section.team_list.fixed
            && self.next_step(section) == Step::Pair(1)
    }

    /// Whether a game is adjourned or postponed, so that the next round does not wait for it.
    pub fn is_put_off(&self, game: &Game) -> bool {
        game.is_postponed() || self.is_adjourned(game)
    }

    /// A section's games that have no confirmed result. A closed round has none.
    pub fn unfinished_games(&self, section: SectionId) -> impl Iterator<Item = &Game> {
        let open_rounds = self.rounds_of(section).filter(|round| !round.is_closed());
        open_rounds.flat_map(|round| self.games_of(round)).filter(|game| !game.is_finished())
    }

    /// Whether every game and every match of a published round has its result.
    pub fn is_complete(&self, round: &Round) -> bool {
        self.games_of(round).all(Game::is_finished)
            && round.team_matches().iter().all(TeamMatch::has_line_ups)
            && round
                .matches()
                .iter()
                .all(|of| self.knockout_score(round, of).is_none_or(|it| it.is_over()))
    }

    /// Whether a published round has been started, or has a played result all the same.
    pub fn has_begun(&self, round: &Round) -> bool {
        !round.awaits_start() || self.games_of(round).any(Game::was_played)
    }

    /// Whether the hall has recorded a move of the game, or its table's clock has counted one.
    pub fn has_moves(&self, game: &Game) -> bool {
        self.readings.get(game.id).is_some_and(|reading| {
            reading.plies > 0 || reading.presses.is_some_and(|it| it.white > 0)
        })
    }

    /// The first round of a section that has not begun. It may be past the last.
    pub fn next_to_start(&self, section: &Section) -> u32 {
        let latest = self.published_rounds(section.id).next_back();
        latest.map_or(1, |latest| latest.number + u32::from(self.has_begun(latest)))
    }

    /// That round, and when it is to start, if the schedule gives a time.
    pub fn next_start(&self, section: &Section) -> Option<(u32, i64)> {
        let round = self.next_to_start(section);
        let at_ms = *section.reckoning.rules.starts_at_ms.get(round as usize - 1)?;
        (at_ms != 0 && round <= section.planned_rounds()).then_some((round, at_ms))
    }
}
