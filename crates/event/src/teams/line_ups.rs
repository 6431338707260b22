//! Handing in a line-up, and holding it to the event's rules.

use flagfall_model::{
    BoardOrder, LineUp, Player, PlayerId, Section, Team, TeamId, TeamMatch, TeamSettings, convert,
};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Role, SetLineUp, teams_change};
use flagfall_text::{Message, message};

use super::match_edit::MatchEdit;
use super::{match_label, team_section, wording};
use crate::Refusal;
use crate::access::posts;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey};
use crate::context::{Context, Decision, note};
use crate::crosstable::days::first_day;
use crate::entries::byes;
use crate::history::undo;
use crate::state::State;

fn handed_in(team: &Team, round: u32, line_up: Option<&LineUp>) -> Change {
    teams_change::Change::LineUpSet(SetLineUp {
        team: team.id.0,
        round,
        line_up: line_up.map(convert::written_line_up),
    })
    .into()
}

pub(crate) fn set(context: &Context, request: &SetLineUp) -> Decision {
    let (state, number) = (context.state, request.round);
    posts::need_own_team(state, context.caller, request.team)?;
    let team = state.team(request.team)?;
    let (section, settings) = team_section(state, team.section.0)?;
    byes::check_round(state, section, (team.name(), team.withdrawn), number)?;
    let round = state.published_round(section.id, number).ok();
    let paired = round.and_then(|round| Some((round, round.match_of_team(team.id)?)));
    if round.is_some() && paired.is_none() {
        return Err(Refusal::not_now(message!("{} has no match in round {number}", team.name())));
    }
    let seated = paired.filter(|(_, of)| of.has_line_ups());
    let is_late = seated.is_some()
        || round.and_then(|it| it.line_ups_due_at_ms()).is_some_and(|due_ms| {
            paired.is_some_and(|(_, of)| of.awaits_line_ups()) && context.prepared.now_ms > due_ms
        });
    if is_late && context.caller.role() == Role::Captain {
        return Err(Refusal::forbidden(message!(
            "the line-ups of round {number} are closed; only an arbiter can change one now"
        )));
    }
    let given = request.line_up.as_ref().map(convert::line_up);
    let given = given
        .map(|line_up| checked(state, settings, team, line_up, seated.is_some()))
        .transpose()?;

    let mut changes = match seated {
        None if team.line_ups.get(&number) == given.as_ref() => Vec::new(),
        None => {
            undo::need_seen(context, UndoKey::LineUp(team.id, number))?;
            vec![handed_in(team, number, given.as_ref())]
        }
        Some((round, of)) if of.is_forfeited() => {
            return Err(Refusal::not_now(message!(
                "{} is forfeited; take that back first",
                match_label(state, round, of)
            )));
        }
        Some((round, of)) => {
            let line_up =
                given.clone().unwrap_or_else(|| state.records.default_line_up(team, number));
            let mut edit = MatchEdit::of(state, round)?;
            edit.put(with_line_up(of, team.id, &line_up))?;
            edit.set.amends = true;
            edit.finish()
        }
    };
    if changes.is_empty() {
        return Ok(changes);
    }
    let year = first_day(state, section)
        .or_else(|| convert::day(&context.prepared.today))
        .map(|day| day.year() as u16);
    let breaches = given
        .iter()
        .flat_map(|line_up| breaches(state, section, team, line_up, year))
        .collect::<Vec<_>>();
    if !breaches.is_empty() {
        let breaches = Message::join(breaches, "; ");
        if context.caller.role() != Role::Chief {
            return Err(Refusal::forbidden(message!(
                "{breaches}; only the chief arbiter may allow that"
            )));
        }
        context.need_reason(breaches.clone())?;
        changes.push(note(message!("Allowed against the rules: {breaches}.")));
    }
    if let Some((_, of)) = seated {
        context.need_seen(of.revision)?;
        context.need_reason(message!("the line-up of {} is published", team.name()))?;
    }
    Ok(changes)
}

