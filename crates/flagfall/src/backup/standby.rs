//! `flagfall standby`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use flagfall_hall::{Folder, OpenError, Standby, network_address};
use flagfall_proto::JoinCode;
use tokio::sync::mpsc;

use crate::exit::{Exit, Outcome};
use crate::hall::address::join_code;
use crate::hall::console::{Look, has_terminal};
use crate::hall::{Host, Listen, Logs, block_on, interrupted, logs, serve};

/// Keep a copy of the event on a second laptop, ready to take over
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall standby --join CODE --data riverside-standby")]
pub(crate) struct Arguments {
    /// A standby's join code; or set FLAGFALL_JOIN
    #[arg(long, value_name = "CODE")]
    join: Option<String>,
    /// The folder for the copy
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[command(flatten, next_help_heading = "Once it has taken over")]
    listen: Listen,
    #[command(flatten)]
    look: Look,
}

impl Arguments {
    pub(super) fn run(mut self) -> Outcome {
        let code = join_code(self.join.take())?.ok_or_else(|| {
            Exit::BadInput
                .because("give --join CODE; the chief issues one with `invite standby NAME`")
        })?;
        block_on(Logs::Running, self.stand_by(code))
    }

    async fn stand_by(mut self, code: JoinCode) -> Outcome {
        let folder = Folder::new(&self.data);
        self.listen.phones.certificate()?;
        let mut standby = Standby::open(&folder, code, self.listen.grpc)?;
        standby.serves_phones_at(self.listen.phones_address().unwrap_or_default());
        logs::keep_in(&folder);
        self.listen.grpc = standby.address()?;
        writeln!(std::io::stdout(), "standby {}", network_address(self.listen.grpc)).ok();
        let (run, is_attended) = (standby.run(), has_terminal());
        tokio::pin!(run);
        let (notices, was_typed) = tokio::select! {
            notices = &mut run => (notices?, false),
            () = interrupted() => return Ok(()),
            () = wait_for_the_word(&folder), if is_attended => {
                let (notices, promoted) = tokio::join!(run, flagfall_hall::promote(&folder, true));
                (promoted.map(|_| notices)??, true)
            }
        };
        notices.iter().for_each(|notice| tracing::warn!("{notice}"));
        if !was_typed {
            return serve::until_stopped(&folder, self.listen).await;
        }
        logs::leave_the_terminal();
        let host = Host::open(&folder, self.listen).await?;
        let outcome = self.look.show(&host).await;
        host.close().await;
        outcome
    }
}

/// Returns when the chief has typed the word, and meant it. No more of the input is read then.
async fn wait_for_the_word(folder: &Folder) {
    tell!("If the hall is lost, type `promote` here and press Enter.");
    let (read_next, mut wanted) = mpsc::channel(1);
    let (sender, mut lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        while let Some(()) = wanted.blocking_recv()
            && let Some(Ok(line)) = std::io::stdin().lines().next()
        {
            sender.blocking_send(line).ok();
        }
    });
    while read_next.send(()).await.is_ok()
        && let Some(line) = lines.recv().await
    {
        match line.trim().to_lowercase().as_str() {
            "promote anyway" => return,
            "promote" => match flagfall_hall::need_hall_gone(folder).await {
                Ok(()) => return,
                Err(OpenError::Refused(_)) => {
                    tell!("The hall still answers. Stop it first, or type `promote anyway`.")
                }
                Err(error) => tell!("{error}"),
            },
            _ => tell!("Only `promote` does anything here. Ctrl-C ends the standby."),
        }
    }
    std::future::pending().await
}
