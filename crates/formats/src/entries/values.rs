//! What a single cell says.

use deunicode::deunicode;
use flagfall_pairing::{BirthDate, Rating, Sex};
use unicode_normalization::UnicodeNormalization;

use super::persian;
use crate::date::{self, Date, DateOrder, Reading};
use crate::text;

/// A smaller number is a rating, a year or a national id.
pub(super) const LOWEST_FIDE_ID: u64 = 100_000;

/// A cell without stray spaces, and without the guards that keep it text in a spreadsheet.
pub(super) fn tidy(cell: &str) -> String {
    let mut cell = text::one_line(cell);
    if !cell.is_ascii() {
        cell = cell.nfc().collect();
    }
    let guarded =
        |rest: &&str| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit());
    let formula = || cell.strip_prefix("=\"")?.strip_suffix('"');
    cell.strip_prefix('\'').filter(guarded).or_else(formula).unwrap_or(&cell).to_owned()
}

/// Small letters and digits only, for comparing words however they were typed.
pub(super) fn key(text: &str) -> String {
    let ascii = deunicode(text);
    ascii.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// The ways of writing that there is nothing to write.
pub(super) fn is_blank(cell: &str) -> bool {
    let words = ["", "na", "none", "null", "nil", "nan", "unknown", "tbc", "tbd"];
    words.contains(&&*key(cell))
}

/// How a form is told that there is no id, rating or title. `NO` is not blank: it is also Norway.
pub(super) fn says_none(cell: &str) -> bool {
    let words = "no|n|not|notapplicable|notavailable|notyet|noid|nofideid|donthaveone|idonthaveone|\
        donthave|dontknow|new|beginner|unrated|unr|ur|u|nr|notrated|nonrated|norating|untitled|notitle|\
        nc|false|nein|ohne|keine|kein|keiner|non|aucun|aucune|notengo|ninguno|sin|nao|naotenho|nessuno|\
        nu|nee|geen|nie|brak|ne|nej|nei|yok|net|ndrm";
    let cell = key(cell);
    is_blank(&cell) || words.split('|').any(|word| word == cell)
}

/// Whether a name only keeps a place in the list, like `BYE`, `TBD 2` or `N.N.`.
pub(super) fn is_a_placeholder(name: &str) -> bool {
    let words = "bye|tbd|tba|tbc|nn|none|null|unknown|vacant|vacancy|empty|dummy|placeholder|spare|\
        noname|nobody|xxx|tobeannounced|tobeconfirmed|tobedecided|tobedetermined|spielfrei|\
        freilos|unbekannt|exempt|inconnu|descanso|descansa|vacante|riposo";
    let is_one = |text: &str| {
        let key = key(text).replace(|c: char| c.is_ascii_digit(), "");
        let key = key.trim_start_matches("player").trim_end_matches("player");
        // `Na` is a name.
        words.split('|').any(|word| word == key) || text.eq_ignore_ascii_case("n/a")
    };
    let mut parts = name.split([' ', ',']).filter(|part| !part.is_empty()).peekable();
    is_one(name) || parts.peek().is_some() && parts.all(is_one)
}

pub(super) fn is_yes(cell: &str) -> bool {
    ["yes", "y", "true", "ja", "oui", "si", "sim", "da", "tak", "evet"].contains(&&*key(cell))
}

/// Why a cell has no value.
pub(super) enum BadCell {
    /// One person's odd answer. It says what the cell is, like `no whole number`.
    Odd(&'static str),
    /// A fault of the whole column, with its cure.
    Fault(String),
}

/// `12. Example, Ada`, `3)Example`, `#6 Example` or `- Example` without what stands before the
/// name.
pub(super) fn without_numbering(line: &str) -> &str {
    let number = line.strip_prefix(['#', '(']).map_or(line, str::trim_start);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number.len() {
        let name = line.strip_prefix(['-', '*', '•']).filter(|name| name.starts_with(' '));
        return name.map_or(line, str::trim_start);
    }
    let name = rest.trim_start_matches(['.', ')', ':', '-', '–', ' ']);
    let is_marked = line.starts_with('#') || name.len() < rest.trim_start().len();
    if is_marked && name.starts_with(|c: char| !c.is_numeric()) { name } else { line }
}

pub(super) enum NotWhole {
    Text,
    /// Like `1.25E+07`.
    Rounded,
}

/// Reads `2100`, `2100.0`, `2,100`, `2 100` and `1.2345678E7`, in any script's digits.
pub(super) fn whole(cell: &str) -> Result<u64, NotWhole> {
    let plain = deunicode(cell).replace([' ', '\''], "");
    if let Some((mantissa, exponent)) = plain.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let exponent: usize = exponent.parse().map_err(|_| NotWhole::Text)?;
        let (kept, beyond) = decimals.split_at_checked(exponent).ok_or(NotWhole::Rounded)?;
        let exact = beyond.bytes().all(|digit| digit == b'0');
        return format!("{units}{kept}").parse().ok().filter(|_| exact).ok_or(NotWhole::Text);
    }
    let mut groups: Vec<_> = plain.split(['.', ',']).collect();
    // `2.000` is two thousand, and `2000.000` has decimals.
    if let [first, .., last] = groups[..]
        && last.bytes().all(|digit| digit == b'0')
        && (last.len() != 3 || first.len() > 3)
    {
        groups.pop();
    }
    let grouped =
        groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|g| g.len() == 3);
    groups.concat().parse().ok().filter(|_| grouped).ok_or(NotWhole::Text)
}

