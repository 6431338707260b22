//! The part of the crosstable that counts for the standings.

use crate::{Bye, Entry, Outcome, PlayerIndex, Score, System, Tournament};

#[derive(Clone)]
pub(super) struct Sheet<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) rounds: usize,
    /// Players who left a round robin too early for their games to count.
    pub(super) annulled: Vec<PlayerIndex>,
    /// Player by player, `rounds` each.
    entries: Vec<Entry>,
    points: Vec<Score>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        tournament: &'a Tournament,
        rounds: usize,
        withdrawn: &[PlayerIndex],
    ) -> Self {
        let rounds = rounds.min(tournament.paired_rounds());
        let withdrawn = if tournament.system.is_round_robin() { withdrawn } else { &[] };
        let annulled: Vec<_> = (tournament.indices())
            .filter(|player| withdrawn.contains(player) && left_early(tournament, *player))
            .collect();
        let counted = |player: PlayerIndex, entry: Entry| {
            let involves = |list: &[PlayerIndex]| {
                list.contains(&player) || entry.opponent().is_some_and(|o| list.contains(&o))
            };
            match entry {
                _ if involves(&annulled) => Entry::Bye(Bye::Zero),
                Entry::Pending { opponent, colour } if involves(withdrawn) => Entry::Forfeit {
                    opponent,
                    colour: Some(colour),
                    won: !withdrawn.contains(&player),
                },
                _ => entry,
            }
        };
        let mut entries = Vec::with_capacity(rounds * tournament.players.len());
        for player in tournament.indices() {
            let line = &tournament[player];
            entries.extend((1..=rounds).map(|round| counted(player, line.entry(round))));
        }
        Self { tournament, rounds, annulled, entries, points: Vec::new() }.totalled()
    }

    fn totalled(mut self) -> Self {
        let total = |player| {
            let earned: Score = self.entries(player).map(|(_, entry)| self.earned(entry)).sum();
            earned + self.tournament.adjustment(player, self.rounds)
        };
        self.points = self.tournament.indices().map(total).collect();
        self
    }

    /// The sheet as Fore Buchholz sees it: every pairing of the last round a played draw.
    pub(super) fn with_last_round_drawn(&self) -> Self {
        let mut sheet = self.clone();
        let lines = sheet.entries.chunks_mut(self.rounds.max(1));
        let games = self.tournament.games_a_pairing();
        let last_entries = lines.flat_map(|line| line.iter_mut().rev().take(games));
        for entry in last_entries {
            if let Some(opponent) = entry.opponent() {
                let colour = entry.colour().unwrap_or(crate::Colour::White);
                *entry = Entry::Played { opponent, colour, outcome: Outcome::Draw, rated: true };
            }
        }
        sheet.totalled()
    }

    /// A player's entries, each with its round.
    pub(super) fn entries(
        &self,
        player: PlayerIndex,
    ) -> impl DoubleEndedIterator<Item = (usize, Entry)> + '_ {
        let line = &self.entries[player.0 * self.rounds..][..self.rounds];
        line.iter().enumerate().map(|(index, &entry)| (index + 1, entry))
    }

    pub(super) fn points(&self, player: PlayerIndex) -> Score {
        self.points[player.0]
    }

    pub(super) fn earned(&self, entry: Entry) -> Score {
        self.tournament.scoring.points(entry)
    }

    pub(super) fn is_round_robin(&self) -> bool {
        self.tournament.system.is_round_robin()
    }
}

/// Whether a player finished under half of a round robin's games.
fn left_early(tournament: &Tournament, player: PlayerIndex) -> bool {
    let cycles = if tournament.system == System::RoundRobin { 1 } else { 2 };
    let entries = tournament[player].rounds.iter();
    let finished = entries.filter(|entry| matches!(entry, Entry::Played { .. })).count();
    2 * finished < cycles * (tournament.players.len() - 1)
}
