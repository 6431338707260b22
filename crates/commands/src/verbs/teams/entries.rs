//! Entering teams, their numbers, their absences and their penalties.

use clap::Args;
use flagfall_model::{Records, TeamId, convert};
use flagfall_pairing::Score;
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{
    AdjustTeamPoints, ByeKind, ChangeTeam, EnterTeams, NumberTeams, SetTeamBye, SetTeamWithdrawn,
    TeamDetails, TeamEntrant,
};

use super::{listings, squads};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{one_of, set};
use crate::verbs::Prefill;
use crate::verbs::entries::prefill_next_round;
use crate::{CommandError, Desk, Focus};

verbs! {
    /// Show the teams in the order of their numbers
    #[example("teams --format csv")]
    #[facts(Kind::Report, Scope::Section)]
    Teams,
    /// Enter a team with its players, also late
    #[example("enter-team Ash 'Rook, Ada 2104' 'Tempo, Cem'")]
    #[facts(Kind::Change, Scope::Section)]
    EnterTeam {
        /// What the team is called
        name: String,
        /// Its players from board 1, reserves last: each a name and any rating, or a FIDE id to look up
        squad: Vec<String>,
        #[command(flatten)]
        details: Details,
    },
    /// Correct a team's name, club, captain or venue
    #[example("change-team Ash --captain 'Rookery, Ada'")]
    #[facts(Kind::Change, Scope::Team)]
    #[prefill(prefill_details)]
    ChangeTeam {
        /// The team's number, its short name, or the first letters of its name
        team: String,
        /// What the team is called
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    /// Add a player to a team's squad, take one out, or change the board order
    ///
    /// With no option it shows the squad.
    #[example("squad Ash --add 'Zugzwang, Eli' --place 3")]
    #[facts(Kind::Change, Scope::Team)]
    Squad(squads::SquadChange),
    /// Remove a team that has never been paired, with its players
    #[example("remove-team Ash")]
    #[facts(Kind::AsksFirst, Scope::Team)]
    RemoveTeam {
        /// The team's number, its short name, or the first letters of its name
        team: String,
    },
    /// Set the teams' numbers before round 1: by rating in a Swiss, by lot in a league, or by hand
    #[example("number-teams Elm --to 3")]
    #[facts(Kind::Change, Scope::Section)]
    NumberTeams {
        /// Every team in order, or the one that is to move; none to go by the ratings or by lot
        teams: Vec<String>,
        /// The number that the team named is to have; the others make room
        #[arg(long, value_name = "NUMBER", requires = "teams")]
        to: Option<usize>,
        /// A number that makes the hall's draw repeatable
        #[arg(long, conflicts_with = "teams")]
        seed: Option<u64>,
    },
    /// Leave a team out of the rounds to come; it forfeits a match that has not begun
    #[example("withdraw-team Elm")]
    #[facts(Kind::AsksFirst, Scope::Team)]
    WithdrawTeam {
        /// The team's number, its short name, or the first letters of its name
        team: String,
        /// Bring the team back
        #[arg(long)]
        undo: bool,
    },
    /// Let a team sit out a round of a Swiss, or cancel that
    #[example("team-bye Ash 3 half")]
    #[facts(Kind::Change, Scope::Team)]
    #[prefill(prefill_next_round)]
    TeamBye {
        /// The team's number, its short name, or the first letters of its name
        team: String,
        /// The round to sit out
        round: u32,
        /// It scores as a drawn match, as nothing or as a won match; none cancels the bye
        #[arg(default_value = "half", value_parser = one_of::<ByeKind>(&["half", "zero", "full", "none"]))]
        worth: ByeKind,
    },
    /// Give a team a bonus or a penalty, which counts for standings and pairings
    #[example("adjust-team Elm --match-points -1 --reason late")]
    #[facts(Kind::AsksFirst, Scope::Team)]
    AdjustTeam {
        /// The team's number, its short name, or the first letters of its name
        team: String,
        /// Like 1 or -1; 0 takes it back
        #[arg(long, value_name = "POINTS", allow_hyphen_values = true, required_unless_present = "game_points")]
        match_points: Option<Score>,
        /// Like 1 or -0.5; 0 takes it back
        #[arg(long, value_name = "POINTS", allow_hyphen_values = true)]
        game_points: Option<Score>,
        /// The round that it goes with, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
}

#[derive(Clone, Args)]
pub(crate) struct Details {
    /// Up to five letters, for narrow tables and for typing
    #[arg(long, value_name = "LETTERS")]
    short_name: Option<String>,
    /// The club or school that the team belongs to
    #[arg(long)]
    club: Option<String>,
    /// Three letters, like NZL
    #[arg(long)]
    federation: Option<String>,
    /// The captain, who need not be a player
    #[arg(long, value_name = "NAME")]
    captain: Option<String>,
    /// Where the team plays its home matches
    #[arg(long)]
    venue: Option<String>,
}

impl Details {
    fn over(self, mut details: TeamDetails) -> TeamDetails {
        set(&mut details.short_name, self.short_name);
        set(&mut details.club, self.club);
        set(&mut details.federation, self.federation);
        set(&mut details.captain, self.captain);
        set(&mut details.venue, self.venue);
        details
    }
}

fn prefill_details(records: &Records, focus: Focus) -> Option<Prefill> {
    Some(present(&focus.team_in(records)?.details))
}

pub(super) fn present(details: &TeamDetails) -> Prefill {
    let TeamDetails { name, short_name, club, federation, captain, venue } = details.clone();
    vec![
        ("name", name),
        ("short_name", short_name),
        ("club", club),
        ("federation", federation),
        ("captain", captain),
        ("venue", venue),
    ]
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::Teams => return Ok(listings::teams(desk)?.into()),
            Self::Squad(change) => return change.run(desk).await,
            Self::EnterTeam { name, squad, details } => {
                let section = desk.team_section()?;
                let squad = squad.iter().map(|typed| squads::member(desk, section, typed, false));
                let team = TeamEntrant {
                    section: section.id.0,
                    details: Some(details.over(TeamDetails { name, ..Default::default() })),
                    squad: squad.collect::<Outcome<_>>()?,
                };
                Action::EnterTeams(EnterTeams { teams: vec![team] })
            }
            Self::ChangeTeam { team, name, details } => {
                let team = desk.team(&team)?;
                let mut details = details.over(team.details.clone());
                set(&mut details.name, name);
                Action::ChangeTeam(ChangeTeam {
                    team: team.id.0,
                    details: Some(details),
                    squad: None,
                })
            }
            Self::RemoveTeam { team } => Action::RemoveTeam(desk.team(&team)?.id.0),
            Self::NumberTeams { teams, to, seed } => {
                let (section, named) = (desk.team_section()?, desk.team_ids(&teams)?);
                let order = match to {
                    Some(number) => moved(&section.team_list.teams, &named, number)?,
                    None => named,
                };
                Action::NumberTeams(NumberTeams {
                    section: section.id.0,
                    order: TeamId::numbers(&order),
                    seed,
                })
            }
            Self::WithdrawTeam { team, undo } => Action::SetWithdrawn(SetTeamWithdrawn {
                team: desk.team(&team)?.id.0,
                withdrawn: !undo,
            }),
            Self::TeamBye { team, round, worth } => Action::SetBye(SetTeamBye {
                team: desk.team(&team)?.id.0,
                round,
                kind: worth.into(),
            }),
            Self::AdjustTeam { team, match_points, game_points, round } => {
                let team = desk.team(&team)?;
                let round = round.unwrap_or(desk.records.rounds_published(team.section).max(1));
                let mut points = team.adjustment(round);
                set(&mut points.matches, match_points);
                set(&mut points.games, game_points);
                let points = Some(convert::written_team_points(points));
                Action::AdjustPoints(AdjustTeamPoints { team: team.id.0, round, points })
            }
        };
        desk.execute(action.into()).await
    }
}

/// The order in which the one team `named` has this number.
fn moved(order: &[TeamId], named: &[TeamId], number: usize) -> Outcome<Vec<TeamId>> {
    let &[team] = named else {
        return Err(CommandError::input("name one team to move, or all of them and no number"));
    };
    if !(1..=order.len()).contains(&number) {
        return Err(CommandError::input(format!("the teams' numbers are 1 to {}", order.len())));
    }
    let mut order: Vec<_> = order.iter().copied().filter(|&id| id != team).collect();
    order.insert(number - 1, team);
    Ok(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_teams_make_room_for_one_that_is_moved() {
        let order = |team, number| {
            let order = moved(&TeamId::all(&[1, 2, 3, 4]), &[TeamId(team)], number);
            order.ok().map(|order| TeamId::numbers(&order))
        };
        assert_eq!([order(4, 2), order(1, 4)], [Some(vec![1, 4, 2, 3]), Some(vec![2, 3, 4, 1])]);
        assert_eq!([order(1, 0), order(1, 5)], [None, None]);
    }
}
