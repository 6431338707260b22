//! Who is to sit for each team, and when that comes out.

use flagfall_model::{LineUp, PlayerId, Records, Round, Team, TeamMatch, convert};
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{PublishLineUps, SetLineUp, SetLineUpDeadline};
use flagfall_text::{Cell, Table};

use super::squads;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::Prefill;
use crate::verbs::rounds::schedule::typed_moment;
use crate::{CommandError, Desk, Focus, Report, find, words};

const EMPTY_BOARD: &str = "-";

verbs! {
    /// Take a captain's line-up, which stays secret until the line-ups are published
    ///
    /// With only the team it shows the line-up. One that breaks the event's rules needs a reason, as
    /// does a change after publication.
    #[example("line-up Ash 1 2 4 5")]
    #[facts(Kind::Change, Scope::Team)]
    #[prefill(prefill_round)]
    LineUp {
        /// The team's number, its short name, or the first letters of its name
        team: String,
        /// From board 1, by places in the squad like 1 2 4 5, or by names; - leaves a board empty
        #[arg(value_name = "PLAYER")]
        line_up: Vec<String>,
        /// Who sits out, by place or name, instead of saying who plays; the others close up
        #[arg(long, value_name = "PLAYER", conflicts_with = "line_up")]
        rest: Vec<String>,
        /// Take back what was handed in, so that the top of the squad plays
        #[arg(long, conflicts_with_all = ["line_up", "rest"])]
        clear: bool,
        /// The round, if not that of the team's next or present match
        #[arg(long = "round", value_name = "ROUND")]
        for_round: Option<u32>,
    },
    /// Show a round's line-ups, secret ones too, and whose are still to come
    #[example("line-ups --missing")]
    #[facts(Kind::Report, Scope::Round)]
    LineUps {
        /// The round, if not the one that waits for its line-ups, or the latest
        #[arg(long)]
        round: Option<u32>,
        /// Only the teams that have handed in none, with their captains
        #[arg(long)]
        missing: bool,
    },
    /// Say when a round's line-ups are due; they are then published by themselves
    #[example("line-up-deadline 09:30")]
    #[facts(Kind::Change, Scope::Round)]
    LineUpDeadline {
        /// Like 09:30, 2027-01-09 09:30, or +20 for twenty minutes from now; none to wait for an arbiter
        time: String,
        /// The round, if not the one that waits for its line-ups
        #[arg(long)]
        round: Option<u32>,
    },
    /// Publish the line-ups, which makes the games; a team that has sent none fields the top of its squad
    #[example("publish-line-ups")]
    #[facts(Kind::Change, Scope::Round)]
    PublishLineUps {
        /// Only one match's: its number, or the name of either team
        #[arg(value_name = "MATCH")]
        only_match: Option<String>,
        /// The round, if not the one that waits for its line-ups
        #[arg(long)]
        round: Option<u32>,
    },
}

fn prefill_round(_: &Records, focus: Focus) -> Option<Prefill> {
    Some(vec![("for_round", focus.round?.to_string())])
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::LineUp { team, line_up, rest, clear, for_round } => {
                let (records, team) = (&desk.records, desk.team(&team)?);
                let round = for_round.unwrap_or_else(|| round_to_play(records, team));
                let line_up = match (clear, &line_up[..], &rest[..]) {
                    (true, ..) => None,
                    (_, [], []) => return Ok(of_team(records, team, round).into()),
                    (_, [], _) => {
                        Some(without(records, team, round, &squads::named(desk, team, &rest)?))
                    }
                    _ => Some(typed_line_up(records, team, &line_up)?),
                };
                let line_up = line_up.as_ref().map(convert::written_line_up);
                Action::SetLineUp(SetLineUp { team: team.id.0, round, line_up })
            }
            Self::LineUps { round, missing } => {
                let round = waiting_round(desk, round)?;
                let report = if missing { still_missing } else { of_round };
                return Ok(report(&desk.records, round)
                    .with_notes(secrecy(&desk.records, round))
                    .into());
            }
            Self::LineUpDeadline { time, round } => {
                let (section, round) = (desk.team_section()?, waiting_round(desk, round)?.number);
                let at = match time.trim() {
                    "none" => String::new(),
                    time => typed_moment(&desk.records, section, round, time)?
                        .strftime("%Y-%m-%d %H:%M")
                        .to_string(),
                };
                Action::SetDeadline(SetLineUpDeadline { section: section.id.0, round, at })
            }
            Self::PublishLineUps { only_match, round } => {
                let round = waiting_round(desk, round)?;
                let only = only_match.map(|typed| desk.team_match(Some(round.number), &typed));
                let number = only.transpose()?.map_or(0, |(_, of)| of.number);
                Action::PublishLineUps(PublishLineUps {
                    section: round.section.0,
                    round: round.number,
                    number,
                })
            }
        };
        desk.execute(action.into()).await
    }
}

/// The round named, or the first that waits for line-ups, or else the latest.
fn waiting_round(desk: &Desk, number: Option<u32>) -> Outcome<&Round> {
    let mut matches = desk.records.matches_without_line_ups(desk.team_section()?.id);
    let waiting = matches.find(|(_, of)| of.awaits_line_ups()).map(|(round, _)| round.number);
    desk.team_round(number.or(waiting))
}

/// The round of the match that waits for the team's line-up, or else of the one that it is playing, or
/// else the next.
fn round_to_play(records: &Records, team: &Team) -> u32 {
    let rounds = || records.published_rounds(team.section);
    let matches = || rounds().filter_map(|round| Some((round, round.match_of_team(team.id)?)));
    let is_in_play = |(round, of): &(&Round, &TeamMatch)| {
        of.has_line_ups() && !records.is_match_complete(round, of)
    };
    let present =
        matches().find(|(_, of)| of.awaits_line_ups()).or_else(|| matches().rfind(is_in_play));
    let planned = records.sections.get(team.section).map_or(0, |it| it.planned_rounds());
    let next = (records.rounds_published(team.section) + 1).min(planned.max(1));
    present.map_or(next, |(round, _)| round.number)
}

