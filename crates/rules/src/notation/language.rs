//! The letters of the pieces.

use shakmaty::Role;
use shakmaty::san::SanPlus;

use crate::named::named;

named! {
    /// The language of a scoresheet. It has to be stated: `R` is a rook, a king or a knight.
    #[derive(Default)]
    pub enum Language {
        /// K Q R B N
        #[default]
        English = "english",
        /// K D T L S
        Croatian = "croatian",
        /// K D V S J
        Czech = "czech",
        /// K D T L S
        Danish = "danish",
        /// K D T L P
        Dutch = "dutch",
        /// K L V O R
        Estonian = "estonian",
        /// K D T L R
        Finnish = "finnish",
        /// R D T F C
        French = "french",
        /// K D T L S
        German = "german",
        /// Ρ Β Π Α Ι, in Greek letters
        Greek = "greek",
        /// K V B F H
        Hungarian = "hungarian",
        /// K D H B R
        Icelandic = "icelandic",
        /// R D T A C
        Italian = "italian",
        /// K D T L S
        Norwegian = "norwegian",
        /// K H W G S
        Polish = "polish",
        /// R D T B C
        Portuguese = "portuguese",
        /// R D T N C
        Romanian = "romanian",
        /// Кр Ф Л С К, in Cyrillic letters
        Russian = "russian",
        /// K D T L S, in Latin letters
        Serbian = "serbian",
        /// R D T A C
        Spanish = "spanish",
        /// K D T L S
        Swedish = "swedish",
        /// Ş V K F A
        Turkish = "turkish",
        /// ♔ ♕ ♖ ♗ ♘, which every other language accepts too
        Figurines = "figurines",
    }
}

/// The king comes first, so that `Кр` is tried before `К`.
const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const BLACK_FIGURINES: [&str; 5] = ["♚", "♛", "♜", "♝", "♞"];

impl Language {
    /// A move with this language's letters.
    pub fn write(self, san: SanPlus) -> String {
        let letter = |c: char| {
            let index = ROLES.iter().position(|role| role.upper_char() == c);
            index.map_or_else(|| c.to_string(), |index| self.letters()[index].to_owned())
        };
        san.to_string().chars().map(letter).collect()
    }

    /// The piece that `text` begins with, and the rest.
    pub(super) fn strip_piece(self, text: &str) -> Option<(Role, &str)> {
        let alphabets = [self.letters(), Self::Figurines.letters(), BLACK_FIGURINES];
        let mut letters = alphabets.into_iter().flat_map(|letters| ROLES.into_iter().zip(letters));
        letters.find_map(|(role, letter)| Some((role, text.strip_prefix(letter)?)))
    }

    pub(super) fn letters(self) -> [&'static str; 5] {
        match self {
            Self::English => ["K", "Q", "R", "B", "N"],
            Self::Romanian => ["R", "D", "T", "N", "C"],
            Self::French => ["R", "D", "T", "F", "C"],
            Self::Spanish | Self::Italian => ["R", "D", "T", "A", "C"],
            Self::Portuguese => ["R", "D", "T", "B", "C"],
            Self::German
            | Self::Danish
            | Self::Norwegian
            | Self::Swedish
            | Self::Croatian
            | Self::Serbian => ["K", "D", "T", "L", "S"],
            Self::Dutch => ["K", "D", "T", "L", "P"],
            Self::Finnish => ["K", "D", "T", "L", "R"],
            Self::Estonian => ["K", "L", "V", "O", "R"],
            Self::Icelandic => ["K", "D", "H", "B", "R"],
            Self::Czech => ["K", "D", "V", "S", "J"],
            Self::Polish => ["K", "H", "W", "G", "S"],
            Self::Hungarian => ["K", "V", "B", "F", "H"],
            Self::Turkish => ["Ş", "V", "K", "F", "A"],
            Self::Russian => ["Кр", "Ф", "Л", "С", "К"],
            Self::Greek => ["Ρ", "Β", "Π", "Α", "Ι"],
            Self::Figurines => ["♔", "♕", "♖", "♗", "♘"],
        }
    }
}
