//! FIDE's monthly rating list, in a store that all of a user's events share.
//!
//! ```no_run
//! use flagfall_rating_list::{RatingList, default_directory, import};
//!
//! let directory = default_directory().ok_or("no home directory")?;
//! import("players_list.zip".as_ref(), &directory, |_| {})?;
//! for player in RatingList::open(&directory)?.search("muller a", 10)? {
//!     println!("{} {}", player.fide_id, player.name);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod import;
mod listing;
mod source;
mod store;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

pub use cache::ListCache;
pub use flagfall_pairing::rating::List;
pub use import::{Imported, MAX_PLAYERS, Progress, import};
pub use listing::{Change, Listing};
pub use store::{RatingList, default_directory};

/// Why a list could not be imported or consulted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or directory could not be read or written.
    #[error("{}: {source}", path.display())]
    File {
        /// The file or directory.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The file is no rating list, or a damaged one.
    #[error("{0}; nothing was imported, and any earlier list is kept")]
    BadList(String),
    /// The file is far larger than any real list.
    #[error("the list is past the limit of {MAX_PLAYERS} players or 4 GiB")]
    TooLarge,
    /// Nothing has been imported yet.
    #[error(
        "no rating list has been imported; get one from ratings.fide.com and import it with `flagfall rating-list import FILE`"
    )]
    Missing,
    /// Another program kept the store to itself for seconds on end.
    #[error("the rating list is in use by another program; try again in a moment")]
    Busy,
    /// The store cannot be made sense of.
    #[error("the stored rating list is damaged ({0}); import the list again")]
    Damaged(String),
}

impl Error {
    fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::File { path: path.into(), source }
    }
}
