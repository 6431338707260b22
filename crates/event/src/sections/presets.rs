//! Adding a section whose settings are filled in from a preset.

use flagfall_model::{Preset, Reckoning, convert};
use flagfall_proto::v1::PairingSystem;
use flagfall_proto::v1::{NewSection, PresetSetting, SectionSettings};

use super::settings;
use crate::checks;
use crate::club::settings::suits_club_nights;
use crate::context::{Context, Decision};

const USUAL_TIME_CONTROL: &str = "90+30";

pub(crate) fn add(context: &Context, new: &NewSection) -> Decision {
    for &declined in &new.declined {
        checks::known::<PresetSetting>("a setting of a preset", declined)?;
    }
    let mut changes = settings::add(
        context,
        &filled_in(new, convert::preset(checks::known("a preset", new.preset)?)),
    )?;
    if let Some(rules) = &new.rules {
        let state = context.state.after(&changes);
        let section = state.section(state.last_ids.section)?;
        let rules = super::result_rules::checked(rules, &Default::default())?;
        crate::teams::settings::check_rankings(&state, section, &rules)?;
        let reckoning = Reckoning { rules, ..Default::default() };
        changes.extend(
            (reckoning != *section.reckoning)
                .then(|| super::changes::reckoned(section.id, &reckoning)),
        );
    }
    Ok(changes)
}

fn filled_in(new: &NewSection, preset: Option<Preset>) -> SectionSettings {
    let bare = || SectionSettings { time_control: USUAL_TIME_CONTROL.into(), ..Default::default() };
    let (usual, mut own) =
        (preset.map_or_else(bare, Preset::settings), new.settings.clone().unwrap_or_default());
    let takes = |setting: PresetSetting| !new.declined.contains(&setting.into());
    fill(&mut own.system, usual.system, true);
    fill(&mut own.laws, usual.laws, true);
    if let Some(usual) = usual.teams.filter(|_| own.system == usual.system || own.teams.is_some()) {
        let own = own.teams.get_or_insert_default();
        fill(&mut own.boards, usual.boards, true);
        fill(&mut own.cycles, usual.cycles, true);
    }
    fill(&mut own.rounds, usual.rounds, takes(PresetSetting::Rounds));
    fill(&mut own.time_control, usual.time_control, takes(PresetSetting::TimeControl));
    let has_half_byes = own.system() != PairingSystem::Keizer;
    fill(&mut own.half_byes, usual.half_byes, takes(PresetSetting::HalfByes) && has_half_byes);
    if let Some(usual) = usual.club.filter(|_| suits_club_nights(own.system())) {
        let own = own.club.get_or_insert_default();
        fill(&mut own.attendance, usual.attendance, takes(PresetSetting::Attendance));
        fill(&mut own.rematch_after, usual.rematch_after, takes(PresetSetting::RematchAfter));
    }
    fill(&mut own.hide_names, usual.hide_names, takes(PresetSetting::HideNames));
    // A preset keeps byes out of the last rounds, however many there are.
    if usual.last_bye_round != 0 {
        let last = own.rounds.saturating_sub(usual.rounds - usual.last_bye_round);
        fill(&mut own.last_bye_round, last, takes(PresetSetting::LastByeRound));
    }
    own
}

fn fill<T: Default + PartialEq>(own: &mut T, usual: T, is_wanted: bool) {
    if is_wanted && *own == T::default() {
        *own = usual;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_that_say_nothing_take_all_of_a_preset() {
        for preset in Preset::ALL {
            assert_eq!(filled_in(&NewSection::default(), Some(preset)), preset.settings());
        }
        assert_eq!(filled_in(&NewSection::default(), None).time_control, "90+30");
    }

    #[test]
    fn what_is_chosen_or_declined_holds_and_the_last_two_rounds_stay_free_of_byes() {
        let new = NewSection {
            settings: Some(SectionSettings {
                rounds: 7,
                time_control: "60+30".into(),
                ..Default::default()
            }),
            declined: vec![PresetSetting::HalfByes.into()],
            ..Default::default()
        };
        let SectionSettings { rounds, time_control, half_byes, last_bye_round, .. } =
            filled_in(&new, Some(Preset::Classical));
        assert_eq!((rounds, &*time_control, half_byes, last_bye_round), (7, "60+30", None, 5));
    }
}
