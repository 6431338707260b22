//! When a delayed game's moves, clock times and result reached the hall.
//!
//! The public is shown the beginning of the game's *present* line, so a move that was corrected
//! in time is never seen. A "cutoff" is the present less the delay.

use flagfall_proto::Row;
use flagfall_proto::v1::Clocks;
use flagfall_rules::{Award, Ply};
use shakmaty::uci::UciMove;

use super::moments::{GameMoment, Moments};
use super::movetext::Movetext;

/// When a game of a delayed section came to be as it is, by the steady clock.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Timeline {
    /// The game's id.
    #[prost(uint32, tag = 1)]
    pub id: u32,
    /// A number for each move of the present line, to find where a correction leaves it.
    #[prost(uint32, repeated, tag = 2)]
    pub moves: Vec<u32>,
    /// Oldest first. The first is public, and nothing before it is kept.
    #[prost(message, required, tag = 3)]
    pub moments: Moments,
    /// When the result came. 0: the game has none, or one that is public.
    #[prost(int64, tag = 4)]
    pub result_at_ms: i64,
}

impl Row for Timeline {
    fn id(&self) -> u32 {
        self.id
    }
}

fn number(ply: &Ply) -> u32 {
    match ply.uci {
        UciMove::Normal { from, to, promotion } => {
            u32::from(from) | u32::from(to) << 6 | promotion.map_or(0, u32::from) << 12
        }
        _ => 0,
    }
}

fn moment(
    at_ms: i64,
    line: Option<&Movetext>,
    clocks: Option<Clocks>,
    clocks_at_ms: i64,
) -> GameMoment {
    GameMoment {
        at_ms,
        plies: line.map_or(0, |line| line.plies.len() as u32),
        start: line.map_or(0, Movetext::start_checksum),
        clocks,
        clocks_at_ms,
    }
}

/// How many plies keep their times. If the last one stands, an earlier one was only misread.
fn plies_kept(old: &[u32], new: &[u32]) -> usize {
    match old.len().checked_sub(1) {
        Some(last) if old.get(last) == new.get(last) => old.len(),
        _ => old.iter().zip(new).take_while(|(old, new)| old == new).count(),
    }
}

fn numbers(line: Option<&Movetext>) -> Vec<u32> {
    line.iter().flat_map(|line| &line.plies).map(number).collect()
}

/// Of a game that is public as far as it has come.
pub(crate) fn public(
    id: u32,
    line: Option<&Movetext>,
    clocks: Option<Clocks>,
    read_at_ms: i64,
) -> Timeline {
    let moments = Moments::new(moment(0, line, clocks, read_at_ms));
    Timeline { id, moves: numbers(line), moments, result_at_ms: 0 }
}

pub(crate) fn note_play(
    timeline: &mut Timeline,
    line: &Movetext,
    clocks: Option<Clocks>,
    is_read_now: bool,
    at_ms: i64,
) {
    let Timeline { moves, moments, .. } = timeline;
    let read_at_ms = if is_read_now { at_ms } else { moments.last().clocks_at_ms };
    let old = std::mem::replace(moves, numbers(Some(line)));
    let kept = plies_kept(&old, moves) as u32;
    // A wrong move that is already out is withdrawn at once.
    if moments.last().plies > kept {
        moments.cut_to(kept);
    }
    let present = moment(at_ms, Some(line), clocks, read_at_ms);
    if (GameMoment { at_ms, ..moments.last() }) != present {
        moments.push(present);
    }
}

/// Once the public knows that a game is over, and has all its moves, a correction gives nothing away.
pub(crate) fn note_result(
    timeline: &mut Timeline,
    old: Option<Award>,
    new: Option<Award>,
    at_ms: i64,
) {
    let is_known = old.is_some() && !may_hold_back(timeline);
    timeline.result_at_ms = if is_known || new.is_none() { 0 } else { at_ms };
}

/// Whether something was still held back when it was last settled.
fn may_hold_back(timeline: &Timeline) -> bool {
    timeline.moments.has_more() || timeline.result_at_ms != 0
}

/// Makes what is public at this cutoff public for good, and drops what came before it.
pub(crate) fn settle(timeline: &mut Timeline, cutoff_ms: i64) {
    timeline.moments.drop_first(shown_index(timeline, cutoff_ms));
    if !hides_result(timeline, cutoff_ms) {
        timeline.result_at_ms = 0;
    }
}

