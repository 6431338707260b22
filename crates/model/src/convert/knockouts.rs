//! A knockout's regulations, its games' terms, and its bracket.

use flagfall_pairing::knockout::Seat;
use flagfall_proto::v1::{self, BracketRound, BracketSeat, KnockoutRules, StageScore};
use flagfall_rules::{Regime, Terms, TimeControl};

use super::unless_zero;
use crate::knockout::{
    Bracket, BracketMatch, GameStage, Knockout, MatchStage, MatchState, StageKind,
};
use crate::{GameId, PlayerId};

/// `terms` are the section's.
pub(super) fn knockout(written: &KnockoutRules, terms: &Terms) -> Knockout {
    let stage = |stage: &v1::MatchStage| {
        let time_control =
            stage.time_control.parse().unwrap_or_else(|_| terms.time_control.clone());
        let kind = match stage.kind() {
            v1::StageKind::Unspecified | v1::StageKind::Games => StageKind::Games {
                games: stage.games,
                final_games: unless_zero(stage.final_games).unwrap_or(stage.games),
            },
            v1::StageKind::SuddenDeath => StageKind::SuddenDeath,
            v1::StageKind::Armageddon => StageKind::Armageddon,
            v1::StageKind::ArmageddonByBids => StageKind::ArmageddonByBids,
        };
        let regime = stage.regime.parse().unwrap_or_else(|_| regime_for(&time_control, terms));
        MatchStage { kind, time_control, regime }
    };
    Knockout {
        stages: written.stages.iter().map(stage).collect(),
        third_place: written.third_place,
    }
}

/// The regime of `terms` if it is for this control's rate of play, or else the usual one for that.
pub fn regime_for(control: &TimeControl, terms: &Terms) -> Regime {
    let rate = terms.edition.rate(control);
    let mut regimes = [terms.regime, Regime::Rapid, Regime::Blitz].into_iter();
    regimes.find(|it| it.rate() == rate).unwrap_or(Regime::Standard)
}

impl From<&v1::GameStage> for GameStage {
    fn from(written: &v1::GameStage) -> Self {
        Self {
            number: written.number,
            kind: written.kind(),
            time_control: written.time_control.parse().unwrap_or_else(|_| TimeControl::unknown()),
            regime: written.regime.parse().unwrap_or_default(),
            bids_s: unless_zero([written.white_bid_s, written.black_bid_s]),
        }
    }
}

impl From<&GameStage> for v1::GameStage {
    fn from(stage: &GameStage) -> Self {
        let [white_bid_s, black_bid_s] = stage.bids_s.unwrap_or_default();
        Self {
            number: stage.number,
            kind: stage.kind.into(),
            time_control: stage.time_control.to_short(),
            regime: stage.regime.to_string(),
            white_bid_s,
            black_bid_s,
        }
    }
}

fn seat(seat: Seat<PlayerId>) -> Option<BracketSeat> {
    Some(BracketSeat { player: PlayerId::or_zero(seat.player()), empty: seat == Seat::Empty })
}

impl From<&BracketMatch> for v1::BracketMatch {
    fn from(of: &BracketMatch) -> Self {
        let scored = of.score.as_ref().zip(of.sides[0].player());
        let stages = scored.into_iter().flat_map(|(score, first)| score.stages_for(first));
        Self {
            slot: of.slot as u32,
            first: seat(of.sides[0]),
            second: seat(of.sides[1]),
            winner: seat(of.winner),
            board: of.board.unwrap_or(0),
            games: GameId::numbers(&of.games),
            stages: stages
                .map(|[a, b]| StageScore { first: a.hundredths(), second: b.hundredths() })
                .collect(),
            awaits_bids: of.score.as_ref().is_some_and(|it| it.state == MatchState::AwaitsBids),
            awarded: of.score.as_ref().is_some_and(|it| it.awarded),
        }
    }
}

impl From<&Bracket> for v1::Bracket {
    fn from(bracket: &Bracket) -> Self {
        let round = |(matches, number): (&Vec<BracketMatch>, u32)| BracketRound {
            name: bracket.round_name(number),
            matches: matches.iter().map(Into::into).collect(),
        };
        Self {
            section: bracket.section.0,
            seeds: PlayerId::numbers(&bracket.seeds),
            rounds: bracket.rounds.iter().zip(1..).map(round).collect(),
            third_place: bracket.third_place.as_ref().map(Into::into),
        }
    }
}
