//! Carrying on an event that was begun in another program.

mod games;
mod regulations;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use flagfall_formats::date::Date;
use flagfall_formats::trf::{self, EventInfo, Trf};
use flagfall_model::convert;
use flagfall_pairing::{Bye, Entry, PlayerIndex, Score};
use flagfall_proto::v1::{
    ByeKind, EventDetails, GameResult, ImportSection, ImportedPlayer, ImportedRound, PairingSystem,
    PlayerRecord, results_action,
};
use flagfall_reports::SectionData;

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::one_of;
use crate::verbs::entries;
use crate::{Answer, CommandError, Desk, Report, files};

verbs! {
    /// Add a section from a TRF, even in mid-round, to carry it on here
    #[example("import-trf open.trf --name Open --preview")]
    #[facts(Kind::Change, Scope::Hall, begins_an_event())]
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
    dossier: SectionData,
    notes: Vec<String>,
}

impl crate::Verb {
    /// Whether it would begin an event, but was itself asked to change nothing.
    pub fn only_previews(&self) -> bool {
        matches!(self, Self::ImportTrf(Verb::ImportTrf(import)) if import.preview)
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::ImportTrf(import) = self;
        let trf = trf::read(&files::read(&import.file)?).map_err(files::refusal(&import.file))?;
        let notes = trf.warnings.iter().map(ToString::to_string).collect();
        let mut conversion = Conversion { dossier: SectionData::new(trf, None), notes };
        let section = (conversion.section(&import))
            .map_err(|cause| CommandError::input(format!("{}: {cause}", import.file.display())))?;
        let mut lines = vec![summary(&section)];
        let action = results_action::Action::ImportSection(section).into();
        let is_preview = import.preview || desk.preview;
        if is_preview {
            conversion.notes.extend(desk.effect(action).await?.consequences);
            lines.insert(0, "Preview: nothing has been imported.".into());
        } else if let Answer::Done(receipt) = desk.execute(action).await? {
            conversion.notes.extend(receipt.notes);
        }
        let notes = conversion.notes.iter().map(|note| format!("Note: {note}"));
        let report = Report::prose("Import", lines).with_notes(notes);
        Ok(if is_preview { Answer::preview(report) } else { report.into() })
    }
}

fn summary(section: &ImportSection) -> String {
    let name = section.settings.as_ref().map_or("", |settings| &settings.name);
    let games = section.rounds.iter().flat_map(|round| &round.games);
    let open = games.filter(|game| game.result() == GameResult::Unspecified).count();
    let (players, rounds) = (section.players.len(), section.rounds.len());
    format!("Section {name}: players {players}, rounds paired {rounds}, results to come {open}.")
}

fn event_details(info: &EventInfo) -> EventDetails {
    EventDetails {
        name: info.name.clone(),
        city: info.city.clone(),
        federation: info.host().unwrap_or(&info.federation).to_owned(),
        start_date: day(Date::read(&info.start_date)),
        end_date: day(Date::read(&info.end_date)),
        chief_arbiter: info.chief_arbiter.clone(),
        deputy_arbiters: info.deputy_arbiters.clone(),
        ..Default::default()
    }
}

fn day(date: Option<Date>) -> String {
    date.map(|date| flagfall_pairing::BirthDate::from(date).to_string()).unwrap_or_default()
}

