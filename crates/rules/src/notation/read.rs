//! Reading moves typed from a scoresheet.

use flagfall_text::{Conjunction, list};
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingSide, File, Move, Position as _, Rank, Role, Square};

use super::Language;
use crate::Position;
use crate::words::{excerpt, numbered, piece};

/// A written move that cannot be played. Each message begins with the text in quotes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// It is not algebraic notation in this language.
    #[error("“{text}” is not a move in {language} notation, whose pieces are {}", language.letters().join(" "))]
    Unreadable {
        /// What was written.
        text: String,
        /// The language it was read in.
        language: Language,
    },
    /// No legal move fits it.
    #[error("“{text}” is illegal: {why}")]
    Illegal {
        /// What was written.
        text: String,
        /// What is wrong with it.
        why: String,
    },
    /// Several legal moves fit it.
    #[error("“{text}” is ambiguous: it can be {}", list(choices.iter().cloned(), Conjunction::Or))]
    Ambiguous {
        /// What was written.
        text: String,
        /// The moves it can mean, in the same language.
        choices: Vec<String>,
    },
}

/// A scoresheet, read as far as it can be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoresheet {
    /// The moves up to the first that cannot be played.
    pub moves: Vec<UciMove>,
    /// The number of the move at which reading stopped, as `12.` or `12...`, and its fault.
    pub stopped: Option<(String, NotationError)>,
}

/// Marks that say nothing about which move it is.
const MARKS: [&str; 11] = ["(=)", "e.p.", "e.p", "ep", "+", "#", "!", "?", "‡", "†", ":"];
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"];

#[derive(Clone, Copy)]
enum Written {
    Castle(CastlingSide),
    Step {
        role: Option<Role>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
}

impl Language {
    /// Reads one move, short or long: `Nf3`, `Ng1-f3`, `ed4`, `C:d5++`, `d8Q`, `0-0`, `exd6 e.p.`.
    pub fn read(self, text: &str, position: &Position) -> Result<UciMove, NotationError> {
        let shown = excerpt(text.trim());
        let Some(written) = self.parse(&bare(text)) else {
            return Err(NotationError::Unreadable { text: shown, language: self });
        };
        let mut moves = position.legal_moves();
        moves.retain(|&mut m| written.fits(m));
        match moves[..] {
            [m] if m.is_promotion() == written.names_promotion() => {
                Ok(m.to_uci(position.castles().mode()))
            }
            [] | [_] => {
                Err(NotationError::Illegal { text: shown, why: written.why_illegal(position) })
            }
            _ => {
                let name = |&m: &Move| self.write(SanPlus::from_move(position.clone(), m));
                let mut choices: Vec<_> = moves.iter().map(name).collect();
                choices.sort();
                Err(NotationError::Ambiguous { text: shown, choices })
            }
        }
    }

    /// Reads moves separated by spaces, with or without their numbers and a result.
    pub fn read_scoresheet(self, text: &str, start: &Position) -> Scoresheet {
        let (mut sheet, mut position) = (Scoresheet::default(), start.clone());
        for word in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')) {
            let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let word = if unnumbered.is_empty() || unnumbered.starts_with(['.', '…', ')']) {
                unnumbered.trim_start_matches(['.', '…', ')'])
            } else {
                word
            };
            if bare(word).is_empty() || RESULTS.contains(&word) {
                continue;
            }
            match self.read(word, &position) {
                Ok(uci) => {
                    sheet.moves.push(uci);
                    position = position.after_any(position.legal(uci));
                }
                Err(error) => {
                    sheet.stopped =
                        Some((numbered(position.fullmoves().get(), position.turn(), ""), error));
                    break;
                }
            }
        }
        sheet
    }

