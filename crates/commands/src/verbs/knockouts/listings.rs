//! A knockout's bracket and rounds as reports.

use flagfall_model::knockout::{BracketMatch, MatchState};
use flagfall_model::{Game, Match, PlayerId, Round};
use flagfall_pairing::knockout::Seat;
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::{Answer, CommandError, Desk, Report, Tree};

pub(super) fn bracket(desk: &Desk, from_round: usize) -> Outcome {
    let (records, section) = (&desk.records, desk.section()?);
    super::need_knockout(section)?;
    let bracket = records.bracket(section).filter(|it| !it.rounds.is_empty()).ok_or_else(|| {
        CommandError::NotNow(format!("{} needs two players for a bracket", section.name()))
    })?;
    let last = bracket.rounds.len();
    if from_round > last {
        return Err(CommandError::input(format!("there is no round {from_round}: it has {last}")));
    }
    let name = |seat: Seat<PlayerId>| match seat {
        Seat::Player(id) => Cell::text(records.name(id)),
        Seat::Empty | Seat::Open => Cell::Empty,
    };
    let columns = "round,name,board,first_seed,first,second_seed,second,score,winner";
    let mut table = Table::new(columns.split(','));
    let mut push = |round: usize, called: String, of: &BracketMatch| {
        let seats = of.sides.into_iter().flat_map(|seat| {
            [Cell::optional_number(seat.player().and_then(|id| bracket.seed_of(id))), name(seat)]
        });
        let score = match of.score.as_ref().zip(of.sides[0].player()) {
            Some((score, first)) => Cell::code(score.in_words(first)),
            None if of.sides.contains(&Seat::Empty) => Cell::code("bye"),
            None => Cell::Empty,
        };
        let place = [Cell::number(round), Cell::code(called), Cell::optional_number(of.board)];
        table.push(place.into_iter().chain(seats).chain([score, name(of.winner)]));
    };
    for (matches, round) in bracket.rounds.iter().zip(1..).skip(from_round - 1) {
        matches.iter().for_each(|of| push(round, bracket.round_name(round as u32), of));
    }
    bracket.third_place.iter().for_each(|of| push(last, "Third place".into(), of));

    let drawing = Tree::new(records, &bracket, from_round, usize::MAX).lines();
    let caution = (records.rounds_published(section.id) == 0)
        .then(|| "It follows the entries until round 1 is published.".to_owned());
    let report = Report::table(format!("The bracket of {}", section.name()), table);
    Ok(Answer::Drawing(report.with_notes(caution), drawing))
}

/// Which of each match's games a listing has.
#[derive(Clone, Copy)]
pub(crate) enum Games {
    InTurn,
    Numbered(u32),
    All,
}

/// A published round, with each game's match from the side of that game's White.
pub(crate) fn round(desk: &Desk, round: &Round, which: Games) -> Table {
    let records = &desk.records;
    let columns =
        "board,table,white_start,white,result,black_start,black,game,control,match,winner";
    let mut table = Table::new(columns.split(','));
    let start_list = records.sections.get(round.section).map_or(&[][..], |it| &it.start_list);
    let seat = |id: PlayerId| {
        let number = start_list.iter().position(|&it| it == id).map(|index| index + 1);
        [Cell::optional_number(number), Cell::text(records.name(id))]
    };
    let is_listed = |of: &Match, game: &Game| match which {
        Games::InTurn => records.game_in_turn(of).is_some_and(|it| it.id == game.id),
        Games::Numbered(number) => game.leg == Some(number),
        Games::All => true,
    };
    for of in round.matches() {
        let Some(score) = records.knockout_score(round, of) else { continue };
        for game in records.games_in(of).filter(|game| is_listed(of, game)) {
            let winner = match score.state {
                MatchState::Won(winner) => Cell::text(records.name(winner)),
                MatchState::BothOut => Cell::code("nobody"),
                MatchState::InPlay | MatchState::AwaitsBids => Cell::Empty,
            };
            let stages = Some(score.in_words(game.white)).filter(|it| !it.is_empty());
            let in_the_match = [
                Cell::optional_number(game.leg),
                game.stage_in_words().map_or(Cell::Empty, Cell::code),
                stages.map_or(Cell::Empty, Cell::code),
                winner,
            ];
            let place = [Cell::number(game.board), Cell::optional_number(game.table)];
            let result = crate::verbs::rounds::result_cell(game);
            let row = place.into_iter().chain(seat(game.white)).chain([result]);
            table.push(row.chain(seat(game.black)).chain(in_the_match));
        }
    }
    table
}
