//! Entering, changing and removing teams and their squads.

use std::collections::HashMap;

use flagfall_model::{BoardOrder, PlayerId, SectionId, Team, TeamId, TeamSettings};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    ChangeTeam, PlayerRemoved, RecordedEntrant, SquadMember, TeamDetails, TeamEntrant, teams_change,
};
use flagfall_text::{Message, and_more, message, shortened};

use super::squad_changes::described;
use super::team_section;
use crate::context::{Context, Decision, note};
use crate::entries::player_records;
use crate::entries::players::{self, FAULTS_SHOWN, Roster};
use crate::sections::start_list;
use crate::state::State;
use crate::{Refusal, checks, limits};

pub(crate) fn enter(context: &Context, entrants: &[TeamEntrant]) -> Decision {
    let state = context.state;
    if entrants.is_empty() {
        return Err(Refusal::invalid("there is no team to enter"));
    }
    let (mut squads, mut changes) = (Squads::new(context, None), Vec::new());
    let mut fields = HashMap::new();
    for (entrant, id) in entrants.iter().zip(state.last_ids.team + 1..) {
        let (section, settings) = team_section(state, entrant.section)?;
        let published = state.rounds_published(section.id);
        if published > 0 && !section.traits().takes_late_entries {
            return Err(Refusal::not_now(message!(
                "{} has a fixed schedule and has begun, so it takes no more teams",
                section.name()
            )));
        }
        let field = fields.entry(section.id).or_insert(section.team_list.teams.len());
        *field += 1;
        check_field(section.name(), settings, *field)?;

        let given = entrant.details.clone().unwrap_or_default();
        let details = squads.details(section.id, &given);
        let squad = squads.squad(section.id, settings, &details.name, &entrant.squad);
        changes.extend(short_squad(settings, &details.name, squad.len()));
        changes.extend(
            (published > 0).then(|| {
                note(message!("{} is paired from round {}.", details.name, published + 1))
            }),
        );
        changes.push(described(&Team { details, squad, ..Team::new(TeamId(id), section.id) }));
    }
    squads.finish(message!("no team was entered"), changes)
}

pub(crate) fn change(context: &Context, change: &ChangeTeam) -> Decision {
    let state = context.state;
    let old = state.team(change.team)?;
    let (section, settings) = team_section(state, old.section.0)?;
    let mut squads = Squads::new(context, Some(old.id));
    let details = squads.details(section.id, change.details.as_ref().unwrap_or(&old.details));
    let squad = match &change.squad {
        Some(given) => squads.squad(section.id, settings, &details.name, &given.members),
        None => old.squad.clone(),
    };
    let new = Team { details, squad, ..old.clone() };
    let changes = squads.finish(message!("nothing was changed"), vec![described(&new)])?;
    if new == *old {
        return Ok(Vec::new());
    }
    context.need_seen(old.revision)?;
    for &leaver in old.squad.iter().filter(|id| !new.squad.contains(id)) {
        // The rating report lists a player in one team, which must be the one played for.
        if let Some(round) =
            state.records.published_rounds(section.id).find(|it| it.has_paired(leaver))
        {
            return Err(Refusal::not_now(message!(
                "{} has sat for {} in round {}, and so stays in its squad; withdraw the player instead",
                state.records.name(leaver),
                old.name(),
                round.number
            )));
        }
    }
    let stayed: Vec<_> = old.squad.iter().copied().filter(|id| new.squad.contains(id)).collect();
    if settings.board_order == BoardOrder::Squad
        && !new.squad.starts_with(&stayed)
        && first_round_of(state, old).is_some()
    {
        context.need_reason(message!(
            "the board order of {} was fixed when it began to play",
            old.name()
        ))?;
    }
    let is_short =
        (new.squad != old.squad).then(|| short_squad(settings, new.name(), new.squad.len()));
    Ok(changes.into_iter().chain(is_short.flatten()).collect())
}

pub(crate) fn remove(context: &Context, id: u32) -> Decision {
    let team = context.state.team(id)?;
    if let Some(round) = first_round_of(context.state, team) {
        return Err(Refusal::not_now(message!(
            "{} was paired in round {round}; withdraw it instead",
            team.name()
        )));
    }
    if context.state.section(team.section)?.traits().has_fixed_schedule
        && context.state.rounds_published(team.section) > 0
    {
        return Err(Refusal::not_now(message!(
            "{} is part of a schedule that has begun; withdraw it instead",
            team.name()
        )));
    }
    let players =
        team.squad.iter().map(|player| Change::PlayerRemoved(PlayerRemoved { player: player.0 }));
    let changes = [teams_change::Change::TeamRemoved(id).into()].into_iter().chain(players);
    Ok(start_list::renumber(context.state, changes.collect(), [team.section]))
}

fn first_round_of(state: &State, team: &Team) -> Option<u32> {
    let mut rounds = state.records.published_rounds(team.section);
    rounds.find(|round| round.has_paired_team(team.id)).map(|round| round.number)
}

