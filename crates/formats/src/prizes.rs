//! An event's prizes, as typed from its regulations.
//!
//! ```
//! let file = "sharing = Hort\n[Main]\n1 = 1000 + Cup\n2-3 = 250\n[Women U18]\n1 = 100\n";
//! let rules = flagfall_formats::prizes::read(file.as_bytes())?;
//! assert_eq!(rules.total().to_string(), "1600.00");
//! # Ok::<(), flagfall_formats::ReadError>(())
//! ```

use deunicode::deunicode;
use flagfall_pairing::prizes::{Contest, Fund, Money, Prize, Rules, Sharing};
use flagfall_pairing::standings::groups::Grouping;

use crate::settings::{self, MAX_SECTIONS, Section, Setting};
use crate::{Problem, ReadError};

/// The most places of one fund.
const MAX_PLACES: usize = 1_000;
const MAX_BOARDS: usize = 100;
const MAX_BANDS: usize = 26;
const MAX_TROPHY_CHARS: usize = 200;

/// Headings that say by themselves that everybody may win, once [`HEADING_FILLERS`] are left out.
const OPEN_HEADINGS: &str = "|main|open|overall|general|all|everybody|everyone|absolute|\
    hauptpreise|preise|gesamt|gesamtwertung|generale|geral|generala|principal|absoluto|assoluta|\
    algemeen|premios|premi|premii|prix";
const HEADING_FILLERS: &str = "prize|prizes|fund|list|place|places|standings|ranking|section|\
    category|classement|clasificacion|classifica|clasament";
/// Between an amount and a trophy.
const JOINTS: [&str; 10] =
    ["+", "&", " and ", " plus ", " with ", " und ", " et ", " y ", ", ", " ("];

/// Reads a prize file, or refuses it with every bad line.
pub fn read(bytes: &[u8]) -> Result<Rules, ReadError> {
    read_file(bytes, false)
}

/// Reads a file that an event has accepted, and so keeps its meaning: a first fund that does not say
/// who may win is open to all.
pub fn read_stored(bytes: &[u8]) -> Result<Rules, ReadError> {
    read_file(bytes, true)
}

fn read_file(bytes: &[u8], first_is_open: bool) -> Result<Rules, ReadError> {
    let settings::File { top, sections, mut problems } = settings::read(bytes)?;
    let mut rules = Rules::new(Vec::new());
    for (index, section) in sections.iter().enumerate() {
        rules.funds.extend(funds(section, first_is_open && index == 0, &mut problems));
        if rules.funds.len() > MAX_SECTIONS {
            return Err(ReadError::past_limit(format!("more than {MAX_SECTIONS} funds")));
        }
    }
    settings::apply(&top, &mut problems, |setting| general(setting, &mut rules));
    let amounts = sections.iter().flat_map(|section| &section.settings);
    for (line, currency) in amounts.filter_map(|it| Some((it.line, currency_of(&it.value)?))) {
        if rules.currency.is_empty() {
            rules.currency = currency;
        } else if rules.currency != currency && !first_is_open {
            problems.push(Problem::at(line, format!("this is in {currency}, and others are in {}; prizes are shared in one currency", rules.currency)));
        }
    }
    if sections.is_empty() {
        problems.push(Problem::general("there is no fund; begin one with a heading like [Main]"));
    }
    if problems.is_empty() { Ok(rules) } else { Err(ReadError::new(problems)) }
}

