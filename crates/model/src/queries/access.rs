//! Standbys, posts and phones.

use flagfall_proto::v1::{Credential, EnrolmentStage, Post, Standby};
use flagfall_text::{Message, message};

use crate::{Records, SectionId, TeamId};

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
        let team = self.teams.get(TeamId(post.team)).map(|it| it.name().to_owned().into());
        Message::join(team.or(section).into_iter().chain(tables), ", ")
    }

    /// The phones that wait for the chief to let them in, each with the code that it shows.
    pub fn waiting_phones(&self) -> impl Iterator<Item = (&Credential, &str)> {
        self.credentials.iter().filter_map(|phone| {
            Some((phone, &*phone.enrolment_at(EnrolmentStage::Waiting)?.short_code))
        })
    }
}
