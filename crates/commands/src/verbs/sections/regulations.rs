//! A section's settings as options, to and from the hall's form of them.

use clap::Args;
use flagfall_model::{Preset, convert};
use flagfall_proto::v1::{
    NewSection, PairingSystem, PresetSetting, Scoring, SectionSettings, Side,
};
use flagfall_text::yes_no;

use crate::values::{self, Limit, YesNo, blank_if_zero, number_or_blank, one_of};
use crate::verbs::Prefill;

#[derive(Clone, Args)]
pub(crate) struct Regulations {
    /// How rounds are paired; Dutch unless you choose
    #[arg(long, value_parser = one_of::<PairingSystem>(&["dutch", "lim", "round-robin", "double-round-robin"]))]
    pub(super) system: Option<PairingSystem>,
    /// How many rounds; a Swiss needs it
    #[arg(long, value_parser = number_or_blank::<u32>)]
    pub(super) rounds: Option<u32>,
    /// Like 3+2 or "40/90+30, 30+30"; 90+30 unless you choose
    #[arg(long, value_name = "CONTROL")]
    time_control: Option<String>,
    /// For a win, a draw and a loss, like 3-1-0; then, if unusual, a bye, a forfeit loss and an absence
    #[arg(long, value_parser = values::scoring)]
    points: Option<Scoring>,
    /// In order, like BH/C1,BH,SB
    #[arg(long, alias = "tiebreaks", value_name = "LIST")]
    tie_breaks: Option<String>,
    /// The first player's colour in round 1
    #[arg(long, value_name = "COLOUR", value_parser = one_of::<Side>(&["lot", "white", "black"]))]
    first_colour: Option<Side>,
    /// Accelerate by the Baku method
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    baku: Option<YesNo>,
    /// The table of board 1, if not the next after the sections before
    #[arg(long, value_name = "TABLE", value_parser = number_or_blank::<u32>)]
    first_table: Option<u32>,
    /// Confirm the boards' clear results without an arbiter
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    auto_confirm: Option<YesNo>,
    /// Each pairing of a Swiss plays two games, with colours swapped
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    double_rounds: Option<YesNo>,
    /// How many half-point byes a player may have; empty for any number
    #[arg(long, value_name = "NUMBER", value_parser = values::limit)]
    half_byes: Option<Limit>,
    /// The last round for a bye that scores; empty for any
    #[arg(long, value_name = "ROUND", value_parser = number_or_blank::<u32>)]
    last_bye_round: Option<u32>,
    /// Who may enter, like U1800 or 'women U18'; seating anyone else takes a reason
    #[arg(long, value_name = "WORDS")]
    open_to: Option<String>,
    /// The public sees only a given name and an initial, and no FIDE id
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    hide_names: Option<YesNo>,
}

impl Regulations {
    pub(super) fn of_new_section(self, name: String, preset: Option<Preset>) -> NewSection {
        let given = [
            (PresetSetting::Rounds, self.rounds.is_some()),
            (PresetSetting::TimeControl, self.time_control.is_some()),
            (PresetSetting::HalfByes, self.half_byes.is_some()),
            (PresetSetting::LastByeRound, self.last_bye_round.is_some()),
            (PresetSetting::HideNames, self.hide_names.is_some()),
        ];
        NewSection {
            settings: Some(self.over(SectionSettings { name, ..Default::default() })),
            preset: preset.map(convert::written_preset).unwrap_or_default().into(),
            declined: given
                .into_iter()
                .filter_map(|(it, is_given)| is_given.then_some(it.into()))
                .collect(),
        }
    }

    /// The settings with each option that was given in its place.
    pub(super) fn over(self, settings: SectionSettings) -> SectionSettings {
        // Neither list has a `..`, so that no option is ignored and no setting lacks one by accident.
        let Self {
            system,
            rounds,
            time_control,
            points,
            tie_breaks,
            first_colour,
            baku,
            first_table,
            auto_confirm,
            double_rounds,
            half_byes,
            last_bye_round,
            open_to,
            hide_names,
        } = self;
        let is_news = |points: &Scoring| {
            values::scoring_text(Some(*points)) != values::scoring_text(settings.scoring)
        };
        let listed = |list: String| Vec::from_iter((!list.trim().is_empty()).then_some(list));
        SectionSettings {
            system: system.map_or(settings.system, Into::into),
            rounds: rounds.unwrap_or(settings.rounds),
            time_control: time_control.unwrap_or(settings.time_control),
            scoring: points.filter(is_news).or(settings.scoring),
            tie_breaks: tie_breaks.map_or(settings.tie_breaks, listed),
            initial_colour: first_colour.map_or(settings.initial_colour, Into::into),
            baku: baku.map_or(settings.baku, Into::into),
            first_table: first_table.unwrap_or(settings.first_table),
            auto_confirm: auto_confirm.map_or(settings.auto_confirm, Into::into),
            double_rounds: double_rounds.map_or(settings.double_rounds, Into::into),
            half_byes: half_byes.map_or(settings.half_byes, |Limit(most)| most),
            last_bye_round: last_bye_round.unwrap_or(settings.last_bye_round),
            open_to: open_to.unwrap_or(settings.open_to),
            hide_names: hide_names.map_or(settings.hide_names, Into::into),
            // These have verbs or arguments of their own.
            name: settings.name,
            virtual_points: settings.virtual_points,
            forbidden: settings.forbidden,
            laws: settings.laws,
            teams: settings.teams,
            apart: settings.apart,
        }
    }
}

/// The settings as a form shows them.
pub(super) fn present(settings: &SectionSettings) -> Prefill {
    [columns(settings), vec![("hide_names", yes_no(settings.hide_names).into())]].concat()
}

/// The settings that the table of sections has.
pub(super) fn columns(settings: &SectionSettings) -> Prefill {
    // No `..`, so that a new setting is shown, or left out on purpose.
    let SectionSettings {
        name,
        system: _,
        rounds,
        time_control,
        scoring,
        tie_breaks,
        initial_colour: _,
        baku,
        first_table,
        auto_confirm,
        double_rounds,
        half_byes,
        last_bye_round,
        open_to,
        hide_names: _,
        virtual_points: _,
        forbidden: _,
        laws: _,
        teams: _,
        apart: _,
    } = settings.clone();
    vec![
        ("name", name),
        ("system", settings.system().to_string()),
        ("rounds", blank_if_zero(rounds)),
        ("time_control", time_control),
        ("points", values::scoring_text(scoring)),
        ("tie_breaks", tie_breaks.join(",")),
        ("first_colour", settings.initial_colour().to_string()),
        ("baku", yes_no(baku).into()),
        ("first_table", blank_if_zero(first_table)),
        ("auto_confirm", yes_no(auto_confirm).into()),
        ("double_rounds", yes_no(double_rounds).into()),
        ("half_byes", convert::text_or_empty(half_byes)),
        ("last_bye_round", blank_if_zero(last_bye_round)),
        ("open_to", open_to),
    ]
}
