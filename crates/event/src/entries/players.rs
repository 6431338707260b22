//! Entries, withdrawals and requested byes.

use std::collections::{HashMap, HashSet};

use flagfall_pairing::Title;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    ByeKind, ByeSet, ChangePlayer, Entrant, Player, PlayerDescribed, PlayerDetails, PlayerRemoved,
    Round, SetBye, SetWithdrawn, WithdrawalSet,
};

use super::{eligibility, registration};
use crate::context::{Context, Decision, note};
use crate::history::undo;
use crate::rounds::drafts;
use crate::sections::start_list;
use crate::state::State;
use crate::{Refusal, checks, limits};

/// So that the message about a bad import still fits in a gRPC status.
const FAULTS_SHOWN: usize = 10;

pub fn enter(context: &Context, entrants: &[Entrant]) -> Decision {
    let state = context.state;
    if entrants.is_empty() {
        return Err(Refusal::invalid("there is nobody to enter"));
    }
    let mut field = Field::of(state, 0);
    let (mut changes, mut faults) = (Vec::new(), Vec::new());
    for (entrant, player) in entrants.iter().zip(state.last_ids.player + 1..) {
        check_open(state, entrant.section)?;
        let given = entrant.details.clone().unwrap_or_default();
        match checked(&given, &context.prepared.today)
            .and_then(|details| field.admit(entrant.section, details))
        {
            Ok(details) => changes.push(described(player, entrant.section, details)),
            Err(refusal) if entrants.len() == 1 => return Err(refusal),
            Err(refusal) => {
                faults.push(format!("entry {}: {refusal}", player - state.last_ids.player))
            }
        }
        field.check_size(entrant.section)?;
    }
    if faults.is_empty() {
        changes.extend(registration::on_entry(state, &changes));
        changes.extend(eligibility::on_entry(context, &changes));
        return Ok(start_list::renumber(
            state,
            changes,
            entrants.iter().map(|entrant| entrant.section),
        ));
    }
    if faults.len() > FAULTS_SHOWN {
        let more = faults.split_off(FAULTS_SHOWN).len();
        faults.push(format!("and {more} more"));
    }
    Err(Refusal::invalid(format!("nobody was entered:\n{}", faults.join("\n"))))
}

pub fn change(context: &Context, change: &ChangePlayer) -> Decision {
    let state = context.state;
    let player = state.player(change.player)?;
    let section = if change.section == 0 { player.section } else { change.section };
    let details =
        checked(change.details.as_ref().unwrap_or(player.details()), &context.prepared.today)?;
    if (section, &details) == (player.section, player.details()) {
        return Ok(Vec::new());
    }
    context.need_seen(player.revision)?;
    let mut field = Field::of(state, player.id);
    let mut changes = vec![described(player.id, section, field.admit(section, details)?)];
    changes.extend(eligibility::on_entry(context, &changes));
    if section != player.section {
        check_open(state, section)?;
        field.check_size(section)?;
        changes.extend(leave_section(state, player)?);
        changes.extend(registration::on_move(state, player, state.section(section)?));
    } else if change.details.as_ref().is_some_and(|new| new.rating != player.details().rating)
        && start_list::is_order_fixed(state, state.section(section)?)
    {
        changes.push(note("The pairing numbers stay as they are (C.04.2, 2.3)."));
    }
    Ok(start_list::renumber(state, changes, [player.section, section]))
}

pub fn remove(context: &Context, id: u32) -> Decision {
    let player = context.state.player(id)?;
    let mut changes = vec![Change::PlayerRemoved(PlayerRemoved { player: id })];
    changes.extend(leave_section(context.state, player)?);
    Ok(start_list::renumber(context.state, changes, [player.section]))
}

