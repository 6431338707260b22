//! Matches of a published round that changed.

use flagfall_model::{Game, GameId, Records, Round, RoundId, TeamId, TeamMatch, convert, notation};
use flagfall_proto::v1::{MatchesSet, teams_change};
use flagfall_rules::Award;
use flagfall_text::{Message, message, plural};

use super::match_label;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, told};
use crate::state::State;

impl Handler for MatchesSet {
    fn subject(&self) -> Subject {
        Subject::Round(RoundId(self.round))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (id, revision) = (RoundId(self.round), stamp.revision);
        let before = what_counts(&state.records, id);
        let games = self.games.iter().cloned().map(Game::from).collect();
        state.replace_games(id, &GameId::all(&self.removed_games), games, revision)?;

        let round = state.records.rounds.get_mut(id)?;
        (round.revision, round.amendments) = (revision, round.amendments + u32::from(self.amends));
        let (section, play) = (round.section, &mut round.play_mut()?.teams);
        let is_replaced = |old: &TeamMatch| {
            self.removed_matches.contains(&old.number)
                || self.matches.iter().any(|new| new.number == old.number)
        };
        play.matches.retain(|old| !is_replaced(old));
        play.matches.extend(self.matches.iter().map(|new| TeamMatch { revision, ..new.into() }));
        play.matches.sort_by_key(|of| of.number);
        play.bye = self.bye.map_or(play.bye, TeamId::optional);
        play.line_ups_due_at_ms =
            self.line_ups_due_at_ms.map_or(play.line_ups_due_at_ms, convert::unless_zero);

        if what_counts(&state.records, id) != before {
            state.outdate_draft(section, revision)?;
        }
        state.seat_games();
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let records = &before.records;
        let round = records.rounds.get(RoundId(self.round)).filter(|round| round.is_published())?;
        let label = message!("{} round {}", records.section_name(round.section), round.number);
        let (mut parts, mut lined_up) = (Vec::new(), 0_usize);
        for new in self.matches.iter().map(TeamMatch::from) {
            match round.team_match(new.number) {
                Some(old)
                    if old.teams == new.teams
                        && !old.has_line_ups()
                        && new.has_line_ups()
                        && !new.is_forfeited() =>
                {
                    lined_up += 1
                }
                old => parts.push(message!(
                    "{}: {}",
                    match_label(before, round, &new),
                    difference(before, old, &new)
                )),
            }
        }
        if lined_up > 0 {
            let matches = plural!(lined_up, "1 match", "{lined_up} matches");
            parts.push(told!(
                tense,
                "Publish the line-ups of {label}: {matches}",
                "Published the line-ups of {label}: {matches}"
            ));
        }
        let gone = self.removed_matches.iter().filter_map(|&number| round.team_match(number));
        parts.extend(
            gone.map(|old| message!("{}: no longer paired", match_label(before, round, old))),
        );
        parts.extend(self.bye.map(|bye| match TeamId::optional(bye) {
            Some(team) => message!("{label}: {} has the bye", records.team_name(team)),
            None => message!("{label}: no team has the bye"),
        }));
        parts.extend(self.line_ups_due_at_ms.filter(|_| self.matches.is_empty()).map(|at_ms| {
            match at_ms {
                0 => message!("{label}: the line-ups have no deadline"),
                _ => message!(
                    "{label}: the line-ups are due at {}",
                    flagfall_reports::local_time(at_ms, "%Y-%m-%d %H:%M")
                ),
            }
        }));
        Some(Message::join(parts, "; "))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let records = &ledger.before.records;
        let round @ &Round { id, section, number, .. } = records.rounds.get(RoundId(self.round))?;
        let new: Vec<_> = self.matches.iter().map(TeamMatch::from).collect();
        for of in &new {
            for team in of.teams {
                ledger.uses(UndoKey::Squad(team));
                ledger.uses(UndoKey::LineUp(team, number));
            }
        }
        let play = &round.play()?.teams;
        ledger.uses(UndoKey::Round(section, number));
        for key in [
            UndoKey::SectionResults(section),
            UndoKey::RoundResults(section, number),
            UndoKey::RoundBoards(section, number),
        ] {
            ledger.sets(key);
        }
        let mut old = Self { round: self.round, amends: self.amends, ..Self::default() };
        // A deadline that went with the line-ups does not come back, or they would come out again.
        if self.line_ups_due_at_ms.is_some() {
            ledger.replaces(UndoKey::LineUpDeadline(id));
            old.line_ups_due_at_ms =
                self.matches.is_empty().then(|| play.line_ups_due_at_ms.unwrap_or(0));
        }
        if self.bye.is_some() || self.amends {
            ledger.replaces(UndoKey::TeamMatch(id, 0));
            old.bye = self.bye.map(|_| TeamId::or_zero(play.bye));
        }
        for number in new.iter().map(|of| of.number).chain(self.removed_matches.iter().copied()) {
            ledger.replaces(UndoKey::TeamMatch(id, number));
            match round.team_match(number) {
                Some(of) => old.matches.push(of.into()),
                None => old.removed_matches.push(number),
            }
        }
        for game in self
            .games
            .iter()
            .map(|game| game.id)
            .chain(self.removed_games.iter().copied())
            .map(GameId)
        {
            ledger.sets(UndoKey::Opponents(game));
            ledger.uses(UndoKey::GameResult(game));
            match records.games.get(game) {
                Some(game) => old.games.push(game.into()),
                None => old.removed_games.push(game.0),
            }
        }
        ledger.back(teams_change::Change::MatchesSet(old))
    }
}

