//! The kings in the centre: which result they mean, and which moves were only steps towards it.

use std::time::Duration;

use shakmaty::{Bitboard, Board, Color, Position as _, Role, Square, attacks};

use super::costs;
use super::guess::{Guess, count, origin};
use super::observations::{Observations, differing};
use super::reader::SETTLED;
use super::variation::{Evidence, Variation};
use crate::Verdict;

pub(super) const CENTRE: Bitboard = Bitboard::CENTER;
/// A piece that is lifted again within this time was sliding.
const SLIDING: Duration = Duration::from_millis(600);
/// A move that is left alone for this long was not part of what follows.
const LEFT_ALONE: Duration = Duration::from_secs(2);

/// The result that the kings show, if both are in the centre: on light squares a win for White, on
/// dark ones for Black, and on one of each a draw.
pub(super) fn signalled(board: &Board) -> Option<Verdict> {
    let is_light = |color: Color| {
        let king = board.by_piece(color.king()).single_square()?;
        CENTRE.contains(king).then(|| king.is_light())
    };
    Some(match (is_light(Color::White)?, is_light(Color::Black)?) {
        (true, true) => Verdict::Win(Color::White),
        (false, false) => Verdict::Win(Color::Black),
        _ => Verdict::Draw,
    })
}

pub(super) fn is_king_to_centre(line: &Variation) -> bool {
    line.step.is_some_and(|step| step.m.role() == Role::King && CENTRE.contains(step.m.to()))
}

/// The guess without the moves that were part of the signal, and how badly the other pieces fit.
pub(super) fn before_the_signal(guess: &Guess, observed: &Observations) -> (Guess, i32) {
    let mut guess = guess.clone();
    while let Some(parent) = guess.line.parent().filter(|_| is_part_of_the_signal(&guess, observed))
    {
        let mut shorter =
            Guess::new(parent.clone(), guess.cost - costs::SEEN + costs::SIGNAL_STEP, observed);
        (shorter.unsure, shorter.lasting) = (guess.unsure, guess.lasting);
        shorter.unproven = guess.unproven;
        guess = shorter;
    }
    let position = guess.line.position.board();
    let wrong = differing(&guess.look, &observed.board) & differing(position, &observed.board);
    let pieces = wrong & guess.look.occupied() & !guess.look.kings() & !guess.lasting;
    let strangers = wrong & observed.board.occupied() & !observed.board.kings() & !guess.lasting;
    let pushed_aside = count(pieces & CENTRE);
    let misfit = costs::MISSING * count(pieces & !CENTRE)
        + costs::SURPLUS * (count(strangers) - pushed_aside).max(0);
    // A piece that is pushed aside stays near.
    let is_beside_the_centre = |square: Square| (attacks::king_attacks(square) & CENTRE).any();
    guess.cost += costs::PUSHED_FAR * i32::from(!strangers.into_iter().all(is_beside_the_centre));
    guess.cost += costs::MISSING * count(wrong & guess.lasting & !guess.look.kings());
    // A piece that only slid over the centre was not pushed aside from it.
    let could_be_pushed = |square: Square| {
        let mut beside = (strangers & attacks::king_attacks(square) & !CENTRE).into_iter();
        observed.board.kings().contains(square)
            && beside.any(|it| observed.board.piece_at(it) == guess.look.piece_at(square))
    };
    let slid_over = guess.line.step.map(|step| step.m.to()).is_some_and(|to| {
        (pieces & CENTRE).contains(to)
            && !guess.line.is_pressed()
            && guess.stood.map_or(!could_be_pushed(to), |stood| stood < SETTLED)
    });
    let gave_way =
        guess.line.step.is_some_and(|step| (pieces & observed.board.kings()).contains(step.m.to()));
    guess.cost += costs::GAVE_WAY * i32::from(gave_way && guess.stood >= Some(SETTLED));
    guess.cost += costs::SLID_OVER_THE_CENTRE * i32::from(slid_over);
    let was_hasty = !guess.line.is_pressed() && guess.stood.is_some_and(|stood| stood < SLIDING);
    guess.cost += costs::NOT_LEFT * i32::from(was_hasty);
    (guess, misfit)
}

/// Whether the guess's last move only took a king to the centre, or cleared the way for one.
fn is_part_of_the_signal(guess: &Guess, observed: &Observations) -> bool {
    let Guess { line, stood, .. } = guess;
    let Some(step) = line.step else { return false };
    let (from, to, is_king) = (origin(step.m), step.m.to(), step.m.role() == Role::King);
    if line.has(Evidence::Illegal) {
        let clears_the_way = !line.is_pressed() && (is_king || CENTRE.contains(from));
        return is_king_to_centre(line) || clears_the_way;
    }
    if line.is_pressed() || step.m.is_castle() {
        return false;
    }
    let is_habit = line.has_habit_of_pressing();
    let was_hasty = stood.is_some_and(|stood| stood < SLIDING);
    let was_left = stood.is_some_and(|stood| stood >= LEFT_ALONE);
    let moved_on = observed.changed_at(to) > step.at;
    if is_king_to_centre(line) {
        let stood_briefly = stood.is_some() && !was_left;
        return is_habit || !moved_on || stood_briefly;
    }
    if is_king {
        let is_nearer = distance_to_centre(to) < distance_to_centre(from) || was_hasty;
        let slid_on = observed.changed_at(to) == step.at + 1 && is_nearer;
        let follows_one = line.parent().is_some_and(|it| !it.is_pressed() && is_king_to_centre(it));
        let was_in_passing = was_hasty || (is_habit && stood.is_none());
        let is_the_second_king = is_habit && follows_one && !was_left;
        return (slid_on && was_in_passing) || is_the_second_king;
    }
    // With no times, a piece made room if it went no further than it had to, and the king came at once.
    let is_near = from.distance(to) == 1 || (is_habit && step.m.role() == Role::Knight);
    let is_nudge = is_near && !CENTRE.contains(to) && observed.changed_at(from) <= step.at + 2;
    let is_prompt = if stood.is_some() { (is_habit && !was_left) || was_hasty } else { is_nudge };
    let made_room = observed.board.kings().contains(from) && is_prompt;
    let was_for_a_king = step.kings_away > 0 || (was_hasty && is_habit) || made_room;
    CENTRE.contains(from) && !step.m.is_capture() && was_for_a_king
}

fn distance_to_centre(square: Square) -> Option<u32> {
    CENTRE.into_iter().map(|centre| centre.distance(square)).min()
}
