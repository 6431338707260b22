//! A team event in figures, for the chief arbiter's report and the statistics.

use flagfall_pairing::teams::{RankKey, TeamMatch, TeamSystem};
use flagfall_pairing::{Colour, Outcome};
use flagfall_text::{Cell, Table};

use super::TeamSheets;
use super::words::{Seat, halves};
use crate::Sheet;
use crate::sheet::Block;
use crate::sheets::report::{PLACES_NAMED, Summary};
use crate::sheets::statistics::{Ending, results_by};

impl TeamSheets<'_> {
    pub(super) fn summary(&self) -> Summary {
        let (event, standings) = (self.event, self.standings_after(None));
        let system = match event.system {
            TeamSystem::Swiss(_) => "Swiss, FIDE Team system".to_owned(),
            TeamSystem::Olympiad(RankKey::Number) => "Swiss, the Olympiad's rules".into(),
            TeamSystem::Olympiad(_) => "Swiss, the Olympiad's rules with another rank order".into(),
            TeamSystem::RoundRobin { cycles: 1, .. } => "Team round robin".into(),
            TeamSystem::RoundRobin { cycles, .. } => format!("Team round robin in {cycles} cycles"),
            TeamSystem::Scheveningen { .. } => "Scheveningen".into(),
            TeamSystem::Fixtures => "Team league with fixtures of its own".into(),
        };
        let placed =
            standings.rows().iter().filter(|row| row.rank <= PLACES_NAMED && !row.annulled);
        let winners = placed.filter(|_| standings.rounds() > 0).map(|row| {
            let [matches, games] = [row.points.matches, row.points.games].map(halves);
            format!("{}. {}, {matches} MP and {games} GP", row.rank, event[row.team].name)
        });
        let [win, draw, loss] =
            [event.scoring.win, event.scoring.draw, event.scoring.loss].map(halves);
        let colours: String =
            event.colours.iter().map(|&it| if it == Colour::White { 'W' } else { 'B' }).collect();
        let [played, _, drawn, _, forfeited] =
            self.match_counts(event.rounds.iter().flat_map(|it| &it.matches));
        Summary {
            system,
            is_accelerated: !event.acceleration.is_empty(),
            tie_breaks: standings.columns().iter().map(ToString::to_string).collect(),
            winners: winners.collect(),
            more_rules: vec![
                (
                    "Teams",
                    format!("{}, ranked by {}", event.teams.len(), standings.primary().name()),
                ),
                ("Boards", format!("{}; the first-named team has {colours}", event.boards())),
                ("Match points", format!("{win}, {draw}, {loss}")),
            ],
            more_outcomes: vec![(
                "Matches",
                format!("{played} played, {drawn} of them drawn; {forfeited} forfeited"),
            )],
        }
    }

    /// Of the complete matches: played, won by the first-named team, drawn, won by the other, forfeited.
    fn match_counts<'b>(&self, matches: impl IntoIterator<Item = &'b TeamMatch>) -> [usize; 5] {
        let [mut played, mut first, mut drawn, mut second, mut forfeited] = [0; 5];
        for of in matches {
            match self.event.outcomes(of) {
                None => continue,
                Some(_) if !of.is_played() => forfeited += 1,
                Some([Outcome::Win, _]) => first += 1,
                Some([_, Outcome::Win]) => second += 1,
                Some([Outcome::Draw, Outcome::Draw]) => drawn += 1,
                Some(_) => {}
            }
            played += usize::from(of.is_played());
        }
        [played, first, drawn, second, forfeited]
    }

    pub(super) fn statistics(&self) -> Sheet {
        let columns = "round=Round,matches=Matches played,first_wins=First-named wins,draws=Draws,\
                       second_wins=Second-named wins,forfeits=Forfeits";
        let mut matches = Table::labelled(columns.split(','));
        for (number, round) in (1..).zip(&self.event.rounds) {
            matches.push(
                [Cell::number(number)]
                    .into_iter()
                    .chain(self.match_counts(&round.matches).map(Cell::number)),
            );
        }
        let all = self.match_counts(self.event.rounds.iter().flat_map(|round| &round.matches));
        matches.push([Cell::code("All")].into_iter().chain(all.map(Cell::number)));

        let parts = |count: usize| -> Vec<_> {
            (1..=count).map(|number| (Cell::number(number), Vec::new())).collect()
        };
        let (mut rounds, mut boards) = (parts(self.event.rounds.len()), parts(self.event.boards()));
        let paired = self.rounds(None).flat_map(|round| self.data.matches_of(round));
        for seat in paired.flat_map(|within| Seat::all(&within)).filter(|seat| seat.side == 0) {
            // A board with an empty seat has a result, and no game.
            let ending =
                self.as_played(&seat).map_or(seat.result().map(|_| Ending::Forfeit), Ending::of);
            rounds[seat.within.round - 1].1.extend(ending);
            if let Some((_, games)) = boards.get_mut(seat.board) {
                games.extend(ending);
            }
        }
        let tables = [
            ("Matches by round", matches),
            ("Games by board", results_by("board=Board", boards)),
            ("Games by round", results_by("round=Round", rounds)),
            ("The field", self.builder.federations()),
        ];
        let blocks =
            tables.map(|(heading, table)| [Block::Heading(heading.into()), Block::Table(table)]);
        Sheet { blocks: blocks.concat(), ..Sheet::new("Statistics") }
    }
}
