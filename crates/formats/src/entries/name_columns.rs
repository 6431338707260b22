//! Which columns hold the player's name, where a form also asks for a parent's.

use super::column::Column;
use super::heading::Tag;
use super::{Field, name_key, values};

/// Either the whole name, or one or both halves.
#[derive(Default)]
pub(super) struct NameColumns<'a> {
    pub(super) whole: Option<&'a Column<'a>>,
    pub(super) surnames: Vec<&'a Column<'a>>,
    pub(super) given: Option<&'a Column<'a>>,
}

/// Columns among which only the arbiter can choose. There may be one, or none.
pub(super) type Rivals<'a> = Vec<&'a Column<'a>>;

/// The columns that say they are the player's come before those that do not say whose they are.
pub(super) fn choose<'a>(candidates: &[&'a Column<'a>]) -> Result<NameColumns<'a>, Rivals<'a>> {
    let has_words = |it: &&Column| it.is_mostly(|cell| cell.contains(char::is_alphabetic));
    let mut usable: Vec<_> = candidates.iter().copied().filter(has_words).collect();
    if usable.is_empty() {
        usable = candidates.to_vec();
    }
    let (clear, unclear): (Vec<&Column>, Vec<&Column>) =
        usable.iter().partition(|it| it.heading.is_clear());
    let (own, plain): (Vec<&Column>, Vec<&Column>) = clear.iter().partition(|it| {
        it.heading.has(Tag::Player)
            && it.heading.has_any(&[Tag::Name, Tag::Surname, Tag::Given, Tag::First, Tag::Last])
    });
    if own.is_empty() {
        let name = assemble(&plain).ok_or_else(|| usable.clone())?;
        let is_alone = unclear.iter().all(|&other| agree(&name.columns(), &[other]));
        return if is_alone { Ok(name) } else { Err(usable) };
    }
    let name = assemble(&own).ok_or_else(|| own.clone())?;
    let is_half = name.whole.is_none() && !name.is_split();
    match assemble(&plain) {
        _ if name.is_split() => Ok(name),
        Some(same) if same.is_split() && agree(&name.columns(), &same.columns()) => Ok(same),
        // `Child's first name` and `Surname`.
        Some(half) if half.columns().len() == 1 && half.whole.is_none() => {
            let may_lack_it = is_half || name.whole.is_some_and(|it| it.is_mostly(is_one_word));
            if may_lack_it { assemble(&clear).ok_or(clear) } else { Ok(name) }
        }
        _ if is_half && !plain.is_empty() => Err(clear),
        _ => Ok(name),
    }
}

/// The one column that can be the `half` which the arbiter has not named, if any is needed.
pub(super) fn other_half<'a>(
    half: Field,
    candidates: &[&'a Column<'a>],
) -> Result<Option<&'a Column<'a>>, Rivals<'a>> {
    let of = |field| candidates.iter().copied().filter(|it| it.field() == Some(field)).collect();
    let found: Vec<_> = [of(half), of(Field::Name)]
        .into_iter()
        .find(|it: &Vec<_>| !it.is_empty())
        .unwrap_or_default();
    match found[..] {
        [] => Ok(None),
        [only] if only.heading.is_clear() && !only.heading.has(Tag::Full) => Ok(Some(only)),
        _ => Err(found),
    }
}

/// Whether a column that is not known to hold names may hold the player's, so that `name` is a
/// parent's: it is headed like `Kid 1`, or has other people of the same families.
pub(super) fn may_hold_the_player(column: &Column, name: &[&Column]) -> bool {
    let heading = &column.heading;
    let is_a_name = |cell: &str| {
        cell.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && !cell.contains(|c: char| c.is_numeric() || c == '@')
            && !values::is_yes(cell)
            && !values::says_none(cell)
    };
    if !heading.says_no_more_than_player() || agree(name, &[column]) {
        return false;
    }
    let label = column.text.rsplit(' ').next().unwrap_or_default();
    let is_numbered = column.text.contains(char::is_numeric)
        || label.len() == 1
        || label.eq_ignore_ascii_case("one");
    let is_a_relative = |row: usize| {
        let (own, other) = (name_key(column.cells[row]), words_in(name, row));
        own.split(' ').any(|word| word.len() > 1 && other.split(' ').any(|it| it == word))
    };
    let has_whole_names = column.is_mostly(|cell| is_a_name(cell) && !is_one_word(cell));
    match heading.has(Tag::Player) {
        true if is_numbered => column
            .filled()
            .any(|cell| cell.contains(char::is_alphabetic) && !values::says_none(cell)),
        true => has_whole_names,
        false => {
            let relatives = (0..column.cells.len()).filter(|&row| is_a_relative(row));
            has_whole_names && 2 * relatives.count() > column.filled().count()
        }
    }
}

