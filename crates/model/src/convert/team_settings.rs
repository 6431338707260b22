//! The regulations about teams, in a team section and in an individual one.

use flagfall_pairing::apart::{Apart, When};
use flagfall_pairing::standings::groups::{GroupRules, Grouping};
use flagfall_pairing::teams::prizes::{BoardMeasure, BoardPrizeRules, BoardRule};
use flagfall_pairing::teams::standings::TeamTieBreak;
use flagfall_pairing::teams::{
    MatchScoring, Measure, Preferences, RankKey, SwissRules, TeamSystem,
};
use flagfall_pairing::{Colour, Score};
use flagfall_proto::v1::{
    self, ApartWhen, ColourPreferences, GroupRanking, KeepApart, OlympiadRank, PairingSystem,
};

use super::{team_points, unless_zero};
use crate::{BoardOrder, IneligiblePenalty, TeamBan, TeamId, TeamSettings, TeamVirtualPoints};

/// The system for teams that these settings ask for, if they ask for one.
pub fn team_system(system: PairingSystem, written: &v1::TeamSettings) -> Option<TeamSystem> {
    let cycles = written.cycles.max(1);
    Some(match system {
        PairingSystem::TeamSwiss => TeamSystem::Swiss(SwissRules {
            primary: if written.pairs_by_game_points {
                Measure::GamePoints
            } else {
                Measure::MatchPoints
            },
            uses_secondary: !written.ignores_other_score,
            preferences: match written.preferences() {
                ColourPreferences::Unspecified | ColourPreferences::TypeA => Preferences::TypeA,
                ColourPreferences::TypeB => Preferences::TypeB,
                ColourPreferences::None => Preferences::None,
            },
        }),
        PairingSystem::Olympiad => TeamSystem::Olympiad(match written.olympiad_rank() {
            OlympiadRank::Unspecified | OlympiadRank::Number => RankKey::Number,
            OlympiadRank::GamePoints => RankKey::GamePoints,
            OlympiadRank::SonnebornBerger => RankKey::SonnebornBerger,
        }),
        PairingSystem::TeamRoundRobin => TeamSystem::RoundRobin {
            cycles,
            swaps_last_rounds: cycles == 2 && !written.keeps_berger_order,
        },
        PairingSystem::Scheveningen => TeamSystem::Scheveningen { cycles },
        PairingSystem::Unspecified
        | PairingSystem::Dutch
        | PairingSystem::Lim
        | PairingSystem::Dubov
        | PairingSystem::Burstein
        | PairingSystem::Keizer
        | PairingSystem::Knockout
        | PairingSystem::RoundRobin
        | PairingSystem::DoubleRoundRobin => return None,
    })
}

pub(super) fn team_settings(
    system: PairingSystem,
    written: v1::TeamSettings,
    tie_breaks: &[String],
) -> Option<TeamSettings> {
    // No `..`, so that a new setting cannot be left out here.
    let v1::TeamSettings {
        boards,
        squad_size,
        colours,
        scoring,
        clubs_apart_rounds,
        bans,
        virtual_points,
        rating_tolerance,
        required,
        line_up_minutes,
        default_penalty,
        keeps_early_leavers,
        board_order: _,
        ineligible_penalty: _,
        // These are part of the system.
        cycles: _,
        keeps_berger_order: _,
        pairs_by_game_points: _,
        ignores_other_score: _,
        preferences: _,
        olympiad_rank: _,
    } = written.clone();
    let is_white = |index: u32| {
        colours
            .as_bytes()
            .get(index as usize)
            .map_or(index.is_multiple_of(2), |&letter| letter == b'W')
    };
    let required = required
        .into_iter()
        .filter_map(|it| Some((it.count, it.category.parse().ok()?, it.category)));
    Some(TeamSettings {
        system: team_system(system, &written)?,
        colours: (0..boards)
            .map(|index| if is_white(index) { Colour::White } else { Colour::Black })
            .collect(),
        squad_size: unless_zero(squad_size),
        scoring: scoring.map_or_else(MatchScoring::default, match_scoring),
        tie_breaks: TeamTieBreak::parse_list(&tie_breaks.join(",")).unwrap_or_default(),
        clubs_apart_rounds,
        bans: bans.iter().map(ban).collect(),
        virtual_points: virtual_points.iter().map(own_points).collect(),
        board_order: match written.board_order() {
            v1::BoardOrder::Unspecified | v1::BoardOrder::Squad => BoardOrder::Squad,
            v1::BoardOrder::Rating => BoardOrder::Rating(rating_tolerance),
            v1::BoardOrder::Free => BoardOrder::Free,
        },
        required: required.collect(),
        line_up_minutes,
        ineligible_penalty: match written.ineligible_penalty() {
            v1::IneligiblePenalty::Unspecified | v1::IneligiblePenalty::Board => {
                IneligiblePenalty::Board
            }
            v1::IneligiblePenalty::BoardsBelow => IneligiblePenalty::BoardsBelow,
            v1::IneligiblePenalty::Match => IneligiblePenalty::Match,
        },
        default_penalty: Score::from_hundredths(default_penalty),
        keeps_early_leavers,
    })
}

