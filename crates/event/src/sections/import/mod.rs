//! Taking over a section that was begun in another program.

mod salvage;

use std::collections::HashSet;

use flagfall_proto::v1::broadcast_action::Action::HidePlayer as Hide;
use flagfall_proto::v1::results_change::Change::SectionImported as Imported;
use flagfall_proto::v1::{
    ByeKind, Entrant, Game, GameResult, HidePlayer, ImportSection, ImportedGame, ImportedPlayer,
    ImportedRound, Pairing, Player, PlayerDetails, Reckoning, ResultRules, Round, RoundStage,
    Section, SectionImported, SectionSettings,
};

use self::salvage::Salvage;
use super::{result_rules, settings};
use crate::context::{Context, Decision};
use crate::entries::{player_records, players};
use crate::results::adjustments;
use crate::rounds::stages;
use crate::state::State;
use crate::{Refusal, checks, limits};

pub fn import(context: &Context, import: &ImportSection) -> Decision {
    let mut salvage = Salvage::default();
    let event = salvage.event(context, import.event.as_ref())?;
    let import = &salvage.section(import, &context.prepared.today);
    let first_id = context.state.last_ids.player + 1;
    let start_list: Vec<u32> = (first_id..).take(import.players.len()).collect();
    let state = entered(context, import, &start_list)?;
    let section = state.section(state.last_ids.section)?;
    let mut rules = import.rules.clone().unwrap_or_default();
    if import.tie_break_edition != 0 {
        rules.tie_break_edition = import.tie_break_edition;
    }
    let rules = result_rules::checked(&rules, &ResultRules::default())?;
    let has_begun = !import.rounds.is_empty();
    let mut settings = section.settings().clone();
    if lacks_time_control(import) {
        settings.time_control.clear();
    }
    let is_accelerated = settings.baku && has_begun;
    let section = Section {
        // The file's numbers are the lots that were drawn.
        start_list_drawn: settings.system().is_round_robin(),
        last_accelerated: if is_accelerated {
            id(&start_list, import.last_accelerated)?
        } else {
            0
        },
        reckoning: Some(Reckoning {
            rules: Some(rules).filter(|it| *it != ResultRules::default()),
            play_off: order(&start_list, &import.play_off)?,
            lots: order(&start_list, &import.lots)?,
            imported: has_begun,
            time_control_assumed: import.time_control_assumed && !lacks_time_control(import),
        }),
        settings: Some(settings),
        start_list,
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
    let hidden = section.start_list.iter().zip(&import.players).filter(|(_, given)| given.hidden);
    let hidden: Vec<_> =
        hidden.map(|(&player, _)| Hide(HidePlayer { player, hidden: true }).into()).collect();
    imported.section = Some(section);
    Ok([Imported(imported).into()]
        .into_iter()
        .chain(hidden)
        .chain(event)
        .chain(salvage.notes())
        .collect())
}

fn lacks_time_control(import: &ImportSection) -> bool {
    import.settings.as_ref().is_none_or(|settings| settings.time_control.trim().is_empty())
}

/// The hall with the section and its players in it, after the checks that typing them in meets.
fn entered(context: &Context, import: &ImportSection, ids: &[u32]) -> Result<State, Refusal> {
    let mut settings = import.settings.clone().unwrap_or_default();
    if lacks_time_control(import) {
        // A section that is typed in needs one. This one is dropped after the checks.
        settings.time_control = "1".into();
    }
    // These name players, who must be entered first.
    let bare =
        SectionSettings { virtual_points: Vec::new(), forbidden: Vec::new(), ..settings.clone() };
    let state = context.state.after(&settings::add(context, &bare)?);
    let section = state.last_ids.section;
    // Two lines of a file are two players, however alike: a club of their own gets them past the
    // check against entering someone twice.
    let entrant = |(player, id): (&ImportedPlayer, &u32)| {
        let details = player.details.clone().unwrap_or_default();
        Entrant { section, details: Some(PlayerDetails { club: id.to_string(), ..details }) }
    };
    let entrants: Vec<_> = import.players.iter().zip(ids).map(entrant).collect();
    let state = state.after(&players::enter(&Context { state: &state, ..*context }, &entrants)?);

    let accelerated = settings.virtual_points.iter_mut().flat_map(|line| &mut line.players);
    for place in accelerated.chain(settings.forbidden.iter_mut().flat_map(|g| &mut g.players)) {
        *place = id(ids, *place)?;
    }
    let change = flagfall_proto::v1::ChangeSection { section, settings: Some(settings) };
    let command = flagfall_proto::v1::Command { seen_revision: u64::MAX, ..Default::default() };
    let context = Context { state: &state, command: &command, ..*context };
    Ok(state.after(&settings::change(&context, &change)?))
}

fn id(ids: &[u32], place: u32) -> Result<u32, Refusal> {
    let id = (place as usize).checked_sub(1).and_then(|index| ids.get(index));
    id.copied().ok_or_else(|| {
        Refusal::invalid(format!("there is no player {place}: the players are 1 to {}", ids.len()))
    })
}

/// The ids of the players in a play-off's or a draw's order.
fn order(ids: &[u32], places: &[u32]) -> Result<Vec<u32>, Refusal> {
    let mut named = HashSet::new();
    let once = |&place: &u32| match id(ids, place)? {
        id if named.insert(id) => Ok(id),
        _ => Err(Refusal::invalid(format!("player {place} has two places in a play-off or draw"))),
    };
    places.iter().map(once).collect()
}

fn player(entered: &Player, given: &ImportedPlayer, rounds: u32) -> Result<Player, Refusal> {
    for (round, &kind) in given.byes.iter().chain(&given.lapsed_byes) {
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
    let club = given.details.as_ref().map_or("", |details| &details.club);
    let club = checks::optional_name("the club", club)?;
    let details = Some(PlayerDetails { club, ..entered.details().clone() });
    let (withdrawn, lapsed_byes) = (given.withdrawn, given.lapsed_byes.clone());
    Ok(Player { details, record, byes, adjustments, withdrawn, lapsed_byes, ..entered.clone() })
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
        let (first, last) = (&board[0], &board[board.len() - 1]);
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
    let games = stages::games(section, number, last_id, pairings.into_iter().zip(1..));
    for (game, given) in games.into_iter().zip(&given.games) {
        imported.games.push(played(game, given)?);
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

fn played(game: Game, given: &ImportedGame) -> Result<Game, Refusal> {
    let result: GameResult = checks::known("a result", given.result)?;
    let is_over = result != GameResult::Unspecified;
    let corrected: GameResult = checks::known("a result", given.rating_result)?;
    let corrected = if is_over { corrected } else { GameResult::Unspecified };
    let postponed = given.postponed && !is_over;
    Ok(Game {
        result: result.into(),
        unrated: given.unrated && result.is_played(),
        rating_result: corrected.into(),
        rating_unrated: given.rating_unrated && corrected.is_played(),
        postponed,
        table: if postponed { 0 } else { game.table },
        date: checks::date("the day of a game", &given.date)?,
        ..game
    })
}
