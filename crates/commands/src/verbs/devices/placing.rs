//! Which boards go to a range of tables.

use std::ops::RangeInclusive;

use clap::Args;
use flagfall_model::{Records, device_order};
use flagfall_proto::v1::boards_action::Action;
use flagfall_proto::v1::{Device, PlaceDevices};

use crate::CommandError;
use crate::answer::Outcome;
use crate::values::range;

/// Lifts on one cable that reach the hall this far apart were made in that order.
const APART_MS: i64 = 1500;

#[derive(Clone, Args)]
pub(crate) struct Placement {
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

impl Placement {
    pub(crate) fn action(&self, records: &Records) -> Outcome<Action> {
        let may_go = |it: &&Device| it.silent_since().is_none() && (self.again || it.table == 0);
        let mut boards: Vec<_> = records.devices.iter().filter(may_go).collect();
        let wanted = self.tables.clone().count();
        let lifted = |device: &&Device| device.sight.as_ref().map_or(0, |it| it.lifted_revision);
        if self.lifted {
            boards.retain(|device| lifted(device) != 0);
            boards.sort_by_key(lifted);
            boards.drain(..boards.len().saturating_sub(wanted));
            need_a_clear_order(&boards)?;
        } else {
            boards.sort_by_key(|device| device_order(device));
        }
        let which = if self.again { "live" } else { "live and unplaced" };
        if let Some(first) = self.first.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            let place = boards.iter().position(|device| device.name == first);
            let missing = || CommandError::input(format!("no board called {first:?} is {which}"));
            boards.drain(..place.ok_or_else(missing)?);
        }
        if boards.len() < wanted {
            let how = if self.lifted { " and have had a piece lifted" } else { "" };
            return Err(CommandError::NotNow(format!(
                "too few boards are {which}{how}: {} for {wanted} tables; see readiness",
                boards.len()
            )));
        }
        let tables = boards.iter().map(|device| device.id).zip(self.tables.clone()).collect();
        Ok(Action::PlaceDevices(PlaceDevices { tables }))
    }
}

/// The boards of a chain are asked in turn, so lifts that come in together may be out of order.
fn need_a_clear_order(boards: &[&Device]) -> Outcome<()> {
    let lift = |device: &Device| {
        let sight = device.sight.as_ref()?;
        let port = &sight.health.as_ref()?.port;
        (!port.is_empty()).then(|| (port.clone(), sight.lifted_at_ms))
    };
    let is_close = |pair: &&[&Device]| {
        let lifts = lift(pair[0]).zip(lift(pair[1]));
        lifts.is_some_and(|((port, first), (other, then))| port == other && then - first < APART_MS)
    };
    match boards.windows(2).find(is_close) {
        Some([first, second]) => Err(CommandError::NotNow(format!(
            "{} and {} were lifted too close together to tell which came first; walk down the row again, four seconds a board",
            first.name, second.name
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::{BoardHealth, DeviceSight};

    use super::*;

    #[test]
    fn lifts_that_one_cable_brings_together_give_no_order() {
        let board = |port: &str, lifted_at_ms| {
            let health = Some(BoardHealth { port: port.into(), ..Default::default() });
            let sight = Some(DeviceSight { health, lifted_at_ms, ..Default::default() });
            Device { sight, ..Default::default() }
        };
        for (port, at_ms, is_clear) in [("a", 1400, false), ("a", 1500, true), ("b", 10, true)] {
            let order = need_a_clear_order(&[&board("a", 0), &board(port, at_ms)]);
            assert_eq!(order.is_ok(), is_clear, "{port} at {at_ms}");
        }
    }
}
