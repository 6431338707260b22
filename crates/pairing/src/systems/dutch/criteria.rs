//! The quality criteria, as costs on the edges of a matching of everyone still unpaired.

use super::Edge;
use super::bracket::{Bracket, Place};
use crate::colours::Strength;
use crate::explain::Criterion;
use crate::systems::allocation::allocate;
use crate::systems::field::{Entrant, Float};
use crate::{Colour, Score};

/// One count to be kept low. A criterion that compares scores, highest first, takes one digit for
/// each score. `ago` is 0 for last round's float marks and 1 for those of the round before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Digit {
    /// C6.
    Floaters,
    /// C7.
    FloatersOn(Score),
    /// C8: the next bracket's C6.
    NextFloaters,
    /// C8: the next bracket's C7.
    NextFloatersOn(Score),
    /// C9.
    ByeUnplayedGames,
    /// C10.
    WideDifferences,
    /// C11.
    ThirdColours,
    /// C12.
    DeniedPreferences,
    /// C13.
    DeniedStrongPreferences,
    /// C14 and C16.
    DownAgain { ago: usize },
    /// C15 and C17.
    UpAgain { ago: usize },
    /// C18 and C20. Floating on is a wider difference than any pairing here.
    DownAgainOn { ago: usize, score: Score },
    /// C19 and C21.
    UpAgainTo { ago: usize, score: Score },
}

impl Digit {
    pub(super) fn criterion(self) -> Criterion {
        match self {
            Self::Floaters => Criterion::MostPairs,
            Self::FloatersOn(_) => Criterion::FloaterScores,
            Self::NextFloaters | Self::NextFloatersOn(_) => Criterion::NextBracket,
            Self::ByeUnplayedGames => Criterion::ByeUnplayedGames,
            Self::WideDifferences => Criterion::TopscorerColourDifference,
            Self::ThirdColours => Criterion::TopscorerThirdColour,
            Self::DeniedPreferences => Criterion::Preferences,
            Self::DeniedStrongPreferences => Criterion::StrongPreferences,
            Self::DownAgain { ago: 0 } => Criterion::DownAsLastRound,
            Self::DownAgain { .. } => Criterion::DownAsTwoRoundsAgo,
            Self::UpAgain { ago: 0 } => Criterion::UpAsLastRound,
            Self::UpAgain { .. } => Criterion::UpAsTwoRoundsAgo,
            Self::DownAgainOn { ago: 0, .. } => Criterion::DownGapLastRound,
            Self::DownAgainOn { .. } => Criterion::DownGapTwoRoundsAgo,
            Self::UpAgainTo { ago: 0, .. } => Criterion::UpGapLastRound,
            Self::UpAgainTo { .. } => Criterion::UpGapTwoRoundsAgo,
        }
    }
}

