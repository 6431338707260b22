//! What an outlet needs of the hall beside the public view.

use std::fs;
use std::sync::PoisonError;
use std::time::SystemTime;

use flagfall_event::{OrRefuse, Refusal};
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Broadcast, BroadcastAction, BroadcastChange, LichessLink, Outlet};

use super::PublicView;
use crate::storage::folder::Folder;

const TOKEN_FILE: &str = "lichess.token";
const TOKEN_CHARACTERS: usize = 512;

/// The broadcast's settings and secret, and where its outlets say how they are. None of it is public.
#[derive(Clone)]
pub struct Outlets(PublicView);

impl Outlets {
    /// The outlets of the hall that `view` shows.
    pub fn of(view: &PublicView) -> Self {
        Self(view.clone())
    }

    /// The settings as they are now.
    pub fn settings(&self) -> Broadcast {
        self.0.event.writer.snapshot().broadcast().clone()
    }

    /// The token for Lichess, if the chief arbiter has given one, and when that was. A copy of the
    /// event's folder has none, or it would push its own games into the live broadcast.
    pub fn lichess_token(&self) -> Option<(String, SystemTime)> {
        let file = self.folder().file(TOKEN_FILE);
        let text = fs::read_to_string(&file).ok()?;
        let (token, place) = text.split_once('\n').unwrap_or((&text, ""));
        let is_copied = place.trim().parse().is_ok_and(|place: u32| place != self.folder().place());
        if token.trim().is_empty() || is_copied {
            return None;
        }
        Some((token.trim().to_owned(), file.metadata().ok()?.modified().ok()?))
    }

    /// Journals a tournament or a round on Lichess, so that no restart creates it again.
    pub async fn link(&self, link: LichessLink) -> Result<(), Refusal> {
        let done = Some(BroadcastAction { action: Some(Action::LichessLink(link)) });
        let recording = self.0.event.writer.commit(move |core, at_ms| {
            core.record(Change::Broadcast(BroadcastChange { done }), at_ms);
            Ok(())
        });
        recording.await
    }

    /// Replaces what is known of the outlets of one kind.
    pub fn report(&self, kind: &'static str, outlets: Vec<Outlet>) {
        let mut health = self.0.cache.health.lock().unwrap_or_else(PoisonError::into_inner);
        health.insert(kind, outlets);
    }

    pub(crate) fn health(&self) -> Vec<Outlet> {
        let health = self.0.cache.health.lock().unwrap_or_else(PoisonError::into_inner);
        health.values().rev().flatten().cloned().collect()
    }

    pub(crate) fn set_lichess_token(&self, token: &str) -> Result<(), Refusal> {
        let token = token.trim();
        if token.len() > TOKEN_CHARACTERS || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Refusal::invalid("that is no Lichess token, which is one word like lip_…"));
        }
        let text = format!("{token}\n{}\n", self.folder().place());
        let written = self.folder().write(TOKEN_FILE, text.as_bytes());
        written.or_refuse(Refusal::unavailable)
    }

    fn folder(&self) -> &Folder {
        &self.0.event.folder
    }
}
