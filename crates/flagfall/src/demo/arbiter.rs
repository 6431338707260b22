//! The demo's arbiter. It keeps no state of its own: each step follows from the hall's records,
//! so it can be killed at any moment and carries on from there.

use super::field::System;
use super::knockout;
use super::members::attendance_due;
use flagfall_proto::v1::ClubRules;
use std::collections::HashSet;

use flagfall_commands::{Answer, Desk, Verb};
use flagfall_model::{Game, Records, Section, SectionId, Step, convert};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ConfirmResults, Delay, DrawLots, EnterPlayers, EnterResult, EnterTeams, Entrant, EventDetails,
    Laws, NumberTeams, PairingSystem, SectionSettings, Side, TeamEntrant, TeamSettings,
    broadcast_action, teams_action,
};
use flagfall_proto::{Session, Watcher};
use flagfall_rules::Edition;

use super::captains::line_ups_due;
use super::field::{BOARDS, SQUAD};
use super::plan::{Material, Plan};
use crate::exit::{Exit, Outcome};

pub(super) struct Arbiter<'a> {
    plan: &'a Plan,
    session: Session,
    watcher: Watcher<Records>,
}

impl<'a> Arbiter<'a> {
    pub(super) async fn new(session: Session, plan: &'a Plan) -> Outcome<Self> {
        Ok(Self { watcher: session.watch_into().await?, session, plan })
    }

    async fn execute(&mut self, action: Action) -> Outcome {
        let receipt = self.session.execute(action, self.watcher.records().revision, "").await?;
        self.watcher.reach(receipt.revision).await?;
        Ok(())
    }

    fn section(&self) -> Outcome<&Section> {
        self.watcher
            .records()
            .sections
            .iter()
            .next()
            .ok_or_else(|| Exit::BadInput.because("the demo's section is gone"))
    }

    pub(super) async fn set_up(&mut self, material: &Material) -> Outcome {
        let plan = self.plan;
        if self.watcher.records().event_revision == 0 {
            let details = EventDetails {
                name: "Flagfall Demo".into(),
                city: "Nowhere".into(),
                ..Default::default()
            };
            self.execute(Action::DescribeEvent(details)).await?;
        }
        if self.watcher.records().sections.is_empty() {
            self.execute(broadcast_action::Action::Delay(Delay::default()).into()).await?;
            let colour = if plan.seed.is_multiple_of(2) { Side::Black } else { Side::White };
            let rate =
                material.time_control.parse().map(|control| Edition::default().rate(&control));
            let regime = rate.map(|rate| rate.to_string()).unwrap_or_default();
            let settings = SectionSettings {
                laws: Some(Laws { regime, ..Default::default() }),
                name: "Open".into(),
                system: PairingSystem::from(plan.system).into(),
                teams: plan.system.has_teams().then(|| TeamSettings {
                    boards: BOARDS as u32,
                    squad_size: SQUAD as u32,
                    ..Default::default()
                }),
                rounds: plan.system.scheduled_rounds(plan.size).map_or(plan.rounds, |_| 0),
                time_control: material.time_control.clone(),
                initial_colour: colour.into(),
                club: (plan.system == System::Keizer)
                    .then(|| ClubRules { attendance: true, ..Default::default() }),
                knockout: (plan.system == System::Knockout).then(|| knockout::rules(plan.size)),
                ..Default::default()
            };
            self.execute(Action::AddSection(settings)).await?;
        }
        if self.watcher.records().players.is_empty() {
            self.execute(entries(self.section()?.id.0, material)).await?;
        }
        if self.watcher.records().awaits_lots(self.section()?) {
            self.execute(lots(self.section()?, plan.seed)).await?;
        }
        Ok(())
    }

    /// Gets round 1 under way, and leaves the rest to a person.
    pub(super) async fn begin(&mut self) -> Outcome {
        loop {
            self.hand_in().await?;
            let section = self.section()?;
            let step = self.watcher.records().next_step(section);
            let is_of_round_1 = matches!(
                step,
                Step::Pair(1) | Step::Publish(1) | Step::LineUps(1, _) | Step::Start(1)
            );
            match step.action(section.id) {
                Some(action) if is_of_round_1 => self.execute(action).await?,
                _ => return Ok(()),
            }
        }
    }

