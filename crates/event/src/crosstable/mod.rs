//! A section as the pairing crate sees it: players by pairing number instead of by id.

pub mod by_rate;
mod club;
pub(crate) mod days;
pub mod groups;
mod knockout;
mod pairings;
pub mod ranking;
pub mod teams;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use flagfall_model::{Ban, Game, PlayerId, Scored, Section, Settings};
use flagfall_pairing::{
    Adjustment, Bye, Colour, Entry, ForbiddenGroup, Outcome, Player, PlayerIndex, Tournament,
    VirtualPoints, apart, baku,
};
use flagfall_rules::Award;

use crate::state::State;
use crate::{OrRefuse, Refusal};

/// A section's players and rounds, with the way between ids and pairing numbers.
#[derive(Clone)]
pub struct Crosstable<'a> {
    /// What the pairing crate works on.
    pub tournament: Tournament,
    /// The section that it is made from.
    pub section: &'a Section,
    /// The team-mates who are not to meet in the next round, once that has been asked.
    pub(crate) kept_apart: Vec<Vec<PlayerId>>,
    indices: HashMap<PlayerId, PlayerIndex>,
}

impl<'a> Crosstable<'a> {
    /// The section's first `rounds` rounds, which must be published. Those who will sit out the
    /// round after them have their entry for it.
    pub fn new(state: &State, section: &'a Section, rounds: u32) -> Self {
        let settings = &section.settings;
        let indices = section.start_list.iter().copied().zip((0..).map(PlayerIndex)).collect();
        let tournament = Tournament {
            players: lines(state, section, rounds),
            planned_rounds: Some(section.planned_rounds() as usize),
            system: settings.system,
            scoring: settings.scoring,
            initial_colour: settings.initial_colour,
            rematch_after: settings.rematch_after,
            quad: settings.is_quad,
            keizer: club::keizer_rules(state, section),
            ..Default::default()
        };
        let mut crosstable = Self { tournament, section, kept_apart: Vec::new(), indices };
        crosstable.tournament.acceleration =
            crosstable.acceleration(last_accelerated(state, section));
        crosstable.tournament.forbidden =
            settings.bans.iter().map(|ban| crosstable.forbidden(ban)).collect();
        for round in state.records.published_rounds(section.id).take(rounds as usize + 1) {
            let groups = round.play().into_iter().flat_map(|play| &play.kept_apart);
            let bans = groups.map(|players| Ban {
                first_round: round.number,
                last_round: Some(round.number),
                players: players.clone(),
            });
            let bans: Vec<_> = bans.map(|ban| crosstable.forbidden(&ban)).collect();
            crosstable.tournament.forbidden.extend(bans);
        }
        crosstable.tournament.adjustments = crosstable.adjustments(state, rounds);
        if section.traits().eliminates {
            crosstable.enter_matches(state, rounds);
            return crosstable;
        }
        if settings.games_a_match == 2 {
            double(&mut crosstable.tournament);
        }
        for round in
            state.records.published_rounds(section.id).filter(|round| round.number <= rounds)
        {
            for game in state.records.games_of(round) {
                crosstable.enter_game(game, game.scored());
            }
            let Some(left_over) = round.bye() else { continue };
            for column in crosstable.columns(round.number) {
                crosstable.enter(left_over, column, Entry::Bye(section.traits().left_over));
            }
        }
        crosstable
    }

    /// The section as `round` is paired from it: a double round is one round here.
    pub fn for_pairing(state: &State, section: &'a Section, round: u32) -> Self {
        let mut crosstable = Self::new(state, section, round - 1);
        if section.settings.games_a_match > 1 {
            crosstable.tournament = crosstable.tournament.by_match().into_owned();
        }
        if round > state.rounds_published(section.id) {
            crosstable.keep_team_mates_apart(round);
        }
        crosstable
    }

    /// Adds the bans that the section's rule gives for `round`, which is the next to be paired.
    pub fn keep_team_mates_apart(&mut self, round: u32) {
        let Some(rule) = &self.section.settings.apart else { return };
        let groups = apart::bans(&self.tournament.by_match(), round as usize, rule);
        self.kept_apart = groups
            .iter()
            .map(|it| it.players.iter().map(|&player| self.id(player)).collect())
            .collect();
        let rounds = self.columns(round);
        self.tournament
            .forbidden
            .extend(groups.into_iter().map(|it| ForbiddenGroup { rounds: rounds.clone(), ..it }));
    }

