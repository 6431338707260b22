//! What a demo plays. It is kept beside the event, so that a second run carries on the same demo,
//! and so that no demo ever writes results into a real event.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use flagfall_formats::{file, pgn};
use flagfall_hall::Folder;
use flagfall_proto::v1::{PlayerDetails, TeamEntrant};
use flagfall_rules::{Color, IncidentKind, TimeControl};
use serde::{Deserialize, Serialize};

use super::Arguments;
use super::field::{BOARDS, SQUAD, System};
use crate::exit::{Exit, Failure, Outcome};
use crate::files::entries::read_entries;
use crate::hall::read_games;
use crate::input;

const FILE: &str = "demo.json";
const BLITZ: &str = "3+2";
const CLASSICAL: &str = "40/90+30, 30+30";

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) seed: u64,
    pub(super) rounds: u32,
    #[serde(default)]
    pub(super) system: System,
    /// How many players, or teams.
    #[serde(rename = "players")]
    pub(super) size: usize,
    entries: Option<PathBuf>,
    games: Option<PathBuf>,
    /// Whether round 1 has incidents staged for a person to rule on.
    #[serde(default)]
    staged: bool,
}

/// What the plan's files and seed give.
pub(super) struct Material {
    pub(super) entrants: Vec<PlayerDetails>,
    pub(super) teams: Vec<TeamEntrant>,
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
        let system = System::asked(arguments)?;
        let size = arguments.teams.or(arguments.players).unwrap_or(system.usual_size());
        let staged = !arguments.headless && games.is_none();
        let mut plan = Self {
            seed: arguments.seed.unwrap_or(1),
            rounds: 0,
            system,
            size,
            entries,
            games,
            staged,
        };
        let material = plan.material()?;
        plan.size = material.size();
        plan.rounds = system.checked_rounds(arguments.rounds, plan.size)?;
        plan.save(&path, folder).map_err(|error| Failure::file(folder.path(), &error))?;
        Ok((plan, material))
    }

    /// What is staged, on at most half the boards.
    pub(super) fn incidents(&self) -> Vec<IncidentKind> {
        use IncidentKind::{
            DeadPosition, Flag, IllegalMove, Misconduct, RepetitionClaim, TouchMove,
        };
        let shown = [IllegalMove, RepetitionClaim, Flag, DeadPosition, TouchMove, Misconduct];
        let boards = self.size / 2 * if self.system.has_teams() { BOARDS } else { 1 };
        shown.into_iter().take(if self.staged { boards / 2 } else { 0 }).collect()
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
        let has_teams = self.system.has_teams();
        let differences = [
            ("--seed", given.seed.is_some_and(|seed| seed != self.seed)),
            ("--system", given.system.is_some_and(|system| system != self.system)),
            ("--players", given.players.is_some_and(|players| has_teams || players != self.size)),
            ("--teams", given.teams.is_some_and(|teams| !has_teams || teams != self.size)),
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
        let size = || self.system.checked_size(self.size);
        let (entrants, teams) = match &self.entries {
            Some(path) => {
                let list = read_entries(path, &Default::default())?;
                (
                    flagfall_commands::entrants(&list).map(|(_, details)| details).collect(),
                    Vec::new(),
                )
            }
            None if self.system.has_teams() => {
                (Vec::new(), flagfall_sim::invent_teams(size()?, SQUAD, self.seed))
            }
            None => (flagfall_sim::invent_entrants(size()?, self.seed), Vec::new()),
        };
        self.system.checked_size(entrants.len().max(teams.len()))?;
        let games = self.games.as_deref().map(read_games).transpose()?.unwrap_or_default();
        let time_control = games.first().map_or(BLITZ.to_owned(), |game| {
            let stated = game
                .tag("TimeControl")
                .and_then(|tag| TimeControl::from_pgn(tag).or_else(|_| tag.parse()).ok());
            stated.map_or(CLASSICAL.to_owned(), |control| control.to_string())
        });
        Ok(Material { entrants, teams, games, time_control })
    }
}

impl Material {
    /// How many players, or teams.
    fn size(&self) -> usize {
        self.entrants.len().max(self.teams.len())
    }

    /// Both players' starting time passes in about a minute.
    pub(super) fn speed_for_a_minute(&self) -> f64 {
        let each = self
            .time_control
            .parse()
            .map_or(Duration::ZERO, |control: TimeControl| control.starting_time(Color::White));
        (2.0 * each.as_secs_f64() / 60.0).round().max(1.0)
    }
}
