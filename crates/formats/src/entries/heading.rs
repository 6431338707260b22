//! What the words of one heading say about its column.

use std::collections::HashMap;
use std::sync::LazyLock;

use deunicode::deunicode_char;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Field;

const WORDS: &str = include_str!("headings.txt");
/// The most words that one entry of [`WORDS`] has.
const LONGEST_PHRASE: usize = 5;
/// Shorter parts would find headings in people's names.
const SHORTEST_PART_BYTES: usize = 3;
/// A longer text is a note, or a form's small print.
const LONGEST_HEADING_BYTES: usize = 400;

/// What a word can say. `headings.txt` explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Name,
    Full,
    Surname,
    Second,
    Particle,
    Given,
    First,
    Last,
    Unclear,
    Player,
    Person,
    Other,
    Fide,
    National,
    Online,
    Standard,
    Rapid,
    Blitz,
    Women,
    Id,
    Rating,
    Rank,
    Title,
    Federation,
    Country,
    Sex,
    Birth,
    Date,
    Year,
    Place,
    Club,
    Team,
    Section,
    Group,
    Filler,
}

use Tag::*;

#[rustfmt::skip]
const TAGS: [Tag; 35] = [
    Name, Full, Surname, Second, Particle, Given, First, Last, Unclear, Player, Person, Other, Fide,
    National, Online, Standard, Rapid, Blitz, Women, Id, Rating, Rank, Title, Federation, Country,
    Sex, Birth, Date, Year, Place, Club, Team, Section, Group, Filler,
];
const NAME_TAGS: [Tag; 5] = [Name, Surname, Given, First, Last];
/// What a hint like `(rapid)` can add to the words before it.
const QUALIFIERS: [Tag; 8] = [Player, Person, Fide, National, Online, Standard, Rapid, Blitz];

struct Word {
    tags: Vec<Tag>,
    is_also_a_name: bool,
    is_a_given_name: bool,
}

/// By [`key`], with `=` before a word that counts only as a whole heading.
static VOCABULARY: LazyLock<HashMap<String, Word>> = LazyLock::new(|| vocabulary().collect());

fn vocabulary() -> impl Iterator<Item = (String, Word)> {
    let named = |name| TAGS.into_iter().find(|tag| format!("{tag:?}").eq_ignore_ascii_case(name));
    WORDS.split("\n[").skip(1).filter_map(|it| it.split_once("]\n")).flat_map(
        move |(tags, lines)| {
            let tags: Vec<_> = tags.split(' ').filter_map(named).collect();
            let lines = lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            lines.flat_map(|line| line.split(" | ")).map(move |word| {
                let key = if word.starts_with('=') { format!("={}", key(word)) } else { key(word) };
                (
                    key,
                    Word {
                        tags: tags.clone(),
                        is_also_a_name: word.ends_with('*'),
                        is_a_given_name: word.ends_with("**"),
                    },
                )
            })
        },
    )
}

/// Small letters and digits without accents. Each alphabet stays apart: Russian `Ном.` is not `Nom`.
pub(super) fn key(text: &str) -> String {
    let mut key = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            _ if is_combining_mark(letter) || !letter.is_alphanumeric() => {}
            '\u{80}'..='\u{2af}' => key.push_str(deunicode_char(letter).unwrap_or_default()),
            'ي' | 'ى' => key.push('ی'),
            'ك' => key.push('ک'),
            'ς' => key.push('σ'),
            _ => key.push(letter),
        }
    }
    key
}

/// The keys of the words, of which `EloInt` and `Apellido2` have two each.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in text.chars() {
        let is_part = letter.is_alphanumeric() || is_combining_mark(letter);
        if !is_part
            || previous.is_lowercase() && letter.is_uppercase()
            || previous.is_numeric() != letter.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.push(letter);
        previous = letter;
    }
    spaced.split(' ').map(key).filter(|word| !word.is_empty()).collect()
}

/// The two words of `Spielername`, `Spelersnaam` or `fideid`.
fn compound(word: &str) -> Option<[&'static Word; 2]> {
    word.char_indices().find_map(|(at, _)| {
        let (first, second) = word.split_at(at);
        let joined = || VOCABULARY.get(first.strip_suffix('s')?);
        let parts = [VOCABULARY.get(first).or_else(joined)?, VOCABULARY.get(second)?];
        let is_long = |part: &str| part.len() >= SHORTEST_PART_BYTES;
        let is_safe = is_long(first) && (is_long(second) || parts[1].tags == [Id])
            || first == "id" && parts[1].tags == [Fide];
        (is_safe && parts.iter().all(|part| part.tags != [Filler])).then_some(parts)
    })
}

