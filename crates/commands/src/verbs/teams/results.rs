//! A match's results, which are typed from the first-named team's side.

use flagfall_model::{BoardView, Game, Records, Round, TeamMatch, notation};
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{
    DeclareIneligible, EnterMatchResults, ForfeitMatch, Receipt, ScoreBoards,
};

use super::listings;
use super::naming::{MatchName, numbered_match, reference};
use super::result_keys::{by_board, no_result, one_result};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Answer, BoardNumber, CommandError, Desk};

verbs! {
    /// Enter a match's results board by board, from the side of the team that is named first
    ///
    /// The side is the same whichever team you name the match by. The answer shows names, colours and
    /// the score.
    #[example("match-result 3 1 ½ 0 1")]
    #[facts(Kind::Change, Scope::Match)]
    MatchResult {
        #[command(flatten)]
        of: MatchName,
        /// From board 1: 1, ½ or =, 0; + or - for a forfeit, x if neither came; . passes over, * clears
        #[arg(required = true)]
        results: Vec<String>,
        /// The board of the first result, to enter only some
        #[arg(long = "board", value_name = "BOARD")]
        from_board: Option<usize>,
    },
    /// Score a match as forfeited on every board, by a team that stayed away or by both
    #[example("forfeit-match 3 Elm")]
    #[facts(Kind::AsksFirst, Scope::Match)]
    ForfeitMatch {
        #[command(flatten)]
        of: MatchName,
        /// The team that stayed away, unless the match is named by it; or both; nobody takes it back
        absent: Option<String>,
    },
    /// Say how a board counts for its match, and leave the game as played for the ratings
    #[example("score-board 3.2 0 --reason 'wrong board order'")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    ScoreBoard {
        /// The match and the board, like 3.2
        board: BoardNumber,
        /// From the side of the team that is named first: 1, ½, 0, +, -, 0-0; * lets the game count again
        #[arg(allow_hyphen_values = true)]
        result: String,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Take from a team what it won with a player who should not have played; the games stay rated
    ///
    /// The section's --ineligible-penalty says how many boards are lost.
    #[example("ineligible Zugzwang --reason 'not registered'")]
    #[facts(Kind::AsksFirst, Scope::Player)]
    Ineligible {
        /// A start number, or the first letters of a name
        player: String,
        /// Only in this round; otherwise in all that the player has played
        #[arg(long = "round", value_name = "ROUND", value_parser = clap::value_parser!(u32).range(1..))]
        only_round: Option<u32>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::MatchResult { of, results, from_board } => {
                let (round, of) = of.find(desk)?;
                if !of.has_line_ups() {
                    return Err(desk.lack_of_game(round, of.number, 1));
                }
                let boards = desk.records.boards_of(round, of);
                let results = by_board(&boards, &results, from_board).map_err(|cause| {
                    CommandError::input(format!(
                        "{}: {cause}",
                        listings::match_name(&desk.records, of)
                    ))
                })?;
                let results =
                    results.into_iter().map(|(board, result)| (board, result.into())).collect();
                let enter = Action::EnterResults(EnterMatchResults {
                    of: Some(reference(round, of)),
                    results,
                });
                let answer = desk.execute(enter.into()).await?;
                Ok(echoing(desk, answer, round, of, |receipt, records, round, of| {
                    // The hall words each game from White's side, which is not how they were typed.
                    if let Some(summary) = results_in_words(records, round, of, &boards) {
                        receipt.summary = summary;
                    }
                    listings::match_sheet(records, round, of)
                })
                .await)
            }
            Self::ForfeitMatch { of: named, absent } => {
                let (round, of) = named.find(desk)?;
                let [first_absent, second_absent] =
                    absentees(desk, of, &named.typed, absent.as_deref())?;
                let forfeit =
                    ForfeitMatch { of: Some(reference(round, of)), first_absent, second_absent };
                desk.execute(Action::ForfeitMatch(forfeit).into()).await
            }
            Self::ScoreBoard { board, result, round } => {
                board.running(desk.team_section()?)?;
                let (round, (number, board)) =
                    (desk.team_round(round)?, board.in_its_match("adjust-team")?);
                let of = numbered_match(round, number)?;
                let result =
                    one_result(&result).ok_or_else(|| CommandError::input(no_result(&result)))?;
                let scored = [(board, result.into())].into();
                let score =
                    Action::ScoreBoards(ScoreBoards { of: Some(reference(round, of)), scored });
                let answer = desk.execute(score.into()).await?;
                Ok(echoing(desk, answer, round, of, |_, records, round, of| {
                    listings::match_sheet(records, round, of)
                })
                .await)
            }
            Self::Ineligible { player, only_round } => {
                let (player, round) = (desk.player(&player)?.id.0, only_round.unwrap_or(0));
                desk.execute(Action::DeclareIneligible(DeclareIneligible { player, round }).into())
                    .await
            }
        }
    }
}

