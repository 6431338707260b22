//! One line that says how the whole bridge stands, whenever that changes.

use std::collections::BTreeMap;

use super::BoardLink;
use crate::Contact;

/// Looks between reminders of a growing backlog.
const REMINDER: u32 = 60;

#[derive(Default)]
pub(super) struct Status {
    told: String,
    looks: u32,
}

impl Status {
    pub(super) fn review(&mut self, board_links: &BTreeMap<String, BoardLink>) {
        let silent = board_links.iter().filter(|(_, board_link)| !board_link.is_answering());
        let silent: Vec<_> = silent.map(|(name, _)| name.as_str()).collect();
        let contacts: Vec<_> = board_links.values().map(|it| it.reporter.contact()).collect();
        let trouble = contacts.iter().find_map(|contact| match contact {
            Contact::Lost(cause) if !contacts.contains(&Contact::Linked) => Some(cause),
            _ => None,
        });
        let mut line = match board_links.len() - silent.len() {
            0 => "no board answers".to_owned(),
            1 => "1 board answers".to_owned(),
            boards => format!("{boards} boards answer"),
        };
        if !silent.is_empty() {
            line += &format!("; silent: {}", silent.join(", "));
        }
        match trouble {
            Some(_) => line += "; the hall is out of reach",
            None if contacts.contains(&Contact::Linked) => line += "; linked to the hall",
            None => {}
        }
        self.looks += 1;
        if line == self.told && (trouble.is_none() || self.looks < REMINDER) {
            return;
        }
        match trouble {
            Some(cause) => {
                let waiting: u64 = board_links.values().map(|it| it.reporter.waiting()).sum();
                tracing::warn!("{line} ({cause}); reports waiting: {waiting}");
            }
            None => tracing::info!("{line}"),
        }
        (self.told, self.looks) = (line, 0);
    }
}
