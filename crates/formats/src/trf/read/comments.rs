//! The comments that hold what the format has no record for.

use flagfall_pairing::standings::Edition;

use super::crosstable::Numbers;
use super::line::Line;
use crate::text::one_line;
use crate::trf::{EDITION, LEFT_EARLY, NOTE, Trf};

/// A comment is never a fault, so what makes no sense is passed over.
pub(super) fn read(line: &Line, numbers: &Numbers, trf: &mut Trf) {
    if &line.code() != b"###" {
        return;
    }
    let text = format!("### {}", one_line(line.rest(4)));
    if let Some(note) = text.strip_prefix(NOTE) {
        trf.notes.push(note.trim().to_owned());
    } else if let Some(players) = text.strip_prefix(LEFT_EARLY) {
        trf.left_early
            .extend(players.split(' ').filter_map(|word| numbers.get(word.parse().ok()?)));
    } else if let Some(name) = text.strip_prefix(EDITION) {
        let mut editions = [Edition::August2024, Edition::March2026].into_iter();
        trf.stated_edition = editions.find(|edition| edition.to_string() == name.trim());
    }
}
