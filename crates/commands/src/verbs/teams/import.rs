//! Entering the teams of a squad list.

use flagfall_formats::entries::{self, Squad};
use flagfall_model::Section;
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{EnterTeams, SquadMember, TeamDetails, TeamEntrant};
use flagfall_text::{Cell, Table, message, plural};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::entries as players;
use crate::verbs::entries::import::Import;
use crate::{Desk, Report};

verbs! {
    /// Enter all the teams and players of a CSV file or spreadsheet, or none if a line is bad
    ///
    /// The list has a Team column, or each team's name on a line above its players. They sit in the order
    /// of a Board column, or else of the list.
    #[example("import-teams squads.xlsx --preview")]
    #[facts(Kind::Change, Scope::Section)]
    ImportTeams(Import),
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::ImportTeams(import) = self;
        enter(desk, &import).await
    }
}

pub(crate) async fn enter(desk: &Desk, import: &Import) -> Outcome {
    let (squads, warnings) = import.rows(
        desk,
        Desk::team_section,
        |bytes, options| entries::squads(bytes, options).map(|list| (list.squads, list.warnings)),
        |squad: &Squad| (squad.line, &squad.section),
    )?;
    let teams: Vec<_> =
        squads.into_iter().map(|(squad, section)| entrant(squad, section)).collect();
    let (count, players) = (teams.len(), teams.iter().map(|team| team.squad.len()).sum::<usize>());
    let (count, players) = (
        plural!(count, "1 team", "{count} teams"),
        plural!(players, "1 player", "{players} players"),
    );
    let (preview, done) = (preview(desk, &teams), message!("Entered {count} with {players}"));
    import
        .send(desk, Action::EnterTeams(EnterTeams { teams }).into(), preview, done, &warnings)
        .await
}

fn entrant(squad: Squad, section: &Section) -> TeamEntrant {
    let Squad { name, club, federation, captain, entrants, .. } = squad;
    let member = |row: &entries::Entrant| SquadMember {
        details: Some(players::details(&row.player)),
        ..Default::default()
    };
    TeamEntrant {
        section: section.id.0,
        details: Some(TeamDetails { name, club, federation, captain, ..Default::default() }),
        squad: entrants.iter().map(member).collect(),
    }
}

fn preview(desk: &Desk, teams: &[TeamEntrant]) -> Report {
    let mut table =
        Table::new(["section", "team", "captain", "place"].into_iter().chain(players::headers()));
    for team in teams {
        let TeamDetails { name, captain, .. } = team.details.clone().unwrap_or_default();
        for (details, place) in team.squad.iter().filter_map(|it| it.details.as_ref()).zip(1..) {
            let first = [desk.records.section_name(team.section), &name, &captain].map(Cell::text);
            table.push(
                first.into_iter().chain([Cell::number(place)]).chain(players::cells(details)),
            );
        }
    }
    Report::table("Preview: nobody has been entered", table)
}
