//! Which verbs and printouts the menus offer in which kind of section.

use flagfall_commands::VerbName;
use flagfall_proto::v1::Printout;

const FOR_TEAMS: &[VerbName] = &[
    VerbName::ImportTeams,
    VerbName::EnterTeam,
    VerbName::ChangeTeam,
    VerbName::Squad,
    VerbName::RemoveTeam,
    VerbName::Teams,
    VerbName::NumberTeams,
    VerbName::WithdrawTeam,
    VerbName::TeamBye,
    VerbName::AdjustTeam,
    VerbName::Fixtures,
    VerbName::LineUp,
    VerbName::LineUps,
    VerbName::LineUpDeadline,
    VerbName::PublishLineUps,
    VerbName::Matches,
    VerbName::MatchResult,
    VerbName::ForfeitMatch,
    VerbName::ScoreBoard,
    VerbName::Ineligible,
    VerbName::RecordMatch,
    VerbName::PostponeMatch,
    VerbName::PlayMatch,
];

const FOR_INDIVIDUALS: &[VerbName] = &[
    VerbName::Import,
    VerbName::Bye,
    VerbName::AdjustPoints,
    VerbName::DrawLots,
    VerbName::VarmaGroups,
    VerbName::PairLate,
    VerbName::RePair,
    VerbName::Played,
    VerbName::NormField,
    VerbName::ClubRanking,
];

/// Whether the menus offer a verb in a section of this kind.
pub(super) fn suits(verb: VerbName, has_teams: bool) -> bool {
    verb != VerbName::NewEvent
        && !(if has_teams { FOR_INDIVIDUALS } else { FOR_TEAMS }).contains(&verb)
}

pub(super) fn offers(printout: Printout, has_teams: bool) -> bool {
    match printout {
        Printout::Squads
        | Printout::TeamPairings
        | Printout::BoardPairings
        | Printout::LineUpForms
        | Printout::MissingLineUps
        | Printout::TableSigns
        | Printout::MatchSheets
        | Printout::SquadResults
        | Printout::TeamCards
        | Printout::BestPlayers
        | Printout::BestByBoard
        | Printout::CombinedStandings => has_teams,
        Printout::ClubStandings => !has_teams,
        _ => true,
    }
}
