//! Why a knockout's round is paired as it is.

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::{PlayerId, Section, convert};
use flagfall_pairing::knockout::{Meeting, Seat};
use flagfall_proto::v1::ExplainPairingRequest;
use flagfall_proto::v1::explain_pairing_request::Question;
use flagfall_text::message;

const COLOURS: &str = "The first game's colours alternate down the bracket and from round to round, \
                       from the top seed's colour in round 1.";

pub(super) fn explain(
    state: &State,
    section: &Section,
    request: &ExplainPairingRequest,
) -> Result<Vec<String>, Refusal> {
    let (records, round) = (&state.records, request.round as usize);
    let tree = records.tree(section).ok_or_else(|| Refusal::failed("no bracket"))?;
    let (seeds, meetings) = (records.seeds(section), tree.by_board(round));
    let places = 2 * tree.rounds.get(round.wrapping_sub(1)).map_or(0, Vec::len);
    let who = |id| {
        let seed = seeds.iter().position(|&it| it == id).map_or(0, |index| index + 1);
        format!("{} (seed {seed})", records.name(id))
    };
    let why = |meeting: &Meeting<PlayerId>| {
        let (own, other) = (meeting.slot, places + 1 - meeting.slot);
        Some(match (meeting.players().map(|it| it.map(who)), meeting.winner) {
            (Some([a, b]), _) if own >= other => {
                format!("{a} and {b} lost the semi-finals, and play for third place.")
            }
            (Some([a, b]), _) => format!(
                "{a} holds place {own} of the {places} in the bracket, and so meets {b}, who holds place {other}."
            ),
            (None, winner) => format!(
                "{} goes on without playing, since the opposite place is empty.",
                who(winner.player()?)
            ),
        })
    };
    let about = |id: PlayerId| {
        let name = state.player(id)?.name();
        let own = meetings.iter().find(|it| it.sides.contains(&Seat::Player(id)));
        Ok::<_, Refusal>(
            own.and_then(why).unwrap_or_else(|| format!("{name} has no match in round {round}.")),
        )
    };
    let sentences = match request.question {
        None => meetings.iter().filter_map(why).collect(),
        Some(Question::Player(player)) => vec![about(PlayerId(player))?],
        Some(Question::WhyNot(pair)) => {
            convert::pair(&pair).into_iter().map(about).collect::<Result<_, _>>()?
        }
        Some(Question::Board(board)) => {
            let mut matches = meetings.iter().filter(|it| it.players().is_some());
            let own = matches.nth((board as usize).wrapping_sub(1)).and_then(why);
            vec![own.ok_or_else(|| {
                Refusal::not_found(message!("round {round} has no board {board}"))
            })?]
        }
        Some(Question::Team(_) | Question::WhyNotTeams(_)) => {
            return Err(super::explanations::no_teams());
        }
    };
    Ok([format!("Round {round}")].into_iter().chain(sentences).chain([COLOURS.into()]).collect())
}
