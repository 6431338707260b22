//! Sections and their regulations.

pub(crate) mod import_trf;
pub(crate) mod laws;
mod regulations;
pub(crate) mod result_rules;

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use flagfall_model::{PlayerId, Preset, Records, convert};
use flagfall_pairing::Score;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ChangeSection, CreateEvent, EventDetails, ForbiddenGroup, RemoveSection, SectionSettings,
    VirtualPoints,
};
use flagfall_text::{Cell, Table};

use self::regulations::{Regulations, columns, present};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{self, set};
use crate::verbs::Prefill;
use crate::{CommandError, Desk, Focus, Report};

const FIRST_SECTION: &str = "Open";

verbs! {
    /// Show the sections and their regulations
    #[example("sections")]
    #[facts(Kind::Report, Scope::Event)]
    Sections,
    /// Begin an event: name it, and add its first section from a preset
    #[example("new-event 'Riverside Blitz' --preset blitz")]
    #[facts(Kind::Change, Scope::Hall, begins_an_event())]
    NewEvent {
        /// What the event is called
        name: String,
        /// The kind of event, whose usual regulations the other options change
        #[arg(long, default_value = "classical", value_parser = preset_parser())]
        preset: Preset,
        #[command(flatten)]
        regulations: Regulations,
    },
    /// Add a section: one tournament within the event
    #[example("add-section U12 --rounds 7 --time-control 25+10")]
    #[facts(Kind::Change, Scope::Hall, begins_an_event())]
    AddSection {
        /// What the section is called
        name: String,
        /// A kind of event, whose usual regulations the other options change
        #[arg(long, value_parser = preset_parser())]
        preset: Option<Preset>,
        #[command(flatten)]
        regulations: Regulations,
    },
    /// Change a section's regulations
    #[example("change-section --tie-breaks BH/C1,SB")]
    #[facts(Kind::Change, Scope::Section)]
    #[prefill(prefill)]
    ChangeSection {
        /// What the section is called
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        regulations: Regulations,
    },
    /// Remove a section that has no players
    #[example("remove-section --section Juniors")]
    #[facts(Kind::AsksFirst, Scope::Section)]
    RemoveSection,
    /// Forbid some players to meet one another
    #[example("keep-apart 4 17 Zugzwang --rounds 1-3")]
    #[facts(Kind::Change, Scope::Section)]
    KeepApart {
        /// Two or more players, by start number or name
        players: Vec<String>,
        /// Only in these rounds, like 1-3; otherwise in all that are to come
        #[arg(long, value_parser = values::range)]
        rounds: Option<RangeInclusive<u32>>,
        /// First lift every earlier ban
        #[arg(long)]
        clear: bool,
    },
    /// Give some players virtual points, for an acceleration other than Baku
    #[example("accelerate --points 1 --players 1-40 --rounds 1")]
    #[facts(Kind::Change, Scope::Section)]
    Accelerate {
        /// How many points
        #[arg(long, required_unless_present = "clear", requires_all = ["players", "rounds"])]
        points: Option<Score>,
        /// The start numbers, like 1-40
        #[arg(long, value_parser = values::range)]
        players: Option<RangeInclusive<u32>>,
        /// The rounds, like 1-2
        #[arg(long, value_parser = values::range)]
        rounds: Option<RangeInclusive<u32>>,
        /// First take back all earlier virtual points
        #[arg(long)]
        clear: bool,
    },
}

fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    let named =
        |name: String| Preset::ALL.into_iter().find(|it| it.name() == name).ok_or("no such preset");
    PossibleValuesParser::new(Preset::ALL.map(Preset::name)).try_map(named)
}

