//! Words for people.
//!
//! Code that decides something says it as a [`Message`]: an English template with its arguments.
//! Whatever shows the message puts it into words, in English or from a [`Catalogue`].
//!
//! ```
//! use flagfall_text::{message, plural};
//!
//! let (name, count) = ("Rookery, Ada", 2);
//! assert_eq!(message!("{name} has withdrawn").to_string(), "Rookery, Ada has withdrawn");
//! assert_eq!(plural!(count, "1 board", "{count} boards").to_string(), "2 boards");
//! ```

// The macros name this crate as others do.
extern crate self as flagfall_text;

mod message;

pub use flagfall_text_macros::message;
pub use message::{Catalogue, Message, ToArgument};
