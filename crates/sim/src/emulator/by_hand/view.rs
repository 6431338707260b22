//! The table on the screen. It needs no colour, and fits 80 by 24.

use flagfall_board::Contact;
use flagfall_proto::v1::{Assignment, Seat};
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use shakmaty::{Color, File, Rank, Square};

use super::hand::Hand;

const KEYS: [&str; 4] = [
    "e2 e4    lift a piece, put it down (or arrows and Enter)",
    "Space    start the clock, press it       p  pause it",
    "Q R B N  exchange the held piece         q  leave",
    "x        set the held piece aside, or fetch the last one",
];

pub(super) fn draw(hand: &Hand, contact: &Contact, frame: &mut Frame) {
    let Assignment { white, black, .. } = &hand.assignment;
    let mut lines = vec![heading(&hand.assignment, contact).bold().into(), Line::default()];
    lines.push(player(hand, black, Color::Black));
    lines.extend(Rank::ALL.into_iter().rev().map(|rank| {
        let squares = File::ALL.map(|file| square(hand, Square::from_coords(file, rank)));
        Line::from_iter([Span::from(format!(" {rank} "))].into_iter().chain(squares))
    }));
    lines.push("    a  b  c  d  e  f  g  h".into());
    lines.push(player(hand, white, Color::White));
    let aside: String = hand.aside.iter().map(|piece| piece.char()).collect();
    let held = hand.held.map_or('-', |piece| piece.char());
    lines.extend([Line::default(), format!("In hand: {held}   Aside: {aside}").into()]);
    lines.push(Line::default());
    lines.extend(KEYS.map(Line::from));
    frame.render_widget(Paragraph::new(lines), frame.area());
}

fn heading(assignment: &Assignment, contact: &Contact) -> String {
    let Assignment { table, section, round, .. } = assignment;
    let state = match assignment {
        Assignment { finished: true, .. } => "finished",
        Assignment { halted: true, .. } => "stopped by the arbiter",
        Assignment { started: false, .. } => "not started",
        _ => "in play",
    };
    match contact {
        Contact::Lost(cause) => format!("Moves wait for the hall: {cause}"),
        _ if *table == 0 => "Looking for the hall".into(),
        _ if assignment.game == 0 => format!("Table {table}: no game"),
        _ => format!("Table {table}: {section}, round {round}, {state}"),
    }
}

fn player(hand: &Hand, seat: &Option<Seat>, color: Color) -> Line<'static> {
    let name = seat.as_ref().map_or(color.fold_wb("White", "Black"), |seat| &seat.name);
    let Some(clock) = &hand.clock else { return format!("   {name}").into() };
    let time = flagfall_text::clock(clock.left(color));
    let flag = if clock.has_flagged(color) { " FLAG" } else { "" };
    let running = if clock.running() == Some(color) { '>' } else { ' ' };
    format!(" {running} {time}{flag}  {name}").into()
}

fn square(hand: &Hand, square: Square) -> Span<'static> {
    let piece = hand.pieces.piece_at(square);
    let letter = piece.map_or(if square.is_dark() { ':' } else { '.' }, |piece| piece.char());
    let text = if square == hand.cursor { format!("[{letter}]") } else { format!(" {letter} ") };
    match piece {
        Some(piece) if piece.color.is_white() => text.bold(),
        Some(_) => text.into(),
        None => text.dim(),
    }
}
