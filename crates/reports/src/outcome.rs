//! What an event has brought each player so far, to compare before and after a change.

use flagfall_pairing::norms::Status;
use flagfall_pairing::{Score, Title};

use crate::SectionData;
use crate::sheets::SheetBuilder;

/// One player's figures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The points that count for the standings.
    pub points: Score,
    /// The place.
    pub rank: usize,
    /// The rating change or the first rating, or empty.
    pub rating: String,
    /// What they would win if the event ended now, or empty.
    pub prizes: String,
    /// How they stand with each title above their own.
    pub norms: Vec<(Title, Status)>,
}

impl SectionData {
    /// Every player's figures, in pairing-number order.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let builder = SheetBuilder::new(self);
        let mut outcomes = vec![Outcome::default(); self.trf.tournament.players.len()];
        for row in builder.standings().rows() {
            let outcome = &mut outcomes[row.player.0];
            (outcome.points, outcome.rank) = (row.points, row.rank);
        }
        for row in builder.ratings().rows() {
            let change = row.change.map(|change| format!("{:+}", change.points));
            let first = row.first_rating.map(|rating| rating.to_string());
            outcomes[row.player.0].rating = change.or(first).unwrap_or_default();
        }
        for (player, prize) in builder.prizes_won() {
            let prizes = &mut outcomes[player.0].prizes;
            *prizes += &if prizes.is_empty() { prize } else { format!(" and {prize}") };
        }
        for verdict in builder.norms().verdicts() {
            outcomes[verdict.player.0].norms.push((verdict.title, verdict.status.clone()));
        }
        outcomes
    }
}
