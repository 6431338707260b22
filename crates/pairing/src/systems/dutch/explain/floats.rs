//! Why a bracket left these players over and not others.
//!
//! The criteria are applied one by one to everyone still unpaired. The one that decides a player's
//! fate is the first after which no pairing in contention treats them otherwise.

use crate::explain::{Criterion, Verdict, why_not};
use crate::matching::Graph;
use crate::systems::dutch::bracket::{Bracket, Place};
use crate::systems::dutch::fast::{Reach, Window};
use crate::systems::dutch::{Digit, Edge};
use crate::words::{bye_bar, who};

struct Question {
    vertex: usize,
    floats: bool,
    answer: Option<Criterion>,
}

/// The verdicts on the floaters, and on at most `most_passed_over` who rank below them.
pub(super) fn explain(
    bracket: &Bracket,
    pairs: &[Edge],
    legal: &Graph,
    most_passed_over: usize,
) -> Option<(Vec<Verdict>, Vec<Verdict>)> {
    let floaters = bracket.floaters(pairs);
    let Some(&last) = floaters.last() else { return Some(Default::default()) };
    let below = bracket.residents.clone().rev().take_while(|&vertex| vertex > last);
    let ask = |vertex| {
        let floats = vertex <= last;
        Question { vertex, floats, answer: absolute_answer(bracket, legal, vertex, floats) }
    };
    let asked = floaters.iter().copied().chain(below.take(most_passed_over));
    let mut questions: Vec<_> = asked.map(ask).collect();

    let any_bye = Bracket { graph: legal, ..bracket.clone() };
    let mut window = Window::new(&any_bye, Reach::Everyone)?;
    settle(bracket, &mut window, &mut questions, Criterion::Completion)?;
    let mut window = Window::new(bracket, Reach::Everyone)?;
    settle(bracket, &mut window, &mut questions, Criterion::ByeScore)?;
    for digit in bracket.digits(floaters.len()) {
        if questions.iter().any(|question| question.answer.is_none()) {
            window.minimise(digit)?;
            settle(bracket, &mut window, &mut questions, bracket.procedure.criterion(digit))?;
        }
    }
    let mut verdicts: Vec<_> = questions.iter().map(|asked| verdict(bracket, asked)).collect();
    let passed_over = verdicts.split_off(floaters.len());
    Some((verdicts, passed_over))
}

fn absolute_answer(
    bracket: &Bracket,
    legal: &Graph,
    vertex: usize,
    floats: bool,
) -> Option<Criterion> {
    if !floats {
        let is_barred = bracket.next.is_empty() && !bracket.field.may_take_bye(legal, vertex);
        return is_barred.then_some(Criterion::ByeEligibility);
    }
    let moved_down = |vertex| bracket.place(vertex) == Place::MovedDown;
    let others =
        || bracket.players().filter(|&o| o != vertex && !(moved_down(o) && moved_down(vertex)));
    if others().any(|other| legal.has_edge(vertex, other)) {
        return None;
    }
    let obstacles = others().filter_map(|other| why_not::obstacle(bracket.field, (vertex, other)));
    Some(
        obstacles
            .map(|(criterion, _)| criterion)
            .max()
            .unwrap_or(bracket.procedure.criterion(Digit::Floaters)),
    )
}

/// Puts `criterion` down for those whom the window no longer treats in any other way.
fn settle(
    bracket: &Bracket,
    window: &mut Window,
    questions: &mut [Question],
    criterion: Criterion,
) -> Option<()> {
    for question in questions.iter_mut().filter(|question| question.answer.is_none()) {
        let otherwise = |partner| bracket.place(partner).is_inside() == question.floats;
        if !window.allows(question.vertex, otherwise)? {
            question.answer = Some(criterion);
        }
    }
    Some(())
}

fn verdict(bracket: &Bracket, question: &Question) -> Verdict {
    let field = bracket.field;
    let player = field.entrants[question.vertex].player;
    let mut criterion = question.answer.unwrap_or(Criterion::Order);
    let (who, is_last) = (who(field.tournament, player), bracket.next.is_empty());
    let fate = match (question.floats, is_last) {
        (true, true) => "gets the bye",
        (true, false) => "floats down",
        (false, true) => "ranks lower but does not get the bye",
        (false, false) => "ranks lower but does not float down",
    };
    let is_alone = bracket.players().count() == 1;
    let cause = match criterion {
        _ if is_alone => {
            criterion = if is_last { Criterion::ByeScore } else { criterion };
            "nobody else is in the bracket".to_owned()
        }
        Criterion::Forbidden => "is kept apart from every possible opponent here".to_owned(),
        Criterion::Rematch => "has met, or may not meet, every possible opponent here".to_owned(),
        Criterion::AbsoluteColours => {
            "every opponent still possible here must have the same colour".to_owned()
        }
        Criterion::ByeEligibility => bye_bar(field.tournament, player, field.round).unwrap_or_default(),
        Criterion::Order if question.floats => {
            "others would do as well, and the first pairing in the rules' order leaves this player over"
                .to_owned()
        }
        _ => format!("otherwise {}", criterion.harm()),
    };
    Verdict { player, criterion, sentence: format!("{who} {fate}: {cause} ({criterion}).") }
}
