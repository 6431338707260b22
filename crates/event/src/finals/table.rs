//! A section's standings, whether they are of players or of teams.

use flagfall_model::{Player, PlayerId, Section, Team};
use flagfall_model::{Reckoning, SectionId, Settings};
use flagfall_pairing::Score;
use flagfall_pairing::teams::standings::TeamStandings;
use flagfall_proto::v1::SectionSettings;
use std::sync::Arc;

use crate::crosstable::teams::TeamCrosstable;
use crate::crosstable::{Crosstable, ranking};
use crate::state::State;

pub(super) const PLAY_OFF: &str = "OTHER_PLAYOFF";

/// Who has a place in a section's standings.
#[derive(Clone, Copy)]
pub(super) enum Competitor<'a> {
    Player(&'a Player),
    Team(&'a Team),
}

impl<'a> Competitor<'a> {
    /// A section's, in pairing-number order.
    pub(super) fn all(state: &'a State, section: &'a Section) -> Vec<Self> {
        match section.has_teams() {
            true => state.records.teams_of(section).map(Self::Team).collect(),
            false => state.records.players_of(section).map(Self::Player).collect(),
        }
    }

    pub(super) fn id(self) -> u32 {
        match self {
            Self::Player(player) => player.id.0,
            Self::Team(team) => team.id.0,
        }
    }

    pub(super) fn section(self) -> u32 {
        match self {
            Self::Player(player) => player.section.0,
            Self::Team(team) => team.section.0,
        }
    }

    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Player(player) => player.name(),
            Self::Team(team) => team.name(),
        }
    }

    pub(super) fn has_withdrawn(self) -> bool {
        match self {
            Self::Player(player) => player.withdrawn,
            Self::Team(team) => team.withdrawn,
        }
    }

    /// The same in the section that they came from. A team is known by its players.
    pub(super) fn origin(self, state: &'a State) -> Option<Self> {
        let records = &state.records;
        let earlier = |player: &Player| records.players.get(PlayerId(player.record.came_from));
        match self {
            Self::Player(player) => earlier(player).map(Self::Player),
            Self::Team(team) => {
                let mut squad = team.squad.iter().filter_map(|&id| records.players.get(id));
                squad.find_map(|player| records.team_of(earlier(player)?.id)).map(Self::Team)
            }
        }
    }

    pub(super) fn came_from(self, state: &State, earlier: Competitor) -> bool {
        self.origin(state).is_some_and(|it| it.id() == earlier.id())
    }
}

/// One line of the standings.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) rank: usize,
    pub(super) who: Competitor<'a>,
    pub(super) points: Score,
}

pub(super) fn rows<'a>(state: &'a State, section: &Section) -> Vec<Row<'a>> {
    let (records, rounds) = (&state.records, state.rounds_published(section.id));
    if let Some(crosstable) = TeamCrosstable::new(state, section, rounds) {
        let standings = TeamStandings::current(&crosstable.tournament, &crosstable.rules(state));
        let rows = standings.rows().iter().filter_map(|row| {
            let who = Competitor::Team(records.teams.get(crosstable.id(row.team))?);
            Some(Row { rank: row.rank, who, points: row.points.matches })
        });
        return rows.collect();
    }
    let (crosstable, absent) =
        (Crosstable::new(state, section, rounds), records.never_came(section));
    let standings =
        ranking::rank(state, &crosstable, rounds).only(|it| !absent.contains(&crosstable.id(it)));
    let rows = standings.rows().iter().filter_map(|row| {
        let who = Competitor::Player(records.players.get(crosstable.id(row.player))?);
        Some(Row { rank: row.rank, who, points: row.points })
    });
    rows.collect()
}

/// The standings by points and these tie-breaks alone, without lots.
pub(super) fn rows_by<'a>(
    state: &'a State,
    section: &Section,
    tie_breaks: &[String],
) -> Vec<Row<'a>> {
    let reckoning =
        Reckoning { lots: Vec::new(), team_lots: Vec::new(), ..(*section.reckoning).clone() };
    let settings = Arc::new(with_tie_breaks(section, tie_breaks));
    rows(state, &Section { settings, reckoning: Arc::new(reckoning), ..section.clone() })
}

pub(super) fn with_tie_breaks(section: &Section, tie_breaks: &[String]) -> Settings {
    SectionSettings { tie_breaks: tie_breaks.into(), ..section.settings.written().clone() }.into()
}

/// Whether anything that a section's standings depend on differs.
pub(super) fn may_differ(before: &State, after: &State, section: SectionId) -> bool {
    let revision = |state: &State| Some(state.records.sections.get(section)?.pairing_revision);
    revision(before).zip(revision(after)).is_some_and(|(old, new)| old != new)
}

/// The two who stand on either side of the line under so many rows, if they share a place.
pub(super) fn level_across<'a>(rows: &[Row<'a>], line: usize) -> Option<[Row<'a>; 2]> {
    let [above, below] = [*rows.get(line.checked_sub(1)?)?, *rows.get(line)?];
    (above.rank == below.rank).then_some([above, below])
}
