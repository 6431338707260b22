//! Which game a table plays.

use flagfall_proto::v1::{Assignment, Seat};
use flagfall_rules::{ByColor, TimeControl};

use crate::hands::{self, Mishap};
use crate::invented::Board;
use crate::script::{Script, Step};
use crate::{Settings, marathon, recorded, staged};

/// With mishaps, the players of the event's first two games sit at each other's tables.
const EXCHANGED: [u32; 2] = [1, 2];

/// The game whose players are at the table, which is what its board sees.
pub(crate) fn game_played(settings: &Settings, assignment: &Assignment) -> u32 {
    let Assignment { game, table, .. } = *assignment;
    let is_exchanged = settings.mishaps && EXCHANGED.contains(&game) && EXCHANGED.contains(&table);
    if is_exchanged { EXCHANGED.iter().sum::<u32>() - table } else { game }
}

/// What tells a game from the others. A match's later games get their ids as others finish, and their colours
/// by lot, so such a game goes by who has White: the two of a stage are then the same in either order.
fn key(game: u32, assignment: &Assignment) -> u64 {
    let Assignment { round, board, leg: leg @ 2.., white: Some(white), .. } = assignment else {
        return game.into();
    };
    let parts =
        [*round, *board, leg.div_ceil(2)].into_iter().chain(white.name.chars().map(u32::from));
    parts.fold(0, |key, part| fastrand::Rng::with_seed(key ^ u64::from(part)).u64(..))
}

pub(crate) fn steps(
    settings: &Settings,
    assignment: &Assignment,
) -> Option<Box<dyn Iterator<Item = Step> + Send>> {
    let control = TimeControl::from_pgn(&assignment.time_control).ok()?;
    let game = game_played(settings, assignment);
    let seed = fastrand::Rng::with_seed(settings.seed).u64(..)
        ^ fastrand::Rng::with_seed(!key(game, assignment)).u64(..);
    // Game ids follow the boards and the rounds.
    let place = game as usize - 1;
    let mut script = match settings.plies {
        Some(plies) => {
            let steps = marathon::steps(&assignment.start_position, &control, plies, seed);
            if !settings.sensor {
                return Some(Box::new(steps));
            }
            steps.collect()
        }
        None => script(settings, assignment, &control, place, seed),
    };
    if settings.sensor {
        script = hands::by_hand(&script, seed, Mishap::of_game(place).filter(|_| settings.mishaps));
    }
    Some(Box::new(script.0.into_iter()))
}

fn script(
    settings: &Settings,
    assignment: &Assignment,
    control: &TimeControl,
    place: usize,
    seed: u64,
) -> Script {
    let scene = settings.stage.get(place).map(|&kind| staged::scene(kind, control));
    if let Some(index) = place.checked_rem(settings.games.len()).filter(|_| scene.is_none()) {
        return recorded::script(&settings.games[index], control);
    }
    let rating = |seat: &Option<Seat>| seat.as_ref().map_or(0, |seat| seat.rating);
    let ratings = ByColor { white: rating(&assignment.white), black: rating(&assignment.black) };
    let board = scene.unwrap_or_else(|| {
        let mut board = Board::new(&assignment.start_position, control);
        board.start_clock();
        board
    });
    board.finish(seed, ratings)
}
