//! The file that a command works on, and what its heading says.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use flagfall_formats::date::Date;
use flagfall_formats::trf::Trf;
use flagfall_pairing::PlayerIndex;
use flagfall_rules::{Color, TimeControl};

use super::warn;
use crate::exit::{Exit, Failure, Outcome};
use crate::output::{Cell, Format};
use crate::pairing::read_trf;

#[derive(Args)]
pub(super) struct Common {
    /// The tournament report file, or - for standard input
    #[arg(value_name = "TRF")]
    file: PathBuf,
    /// Show the working for one player, given by start number or part of the name
    #[arg(long, value_name = "PLAYER")]
    explain: Option<String>,
    /// The event's year, for ages [default: that of the file's start date]
    #[arg(long)]
    year: Option<u16>,
    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) struct Event {
    pub(super) trf: Trf,
    pub(super) format: Format,
    /// Whose working to show in place of the rows.
    pub(super) explain: Option<PlayerIndex>,
    pub(super) year: Option<u16>,
    file: PathBuf,
}

impl Common {
    pub(super) fn open(self) -> Outcome<Event> {
        let Self { file, explain, year, format } = self;
        let trf = read_trf(&file)?;
        let year = year.or_else(|| year_of(&trf.info.start_date));
        let mut event = Event { trf, format, explain: None, year, file };
        if event.trf.tournament.players.is_empty() {
            return Err(event.refusal("it has no player lines (001)"));
        }
        event.explain = explain.map(|player| event.player(&player)).transpose()?;
        Ok(event)
    }
}

/// The year is plain even in a date like 01/02/2024.
fn year_of(date: &str) -> Option<u16> {
    let four_digits = || date.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4);
    Date::read(date).map(|date| date.year).or_else(|| four_digits()?.parse().ok())
}

impl Event {
    pub(super) fn refusal(&self, cause: impl std::fmt::Display) -> Failure {
        Exit::BadInput.because(format!("{}: {cause}", self.file.display()))
    }

    /// The player with that start number, or the only one with those words in their name.
    pub(super) fn player(&self, wanted: &str) -> Outcome<PlayerIndex> {
        let tournament = &self.trf.tournament;
        let key = |text: &str| deunicode::deunicode(text).to_lowercase().replace(',', " ");
        let (number, words) = (wanted.trim().parse::<u32>(), key(wanted));
        let fits = |player: &PlayerIndex| match number {
            Ok(number) => tournament[*player].start_number == number,
            Err(_) => {
                let name = key(&tournament[*player].name);
                words.split_whitespace().all(|word| name.contains(word))
            }
        };
        match tournament.indices().filter(fits).collect::<Vec<_>>()[..] {
            [player] => Ok(player),
            [] => Err(self.refusal(format!("there is no player {wanted:?}"))),
            ref several => {
                let named = |&p: &PlayerIndex| {
                    format!("{} ({})", tournament[p].name, tournament[p].start_number)
                };
                let some: Vec<_> = several.iter().take(5).map(named).collect();
                Err(self.refusal(format!(
                    "{wanted:?} fits {} players, such as {}; give the start number",
                    several.len(),
                    some.join("; ")
                )))
            }
        }
    }

    /// The players with these start numbers, of which none may come twice.
    pub(super) fn players(&self, numbers: &[u32]) -> Outcome<Vec<PlayerIndex>> {
        let player = |(index, number): (usize, &u32)| {
            if numbers[..index].contains(number) {
                return Err(Exit::BadInput.because(format!("player {number} is listed twice")));
            }
            self.player(&number.to_string())
        };
        numbers.iter().enumerate().map(player).collect()
    }

    /// The start number and the name.
    pub(super) fn cells(&self, player: PlayerIndex) -> [Cell; 2] {
        let player = &self.trf.tournament[player];
        [Cell::number(player.start_number), Cell::text(&player.name)]
    }

    /// The year for age categories, if any of them is in use.
    pub(super) fn year_for_ages(&self, needed: bool) -> Outcome<u16> {
        let year = self.year.or((!needed).then_some(0));
        year.ok_or_else(|| self.refusal("ages need a start date (042); give the year with --year"))
    }

    /// Record 222. The free text of record 122 is too loose to unrate a game by.
    pub(super) fn time_control(&self) -> Option<TimeControl> {
        let code = Some(&self.trf.info.time_control_code).filter(|code| !code.is_empty())?;
        TimeControl::from_pgn(code).map_err(|error| warn(format!("{error}; it is ignored"))).ok()
    }

    pub(super) fn most_rounds_a_day(&self) -> Option<usize> {
        let days = &self.trf.info.round_dates;
        let known = days.iter().filter(|day| !day.trim().is_empty());
        known.map(|day| days.iter().filter(|&other| other == day).count()).max()
    }
}

/// The time that the player with less of it has for 60 moves.
pub(super) fn sixty_moves(control: &TimeControl) -> Duration {
    let time = |colour| {
        let periods = control.periods(colour);
        let (mut time, mut moves_left) = (Duration::ZERO, 60);
        for period in periods.iter().chain(periods.last().into_iter().cycle()) {
            let moves = period.moves.unwrap_or(moves_left).clamp(1, moves_left);
            time += period.time + period.bonus.per_move() * moves;
            moves_left -= moves;
            if moves_left == 0 {
                break;
            }
        }
        time
    };
    time(Color::White).min(time(Color::Black))
}