/// Refuses a section of so many teams.
pub(crate) fn check_field(
    section: &str,
    settings: &TeamSettings,
    teams: usize,
) -> Result<(), Refusal> {
    if matches!(settings.system, TeamSystem::Scheveningen { .. }) && teams > 2 {
        return Err(Refusal::invalid(message!(
            "{section} is a Scheveningen, which has only two teams"
        )));
    }
    checks::at_most("the number of teams in the section", teams, limits::TEAMS_IN_A_SECTION)
        .map(drop)
}

pub(crate) fn check_size(
    team: &str,
    settings: &TeamSettings,
    players: usize,
) -> Result<(), Refusal> {
    match settings.squad_size.filter(|&most| players > most as usize) {
        Some(most) => Err(Refusal::invalid(message!(
            "{team}, board {}: a squad has at most {most} players, and this one has {players}",
            most + 1
        ))),
        None => Ok(()),
    }
}

fn short_squad(settings: &TeamSettings, team: &str, players: usize) -> Option<Change> {
    let boards = settings.colours.len();
    (1..boards)
        .contains(&players)
        .then(|| note(message!("{team} can fill only {players} of its {boards} boards.")))
}

/// Checks teams one after another, and collects their new players and all that is wrong.
struct Squads<'a> {
    context: &'a Context<'a>,
    roster: Roster,
    names: Vec<(SectionId, String)>,
    /// The team that each player is in.
    members: HashMap<PlayerId, String>,
    new_players: Vec<RecordedEntrant>,
    faults: Vec<Message>,
}

impl<'a> Squads<'a> {
    fn new(context: &'a Context<'a>, without: Option<TeamId>) -> Self {
        let others =
            || context.state.records.teams.iter().filter(move |team| Some(team.id) != without);
        Self {
            context,
            roster: Roster::of(context.state, None),
            names: others().map(|team| (team.section, team.name().to_lowercase())).collect(),
            members: others()
                .flat_map(|team| team.squad.iter().map(|&id| (id, team.name().to_owned())))
                .collect(),
            new_players: Vec::new(),
            faults: Vec::new(),
        }
    }

    fn details(&mut self, section: SectionId, given: &TeamDetails) -> TeamDetails {
        let details = checked(given).unwrap_or_else(|refusal| {
            let name: String = given.name.chars().take(limits::NAME_CHARACTERS).collect();
            self.faults.push(message!("the team {name:?}: {refusal}"));
            TeamDetails { name, ..Default::default() }
        });
        let key = (section, details.name.to_lowercase());
        if self.names.contains(&key) {
            self.faults.push(message!("there is already a team called {}", details.name));
        }
        self.names.push(key);
        details
    }

    fn squad(
        &mut self,
        section: SectionId,
        settings: &TeamSettings,
        team: &str,
        given: &[SquadMember],
    ) -> Vec<PlayerId> {
        self.faults
            .extend(check_size(team, settings, given.len()).err().map(|refusal| refusal.message()));
        let mut squad = Vec::new();
        for (member, board) in given.iter().zip(1..) {
            match self.member(section, team, member) {
                Ok(player) => squad.push(player),
                Err(refusal) => self.faults.push(message!("{team}, board {board}: {refusal}")),
            }
        }
        squad
    }

    fn member(
        &mut self,
        section: SectionId,
        team: &str,
        member: &SquadMember,
    ) -> Result<PlayerId, Refusal> {
        let state = self.context.state;
        let Some(id) = PlayerId::optional(member.player) else {
            let details = players::checked(
                &member.details.clone().unwrap_or_default(),
                &self.context.prepared.today,
            )?;
            self.roster.admit(section, details)?;
            player_records::checked(member.record.as_ref())?;
            let SquadMember { details, record, player: _ } = member.clone();
            self.new_players.push(RecordedEntrant { section: section.0, details, record });
            return Ok(PlayerId(state.last_ids.player + self.new_players.len() as u32));
        };
        let player = state.player(id)?;
        if player.section != section {
            return Err(Refusal::invalid(message!("{} is in another section", player.name())));
        }
        match self.members.insert(id, team.to_owned()) {
            Some(other) => Err(Refusal::invalid(message!(
                "{} is already in the squad of {other}, and a player has one place in one team",
                player.name()
            ))),
            None => Ok(id),
        }
    }

    /// `changes`, and the entering of the new players.
    fn finish(self, or_else: Message, changes: Vec<Change>) -> Decision {
        if !self.faults.is_empty() {
            let faults = Message::join(shortened(self.faults, FAULTS_SHOWN, and_more), "\n");
            return Err(Refusal::invalid(message!("{or_else}:\n{faults}")));
        }
        let entered = match self.new_players.is_empty() {
            true => Vec::new(),
            false => player_records::enter(self.context, &self.new_players)?,
        };
        // The teams come first, so that the history's summary names them.
        Ok(changes.into_iter().chain(entered).collect())
    }
}

fn checked(details: &TeamDetails) -> Result<TeamDetails, Refusal> {
    Ok(TeamDetails {
        name: checks::name("its name", &details.name)?,
        short_name: checks::text(
            "its short name",
            &details.short_name,
            limits::SHORT_NAME_CHARACTERS,
        )?,
        club: checks::optional_name("its club", &details.club)?,
        federation: checks::federation(&details.federation)?,
        captain: checks::optional_name("its captain's name", &details.captain)?,
        venue: checks::optional_name("its venue", &details.venue)?,
    })
}
