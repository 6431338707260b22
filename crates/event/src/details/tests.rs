//! The event's own details.

use flagfall_proto::v1::EventDetails;
use flagfall_proto::v1::RefusalCode::{Conflict, Invalid, TooLarge};
use flagfall_proto::v1::command::Action;

use crate::testing::actions::undo;
use crate::testing::{CHIEF, Event, assert_refused};

fn describe(edit: impl FnOnce(&mut EventDetails)) -> Action {
    let mut details = EventDetails { name: "Riverside".into(), ..Default::default() };
    edit(&mut details);
    Action::DescribeEvent(details)
}

#[test]
fn details_are_stored_in_one_spelling_told_field_by_field_and_undone() {
    let mut event = Event::in_play(2);
    let typed =
        || describe(|it| (it.federation, it.start_date) = (" nzl".into(), "2027/1/9".into()));
    let line =
        "Event: name Riverside (was none), federation NZL (was none), start 2027-01-09 (was none)";
    assert_eq!(event.done(typed()).lines, [line]);
    assert_eq!(event.done(typed()).text(), "");
    event.done(undo());
    assert_eq!(*event.state().records.event, EventDetails::default());
}

#[test]
fn a_bad_detail_is_named() {
    let cases = [
        (describe(|it| it.federation = "Kiwi".into()), Invalid, "is not a country's name"),
        (
            describe(|it| it.start_date = "9/1/2027".into()),
            Invalid,
            "the start date \"9/1/2027\" could be 9 Jan 2027 or 1 Sep 2027",
        ),
        (
            describe(|it| {
                (it.start_date, it.end_date) = ("2027-01-09".into(), "2027-01-08".into())
            }),
            Invalid,
            "would end (2027-01-08) before it starts (2027-01-09)",
        ),
        (describe(|it| it.city = "River\tside".into()), Invalid, "the city"),
        (describe(|it| it.deputy_arbiters = vec![" ".into()]), Invalid, "a deputy's name is empty"),
        (describe(|it| it.name = "x".repeat(101)), TooLarge, "longer than 100 characters"),
        (describe(|it| it.tables = 10_000), TooLarge, "the most allowed is 9999"),
    ];
    let mut event = Event::in_play(2);
    for (action, code, cause) in cases {
        event.refuses(action, code, cause);
    }
}

#[test]
fn details_that_someone_has_changed_unseen_are_not_overwritten() {
    let mut event = Event::in_play(2);
    let seen = event.revision();
    event.done(describe(|_| {}));
    let late = event.send_as_of(seen, CHIEF, describe(|it| it.city = "Hilltop".into()), "");
    let both = "chief changed this first (Event: name Riverside (was none)); look again, then repeat if need be. \
                Yours would be: Event: city Hilltop (was none)";
    assert_refused(late, Conflict, both);
}
