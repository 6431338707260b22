//! The sizes past which the hall refuses, all well above real use.

use flagfall_model::Section;
use flagfall_text::message;

use crate::Refusal;

/// A TRF has four columns for a start number.
pub(crate) const PLAYERS_IN_A_SECTION: usize = 9_999;
/// And three for a team's number.
pub(crate) const TEAMS_IN_A_SECTION: usize = 999;
pub(crate) const BOARDS_IN_A_MATCH: u32 = 99;
pub(crate) const STAGES_IN_A_MATCH: usize = 20;
pub(crate) const GAMES_IN_A_STAGE: u32 = 40;
pub(crate) const SECTIONS: usize = 100;
pub(crate) const ROUNDS: u32 = 99;
pub(crate) const TABLES: u32 = 9_999;
pub(crate) const DEVICES: usize = 20_000;
pub(crate) const RATING: u32 = 4_000;
/// A TRF has eleven columns for a FIDE id.
pub(crate) const FIDE_ID: u64 = 99_999_999_999;
/// In hundredths, for one round.
pub(crate) const POINTS: i32 = 9_900;
pub(crate) const NAME_CHARACTERS: usize = 100;
/// A TRF has five columns for a team's short name.
pub(crate) const SHORT_NAME_CHARACTERS: usize = 5;
pub(crate) const REASON_CHARACTERS: usize = 1_000;
pub(crate) const ENROLMENT_MINUTES: u32 = 120;
/// The most tables whose clocks one command invites.
pub const CLOCKS_AT_ONCE: u32 = 1_000;
/// The requests of one player that may wait at a time, and that the whole event takes from them.
pub(crate) const WAITING_REQUESTS_OF_A_PLAYER: usize = 20;
pub(crate) const REQUESTS_OF_A_PLAYER: usize = 300;
/// The entry forms that may wait at a time.
pub(crate) const WAITING_ENTRIES: usize = 2_000;
pub(crate) const CONTACT_CHARACTERS: usize = 200;

/// The most reports that a device may send at once.
pub const REPORTS_IN_A_MESSAGE: usize = 256;
/// A long game on a board that sees squares takes a tenth of this.
pub(crate) const REPORTS_IN_A_GAME: u32 = 20_000;
pub(crate) const REPORT_BYTES: usize = 2 << 10;
/// A round robin's rounds follow from its players, and its games grow with their square.
pub fn check_rounds(section: &Section) -> Result<(), Refusal> {
    let (players, rounds) = (section.start_list.len(), section.planned_rounds());
    if rounds <= ROUNDS {
        return Ok(());
    }
    if section.has_teams() {
        return Err(Refusal::too_large(message!(
            "for all to meet, {} needs {rounds} rounds, and the most allowed is {ROUNDS}; make it a Swiss, or split it",
            section.name()
        )));
    }
    Err(Refusal::too_large(message!(
        "as a round robin of {players} players {} has {rounds} rounds, and the most allowed is \
         {ROUNDS}; make it a Swiss, or split it",
        section.name()
    )))
}
