//! The player record, `001`.

use flagfall_pairing::{Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating, Sex, Title};
use unicode_normalization::UnicodeNormalization;

use super::record::Record;
use crate::trf::Standing;
use crate::{Problem, date, text};

pub(super) const FIRST_CELL: usize = 92;
pub(super) const CELL_WIDTH: usize = 10;

/// One round as one line has it, before it is held against the opponent's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Blank,
    Bye(Bye),
    /// `0000 - +`, from before the two kinds of full-point bye had letters.
    UnopposedWin,
    Game {
        opponent: u16,
        colour: Option<Colour>,
        result: GameResult,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Played { outcome: Outcome, rated: bool },
    Forfeit { won: bool },
    Pending,
}

impl GameResult {
    /// The result that a letter in capitals stands for.
    pub(super) fn of(letter: u8) -> Option<Self> {
        let played = |outcome| Self::Played { outcome, rated: !letter.is_ascii_alphabetic() };
        Some(match letter {
            b'1' | b'W' => played(Outcome::Win),
            b'=' | b'D' => played(Outcome::Draw),
            b'0' | b'L' => played(Outcome::Loss),
            b'+' | b'-' => Self::Forfeit { won: letter == b'+' },
            // Lichess writes Z for a game in progress.
            b' ' | b'*' | b'Z' => Self::Pending,
            _ => return None,
        })
    }

    /// Only a forfeit can do without a colour.
    pub(super) fn entry(self, opponent: PlayerIndex, colour: Option<Colour>) -> Option<Entry> {
        Some(match self {
            Self::Forfeit { won } => Entry::Forfeit { opponent, colour, won },
            Self::Pending => Entry::Pending { opponent, colour: colour? },
            Self::Played { outcome, rated } => {
                Entry::Played { opponent, colour: colour?, outcome, rated }
            }
        })
    }
}

pub(super) struct PlayerLine {
    pub(super) line: usize,
    pub(super) player: Player,
    pub(super) standing: Standing,
    /// Without blank cells at the end.
    pub(super) cells: Vec<Cell>,
    pub(super) warnings: Vec<Problem>,
}

/// Programs disagree on whether an accented letter takes one column or one for each byte, and an
/// editor may split the accent off or put in no-break spaces.
pub(super) fn read(line: &Record) -> Result<PlayerLine, Problem> {
    let Some(by_bytes) = line.by_bytes() else { return read_columns(line) };
    let as_shown: String = line.raw(1..=usize::MAX).replace('\u{a0}', " ").nfc().collect();
    let as_shown = Record::new(line.number, &as_shown);
    let mut readings = [line, &by_bytes, &as_shown];
    readings.sort_by_key(|line| line.raw(83..=83) != ".");
    read_columns(readings[0]).or_else(|problem| {
        readings[1..].iter().find_map(|line| read_columns(line).ok()).ok_or(problem)
    })
}

fn read_columns(line: &Record) -> Result<PlayerLine, Problem> {
    let start_number = line.start_number(line.field(4..=9))? as u32;
    let spilled = |column| line.raw(column..=column).starts_with(|c: char| c.is_ascii_digit());
    if spilled(48) || spilled(53) {
        return Err(line.problem(
            "the columns have slipped: the name belongs in 15-47 and the rating in 49-52",
        ));
    }
    let filled = |columns| Some(line.field(columns)).filter(|text| !text.is_empty());
    let id = line.field(57..=69);
    let fide_id = id.parse::<u64>().ok();
    let player = Player {
        start_number,
        name: text::one_line(line.field(15..=48)),
        rating: rating(line)?,
        title: filled(11..=13).and_then(Title::from_code),
        sex: match line.field(10..=10) {
            "m" | "M" => Some(Sex::Male),
            "w" | "W" | "f" | "F" => Some(Sex::Female),
            _ => None,
        },
        federation: text::one_line(line.field(54..=56)),
        fide_id: fide_id.filter(|&id| id != 0),
        born: filled(70..=79).and_then(date::read).map(date::Reading::birth_date),
        ..Player::default()
    };
    let standing = Standing {
        points: line.points_if_any(80..=85)?,
        rank: line.field(86..=89).parse().ok().filter(|&rank| rank != 0),
    };
    let born = line.field(70..=79);
    let unread = [
        (id, "FIDE id", fide_id.is_none() && !matches!(id, "" | "-")),
        (born, "date of birth", player.born.is_none() && born.contains(|c| matches!(c, '1'..='9'))),
    ];
    let left_out =
        |(text, what, _)| line.problem(format!("{text:?} is no {what}, and is left out"));
    let warnings = unread.into_iter().filter(|field| field.2).map(left_out).collect();
    Ok(PlayerLine { line: line.number, player, standing, cells: cells(line)?, warnings })
}

