//! The Laws of Chess applied to what a board reports.
//!
//! ```
//! use std::time::Duration;
//!
//! use flagfall_rules::{Color, Game, Input, Terms};
//!
//! let mut game = Game::new(Terms::new("90+30".parse()?));
//! for uci in ["e2e4", "e7e5", "d1h5"] {
//!     game.apply(Input::Move { uci, clock: Some(Duration::from_secs(5400)) });
//! }
//!
//! // Black moves a pinned pawn. The position stays as it was.
//! let findings = game.apply(Input::Move { uci: "f7f6", clock: None });
//! let incident = game.assess(&game.situation(&findings[0]).unwrap());
//! assert_eq!(incident.article, "7.5.5");
//! assert_eq!(
//!     incident.evidence[0],
//!     "2...f7f6 is illegal: it puts Black's king in check from the queen on h5."
//! );
//!
//! // The arbiter accepts the proposed ruling.
//! let ruling = incident.proposed.unwrap();
//! assert!(ruling.sentence.ends_with("White gets 2 minutes and now has 1:32:00."));
//! game.apply(Input::Ruling(&ruling));
//! assert_eq!(game.penalties()[0].to, Color::Black);
//! # Ok::<(), flagfall_rules::TimeControlError>(())
//! ```
//!
//! # How it fits together
//!
//! 1. A [`Game`] is a pure fold over [`Input`]s: moves, clock readings, flags, rulings. The same
//!    inputs always give the same game, so they are all that needs storing.
//! 2. An input may return [`Finding`]s, which [`Game::situation`] turns into a [`Situation`]. The
//!    arbiter reports the situations that no board can see, such as a claim.
//! 3. [`Game::assess`] gives an [`Incident`]: the article, the evidence and a proposed [`Ruling`].
//! 4. The arbiter's ruling goes back in as an input. It is plain data, so a replay decides nothing.
//!
//! A loss on time, by resignation or by illegal moves is a draw if the opponent cannot mate. That
//! search can take seconds, so a game never runs it: it poses a [`MateQuestion`] and takes the
//! [`MateAnswer`] as an input.
//!
//! [`Terms`] choose the [`Edition`] (2023, 2009 or 2005), the [`Regime`] and the [`Regulations`].
//! [`TimeControl`], [`Clock`], [`Language`], [`Touched`], [`Dispute`] and [`can_mate`] also work
//! on their own. Nothing here reads a file or the time of day.

mod arbiter;
mod game;
mod mate;
mod named;
mod notation;
mod position;
mod rulebook;
pub mod sensor;
#[cfg(test)]
mod tests;
mod time;
mod words;

pub use arbiter::{
    Dispute, Envelope, Fault, Ground, Incident, Obligation, Order, Request, Restore, Ruling,
    SealedMove, Situation, Stage, Touched, Urgency,
};
pub use game::{
    Award, Ending, EndingKind, Finding, Game, Input, Ply, TakenBack, Transcript, Verdict,
};
pub use mate::{CanMate, MateAnswer, MateQuestion, can_mate};
pub use named::UnknownName;
pub use notation::{Language, NotationError, Scoresheet};
pub use position::{FenError, Position};
pub use rulebook::{
    Conduct, DrawOffers, Edition, IncidentKind, Offence, Penalty, Rate, Regime, Regulations,
    Sanction, Terms,
};
pub use shakmaty::san::SanPlus;
pub use shakmaty::uci::UciMove;
pub use shakmaty::{self, ByColor, Color, Square};
pub use time::{Bonus, Clock, FlagFell, Period, TimeControl, TimeControlError};
