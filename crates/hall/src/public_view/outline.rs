//! All that is public but the games: it seldom changes, and no delay applies to it.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_event::state::State;
use flagfall_model::{Game, Round, Section, TeamId, convert};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::{PublicEvent, PublicPlayer, PublicRound, PublicSection};

use super::delayed::Delayed;
use super::{matches, names, teams};

#[derive(PartialEq)]
pub(super) struct Outline {
    pub(super) event: PublicEvent,
    pub(super) is_site_on: bool,
    /// By section, in pairing-number order.
    pub(super) players: BTreeMap<u32, Vec<PublicPlayer>>,
    /// By section, the ids in pairing-number order.
    pub(super) teams: BTreeMap<u32, Vec<u32>>,
    /// By section and number, each with the ids of its games in place of the games.
    pub(super) rounds: BTreeMap<(u32, u32), (PublicRound, Vec<u32>)>,
}

impl Outline {
    pub(super) fn of(delayed: &Delayed) -> Self {
        // A result shows here only in a match between teams, in a round that seems to have begun by it,
        // and in the live round, which asks for itself.
        let rounds = delayed.state.records.rounds.iter();
        let shown = rounds.filter(|round| round.awaits_start() || !round.team_matches().is_empty());
        let shown: BTreeSet<_> = shown.map(|round| (round.section, round.number)).collect();
        let state = &delayed.results_of(|game| shown.contains(&(game.section, game.round)));
        let records = &state.records;
        let details = &records.event;
        let event = PublicEvent {
            name: details.name.clone(),
            city: details.city.clone(),
            federation: details.federation.clone(),
            sections: records.sections.iter().map(|each| section(delayed, state, each)).collect(),
            tables: state.table_count(),
            site: state.broadcast().site.clone(),
        };
        let players = records.sections.iter().map(|section| {
            let is_public = state.has_public_players(section.id);
            let ids = section.start_list.iter().filter(|_| is_public);
            (section.id.0, ids.filter_map(|&id| names::player(state, id)).collect())
        });
        let teams = records.sections.iter().filter(|section| state.has_public_players(section.id));
        let teams = teams.map(|section| (section.id.0, TeamId::numbers(&section.team_list.teams)));
        let published = records.rounds.iter().filter(|round| round.is_published());
        let rounds = published.map(|each| {
            (
                (each.section.0, each.number),
                (round(state, each), each.game_ids().map(u32::from).collect()),
            )
        });
        let is_site_on = !state.broadcast().site_off;
        Self {
            event,
            is_site_on,
            players: players.collect(),
            teams: teams.collect(),
            rounds: rounds.collect(),
        }
    }
}

fn section(delayed: &Delayed, state: &State, section: &Section) -> PublicSection {
    let records = &state.records;
    let published_rounds = state.rounds_published(section.id);
    let in_play = records.published_rounds(section.id).find(|round| {
        let is_open = |game: &Game| !game.is_finished() || delayed.hides_result(game);
        records.games_of(round).any(|game| is_open(game) && !records.is_put_off(game))
    });
    let (next_round, next_round_at_ms) = records.next_start(section).unwrap_or_default();
    PublicSection {
        id: section.id.0,
        name: section.name().to_owned(),
        planned_rounds: section.planned_rounds(),
        published_rounds,
        live_round: in_play.map_or(published_rounds, |round| round.number),
        time_control: section.settings.written().time_control.clone(),
        delay_seconds: state.broadcast().delay_of(section.id),
        next_round,
        next_round_at_ms,
        round_robin: match section.team_system() {
            Some(system) => matches!(system, TeamSystem::RoundRobin { .. } | TeamSystem::Fixtures),
            None => section.settings.system.is_round_robin(),
        },
        teams: teams::rules(section),
        awaits_line_ups: records
            .matches_without_line_ups(section.id)
            .any(|(_, of)| of.awaits_line_ups()),
        ranks_groups: !section.has_teams() && !section.reckoning.rules.group_rankings.is_empty(),
    }
}

fn round(state: &State, round: &Round) -> PublicRound {
    let players = state.records.players.iter().filter(|player| player.section == round.section);
    let byes = players.filter_map(|player| {
        Some((player.id.0, convert::bye_kind(*player.byes.get(&round.number)?).into()))
    });
    PublicRound {
        section: round.section.0,
        number: round.number,
        games: Vec::new(),
        bye: round.bye().and_then(|id| names::player(state, id)),
        date: convert::text_or_empty(round.date()),
        started_at_ms: round.started_at_ms().unwrap_or(0),
        amendments: round.amendments,
        requested_byes: byes.collect(),
        matches: matches::as_paired(state, round),
        team_byes: matches::byes(state, round),
        line_ups_due_at_ms: round.line_ups_due_at_ms().unwrap_or(0),
    }
}