pub(super) fn rating(line: &Record) -> Result<Option<Rating>, Problem> {
    match line.field(49..=52) {
        "" | "-" => Ok(None),
        text => text.parse().map(Rating::new).map_err(|_| {
            line.problem(format!(
                "the rating {text:?} in columns 49-52 is not a number; leave it blank if unrated"
            ))
        }),
    }
}

fn cells(line: &Record) -> Result<Vec<Cell>, Problem> {
    // Each cell is taken with the two spaces before it.
    let text = line.raw(FIRST_CELL - 2..=usize::MAX).as_bytes();
    let mut cells = Vec::with_capacity(text.len().div_ceil(CELL_WIDTH));
    for chunk in text.chunks(CELL_WIDTH) {
        let padded = chunk.try_into().unwrap_or_else(|_| {
            std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(b' '))
        });
        cells.push(cell(padded).map_err(|cause| {
            let found = String::from_utf8_lossy(chunk);
            line.problem(format!("round {}: {:?} {cause}", cells.len() + 1, found.trim()))
        })?);
    }
    while cells.pop_if(|cell| *cell == Cell::Blank).is_some() {}
    Ok(cells)
}

fn cell(text: [u8; CELL_WIDTH]) -> Result<Cell, &'static str> {
    let [b' ', b' ', number @ .., b' ', colour, b' ', result] = text else {
        return Err("is not in its columns: opponent 92-95, colour 97, result 99, 10 more a round");
    };
    let mut opponent = 0;
    for digit in number.trim_ascii() {
        if !digit.is_ascii_digit() {
            return Err("does not start with the opponent's start number");
        }
        opponent = opponent * 10 + u16::from(digit - b'0');
    }
    let colour = match colour {
        b'w' | b'W' => Some(Colour::White),
        b'b' | b'B' => Some(Colour::Black),
        b'-' | b' ' => None,
        _ => return Err("has a colour other than w, b or -"),
    };
    let result = result.to_ascii_uppercase();
    if opponent == 0 {
        return without_opponent(result, text == [b' '; CELL_WIDTH]);
    }
    if matches!(result, b'U' | b'F' | b'H') {
        return Err("is a bye, and cannot have an opponent");
    }
    let result = GameResult::of(result).ok_or(UNKNOWN_RESULT)?;
    Ok(Cell::Game { opponent, colour, result })
}

const UNKNOWN_RESULT: &str = "has a result other than 1 = 0 + - W D L H F U Z";

fn without_opponent(result: u8, blank: bool) -> Result<Cell, &'static str> {
    Ok(match result {
        _ if blank => Cell::Blank,
        b'U' => Cell::Bye(Bye::Pairing),
        b'F' => Cell::Bye(Bye::Full),
        b'+' | b'1' | b'W' => Cell::UnopposedWin,
        b'H' | b'=' | b'D' => Cell::Bye(Bye::Half),
        b'Z' | b'-' | b'0' | b'L' | b' ' => Cell::Bye(Bye::Zero),
        _ => return Err(UNKNOWN_RESULT),
    })
}
