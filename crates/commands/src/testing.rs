//! A small team section, for tests of what is typed.

use std::sync::Arc;

use flagfall_model::{
    Player, PlayerId, Preset, Records, Section, SectionId, Team, TeamId, TeamList,
};
use flagfall_proto::v1::{PlayerDetails, SectionSettings, TeamDetails};

/// Four teams on four boards. Only the first has a squad, whose players' ids are their places.
pub(crate) fn league() -> Records {
    let (mut records, open) = (Records::default(), SectionId(1));
    let names = ["Rookery, Ada", "Tempo, Cem", "Gambit, Bo", "Tempo, Dee", "Zugzwang, Eli"];
    for (name, id) in names.into_iter().zip(1..) {
        let details = PlayerDetails { name: name.into(), ..Default::default() };
        records.players.put(Player::new(PlayerId(id), open, details.into()));
    }
    let players = PlayerId::all(&[1, 2, 3, 4, 5]);
    let teams = [("Ash", ""), ("Ashford", ""), ("Elm - Old Hall", "EOH"), ("1860", "")];
    for ((name, short_name), id) in teams.into_iter().zip(1..) {
        let details =
            TeamDetails { name: name.into(), short_name: short_name.into(), ..Default::default() };
        let squad = if id == 1 { players.clone() } else { Vec::new() };
        records.teams.put(Team { details, squad, ..Team::new(TeamId(id), open) });
    }
    let settings = SectionSettings { name: "Open".into(), ..Preset::League.settings() };
    let team_list = Arc::new(TeamList { teams: TeamId::all(&[1, 2, 3, 4]), ..Default::default() });
    records.sections.put(Section {
        start_list: players,
        team_list,
        ..Section::new(open, settings.into())
    });
    records
}
