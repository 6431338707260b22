//! A knockout's regulations as options, and the stages that events usually have.

use clap::Args;
use flagfall_model::knockout::{read_stages, write_stages};
use flagfall_proto::v1::{KnockoutRules, MatchStage, SectionSettings};
use flagfall_text::yes_no;

use crate::CommandError;
use crate::answer::Outcome;
use crate::values::{YesNo, set};
use crate::verbs::Prefill;

/// The heading of the options that only a knockout takes.
pub(super) const FOR_KNOCKOUTS: &str = "For a knockout";

/// Stages that have a name, by which they can be typed.
#[derive(Debug)]
pub struct UsualStages {
    /// As it is typed.
    pub name: &'static str,
    /// As a list of choices has it.
    pub title: &'static str,
    /// The stages, written out.
    pub stages: &'static str,
}

impl UsualStages {
    /// The slowest first.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self { name: "classical", title: "Classical cup", stages: "2 x 90+30, then 2 x 15+10, then 2 x 3+2, then Armageddon at White 5 min, Black 4 min" },
        Self { name: "club-cup", title: "Club cup, in one evening", stages: "1 x 90+30, then 2 x 3+2, then Armageddon at White 5 min, Black 4 min" },
        Self { name: "world-cup-2025", title: "World Cup 2025", stages: "2 x 40/90+30, 30+30, then 2 x 15+10, then 2 x 10+10, then 2 x 5+3, then 2 x 3+2, then Armageddon by bids at 4+2" },
        Self { name: "world-cup-2023", title: "World Cup 2023", stages: "2 x 40/90+30, 30+30, then 2 x 25+10, then 2 x 10+10, then 2 x 5+3, then sudden death at 3+2" },
        Self { name: "rapid", title: "Rapid, then blitz", stages: "2 x 15+10, then 2 x 3+2, then sudden death at 3+2" },
        Self { name: "blitz", title: "Blitz, then bids", stages: "2 x 3+2, then Armageddon by bids at 4+2" },
    ];
}

/// Under its own name clap would take it for a repeated value.
pub(crate) type Stages = Vec<MatchStage>;

/// Stages written out, or by their name. Nothing stands for the usual ones.
pub(crate) fn read(typed: &str) -> Result<Stages, String> {
    let name = typed.trim().to_lowercase().replace(' ', "-");
    match UsualStages::ALL.iter().find(|usual| usual.name == name) {
        Some(usual) => read_stages(usual.stages),
        None if name.is_empty() => Ok(Vec::new()),
        None => read_stages(typed),
    }
    .map_err(|why| why.to_string())
}

#[derive(Clone, Args)]
#[command(next_help_heading = FOR_KNOCKOUTS)]
pub(crate) struct KnockoutOptions {
    /// Like "1 x 90+30, then 2 x 5+3, then sudden death at 3+2"; or classical, club-cup, rapid, blitz,
    /// world-cup-2025, world-cup-2023
    #[arg(long, value_parser = read)]
    stages: Option<Stages>,
    /// The losing semi-finalists play for third place
    #[arg(long, value_name = "YES|NO", default_missing_value = "yes", num_args = 0..=1)]
    third_place: Option<YesNo>,
}

impl KnockoutOptions {
    /// The rules of `old` with each option that was given in its place.
    pub(super) fn over(
        self,
        old: &SectionSettings,
        is_knockout: bool,
    ) -> Outcome<Option<KnockoutRules>> {
        let stored = old.knockout.clone().unwrap_or_default();
        let mut rules = stored.clone();
        // A form sends the stages back with the first one's control, which may be what is changing.
        let shown = old.knockout.as_ref().and_then(|_| read(&write_stages(old)).ok());
        set(&mut rules.stages, self.stages.filter(|stages| Some(stages) != shown.as_ref()));
        set(&mut rules.third_place, self.third_place);
        if !is_knockout && rules != stored {
            return Err(CommandError::input(
                "stages and a third-place match are for a knockout; choose --system knockout",
            ));
        }
        Ok(is_knockout.then_some(rules))
    }
}

/// The rules as a form shows them.
pub(super) fn present(settings: &SectionSettings) -> Prefill {
    let third_place = settings.knockout.as_ref().is_some_and(|it| it.third_place);
    vec![("stages", write_stages(settings)), ("third_place", yes_no(third_place).into())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_stages_are_read_by_their_names() {
        let count = |usual: &UsualStages| read(usual.name).unwrap().len();
        assert_eq!(UsualStages::ALL.iter().map(count).collect::<Vec<_>>(), [4, 3, 6, 5, 3, 2]);
        assert_eq!(read("World Cup 2025"), read("world-cup-2025"));
    }
}
