//! What a team section's papers need beyond its crosstable.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_pairing::teams::prizes::BoardPrizeRules;
use flagfall_pairing::teams::standings::TeamRules;
use flagfall_pairing::teams::{TeamIndex, TeamMatch, TeamRound};
use flagfall_pairing::{BirthDate, Colour, Pair};

use crate::{Board, SectionData};

/// A team section's rules and papers. Captains and clubs are among the report's decisions.
#[derive(Clone, Debug, Default)]
pub struct TeamData {
    /// How teams are ranked.
    pub standings: TeamRules,
    /// How the best players are found.
    pub board_prizes: BoardPrizeRules,
    /// The federations. A team that is not here has its players', if they all have the same.
    pub federations: BTreeMap<TeamIndex, String>,
    /// Where each team plays its home matches.
    pub venues: BTreeMap<TeamIndex, String>,
    /// Where and when each match is played, by its round and its first-named team.
    pub places: BTreeMap<(usize, TeamIndex), MatchPlace>,
    /// The rounds for which each team has handed in a line-up. The line-ups themselves are secret.
    pub handed_in: BTreeSet<(usize, TeamIndex)>,
    /// When each round's line-ups are due.
    pub line_ups_due: BTreeMap<usize, String>,
    /// The other section of a combined prize.
    pub combined_with: Option<Box<SectionData>>,
}

/// Where and when a match is played.
#[derive(Clone, Debug, Default)]
pub struct MatchPlace {
    /// Its place in the pairing, from 1.
    pub number: u32,
    /// The table of board 1, if it is known.
    pub first_table: Option<u32>,
    /// Its day if that is not its round's, or empty.
    pub day: String,
    /// Whether it is put off.
    pub postponed: bool,
}

/// A match of a round that has been paired.
#[derive(Clone, Debug)]
pub(crate) struct Match<'a> {
    pub(crate) round: usize,
    pub(crate) of: &'a TeamMatch,
    pub(crate) place: MatchPlace,
}

impl Match<'_> {
    pub(crate) fn has_line_ups(&self) -> bool {
        self.of.boards.iter().any(|board| board.players != [None; 2] || board.result.is_some())
    }

    /// The number that the game on a board has in its round. Boards are counted from 0.
    pub(crate) fn running_number(&self, board: usize) -> u32 {
        self.place.number.saturating_sub(1) * self.of.boards.len() as u32 + board as u32 + 1
    }

    /// `3.2` for the second board of match 3.
    pub(crate) fn label(&self, board: usize) -> String {
        format!("{}.{}", self.place.number, board + 1)
    }

    /// The boards at which both teams have a player.
    pub(crate) fn games(&self) -> impl Iterator<Item = Board> {
        self.of.boards.iter().enumerate().filter_map(|(at, board)| {
            let (first, second) = board.players[0].zip(board.players[1])?;
            let pair = match board.colour {
                Colour::White => Pair { white: first, black: second },
                Colour::Black => Pair { white: second, black: first },
            };
            Some(Board::new(self.running_number(at), pair))
        })
    }
}

impl SectionData {
    /// A round's matches in order. An individual section has none.
    pub(crate) fn matches_of(&self, round: usize) -> Vec<Match<'_>> {
        let matches = self.paired(round).into_iter().flat_map(|paired| &paired.matches);
        matches.zip(1..).map(|(of, number)| self.placed(round, number, of)).collect()
    }

    pub(crate) fn match_of(&self, round: usize, team: TeamIndex) -> Option<Match<'_>> {
        let paired = self.paired(round)?;
        let (of, number) =
            paired.matches.iter().zip(1..).find(|(of, _)| of.teams.contains(&team))?;
        Some(self.placed(round, number, of))
    }

    fn paired(&self, round: usize) -> Option<&TeamRound> {
        self.trf.teams.as_ref()?.rounds.get(round.checked_sub(1)?)
    }

    fn placed<'a>(&self, round: usize, number: u32, of: &'a TeamMatch) -> Match<'a> {
        let known = self.teams.places.get(&(round, of.teams[0])).cloned();
        Match { round, of, place: known.unwrap_or_else(|| self.place_by_games(round, number, of)) }
    }

    /// A file tells only of games that were moved. A match is moved if all its games are.
    fn place_by_games(&self, round: usize, number: u32, of: &TeamMatch) -> MatchPlace {
        let games = of.boards.iter().filter_map(|it| Some([it.players[0]?, it.players[1]?]));
        let moved = games.map(|players| {
            let mut moved = self.trf.decisions.moved_games.iter();
            moved.find(|game| game.round == round && game.players.contains(&players[0]))
        });
        let moved = moved.collect::<Option<Vec<_>>>().and_then(|all| all.first().copied());
        let day = moved.and_then(|game| game.day).map(|day| BirthDate::from(day).to_string());
        let postponed = moved.is_some_and(|game| game.postponed);
        MatchPlace { number, first_table: None, day: day.unwrap_or_default(), postponed }
    }

    /// How many rounds of the crosstable are paired. Teams are paired before they have any games.
    pub(crate) fn paired_rounds(&self) -> usize {
        let teams = self.trf.teams.as_ref();
        teams.map_or_else(|| self.trf.tournament.paired_rounds(), |event| event.rounds.len())
    }
}
