//! Pushing rounds to Lichess: one request at a time, and always a round's newest state.

mod client;
mod feed;
mod pace;
mod report;

use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use flagfall_hall::{Bulletin, Outlets, PgnResults, PublicView};
use flagfall_proto::v1::{Broadcast, LichessLink, RefusedGame};
use ring::digest::{Digest, SHA256, digest};
use tokio::runtime::Handle;

use self::client::{Client, Failure};
use self::feed::{Feed, Place};
use self::pace::Pace;
use crate::health::LastError;

/// Lichess drops any more without a word.
pub(crate) const GAMES_IN_A_ROUND: usize = 100;
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// How one round on Lichess stands.
#[derive(Default)]
struct Progress {
    /// Which round there the rest is about.
    id: String,
    sent_serial: u64,
    sent: Option<Digest>,
    pushed_at: Option<Instant>,
    behind_since: Option<Instant>,
    refused: Vec<RefusedGame>,
    /// Its present state was refused whole.
    is_rejected: bool,
    is_stopped: bool,
}

pub(crate) struct Pusher {
    view: PublicView,
    outlets: Outlets,
    runtime: Handle,
    /// What the operator has given. Any change to it is a reason to try again.
    given: (Broadcast, Option<SystemTime>),
    /// `None` without a token that Lichess takes.
    client: Option<Client>,
    pace: Pace,
    rounds: HashMap<Place, Progress>,
    /// By section and part.
    errors: BTreeMap<(u32, u32), LastError>,
}

impl Pusher {
    pub(crate) fn new(view: PublicView, runtime: Handle) -> Self {
        let (given, client, pace, rounds, errors) = Default::default();
        Self { outlets: Outlets::of(&view), view, runtime, given, client, pace, rounds, errors }
    }