pub fn set_withdrawn(context: &Context, set: &SetWithdrawn) -> Decision {
    let player = context.state.player(set.player)?;
    if player.withdrawn == set.withdrawn {
        return Ok(Vec::new());
    }
    let section = context.state.section(player.section)?;
    let to_come = context.state.rounds_published(section.id) + 1..;
    let bye = |round, kind| Change::ByeSet(ByeSet { player: player.id, round, kind });
    let withdrawal =
        Change::WithdrawalSet(WithdrawalSet { player: player.id, withdrawn: set.withdrawn });
    // Someone who has left earns nothing from byes requested for later, and has them again on coming back.
    Ok(if set.withdrawn {
        let lapsed = player.byes.range(to_come).map(|(&round, _)| bye(round, 0));
        [withdrawal].into_iter().chain(lapsed).collect()
    } else {
        let lapsed = player.lapsed_byes.range(to_come);
        let due =
            lapsed.filter(|&(&round, _)| section.is_swiss() && round <= section.planned_rounds());
        due.map(|(&round, &kind)| bye(round, kind)).chain([withdrawal]).collect()
    })
}

pub fn set_bye(context: &Context, bye: &SetBye) -> Decision {
    let state = context.state;
    let player = state.player(bye.player)?;
    let (name, section) = (&player.details().name, state.section(player.section)?);
    let kind: ByeKind = checks::known("a kind of bye", bye.kind)?;
    if player.byes.get(&bye.round).copied().unwrap_or_default() == bye.kind {
        return Ok(Vec::new());
    }
    if kind != ByeKind::Unspecified {
        if section.settings().system().is_round_robin() {
            return Err(Refusal::not_now(
                "a round robin has no requested byes; postpone or forfeit the game",
            ));
        }
        if !(1..=section.planned_rounds()).contains(&bye.round) {
            let rounds = section.planned_rounds();
            return Err(Refusal::invalid(format!(
                "there is no round {}: the rounds are 1 to {rounds}",
                bye.round
            )));
        }
        if player.withdrawn && bye.round > state.rounds_published(section.id) {
            return Err(Refusal::not_now(format!("{name} has withdrawn; bring them back first")));
        }
    }
    if state
        .published_round(section.id, bye.round)
        .is_ok_and(|round| is_paired_in(state, round, player.id))
    {
        return Err(Refusal::not_now(format!(
            "{name} is paired in round {}; enter a forfeit instead",
            bye.round
        )));
    }
    undo::need_bye_seen(context, bye)?;
    check_bye_limits(context, player, bye)?;
    Ok(vec![Change::ByeSet(ByeSet { player: player.id, round: bye.round, kind: bye.kind })])
}

fn check_bye_limits(context: &Context, player: &Player, bye: &SetBye) -> Result<(), Refusal> {
    let settings = context.state.section(player.section)?.settings();
    let scores = matches!(bye.kind(), ByeKind::Half | ByeKind::Full);
    let last = settings.last_bye_round;
    if scores && last != 0 && bye.round > last {
        context.need_reason(format!(
            "{} gives no points for a bye after round {last}",
            settings.name
        ))?;
    }
    let held = player.byes.values().filter(|&&kind| kind == i32::from(ByeKind::Half)).count();
    match settings.half_byes.filter(|&most| bye.kind() == ByeKind::Half && held >= most as usize) {
        Some(most) => context.need_reason(format!(
            "{} would have more half-point byes than the {most} that {} allows",
            player.details().name,
            settings.name
        )),
        None => Ok(()),
    }
}

fn described(player: u32, section: u32, details: PlayerDetails) -> Change {
    Change::PlayerDescribed(PlayerDescribed { player, section, details: Some(details) })
}

pub fn is_paired_in(state: &State, round: &Round, player: u32) -> bool {
    round.bye == player || state.records.games_of(round).any(|game| game.has_player(player))
}

fn check_open(state: &State, section: u32) -> Result<(), Refusal> {
    let settings = state.section(section)?.settings();
    if settings.system().is_round_robin() && state.rounds_published(section) > 0 {
        return Err(Refusal::not_now(format!(
            "{} is a round robin that has begun, and takes no late entry",
            settings.name
        )));
    }
    Ok(())
}