/// The digits of a rating that is marked as provisional, estimated or national: `1650P`,
/// `1650P12`, `1650 (prov.)`, `1650*`, `1650 N`.
pub(super) fn without_mark(cell: &str) -> Option<&str> {
    let (digits, mark) = cell.split_at(cell.find(|c: char| !c.is_ascii_digit())?);
    let mark = mark.trim_matches([' ', '(', ')', '.']).to_lowercase();
    let games = mark.strip_prefix(['p', '/']).is_some_and(|games| games.parse::<u8>().is_ok());
    let marks = "p|prov|provisional|*|?|e|est|n|nat|f|a|k";
    ((3..=4).contains(&digits.len()) && (games || marks.split('|').any(|it| it == mark)))
        .then_some(digits)
}

pub(super) fn rating(cell: &str) -> Result<Option<Rating>, BadCell> {
    match whole(without_mark(cell).unwrap_or(cell)) {
        Ok(points @ 0..=3999) => Ok(Rating::new(points as u16)),
        Ok(_) => Err(BadCell::Odd("above 3999")),
        Err(NotWhole::Rounded) if let Ok(points @ 0.0..=3999.0) = cell.parse::<f64>() => {
            Ok(Rating::new(points.round() as u16))
        }
        Err(_) => Err(BadCell::Odd("not a whole number")),
    }
}

/// Whether a number is written like `+49 171 5551`, `0171555123` or `171 55 51`, as no id is.
pub(super) fn is_like_a_phone_number(cell: &str) -> bool {
    let plain = deunicode(cell);
    let is_in_thousands = match plain.split_once(' ') {
        Some((first, rest)) => first.len() <= 3 && rest.split(' ').all(|group| group.len() == 3),
        None => true,
    };
    whole(cell).is_ok_and(|number| number != 0)
        && (plain.starts_with(['+', '0']) || !is_in_thousands)
}

pub(super) fn fide_id(cell: &str) -> Result<Option<u64>, BadCell> {
    match whole(cell) {
        Ok(0) => Ok(None),
        Ok(_) if is_like_a_phone_number(cell) => Err(BadCell::Odd("written like a phone number")),
        Ok(..LOWEST_FIDE_ID) => Err(BadCell::Odd("shorter than 6 digits")),
        Ok(id @ ..=99_999_999_999) => Ok(Some(id)),
        Ok(_) => Err(BadCell::Odd("longer than 11 digits")),
        Err(NotWhole::Rounded) if cell.replace(',', ".").parse::<f64>().is_ok() => {
            Err(BadCell::Fault(format!(
                "the FIDE id {cell} may have lost digits; format the column as text and save again"
            )))
        }
        Err(_) => Err(BadCell::Odd("not a number")),
    }
}

