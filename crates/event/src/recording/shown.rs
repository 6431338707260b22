//! What arbiters are shown of a game's reading.

use flagfall_model::convert;
use flagfall_proto::v1::{Clocks, GameResult, Presses, Proposal, Reading};
use flagfall_rules::Game;

pub(crate) fn show(game: &Game, reading: &mut Reading) {
    let signalled = Some(reading.signalled()).filter(|&result| result != GameResult::Unspecified);
    let running = game.running().filter(|_| signalled.is_none());
    reading.fen = game.fen();
    reading.plies = game.ply_count() as u32;
    let was_set = game.set_positions().last().is_some_and(|&(at, _)| at == game.ply_count());
    reading.last_ply = game.last_ply().filter(|_| !was_set).map(convert::ply);
    // A flag comes with no reading, and the one before it is from the player's last move.
    let mut left = game.clocks().map(|left| left.map(convert::ms));
    if let Some(flagfall_rules::EndingKind::Flag(loser)) = game.ending().map(|ending| ending.kind) {
        left[loser] = Some(0);
    }
    reading.clocks = Some(Clocks {
        white_ms: left.white,
        black_ms: left.black,
        running: running.map(convert::side).unwrap_or_default().into(),
    });
    reading.presses =
        game.presses().map(|it| Presses { white: it.white, black: it.black }).or(reading.presses);
    reading.repetitions = game.repetitions() as u32;
    reading.halfmove_clock = game.halfmove_clock();
    (reading.paused, reading.adjourned) = (game.is_paused(), game.is_adjourned());
    reading.draw_offer = game.draw_offer().map(convert::side).unwrap_or_default().into();
    reading.proposal = match (game.ending(), signalled) {
        (Some(ending), Some(result)) if is_settled_by_the_players(game, result) => Some(Proposal {
            result: result.into(),
            reason: format!("{ending}, and both players confirm the result"),
            ..Default::default()
        }),
        (Some(ending), _) => Some(Proposal {
            result: ending.award().map(convert::result).unwrap_or_default().into(),
            reason: ending.to_string(),
            article: ending.article().into(),
            evidence: game.assess(&flagfall_rules::Situation::Ending).evidence,
        }),
        (None, Some(result)) => Some(Proposal {
            result: result.into(),
            reason: match game.presses() {
                Some(_) => "confirmed by both players on the clock",
                None => "signalled on the board",
            }
            .into(),
            ..Default::default()
        }),
        (None, None) => None,
    };
}

/// After a flag in a position that no board has shown, the players know which of the two results of
/// 6.9 it is.
pub(crate) fn is_settled_by_the_players(game: &Game, signalled: GameResult) -> bool {
    let unscored =
        game.ending().filter(|ending| ending.award().is_none() && game.is_position_unknown());
    let Some(flagfall_rules::EndingKind::Flag(loser)) = unscored.map(|ending| ending.kind) else {
        return false;
    };
    [GameResult::Draw, loser.fold_wb(GameResult::BlackWins, GameResult::WhiteWins)]
        .contains(&signalled)
}
