//! Which boards go to a range of tables.

use std::ops::RangeInclusive;

use clap::Args;
use flagfall_proto::Records;
use flagfall_proto::v1::boards_action::Action;
use flagfall_proto::v1::{Device, PlaceDevices};

use crate::DeskError;
use crate::answer::Outcome;
use crate::values::range;

#[derive(Clone, Args)]
pub(crate) struct Wish {
    /// One table, or a range like 1-12
    #[arg(value_parser = range)]
    tables: RangeInclusive<u32>,
    /// Take the boards on which a piece was lifted last, in the order in which that was done
    #[arg(long)]
    lifted: bool,
    /// Begin with the board of this name
    #[arg(long, value_name = "DEVICE", conflicts_with = "lifted")]
    first: Option<String>,
    /// Also take boards that already have a table
    #[arg(long)]
    again: bool,
}

impl Wish {
    pub(super) fn action(&self, records: &Records) -> Outcome<Action> {
        let may_go = |it: &&Device| it.silent_since().is_none() && (self.again || it.table == 0);
        let mut boards: Vec<_> = records.devices.iter().filter(may_go).collect();
        let wanted = self.tables.clone().count();
        let lifted = |device: &&Device| device.sight.as_ref().map_or(0, |it| it.lifted_revision);
        if self.lifted {
            boards.retain(|device| lifted(device) != 0);
            boards.sort_by_key(lifted);
            boards.drain(..boards.len().saturating_sub(wanted));
        } else {
            boards.sort_by_key(|device| by_number(&device.name));
        }
        let which = if self.again { "live" } else { "live and unplaced" };
        if let Some(first) = self.first.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            let place = boards.iter().position(|device| device.name == first);
            let missing = || DeskError::input(format!("no board called {first:?} is {which}"));
            boards.drain(..place.ok_or_else(missing)?);
        }
        if boards.len() < wanted {
            let how = if self.lifted { " and have had a piece lifted" } else { "" };
            return Err(DeskError::NotNow(format!(
                "too few boards are {which}{how}: {} for {wanted} tables; see readiness",
                boards.len()
            )));
        }
        let tables = boards.iter().map(|device| device.id).zip(self.tables.clone()).collect();
        Ok(Action::PlaceDevices(PlaceDevices { tables }))
    }
}

/// Sorts `board-9` before `board-10`.
pub(super) fn by_number(name: &str) -> (&str, usize, &str) {
    (name.trim_end_matches(|letter: char| letter.is_ascii_digit()), name.len(), name)
}
