//! Lists without a column for the team: which lines name a team, and which are players.

use super::caption::Caption;
use super::words::{self, Place};
use crate::Problem;
use crate::entries::header::Header;
use crate::entries::{Field, Row, rows, typed, values};

/// What a row's cells show by themselves.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Player,
    Team,
    /// A name and nothing else.
    Either,
}

fn look(row: &Row, header: &Header, has_boards: bool) -> Look {
    let is_bare = match header.headings.is_empty() {
        true => typed::figures(&row.text()).next().is_none(),
        false => row.filled_cells().count() == 1,
    };
    let has_a_name = header.headings.is_empty() || !header.name(row).is_empty();
    let has_words = row
        .filled_cells()
        .any(|cell| cell.contains(char::is_alphabetic) && Place::read(cell).is_none());
    let caption = Caption::of(row);
    if rows::is_a_total(row) || !has_words {
        Look::Player
    } else if caption.is_marked && (is_bare || row.text().contains(':')) {
        Look::Team
    } else if !has_a_name {
        let is_nameless = !is_bare
            && Place::read(header.cell(row, Field::Board)).is_some_and(|it| it != Place::Unstated);
        if is_nameless { Look::Player } else { Look::Team }
    } else if is_bare && has_boards {
        Look::Team
    } else if is_bare {
        Look::Either
    } else {
        Look::Player
    }
}

/// Whether any row names a team beyond doubt, given only that players have several cells.
pub(super) fn are_evident(above: &[Row], header: &Row, body: &[Row]) -> bool {
    let is_a_caption = |row: &Row| row.filled_cells().count() == 1 && !rows::is_a_total(row);
    let repeats = body.iter().any(|row| row.cells == header.cells) && !above.is_empty();
    body.first().is_some_and(is_a_caption)
        && body.iter().filter(|row| is_a_caption(row)).count() > 1
        || repeats && body.iter().any(is_a_caption)
}

/// The players' rows, and the teams' lines in order. `above` is what stands above the header.
pub(super) fn separate(
    above: &[Row],
    mut body: Vec<Row>,
    header: &Header,
    warnings: &mut Vec<Problem>,
) -> Result<(Vec<Row>, Vec<Caption>), Problem> {
    let has_boards = body
        .iter()
        .any(|row| matches!(Place::read(header.cell(row, Field::Board)), Some(Place::Board(_))));
    let mut looks: Vec<_> = body.iter().map(|row| look(row, header, has_boards)).collect();
    for index in (0..body.len()).filter(|&index| header.is_repeated_in(&body[index])) {
        looks[index] = Look::Player;
        if let Some(before) = looks[..index].last_mut().filter(|look| **look == Look::Either) {
            *before = Look::Team;
        }
    }
    for (look, row) in looks.iter_mut().zip(&body) {
        if words::says_reserves(&row.text()) {
            *look = Look::Player;
        }
    }
    settle(&body, &mut looks, warnings)?;
    let mut captions = Vec::new();
    if looks.first() != Some(&Look::Team) {
        let last = above.iter().rposition(|row| !Caption::of(row).name.is_empty()).unwrap_or(0);
        let top: Vec<_> = above[last..].iter().map(Caption::of).collect();
        if looks.contains(&Look::Team) || top.iter().any(|caption| caption.is_marked) {
            captions = top;
        }
    }
    let mut looks = looks.into_iter();
    let team_rows: Vec<_> = body.extract_if(.., |_| looks.next() == Some(Look::Team)).collect();
    captions.extend(team_rows.iter().map(Caption::of));
    Ok((body, joined(captions)))
}

/// Decides the rows that have only a name. Such a one is a player, unless nothing else names the teams.
/// Then empty lines set the teams apart, or else a team's line is one that has a rated player under it.
fn settle(body: &[Row], looks: &mut [Look], warnings: &mut Vec<Problem>) -> Result<(), Problem> {
    let follows_a_gap = |index: usize| index == 0 || body[index].line > body[index - 1].line + 1;
    let gaps: Vec<_> = (1..body.len()).filter(|&index| follows_a_gap(index)).collect();
    let has_blocks = !gaps.is_empty()
        && 2 * gaps.len() < body.len()
        && gaps.iter().all(|&index| looks[index] != Look::Player);
    if looks.first() != Some(&Look::Either) && !has_blocks {
        return Ok(());
    }
    let heads_a_squad = |&index: &usize| match has_blocks {
        true => follows_a_gap(index),
        false => {
            looks.get(index + 1) == Some(&Look::Player)
                && (index == 0 || !body[index].text().contains(','))
        }
    };
    let teams: Vec<_> = (0..body.len())
        .filter(|&index| looks[index] == Look::Either)
        .filter(heads_a_squad)
        .collect();
    teams.iter().for_each(|&index| looks[index] = Look::Team);
    if has_blocks || teams.is_empty() {
        return Ok(());
    }
    let sizes = || looks.split(|&look| look == Look::Team).skip(1).map(<[_]>::len);
    let names: Vec<_> = teams.iter().map(|&index| format!("{:?}", body[index].text())).collect();
    let (names, cure) =
        (names.join(", "), "put an empty line above each team, or write it like \"Team: Rooks\"");
    if sizes().min().map(|smallest| 2 * smallest) <= sizes().max() {
        return Err(Problem::general(format!(
            "it is unclear which of {names} are teams and which are unrated players; {cure}"
        )));
    }
    warnings.push(Problem::general(format!(
        "{names} are taken for teams, not for unrated players; if that is wrong, {cure}"
    )));
    Ok(())
}

/// Gives each captain's line to the team above it, and drops the teams' numbers if all have one.
fn joined(lines: Vec<Caption>) -> Vec<Caption> {
    let mut captions: Vec<Caption> = Vec::new();
    for caption in lines {
        match captions.last_mut() {
            Some(team) if caption.name.is_empty() => team.captain = caption.captain,
            _ => captions.push(caption),
        }
    }
    let is_numbered = |caption: &Caption| values::without_numbering(&caption.name) != caption.name;
    if 2 * captions.iter().filter(|caption| is_numbered(caption)).count() > captions.len() {
        for caption in &mut captions {
            caption.name = values::without_numbering(&caption.name).to_owned();
        }
    }
    captions
}