    /// The tournament as the rating report has it, if that differs: with late corrections, with
    /// FIDE's ratings, and with names in Latin letters.
    pub fn as_rated(&self, state: &State) -> Option<Tournament> {
        let mut rated = self.clone();
        for game in
            self.games(state).filter(|game| game.correction().is_some() && game.stage.is_none())
        {
            rated.enter_game(game, game.as_rated());
        }
        let players =
            rated.tournament.players.iter_mut().zip(state.records.players_of(self.section));
        for (player, entrant) in players {
            player.rating = entrant.first_ratings().rating;
            if !entrant.record.latin_name.is_empty() {
                player.name.clone_from(&entrant.record.latin_name);
            }
        }
        Some(rated.tournament).filter(|rated| *rated != self.tournament)
    }

    /// The games that it holds, in order.
    pub fn games<'s>(&self, state: &'s State) -> impl Iterator<Item = &'s Game> {
        let paired = self.tournament.paired_rounds();
        let rounds = state.records.published_rounds(self.section.id);
        let games = rounds.flat_map(|round| state.records.games_of(round));
        games.filter(move |game| column(game) <= paired)
    }

    /// The tournament's rounds that one of the section's fills.
    pub fn columns(&self, round: u32) -> RangeInclusive<usize> {
        let (round, games) = (round as usize, self.tournament.games_a_pairing());
        (round * games + 1).saturating_sub(games)..=round * games
    }

    /// A player's place in the start list, if they are in the section.
    pub fn index(&self, player: PlayerId) -> Option<PlayerIndex> {
        self.indices.get(&player).copied()
    }

    /// The player at a place in the start list.
    pub fn id(&self, index: PlayerIndex) -> PlayerId {
        self.section.start_list[index.0]
    }

    fn enter(&mut self, player: PlayerId, column: usize, entry: Entry) -> Option<()> {
        let index = self.index(player)?;
        *self.tournament.players.get_mut(index.0)?.rounds.get_mut(column - 1)? = entry;
        Some(())
    }

    fn enter_game(&mut self, game: &Game, scored: Option<Scored>) -> Option<()> {
        self.enter_game_in(column(game), game, scored)
    }

    fn enter_game_in(&mut self, column: usize, game: &Game, scored: Option<Scored>) -> Option<()> {
        let (white, black) = (self.index(game.white)?, self.index(game.black)?);
        self.enter(game.white, column, entry(scored, Colour::White, black))?;
        self.enter(game.black, column, entry(scored, Colour::Black, white))
    }

    fn adjustments(&self, state: &State, rounds: u32) -> Vec<Adjustment> {
        let players = state.records.players_of(self.section).zip(self.tournament.indices());
        let own = players.flat_map(|(entrant, player)| {
            entrant.adjustments.range(..=rounds).map(move |(&round, &points)| Adjustment {
                player,
                round: round as usize,
                points,
            })
        });
        own.collect()
    }

    fn acceleration(&self, last_accelerated: Option<PlayerId>) -> Vec<VirtualPoints> {
        let settings = &self.section.settings;
        if let Some(last) = last_accelerated.and_then(|id| self.index(id)) {
            return baku(settings, last.0 + 1).unwrap_or_default();
        }
        let mut lines = Vec::new();
        for line in settings.virtual_points() {
            let mut players: Vec<_> =
                line.players.iter().filter_map(|&id| self.index(id)).collect();
            players.sort_unstable();
            let (points, rounds) =
                (line.points, self.rounds(line.first_round, Some(line.last_round)));
            let runs = players.chunk_by(|a, b| b.0 <= a.0 + 1);
            lines.extend(runs.map(|run| VirtualPoints {
                points,
                rounds: rounds.clone(),
                players: run[0]..=run[run.len() - 1],
            }));
        }
        lines
    }

    fn forbidden(&self, group: &Ban) -> ForbiddenGroup {
        let players = group.players.iter().filter_map(|&id| self.index(id)).collect();
        ForbiddenGroup { rounds: self.rounds(group.first_round, group.last_round), players }
    }

    fn rounds(&self, first: u32, last: Option<u32>) -> RangeInclusive<usize> {
        let planned = self.section.planned_rounds();
        let last = last.map_or(planned, |last| last.min(planned));
        first as usize..=last as usize
    }
}

/// The tournament's round that holds a game.
pub fn column(game: &Game) -> usize {
    game.leg.filter(|_| game.stage.is_none()).map_or(game.round, |leg| 2 * (game.round - 1) + leg)
        as usize
}

