//! A position, as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use crate::theme::{FAINT, PLAIN, REVERSED, Theme};

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const ROLES: &str = "kqrbnp";
const FIGURINES: [&str; 6] = ["♚", "♛", "♜", "♝", "♞", "♟\u{fe0e}"];
/// Eight rows of eight pixels for each role, two rows to a line of text.
#[rustfmt::skip]
const SPRITES: [[u8; 8]; 6] = [
    [0x18, 0x3C, 0x18, 0x7E, 0x7E, 0x3C, 0x7E, 0x00],
    [0x24, 0xA5, 0x7E, 0x7E, 0x3C, 0x18, 0x7E, 0x00],
    [0x00, 0x00, 0x5A, 0x7E, 0x3C, 0x3C, 0x7E, 0x00],
    [0x00, 0x18, 0x34, 0x2C, 0x18, 0x18, 0x7E, 0x00],
    [0x00, 0x18, 0x3C, 0x6C, 0x1C, 0x38, 0x7E, 0x00],
    [0x00, 0x00, 0x00, 0x18, 0x18, 0x18, 0x3C, 0x00],
];
/// Light and dark squares, then the same under the last move. Mid tones, for both colours of piece.
const SQUARES: [[Color; 2]; 2] =
    [[Color::Indexed(180), Color::Indexed(137)], [Color::Indexed(143), Color::Indexed(100)]];
const PIECES: [Color; 2] = [Color::Indexed(231), Color::Indexed(16)];
const SMALL_SQUARE: Size = Size::new(3, 1);
const LARGE_SQUARE: Size = Size::new(8, 4);
/// For the coordinates.
const MARGIN: Size = Size::new(2, 1);

pub(crate) struct Diagram<'a> {
    pub(crate) fen: &'a str,
    /// The squares to pick out, such as a move's: `e2e4`.
    pub(crate) marked: String,
    pub(crate) theme: Theme,
}

impl Diagram<'_> {
    fn square(&self, room: Size) -> Size {
        let fits = room.width >= 8 * LARGE_SQUARE.width + MARGIN.width
            && room.height >= 8 * LARGE_SQUARE.height + MARGIN.height;
        if fits && self.theme.colour && !self.theme.ascii { LARGE_SQUARE } else { SMALL_SQUARE }
    }

    /// How much of `room` the diagram takes.
    pub(crate) fn size(&self, room: Size) -> Size {
        let square = self.square(room);
        Size::new(8 * square.width + MARGIN.width, 8 * square.height + MARGIN.height)
    }

    fn draw_square(
        &self,
        piece: Option<char>,
        dark: bool,
        moved: bool,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let role = piece.and_then(|letter| ROLES.find(letter.to_ascii_lowercase()));
        if !self.theme.colour {
            let shown = piece.unwrap_or(if dark { '.' } else { ' ' });
            return buffer.set_string(
                area.x,
                area.y,
                format!(" {shown} "),
                if moved { REVERSED } else { PLAIN },
            );
        }
        let ink = PIECES[usize::from(piece.is_some_and(|letter| letter.is_lowercase()))];
        let style = Style::new().fg(ink).bg(SQUARES[usize::from(moved)][usize::from(dark)]);
        buffer.set_style(area, style);
        match (role, piece) {
            (Some(role), _) if area.as_size() == LARGE_SQUARE => {
                for (pixels, y) in SPRITES[role].chunks(2).zip(area.y..) {
                    let cell = |x: u8| {
                        [' ', '▄', '▀', '█']
                            [usize::from((pixels[0] >> x & 1) << 1 | pixels[1] >> x & 1)]
                    };
                    buffer.set_string(area.x, y, (0..8).rev().map(cell).collect::<String>(), style);
                }
            }
            (Some(_), Some(letter)) if self.theme.ascii => {
                buffer.set_string(area.x + 1, area.y, letter.to_string(), style.bold())
            }
            (Some(role), _) => buffer.set_string(area.x + 1, area.y, FIGURINES[role], style),
            _ => {}
        }
    }
}

impl Widget for Diagram<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (square, size) = (self.square(area.as_size()), self.size(area.as_size()));
        if size.width > area.width || size.height > area.height {
            return;
        }
        let ranks = self.fen.split(' ').next().unwrap_or_default().split('/');
        for ((pieces, rank), row) in ranks.zip(('1'..='8').rev()).zip(0..) {
            let y = area.y + row * square.height;
            buffer.set_string(area.x, y + (square.height - 1) / 2, rank.to_string(), FAINT);
            let squares = pieces.chars().flat_map(|letter| match letter.to_digit(10) {
                Some(empty) => vec![None; empty as usize],
                None => vec![Some(letter)],
            });
            for ((piece, file), column) in squares.zip('a'..='h').zip(0..) {
                let x = area.x + MARGIN.width + column * square.width;
                let moved = self.marked.contains(&format!("{file}{rank}"));
                self.draw_square(
                    piece,
                    (row + column) % 2 == 1,
                    moved,
                    Rect::new(x, y, square.width, square.height),
                    buffer,
                );
                buffer.set_string(
                    x + (square.width - 1) / 2,
                    area.y + size.height - 1,
                    file.to_string(),
                    FAINT,
                );
            }
        }
    }
}
