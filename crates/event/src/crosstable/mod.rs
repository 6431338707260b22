//! A section as the pairing crate sees it: players by pairing number instead of by id.

pub mod days;
mod pairings;
pub mod ranking;
mod values;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use flagfall_pairing::{
    Adjustment, Bye, Colour, Entry, ForbiddenGroup, Player, PlayerIndex, Score, Tournament,
    VirtualPoints, baku,
};
use flagfall_proto::v1::{self, Game, GameResult, Section, Side};

use self::values::entry;
use crate::state::State;

pub use self::values::{baku, bye, player, requested_bye, scoring, system};

#[derive(Clone)]
pub struct Crosstable<'a> {
    pub tournament: Tournament,
    pub section: &'a Section,
    indices: HashMap<u32, PlayerIndex>,
}

impl<'a> Crosstable<'a> {
    /// The section's first `rounds` rounds, which must be published. Those who will sit out the
    /// round after them have their entry for it.
    pub fn new(state: &State, section: &'a Section, rounds: u32) -> Self {
        let settings = section.settings();
        let indices = section.start_list.iter().copied().zip((0..).map(PlayerIndex)).collect();
        let tournament = Tournament {
            players: lines(state, section, rounds),
            planned_rounds: Some(section.planned_rounds() as usize),
            system: system(settings.system()),
            scoring: scoring(settings),
            initial_colour: match settings.initial_colour() {
                Side::White => Some(Colour::White),
                Side::Black => Some(Colour::Black),
                Side::Unspecified => None,
            },
            ..Default::default()
        };
        let mut crosstable = Self { tournament, section, indices };
        crosstable.tournament.acceleration =
            crosstable.acceleration(last_accelerated(state, section));
        crosstable.tournament.forbidden =
            settings.forbidden.iter().map(|group| crosstable.forbidden(group)).collect();
        crosstable.tournament.adjustments = crosstable.adjustments(state, rounds);
        if settings.double_rounds {
            double(&mut crosstable.tournament);
        }
        for round in
            state.records.published_rounds(section.id).filter(|round| round.number <= rounds)
        {
            for game in state.records.games_of(round) {
                crosstable.enter_game(game, (game.result(), game.unrated));
            }
            let free = if settings.system().is_round_robin() { Bye::Zero } else { Bye::Pairing };
            for column in crosstable.columns(round.number) {
                crosstable.enter(round.bye, column, Entry::Bye(free));
            }
        }
        crosstable
    }

    /// The section as `round` is paired from it: a double round is one round here.
    pub fn for_pairing(state: &State, section: &'a Section, round: u32) -> Self {
        let mut crosstable = Self::new(state, section, round - 1);
        if section.settings().double_rounds {
            crosstable.tournament = crosstable.tournament.by_match().into_owned();
        }
        crosstable
    }

