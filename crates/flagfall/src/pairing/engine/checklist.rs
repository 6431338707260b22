//! `-l`: each player's score, colours, floats and opponents, in tab-separated columns.

use flagfall_pairing::System;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use flagfall_pairing::checklist::{self, Card};
use flagfall_pairing::{Colour, Entry, RoundPairing, Strength, Tournament};

use super::request::Request;
use crate::exit;

pub(super) struct Checklist<'a> {
    /// `None` unless one was asked for.
    path: Option<PathBuf>,
    source: &'a Path,
    text: String,
}

impl<'a> Checklist<'a> {
    pub(super) fn new(request: &Request, source: &'a Path) -> Self {
        let path = request.checklist.as_ref().map(|named| match named {
            Some(path) => request.place(path, Some(source)),
            None => source.with_extension("list"),
        });
        Self { path, source, text: String::new() }
    }

    /// Adds a round that is already in the crosstable, under a heading.
    pub(super) fn add_past(&mut self, tournament: &Tournament, round: usize) {
        if self.path.is_some() {
            self.text += &format!("Round #{round}\n");
            self.add(tournament, round, flagfall_pairing::pair(tournament, round).ok().as_ref());
        }
    }

    pub(super) fn add(
        &mut self,
        tournament: &Tournament,
        round: usize,
        pairing: Option<&RoundPairing>,
    ) {
        let Some(Ok(cards)) = self.path.as_ref().map(|_| checklist::cards(tournament, round))
        else {
            return;
        };
        let dashes = "-".repeat(round);
        let own = match tournament.system_in(round) {
            System::Dubov => ["ARO", "Up"],
            System::Burstein => ["BH", "SB"],
            _ => ["C14", "C16"],
        };
        let fixed =
            ["ID", "Pts", &dashes, "Pref", "C2", own[0], own[1], "Cur", ""].map(String::from);
        let header: Vec<_> = fixed.into_iter().chain((1..round).map(|r| format!("R{r}"))).collect();
        let boards = current_boards(tournament, pairing);
        let rows: Vec<_> =
            cards.iter().map(|card| row(tournament, round, card, &boards[card.player.0])).collect();
        let width = |column: usize| rows.iter().chain([&header]).map(|row| row[column].len()).max();
        let widths: Vec<_> = (0..header.len()).filter_map(width).collect();
        let line = |row: &[String]| {
            let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}\t"));
            cells.collect::<String>() + "\n"
        };
        self.text += &format!("\n{}", line(&header));
        for score_group in rows.chunk_by(|a, b| a[1] == b[1]) {
            self.text.push('\n');
            self.text.extend(score_group.iter().map(|row| line(row)));
        }
        self.text += "\n\n";
    }

    /// A checklist that cannot be written is reported, and does not change the exit code.
    pub(super) fn save(self) {
        if let Some(path) = &self.path {
            exit::finish(super::save(path, &self.text, Some(self.source)));
        }
    }
}

/// For each player, the opponent and their own colour, like `(18W)`.
fn current_boards(tournament: &Tournament, pairing: Option<&RoundPairing>) -> Vec<String> {
    let without_board = if pairing.is_some() { "(bye)" } else { "" };
    let mut boards = vec![without_board.to_owned(); tournament.players.len()];
    for pair in pairing.iter().flat_map(|pairing| &pairing.pairs) {
        boards[pair.white.0] = format!("({}W)", tournament[pair.black].start_number);
        boards[pair.black.0] = format!("({}B)", tournament[pair.white].start_number);
    }
    boards
}

fn row(tournament: &Tournament, round: usize, card: &Card, board: &str) -> Vec<String> {
    let letter = |colour: Colour| if colour == Colour::White { 'W' } else { 'B' };
    let preference = match card.preference.map(|wish| (wish.strength, letter(wish.colour))) {
        Some((Strength::Absolute, letter)) => format!("{letter} "),
        Some((Strength::Strong, letter)) => format!("({letter})"),
        Some((Strength::Mild, letter)) => format!("{} ", letter.to_ascii_lowercase()),
        None => "A ".into(),
    };
    let floats = card.floats.map(|float| match float {
        Ordering::Greater => "D",
        Ordering::Less => "U",
        Ordering::Equal => " ",
    });
    let own = match (card.dubov, card.burstein) {
        // A star marks an upfloat in the last round.
        (Some(record), _) => [
            record.aro.to_string(),
            format!("{}{}", record.upfloats, if card.floats[0].is_lt() { "*" } else { " " }),
        ],
        (_, Some(index)) => [index.buchholz.to_string(), index.sonneborn_berger.to_string()],
        (None, None) => floats.map(String::from),
    };
    let player = &tournament[card.player];
    let mut row = vec![
        player.start_number.to_string(),
        card.score.to_string(),
        card.colours.iter().copied().map(letter).collect(),
        preference,
    ];
    row.extend(
        [if card.may_take_bye { "Y" } else { "N" }, &own[0], &own[1], board, ""].map(String::from),
    );
    row.extend((1..round).map(|earlier| match player.entry(earlier) {
        Entry::Played { opponent, .. } => tournament[opponent].start_number.to_string(),
        _ => String::new(),
    }));
    row
}
