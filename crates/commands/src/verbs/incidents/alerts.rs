//! Incidents that wait for an arbiter, and the rulings on them.

use std::collections::BTreeMap;

use flagfall_model::GameId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::rule::Ruling as How;
use flagfall_proto::v1::{CloseIncident, Incident, Rule, Ruling, laws_action};
use flagfall_text::{Cell, Table};
use tonic::Code;

use super::execute;
use super::rulings::{Amendments, alert};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{BoardNumber, CommandError, Desk, Report, words};

verbs! {
    /// Show the open alerts, most urgent first, with their evidence and proposed rulings
    #[example("alerts")]
    #[facts(Kind::Report, Scope::Hall, refuses_a_section("it lists those of every section"))]
    Alerts {
        /// Also those that have been dealt with
        #[arg(long)]
        all: bool,
    },
    /// Show one alert with every ruling that the Laws allow
    #[example("alert 3")]
    #[facts(Kind::Report, Scope::Alert)]
    Alert {
        /// The alert's number
        alert: u32,
    },
    /// Give the ruling that an alert proposes, unless that has changed since you saw it
    #[example("accept 3")]
    #[facts(Kind::Change, Scope::Alert)]
    Accept {
        /// The alert's number
        alert: u32,
    },
    /// Give another ruling: one that the alert lists, or your own
    #[example("overrule 3 1 --reason 'clock not pressed'")]
    #[facts(Kind::AsksFirst, Scope::Alert)]
    Overrule {
        /// The alert's number
        alert: u32,
        /// The number of a ruling that it lists, or 0 for the proposed one; what follows amends it
        choice: Option<usize>,
        #[command(flatten)]
        amendments: Amendments,
    },
    /// Close an alert with no ruling
    #[example("dismiss 3 --reason 'move put right'")]
    #[facts(Kind::AsksFirst, Scope::Alert)]
    Dismiss {
        /// The alert's number
        alert: u32,
    },
    /// Show every player's penalties in the event
    #[example("penalties")]
    #[facts(Kind::Report, Scope::Section)]
    Penalties,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let (incident, how) = match self {
            Self::Alerts { all } => return Ok(list(desk, all).into()),
            Self::Alert { alert: id } => return Ok(show(desk, alert(desk, id)?).into()),
            Self::Penalties => return Ok(penalties(desk).into()),
            Self::Dismiss { alert: id } => {
                let incident = alert(desk, id)?.id;
                return desk.execute(Action::CloseIncident(CloseIncident { incident })).await;
            }
            Self::Accept { alert: id } => (id, How::Accept(listed(desk, alert(desk, id)?, 0)?)),
            Self::Overrule { alert: id, choice, amendments } => {
                let incident = alert(desk, id)?;
                match choice.map(|choice| listed(desk, incident, choice)).transpose()? {
                    Some(chosen) if amendments == Amendments::default() => (
                        id,
                        if choice == Some(0) { How::Accept(chosen) } else { How::Choose(chosen) },
                    ),
                    base => (
                        id,
                        How::Own(amendments.over(
                            base.unwrap_or_default(),
                            desk,
                            GameId(incident.game),
                        )?),
                    ),
                }
            }
        };
        let rule = Rule { incident, game: 0, ruling: Some(how) };
        let answer = execute(desk, laws_action::Action::Rule(rule)).await;
        // That refusal quotes the proposal as it now stands.
        if matches!(&answer, Err(CommandError::Hall(status)) if status.code() == Code::Aborted) {
            let now = alert(desk, incident)?;
            desk.note_shown(&Incident {
                proposed: now.proposed.clone(),
                ..desk.as_last_shown(now)
            });
        }
        answer
    }
}

/// The ruling that the arbiter saw under this number. The hall refuses it if it no longer holds.
fn listed(desk: &Desk, incident: &Incident, choice: usize) -> Outcome<Ruling> {
    let now = ruling_at(incident, choice);
    match ruling_at(&desk.as_last_shown(incident), choice) {
        Err(_) if now.is_ok() => {
            desk.note_shown(incident);
            let (id, sentence) = (incident.id, now?.sentence);
            Err(CommandError::NotNow(format!(
                "alert {id} did not have that ruling when you last saw it: “{sentence}”; repeat this to give it"
            )))
        }
        shown => shown,
    }
}

fn ruling_at(incident: &Incident, choice: usize) -> Outcome<Ruling> {
    let (id, others) = (incident.id, incident.alternatives.len());
    match choice.checked_sub(1) {
        None => incident.proposed.clone().ok_or_else(|| {
            let why = match others {
                _ if incident.searching => "until the search for a mate is over",
                0 => "but to look; enter the result, or dismiss it",
                _ => "since only you can judge; choose a ruling with overrule",
            };
            CommandError::NotNow(format!("alert {id} proposes nothing {why}"))
        }),
        Some(index) => incident.alternatives.get(index).cloned().ok_or_else(|| {
            CommandError::input(format!("alert {id} has no ruling {choice}: it lists {others}"))
        }),
    }
}

fn list(desk: &Desk, all: bool) -> Report {
    let mut table = Table::new([
        "alert",
        "time",
        "table",
        "what",
        "article",
        "evidence",
        "closed_by",
        "subject",
        "ruling",
    ]);
    let records = &desk.records;
    let incidents = if all { records.incidents.iter().collect() } else { records.incident_queue() };
    for incident in incidents {
        desk.note_shown(incident);
        let proposed = incident.proposed.as_ref().filter(|_| incident.is_open());
        table.push([
            Cell::number(incident.id),
            Cell::code(words::time_of_day(incident.raised_at_ms)),
            Cell::number(incident.table),
            Cell::text(&incident.summary),
            Cell::code(&incident.article),
            Cell::text(incident.evidence.join(" ")),
            Cell::text(&incident.closed_by),
            Cell::code(&incident.subject),
            Cell::text(incident.ruling.as_ref().or(proposed).map_or("", |it| &it.sentence)),
        ]);
    }
    Report::table("Alerts", table)
}

fn show(desk: &Desk, incident: &Incident) -> Report {
    desk.note_shown(incident);
    let mut lines = vec![words::headline(incident)];
    lines.extend(incident.evidence.iter().cloned());
    if incident.is_open() {
        lines.extend(incident.proposed.iter().map(|it| format!("Proposed: {}", it.sentence)));
        lines.extend(
            incident.alternatives.iter().zip(1..).map(|(it, n)| format!("{n}. {}", it.sentence)),
        );
    }
    lines.extend(words::outcome(incident));
    Report::prose(format!("Alert {} at table {}", incident.id, incident.table), lines)
}

fn penalties(desk: &Desk) -> Report {
    let records = &desk.records;
    let mut given: Vec<_> = records
        .penalties()
        .filter_map(|(incident, penalty)| Some((records.game_of(incident)?, incident, penalty)))
        .filter(|(game, ..)| desk.section.is_none_or(|id| id == game.section))
        .collect();
    given.sort_by_key(|(_, _, penalty)| (records.name(penalty.player), penalty.player));
    let mut table =
        Table::new(["player", "round", "board", "offence", "count", "sanction", "alert"]);
    let mut counts = BTreeMap::new();
    for (game, incident, penalty) in given {
        let count = counts.entry((penalty.player, &penalty.offence)).or_insert(0);
        *count += 1;
        table.push([
            Cell::text(records.name(penalty.player)),
            Cell::number(game.round),
            BoardNumber::of(records, game).cell(),
            Cell::code(&penalty.offence),
            Cell::number(*count),
            Cell::code(&penalty.sanction),
            Cell::number(incident.id),
        ]);
    }
    Report::table("Penalties", table)
}