pub(super) fn is_one_word(cell: &str) -> bool {
    !cell.contains([' ', ','])
}

impl<'a> NameColumns<'a> {
    pub(super) fn columns(&self) -> Vec<&'a Column<'a>> {
        self.whole.iter().chain(&self.surnames).chain(&self.given).copied().collect()
    }

    fn is_split(&self) -> bool {
        !self.surnames.is_empty() && self.given.is_some()
    }
}

/// The name that these columns make, unless they are none, or may be of two people.
fn assemble<'a>(columns: &[&'a Column<'a>]) -> Option<NameColumns<'a>> {
    let only = |field, part: Option<Tag>| {
        let fits = |it: &&Column| {
            it.heading.field() == Some(field)
                && [Tag::Particle, Tag::Second].into_iter().find(|&tag| it.heading.has(tag)) == part
        };
        let mut all: Vec<_> = columns.iter().copied().filter(fits).collect();
        all.sort_by_key(|it| (!it.heading.has(Tag::Full), !it.heading.mentions_a_name()));
        all.iter().skip(1).all(|&other| agree(&all[..1], &[other])).then(|| all.first().copied())
    };
    let surnames = [
        only(Field::Surname, Some(Tag::Particle))?,
        only(Field::Surname, None)?,
        only(Field::Surname, Some(Tag::Second))?,
    ];
    let mut name = NameColumns {
        whole: None,
        surnames: surnames.into_iter().flatten().collect(),
        given: only(Field::GivenName, None)?,
    };
    let halves = name.columns();
    let Some(whole) = only(Field::Name, None)? else {
        return (!halves.is_empty()).then_some(name);
    };
    if name.is_split() {
        return agree(&[whole], &halves).then_some(name);
    }
    let rows = compare(&[whole], &halves);
    if halves.is_empty() || 2 * rows.iter().filter(|&&same| same).count() > rows.len() {
        return Some(NameColumns { whole: Some(whole), ..NameColumns::default() });
    }
    // Beside one half of a name, a column called `Name` is the other half.
    if name.given.is_none() {
        name.given = Some(whole);
    } else {
        name.surnames.push(whole);
    }
    (!whole.heading.has(Tag::Full)).then_some(name)
}

/// Whether two sets of columns name the same person in every row.
fn agree(one: &[&Column], other: &[&Column]) -> bool {
    !compare(one, other).contains(&false)
}

fn words_in(columns: &[&Column], row: usize) -> String {
    name_key(&columns.iter().map(|it| it.cells[row]).collect::<Vec<_>>().join(" "))
}

/// For each row in which both are filled, whether one has all the words of the other, or initials.
fn compare(one: &[&Column], other: &[&Column]) -> Vec<bool> {
    let is_within = |part: &str, all: &str| {
        let fits = |word: &str, it: &str| word == it || word.len() == 1 && it.starts_with(word);
        part.split(' ').all(|word| all.split(' ').any(|it| fits(word, it)))
    };
    let rows = 0..one.first().map_or(0, |column| column.cells.len());
    let names = rows.map(|row| (words_in(one, row), words_in(other, row)));
    let filled = names.filter(|(a, b)| [a, b].iter().all(|it| it.contains(char::is_alphabetic)));
    filled.map(|(a, b)| is_within(&a, &b) || is_within(&b, &a)).collect()
}
