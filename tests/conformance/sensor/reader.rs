//! The reader by itself, which is quick enough for ten seeds in every run.

use std::collections::BTreeMap;
use std::thread;

use flagfall_rules::Position;
use flagfall_rules::sensor::Reader;

use super::*;

/// Chess960 castling has games of its own, and the other two cannot do without the arbiter.
const NOT_AMONG_THEM: [u8; 3] = [8, 22, 35];

#[derive(Default)]
struct Figures {
    tally: Tally,
    plies: usize,
    noisy_plies: usize,
    /// Plies whose time was read, and those among them with another time than the record's.
    timed: [usize; 2],
    situations: BTreeMap<u8, usize>,
}

impl Figures {
    fn of(games: &[pgn::Game], seeds: Range<u64>) -> Self {
        let figures = std::sync::Mutex::new(Self::default());
        thread::scope(|scope| {
            for (seed, figures) in seeds.map(|seed| (seed, &figures)) {
                scope.spawn(move || {
                    games
                        .iter()
                        .enumerate()
                        .for_each(|(index, game)| Self::add(figures, game, index, seed))
                });
            }
        });
        figures.into_inner().unwrap()
    }

    fn add(figures: &std::sync::Mutex<Self>, game: &pgn::Game, index: usize, seed: u64) {
        let performance = perform(game, index, seed);
        let mut reader = Reader::new(&Position::from(game.start.clone()));
        performance.events.iter().for_each(|(at, event)| reader.apply(event, Some(*at)));
        let read = reader.finish();
        let result = read.result.map_or("*".into(), |result| result.to_string());
        let row: String =
            read.plies.iter().map(|ply| format!("{} ", ply.uci)).chain([result]).collect();

        let figures = &mut *figures.lock().unwrap();
        figures.plies += game.moves.len();
        figures.noisy_plies += performance.noisy_plies;
        performance
            .situations
            .iter()
            .for_each(|&number| *figures.situations.entry(number).or_default() += 1);
        for (read, played) in
            read.plies.iter().zip(&game.moves).filter(|(read, _)| read.clock.is_some())
        {
            figures.timed[0] += 1;
            figures.timed[1] += usize::from(read.clock != played.clock);
        }
        // A line that the reader took on its own guess is one that the arbiter must be asked about.
        let is_held = read.doubt.as_ref().is_some_and(|doubt| doubt.holds_the_game())
            || read.plies.iter().any(|ply| !ply.legal);
        let alerts = read.doubt.iter().map(ToString::to_string).collect();
        let name = format!("game {} seed {seed}", index + 1);
        figures.tally.add(&name, game, Outcome { row, alerts, is_held });
    }
}

#[test]
fn real_games_come_out_right_or_raise_an_incident() {
    let games = games(&REAL_GAMES);
    assert_eq!(games.len(), 705);
    let Figures { tally, plies, noisy_plies, timed, situations } = Figures::of(&games, seeds());
    tally.report();
    println!(
        "{noisy_plies} of {plies} plies noisy; {} timed, {} of them wrongly",
        timed[0], timed[1]
    );
    println!("situations: {situations:?}");

    assert!(tally.meets_the_aim());
    assert!(noisy_plies * 5 >= plies);
    assert!(timed[0] * 10 >= plies * 8 && timed[1] * 1000 <= plies);
    for number in (1..=35).filter(|number| !NOT_AMONG_THEM.contains(number)) {
        assert!(situations.get(&number) >= Some(&100), "situation {number}");
    }
}

#[test]
fn chess960_games_come_out_right() {
    let figures = Figures::of(&games(&["formats/chess960-rapid-2009.pgn"]), 1..11);
    assert_eq!(figures.tally.wrong, []);
    assert!(figures.situations[&8] >= 100);
}
