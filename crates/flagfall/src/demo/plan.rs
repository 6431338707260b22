//! What a demo plays. It is kept beside the event, so that a second run carries on the same demo,
//! and so that no demo ever writes results into a real event.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use flagfall_formats::{file, pgn};
use flagfall_hall::Folder;
use flagfall_proto::v1::PlayerDetails;
use flagfall_rules::{Color, IncidentKind, TimeControl};
use serde::{Deserialize, Serialize};

use super::Arguments;
use crate::exit::{Exit, Failure, Outcome};
use crate::files::entries::read_entries;
use crate::hall::read_games;
use crate::input;

const FILE: &str = "demo.json";
const USUAL_PLAYERS: usize = 24;
const USUAL_ROUNDS: u32 = 5;
const MOST_PLAYERS: usize = flagfall_formats::trf::MAX_PLAYERS;
const MOST_ROUNDS: u32 = 99;
const BLITZ: &str = "3+2";
const CLASSICAL: &str = "40/90+30, 30+30";

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) rounds: u32,
    players: usize,
    entries: Option<PathBuf>,
    games: Option<PathBuf>,
    /// Whether round 1 has incidents staged for a person to rule on.
    #[serde(default)]
    staged: bool,
}

/// What the plan's files and seed give.
pub(super) struct Material {
    pub(super) entrants: Vec<PlayerDetails>,
    pub(super) games: Vec<pgn::Game>,
    pub(super) time_control: String,
}

impl Plan {
    /// The folder's plan, or a new one, which is saved only once all its files have been read.
    pub(super) fn settle(arguments: &Arguments, folder: &Folder) -> Outcome<(Self, Material)> {
        let path = folder.path().join(FILE);
        let absolute = |path: &Option<PathBuf>| {
            path.as_deref()
                .map(|path| path.canonicalize().map_err(|error| Failure::file(path, &error)))
                .transpose()
        };
        let (entries, games) = (absolute(&arguments.entries)?, absolute(&arguments.games)?);
        if folder.holds_event() {
            let plan = Self::load(&path, folder)?;
            plan.check_against(arguments, (&entries, &games), folder)?;
            let material = plan.material()?;
            return Ok((plan, material));
        }
        let players = arguments.players.unwrap_or(USUAL_PLAYERS);
        let staged = !arguments.headless && games.is_none();
        let mut plan =
            Self { seed: arguments.seed.unwrap_or(1), rounds: 0, players, entries, games, staged };
        let material = plan.material()?;
        plan.players = material.entrants.len();
        plan.rounds = checked_rounds(arguments.rounds, plan.players)?;
        plan.save(&path, folder).map_err(|error| Failure::file(folder.path(), &error))?;
        Ok((plan, material))
    }

    /// What is staged, on at most half the boards.
    pub(super) fn incidents(&self) -> Vec<IncidentKind> {
        use IncidentKind::{
            DeadPosition, Flag, IllegalMove, Misconduct, RepetitionClaim, TouchMove,
        };
        let shown = [IllegalMove, RepetitionClaim, Flag, DeadPosition, TouchMove, Misconduct];
        shown.into_iter().take(if self.staged { self.players / 4 } else { 0 }).collect()
    }

    fn load(path: &Path, folder: &Folder) -> Outcome<Self> {
        if !path.exists() {
            let folder = folder.path().display();
            return Err(Exit::BadInput.because(format!("{folder} holds a real event, and the demo would make up its results; choose another folder")));
        }
        serde_json::from_slice(&input::read(path)?)
            .map_err(|error| Exit::BadInput.because(format!("{}: {error}", path.display())))
    }

    fn save(&self, path: &Path, folder: &Folder) -> io::Result<()> {
        std::fs::create_dir_all(folder.path())?;
        file::write(path, serde_json::to_vec_pretty(self)?)
    }

    fn check_against(
        &self,
        given: &Arguments,
        (entries, games): (&Option<PathBuf>, &Option<PathBuf>),
        folder: &Folder,
    ) -> Outcome {
        let differences = [
            ("--seed", given.seed.is_some_and(|seed| seed != self.seed)),
            ("--players", given.players.is_some_and(|players| players != self.players)),
            ("--rounds", given.rounds.is_some_and(|rounds| rounds != self.rounds)),
            ("--entries", entries.is_some() && *entries != self.entries),
            ("--games", games.is_some() && *games != self.games),
        ];
        let Some((option, _)) = differences.into_iter().find(|&(_, differs)| differs) else {
            return Ok(());
        };
        let folder = folder.path().display();
        Err(Exit::BadInput.because(format!(
            "the demo in {folder} was begun with another {option}; leave that out to resume it, or choose another folder"
        )))
    }

    fn material(&self) -> Outcome<Material> {
        let entrants = match &self.entries {
            Some(path) => {
                let list = read_entries(path, &Default::default())?;
                flagfall_commands::entrants(&list).map(|(_, details)| details).collect()
            }
            None => flagfall_sim::invent_entrants(checked_players(self.players)?, self.seed),
        };
        checked_players(entrants.len())?;
        let games = self.games.as_deref().map(read_games).transpose()?.unwrap_or_default();
        let time_control = games.first().map_or(BLITZ.to_owned(), |game| {
            let stated = game
                .tag("TimeControl")
                .and_then(|tag| TimeControl::from_pgn(tag).or_else(|_| tag.parse()).ok());
            stated.map_or(CLASSICAL.to_owned(), |control| control.to_string())
        });
        Ok(Material { entrants, games, time_control })
    }
}

fn checked_players(players: usize) -> Outcome<usize> {
    match players {
        0 | 1 => {
            Err(Exit::BadInput
                .because(format!("a tournament needs at least 2 players, not {players}")))
        }
        2..=MOST_PLAYERS => Ok(players),
        _ => Err(Exit::TooLarge
            .because(format!("{players} players are more than the limit of {MOST_PLAYERS}"))),
    }
}

fn checked_rounds(asked: Option<u32>, players: usize) -> Outcome<u32> {
    let possible = players.next_multiple_of(2) as u32 - 1;
    match asked {
        // A Swiss of more than half the possible rounds may run out of legal pairings.
        None => Ok(USUAL_ROUNDS.min(possible.div_ceil(2))),
        Some(0) => Err(Exit::BadInput.because("a tournament needs at least 1 round")),
        Some(rounds) if rounds > MOST_ROUNDS => Err(Exit::TooLarge
            .because(format!("{rounds} rounds are more than the limit of {MOST_ROUNDS}"))),
        Some(rounds) if rounds > possible => Err(Exit::BadInput.because(format!(
            "{players} players can play at most {possible} rounds without a rematch, not {rounds}"
        ))),
        Some(rounds) => Ok(rounds),
    }
}

impl Material {
    /// Both players' starting time passes in about a minute.
    pub(super) fn speed_for_a_minute(&self) -> f64 {
        let each = self
            .time_control
            .parse()
            .map_or(Duration::ZERO, |control: TimeControl| control.starting_time(Color::White));
        (2.0 * each.as_secs_f64() / 60.0).round().max(1.0)
    }
}
