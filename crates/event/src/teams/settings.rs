//! Checking the regulations that are about teams.

use flagfall_formats::entries::name_key;
use flagfall_model::{Section, SectionId, Settings, TeamId, convert};
use flagfall_pairing::standings::Category;
use flagfall_pairing::teams::standings::TeamTieBreak;
use flagfall_pairing::teams::{Measure, TeamSystem};
use flagfall_proto::v1::{
    ApartWhen, BoardMeasure, BoardOrder, ColourPreferences, Grouping, IneligiblePenalty,
    MatchScoring, OlympiadRank, PairingSystem, RequiredPlayers, ResultRules, SectionSettings,
    TeamPoints, TeamSettings,
};
use flagfall_text::message;

use crate::state::State;
use crate::{OrRefuse, Refusal, checks, limits};

const USUAL_BOARDS: u32 = 4;
const REQUIREMENTS: usize = 10;
const GROUP_RANKINGS: usize = 10;
/// A week.
const LINE_UP_MINUTES: u32 = 7 * 24 * 60;

/// A section's team settings as they will be stored. An individual section has none.
pub(crate) fn checked(
    state: &State,
    id: SectionId,
    system: PairingSystem,
    settings: &SectionSettings,
) -> Result<Option<TeamSettings>, Refusal> {
    let given = settings.teams.clone().unwrap_or_default();
    if convert::team_system(system, &given).is_none() {
        return match state.records.sections.get(id) {
            Some(old) if !old.team_list.teams.is_empty() => Err(Refusal::not_now(message!(
                "{} has teams, so its system must be one for teams; remove them first",
                old.name()
            ))),
            old if settings.teams.is_some()
                && old.is_none_or(|old| old.settings.written().teams != settings.teams) =>
            {
                Err(Refusal::invalid(message!(
                    "the system {system} pairs players, so it has no boards or other settings for teams; choose a system for teams"
                )))
            }
            _ => Ok(None),
        };
    }
    checks::known::<ColourPreferences>("a kind of colour preference", given.preferences)?;
    checks::known::<OlympiadRank>("a way to rank level teams", given.olympiad_rank)?;
    checks::known::<BoardOrder>("a rule for the board order", given.board_order)?;
    checks::known::<IneligiblePenalty>(
        "a penalty for an ineligible player",
        given.ineligible_penalty,
    )?;
    checks::at_most("the number of cycles", given.cycles, limits::ROUNDS)?;
    checks::at_most("the rating tolerance", given.rating_tolerance, limits::RATING)?;
    checks::at_most(
        "the time for line-ups, in minutes,",
        given.line_up_minutes.unwrap_or(0),
        LINE_UP_MINUTES,
    )?;
    given.scoring.map_or(Ok(()), check_scoring)?;
    if !(0..=limits::POINTS).contains(&given.default_penalty) {
        return Err(Refusal::invalid(
            "the penalty for a forfeited board must be from 0 to 99 points",
        ));
    }

    let colours = given.colours.to_uppercase().replace([' ', ',', '-'], "");
    let boards =
        [given.boards, colours.chars().count() as u32].into_iter().find(|&boards| boards != 0);
    let boards = checks::at_most(
        "the number of boards",
        boards.unwrap_or(USUAL_BOARDS),
        limits::BOARDS_IN_A_MATCH,
    )?;
    if !colours.is_empty()
        && (colours.len() != boards as usize || colours.contains(|it| it != 'W' && it != 'B'))
    {
        return Err(Refusal::invalid(message!(
            "the colours must be a W or a B for each of the {boards} boards, like WBWB"
        )));
    }
    if (1..boards).contains(&given.squad_size) {
        return Err(Refusal::invalid(message!(
            "a squad of {} cannot fill {boards} boards",
            given.squad_size
        )));
    }
    checks::at_most(
        "the number of categories that a line-up must have",
        given.required.len(),
        REQUIREMENTS,
    )?;
    let required = given
        .required
        .iter()
        .map(|it| checked_requirement(it, boards))
        .collect::<Result<_, _>>()?;
    Ok(Some(TeamSettings { boards, colours, required, ..given }))
}

fn checked_requirement(
    required: &RequiredPlayers,
    boards: u32,
) -> Result<RequiredPlayers, Refusal> {
    let category = checks::name("the category that a line-up must have", &required.category)?;
    category.parse::<Category>().or_refuse(Refusal::invalid)?;
    if !(1..=boards).contains(&required.count) {
        return Err(Refusal::invalid(message!(
            "a line-up can be made to have 1 to {boards} of {category}, not {}",
            required.count
        )));
    }
    Ok(RequiredPlayers { category, count: required.count })
}

