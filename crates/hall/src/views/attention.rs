//! What needs an arbiter, for a client that does not work it out from the records.

use flagfall_model::{
    BoardState, Boards, Game, Need, Player, Records, Section, Sector, Step, convert,
    is_grave_to_accept,
};
use flagfall_proto::v1::{
    AlertAttention, Attention, GameAttention, GameNeed, NextStep, RunningClock, SectionAttention,
};
use flagfall_rules::Color;

pub(crate) fn attention(records: &Records, sector: Sector, now_ms: i64) -> Attention {
    let boards = Boards::of(records);
    let mut games = boards.survey(sector, Some(now_ms));
    boards.sort_by_urgency(&mut games);
    let sections = records.sections.iter().filter(|section| sector.has_section(section.id));
    let alerts = records.incident_queue_in(sector).into_iter();
    Attention {
        revision: records.revision,
        at_ms: now_ms,
        sections: sections.map(|it| section(records, it, now_ms)).collect(),
        alerts: alerts
            .map(|it| AlertAttention { incident: it.id, grave: is_grave_to_accept(it) })
            .collect(),
        games: games.into_iter().map(|it| game(records, &boards, it, now_ms)).collect(),
    }
}

fn section(records: &Records, section: &Section, now_ms: i64) -> SectionAttention {
    let (next_step, round, missing) = match records.next_step(section) {
        Step::EnterPlayers => (NextStep::EnterPlayers, 0, 0),
        Step::EnterTeams => (NextStep::EnterTeams, 0, 0),
        Step::LineUps(round, _) => (NextStep::PublishLineUps, round, 0),
        Step::Pair(round) => (NextStep::Pair, round, 0),
        Step::PairAgain(round) => (NextStep::PairAgain, round, 0),
        Step::Publish(round) => (NextStep::Publish, round, 0),
        Step::Start(round) => (NextStep::Start, round, 0),
        Step::EnterResults(missing) => {
            (NextStep::EnterResults, records.rounds_published(section.id), missing)
        }
        Step::Bids(round, _) => (NextStep::EnterBids, round, 0),
        Step::Close(round) => (NextStep::Close, round, 0),
        Step::Finished => (NextStep::Finished, 0, 0),
    };
    let ids = |players: Vec<&Player>| players.iter().map(|player| player.id.0).collect();
    SectionAttention {
        section: section.id.0,
        next_step: next_step.into(),
        round,
        results_missing: missing as u32,
        default_time_left_ms: records.until_default_time(section, now_ms),
        latecomers: ids(records.latecomers(section)),
        no_shows: ids(records.no_shows_to_drop(section)),
        awaits_lots: records.awaits_lots(section),
        awaits_attendance: records.awaits_attendance(section),
        line_ups_missing: records
            .rounds_of(section.id)
            .flat_map(|round| records.line_ups_missing(round))
            .map(|team| team.id.0)
            .collect(),
    }
}

fn game(
    records: &Records,
    boards: &Boards,
    (game, need): (&Game, Need),
    now_ms: i64,
) -> GameAttention {
    let need = match need {
        Need::Alert => GameNeed::Alert,
        Need::Proposal => GameNeed::Proposal,
        Need::TimeTrouble => GameNeed::TimeTrouble,
        Need::Stale => GameNeed::Stale,
        Need::Paused => GameNeed::Paused,
        Need::Playing => GameNeed::Playing,
        Need::Waiting => GameNeed::Waiting,
        Need::Finished => GameNeed::Finished,
    };
    let clock = |side| {
        let clock = boards.clock(game, side, Some(now_ms))?;
        Some(RunningClock {
            left_ms: clock.left_ms,
            running: clock.running,
            in_time_trouble: clock.in_time_trouble,
        })
    };
    GameAttention {
        game: game.id.0,
        table: game.table.unwrap_or(0),
        need: need.into(),
        clear_result: convert::result(records.clear_proposal(game)).into(),
        white: clock(Color::White),
        black: clock(Color::Black),
        stale_since_at_ms: if let BoardState::Stale(since) = boards.state(game) {
            since
        } else {
            0
        },
    }
}
