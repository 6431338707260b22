//! Enrolments and entry forms in words.

use flagfall_proto::v1::{EntryForm, Pass};
use flagfall_reports::passes::ABOUT_THE_WARNING;
pub use flagfall_reports::passes::qr_lines;

use super::time_of_day;

/// What to do with a phone's QR code, a step each.
pub fn how_to_enrol(pass: &Pass) -> [String; 3] {
    [
        format!(
            "Scan the code on the hall's Wi-Fi. It works once, until {}.",
            time_of_day(pass.expires_at_ms)
        ),
        ABOUT_THE_WARNING.to_owned(),
        "The phone then shows six digits. Admit it if the hall has the same.".to_owned(),
    ]
}

/// All that an entry form says beside the name, the contact included.
pub fn entry_form(form: &EntryForm) -> String {
    let number = |value: u64| if value == 0 { String::new() } else { value.to_string() };
    let fields = [
        ("rating", number(form.rating.into())),
        ("FIDE id", number(form.fide_id)),
        ("federation", form.federation.clone()),
        ("sex", form.sex.clone()),
        ("born", form.born.clone()),
        ("club", form.club.clone()),
        ("contact", form.contact.clone()),
    ];
    let given = fields.into_iter().filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
}
