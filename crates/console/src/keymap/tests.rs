use std::collections::BTreeMap;

use crossterm::event::KeyCode;

use super::BINDINGS;

/// The names that one key may have: each set is one meaning, on a player, a team or an alert; or else none of it changes
/// anything.
const MEANINGS: &[&[&str]] = &[
    &["accept", "yes"],
    &["dismiss", "decline"],
    &["overrule", "decide", "other"],
    &["postpone", "play now"],
    &["reverse", "colours"],
    &["bye", "team's bye", "absence"],
    &["count as", "award"],
    &["check-in desk", "attendance"],
    &["latecomers", "add player"],
    &["numbers", "lots"],
    &["enter", "team", "place new", "add a section"],
    &["undo", "undo this"],
    &["why", "working", "card"],
    &["why not", "by board", "problems"],
    &["view", "squads", "next table", "games"],
    &["find", "search"],
];

#[test]
fn a_letter_or_sign_means_the_same_on_every_screen() {
    let mut names = BTreeMap::<char, Vec<&str>>::new();
    for binding in BINDINGS.iter().filter(|binding| !binding.name.is_empty()) {
        for key in binding.keys.iter().filter_map(KeyCode::as_char) {
            names.entry(key).or_default().push(binding.name);
        }
    }
    for (key, names) in names {
        let is_one = MEANINGS.iter().any(|meaning| names.iter().all(|name| meaning.contains(name)));
        assert!(is_one || names.iter().all(|name| *name == names[0]), "{key}: {names:?}");
    }
}
