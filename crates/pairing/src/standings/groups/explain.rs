//! The working behind a club's place.

use flagfall_text::plural;

use super::{GroupRow, GroupStandings, Section};
use crate::standings::Value;
use crate::words::who;
use crate::working::Working;

pub(super) fn row(standings: &GroupStandings, sections: &[Section], row: &GroupRow) -> Working {
    let (mut working, rules) = (Working::default(), standings.rules);
    working.heading(format!("{}, place {}", row.name, row.rank));
    let best = rules.best as usize;
    working.say(
        plural!(best, "The best player counts.", "The best {best} players count.").to_string(),
    );
    for (places, who) in [(rules.girls as usize, "girls"), (rules.boys as usize, "boys")] {
        if places > 0 {
            working.say(
                plural!(
                    places,
                    "1 place is kept for {who}.",
                    "{places} places are kept for {who}."
                )
                .to_string(),
            );
        }
    }
    let listed = |values: &[Value]| {
        let shown = |value: &Value| value.get().map_or("-".to_owned(), |it| it.to_string());
        values.iter().map(shown).collect::<Vec<_>>().join(", ")
    };
    let players = row.counted.iter().map(|member| {
        let name = who(sections[member.section].0, member.player);
        [name, member.rank.to_string(), member.points.to_string(), listed(&member.values)]
    });
    let sum = ["Sum".to_owned(), String::new(), row.points.to_string(), listed(&row.values)];
    let codes: Vec<_> = standings.columns.iter().map(ToString::to_string).collect();
    let codes = if codes.is_empty() { "Tie-breaks".to_owned() } else { codes.join(", ") };
    working.table(["Player", "Rank", "Points", &codes], players.chain([sum]));
    let empty = row.empty as usize;
    if empty > 0 {
        working.say(plural!(empty, "1 place is empty.", "{empty} places are empty.").to_string());
    }
    if !row.complete {
        working
            .say("It has too few players for a team, and so ranks below those that have enough.");
    }
    let is_level = |other: &&GroupRow| {
        *other != row && (other.complete, other.points) == (row.complete, row.points)
    };
    let at = standings.rows.iter().position(|it| it == row).unwrap_or(0);
    let neighbours = standings.rows.iter().take(at + 2).skip(at.saturating_sub(1));
    for other in neighbours.filter(is_level) {
        let differs = row.values.iter().zip(&other.values).position(|(a, b)| a != b);
        let verdict = match differs {
            Some(at) => format!("the sum of {} decides", standings.columns[at]),
            None if other.rank == row.rank => "nothing parts them".to_owned(),
            None => "the lower mean age decides, and an unknown one comes last".to_owned(),
        };
        working.say(format!("It is level on points with {}; {verdict}.", other.name));
    }
    working
}
