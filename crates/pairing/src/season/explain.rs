//! The working of a player's line in a season's table.

use super::table::decider;
use super::{Earned, Event, Points, Row, Table};
use crate::Score;
use crate::working::{Working, cell};

impl Table {
    /// The working of one of its rows. `name` says what to call a row's player.
    pub fn explain(&self, events: &[Event], row: &Row, name: impl Fn(&Row) -> String) -> Working {
        let mut working = Working::default();
        working.heading(name(row));
        let headers =
            ["No", "Event", "Section", "Place", "Score", "Earned", "Weight", "Points", "Note"];
        working.table(headers, row.results.iter().flatten().map(|it| line(events, it)));
        let counted = row.results.iter().flatten().filter(|it| it.counts);
        let parts: Vec<_> = counted.map(|it| it.points.to_string()).collect();
        working.say(match parts.len() {
            1 => format!("Points: {}.", row.points),
            _ => format!("Points: {} = {}, summed before rounding.", parts.join(" + "), row.points),
        });
        let Some(rank) = row.rank else {
            working.say(format!("No rank: that takes {} events.", self.rules.least));
            return working;
        };
        working.say(format!("Rank {rank}."));
        let is_level = |other: &&Row| other.rank.is_some() && other.points == row.points;
        for other in self.rows.iter().filter(is_level).filter(|it| it.results != row.results) {
            let other_name = name(other);
            working.say(match decider(&self.rules, row, other) {
                None => format!("Level with {other_name}."),
                Some((tie_break, order)) => {
                    let side = if order.is_lt() { "Ahead of" } else { "Behind" };
                    format!("{side} {other_name} by {}.", tie_break.in_words())
                }
            });
        }
        working
    }
}

fn line(events: &[Event], earned: &Earned) -> [String; 9] {
    let Earned { seat, place, sharers, .. } = *earned;
    let (event, finish) = (&events[seat.event], seat.entrant(events).finish);
    let section = &event.sections[seat.section];
    let weight = Some(event.weight).filter(|&weight| weight != Score::ONE);
    let notes = [(!earned.counts, "does not count"), (!section.is_over, "not over")];
    let notes: Vec<_> = notes.iter().filter(|it| it.0).map(|it| it.1).collect();
    [
        (seat.event + 1).to_string(),
        event.name.clone(),
        cell((event.sections.len() > 1).then_some(&section.name)),
        if sharers > 1 { format!("{place} to {}", place + sharers - 1) } else { place.to_string() },
        format!("{} of {}", Points::from(finish.score), Points::from(finish.out_of)),
        cell(weight.map(|_| earned.unweighted)),
        cell(weight.map(Points::from)),
        earned.points.to_string(),
        notes.join(", "),
    ]
}