fn general(Setting { name, value, .. }: &Setting, rules: &mut Rules) -> Result<(), String> {
    match name.as_str() {
        "sharing" => {
            rules.sharing = match value.to_lowercase().replace(['-', ' '], "").as_str() {
                "tiebreak" | "tiebreaks" | "none" => Sharing::TieBreak,
                "equal" | "equally" => Sharing::Equal,
                "hort" => Sharing::Hort,
                _ => return Err(format!("write tie-break, equal or Hort, not {value:?}")),
            }
        }
        "currency" => {
            rules.currency = Money::currency_of(&format!("1 {value}")).unwrap_or(value.clone())
        }
        "one prize each" => rules.one_each = settings::yes_or_no(value)?,
        "round to" => rules.unit = value.parse::<Money>().map_err(|error| error.to_string())?,
        "bands" => {
            let named = Rules::new(rules.funds.clone()).band_count().max(1);
            let count = value.parse().ok().filter(|count| (named..=MAX_BANDS).contains(count));
            rules.bands = Some(
                count
                    .ok_or(format!("write a number from {named} to {MAX_BANDS}, not {value:?}"))?,
            );
        }
        "medallists" | "medalists" => {
            rules.medallists =
                value.parse().map_err(|_| format!("write a number of teams, not {value:?}"))?;
        }
        _ => {
            return Err("above the first fund go `sharing`, `one prize each`, `round to`, `currency`, `bands` and `medallists`".into());
        }
    }
    Ok(())
}

fn currency_of(prize: &str) -> Option<String> {
    let parts = JOINTS.iter().filter_map(|joint| prize.split_once(joint)).flat_map(<[_; 2]>::from);
    std::iter::once(prize)
        .chain(parts)
        .find_map(|part| Money::currency_of(part.trim().trim_end_matches("each")))
}

/// Prizes from first place down, as they are typed: `£300 + Cup; £150`.
pub fn typed(prizes: &[Prize], currency: &str) -> String {
    prizes.iter().map(|prize| written(prize, currency)).collect::<Vec<_>>().join("; ")
}

fn written(Prize { amount, trophy }: &Prize, currency: &str) -> String {
    let text = |currency| amount.in_currency(currency).replacen(".00", "", 1);
    // A currency that this reader does not know would make the amount unreadable.
    let money = Some(text(currency)).filter(|text| text.parse() == Ok(*amount)).unwrap_or(text(""));
    match trophy.as_str() {
        "" => money,
        _ if amount.hundredths() == 0 && !trophy.contains(char::is_numeric) => trophy.clone(),
        _ => format!("{money} + {trophy}"),
    }
}

/// The file that [`read`] takes for the same prizes. With no fund it is empty.
pub fn write(rules: &Rules) -> Vec<u8> {
    if rules.funds.is_empty() {
        return Vec::new();
    }
    let (sharing, one_each) = (rules.sharing, flagfall_text::yes_no(rules.one_each));
    let mut lines = vec![format!(
        "sharing = {sharing:?}\none prize each = {one_each}\nround to = {}\nmedallists = {}",
        rules.unit, rules.medallists
    )];
    lines.extend(rules.bands.map(|bands| format!("bands = {bands}")));
    lines.extend((!rules.currency.is_empty()).then(|| format!("currency = {}", rules.currency)));
    for fund in &rules.funds {
        let who = fund.category.as_ref().map_or("all".to_owned(), ToString::to_string);
        lines.push(format!("\n[{}]\nwho = {who}", fund.name));
        lines
            .extend((fund.contest != Contest::Entrants).then(|| format!("for = {}", fund.contest)));
        lines.extend(
            fund.prizes
                .iter()
                .zip(1..)
                .map(|(prize, place)| format!("{place} = {}", written(prize, ""))),
        );
    }
    (lines.join("\n") + "\n").into_bytes()
}

fn is_open_to_all(heading: &str) -> bool {
    let heading = deunicode(heading).to_lowercase();
    let is_among = |words: &str, word: &str| words.split('|').any(|it| it == word);
    let mut words = heading.split([' ', '-']).filter(|word| !is_among(HEADING_FILLERS, word));
    words.all(|word| is_among(OPEN_HEADINGS, word))
}

