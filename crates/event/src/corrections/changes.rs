//! Check-in, corrections and changes to published rounds: applying them, and putting them in words.

use flagfall_pairing::Score;
use flagfall_proto::v1::day_change::Change;
use flagfall_proto::v1::{DayChange, Game, GameResult, Player, RoundAmended};

use crate::dispatch::apply::Stamp;
use crate::history::wording::{Tense, game_label};
use crate::state::State;

impl State {
    pub fn apply_day(&mut self, change: &DayChange, stamp: &Stamp) -> Option<()> {
        let records = &mut self.records;
        match change.change.as_ref()? {
            Change::CheckInSet(set) => {
                self.edit_player(set.player, stamp)?.checked_in = set.present
            }
            Change::PointsAdjusted(set) => {
                let adjustments = &mut self.edit_player(set.player, stamp)?.adjustments;
                match set.points {
                    0 => adjustments.remove(&set.round),
                    points => adjustments.insert(set.round, points),
                };
            }
            Change::SecondEntered(entry) => {
                let game = records.games.get_mut(entry.game)?;
                (game.second_result, game.second_by) = (entry.result, stamp.actor.to_owned());
            }
            Change::RatingResultSet(set) => {
                let game = records.games.get_mut(set.game)?;
                (game.rating_result, game.rating_unrated) = (set.result, set.unrated);
                (game.revision, game.entered_by) = (stamp.revision, stamp.actor.to_owned());
            }
            Change::ForfeitedByLeaving(game) => {
                records.games.get_mut(*game)?.forfeited_by_leaving = true
            }
            Change::RoundAmended(amended) => self.amend_round(amended, stamp)?,
            Change::GameMoved(moved) => {
                let game = records.games.get_mut(moved.game)?;
                (game.table, game.postponed) = (moved.table, moved.table == 0);
                (game.date, game.seated_revision) = (moved.date.clone(), stamp.revision);
                self.seat_games();
            }
            Change::PlayerRestored(player) => {
                records.players.put(Player { revision: stamp.revision, ..player.clone() })
            }
            Change::CheckInKept(section) => {
                records.sections.get_mut(*section)?.keeps_check_in = true
            }
            Change::Undone(_) | Change::Noted(_) => {}
        }
        Some(())
    }

    pub fn seat_games(&mut self) {
        self.seating = self.records.seating().into_iter().collect();
    }

    /// A double round's table goes to the second game once the first has a result, and back.
    pub fn change_legs(&mut self, game: u32) -> Option<()> {
        let first = self.records.games.get(game).filter(|game| game.leg == 1)?;
        let second = self.records.other_leg(first)?;
        let seated = self.seating.get_mut(&first.table)?;
        if [first.id, second.id].contains(seated) {
            *seated = if first.is_finished() { second.id } else { first.id };
        }
        Some(())
    }

    fn amend_round(&mut self, amended: &RoundAmended, stamp: &Stamp) -> Option<()> {
        let mut ids = self.records.rounds.get(amended.round)?.games.clone();
        for &game in &amended.removed {
            self.remove_game(game);
        }
        let records = &mut self.records;
        for game in &amended.games {
            self.last_ids.game = self.last_ids.game.max(game.id);
            let before = records.games.get(game.id).filter(|old| old.table == game.table);
            let seated_revision = before.map_or(stamp.revision, |old| old.seated_revision);
            records.games.put(Game { revision: stamp.revision, seated_revision, ..game.clone() });
            self.touched_games.push(game.id);
            ids.push(game.id);
        }
        ids.retain(|id| !amended.removed.contains(id));
        ids.sort_by_key(|&id| records.games.get(id).map(|game| (game.board, game.leg)));
        ids.dedup();
        let round = records.rounds.get_mut(amended.round)?;
        (round.games, round.bye, round.revision) = (ids, amended.bye, stamp.revision);
        if !amended.as_played {
            round.amendments += 1;
            round.to_tell.clone_from(&amended.to_tell);
        }
        let section = round.section;
        self.outdate_draft(section, stamp)?;
        self.seat_games();
        Some(())
    }
}

