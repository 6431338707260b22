//! Colour histories, and the preferences that follow from them.

use crate::{Colour, Entry, Player, Tournament};

/// How much a player wants a colour (C.04.3, 1.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strength {
    /// The colours are level, and it is the other one's turn.
    Mild,
    /// One game more with the other colour.
    Strong,
    /// Two games more with the other colour, or the last two with it.
    Absolute,
}

/// The colour a player is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference {
    /// The colour that is preferred.
    pub colour: Colour,
    /// How strong the preference is.
    pub strength: Strength,
}

/// The colours of a player's played games, oldest first, with the gaps closed up (C.04.2, 3.4).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColourHistory {
    colours: Vec<Colour>,
    difference: isize,
}

impl ColourHistory {
    /// The history that holds when `round` is paired.
    pub(crate) fn before(player: &Player, round: usize) -> Self {
        let played = player.before(round).iter().filter(|entry| entry.opponent_met().is_some());
        let mut colours = Vec::with_capacity(player.before(round).len());
        colours.extend(played.filter_map(|entry| entry.colour()));
        Self { difference: colours.iter().copied().map(sign).sum(), colours }
    }

    /// Adds the colour of a later game.
    pub(crate) fn push(&mut self, colour: Colour) {
        self.colours.push(colour);
        self.difference += sign(colour);
    }

    pub(crate) fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// Games with White less games with Black.
    pub(crate) fn difference(&self) -> isize {
        self.difference
    }

    /// The colour of the last two games, if it was the same.
    pub(crate) fn repeated(&self) -> Option<Colour> {
        self.colours.last_chunk().and_then(|[before, last]| (before == last).then_some(*last))
    }

    /// Whether a game with `colour` would take the difference beyond two.
    pub(crate) fn unbalanced_by(&self, colour: Colour) -> bool {
        (self.difference + sign(colour)).abs() > 2
    }

    /// `None` before the first game.
    pub(crate) fn preference(&self) -> Option<Preference> {
        let last = *self.colours.last()?;
        let rarer = if self.difference > 0 { Colour::Black } else { Colour::White };
        let (colour, strength) = match self.difference.abs() {
            2.. => (rarer, Strength::Absolute),
            _ if self.repeated().is_some() => (!last, Strength::Absolute),
            1 => (rarer, Strength::Strong),
            _ => (!last, Strength::Mild),
        };
        Some(Preference { colour, strength })
    }

    /// The colour of an absolute preference.
    pub(crate) fn must_have(&self) -> Option<Colour> {
        self.preference().filter(|wish| wish.strength == Strength::Absolute).map(|wish| wish.colour)
    }

    /// This player's colour in the latest game in which the two had different colours.
    pub(crate) fn latest_difference(&self, other: &Self) -> Option<Colour> {
        let mut games = self.colours.iter().rev().zip(other.colours.iter().rev());
        games.find(|(own, other)| own != other).map(|(&own, _)| own)
    }
}

fn sign(colour: Colour) -> isize {
    match colour {
        Colour::White => 1,
        Colour::Black => -1,
    }
}

/// The colour drawn before round 1: as recorded, or else as the first colours given out show it.
pub fn initial_colour(tournament: &Tournament) -> Option<Colour> {
    let first_colour = |player: &Player| player.rounds.iter().position(|e| e.colour().is_some());
    tournament.initial_colour.or_else(|| {
        let round = tournament.players.iter().filter_map(first_colour).min()? + 1;
        let has_entered = |p: &&Player| p.before(round + 1).iter().copied().any(Entry::was_paired);
        let mut entered = tournament.players.iter().filter(has_entered).enumerate();
        entered.find_map(|(place, player)| {
            player.entry(round).colour().map(|colour| if place % 2 == 0 { colour } else { !colour })
        })
    })
}
