//! One player's row of one list, and its stored form.

use flagfall_pairing::{Rating, Sex, Title};

/// The fields of fixed size. Those of an id of 11 digits take five bytes.
const FIXED: usize = 20;
pub(crate) const LARGEST_ID: u64 = (1 << 40) - 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    /// 0: none.
    pub(crate) fide_id: u64,
    pub(crate) name: String,
    pub(crate) federation: String,
    pub(crate) sex: Option<Sex>,
    pub(crate) title: Option<Title>,
    pub(crate) birth_year: Option<u16>,
    pub(crate) inactive: bool,
    /// The list's own, by rate of play.
    pub(crate) ratings: [Option<Rating>; 3],
    pub(crate) k_factors: [u8; 3],
    /// The standard FIDE rating, as a national list quotes it.
    pub(crate) quoted: Option<Rating>,
    pub(crate) national_id: String,
    pub(crate) club: String,
}

/// What a row is found by in a list's index of ids. A national id is hashed (FNV-1a) to above every FIDE id.
pub(crate) fn national_key(id: &str) -> u64 {
    let hash = fold(id).into_iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    hash | 1 << 63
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

/// The stored form: the fields of fixed size, then the name and the rest, each after its length.
#[derive(Clone, Copy)]
pub(crate) struct Packed<'a> {
    fixed: &'a [u8; FIXED],
    name: &'a [u8],
    /// Empty, or the quoted rating, the national id, a tab and the club.
    rest: &'a [u8],
}

fn cut(text: &str, bytes: usize) -> &[u8] {
    &text.as_bytes()[..text.floor_char_boundary(bytes)]
}

fn counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first()?;
    rest.split_at_checked(length.into())
}

impl<'a> Packed<'a> {
    pub(crate) fn append(row: &Row, out: &mut Vec<u8>) {
        let sex = row.sex.map_or(0, |sex| 1 + sex as u8);
        let title = row.title.map_or(0, |title| 1 + title as u8);
        let number = |rating: Option<Rating>| rating.map_or(0, Rating::get).to_be_bytes();
        out.extend(&row.fide_id.to_be_bytes()[3..]);
        out.extend(row.federation.bytes().chain([b' '; 3]).take(3));
        out.push(title | sex << 4 | u8::from(row.inactive) << 6);
        out.extend(row.birth_year.unwrap_or(0).to_be_bytes());
        out.extend(row.ratings.into_iter().flat_map(number));
        out.extend(row.k_factors);
        let rest = match row.quoted.is_none() && row.national_id.is_empty() && row.club.is_empty() {
            true => Vec::new(),
            false => [&number(row.quoted), cut(&row.national_id, 50), b"\t", cut(&row.club, 200)]
                .concat(),
        };
        for part in [cut(&row.name, 255), &rest] {
            out.push(part.len() as u8);
            out.extend(part);
        }
    }

    /// The row that `bytes` start with, and what follows it.
    pub(crate) fn split(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (row, after) = Self::split_after_name(bytes)?;
        let (rest, after) = counted(after)?;
        Some((Self { rest, ..row }, after))
    }

    /// The same for a row that ends with its name, as in layout 1.
    pub(crate) fn split_after_name(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (fixed, after) = bytes.split_first_chunk()?;
        let (name, after) = counted(after)?;
        Some((Self { fixed, name, rest: &[] }, after))
    }

    pub(crate) fn all(mut block: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let row;
            (row, block) = Self::split(block)?;
            Some(row)
        })
    }

    pub(crate) fn name(self) -> &'a str {
        str::from_utf8(self.name).unwrap_or_default()
    }

    fn fide_id(self) -> u64 {
        self.fixed[..5].iter().fold(0, |id, &byte| id << 8 | u64::from(byte))
    }

    fn national_id_and_club(self) -> (&'a str, &'a str) {
        let text = self.rest.get(2..).and_then(|text| str::from_utf8(text).ok());
        text.and_then(|text| text.split_once('\t')).unwrap_or_default()
    }

    /// What it is found by in the index of ids.
    pub(crate) fn keys(self) -> impl Iterator<Item = u64> {
        let national = Some(self.national_id_and_club().0).filter(|id| !id.is_empty());
        Some(self.fide_id()).filter(|&id| id != 0).into_iter().chain(national.map(national_key))
    }

    pub(crate) fn unpack(self) -> Row {
        let fixed = self.fixed;
        let number = |at: usize| u16::from_be_bytes([fixed[at], fixed[at + 1]]);
        let (flags, (national_id, club)) = (usize::from(fixed[8]), self.national_id_and_club());
        Row {
            fide_id: self.fide_id(),
            name: self.name().into(),
            federation: String::from_utf8_lossy(&fixed[5..8]).trim_end().into(),
            title: (flags & 15).checked_sub(1).and_then(|index| Title::ALL.get(index).copied()),
            sex: [None, Some(Sex::Male), Some(Sex::Female), None][flags >> 4 & 3],
            inactive: flags >> 6 == 1,
            birth_year: Some(number(9)).filter(|&year| year != 0),
            ratings: [11, 13, 15].map(|at| Rating::new(number(at))),
            k_factors: [fixed[17], fixed[18], fixed[19]],
            quoted: self
                .rest
                .first_chunk()
                .and_then(|&bytes| Rating::new(u16::from_be_bytes(bytes))),
            national_id: national_id.into(),
            club: club.into(),
        }
    }
}
