//! Carrying on an event that was begun in another program.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use flagfall_formats::date::Date;
use flagfall_formats::trf::{self, EventInfo, Trf};
use flagfall_pairing::standings::{Edition, TieBreak};
use flagfall_pairing::{
    Bye, Colour, Entry, Outcome as Scored, Pair, PlayerIndex, System, Tournament, initial_colour,
};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ByeKind, EventDetails, ForbiddenGroup, GameResult, ImportSection, ImportedGame, ImportedPlayer,
    ImportedRound, PairingSystem, PlayerRecord, Scoring, SectionSettings, Side, VirtualPoints,
    results_action,
};
use flagfall_reports::Dossier;
use flagfall_rules::TimeControl;

use super::{example, files, players};
use crate::answer::Outcome;
use crate::values::one_of;
use crate::{Answer, Desk, DeskError, Report};

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Add a section from a TRF, even in mid-round, to carry it on here
    #[command(after_help = example!("import-trf open.trf --name Open --preview"))]
    ImportTrf(Import),
}

#[derive(Clone, Args)]
pub(crate) struct Import {
    /// The tournament report file
    file: PathBuf,
    /// What to call the section, if not as the file does
    #[arg(long)]
    name: Option<String>,
    /// How to pair the rounds to come, if not as the file says
    #[arg(long, value_parser = one_of::<PairingSystem>(&["dutch", "lim", "round-robin", "double-round-robin"]))]
    system: Option<PairingSystem>,
    /// How many rounds it has in all, if not as the file says
    #[arg(long)]
    rounds: Option<u32>,
    /// Like 90+30, if not as the file says
    #[arg(long, value_name = "CONTROL")]
    time_control: Option<String>,
    /// Like BH/C1,BH,SB, if not as the file says
    #[arg(long, alias = "tiebreaks", value_name = "LIST")]
    tie_breaks: Option<String>,
    /// Say what would be imported, and change nothing
    #[arg(long)]
    preview: bool,
}

/// A file on its way to becoming a section, and what has had to be assumed.
struct Conversion {
    dossier: Dossier,
    notes: Vec<String>,
}

impl Verb {
    pub(crate) fn only_previews(&self) -> bool {
        let Self::ImportTrf(import) = self;
        import.preview
    }

    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let Self::ImportTrf(import) = self;
        let trf = trf::read(&files::read(&import.file)?).map_err(files::refusal(&import.file))?;
        let notes = trf.warnings.iter().map(ToString::to_string).collect();
        let mut conversion = Conversion { dossier: Dossier::new(trf, None), notes };
        let section = (conversion.section(&import))
            .map_err(|cause| DeskError::input(format!("{}: {cause}", import.file.display())))?;
        let mut lines = vec![summary(&section)];
        let action = results_action::Action::ImportSection(section).into();
        if import.preview || desk.preview {
            desk.effect(action).await?;
            lines.insert(0, "Preview: nothing has been imported.".into());
        } else {
            desk.execute(action).await?;
            lines.extend(describe_event(desk, &conversion.dossier.trf.info).await);
        }
        let notes = conversion.notes.iter().map(|note| format!("Note: {note}"));
        Ok(Report::prose("Import", lines).with_notes(notes).into())
    }
}

fn summary(section: &ImportSection) -> String {
    let name = section.settings.as_ref().map_or("", |settings| &settings.name);
    let games = section.rounds.iter().flat_map(|round| &round.games);
    let open = games.filter(|game| game.result() == GameResult::Unspecified).count();
    let (players, rounds) = (section.players.len(), section.rounds.len());
    format!("Section {name}: players {players}, rounds paired {rounds}, results to come {open}.")
}

/// An event that has no details yet takes the file's. The section stands even if that fails.
async fn describe_event(desk: &Desk, info: &EventInfo) -> Option<String> {
    let details = EventDetails {
        name: info.name.clone(),
        city: info.city.clone(),
        federation: Some(info.federation.clone())
            .filter(|code| code.len() == 3)
            .unwrap_or_default(),
        start_date: day(Date::read(&info.start_date)),
        end_date: day(Date::read(&info.end_date)),
        chief_arbiter: info.chief_arbiter.clone(),
        deputy_arbiters: info.deputy_arbiters.clone(),
        ..Default::default()
    };
    if !desk.records.events.is_empty() || details == EventDetails::default() {
        return None;
    }
    let outcome: Outcome<Answer> = desk.execute(Action::DescribeEvent(details)).await;
    outcome.err().map(|error| format!("Note: the event's details were not taken: {error}"))
}

fn day(date: Option<Date>) -> String {
    date.map(|date| flagfall_pairing::BirthDate::from(date).to_string()).unwrap_or_default()
}

