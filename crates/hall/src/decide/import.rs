//! Taking over a section that was begun in another program.

use std::collections::HashSet;

use flagfall_proto::v1::results_change::Change::SectionImported as Imported;
use flagfall_proto::v1::{
    ByeKind, Entrant, Game, GameResult, ImportSection, ImportedPlayer, ImportedRound, Pairing,
    Player, Reckoning, ResultRules, Round, RoundStage, Section, SectionImported, SectionSettings,
};

use super::corrections::adjustments;
use super::{Context, Decision, checks, player_records, players, result_rules, rounds, sections};
use crate::state::State;
use crate::{Refusal, limits};

pub(super) fn import(context: &Context, import: &ImportSection) -> Decision {
    let first_id = context.state.last_ids.player + 1;
    let start_list: Vec<u32> = (first_id..).take(import.players.len()).collect();
    let state = entered(context, import, &start_list)?;
    let section = state.section(state.last_ids.section)?;
    let tie_break_edition = import.tie_break_edition;
    let rules = result_rules::checked(&ResultRules { tie_break_edition, ..Default::default() })?;
    let has_begun = !import.rounds.is_empty();
    let section = Section {
        start_list,
        start_list_drawn: has_begun && section.settings().system().is_round_robin(),
        reckoning: Some(Reckoning {
            rules: Some(rules).filter(|it| *it != ResultRules::default()),
            imported: has_begun,
            time_control_assumed: import.time_control_assumed,
            ..Default::default()
        }),
        ..section.clone()
    };
    let planned = section.planned_rounds().min(limits::ROUNDS);
    checks::at_most("the number of rounds played", import.rounds.len(), planned as usize)?;
    let players = section.start_list.iter().zip(&import.players);
    let players = players.map(|(&id, given)| player(state.player(id)?, given, planned));
    let mut imported =
        SectionImported { players: players.collect::<Result<_, _>>()?, ..Default::default() };
    for (round, number) in import.rounds.iter().zip(1..) {
        add_round(&state, &section, round, number, &mut imported)?;
    }
    imported.section = Some(section);
    Ok(vec![Imported(imported).into()])
}

/// The hall with the section and its players in it, after the checks that typing them in meets.
fn entered(context: &Context, import: &ImportSection, ids: &[u32]) -> Result<State, Refusal> {
    let mut settings = import.settings.clone().unwrap_or_default();
    // These name players, who must be entered first.
    let bare =
        SectionSettings { virtual_points: Vec::new(), forbidden: Vec::new(), ..settings.clone() };
    let state = context.state.after(&sections::add(context, &bare)?);
    let section = state.last_ids.section;
    let entrant = |player: &ImportedPlayer| Entrant { section, details: player.details.clone() };
    let entrants: Vec<_> = import.players.iter().map(entrant).collect();
    let state = state.after(&players::enter(&Context { state: &state, ..*context }, &entrants)?);

    let accelerated = settings.virtual_points.iter_mut().flat_map(|line| &mut line.players);
    for place in accelerated.chain(settings.forbidden.iter_mut().flat_map(|g| &mut g.players)) {
        *place = id(ids, *place)?;
    }
    let change = flagfall_proto::v1::ChangeSection { section, settings: Some(settings) };
    let command = flagfall_proto::v1::Command { seen_revision: u64::MAX, ..Default::default() };
    let context = Context { state: &state, command: &command, ..*context };
    Ok(state.after(&sections::change(&context, &change)?))
}

fn id(ids: &[u32], place: u32) -> Result<u32, Refusal> {
    let id = (place as usize).checked_sub(1).and_then(|index| ids.get(index));
    id.copied().ok_or_else(|| {
        Refusal::invalid(format!("there is no player {place}: the players are 1 to {}", ids.len()))
    })
}

fn player(entered: &Player, given: &ImportedPlayer, rounds: u32) -> Result<Player, Refusal> {
    for (round, &kind) in &given.byes {
        let kind: ByeKind = checks::known("a kind of bye", kind)?;
        if kind == ByeKind::Unspecified || !(1..=rounds).contains(round) {
            let name = &entered.details().name;
            return Err(Refusal::invalid(format!("{name} cannot have that bye in round {round}")));
        }
    }
    let record = Some(player_records::checked(given.record.as_ref())?);
    for (&round, &points) in &given.adjustments {
        adjustments::check(points, round, rounds)?;
    }
    let (byes, adjustments) = (given.byes.clone(), given.adjustments.clone());
    Ok(Player { record, byes, adjustments, withdrawn: given.withdrawn, ..entered.clone() })
}

fn add_round(
    state: &State,
    section: &Section,
    given: &ImportedRound,
    number: u32,
    imported: &mut SectionImported,
) -> Result<(), Refusal> {
    let mut paired = HashSet::new();
    let mut take = |place| match id(&section.start_list, place)? {
        id if paired.insert(id) => Ok(id),
        _ => Err(Refusal::invalid(format!("player {place} is paired twice in round {number}"))),
    };
    let bye = if given.bye == 0 { 0 } else { take(given.bye)? };
    let legs = if section.settings().double_rounds { &[1, 2][..] } else { &[0] };
    let mut pairings = Vec::new();
    for board in given.games.chunks(legs.len()) {
        let (first, last) = (board[0], board[board.len() - 1]);
        let is_swapped = first.leg == 0 || (first.white, first.black) == (last.black, last.white);
        if !is_swapped || !board.iter().map(|game| &game.leg).eq(legs) {
            return Err(Refusal::invalid(format!(
                "round {number}: only in a double round does each board have games 1 and 2, with colours swapped"
            )));
        }
        pairings.push(Pairing { white: take(first.white)?, black: take(first.black)?, table: 0 });
    }
    state.seat(section, &mut pairings);
    let first = imported.games.len();
    let last_id = state.last_ids.game + first as u32;
    let games = rounds::games(section, number, last_id, pairings.into_iter().zip(1..));
    for (game, given) in games.into_iter().zip(&given.games) {
        let result: GameResult = checks::known("a result", given.result)?;
        let unrated = given.unrated && result.is_played();
        imported.games.push(Game { result: result.into(), unrated, ..game });
    }
    let games = &imported.games[first..];
    let is_over = games.iter().all(Game::is_finished);
    imported.rounds.push(Round {
        id: state.last_ids.round + number,
        section: section.id,
        number,
        stage: if is_over { RoundStage::Closed } else { RoundStage::Started }.into(),
        games: games.iter().map(|game| game.id).collect(),
        bye,
        date: checks::date(&format!("the date of round {number}"), &given.date)?,
        ..Default::default()
    });
    Ok(())
}
