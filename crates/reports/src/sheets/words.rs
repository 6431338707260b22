//! Players and results as paper shows them.

use std::fmt::Display;

use flagfall_formats::trf::NationalRecord;
use flagfall_pairing::{BirthDate, Bye, Entry, Outcome, Player, PlayerIndex, Score};
use flagfall_text::{Cell, points_text};

use super::SheetBuilder;
use crate::{Board, Error, heading};

/// Why somebody who joined a club later has no game.
pub(super) const NOT_YET: &str = "not yet a member";

pub(super) fn text(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn title(player: &Player) -> Cell {
    player.title.map_or(Cell::Empty, Cell::code)
}

pub(super) fn table(board: &Board) -> Cell {
    table_number(board.table)
}

pub(super) fn table_number(table: u32) -> Cell {
    if table == 0 { Cell::code("postponed") } else { Cell::number(table) }
}

/// From White's entry and Black's. It is empty while the game goes on. The dash keeps a
/// spreadsheet from seeing a date.
pub(super) fn result_of(entries: [Entry; 2]) -> String {
    match entries {
        [Entry::Pending { .. }, _] => String::new(),
        [white @ Entry::Forfeit { .. }, black] => format!("({}/{})", mark(white), mark(black)),
        [white, black] => format!("{}–{}", mark(white), mark(black)),
    }
}

/// `IM Rookery, Ada`.
pub(super) fn titled(player: &Player) -> String {
    format!("{} {}", text(player.title), player.name).trim_start().to_owned()
}

/// The values that are known, each after its label, on one line.
pub(super) fn known_facts(facts: &[(&str, String)]) -> String {
    let known = facts.iter().filter(|(_, value)| !value.is_empty());
    known.map(|(label, value)| format!("{label}{value}")).collect::<Vec<_>>().join(" · ")
}

/// One player's side of a result, as a crosstable has it.
pub(super) fn mark(entry: Entry) -> &'static str {
    match entry {
        Entry::Played { outcome: Outcome::Win, .. } => "1",
        Entry::Played { outcome: Outcome::Draw, .. } => "½",
        Entry::Played { outcome: Outcome::Loss, .. } => "0",
        Entry::Forfeit { won: true, .. } => "+",
        Entry::Forfeit { won: false, .. } => "−",
        Entry::Pending { .. } => "*",
        Entry::Bye(Bye::Pairing) => "bye",
        Entry::Bye(Bye::Full) => "F",
        Entry::Bye(Bye::Half) => "H",
        _ => "Z",
    }
}

