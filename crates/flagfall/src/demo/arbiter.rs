//! The demo's arbiter. It keeps no state of its own: each step follows from the hall's records,
//! so it can be killed at any moment and carries on from there.

use flagfall_commands::{Answer, Desk, Verb};
use flagfall_model::{Game, Records, Section, SectionId, Step, convert};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ConfirmResults, Delay, EnterPlayers, EnterResult, Entrant, EventDetails, Laws, SectionSettings,
    Side, broadcast_action,
};
use flagfall_proto::{Session, Watcher};
use flagfall_rules::Edition;

use super::plan::{Material, Plan};
use crate::exit::{Exit, Outcome};

pub(super) struct Arbiter {
    session: Session,
    watcher: Watcher<Records>,
}

impl Arbiter {
    pub(super) async fn new(session: Session) -> Outcome<Self> {
        Ok(Self { watcher: session.watch_into().await?, session })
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

    pub(super) async fn set_up(&mut self, plan: &Plan, material: &Material) -> Outcome {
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
                rounds: plan.rounds,
                time_control: material.time_control.clone(),
                initial_colour: colour.into(),
                ..Default::default()
            };
            self.execute(Action::AddSection(settings)).await?;
        }
        if self.watcher.records().players.is_empty() {
            let section = self.section()?.id.0;
            let entrants = material
                .entrants
                .iter()
                .map(|details| Entrant { section, details: Some(details.clone()) });
            self.execute(Action::EnterPlayers(EnterPlayers { entrants: entrants.collect() }))
                .await?;
        }
        Ok(())
    }

    /// Gets round 1 under way, and leaves the rest to a person.
    pub(super) async fn begin(&mut self) -> Outcome {
        loop {
            let section = self.section()?;
            let step = self.watcher.records().next_step(section);
            match step.action(section.id) {
                Some(action)
                    if matches!(step, Step::Pair(1) | Step::Publish(1) | Step::Start(1)) =>
                {
                    self.execute(action).await?
                }
                _ => return Ok(()),
            }
        }
    }

    pub(super) async fn run_to_the_end(&mut self) -> Outcome<Answer> {
        loop {
            let section = self.section()?;
            let (id, planned, step) =
                (section.id, section.planned_rounds(), self.watcher.records().next_step(section));
            match (step, step.action(id)) {
                (Step::EnterResults(_), _) => self.take_results(id).await?,
                (_, Some(action)) => {
                    if let Step::Start(round) = step {
                        tell!("Round {round} of {planned}");
                    }
                    self.execute(action).await?;
                }
                (_, None) => {
                    let desk = Desk::new(
                        self.session.clone(),
                        self.watcher.records().clone(),
                        Some(id),
                        String::new(),
                    );
                    return Ok(Verb::standings().run(&desk).await?);
                }
            }
        }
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