    /// The same as the rating report has it, if that differs: with late corrections, and with
    /// names in Latin letters.
    pub fn as_rated(&self, state: &State) -> Option<Tournament> {
        let mut rated = self.clone();
        for game in self.games(state).filter(|game| game.rating_result() != GameResult::Unspecified)
        {
            rated.enter_game(game, game.as_rated());
        }
        let players =
            rated.tournament.players.iter_mut().zip(state.records.players_of(self.section));
        for (player, entrant) in players.filter(|(_, it)| !it.record().latin_name.is_empty()) {
            player.name.clone_from(&entrant.record().latin_name);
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

    pub fn index(&self, player: u32) -> Option<PlayerIndex> {
        self.indices.get(&player).copied()
    }

    pub fn id(&self, index: PlayerIndex) -> u32 {
        self.section.start_list.get(index.0).copied().unwrap_or_default()
    }

    fn enter(&mut self, player: u32, column: usize, entry: Entry) -> Option<()> {
        let index = self.index(player)?;
        *self.tournament.players.get_mut(index.0)?.rounds.get_mut(column - 1)? = entry;
        Some(())
    }

    fn enter_game(&mut self, game: &Game, scored: (GameResult, bool)) -> Option<()> {
        let (white, black) = (self.index(game.white)?, self.index(game.black)?);
        self.enter(game.white, column(game), entry(scored, Colour::White, black))?;
        self.enter(game.black, column(game), entry(scored, Colour::Black, white))
    }

    fn adjustments(&self, state: &State, rounds: u32) -> Vec<Adjustment> {
        let players = state.records.players_of(self.section).zip(self.tournament.indices());
        let own = players.flat_map(|(entrant, player)| {
            entrant.adjustments.range(..=rounds).map(move |(&round, &points)| Adjustment {
                player,
                round: round as usize,
                points: Score::from_hundredths(points),
            })
        });
        own.collect()
    }

    fn acceleration(&self, last_accelerated: u32) -> Vec<VirtualPoints> {
        let settings = self.section.settings();
        if let Some(last) = self.index(last_accelerated) {
            return baku(settings, last.0 + 1).unwrap_or_default();
        }
        let mut lines = Vec::new();
        for line in &settings.virtual_points {
            let mut players: Vec<_> =
                line.players.iter().filter_map(|&id| self.index(id)).collect();
            players.sort_unstable();
            let points = Score::from_hundredths(line.points);
            let rounds = self.rounds(line.first_round, line.last_round);
            let runs = players.chunk_by(|a, b| b.0 <= a.0 + 1);
            lines.extend(runs.map(|run| VirtualPoints {
                points,
                rounds: rounds.clone(),
                players: run[0]..=run[run.len() - 1],
            }));
        }
        lines
    }

    fn forbidden(&self, group: &v1::ForbiddenGroup) -> ForbiddenGroup {
        let players = group.players.iter().filter_map(|&id| self.index(id)).collect();
        ForbiddenGroup { rounds: self.rounds(group.first_round, group.last_round), players }
    }

    fn rounds(&self, first: u32, last: u32) -> RangeInclusive<usize> {
        let planned = self.section.planned_rounds();
        let last = if last == 0 { planned } else { last.min(planned) };
        first.max(1) as usize..=last as usize
    }
}

/// The tournament's round that holds a game.
pub fn column(game: &Game) -> usize {
    (if game.leg == 0 { game.round } else { 2 * (game.round - 1) + game.leg }) as usize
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

/// Who is to be paired in `round` of a Swiss, as things stand.
pub fn expected(
    state: &State,
    section: &Section,
    round: u32,
) -> impl Fn(&v1::Player) -> bool + use<> {
    let check_in = state.records.uses_check_in(section);
    move |player| {
        !player.withdrawn && !player.byes.contains_key(&round) && (player.checked_in || !check_in)
    }
}

/// Every player, so far with nothing but their byes and absences.
fn lines(state: &State, section: &Section, rounds: u32) -> Vec<Player> {
    let next = rounds + 1;
    let has_next =
        next <= section.planned_rounds() && !section.settings().system().is_round_robin();
    // Once the next round is published, it is known who sat it out.
    let paired_next = state.published_round(section.id, next).ok().map(|round| {
        let seated = state.records.games_of(round).flat_map(|game| [game.white, game.black]);
        seated.chain([round.bye]).collect::<std::collections::HashSet<_>>()
    });
    let is_expected = expected(state, section, next);
    let line = |(entrant, start_number): (&v1::Player, u32)| {
        let sits_out = match &paired_next {
            Some(paired) => !paired.contains(&entrant.id),
            None => !is_expected(entrant),
        };
        let last = if has_next && sits_out { next } else { rounds };
        let rounds = (1..=last)
            .map(|round| Entry::Bye(requested_bye(entrant, round).unwrap_or(Bye::Zero)))
            .collect();
        Player { start_number, rounds, ..player(entrant.details()) }
    };
    state.records.players_of(section).zip(1..).map(line).collect()
}

/// The last player of Baku's top group, or 0. Round 1's starters fix it for good (C.04.7).
pub fn last_accelerated(state: &State, section: &Section) -> u32 {
    if !section.settings().baku {
        return 0;
    }
    if state.rounds_published(section.id) > 0 {
        return section.last_accelerated;
    }
    let starts = expected(state, section, 1);
    let starters: Vec<_> = state.records.players_of(section).filter(|it| starts(it)).collect();
    starters[..baku::group_a_size(starters.len())].last().map_or(0, |player| player.id)
}
