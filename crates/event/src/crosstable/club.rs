//! What a club's season adds to a crosstable.

use flagfall_model::{Player, Section, convert};
use flagfall_pairing::PlayerIndex;
use flagfall_pairing::keizer::{Member, Rules};

use crate::state::State;

/// A Keizer section's rules, with each player's rounds of membership and absences.
pub(super) fn keizer_rules(state: &State, section: &Section) -> Rules {
    let Some(rules) = section.settings.keizer.clone() else { return Rules::default() };
    let member = |player: &Player| {
        let is_by_choice = |round: &&u32| !state.records.is_barred(player.id, **round);
        let noted = |&round: &u32| Some((round as usize, player.absence(round)?));
        Member {
            joined_in: convert::unless_zero(player.membership.joined_in as usize),
            left_in: convert::unless_zero(player.membership.left_in as usize),
            absences: player.byes.keys().filter(is_by_choice).filter_map(noted).collect(),
        }
    };
    let members = (0..).map(PlayerIndex).zip(state.records.players_of(section).map(member));
    Rules { members: members.filter(|(_, member)| *member != Member::default()).collect(), ..rules }
}
