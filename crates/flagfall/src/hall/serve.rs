//! `flagfall serve`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flagfall_hall::{Folder, network_address};
use flagfall_proto::Session;
use flagfall_proto::v1::Release;
use flagfall_proto::v1::broadcast_action::Action;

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
    for notice in host.hall.notices() {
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

/// The hall goes on serving while it asks. Another Ctrl-C is a no.
async fn offer_release(host: &Host) -> Outcome {
    let Some(held) = host.held_back() else { return Ok(()) };
    write!(io::stderr(), "\n{held}. Let it all out now, also of any game in play? [y/N] ")?;
    let reading = tokio::task::spawn_blocking(|| io::stdin().lines().next()?.ok());
    let answer = tokio::select! {
        answer = reading => answer.ok().flatten().unwrap_or_default(),
        () = interrupted() => String::new(),
    };
    if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        let session = Session::open(host.hall.chief_code()).await?;
        session
            .execute(Action::Release(Release::default()).into(), 0, "the hall is stopping")
            .await?;
    }
    Ok(())
}