fn check_scoring(scoring: MatchScoring) -> Result<(), Refusal> {
    let MatchScoring { win, draw, loss, forfeit_loss, pairing_bye, needs_half_the_boards: _ } =
        scoring;
    checks::at_most("a won match, in hundredths,", win, limits::POINTS)?;
    if !(win > loss
        && (loss..=win).contains(&draw)
        && loss >= 0
        && (0..=win).contains(&forfeit_loss))
    {
        return Err(Refusal::invalid(
            "a won match must be worth most, a drawn one at least as much as a lost one, and none less than 0",
        ));
    }
    check_points("the bye", pairing_bye.unwrap_or_default())
}

fn check_points(what: &'static str, points: TeamPoints) -> Result<(), Refusal> {
    match [points.match_points, points.game_points]
        .iter()
        .all(|it| (0..=limits::POINTS).contains(it))
    {
        true => Ok(()),
        false => Err(Refusal::invalid(message!(
            "{what} must be worth from 0 to 99 match points and game points"
        ))),
    }
}

pub(crate) fn checked_tie_breaks(
    system: TeamSystem,
    specifiers: &[String],
) -> Result<Vec<String>, Refusal> {
    let tie_breaks = match specifiers {
        [] => TeamTieBreak::usual(system),
        _ => TeamTieBreak::parse_list(&specifiers.join(",")).or_refuse(Refusal::invalid)?,
    };
    Ok(tie_breaks.iter().map(ToString::to_string).collect())
}

/// Bans and acceleration must be of the kind that the section pairs, and name its own teams.
pub(crate) fn check_pairing_rules(
    state: &State,
    id: SectionId,
    settings: &Settings,
) -> Result<(), Refusal> {
    let (written, traits) = (settings.written(), settings.traits());
    if let Some(apart) = written.apart {
        checks::known::<Grouping>("what makes team-mates", apart.grouping)?;
        checks::known::<ApartWhen>("a time to keep team-mates apart", apart.when)?;
        checks::at_most(
            "the rounds or points for keeping team-mates apart",
            apart.number,
            limits::ROUNDS,
        )?;
        if settings.teams.is_some() || traits.has_fixed_schedule {
            return Err(Refusal::invalid("only an individual Swiss keeps team-mates apart"));
        }
    }
    let Some((teams, given)) = settings.teams.as_ref().zip(written.teams.as_ref()) else {
        return Ok(());
    };
    if written.double_rounds || !written.forbidden.is_empty() || !written.virtual_points.is_empty()
    {
        return Err(Refusal::invalid(
            "a team section pairs teams, so it has no double rounds, and no bans or virtual points for players",
        ));
    }
    let is_accelerated = !teams.virtual_points.is_empty();
    if traits.has_fixed_schedule
        && (is_accelerated || !teams.bans.is_empty() || teams.clubs_apart_rounds != 0)
    {
        return Err(Refusal::invalid(
            "where all play all, there is no acceleration and no teams are kept apart",
        ));
    }
    if written.baku && (is_accelerated || teams.system.primary() != Measure::MatchPoints) {
        return Err(Refusal::invalid(
            "Baku acceleration is for pairing by match points, with no virtual points of your own",
        ));
    }
    let MatchScoring { win, draw, loss, .. } = given.scoring.unwrap_or_default();
    if written.baku && (win != 2 * draw || loss != 0) {
        return Err(Refusal::invalid(
            "Baku acceleration needs a won match worth two drawn ones, and a lost one worth nothing (C.04.7)",
        ));
    }
    for line in &given.virtual_points {
        check_points("acceleration", line.points.unwrap_or_default())?;
        if !(1..=line.last_round).contains(&line.first_round) {
            return Err(Refusal::invalid("virtual points need a first and a last round"));
        }
    }
    if teams
        .bans
        .iter()
        .any(|ban| ban.teams.len() < 2 || ban.last_round.is_some_and(|last| last < ban.first_round))
    {
        return Err(Refusal::invalid(
            "teams kept apart must be two or more, and their rounds in order",
        ));
    }
    let old = state.records.sections.get(id);
    let already: Vec<_> = old.into_iter().flat_map(|old| listed_teams(&old.settings)).collect();
    for team in listed_teams(settings).filter(|team| !already.contains(team)) {
        let team = state.team(team)?;
        if team.section != id {
            return Err(Refusal::invalid(message!("{} is not in {}", team.name(), settings.name)));
        }
    }
    let entered = state.records.teams.iter().filter(|team| team.section == id);
    entered.enumerate().try_for_each(|(before, team)| {
        super::squads::check_field(&settings.name, teams, before + 1)?;
        super::squads::check_size(team.name(), teams, team.squad.len())
    })
}

