//! Real games, played by simulated hands and read back from the squares.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{fs, thread};

use flagfall_formats::pgn::{self, GameResult};
use flagfall_rules::Position;
use flagfall_rules::sensor::{Event, ReadPly, Reader};
use flagfall_sim::hands::{self, Performance};
use shakmaty::{Position as _, Role};

use crate::data;
use crate::support::flagfall_with_input;

const REAL_GAMES: [&str; 4] = [
    "olympiad-2016-round3.pgn",
    "worldcup-2025-round4.pgn",
    "worldcup-2025-round5.pgn",
    "livechess-folder/played/round-1/games.pgn",
];
/// Chess960 castling has games of its own, and the other two cannot do without the arbiter.
const NOT_AMONG_THEM: [u8; 3] = [8, 22, 35];

fn games(files: &[&str]) -> Vec<pgn::Game> {
    let read = |file: &&str| pgn::read(&fs::read(data("games").join(file)).unwrap()).unwrap();
    files.iter().flat_map(read).collect()
}

/// `FLAGFALL_FIRST_SEED` asks for other hands than those that the reader was tuned on.
fn first_seed() -> u64 {
    std::env::var("FLAGFALL_FIRST_SEED").map_or(1, |seed| seed.parse().unwrap())
}

fn perform(game: &pgn::Game, index: usize, seed: u64) -> Performance {
    hands::play(game, &"90+30".parse().unwrap(), seed << 32 | index as u64)
}

/// As `reconstruct` prints it. Players agree an unfinished game drawn, and a mate outranks
/// the recorded result, which in one of the games is a draw.
fn expected(game: &pgn::Game) -> String {
    let mode = game.start.castles().mode();
    let mut end = game.start.clone();
    game.moves.iter().for_each(|ply| end.play_unchecked(ply.played));
    let result = match game.result {
        _ if end.is_checkmate() => end.turn().fold_wb(GameResult::BlackWins, GameResult::WhiteWins),
        GameResult::Unknown => GameResult::Draw,
        recorded => recorded,
    };
    let moves = game.moves.iter().map(|ply| format!("{} ", ply.played.to_uci(mode)));
    moves.chain([result.to_string()]).collect()
}

/// Where two rows part.
fn parting(read: &str, played: &str) -> String {
    let same = read.split(' ').zip(played.split(' ')).take_while(|(a, b)| a == b).count();
    let from = |row: &str| row.split(' ').skip(same).take(4).collect::<Vec<_>>().join(" ");
    format!("after {same} plies: read {}, played {}", from(read), from(played))
}

#[derive(Default)]
struct Figures {
    games: usize,
    plies: usize,
    noisy_plies: usize,
    /// Plies whose time was read, and those among them with another time than the record's.
    timed: [usize; 2],
    situations: BTreeMap<u8, usize>,
    /// Each wrong game, with whether an arbiter was left with a question about it.
    wrong: Vec<(String, bool)>,
}

impl Figures {
    fn of(games: &[pgn::Game], seeds: std::ops::RangeInclusive<u64>) -> Self {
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
        figures.games += 1;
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
        let needs_help = read.doubt.as_ref().is_some_and(|doubt| doubt.holds_the_game());
        if row != expected(game) || needs_help {
            let is_as_played = |(read, played): (&ReadPly, &pgn::Ply)| {
                read.uci == played.played.to_uci(game.start.castles().mode())
            };
            let agreed =
                read.plies.iter().zip(&game.moves).take_while(|&pair| is_as_played(pair)).count();
            // A question about the last move excuses no earlier mistake.
            let is_at_the_end = agreed + 1 >= read.plies.len().max(game.moves.len());
            let asked = needs_help
                || read.plies.iter().any(|ply| !ply.legal)
                || read.doubt.is_some() && is_at_the_end;
            let how = format!(
                "game {} seed {seed} {} ({:?})",
                index + 1,
                parting(&row, &expected(game)),
                read.doubt.as_ref().map(ToString::to_string)
            );
            figures.wrong.push((how, asked));
        }
    }
}

#[test]
fn real_games_come_out_right_or_raise_an_incident() {
    let games = games(&REAL_GAMES);
    assert_eq!(games.len(), 705);
    let Figures { games, plies, noisy_plies, timed, situations, wrong } =
        Figures::of(&games, first_seed()..=first_seed() + 9);
    println!("{} of {games} games right with no help: all but these", games - wrong.len());
    wrong.iter().for_each(|(how, _)| println!("{how}"));
    println!(
        "{noisy_plies} of {plies} plies noisy; {} timed, {} of them wrongly",
        timed[0], timed[1]
    );
    println!("situations: {situations:?}");

    assert!(wrong.len() * 1000 <= games, "{} games are wrong", wrong.len());
    assert!(wrong.iter().all(|&(_, asked)| asked), "a game is wrong in silence");
    assert!(noisy_plies * 5 >= plies);
    assert!(timed[0] * 10 >= plies * 8 && timed[1] * 1000 <= plies);
    for number in (1..=35).filter(|number| !NOT_AMONG_THEM.contains(number)) {
        assert!(situations.get(&number) >= Some(&100), "situation {number}");
    }
}

#[test]
fn chess960_games_come_out_right() {
    let figures = Figures::of(&games(&["formats/chess960-rapid-2009.pgn"]), 1..=10);
    assert_eq!(figures.wrong, []);
    assert!(figures.situations[&8] >= 100);
}

/// The log as `reconstruct` reads it, on a board that stands the right way round.
fn text(performance: &Performance, with_presses: bool, with_times: bool) -> String {
    let (mut log, mut board) = (String::new(), shakmaty::Board::new());
    let is_turned = performance.situations.contains(&23);
    for (at, event) in &performance.events {
        if with_times {
            write!(log, "@{} ", at.as_millis()).unwrap();
        }
        let mut seen = board.clone();
        if is_turned {
            seen.rotate_180();
        }
        event.change(&mut seen);
        if is_turned {
            seen.rotate_180();
        }
        for change in flagfall_rules::sensor::differences(&seen, &board) {
            write!(log, "{}{} ", change.expected.map_or('-', |piece| piece.char()), change.square)
                .unwrap();
        }
        board = seen;
        if with_presses && matches!(event, Event::Press(_)) {
            log += "| ";
        }
    }
    log
}

#[test]
fn reconstruct_needs_neither_presses_nor_times() {
    let mut games = games(&REAL_GAMES);
    // Without a press, a king's last move and the signal's first step are the same thing.
    games.retain(|game| game.moves.last().is_none_or(|last| last.played.role() != Role::King));
    games.truncate(200);
    let performances: Vec<_> = games
        .iter()
        .enumerate()
        .map(|(index, game)| perform(game, index, first_seed() + 10))
        .collect();
    let mut counts = Vec::new();
    for (with_presses, with_times) in [(true, false), (false, true), (false, false)] {
        let logs: String =
            performances.iter().map(|it| text(it, with_presses, with_times) + "\n").collect();
        let rows = flagfall_with_input(["reconstruct"], logs.as_bytes()).success();
        assert_eq!(rows.lines().count(), games.len());
        let wrong =
            rows.lines().zip(&games).enumerate().filter(|(_, (row, game))| *row != expected(game));
        let wrong: Vec<_> = wrong
            .map(|(index, (row, game))| format!("{index} {}", parting(row, &expected(game))))
            .collect();
        println!(
            "presses {with_presses}, times {with_times}: of {}, all but {wrong:#?}",
            games.len()
        );
        counts.push(wrong.len());
    }
    assert!(counts.iter().all(|wrong| wrong * 50 <= games.len()), "{counts:?}");
}
