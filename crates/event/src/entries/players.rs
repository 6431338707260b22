//! Entering, changing and removing players.

use std::collections::{HashMap, HashSet};

use flagfall_model::{Details, Player, PlayerId, Section, SectionId};
use flagfall_pairing::Title;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{ChangePlayer, Entrant, PlayerDescribed, PlayerDetails, PlayerRemoved};
use flagfall_text::{Message, and_more, message, shortened};

use super::{eligibility, registration};
use crate::context::{Context, Decision, note};
use crate::rounds::drafts;
use crate::sections::start_list;
use crate::state::State;
use crate::{Refusal, checks, limits};

/// How many bad entries a refusal names, so that it still fits in a gRPC status.
pub(crate) const FAULTS_SHOWN: usize = 10;

pub(crate) fn enter(context: &Context, entrants: &[Entrant]) -> Decision {
    let state = context.state;
    if entrants.is_empty() {
        return Err(Refusal::invalid("there is nobody to enter"));
    }
    let mut roster = Roster::of(state, None);
    let (mut changes, mut faults) = (Vec::new(), Vec::new());
    for (entrant, player) in entrants.iter().zip(state.last_ids.player + 1..) {
        let section = open_section(state, entrant.section)?.id;
        let given = entrant.details.clone().unwrap_or_default();
        match checked(&given, &context.prepared.today)
            .and_then(|details| roster.admit(section, details))
        {
            Ok(details) => changes.push(described(PlayerId(player), section, &details)),
            Err(refusal) if entrants.len() == 1 => return Err(refusal),
            Err(refusal) => faults.push(message!(
                "entry {}: {}",
                player - state.last_ids.player,
                refusal.message()
            )),
        }
        roster.check_size(section)?;
    }
    if faults.is_empty() {
        changes.extend(registration::on_entry(state, &changes));
        changes.extend(eligibility::on_entry(context, &changes));
        return Ok(start_list::renumber(
            state,
            changes,
            entrants.iter().map(|entrant| SectionId(entrant.section)),
        ));
    }
    let faults = shortened(faults, FAULTS_SHOWN, and_more);
    Err(Refusal::invalid(message!("nobody was entered:\n{}", Message::join(faults, "\n"))))
}

pub(crate) fn change(context: &Context, change: &ChangePlayer) -> Decision {
    let state = context.state;
    let player = state.player(change.player)?;
    let section = SectionId::optional(change.section).unwrap_or(player.section);
    let given = change.details.clone().unwrap_or_else(|| (&player.details).into());
    let details = checked(&given, &context.prepared.today)?;
    if (section, &details) == (player.section, &player.details) {
        return Ok(Vec::new());
    }
    context.need_seen(player.revision)?;
    let is_rated_anew = details.rating != player.details.rating;
    let mut roster = Roster::of(state, Some(player.id));
    let mut changes = vec![described(player.id, section, &roster.admit(section, details)?)];
    changes.extend(eligibility::on_entry(context, &changes));
    if section != player.section {
        open_section(state, section.0)?;
        roster.check_size(section)?;
        changes.extend(leave_section(state, player)?);
        changes.extend(registration::on_move(state, player, state.section(section)?));
    } else if is_rated_anew && start_list::is_order_fixed(state, state.section(section)?) {
        changes.push(note("The pairing numbers stay as they are (C.04.2, 2.3)."));
    }
    Ok(start_list::renumber(state, changes, [player.section, section]))
}

pub(crate) fn remove(context: &Context, id: u32) -> Decision {
    let player = context.state.player(id)?;
    let mut changes = vec![Change::PlayerRemoved(PlayerRemoved { player: id })];
    changes.extend(leave_section(context.state, player)?);
    changes.extend((!player.record.listed.is_empty()).then(|| {
        note(message!(
            "An entry list that still has {} enters them again. A withdrawn player stays out.",
            player.name()
        ))
    }));
    Ok(start_list::renumber(context.state, changes, [player.section]))
}

pub(crate) fn described(player: PlayerId, section: SectionId, details: &Details) -> Change {
    Change::PlayerDescribed(PlayerDescribed {
        player: player.0,
        section: section.0,
        details: Some(details.into()),
    })
}

