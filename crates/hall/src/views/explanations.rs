//! Why a round is paired as it is.

use std::collections::BTreeSet;

use flagfall_event::Refusal;
use flagfall_event::crosstable::Crosstable;
use flagfall_event::state::State;
use flagfall_model::{Pairing, PlayerId, Round, convert};
use flagfall_pairing::explain::{self, RoundExplanation};
use flagfall_pairing::{Pair, PairingError, PlayerIndex, RoundPairing, System, keizer};
use flagfall_proto::v1::ExplainPairingRequest;
use flagfall_proto::v1::explain_pairing_request::Question;
use flagfall_text::message;

pub(super) const DIFFERS: &str = "Note: the round differs from the rules' pairing, which is the one explained here. \
    It was changed by hand, or is a draft that has gone stale. The history says which.";

/// `then` is the event [as the round was paired](super::as_paired::state).
pub(crate) fn explain(
    now: &State,
    then: &State,
    request: &ExplainPairingRequest,
) -> Result<Vec<String>, Refusal> {
    let (section, number) = (now.section(request.section)?.id, request.round);
    let is_next = number == now.rounds_published(section) + 1 && number > 1;
    let round = if is_next {
        now.records.round(section, number)
    } else {
        Some(now.round(section, number)?)
    };
    if now.section(section)?.has_teams() {
        return super::team_explanations::explain(now, then, round, request);
    }
    if now.section(section)?.traits().eliminates {
        return super::knockout_explanations::explain(now, now.section(section)?, request);
    }
    let crosstable = Crosstable::for_pairing(then, then.section(section)?, number);
    let explained = by_the_rules(&crosstable, number as usize)?;
    let (by_rule, bye_by_rule) = crosstable.by_id(explained.pairing());
    let boards = round.map_or_else(|| by_rule.clone(), |round| now.records.pairings(round));
    let subject = Subject { now, number, crosstable: &crosstable, explained, by_rule, boards };

    let mut sentences = match request.question {
        None => subject.explained.whole_round(),
        Some(Question::WhyNot(pair)) => subject.why_not(convert::pair(&pair))?,
        Some(Question::Player(player)) => subject.player(PlayerId(player))?,
        Some(Question::Board(board)) => subject.board(round, board)?,
        Some(Question::Team(_) | Question::WhyNotTeams(_)) => return Err(no_teams()),
    };
    let pairs = |boards: &[Pairing]| -> BTreeSet<_> {
        boards.iter().map(|it| (it.white, it.black)).collect()
    };
    let is_as_ruled = pairs(&subject.boards) == pairs(&subject.by_rule)
        && round.is_none_or(|round| round.bye() == bye_by_rule);
    if !is_as_ruled {
        sentences.insert(0, DIFFERS.into());
    }
    sentences.insert(0, format!("Round {number}"));
    Ok(sentences)
}

pub(super) fn no_teams() -> Refusal {
    Refusal::invalid("this section has no teams; ask about a player or a board")
}

fn by_the_rules<'a>(crosstable: &'a Crosstable, round: usize) -> Result<Reasons<'a>, Refusal> {
    let tournament = &crosstable.tournament;
    let explained = match tournament.system {
        System::Keizer => keizer::explain(tournament, round).map(Reasons::Keizer),
        system if explain::covers(system) => explain::round(tournament, round).map(Reasons::Swiss),
        _ => flagfall_pairing::pair(tournament, round).and(Err(PairingError::UnsupportedSystem)),
    };
    explained.map_err(|error| match error {
        PairingError::UnsupportedSystem => Refusal::not_now(
            "only pairings by the Dutch, Dubov, Burstein and Keizer systems can be explained",
        ),
        other => other.into(),
    })
}

enum Reasons<'a> {
    Swiss(RoundExplanation),
    Keizer(keizer::Explanation<'a>),
}

impl Reasons<'_> {
    fn pairing(&self) -> &RoundPairing {
        match self {
            Self::Swiss(explained) => &explained.pairing,
            Self::Keizer(explained) => &explained.pairing,
        }
    }

    fn about(&self, player: PlayerIndex) -> Vec<String> {
        match self {
            Self::Swiss(explained) => {
                explained.about(player).into_iter().map(String::from).collect()
            }
            Self::Keizer(explained) => explained.about(player),
        }
    }

    fn whole_round(&self) -> Vec<String> {
        let explained = match self {
            Self::Swiss(explained) => explained,
            Self::Keizer(explained) => return explained.sentences(),
        };
        let brackets =
            explained.brackets.iter().flat_map(|bracket| bracket.sentences()).map(String::from);
        let boards = explained
            .boards
            .iter()
            .zip(1..)
            .map(|(board, number)| format!("Board {number}. {}", board.sentence));
        brackets.chain(boards).collect()
    }
}

