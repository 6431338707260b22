//! Searching the history.

use deunicode::deunicode;
use flagfall_event::state::State;
use flagfall_proto::v1::{GetHistoryRequest, History, HistoryEntry};
use prost::Message;

use crate::limits;

/// A page ends with the entry that takes it past this.
const PAGE_BYTES: usize = 1 << 20;

pub(crate) fn history(state: &State, request: &GetHistoryRequest) -> History {
    let plain = |text: &str| deunicode(text).to_lowercase();
    let search = plain(request.search.trim());
    let found = |text: &String| search.is_empty() || plain(text).contains(&search);
    let matching = |(entry, undone_by): (&HistoryEntry, u64)| {
        let whole = found(&entry.actor) || found(&entry.reason);
        let lines: Vec<_> =
            entry.lines.iter().filter(|line| whole || found(line)).cloned().collect();
        (!lines.is_empty()).then(|| HistoryEntry {
            lines,
            undone_by,
            undoable: entry.undoable && undone_by == 0,
            reversal: Vec::new(),
            ..entry.clone()
        })
    };
    let limit = match request.limit as usize {
        0 => limits::HISTORY_PAGE,
        limit => limit.min(limits::HISTORY_PAGE),
    };
    let earlier = state
        .history_with_undoing()
        .filter(|(entry, _)| request.before == 0 || entry.revision < request.before);
    let mut bytes = 0;
    let page = earlier.filter_map(matching).take(limit).take_while(|entry| {
        let fits = bytes < PAGE_BYTES;
        bytes += entry.encoded_len();
        fits
    });
    History { entries: page.collect() }
}
