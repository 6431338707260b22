//! Games that a hall which has taken over does not have.
//!
//! Such a game's reports stay under an id that no hall gives out, so they land in no game. The
//! device plays on undisturbed. Once the hall seats the same players at the table in the same
//! round, the reports are sent again under that game's id.

use flagfall_proto::v1::{Assignment, LastHeard, Report, Welcome};

use super::Outbox;
use crate::link::packed::PackedReports;

/// Set in the id of a lost game.
const LOST: u32 = 1 << 31;
/// Set in the id that a device is given for a game whose own id it knows for another.
const SECOND: u32 = 1 << 30;

fn is_lost(game: u32) -> bool {
    game & LOST != 0
}

fn is_same_pairing(one: &Assignment, other: &Assignment) -> bool {
    let names = |it: &Assignment| [&it.white, &it.black].map(|seat| Some(seat.clone()?.name));
    one.round == other.round && names(one) == names(other)
}

impl Outbox {
    pub(in crate::link) fn last_heard(&self) -> LastHeard {
        let games = self.head.games.iter().filter(|it| !is_lost(it.game)).cloned().collect();
        LastHeard { epoch: self.head.epoch, table: self.assignment().table, games }
    }

    /// Call it before [`Self::resume`]. A game that the same hall has retracted is not lost.
    pub(in crate::link) fn note_lost_games(&mut self, welcome: &Welcome) {
        let next = welcome.next_number.max(1).saturating_add(self.head.before_log);
        let has_gone_back = welcome.epoch != self.head.epoch || next < self.due.serial;
        let lost = &welcome.unknown_games;
        if lost.is_empty() || !has_gone_back {
            return;
        }
        let reports: Vec<_> = self.kept().collect();
        let (due, first) = (self.due.serial, self.kept.first().serial);
        self.kept = PackedReports::starting_at(first);
        let first = self.kept.first();
        (self.game, self.game_began, self.last_game_began) = (0, first, first);
        for report in reports {
            let game = if lost.contains(&report.game) { report.game | LOST } else { report.game };
            self.keep(&Report { game, ..report });
        }
        self.due = self.kept.find(due, first);
        lost.iter().for_each(|&game| self.rename(game, game | LOST));
        self.store_all();
    }

    pub(super) fn has_lost_game(&self) -> bool {
        self.head.games.iter().any(|it| is_lost(it.game))
    }

    /// Returns `false` if it is a lost game that had begun, and the hall has yet to start its round.
    pub(super) fn take_up_lost_game(&mut self, new: &Assignment) -> bool {
        let mut games = self.head.games.iter();
        let Some(old) = games.find(|old| is_lost(old.game) && is_same_pairing(old, new)) else {
            return true;
        };
        if old.started && !new.started {
            return false;
        }
        let lost = old.game;
        let reports: Vec<_> = self.kept().filter(|report| report.game == lost).collect();
        for report in reports {
            self.keep(&Report { game: new.game, ..report });
        }
        self.rename(lost, new.game);
        self.store_all();
        true
    }

    /// Whether the device is in a lost game, and the hall has only come as far as an earlier one.
    pub(super) fn waits_for_its_game(&self, new: &Assignment) -> bool {
        let Some(own) = self.head.assignment.as_ref().filter(|it| is_lost(it.game) && it.started)
        else {
            return false;
        };
        let was_played_before = self.head.games.iter().any(|it| it.game == new.game)
            || (new.round < own.round && new.reports_held > 0);
        new.game == 0 || new.finished || was_played_before
    }

    /// A device takes a new id for a new game, so it keeps the one that it has.
    pub(super) fn id_for_the_device(&mut self, game: u32) -> u32 {
        if let Some((&known, _)) = self.aliases.iter().find(|(_, id)| **id == game) {
            return known;
        } else if !self.aliases.contains_key(&game) {
            return game;
        }
        self.aliases.insert(game | SECOND, game);
        game | SECOND
    }

    fn rename(&mut self, old: u32, new: u32) {
        let heard = self.head.games.iter_mut().chain(&mut self.head.assignment);
        heard.filter(|it| it.game == old).for_each(|it| it.game = new);
        let known = self.id_for_the_device(old);
        self.aliases.insert(known, new);
    }
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::Seat;

    use super::*;

