//! Which players count for which team.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{GroupRules, Member, Section};
use crate::standings::{Row, TieBreak};
use crate::{Player, Score, Sex};

/// Everybody who has taken part, best first: by rank, and across sections by points before that.
pub(super) fn in_order(sections: &[Section], columns: &[TieBreak]) -> Vec<Member> {
    let mut members = Vec::new();
    for (section, (tournament, standings)) in sections.iter().enumerate() {
        let place = |column| standings.columns().iter().position(|it| it == column);
        let places: Vec<_> = columns.iter().filter_map(place).collect();
        let took_part = |row: &&Row| {
            let entries = tournament[row.player].before(standings.rounds() + 1);
            standings.rounds() == 0
                || row.points != Score::ZERO
                || entries.iter().any(|it| it.was_paired())
        };
        members.extend(standings.rows().iter().filter(|row| !row.annulled).filter(took_part).map(
            |row| Member {
                section,
                player: row.player,
                rank: row.rank,
                points: row.points,
                values: places.iter().map(|&at| row.values[at]).collect(),
            },
        ));
    }
    if sections.len() > 1 {
        members.sort_by_key(|member| (Reverse(member.points), member.rank));
    }
    members
}

/// A club's teams, from its players in order.
pub(super) fn teams(mut players: Vec<(Member, &Player)>, rules: &GroupRules) -> Vec<Vec<Member>> {
    let mut teams = vec![take_team(&mut players, rules)];
    while rules.extra_teams && !players.is_empty() {
        let team = take_team(&mut players, rules);
        if !rules.is_complete(team.len()) {
            break;
        }
        teams.push(team);
    }
    teams
}

/// A girl takes a place kept for girls while there is one, and a boy likewise; then an open one.
fn take_team(players: &mut Vec<(Member, &Player)>, rules: &GroupRules) -> Vec<Member> {
    let mut girls = rules.girls.min(rules.best);
    let mut boys = rules.boys.min(rules.best - girls);
    let mut open = rules.best - girls - boys;
    let has_place = |(_, player): &mut (Member, &Player)| {
        let places = match player.sex {
            Some(Sex::Female) if girls > 0 => &mut girls,
            Some(Sex::Male) if boys > 0 => &mut boys,
            _ => &mut open,
        };
        places.checked_sub(1).map(|left| *places = left).is_some()
    };
    players.extract_if(.., has_place).map(|(member, _)| member).collect()
}

/// The spelling used most. Among equals it does not depend on the order, which results change.
pub(super) fn usual_spelling<'a>(spellings: impl Iterator<Item = &'a str>) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    spellings.for_each(|spelling| *counts.entry(spelling).or_default() += 1);
    // The longest in bytes has the accents, and mixed case is how a name is written.
    let merit = |&(name, count): &(&str, usize)| {
        let is_mixed = name.contains(char::is_lowercase) && name.contains(char::is_uppercase);
        (count, is_mixed, name.len() - name.chars().count())
    };
    let usual = counts.into_iter().rev().max_by_key(merit).unwrap_or_default().0;
    usual.split_whitespace().collect::<Vec<_>>().join(" ")
}
