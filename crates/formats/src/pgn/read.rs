//! From tokens to games.

use flagfall_rules::Language;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position, PositionError};

use super::tokens::{Token, Tokens};
use super::{Fault, FaultKind, Game, GameResult, Ply, ResultConflict, moves};
use crate::{ReadError, text};

const MAX_MIB: usize = 256;
const MAX_GAMES: usize = 500_000;
const MAX_TAGS: usize = 1_000;

/// Reads every game of a file, in any usual encoding. Variations and comments are passed over.
///
/// A game with a bad move is kept up to that move, with its [`Game::fault`]. Only a file without
/// any game is an error.
pub fn read(bytes: &[u8]) -> Result<Vec<Game>, ReadError> {
    read_in(bytes, Language::English)
}

/// Like [`read()`], for moves with the piece letters of another language.
pub fn read_in(bytes: &[u8], language: Language) -> Result<Vec<Game>, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let text = text::decode(bytes);
    let mut reader = Reader { language, ..Reader::default() };
    let mut tokens = Tokens::new(&text);
    while let Some((line, token)) = tokens.next() {
        match token {
            Token::Tag { name, value } => reader.tag(line, name, value),
            token => reader.move_text(line, token, &tokens),
        }
        if reader.games.len() > MAX_GAMES || reader.game.tags.len() > MAX_TAGS {
            let limits = format!("more than {MAX_GAMES} games, or {MAX_TAGS} tags in one");
            return Err(ReadError::past_limit(limits));
        }
    }
    reader.end_game();
    if reader.games.is_empty() {
        return Err(ReadError::general("this is no PGN: it has neither tags nor moves"));
    }
    Ok(reader.games)
}

#[derive(Default)]
struct Reader {
    language: Language,
    games: Vec<Game>,
    game: Game,
    /// `None` until the move text starts.
    position: Option<Chess>,
    /// How many variations are open, and the line of the outermost.
    depth: usize,
    opened_on: usize,
    last_tag_line: usize,
    /// How many tags stand before the latest empty line among them, and the line after it.
    tags_before_gap: (usize, usize),
}

impl Reader {
    fn tag(&mut self, line: usize, name: &str, value: &str) {
        if self.position.is_some() {
            self.end_game();
        }
        if line > self.last_tag_line + 1 {
            self.tags_before_gap = (self.game.tags.len(), line);
        }
        // Games without any move text are told apart by their tags coming round again.
        let (gap, gap_line) = self.tags_before_gap;
        match self.game.tags.iter().position(|(earlier, _)| earlier == name) {
            Some(earlier) if earlier < gap => {
                let next_tags = self.game.tags.split_off(gap);
                self.end_game();
                (self.game.tags, self.game.line) = (next_tags, gap_line);
            }
            Some(0) if self.game.tags.len() > 1 => self.end_game(),
            _ => {}
        }
        if self.game.line == 0 {
            self.game.line = line;
        }
        self.last_tag_line = line;
        self.game.tags.push((name.into(), unescape(flagfall_text::visible(value).trim())));
    }

    fn move_text(&mut self, line: usize, token: Token, ahead: &Tokens) {
        match token {
            Token::Comment(comment) if self.depth == 0 && self.game.fault.is_none() => {
                if let Some(ply) = self.game.moves.last_mut() {
                    ply.clock = moves::clock(comment).or(ply.clock);
                }
            }
            Token::UnclosedComment => {
                self.begin_moves(line);
                self.stop(line, "{", FaultKind::Unclosed);
            }
            Token::Open => {
                self.begin_moves(line);
                self.opened_on = if self.depth == 0 { line } else { self.opened_on };
                self.depth += 1;
            }
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Word(word) if self.depth == 0 => self.word(line, word, ahead),
            _ => {}
        }
    }