fn typed_line_up(records: &Records, team: &Team, typed: &[String]) -> Outcome<LineUp> {
    let seat = |(typed, board): (&str, u32)| match typed {
        EMPTY_BOARD => Ok(None),
        _ => find::squad_member(records, team, typed).map(|player| Some(player.id)).map_err(
            |cause| CommandError::input(format!("{}, board {board}: {cause}", team.name())),
        ),
    };
    squads::one_by_one(typed).into_iter().zip(1..).map(seat).collect()
}

/// The line-up that a team would get by default if those who rest had left.
fn without(records: &Records, team: &Team, round: u32, resting: &[PlayerId]) -> LineUp {
    let mut records = records.clone();
    for &id in resting {
        if let Some(player) = records.players.get_mut(id) {
            player.withdrawn = true;
        }
    }
    records.default_line_up(team, round)
}

fn table() -> Table {
    Table::new(["match", "team", "board", "place", "name", "rating", "line_up"])
}

fn push_seats(table: &mut Table, records: &Records, team: &Team, round: u32) {
    let of = records.round(team.section, round).and_then(|it| it.match_of_team(team.id));
    let state = match of {
        Some(of) if of.has_line_ups() => "published",
        _ if records.has_handed_in(team, round) => "handed in",
        _ if team.line_ups.contains_key(&round) => "a player has left",
        _ => "default",
    };
    for (seat, board) in records.line_up_of(team, round).into_iter().zip(1..) {
        let player = seat.and_then(|id| records.players.get(id));
        let place = team.squad.iter().position(|&id| Some(id) == seat).map(|index| index + 1);
        table.push([
            Cell::optional_number(of.map(|of| of.number)),
            Cell::text(team.name()),
            Cell::number(board),
            Cell::optional_number(place),
            player.map_or(Cell::Empty, |player| Cell::text(player.name())),
            Cell::optional_number(player.and_then(|player| records.rating_of(player))),
            Cell::code(state),
        ]);
    }
}

fn of_team(records: &Records, team: &Team, round: u32) -> Report {
    let mut table = table();
    push_seats(&mut table, records, team, round);
    Report::table(format!("{} in round {round}", team.name()), table)
        .with_notes([format!("This is for round {round}.")])
}

fn of_round(records: &Records, round: &Round) -> Report {
    let mut table = table();
    let teams = round.team_matches().iter().filter(|of| !of.is_postponed()).flat_map(|of| of.teams);
    for team in teams.filter_map(|id| records.teams.get(id)) {
        push_seats(&mut table, records, team, round.number);
    }
    let missing: Vec<_> = records.line_ups_missing(round).map(Team::name).collect();
    let missing = (!missing.is_empty()).then(|| format!("Still to come: {}.", missing.join("; ")));
    Report::table(format!("Line-ups of round {}", round.number), table).with_notes(missing)
}

fn still_missing(records: &Records, round: &Round) -> Report {
    let mut table = Table::new(["match", "team", "captain"]);
    for team in records.line_ups_missing(round) {
        let number = round.match_of_team(team.id).map(|of| of.number);
        table.push([
            Cell::optional_number(number),
            Cell::text(team.name()),
            Cell::text(&team.details.captain),
        ]);
    }
    Report::table(format!("Line-ups still to come for round {}", round.number), table)
}

/// Until when a round's line-ups are secret, if any still is.
pub(super) fn secrecy(records: &Records, round: &Round) -> Option<String> {
    round.team_matches().iter().find(|of| of.awaits_line_ups())?;
    let until = round
        .line_ups_due_at_ms()
        .map_or("publish-line-ups or the round's start".into(), words::day_and_minute);
    let (number, missing) = (round.number, records.line_ups_missing(round).count());
    Some(format!("The line-ups of round {number} are secret until {until}; {missing} to come."))
}

#[cfg(test)]
mod tests {
    use flagfall_model::TeamId;

    use super::*;
    use crate::testing::league;

    fn ids(line_up: LineUp) -> Vec<u32> {
        line_up.into_iter().map(PlayerId::or_zero).collect()
    }

    #[test]
    fn a_line_up_is_typed_by_places_and_names_and_a_slip_names_the_team_and_the_board() {
        let records = league();
        let read = |typed: &[&str]| {
            let typed: Vec<_> = typed.iter().copied().map(String::from).collect();
            let line_up = typed_line_up(&records, records.teams.get(TeamId(1)).unwrap(), &typed);
            line_up.map(ids).map_err(|error| error.to_string())
        };
        assert_eq!(read(&["1 2 4 5"]), Ok(vec![1, 2, 4, 5]));
        assert_eq!(read(&["rook", "tempo d", "-", "5"]), Ok(vec![1, 4, 0, 5]));
        assert_eq!(
            read(&["1", "6"]).unwrap_err(),
            "Ash, board 2: the squad has 5 players, and no number 6"
        );
        assert!(
            read(&["tempo"])
                .unwrap_err()
                .starts_with("Ash, board 1: \"tempo\" matches Tempo, Cem; Tempo, Dee")
        );
    }

    #[test]
    fn the_others_close_up_behind_those_who_rest() {
        let records = league();
        let playing = |resting| {
            ids(without(
                &records,
                records.teams.get(TeamId(1)).unwrap(),
                1,
                &PlayerId::all(resting),
            ))
        };
        assert_eq!([playing(&[2]), playing(&[1, 3])], [[1, 3, 4, 5], [2, 4, 5, 0]]);
    }
}
