//! A knockout's bracket as a tree of box characters, for the console and for scripts.

use flagfall_model::knockout::{Bracket, BracketMatch, MatchState};
use flagfall_model::{PlayerId, Records};
use flagfall_pairing::knockout::Seat;
use flagfall_text::printable;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A column this wide holds a surname and its seed.
const NARROWEST_COLUMN: usize = 19;
const WIDEST_COLUMN: usize = 38;
/// The blank before a name, and after it a blank, a rule and a corner.
const BESIDE_THE_NAME: usize = 4;

/// What a piece of a [`Tree`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// A line, a bye, or the place of a match that is still to be decided.
    Rule,
    /// A round's name.
    Heading,
    /// A player.
    Name(PlayerId),
    /// A match's score, stage by stage.
    Score,
}

/// Some text on a row of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it begins.
    pub x: usize,
    /// The room that it has.
    pub width: usize,
    /// It is no wider than that.
    pub text: String,
    /// What it is.
    pub ink: Ink,
}

/// A bracket from one of its rounds on. The winner of a match stands between its two players, one
/// column further right, with the score underneath.
#[derive(Debug, Default)]
pub struct Tree {
    /// The names of the columns.
    pub heading: Vec<Piece>,
    /// From the top down.
    pub rows: Vec<Vec<Piece>>,
    /// The row of each line of the first column, those of the third-place match too.
    pub seat_rows: Vec<usize>,
    /// Whether it had room for every later round.
    pub is_whole: bool,
}

/// The matches in a tree's first column, with the third-place match last. Rounds count from 1.
pub fn first_matches(bracket: &Bracket, round: usize) -> impl Iterator<Item = &BracketMatch> {
    bracket.rounds.get(round.saturating_sub(1)).into_iter().flatten().chain(&bracket.third_place)
}

impl Tree {
    /// The tree from `round` on, with as many rounds as fit in `room`.
    pub fn new(records: &Records, bracket: &Bracket, round: usize, room: usize) -> Self {
        let rounds = bracket.rounds.get(round.saturating_sub(1)..).unwrap_or_default();
        let columns = (room / NARROWEST_COLUMN).max(2).min(rounds.len() + 1);
        let mut pen = Pen { records, bracket, width: 0, tree: Self::default() };
        let all = || bracket.rounds.iter().flatten().chain(&bracket.third_place);
        let names = bracket.seeds.iter().map(|&id| pen.seeded_name(id).width());
        let widest = names.chain(all().map(|of| caption(of).width())).max().unwrap_or(0);
        let widest = (widest + BESIDE_THE_NAME).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        pen.width = widest.min((room / columns).max(NARROWEST_COLUMN));

        for column in 0..columns {
            let name = match column < rounds.len() {
                true => bracket.round_name((round.max(1) + column) as u32),
                false => "Winner".into(),
            };
            let piece = pen.text(column, &name, Ink::Heading);
            pen.tree.heading.push(piece);
        }
        for (column, matches) in rounds.iter().enumerate().take(columns - 1) {
            let reach = 1 << column;
            for (index, of) in matches.iter().enumerate() {
                pen.draw(of, column, reach * (4 * index + 2) - 1, column + 2 < columns);
            }
        }
        if let Some(of) = &bracket.third_place {
            let top = pen.tree.rows.len() + 1;
            pen.put(top, pen.text(0, "Third place", Ink::Heading));
            pen.draw(of, 0, top + 2, false);
        }
        Self { is_whole: columns > rounds.len(), ..pen.tree }
    }

    /// As plain text.
    pub fn lines(&self) -> Vec<String> {
        let line = |pieces: &Vec<Piece>| {
            let mut pieces: Vec<_> = pieces.iter().filter(|it| !it.text.is_empty()).collect();
            pieces.sort_by_key(|piece| piece.x);
            let (mut line, mut x) = (String::new(), 0);
            for piece in pieces {
                line.extend([&" ".repeat(piece.x.saturating_sub(x)), piece.text.as_str()]);
                x = piece.x + piece.text.width();
            }
            line.trim_end().to_owned()
        };
        [&self.heading].into_iter().chain(&self.rows).map(line).collect()
    }
}

