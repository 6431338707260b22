//! The clubs or federations of an individual section, ranked by their best players.

use flagfall_model::{PlayerId, Section, SectionId, convert};
use flagfall_pairing::Tournament;
use flagfall_pairing::standings::Standings;
use flagfall_pairing::standings::groups::{GroupRules, GroupStandings, Grouping, Member};
use flagfall_proto::v1;

use super::{Crosstable, ranking};
use crate::state::State;

/// One of a section's rankings, with all that it was worked out from.
pub struct GroupRanking<'a> {
    /// What makes team-mates.
    pub grouping: Grouping,
    /// Which of them count.
    pub rules: GroupRules,
    /// The section itself, and then those that are pooled with it.
    pub sections: Vec<(Crosstable<'a>, Standings)>,
    /// The ranking.
    pub standings: GroupStandings,
}

impl GroupRanking<'_> {
    /// The id of a player who counts.
    pub fn id(&self, member: &Member) -> PlayerId {
        self.sections[member.section].0.id(member.player)
    }
}

/// A section's rankings after so many rounds, or as they stand for 0.
pub fn rankings<'a>(state: &'a State, section: &'a Section, rounds: u32) -> Vec<GroupRanking<'a>> {
    let ranked = |section: &'a Section| {
        let published = state.rounds_published(section.id);
        let last = convert::unless_zero(rounds).map_or(published, |asked| asked.min(published));
        let crosstable = Crosstable::new(state, section, last);
        let standings = match rounds {
            0 => Standings::current(&crosstable.tournament, &ranking::rules(state, &crosstable)),
            _ => ranking::rank(state, &crosstable, last),
        };
        (crosstable, standings)
    };
    let asked = section.reckoning.rules.group_rankings.iter().filter(|_| !section.has_teams());
    let rankings = asked.map(|written| {
        let sections: Vec<_> =
            [section].into_iter().chain(pooled(state, section, written)).map(ranked).collect();
        let pooled: Vec<(&Tournament, _)> = sections
            .iter()
            .map(|(crosstable, standings)| (&crosstable.tournament, standings))
            .collect();
        let (grouping, rules) =
            (convert::grouping(written.grouping()), convert::group_rules(written));
        let standings = GroupStandings::of(&pooled, grouping, &rules);
        GroupRanking { grouping, rules, sections, standings }
    });
    rankings.collect()
}

/// The other sections whose players count in one of a section's rankings.
pub fn pooled<'a>(
    state: &'a State,
    section: &Section,
    written: &v1::GroupRanking,
) -> impl Iterator<Item = &'a Section> + use<'a> {
    let (own, named) = (section.id, SectionId::all(&written.pooled_sections));
    state
        .records
        .sections
        .iter()
        .filter(move |it| it.id != own && !it.has_teams() && named.contains(&it.id))
}
