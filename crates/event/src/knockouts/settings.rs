//! A knockout's regulations.

use flagfall_model::knockout::{Knockout, USUAL_STAGES, read_stages};
use flagfall_model::{Acceleration, Section, Settings};
use flagfall_pairing::Scoring;
use flagfall_pairing::knockout::Format;
use flagfall_proto::v1::{KnockoutRules, MatchStage, PairingSystem, SectionSettings, StageKind};
use flagfall_rules::{Color, Regime, TimeControl};
use flagfall_text::message;

use super::next_games::has_begun;
use crate::context::Context;
use crate::{OrRefuse, Refusal, checks, limits};

/// The settings with their stages as they will be stored. The first stage's control is the section's.
pub(crate) fn with_checked_stages(
    old: Option<&Section>,
    settings: &SectionSettings,
) -> Result<SectionSettings, Refusal> {
    if settings.system() != PairingSystem::Knockout {
        let is_left_over =
            old.is_some_and(|it| it.settings.written().knockout == settings.knockout);
        if settings.knockout.is_some() && !is_left_over {
            return Err(Refusal::invalid("stages and a match for third place are for a knockout"));
        }
        return Ok(SectionSettings { knockout: None, ..settings.clone() });
    }
    let KnockoutRules { mut stages, third_place } = settings.knockout.clone().unwrap_or_default();
    if stages.is_empty() {
        stages = read_stages(USUAL_STAGES).map_err(Refusal::failed)?;
    }
    let mut stages = checked_stages(&stages)?;
    if stages[0].kind() == StageKind::ArmageddonByBids {
        return Err(Refusal::invalid(
            "a match cannot begin with bids; put a stage of games before them",
        ));
    }
    let time_control = match std::mem::take(&mut stages[0].time_control) {
        own if own.is_empty() || own.parse::<TimeControl>() == settings.time_control.parse() => {
            settings.time_control.clone()
        }
        own => own,
    };
    let knockout = Some(KnockoutRules { stages, third_place });
    Ok(SectionSettings { time_control, knockout, ..settings.clone() })
}

pub(crate) fn checked_stages(stages: &[MatchStage]) -> Result<Vec<MatchStage>, Refusal> {
    checks::at_most("the number of stages", stages.len(), limits::STAGES_IN_A_MATCH)?;
    let checked = |(stage, number): (&MatchStage, usize)| {
        let is_decisive = !matches!(stage.kind(), StageKind::Unspecified | StageKind::Games);
        let checked = match is_decisive && number < stages.len() {
            true => Err(Refusal::invalid("it always has a winner, so no stage can follow it")),
            false => checked_stage(stage),
        };
        checked.map_err(|it| Refusal::new(it.code, message!("stage {number}: {}", it.message())))
    };
    stages.iter().zip(1..).map(checked).collect()
}

fn checked_stage(stage: &MatchStage) -> Result<MatchStage, Refusal> {
    let kind = match checks::known("a kind of stage", stage.kind)? {
        StageKind::Unspecified => StageKind::Games,
        kind => kind,
    };
    let most = checks::at_most(
        "the number of games",
        stage.games.max(stage.final_games),
        limits::GAMES_IN_A_STAGE,
    )?;
    match kind {
        StageKind::Games if stage.games == 0 => {
            return Err(Refusal::invalid("it needs its number of games"));
        }
        StageKind::Games => {}
        _ if most > 0 => {
            return Err(Refusal::invalid("sudden death and Armageddon have no number of games"));
        }
        _ => {}
    }
    let time_control = checks::optional_name("the time control", &stage.time_control)?;
    if !time_control.is_empty() {
        time_control.parse::<TimeControl>().or_refuse(Refusal::invalid)?;
    }
    let regime = match stage.regime.trim() {
        "" => String::new(),
        name => name.parse::<Regime>().or_refuse(Refusal::invalid)?.to_string(),
    };
    Ok(MatchStage { kind: kind.into(), time_control, regime, ..*stage })
}

/// Refuses the settings that have no meaning in a knockout.
pub(crate) fn check(settings: &Settings) -> Result<(), Refusal> {
    let Some(rules) = &settings.knockout else { return Ok(()) };
    let has_unequal_bids = rules.stages.iter().any(|it| {
        it.kind == flagfall_model::knockout::StageKind::ArmageddonByBids
            && (!it.time_control.is_equal() || it.time_control.periods(Color::White).len() > 1)
    });
    let faults = [
        (
            settings.games_a_match > 1,
            "a knockout's stages say how many games a match has, so it has no double rounds",
        ),
        (
            settings.acceleration != Acceleration::None,
            "a knockout is paired by its seeds, so it has no acceleration",
        ),
        (
            !settings.bans.is_empty() || settings.apart.is_some(),
            "in a knockout the bracket says who meets, so nobody can be kept apart; give the seeds an order instead",
        ),
        (
            settings.scoring != Scoring::default(),
            "a knockout's matches count 1, ½ and 0, so it has no points of its own",
        ),
        (
            settings.tie_breaks.iter().any(|it| !it.is_recorded()),
            "those who leave a knockout in one round share a place, so its only tie-breaks are a play-off and lots",
        ),
        (
            settings.written().club.is_some(),
            "in a knockout everybody who is left plays, so it takes no attendance or rematches",
        ),
        (
            has_unequal_bids,
            "with bids, give White's time alone, in one period; Black gets the lower bid",
        ),
    ];
    faults.into_iter().find(|it| it.0).map_or(Ok(()), |(_, why)| Err(Refusal::invalid(why)))
}

/// A stage that has been played keeps its shape, or its matches could get other winners.
pub(crate) fn check_against_play(
    context: &Context,
    section: &Section,
    new: &Settings,
) -> Result<(), Refusal> {
    let (Some(old), Some(new)) = (&section.settings.knockout, &new.knockout) else { return Ok(()) };
    let records = &context.state.records;
    let format = |rules: &Knockout, round, index: usize| -> Option<Format> {
        let formats = rules.formats(round == section.planned_rounds());
        formats.get(index).or(formats.last()).copied()
    };
    let games = records.published_rounds(section.id).flat_map(|round| records.games_of(round));
    for game in games.filter(|game| has_begun(context.state, game)) {
        let stage = game.stage.as_ref().map_or(1, |it| it.number);
        let index = stage as usize - 1;
        if format(old, game.round, index) != format(new, game.round, index) {
            return Err(Refusal::not_now(message!(
                "stage {stage} has been played in round {}, so only its time control and its Laws can change",
                game.round
            )));
        }
    }
    if old.third_place != new.third_place
        && records.rounds_published(section.id) == section.planned_rounds()
    {
        return Err(Refusal::not_now(
            "the last round is published; take it back to change whether third place is played for",
        ));
    }
    Ok(())
}
