//! Verbs for backups and the standby.

use clap::Subcommand;

use crate::Desk;
use crate::answer::Outcome;

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {}

impl Verb {
    pub(super) async fn run(self, _: &Desk) -> Outcome {
        match self {}
    }
}