/// Adds to the receipt for one game of a match who had which colour, and the match's score.
pub(crate) async fn echoing_game(desk: &Desk, answer: Answer, game: &Game) -> Answer {
    let Some((round, (of, number))) =
        desk.records.round_of(game).zip(desk.records.team_match_of(game))
    else {
        return answer;
    };
    let lines = |_: &mut Receipt, records: &Records, round: &Round, of: &TeamMatch| {
        let board = records.boards_of(round, of).into_iter().find(|board| board.number == number);
        let board = board.map(|board| listings::line_from_white(records, of, &board));
        board.into_iter().chain([listings::score_line(records, round, of)]).collect()
    };
    echoing(desk, answer, round, of, lines).await
}

/// Adds to a receipt what `lines` says of a match as it now stands, so that a result from the wrong
/// side shows at once.
async fn echoing(
    desk: &Desk,
    mut answer: Answer,
    round: &Round,
    of: &TeamMatch,
    lines: impl Fn(&mut Receipt, &Records, &Round, &TeamMatch) -> Vec<String>,
) -> Answer {
    if let Answer::Done(receipt) = &mut answer
        && let Ok(watcher) = desk.session.watch_into::<Records>().await
        && let Some(round) = watcher.records().rounds.get(round.id)
        && let Some(of) = round.team_match(of.number)
    {
        let lines = lines(receipt, watcher.records(), round, of);
        receipt.notes.splice(..0, lines);
    }
    answer
}

/// The results that differ from those `before`, if any does.
fn results_in_words(
    records: &Records,
    round: &Round,
    of: &TeamMatch,
    before: &[BoardView],
) -> Option<String> {
    let change = |(now, before): (BoardView, &BoardView)| {
        let was = before.as_played().map(|result| format!(", was {result}")).unwrap_or_default();
        (now.as_played() != before.as_played())
            .then(|| format!("board {} {}{was}", now.number, notation(now.as_played())))
    };
    let changes: Vec<_> =
        records.boards_of(round, of).into_iter().zip(before).filter_map(change).collect();
    let (section, name, first) = (
        records.section_name(round.section),
        listings::match_name(records, of),
        records.team_name(of.teams[0]),
    );
    (!changes.is_empty()).then(|| {
        format!(
            "{section} round {} {name}, from the side of {first}: {}",
            round.number,
            changes.join("; ")
        )
    })
}

/// Whether each team of a match stayed away.
fn absentees(
    desk: &Desk,
    of: &TeamMatch,
    match_named: &str,
    absent: Option<&str>,
) -> Outcome<[bool; 2]> {
    let refusal = |cause: &str| {
        CommandError::input(format!("{}: {cause}", listings::match_name(&desk.records, of)))
    };
    let team = match absent.map(str::trim) {
        Some("both") => return Ok([true; 2]),
        Some("nobody") => return Ok([false; 2]),
        Some(typed) => desk.team(typed)?,
        None if match_named.trim().parse::<u32>().is_err() => desk.team(match_named)?,
        None => return Err(refusal("say who stayed away: a team's name, both or nobody")),
    };
    let side = of
        .side_of(team.id)
        .ok_or_else(|| refusal(&format!("{} does not play in it", team.name())))?;
    Ok([side == 0, side == 1])
}
