//! `flagfall console`, and plain `flagfall DIR`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Args;
use flagfall_console::{ConsoleError, Options};
use flagfall_hall::Folder;
use flagfall_proto::Session;

use super::address::{HallAddress, Place};
use super::{Host, Listen, Logs, block_on, interrupted, runtime};
use crate::exit::{Exit, Outcome};

/// Open the arbiter's console on a running hall
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall console --data riverside")]
pub(crate) struct Arguments {
    #[command(flatten)]
    hall: HallAddress,
    #[command(flatten)]
    look: Look,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Look {
    /// Draw pieces as letters, for a font without chess symbols
    #[arg(long)]
    ascii: bool,
}

impl Arguments {
    pub(super) async fn run(self) -> Outcome {
        show(self.hall.place()?.connect().await?.1, self.look.options()).await
    }
}

impl Look {
    fn options(self) -> Options {
        Options {
            ascii: self.ascii,
            monochrome: runtime::no_colour(),
            read_event: Some(super::export::READ_EVENT),
            ..Options::default()
        }
    }

    /// Shows the console of a hall that runs in this process.
    pub(crate) async fn show(self, host: &Host) -> Outcome {
        self.show_named(host, String::new(), Vec::new()).await
    }

    /// The same, with something to tell the arbiter at the start.
    pub(crate) async fn show_telling(self, host: &Host, note: String) -> Outcome {
        self.show_named(host, String::new(), vec![note]).await
    }

    /// `event_name` is proposed if the event has none.
    async fn show_named(self, host: &Host, event_name: String, notes: Vec<String>) -> Outcome {
        let options = Options {
            hosting: true,
            event_name,
            greeting: format!("The public site is at {}", host.site_url()),
            warnings: host.notices.clone(),
            notes,
            ..self.options()
        };
        show(Session::open(host.hall.chief_code()).await?, options).await
    }
}

async fn show(session: Session, options: Options) -> Outcome {
    tokio::select! {
        outcome = flagfall_console::run(session, options) => Ok(outcome?),
        () = interrupted() => Ok(()),
        _ = hung_up() => Ok(()),
    }
}

/// Waits for the other signals that would end the process with the terminal still taken.
async fn hung_up() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let (Ok(mut hangup), Ok(mut quit)) =
            (signal(SignalKind::hangup()), signal(SignalKind::quit()))
        {
            return tokio::select! {
                _ = hangup.recv() => {}
                _ = quit.recv() => {}
            };
        }
    }
    std::future::pending().await
}

/// `Riverside Open` for the folder `riverside-open`.
fn name_of(folder: &Path) -> String {
    let whole = std::path::absolute(folder).unwrap_or_default();
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let words = name.split(['-', '_', ' ']).filter_map(|word| {
        let first = word.chars().next()?;
        Some(first.to_uppercase().to_string() + &word[first.len_utf8()..])
    });
    words.collect::<Vec<_>>().join(" ")
}

pub(crate) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Opens or begins the event in `path`, serves it and shows its console.
pub(crate) fn open(path: &Path, listen: Listen, look: Look) -> Outcome {
    let folder = Folder::new(path);
    if path.is_file() {
        return Err(Exit::BadInput.because(format!(
            "{0} is a file, not an event's folder; put a command before it, as in `flagfall standings {0}`",
            path.display()
        )));
    }
    folder.need_no_lost_journal()?;
    if !has_terminal() {
        return Err(match folder.holds_event() {
            true => ConsoleError::NoTerminal.into(),
            false => Exit::BadInput.because(format!(
                "{} is neither a command nor an event's folder; see --help",
                path.display()
            )),
        });
    }
    if !folder.holds_event() && !agrees_to_begin(path)? {
        return Err(Exit::No.because("nothing was begun; `flagfall --help` lists the commands"));
    }
    block_on(Logs::Off, async {
        if folder.is_in_use() {
            return show(Place::Folder(folder).connect().await?.1, look.options()).await;
        }
        let host = Host::open(&folder, listen).await?;
        let outcome = look.show_named(&host, name_of(path), Vec::new()).await;
        host.close().await;
        outcome
    })
}

/// A mistyped command must not quietly become a folder.
fn agrees_to_begin(path: &Path) -> Outcome<bool> {
    if path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(true);
    }
    write!(io::stderr(), "There is no event in {}. Begin one there? [y/N] ", path.display())?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
