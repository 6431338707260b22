//! The changes that a captain makes to a line-up. `squad` is in board order.

use flagfall_model::{LineUp, PlayerId};

/// Takes a player out. Those below close up, and the next of the squad takes the last board.
pub(super) fn rest(seats: &mut LineUp, squad: &[PlayerId], board: usize) {
    let lowest = squad.iter().rposition(|&id| seats.contains(&Some(id)));
    let reserve = squad.get(lowest.map_or(0, |lowest| lowest + 1)).copied();
    seats.remove(board);
    let after_the_last = seats.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    seats.insert(after_the_last.max(board), reserve);
}

/// Seats a player where the squad's order puts them. Those below move down as far as the first empty
/// board, and if there is none the last of them rests.
pub(super) fn bring_in(seats: &mut LineUp, squad: &[PlayerId], player: PlayerId) {
    let place = |id| squad.iter().position(|&each| each == id);
    let last_above =
        seats.iter().rposition(|seat| seat.is_some_and(|id| place(id) < place(player)));
    let (board, last) = (last_above.map_or(0, |above| above + 1), seats.len() - 1);
    let empty = seats.iter().skip(board).position(Option::is_none).map(|gap| board + gap);
    let freed = empty.or_else(|| seats.iter().rposition(Option::is_none)).unwrap_or(last);
    seats.remove(freed);
    seats.insert(if freed < board { board - 1 } else { board }, Some(player));
}

/// Puts a player on a board. Whoever sat there takes the player's own board, or rests.
pub(super) fn put_on(seats: &mut LineUp, player: PlayerId, board: usize) {
    match seats.iter().position(|&seat| seat == Some(player)) {
        Some(own) => seats.swap(own, board),
        None => seats[board] = Some(player),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four boards and a squad of six, with 0 for an empty board.
    fn after(before: [u32; 4], change: impl Fn(&mut LineUp, &[PlayerId])) -> Vec<u32> {
        let mut seats = before.map(PlayerId::optional).to_vec();
        change(&mut seats, &PlayerId::all(&[1, 2, 3, 4, 5, 6]));
        seats.into_iter().map(PlayerId::or_zero).collect()
    }

    #[test]
    fn the_others_close_up_and_nobody_who_was_rested_comes_back() {
        for (before, board, expected) in [
            ([1, 2, 3, 4], 1, [1, 3, 4, 5]),
            ([1, 3, 4, 5], 3, [1, 3, 4, 6]),
            ([1, 3, 4, 6], 0, [3, 4, 6, 0]),
            ([1, 2, 3, 0], 0, [2, 3, 4, 0]),
        ] {
            assert_eq!(after(before, |seats, squad| rest(seats, squad, board)), expected);
        }
    }

    #[test]
    fn a_player_comes_in_by_the_squads_order() {
        for (before, player, expected) in [
            ([1, 3, 4, 5], 2, [1, 2, 3, 4]),
            ([1, 2, 3, 4], 6, [1, 2, 3, 6]),
            ([2, 0, 4, 5], 1, [1, 2, 4, 5]),
            ([1, 0, 3, 4], 5, [1, 3, 4, 5]),
            ([0, 0, 0, 0], 3, [3, 0, 0, 0]),
        ] {
            assert_eq!(
                after(before, |seats, squad| bring_in(seats, squad, PlayerId(player))),
                expected
            );
        }
    }
}
