//! How a knockout's match stands.

use flagfall_pairing::knockout::{self, MatchGame, Progress, Seat};
use flagfall_pairing::{Colour, Score};
use flagfall_rules::Award;
use flagfall_text::points_text;

use super::StageKind;
use crate::{Game, Match, PlayerId, Records, Round, Section};

/// A knockout's match, as far as it has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchScore {
    /// As in its [`Match`].
    pub sides: [PlayerId; 2],
    /// What they scored in each stage that has a result.
    pub stages: Vec<[Score; 2]>,
    /// What that comes to.
    pub state: MatchState,
    /// An arbiter has named the winner.
    pub awarded: bool,
}

/// What a match's games come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchState {
    /// It waits for a game's result.
    InPlay,
    /// Its next game is Armageddon, and the players have yet to bid.
    AwaitsBids,
    /// This player goes through.
    Won(PlayerId),
    /// Both have withdrawn.
    BothOut,
}

impl MatchScore {
    /// Who goes through.
    pub fn winner(&self) -> Seat<PlayerId> {
        match self.state {
            MatchState::InPlay | MatchState::AwaitsBids => Seat::Open,
            MatchState::Won(player) => Seat::Player(player),
            MatchState::BothOut => Seat::Empty,
        }
    }

    /// Whether it needs no more games.
    pub fn is_over(&self) -> bool {
        self.winner() != Seat::Open
    }

    /// The stages' scores with this player's first.
    pub fn stages_for(&self, first: PlayerId) -> impl Iterator<Item = [Score; 2]> {
        self.stages.iter().map(move |&[a, b]| if first == self.sides[0] { [a, b] } else { [b, a] })
    }

    /// The same in words: `1-1, 1½-½`.
    pub fn in_words(&self, first: PlayerId) -> String {
        let stage = |both: [Score; 2]| both.map(|it| points_text(it.hundredths())).join("-");
        self.stages_for(first).map(stage).collect::<Vec<_>>().join(", ")
    }
}

/// White's points and Black's.
fn points(result: Award) -> [Score; 2] {
    let [none, half, one] = [Score::ZERO, Score::HALF, Score::ONE];
    match result {
        Award::WhiteWins | Award::WhiteByForfeit => [one, none],
        Award::BlackWins | Award::BlackByForfeit => [none, one],
        Award::Draw => [half, half],
        Award::HalfToWhite => [half, none],
        Award::HalfToBlack => [none, half],
        Award::BothLose | Award::DoubleForfeit => [none, none],
    }
}

impl Section {
    /// What these games of a knockout's match come to. `first` is the side that the answer calls so.
    pub fn match_progress(
        &self,
        round: u32,
        first: PlayerId,
        games: &[&Game],
    ) -> Option<(Vec<[Score; 2]>, Progress)> {
        let formats = self.settings.knockout.as_ref()?.formats(round == self.planned_rounds());
        let as_played = |game: &&Game| {
            let has_white = game.white == first;
            let own = |[white, black]: [Score; 2]| {
                if has_white { [white, black] } else { [black, white] }
            };
            MatchGame {
                stage: game.stage.as_ref().map_or(0, |it| it.number.saturating_sub(1) as usize),
                colour: if has_white { Colour::White } else { Colour::Black },
                points: game.result().map(points).map(own),
            }
        };
        Some(knockout::progress(&formats, &games.iter().map(as_played).collect::<Vec<_>>()))
    }
}

impl Records {
    /// How a match of `round` stands, if it is a knockout's.
    pub fn knockout_score(&self, round: &Round, of: &Match) -> Option<MatchScore> {
        let section = self.sections.get(round.section)?;
        let rules = section.settings.knockout.as_ref()?;
        let games: Vec<_> =
            self.games_in(of).take_while(|it| !it.was_forfeited_by_leaving()).collect();
        let (stages, progress) = section.match_progress(round.number, of.sides[0], &games)?;
        let awarded = round.play()?.awarded.get(&of.board).copied();
        let left = self.games_in(of).nth(games.len());
        let state = match (awarded, progress, left) {
            (Some(winner), ..) => MatchState::Won(winner),
            (_, Progress::Won(side), _) => MatchState::Won(of.sides[side]),
            (_, Progress::InPlay, _) => MatchState::InPlay,
            (.., Some(game)) => match game.forfeiters().collect::<Vec<_>>()[..] {
                [leaver] => MatchState::Won(game.player(!leaver)),
                _ => MatchState::BothOut,
            },
            (_, Progress::Due { stage, .. }, None) => match rules.stage(stage)?.kind {
                StageKind::ArmageddonByBids => MatchState::AwaitsBids,
                _ => MatchState::InPlay,
            },
        };
        Some(MatchScore { sides: of.sides, stages, state, awarded: awarded.is_some() })
    }

    /// The matches of a section's latest round whose players have yet to bid for Armageddon.
    pub fn awaiting_bids(&self, section: &Section) -> impl Iterator<Item = (&Round, &Match)> {
        let latest =
            self.published_rounds(section.id).next_back().filter(|_| section.traits().eliminates);
        let matches = latest.into_iter().flat_map(|it| it.matches().iter().map(move |of| (it, of)));
        matches.filter(|(round, of)| {
            self.knockout_score(round, of).is_some_and(|it| it.state == MatchState::AwaitsBids)
        })
    }
}
