//! A whole team event: its rules, its teams and its rounds.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Index, RangeInclusive};

use super::{BoardResult, MatchScoring, Points, TeamMatch, TeamRound, TeamSystem};
use crate::{Bye, Colour, Outcome, PlayerIndex, Score, Tournament};

/// A team's place in [`TeamTournament::teams`], from 0: the pairing number less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamIndex(pub usize);

/// One team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Team {
    /// The number that files and printouts show. It may have gaps; nothing is computed from it.
    pub number: u32,
    /// Its name.
    pub name: String,
    /// A few letters, or empty.
    pub short_name: String,
    /// Its players in board order, reserves last.
    pub squad: Vec<PlayerIndex>,
    /// The rounds that it sits out, past or to come: a full-point, half-point or zero-point bye.
    pub byes: BTreeMap<usize, Bye>,
}

/// Points added to some teams for pairing only (C.04.7).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamVirtualPoints {
    /// The points to add.
    pub points: Points,
    /// In which rounds, counted from 1.
    pub rounds: RangeInclusive<usize>,
    /// The teams that get them.
    pub teams: RangeInclusive<TeamIndex>,
}

/// Teams of which no two may meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamBan {
    /// In which rounds, counted from 1.
    pub rounds: RangeInclusive<usize>,
    /// The teams.
    pub teams: Vec<TeamIndex>,
}

/// A bonus or a penalty for one team, which counts for pairing and standings alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamAdjustment {
    /// The team.
    pub team: TeamIndex,
    /// The round that it is counted with, from 1.
    pub round: usize,
    /// How much. A penalty is negative.
    pub points: Points,
}

/// What one team did in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamEntry<'a> {
    /// It was paired.
    Match {
        /// Its match.
        of: &'a TeamMatch,
        /// 0 if it is the first-named team, and otherwise 1.
        side: usize,
    },
    /// It had no opponent. [`Bye::Zero`] is also an absence, or a round robin's free round.
    Bye(Bye),
}

/// One team section, as far as it has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamTournament {
    /// Every squad's players, and their games as they were played, for ratings and norms. Its
    /// `scoring`, `planned_rounds` and `initial_colour` are the event's. A player who had no opponent
    /// has [`Bye::Zero`] there, even if the board was won.
    pub games: Tournament,
    /// In pairing-number order.
    pub teams: Vec<Team>,
    /// How rounds are paired.
    pub system: TeamSystem,
    /// The first-named team's colour on each board, from board 1.
    pub colours: Vec<Colour>,
    /// What a match is worth.
    pub scoring: MatchScoring,
    /// The rounds that have been paired, from round 1.
    pub rounds: Vec<TeamRound>,
    /// Acceleration. Where two lines cover one team and round, the later holds.
    pub acceleration: Vec<TeamVirtualPoints>,
    /// Who may not meet.
    pub bans: Vec<TeamBan>,
    /// Bonuses and penalties.
    pub adjustments: Vec<TeamAdjustment>,
}

impl Index<TeamIndex> for TeamTournament {
    type Output = Team;

    fn index(&self, team: TeamIndex) -> &Team {
        &self.teams[team.0]
    }
}

impl<'a> TeamEntry<'a> {
    /// The opponent as paired, whether or not the match was played.
    pub fn opponent(self) -> Option<TeamIndex> {
        match self {
            Self::Match { of, side } => Some(of.teams[1 - side]),
            Self::Bye(_) => None,
        }
    }

    /// The match, if it is a meeting. See [`TeamMatch::is_played`].
    pub fn played(self) -> Option<&'a TeamMatch> {
        match self {
            Self::Match { of, .. } => Some(of).filter(|of| of.is_played()),
            Self::Bye(_) => None,
        }
    }

    /// White for the first-named team and Black for the other, whether or not the match was played.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Match { side: 0, .. } => Some(Colour::White),
            Self::Match { .. } => Some(Colour::Black),
            Self::Bye(_) => None,
        }
    }
}