fn place(player: PlayerIndex) -> u32 {
    player.0 as u32 + 1
}

impl Conversion {
    fn trf(&self) -> &Trf {
        &self.dossier.trf
    }

    fn section(&mut self, import: &Import) -> Result<ImportSection, String> {
        if self.trf().foreign_scoring.is_some() {
            return Err(
                "it cannot be carried on, since not all of its points can be counted".into()
            );
        }
        if self.trf().tournament.players.is_empty() {
            return Err("it has no player lines (001)".into());
        }
        let settings = self.settings(import)?;
        let is_round_robin = settings.system().is_round_robin();
        let last = if is_round_robin { u32::MAX } else { settings.rounds };
        let mut players: Vec<_> =
            self.trf().tournament.indices().map(|p| self.player(p, last)).collect();
        self.drop_repeated_ids(&mut players);
        let tournament = &self.trf().tournament;
        let rounds = (1..=tournament.paired_rounds())
            .step_by(tournament.games_a_pairing())
            .map(|round| self.round(round, is_round_robin, &mut players))
            .collect();
        if self.trf().tournament.players.iter().zip(1..).any(|(p, number)| p.start_number != number)
        {
            self.notes
                .push("the start numbers had gaps, and now run from 1 in the same order".into());
        }
        let info = &self.dossier.trf.info;
        let ends = [&info.start_date, &info.end_date].map(|text| (text, Date::read(text)));
        let days = info.round_dates.iter().zip(1..).map(|(text, at)| (text, info.day_of(at)));
        let mut dates = ends.into_iter().chain(days);
        let unread = dates.find(|(text, date)| !text.trim().is_empty() && date.is_none());
        if let Some((text, _)) = unread {
            self.notes.push(format!(
                "dates like {text:?} are left out, since they cannot be read in one way only; \
                 write them year first, like 2027/01/09, to import them"
            ));
        }
        // The hall would go by the event's dates, which need not be the file's.
        let tie_break_edition = match self.trf().tie_break_edition() {
            Some(Edition::August2024) => 2024,
            Some(_) => 2026,
            None => 0,
        };
        let time_control_assumed = self.stated_time_control(import).is_none();
        Ok(ImportSection {
            settings: Some(settings),
            players,
            rounds,
            time_control_assumed,
            tie_break_edition,
        })
    }

    /// The hall takes a FIDE id once, and games that have been played must not wait for that.
    fn drop_repeated_ids(&mut self, players: &mut [ImportedPlayer]) {
        let mut holders = BTreeMap::new();
        for (details, number) in players.iter_mut().filter_map(|it| it.details.as_mut()).zip(1..) {
            let holder = *holders.entry(details.fide_id).or_insert(number);
            if details.fide_id != 0 && holder != number {
                let (id, name) = (std::mem::take(&mut details.fide_id), &details.name);
                self.notes.push(format!(
                    "player {number} ({name}) has the FIDE id of player {holder}, {id}, and is \
                     entered without one"
                ));
            }
        }
    }

    fn settings(&mut self, import: &Import) -> Result<SectionSettings, String> {
        let system = self.system(import.system)?;
        let (time_control, tie_breaks) = (self.time_control(import), self.tie_breaks(import)?);
        let rounds = if system.is_round_robin() { 0 } else { self.rounds(import)? };
        let Trf { tournament, info, .. } = self.trf();
        let round = |column: &usize| column.div_ceil(tournament.games_a_pairing()) as u32;
        let named = Some(info.name.clone()).filter(|name| !name.is_empty());
        let stem = || import.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let scoring = tournament.scoring;
        // A round robin draws no colour, so none is inferred for it.
        let first_colour = if system.is_round_robin() {
            tournament.initial_colour
        } else {
            initial_colour(tournament)
        };
        let virtual_points = tournament.acceleration.iter().map(|line| VirtualPoints {
            points: line.points.hundredths(),
            first_round: round(line.rounds.start()),
            last_round: round(line.rounds.end()),
            players: (place(*line.players.start())..=place(*line.players.end())).collect(),
        });
        let forbidden = tournament.forbidden.iter().map(|group| ForbiddenGroup {
            first_round: round(group.rounds.start()),
            last_round: round(group.rounds.end()),
            players: group.players.iter().copied().map(place).collect(),
        });
        Ok(SectionSettings {
            name: import.name.clone().or(named).unwrap_or_else(stem),
            system: system.into(),
            rounds,
            double_rounds: tournament.double_rounds,
            time_control,
            scoring: Some(Scoring {
                win: scoring.win.hundredths(),
                draw: scoring.draw.hundredths(),
                loss: scoring.loss.hundredths(),
                pairing_bye: scoring.pairing_bye.hundredths(),
                forfeit_loss: scoring.forfeit_loss.hundredths(),
                absence: scoring.absence.hundredths(),
            }),
            tie_breaks,
            initial_colour: match first_colour {
                Some(Colour::White) => Side::White,
                Some(Colour::Black) => Side::Black,
                None => Side::Unspecified,
            }
            .into(),
            virtual_points: virtual_points.collect(),
            forbidden: forbidden.collect(),
            ..Default::default()
        })
    }