fn shown_index(timeline: &Timeline, cutoff_ms: i64) -> usize {
    timeline.moments.iter().skip(1).take_while(|moment| moment.at_ms <= cutoff_ms).count()
}

/// How much of the game is public at this cutoff.
pub fn shown(timeline: &Timeline, cutoff_ms: i64) -> GameMoment {
    timeline.moments.iter().nth(shown_index(timeline, cutoff_ms)).unwrap_or_default()
}

/// Whether the game's result is still held back at this cutoff.
pub fn hides_result(timeline: &Timeline, cutoff_ms: i64) -> bool {
    timeline.result_at_ms > cutoff_ms.max(0)
}

/// The time of the first thing that is still held back.
pub fn next_after(timeline: &Timeline, cutoff_ms: i64) -> Option<i64> {
    let moment = timeline.moments.iter().skip(1).find(|moment| moment.at_ms > cutoff_ms);
    let result = hides_result(timeline, cutoff_ms).then_some(timeline.result_at_ms);
    moment.map(|moment| moment.at_ms).into_iter().chain(result).min()
}

#[cfg(test)]
mod tests {
    use Award::{BlackWins, WhiteWins};
    use flagfall_rules::{Game, Input, Terms};

    use super::*;

    const DELAY_MS: i64 = 100;

    /// Each step is a time and the whole line as the hall then reads it.
    fn after(steps: &[(i64, &str)]) -> Timeline {
        let mut timeline = public(1, None, None, 0);
        for &(at_ms, line) in steps {
            let mut game = Game::new(Terms::new("5+0".parse().unwrap()));
            for uci in line.split_whitespace() {
                game.apply(Input::Move { uci, clock: None });
            }
            settle(&mut timeline, at_ms - DELAY_MS);
            note_play(&mut timeline, &Movetext::of(&game), None, false, at_ms);
        }
        timeline
    }

    #[test]
    fn the_public_gets_the_plies_of_the_present_line_that_are_old_enough() {
        let played = [(10, "e2e4"), (20, "e2e4 e7e6"), (30, "e2e4 e7e6 g1f3")];
        type Case<'a> = (&'a str, &'a [(i64, &'a str)], &'a [(i64, u32)]);
        let cases: [Case; 5] = [
            ("each in its turn", &[], &[(9, 0), (10, 1), (29, 2), (30, 3)]),
            ("a replacement is new", &[(50, "e2e4 e7e6 d2d4")], &[(49, 2), (50, 3)]),
            ("so is a replay", &[(40, "e2e4"), (50, "e2e4 e7e6")], &[(49, 1), (50, 2)]),
            ("a misreading keeps its time", &[(50, "e2e4 e7e5 g1f3")], &[(20, 2), (30, 3)]),
            ("one that is out is withdrawn", &[(500, "e2e4 c7c5")], &[(400, 1), (500, 2)]),
        ];
        for (why, then, expected) in cases {
            let timeline = after(&[&played, then].concat());
            for &(cutoff_ms, plies) in expected {
                assert_eq!(shown(&timeline, cutoff_ms).plies, plies, "{why}, at {cutoff_ms}");
            }
        }
    }

    #[test]
    fn only_what_is_held_back_is_kept_and_a_longer_delay_hides_nothing_again() {
        let timeline = after(&[(10, "e2e4"), (20, "e2e4 e7e5"), (300, "e2e4 e7e5 g1f3")]);
        assert_eq!((timeline.moments.iter().count(), shown(&timeline, 0).plies), (2, 2));
        assert_eq!((next_after(&timeline, 0), next_after(&timeline, 300)), (Some(300), None));
    }

    #[test]
    fn a_corrected_result_waits_again_unless_the_first_was_public() {
        let mut timeline = after(&[]);
        note_result(&mut timeline, None, Some(WhiteWins), 10);
        note_result(&mut timeline, Some(WhiteWins), Some(BlackWins), 50);
        assert!(hides_result(&timeline, 49) && !hides_result(&timeline, 50));
        settle(&mut timeline, 400);
        note_result(&mut timeline, Some(BlackWins), Some(WhiteWins), 500);
        assert!(!hides_result(&timeline, 400));
    }
}
