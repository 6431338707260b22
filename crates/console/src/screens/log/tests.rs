use flagfall_proto::v1::{History, HistoryEntry};

use crate::app::{Effect, Message, Query};
use crate::testing::*;

fn searches(effects: Vec<Effect>) -> Vec<String> {
    let search = |effect| match effect {
        Effect::Fetch(Query::History { search, .. }) => Some(search),
        _ => None,
    };
    effects.into_iter().filter_map(search).collect()
}

#[test]
fn a_search_follows_the_typing_and_holds_until_esc() {
    let mut app = app();
    assert_eq!(searches(press(&mut app, "l/ad\r")), ["", "a", "ad"]);
    assert!(screen(&app, 80, 24).to_string().contains("No change mentions “ad”"));
    assert_eq!(searches(press(&mut app, "/\x1b")), [""]);
    assert!(app.overlay.is_none());
}

#[test]
fn undo_takes_back_the_entry_under_the_cursor() {
    let mut app = after("l");
    let entries = [9, 7].map(|revision| HistoryEntry { revision, ..Default::default() }).into();
    app.update(Message::History(History { entries }));
    assert_eq!(field(&jobs(press(&mut app, "↓u"))[0], "revision"), "7");
}
