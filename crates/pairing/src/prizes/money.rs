//! Amounts of money.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

/// An amount in hundredths of the event's currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(pub(super) u64);

/// Prizes in rials run to eleven digits.
const MOST_DIGITS: usize = 13;

impl Money {
    /// That many hundredths.
    pub const fn from_hundredths(hundredths: u64) -> Self {
        Self(hundredths)
    }

    /// The amount in hundredths.
    pub const fn hundredths(self) -> u64 {
        self.0
    }

    /// `£300.00` or `300.00 EUR`: a sign goes before the figures, and letters after them.
    pub fn in_currency(self, currency: &str) -> String {
        match currency.chars().last() {
            None => self.to_string(),
            Some(last) if last.is_alphabetic() => format!("{self} {currency}"),
            Some(_) => format!("{currency}{self}"),
        }
    }

    /// The currency that an amount is written with, if it is an amount and has one.
    pub fn currency_of(text: &str) -> Option<String> {
        read(text)?;
        let text = without_closing_dash(text);
        let rest = text.replacen(without_currency(text), " ", 1);
        let written = rest.split_whitespace().next()?.trim_matches('.');
        Some(match &*written.to_lowercase() {
            "euro" | "euros" | "eur" => "€".to_owned(),
            "pound" | "pounds" | "gbp" => "£".to_owned(),
            "dollar" | "dollars" | "usd" | "us$" => "$".to_owned(),
            "rupees" | "inr" | "rs" => "₹".to_owned(),
            _ => written.to_owned(),
        })
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}

/// `1250.50`, without a currency.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{:02}", self.0 / 100, self.0 % 100))
    }
}

/// Text that is no amount of money.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an amount of money; write it like 1500 or 62.50")]
pub struct ParseMoneyError(String);

/// Reads `1500`, `1,500.00`, `1.500,00`, `1 500` and `62,5`, with or without a currency. Money has
/// at most two decimals, so a mark before three digits separates thousands.
impl FromStr for Money {
    type Err = ParseMoneyError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read(text).map(Self).ok_or_else(|| ParseMoneyError(text.to_owned()))
    }
}

fn read(text: &str) -> Option<u64> {
    let number = without_currency(without_closing_dash(text));
    let number = &in_ascii_digits(without_closing_dash(number))[..];
    let (whole, part) = match number.rsplit_once(['.', ',']) {
        Some((whole, part)) if part.len() <= 2 => (whole, part),
        _ => (number, ""),
    };
    let groups: Vec<_> = whole.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
    let grouped = match &groups[..] {
        [_] => true,
        // Indian amounts group by two before the last three.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        [] => false,
    };
    let digits = format!("{}{part:0<2}", groups.concat());
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit()) && digits.len() <= MOST_DIGITS + 2;
    (grouped && plain && !number.is_empty()).then(|| digits.parse().ok())?
}

/// `500,-` and India's `500/-` say that there are no hundredths.
fn without_closing_dash(text: &str) -> &str {
    let text = text.trim();
    let text = text.strip_suffix("/-").or(text.strip_suffix("/=")).unwrap_or(text);
    text.trim_end_matches(['-', '–', '—']).trim_end_matches([',', '.'])
}

fn in_ascii_digits(number: &str) -> String {
    let plain = |c: char| match c {
        '٬' => ",".to_owned(),
        '٫' => ".".to_owned(),
        '٠'..='٩' | '۰'..='۹' | '०'..='९' => deunicode::deunicode(&c.to_string()),
        _ => c.to_string(),
    };
    number.chars().map(plain).collect()
}

/// Takes off a currency's sign or name, but not a `k` or a `million`, which would change the amount.
fn without_currency(text: &str) -> &str {
    const NAMES: &str = "euro euros eur usd gbp chf inr ron lei zł zl pln kr kč kc ft rs rm rp fr sfr \
        tl din dollar dollars pound pounds rupees reais pesos francs rials toman руб грн лв ریال تومان";
    // Those before a dollar sign, as in R$ and NZ$.
    /// The letters that may stand before a dollar sign, as in R$ and NZ$.
    const DOLLARS: [&str; 11] = ["US", "AU", "CA", "NZ", "HK", "MX", "NT", "R", "A", "C", "S"];
    let is_sign = |c: char| c.is_whitespace() || "$€£¥₹₽₺₴₪₩₱₫₦₸₾₼฿৳₨﷼".contains(c);
    let is_name = |word: &str| {
        // Any other code is in capitals, or `Pin 2026` would be a sum of money.
        let is_code = word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase());
        let word = word.to_lowercase();
        let is_code = is_code && !["mil", "mio", "mln", "lac", "cup"].contains(&&*word);
        word.is_empty() || is_code || NAMES.split(' ').any(|name| name == word)
    };
    let after_dollar = DOLLARS.iter().find_map(|it| text.strip_prefix(it)?.strip_prefix('$'));
    let text = after_dollar.unwrap_or(text).trim_matches(is_sign);
    let rest = text.trim_start_matches(char::is_alphabetic);
    let number = rest.trim_end_matches(char::is_alphabetic);
    let (before, after) = (&text[..text.len() - rest.len()], &rest[number.len()..]);
    // South Africa writes R500.
    if (is_name(before) || before == "R") && is_name(after) {
        number.trim_start_matches(|c| c == '.' && !before.is_empty()).trim_matches(is_sign)
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_write_them() {
        let same = [
            "1500",
            "1500.0",
            "1,500",
            "1.500,00",
            "1\u{a0}500 lei",
            "€1,500.00",
            "1'500.-",
            "Rs. 1500",
            "Rs.1,500/-",
            "R$ 1.500,00",
            "US$1500",
            "R1 500",
            "1.500,- €",
            "Fr. 1'500.–",
            "1500 руб.",
            "۱٬۵۰۰ تومان",
        ];
        for text in same {
            assert_eq!(text.parse(), Ok(Money(150_000)), "{text}");
        }
        assert_eq!(["62,5", "1,50,000"].map(str::parse), [Ok(Money(6250)), Ok(Money(15_000_000))]);
        let refused = [
            "",
            "-5",
            "0.125",
            "1,5,0",
            "1500.000",
            "2k",
            "2 LAC",
            "500/2",
            "1.5 million",
            "10%",
            "cup",
            "1e3",
            "99999999999999",
        ];
        for text in refused {
            assert!(text.parse::<Money>().is_err(), "{text}");
        }
    }
}
