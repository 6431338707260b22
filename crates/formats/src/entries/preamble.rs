//! A title above a list without a header. `Riverside 2027` reads as a name and a rating, so it
//! takes two signs to tell it from a player.

use super::{Options, Row, captions, typed};
use crate::Problem;

const MOST_LINES: usize = 3;
/// Fewer players may all have something in common by chance.
const ENOUGH_FOR_A_HABIT: usize = 3;

/// How many of the first rows are a title. One that only may be is kept, with a warning.
pub(super) fn length(rows: &[&Row], options: &Options, warnings: &mut Vec<Problem>) -> usize {
    let is_year = |number| {
        captions::is_a_year(number)
            && options.today.is_none_or(|today| number <= u64::from(today.year) + 1)
    };
    let could_be_title =
        |row: &&&Row| typed::number_of(row).is_none() && typed::figures(&row.text()).all(is_year);
    let most = rows.iter().take(MOST_LINES).take_while(could_be_title).count();
    let most = most.min(rows.len().saturating_sub(1));
    if most == 0 {
        return 0;
    }
    let set_apart = (1..=most).find(|&length| is_set_apart(rows, length));
    let (title, players) = rows.split_at(set_apart.unwrap_or(1));
    let has_a_year = title.iter().any(|row| captions::numbers(&row.text()).any(is_year));
    let is_unlike = title.iter().all(|row| is_unlike(row, players));
    let signs = [has_a_year, set_apart.is_some(), is_unlike];
    if signs.into_iter().filter(|&sign| sign).count() >= 2 {
        return title.len();
    }
    if has_a_year || set_apart.is_some() || is_unlike && players.len() >= ENOUGH_FOR_A_HABIT {
        let doubt = format!("{:?} is read as a player; remove it if it is a title", rows[0].text());
        warnings.push(Problem::at(rows[0].line, doubt));
    }
    0
}

/// Whether more empty lines follow the first `length` rows than any of the others.
fn is_set_apart(rows: &[&Row], length: usize) -> bool {
    let mut gaps = rows[length - 1..].windows(2).map(|pair| pair[1].line - pair[0].line);
    gaps.next().zip(gaps.max()).is_some_and(|(first, widest)| first > widest)
}

/// Whether it lacks something that all the players' lines have.
fn is_unlike(row: &Row, players: &[&Row]) -> bool {
    let habits = |row: &Row| {
        let line = row.text();
        let has_digits = line.contains(|c: char| c.is_ascii_digit());
        let words = line.split([' ', ',']).filter(|word| word.contains(char::is_alphabetic));
        [
            has_digits,
            !has_digits,
            line.contains(','),
            words.count() > 1,
            row.filled_cells().count() > 1,
            !line.starts_with(char::is_alphanumeric),
            !line.starts_with(|c: char| c.is_ascii_digit()),
        ]
    };
    let shared = players
        .iter()
        .map(|row| habits(row))
        .reduce(|all, one| std::array::from_fn(|habit| all[habit] && one[habit]));
    shared.into_iter().flatten().zip(habits(row)).any(|(theirs, its)| theirs && !its)
}
