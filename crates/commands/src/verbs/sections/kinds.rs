//! Which settings make sense in which kind of section.

use clap::Arg;
use flagfall_model::Section;

use super::club_options::{FOR_CLUBS, FOR_KEIZER};
use super::regulations::FOR_INDIVIDUALS;
use super::stages::FOR_KNOCKOUTS;
use super::team_options::FOR_TEAMS;
use crate::VerbName;

/// Whether a form asks about this argument in this section.
pub(crate) fn suits(verb: VerbName, argument: &Arg, section: &Section) -> bool {
    let (traits, is_keizer) = (section.traits(), section.settings.keizer.is_some());
    let is_swiss = !traits.has_fixed_schedule && !traits.eliminates;
    match (argument.get_help_heading(), argument.get_id().as_str()) {
        (Some(FOR_TEAMS), _) => section.has_teams(),
        (Some(FOR_INDIVIDUALS), _) => !section.has_teams() && !traits.eliminates && !is_keizer,
        (Some(FOR_KNOCKOUTS), _) => traits.eliminates,
        (Some(FOR_CLUBS), _) => is_swiss && !section.has_teams(),
        (Some(FOR_KEIZER), _) => is_keizer,
        (_, "rounds" | "points") if verb == VerbName::ChangeSection => !traits.eliminates,
        (_, "baku" | "double_rounds" | "half_byes" | "last_bye_round") => {
            !traits.eliminates && !is_keizer
        }
        (_, "unfinished_as_draws" | "afresh") => !traits.eliminates,
        (_, "game") => traits.eliminates || section.settings.written().double_rounds,
        (_, "second") => !traits.eliminates,
        (_, "all_games") => traits.eliminates,
        _ => true,
    }
}
