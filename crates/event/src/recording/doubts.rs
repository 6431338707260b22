//! The reader's doubts in an arbiter's words, with what to do about each.

use flagfall_proto::v1;
use flagfall_rules::Game;
use flagfall_rules::sensor::{Doubt, Reader};

/// How many wrong squares an alert describes. With more, the board is another game's.
const SQUARES_DESCRIBED: usize = 8;

const WRONG_SET_UP: &str = "No move has been read. If play began from a wrong position, use irregularity wrong-set-up (Art. 7.2).";

pub(crate) const RETREATS: &str = "retreats";
pub(crate) const GUESSED: &str = "guessed";

/// A game that has left its board has no squares to be in doubt about.
pub(crate) fn write(reader: &Reader, game: &Game, has_board: bool) -> Option<v1::Doubt> {
    let is_of_squares =
        |doubt: &Doubt| matches!(doubt, Doubt::Differs(_) | Doubt::Unread(_) | Doubt::Flickers(_));
    let doubt = reader.doubt().filter(|doubt| has_board || !is_of_squares(doubt))?;
    let (subject, remedy) = remedy(&doubt);
    let described = doubt.differences().iter().take(SQUARES_DESCRIBED);
    let mut evidence: Vec<_> = described.map(|difference| format!("{difference}.")).collect();
    let line = Some(reader.provisional()).filter(|line| doubt.holds_the_game() && !line.is_empty());
    evidence.extend(line.map(|line| format!("The board suggests {line}.")));
    evidence.push(remedy.into());
    if matches!(doubt, Doubt::Differs(_)) && game.ply_count() == 0 {
        evidence.push(WRONG_SET_UP.into());
    }
    Some(v1::Doubt {
        subject: subject.into(),
        summary: doubt.to_string(),
        evidence,
        squares: doubt.differences().iter().map(|it| it.square.to_string()).collect(),
        holds_the_game: doubt.holds_the_game(),
    })
}

fn remedy(doubt: &Doubt) -> (&'static str, &'static str) {
    match doubt {
        Doubt::Ambiguous => (
            "line-unclear",
            "Look at a scoresheet. Confirm that line with accept-line, or type the right one with moves.",
        ),
        Doubt::OutOfTurn => (
            "out-of-turn",
            "Have the piece put back (Art. 7.4), or confirm that line with accept-line.",
        ),
        Doubt::TakenBack(_) => {
            ("takeback", "If the position was restored in earnest, confirm it with accept-line.")
        }
        Doubt::StoppedClock => (
            "stopped-clock",
            "If that is analysis, enter the result. If it is play, start the clock or use accept-line.",
        ),
        Doubt::LastMove { kept: true, .. } => (
            "last-move",
            "If the scoresheets end before it, remove it with decide --back-to. Then enter the result.",
        ),
        Doubt::LastMove { kept: false, .. } => {
            ("last-move", "If the scoresheets have it, type it with moves. Then enter the result.")
        }
        Doubt::Cleared => {
            ("no-result", "The moves are kept. Enter the result from the scoresheets.")
        }
        Doubt::StandIn(_) => (
            "stand-in",
            "It is read as a queen unless it moves as a knight. Have it exchanged (Art. 7.5.2).",
        ),
        Doubt::LeftStanding(_) => {
            ("en-passant", "The game is read on without it. Have it removed (Art. 3.7).")
        }
        Doubt::Retreats(_) => (
            RETREATS,
            "The clock was not pressed for them. If the scoresheets have them, use accept-line. If not, type what was played with moves.",
        ),
        Doubt::Guessed(_) => (
            GUESSED,
            "The board did not show it. If the scoresheets agree, use accept-line. If not, type what was played with moves.",
        ),
        Doubt::Unread(_) | Doubt::Flickers(_) => {
            ("faulty-square", "The game is read on around it. Centre the piece, or change it.")
        }
        _ => (
            "board-differs",
            "Have the pieces put right (Art. 7.4), type what is missing with moves, or use continue-from-board.",
        ),
    }
}
