//! What reports and notes tell a user of the `flagfall` program to type.

use flagfall_reports::Hints;

/// The hints for the commands on a hall and on a file alike.
pub const COMMAND_LINE_HINTS: Hints = Hints {
    time_control: "give a file a line like \"222 5400+30\", and a hall's section change-section --time-control",
    host: "give it with event --federation, or for a file with --host",
    year: "give it with event --start, or for a file with --year",
    scheme: "give one with --scheme",
    prizes: "give one with --prizes",
    play_off_or_lots: "give them with --play-off or --lots",
    other_section: "name it with --with",
    tie_breaks_setting: "--tiebreaks",
    approval_setting: "--approved-fast",
};

/// What sets each of the regulations that an imported file may lack.
pub(crate) const SET_ROUNDS: &str = "change-section --rounds";
pub(crate) const SET_TIME_CONTROL: &str = "change-section --time-control";
pub(crate) const SET_TIE_BREAKS: &str = "change-section --tie-breaks";
