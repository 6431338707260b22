//! What the JSON API has about knockouts, as `docs/http-api.md` describes it.

use flagfall_model::knockout::MatchState;
use flagfall_proto::v1::{GameStage, PublicKnockout, StageKind};
use serde_json::{Value, json};

use super::json::player;
use super::{known, points};
use crate::knockout::{Knockout, Line, Tie};

pub(super) fn rules(rules: &PublicKnockout) -> Value {
    json!({ "stages": rules.stages, "round_names": rules.round_names, "over": rules.is_over })
}

pub(super) fn stage(stage: &GameStage) -> Value {
    let kind = match stage.kind() {
        StageKind::Unspecified | StageKind::Games => "games",
        StageKind::SuddenDeath => "sudden-death",
        StageKind::Armageddon | StageKind::ArmageddonByBids => "armageddon",
    };
    json!({
        "number": stage.number,
        "kind": kind,
        "time_control": stage.time_control,
        "white_bid_s": known(stage.white_bid_s),
        "black_bid_s": known(stage.black_bid_s),
    })
}

fn line(line: &Line) -> Option<Value> {
    let mut value = player(line.player.as_ref()?);
    value["seed"] = line.seed.into();
    value["scores"] = line.scores.iter().copied().map(points).collect();
    Some(value)
}

fn tie(tie: &Tie) -> Value {
    json!({
        "board": tie.board,
        "first": line(&tie.lines[0]),
        "second": line(&tie.lines[1]),
        "bye": tie.is_bye(),
        "winner": tie.winner().map(|it| it.id),
        "awaits_bids": tie.state == Some(MatchState::AwaitsBids),
        "awarded": tie.is_awarded,
        "games": tie.games.iter().map(|game| game.id).collect::<Value>(),
    })
}

pub(crate) fn bracket(knockout: &Knockout) -> Value {
    let rounds = knockout.rounds.iter().zip(1..).map(|(ties, round)| {
        let matches: Value = ties.iter().map(tie).collect();
        json!({ "round": round, "name": knockout.bracket.round_name(round), "matches": matches })
    });
    json!({
        "section": knockout.bracket.section.0,
        "rounds": rounds.collect::<Value>(),
        "third_place": knockout.third_place.as_ref().map(tie),
    })
}
