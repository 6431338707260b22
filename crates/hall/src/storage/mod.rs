//! An event's folder: the journal, the working store, the hall's key, and copies of them.

pub(crate) mod backup_file;
pub(crate) mod behind;
pub(crate) mod error;
pub(crate) mod extent;
pub(crate) mod folder;
pub(crate) mod identity;
pub(crate) mod journal;
pub(crate) mod recovery;
pub(crate) mod sealed;
pub(crate) mod site_mark;
pub(crate) mod store;
pub(crate) mod store_copy;

pub use error::OpenError;
