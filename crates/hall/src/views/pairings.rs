//! Why a round is paired as it is, and a round robin's schedule.

use std::collections::BTreeSet;

use flagfall_pairing::explain::{self, RoundExplanation};
use flagfall_pairing::{PairingError, PlayerIndex, RoundPairing, System, round_robin};
use flagfall_proto::v1::explain_pairing_request::Question;
use flagfall_proto::v1::{ExplainPairingRequest, Schedule, ScheduledRound};

use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

const DIFFERS: &str = "Note: the round differs from the pairing explained here, which is what the rules give \
    today. It was changed by hand, or results or players have changed since. The history says which.";

pub(crate) fn explain(
    state: &State,
    request: &ExplainPairingRequest,
) -> Result<Vec<String>, Refusal> {
    let (section, number) = (state.section(request.section)?, request.round);
    let is_next = number == state.rounds_published(section.id) + 1 && number > 1;
    let round = state
        .round(section.id, number)
        .map(Some)
        .or_else(|refusal| if is_next { Ok(None) } else { Err(refusal) })?;
    let crosstable = Crosstable::for_pairing(state, section, number);
    let (tournament, number) = (&crosstable.tournament, number as usize);
    let on_record =
        round.map(|round| crosstable.by_number(&state.records.pairings(round), round.left_over()));

    let explained = match tournament.system {
        System::Dutch => explain::round(tournament, number),
        _ => flagfall_pairing::pair(tournament, number).and(Err(PairingError::UnsupportedSystem)),
    };
    let explained = match explained {
        Err(PairingError::UnsupportedSystem) => {
            return Err(Refusal::not_now("only pairings by the Dutch system can be explained"));
        }
        other => other?,
    };
    let boards = on_record.as_ref().unwrap_or(&explained.pairing);
    let about = |player| explained.about(player).into_iter().map(String::from);
    let mut sentences: Vec<String> = match request.question {
        None => whole_round(&explained),
        Some(Question::WhyNot(pair)) => {
            let (first, second) = crosstable.members(state, &pair)?;
            let names =
                [pair.first, pair.second].map(|player| state.records.name(player)).join(" and ");
            match (meet(&explained.pairing, first, second), meet(boards, first, second)) {
                (true, false) => {
                    vec![format!("The rules pair {names}, but the round as it stands does not.")]
                }
                (false, true) => vec![format!(
                    "{names} do meet in the round as it stands, though not by the rules."
                )],
                _ => match explain::why_not(tournament, number, first, second) {
                    Err(PairingError::ImpossibleRequest(cause)) => vec![format!("{cause}.")],
                    answer => vec![answer?.sentence],
                },
            }
        }
        Some(Question::Player(player)) => match about(crosstable.member(state, player)?) {
            sentences if sentences.len() == 0 => {
                vec![format!("{} sits out round {number}.", state.records.name(player))]
            }
            sentences => sentences.collect(),
        },
        Some(Question::Board(board)) => {
            // A round that was paired again may skip a board's number.
            let place = match round.filter(|round| round.draft.is_none()) {
                Some(round) => {
                    let games = state.records.games_of(round).filter(|game| game.leg != 2);
                    games.map(|game| game.board).position(|number| number == board)
                }
                None => (board as usize).checked_sub(1),
            };
            let pair = place.and_then(|index| boards.pairs.get(index));
            let pair = pair
                .ok_or_else(|| Refusal::NotFound(format!("round {number} has no board {board}")))?;
            if meet(&explained.pairing, pair.white, pair.black) {
                // Both players' ways end in the same bracket and board, which are told once, last.
                let black: Vec<_> = about(pair.black).collect();
                let white = about(pair.white).filter(|sentence| !black.contains(sentence));
                white.chain(black.iter().cloned()).collect()
            } else {
                let colours = explain::board(tournament, number, pair.white, pair.black)?.sentence;
                vec![format!(
                    "The rules do not make the pair on board {board}. By their colour rules, {colours}"
                )]
            }
        }
    };
    let pairs = |pairing: &RoundPairing| {
        (pairing.pairs.iter().copied().collect::<BTreeSet<_>>(), pairing.bye)
    };
    if pairs(boards) != pairs(&explained.pairing) {
        sentences.insert(0, DIFFERS.into());
    }
    sentences.insert(0, format!("Round {number}"));
    Ok(sentences)
}

fn meet(pairing: &RoundPairing, a: PlayerIndex, b: PlayerIndex) -> bool {
    pairing.pairs.iter().any(|pair| [(a, b), (b, a)].contains(&(pair.white, pair.black)))
}

fn whole_round(explained: &RoundExplanation) -> Vec<String> {
    let brackets =
        explained.brackets.iter().flat_map(|bracket| bracket.sentences()).map(String::from);
    let boards = explained
        .boards
        .iter()
        .zip(1..)
        .map(|(board, number)| format!("Board {number}. {}", board.sentence));
    brackets.chain(boards).collect()
}

pub(crate) fn schedule(state: &State, section: u32) -> Result<Schedule, Refusal> {
    let section = state.section(section)?;
    let name = &section.settings().name;
    if !section.settings().system().is_round_robin() {
        return Err(Refusal::not_now(format!(
            "{name} is a Swiss, in which each round follows from the last"
        )));
    }
    if !section.start_list_drawn {
        return Err(Refusal::not_now(format!(
            "the schedule of {name} follows from its lots; draw them first"
        )));
    }
    let crosstable = Crosstable::new(state, section, 0);
    let rounds = round_robin::schedule(section.start_list.len(), crosstable.tournament.system).map(
        |round| {
            let (pairings, free) = crosstable.by_id(&round);
            ScheduledRound { pairings, free }
        },
    );
    Ok(Schedule { rounds: rounds.collect() })
}