fn match_scoring(written: v1::MatchScoring) -> MatchScoring {
    let points = Score::from_hundredths;
    MatchScoring {
        win: points(written.win),
        draw: points(written.draw),
        loss: points(written.loss),
        forfeit_loss: points(written.forfeit_loss),
        pairing_bye: written.pairing_bye.map(team_points),
        needs_half_the_boards: written.needs_half_the_boards,
    }
}

fn ban(written: &v1::TeamBan) -> TeamBan {
    TeamBan {
        first_round: written.first_round.max(1),
        last_round: unless_zero(written.last_round),
        teams: TeamId::all(&written.teams),
    }
}

fn own_points(written: &v1::TeamVirtualPoints) -> TeamVirtualPoints {
    TeamVirtualPoints {
        points: team_points(written.points.unwrap_or_default()),
        first_round: written.first_round,
        last_round: written.last_round,
        teams: TeamId::all(&written.teams),
    }
}

/// What makes team-mates, from the schemas.
pub fn grouping(written: v1::Grouping) -> Grouping {
    match written {
        v1::Grouping::Unspecified | v1::Grouping::Club => Grouping::Club,
        v1::Grouping::Federation => Grouping::Federation,
    }
}

/// How the best players of a team section are found, from the schemas.
pub fn board_prizes(written: v1::BoardPrizes) -> BoardPrizeRules {
    BoardPrizeRules {
        measure: match written.measure() {
            v1::BoardMeasure::Unspecified | v1::BoardMeasure::Performance => {
                BoardMeasure::Performance
            }
            v1::BoardMeasure::Percentage => BoardMeasure::Percentage,
            v1::BoardMeasure::Points => BoardMeasure::Points,
        },
        least_games: written.least_games,
        board: if written.by_board_most_played {
            BoardRule::MostPlayed
        } else {
            BoardRule::SquadPlace
        },
    }
}

/// Which players count for a club, from the schemas.
pub fn group_rules(written: &GroupRanking) -> GroupRules {
    let GroupRanking {
        best,
        fewest,
        hides_incomplete,
        extra_teams,
        girls,
        boys,
        grouping: _,
        pooled_sections: _,
    } = *written;
    GroupRules {
        best: unless_zero(best).unwrap_or(GroupRules::default().best),
        fewest: fewest.max(1),
        hides_incomplete,
        extra_teams,
        girls,
        boys,
    }
}

pub(super) fn apart(written: KeepApart) -> Apart {
    Apart {
        grouping: grouping(written.grouping()),
        when: match written.when() {
            ApartWhen::Unspecified | ApartWhen::Always => When::Always,
            ApartWhen::FirstRounds => When::FirstRounds(written.number),
            ApartWhen::AllButLastRounds => When::AllButLast(written.number),
            ApartWhen::UntilBothAtPlus => When::UntilBothAtPlus(written.number),
            ApartWhen::WherePossible => When::WherePossible,
        },
    }
}
