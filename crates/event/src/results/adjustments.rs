//! Bonuses and penalties in points.

use flagfall_model::PlayerId;
use flagfall_pairing::Score;
use flagfall_proto::v1::AdjustPoints;
use flagfall_proto::v1::day_change::Change::PointsAdjusted;
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey};
use crate::context::{Context, Decision};
use crate::state::State;
use crate::{Refusal, limits};

pub(crate) fn adjust(context: &Context, adjust: &AdjustPoints) -> Decision {
    let player = context.state.player(adjust.player)?;
    if player.adjustment(adjust.round).hundredths() == adjust.points {
        return Ok(Vec::new());
    }
    if context.state.section(player.section)?.has_teams() {
        return Err(Refusal::not_now("in a team section, a bonus or a penalty is the team's"));
    }
    crate::knockouts::need_none(
        context.state.section(player.section)?,
        "points decide nothing; correct a result, or award the match",
    )?;
    check(adjust.points, adjust.round, context.state.rounds_published(player.section))?;
    context.need_reason("a bonus or a penalty goes on record")?;
    Ok(vec![PointsAdjusted(*adjust).into()])
}

pub(crate) fn check(points: i32, round: u32, rounds: u32) -> Result<(), Refusal> {
    if !(1..=rounds).contains(&round) {
        return Err(Refusal::not_now(message!(
            "a bonus or a penalty goes with a published round, which round {round} is not"
        )));
    }
    if points.unsigned_abs() > limits::POINTS.unsigned_abs() {
        return Err(Refusal::too_large("a bonus or a penalty is at most 99 points"));
    }
    Ok(())
}

impl Handler for AdjustPoints {
    fn subject(&self) -> Subject {
        Subject::Player(PlayerId(self.player))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state
            .edit_player(self.player, stamp.revision)?
            .set_adjustment(self.round, Score::from_hundredths(self.points));
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let (player, round) = (before.records.players.get(PlayerId(self.player))?, self.round);
        let (new, old) = (Score::from_hundredths(self.points), player.adjustment(round));
        Some(message!("{}: points added in round {round}: {new} (was {old})", player.name()))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let player = ledger.player(self.player, |id| UndoKey::Points(id, self.round))?;
        ledger.sets(UndoKey::SectionResults(player.section));
        ledger.back(PointsAdjusted(Self {
            points: player.adjustment(self.round).hundredths(),
            ..*self
        }))
    }
}