/// Makes room for two games in every round.
fn double(tournament: &mut Tournament) {
    let twice = |rounds: &RangeInclusive<usize>| 2 * rounds.start() - 1..=2 * rounds.end();
    tournament.double_rounds = true;
    tournament.planned_rounds = tournament.planned_rounds.map(|rounds| 2 * rounds);
    for player in &mut tournament.players {
        player.rounds = player.rounds.iter().flat_map(|&entry| [entry; 2]).collect();
    }
    tournament.acceleration.iter_mut().for_each(|line| line.rounds = twice(&line.rounds));
    tournament.forbidden.iter_mut().for_each(|group| group.rounds = twice(&group.rounds));
    tournament.adjustments.iter_mut().for_each(|adjustment| adjustment.round *= 2);
}

/// Every player, so far with nothing but their byes and absences.
fn lines(state: &State, section: &Section, rounds: u32) -> Vec<Player> {
    let next = rounds + 1;
    let has_next = next <= section.planned_rounds()
        && !section.traits().has_fixed_schedule
        && !section.traits().eliminates
        && !section.has_teams();
    // Once the next round is published, it is known who sat it out.
    let paired_next = state.published_round(section.id, next).ok().map(|round| {
        let seated = round.matches().iter().flat_map(|it| it.sides);
        seated.chain(round.bye()).collect::<std::collections::HashSet<_>>()
    });
    let is_expected = state.records.expected_in(section, next);
    // Until attendance is taken, nobody is known to be absent but by notice.
    let is_unknown = section.settings.takes_attendance && state.records.present(section) == 0;
    let line = |(entrant, start_number): (&flagfall_model::Player, u32)| {
        let sits_out = match &paired_next {
            Some(paired) => !paired.contains(&entrant.id),
            None if is_unknown => entrant.byes.contains_key(&next),
            None => !is_expected(entrant),
        };
        let last = if has_next && sits_out { next } else { rounds };
        let rounds = (1..=last)
            .map(|round| Entry::Bye(entrant.byes.get(&round).copied().unwrap_or(Bye::Zero)))
            .collect();
        let rating = entrant.first_ratings().by(section.settings.rank_by);
        Player { start_number, rounds, rating, ..Player::from(&entrant.details) }
    };
    state.records.players_of(section).zip(1..).map(line).collect()
}

/// The last player of Baku's top group. Round 1's starters fix it for good (C.04.7).
pub(crate) fn last_accelerated(state: &State, section: &Section) -> Option<PlayerId> {
    if !section.settings.is_baku() || section.has_teams() {
        return None;
    }
    if state.rounds_published(section.id) > 0 {
        return section.last_accelerated;
    }
    let starts = state.records.expected_in(section, 1);
    let starters: Vec<_> = state.records.players_of(section).filter(|it| starts(it)).collect();
    starters[..baku::group_a_size(starters.len())].last().map(|player| player.id)
}

/// Baku's virtual points for a top group of this size.
pub(crate) fn baku(settings: &Settings, group_a: usize) -> Result<Vec<VirtualPoints>, Refusal> {
    let mut lines = baku::virtual_points(group_a, settings.rounds as usize, &settings.scoring)
        .or_refuse(Refusal::invalid)?;
    if settings.games_a_match == 2 {
        lines.iter_mut().for_each(|line| line.points += line.points);
    }
    Ok(lines)
}

/// A game as the player of one colour has it in the crosstable.
fn entry(scored: Option<Scored>, colour: Colour, opponent: PlayerIndex) -> Entry {
    use Outcome::{Draw, Loss, Win};
    let Some(Scored { result, unrated }) = scored else {
        return Entry::Pending { opponent, colour };
    };
    let forfeit =
        |winner| Entry::Forfeit { opponent, colour: Some(colour), won: winner == Some(colour) };
    let (white, black) = match result {
        Award::WhiteByForfeit => return forfeit(Some(Colour::White)),
        Award::BlackByForfeit => return forfeit(Some(Colour::Black)),
        Award::DoubleForfeit => return forfeit(None),
        Award::WhiteWins => (Win, Loss),
        Award::Draw => (Draw, Draw),
        Award::BlackWins => (Loss, Win),
        Award::HalfToWhite => (Draw, Loss),
        Award::HalfToBlack => (Loss, Draw),
        Award::BothLose => (Loss, Loss),
    };
    let outcome = if colour == Colour::White { white } else { black };
    Entry::Played { opponent, colour, outcome, rated: !unrated }
}
