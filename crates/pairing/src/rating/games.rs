//! Which games are rated, and what each is expected to bring.

use super::round_robin::Estimates;
use super::{Edition, List, Record, Rules, tables};
use crate::Bye;
use crate::working::{Decimal, Working, against, cell, result};
use crate::{Entry, PlayerIndex, Rating, Tournament};

/// The largest rating difference that counts, for most players.
pub(super) const CAP: i64 = 400;

pub(super) struct RatedGames<'a> {
    pub(super) tournament: &'a Tournament,
    pub(super) rules: &'a Rules,
    /// The unrated players' figures, in a round robin of 2012.
    pub(super) estimates: Option<Estimates>,
    /// Why a round robin of 2012 has no such figures.
    pub(super) rated_as_swiss: Option<&'static str>,
}

pub(super) struct Game {
    round: usize,
    entry: Entry,
    pub(super) half_points: i64,
    /// The opponent's rating, or why the round is not rated.
    pub(super) opponent_rating: Result<i64, &'static str>,
}

impl<'a> RatedGames<'a> {
    pub(super) fn new(tournament: &'a Tournament, rules: &'a Rules) -> Self {
        let mut field = Self { tournament, rules, estimates: None, rated_as_swiss: None };
        let unrated = tournament.indices().any(|player| field.rating(player).is_none());
        if rules.edition == Edition::Of2012 && unrated {
            match Estimates::of(&field) {
                Ok(estimates) => field.estimates = Some(estimates),
                Err(why) => {
                    field.rated_as_swiss = tournament.system.is_round_robin().then_some(why)
                }
            }
        }
        field
    }

    pub(super) fn record(&self, player: PlayerIndex) -> Record {
        self.rules.records.get(&player).copied().unwrap_or_default()
    }

    pub(super) fn rating(&self, player: PlayerIndex) -> Option<Rating> {
        let fast = self.rules.list != List::Standard;
        self.tournament[player].rating.or(self.record(player).standard_rating.filter(|_| fast))
    }

    pub(super) fn games(&self, player: PlayerIndex) -> Vec<Game> {
        let rounds = self.tournament[player].rounds.iter().zip(1..);
        let game = |(&entry, round): (&Entry, usize)| {
            let (half_points, opponent_rating) = match entry {
                Entry::Played { opponent, outcome, rated: true, .. } => {
                    (tables::half_points(outcome), self.opponent_rating(player, opponent, round))
                }
                Entry::Played { .. } => (0, Err("not rated: both must have moved")),
                _ => (0, Err("")),
            };
            Game { round, entry, half_points, opponent_rating }
        };
        rounds.map(game).collect()
    }

    fn opponent_rating(
        &self,
        player: PlayerIndex,
        opponent: PlayerIndex,
        round: usize,
    ) -> Result<i64, &'static str> {
        if let Some(estimates) = &self.estimates {
            let both = estimates.figure(player).and(estimates.figure(opponent));
            return both.ok_or("not rated: an unrated player under 1 point is left out");
        }
        let points = |player| self.rating(player).map(|rating| i64::from(rating.get()));
        let (own, theirs) = (points(player), points(opponent).ok_or("opponent unrated")?);
        let higher = theirs.max(own.unwrap_or(0));
        let far_apart = own.is_some_and(|own| (own - theirs).abs() >= 600);
        match (self.rules.edition, self.rules.list) {
            (Edition::Of2012, _) => Ok(theirs),
            _ if self.is_match() && own.is_none() => {
                Err("not rated: a match with an unrated player")
            }
            _ if self.match_decided_before(round) => Err("not rated: the match was decided"),
            (_, List::Standard) if self.too_fast_for(higher) => {
                Err("not rated: too fast for these ratings")
            }
            (_, List::Rapid | List::Blitz) if far_apart && higher > 2600 => {
                Err("not rated: 600 points apart, with a player above 2600")
            }
            _ => Ok(theirs),
        }
    }

    fn too_fast_for(&self, rating: i64) -> bool {
        let lowest = self.rules.sixty_moves.and_then(super::too_fast_from);
        lowest.is_some_and(|lowest| rating >= lowest.into())
    }

    fn is_match(&self) -> bool {
        self.tournament.players.len() == 2
    }

    fn match_decided_before(&self, round: usize) -> bool {
        let Some(planned) = self.tournament.planned_rounds.filter(|_| self.is_match()) else {
            return false;
        };
        let points = |index| self.tournament.points(PlayerIndex(index), round - 1).hundredths();
        let scoring = self.tournament.scoring;
        let swing = i64::from((scoring.win - scoring.loss).hundredths());
        i64::from(points(0).abs_diff(points(1))) > swing * planned.saturating_sub(round - 1) as i64
    }

    /// The player's lead over an opponent, as far as it counts.
    pub(super) fn lead(&self, own: Rating, opponent: i64) -> i64 {
        let uncapped = self.rules.edition == Edition::October2025
            && self.rules.list == List::Standard
            && own.get() >= 2650;
        let lead = i64::from(own.get()) - opponent;
        if uncapped { lead } else { lead.clamp(-CAP, CAP) }
    }

    pub(super) fn explain_games(&self, player: PlayerIndex, games: &[Game], working: &mut Working) {
        let own = self.rating(player);
        // A period of a long event begins with the rounds of those before it, which are empty.
        let first = self
            .tournament
            .players
            .iter()
            .filter_map(|it| it.rounds.iter().position(|entry| *entry != Entry::Bye(Bye::Zero)))
            .min();
        let rows = games.iter().skip(first.unwrap_or(0)).map(|game| {
            let theirs = game.opponent_rating.ok();
            let lead = own.zip(theirs).map(|(own, theirs)| self.lead(own, theirs));
            let capped = own.zip(theirs).map(|(own, theirs)| i64::from(own.get()) - theirs) != lead;
            let note = if capped { "difference capped" } else { "" };
            [
                game.round.to_string(),
                against(self.tournament, game.entry),
                cell(theirs),
                result(game.entry),
                cell(lead.map(|lead| format!("{lead:+}"))),
                cell(lead.map(|lead| Decimal::hundredths(tables::expected(lead), 2))),
                game.opponent_rating.err().unwrap_or(note).to_owned(),
            ]
        });
        let headers = ["Round", "Opponent", "Rating", "Result", "Difference", "Expected", "Note"];
        working.table(headers, rows);
    }
}
