//! What each key does to the pieces and the clock.

use std::time::Duration;

use crossterm::event::KeyCode;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, SquareSeen, SquaresSeen};
use flagfall_rules::TimeControl;
use shakmaty::{Board, File, Piece, Rank, Role, Square};

use super::clock::TableClock;

pub(super) struct Hand {
    pub(super) assignment: Assignment,
    pub(super) pieces: Board,
    pub(super) cursor: Square,
    pub(super) held: Option<Piece>,
    /// Taken off the board, latest last.
    pub(super) aside: Vec<Piece>,
    pub(super) clock: Option<TableClock>,
    /// Still to be reported.
    pub(super) seen: Vec<Seen>,
}

impl Default for Hand {
    fn default() -> Self {
        let (assignment, pieces, held, aside, clock, seen) = Default::default();
        Self { assignment, pieces, cursor: Square::E2, held, aside, clock, seen }
    }
}

impl Hand {
    /// A new game finds the pieces and the clock set up for it.
    pub(super) fn assign(&mut self, assignment: Assignment) {
        let is_new = assignment.game != self.assignment.game || self.assignment.table == 0;
        self.assignment = assignment;
        if is_new {
            let start = self.assignment.start_position.split(' ').next().unwrap_or_default();
            let control = TimeControl::from_pgn(&self.assignment.time_control).ok();
            (self.pieces, self.held, self.aside) =
                (start.parse().unwrap_or_default(), None, vec![]);
            self.clock = control.as_ref().map(TableClock::new);
            self.seen.push(Seen::Placement(self.pieces.to_string()));
            self.seen.extend(self.clock.as_ref().map(TableClock::face));
        }
    }

    pub(super) fn wait(&mut self, time: Duration) {
        self.seen.extend(self.clock.as_mut().and_then(|clock| clock.wait(time)));
    }

    pub(super) fn key(&mut self, key: KeyCode) {
        let (file, rank) = self.cursor.coords();
        let step =
            |files, ranks| Some(Square::from_coords(file.offset(files)?, rank.offset(ranks)?));
        match key {
            KeyCode::Left => self.cursor = step(-1, 0).unwrap_or(self.cursor),
            KeyCode::Right => self.cursor = step(1, 0).unwrap_or(self.cursor),
            KeyCode::Down => self.cursor = step(0, -1).unwrap_or(self.cursor),
            KeyCode::Up => self.cursor = step(0, 1).unwrap_or(self.cursor),
            KeyCode::Enter => self.touch(),
            KeyCode::Char(' ') => self.seen.extend(self.clock.as_mut().map(TableClock::press)),
            KeyCode::Char('p') => {
                self.seen.extend(self.clock.as_mut().map(TableClock::start_or_stop))
            }
            KeyCode::Char('x') => match self.held.take() {
                Some(piece) => self.aside.push(piece),
                None => self.held = self.aside.pop(),
            },
            KeyCode::Char(letter @ ('Q' | 'R' | 'B' | 'N')) => {
                let exchanged = self.held.zip(Role::from_char(letter));
                self.held = exchanged.map(|(piece, role)| role.of(piece.color));
            }
            KeyCode::Char(typed) => {
                let rank_typed = Rank::from_char(typed);
                let file = File::from_char(typed).unwrap_or(file);
                self.cursor = Square::from_coords(file, rank_typed.unwrap_or(rank));
                if rank_typed.is_some() {
                    self.touch();
                }
            }
            _ => {}
        }
    }

    /// Lifts the piece at the cursor, or puts the held one there in its place.
    fn touch(&mut self) {
        let standing = self.pieces.remove_piece_at(self.cursor);
        let mut now: Vec<String> = standing.iter().map(|_| String::new()).collect();
        match self.held.take() {
            Some(piece) => {
                self.aside.extend(standing);
                self.pieces.set_piece_at(self.cursor, piece);
                now.push(piece.char().into());
            }
            None => self.held = standing,
        }
        let change = |piece| SquareSeen { square: self.cursor.into(), piece };
        let changes: Vec<_> = now.into_iter().map(change).collect();
        self.seen.extend((!changes.is_empty()).then_some(Seen::Squares(SquaresSeen { changes })));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(keys: &str) -> Hand {
        let mut hand = Hand::default();
        hand.assign(Assignment {
            table: 1,
            game: 1,
            time_control: "60+2".into(),
            ..Default::default()
        });
        keys.chars().for_each(|key| hand.key(KeyCode::Char(key)));
        hand
    }

    #[test]
    fn a_piece_can_capture_be_exchanged_and_be_set_aside_and_fetched() {
        let hand = after("a2Nb8e1xe8xxe5xe4");
        assert_eq!(hand.pieces.to_string(), "rNbq1bnr/pppppppp/8/4k3/4K3/8/1PPPPPPP/RNBQ1BNR");
    }

    #[test]
    fn the_clock_adds_its_increment_stands_while_paused_and_drops_its_flag_once() {
        let mut hand = after(" ");
        let start = hand.clock.as_ref().unwrap().left(flagfall_rules::Color::White);
        for (seconds, key) in [(10, 'p'), (500, 'p'), (5, ' '), (70, ' '), (70, '-')] {
            hand.wait(Duration::from_secs(seconds));
            hand.key(KeyCode::Char(key));
        }
        let left = Some(start.as_millis() as u32 - 13_000);
        assert!(matches!(hand.seen[5], Seen::Press(press) if press.left_over_ms == left));
        assert!(matches!(hand.seen[6], Seen::Face(face) if face.right_flag && face.running == 0));
        assert_eq!(hand.seen[7..], hand.seen[6..7]);
    }
}
