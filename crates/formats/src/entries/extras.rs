//! What an entry form asks beside who the player is: national id and rating, byes, payment, and a group.

use flagfall_pairing::Rating;
use flagfall_pairing::prizes::Money;
use flagfall_text::Cell;

use super::column::Column;
use super::header::Header;
use super::heading::{self, Tag};
use super::{Field, Row, values};

const BYE_WORDS: &str = "bye|byes|freilos|aussetzen|exempt|descanso|descansos|riposo";
const MISSING_WORDS: &str = "miss|missing|absent|cannot|unavailable";
const PAID_WORDS: &str =
    "paid|payment|bezahlt|zahlung|paye|paiement|pagado|pago|pagato|platit|achitat|betaald";
/// Beside those, these head how or when it was paid.
const NOT_AN_AMOUNT: &str = "method|type|date|reference|ref|id|by|via|how|when|due";
const PAID_ANSWERS: &str = "paid|done|ok|x|received|complete|completed|cash|card|online|bacs|transfer|paypal|cheque|bezahlt";
const UNPAID_ANSWERS: &str = "unpaid|notpaid|owes|owing|due|pending|outstanding|topay|willpay|willbring|ontheday|payontheday|atthedoor|offen";
const GROUP_HEADINGS: &str = "yeargroup|schoolyear|agegroup|prizegroup|agecategory|prizecategory|category|grade|schoolgrade|class|\
    schoolclass|form|klasse|altersklasse|categorie|categoria|clasa";
/// No event has more, so a larger number is no round.
const MOST_ROUNDS: u32 = 99;

/// What a line says beside who the player is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// The id in a national list, or empty.
    pub national_id: String,
    /// The national rating.
    pub national_rating: Option<Rating>,
    /// The rounds to sit out, in order.
    pub byes: Vec<u32>,
    /// Whether those are all: the list has byes, and every answer could be made out.
    pub has_all_byes: bool,
    /// What has been paid.
    pub paid: Option<Payment>,
    /// The currency that the payment is written in, or empty.
    pub currency: String,
}

/// What a list says has been paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    /// The entry fee, whatever that is.
    TheFee,
    /// This much.
    Amount(Money),
}

impl super::Entrant {
    /// What [`Self::more_cells`] are called.
    pub const MORE_COLUMNS: [&str; 5] = ["group", "national_id", "national_rating", "byes", "paid"];

