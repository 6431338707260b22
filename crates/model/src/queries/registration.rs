//! Who is present, and what is owed.

use crate::{Player, Records, Section};

impl Records {
    /// Whether anyone in the section is checked in, or was until the list was cleared for a later
    /// round. A Swiss then pairs only those who are.
    pub fn uses_check_in(&self, section: &Section) -> bool {
        section.keeps_check_in || self.players_of(section).any(|player| player.checked_in)
    }

    /// Tells who is to be paired in `round` of a Swiss, as things stand.
    pub fn expected_in(&self, section: &Section, round: u32) -> impl Fn(&Player) -> bool + use<> {
        let check_in = self.uses_check_in(section);
        move |player| {
            !player.withdrawn
                && !player.byes.contains_key(&round)
                && (player.checked_in || !check_in)
        }
    }

    /// A player's entry fee, in hundredths.
    pub fn fee_due(&self, player: &Player) -> u64 {
        let section = self.sections.get(player.section);
        player.record.fee.or(section.map(|it| it.reckoning.rules.fee)).unwrap_or(0)
    }

    /// What is left of that fee to pay.
    pub fn fee_owed(&self, player: &Player) -> u64 {
        self.fee_due(player).saturating_sub(player.record.paid)
    }

    /// Who lost their last game of the latest published round by forfeit, and has not withdrawn.
    pub fn no_shows(&self, section: &Section) -> Vec<&Player> {
        let Some(round) = self.published_rounds(section.id).next_back() else { return Vec::new() };
        let last_games =
            round.matches().iter().filter_map(|of| self.games.get(*of.games().last()?));
        let absent = last_games.flat_map(|game| game.forfeiters().map(|side| game.player(side)));
        absent.filter_map(|id| self.players.get(id)).filter(|player| !player.withdrawn).collect()
    }
}