/// A match's score, from its winner's side or else the upper line's.
fn caption(of: &BracketMatch) -> String {
    let first = of.winner.player().or(of.sides[0].player());
    match of.score.as_ref().zip(first) {
        Some((score, _)) if score.awarded => "awarded".into(),
        Some((score, first)) => score.in_words(first),
        None => String::new(),
    }
}

/// The start of `text`, with an ellipsis if it is wider than `room`.
fn cut(text: &str, room: usize) -> String {
    let text = printable(text);
    if text.width() <= room {
        return text;
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used < room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

struct Pen<'a> {
    records: &'a Records,
    bracket: &'a Bracket,
    /// Of a column.
    width: usize,
    tree: Tree,
}

impl Pen<'_> {
    fn seeded_name(&self, player: PlayerId) -> String {
        let (seed, name) = (self.bracket.seed_of(player), self.records.distinct_name(player));
        let digits = self.bracket.seeds.len().to_string().len();
        format!("{:>digits$} {name}", seed.unwrap_or(0))
    }

    fn text(&self, column: usize, text: &str, ink: Ink) -> Piece {
        let width = self.width - BESIDE_THE_NAME + 1;
        Piece { x: column * self.width + 1, width, text: cut(text, width - 1), ink }
    }

    fn put(&mut self, row: usize, piece: Piece) {
        let rows = &mut self.tree.rows;
        rows.resize(rows.len().max(row + 1), Vec::new());
        rows[row].push(piece);
    }

    fn rule(&mut self, row: usize, x: usize, text: String) {
        self.put(row, Piece { x, width: text.chars().count(), text, ink: Ink::Rule });
    }

    /// A name, and if `goes_on` the rule from it to its next match.
    fn line(&mut self, row: usize, column: usize, (text, ink): (String, Ink), goes_on: bool) {
        let mut piece = self.text(column, &text, ink);
        piece.width = piece.text.width() + 1;
        let end = if text.is_empty() { piece.x - 1 } else { piece.x + piece.width };
        self.put(row, piece);
        if goes_on || text.is_empty() {
            self.rule(row, end, "─".repeat((column + 1) * self.width - 1 - end));
        }
    }

    /// A match whose winner stands on the row `middle`. Its players have been drawn as the winners
    /// of earlier matches, unless they are in the first column.
    fn draw(&mut self, of: &BracketMatch, column: usize, middle: usize, goes_on: bool) {
        let (top, bottom) = (middle - (1 << column), middle + (1 << column));
        for (seat, row) in of.sides.iter().zip([top, bottom]).filter(|_| column == 0) {
            let label = match *seat {
                Seat::Player(id) => (self.seeded_name(id), Ink::Name(id)),
                Seat::Empty => ("  bye".into(), Ink::Rule),
                Seat::Open => (String::new(), Ink::Rule),
            };
            self.line(row, 0, label, true);
            self.tree.seat_rows.push(row);
        }
        for row in top..=bottom {
            let corners = [(top, '┐'), (middle, '├'), (bottom, '┘')];
            let sign = corners.into_iter().find(|it| it.0 == row).map_or('│', |it| it.1);
            self.rule(row, (column + 1) * self.width - 1, sign.into());
        }
        let awaits_bids = of.score.as_ref().is_some_and(|it| it.state == MatchState::AwaitsBids);
        let label = match (of.winner, of.board) {
            (Seat::Player(id), _) => (self.records.distinct_name(id), Ink::Name(id)),
            (Seat::Empty, _) => ("nobody".into(), Ink::Rule),
            (Seat::Open, Some(board)) if awaits_bids => (format!("board {board}: bids"), Ink::Rule),
            (Seat::Open, Some(board)) => (format!("board {board}"), Ink::Rule),
            (Seat::Open, None) => (String::new(), Ink::Rule),
        };
        self.line(middle, column + 1, label, goes_on);
        let score = crate::words::last_stages(&caption(of), self.width - BESIDE_THE_NAME);
        self.put(middle + 1, self.text(column + 1, &score, Ink::Score));
    }
}