impl TeamTournament {
    /// Every team's index, in pairing-number order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = TeamIndex> + use<> {
        (0..self.teams.len()).map(TeamIndex)
    }

    /// How many boards a match has.
    pub fn boards(&self) -> usize {
        self.colours.len()
    }

    /// What every team did in `round`, counted from 1, in pairing-number order.
    pub fn entries(&self, round: usize) -> Vec<TeamEntry<'_>> {
        let requested = |team: &Team| team.byes.get(&round).copied().unwrap_or(Bye::Zero);
        let mut entries: Vec<_> = self.teams.iter().map(requested).map(TeamEntry::Bye).collect();
        let Some(paired) = round.checked_sub(1).and_then(|index| self.rounds.get(index)) else {
            return entries;
        };
        let left_over =
            paired.bye.map(|team| (team, TeamEntry::Bye(self.system.traits().left_over)));
        let sides = paired
            .matches
            .iter()
            .flat_map(|of| [0, 1].map(|side| (of.teams[side], TeamEntry::Match { of, side })));
        for (team, entry) in sides.chain(left_over) {
            if let Some(place) = entries.get_mut(team.0) {
                *place = entry;
            }
        }
        entries
    }

    /// How a complete match ended for each team. A match that neither team came to is lost by both.
    pub fn outcomes(&self, of: &TeamMatch) -> Option<[Outcome; 2]> {
        of.is_complete().then(|| self.outcomes_at(of, of.score(&self.games.scoring)))
    }

    fn outcomes_at(&self, of: &TeamMatch, score: [Score; 2]) -> [Outcome; 2] {
        let all_boards = self.on_every_board(self.games.scoring.win);
        [0, 1].map(|side| {
            let (own, other) = (score[side], score[1 - side]);
            let standing = match self.scoring.needs_half_the_boards {
                true => (own + own).cmp(&all_boards),
                false => own.cmp(&other),
            };
            match standing {
                _ if stayed_away(of, side) => Outcome::Loss,
                Ordering::Greater => Outcome::Win,
                Ordering::Equal => Outcome::Draw,
                Ordering::Less => Outcome::Loss,
            }
        })
    }

    /// What a round has earned, without adjustments. Match points come when the match is complete.
    pub fn points(&self, entry: TeamEntry<'_>) -> Points {
        match entry {
            TeamEntry::Match { of, side } => Points {
                matches: self.outcomes(of).map_or(Score::ZERO, |it| self.worth(of, side, it[side])),
                games: of.score(&self.games.scoring)[side],
            },
            TeamEntry::Bye(bye) => self.bye_points(bye),
        }
    }

    /// The same, with each board that has no result counted as a draw (C.04.2, 3.1).
    pub fn points_for_pairing(&self, entry: TeamEntry<'_>) -> Points {
        let TeamEntry::Match { of, side } = entry else { return self.points(entry) };
        let open = of.boards.iter().filter(|board| board.result.is_none());
        let drawn: Score = open.map(|_| self.games.scoring.draw).sum();
        let score = of.score(&self.games.scoring).map(|so_far| so_far + drawn);
        Points {
            matches: self.worth(of, side, self.outcomes_at(of, score)[side]),
            games: score[side],
        }
    }

    fn worth(&self, of: &TeamMatch, side: usize, outcome: Outcome) -> Score {
        match outcome {
            Outcome::Win => self.scoring.win,
            Outcome::Draw => self.scoring.draw,
            Outcome::Loss if stayed_away(of, side) => self.scoring.forfeit_loss,
            Outcome::Loss => self.scoring.loss,
        }
    }

    /// What a round without an opponent is worth.
    pub fn bye_points(&self, bye: Bye) -> Points {
        let of = |matches, board| Points { matches, games: self.on_every_board(board) };
        let draw = of(self.scoring.draw, self.games.scoring.draw);
        match bye {
            Bye::Pairing => self.scoring.pairing_bye.unwrap_or(draw),
            Bye::Full => of(self.scoring.win, self.games.scoring.win),
            Bye::Half => draw,
            Bye::Zero => Points::default(),
        }
    }

    fn on_every_board(&self, points: Score) -> Score {
        self.colours.iter().map(|_| points).sum()
    }

    /// What every team has after the first `rounds` rounds, adjustments included.
    pub fn totals(&self, rounds: usize) -> Vec<Points> {
        let mut totals = vec![Points::default(); self.teams.len()];
        for round in 1..=rounds {
            for (total, entry) in totals.iter_mut().zip(self.entries(round)) {
                *total = *total + self.points(entry);
            }
        }
        for adjustment in self.adjustments.iter().filter(|it| it.round <= rounds) {
            if let Some(total) = totals.get_mut(adjustment.team.0) {
                *total = *total + adjustment.points;
            }
        }
        totals
    }
}

/// Whether a team lost every board by forfeit.
fn stayed_away(of: &TeamMatch, side: usize) -> bool {
    of.boards
        .iter()
        .all(|board| board.result.is_some_and(|it| it[side] == BoardResult::ForfeitLoss))
}
