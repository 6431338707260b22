//! A round's matches, and those that are not played as paired.

use flagfall_model::{Fixture, TeamId};
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{PlayMatch, PostponeMatch, RecordMatches};

use super::listings;
use super::naming::{MatchName, reference};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{CommandError, Desk};

verbs! {
    /// Show a round's matches with their scores, or their boards
    #[example("matches --boards")]
    #[facts(Kind::Report, Scope::Round)]
    Matches {
        /// Show one match's boards: its number, or the name of either team
        #[arg(value_name = "MATCH")]
        only_match: Option<String>,
        /// Show the boards of every match
        #[arg(long)]
        boards: bool,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Record which teams really meet in a published round, or that two sat with the colours reversed
    #[example("record-match Elm Ash --reason 'sat reversed'")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    RecordMatch {
        /// For each match, the White or home team and then the other
        #[arg(required_unless_present = "bye")]
        teams: Vec<String>,
        /// The team that is to have the bye
        #[arg(long, value_name = "TEAM")]
        bye: Option<String>,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Put off a match that has not begun; it keeps its round, and later rounds do not wait for it
    #[example("postpone-match Ash --to 2027-02-06")]
    #[facts(Kind::AsksFirst, Scope::Match)]
    PostponeMatch {
        #[command(flatten)]
        of: MatchName,
        /// The new day, like 2027-02-06, if it is known
        #[arg(long, value_name = "DATE")]
        to: Option<String>,
    },
    /// Bring a postponed match to free tables, where it waits for its line-ups
    #[example("play-match Ash --on 2027-02-06")]
    #[facts(Kind::Change, Scope::Match)]
    PlayMatch {
        /// The match's number, or the name of either team
        #[arg(id = "match", value_name = "MATCH")]
        typed: String,
        /// The round, if not the first in which that match is postponed
        #[arg(long)]
        round: Option<u32>,
        /// The day of play, if not today
        #[arg(long, value_name = "DATE")]
        on: Option<String>,
        /// The first table to try, if not the section's
        #[arg(long)]
        table: Option<u32>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let records = &desk.records;
        let action = match self {
            Self::Matches { only_match: Some(typed), round, .. } => {
                let (round, of) = desk.team_match(round, &typed)?;
                return Ok(listings::boards(records, round, std::slice::from_ref(of)).into());
            }
            Self::Matches { boards: true, round, .. } => {
                let round = desk.team_round(round)?;
                return Ok(listings::boards(records, round, round.team_matches()).into());
            }
            Self::Matches { round, .. } => {
                let section = desk.team_section()?;
                return Ok(
                    listings::matches(records, section, desk.round_of(section, round)?).into()
                );
            }
            Self::RecordMatch { teams, bye, round } => {
                let (round, teams) = (desk.team_round(round)?, desk.team_ids(&teams)?);
                let (pairs, []) = teams.as_chunks::<2>() else {
                    return Err(CommandError::input("the last team named has no opponent"));
                };
                Action::RecordMatches(RecordMatches {
                    section: round.section.0,
                    round: round.number,
                    matches: pairs.iter().map(|&teams| (&Fixture::from(teams)).into()).collect(),
                    bye: TeamId::or_zero(desk.team_ids(bye.as_slice())?.pop()),
                })
            }
            Self::PostponeMatch { of, to } => {
                let (round, of) = of.find(desk)?;
                Action::PostponeMatch(PostponeMatch {
                    of: Some(reference(round, of)),
                    date: to.unwrap_or_default(),
                })
            }
            Self::PlayMatch { typed, round, on, table } => {
                let is_postponed_in = |&round: &u32| {
                    desk.team_match(Some(round), &typed).is_ok_and(|(_, of)| of.is_postponed())
                };
                let latest = desk.sections().map(|it| records.rounds_published(it.id)).max();
                let round = round.or_else(|| (1..=latest?).find(is_postponed_in));
                let (round, of) = desk.team_match(round, &typed)?;
                Action::PlayMatch(PlayMatch {
                    of: Some(reference(round, of)),
                    date: on.unwrap_or_default(),
                    table: table.unwrap_or(0),
                })
            }
        };
        desk.execute(action.into()).await
    }
}