    /// As for `check`, a file that gives no number of rounds is taken to be finished.
    fn rounds(&mut self, import: &Import) -> Result<u32, String> {
        let tournament = &self.dossier.trf.tournament;
        let rounds = |columns: usize| columns.div_ceil(tournament.games_a_pairing()) as u32;
        let paired = rounds(tournament.paired_rounds());
        match (import.rounds, tournament.planned_rounds) {
            (Some(given), _) => Ok(given),
            (_, Some(planned)) => Ok(rounds(planned).max(paired)),
            _ if paired == 0 => {
                Err("it does not say how many rounds there are; give --rounds".into())
            }
            _ => {
                self.notes.push(format!(
                    "it does not say how many rounds there are, so it is taken to end with round \
                     {paired}; raise that with change-section --rounds to go on"
                ));
                Ok(paired)
            }
        }
    }

    fn system(&self, chosen: Option<PairingSystem>) -> Result<PairingSystem, String> {
        let lacking = |name: &str| {
            format!("it is paired by {name}, which the hall does not have; choose with --system")
        };
        match (chosen, &self.trf().foreign_system, self.trf().tournament.system) {
            (Some(system), ..) => Ok(system),
            // Its players did not all play all, even if its teams did.
            (_, Some(foreign), _) if foreign == trf::TEAM_SYSTEM => Ok(PairingSystem::Dutch),
            (_, Some(foreign), _) => Err(lacking(foreign)),
            (.., System::Dutch) => Ok(PairingSystem::Dutch),
            (.., System::Lim) => Ok(PairingSystem::Lim),
            (.., System::RoundRobin) => Ok(PairingSystem::RoundRobin),
            (.., System::DoubleRoundRobin) => Ok(PairingSystem::DoubleRoundRobin),
            _ => Err(lacking("a double round robin without FIDE's swap of two rounds")),
        }
    }

    fn stated_time_control(&self, import: &Import) -> Option<String> {
        let info = &self.dossier.trf.info;
        let coded = TimeControl::from_pgn(&info.time_control_code).ok();
        let typed = info.time_control.parse::<TimeControl>().ok();
        let of_the_file = match (coded, typed) {
            (Some(coded), typed) if typed.as_ref() != Some(&coded) => Some(coded.to_string()),
            (_, typed) => typed.map(|_| info.time_control.clone()),
        };
        import.time_control.clone().or(of_the_file)
    }

    fn time_control(&mut self, import: &Import) -> String {
        self.stated_time_control(import).unwrap_or_else(|| {
            self.notes.push(
                "no time control can be read from it, so the clocks get 90+30, and the rating \
                 report none, until you set one with change-section"
                    .into(),
            );
            "90+30".into()
        })
    }

    fn tie_breaks(&mut self, import: &Import) -> Result<Vec<String>, String> {
        let of_teams = self.trf().foreign_system.as_deref() == Some(trf::TEAM_SYSTEM);
        if of_teams && import.tie_breaks.is_none() {
            self.notes
                .push("its tie-breaks rank teams, so the usual ones apply to its players".into());
            return Ok(Vec::new());
        }
        let list =
            import.tie_breaks.clone().unwrap_or_else(|| self.trf().info.tie_breaks.join(","));
        let parsed = TieBreak::parse_list(&list)
            .map_err(|error| format!("{error}; give a list with --tie-breaks"))?;
        if parsed.is_empty() {
            self.notes.push("it names no tie-breaks, so the usual ones apply until changed".into());
        }
        let points_first = parsed.len() > 1 && parsed[0].is_points();
        Ok(parsed.iter().skip(usize::from(points_first)).map(ToString::to_string).collect())
    }