fn with_line_up(of: &TeamMatch, team: TeamId, line_up: &LineUp) -> TeamMatch {
    let mut new = of.clone();
    let side = usize::from(of.teams[1] == team);
    new.boards.iter_mut().zip(line_up).for_each(|(board, &player)| board.players[side] = player);
    new
}

/// A line-up with a place for every board, or what makes it impossible. One that says who has
/// already sat down may name a player who has withdrawn since.
fn checked(
    state: &State,
    settings: &TeamSettings,
    team: &Team,
    mut line_up: LineUp,
    is_seated: bool,
) -> Result<LineUp, Refusal> {
    let (name, boards) = (team.name(), settings.colours.len());
    while line_up.pop_if(|seat| seat.is_none()).is_some() {}
    if line_up.is_empty() {
        return Err(Refusal::invalid(message!(
            "{name}, board 1: the line-up has nobody; forfeit the match instead"
        )));
    }
    if line_up.len() > boards {
        return Err(Refusal::invalid(message!(
            "{name}, board {}: a match has only {boards} boards",
            boards + 1
        )));
    }
    for (index, id) in
        line_up.iter().enumerate().filter_map(|(index, seat)| Some((index, (*seat)?)))
    {
        let fault =
            |rule: Message| Err(Refusal::invalid(message!("{name}, board {}: {rule}", index + 1)));
        let Some(player) = state.records.players.get(id) else {
            return fault(message!("there is no player with id {id}"));
        };
        if !team.squad.contains(&id) {
            return fault(message!("{} is not in its squad", player.name()));
        } else if let Some(earlier) = line_up[..index].iter().position(|&seat| seat == Some(id)) {
            return fault(message!("{} is already on board {}", player.name(), earlier + 1));
        } else if player.withdrawn && !is_seated {
            return fault(message!("{} has withdrawn", player.name()));
        }
    }
    line_up.resize(boards, None);
    Ok(line_up)
}

/// What is wrong with the line-up that a team is to have: who has dropped out of it, and the rules that it breaks.
pub(super) fn doubts(state: &State, section: &Section, team: &Team, round: u32) -> Vec<Message> {
    let (records, name) = (&state.records, team.name());
    let line_up = records.line_up_to_come(team, round);
    let handed_in = team.line_ups.get(&round).into_iter().flatten().zip(1_u32..);
    let gone = handed_in.filter(|(seat, _)| seat.is_some() && !line_up.contains(seat)).map(|(seat, board)| {
        let (gone, now) = (records.name(PlayerId::or_zero(*seat)), wording::line_up(records, &line_up));
        message!("{name}, board {board}: {gone} can no longer play, so the line-up for round {round} is {now}")
    });
    let year = first_day(state, section).map(|day| day.year() as u16);
    gone.chain(breaches(state, section, team, &line_up, year)).collect()
}

/// Tells the arbiter what a change to players or squads does to the line-ups that are still to come out.
pub(crate) fn follow_up(state: &State, mut changes: Vec<Change>) -> Vec<Change> {
    let touches_a_squad = |change: &Change| match change {
        Change::Teams(group) => {
            matches!(group.change, Some(teams_change::Change::TeamDescribed(_)))
        }
        other => matches!(other, Change::WithdrawalSet(_) | Change::PlayerDescribed(_)),
    };
    if !changes.iter().any(touches_a_squad)
        || state.records.teams.iter().all(|team| team.line_ups.is_empty())
    {
        return changes;
    }
    let to_come = |state: &State| -> Vec<String> {
        let records = &state.records;
        let handed_in = records
            .teams
            .iter()
            .flat_map(|team| team.line_ups.keys().map(move |&round| (team, round)));
        let of_team = |(team, round): (&Team, u32)| {
            let published = records.round(team.section, round).filter(|it| it.is_published());
            let is_to_come = published
                .is_none_or(|it| it.match_of_team(team.id).is_some_and(|of| !of.has_line_ups()));
            Some(doubts(
                state,
                records.sections.get(team.section).filter(|_| is_to_come)?,
                team,
                round,
            ))
        };
        handed_in.filter_map(of_team).flatten().map(|doubt| doubt.to_string()).collect()
    };
    let (known, now) = (to_come(state), to_come(&state.after(&changes)));
    let new = now.into_iter().filter(|doubt| !known.contains(doubt));
    changes
        .extend(new.map(|doubt| note(message!("{doubt}. Ask the captain for another line-up."))));
    changes
}

