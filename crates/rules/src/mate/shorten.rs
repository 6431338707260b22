//! Leaving out of a mating line the moves that it does not need.

use shakmaty::Color;
use shakmaty::uci::UciMove;

use super::mates;
use crate::Position;

/// How many lines are replayed at most, which keeps this to a few hundredths of a second.
const TRIALS: usize = 5_000;
/// How far apart the two moves that go may be. Odd, so that each side loses one.
const REACH: usize = 7;

pub(super) fn shortened(position: &Position, side: Color, mut line: Vec<UciMove>) -> Vec<UciMove> {
    let mut trials = 0..TRIALS;
    loop {
        let mut shorter = candidates(&line).zip(trials.by_ref()).map(|(candidate, _)| candidate);
        let found = shorter.find(|candidate| mates(position, side, candidate));
        drop(shorter);
        match found {
            Some(found) => line = found,
            None => return line,
        }
    }
}

/// The line with one move of each side left out.
fn candidates(line: &[UciMove]) -> impl Iterator<Item = Vec<UciMove>> {
    (0..line.len()).flat_map(move |first| {
        let seconds = (first + 1..line.len().min(first + REACH + 1)).step_by(2);
        seconds.map(move |second| {
            let own = |start| line.iter().skip(start).step_by(2).copied().collect::<Vec<_>>();
            let mut sides = [own(0), own(1)];
            for index in [first, second] {
                leave_out(&mut sides[index % 2], index / 2);
            }
            (0..line.len() - 2).map(|index| sides[index % 2][index / 2]).collect()
        })
    })
}

/// The piece's next move then starts from where it had stood. If it goes back there, that move is
/// illegal and the candidate fails.
fn leave_out(moves: &mut Vec<UciMove>, index: usize) {
    let UciMove::Normal { from: stood, to: went, .. } = moves.remove(index) else { return };
    let next = moves[index..].iter_mut().find(|later| later.from() == Some(went));
    if let Some(UciMove::Normal { from, .. }) = next {
        *from = stood;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_moves_and_detours_are_left_out() {
        let line = |text: &str| text.split(' ').map(|uci| uci.parse().unwrap()).collect::<Vec<_>>();
        let long = line("a2a3 h7h6 f2f3 e7e6 g2g3 a7a6 g3g4 d8h4");
        let short = shortened(&Position::default(), Color::Black, long);
        assert_eq!(short, line("f2f3 e7e6 g2g4 d8h4"));
    }
}