/// A round as the rules paired it, and as it stands.
struct Subject<'a> {
    now: &'a State,
    number: u32,
    crosstable: &'a Crosstable<'a>,
    explained: Reasons<'a>,
    by_rule: Vec<Pairing>,
    boards: Vec<Pairing>,
}

impl Subject<'_> {
    /// `None` for someone who came to the section after the round was paired.
    fn index(&self, player: PlayerId) -> Result<Option<PlayerIndex>, Refusal> {
        if self.now.player(player)?.section == self.crosstable.section.id {
            return Ok(self.crosstable.index(player));
        }
        self.crosstable.member(self.now, player).map(Some)
    }

    fn came_later(&self, players: &[PlayerId]) -> Vec<String> {
        let late = players.iter().filter(|&&id| self.crosstable.index(id).is_none());
        let name = |&id| self.now.records.name(id);
        late.map(|id| format!("{} was entered after round {} was paired.", name(id), self.number))
            .collect()
    }

    fn why_not(&self, ids: [PlayerId; 2]) -> Result<Vec<String>, Refusal> {
        if self.index(ids[0])?.and(self.index(ids[1])?).is_none() {
            return Ok(self.came_later(&ids));
        }
        let (first, second) = self.crosstable.members(self.now, ids)?;
        let names = ids.map(|player| self.now.records.name(player)).join(" and ");
        Ok(vec![match (meet(&self.by_rule, ids), meet(&self.boards, ids)) {
            (true, false) => {
                format!("The rules pair {names}, but the round as it stands does not.")
            }
            (false, true) => {
                format!("{names} do meet in the round as it stands, though not by the rules.")
            }
            _ => match &self.explained {
                Reasons::Keizer(explained) => explained.why_not(first, second),
                Reasons::Swiss(_) => match explain::why_not(
                    &self.crosstable.tournament,
                    self.number as usize,
                    first,
                    second,
                ) {
                    Err(PairingError::ImpossibleRequest(cause)) => format!("{cause}."),
                    answer => answer?.sentence,
                },
            },
        }])
    }

    fn player(&self, player: PlayerId) -> Result<Vec<String>, Refusal> {
        let Some(index) = self.index(player)? else { return Ok(self.came_later(&[player])) };
        let (name, number) = (self.now.records.name(player), self.number);
        Ok(match self.explained.about(index) {
            sentences if !sentences.is_empty() => sentences,
            _ if self.boards.iter().any(|it| [it.white, it.black].contains(&player)) => {
                vec![format!("{name} was seated after round {number} was paired.")]
            }
            _ => vec![format!("{name} sits out round {number}.")],
        })
    }

    fn board(&self, round: Option<&Round>, board: u32) -> Result<Vec<String>, Refusal> {
        // A round that was paired again may skip a board's number.
        let place = match round.filter(|round| round.is_published()) {
            Some(round) => round.matches().iter().position(|it| it.board == board),
            None => (board as usize).checked_sub(1),
        };
        let missing = || Refusal::not_found(message!("round {} has no board {board}", self.number));
        let pairing = place.and_then(|index| self.boards.get(index)).ok_or_else(missing)?;
        let ids = [pairing.white, pairing.black];
        let [Some(white), Some(black)] = ids.map(|id| self.crosstable.index(id)) else {
            return Ok(self.came_later(&ids));
        };
        if meet(&self.by_rule, ids) {
            // Both players' ways end in the same bracket and board, which are told once, last.
            let (mut sentences, of_black) =
                (self.explained.about(white), self.explained.about(black));
            sentences.retain(|sentence| !of_black.contains(sentence));
            return Ok([sentences, of_black].concat());
        }
        self.pair_by_hand(board, Pair { white, black })
    }

    fn pair_by_hand(&self, board: u32, pair: Pair) -> Result<Vec<String>, Refusal> {
        let (tournament, number) = (&self.crosstable.tournament, self.number as usize);
        let fact = format!("The rules do not make the pair on board {board}.");
        Ok(vec![match explain::board(tournament, number, pair.white, pair.black) {
            // One of them sat out the round when it was paired, or it is no Swiss.
            Err(PairingError::ImpossibleRequest(_) | PairingError::UnsupportedSystem) => fact,
            colours => format!("{fact} By their colour rules, {}", colours?.sentence),
        }])
    }
}

fn meet(boards: &[Pairing], [a, b]: [PlayerId; 2]) -> bool {
    boards.iter().any(|board| [(a, b), (b, a)].contains(&(board.white, board.black)))
}
