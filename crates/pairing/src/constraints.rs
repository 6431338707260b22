//! Pairing a round around the arbiter's own choices.

use crate::systems::SwissField;
use crate::words::who;
use crate::{
    BoardOrder, Bye, Entry, ForbiddenGroup, Pair, PairingError, PlayerIndex, RoundPairing, System,
    Tournament, colours, keizer, pair,
};

/// What the arbiter has settled for one Swiss round. Start from `default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints {
    /// Who must meet, even against the rules; [`review`](crate::review) tells. The colours are
    /// allocated by the system's rules, and in a Lim event by the Dutch ones.
    pub forced: Vec<(PlayerIndex, PlayerIndex)>,
    /// Who must not meet in this round.
    pub forbidden: Vec<(PlayerIndex, PlayerIndex)>,
    /// Who takes the pairing-allocated bye of an odd field.
    pub bye: Option<PlayerIndex>,
}

/// Like [`pair`], with the forced pairs and bye set aside first and everyone else paired as usual.
pub fn pair_with(
    tournament: &Tournament,
    round: usize,
    constraints: &Constraints,
) -> Result<RoundPairing, PairingError> {
    if *constraints == Constraints::default() || round == 0 {
        return pair(tournament, round);
    }
    if tournament.system.is_round_robin() || tournament.system.traits().eliminates {
        return Err(PairingError::UnsupportedSystem);
    }
    if tournament.system == System::Keizer {
        let rest = pair(&without_the_settled(tournament, round, constraints)?, round)?;
        return Ok(keizer::with_the_settled(tournament, round, rest, constraints));
    }
    let field = SwissField::of_system(tournament, round)?;
    let mut pairing = pair(&without_the_settled(tournament, round, constraints)?, round)?;
    if SwissField::serves(tournament.system) {
        // Those set aside keep their pairing numbers, on which others' first colours depend.
        pairing.pairs.iter_mut().for_each(|pair| *pair = field.recoloured(*pair));
    }
    let forced = constraints.forced.iter().map(|&(white, black)| Pair { white, black });
    pairing.pairs.extend(forced.map(|pair| field.recoloured(pair)));
    pairing.bye = pairing.bye.or(constraints.bye);
    pairing.sort_boards(tournament, round, BoardOrder::Fide);
    Ok(pairing)
}

/// A copy in which the players whose round is settled sit it out.
fn without_the_settled(
    tournament: &Tournament,
    round: usize,
    constraints: &Constraints,
) -> Result<Tournament, PairingError> {
    let mut rest = tournament.clone();
    rest.initial_colour = colours::initial_colour(tournament);
    for &(a, b) in &constraints.forbidden {
        rest.forbidden.push(ForbiddenGroup { rounds: round..=round, players: vec![a, b] });
    }
    for player in constraints.forced.iter().flat_map(|&(a, b)| [a, b]).chain(constraints.bye) {
        let record = rest.players.get_mut(player.0).ok_or(PairingError::UnknownPlayer(player))?;
        if record.sits_out(round) {
            let cause = match tournament[player].sits_out(round) {
                true => format!("sits out round {round}"),
                false => "is named twice among the forced pairs and the bye".to_owned(),
            };
            let message = format!("{} {cause}", who(tournament, player));
            return Err(PairingError::ImpossibleRequest(message));
        }
        record.rounds.truncate(round - 1);
        record.rounds.resize(round - 1, Entry::Bye(Bye::Zero));
        // A zero-point bye would say that the player is away, which Burstein's index reads.
        record.rounds.push(Entry::Bye(Bye::Half));
    }
    let left = rest.players.iter().filter(|player| !player.sits_out(round)).count();
    if constraints.bye.is_some() && left % 2 == 1 {
        let message = "the number of players is even, so there is no bye to give";
        return Err(PairingError::ImpossibleRequest(message.to_owned()));
    }
    Ok(rest)
}