    fn word(&mut self, line: usize, word: &str, ahead: &Tokens) {
        let forfeit = matches!(word, "+:-" | "-:+" | "-:-" | "+--" | "--+");
        let Some(word) = moves::bare(word).or(forfeit.then_some(word)) else { return };
        self.begin_moves(line);
        if let Some(result) = self.as_result(word, ahead) {
            let tagged = self.game.tag("Result").and_then(GameResult::read);
            if tagged.is_some_and(|tagged| tagged != result && tagged.standard() != result) {
                self.game.result_conflict =
                    Some(ResultConflict { line, in_tag: self.game.result, after_moves: result });
            }
            if self.game.result == GameResult::Unknown {
                self.game.result = result;
            }
            return self.end_game();
        }
        let Some(position) = self.position.as_mut().filter(|_| self.game.fault.is_none()) else {
            return;
        };
        match moves::find(word, position, self.language) {
            Ok(played) => {
                position.play_unchecked(played);
                self.game.moves.push(Ply { played, clock: None });
            }
            Err(kind) => self.stop(line, word, kind),
        }
    }

    /// `0-0` is castling, except as the last word of a game that both players lost.
    fn as_result(&self, word: &str, ahead: &Tokens) -> Option<GameResult> {
        if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let is_last =
            || !matches!(ahead.clone().next(), Some((_, Token::Word(_) | Token::Comment(_))));
        GameResult::read(word).filter(|&result| {
            result != GameResult::BothLose || self.game.result == result && is_last()
        })
    }

    fn begin_moves(&mut self, line: usize) {
        if self.position.is_some() {
            return;
        }
        let game = &mut self.game;
        game.line = if game.line == 0 { line } else { game.line };
        game.result = game.tag("Result").and_then(GameResult::read).unwrap_or_default();
        let start = start_position(game);
        game.start = start.clone().unwrap_or_default();
        self.position = Some(game.start.clone());
        if let Err((text, kind)) = start {
            self.stop(self.game.line, &text, kind);
        }
    }

    fn stop(&mut self, line: usize, text: &str, kind: FaultKind) {
        let Some(position) = &self.position else { return };
        self.game.fault.get_or_insert_with(|| Fault {
            line,
            move_number: position.fullmoves().get(),
            side: position.turn(),
            text: text.chars().take(100).collect(),
            kind,
        });
    }

    fn end_game(&mut self) {
        self.begin_moves(self.last_tag_line);
        if self.depth > 0 {
            self.stop(self.opened_on, "(", FaultKind::Unclosed);
        }
        let mut game = std::mem::take(&mut self.game);
        (self.position, self.depth, self.tags_before_gap) = (None, 0, (0, 0));
        // Without tags, only a move tells a game from a title or a note between games.
        let tried_a_move = game.fault.as_ref().is_some_and(|f| f.kind == FaultKind::Illegal);
        if !game.tags.is_empty() || !game.moves.is_empty() || tried_a_move {
            game.moves.shrink_to_fit();
            self.games.push(game);
        }
    }
}

fn start_position(game: &Game) -> Result<Chess, (String, FaultKind)> {
    let variant = game.tag("Variant").unwrap_or_default();
    let letters = variant.to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let shuffled = ["960", "fischer", "freestyle"].iter().any(|name| letters.contains(name));
    let usual = ["", "standard", "normal", "chess", "classical", "fromposition"];
    if !shuffled && !usual.contains(&&*letters) {
        return Err((variant.into(), FaultKind::Variant));
    }
    let fen = match game.tag("FEN") {
        None if !shuffled => return Ok(Chess::new()),
        None => Some(Fen::default()),
        Some(text) => text.parse::<Fen>().ok(),
    };
    let position = fen.and_then(|fen| {
        let mode =
            if shuffled { CastlingMode::Chess960 } else { CastlingMode::detect(fen.as_setup()) };
        (fen.into_position(mode).or_else(PositionError::ignore_invalid_castling_rights))
            .or_else(PositionError::ignore_invalid_ep_square)
            .ok()
    });
    position.ok_or_else(|| (game.tag("FEN").unwrap_or_default().into(), FaultKind::StartPosition))
}

fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    text
}