pub fn line(before: &State, change: &DayChange, tense: Tense) -> Option<String> {
    let records = &before.records;
    Some(match change.change.as_ref()? {
        Change::CheckInSet(set) if set.present => {
            format!(
                "{} in {}",
                tense.of("Check", "Checked"),
                records.players.get(set.player)?.details().name
            )
        }
        Change::CheckInSet(set) => format!("{} is no longer checked in", records.name(set.player)),
        Change::PointsAdjusted(set) => {
            let player = records.players.get(set.player)?;
            let old = player.adjustments.get(&set.round).copied().unwrap_or(0);
            let [new, old] = [set.points, old].map(Score::from_hundredths);
            let name = &player.details().name;
            format!("{name}: points added in round {}: {new} (was {old})", set.round)
        }
        Change::SecondEntered(entry) => {
            let game = records.games.get(entry.game)?;
            let verdict = match (entry.result(), game.as_rated().0) {
                (GameResult::Unspecified, _) => "cleared".to_owned(),
                (second, first) if second == first => format!("{second} agrees"),
                (second, first) => format!("{second} DIFFERS from {first}"),
            };
            format!("{}: second entry {verdict}", game_label(before, game))
        }
        Change::RatingResultSet(set) => {
            let game = records.games.get(set.game)?;
            let (label, kept) = (game_label(before, game), game.result());
            match set.result() {
                GameResult::Unspecified => format!("{label}: {kept} in the rating report again"),
                new => format!(
                    "{label}: {new}{} in the rating report only; standings and pairings keep {kept}",
                    if set.unrated { ", unrated," } else { "" }
                ),
            }
        }
        Change::RoundAmended(amended) => amended_line(before, amended)?,
        Change::GameMoved(moved) => {
            let label = game_label(before, records.games.get(moved.game)?);
            match (moved.table, moved.date.as_str()) {
                (0, "") => format!("{label}: postponed"),
                (0, date) => format!("{label}: postponed to {date}"),
                (table, "") => format!("{label}: at table {table}"),
                (table, date) => format!("{label}: at table {table} on {date}"),
            }
        }
        Change::PlayerRestored(player) => {
            format!("{} {} again", tense.of("Enter", "Entered"), player.details().name)
        }
        Change::Undone(revision) => format!("{} revision {revision}", tense.of("Undo", "Undid")),
        Change::ForfeitedByLeaving(_) | Change::CheckInKept(_) | Change::Noted(_) => return None,
    })
}

fn amended_line(before: &State, amended: &RoundAmended) -> Option<String> {
    let records = &before.records;
    let round = records.rounds.get(amended.round)?;
    let players = |game: &Game| {
        let result = if game.is_finished() { format!(" {}", game.result()) } else { String::new() };
        format!("{} - {}{result}", records.name(game.white), records.name(game.black))
    };
    let new = || amended.games.iter().filter(|game| game.leg != 2);
    let old = |board| records.games_of(round).find(|game| game.board == board);
    let mut parts: Vec<_> = new()
        .map(|game| {
            let added = if game.revision == 0 { "new" } else { "restored" };
            let was = old(game.board).map_or(added.into(), |old| format!("was {}", players(old)));
            format!("board {} {} ({was})", game.board, players(game))
        })
        .collect();
    let removed = amended.removed.iter().filter_map(|&id| records.games.get(id));
    let gone = removed.filter(|old| old.leg != 2 && new().all(|game| game.board != old.board));
    parts.extend(gone.map(|old| format!("no board {} (was {})", old.board, players(old))));
    let bye = |id| if id == 0 { "nobody" } else { records.name(id) };
    parts.extend(
        (amended.bye != round.bye)
            .then(|| format!("bye {} (was {})", bye(amended.bye), bye(round.bye))),
    );
    let what = match amended.as_played {
        true => "as played".to_owned(),
        false => format!("revision {} of the pairing", round.amendments + 2),
    };
    let section = &records.sections.get(round.section)?.settings().name;
    Some(format!("{section} round {}, {what}: {}", round.number, parts.join("; ")))
}
