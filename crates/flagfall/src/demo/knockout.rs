//! The demo's knockout: its stages, and what its players bid for Armageddon.

use flagfall_model::{Records, Section};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{EnterBids, KnockoutRules, MatchStage, StageKind, knockout_action};

/// White's time in Armageddon.
const ARMAGEDDON_MINUTES: u32 = 3;

/// Two games at the section's control, two faster ones, and Armageddon by bids.
pub(super) fn rules(players: usize) -> KnockoutRules {
    let stage = |kind: StageKind, games, time_control: &str| MatchStage {
        kind: kind.into(),
        games,
        time_control: time_control.into(),
        ..Default::default()
    };
    let stages = vec![
        stage(StageKind::Games, 2, ""),
        stage(StageKind::Games, 2, "2+1"),
        stage(StageKind::ArmageddonByBids, 0, &format!("{ARMAGEDDON_MINUTES}+1")),
    ];
    KnockoutRules { stages, third_place: players >= 4 }
}

/// The bids of the first match that waits for them. They always differ, so no lot is drawn.
pub(super) fn bids_due(records: &Records, section: &Section, seed: u64) -> Option<Action> {
    let (round, of) = records.awaiting_bids(section).next()?;
    let mut rng = fastrand::Rng::with_seed(seed ^ u64::from(of.first_game().0) << 32);
    let lower = rng.u32(ARMAGEDDON_MINUTES * 30..ARMAGEDDON_MINUTES * 45);
    let mut bids = [lower, lower + rng.u32(1..=ARMAGEDDON_MINUTES * 15)];
    rng.shuffle(&mut bids);
    let bids_s = of.sides.iter().map(|id| id.0).zip(bids).collect();
    let bids = EnterBids { section: section.id.0, round: round.number, board: of.board, bids_s };
    Some(knockout_action::Action::EnterBids(bids).into())
}