    fn game(game: u32, round: u32, black: &str) -> Assignment {
        let seat = |name: &str| Some(Seat { name: name.into(), ..Seat::default() });
        let (white, black) = (seat("Rookery, Ada"), seat(black));
        Assignment { table: 1, game, round, white, black, started: true, ..Assignment::default() }
    }

    /// The time of a report is what it is known by.
    fn play(outbox: &mut Outbox, game: u32, times: &[u64]) {
        for &device_time_ms in times {
            outbox.record(Report { game, device_time_ms, ..Report::default() });
        }
    }

    /// Sends all that is due, and returns the games and times of what could land in a game.
    fn deliver(outbox: &mut Outbox) -> Vec<(u32, u64)> {
        let batch = outbox.batch();
        batch.last().inspect(|last| outbox.acknowledge(last.number));
        let landing = batch.iter().filter(|it| !is_lost(it.game));
        landing.map(|it| (it.game, it.device_time_ms)).collect()
    }

    /// Plays games 1 and 5, and then meets a hall that has neither their reports nor these games.
    fn restore_without(outbox: &mut Outbox, unknown_games: &[u32]) {
        outbox.resume(1, 1);
        outbox.assign(&game(1, 1, "Tempo, Cem"));
        play(outbox, 1, &[10]);
        outbox.assign(&game(5, 2, "Gambit, Dana"));
        play(outbox, 5, &[20, 21]);
        deliver(outbox);
        let unknown_games = unknown_games.to_vec();
        outbox.note_lost_games(&Welcome { next_number: 1, epoch: 9, unknown_games });
        outbox.resume(1, 9);
    }

    #[test]
    fn a_round_that_is_published_again_gets_every_report_once() {
        let mut outbox = Outbox::new();
        restore_without(&mut outbox, &[5]);
        assert_eq!(outbox.assign(&game(1, 1, "Tempo, Cem")), None);
        play(&mut outbox, 5, &[22]);
        assert_eq!(deliver(&mut outbox), [(1, 10)]);

        let again = game(105, 2, "Gambit, Dana");
        assert_eq!(outbox.assign(&Assignment { started: false, ..again.clone() }), None);
        for _ in 0..2 {
            assert_eq!(outbox.assign(&again).unwrap().game, 5, "the device plays on");
        }
        play(&mut outbox, 5, &[23]);
        assert_eq!(deliver(&mut outbox), [(105, 20), (105, 21), (105, 22), (105, 23)]);
    }

    #[test]
    fn two_lost_rounds_come_back_in_turn_and_through_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Outbox::open(&folder.path().join("board")).unwrap();
        let mut outbox = open();
        restore_without(&mut outbox, &[1, 5]);
        assert_eq!(outbox.assign(&game(101, 1, "Tempo, Cem")), None);
        assert_eq!(deliver(&mut outbox), [(101, 10)]);
        play(&mut outbox, 5, &[22]);
        deliver(&mut outbox);
        drop(outbox);

        let mut outbox = open();
        let own = outbox.assignment().game;
        assert_eq!(outbox.assign(&game(105, 2, "Gambit, Dana")).unwrap().game, own);
        assert_eq!(deliver(&mut outbox), [(105, 20), (105, 21), (105, 22)]);
    }

    #[test]
    fn other_players_under_the_same_id_get_a_new_game_and_none_of_the_old_reports() {
        let mut outbox = Outbox::new();
        restore_without(&mut outbox, &[5]);
        let told = outbox.assign(&game(5, 2, "Luft, Søren")).unwrap().game;
        assert_ne!(told, 5);
        play(&mut outbox, 5, &[22]);
        play(&mut outbox, told, &[30]);
        assert_eq!(deliver(&mut outbox), [(1, 10), (5, 30)]);
    }

    #[test]
    fn a_game_that_its_own_hall_has_retracted_is_not_brought_back() {
        let mut outbox = Outbox::new();
        restore_without(&mut outbox, &[]);
        deliver(&mut outbox);
        outbox.note_lost_games(&Welcome { next_number: 4, epoch: 9, unknown_games: vec![5] });
        assert_eq!(outbox.assign(&game(6, 2, "Gambit, Dana")).unwrap().game, 6);
        assert_eq!(deliver(&mut outbox), []);
    }
}
