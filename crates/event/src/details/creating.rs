//! Creating an event: its details and its first sections, together or not at all.

use flagfall_proto::v1::{CreateEvent, RefusalCode};

use super::describing;
use crate::Refusal;
use crate::context::{Context, Decision};
use crate::sections::presets;

pub(crate) fn create(context: &Context, create: &CreateEvent) -> Decision {
    if !context.state.records.sections.is_empty() {
        return Err(Refusal::new(RefusalCode::EventExists, "this folder has its event"));
    }
    if create.sections.is_empty() {
        return Err(Refusal::invalid("an event needs a section"));
    }
    let mut changes = describing::describe(context, &create.details.clone().unwrap_or_default())?;
    let mut state = context.state.after(&changes);
    for section in &create.sections {
        let added = presets::add(&Context { state: &state, ..*context }, section)?;
        state = state.after(&added);
        changes.extend(added);
    }
    Ok(changes)
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::command::Action;
    use flagfall_proto::v1::{EventDetails, NewSection, Preset, SectionSettings};

    use super::*;
    use crate::testing::Event;
    use crate::testing::actions::undo;

    fn riverside(sections: &[(&str, Preset)]) -> Action {
        let section = |&(name, preset): &(&str, Preset)| NewSection {
            settings: Some(SectionSettings { name: name.into(), ..Default::default() }),
            preset: preset.into(),
            ..Default::default()
        };
        Action::CreateEvent(CreateEvent {
            details: Some(EventDetails { name: "Riverside".into(), ..Default::default() }),
            sections: sections.iter().map(section).collect(),
        })
    }

    #[test]
    fn an_event_and_its_sections_are_one_entry_and_are_undone_together() {
        let mut event = Event::empty();
        let told = event.done(riverside(&[("Open", Preset::Classical), ("U12", Preset::School)]));
        assert_eq!(
            told.lines,
            ["Event: name Riverside (was none)", "Added section Open", "Added section U12"]
        );
        let regimes: Vec<_> =
            event.state().records.sections.iter().map(|it| &it.settings.laws.regime).collect();
        assert_eq!(regimes, ["standard", "rapid"]);
        event.refuses(
            riverside(&[("Blitz", Preset::Blitz)]),
            RefusalCode::EventExists,
            "has its event",
        );
        event.done(undo());
        assert!(
            event.state().records.sections.is_empty()
                && event.state().records.event.name.is_empty()
        );
    }

    #[test]
    fn one_bad_section_leaves_nothing_behind() {
        let mut event = Event::empty();
        let twice = riverside(&[("Open", Preset::Rapid), ("open", Preset::Blitz)]);
        event.refuses(twice, RefusalCode::Invalid, "already a section called open");
        event.refuses(riverside(&[]), RefusalCode::Invalid, "needs a section");
        assert_eq!(event.state().records.event.name, "");
    }
}
