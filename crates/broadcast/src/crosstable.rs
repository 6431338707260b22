//! What each player of a section did in each round.

use crate::knockout::Knockout;
use flagfall_pairing::working::Working;
use flagfall_proto::v1::Rung;
use std::collections::HashMap;

use flagfall_hall::{PublicSnapshot, Refusal};
use flagfall_proto::v1::{
    ByeKind, GameResult, PublicGame, PublicPlayer, PublicRound, Side, Standing, Standings,
};

use crate::teams::{Statistics, TeamTable};

/// The absence of someone who had yet to join a club, or had left it.
pub(crate) const NO_MEMBER: &str = "no member";

pub(crate) struct Crosstable {
    pub(crate) standings: Standings,
    pub(crate) rounds: Vec<PublicRound>,
    /// Present in a team section.
    pub(crate) teams: Option<TeamTable>,
    pub(crate) knockout: Option<Knockout>,
    /// In Keizer, how each player's score comes about.
    pub(crate) workings: HashMap<u32, Working>,
    is_round_robin: bool,
    is_a_club: bool,
    /// By player and round, the places of their games in that round.
    places: HashMap<(u32, u32), Vec<usize>>,
    /// By player, their place in the standings' rows.
    rows: HashMap<u32, usize>,
}

/// One game from one player's side.
pub(crate) struct PlayerGame<'a> {
    pub(crate) game: &'a PublicGame,
    pub(crate) side: Side,
    pub(crate) opponent: &'a PublicPlayer,
}

impl PlayerGame<'_> {
    /// As a wall chart has it, or empty while there is no result.
    pub(crate) fn score(&self) -> &'static str {
        let [white, black] = scores(self.game.result());
        if self.side == Side::White { white } else { black }
    }
}

/// White's and Black's.
pub(crate) fn scores(result: GameResult) -> [&'static str; 2] {
    match result {
        GameResult::Unspecified => ["", ""],
        GameResult::WhiteWins => ["1", "0"],
        GameResult::Draw => ["½", "½"],
        GameResult::BlackWins => ["0", "1"],
        GameResult::WhiteWinsByForfeit => ["+", "−"],
        GameResult::BlackWinsByForfeit => ["−", "+"],
        GameResult::DoubleForfeit => ["−", "−"],
        GameResult::HalfZero => ["½", "0"],
        GameResult::ZeroHalf => ["0", "½"],
        GameResult::ZeroZero => ["0", "0"],
    }
}

pub(crate) fn no_teams() -> Refusal {
    Refusal::not_found("this section has no teams")
}

impl Crosstable {
    pub(crate) fn new(public: &PublicSnapshot, section: u32) -> Result<Self, Refusal> {
        let about = public.section(section)?;
        let rounds = (1..=about.published_rounds).map(|round| public.round(section, round));
        let rounds: Vec<_> = rounds.collect::<Result<_, _>>()?;
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (place, game) in rounds.iter().flat_map(|round| round.games.iter().enumerate()) {
            for player in game.white.iter().chain(&game.black) {
                places.entry((player.id, game.round)).or_default().push(place);
            }
        }
        let standings = public.standings(section, 0)?;
        let rows = standings.rows.iter().map(|row| row.player).zip(0..).collect();
        let teams = match about.teams {
            Some(rules) => Some(TeamTable::new(rules, public.teams(section)?, &standings, &rounds)),
            None => None,
        };
        Ok(Self {
            knockout: about
                .knockout
                .as_ref()
                .map(|_| Knockout::new(public, section, &rounds))
                .transpose()?,
            workings: public.workings(&standings)?,
            is_round_robin: about.round_robin,
            is_a_club: about.takes_attendance || !standings.ladder.is_empty(),
            standings,
            rounds,
            teams,
            places,
            rows,
        })
    }

    pub(crate) fn with_teams(&self) -> Result<&TeamTable, Refusal> {
        self.teams.as_ref().ok_or_else(no_teams)
    }

    pub(crate) fn with_knockout(&self) -> Result<&Knockout, Refusal> {
        self.knockout.as_ref().ok_or_else(|| Refusal::not_found("this section is not a knockout"))
    }

    /// A player's rank, or in a team section their team's.
    pub(crate) fn rank(&self, player: u32) -> Option<u32> {
        let Some(table) = &self.teams else { return Some(self.row(player)?.rank) };
        let (team, _) = table.squad_of(player)?;
        Some(self.standings.teams.iter().find(|row| row.team == team.id)?.rank)
    }

    /// Their place on a Keizer ladder.
    pub(crate) fn rung(&self, player: u32) -> Option<&Rung> {
        self.standings.ladder.get(*self.rows.get(&player)?)
    }

    pub(crate) fn with_schedule(&self) -> Result<&TeamTable, Refusal> {
        let table = Some(self.with_teams()?).filter(|table| table.rules.has_schedule);
        table.ok_or_else(|| Refusal::not_found("this section is a Swiss, which has no schedule"))
    }

    pub(crate) fn statistics(&self) -> Result<Statistics, Refusal> {
        Ok(Statistics::new(self.with_teams()?, &self.rounds))
    }

    pub(crate) fn row(&self, player: u32) -> Option<&Standing> {
        self.standings.rows.get(*self.rows.get(&player)?)
    }

    /// Their line of the standings, from 1. Unlike a rank, it is never shared.
    pub(crate) fn line(&self, player: u32) -> usize {
        self.rows.get(&player).map_or(0, |index| index + 1)
    }

    /// Several in a double round or a knockout, and none for someone who sat it out.
    pub(crate) fn outings<'a>(&self, player: u32, round: &'a PublicRound) -> Vec<PlayerGame<'a>> {
        let outing = |&place: &usize| {
            let game = round.games.get(place)?;
            Some(match (game.white.as_ref()?, game.black.as_ref()?) {
                (white, opponent) if white.id == player => {
                    PlayerGame { game, side: Side::White, opponent }
                }
                (opponent, _) => PlayerGame { game, side: Side::Black, opponent },
            })
        };
        self.places.get(&(player, round.number)).into_iter().flatten().filter_map(outing).collect()
    }

    /// Why a player has no game in a round.
    pub(crate) fn absence(&self, player: u32, round: &PublicRound) -> &'static str {
        if let Some(teams) = &self.teams {
            return teams.player_absence(player, round);
        }
        if let Some(knockout) = &self.knockout {
            return knockout.absence(player, round.number);
        }
        let is_left_over = round.bye.as_ref().is_some_and(|bye| bye.id == player);
        match round.get_requested_byes(player) {
            _ if is_left_over && self.is_round_robin => "free round",
            _ if is_left_over => "bye",
            Some(ByeKind::Full) => "full-point bye",
            Some(ByeKind::Half) => "half-point bye",
            _ if !self.is_a_club => "not paired",
            _ if round.not_members.contains(&player) => NO_MEMBER,
            _ if round.on_duty.contains(&player) => "on duty",
            Some(ByeKind::Zero) => "excused",
            _ => "absent",
        }
    }
}