impl Bracket<'_> {
    /// Each score that has moved down, from the highest.
    fn scores_above(&self) -> impl Iterator<Item = Score> {
        let score = |&vertex: &usize| self.field.entrants[vertex].score;
        self.moved_down
            .chunk_by(move |a, b| score(a) == score(b))
            .map(move |level| score(&level[0]))
    }

    /// The digits of C6 to C8, highest priority first.
    pub(crate) fn floater_digits(&self) -> Vec<Digit> {
        let mut digits = vec![Digit::Floaters];
        digits.extend(self.scores_above().map(Digit::FloatersOn));
        digits.push(Digit::NextFloaters);
        digits.extend(self.scores_above().chain([self.score()]).map(Digit::NextFloatersOn));
        digits
    }

    /// The digits of C6 to C21, highest priority first, for a bracket that leaves `floaters` over.
    pub(super) fn dutch_digits(&self, floaters: usize) -> Vec<Digit> {
        let mut digits = self.floater_digits();
        if floaters == 1 && self.holds_bye() {
            digits.push(Digit::ByeUnplayedGames);
        }
        if self.players().any(|vertex| self.field.entrants[vertex].topscorer) {
            digits.extend([Digit::WideDifferences, Digit::ThirdColours]);
        }
        digits.extend([Digit::DeniedPreferences, Digit::DeniedStrongPreferences]);
        for ago in [0, 1] {
            digits.extend([Digit::DownAgain { ago }, Digit::UpAgain { ago }]);
        }
        for ago in [0, 1] {
            digits.extend(self.scores_above().map(|score| Digit::DownAgainOn { ago, score }));
            digits.extend(self.scores_above().map(|score| Digit::UpAgainTo { ago, score }));
        }
        digits
    }

    /// All that [`Self::cost`] reads of a vertex for `digit`: two vertices of one class can stand in
    /// for each other.
    pub(crate) fn class(&self, digit: Digit, vertex: usize) -> (Place, isize) {
        let place = self.place(vertex);
        if !place.is_inside() {
            let is_bye = digit == Digit::ByeUnplayedGames && self.field.bye() == Some(vertex);
            return (place, is_bye.into());
        }
        let entrant = &self.field.entrants[vertex];
        let marked = |ago: usize, float| entrant.floats[ago] == Some(float);
        let wish = |least| entrant.preference.filter(|wish| wish.strength >= least);
        let number = |colour: Option<Colour>| colour.map_or(0, |colour| colour as isize + 1);
        let detail = match digit {
            Digit::Floaters | Digit::NextFloaters => 0,
            Digit::FloatersOn(on) | Digit::NextFloatersOn(on) => (entrant.score == on).into(),
            Digit::ByeUnplayedGames => entrant.colours.colours().len() as isize,
            // Older games can change who is denied, but only between two whom it harms alike.
            Digit::WideDifferences | Digit::ThirdColours => {
                let latest = entrant.colours.colours().iter().rev().take(2);
                let latest = latest.fold(0, |code, &colour| 3 * code + number(Some(colour)));
                (9 * entrant.colours.difference() + latest) * 2 + isize::from(entrant.topscorer)
            }
            Digit::DeniedPreferences => number(wish(Strength::Mild).map(|wish| wish.colour)),
            Digit::DeniedStrongPreferences => {
                number(wish(Strength::Strong).map(|wish| wish.colour))
            }
            Digit::DownAgain { ago } => marked(ago, Float::Down).into(),
            Digit::DownAgainOn { ago, score } => {
                (entrant.score == score && marked(ago, Float::Down)).into()
            }
            Digit::UpAgainTo { score, .. } if place == Place::MovedDown => {
                (entrant.score == score).into()
            }
            Digit::UpAgain { ago } | Digit::UpAgainTo { ago, .. } => marked(ago, Float::Up).into(),
        };
        (place, detail)
    }

    /// What an edge adds to `digit`.
    pub(crate) fn cost(&self, digit: Digit, (a, b): Edge) -> usize {
        let places = (self.place(a), self.place(b));
        if places.0 == Place::Lower {
            return 0;
        }
        let higher = &self.field.entrants[a];
        let floats = places.0.is_inside() && !places.1.is_inside();
        let opponent = places.1.is_inside().then(|| &self.field.entrants[b]);
        let went_down = |ago: usize| higher.floats[ago] == Some(Float::Down);
        let goes_up_again = |ago: usize| {
            places.0 == Place::MovedDown
                && opponent.is_some_and(|lower| lower.floats[ago] == Some(Float::Up))
        };
        usize::from(match digit {
            Digit::Floaters => floats,
            Digit::FloatersOn(score) => floats && higher.score == score,
            Digit::NextFloaters => places.1 == Place::Lower,
            Digit::NextFloatersOn(score) => places.1 == Place::Lower && higher.score == score,
            Digit::ByeUnplayedGames if self.field.bye() == Some(b) => {
                return self.field.round - 1 - higher.colours.colours().len();
            }
            Digit::ByeUnplayedGames => false,
            Digit::WideDifferences => {
                return breaches(higher, opponent, |one, colour| one.colours.unbalanced_by(colour));
            }
            Digit::ThirdColours => {
                return breaches(higher, opponent, |one, c| one.colours.repeated() == Some(c));
            }
            Digit::DeniedPreferences => clash(higher, opponent, Strength::Mild),
            Digit::DeniedStrongPreferences => clash(higher, opponent, Strength::Strong),
            Digit::DownAgain { ago } => floats && places.0 == Place::Resident && went_down(ago),
            Digit::UpAgain { ago } => goes_up_again(ago),
            Digit::DownAgainOn { ago, score } => floats && higher.score == score && went_down(ago),
            Digit::UpAgainTo { ago, score } => higher.score == score && goes_up_again(ago),
        })
    }
}

/// Whether both want one colour, each at least as much as `strength`.
fn clash(higher: &Entrant, lower: Option<&Entrant>, strength: Strength) -> bool {
    let wishes = higher.preference.zip(lower.and_then(|lower| lower.preference));
    wishes.is_some_and(|(a, b)| a.colour == b.colour && a.strength.min(b.strength) >= strength)
}

/// How many players of a pair with a topscorer get a colour that is a `breach` for them.
fn breaches(
    higher: &Entrant,
    lower: Option<&Entrant>,
    breach: impl Fn(&Entrant, Colour) -> bool,
) -> usize {
    lower.filter(|lower| higher.topscorer || lower.topscorer).map_or(0, |lower| {
        let (colour, _) = allocate(higher, lower);
        usize::from(breach(higher, colour)) + usize::from(breach(lower, !colour))
    })
}
