//! Entering the teams of a squad list.

use flagfall_formats::entries::{self, Squad};
use flagfall_model::Section;
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{
    EnterTeams, ImportEntries, ListedEntrant, ListedSquad, PlayerRecord, SquadMember, TeamDetails,
    TeamEntrant, results_action,
};
use flagfall_text::{Cell, Table, message, plural};

use crate::Desk;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::entries as players;
use crate::verbs::entries::import::in_another_currency;
use crate::verbs::entries::import::{Import, Prepared, listed};

verbs! {
    /// Enter all the teams and players of a CSV file or spreadsheet, or a newer copy of it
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
        import.run(desk, true).await
    }
}

pub(crate) fn prepare(desk: &Desk, import: &Import) -> Outcome<Prepared> {
    let (squads, mut warnings) = import.rows(
        desk,
        Desk::team_section,
        |bytes, options| entries::squads(bytes, options).map(|list| (list.squads, list.warnings)),
        |squad: &Squad| (squad.line, &squad.section),
    )?;
    for (squad, section) in &squads {
        warnings.extend(squad.entrants.iter().filter_map(|row| in_another_currency(row, section)));
    }
    let teams: Vec<_> = squads.iter().map(|(squad, section)| entrant(squad, section)).collect();
    let (count, players) = (teams.len(), teams.iter().map(|team| team.squad.len()).sum::<usize>());
    let (count, players) = (
        plural!(count, "1 team", "{count} teams"),
        plural!(players, "1 player", "{players} players"),
    );
    let (table, done) = (preview(desk, &teams), message!("Entered {count} with {players}"));
    let is_entered = |(squad, section): &(Squad, &Section)| {
        desk.records
            .teams_of(section)
            .any(|it| it.name().to_lowercase() == squad.name.to_lowercase())
    };
    let action = match squads.iter().any(is_entered) {
        true => results_action::Action::ImportEntries(newer_copy(&squads, teams)).into(),
        false => Action::EnterTeams(EnterTeams { teams }).into(),
    };
    Ok(Prepared { action, table, done, warnings })
}

fn newer_copy(squads: &[(Squad, &Section)], teams: Vec<TeamEntrant>) -> ImportEntries {
    let mut list = ImportEntries::default();
    for ((squad, section), team) in squads.iter().zip(teams) {
        let first = list.entrants.len() as u32;
        list.entrants.extend(squad.entrants.iter().map(|row| listed(row, section)));
        list.squads.push(ListedSquad {
            section: team.section,
            details: team.details,
            entrants: (first..list.entrants.len() as u32).collect(),
        });
    }
    list
}

fn entrant(squad: &Squad, section: &Section) -> TeamEntrant {
    let Squad { name, club, federation, captain, entrants, .. } = squad.clone();
    let member = |row: &entries::Entrant| {
        let ListedEntrant { details, national_id, national_rating, paid, .. } =
            listed(row, section);
        let record = PlayerRecord {
            national_id,
            national_rating,
            paid: paid.unwrap_or(0),
            ..Default::default()
        };
        SquadMember { player: 0, details, record: Some(record) }
    };
    TeamEntrant {
        section: section.id.0,
        details: Some(TeamDetails { name, club, federation, captain, ..Default::default() }),
        squad: entrants.iter().map(member).collect(),
    }
}

fn preview(desk: &Desk, teams: &[TeamEntrant]) -> Table {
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
    table
}
