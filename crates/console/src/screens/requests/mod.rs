//! The requests screen: the phones that wait to be admitted, and what players have asked for.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::{Ask, Credential, PlayerRequest};

pub(crate) use self::draw::draw;
pub(crate) use self::keys::{answer, grant_all_alike};
use crate::app::{App, RowKey};
use crate::screens::Screen;

#[derive(Clone, Copy)]
pub(crate) enum Waiting<'a> {
    /// With the code that it shows.
    Phone(&'a Credential, &'a str),
    Request(&'a PlayerRequest, &'a Ask),
}

impl Waiting<'_> {
    pub(crate) fn key(self) -> u32 {
        match self {
            Self::Phone(phone, _) => RowKey::Phone(phone.id).into(),
            Self::Request(request, _) => request.id,
        }
    }
}

pub(crate) fn are_in_use(app: &App) -> bool {
    !app.records.request_rules.is_empty() || !in_order(app).is_empty()
}

/// The phones, and then the requests from the oldest.
pub(crate) fn in_order(app: &App) -> Vec<Waiting<'_>> {
    let phones = app.records.waiting_phones().map(|(phone, code)| Waiting::Phone(phone, code));
    phones
        .chain(app.records.waiting_requests().map(|(request, ask)| Waiting::Request(request, ask)))
        .collect()
}

pub(crate) fn focused(app: &App) -> Option<Waiting<'_>> {
    app.shows(Screen::Requests)
        .then(|| in_order(app).into_iter().find(|it| it.key() == app.cursor().key))?
}