/// The rules of the event that a line-up breaks. `year` is the one that ages are reckoned in.
pub(super) fn breaches(
    state: &State,
    section: &Section,
    team: &Team,
    line_up: &LineUp,
    year: Option<u16>,
) -> Vec<Message> {
    let Some(settings) = &section.settings.teams else { return Vec::new() };
    let seats = line_up.iter().zip(1_u32..);
    let seated: Vec<_> = seats
        .filter_map(|(seat, board)| Some((board, state.records.players.get((*seat)?)?)))
        .collect();
    let (name, mut breaches) = (team.name(), Vec::new());
    // In a Scheveningen the schedule says who sits where.
    if !matches!(settings.system, TeamSystem::Scheveningen { .. }) {
        let gap = line_up.iter().position(Option::is_none).filter(|&index| index < seated.len());
        breaches.extend(gap.map(|index| {
            message!("{name}, board {}: only the last boards may be left empty", index + 1)
        }));
        for (index, &(board, above)) in seated.iter().enumerate() {
            let is_stronger = |(_, below): &&(u32, &Player)| {
                settings.board_order.forbids(&state.records, &team.squad, above, below)
            };
            let below = seated[index + 1..].iter().find(is_stronger);
            breaches.extend(below.map(|&(_, below)| {
                message!("{name}, board {board}: {}", misplaced(settings.board_order, above, below))
            }));
        }
    }
    for (count, category, written) in &settings.required {
        let found = seated
            .iter()
            .filter(|(_, it)| category.contains(&(&it.details).into(), year.unwrap_or(0)))
            .count();
        if found < *count as usize {
            breaches.push(message!("{name}, boards 1 to {}: a line-up needs {count} of {written}, and this one has {found}", line_up.len()));
        }
    }
    let limits = section.settings.open_to.as_ref();
    let outside = seated.iter().filter(|(_, it)| {
        limits.is_some_and(|limits| limits.excludes(&(&it.details).into(), year))
    });
    let open_to = &section.settings.written().open_to;
    breaches.extend(outside.map(|(board, it)| {
        message!(
            "{name}, board {board}: {} is for {open_to}, and not for {}",
            section.name(),
            it.name()
        )
    }));
    breaches
}

fn misplaced(order: BoardOrder, above: &Player, below: &Player) -> Message {
    let (higher, lower) = (above.name(), below.name());
    match order {
        BoardOrder::Rating(tolerance) => message!(
            "{higher} sits above {lower}, who is rated more than {tolerance} points higher"
        ),
        BoardOrder::Squad | BoardOrder::Free => {
            message!("{higher} sits above {lower}, against the squad's board order")
        }
    }
}

impl Handler for SetLineUp {
    fn subject(&self) -> Subject {
        Subject::Team(TeamId(self.team))
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        let line_ups = &mut state.records.teams.get_mut(TeamId(self.team))?.line_ups;
        match &self.line_up {
            Some(line_up) => line_ups.insert(self.round, convert::line_up(line_up)),
            None => line_ups.remove(&self.round),
        };
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let (name, round) = (before.records.team_name(self.team), self.round);
        Some(match &self.line_up {
            Some(line_up) => message!(
                "{name}, line-up for round {round}: {}",
                wording::line_up(&before.records, &convert::line_up(line_up))
            ),
            None => message!("{name} has no line-up for round {round}, so the default holds"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let team = ledger.team(self.team, |id| UndoKey::LineUp(id, self.round))?;
        ledger.uses(UndoKey::Squad(team.id));
        ledger.back(handed_in(team, self.round, team.line_ups.get(&self.round)))
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}
