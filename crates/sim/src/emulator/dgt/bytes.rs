//! How a board writes things. It shares nothing with the driver, so that each checks the other.

use flagfall_proto::v1::ClockSide;
use shakmaty::{Board, Piece, Role, Square};

use crate::emulator::table::Table;

pub(super) fn index(square: Square) -> u8 {
    square.flip_vertical().into()
}

pub(super) fn code(piece: Option<Piece>) -> u8 {
    let Some(Piece { color, role }) = piece else { return 0 };
    let white = match role {
        Role::Pawn => 1,
        Role::Rook => 2,
        Role::Knight => 3,
        Role::Bishop => 4,
        Role::King => 5,
        Role::Queen => 6,
    };
    white + color.fold_wb(0, 6)
}

pub(super) fn squares(pieces: &Board) -> [u8; 64] {
    Square::ALL.map(|square| code(pieces.piece_at(square.flip_vertical())))
}

/// Hours, and then minutes and seconds in decimal digits.
pub(super) fn time(ms: u32) -> [u8; 3] {
    let seconds = ms / 1000;
    [(seconds / 3600).min(9), seconds / 60 % 60, seconds % 60].map(|n| (n / 10 * 16 + n % 10) as u8)
}

pub(super) fn clock(Table { face, is_drained, .. }: &Table) -> Vec<u8> {
    let (Some(left), Some(right)) = (face.left_ms, face.right_ms) else {
        return vec![0, 0, 0, 0, 0, 0, 0x20];
    };
    let half = |ms, flag: bool| {
        let [hours, minutes, seconds] = time(ms);
        [hours | 0x20 | u8::from(flag) << 4, minutes, seconds]
    };
    let status = match face.running() {
        ClockSide::Unspecified => 0x00,
        ClockSide::Left => 0x11,
        ClockSide::Right => 0x0B,
    };
    let status = status | u8::from(*is_drained) << 2;
    [&half(right, face.right_flag)[..], &half(left, face.left_flag), &[status]].concat()
}

/// Fourteen bits, seven to a byte.
pub(super) fn halves(number: usize) -> [u8; 2] {
    [(number / 128 % 128) as u8, (number % 128) as u8]
}

pub(super) fn sum(bytes: &[u8]) -> u8 {
    (bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 128) as u8
}

pub(super) fn message(id: u8, payload: &[u8]) -> Vec<u8> {
    [&[id], &halves(payload.len() + 3)[..], payload].concat()
}

pub(super) fn bus_reply(id: u8, address: u16, payload: &[u8]) -> Vec<u8> {
    let mut reply =
        [&[id], &halves(payload.len() + 6)[..], &halves(address.into()), payload].concat();
    reply.push(sum(&reply));
    reply
}
