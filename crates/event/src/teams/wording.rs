//! Matches, line-ups and the regulations about teams, in words for the history.

use flagfall_model::{LineUp, Records, Round, Settings, TeamId, TeamMatch, convert};
use flagfall_pairing::Score;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::{ApartWhen, BoardPrizes, GroupRanking, KeepApart, TeamSettings};
use flagfall_text::{Message, message, points_text, yes_no};

use crate::sections::wording::span;
use crate::state::State;

/// `League round 3 match 2 (Ash - Elm)`.
pub(crate) fn match_label(state: &State, round: &Round, of: &TeamMatch) -> Message {
    let [first, second] = of.teams.map(|id| state.records.team_name(id));
    let section = state.records.section_name(round.section);
    message!("{section} round {} match {} ({first} - {second})", round.number, of.number)
}

/// For a match that has no line-ups yet.
pub(crate) fn unplayed(state: &State, round: &Round, of: &TeamMatch) -> Message {
    message!("{} has not been played", match_label(state, round, of))
}

/// `2½-1½`.
pub(super) fn score([first, second]: [Score; 2]) -> String {
    format!("{}-{}", points_text(first.hundredths()), points_text(second.hundredths()))
}

pub(super) fn points(points: Points) -> Message {
    message!("{} match points and {} game points", points.matches, points.games)
}

/// `1 Rookery, Ada / 2 nobody`.
pub(super) fn line_up(records: &Records, line_up: &LineUp) -> Message {
    let seats = line_up.iter().zip(1..).map(|(seat, board)| match seat {
        Some(player) => message!("{board} {}", records.name(*player)),
        None => message!("{board} nobody"),
    });
    Message::join(seats, " / ")
}

/// Each setting's name and value. Those that the section lacks have no value.
pub(crate) fn settings(records: &Records, settings: &Settings) -> Vec<(Message, String)> {
    let written = settings.written().teams.clone().unwrap_or_default();
    // No `..`, so that a new setting cannot be left out of the history.
    let TeamSettings {
        boards,
        squad_size,
        colours,
        cycles,
        pairs_by_game_points,
        ignores_other_score,
        clubs_apart_rounds,
        bans,
        virtual_points,
        rating_tolerance,
        required,
        line_up_minutes,
        default_penalty,
        keeps_early_leavers,
        keeps_berger_order,
        scoring: _,
        preferences: _,
        olympiad_rank: _,
        board_order: _,
        ineligible_penalty: _,
    } = written.clone();
    let names = |ids: &[u32]| {
        ids.iter().map(|&id| records.team_name(TeamId(id))).collect::<Vec<_>>().join(" & ")
    };
    let bans = bans.iter().map(|it| {
        format!(
            "{} {}",
            names(&it.teams),
            span(it.first_round.max(1), convert::unless_zero(it.last_round))
        )
    });
    let virtual_points = virtual_points.iter().map(|it| {
        let worth = points(convert::team_points(it.points.unwrap_or_default()));
        format!(
            "{worth} for {} teams {}",
            it.teams.len(),
            span(it.first_round, Some(it.last_round))
        )
    });
    let required = required.iter().map(|it| format!("{} {}", it.count, it.category));
    let scoring = settings.teams.as_ref().map(|teams| teams.scoring);
    let scale =
        scoring.map(|it| format!("{}/{}/{} forfeit {}", it.win, it.draw, it.loss, it.forfeit_loss));
    vec![
        (message!("boards"), boards.to_string()),
        (message!("squad size"), squad_size.to_string()),
        (message!("colours"), colours),
        (message!("cycles"), cycles.to_string()),
        (message!("keeps the Berger order"), yes_no(keeps_berger_order).into()),
        (message!("match points"), scale.unwrap_or_default()),
        (
            message!("a team's bye"),
            convert::text_or_empty(scoring.and_then(|it| it.pairing_bye).map(points)),
        ),
        (
            message!("a win needs half the boards"),
            yes_no(scoring.is_some_and(|it| it.needs_half_the_boards)).into(),
        ),
        (message!("pairs by game points"), yes_no(pairs_by_game_points).into()),
        (message!("ignores the other score"), yes_no(ignores_other_score).into()),
        (message!("colour preferences"), written.preferences().to_string()),
        (message!("level teams ranked by"), written.olympiad_rank().to_string()),
        (message!("rounds in which a club's teams are apart"), clubs_apart_rounds.to_string()),
        (message!("teams kept apart"), bans.collect::<Vec<_>>().join(" / ")),
        (message!("teams' virtual points"), virtual_points.collect::<Vec<_>>().join(" / ")),
        (message!("board order"), written.board_order().to_string()),
        (message!("rating tolerance"), rating_tolerance.to_string()),
        (message!("every line-up has"), required.collect::<Vec<_>>().join(" and ")),
        (
            message!("line-ups due"),
            convert::text_or_empty(
                line_up_minutes.map(|it| format!("{it} minutes before the round")),
            ),
        ),
        (message!("an ineligible player loses"), written.ineligible_penalty().to_string()),
        (message!("penalty for a forfeited board"), points_text(default_penalty)),
        (message!("keeps early leavers"), yes_no(keeps_early_leavers).into()),
        (
            message!("team-mates kept apart"),
            convert::text_or_empty(settings.written().apart.map(apart)),
        ),
    ]
}

fn apart(rule: KeepApart) -> Message {
    let (grouping, number) = (convert::grouping(rule.grouping()), rule.number);
    let when = match rule.when() {
        ApartWhen::Unspecified | ApartWhen::Always => message!("always"),
        ApartWhen::FirstRounds => message!("up to round {number}"),
        ApartWhen::AllButLastRounds => message!("in all rounds but the last {number}"),
        ApartWhen::UntilBothAtPlus => message!("until both are at +{number}"),
        ApartWhen::WherePossible => message!("where the pairing allows"),
    };
    message!("by {grouping}, {when}")
}

pub(crate) fn group_rankings(rankings: &[GroupRanking]) -> String {
    let one = |ranking: &GroupRanking| {
        let GroupRanking { fewest, hides_incomplete, extra_teams, girls, boys, .. } = *ranking;
        let parts = [
            (
                true,
                format!(
                    "by {}, the best {}",
                    convert::grouping(ranking.grouping()),
                    convert::group_rules(ranking).best
                ),
            ),
            (fewest > 1, format!("from {fewest} players")),
            (girls > 0, format!("girls {girls}")),
            (boys > 0, format!("boys {boys}")),
            (hides_incomplete, "complete teams only".into()),
            (extra_teams, "with B teams".into()),
            (
                !ranking.pooled_sections.is_empty(),
                format!("over {} sections", ranking.pooled_sections.len() + 1),
            ),
        ];
        parts.into_iter().filter(|part| part.0).map(|part| part.1).collect::<Vec<_>>().join(", ")
    };
    rankings.iter().map(one).collect::<Vec<_>>().join(" / ")
}

pub(crate) fn board_prizes(prizes: Option<BoardPrizes>) -> String {
    convert::text_or_empty(prizes.map(|it| {
        let measure = BoardPrizes { measure: it.measure.max(1), ..it }.measure();
        let board =
            if it.by_board_most_played { "board most played" } else { "place in the squad" };
        match it.least_games {
            0 => format!("by {measure} and {board}"),
            games => format!("by {measure} and {board}, with {games} games or more"),
        }
    }))
}
