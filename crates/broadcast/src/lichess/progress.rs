//! How one round on Lichess stands.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use flagfall_hall::PublicSnapshot;
use flagfall_proto::v1::RefusedGame;
use ring::digest::{Digest, SHA256, digest};

use super::client::{Client, Failure};
use super::content::{Content, Game};
use super::feed::Feed;

#[derive(Default)]
pub(super) struct Progress {
    /// The id of the round on Lichess that the other fields describe.
    id: String,
    sent_serial: u64,
    sent: Option<Digest>,
    /// By game, the most plies that have been sent.
    plies: HashMap<u32, usize>,
    /// The last push had a result and has gone only once. Lichess may answer 200 without having
    /// stored a push, and after a result there may be no move to bring another.
    owes_repeat: bool,
    pub(super) pushed_at: Option<Instant>,
    pub(super) behind_since: Option<Instant>,
    pub(super) refused: Vec<RefusedGame>,
    /// Lichess refused the round's present state as a whole.
    pub(super) is_rejected: bool,
    pub(super) is_stopped: bool,
}

impl Progress {
    /// Notes whether the round has fallen behind.
    pub(super) fn review(
        &mut self,
        feed: &Feed,
        public: &PublicSnapshot,
        repeat_after: Duration,
        now: Instant,
    ) {
        let id = feed.link.map_or("", |link| &link.id);
        if self.id != id {
            *self = Self { id: id.into(), behind_since: self.behind_since, ..Self::default() };
        }
        let has_news = !feed.games.is_empty() && public.serial_of(&feed.games) > self.sent_serial;
        let is_behind = has_news
            || feed.link.is_some_and(|link| link.reset || link.games != feed.games)
            || self.owes_repeat && self.pushed_at.is_some_and(|at| now >= at + repeat_after);
        self.behind_since = is_behind.then(|| self.behind_since.unwrap_or(now));
    }

    /// Whether a game has ended short of moves that were sent. Lichess would keep them as its end.
    pub(super) fn has_sent_too_much(&self, content: &Content) -> bool {
        let is_short = |game: &Game| self.plies.get(&game.id).is_some_and(|&it| it > game.plies);
        content.games.iter().any(|game| game.is_over && is_short(game))
    }

    /// The round is to be sent again, whether or not anything is new.
    pub(super) fn relinked(&mut self, was_reset: bool) {
        (self.sent_serial, self.sent, self.owes_repeat) = (0, None, false);
        if was_reset {
            self.plies.clear();
            self.refused.clear();
        }
    }

    /// Returns whether that needed a request.
    pub(super) fn push(
        &mut self,
        client: &Client,
        content: &Content,
        serial: u64,
    ) -> Result<bool, Failure> {
        let state = digest(&SHA256, content.pgn.as_bytes());
        let is_news = self.sent.is_none_or(|sent| sent.as_ref() != state.as_ref());
        let is_due = is_news || self.owes_repeat;
        let mut outcome = Ok(is_due);
        if is_due {
            let pushed_at = Instant::now();
            let verdicts = match client.push(&self.id, &content.pgn, content.games.len()) {
                Err(failure @ Failure::Body(_)) => {
                    outcome = Err(failure);
                    Vec::new()
                }
                answer => answer?,
            };
            self.refused.clear();
            for (game, verdict) in content.games.iter().zip(verdicts) {
                match verdict {
                    Some(why) => self.refused.push(RefusedGame { game: game.id, why }),
                    None => {
                        let most = self.plies.entry(game.id).or_default();
                        *most = game.plies.max(*most);
                    }
                }
            }
            (self.sent, self.pushed_at, self.is_rejected) =
                (Some(state), Some(pushed_at), outcome.is_err());
            self.owes_repeat =
                is_news && !self.is_rejected && content.games.iter().any(|game| game.is_over);
        }
        (self.sent_serial, self.behind_since) = (serial, None);
        outcome
    }
}