pub(super) fn sex(cell: &str) -> Option<Sex> {
    let male = "m|h|male|man|men|boy|b|mannlich|homme|hombre|masculin|masculino|maschio|maschile|j|junge|mezczyzna|muz|erkek|муж|мужской|مرد|پسر|آقا";
    let female = "f|w|zh|female|woman|women|girl|weiblich|femme|mujer|feminin|femenino|femmina|femminile|feminino|madchen|v|vrouw|z|zena|kobieta|kadin|жен|женский|زن|دختر|خانم";
    let cell = key(cell);
    let sexes = [(Sex::Male, male), (Sex::Female, female)];
    sexes
        .into_iter()
        .find(|(_, words)| words.split('|').any(|word| key(word) == cell))
        .map(|sex| sex.0)
}

/// A date that ends in a year of two digits, like `25/11/87`, with the year in full; and whether
/// the date itself shows that the year comes last.
pub(super) fn with_century(cell: &str, today: Option<Date>) -> Option<(String, bool)> {
    let (start, year) = cell.split_at_checked(cell.len().checked_sub(2)?)?;
    let year: u8 = year.parse().ok().filter(|_| start.ends_with(['/', '.', '-', ' ']))?;
    let has_come = 2000 + u16::from(year) <= today.map_or(2030, Date::year);
    let widened = format!("{start}{}{year:02}", if has_come { 20 } else { 19 });
    let is_day = matches!(date::read(&widened)?, Reading::Day(_) | Reading::Either { .. });
    is_day.then(|| (widened, year > 31 || start.contains(char::is_alphabetic)))
}

pub(super) fn born(cell: &str, order: Option<DateOrder>) -> Result<Option<BirthDate>, BadCell> {
    if let Some(born) = persian::read(cell) {
        return Ok(Some(born));
    }
    let reading = match whole(cell) {
        _ if key(cell).bytes().all(|digit| digit == b'0') => return Ok(None),
        Ok(year @ 1000..=2999) => Some(Reading::Year(year as u16)),
        Ok(serial) if is_day_count(cell) => spreadsheet_day(serial).map(Reading::Day),
        _ => date::read(&deunicode(cell)),
    };
    let born = match (reading, order) {
        (Some(Reading::Either { day_first, .. }), Some(DateOrder::DayFirst)) => day_first.into(),
        (Some(Reading::Either { month_first, .. }), Some(DateOrder::MonthFirst)) => {
            month_first.into()
        }
        (Some(Reading::Either { .. }), None) => {
            return Err(BadCell::Fault(format!(
                "the birth date {cell} could have the day or the month first; write it like \
                 2001-02-23, or give --dates day-first or --dates month-first"
            )));
        }
        (Some(certain), _) => certain.birth_date(),
        (None, _) => return Err(BadCell::Odd("no date with a year of four digits")),
    };
    if !(1900..=2100).contains(&born.year) {
        return Err(BadCell::Odd("not between the years 1900 and 2100"));
    }
    Ok(Some(born))
}

/// Whether a number could be a [`spreadsheet_day`]. `050687` is a date without its dots.
pub(super) fn is_day_count(cell: &str) -> bool {
    matches!(whole(cell), Ok(10_000..=73_000)) && !key(cell).starts_with('0')
}

/// A date that has lost its format and shows as a count of days.
pub(super) fn spreadsheet_day(serial: u64) -> Option<Date> {
    let kind = calamine::ExcelDateTimeType::DateTime;
    let (year, month, day, ..) =
        calamine::ExcelDateTime::new(serial as f64, kind, false).to_ymd_hms_milli();
    Date::new(year, month.into(), day.into())
}
