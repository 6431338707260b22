//! A section as the pairing crate sees it: players by pairing number instead of by id.

use std::collections::HashMap;

use flagfall_pairing::{
    BirthDate, Bye, Colour, Entry, ForbiddenGroup, Outcome, Player, PlayerIndex, Rating, Score,
    Scoring, Sex, System, Title, Tournament, VirtualPoints, baku,
};
use flagfall_proto::v1::{
    self, ByeKind, Game, GameResult, PairingSystem, PlayerDetails, Section, SectionSettings, Side,
};

use crate::Refusal;
use crate::state::State;

pub(crate) struct Crosstable<'a> {
    pub(crate) tournament: Tournament,
    pub(crate) section: &'a Section,
    indices: HashMap<u32, PlayerIndex>,
}

impl<'a> Crosstable<'a> {
    /// The section's first `rounds` rounds, which must be published. Those who will sit out the
    /// round after them have their entry for it.
    pub(crate) fn new(state: &State, section: &'a Section, rounds: u32) -> Self {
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
        for round in
            state.records.published_rounds(section.id).filter(|round| round.number <= rounds)
        {
            for game in state.records.games_of(round) {
                crosstable.enter_game(game);
            }
            let free = if settings.system().is_round_robin() { Bye::Zero } else { Bye::Pairing };
            crosstable.enter(round.bye, round.number, Entry::Bye(free));
        }
        crosstable
    }

    pub(crate) fn index(&self, player: u32) -> Option<PlayerIndex> {
        self.indices.get(&player).copied()
    }

    pub(crate) fn id(&self, index: PlayerIndex) -> u32 {
        self.section.start_list.get(index.0).copied().unwrap_or_default()
    }

    fn enter(&mut self, player: u32, round: u32, entry: Entry) -> Option<()> {
        let index = self.index(player)?;
        *self.tournament.players.get_mut(index.0)?.rounds.get_mut(round as usize - 1)? = entry;
        Some(())
    }

    fn enter_game(&mut self, game: &Game) -> Option<()> {
        let (white, black) = (self.index(game.white)?, self.index(game.black)?);
        self.enter(game.white, game.round, entry(game, Colour::White, black))?;
        self.enter(game.black, game.round, entry(game, Colour::Black, white))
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
            lines.extend(players.chunk_by(|a, b| b.0 <= a.0 + 1).map(|run| VirtualPoints {
                points: Score::from_hundredths(line.points),
                rounds: self.rounds(line.first_round, line.last_round),
                players: run[0]..=run[run.len() - 1],
            }));
        }
        lines
    }

    fn forbidden(&self, group: &v1::ForbiddenGroup) -> ForbiddenGroup {
        ForbiddenGroup {
            rounds: self.rounds(group.first_round, group.last_round),
            players: group.players.iter().filter_map(|&id| self.index(id)).collect(),
        }
    }

    fn rounds(&self, first: u32, last: u32) -> std::ops::RangeInclusive<usize> {
        let planned = self.section.planned_rounds();
        let last = if last == 0 { planned } else { last.min(planned) };
        first.max(1) as usize..=last as usize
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
    let line = |(entrant, start_number): (&v1::Player, u32)| {
        let sits_out = match &paired_next {
            Some(paired) => !paired.contains(&entrant.id),
            None => entrant.withdrawn || entrant.byes.contains_key(&next),
        };
        let last = if has_next && sits_out { next } else { rounds };
        let rounds = (1..=last)
            .map(|round| Entry::Bye(requested_bye(entrant, round).unwrap_or(Bye::Zero)))
            .collect();
        Player { start_number, rounds, ..player(entrant.details()) }
    };
    state.records.players_of(section).zip(1..).map(line).collect()
}

pub(crate) fn requested_bye(player: &v1::Player, round: u32) -> Option<Bye> {
    match ByeKind::try_from(*player.byes.get(&round)?).ok()? {
        ByeKind::Full => Some(Bye::Full),
        ByeKind::Half => Some(Bye::Half),
        ByeKind::Zero => Some(Bye::Zero),
        ByeKind::Unspecified => None,
    }
}

fn entry(game: &Game, colour: Colour, opponent: PlayerIndex) -> Entry {
    use Outcome::{Draw, Loss, Win};
    let forfeit =
        |winner| Entry::Forfeit { opponent, colour: Some(colour), won: winner == Some(colour) };
    let (white, black) = match game.result() {
        GameResult::Unspecified => return Entry::Pending { opponent, colour },
        GameResult::WhiteWinsByForfeit => return forfeit(Some(Colour::White)),
        GameResult::BlackWinsByForfeit => return forfeit(Some(Colour::Black)),
        GameResult::DoubleForfeit => return forfeit(None),
        GameResult::WhiteWins => (Win, Loss),
        GameResult::Draw => (Draw, Draw),
        GameResult::BlackWins => (Loss, Win),
        GameResult::HalfZero => (Draw, Loss),
        GameResult::ZeroHalf => (Loss, Draw),
        GameResult::ZeroZero => (Loss, Loss),
    };
    let outcome = if colour == Colour::White { white } else { black };
    Entry::Played { opponent, colour, outcome, rated: !game.unrated }
}

pub(crate) fn player(details: &PlayerDetails) -> Player {
    let mut born = details.born.split('-').map(|part| part.parse::<u16>().ok());
    let mut next = || born.next().flatten();
    Player {
        name: details.name.clone(),
        rating: details.rating.try_into().ok().and_then(Rating::new),
        title: Title::from_code(&details.title),
        sex: match details.sex.as_str() {
            "m" => Some(Sex::Male),
            "w" => Some(Sex::Female),
            _ => None,
        },
        federation: details.federation.clone(),
        fide_id: Some(details.fide_id).filter(|&id| id != 0),
        born: next().map(|year| BirthDate {
            year,
            month_and_day: next().zip(next()).map(|(m, d)| (m as u8, d as u8)),
        }),
        club: details.club.clone(),
        ..Default::default()
    }
}

pub(crate) fn system(system: PairingSystem) -> System {
    match system {
        PairingSystem::Unspecified | PairingSystem::Dutch => System::Dutch,
        PairingSystem::Lim => System::Lim,
        PairingSystem::RoundRobin => System::RoundRobin,
        PairingSystem::DoubleRoundRobin => System::DoubleRoundRobin,
    }
}

pub(crate) fn scoring(settings: &SectionSettings) -> Scoring {
    let points = Score::from_hundredths;
    settings.scoring.map_or_else(Scoring::default, |scoring| Scoring {
        win: points(scoring.win),
        draw: points(scoring.draw),
        loss: points(scoring.loss),
        forfeit_loss: points(scoring.forfeit_loss),
        absence: points(scoring.absence),
        pairing_bye: points(scoring.pairing_bye),
    })
}

pub(crate) fn baku(
    settings: &SectionSettings,
    group_a: usize,
) -> Result<Vec<VirtualPoints>, Refusal> {
    baku::virtual_points(group_a, settings.rounds as usize, &scoring(settings))
        .map_err(Refusal::invalid)
}

/// The last player of Baku's top group, or 0. Round 1's starters fix it for good (C.04.7).
pub(crate) fn last_accelerated(state: &State, section: &Section) -> u32 {
    if !section.settings().baku {
        return 0;
    }
    if state.rounds_published(section.id) > 0 {
        return section.last_accelerated;
    }
    let starts = |player: &&v1::Player| !player.withdrawn && !player.byes.contains_key(&1);
    let starters: Vec<_> = state.records.players_of(section).filter(starts).collect();
    starters[..baku::group_a_size(starters.len())].last().map_or(0, |player| player.id)
}