impl SheetBuilder<'_> {
    /// The start number and the name.
    pub(super) fn who(&self, player: PlayerIndex) -> [Cell; 2] {
        let player = &self.tournament[player];
        [Cell::number(player.start_number), Cell::text(&player.name)]
    }

    /// Accents and case make no difference to the order.
    pub(super) fn by_name(&self) -> Vec<PlayerIndex> {
        let mut players: Vec<_> = self.tournament.indices().collect();
        let key = |name: &str| deunicode::deunicode(name).to_lowercase().replace(',', " ");
        players.sort_by_cached_key(|&player| key(&self.tournament[player].name));
        players
    }

    pub(super) fn national_record(&self, player: PlayerIndex) -> Option<&NationalRecord> {
        self.data.trf.national.iter().find(|record| record.player == player)
    }

    /// Why a player has no opponent in a round, if so.
    pub(super) fn absence(&self, player: PlayerIndex, round: usize) -> Option<&'static str> {
        let Entry::Bye(bye) = self.tournament[player].entry(round) else { return None };
        let plays_later =
            || self.tournament[player].rounds.iter().skip(round).any(|entry| entry.was_paired());
        Some(match bye {
            Bye::Pairing if self.is_ladder() => "left over",
            Bye::Pairing => "bye",
            Bye::Full => "full-point bye",
            Bye::Half => "half-point bye",
            Bye::Zero if self.tournament.system.is_round_robin() => "free",
            Bye::Zero if self.data.standings.withdrawn.contains(&player) && !plays_later() => {
                "withdrawn"
            }
            _ if self.is_club_night() => self.excuse(player, round).unwrap_or(NOT_YET),
            _ => "not paired",
        })
    }

    /// As [`mark`], but `P` for a game that is postponed.
    pub(super) fn mark_in(&self, round: usize, entry: Entry) -> &'static str {
        let Entry::Pending { opponent, .. } = entry else { return mark(entry) };
        let mut boards = self.data.boards.get(&round).into_iter().flatten();
        let board = boards.find(|board| [board.pair.white, board.pair.black].contains(&opponent));
        if board.is_some_and(|board| board.table == 0) { "P" } else { mark(entry) }
    }

    /// Empty while the game goes on.
    pub(super) fn result(&self, round: usize, board: &Board) -> String {
        result_of(
            [board.pair.white, board.pair.black].map(|side| self.tournament[side].entry(round)),
        )
    }

    /// The result of a pairing. For a double round, it is the score over the games so far.
    pub(super) fn match_result(&self, round: usize, board: &Board) -> String {
        if !self.tournament.double_rounds {
            return self.result(round, board);
        }
        let is_over = |&leg: &usize| {
            leg <= self.tournament.paired_rounds() && !self.result(leg, board).is_empty()
        };
        let legs: Vec<_> = self.legs(round).filter(is_over).collect();
        let [white, black] = [board.pair.white, board.pair.black].map(|side| {
            let entries = legs.iter().map(|&leg| self.tournament[side].entry(leg));
            entries.map(|entry| self.tournament.scoring.points(entry)).sum::<Score>()
        });
        let halves = |points: Score| match points.hundredths() {
            halves if halves % 50 == 0 => points_text(halves),
            _ => points.to_string(),
        };
        match legs.len() {
            0 => String::new(),
            1 => format!("{}–{} so far", halves(white), halves(black)),
            _ => format!("{}–{}", halves(white), halves(black)),
        }
    }

    pub(super) fn round_cell(&self, round: usize) -> Cell {
        match self.tournament.double_rounds {
            true => Cell::code(self.round_name(round)),
            false => Cell::number(round),
        }
    }

    pub(super) fn board(&self, round: usize, number: u32) -> Result<Board, Error> {
        let boards = self.data.boards_of(round);
        let count = boards.len();
        boards.into_iter().find(|board| board.number == number).ok_or_else(|| {
            Error(match self.teams() {
                Some(teams) => {
                    format!("round {round} has no game on board {}", teams.board_label(number))
                }
                None => format!("round {round} has no board {number}: its boards are 1 to {count}"),
            })
        })
    }

    /// The day that a round was played on, or is planned for.
    pub(super) fn round_date(&self, round: usize) -> String {
        let played = self.data.trf.info.day_of(round).map(|day| BirthDate::from(day).to_string());
        let planned = self
            .data
            .schedule
            .get(self.round_of(round) - 1)
            .and_then(|start| start.split(' ').next());
        played.unwrap_or_else(|| text(planned))
    }

    pub(super) fn chief(&self) -> String {
        format!("Chief arbiter {}", self.data.trf.info.chief_arbiter).trim_end().to_owned()
    }

    /// The event, its place and its days.
    pub(super) fn event_facts(&self) -> [(&'static str, String); 6] {
        let info = &self.data.trf.info;
        let control = [&info.time_control, &info.time_control_code];
        [
            ("Event", info.name.clone()),
            ("Place", info.city.clone()),
            ("Host federation", info.federation.clone()),
            ("First day", heading::day(&info.start_date)),
            ("Last day", heading::day(&info.end_date)),
            ("Time control", text(control.into_iter().find(|text| !text.is_empty()))),
        ]
    }
}
