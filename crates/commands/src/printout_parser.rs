//! The printouts as choices of a command line or a form.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use flagfall_reports::Printout;

/// Reads a printout's name, and lists the printouts in help and forms.
pub fn printout_parser() -> impl TypedValueParser<Value = Printout> {
    let choice = |it: &Printout| PossibleValue::new(it.name()).help(it.description());
    PossibleValuesParser::new(Printout::ALL.iter().map(choice)).try_map(|name| name.parse())
}
