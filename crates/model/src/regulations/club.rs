//! The lines of a club's season, and of a Keizer ladder.

use flagfall_pairing::keizer::{Rules, Share};
use flagfall_text::{plural, yes_no};

use super::Regulation;
use super::pages::{choice, or, setting};
use crate::Settings;

fn of_own(share: Share) -> String {
    match share {
        Share::ZERO => "Nothing".into(),
        Share::ONE => "The player's own value".into(),
        share => format!("{share} of the player's own value"),
    }
}

fn of_theirs(share: Share) -> String {
    match share {
        Share::ZERO => "Nothing".into(),
        Share::ONE => "The opponent's value".into(),
        share => format!("{share} of the opponent's value"),
    }
}

/// Who is paired, and with whom.
pub(super) fn evenings(settings: &Settings) -> Vec<Regulation> {
    let has_periods = settings.keizer.as_ref().is_some_and(|it| it.period_rounds.is_some());
    let again = match settings.rematch_after {
        Some(0) => "In any round".into(),
        Some(gap) => plural!(gap, "After 1 round", "After {gap} rounds").to_string(),
        None if has_periods => "In another period".into(),
        None if settings.keizer.is_some() => "Only if no other pairing exists".into(),
        None => "Never".into(),
    };
    vec![
        choice("attendance", "Who is paired", yes_no(settings.takes_attendance)),
        setting("rematch_after", "Two players may meet again", again),
    ]
}

/// How the ladder is scored and paired.
pub(super) fn ladder(settings: &Settings, rules: &Rules) -> Vec<Regulation> {
    let club = settings.written().club.clone().unwrap_or_default();
    let written = club.keizer.unwrap_or_default();
    let periods = rules.period_rounds.map(|it| format!("Of {it} rounds, with no rematch in one"));
    vec![
        setting(
            "keizer_top_value",
            "Value of first place",
            or(rules.top_value, "1½ times the number of players"),
        ),
        choice("keizer_own_value", "A score begins with", yes_no(rules.own_value)),
        setting("keizer_win", "A win earns", of_theirs(rules.win)),
        setting("keizer_draw", "A draw earns", of_theirs(rules.draw)),
        setting("keizer_loss", "A loss earns", of_theirs(rules.loss)),
        choice("keizer_revaluing", "Earlier rounds count with", written.revaluing()),
        setting("keizer_period", "Periods", or(periods.as_ref(), "None"))
            .announced_if(periods.is_some()),
        choice("keizer_colours", "White goes to", written.colours()),
        choice("keizer_newcomers", "A newcomer is placed", written.newcomers()),
    ]
}

/// What a round without a game earns on the ladder.
pub(super) fn absences(rules: &Rules) -> Vec<Regulation> {
    let limit = rules.notice_limit;
    let leaver = rules
        .leaver
        .map(|it| format!("Leaves the ladder, and is worth {it} of an opponent's own value"));
    vec![
        setting("keizer_notice", "Absent with notice", of_own(rules.notice)),
        setting(
            "keizer_notice_limit",
            "Absences with notice count for",
            plural!(limit, "At most 1 round", "At most {limit} rounds"),
        ),
        setting("keizer_absent", "Absent without notice", of_own(rules.absent)),
        setting("keizer_duty", "Away for the club, or on duty", of_own(rules.duty)),
        setting("keizer_left_over", "Left over", of_own(rules.left_over)),
        setting("keizer_missed", "A round before joining", of_own(rules.missed)),
        setting(
            "keizer_forfeit_win",
            "A win by forfeit",
            or(rules.forfeit_win.map(of_own), "As a win"),
        ),
        setting("keizer_forfeit_loss", "A loss by forfeit", of_own(rules.forfeit_loss)),
        setting("keizer_leaver", "Whoever withdraws", or(leaver, "Keeps a place and a value")),
    ]
}

/// Every line that a club's rules can have, with the usual Keizer rules for another system.
pub fn club_lines(settings: &Settings) -> Vec<Regulation> {
    let rules = settings.keizer.clone().unwrap_or_default();
    [evenings(settings), ladder(settings, &rules), absences(&rules)].concat()
}