fn prefill(records: &Records, focus: Focus) -> Option<Prefill> {
    Some(present(records.sections.get(focus.section?)?.settings.written()))
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let now = || desk.section().map(|section| section.settings.written().clone());
        let published = || desk.section().map(|section| desk.records.rounds_published(section.id));
        let settings = match self {
            Self::Sections => return Ok(list(desk).into()),
            Self::NewEvent { name, preset, regulations } => {
                let details = Some(EventDetails { name, ..(*desk.records.event).clone() });
                let sections = vec![regulations.of_new_section(FIRST_SECTION.into(), Some(preset))];
                return desk.execute(Action::CreateEvent(CreateEvent { details, sections })).await;
            }
            Self::AddSection { name, preset, regulations } => {
                return desk
                    .execute(Action::NewSection(regulations.of_new_section(name, preset)))
                    .await;
            }
            Self::RemoveSection => {
                return desk
                    .execute(Action::RemoveSection(RemoveSection { section: desk.section()?.id.0 }))
                    .await;
            }
            Self::ChangeSection { name, regulations } => {
                let (section, asked) =
                    (desk.section()?, regulations.rounds.filter(|&rounds| rounds != 0));
                let systems =
                    [Some(section.settings.system), regulations.system.map(convert::system)];
                let counts_its_own_rounds =
                    systems.into_iter().flatten().all(|it| it.cycles().is_some());
                if counts_its_own_rounds
                    && asked.is_some_and(|rounds| rounds != section.planned_rounds())
                {
                    return Err(CommandError::input(
                        "a round robin's number of rounds follows from its players",
                    ));
                }
                let mut settings = regulations.over(now()?);
                set(&mut settings.name, name);
                settings
            }
            Self::KeepApart { players, rounds, clear } => {
                let mut settings = now()?;
                if clear {
                    convert::end_bans_after(&mut settings, published()?);
                }
                if !(clear && players.is_empty()) {
                    let (first_round, last_round) =
                        rounds.map_or((published()? + 1, 0), RangeInclusive::into_inner);
                    let players = PlayerId::numbers(&desk.player_ids(&players)?);
                    let ban = ForbiddenGroup { first_round, last_round, players };
                    if !settings.forbidden.iter().any(|earlier| covers(earlier, &ban)) {
                        settings.forbidden.push(ban);
                    }
                }
                settings
            }
            Self::Accelerate { points, players, rounds, clear } => {
                let mut settings = now()?;
                if clear {
                    convert::end_virtual_points_after(&mut settings, published()?);
                }
                if let (Some(points), Some(numbers), Some(rounds)) = (points, players, rounds) {
                    settings.virtual_points.push(virtual_points(desk, points, numbers, rounds)?);
                }
                settings
            }
        };
        desk.execute(Action::ChangeSection(ChangeSection {
            section: desk.section()?.id.0,
            settings: Some(settings),
        }))
        .await
    }
}

/// Whether `earlier` keeps the same players apart in all the rounds of `ban`.
fn covers(earlier: &ForbiddenGroup, ban: &ForbiddenGroup) -> bool {
    let last =
        |group: &ForbiddenGroup| if group.last_round == 0 { u32::MAX } else { group.last_round };
    ban.players.len() > 1
        && ban.players.iter().all(|player| earlier.players.contains(player))
        && earlier.first_round <= ban.first_round
        && last(ban) <= last(earlier)
}

fn virtual_points(
    desk: &Desk,
    points: Score,
    numbers: RangeInclusive<u32>,
    rounds: RangeInclusive<u32>,
) -> Outcome<VirtualPoints> {
    let start_list = &desk.section()?.start_list;
    let players = start_list.get(*numbers.start() as usize - 1..*numbers.end() as usize);
    let players = players.ok_or_else(|| {
        CommandError::input(format!("the start numbers are 1 to {}", start_list.len()))
    })?;
    let (first_round, last_round) = rounds.into_inner();
    Ok(VirtualPoints {
        points: points.hundredths(),
        first_round,
        last_round,
        players: PlayerId::numbers(players),
    })
}

fn list(desk: &Desk) -> Report {
    let mut table =
        Table::new(columns(&SectionSettings::default()).into_iter().map(|(name, _)| name));
    let mut notes = Vec::new();
    for section in desk.sections() {
        let settings = &section.settings;
        let shown = columns(&SectionSettings {
            rounds: section.planned_rounds(),
            ..settings.written().clone()
        });
        table.push(shown.into_iter().map(|(_, value)| Cell::text(value)));
        if settings.hide_names {
            notes.push(format!("{}: the public sees only given names and initials", settings.name));
        }
        for group in &settings.bans {
            let names: Vec<_> = group.players.iter().map(|&id| desk.records.name(id)).collect();
            let last = group.last_round.unwrap_or(section.planned_rounds());
            notes.push(format!(
                "{}, rounds {}-{last}, kept apart: {}",
                settings.name,
                group.first_round,
                names.join("; ")
            ));
        }
        for line in settings.virtual_points() {
            let (points, players) = (line.points, line.players.len());
            let rounds = format!("{}-{}", line.first_round, line.last_round);
            notes.push(format!(
                "{}, rounds {rounds}: {points} virtual points for {players} players",
                settings.name
            ));
        }
    }
    Report::table("Sections", table).with_notes(notes)
}
