//! The boards of a match, from the players' games and the team records. The writer asks too, to learn
//! what a reader will make of its lines.

use std::cmp::Reverse;

use flagfall_pairing::teams::{Board, BoardResult, Team, TeamIndex, TeamMatch};
use flagfall_pairing::{Bye, Colour, Entry, PlayerIndex, Tournament};

/// The two players of a board, in the order of the match's teams.
pub(super) type Seats = [Option<PlayerIndex>; 2];

/// Two teams that meet, as far as the team records describe it.
#[derive(Clone, Debug)]
pub(super) struct Meeting {
    pub(super) teams: [TeamIndex; 2],
    /// Whether a record says which team is the first-named. Otherwise the colours tell.
    pub(super) is_in_order: bool,
    /// `300`, from board 1.
    pub(super) line_ups: [Option<Vec<Option<PlayerIndex>>>; 2],
    /// `330`: whether each team won by forfeit.
    pub(super) forfeit: Option<[bool; 2]>,
}

impl Meeting {
    pub(super) fn between(teams: [TeamIndex; 2]) -> Self {
        Self { teams, is_in_order: false, line_ups: [None, None], forfeit: None }
    }

    /// Makes `team` the first-named.
    pub(super) fn put_first(&mut self, team: TeamIndex) {
        if self.teams[0] != team {
            self.teams.reverse();
            self.line_ups.reverse();
            self.forfeit.iter_mut().for_each(|won| won.reverse());
        }
        self.is_in_order = true;
    }
}

/// One round of the players' lines. A board won without an opponent is a full-point bye there.
pub(super) struct Seating<'a> {
    pub(super) lines: &'a Tournament,
    pub(super) teams: &'a [Team],
    pub(super) round: usize,
}

