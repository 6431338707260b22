//! Why a Dubov round is paired as it is.
//!
//! The criteria are applied one by one to everyone still unpaired. The one that decides whether a
//! player floats up is the first after which no set in contention treats them otherwise.

use flagfall_text::plural;

use super::bracket::{Bracket, Digit};
use super::upfloaters::Sets;
use super::{Dubov, Paired, field_of};
use crate::explain::{
    self, Answer, BracketExplanation, Criterion, MOST_PASSED_OVER, RoundExplanation, Verdict,
    why_not,
};
use crate::systems::Edge;
use crate::systems::bye_first::EvenField;
use crate::words::{names, who};
use crate::{PairingError, Tournament};

pub(crate) fn round(
    tournament: &Tournament,
    round: usize,
) -> Result<RoundExplanation, PairingError> {
    let dubov = Dubov::new(EvenField::new(field_of(tournament, round)?)?)?;
    let (mut brackets, mut choices) = (Vec::new(), Vec::new());
    if let Some(taker) = dubov.even.bye {
        let field = field_of(tournament, round)?;
        let bye = explain::bye::explain(&field, taker, "has the last pairing number");
        brackets.push(bye.ok_or(PairingError::Internal)?);
    }
    for paired in dubov.pair_brackets()? {
        brackets.push(paired.explanation().ok_or(PairingError::Internal)?);
        choices
            .extend(paired.edges().enumerate().map(|(place, edge)| (edge, paired.choice(place))));
    }
    Ok(RoundExplanation::after_the_bye(&dubov.even, brackets, choices))
}

/// What forcing `edge` would do. The brackets above stay as they are for as long as they leave that
/// pair possible.
pub(crate) fn force(even: EvenField, edge: Edge) -> Result<(Answer, String), PairingError> {
    let dubov = Dubov::new(even)?;
    let brackets = dubov.pair_brackets()?;
    if brackets.iter().flat_map(Paired::edges).any(|made| made == edge) {
        return Ok(why_not::they_meet());
    }
    let forced = dubov.even.graph.with_only(edge);
    let still_possible = brackets.iter().take_while(|Paired { bracket, .. }| {
        let unpaired = [&bracket.residents[..], &bracket.lower].concat();
        unpaired.contains(&edge.0) && forced.part(&unpaired, 0..0, 0).has_perfect_matching()
    });
    let Some(paired) = still_possible.last() else {
        return Ok(why_not::breaks(Criterion::Completion));
    };
    let (bracket, score) = (&paired.bracket, paired.bracket.score());
    let worse = first_worse(bracket, &Bracket { graph: &forced, ..bracket.clone() });
    Ok(match worse.ok_or(PairingError::Internal)? {
        Some((digit, counts)) => {
            let is_head_count = matches!(digit, Digit::Upfloaters | Digit::DeniedPreferences);
            why_not::loses(criterion(digit), score, is_head_count.then_some(counts))
        }
        None => {
            let pairs: Vec<_> = paired.edges().collect();
            why_not::comes_later(&dubov.even.field, score, &pairs, edge, FIRST_TRIED)
        }
    })
}

const FIRST_TRIED: &str = "the lowest ARO against the first pairing number";

/// The first digit on which `forced` does worse, with the count as it is and as it would be.
fn first_worse(bracket: &Bracket, forced: &Bracket) -> Option<Option<(Digit, [usize; 2])>> {
    let (mut free, mut forced) = (Sets::of_everyone(bracket)?, Sets::of_everyone(forced)?);
    for digit in bracket.digits(&bracket.lower) {
        let counts = [free.minimise(digit)?, forced.minimise(digit)?];
        if counts[0] != counts[1] {
            return Some(Some((digit, counts)));
        }
    }
    Some(None)
}

fn criterion(digit: Digit) -> Criterion {
    match digit {
        Digit::Upfloaters => Criterion::DubovFewestUpfloaters,
        Digit::UpfloatersOn(_) => Criterion::DubovUpfloaterScores,
        Digit::DeniedPreferences => Criterion::DubovPreferences,
        Digit::MaximumUpfloaters => Criterion::DubovMaximumUpfloaters,
        Digit::EarlierUpfloats => Criterion::DubovEarlierUpfloats,
        Digit::UpAgain => Criterion::DubovUpAsLastRound,
    }
}

