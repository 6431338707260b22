//! The words of a squad list: its headings, boards and captains.

use crate::entries::heading::{key, words};
use crate::entries::values;

const TEAM: &str = "team|teams|teamname|squad|mannschaft|mannschaftsname|équipe|equipo|equipa|equip|squadra|\
    echipa|drużyna|družstvo|csapat|ploeg|takım|joukkue|команда|отбор|ομάδα|تیم|الفريق|队伍";
const BOARD: &str = "board|boards|bo|bd|brd|brett|br|brettnummer|tablero|tab|mesa|tauler|échiquier|ech|\
    scacchiera|tabuleiro|bord|masa|szachownica|šachovnice|deska|tábla|доска|дошка|σκακιέρα|میز|台次";
/// These mean a board only where no heading says so outright.
const ORDER: &str = "position|pos|order|orden|ordre|reihenfolge";
const RESERVE: &str = "r|res|reserve|reserves|reserva|riserva|rezervă|rezerwa|sub|subs|substitute|alternate|\
    alt|e|ersatz|ersatzspieler|remplaçant|suplente|запасной|запас|ذخیره";
const CAPTAIN: &str = "captain|captains|capt|cpt|skipper|kapitän|mannschaftsführer|mf|capitaine|capitán|capità|\
    capitano|capitão|căpitan|kapitan|kapitein|teamleider|kaptan|lagledare|капитан|капітан|کاپیتان|سرپرست|队长";
/// What may stand beside such a word in a heading, and changes nothing.
const BESIDE: &str =
    "name|nom|nombre|nume|no|nr|n|num|number|order|position|of|the|your|is|s|full|de|del|d|l|der";
const MARKS: &str = "x|c|1|*|+|✓|✔|☑|√";

fn is_among(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split('|').any(|it| it == word || !it.is_ascii() && key(it) == word)
}

/// Whether a heading is a word of `list`, with nothing that could turn its meaning.
fn says(list: &str, heading: &str) -> bool {
    let stem =
        values::without_numbering(heading).split(['(', '[', '?', ':']).next().unwrap_or_default();
    let words = words(stem);
    let is_idle = |word: &String| is_among(BESIDE, word) || is_among(TEAM, word);
    words.iter().any(|word| is_among(list, word))
        && words.iter().all(|word| is_among(list, word) || is_idle(word))
}

pub(super) fn says_team(heading: &str) -> bool {
    says(TEAM, heading)
}

pub(super) fn says_board(heading: &str) -> bool {
    says(BOARD, heading)
}

pub(super) fn says_order(heading: &str) -> bool {
    says(ORDER, heading)
}

pub(super) fn says_captain(heading: &str) -> bool {
    says(CAPTAIN, heading)
}

pub(super) fn says_reserves(line: &str) -> bool {
    line.chars().count() > 3 && is_among(RESERVE, &key(line))
}

/// Whether a cell says that the player of its line is the captain.
pub(super) fn is_a_captains_mark(cell: &str) -> bool {
    values::is_yes(cell)
        || MARKS.split('|').any(|mark| mark.eq_ignore_ascii_case(cell))
        || says_captain(cell)
}

/// A player's place in a squad. The order is the squad's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    Board(u64),
    Unstated,
    Reserve(u64),
    AnyReserve,
}

impl Place {
    /// `3`, `3.`, `Board 3`, `3rd`, `R`, `Res. 2`, or nothing.
    pub(super) fn read(cell: &str) -> Option<Self> {
        if let Ok(number) = values::whole(cell) {
            return (number > 0).then_some(Self::Board(number));
        }
        let (mut number, mut is_reserve) = (None, false);
        for word in words(cell) {
            match word.parse() {
                Ok(found @ 1..) if number.is_none() && !cell.starts_with('-') => {
                    number = Some(found)
                }
                _ if is_among(RESERVE, &word) => is_reserve = true,
                _ if is_among(BOARD, &word) || is_among("b|st|nd|rd|th|o|a", &word) => {}
                _ => return None,
            }
        }
        match (number, is_reserve) {
            (Some(number), false) => Some(Self::Board(number)),
            (Some(number), true) => Some(Self::Reserve(number)),
            (None, true) => Some(Self::AnyReserve),
            (None, false) => values::is_blank(cell).then_some(Self::Unstated),
        }
    }

    /// The place that a heading like `Board 2 rating` or `Reserve` starts or ends with, and its other words.
    pub(super) fn in_heading(
        heading: &str,
        is_a_player: impl Fn(&str) -> bool,
    ) -> Option<(Self, String)> {
        let mut words = words(heading.split(['(', '[']).next().unwrap_or_default());
        let is_reserve = |word: &str| word.len() > 2 && is_among(RESERVE, word);
        let number =
            |at: usize| words.get(at + 1)?.parse().ok().filter(|number| (1..100).contains(number));
        let (at, place) = words.iter().enumerate().find_map(|(at, word)| {
            let place = match number(at) {
                Some(number) if is_reserve(word) => Self::Reserve(number),
                Some(number) if is_among(BOARD, word) || is_a_player(word) => Self::Board(number),
                None if is_reserve(word) => Self::AnyReserve,
                _ => return None,
            };
            Some((at, place))
        })?;
        words.drain(at..=at + usize::from(place != Self::AnyReserve));
        Some((place, words.join(" ")))
    }

    /// As a message names it, and as [`Self::read`] takes it.
    pub(super) fn name(self) -> String {
        match self {
            Self::Board(number) => format!("board {number}"),
            Self::Unstated => String::new(),
            Self::Reserve(number) => format!("reserve {number}"),
            Self::AnyReserve => "reserve".to_owned(),
        }
    }
}