/// The section, if it takes entries.
fn open_section(state: &State, section: u32) -> Result<&Section, Refusal> {
    let section = state.section(section)?;
    if state.rounds_published(section.id) > 0 {
        crate::knockouts::need_none(section, "the bracket is fixed once round 1 is published")?;
    }
    if !section.has_teams()
        && !section.traits().takes_late_entries
        && state.rounds_published(section.id) > 0
    {
        return Err(Refusal::not_now(message!(
            "{} is a round robin that has begun, and takes no late entry",
            section.name()
        )));
    }
    Ok(section)
}

fn leave_section(state: &State, player: &Player) -> Result<Option<Change>, Refusal> {
    need_unpaired(state, player)?;
    Ok(drafts::without(state, player.section, &[player.id].into()))
}

pub(crate) fn need_unpaired(state: &State, player: &Player) -> Result<(), Refusal> {
    if state.section(player.section)?.seeds.contains(&player.id) {
        return Err(Refusal::not_now(message!(
            "{} is in the bracket; withdraw them instead",
            player.name()
        )));
    }
    let mut published = state.records.published_rounds(player.section);
    if let Some(round) = published.find(|round| round.has_paired(player.id)) {
        let name = player.name();
        return Err(Refusal::not_now(message!(
            "{name} was paired in round {}; withdraw them instead",
            round.number
        )));
    }
    Ok(())
}

pub(crate) fn checked(details: &PlayerDetails, today: &str) -> Result<Details, Refusal> {
    let title = match (details.title.trim(), Title::from_code(&details.title)) {
        ("", _) => "",
        (_, Some(title)) => title.code(),
        (other, None) => {
            let titles: Vec<_> = Title::ALL.iter().map(|title| title.code()).collect();
            return Err(Refusal::invalid(message!(
                "{other:?} is not a FIDE title; use one of {}, or none",
                titles.join(", ")
            )));
        }
    };
    let sex = match details.sex.trim().to_lowercase().as_str() {
        "" => "",
        "m" | "male" => "m",
        "w" | "f" | "female" => "w",
        other => return Err(Refusal::invalid(message!("the sex {other:?} is not m, w or empty"))),
    };
    Ok(Details::from(PlayerDetails {
        name: checks::name("the player's name", &details.name)?,
        rating: checks::at_most("the rating", details.rating, limits::RATING)
            .map_err(|refusal| Refusal::invalid(refusal.cause))?,
        title: title.into(),
        federation: checks::federation(&details.federation)?,
        fide_id: checks::at_most("the FIDE id", details.fide_id, limits::FIDE_ID)?,
        sex: sex.into(),
        born: checks::birth(&details.born, today)?,
        club: checks::optional_name("the club", &details.club)?,
        group: checks::optional_name("the group", &details.group)?,
        fixed_table: checks::at_most("the fixed table", details.fixed_table, limits::TABLES)?,
    }))
}

/// Who is entered where, to catch a player entered twice. Namesakes are let in as long as any
/// detail tells them apart.
#[derive(Default)]
pub(crate) struct Roster {
    fide_ids: HashMap<(SectionId, u64), String>,
    details: HashSet<(SectionId, Details)>,
    sizes: HashMap<SectionId, usize>,
}

impl Roster {
    pub(crate) fn of(state: &State, without: Option<PlayerId>) -> Self {
        let mut roster = Self::default();
        for player in state.records.players.iter().filter(|player| Some(player.id) != without) {
            roster.add(player.section, &player.details);
        }
        roster
    }

    fn add(&mut self, section: SectionId, details: &Details) {
        if let Some(id) = details.fide_id {
            self.fide_ids.insert((section, id), details.name.clone());
        }
        self.details.insert((section, details.clone()));
        *self.sizes.entry(section).or_default() += 1;
    }

    pub(crate) fn admit(
        &mut self,
        section: SectionId,
        details: Details,
    ) -> Result<Details, Refusal> {
        if let Some(id) = details.fide_id
            && let Some(holder) = self.fide_ids.get(&(section, id))
        {
            let name = &details.name;
            return Err(Refusal::invalid(message!(
                "{name} has FIDE id {id}, under which {holder} is already entered"
            )));
        }
        if self.details.contains(&(section, details.clone())) {
            let name = &details.name;
            return Err(Refusal::invalid(message!(
                "{name} is already entered; a namesake needs a detail that differs"
            )));
        }
        self.add(section, &details);
        Ok(details)
    }

    pub(crate) fn check_size(&self, section: SectionId) -> Result<usize, Refusal> {
        let size = self.sizes.get(&section).copied().unwrap_or(0);
        checks::at_most("the number of players in the section", size, limits::PLAYERS_IN_A_SECTION)
    }
}
