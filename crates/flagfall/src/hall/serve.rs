//! `flagfall serve`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use flagfall_hall::{Folder, network_address};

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
    let (data, grpc) = (folder.path().display(), network_address(host.hall.address()));
    // A hall must not stop because nobody reads its output.
    write!(std::io::stdout(), "grpc {grpc}\nhttp {}\n", host.site_url()).ok();
    tracing::info!("for its console: flagfall console --data {data}");
    tracing::info!("to let boards or a deputy in: flagfall hall --data {data} invite device NAME");
    let outcome = tokio::select! {
        () = interrupted() => Ok(()),
        replaced = host.hall.replaced() => Err(replaced.into()),
    };
    host.close().await;
    tracing::info!("the hall is closed");
    outcome
}
