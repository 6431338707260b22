//! Every cost by which the reader ranks its guesses at a game.
//!
//! A guess's cost says how unlikely its account of the players' hands is. The cheapest guess is
//! the best, so only differences matter, and a negative cost is evidence in a guess's favour.

// How the board differs from a guess.

/// A piece stands where the guess has none, or has another.
pub(super) const SURPLUS: i32 = 8;
/// A piece of the guess does not show on the board.
pub(super) const MISSING: i32 = 4;
/// A surplus piece is still there after a move. Players put the board right before they go on.
pub(super) const LEFT_SURPLUS: i32 = 4;
/// A missing piece is still missing after a move.
pub(super) const LEFT_MISSING: i32 = 2;

// One move.

/// The board showed the move.
pub(super) const SEEN: i32 = -4;
/// The moved piece has not shown up anywhere.
pub(super) const BLIND: i32 = 5;
/// Added to [`BLIND`] if the move goes to a square that has already failed to show a piece.
pub(super) const ON_A_DEAD_SQUARE: i32 = -2;
/// The move is illegal. This is just more than a piece out of place (`SURPLUS + MISSING`), so that
/// it takes a press or a reply to tell.
pub(super) const ILLEGAL: i32 = 13;
/// Two like pieces are off the board, and the move is by the one that was lifted first.
pub(super) const LIFTED_FIRST: i32 = 1;
/// The move is by a piece that the board has not shown for some time.
pub(super) const FROM_NOWHERE: i32 = 6;
/// Added to [`FROM_NOWHERE`] if a piece has shown on a square that the move does not pass.
pub(super) const TRACE_ASIDE: i32 = 3;
/// Added to [`FROM_NOWHERE`] if the piece showed for a moment on the square that it leaves.
pub(super) const GLIMPSED: i32 = -1;
/// The move only goes on with a slide that the board lost track of.
pub(super) const ONE_SLIDE: i32 = 8;
/// The moved piece went back to where it came from, and has left there again.
pub(super) const PUT_BACK: i32 = 8;

// Promotions. One to a queen that the board did not show costs nothing.

/// A promotion to a knight that the board did not show.
pub(super) const UNSEEN_KNIGHT: i32 = 1;
/// A promotion to a rook or a bishop that the board did not show.
pub(super) const UNSEEN_ROOK_OR_BISHOP: i32 = 2;
/// An underpromotion whose only evidence is the like piece that then captures on that square.
pub(super) const MISTAKEN_PROMOTION: i32 = 10;

// Presses of the clock.

/// A move accounts for a press.
pub(super) const PRESSED: i32 = -5;
/// In place of [`PRESSED`] if the piece slid on after the press.
pub(super) const PRESSED_HALF_WAY: i32 = -2;
/// Another of the mover's pieces has just left the board when the clock is pressed.
pub(super) const GONE_AT_THE_PRESS: i32 = 12;

// The order in which squares changed.

/// Each sign that a move came too soon.
pub(super) const HASTE: i32 = 3;
/// An unpressed move's piece was back where it came from before the reply was begun.
pub(super) const ONLY_TRIED: i32 = 8;
/// A piece was lifted before the one that made its side's previous move.
pub(super) const JUMPED_THE_QUEUE: i32 = 6;
/// A reply was on the board well before the move that it answers was begun.
pub(super) const OUT_OF_TURN: i32 = 16;
/// A piece that landed after the reply, and moves on, costs 1 for each change between, up to this.
pub(super) const LONGEST_LAG: u32 = 3;
/// A move that is over before an earlier one began costs 1 for each change between, up to this.
pub(super) const LONGEST_LEAD: u32 = 4;

// Each of several moves that are found at once.

/// The moved piece still shows, though the position right after its move never did.
pub(super) const SHOWN: i32 = -3;
/// The moved piece was taken by the reply.
pub(super) const TAKEN_AT_ONCE: i32 = 5;
/// The moved piece was taken by a later move.
pub(super) const TAKEN_LATER: i32 = 9;
/// The moved piece has moved again.
pub(super) const MOVED_ON: i32 = 12;
/// The last piece landed on a square that never changed.
pub(super) const UNTOUCHED: i32 = 2;
/// A move was over before an earlier one was begun, as the board's scan can make it seem.
pub(super) const OVERTAKEN: i32 = 3;
/// A piece showed only after a later move was over and the hands had rested.
pub(super) const LANDED_LATE: i32 = 4;
/// A second piece in a row went unseen on one square, though the hands rested before it was taken.
pub(super) const UNSEEN_AT_REST: i32 = 4;

// Rivals of a shown guess that fits the board exactly.

/// The rival has a piece out of place at a press or a pause.
pub(super) const OUTSHONE: i32 = 6;
/// The rival has a piece out of place when a reply begins, on a board that shows no presses or pauses.
pub(super) const ANSWERED: i32 = 3;
/// The rival's piece has been resting half-way for seconds. It counts twice if the rest is long.
pub(super) const LEFT_HALF_WAY: i32 = 4;

// Takebacks.

/// One move is taken back. It has still explained its squares and its press.
pub(super) const TAKEBACK_OF_ONE: i32 = -1;
/// Several moves are taken back. Legal moves that lead to the same position are likelier.
pub(super) const TAKEBACK_OF_SEVERAL: i32 = 12;

// The result signal, with both kings in the centre.

/// A move is read as a step of the signal, and so loses [`SEEN`] as well.
pub(super) const SIGNAL_STEP: i32 = 1;
/// A piece that made room for a king stands far from the centre.
pub(super) const PUSHED_FAR: i32 = 1;
/// The last move ends in the centre, where its piece may only have been sliding.
pub(super) const SLID_OVER_THE_CENTRE: i32 = 1;
/// The last move had settled, and its piece then made room for a king.
pub(super) const GAVE_WAY: i32 = -2;
/// The last move is unpressed, and the signal followed it with no pause.
pub(super) const NOT_LEFT: i32 = 2;

// Limits on the difference between two guesses.

/// A guess further behind the best than this is dropped. The line without the last two moves is
/// within it.
pub(super) const MARGIN: i32 = 44;
/// Inferred moves are reported as guessed if another line to the same position is this close.
pub(super) const CLOSE_CALL: i32 = 4;