impl Seating<'_> {
    fn entry(&self, player: PlayerIndex) -> Entry {
        self.lines[player].entry(self.round)
    }

    fn won_unopposed(&self, player: PlayerIndex) -> bool {
        matches!(self.entry(player), Entry::Bye(Bye::Full | Bye::Pairing))
    }

    /// Those of a squad who took a board, in its order.
    pub(super) fn playing(&self, team: TeamIndex) -> impl Iterator<Item = PlayerIndex> {
        let squad = self.teams[team.0].squad.iter().copied();
        squad
            .filter(|&player| self.entry(player).opponent().is_some() || self.won_unopposed(player))
    }

    fn seats_of(&self, player: PlayerIndex, side: usize) -> Seats {
        let mut seats = [Some(player), self.entry(player).opponent()];
        seats.rotate_left(side);
        seats
    }

    /// Who sat at each board. The lowest boards are left out if they were empty.
    pub(super) fn seats(&self, meeting: &Meeting) -> Result<Vec<Seats>, String> {
        let mut boards = self.by_line_ups(meeting)?;
        // The team with more players shows where the other left its gaps.
        let [first, second] = meeting.teams.map(|team| self.playing(team).count());
        for side in if second > first { [1, 0] } else { [0, 1] } {
            let mut below = 0;
            for player in self.playing(meeting.teams[side]) {
                if let Some(board) = boards.iter().position(|seats| seats[side] == Some(player)) {
                    below = board + 1;
                    continue;
                }
                let seats = self.seats_of(player, side);
                let is_missing = |&side: &usize| meeting.line_ups[side].is_some();
                if let Some((side, player)) =
                    (0..2).filter(is_missing).find_map(|side| Some((side, seats[side]?)))
                {
                    return Err(format!(
                        "player {} has a result, but is not in the line-up (300) of team {}",
                        self.lines[player].start_number, self.teams[meeting.teams[side].0].number
                    ));
                }
                let faces_nobody = |other: &Seats| {
                    let opposite = other[1 - side].filter(|&it| self.won_unopposed(it));
                    other[side].is_none() && opposite.is_none()
                };
                match boards.iter_mut().find(|other| faces_nobody(other)) {
                    Some(free) => free[side] = Some(player),
                    None if meeting.line_ups == [None, None] => {
                        boards.insert(below, seats);
                        below += 1;
                    }
                    None => boards.push(seats),
                }
            }
        }
        while boards.pop_if(|seats| *seats == [None; 2]).is_some() {}
        Ok(boards)
    }

    fn by_line_ups(&self, meeting: &Meeting) -> Result<Vec<Seats>, String> {
        let width = meeting.line_ups.iter().flatten().map(Vec::len).max().unwrap_or(0);
        let mut boards = vec![[None; 2]; width];
        for (side, line_up) in meeting.line_ups.iter().enumerate() {
            for (board, player) in line_up.iter().flatten().enumerate() {
                let Some(player) = *player else { continue };
                boards[board][side] = Some(player);
                let Some(opponent) = self.entry(player).opponent() else { continue };
                let theirs = meeting.line_ups[1 - side].as_ref();
                if theirs.is_some_and(|theirs| theirs.get(board) != Some(&Some(opponent))) {
                    return Err(format!(
                        "player {} meets {}, but the line-ups (300) do not have both on board {}",
                        self.lines[player].start_number,
                        self.lines[opponent].start_number,
                        board + 1
                    ));
                }
                boards[board][1 - side] = Some(opponent);
            }
        }
        Ok(boards)
    }

    /// Whether each team without a line-up sits in the order of its squad.
    pub(super) fn follows_the_squads(&self, meeting: &Meeting, boards: &[Seats]) -> bool {
        (0..2).filter(|&side| meeting.line_ups[side].is_none()).all(|side| {
            boards.iter().filter_map(|seats| seats[side]).eq(self.playing(meeting.teams[side]))
        })
    }

    /// Puts the strongest pair first, and the boards won without an opponent last.
    pub(super) fn sort_by_rating(&self, boards: &mut [Seats]) {
        boards.sort_by_key(|seats| {
            let ratings = seats.iter().flatten().filter_map(|&player| self.lines[player].rating);
            (seats.contains(&None), Reverse(ratings.map(|it| u32::from(it.get())).sum::<u32>()))
        });
    }

    /// The colour of the first of these seats, if there is a game.
    pub(super) fn colour(&self, seats: Seats) -> Option<Colour> {
        self.entry(seats[0]?).colour()
    }

    /// The match, with a board for each of `colours`.
    pub(super) fn to_match(
        &self,
        meeting: &Meeting,
        mut boards: Vec<Seats>,
        colours: &[Colour],
    ) -> Result<TeamMatch, String> {
        if boards.len() > colours.len() {
            let (used, all) = (boards.len(), colours.len());
            return Err(format!("the match takes {used} boards, but the event has {all} (352)"));
        }
        boards.resize(colours.len(), [None; 2]);
        let mut meeting = meeting.clone();
        if !meeting.is_in_order && self.is_reversed(&boards, colours) {
            meeting.put_first(meeting.teams[1]);
            boards.iter_mut().for_each(|seats| seats.reverse());
        }
        let has_begun = meeting.teams.iter().any(|&team| self.playing(team).next().is_some());
        let board = |(&players, &due): (&Seats, &Colour)| {
            let result = match meeting.forfeit {
                Some(won) => Some(self.forfeited(players, won)?),
                None => self.result(players).filter(|_| has_begun),
            };
            Ok(Board { players, colour: self.colour(players).unwrap_or(due), result })
        };
        let boards = boards.iter().zip(colours).map(board).collect::<Result<_, String>>()?;
        Ok(TeamMatch { teams: meeting.teams, boards })
    }

    /// Most boards decide, and the highest where they are level.
    fn is_reversed(&self, boards: &[Seats], colours: &[Colour]) -> bool {
        let votes = boards.iter().zip(colours);
        let mut votes = votes.filter_map(|(&seats, &due)| Some(self.colour(seats)? != due));
        let lead: i32 = votes.clone().map(|reversed| if reversed { 1 } else { -1 }).sum();
        lead > 0 || lead == 0 && votes.next() == Some(true)
    }

    fn result(&self, seats: Seats) -> Option<[BoardResult; 2]> {
        let [first, second] = seats.map(|player| match player.map(|player| self.entry(player)) {
            Some(Entry::Pending { .. }) => None,
            Some(Entry::Played { outcome, .. }) => Some(BoardResult::Played(outcome)),
            Some(Entry::Forfeit { won: true, .. } | Entry::Bye(Bye::Full | Bye::Pairing)) => {
                Some(BoardResult::ForfeitWin)
            }
            _ => Some(BoardResult::ForfeitLoss),
        });
        Some([first?, second?])
    }

    /// A forfeited match gives its winner every board, named or not.
    fn forfeited(&self, seats: Seats, won: [bool; 2]) -> Result<[BoardResult; 2], String> {
        let stated = self.result(seats).unwrap_or([BoardResult::ForfeitLoss; 2]);
        for (side, player) in (0..2).filter_map(|side| Some((side, seats[side]?))) {
            let did = match stated[side] {
                BoardResult::Played(_) => "played a game in it",
                BoardResult::ForfeitWin if !won[side] => "won a board for a team that stayed away",
                _ => continue,
            };
            let number = self.lines[player].start_number;
            return Err(format!("the match is forfeited (330), but player {number} {did}"));
        }
        Ok(won.map(|won| if won { BoardResult::ForfeitWin } else { BoardResult::ForfeitLoss }))
    }
}
