//! Standbys and posts.

use flagfall_proto::v1::{Post, Standby};
use flagfall_text::{Message, message};

use crate::{Records, SectionId};

impl Records {
    /// The epoch of the hall in charge. It rises with every takeover.
    pub fn epoch(&self) -> u32 {
        self.keeping.epoch()
    }

    /// The standbys whose join codes are still good.
    pub fn standbys(&self) -> impl Iterator<Item = &Standby> {
        self.keeping.invited_standbys(&self.credentials)
    }

    /// `Open, tables 1-40`, or nothing for the whole hall.
    pub fn post_in_words(&self, post: Post) -> Message {
        let section =
            self.sections.get(SectionId(post.section)).map(|it| it.name().to_owned().into());
        let tables = match (post.first_table, post.last_table) {
            (_, 0) => None,
            (first, last) if first == last => Some(message!("table {first}")),
            (first, last) => Some(message!("tables {first}-{last}")),
        };
        Message::join(section.into_iter().chain(tables), ", ")
    }
}
