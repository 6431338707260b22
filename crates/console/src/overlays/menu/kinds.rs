//! Which verbs and printouts the menus offer in which kind of section.

use flagfall_commands::VerbName;
use flagfall_proto::v1::Printout;

pub(super) const FOR_TEAMS: &[VerbName] = &[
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

/// In a team section the verbs for teams come first.
pub(super) fn verbs_for(has_teams: bool) -> Vec<VerbName> {
    let (own, hidden) = if has_teams { (FOR_TEAMS, FOR_INDIVIDUALS) } else { (&[][..], FOR_TEAMS) };
    let is_shared = |name: &VerbName| {
        *name != VerbName::NewEvent && !own.contains(name) && !hidden.contains(name)
    };
    own.iter().copied().chain(VerbName::all().filter(is_shared)).collect()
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
