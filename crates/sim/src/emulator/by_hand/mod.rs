//! A board and a clock in the terminal, so that a person can play a table by hand.

mod clock;
mod hand;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::SynchronizedUpdate;
use crossterm::event::{Event, EventStream, KeyCode, KeyEventKind, KeyModifiers};
use flagfall_board::{Device, Link, LinkError, Reporter};
use flagfall_proto::JoinCode;
use futures_util::StreamExt;
use hand::Hand;

const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// How long the last moves may take to reach the hall, on leaving.
const PARTING: Duration = Duration::from_secs(2);

/// Why the table ended by itself.
#[derive(Debug, thiserror::Error)]
pub enum ByHandError {
    /// Input or output is a file or a pipe.
    #[error("a table to play by hand needs a terminal")]
    NoTerminal,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    /// The hall turned the device away.
    #[error(transparent)]
    Link(#[from] LinkError),
}

/// Shows the table until its player leaves it. Like a real board, it reports squares and knows no
/// rules.
pub async fn by_hand(code: JoinCode, table: u32) -> Result<(), ByHandError> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(ByHandError::NoTerminal);
    }
    let (link, reporter) = Link::new(code, Device::new(format!("by-hand-{table}"), table));
    let mut terminal = ratatui::try_init()?;
    let outcome = tokio::select! {
        error = link.run() => Err(error.into()),
        played = play(&mut terminal, &reporter) => played.map_err(Into::into),
    };
    ratatui::try_restore()?;
    outcome
}

async fn play(terminal: &mut ratatui::DefaultTerminal, reporter: &Reporter) -> io::Result<()> {
    let (mut hand, mut events) = (Hand::default(), EventStream::new());
    let (mut assignments, mut last_tick, mut recorded) = (reporter.assignment(), Instant::now(), 0);
    loop {
        hand.wait(std::mem::replace(&mut last_tick, Instant::now()).elapsed());
        for seen in std::mem::take(&mut hand.seen) {
            recorded = reporter.report(hand.assignment.game, seen).await;
        }
        io::stdout().sync_update(|_| {
            terminal.draw(|frame| view::draw(&hand, &reporter.contact(), frame)).map(drop)
        })??;
        tokio::select! {
            biased;
            Ok(()) = assignments.changed() => hand.assign(assignments.borrow_and_update().clone()),
            event = events.next() => match event.transpose()? {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => match key.code {
                    KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => break,
                    KeyCode::Char('q') => break,
                    code => hand.key(code),
                },
                Some(_) => {}
                None => break,
            },
            () = tokio::time::sleep(REDRAW_EVERY) => {}
        }
    }
    let mut acknowledged = reporter.acknowledged();
    drop(tokio::time::timeout(PARTING, acknowledged.wait_for(|&count| count >= recorded)).await);
    Ok(())
}
