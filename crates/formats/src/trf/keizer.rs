//! A Keizer club's settings and members, in comments. The format has no record for them, and no two
//! clubs score alike.

use std::fmt::Display;
use std::str::FromStr;

use flagfall_pairing::keizer::{Absence, ColourRule, Member, Newcomers, Revaluing, Rules, Share};

use super::MAX_ROUNDS;

/// A setting's value as one word.
trait Word {
    fn write(&self) -> String;
    fn read(&mut self, word: &str) -> Option<()>;
}

/// Every setting under the name that files hold, which never changes.
fn settings(rules: &mut Rules) -> [(&'static str, &mut dyn Word); 18] {
    [
        ("top-value", &mut rules.top_value),
        ("own-value", &mut rules.own_value),
        ("win", &mut rules.win),
        ("draw", &mut rules.draw),
        ("loss", &mut rules.loss),
        ("notice", &mut rules.notice),
        ("notice-limit", &mut rules.notice_limit),
        ("absent", &mut rules.absent),
        ("left-over", &mut rules.left_over),
        ("duty", &mut rules.duty),
        ("missed", &mut rules.missed),
        ("forfeit-win", &mut rules.forfeit_win),
        ("forfeit-loss", &mut rules.forfeit_loss),
        ("leaver", &mut rules.leaver),
        ("revaluing", &mut rules.revaluing),
        ("period-rounds", &mut rules.period_rounds),
        ("colours", &mut rules.colours),
        ("newcomers", &mut rules.newcomers),
    ]
}

/// `top-value=none own-value=yes win=1 …`
pub(super) fn write_settings(rules: &Rules) -> String {
    let words =
        settings(&mut rules.clone()).map(|(name, value)| format!("{name}={}", value.write()));
    words.join(" ")
}

/// `rules` with the settings that `words` name, unless one of them is faulty.
pub(super) fn read_settings(mut rules: Rules, words: &[&str]) -> Option<Rules> {
    for word in words {
        let (name, value) = word.split_once('=')?;
        settings(&mut rules).into_iter().find(|setting| setting.0 == name)?.1.read(value)?;
    }
    Some(rules)
}

/// `joined=3 notice=5 duty=8 left=20`, where each number is a round.
pub(super) fn write_member(member: &Member) -> String {
    let absences = member.absences.iter().map(|(&round, absence)| (absence.write(), round));
    let joined = member.joined_in.map(|round| ("joined".to_owned(), round));
    let left = member.left_in.map(|round| ("left".to_owned(), round));
    let words = joined.into_iter().chain(absences).chain(left);
    words.map(|(name, round)| format!("{name}={round}")).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_member(words: &[&str]) -> Option<Member> {
    let mut member = Member::default();
    for word in words {
        let (name, round) = word.split_once('=')?;
        let round = round.parse().ok().filter(|round| (1..=MAX_ROUNDS + 1).contains(round))?;
        match name {
            "joined" => member.joined_in = Some(round),
            "left" => member.left_in = Some(round),
            _ => member.absences.entry(round).or_insert(Absence::Notice).read(name)?,
        }
    }
    Some(member)
}

/// A value that is written as it is printed.
trait Number: Display + FromStr {}

impl Number for u32 {}
impl Number for Share {}

impl<T: Number> Word for T {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = word.parse().ok()?;
        Some(())
    }
}

impl<T: Number> Word for Option<T> {
    fn write(&self) -> String {
        self.as_ref().map_or("none".to_owned(), T::to_string)
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = if word == "none" { None } else { Some(word.parse().ok()?) };
        Some(())
    }
}

/// Gives each value of a type its word.
macro_rules! words {
    ($choice:ty { $($value:tt $(:: $variant:ident)? => $word:literal),+ }) => {
        impl Word for $choice {
            fn write(&self) -> String {
                match self { $($value $(:: $variant)? => $word),+ }.to_owned()
            }

            fn read(&mut self, word: &str) -> Option<()> {
                *self = match word { $($word => $value $(:: $variant)?,)+ _ => return None };
                Some(())
            }
        }
    };
}

words!(bool { true => "yes", false => "no" });
words!(Revaluing { Self::Repeat => "repeat", Self::Once => "once", Self::Frozen => "frozen" });
words!(ColourRule { Self::Balance => "balance", Self::FewerWhites => "fewer-whites" });
words!(Newcomers { Self::ByRating => "by-rating", Self::Foot => "foot" });
words!(Absence { Self::Notice => "notice", Self::Duty => "duty" });