    fn player(&self, index: PlayerIndex, rounds: u32) -> ImportedPlayer {
        let (trf, player) = (self.trf(), &self.trf().tournament[index]);
        let listed = (1..).zip(&player.rounds).filter_map(|(round, entry)| match entry {
            // The hall needs no record of a past absence.
            Entry::Bye(Bye::Zero) if round <= trf.tournament.paired_rounds() => None,
            Entry::Bye(bye) => Some((round, *bye)),
            _ => None,
        });
        let later = trf.later_byes.iter().filter(|later| later.player == index);
        let of_the_hall = |column: usize| column.div_ceil(trf.tournament.games_a_pairing()) as u32;
        let kind = |(round, bye): (usize, Bye)| match bye {
            Bye::Full => Some((of_the_hall(round), ByeKind::Full.into())),
            Bye::Half => Some((of_the_hall(round), ByeKind::Half.into())),
            Bye::Zero => Some((of_the_hall(round), ByeKind::Zero.into())),
            _ => None,
        };
        let mut byes: BTreeMap<_, _> =
            listed.chain(later.map(|l| (l.round, l.bye))).filter_map(kind).collect();
        byes.retain(|&round, _| round <= rounds);
        let mut adjustments = BTreeMap::new();
        for own in trf.tournament.adjustments.iter().filter(|it| it.player == index) {
            *adjustments.entry(of_the_hall(own.round)).or_default() += own.points.hundredths();
        }
        let withdrawn = trf.left_early.contains(&index);
        let national = trf.national.iter().find(|record| record.player == index);
        let record = national.map(|national| PlayerRecord {
            national_id: national.id.clone(),
            national_rating: national.rating.map_or(0, |rating| rating.get().into()),
            national_class: national.class.clone(),
            ..Default::default()
        });
        ImportedPlayer {
            details: Some(players::details(player)),
            record,
            byes,
            adjustments,
            withdrawn,
        }
    }

    fn round(
        &mut self,
        round: usize,
        is_round_robin: bool,
        players: &mut [ImportedPlayer],
    ) -> ImportedRound {
        let tournament = &self.dossier.trf.tournament;
        let with = |bye| {
            tournament.indices().filter(move |&p| tournament[p].entry(round) == Entry::Bye(bye))
        };
        let mut allocated = with(Bye::Pairing);
        let bye = if is_round_robin { with(Bye::Zero).next() } else { allocated.next_back() };
        for other in allocated {
            players[other.0]
                .byes
                .insert(round.div_ceil(tournament.games_a_pairing()) as u32, ByeKind::Full.into());
            let name = &tournament[other].name;
            self.notes
                .push(format!("round {round}: the bye of {name} is taken as a full-point bye"));
        }
        let boards = self.dossier.boards_of(round);
        ImportedRound {
            games: boards.iter().flat_map(|board| games(tournament, round, board.pair)).collect(),
            bye: bye.map_or(0, place),
            date: day(self.dossier.trf.info.day_of(round)),
        }
    }
}

/// A board's game, and in a double round the return game, which the file may not have yet.
fn games(tournament: &Tournament, round: usize, pair: Pair) -> Vec<ImportedGame> {
    let first = game(tournament, round, pair);
    if !tournament.double_rounds {
        return vec![first];
    }
    let second = match tournament[pair.black].entry(round + 1).opponent() {
        Some(_) => game(tournament, round + 1, Pair { white: pair.black, black: pair.white }),
        None => ImportedGame { white: first.black, black: first.white, ..Default::default() },
    };
    vec![ImportedGame { leg: 1, ..first }, ImportedGame { leg: 2, ..second }]
}

fn game(tournament: &Tournament, round: usize, Pair { white, black }: Pair) -> ImportedGame {
    let entries = [white, black].map(|side| tournament[side].entry(round));
    let scored = |entry| match entry {
        Entry::Played { outcome, .. } => outcome,
        Entry::Forfeit { won: true, .. } => Scored::Win,
        _ => Scored::Loss,
    };
    let is_forfeit = entries.iter().all(|entry| matches!(entry, Entry::Forfeit { .. }));
    let result = match entries.map(scored) {
        _ if matches!(entries[0], Entry::Pending { .. }) => GameResult::Unspecified,
        [Scored::Win, _] if is_forfeit => GameResult::WhiteWinsByForfeit,
        [_, Scored::Win] if is_forfeit => GameResult::BlackWinsByForfeit,
        _ if is_forfeit => GameResult::DoubleForfeit,
        [Scored::Win, _] => GameResult::WhiteWins,
        [_, Scored::Win] => GameResult::BlackWins,
        [Scored::Draw, Scored::Draw] => GameResult::Draw,
        [Scored::Draw, Scored::Loss] => GameResult::HalfZero,
        [Scored::Loss, Scored::Draw] => GameResult::ZeroHalf,
        [Scored::Loss, Scored::Loss] => GameResult::ZeroZero,
    };
    let unrated = entries.iter().any(|entry| !matches!(entry, Entry::Played { rated: true, .. }));
    ImportedGame {
        white: place(white),
        black: place(black),
        result: result.into(),
        unrated,
        leg: 0,
    }
}
