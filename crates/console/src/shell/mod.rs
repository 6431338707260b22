//! The terminal, the connection and the files: everything that waits.

mod link;
mod local;
mod outbox;
mod terminal;
mod uncopied;

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{Event, EventStream, KeyEventKind, MouseEventKind};
use flagfall_proto::Session;
use link::Link;
use outbox::Outbox;
use terminal::TerminalGuard;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_stream::StreamExt;
use tonic::Status;
use uncopied::Resender;

use crate::app::{App, Effect, Message};
use crate::{Options, chrome, offline};

/// Often enough for a clock's seconds to look even.
const REDRAW_EVERY: Duration = Duration::from_millis(250);
/// However busy the hall is, its changes are drawn no more often than this.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// Far more keys than anyone types ahead.
const QUEUE: usize = 4096;

/// Why a console ended by itself.
#[derive(Debug, thiserror::Error)]
pub enum ConsoleError {
    /// Input or output is a file or a pipe.
    #[error("the console needs a terminal")]
    NoTerminal,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    /// The hall would not let it in.
    #[error("{}", .0.message())]
    Hall(#[from] Status),
}

/// Shows the console until the arbiter leaves it, or the future is dropped.
///
/// It must be polled on one thread throughout, as `block_on` does.
pub async fn run(session: Session, mut options: Options) -> Result<(), ConsoleError> {
    let watcher = session.watch_into().await?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(ConsoleError::NoTerminal);
    }
    let preferences = local::preferences().unwrap_or_else(|cause| {
        options.warnings.push(cause);
        Default::default()
    });
    let (sender, mut messages) = mpsc::channel(QUEUE);
    let (hall, console) = (session.connection().fingerprint(), session.request_prefix());
    let (mut outbox, left_over) =
        Outbox::open(&local::outbox_folder(), &hall.to_string(), &console, sender.clone());
    let resender = Resender::open(session.clone(), sender.clone());
    let mut link = Link::new(session, watcher, resender, options.read_event, sender.clone());
    let (mut screen, mut events) = (TerminalGuard::take()?, EventStream::new());
    let mut app = App::new(options, preferences);
    let mut next = None;
    let mut left_over = Some(Message::LeftOver(left_over));
    loop {
        // A key is taken before the hall's news, so that it acts on what was on the screen.
        let mut effects = Vec::new();
        while let Some(message) = next.take().or_else(|| messages.try_recv().ok()) {
            if matches!(message, Message::Done(_)) {
                effects.extend(link.news().into_iter().flat_map(|news| app.update(news)));
            }
            effects.extend(app.update(message));
        }
        let failures = screen.panics_elsewhere().into_iter().map(|it| Message::Local(Err(it)));
        let news = link.news().into_iter().chain(left_over.take());
        for message in news.chain(failures).chain([Message::Tick(link.now_ms())]) {
            effects.extend(app.update(message));
        }
        outbox.keep(offline::unsent(&app));
        for effect in effects {
            match effect {
                Effect::Work(job) => link.work(*job),
                Effect::Fetch(query) => link.fetch(query),
                Effect::Lookup(lookup) => link.lookup(*lookup),
                Effect::Remember(preferences) => local::remember(&preferences, &sender),
                Effect::Open(path) => local::open(path, &sender),
                Effect::Save(path, content) => local::save(path, content, &sender),
                Effect::Copy(text) => {
                    screen.copy(&text)?;
                    app.notice = "Copied, if this terminal allows it.".into();
                }
                Effect::Bell => screen.ring()?,
                Effect::Redraw => screen.clear()?,
                Effect::Quit => {
                    link.finish().await;
                    while let Ok(message) = messages.try_recv() {
                        app.update(message);
                    }
                    outbox.keep(offline::unsent(&app));
                    return Ok(());
                }
            }
        }
        screen.draw(app.wants_mouse(), |frame| chrome::draw(&app, frame))?;
        let drawn_at = Instant::now();
        next = loop {
            break tokio::select! {
                biased;
                event = events.next() => match event.transpose()? {
                    Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Some(Message::Key(key)),
                    Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Moved => continue,
                    Some(Event::Mouse(mouse)) => Some(Message::Mouse(mouse)),
                    Some(Event::Paste(text)) => Some(Message::Paste(text)),
                    Some(_) => None,
                    None => return Ok(()),
                },
                message = messages.recv() => message,
                () = link.has_news_from(drawn_at + SHORTEST_PAUSE) => None,
                () = sleep_until(drawn_at + REDRAW_EVERY) => None,
            };
        };
    }
}
