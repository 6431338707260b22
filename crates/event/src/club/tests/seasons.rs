use std::collections::HashMap;

use flagfall_model::Step;
use flagfall_proto::v1::{AbsenceKind, GameResult, PairingSystem};

use super::{absent, club};
use crate::testing::actions::*;
use crate::testing::{Event, OPEN};

/// Plays 30 weeks, in which each member comes with this chance. Gives the number of games, and of
/// rematches that came too soon.
fn play(event: &mut Event, seed: u64, percent: u8, has_turnover: bool) -> (usize, usize) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut last_met, mut games, mut too_soon) = (HashMap::new(), 0, 0);
    for week in 1..=30 {
        if has_turnover && week % 5 == 0 {
            event.done(enter(&format!("Newcomer {week}"), rng.u32(2200..2550)));
            event.done(withdraw(week / 2));
        }
        let members = event.state().records.players.iter().filter(|it| !it.withdrawn);
        let members: Vec<_> = members.map(|it| it.id.0).collect();
        let (present, away): (Vec<_>, Vec<_>) =
            members.iter().partition(|_| rng.u8(..100) < percent);
        event.all(away.first().map(|&id| absent(id, week, AbsenceKind::Notice)));
        event.start_evening(&present);
        assert_eq!(event.in_the_round(), present, "week {week}");
        for (white, black) in event.boards() {
            let met = last_met.insert((white.min(black), white.max(black)), week);
            too_soon += usize::from(met.is_some_and(|met| week - met <= 6));
        }
        let open: Vec<_> = event.state().records.unfinished_games(OPEN).map(|it| it.id.0).collect();
        games += open.len();
        for game in open {
            let outcome = match rng.u8(..20) {
                0 => GameResult::WhiteWinsByForfeit,
                1..6 => GameResult::Draw,
                6..13 => GameResult::WhiteWins,
                _ => GameResult::BlackWins,
            };
            // A forfeit is no meeting.
            if outcome == GameResult::WhiteWinsByForfeit {
                let [white, black] = event.state().game(game).unwrap().players().map(u32::from);
                last_met.remove(&(white.min(black), white.max(black)));
            }
            event.done(result(game, outcome));
        }
        event.next_week();
    }
    event.done(close(30));
    assert_eq!(event.next_step(), Step::Finished);
    (games, too_soon)
}

#[test]
fn a_season_of_25_members_plays_to_the_end_as_a_swiss_and_as_keizer() {
    for (system, seed) in [(PairingSystem::Dutch, 1), (PairingSystem::Keizer, 2)] {
        let mut event = Event::new(club(system), 25);
        let (games, too_soon) = play(&mut event, seed, 65, true);
        assert!(games > 200 && too_soon == 0, "{system}: {games} games, {too_soon} too soon");
        let before = event.everything();
        event.replay();
        assert_eq!(event.everything(), before);
    }
}

#[test]
fn a_weekly_swiss_of_twelve_passes_week_16() {
    let everybody = play(&mut Event::new(club(PairingSystem::Dutch), 12), 3, 100, false);
    assert_eq!(everybody, (180, 0));
    let (games, _) = play(&mut Event::new(club(PairingSystem::Dutch), 12), 4, 60, false);
    assert!(games > 80, "{games}");
}
