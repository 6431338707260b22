//! The first run, and how an empty event begins.

use flagfall_commands::{FieldName, VerbName};

use crate::app::App;
use crate::overlays::{Choice, Prompt};
use crate::preferences::{ResultKeys, Setting};

/// One program's key for a draw is another's for a double forfeit, so no default is safe.
pub(crate) fn ask_for_keys(app: &mut App, then: fn(&mut App)) {
    let choice = |name: &str, keys: ResultKeys| {
        Choice::new(name, keys.in_words(), move |app| {
            app.change_preferences(|it| it.switch(Setting::ResultKeys(keys)));
            then(app);
        })
    };
    let known = ResultKeys::ALL.map(|keys| choice(keys.name(), keys));
    let choices = std::iter::once(choice("None of these", ResultKeys::SwissManager)).chain(known);
    let about = "A result is typed as one digit. Which program's digits do you know? The key , changes this later.";
    app.open(Prompt::choose("Whose result keys?", about, choices).back_to(then));
}

pub(crate) fn begin_event(app: &mut App) {
    let choices = [
        Choice::new("A new event", "Name it, and then choose its regulations", |app| {
            app.edit_form(app.form(VerbName::Event).with(FieldName::Name, &app.options.event_name));
        }),
        Choice::new(
            "Like an earlier one",
            "Its sections, prizes and fees, without its players",
            |app| app.open_form(VerbName::CopyEvent),
        ),
        Choice::new(
            "From another program",
            "Carry on a TRF or a chess-results crosstable",
            |app| app.open_form(VerbName::ImportTrf),
        ),
    ];
    app.open(Prompt::choose("How does this event begin?", "", choices));
}