fn listed_teams(settings: &Settings) -> impl Iterator<Item = TeamId> {
    let accelerated =
        settings.teams.iter().flat_map(|it| &it.virtual_points).flat_map(|line| &line.teams);
    accelerated
        .chain(settings.teams.iter().flat_map(|it| &it.bans).flat_map(|ban| &ban.teams))
        .copied()
}

/// Refuses what cannot change once round 1 is published, and says whether the rest is as announced.
pub(crate) fn check_against_play(
    old: &SectionSettings,
    new: &SectionSettings,
) -> Result<bool, Refusal> {
    let Some((old, new)) = old.teams.as_ref().zip(new.teams.as_ref()) else { return Ok(true) };
    let split = |settings: &TeamSettings| {
        // No `..`, so that a new setting must say whether it may change after play has begun.
        let TeamSettings {
            boards,
            colours,
            cycles,
            keeps_berger_order,
            pairs_by_game_points,
            ignores_other_score,
            preferences,
            olympiad_rank,
            scoring,
            squad_size,
            board_order,
            rating_tolerance,
            required,
            ineligible_penalty,
            default_penalty,
            keeps_early_leavers,
            virtual_points,
            // These change freely, or only for the rounds to come.
            line_up_minutes: _,
            clubs_apart_rounds: _,
            bans: _,
        } = settings.clone();
        let fixed = (
            boards,
            colours,
            cycles.max(1),
            keeps_berger_order,
            pairs_by_game_points,
            ignores_other_score,
            preferences.max(1),
            olympiad_rank.max(1),
        );
        let announced = (
            scoring,
            squad_size,
            board_order.max(1),
            rating_tolerance,
            required,
            ineligible_penalty.max(1),
            default_penalty,
            keeps_early_leavers,
            virtual_points,
        );
        (fixed, announced)
    };
    let (old, new) = (split(old), split(new));
    if old.0 != new.0 {
        return Err(Refusal::not_now(
            "the boards, their colours and the way that teams are paired cannot change once round 1 is published",
        ));
    }
    Ok(old.1 == new.1)
}

/// Clubs can be kept apart after play has begun, as long as the published rounds bear that out.
pub(crate) fn check_clubs_apart(
    state: &State,
    id: SectionId,
    old: &Settings,
    new: &Settings,
) -> Result<(), Refusal> {
    let [was, now] =
        [old, new].map(|it| it.teams.as_ref().map_or(0, |teams| teams.clubs_apart_rounds));
    let club = |team| {
        state
            .records
            .teams
            .get(team)
            .map(|it| name_key(&it.details.club))
            .filter(|club| !club.is_empty())
    };
    for round in
        state.records.published_rounds(id).filter(|round| (was + 1..=now).contains(&round.number))
    {
        if let Some(of) = round
            .team_matches()
            .iter()
            .find(|of| club(of.teams[0]).is_some() && club(of.teams[0]) == club(of.teams[1]))
        {
            let [first, second] = of.teams.map(|team| state.records.team_name(team));
            return Err(Refusal::not_now(message!(
                "{first} and {second} are of one club and met in round {}; keep other teams apart by name, for the rounds to come",
                round.number
            )));
        }
    }
    Ok(())
}

/// The rankings of clubs in an individual section, and the board prizes of a team section.
pub(crate) fn check_rankings(
    state: &State,
    section: &Section,
    rules: &ResultRules,
) -> Result<(), Refusal> {
    if let Some(prizes) = rules.board_prizes {
        checks::known::<BoardMeasure>("a measure for board prizes", prizes.measure)?;
        checks::at_most("the games needed for a board prize", prizes.least_games, limits::ROUNDS)?;
    }
    checks::at_most("the number of club rankings", rules.group_rankings.len(), GROUP_RANKINGS)?;
    let old = &section.reckoning.rules.group_rankings;
    for ranking in rules.group_rankings.iter().filter(|ranking| !old.contains(ranking)) {
        checks::known::<Grouping>("what makes team-mates", ranking.grouping)?;
        checks::at_most(
            "the number of players who count",
            ranking.best,
            limits::BOARDS_IN_A_MATCH,
        )?;
        convert::group_rules(ranking)
            .fault()
            .map_or(Ok(()), |fault| Err(Refusal::invalid(fault)))?;
        checks::at_most(
            "the number of pooled sections",
            ranking.pooled_sections.len(),
            limits::SECTIONS,
        )?;
        for &id in ranking.pooled_sections.iter().chain([&section.id.0]) {
            super::need_individuals(state.section(id)?, "clubs are ranked in individual sections")?;
        }
    }
    Ok(())
}
