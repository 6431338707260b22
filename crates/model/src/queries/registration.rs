//! Who is present, and what is owed.

use std::collections::HashSet;

use flagfall_pairing::Rating;

use crate::{Game, Player, PlayerId, Records, Round, Section, Step};

impl Records {
    /// Whether anyone in the section is checked in, or was until the list was cleared for a later
    /// round. A Swiss then pairs only those who are.
    pub fn uses_check_in(&self, section: &Section) -> bool {
        section.keeps_check_in
            || section.settings.takes_attendance
            || self.players_of(section).any(|player| player.checked_in)
    }

    /// Tells who is to be paired in `round` of a Swiss, as things stand.
    pub fn expected_in(&self, section: &Section, round: u32) -> impl Fn(&Player) -> bool + use<> {
        let check_in = self.uses_check_in(section);
        let is_afresh = section.keeps_check_in || section.settings.takes_attendance;
        move |player| {
            !player.withdrawn
                && !player.byes.contains_key(&round)
                // Who sits out round 1 is not there to check in.
 && (player.checked_in || !check_in || player.byes.contains_key(&1) && !is_afresh)
        }
    }

    /// How many are checked in, and would be paired in the next round.
    pub fn present(&self, section: &Section) -> usize {
        let is_expected = self.expected_in(section, self.rounds_published(section.id) + 1);
        self.players_of(section).filter(|player| player.checked_in && is_expected(player)).count()
    }

    /// Whether a section is ready for its next round but for its attendance.
    pub fn awaits_attendance(&self, section: &Section) -> bool {
        section.settings.takes_attendance
            && matches!(self.next_step(section), Step::Pair(_) | Step::PairAgain(_))
            && self.present(section) < 2
    }

    /// The latest round, while it is published and a latecomer could still be seated in it.
    pub fn round_to_join(&self, section: &Section) -> Option<&Round> {
        // A game that is put off does not keep a club night going.
        let goes_on = |game: &Game| {
            !(game.is_finished() || section.settings.takes_attendance && self.is_put_off(game))
        };
        let is_open = |round: &&Round| {
            !section.has_teams()
                && !section.traits().has_fixed_schedule
                && !section.traits().eliminates
                && self.games_of(round).any(goes_on)
        };
        self.rounds_of(section.id).next_back().filter(is_open)
    }

    /// Who has come or been entered since the latest round was published, and could still be seated in it.
    pub fn latecomers<'a>(&'a self, section: &'a Section) -> Vec<&'a Player> {
        let Some(round) = self.round_to_join(section) else {
            return Vec::new();
        };
        let seated: HashSet<_> =
            round.matches().iter().flat_map(|it| it.sides).chain(round.bye()).collect();
        let is_expected = self.expected_in(section, round.number);
        // Whoever is checked in on a later day has come for the next round.
        let came_for_it = |it: &&Player| {
            !section.settings.takes_attendance
                || round.awaits_start()
                || it.checked_in_on() <= round.date()
        };
        let unseated =
            self.players_of(section).filter(|it| !seated.contains(&it.id) && is_expected(it));
        unseated.filter(came_for_it).collect()
    }

    /// The [no-shows](Self::no_shows), while the next round can still be paired without them.
    pub fn no_shows_to_drop(&self, section: &Section) -> Vec<&Player> {
        let can_leave_out = !section.has_teams()
            && !section.settings.takes_attendance
            && !section.traits().has_fixed_schedule
            && !section.traits().eliminates
            && self.next_step(section).is_pairing();
        if can_leave_out { self.no_shows(section) } else { Vec::new() }
    }

    /// Once a section is over, those who were never paired in it.
    pub fn never_came(&self, section: &Section) -> HashSet<PlayerId> {
        // Every member has a place on a ladder, on which the others' values depend.
        if section.has_teams()
            || section.settings.keizer.is_some()
            || self.next_step(section) != Step::Finished
        {
            return HashSet::new();
        }
        let mut players: HashSet<_> = section.start_list.iter().copied().collect();
        for round in self.published_rounds(section.id) {
            for seated in round.matches().iter().flat_map(|it| it.sides).chain(round.bye()) {
                players.remove(&seated);
            }
        }
        players
    }

    /// The rating that a player's section goes by.
    pub fn rating_of(&self, player: &Player) -> Option<Rating> {
        player.rating_by(self.sections.get(player.section)?.settings.rank_by)
    }

    /// An amount that is given in hundredths, in the currency of a player's section.
    pub fn money_of(&self, player: &Player, hundredths: u64) -> String {
        self.sections.get(player.section).map(|it| it.money(hundredths)).unwrap_or_default()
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