/// One fund, or one for each of several boards or bands.
fn funds(section: &Section, is_open: bool, problems: &mut Vec<Problem>) -> Vec<Fund> {
    let faults_before = problems.len();
    let mut category = section.heading.parse().ok();
    // With `who`, a heading is only a name: [Schools] may be a prize for pupils.
    let has = |name| section.settings.iter().any(|setting| setting.name == name);
    let by_heading = contests(&section.heading).filter(|_| !has("who"));
    let mut is_clear = is_open
        || has("for")
        || category.is_some()
        || by_heading.is_some()
        || is_open_to_all(&section.heading);
    let mut competing = by_heading.clone().unwrap_or(vec![Contest::Entrants]);
    let mut places: Vec<Option<Prize>> = Vec::new();
    settings::apply(&section.settings, problems, |Setting { name, value, .. }| {
        if name == "who" {
            is_clear = true;
            category = match value.to_lowercase().as_str() {
                "all" | "everybody" | "everyone" => None,
                _ => Some(value.parse().map_err(|error| format!("{error}"))?),
            };
            return Ok(());
        }
        if name == "for" {
            competing = contests(value).ok_or(format!(
                "write teams, players, clubs, federations, board 1, boards 1-5, band A or bands A-E, not {value:?}"
            ))?;
            return Ok(());
        }
        let (first, last) = range(name)?;
        let prize = prize(value)?;
        places.resize(places.len().max(last), None);
        let repeated = places[first - 1..last].iter().any(Option::is_some);
        places[first - 1..last].fill(Some(prize));
        if repeated { Err("that place has a prize already".to_owned()) } else { Ok(()) }
    });
    let gap = places.iter().position(Option::is_none).or(places.is_empty().then_some(0));
    // A line that was refused has left a gap of its own.
    let gap = gap.filter(|_| problems.len() == faults_before);
    let mut complain = |cause: String| {
        problems.push(Problem::at(section.line, format!("[{}] {cause}", section.heading)));
    };
    if let Some(index) = gap {
        complain(format!("has no prize for place {0}; add a line like `{0} = 100`", index + 1));
    }
    if !is_clear {
        complain("does not say who may win; add a line like `who = U18`, or `who = all`".into());
    }
    let prizes: Vec<_> = places.into_iter().flatten().collect();
    let fund = |&contest: &Contest| {
        let own = contest.to_string();
        let name = match competing.len() {
            1 => section.heading.clone(),
            _ if contests(&section.heading).is_some() => own[..1].to_uppercase() + &own[1..],
            _ => format!("{}, {own}", section.heading),
        };
        Fund { name, contest, category: category.clone(), prizes: prizes.clone() }
    };
    competing.iter().map(fund).collect()
}

/// Who competes: `teams`, `best school`, `board 2`, `boards 1-5`, `band A`, `bands A-E`.
fn contests(text: &str) -> Option<Vec<Contest>> {
    let text = text.to_lowercase();
    let words = text.split_whitespace().filter(|word| !["best", "prize", "prizes"].contains(word));
    let words: Vec<_> = words.collect();
    let (kind, which) = words.split_first()?;
    let which = which.concat();
    let (first, last) = which.split_once(['-', '–']).unwrap_or((&which, &which));
    let all: Vec<_> = match (kind.trim_end_matches('s'), &*which) {
        ("team", "") => vec![Contest::Teams],
        ("player", "") => vec![Contest::Players],
        ("club" | "school", "") => vec![Contest::Groups(Grouping::Club)],
        ("federation", "") => vec![Contest::Groups(Grouping::Federation)],
        ("board", _) => {
            let board = |text: &str| text.parse().ok().filter(|it| (1..=MAX_BOARDS).contains(it));
            (board(first)?..=board(last)?).map(Contest::Board).collect()
        }
        ("band", _) => {
            let band = |text: &str| ('a'..='z').position(|letter| text.chars().eq([letter]));
            (band(first)?..=band(last)?).map(Contest::Band).collect()
        }
        _ => return None,
    };
    (!all.is_empty()).then_some(all)
}

