//! One player's row of the list, and its stored form.

use flagfall_pairing::rating::List;
use flagfall_pairing::{BirthDate, Player, Rating, Sex, Title};

/// A player as FIDE lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// The FIDE id.
    pub fide_id: u64,
    /// `Surname, Given`.
    pub name: String,
    /// The federation's three letters.
    pub federation: String,
    /// The sex.
    pub sex: Option<Sex>,
    /// The highest playing title.
    pub title: Option<Title>,
    /// The year of birth.
    pub birth_year: Option<u16>,
    /// Whether FIDE flags the player as inactive.
    pub inactive: bool,
    pub(crate) ratings: [Option<Rating>; 3],
    pub(crate) k_factors: [u8; 3],
}

/// A field of an entry that the list has otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// `rating`, `title` or `federation`.
    pub field: &'static str,
    /// What the entry had, or empty.
    pub before: String,
    /// What the list has, or empty.
    pub after: String,
}

impl Listing {
    /// The rating at one rate of play.
    pub fn rating(&self, list: List) -> Option<Rating> {
        self.ratings[list as usize]
    }

    /// The K factor at one rate of play.
    pub fn k_factor(&self, list: List) -> Option<u8> {
        Some(self.k_factors[list as usize]).filter(|&k| k != 0)
    }

    /// An entry for an event. Without a rapid or blitz rating, the standard one stands in.
    pub fn to_player(&self, list: List) -> Player {
        Player {
            name: self.name.clone(),
            rating: self.rating(list).or(self.rating(List::Standard)),
            title: self.title,
            sex: self.sex,
            federation: self.federation.clone(),
            fide_id: Some(self.fide_id),
            born: self.birth_year.map(|year| BirthDate { year, month_and_day: None }),
            ..Player::default()
        }
    }

    /// Brings an entry's rating, title and federation up to date, and says what changed. An entry
    /// keeps its rating if the list has none, since it may be the arbiter's estimate. A missing
    /// sex or year of birth is filled in.
    pub fn refresh(&self, player: &mut Player, list: List) -> Vec<Change> {
        let shown = |player: &Player| {
            let rating = player.rating.map(|rating| rating.to_string()).unwrap_or_default();
            let title = player.title.map_or("", Title::code).to_owned();
            [("rating", rating), ("title", title), ("federation", player.federation.clone())]
        };
        let (before, listed) = (shown(player), self.to_player(list));
        player.rating = listed.rating.or(player.rating);
        player.title = listed.title;
        player.federation = listed.federation;
        player.sex = player.sex.or(listed.sex);
        player.born = player.born.or(listed.born);
        (before.into_iter().zip(shown(player)).filter(|(before, after)| before != after))
            .map(|((field, before), (_, after))| Change { field, before, after })
            .collect()
    }
}

/// What a name is sorted and found by: its words in small ASCII letters, one space between.
pub(crate) fn fold(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len());
    fold_into(name, &mut key);
    key
}

/// Folds a name into `key`, in place of what that holds. A search folds thousands of names.
pub(crate) fn fold_into(name: &str, key: &mut Vec<u8>) {
    key.clear();
    let mut push = |byte: u8| {
        if byte.is_ascii_alphanumeric() {
            key.push(byte.to_ascii_lowercase());
        } else if byte != b'\'' && key.last().is_some_and(|&last| last != b' ') {
            key.push(b' ');
        }
    };
    for letter in name.chars() {
        match letter.is_ascii() {
            true => push(letter as u8),
            false => deunicode::deunicode_char(letter).unwrap_or("").bytes().for_each(&mut push),
        }
    }
    key.pop_if(|last| *last == b' ');
}

/// The stored form: the fields of fixed size, the name's length, and the name.
#[derive(Clone, Copy)]
pub(crate) struct Packed<'a> {
    fixed: &'a [u8; FIXED],
    name: &'a [u8],
}

const FIXED: usize = 20;
/// An id of 11 digits fits in five bytes.
pub(crate) const ID_BYTES: usize = 5;
pub(crate) type IdKey = [u8; ID_BYTES];

/// An id as bytes that sort as the ids do.
pub(crate) fn id_key(id: u64) -> Option<IdKey> {
    let [0, 0, 0, key @ ..] = id.to_be_bytes() else { return None };
    Some(key)
}

impl<'a> Packed<'a> {
    pub(crate) fn append(listing: &Listing, out: &mut Vec<u8>) {
        let sex = listing.sex.map_or(0, |sex| 1 + sex as u8);
        let title = listing.title.map_or(0, |title| 1 + title as u8);
        let name = &listing.name[..listing.name.floor_char_boundary(usize::from(u8::MAX))];
        out.extend(id_key(listing.fide_id).unwrap_or_default());
        out.extend(listing.federation.bytes().chain([b' '; 3]).take(3));
        out.push(title | sex << 4 | u8::from(listing.inactive) << 6);
        out.extend(listing.birth_year.unwrap_or(0).to_be_bytes());
        out.extend(listing.ratings.iter().flat_map(|r| r.map_or(0, Rating::get).to_be_bytes()));
        out.extend(listing.k_factors);
        out.push(name.len() as u8);
        out.extend(name.as_bytes());
    }

    /// The record that `bytes` start with, and what follows it.
    pub(crate) fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (fixed, rest) = bytes.split_first_chunk()?;
        let (&length, rest) = rest.split_first()?;
        let (name, rest) = rest.split_at_checked(usize::from(length))?;
        Some((Self { fixed, name }, rest))
    }

    pub(crate) fn all(mut block: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let record;
            (record, block) = Self::split(block)?;
            Some(record)
        })
    }

    pub(crate) fn id(self) -> IdKey {
        std::array::from_fn(|index| self.fixed[index])
    }

    pub(crate) fn name(self) -> &'a str {
        str::from_utf8(self.name).unwrap_or_default()
    }

    pub(crate) fn unpack(self) -> Listing {
        let fixed = self.fixed;
        let number = |at: usize| u16::from_be_bytes([fixed[at], fixed[at + 1]]);
        let flags = usize::from(fixed[8]);
        Listing {
            fide_id: self.id().iter().fold(0, |id, &byte| id << 8 | u64::from(byte)),
            name: self.name().into(),
            federation: String::from_utf8_lossy(&fixed[5..8]).trim_end().into(),
            title: (flags & 15).checked_sub(1).and_then(|index| Title::ALL.get(index).copied()),
            sex: [None, Some(Sex::Male), Some(Sex::Female), None][flags >> 4 & 3],
            inactive: flags >> 6 == 1,
            birth_year: Some(number(9)).filter(|&year| year != 0),
            ratings: [11, 13, 15].map(|at| Rating::new(number(at))),
            k_factors: [fixed[17], fixed[18], fixed[19]],
        }
    }
}
