//! A club's Keizer rules.

use flagfall_pairing::keizer::{ColourRule, Newcomers, Revaluing, Rules, Share};
use flagfall_proto::v1::{KeizerColours, KeizerNewcomers, KeizerRevaluing, KeizerRules};

use super::{text_or_empty, unless_zero};

/// Keizer rules from the schemas. What is left empty has its usual value.
pub fn keizer_rules(written: &KeizerRules) -> Rules {
    let usual = Rules::default();
    let share = |text: &str| text.parse::<Share>().ok();
    Rules {
        top_value: unless_zero(written.top_value),
        own_value: !written.without_own_value,
        win: share(&written.win).unwrap_or(usual.win),
        draw: share(&written.draw).unwrap_or(usual.draw),
        loss: share(&written.loss).unwrap_or(usual.loss),
        notice: share(&written.notice).unwrap_or(usual.notice),
        notice_limit: written.notice_limit.unwrap_or(usual.notice_limit),
        absent: share(&written.absent).unwrap_or(usual.absent),
        left_over: share(&written.left_over).unwrap_or(usual.left_over),
        duty: share(&written.duty).unwrap_or(usual.duty),
        missed: share(&written.missed).unwrap_or(usual.missed),
        forfeit_win: share(&written.forfeit_win),
        forfeit_loss: share(&written.forfeit_loss).unwrap_or(usual.forfeit_loss),
        leaver: share(&written.leaver),
        revaluing: match written.revaluing() {
            KeizerRevaluing::Unspecified => Revaluing::Repeat,
            KeizerRevaluing::Once => Revaluing::Once,
            KeizerRevaluing::Frozen => Revaluing::Frozen,
        },
        period_rounds: unless_zero(written.period_rounds),
        colours: match written.colours() {
            KeizerColours::Unspecified => ColourRule::Balance,
            KeizerColours::FewerWhites => ColourRule::FewerWhites,
        },
        newcomers: match written.newcomers() {
            KeizerNewcomers::Unspecified => Newcomers::ByRating,
            KeizerNewcomers::Foot => Newcomers::Foot,
        },
        ..usual
    }
}

/// Keizer rules for the schemas. What has its usual value is left empty.
pub fn written_keizer_rules(rules: &Rules) -> KeizerRules {
    let usual = Rules::default();
    let own = |share: Share, usual: Share| text_or_empty((share != usual).then_some(share));
    let revaluing = match rules.revaluing {
        Revaluing::Repeat => KeizerRevaluing::Unspecified,
        Revaluing::Once => KeizerRevaluing::Once,
        Revaluing::Frozen => KeizerRevaluing::Frozen,
    };
    let colours = match rules.colours {
        ColourRule::Balance => KeizerColours::Unspecified,
        ColourRule::FewerWhites => KeizerColours::FewerWhites,
    };
    let newcomers = match rules.newcomers {
        Newcomers::ByRating => KeizerNewcomers::Unspecified,
        Newcomers::Foot => KeizerNewcomers::Foot,
    };
    KeizerRules {
        top_value: rules.top_value.unwrap_or(0),
        without_own_value: !rules.own_value,
        win: own(rules.win, usual.win),
        draw: own(rules.draw, usual.draw),
        loss: own(rules.loss, usual.loss),
        notice: own(rules.notice, usual.notice),
        notice_limit: Some(rules.notice_limit).filter(|&limit| limit != usual.notice_limit),
        absent: own(rules.absent, usual.absent),
        left_over: own(rules.left_over, usual.left_over),
        duty: own(rules.duty, usual.duty),
        missed: own(rules.missed, usual.missed),
        forfeit_win: text_or_empty(rules.forfeit_win),
        forfeit_loss: own(rules.forfeit_loss, usual.forfeit_loss),
        leaver: text_or_empty(rules.leaver),
        revaluing: revaluing.into(),
        period_rounds: rules.period_rounds.unwrap_or(0),
        colours: colours.into(),
        newcomers: newcomers.into(),
    }
}