fn leave_section(state: &State, player: &Player) -> Result<Option<Change>, Refusal> {
    need_unpaired(state, player)?;
    Ok(drafts::without(state, player.section, &[player.id].into()))
}

pub fn need_unpaired(state: &State, player: &Player) -> Result<(), Refusal> {
    let mut published = state.records.published_rounds(player.section);
    if let Some(round) = published.find(|round| is_paired_in(state, round, player.id)) {
        let name = &player.details().name;
        return Err(Refusal::not_now(format!(
            "{name} was paired in round {}; withdraw them instead",
            round.number
        )));
    }
    Ok(())
}

fn checked(details: &PlayerDetails, today: &str) -> Result<PlayerDetails, Refusal> {
    let title = match (details.title.trim(), Title::from_code(&details.title)) {
        ("", _) => "",
        (_, Some(title)) => title.code(),
        (other, None) => {
            let titles: Vec<_> = Title::ALL.iter().map(|title| title.code()).collect();
            return Err(Refusal::invalid(format!(
                "{other:?} is not a FIDE title; use one of {}, or none",
                titles.join(", ")
            )));
        }
    };
    let sex = match details.sex.trim().to_lowercase().as_str() {
        "" => "",
        "m" | "male" => "m",
        "w" | "f" | "female" => "w",
        other => return Err(Refusal::invalid(format!("the sex {other:?} is not m, w or empty"))),
    };
    Ok(PlayerDetails {
        name: checks::name("the player's name", &details.name)?,
        rating: checks::at_most("the rating", details.rating, limits::RATING)
            .map_err(Refusal::invalid)?,
        title: title.into(),
        federation: checks::federation(&details.federation)?,
        fide_id: checks::at_most("the FIDE id", details.fide_id, limits::FIDE_ID)?,
        sex: sex.into(),
        born: checks::birth(&details.born, today)?,
        club: checks::optional_name("the club", &details.club)?,
        fixed_table: checks::at_most("the fixed table", details.fixed_table, limits::TABLES)?,
    })
}

/// Who is entered where, to catch a player entered twice. Namesakes are let in as long as any
/// detail tells them apart.
#[derive(Default)]
struct Field {
    fide_ids: HashMap<(u32, u64), String>,
    details: HashSet<(u32, PlayerDetails)>,
    sizes: HashMap<u32, usize>,
}

impl Field {
    fn of(state: &State, without: u32) -> Self {
        let mut field = Self::default();
        for player in state.records.players.iter().filter(|player| player.id != without) {
            field.add(player.section, player.details());
        }
        field
    }

    fn add(&mut self, section: u32, details: &PlayerDetails) {
        if details.fide_id != 0 {
            self.fide_ids.insert((section, details.fide_id), details.name.clone());
        }
        self.details.insert((section, details.clone()));
        *self.sizes.entry(section).or_default() += 1;
    }

    fn admit(&mut self, section: u32, details: PlayerDetails) -> Result<PlayerDetails, Refusal> {
        if let Some(holder) = self.fide_ids.get(&(section, details.fide_id)) {
            let (name, id) = (&details.name, details.fide_id);
            return Err(Refusal::invalid(format!(
                "{name} has FIDE id {id}, under which {holder} is already entered"
            )));
        }
        if self.details.contains(&(section, details.clone())) {
            let name = &details.name;
            return Err(Refusal::invalid(format!(
                "{name} is already entered; a namesake needs a detail that differs"
            )));
        }
        self.add(section, &details);
        Ok(details)
    }

    fn check_size(&self, section: u32) -> Result<usize, Refusal> {
        let size = self.sizes.get(&section).copied().unwrap_or(0);
        checks::at_most("the number of players in the section", size, limits::PLAYERS_IN_A_SECTION)
    }
}
