use flagfall_model::{PlayerId, SectionId};
use flagfall_proto::v1::RefusalCode::{Invalid, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ByeKind, CutSection, PairRound, club_action};

use super::check_in;
use crate::testing::Event;
use crate::testing::actions::*;

fn cut(size: u32, groups: u32) -> Action {
    club_action::Action::Cut(CutSection { section: 1, size, groups, name: String::new() }).into()
}

fn sections(event: &Event) -> Vec<String> {
    let line = |it: &flagfall_model::Section| {
        format!(
            "{} {} {:?}",
            it.name(),
            it.settings.written().system(),
            PlayerId::numbers(&it.start_list)
        )
    };
    event.state().records.sections.iter().map(line).collect()
}

#[test]
fn quads_are_cut_from_the_top_and_the_lowest_five_to_seven_play_a_swiss() {
    let mut event = Event::new(swiss("30+5"), 14);
    event.preview(cut(4, 0)).says("Quad 2: Player 05 (2450) / Player 06");
    event.done(cut(4, 0));
    assert_eq!(
        sections(&event),
        [
            "Quad 1 round-robin [1, 2, 3, 4]",
            "Quad 2 round-robin [5, 6, 7, 8]",
            "Quad 3 dutch [9, 10, 11, 12, 13, 14]"
        ]
    );
    assert!(event.state().records.sections.iter().all(|it| it.planned_rounds() == 3));
    for boards in [[(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]] {
        event.next_round();
        assert_eq!(event.boards(), boards);
    }
    event.refuses(cut(4, 0), NotNow, "has begun");
}

#[test]
fn other_groups_are_nearly_equal_or_dealt_in_a_snake() {
    let mut event = Event::new(swiss("5+3"), 11);
    event.done(cut(5, 0));
    assert_eq!(
        sections(&event),
        [
            "Group 1 round-robin [1, 2, 3, 4]",
            "Group 2 round-robin [5, 6, 7, 8]",
            "Group 3 round-robin [9, 10, 11]"
        ]
    );
    event.all([undo(), cut(0, 3)]);
    assert_eq!(
        sections(&event),
        [
            "Group 1 round-robin [1, 6, 7]",
            "Group 2 round-robin [2, 5, 8, 11]",
            "Group 3 round-robin [3, 4, 9, 10]"
        ]
    );
    for (size, groups, code) in [(0, 0, Invalid), (2, 0, Invalid), (3, 2, Invalid), (4, 0, NotNow)]
    {
        event.refuses(cut(size, groups), code, "");
    }
}

#[test]
fn the_absent_stay_behind_and_one_undo_takes_the_cut_back() {
    let mut event = Event::new(swiss("90+30"), 9);
    event.all([check_in(&[1, 3, 4, 5, 6, 7, 8, 9]), bye(3, 2, ByeKind::Half), pair(1)]);
    let before = (event.everything(), sections(&event));
    event.done(cut(4, 0)).says("Left in Open: Player 02");
    let revision = event.revision();
    assert_eq!(sections(&event)[2], "Open dutch [2]");
    assert_eq!(event.state().broadcast().delay_of(SectionId(2)), 15 * 60);
    event.done(Action::PairRound(PairRound { section: 2, round: 1, ..Default::default() }));
    event.refuses(undo_revision(revision), NotNow, "depends on it");
    event.all([undo(), undo()]);
    assert_eq!((event.everything(), sections(&event)), before);
}