#[derive(Default)]
pub(super) struct Heading {
    tags: Vec<Tag>,
    has_unknown_words: bool,
    has_digits: bool,
    /// Whether a known word is one that nobody is called.
    is_telling: bool,
    has_a_given_name: bool,
}

impl Heading {
    /// A form's headings end in hints, like `Date of birth (dd/mm/yyyy)` or `Rating? If any`.
    pub(super) fn read(text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(LONGEST_HEADING_BYTES)];
        // The change in a rating is headed `Rtg+/-`.
        if text.contains("+/-") || text.contains('±') {
            return Self { tags: vec![Other], ..Self::default() };
        }
        let key = key(text);
        if let Some(word) = VOCABULARY.get(&format!("={key}")).or(VOCABULARY.get(&key)) {
            let mut heading = Self::default();
            heading.add(word);
            return heading;
        }
        // Forms number their questions.
        let text = super::values::without_numbering(text);
        let (stem, hint) = text.split_once(['(', '[', '?', ':']).unwrap_or((text, ""));
        let mut heading = Self::of_words(stem);
        if heading.tags.iter().all(|tag| [Player, Person, Filler].contains(tag)) {
            // `Player: first name`.
            return if heading.tags.is_empty() { heading } else { Self::of_words(text) };
        }
        let hint = Self::of_words(hint);
        // An unknown word alone in the brackets may be a site's name.
        heading.has_unknown_words |= heading.has(Rating)
            && hint.has_unknown_words
            && hint.tags.is_empty()
            && !hint.has_digits;
        let is_settled = heading.has_any(&[Fide, Player]);
        let is_either = hint.has(Fide) && hint.has(National);
        let is_a_half = heading.has(Name) && hint.tags.len() == 1 && !hint.has_unknown_words;
        let counts = |tag: &Tag| match tag {
            First | Last => is_a_half,
            Standard | Rapid | Blitz => !(hint.has(Standard) && hint.has_any(&[Rapid, Blitz])),
            _ => QUALIFIERS.contains(tag) && !is_settled && !is_either,
        };
        heading.tags.extend(hint.tags.iter().copied().filter(counts));
        heading
    }

    fn of_words(text: &str) -> Self {
        let (mut heading, words) = (Self::default(), words(text));
        let mut rest = &words[..];
        while let [word, after @ ..] = rest {
            let mut lengths = (1..=rest.len().min(LONGEST_PHRASE)).rev();
            let phrase = lengths.find_map(|n| Some((n, VOCABULARY.get(&rest[..n].concat())?)));
            // `Player A` is a player.
            let is_a_label = after.is_empty() && word.len() == 1;
            rest = &rest[phrase.map_or(1, |(length, _)| length)..];
            match phrase.filter(|_| !is_a_label) {
                Some((_, known)) => heading.add(known),
                None if let Some(parts) = compound(word) => {
                    parts.into_iter().for_each(|part| heading.add(part));
                }
                None if word.chars().all(char::is_numeric) => heading.has_digits = true,
                None => heading.has_unknown_words = true,
            }
        }
        heading
    }

    fn add(&mut self, word: &Word) {
        self.tags.extend(&word.tags);
        self.has_a_given_name |= word.is_a_given_name;
        self.is_telling |= !word.is_also_a_name && word.tags != [Filler];
    }

    pub(super) fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    pub(super) fn has_any(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|&tag| self.has(tag))
    }

    /// Whether every word is understood, so that no other word can turn its meaning.
    pub(super) fn is_clear(&self) -> bool {
        !self.tags.is_empty() && !self.has_unknown_words && !self.has(Unclear)
    }

    /// Whether it could hardly be a part of somebody's name.
    pub(super) fn is_telling(&self) -> bool {
        self.is_telling
    }

    /// Whether a line with nothing else could be a player, like `Adi` or `Junior`.
    pub(super) fn may_be_a_person(&self) -> bool {
        !self.is_telling && (self.has_a_given_name || self.has_any(&[First, Last]))
    }

    /// Whether its known words, if it has any, name no field and nobody but the player.
    pub(super) fn says_no_more_than_player(&self) -> bool {
        self.tags.iter().all(|tag| [Player, First, Second, Filler].contains(tag))
    }

    /// Whether it has a word for a name, be it the player's or not.
    pub(super) fn mentions_a_name(&self) -> bool {
        self.has_any(&[Name, Surname, Given])
    }

    /// The field that the words point to. A lone `FIDE` counts as a rating.
    pub(super) fn field(&self) -> Option<Field> {
        const NOUNS: [(Field, &[Tag]); 7] = [
            (Field::Rating, &[Rating, Rank]),
            (Field::Title, &[Title]),
            (Field::Federation, &[Federation, Country]),
            (Field::Sex, &[Sex]),
            (Field::Born, &[Birth]),
            (Field::Club, &[Club, Team]),
            (Field::Section, &[Section, Group]),
        ];
        let mut nouns = NOUNS.iter().filter(|(_, tags)| self.has_any(tags)).map(|noun| noun.0);
        let field = match (nouns.next(), nouns.next()) {
            (Some(field), None) => field,
            (Some(_), Some(_)) => return None,
            _ if self.has_any(&NAME_TAGS) => self.part_of_name()?,
            _ if self.has(Id) => self.has(Fide).then_some(Field::FideId)?,
            _ if self.has_any(&[Fide, National, Standard, Rapid, Blitz]) => Field::Rating,
            _ if self.has(Player) && self.is_clear() && !self.has_digits => Field::Name,
            _ => return None,
        };
        let fits = |tag: &Tag| match (tag, field) {
            (Person | Other | Online, _) => false,
            (Name, Field::Club | Field::Section | Field::Federation) => true,
            (Name | Surname | Given | First | Last, _) => field.is_of_the_name(),
            (Id, _) => field == Field::FideId || self.has(Country),
            (Date | Year, _) => field == Field::Born,
            (Place, _) => field == Field::Club,
            (National, Field::FideId | Field::Title) => false,
            _ => true,
        };
        self.tags.iter().all(fits).then_some(field)
    }

    fn part_of_name(&self) -> Option<Field> {
        // `First time?` and `Last login` are no names.
        if !self.mentions_a_name() && !self.is_clear() {
            return None;
        }
        Some(match (self.has_any(&[Surname, Last]), self.has_any(&[Given, First])) {
            // `Nom Prénom` and `Nombre y apellidos` are whole names.
            (true, false) if self.has(Last) || !self.has(Name) => Field::Surname,
            (false, true) if self.has(First) || !self.has(Name) => Field::GivenName,
            _ => Field::Name,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_has_tags_and_one_meaning() {
        for (key, word) in vocabulary() {
            assert!(!key.is_empty() && !word.tags.is_empty(), "{key}");
            assert_eq!(VOCABULARY[&key].tags, word.tags, "{key}");
        }
    }

    #[test]
    fn a_heading_is_read_by_its_words() {
        let cases = [
            (
                Some(Field::Name),
                "Spielername|Deelnemersnaam|Vor- und Nachname|Name of the participant|Your child's full name|Nazwisko Imię|\
                 Nom et prénom de l'enfant|Nombre y apellidos|Name (as on your FIDE card)|Ф.И.О.|\
                 3. Player name *|Họ và tên|选手姓名|First and last name|Name (Last, First)",
            ),
            (Some(Field::Surname), "Last name|lastname|Name (Last)|Apellido2|Player: surname"),
            (Some(Field::GivenName), "First name|Child's first name|Vorname des Kindes|Adı"),
            (
                Some(Field::FideId),
                "код FIDE|N° FIDE|FideIdent|fideid|FideKenn.|FIDE ID (not USCF)|Fide_No",
            ),
            (
                Some(Field::Rating),
                "EloInt|FIDE-Elozahl|Рейт.Межд.|RtgI|Rating (if any)|Elo 01/2027",
            ),
            (Some(Field::Federation), "FIDE-Land|ФЕД.|Country code|Nat."),
            (Some(Field::Born), "Rok ur.|Geburtsjahr|Год рождения|Né(e) le|Anno Nascita|B-day"),
            (Some(Field::Club), "Clube/Cidade|Verein/Ort|Kulüp/Şehir|CLB/Tỉnh|Name of school"),
            (Some(Field::Section), "Which section would you like to play in?"),
            (
                None,
                "Ном.|Name of Parent|Name (guardian)|Emergency contact name|Father's name|Username|\
                 Lichess rating|Rating (chess.com)|Peak rating|ID|USCF ID|Identnr|KlubNr|Rating date|rtg+/-|\
                 Place of birth|Country of residence|Age group|Player 1|Player A|Last login|Adina",
            ),
        ];
        for (field, headings) in cases {
            for text in headings.split('|') {
                assert_eq!(Heading::read(text).field(), field, "{text}");
            }
        }
    }
}
