//! A title above a list without a header. `Riverside 2027` reads as a name and a rating, so it
//! takes two signs to tell it from a player, and with one the list is refused.

use super::{Options, Row, captions, typed};

const MOST_LINES: usize = 3;
/// What one player has is no habit of the list.
const ENOUGH_FOR_A_HABIT: usize = 2;

/// How many of the first rows are a title, or else the row that may be a title as well as a player.
pub(super) fn length<'a>(rows: &[&'a Row], options: &Options) -> Result<usize, &'a Row> {
    let length = length_by_shape(rows, options)?;
    let is_heading = |row: &Row| captions::reads_like_a_heading(&row.text());
    match rows[length..] {
        [first, second, ..]
            if !is_surely_a_player(first) && is_heading(first) && !is_alike(first, second) =>
        {
            Err(first)
        }
        _ => Ok(length),
    }
}

fn is_surely_a_player(row: &Row) -> bool {
    let line = row.text();
    typed::number_of(row).is_some()
        || typed::figures(&line).any(|number| !captions::is_a_year(number))
        || line.split([' ', '(', ')']).any(typed::is_unrated)
}

/// `Player One` above `Player Two` is no heading.
fn is_alike(one: &Row, other: &Row) -> bool {
    one.text().split(' ').next() == other.text().split(' ').next()
}

fn length_by_shape<'a>(rows: &[&'a Row], options: &Options) -> Result<usize, &'a Row> {
    let is_year = |number| {
        captions::is_a_year(number)
            && options.today.is_none_or(|today| number <= u64::from(today.year()) + 1)
    };
    let could_be_title =
        |row: &&&Row| !is_surely_a_player(row) && typed::figures(&row.text()).all(is_year);
    let most = rows.iter().take(MOST_LINES).take_while(could_be_title).count();
    let most = most.min(rows.len().saturating_sub(1));
    if most == 0 {
        return Ok(0);
    }
    let set_apart = (1..=most).find(|&length| is_set_apart(rows, length));
    let (title, players) = rows.split_at(set_apart.unwrap_or(1));
    let has_a_year = title.iter().any(|row| captions::numbers(&row.text()).any(is_year));
    let is_unlike = title.iter().all(|row| is_unlike(row, players));
    let signs = [has_a_year, set_apart.is_some(), is_unlike];
    if signs.into_iter().filter(|&sign| sign).count() >= 2 {
        return Ok(title.len());
    }
    if has_a_year || set_apart.is_some() || is_unlike && players.len() >= ENOUGH_FOR_A_HABIT {
        return Err(rows[0]);
    }
    Ok(0)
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
        let last_word = words.clone().next_back().unwrap_or_default();
        let is_a_phrase =
            line.starts_with(char::is_uppercase) && last_word.chars().all(char::is_lowercase);
        [
            !is_a_phrase,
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