    fn parse(self, text: &str) -> Option<Written> {
        match text.replace(['O', 'o', 'О'], "0").replace('-', "").as_str() {
            "00" => return Some(Written::Castle(CastlingSide::KingSide)),
            "000" => return Some(Written::Castle(CastlingSide::QueenSide)),
            _ => {}
        }
        let pawn = || Some((Role::Pawn, text.strip_prefix(['P', '♙', '♟'])?));
        let piece = self.strip_piece(text).or_else(pawn);
        let (role, rest) = piece.map_or((None, text), |(role, rest)| (Some(role), rest));
        let (squares, tail) = rest.split_at(rest.rfind(|c: char| c.is_ascii_digit())? + 1);
        let promotion = match tail.trim_matches(['=', '/', '(', ')']) {
            "" => None,
            letter => Some(
                self.strip_piece(&letter.to_uppercase()).filter(|(_, rest)| rest.is_empty())?.0,
            ),
        };
        let signs: Vec<_> =
            squares.chars().filter(|c| !matches!(c, 'x' | 'х' | '×' | ':' | '-')).collect();
        let (from, &[to_file, to_rank]) = signs.split_last_chunk()?;
        let to = Square::from_coords(self.file(to_file)?, Rank::from_char(to_rank)?);
        let (file, rank) = match *from {
            [] => (None, None),
            [digit @ '1'..='8'] if role.is_some() => (None, Rank::from_char(digit)),
            [file] => (Some(self.file(file)?), None),
            [file, rank] => (Some(self.file(file)?), Some(Rank::from_char(rank)?)),
            _ => return None,
        };
        // Two squares need no letter; anything shorter without one is a pawn move.
        let is_pawn = role.is_none_or(|role| role == Role::Pawn) && rank.is_none();
        let (role, file) =
            if is_pawn { (Some(Role::Pawn), file.or(Some(to.file()))) } else { (role, file) };
        Some(Written::Step { role, file, rank, to, promotion })
    }

    fn file(self, letter: char) -> Option<File> {
        // Russian scoresheets use Latin files, of which three are also on a Cyrillic keyboard.
        let native = match self {
            Self::Greek => "αβγδεζηθ",
            Self::Russian => "аbсdеfgh",
            _ => "",
        };
        let index = native.chars().position(|c| c == letter);
        File::from_char(letter).or_else(|| File::ALL.get(index?).copied())
    }
}

/// The move without spaces and trailing marks.
fn bare(text: &str) -> String {
    let text: String = text.chars().filter(|c| !c.is_whitespace() && *c != '\u{fe0e}').collect();
    let text = text.replace(['–', '—', '−', '‑'], "-");
    let mut rest = text.as_str();
    while let Some(shorter) = MARKS.iter().find_map(|mark| rest.strip_suffix(mark)) {
        rest = shorter;
    }
    rest.to_owned()
}

impl Written {
    fn names_promotion(self) -> bool {
        matches!(self, Self::Step { promotion: Some(_), .. })
    }

    fn starts_on(self, square: Square, mover: Role) -> bool {
        let Self::Step { role, file, rank, .. } = self else { return mover == Role::King };
        role.is_none_or(|role| role == mover)
            && file.is_none_or(|file| file == square.file())
            && rank.is_none_or(|rank| rank == square.rank())
    }

    fn fits(self, m: Move) -> bool {
        match self {
            Self::Castle(wing) => m.castling_side() == Some(wing),
            Self::Step { file, rank, to, promotion, .. } => {
                // Castling may be written as the king's two squares, but never as `Kg1`.
                let long_castling = file.is_some()
                    && rank.is_some()
                    && (m.to() == to
                        || m.from().is_some_and(|king| king.distance(to) == 2)
                            && UciMove::from_standard(m).to() == Some(to));
                m.from().is_some_and(|from| self.starts_on(from, m.role()))
                    && if m.is_castle() { long_castling } else { m.to() == to }
                    && (promotion.is_none() || promotion == m.promotion())
            }
        }
    }

    fn why_illegal(self, position: &Position) -> String {
        let movers = position.us().into_iter().filter(|&square| {
            position.board().role_at(square).is_some_and(|role| self.starts_on(square, role))
        });
        let movers: Vec<_> = movers.collect();
        let (role, to, promotion) = match self {
            Self::Step { role, to, promotion, .. } => (role, to, promotion),
            Self::Castle(wing) => match position.castles().rook(position.turn(), wing) {
                Some(rook) => (Some(Role::King), rook, None),
                None => return "the right to castle on that side has been lost".to_owned(),
            },
        };
        let aiming = movers.iter().find(|&&from| position.board().attacks_from(from).contains(to));
        match aiming.or(movers.first().filter(|_| movers.len() == 1)) {
            Some(&from) if position.legal(UciMove::Normal { from, to, promotion }).is_none() => {
                position.why_illegal(UciMove::Normal { from, to, promotion })
            }
            _ => format!("no {} can move to {to}", role.map_or("such piece", piece)),
        }
    }
}
