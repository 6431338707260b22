//! When rounds start, and games that are played on another day.

use flagfall_model::{Game, Records, Section};
use flagfall_proto::v1::day_action::Action;
use flagfall_proto::v1::{PlayPostponed, Postpone, SetResultRules, results_action};
use flagfall_text::{Cell, Table};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{BoardNumber, CommandError, Desk, Report, moments};

verbs! {
    /// Set when the next round starts, or every round from it on; the countdown runs to it
    ///
    /// With no time it shows them.
    #[example("round-times '2027-01-09 10:00' --every 15")]
    #[facts(Kind::Change, Scope::Section)]
    RoundTimes {
        /// Like 9 Jan 2027 10:00, Sat 2pm, 14:30 on the same day, or +5 for five minutes from now
        start: Option<String>,
        /// The round, if not the next to start
        #[arg(long = "round", value_name = "ROUND", requires = "start")]
        first_round: Option<u32>,
        /// To set all later rounds too: day, week, 3 hours, or minutes like 45; empty for this round alone
        #[arg(long, value_name = "INTERVAL", requires = "start", value_parser = moments::interval)]
        every: Option<u32>,
    },
    /// Put off a game, or all that is left of a round; it keeps its round and frees its table
    #[example("postpone 3 --to 2027-01-12")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    Postpone {
        /// The board's number; none for the whole round
        board: Option<BoardNumber>,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
        /// In a match or a double round, which game, if not the one being played
        #[arg(long, value_name = "N", requires = "board")]
        game: Option<u32>,
        /// The new day, like 2027-01-12, if it is known
        #[arg(long, value_name = "DATE")]
        to: Option<String>,
    },
    /// Bring a postponed game, or a round's, to a free table, and record its real day
    #[example("play-postponed 3 --round 2")]
    #[facts(Kind::Change, Scope::Game)]
    PlayPostponed {
        /// The board's number; none for all of the round that are postponed
        board: Option<BoardNumber>,
        /// The round, if not the first that has a postponed game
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
        let (records, section) = (&desk.records, desk.section()?);
        let games = |round,
                     board: Option<BoardNumber>,
                     leg,
                     wanted: fn(&Game) -> bool|
         -> Outcome<Vec<u32>> {
            Ok(match board {
                Some(board) => vec![desk.leg(round, board, leg)?.id.0],
                None => {
                    let all = records.games_of(desk.published_round(round)?);
                    all.filter(|game| !game.is_finished() && wanted(game))
                        .map(|game| game.id.0)
                        .collect()
                }
            })
        };
        let action = match self {
            Self::RoundTimes { start: None, .. } => return Ok(list(section).into()),
            Self::RoundTimes { start: Some(start), first_round, every } => {
                return set_times(desk, section, &start, first_round, every).await;
            }
            Self::Postpone { board, round, game, to } => {
                if let Some(board) = board.filter(|_| section.has_teams()) {
                    board.in_its_match("postpone-match")?;
                }
                Action::Postpone(Postpone {
                    games: games(round, board, game, |_| true)?,
                    date: to.unwrap_or_default(),
                })
            }
            Self::PlayPostponed { board, round, on, table } => {
                let mut postponed =
                    records.unfinished_games(section.id).filter(|it| it.is_postponed());
                let running = board.map(|board| board.running(section)).transpose()?;
                let first = postponed.find(|game| running.is_none_or(|board| board == game.board));
                let round = round.or(first.map(|game| game.round));
                Action::PlayPostponed(PlayPostponed {
                    games: games(round, board, None, Game::is_postponed)?,
                    date: on.unwrap_or_default(),
                    table: table.unwrap_or(0),
                })
            }
        };
        desk.execute(action.into()).await
    }
}

fn list(section: &Section) -> Report {
    let mut table = Table::new(["round", "start"]);
    let schedule = &section.reckoning.rules.schedule;
    for round in 1..=section.planned_rounds() as usize {
        table.push([Cell::number(round), schedule.get(round - 1).map_or(Cell::Empty, Cell::code)]);
    }
    Report::table("Round times", table)
}

async fn set_times(
    desk: &Desk,
    section: &Section,
    start: &str,
    round: Option<u32>,
    every: Option<u32>,
) -> Outcome {
    let (round, rounds) =
        (round.unwrap_or(desk.records.next_to_start(section)), section.planned_rounds());
    if !(1..=rounds).contains(&round) {
        return Err(CommandError::input(format!("there is no round {round}: it has {rounds}")));
    }
    let mut rules = section.reckoning.rules.clone();
    let last = if every.is_some() { rounds } else { round } as usize;
    rules.schedule.resize(rules.schedule.len().max(last), String::new());
    let starts = &mut rules.schedule[round as usize - 1..last];
    let mut at = typed_moment(&desk.records, section, round, start)?;
    for start in starts {
        *start = at.strftime("%Y-%m-%d %H:%M").to_string();
        at = at.saturating_add(SignedDuration::from_mins(every.unwrap_or(0).into()));
    }
    let set = SetResultRules { section: section.id.0, rules: Some(rules) };
    desk.execute(results_action::Action::SetRules(set).into()).await
}

/// A moment that goes with one of a section's rounds.
pub(crate) fn typed_moment(
    records: &Records,
    section: &Section,
    round: u32,
    typed: &str,
) -> Outcome<DateTime> {
    let now = jiff::ZonedDateTime::now().datetime();
    let day_of = |start: &String| start.split(' ').next()?.parse::<Date>().ok();
    let schedule = &section.reckoning.rules.schedule;
    let before = schedule.iter().take(round as usize - 1).rev().find_map(day_of);
    let from =
        before.or(day_of(&records.event.start_date)).map_or(now.date(), |day| day.max(now.date()));
    let day = schedule.get(round as usize - 1).and_then(day_of);
    moments::read(typed, day.unwrap_or(from), from, now).map_err(CommandError::input)
}
