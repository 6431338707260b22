//! The Laws that a section plays under.

use clap::Args;
use flagfall_model::{Records, Settings};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ChangeSection, Laws};
use flagfall_rules::{Edition, Regime};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{YesNo, number_or_blank, one_of, set};
use crate::verbs::Prefill;
use crate::{Desk, Focus, Report};

const REGIMES: &[&str] = &["standard", "rapid", "supervised-rapid", "blitz", "supervised-blitz"];

verbs! {
    /// Show the Laws that each section plays under
    #[example("laws")]
    #[facts(Kind::Report, Scope::Event)]
    Laws,
    /// Choose a section's edition of the Laws, and what they leave to its regulations
    #[example("set-laws --regime rapid --default-time 15")]
    #[facts(Kind::Change, Scope::Section)]
    #[prefill(prefill)]
    SetLaws(LawsOptions),
}

#[derive(Clone, Args)]
pub(crate) struct LawsOptions {
    /// The edition, by its year
    #[arg(long, value_parser = one_of::<Edition>(&["2023", "2009", "2005"]))]
    edition: Option<Edition>,
    /// Which competition rules apply; it is never inferred from the time control
    #[arg(long, value_parser = one_of::<Regime>(REGIMES))]
    regime: Option<Regime>,
    /// The language of the moves that arbiters type, like romanian
    #[arg(long)]
    language: Option<String>,
    /// Chess960 starts by round, from 0 to 959, like 212,7,845; the last holds for later rounds
    #[arg(long, value_name = "STARTS", value_parser = starts)]
    chess960: Option<Starts>,
    /// How many minutes late a player may be; empty for the edition's
    #[arg(long, value_name = "MINUTES", value_parser = unless_blank)]
    default_time: Option<Number>,
    /// No draw may be agreed until both have made this many moves
    #[arg(long, value_name = "MOVES", value_parser = number_or_blank::<u32>)]
    no_draw_before: Option<u32>,
    /// Players may agree a draw without the arbiter's consent
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    agreed_draws: Option<YesNo>,
    /// Guidelines III, the quickplay finish, were announced
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    quickplay: Option<YesNo>,
    /// Which forfeit expels a player; 0 for none, empty for the edition's
    #[arg(long, value_name = "N", value_parser = unless_blank)]
    expel_at_forfeit: Option<Number>,
    /// The minutes allowed for a protest; empty for 30
    #[arg(long, value_name = "MINUTES", value_parser = unless_blank)]
    protest_time: Option<Number>,
    /// The minutes allowed for an appeal; empty for 30
    #[arg(long, value_name = "MINUTES", value_parser = unless_blank)]
    appeal_time: Option<Number>,
    /// A forbidden device loses the game
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    device_loses: Option<YesNo>,
    /// The clocks must add a period's time on the move count, and not wait for zero
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    period_on_move: Option<YesNo>,
    /// III.3.1 settles two flags in unknown order even if Guidelines III were not announced
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    both_flags_rule: Option<YesNo>,
    /// Supervised blitz keeps two-minute penalties and scoresheets, as B.2 of 2023 has it
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    blitz_by_the_letter: Option<YesNo>,
    /// The moves that replace 50 in the endings that the 2005 rulebook names
    #[arg(long, value_name = "MOVES", value_parser = number_or_blank::<u32>)]
    longer_endings: Option<u32>,
}

// Under their own names clap would take these for a repeated and an optional value.
type Starts = Vec<u32>;
type Number = Option<u32>;

fn starts(text: &str) -> Result<Starts, String> {
    let numbers = text.split([',', ';', ' ']).filter(|part| !part.is_empty());
    numbers
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(|_| "write numbers, like 212,7".into())
}

fn unless_blank(text: &str) -> Result<Number, String> {
    (!text.trim().is_empty()).then(|| number_or_blank(text)).transpose()
}

