//! The demo's club members, most of whom come each evening.

use flagfall_model::{Records, Section};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{AbsenceKind, CheckIn, SetAbsence, club_action, day_action};

/// Out of 20 members, so many stay away for each reason.
const ABSENCES: [(AbsenceKind, u32); 3] =
    [(AbsenceKind::Notice, 2), (AbsenceKind::Duty, 1), (AbsenceKind::Unspecified, 1)];

/// The notices and the check-in that a section waits for, with their round. The same seed always gives
/// the same. The check-in comes last, so a demo that is killed in between does all of it again.
pub(super) fn attendance_due(
    records: &Records,
    section: &Section,
    seed: u64,
) -> Option<(u32, Vec<Action>)> {
    if !records.awaits_attendance(section) {
        return None;
    }
    let round = records.rounds_published(section.id) + 1;
    let mut present: Vec<_> =
        records.players_of(section).filter(|it| !it.withdrawn).map(|it| it.id.0).collect();
    present.sort_unstable();
    let members = present.len();
    fastrand::Rng::with_seed(seed ^ u64::from(round) << 32).shuffle(&mut present);
    let mut actions = Vec::new();
    for (kind, share) in ABSENCES {
        let count = (members * share as usize).div_ceil(20).min(present.len().saturating_sub(2));
        let players: Vec<_> = present.drain(..count).collect();
        if kind != AbsenceKind::Unspecified && !players.is_empty() {
            let absence = SetAbsence { players, rounds: vec![round], kind: kind.into() };
            actions.push(club_action::Action::SetAbsence(absence).into());
        }
    }
    actions.push(
        day_action::Action::CheckIn(CheckIn {
            players: present,
            present: true,
            ..Default::default()
        })
        .into(),
    );
    Some((round, actions))
}
