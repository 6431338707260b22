//! The working behind one team's place.

use super::ranking::Field;
use super::specifier::TeamKind;
use super::{TeamTieBreak, boards};
use crate::standings::explain::{self, LINES_SHOWN, NO_TIE};
use crate::standings::tally::{Tally, Term, kept};
use crate::teams::{Measure, TeamEntry};
use crate::words::who;
use crate::working::{Decimal, Working, cell, result};
use crate::{Bye, PlayerIndex};

pub(super) fn place(field: &Field, order: &[TeamTieBreak], team: PlayerIndex) -> Working {
    let mut ranking = field.unranked();
    let mut working = explain::opening(ranking.sheet, team);
    for &tie_break in order {
        let Some((_, tied)) = explain::standing(&ranking, team) else { break };
        let article = explain::cited(tie_break.article());
        working.heading(format!("{tie_break}: {}{article}", tie_break.name()));
        match field.measure(tie_break) {
            Some(measure) => value(&mut working, field, tie_break, team, &measure(team)),
            None if tied.len() == 1 => working.say(NO_TIE),
            None => among_themselves(&mut working, field, tie_break, team, &tied),
        }
        if tie_break.kind() == Some(TeamKind::BoardCount)
            && !field.are_level(Measure::GamePoints, &tied)
        {
            working.say(
                "It does not count here, because the tied teams are not level on game points.",
            );
        }
        field.apply(&mut ranking, tie_break);
        explain::effect(&mut working, &ranking, team, tied.len());
    }
    working
}

fn value(
    working: &mut Working,
    field: &Field,
    tie_break: TeamTieBreak,
    team: PlayerIndex,
    tally: &Tally,
) {
    let on = tie_break.measure(field.primary);
    let (sheet, total) = (field.sheet(on), cell(tally.value));
    let outcome = |term: &Term| match field.table.entry(team, term.round) {
        TeamEntry::Match { of, side } => {
            let score = of.score(&field.table.event.games.scoring);
            format!("{}, {}-{}", result(term.entry), score[side], score[1 - side])
        }
        TeamEntry::Bye(Bye::Zero) => "no match".to_owned(),
        TeamEntry::Bye(_) => result(term.entry),
    };
    let multiplied = |made: Measure| {
        format!(
            "Each opponent's {} are multiplied by the {} made against them.",
            on.name(),
            made.name()
        )
    };
    match tie_break.kind() {
        Some(kind @ (TeamKind::BoardCount | TeamKind::Berlin)) => {
            let rows = boards::weighted(field.table, kind, team).into_iter().zip(1..).map(
                |(it, board)| {
                    [
                        format!("{board}"),
                        it.0.to_string(),
                        it.1.to_string(),
                        boards::product(it).to_string(),
                    ]
                },
            );
            working.table(["Board", "Points", "Times", "Counts"], rows);
            let first = if kind == TeamKind::Berlin { "highest" } else { "lowest" };
            return working.say(format!("The total is {total}; the {first} ranks first."));
        }
        Some(TeamKind::ScheduleStrength) => {
            if tie_break.base.fore {
                working.say("Every pairing of the last round is taken as a draw.");
            }
            explain::table_of_terms(
                working,
                sheet,
                explain::heading(tie_break.base.kind),
                tally,
                outcome,
            );
            return working.say(format!(
                "{} {} plus Buchholz {} / {} is {total}.",
                field.points(team).of(on.other()),
                on.other().name(),
                Decimal::sum(kept(&tally.terms).map(|term| term.value), 1),
                field.divisor(tie_break),
            ));
        }
        Some(TeamKind::SonnebornBerger(_)) => {
            working.say(multiplied(tie_break.multiplier(field.primary)))
        }
        Some(kind @ (TeamKind::OlympiadSonnebornBerger | TeamKind::OlympiadBuchholz)) => {
            if kind == TeamKind::OlympiadSonnebornBerger {
                working.say(multiplied(Measure::GamePoints));
            }
            working.say("A round without an opponent is left out, or else the opponent with the fewest match points.");
        }
        Some(TeamKind::Total(_)) => {}
        _ if tally.terms.is_empty() || tie_break.base.uses_ratings() => {}
        _ => working.say(format!("It is worked out in {}.", on.name())),
    }
    explain::terms(working, sheet, tie_break.base, team, tally, outcome);
}

fn among_themselves(
    working: &mut Working,
    field: &Field,
    tie_break: TeamTieBreak,
    team: PlayerIndex,
    tied: &[PlayerIndex],
) {
    let then = match tie_break.kind() {
        Some(TeamKind::Encounter(then)) => then,
        Some(kind) => return by_boards(working, field, kind, team, tied),
        None => &[],
    };
    let named = |on| match on {
        Measure::MatchPoints => (field.sheet(on), "Match points"),
        Measure::GamePoints => (field.sheet(on), "Game points"),
    };
    let sheets: Vec<_> = field.encounter_scores(tie_break).into_iter().map(named).collect();
    explain::encounters(working, &sheets, tie_break.base, team, tied);
    let parts = field.encounters(tied, tie_break);
    let Some(pair) = parts.iter().find(|it| it.contains(&team) && field.are_a_level_pair(it))
    else {
        return;
    };
    for &kind in then {
        by_boards(working, field, kind, team, pair);
        if boards::split(field.table, kind, pair).len() > 1 {
            break;
        }
    }
}

fn by_boards(
    working: &mut Working,
    field: &Field,
    kind: TeamKind,
    team: PlayerIndex,
    tied: &[PlayerIndex],
) {
    working.say(match kind {
        TeamKind::TopBoard => "The points on board 1 decide; if they are level, those on board 2, and so on.",
        TeamKind::BottomBoard => "The points without the last board decide; if they are level, those without the last two, and so on.",
        _ => "Each board's points are multiplied by its number, and the lowest sum ranks first.",
    });
    let in_order = boards::split(field.table, kind, tied).concat().into_iter().enumerate();
    let rows =
        in_order.filter(|&(at, other)| at < LINES_SHOWN || other == team).map(|(_, other)| {
            let points = boards::points_by_board(field.table, other);
            [
                who(field.sheet(Measure::GamePoints).tournament, other),
                points.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
                cell(
                    (kind == TeamKind::BoardCount).then(|| boards::count(field.table, kind, other)),
                ),
            ]
        });
    working.table(["Team", "Points from board 1 down", "Board count"], rows);
}