/// The part of a round that standings and later pairings depend on.
fn what_counts(records: &Records, round: RoundId) -> Option<impl PartialEq + use<>> {
    let round = records.rounds.get(round)?;
    let counted = |of: &TeamMatch| {
        let boards = records.boards_of(round, of).into_iter();
        (
            of.teams,
            boards.filter_map(|it| Some((it.number, it.players, it.result()?))).collect::<Vec<_>>(),
        )
    };
    Some((round.team_bye(), round.team_matches().iter().map(counted).collect::<Vec<_>>()))
}

/// What became of a match, other than getting its line-ups.
fn difference(state: &State, old: Option<&TeamMatch>, new: &TeamMatch) -> Message {
    let names = |of: &TeamMatch| of.teams.map(|id| state.records.team_name(id));
    let Some(old) = old else { return message!("a new match") };
    if old.teams != new.teams {
        let [first, second] = names(old);
        return message!("was {first} - {second}");
    }
    let is_forfeited_alike = |of: &TeamMatch| {
        of.is_forfeited() && of.boards.iter().all(|it| it.scored == of.boards[0].scored)
    };
    if is_forfeited_alike(new)
        && !(is_forfeited_alike(old) && new.boards[0].scored == old.boards[0].scored)
    {
        return match new.boards[0].scored {
            Some(Award::WhiteByForfeit) => message!("forfeited by {}", names(new)[1]),
            Some(Award::BlackByForfeit) => message!("forfeited by {}", names(new)[0]),
            _ => message!("forfeited by both"),
        };
    }
    if !new.has_line_ups() {
        return match (new.first_table, new.date) {
            (None, None) => message!("postponed"),
            (None, Some(day)) => message!("postponed to {day}"),
            (Some(table), Some(day)) if old.is_postponed() => {
                message!("from table {table} on {day}")
            }
            (Some(_), _) => message!("waits for its line-ups"),
        };
    }
    let name = |seat| match seat {
        Some(player) => Message::from(state.records.name(player).to_owned()),
        None => message!("nobody"),
    };
    let mut parts = Vec::new();
    for ((was, is), board) in old.boards.iter().zip(&new.boards).zip(1..) {
        let seats = was.players.into_iter().zip(is.players).filter(|(was, is)| was != is);
        parts.extend(
            seats.map(|(was, is)| message!("board {board} {} (was {})", name(is), name(was))),
        );
        parts.extend((was.scored != is.scored).then(|| match is.scored {
            Some(_) => message!("board {board} counts as {}", notation(is.scored)),
            None => message!("board {board} counts as played again"),
        }));
    }
    Message::join(parts, ", ")
}
