//! Teams, and how their matches stand.

use flagfall_pairing::teams::BoardResult;
use flagfall_pairing::{Colour, Outcome, Score};
use flagfall_rules::Award;

use crate::{Fixture, Game, PlayerId, Records, Round, Section, Team, TeamId, TeamMatch};

/// One board of a match between teams, with its game. Each pair of values is the first-named team's,
/// and then the other's.
#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    /// Its number in the match, from 1.
    pub number: u32,
    /// Absent: that team left the board empty.
    pub players: [Option<PlayerId>; 2],
    /// The first-named team's colour.
    pub colour: Colour,
    /// Absent unless both teams have a player there.
    pub game: Option<&'a Game>,
    /// How an arbiter has said that it counts, as if the first-named team had White.
    pub scored: Option<Award>,
}

impl BoardView<'_> {
    /// Turns a result from White's side to the first-named team's, or back.
    pub fn turned(&self, result: Award) -> Award {
        if self.colour == Colour::White { result } else { result.mirrored() }
    }

    /// How its game ended or its empty seats decide, as if the first-named team had White.
    pub fn as_played(&self) -> Option<Award> {
        match self.players {
            [Some(_), Some(_)] => Some(self.turned(self.game?.result()?)),
            [Some(_), None] => Some(Award::WhiteByForfeit),
            [None, Some(_)] => Some(Award::BlackByForfeit),
            [None, None] => Some(Award::DoubleForfeit),
        }
    }

    /// How it counts for the match, as if the first-named team had White.
    pub fn result(&self) -> Option<Award> {
        self.scored.or_else(|| self.as_played())
    }

    /// Each team's side of that.
    pub fn sides(&self) -> Option<[BoardResult; 2]> {
        use BoardResult::{ForfeitLoss, ForfeitWin, Played};
        use Outcome::{Draw, Loss, Win};
        Some(match self.result()? {
            Award::WhiteWins => [Played(Win), Played(Loss)],
            Award::Draw => [Played(Draw), Played(Draw)],
            Award::BlackWins => [Played(Loss), Played(Win)],
            Award::HalfToWhite => [Played(Draw), Played(Loss)],
            Award::HalfToBlack => [Played(Loss), Played(Draw)],
            Award::BothLose => [Played(Loss), Played(Loss)],
            Award::WhiteByForfeit => [ForfeitWin, ForfeitLoss],
            Award::BlackByForfeit => [ForfeitLoss, ForfeitWin],
            Award::DoubleForfeit => [ForfeitLoss, ForfeitLoss],
        })
    }
}

impl Records {
    /// A team's name for a sentence, or `?` if it has been removed.
    pub fn team_name(&self, team: impl Into<TeamId>) -> &str {
        self.teams.get(team.into()).map_or("?", Team::name)
    }

    /// A section's teams in pairing-number order.
    pub fn teams_of<'a>(&'a self, section: &'a Section) -> impl Iterator<Item = &'a Team> {
        section.team_list.teams.iter().filter_map(|&id| self.teams.get(id))
    }

    /// The team in whose squad a player is.
    pub fn team_of(&self, player: PlayerId) -> Option<&Team> {
        self.teams.iter().find(|team| team.squad.contains(&player))
    }

    /// A round's matches in order, whether it is a draft or published.
    pub fn fixtures(&self, round: &Round) -> Vec<Fixture> {
        let fixture = |of: &TeamMatch| Fixture { teams: of.teams, date: of.date };
        match round.draft() {
            Some(draft) => draft.teams.matches.clone(),
            None => round.team_matches().iter().map(fixture).collect(),
        }
    }

    /// The match between teams that a game belongs to, and its board there, from 1.
    pub fn team_match_of(&self, game: &Game) -> Option<(&TeamMatch, u32)> {
        let boards = self.sections.get(game.section)?.settings.teams.as_ref()?.boards();
        let before = game.board.checked_sub(1)?;
        let of = self.round_of(game)?.team_match(before.checked_div(boards)? + 1)?;
        Some((of, before % boards + 1))
    }

    /// A game's board as people say it: `12`, or `3.2` for board 2 of match 3.
    pub fn board_name(&self, game: &Game) -> String {
        self.team_match_of(game)
            .map_or_else(|| game.board.to_string(), |(of, board)| format!("{}.{board}", of.number))
    }

    /// The boards of one of a round's matches. It has none until its line-ups are out.
    pub fn boards_of<'a>(&'a self, round: &Round, of: &TeamMatch) -> Vec<BoardView<'a>> {
        let section = self.sections.get(round.section);
        let colours = section.map(|it| it.board_colours(round.number)).unwrap_or_default();
        let boards = of.boards.iter().zip(colours).zip(1..);
        let views = boards.map(|((board, usual), number)| {
            let paired = round.board(of.running_number(number));
            let game = paired.and_then(|it| self.games.get(it.first_game()));
            let colour = match game {
                Some(game) if Some(game.white) == board.players[0] => Colour::White,
                Some(_) => Colour::Black,
                None => usual,
            };
            BoardView { number, players: board.players, colour, game, scored: board.scored }
        });
        views.collect()
    }

    /// Both teams' game points so far.
    pub fn match_score(&self, round: &Round, of: &TeamMatch) -> [Score; 2] {
        let scoring =
            self.sections.get(round.section).map(|it| it.settings.scoring).unwrap_or_default();
        let results: Vec<_> =
            self.boards_of(round, of).iter().filter_map(BoardView::sides).collect();
        [0, 1].map(|side| results.iter().map(|result| result[side].points(&scoring)).sum())
    }

    /// Whether every board of a match has its result.
    pub fn is_match_complete(&self, round: &Round, of: &TeamMatch) -> bool {
        of.has_line_ups() && self.boards_of(round, of).iter().all(|board| board.result().is_some())
    }

    /// Whether a game of a match has moves, or a result that was reached over the board.
    pub fn has_match_begun(&self, round: &Round, of: &TeamMatch) -> bool {
        let mut games = self.boards_of(round, of).into_iter().filter_map(|board| board.game);
        games.any(|game| game.was_played() || self.has_moves(game))
    }
}
