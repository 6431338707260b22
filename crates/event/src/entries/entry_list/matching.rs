//! Which lines of a list are players who are entered already.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use flagfall_formats::entries::name_key;
use flagfall_model::{Player, Records};
use flagfall_proto::v1::ListedEntrant;

use super::fields::{self, Likeness};

/// For each line, its player. No player is given to two lines.
pub(super) fn entered<'a>(records: &'a Records, rows: &[ListedEntrant]) -> Vec<Option<&'a Player>> {
    let sections: BTreeSet<_> = rows.iter().map(|row| row.section).collect();
    let mut known = HashMap::<String, Vec<&Player>>::new();
    // Someone in a section that the list does not cover may well play in both.
    let covered = records.players.iter().filter(|it| {
        sections.contains(&fields::listed_section(it)) || sections.contains(&it.section.0)
    });
    for player in covered {
        let keys = BTreeSet::from([
            name_key(player.name()),
            name_key(fields::listed_name(player)),
            id_key(player.details.fide_id.unwrap_or(0)),
            national_key(&player.record.national_id),
        ]);
        keys.into_iter()
            .filter(|key| !key.is_empty())
            .for_each(|key| known.entry(key).or_default().push(player));
    }
    let mut pairs = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let details = row.details.clone().unwrap_or_default();
        let name = name_key(&details.name);
        let under = |key: &String| known.get(key).into_iter().flatten();
        let keys = [name.clone(), id_key(details.fide_id), national_key(&row.national_id)];
        for &player in keys.iter().flat_map(under) {
            let Likeness { alike, has_id, are_two } = fields::likeness(row, player);
            // A mistyped id is usually somebody else's, so it counts only beside a word of the name.
            let own_name = name_key(player.name());

            let shares_a_word =
                name.split(' ').any(|word| own_name.split(' ').any(|own| own == word));
            let is_namesake =
                [own_name.clone(), name_key(fields::listed_name(player))].contains(&name);
            let is_there =
                [fields::listed_section(player), player.section.0].contains(&row.section);
            if (has_id && shares_a_word || is_namesake && !are_two)
                && (is_there || !player.record.listed.is_empty())
            {
                pairs.push((Reverse((is_there, has_id, is_namesake, alike)), index, player));
            }
        }
    }
    pairs.sort_by_key(|&(merit, index, player)| (merit, index, player.id));
    let (mut found, mut taken) = (vec![None; rows.len()], BTreeSet::new());
    for (_, index, player) in pairs {
        if found[index].is_none() && taken.insert(player.id) {
            found[index] = Some(player);
        }
    }
    found
}

/// It is no name's key.
fn id_key(fide_id: u64) -> String {
    if fide_id == 0 { String::new() } else { format!("#{fide_id}") }
}

fn national_key(id: &str) -> String {
    if id.is_empty() { String::new() } else { format!("@{id}") }
}