    /// Does what falls to the captains and the club's members.
    async fn hand_in(&mut self) -> Outcome {
        let attendance = attendance_due(self.watcher.records(), self.section()?, self.plan.seed);
        for action in attendance.into_iter().flat_map(|(_, actions)| actions) {
            self.execute(action).await?;
        }
        for line_up in line_ups_due(self.watcher.records(), self.section()?, self.plan.seed) {
            self.execute(teams_action::Action::SetLineUp(line_up).into()).await?;
        }
        Ok(())
    }

    /// Hands in each later line-up and each evening's attendance once, while a person runs the event. That
    /// person may have changed a squad or the rules, so what is refused is left to them.
    pub(super) async fn keep_handing_in(&mut self) -> Outcome {
        let (mut handed_in, mut attended) = (HashSet::new(), HashSet::new());
        loop {
            let records = self.watcher.records();
            let due =
                records.sections.iter().flat_map(|it| line_ups_due(records, it, self.plan.seed));
            for line_up in due.collect::<Vec<_>>() {
                if handed_in.insert((line_up.team, line_up.round)) {
                    let action: Action = teams_action::Action::SetLineUp(line_up).into();
                    self.session.execute(action, records.revision, "").await.ok();
                }
            }
            for section in records.sections.iter() {
                let due = attendance_due(records, section, self.plan.seed);
                let due = due.filter(|&(round, _)| attended.insert((section.id, round)));
                for action in due.into_iter().flat_map(|(_, actions)| actions) {
                    self.session.execute(action, records.revision, "").await.ok();
                }
            }
            self.watcher.advance().await?;
        }
    }

    pub(super) async fn run_to_the_end(&mut self) -> Outcome<Answer> {
        let (id, planned) = (self.section()?.id, self.plan.rounds);
        loop {
            self.hand_in().await?;
            let step = self.watcher.records().next_step(self.section()?);
            match (step, step.action(id)) {
                (Step::EnterResults(_), _) => self.take_results(id).await?,
                (Step::Bids(..), _) => {
                    let bids =
                        knockout::bids_due(self.watcher.records(), self.section()?, self.plan.seed);
                    let Some(bids) = bids else { break };
                    self.execute(bids).await?;
                }
                (Step::Pair(round), _) if round > planned => break,
                (_, None) => break,
                (_, Some(action)) => {
                    if let Step::Start(round) = step {
                        tell!("Round {round} of {planned}");
                    }
                    self.execute(action).await?;
                }
            }
        }
        let records = self.watcher.records().clone();
        Ok(Verb::standings()
            .run(&Desk::new(self.session.clone(), records, Some(id), String::new()))
            .await?)
    }

    /// Waits for every board's last word. The players' signal stands for their signed scoresheet,
    /// and holds even where the board suggests otherwise (Laws, 8.7).
    async fn take_results(&mut self, section: SectionId) -> Outcome {
        let records = self.watcher.records();
        let signalled = |game: &Game| convert::award(records.readings.get(game.id)?.signalled());
        let Some(results) = records
            .unfinished_games(section)
            .map(|game| Some((game, signalled(game)?)))
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(self.watcher.advance().await?);
        };
        let doubtful = results
            .into_iter()
            .filter(|&(game, result)| records.clear_proposal(game) != Some(result));
        let entries = doubtful.map(|(game, result)| EnterResult {
            game: game.id.0,
            result: convert::result(result).into(),
            unrated: false,
        });
        for entry in entries.collect::<Vec<_>>() {
            self.session
                .execute(Action::EnterResult(entry), records.revision, "the signed scoresheet")
                .await?;
        }
        self.execute(Action::ConfirmResults(ConfirmResults { section: section.0 })).await
    }
}

fn entries(section: u32, material: &Material) -> Action {
    if !material.teams.is_empty() {
        let teams = material.teams.iter().map(|team| TeamEntrant { section, ..team.clone() });
        return teams_action::Action::EnterTeams(EnterTeams { teams: teams.collect() }).into();
    }
    let entrants =
        material.entrants.iter().map(|details| Entrant { section, details: Some(details.clone()) });
    Action::EnterPlayers(EnterPlayers { entrants: entrants.collect() })
}

fn lots(section: &Section, seed: u64) -> Action {
    let (has_teams, section, seed) = (section.has_teams(), section.id.0, Some(seed));
    match has_teams {
        true => teams_action::Action::NumberTeams(NumberTeams { section, seed, order: Vec::new() })
            .into(),
        false => Action::DrawLots(DrawLots { section, seed, ..Default::default() }),
    }
}