/// `3`, `3rd`, `3.` or `4-6`.
fn range(name: &str) -> Result<(usize, usize), String> {
    let place = |text: &str| {
        let text = text.trim().trim_end_matches("place").trim_end();
        let digits = ["st", "nd", "rd", "th", "."].iter().find_map(|end| text.strip_suffix(end));
        digits.unwrap_or(text).parse().ok().filter(|place| (1..=MAX_PLACES).contains(place))
    };
    let (first, last) = name.split_once(['-', '–']).unwrap_or((name, name));
    place(first).zip(place(last)).filter(|(first, last)| first <= last).ok_or_else(|| {
        format!("a fund takes `who`, `for`, and places from 1 to {MAX_PLACES} like `1` or `4-6`")
    })
}

/// `1000`, `1000 + Cup`, `Cup and 1000` or `Cup`. A digit marks an amount, so that a mistyped one is
/// no trophy.
fn prize(value: &str) -> Result<Prize, String> {
    let money = |text: &str| text.trim().trim_end_matches("each").parse::<Money>();
    let has_digits = |text: &str| text.contains(char::is_numeric);
    let halves = |joint: &&str| {
        let (first, second) = value.split_once(joint)?;
        let second = if joint.ends_with('(') { second.strip_suffix(')')? } else { second };
        // After any other joint, digits may be the rest of the amount: `1, 500` or `100 (x3)`.
        match (money(first), money(second)) {
            (Ok(amount), _) if *joint == "+" || !has_digits(second) => Some((amount, second)),
            (_, Ok(amount)) if !has_digits(first) && ["+", "&", " and "].contains(joint) => {
                Some((amount, first)).filter(|_| !first.trim().is_empty())
            }
            _ => None,
        }
    };
    let (amount, trophy) = match (money(value), JOINTS.iter().find_map(halves)) {
        (Ok(amount), _) => (amount, ""),
        (_, Some(both)) => both,
        _ if !value.is_empty() && !has_digits(value) => (Money::default(), value),
        (Err(error), _) => return Err(format!("{error}, and a trophy after it like `0 + Cup`")),
    };
    if trophy.chars().count() > MAX_TROPHY_CHARS {
        return Err(format!("a trophy's name has at most {MAX_TROPHY_CHARS} characters"));
    }
    Ok(Prize { amount, trophy: trophy.trim().to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "sharing = equal\nround to = 1\n[Main]\n1 = 1500 + Cup\n2 = 62.50\n3 = 62.50\n\
                         [Juniors]\nwho = U18\n1 = Medal\n";

    #[test]
    fn a_typed_file_reads_like_the_clean_one() {
        let typed = "\u{feff}# Riverside\r\nSharing: Equally\r\nRound_to\t=\t1,00\r\n\r\n[ Main ]\r\n\
                     2nd - 3rd = 62,5 each # shared\r\n1st place: €1.500 + Cup\r\n\
                     [Juniors]\r\n1. = “Medal”\r\nWHO = under 18";
        let rules = read(CLEAN.as_bytes()).unwrap();
        assert_eq!(
            read(typed.as_bytes()).unwrap(),
            Rules { currency: "€".into(), ..rules.clone() }
        );
        assert_eq!((rules.total().to_string(), rules.sharing), ("1625.00".into(), Sharing::Equal));
        assert_eq!(rules.funds[1].category, "U18".parse().ok());
    }

    #[test]
    fn a_trophy_with_a_year_is_no_sum_of_money() {
        for trophy in ["Cup 2026", "CUP 2026", "Pin 50"] {
            assert!(prize(trophy).unwrap_err().contains("0 + Cup"), "{trophy}");
        }
        assert_eq!(prize("0 + Cup 2026").unwrap().trophy, "Cup 2026");
    }

    #[test]
    fn a_trophy_may_stand_on_either_side_of_the_amount() {
        let spellings = "£100 & trophy|100 and trophy|Rs. 100/- + trophy|trophy + €100|100, trophy|\
            100 (trophy)|trophy and 100,00 €";
        for typed in spellings.split('|') {
            assert_eq!(prize(typed), prize("100 + trophy"), "{typed}");
        }
        assert_eq!(prize("Cup & medal").unwrap().trophy, "Cup & medal");
        for typed in ["1, 500", "100 & 50", "Cup, 2026", "Cup (2026)", "1o0 + Cup", ""] {
            assert!(prize(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_heading_that_is_not_understood_is_never_open_to_all() {
        let file = |heading| format!("[{heading}]\n1 = 50\n");
        for heading in ["Best Woman", "Damen", "Veterans", "Open U1800x", "Женщины", "Main B"]
        {
            let refusal = read(file(heading).as_bytes()).unwrap_err().to_string();
            assert!(refusal.contains("does not say who may win"), "{heading}");
        }
        for heading in ["Main", "Prizes", "Open section", "OVERALL", "Classement général"] {
            assert_eq!(read(file(heading).as_bytes()).unwrap().funds[0].category, None);
        }
        assert_eq!(read_stored(file("Riverside").as_bytes()).unwrap().funds[0].category, None);
    }

    #[test]
    fn a_heading_or_a_line_says_who_competes() {
        let file = "bands = 5\nmedallists = 1\n[Boards 1-2]\n1 = Gold\n[Best school]\n1 = Cup\n\
                    [Ratings]\nfor = bands b - c\n1 = 5\n[Women]\nfor = players\n1 = 5\n\
                    [Schools]\nwho = U18\n1 = 5";
        let rules = read(file.as_bytes()).unwrap();
        let shown =
            |fund: &Fund| format!("{}: {} {}", fund.name, fund.contest, fund.category.is_some());
        let expected = [
            "Board 1: board 1 false",
            "Board 2: board 2 false",
            "Best school: clubs false",
            "Ratings, band B: band B false",
            "Ratings, band C: band C false",
            "Women: players true",
            "Schools: entrants true",
        ];
        assert_eq!(rules.funds.iter().map(shown).collect::<Vec<_>>(), expected);
        assert_eq!((rules.band_count(), rules.medallists), (5, 1));
        let refused = [
            ("[Main]\nfor = board 0\n1 = 5", "write teams, players"),
            ("[Boards 3-1]\n1 = 5", "does not say who may win"),
            ("bands = 2\n[Band C]\n1 = 5", "from 3 to 26"),
        ];
        for (file, cause) in refused {
            assert!(read(file.as_bytes()).unwrap_err().to_string().contains(cause), "{file}");
        }
    }

    #[test]
    fn every_bad_line_is_reported() {
        let file =
            "sharing = half\n[Main]\n1 = 1o0\n[Women]\n2 = 5\n[Juniors]\n1-2 = 5\n2 = 5\nprizes";
        let expected = [
            (1, "tie-break, equal or Hort"),
            (3, "not an amount"),
            (4, "no prize for place 1"),
            (6, "does not say who"),
            (8, "has a prize already"),
            (9, "neither"),
        ];
        let error = read(file.as_bytes()).unwrap_err();
        assert_eq!(error.problems().len(), expected.len(), "{error}");
        for (problem, (line, cause)) in error.problems().iter().zip(expected) {
            assert!(problem.line == Some(line) && problem.message.contains(cause), "{problem}");
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_cause() {
        for bytes in crate::mangle::variations(CLEAN.as_bytes(), 2000) {
            match read(&bytes) {
                Ok(rules) => assert!(rules.funds.iter().all(|fund| !fund.prizes.is_empty())),
                Err(error) => assert!(!error.problems().is_empty()),
            }
        }
    }

    #[test]
    fn prizes_keep_their_currency_and_are_written_as_they_are_read() {
        let file = "sharing = hort\n[Main]\n1 = £1,000 + Cup\n2 = 62.50 GBP\n[Infants]\nwho = group:Year 2\n1 = Medal\n[Best club]\n1 = 0 + 2027 Shield";
        let rules = read(file.as_bytes()).unwrap();
        assert_eq!(typed(&rules.funds[0].prizes, &rules.currency), "£1000 + Cup; £62.50");
        assert_eq!(read(&write(&rules)).unwrap(), rules);
        assert!(
            read("[Main]\n1 = £5\n2 = €5".as_bytes())
                .unwrap_err()
                .to_string()
                .contains("line 3: this is in €")
        );
    }
}
