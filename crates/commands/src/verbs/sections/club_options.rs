//! A club night's rules and Keizer's as options, to and from the hall's form of them.

use clap::Args;
use flagfall_model::convert;
use flagfall_pairing::keizer;
use flagfall_proto::v1::{ClubRules, KeizerColours, KeizerNewcomers, KeizerRevaluing, KeizerRules};
use flagfall_text::yes_no;

use crate::CommandError;
use crate::answer::Outcome;
use crate::values::{Limit, YesNo, one_of, set};
use crate::verbs::Prefill;

/// The heading of the options for a Swiss or a Keizer ladder that goes on for a season.
pub(super) const FOR_CLUBS: &str = "For a club night";
/// The heading of the options that only Keizer takes.
pub(super) const FOR_KEIZER: &str = "For Keizer";

const NEVER: &str = "never";
const AUTO: &str = "auto";
const NONE: &str = "none";
const AS_A_WIN: &str = "win";
const STAYS: &str = "stays";

#[derive(Clone, Args)]
#[command(next_help_heading = FOR_CLUBS)]
pub(crate) struct ClubOptions {
    /// Pair only those who are checked in, and take that list afresh each round
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    pub(super) attendance: Option<YesNo>,
    /// Two players may meet again once this many rounds lie between the games; or never
    #[arg(long, value_name = "ROUNDS", value_parser = number_or(NEVER))]
    pub(super) rematch_after: Option<Limit>,
    #[command(flatten)]
    keizer: KeizerOptions,
}

#[derive(Clone, Args)]
#[command(next_help_heading = FOR_KEIZER)]
struct KeizerOptions {
    /// The value of the first place; auto is one and a half times the number of players
    #[arg(long, value_name = "VALUE", value_parser = number_or(AUTO))]
    keizer_top_value: Option<Limit>,
    /// A score begins with the player's own value
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    keizer_own_value: Option<YesNo>,
    /// The share of the opponent's value for a win, like 1, 2/3 or 35%
    #[arg(long, value_name = "SHARE")]
    keizer_win: Option<String>,
    /// The share of the opponent's value for a draw
    #[arg(long, value_name = "SHARE")]
    keizer_draw: Option<String>,
    /// The share of the opponent's value for a loss
    #[arg(long, value_name = "SHARE")]
    keizer_loss: Option<String>,
    /// The share of the player's own value for an absence with notice
    #[arg(long, value_name = "SHARE")]
    keizer_notice: Option<String>,
    /// The share of the own value for an absence without notice
    #[arg(long, value_name = "SHARE")]
    keizer_absent: Option<String>,
    /// The share of the own value for being left over in an odd field
    #[arg(long, value_name = "SHARE")]
    keizer_left_over: Option<String>,
    /// The share of the own value for being away for the club's team, or on duty
    #[arg(long, value_name = "SHARE")]
    keizer_duty: Option<String>,
    /// The share of the own value for each evening before a newcomer joined
    #[arg(long, value_name = "SHARE")]
    keizer_missed: Option<String>,
    /// The share of the own value for a loss by forfeit
    #[arg(long, value_name = "SHARE")]
    keizer_forfeit_loss: Option<String>,
    /// The share of the own value for a win by forfeit; or win, to count it as any win
    #[arg(long, value_name = "SHARE")]
    keizer_forfeit_win: Option<String>,
    /// What somebody who withdraws is worth, as a share of each opponent's own value; or stays
    #[arg(long, value_name = "SHARE")]
    keizer_leaver: Option<String>,
    /// How many absences with notice earn their share
    #[arg(long, value_name = "EVENINGS")]
    keizer_notice_limit: Option<u32>,
    /// How earlier rounds are scored again with the new values
    #[arg(long, value_name = "RULE", value_parser = one_of::<KeizerRevaluing>(&["repeat", "once", "frozen"]))]
    keizer_revaluing: Option<KeizerRevaluing>,
    /// The rounds of a period, in which two players meet once at most; or none
    #[arg(long, value_name = "ROUNDS", value_parser = number_or(NONE))]
    keizer_period: Option<Limit>,
    /// Who has White
    #[arg(long, value_name = "RULE", value_parser = one_of::<KeizerColours>(&["balance", "fewer-whites"]))]
    keizer_colours: Option<KeizerColours>,
    /// Where somebody who joins in mid-season comes onto the ladder
    #[arg(long, value_name = "PLACE", value_parser = one_of::<KeizerNewcomers>(&["by-rating", "foot"]))]
    keizer_newcomers: Option<KeizerNewcomers>,
}

/// Reads a number, or the word that stands for none.
fn number_or(word: &'static str) -> impl Fn(&str) -> Result<Limit, String> + Clone {
    move |text| match text.trim() {
        text if text.is_empty() || text.eq_ignore_ascii_case(word) => Ok(Limit(None)),
        digits => digits
            .parse()
            .map(|it| Limit(Some(it)))
            .map_err(|_| format!("write a number, or {word}")),
    }
}