    /// What the line says beside a player's usual details.
    pub fn more_cells(&self) -> [Cell; 5] {
        let text = |text: &str| if text.is_empty() { Cell::Empty } else { Cell::text(text) };
        let byes: Vec<_> = self.extras.byes.iter().map(u32::to_string).collect();
        let paid = match self.extras.paid {
            Some(Payment::Amount(amount)) => Cell::number(amount),
            Some(Payment::TheFee) => Cell::code("the fee"),
            None => Cell::Empty,
        };
        [
            text(&self.player.group),
            text(&self.extras.national_id),
            Cell::optional_number(self.extras.national_rating),
            text(&byes.join(" ")),
            paid,
        ]
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split('|').any(|it| it == word)
}

/// The field of a column that holds none of a player's details.
pub(super) fn field_of(column: &Column) -> Option<Field> {
    let words = heading::words(column.text);
    let has = |wanted: &str| words.iter().any(|word| is_among(wanted, word));
    let stem = column.text.split(['(', '?', ':']).next().unwrap_or_default();
    match () {
        () if has(BYE_WORDS) || has(MISSING_WORDS) && has("round|rounds") => Some(Field::Byes),
        () if (has(PAID_WORDS) || has("fee|money") && has("received"))
            && !has(NOT_AN_AMOUNT)
            && !column.heading.mentions_a_name() =>
        {
            Some(Field::Paid)
        }
        () if column.is_yes_or_no() => None,
        () if column.is_national() && column.heading.has(Tag::Id) => Some(Field::NationalId),
        () if column.is_national() && column.holds_ratings() => Some(Field::NationalRating),
        () if is_among(GROUP_HEADINGS, &heading::key(stem)) => Some(Field::Group),
        () => None,
    }
}

/// An answer that cannot be made out is left out, and goes to `doubts`.
pub(super) fn read(header: &Header, row: &Row, doubts: &mut Vec<String>) -> Extras {
    let answer = |field| Some(header.cell(row, field)).filter(|cell| !values::says_none(cell));
    let mut unless_odd = |field: Field, cell: &str, is_read: bool, what: &str| {
        doubts
            .extend((!is_read).then(|| format!("the {field} {cell:?} is {what}, and is left out")));
    };
    let mut extras = Extras::default();
    if let Some(cell) = answer(Field::NationalId) {
        let is_one = cell.contains(|c: char| c.is_ascii_digit()) && cell.len() <= 30;
        unless_odd(Field::NationalId, cell, is_one, "no id");
        extras.national_id = if is_one { cell.to_owned() } else { String::new() };
    }
    // Where it is the event's rating too, any doubt about it has been told.
    if let Some(cell) = answer(Field::NationalRating) {
        let rating = values::rating(cell);
        let is_told = header.column(Field::Rating) == header.column(Field::NationalRating);
        unless_odd(Field::NationalRating, cell, rating.is_ok() || is_told, "no rating");
        extras.national_rating = rating.ok().flatten();
    }
    if let Some(cell) = Some(header.cell(row, Field::Paid)).filter(|cell| !cell.is_empty()) {
        let paid = payment(cell);
        unless_odd(Field::Paid, cell, paid.is_some(), "neither an amount nor yes or no");
        extras.paid = paid.flatten();
        let mut words = std::iter::once(cell).chain(cell.split([' ', '(', ')']));
        extras.currency = words.find_map(Money::currency_of).unwrap_or_default();
    }
    extras.has_all_byes = header.column(Field::Byes).is_some();
    for (heading, cell) in header.headed_cells(row, Field::Byes) {
        let rounds = rounds(heading, cell);
        extras.has_all_byes &= rounds.is_some();
        unless_odd(Field::Byes, cell, rounds.is_some(), "no round's number");
        extras.byes.extend(rounds.into_iter().flatten());
    }
    extras.byes.sort_unstable();
    extras.byes.dedup();
    extras
}

fn is_ticked(cell: &str) -> bool {
    values::is_yes(cell) || ["x", "X", "✓", "✔", "☑"].contains(&cell)
}

/// `None` if it cannot be made out.
fn payment(cell: &str) -> Option<Option<Payment>> {
    let key = values::key(cell);
    let amount = cell.split([' ', '(', ')']).find_map(|word| word.parse::<Money>().ok());
    match (cell.parse::<Money>(), amount) {
        (Ok(amount), _) => Some((amount.hundredths() > 0).then_some(Payment::Amount(amount))),
        _ if is_ticked(cell) || is_among(PAID_ANSWERS, &key) => Some(Some(Payment::TheFee)),
        _ if values::says_none(cell)
            || UNPAID_ANSWERS.split('|').any(|word| key.starts_with(word)) =>
        {
            Some(None)
        }
        (_, amount) => {
            let says_paid = |word: &String| values::is_yes(word) || is_among(PAID_ANSWERS, word);
            let words =
                heading::words(cell).into_iter().filter(|word| word.contains(char::is_alphabetic));
            let words: Vec<_> = words.collect();
            (!words.is_empty() && words.iter().all(says_paid))
                .then_some(Some(amount.map_or(Payment::TheFee, Payment::Amount)))
        }
    }
}

/// The rounds that an answer names, like `R1, R3`, `rounds 1-2` or `Round 3 (Sat 19:00)`. Under a heading that names one
/// round, a tick is that round. `None` if it cannot be made out.
fn rounds(heading: &str, cell: &str) -> Option<Vec<u32>> {
    if values::says_none(cell) && !is_ticked(cell)
        || cell == "0"
        || values::key(cell).starts_with("nobye")
    {
        return Some(Vec::new());
    }
    let named = numbers(heading).filter(|rounds| rounds.len() == 1);
    match named {
        Some(round) if is_ticked(cell) || ["1", "½", "1/2", "0.5"].contains(&cell) => Some(round),
        _ => numbers(cell).filter(|rounds| !rounds.is_empty()),
    }
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    let outside: String = text.split(['(', ')']).step_by(2).collect::<Vec<_>>().join(" ");
    let plain = outside
        .replace("1/2", "")
        .replace("0.5", "")
        .replace(" to ", "-")
        .replace(" - ", "-")
        .replace('–', "-");
    // A time or a date would pass for rounds.
    if plain.split(' ').any(|word| {
        word.contains([':', '/']) && word.matches(char::is_numeric).count() > 2
            || word.ends_with("pm")
            || word.ends_with("am")
    }) {
        return None;
    }
    let mut rounds = Vec::new();
    for part in plain
        .split(|c: char| !c.is_ascii_digit() && c != '-')
        .map(|it| it.trim_matches('-'))
        .filter(|it| !it.is_empty())
    {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let round =
            |text: &str| text.parse().ok().filter(|round| (1..=MOST_ROUNDS).contains(round));
        rounds.extend(round(first)?..=round(last)?);
    }
    Some(rounds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entries::{self, Options};

    const FORM: &str = "\
Name,FIDE rating,ECF rating,ECF code,Year group,Byes wanted (max 2),Round 5 bye?,Paid?,Payment method
\"Ash, Al\",1900,1950,123456A,Year 5,\"R1, R3\",Yes,£25,card
\"Birch, Bo\",,1400,applied for,Year 6,Round 2 (Sat 14:00),no,yes,cash
\"Cedar, Cy\",,,,,Friday evening,,will pay on the day,
";

    #[test]
    fn a_form_gives_national_ratings_byes_payments_and_groups() {
        let list = entries::read(FORM.as_bytes(), &Options::default()).unwrap();
        let [al, bo, cy] = &list.entrants[..] else { panic!("{list:?}") };
        let paid = Some(Payment::Amount(Money::from_hundredths(2500)));
        let (national_id, national_rating) = ("123456A".into(), Rating::new(1950));
        assert_eq!(
            al.extras,
            Extras {
                national_id,
                national_rating,
                byes: vec![1, 3, 5],
                has_all_byes: true,
                paid,
                currency: "£".into()
            }
        );
        assert_eq!((al.player.rating, &*al.player.group), (Rating::new(1900), "Year 5"));
        assert_eq!(
            (&bo.extras.byes, bo.extras.paid, &*bo.extras.national_id),
            (&vec![2], Some(Payment::TheFee), "")
        );
        assert_eq!(cy.extras, Extras::default());
        assert!(
            list.warnings
                .iter()
                .any(|it| it.to_string().contains("line 4: the byes \"Friday evening\""))
        );
    }

    #[test]
    fn a_schools_form_asks_in_its_own_words() {
        let form = "Name,Boy or girl?,Will they miss any rounds?,Fee received\nAl Ash,B,1 and 2,Y\nBo Birch,Girl,No,will bring";
        let list = entries::read(form.as_bytes(), &Options::default()).unwrap();
        let [al, bo] = &list.entrants[..] else { panic!("{list:?}") };
        assert_eq!(
            (&al.extras.byes, al.extras.paid, bo.extras.paid),
            (&vec![1, 2], Some(Payment::TheFee), None)
        );
        assert!(
            al.player.sex.is_some() && bo.player.sex.is_some() && al.player.sex != bo.player.sex
        );
        assert_eq!(list.warnings, []);
    }

    #[test]
    fn a_lone_national_rating_stands_in_unless_it_is_to_be_kept_apart() {
        for (national_apart, rating) in [(false, Rating::new(1500)), (true, None)] {
            let list = entries::read(
                b"Name,DWZ\nAl Ash,1500",
                &Options { national_apart, ..Options::default() },
            );
            let al = &list.unwrap().entrants[0];
            assert_eq!((al.player.rating, al.extras.national_rating), (rating, Rating::new(1500)));
        }
    }

    #[test]
    fn a_bad_line_can_be_skipped_or_mended_and_a_form_sent_twice_counts_once() {
        let file = b"Name,FIDE id,Rating\nAl Ash,990001,1500\n\"Bo Birch,,1400\nCedar,Cy,,1300\nAl Ash,990001,1550";
        assert!(entries::read(file, &Options::default()).is_err());
        let options = Options {
            skip: vec![3],
            mend: vec!["4=Cedar, Cy | | 1300".parse().unwrap()],
            ..Options::default()
        };
        let read = entries::read(file, &options).unwrap().entrants;
        let read: Vec<_> = read
            .iter()
            .map(|it| format!("{} {}", it.player.name, it.player.rating.unwrap()))
            .collect();
        assert_eq!(read, ["Cedar, Cy 1300", "Al Ash 1550"]);
    }
}
