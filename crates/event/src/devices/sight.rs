//! What a device last showed, whether or not it has a game.

use flagfall_proto::v1::DeviceSight;
use flagfall_proto::v1::report::Seen;
use flagfall_rules::sensor::Event;
use flagfall_text::printable;
use shakmaty::Board;

use crate::change::Stamp;
use crate::recording::squares;
use crate::state::State;

impl State {
    pub(crate) fn note_sight(&mut self, device: u32, seen: &Seen, stamp: &Stamp) -> Option<()> {
        if !squares::is_sensed(seen) && !matches!(seen, Seen::Health(_)) {
            return None;
        }
        let sight = self.records.devices.get_mut(device)?.sight.get_or_insert_default();
        match seen {
            Seen::Health(health) => {
                let since = Some(sight.silent_since_at_ms).filter(|&since| since != 0);
                sight.silent_since_at_ms =
                    if health.silent { since.unwrap_or(stamp.at_ms) } else { 0 };
                sight.health.insert(health.clone()).port = printable(&health.port);
            }
            Seen::Face(face) => sight.face = Some(*face),
            _ => note_squares(sight, &squares::read(seen).ok()?, stamp),
        }
        Some(())
    }
}

fn note_squares(sight: &mut DeviceSight, events: &[Event], stamp: &Stamp) {
    let mut board = sight.placement.parse::<Board>().ok();
    for event in events {
        let before = board.as_ref().map_or(0, |board| board.occupied().count());
        if matches!(event, Event::Placement(_)) {
            board.get_or_insert_with(Board::empty);
        }
        let Some(board) = &mut board else { continue };
        if event.change(board) && board.occupied().count() + 1 == before {
            (sight.lifted_at_ms, sight.lifted_revision) = (stamp.at_ms, stamp.revision);
        }
    }
    sight.placement = board.map(|board| board.to_string()).unwrap_or_default();
}
