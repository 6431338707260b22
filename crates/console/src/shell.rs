//! The terminal and the connection: everything that waits.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, Event, EventStream, KeyEventKind,
};
use flagfall_desk::{Answer, Desk, DeskError, Focus, Form};
use flagfall_proto::v1::{GetMovesRequest, GetStandingsRequest};
use flagfall_proto::{Records, Session, Watcher};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio_stream::StreamExt;
use tonic::{Code, Status};

use crate::app::{App, Done, Effect, Job, Message, Query, Task};
use crate::{Options, chrome};

/// Often enough for a clock's seconds to look even.
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const RECONNECT_EVERY: Duration = Duration::from_secs(1);
/// How long a finished job waits for its own change to show, before it is reported all the same.
const CATCH_UP: Duration = Duration::from_secs(2);
/// Far more keys than anyone types ahead.
const QUEUE: usize = 1024;

/// Why a console ended by itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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

/// Gives the terminal back, however the console ends. ratatui does the same on a panic.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        crossterm::execute!(io::stdout(), DisableBracketedPaste).ok();
        ratatui::try_restore().ok();
    }
}

/// Shows the console until the arbiter leaves it, or the future is dropped.
pub async fn run(session: Session, options: Options) -> Result<(), ConsoleError> {
    let watcher = session.watch().await?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(ConsoleError::NoTerminal);
    }
    let (post, mut messages) = mpsc::channel(QUEUE);
    let (jobs, job_queue) = mpsc::channel(QUEUE);
    let (query, queries) = watch::channel(None);
    let latest = watch::Sender::new(watcher.records().clone());
    let mut helpers = JoinSet::new();
    let worker = tokio::spawn(work(session.clone(), job_queue, latest.subscribe(), post.clone()));
    helpers.spawn(fetch(session.clone(), queries, post.clone()));
    helpers.spawn(follow(session, watcher, latest, post));

    let mut terminal = ratatui::try_init()?;
    let _restore = Restore;
    crossterm::execute!(io::stdout(), EnableBracketedPaste).ok();
    let (mut app, mut events, mut heard_at) =
        (App::new(options), EventStream::new(), Instant::now());
    let mut next = messages.recv().await;
    loop {
        while let Some(message) = next.take().or_else(|| messages.try_recv().ok()) {
            if matches!(message, Message::Update(..)) {
                heard_at = Instant::now();
            }
            for effect in app.update(message) {
                match effect {
                    Effect::Work(job) => drop(jobs.send(*job).await),
                    Effect::Fetch(wanted) => drop(query.send(Some(wanted))),
                    Effect::Quit => {
                        // Results typed just before leaving still have to reach the hall.
                        drop((jobs, messages));
                        tokio::time::timeout(CATCH_UP, worker).await.ok();
                        return Ok(());
                    }
                }
            }
        }
        app.now_ms = app.hall.sent_at_ms + heard_at.elapsed().as_millis() as i64;
        terminal.draw(|frame| chrome::draw(&app, frame))?;
        next = tokio::select! {
            biased;
            event = events.next() => match event.transpose()? {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Some(Message::Key(key)),
                Some(Event::Paste(text)) => Some(Message::Paste(text)),
                Some(_) => None,
                None => return Ok(()),
            },
            message = messages.recv() => message,
            () = tokio::time::sleep(REDRAW_EVERY) => None,
        };
    }
}

/// Keeps the records coming, through every loss of the connection.
async fn follow(
    session: Session,
    first: Watcher,
    latest: watch::Sender<Records>,
    post: mpsc::Sender<Message>,
) {
    let mut attempt = Ok(first);
    loop {
        let failure = match attempt {
            Err(status) => status,
            Ok(mut watcher) => loop {
                post.send(Message::Update(watcher.records().clone(), watcher.latest().clone()))
                    .await
                    .ok();
                latest.send_replace(watcher.records().clone());
                if let Err(status) = watcher.advance().await {
                    break status;
                }
            },
        };
        let refused = matches!(failure.code(), Code::Unauthenticated | Code::PermissionDenied);
        let cause =
            if refused { failure.message() } else { "the hall is out of reach; trying again" };
        post.send(Message::Lost(cause.to_owned())).await.ok();
        tokio::time::sleep(RECONNECT_EVERY).await;
        attempt = session.watch().await;
    }
}

async fn work(
    session: Session,
    mut jobs: mpsc::Receiver<Job>,
    mut latest: watch::Receiver<Records>,
    post: mpsc::Sender<Message>,
) {
    while let Some(mut job) = jobs.recv().await {
        if matches!(job.task, Task::NextStep) {
            job.seen = latest.borrow().clone();
        }
        let outcome = carry_out(&session, &job).await;
        if let Ok(Answer::Done(receipt)) = &outcome {
            let shown = latest.wait_for(|records| records.revision >= receipt.revision);
            drop(tokio::time::timeout(CATCH_UP, shown).await);
        }
        post.send(Message::Done(Box::new(Done { job, outcome }))).await.ok();
    }
}

async fn carry_out(session: &Session, job: &Job) -> Result<Answer, DeskError> {
    let section = Some(job.section).filter(|&id| id != 0);
    let desk = Desk {
        session: session.clone(),
        records: job.seen.clone(),
        section,
        reason: job.reason.clone(),
        preview: false,
    };
    let next = || {
        Form::new("next", &job.seen, Focus::default())
            .ok_or(DeskError::Input("no such verb".into()))
    };
    match &job.task {
        Task::Action(action) => desk.execute(action.clone()).await,
        Task::Form(form) => form.verb()?.run(&desk).await,
        Task::NextStep => next()?.verb()?.run(&desk).await,
    }
}

/// Answers the latest query, passing over any that were replaced while it was busy.
async fn fetch(
    session: Session,
    mut queries: watch::Receiver<Option<Query>>,
    post: mpsc::Sender<Message>,
) {
    while queries.changed().await.is_ok() {
        let (mut client, wanted) = (session.client(), *queries.borrow_and_update());
        let answer = match wanted {
            Some(Query::Standings { section, round, .. }) => {
                let answer = client.get_standings(GetStandingsRequest { section, round }).await;
                answer.map(|standings| Message::Standings(standings.into_inner()))
            }
            Some(Query::Moves { game, .. }) => client
                .get_moves(GetMovesRequest { game })
                .await
                .map(|moves| Message::Moves(moves.into_inner())),
            None => continue,
        };
        // A lost connection is reported by `follow`, and the query is made again once it is back.
        if let Ok(message) = answer {
            post.send(message).await.ok();
        }
    }
}