fn bye_kind(bye: Bye) -> Option<ByeKind> {
    match bye {
        Bye::Full => Some(ByeKind::Full),
        Bye::Half => Some(ByeKind::Half),
        Bye::Zero => Some(ByeKind::Zero),
        _ => None,
    }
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
        let is_round_robin = convert::system(settings.system()).traits().has_fixed_schedule;
        let last = if is_round_robin { u32::MAX } else { settings.rounds };
        let mut players: Vec<_> =
            self.trf().tournament.indices().map(|p| self.player(p, last)).collect();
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
        let trf = self.trf();
        let places = |players: &[PlayerIndex]| players.iter().copied().map(place).collect();
        Ok(ImportSection {
            last_accelerated: trf.baku_group().filter(|_| settings.baku).unwrap_or(0) as u32,
            rules: Some(self.result_rules()),
            settings: Some(settings),
            players,
            rounds,
            event: Some(event_details(&trf.info)),
            play_off: places(&trf.decisions.play_off),
            lots: places(&trf.decisions.lots),
            ..Default::default()
        })
    }

    fn player(&self, index: PlayerIndex, rounds: u32) -> ImportedPlayer {
        let (trf, player) = (self.trf(), &self.trf().tournament[index]);
        let withdrawn = self.dossier.standings.withdrawn.contains(&index);
        let listed = (1..).zip(&player.rounds).filter_map(|(round, entry)| match entry {
            // The hall needs no record of a past absence.
            Entry::Bye(Bye::Zero) if round <= trf.tournament.paired_rounds() => None,
            // Nor of one that only follows from leaving, and would outlast a return.
            Entry::Bye(Bye::Zero) if withdrawn => None,
            Entry::Bye(bye) => Some((round, *bye)),
            _ => None,
        });
        let later = trf.later_byes.iter().filter(|later| later.player == index);
        let of_the_hall = |column: usize| column.div_ceil(trf.tournament.games_a_pairing()) as u32;
        let kind = |(round, bye): (usize, Bye)| Some((of_the_hall(round), bye_kind(bye)?.into()));
        let mut byes: BTreeMap<_, _> =
            listed.chain(later.map(|l| (l.round, l.bye))).filter_map(kind).collect();
        byes.retain(|&round, _| round <= rounds);
        let lapsed = trf.decisions.lapsed_byes.iter().filter(|it| withdrawn && it.player == index);
        let lapsed = lapsed.filter_map(|it| kind((it.round, it.bye)));
        let lapsed_byes = lapsed.filter(|(round, _)| (1..=rounds).contains(round)).collect();
        let mut adjustments = BTreeMap::new();
        for own in trf.tournament.adjustments.iter().filter(|it| it.player == index) {
            *adjustments.entry(of_the_hall(own.round)).or_default() += own.points.hundredths();
        }
        adjustments.retain(|&round, _| round <= rounds);
        let national = trf.national.iter().find(|record| record.player == index);
        let mut record = PlayerRecord {
            k: trf.decisions.own_k.get(&index).copied().unwrap_or(0).into(),
            ineligible: trf.decisions.ineligible.contains(&index),
            ..Default::default()
        };
        if let Some(national) = national {
            record.national_id.clone_from(&national.id);
            record.national_rating = national.rating.map_or(0, |rating| rating.get().into());
            record.national_class.clone_from(&national.class);
        }
        ImportedPlayer {
            details: Some(entries::details(player)),
            record: Some(record),
            byes,
            adjustments,
            withdrawn,
            hidden: trf.decisions.hidden.contains(&index),
            lapsed_byes,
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
        let (requested, rest) = trf::in_place_of_pairing_bye(&tournament.scoring);
        let games = tournament.games_a_pairing();
        for other in allocated {
            let (player, number) = (&mut players[other.0], round.div_ceil(games) as u32);
            player.byes.extend(bye_kind(requested).map(|kind| (number, kind.into())));
            if rest != Score::ZERO {
                *player.adjustments.entry(number).or_default() += rest.hundredths() * games as i32;
            }
            let (name, worth) = (&tournament[other].name, tournament.scoring.pairing_bye);
            self.notes.push(format!(
                "round {round}: the bye of {name} is taken as a requested bye worth {worth}"
            ));
        }
        let boards = self.dossier.boards_of(round);
        ImportedRound {
            games: boards
                .iter()
                .flat_map(|it| games::of_board(&self.dossier, round, it.pair))
                .collect(),
            bye: bye.map_or(0, place),
            date: day(self.dossier.trf.info.day_of(round)),
        }
    }
}