fn prefill(records: &Records, focus: Focus) -> Option<Prefill> {
    Some(present(&records.sections.get(focus.section?)?.settings.laws))
}

fn present(laws: &Laws) -> Prefill {
    let blitz_by_the_letter = laws.blitz_by_the_letter
        || laws.regime != Regime::SupervisedBlitz.name() && !laws.short_blitz_penalties;
    let mut words = Vec::from(Laws { blitz_by_the_letter, ..laws.clone() }.in_words());
    // One option sets both.
    words.retain(|&(name, _)| name != "short_blitz_penalties");
    words
}

/// Whether B.2 of 2023 applies, which has neither A.2 nor A.3.
fn is_under_b_2(laws: &Laws) -> bool {
    laws.regime == Regime::SupervisedBlitz.name()
        && laws.edition.parse::<Edition>().unwrap_or_default() == Edition::Laws2023
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let choices = match self {
            Self::Laws => return Ok(list(desk).into()),
            Self::SetLaws(choices) => choices,
        };
        let section = desk.section()?;
        let mut settings = section.settings.written().clone();
        let mut laws = section.settings.laws.clone();
        choices.put_in(&mut laws);
        if laws != section.settings.laws {
            settings.laws = Some(laws);
        }
        let change = ChangeSection { section: section.id.0, settings: Some(settings) };
        desk.execute(Action::ChangeSection(change)).await
    }
}

impl LawsOptions {
    fn put_in(self, laws: &mut Laws) {
        let opposite = |choice: Option<YesNo>| choice.map(|choice| choice == YesNo::No);
        let was_under_b_2 = is_under_b_2(laws);
        set(&mut laws.edition, self.edition.map(Edition::name));
        set(&mut laws.regime, self.regime.map(Regime::name));
        set(&mut laws.language, self.language);
        set(&mut laws.chess960, self.chess960);
        set(&mut laws.default_minutes, self.default_time);
        set(&mut laws.moves_before_draw, self.no_draw_before);
        set(&mut laws.no_agreed_draws, opposite(self.agreed_draws));
        set(&mut laws.quickplay, self.quickplay);
        set(&mut laws.expelling_forfeit, self.expel_at_forfeit);
        set(&mut laws.protest_minutes, self.protest_time);
        set(&mut laws.appeal_minutes, self.appeal_time);
        set(&mut laws.mild_device_rule, opposite(self.device_loses));
        set(&mut laws.period_time_on_move, self.period_on_move);
        set(&mut laws.both_flags_by_the_letter, opposite(self.both_flags_rule));
        set(&mut laws.blitz_by_the_letter, self.blitz_by_the_letter);
        set(&mut laws.longer_endings, self.longer_endings);
        // A section that is already playing supervised blitz keeps the penalties that it has.
        if !was_under_b_2 {
            set(&mut laws.short_blitz_penalties, opposite(self.blitz_by_the_letter));
            laws.blitz_by_the_letter |= is_under_b_2(laws) && !laws.short_blitz_penalties;
        }
    }
}

fn list(desk: &Desk) -> Report {
    let mut table = Table::new(["section", "setting", "value"]);
    for settings in desk.sections().map(|section| &section.settings) {
        for (name, value) in present(&settings.laws) {
            table.push([
                Cell::text(&settings.name),
                Cell::code(name.replace('_', "-")),
                Cell::code(value),
            ]);
        }
    }
    let notes = desk.sections().filter_map(|section| rate(&section.settings));
    Report::table("Laws", table).with_notes(notes)
}

fn rate(settings: &Settings) -> Option<String> {
    let (control, edition) = (settings.time_control.as_ref()?, settings.terms.edition);
    let (rate, regime) = (edition.rate(control), settings.terms.regime);
    let caution =
        if regime.rate() == rate { String::new() } else { format!(", but the regime is {regime}") };
    Some(format!("{}: {control} is {rate} under the Laws of {edition}{caution}.", settings.name))
}
