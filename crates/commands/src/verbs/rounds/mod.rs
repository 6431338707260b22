//! A round from its draft to its close.

pub(crate) mod drafts;
pub(crate) mod explanations;
pub(crate) mod schedule;
mod wishes;

use super::knockouts::{self, listings::Games};
use flagfall_model::Game;
use flagfall_model::{Pairing, PlayerId, Records, Round, Section, convert};
use flagfall_pairing::Bye;
use flagfall_proto::v1::PublishRound;
use flagfall_proto::v1::command::Action;
use flagfall_text::{Cell, Table};

use super::teams::listings;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::desk::reference;
use crate::{CommandError, Desk, Report};

verbs! {
    /// Take the next step: pair, publish, start, confirm the clear results, or close
    #[example("next")]
    #[facts(Kind::Change, Scope::Section)]
    Next,
    /// Show a round's pairings and results
    #[example("pairings --round 3")]
    #[facts(Kind::Report, Scope::Round)]
    Pairings {
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
        /// In a match or a double round, only this game of each board
        #[arg(long, value_name = "N")]
        game: Option<u32>,
        /// In a knockout, every game of each match, and not only the one in turn
        #[arg(long, conflicts_with = "game")]
        all_games: bool,
    },
    /// Show the draft to players, boards and the public
    #[example("publish --start")]
    #[facts(Kind::Change, Scope::Round)]
    Publish {
        /// Also start the round
        #[arg(long)]
        start: bool,
        /// Publish although something has changed since it was paired
        #[arg(long)]
        even_if_stale: bool,
    },
    /// Turn the latest published round, with nothing played, back into a draft
    #[example("retract --reason 'late entry'")]
    #[facts(Kind::AsksFirst, Scope::Round)]
    Retract,
    /// Start the round
    #[example("start")]
    #[facts(Kind::Change, Scope::Round)]
    Start {
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Close a round that has all its results, to all but the chief
    #[example("close")]
    #[facts(Kind::Change, Scope::Round)]
    Close {
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::Next => next(desk)?,
            Self::Pairings { round, game, all_games } => {
                let games = game
                    .map_or(if all_games { Games::All } else { Games::InTurn }, Games::Numbered);
                return Ok(pairings(desk, desk.round(round)?, games)?.into());
            }
            Self::Publish { start, even_if_stale } => {
                let round = desk.round(None)?;
                Action::PublishRound(PublishRound {
                    section: round.section.0,
                    round: round.number,
                    even_if_stale,
                    start,
                })
            }
            Self::Retract => Action::RetractRound(reference(desk.published_round(None)?)),
            Self::Start { round } => Action::StartRound(reference(desk.published_round(round)?)),
            Self::Close { round } => Action::CloseRound(reference(desk.published_round(round)?)),
        };
        desk.execute(action).await
    }
}

fn next(desk: &Desk) -> Outcome<Action> {
    let (records, section) = (&desk.records, desk.section()?);
    let nothing_to_do =
        || CommandError::NotNow(format!("{}: {}", section.name(), records.next_step(section)));
    records.next_action(section).ok_or_else(nothing_to_do)
}

pub(super) fn result_cell(game: &Game) -> Cell {
    match (game.result(), game.correction()) {
        (None, _) if game.is_postponed() => Cell::code("postponed"),
        (None, _) => Cell::Empty,
        (Some(result), None) => Cell::code(result),
        (Some(result), Some(rated)) => Cell::code(format!("{result} (rated {})", rated.result)),
    }
}

fn pairings(desk: &Desk, round: &Round, games: Games) -> Outcome<Report> {
    let (records, section) = (&desk.records, desk.section()?);
    if section.has_teams() {
        return Ok(listings::matches(records, section, round));
    }
    if section.traits().eliminates && round.is_published() {
        let bids = records.awaiting_bids(section).filter(|(it, _)| it.id == round.id);
        let bids = bids.map(|(_, of)| format!("Board {} waits for its Armageddon bids.", of.board));
        let table = knockouts::listings::round(desk, round, games);
        return Ok(pairing_report(records, section, round, table).with_notes(bids));
    }
    let is_listed = |game: &&Game| match games {
        Games::Numbered(number) => game.leg.unwrap_or(1) == number,
        Games::InTurn | Games::All => true,
    };
    let published = records.games_of(round).filter(is_listed).map(|game| {
        let state = result_cell(game);
        (game.board, Pairing { white: game.white, black: game.black, table: game.table }, state)
    });
    let drafted = round.draft().into_iter().flat_map(|draft| draft.pairings.iter().zip(1..));
    let boards = published.chain(drafted.map(|(&pairing, board)| (board, pairing, Cell::Empty)));
    let numbers: std::collections::HashMap<PlayerId, u32> =
        section.start_list.iter().copied().zip(1..).collect();
    let seat =
        |id: PlayerId| [Cell::optional_number(numbers.get(&id)), Cell::text(records.name(id))];

    let mut table =
        Table::new(["board", "table", "white_start", "white", "result", "black_start", "black"]);
    for (board, pairing, result) in boards {
        let place = [Cell::number(board), Cell::optional_number(pairing.table)];
        table.push(
            place.into_iter().chain(seat(pairing.white)).chain([result]).chain(seat(pairing.black)),
        );
    }
    if let Some(bye) = round.bye() {
        let word = if section.traits().left_over == Bye::Zero { "free" } else { "bye" };
        let rest = [Cell::code(word), Cell::Empty, Cell::Empty];
        table.push([Cell::Empty, Cell::Empty].into_iter().chain(seat(bye)).chain(rest));
    }
    Ok(pairing_report(records, section, round, table))
}

/// A round's boards or matches, with what an arbiter should know of its pairing.
pub(crate) fn pairing_report(
    records: &Records,
    section: &Section,
    round: &Round,
    table: Table,
) -> Report {
    let mut report = Report::table(
        format!(
            "{} round {} ({})",
            section.name(),
            round.number,
            convert::round_stage(&round.stage)
        ),
        table,
    );
    if round.amendments > 0 {
        report.notes.push(format!("This is revision {} of the pairing.", round.amendments + 1));
    }
    if let Some(play) = round.play().filter(|play| !play.to_tell.is_empty()) {
        let names: Vec<_> = play.to_tell.iter().map(|&id| records.name(id)).collect();
        report.notes.push(format!("It changed for: {}.", names.join("; ")));
    }
    if let Some(draft) = round.draft() {
        let stale = if section.has_outdated(draft) { ", and out of date: pair again" } else { "" };
        report.notes.push(format!("This is a draft{stale}."));
        report.notes.extend(draft.warnings.iter().map(|warning| format!("Warning: {warning}")));
    }
    report
}
