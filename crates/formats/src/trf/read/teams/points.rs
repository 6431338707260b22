//! Teams' points beyond their matches (`299`), and their totals.

use flagfall_pairing::teams::{Points, TeamAdjustment, TeamEntry, TeamIndex, TeamTournament};
use flagfall_pairing::{Bye, Outcome};

use super::records::Records;
use super::squads::Squads;
use crate::Problem;
use crate::trf::read::record::Record;
use crate::trf::read::scoring::{MAX_ADJUSTMENTS, is_zero};

/// The letter by which `299` knows a team's round.
fn kind(event: &TeamTournament, entry: TeamEntry) -> Option<&'static str> {
    Some(match entry {
        TeamEntry::Bye(Bye::Full) => "F",
        TeamEntry::Bye(Bye::Half) => "H",
        TeamEntry::Bye(Bye::Zero) => "Z",
        TeamEntry::Bye(Bye::Pairing) => return None,
        TeamEntry::Match { of, side } => match (event.outcomes(of)?[side], of.is_played()) {
            (Outcome::Win, true) => "W",
            (Outcome::Draw, _) => "D",
            (Outcome::Loss, true) => "L",
            (Outcome::Win, false) => "+",
            (Outcome::Loss, false) => "-",
        },
    })
}

/// Without a letter the points are a bonus or a penalty, which counts once, with the latest round if
/// it names none. With a letter they are what such a result is worth.
pub(super) fn read_abnormal(
    line: &Record,
    records: &Records,
    event: &mut TeamTournament,
) -> Result<(), Problem> {
    let letter = line.field(5..=5).to_ascii_uppercase();
    if !"WDLFHZ+-".contains(&letter) {
        return Err(line.problem(format!("{letter:?} is none of W D L F H Z + -")));
    }
    let (matches, games) = (line.points_if_any(6..=11)?, line.points_if_any(12..=18)?);
    let latest = event.rounds.len().max(1);
    let rounds = match line.field(19..=22) {
        // Gacrux counts this one with the final standings.
        "999" => latest..=latest,
        round if !is_zero(round) => line.round(round).map(|round| round..=round)?,
        _ if letter.is_empty() => latest..=latest,
        _ => 1..=event.rounds.len(),
    };
    let mut teams = records.teams(line, 23)?;
    let scoring = &mut event.scoring;
    let values = [
        ("W", &mut scoring.win),
        ("D", &mut scoring.draw),
        ("L", &mut scoring.loss),
        ("-", &mut scoring.forfeit_loss),
    ];
    if let Some((_, value)) = values.into_iter().find(|(kind, _)| *kind == letter)
        && line.words(19).all(is_zero)
    {
        *value = matches.unwrap_or(*value);
        return Ok(());
    }
    if teams.is_empty() {
        teams.extend(event.indices());
    }
    for round in rounds {
        let entries = if letter.is_empty() { Vec::new() } else { event.entries(round) };
        let adjustment = |&team: &TeamIndex| {
            let usual = match entries.get(team.0) {
                Some(&entry) => (kind(event, entry)? == letter).then(|| event.points(entry))?,
                None => Points::default(),
            };
            let (matches, games) = (matches.unwrap_or(usual.matches), games.unwrap_or(usual.games));
            let points = Points { matches, games } - usual;
            (points != Points::default()).then_some(TeamAdjustment { team, round, points })
        };
        let found: Vec<_> = teams.iter().filter_map(adjustment).collect();
        event.adjustments.extend(found);
        if event.adjustments.len() > MAX_ADJUSTMENTS {
            return Err(line.problem(format!("more than {MAX_ADJUSTMENTS} bonuses and penalties")));
        }
    }
    Ok(())
}

/// One warning for all teams whose line has other totals than their results give. A total may count in
/// the bye announced for the coming round.
pub(super) fn disagreeing_totals(event: &TeamTournament, squads: &Squads) -> Option<Problem> {
    let [so_far, with_byes] = [0, 1].map(|ahead| event.totals(event.rounds.len() + ahead));
    let mut disagreeing = event.indices().filter(|team| {
        let stated = &squads.lines[team.0];
        ![so_far[team.0], with_byes[team.0]].iter().any(|total| {
            stated.match_points.is_none_or(|points| points == total.matches)
                && stated.game_points.is_none_or(|points| points == total.games)
        })
    });
    let team = disagreeing.next()?;
    let (stated, total) = (&squads.lines[team.0], so_far[team.0]);
    let message = format!(
        "team {} has {} match points and {} game points on its line, but the results add up to {} \
         and {}{}",
        event[team].number,
        stated.match_points.unwrap_or(total.matches),
        stated.game_points.unwrap_or(total.games),
        total.matches,
        total.games,
        crate::trf::read::more_totals(disagreeing.count()),
    );
    Some(Problem::at(stated.line, message))
}