impl Paired<'_> {
    fn who(&self, vertex: usize) -> String {
        who(self.bracket.dubov.even.field.tournament, self.bracket.entrant(vertex).player)
    }

    fn explanation(&self) -> Option<BracketExplanation> {
        let (bracket, field) = (&self.bracket, &self.bracket.dubov.even.field);
        let moved_up = field.players(self.upfloaters.iter().copied());
        let joined = match &moved_up[..] {
            [] => String::new(),
            players => format!(", joined from below by {}", names(field.tournament, players)),
        };
        let (residents, made) = (bracket.residents.len(), self.seating.pairs.len());
        let mut floaters = self.verdicts()?;
        Some(BracketExplanation {
            score: bracket.score(),
            moved_down: Vec::new(),
            moved_up,
            residents: field.players(bracket.residents.iter().copied()),
            pairs: self.edges().map(|edge| field.board(edge)).collect(),
            passed_over: floaters.split_off(self.upfloaters.len()),
            floaters,
            summary: format!(
                "On {} points: {}{joined}; {}.",
                bracket.score(),
                plural!(residents, "1 player", "{residents} players"),
                plural!(made, "1 pair", "{made} pairs"),
            ),
        })
    }

    /// The verdicts on the upfloaters, and then on the first few who rank above one of them.
    fn verdicts(&self) -> Option<Vec<Verdict>> {
        let bracket = &self.bracket;
        let Some(&last) = self.upfloaters.last() else { return Some(Vec::new()) };
        let above = bracket.left_below(&self.upfloaters).take_while(|&vertex| vertex < last);
        let asked: Vec<_> =
            self.upfloaters.iter().copied().chain(above.take(MOST_PASSED_OVER)).collect();
        let mut answers = vec![None; asked.len()];
        let mut sets = Sets::of_everyone(bracket)?;
        for digit in [None].into_iter().chain(bracket.digits(&bracket.lower).into_iter().map(Some))
        {
            if let Some(digit) = digit {
                sets.minimise(digit)?;
            }
            for (&vertex, answer) in asked.iter().zip(&mut answers) {
                if answer.is_none() && !sets.allows(vertex, !self.upfloaters.contains(&vertex))? {
                    *answer = Some(digit.map_or(Criterion::Completion, criterion));
                }
            }
        }
        let verdict = |(&vertex, answer): (&usize, Option<_>)| {
            self.verdict(vertex, answer.unwrap_or(Criterion::Order))
        };
        Some(asked.iter().zip(answers).map(verdict).collect())
    }

    fn verdict(&self, vertex: usize, criterion: Criterion) -> Verdict {
        let (bracket, floats) = (&self.bracket, self.upfloaters.contains(&vertex));
        let residents = || bracket.residents.iter().copied();
        let obstacle = |resident| why_not::obstacle(&bracket.dubov.even.field, (resident, vertex));
        let is_shut_out = !residents().any(|resident| bracket.graph.has_edge(resident, vertex));
        let shut_out_by =
            is_shut_out.then(|| residents().filter_map(obstacle).map(|it| it.0).max());
        let (criterion, cause) = match (shut_out_by.flatten(), criterion) {
            (Some(rule), _) => {
                (rule, "has met, or may not meet, every possible opponent here".to_owned())
            }
            (None, Criterion::Order) if floats => {
                (criterion, "ranks first of those who would do as well".to_owned())
            }
            (None, _) => (criterion, format!("otherwise {}", criterion.harm())),
        };
        let fate = if floats { "floats up" } else { "ranks higher but does not float up" };
        let sentence = format!("{} {fate}: {cause} ({criterion}).", self.who(vertex));
        Verdict { player: bracket.entrant(vertex).player, criterion, sentence }
    }

    /// How the pair at `place` in G1's order came about.
    fn choice(&self, place: usize) -> String {
        let (first, second) = self.seating.pairs[place];
        let shifted = [first, second].into_iter().filter(|it| self.seating.shifted.contains(it));
        let shift = |vertex| {
            format!("{} changes sides so that the two sides can be paired. ", self.who(vertex))
        };
        let shifts: String = shifted.map(shift).collect();
        let mut everyone = self.seating.pairs.iter().flat_map(|&(a, b)| [a, b]);
        let (number, size) = (place + 1, self.seating.pairs.len());
        let standing = match everyone.any(|vertex| self.bracket.entrant(vertex).has_played()) {
            true => format!(
                "has an average rating of opponents (ARO) of {}, is number {number} of {size} from the \
                 lowest on the side that seeks White",
                self.bracket.dubov.records[first].aro
            ),
            false => format!("is number {number} of {size} in the top half"),
        };
        format!(
            "{shifts}{} {standing}, and takes the first pairing number that is still possible on the \
             other side: {}.",
            self.who(first),
            self.who(second)
        )
    }
}