    pub(crate) fn run(mut self, stop: &Receiver<()>) {
        loop {
            let rest = match self.step() {
                true => self.pace.wait(Instant::now()).min(LOOK_EVERY),
                false => LOOK_EVERY,
            };
            if stop.recv_timeout(rest) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    /// Makes at most one request, and returns whether a round was waiting for one.
    fn step(&mut self) -> bool {
        let (settings, bulletin) = (self.outlets.settings(), self.view.bulletin());
        self.take_settings(&settings);
        let feeds = Feed::all(&settings, &bulletin);
        let now = Instant::now();
        for feed in &feeds {
            self.review(feed, &bulletin, now);
        }
        self.outlets.report("lichess", self.health(&settings, &bulletin, &feeds));

        // No round goes twice running without a pause, and the one that has waited longest is next.
        let is_rested = |at: Instant| now >= at + 2 * self.pace.gap();
        let waiting = feeds.iter().filter_map(|feed| {
            let round = self.rounds.get(&feed.place())?;
            let is_ready = !round.is_stopped && round.pushed_at.is_none_or(is_rested);
            Some((round.behind_since.filter(|_| is_ready)?, feed))
        });
        let next = waiting.min_by_key(|&(since, _)| since).filter(|_| self.client.is_some());
        let Some((_, feed)) = next else { return false };
        if self.pace.wait(now).is_zero() {
            match self.advance(feed, &bulletin) {
                Ok(true) => self.pace.answered(now),
                Ok(false) => {}
                Err(failure) => self.take_failure(feed, failure, now),
            }
        }
        true
    }

    fn take_settings(&mut self, settings: &Broadcast) {
        let token = feed::plans(settings).next().and_then(|_| self.outlets.lichess_token());
        let (token, given_at) = token.unzip();
        if (settings, given_at) == (&self.given.0, self.given.1) {
            return;
        }
        let server = settings.lichess_server.clone().unwrap_or_default();
        self.client = token.map(|token| Client::new(client::address(&server.address), token));
        self.pace.pushes_a_minute = server.pushes_a_minute;
        self.rounds.values_mut().for_each(|round| round.is_stopped = false);
        self.given = (settings.clone(), given_at);
    }

    /// Notes whether a round on Lichess has fallen behind.
    fn review(&mut self, feed: &Feed, bulletin: &Bulletin, now: Instant) {
        let round = self.rounds.entry(feed.place()).or_default();
        let id = feed.link.map_or("", |link| &link.id);
        if round.id != id {
            let behind_since = round.behind_since;
            *round = Progress { id: id.into(), behind_since, ..Default::default() };
        }
        let has_news =
            !feed.games.is_empty() && bulletin.serial_of(&feed.games) > round.sent_serial;
        let is_behind =
            has_news || feed.needs_reset() || feed.link.is_some_and(|it| it.games != feed.games);
        round.behind_since = is_behind.then(|| round.behind_since.unwrap_or(now));
    }

    /// Takes a round's next step, and returns whether that needed a request.
    fn advance(&mut self, feed: &Feed, bulletin: &Bulletin) -> Result<bool, Failure> {
        let (Some(client), Some(round)) = (&self.client, self.rounds.get_mut(&feed.place())) else {
            return Ok(false);
        };
        // Only a push has a body that will be different next time.
        let for_good = |failure| match failure {
            Failure::Body(why) => Failure::Target(why),
            other => other,
        };
        let (made, asked) = match (feed.link, feed.tournament) {
            (None, None) => {
                let name = feed.tournament_name(bulletin);
                let id =
                    client.create_tournament(&name, &feed.plan.visibility).map_err(for_good)?;
                (LichessLink { round: 0, games: Vec::new(), ..feed.linked_to(id) }, true)
            }
            (None, Some(tournament)) => {
                let section = bulletin.section(feed.plan.section).ok();
                let starts_at_ms = section
                    .filter(|it| it.next_round == feed.round)
                    .map(|it| it.next_round_at_ms + i64::from(it.delay_seconds) * 1000);
                let id = client.create_round(&tournament.id, feed.round, starts_at_ms);
                (feed.linked_to(id.map_err(for_good)?), true)
            }
            (Some(link), _) if feed.needs_reset() || link.games != feed.games => {
                if feed.needs_reset() {
                    client.reset(&link.id).map_err(for_good)?;
                }
                (round.sent_serial, round.sent, round.refused) = (0, None, Vec::new());
                (feed.linked_to(link.id.clone()), feed.needs_reset())
            }
            (Some(link), _) => return round.push(client, &link.id, &feed.games, bulletin),
        };
        let journalled = self.runtime.block_on(self.outlets.link(made));
        journalled.map_err(|refusal| Failure::Account(refusal.to_string()))?;
        Ok(asked)
    }

    fn take_failure(&mut self, feed: &Feed, failure: Failure, asked: Instant) {
        match failure {
            Failure::TooMany => self.pace.too_many(Instant::now()),
            Failure::Passing(_) => self.pace.failed(Instant::now()),
            _ => self.pace.answered(asked),
        }
        let round = self.rounds.entry(feed.place()).or_default();
        round.is_stopped = matches!(failure, Failure::Target(_));
        let why = match failure {
            Failure::Account(why) => {
                self.client = None;
                why
            }
            Failure::Target(why) | Failure::Body(why) | Failure::Passing(why) => why,
            Failure::TooMany => {
                "too many requests (429); waiting a minute, then going slower".into()
            }
        };
        let error = self.errors.entry((feed.plan.section, feed.part)).or_default();
        error.note("Lichess", format!("round {}: {why}", feed.round), self.view.now_ms());
    }
}

impl Progress {
    fn push(
        &mut self,
        client: &Client,
        id: &str,
        games: &[u32],
        bulletin: &Bulletin,
    ) -> Result<bool, Failure> {
        let pgn = bulletin.pgn(games, PgnResults::AsScored);
        let state = digest(&SHA256, pgn.as_bytes());
        let is_news = self.sent.is_none_or(|sent| sent.as_ref() != state.as_ref());
        let mut outcome = Ok(is_news);
        if is_news {
            let pushed_at = Instant::now();
            let verdicts = match client.push(id, &pgn) {
                Err(failure @ Failure::Body(_)) => {
                    outcome = Err(failure);
                    Vec::new()
                }
                answer => answer?,
            };
            let refused =
                |(&game, why): (&u32, Option<String>)| Some(RefusedGame { game, why: why? });
            self.refused = games.iter().zip(verdicts).filter_map(refused).collect();
            (self.sent, self.pushed_at, self.is_rejected) =
                (Some(state), Some(pushed_at), outcome.is_err());
        }
        (self.sent_serial, self.behind_since) = (bulletin.serial(), None);
        outcome
    }
}