impl ClubOptions {
    /// The rules with each option that was given in its place.
    pub(super) fn over(
        self,
        old: Option<ClubRules>,
        is_keizer: bool,
    ) -> Outcome<Option<ClubRules>> {
        let mut rules = old.clone().unwrap_or_default();
        set(&mut rules.attendance, self.attendance);
        set(&mut rules.rematch_after, self.rematch_after.map(|Limit(rounds)| rounds));
        let stored = rules.keizer.clone().unwrap_or_default();
        let keizer = self.keizer.over(stored.clone());
        if keizer != stored {
            if !is_keizer {
                return Err(CommandError::input(
                    "those options are for the Keizer system; choose --system keizer",
                ));
            }
            rules.keizer = Some(keizer);
        }
        rules.keizer.take_if(|_| !is_keizer);
        Ok((rules != ClubRules::default() || old.as_ref() == Some(&rules)).then_some(rules))
    }
}

/// Each share's option, where it is stored, and what it is while that is empty.
fn shares(rules: &mut KeizerRules) -> [(&'static str, &mut String, String); 11] {
    let usual = keizer::Rules::default();
    [
        ("keizer_win", &mut rules.win, usual.win.to_string()),
        ("keizer_draw", &mut rules.draw, usual.draw.to_string()),
        ("keizer_loss", &mut rules.loss, usual.loss.to_string()),
        ("keizer_notice", &mut rules.notice, usual.notice.to_string()),
        ("keizer_absent", &mut rules.absent, usual.absent.to_string()),
        ("keizer_left_over", &mut rules.left_over, usual.left_over.to_string()),
        ("keizer_duty", &mut rules.duty, usual.duty.to_string()),
        ("keizer_missed", &mut rules.missed, usual.missed.to_string()),
        ("keizer_forfeit_loss", &mut rules.forfeit_loss, usual.forfeit_loss.to_string()),
        ("keizer_forfeit_win", &mut rules.forfeit_win, AS_A_WIN.into()),
        ("keizer_leaver", &mut rules.leaver, STAYS.into()),
    ]
}

impl KeizerOptions {
    /// A form sends every value back, and spelling out a default must not count as a change.
    fn over(self, mut rules: KeizerRules) -> KeizerRules {
        let given = [
            self.keizer_win,
            self.keizer_draw,
            self.keizer_loss,
            self.keizer_notice,
            self.keizer_absent,
            self.keizer_left_over,
            self.keizer_duty,
            self.keizer_missed,
            self.keizer_forfeit_loss,
            self.keizer_forfeit_win,
            self.keizer_leaver,
        ];
        for ((_, stored, usual), typed) in shares(&mut rules).into_iter().zip(given) {
            let typed = typed.map(|it| it.trim().to_lowercase()).filter(|it| it != stored);
            set(stored, typed.map(|it| if it == usual { String::new() } else { it }));
        }
        let (or_zero, shown_limit) = (|Limit(number)| number.unwrap_or(0), notice_limit(&rules));
        set(&mut rules.top_value, self.keizer_top_value.map(or_zero));
        set(&mut rules.without_own_value, self.keizer_own_value.map(|it| it == YesNo::No));
        set(&mut rules.notice_limit, self.keizer_notice_limit.filter(|&it| it != shown_limit));
        set(&mut rules.revaluing, self.keizer_revaluing);
        set(&mut rules.period_rounds, self.keizer_period.map(or_zero));
        set(&mut rules.colours, self.keizer_colours);
        set(&mut rules.newcomers, self.keizer_newcomers);
        rules
    }
}

fn notice_limit(rules: &KeizerRules) -> u32 {
    rules.notice_limit.unwrap_or(keizer::Rules::default().notice_limit)
}

/// The rules as a form shows them.
pub(super) fn present(rules: &ClubRules, is_keizer: bool) -> Prefill {
    let or = |number: Option<u32>, word: &str| number.map_or(word.into(), |it| it.to_string());
    let mut all = vec![
        ("attendance", yes_no(rules.attendance).into()),
        ("rematch_after", or(rules.rematch_after, NEVER)),
    ];
    if is_keizer {
        let mut rules = rules.keizer.clone().unwrap_or_default();
        all.extend([
            ("keizer_top_value", or(convert::unless_zero(rules.top_value), AUTO)),
            ("keizer_own_value", yes_no(!rules.without_own_value).into()),
        ]);
        all.extend(shares(&mut rules).map(|(id, stored, usual)| {
            (id, if stored.is_empty() { usual } else { stored.clone() })
        }));
        all.extend([
            ("keizer_notice_limit", notice_limit(&rules).to_string()),
            ("keizer_revaluing", rules.revaluing().to_string()),
            ("keizer_period", or(convert::unless_zero(rules.period_rounds), NONE)),
            ("keizer_colours", rules.colours().to_string()),
            ("keizer_newcomers", rules.newcomers().to_string()),
        ]);
    }
    all
}
