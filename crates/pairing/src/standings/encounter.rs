//! Direct encounter (C.07, article 6).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sheet::Sheet;
use crate::working::{Decimal, half_up};
use crate::{Entry, PlayerIndex};

/// Hundredths are cut this fine so that the mean of up to 16 games between two players is exact.
const PARTS: i64 = 720_720;

/// One player's results against the rest of a tied group.
#[derive(Clone, Copy)]
pub(crate) struct GroupResults {
    pub(crate) player: PlayerIndex,
    pub(crate) not_met: usize,
    made: i64,
    at_best: i64,
}

impl GroupResults {
    pub(crate) fn made(&self) -> Decimal {
        Decimal::hundredths(half_up(self.made, PARTS), 1)
    }

    pub(crate) fn at_best(&self) -> Decimal {
        Decimal::hundredths(half_up(self.at_best, PARTS), 1)
    }
}

/// Splits a tied group into smaller ones, best first. Teams have two `sheets`, and the second is
/// tried where the first splits nothing (13.3). `watch` sees each table that is drawn up: from which
/// sheet, and whether it split its group.
pub(crate) fn split(
    sheets: &[&Sheet],
    group: &[PlayerIndex],
    forfeits_played: bool,
    mut watch: impl FnMut(usize, &[GroupResults], bool),
) -> Vec<Vec<PlayerIndex>> {
    let (mut settled, mut open) = (Vec::new(), vec![group.to_vec()]);
    while let Some(mut group) = open.pop() {
        group.sort_unstable();
        let mut to_try = sheets.iter().enumerate().filter(|_| group.len() > 1);
        let parts = to_try.find_map(|(index, sheet)| {
            let table = table(sheet, &group, forfeits_played || sheet.is_round_robin());
            let parts = parts(&table);
            watch(index, &table, parts.len() > 1);
            (parts.len() > 1).then_some(parts)
        });
        match parts {
            Some(parts) => open.extend(parts.into_iter().rev()),
            None => settled.push(group),
        }
    }
    settled
}

/// The games within `group`, which is sorted, best score first.
fn table(sheet: &Sheet, group: &[PlayerIndex], forfeits_played: bool) -> Vec<GroupResults> {
    let line = |&player: &PlayerIndex| {
        let mut met = BTreeMap::<PlayerIndex, (i64, i64)>::new();
        for (round, entry) in sheet.entries(player) {
            let opponent = match entry {
                Entry::Played { opponent, .. } => opponent,
                Entry::Forfeit { opponent, .. } if forfeits_played => opponent,
                _ => continue,
            };
            if group.binary_search(&opponent).is_ok() {
                let (points, games) = met.entry(opponent).or_default();
                *points += i64::from(sheet.earned(player, round).hundredths());
                *games += 1;
            }
        }
        let made = met.values().map(|(points, games)| points * PARTS / games).sum();
        let not_met = (group.len() - 1).saturating_sub(met.len());
        let win = i64::from(sheet.tournament.scoring.win.hundredths()) * PARTS;
        GroupResults { player, not_met, made, at_best: made + win * not_met as i64 }
    };
    let mut table: Vec<_> = group.iter().map(line).collect();
    table.sort_by_key(|line| Reverse(line.made));
    table
}

fn parts(table: &[GroupResults]) -> Vec<Vec<PlayerIndex>> {
    let players = |lines: &[GroupResults]| lines.iter().map(|line| line.player).collect();
    if table.iter().all(|line| line.not_met == 0) {
        return table.chunk_by(|a, b| a.made == b.made).map(players).collect();
    }
    // 6.3: a leader is placed only if no result of the missing games could catch them.
    let out_of_reach = |&i: &usize| table[i + 1..].iter().all(|line| line.at_best < table[i].made);
    let (placed, rest) = table.split_at((0..table.len() - 1).take_while(out_of_reach).count());
    placed.chunks(1).chain([rest]).map(players).collect()
}
