//! `flagfall serve`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flagfall_hall::{Folder, network_address};
use flagfall_proto::Session;
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::{RefusalCode, Release};

use super::console::has_terminal;
use super::runtime::{Stop, stop_asked};
use super::{Host, Listen, interrupted};
use crate::exit::Outcome;

/// Run the hall for an event, beginning one if the folder has none
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall serve --data riverside")]
pub(crate) struct Arguments {
    /// The event's folder
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[command(flatten)]
    listen: Listen,
}

impl Arguments {
    pub(super) async fn run(self) -> Outcome {
        until_stopped(&Folder::new(&self.data), self.listen).await
    }
}

pub(crate) async fn until_stopped(folder: &Folder, listen: Listen) -> Outcome {
    let host = Host::open(folder, listen).await?;
    for notice in &host.notices {
        tracing::warn!("{notice}");
    }
    let stop = stop_asked();
    let (data, grpc) = (folder.path().display(), network_address(host.hall.address()));
    // A hall must not stop because nobody reads its output.
    write!(io::stdout(), "grpc {grpc}\nhttp {}\n", host.site_url()).ok();
    tracing::info!("for its console: flagfall console --data {data}");
    tracing::info!("to let boards or a deputy in: flagfall hall --data {data} invite device NAME");
    let outcome = tokio::select! {
        stop = stop => match stop == Stop::Keyboard && has_terminal() {
            true => offer_release(&host).await,
            false => Ok(()),
        },
        replaced = host.hall.replaced() => Err(replaced.into()),
    };
    host.close().await;
    tracing::info!("the hall is closed");
    outcome
}

/// The hall goes on serving while it asks. As for the verb, a game in play takes a reason.
async fn offer_release(host: &Host) -> Outcome {
    let Some(held) = host.held_back() else { return Ok(()) };
    let answer = ask(&format!("\n{held}. Let it all out now? [y/N] ")).await?;
    if !matches!(answer.to_lowercase().as_str(), "y" | "yes") {
        return Ok(());
    }
    let session = Session::open(host.hall.chief_code()).await?;
    let release = || Action::Release(Release::default()).into();
    match session.execute(release(), 0, "").await {
        Err(status) if RefusalCode::of(&status).is_some_and(RefusalCode::needs_reason) => {
            let reason = ask(&format!("{}, or none to hold it back: ", status.message())).await?;
            if !reason.is_empty() {
                session.execute(release(), 0, &reason).await?;
            }
        }
        outcome => drop(outcome?),
    }
    Ok(())
}

/// The line that is typed in answer. Ctrl-C gives an empty one.
async fn ask(question: &str) -> Outcome<String> {
    write!(io::stderr(), "{question}")?;
    let reading = tokio::task::spawn_blocking(|| io::stdin().lines().next()?.ok());
    Ok(tokio::select! {
        line = reading => line.ok().flatten().unwrap_or_default().trim().to_owned(),
        () = interrupted() => String::new(),
    })
}
