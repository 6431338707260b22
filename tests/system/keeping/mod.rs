//! Backups, damage and the standby.

mod backups;
mod mishaps;
mod standby;

use crate::support::hall::Served;

fn results(hall: &Served) -> Vec<String> {
    hall.column("pairings", "result")
}
