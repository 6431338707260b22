//! Teams, squads, matches and their boards, as tables and in words.

use flagfall_model::{
    BoardView, Fixture, Game, Records, Round, Section, Team, TeamId, TeamMatch, convert, notation,
};
use flagfall_pairing::{Bye, Colour, Score};
use flagfall_proto::v1::TeamDetails;
use flagfall_text::{Cell, Table, points_text};

use super::{entries, line_ups};
use crate::answer::Outcome;
use crate::verbs::entries as players;
use crate::verbs::rounds::pairing_report;
use crate::{BoardNumber, Desk, MeanRatings, Report, words};

pub(super) fn teams(desk: &Desk) -> Outcome<Report> {
    let records = &desk.records;
    if !desk.sections().any(Section::has_teams) {
        desk.team_section()?;
    }
    let details = entries::present(&TeamDetails::default()).into_iter().map(|(name, _)| name);
    let mut table = Table::new(
        ["section", "start"].into_iter().chain(details).chain(["players", "rating", "absent"]),
    );
    let mut notes = Vec::new();
    for section in desk.sections().filter(|section| section.has_teams()) {
        let ratings = MeanRatings::of(records, section);
        for (team, number) in records.teams_of(section).zip(1..) {
            let details =
                entries::present(&team.details).into_iter().map(|(_, value)| text_or_empty(&value));
            table.push(
                [Cell::text(section.name()), Cell::number(number)]
                    .into_iter()
                    .chain(details)
                    .chain([
                        Cell::number(team.squad.len()),
                        Cell::optional_number(ratings.get(team.id)),
                        Cell::code(words::absences_of(&team.byes, team.withdrawn)),
                    ]),
            );
            notes.extend(team.adjustments.iter().map(|(round, points)| {
                let [matches, games] = [points.matches, points.games].map(points_in_words);
                format!("{}, round {round}: adjusted by {matches} match points and {games} game points.", team.name())
            }));
        }
        let free = records.players_of(section).filter(|it| records.team_of(it.id).is_none());
        let free: Vec<_> = free.map(|player| player.name()).collect();
        if !free.is_empty() {
            notes.push(format!("In no team of {}: {}.", section.name(), free.join("; ")));
        }
    }
    Ok(Report::table("Teams", table).with_notes(notes))
}

fn text_or_empty(text: &str) -> Cell {
    if text.is_empty() { Cell::Empty } else { Cell::text(text) }
}

fn points_in_words(points: Score) -> String {
    points_text(points.hundredths())
}

pub(super) fn squad(desk: &Desk, team: &Team) -> Report {
    let mut table = Table::new(["place"].into_iter().chain(players::headers()).chain(["absent"]));
    for (player, place) in team.squad.iter().filter_map(|&id| desk.records.players.get(id)).zip(1..)
    {
        let details = players::cells(&(&player.details).into());
        table.push(
            [Cell::number(place)]
                .into_iter()
                .chain(details)
                .chain([Cell::code(words::absences(player))]),
        );
    }
    Report::table(team.name(), table)
}

/// What `status` adds for a team section.
pub(crate) fn status(records: &Records, section: &Section) -> Vec<String> {
    let name = section.name();
    let count =
        section.has_teams().then(|| format!("teams in {name}: {}", section.team_list.teams.len()));
    let postponed =
        records.matches_without_line_ups(section.id).filter(|(_, of)| of.is_postponed());
    let postponed = postponed.map(|(round, of)| {
        let day = of.date.map(|day| format!(" to {day}")).unwrap_or_default();
        format!(
            "no result yet: {name} round {} {}, postponed{day}",
            round.number,
            match_name(records, of)
        )
    });
    count.into_iter().chain(postponed).collect()
}

/// A round's matches, whether it is a draft or published.
pub(crate) fn matches(records: &Records, section: &Section, round: &Round) -> Report {
    let columns =
        "match,table,first_start,first,first_score,second_score,second_start,second,state,date";
    let mut table = Table::new(columns.split(','));
    let side = |id: TeamId| {
        [Cell::optional_number(section.team_list.number_of(id)), Cell::text(records.team_name(id))]
    };
    let mut push = |number: u32, Fixture { teams, date }, of: Option<&TeamMatch>| {
        let score = of.filter(|of| of.has_line_ups()).map(|of| records.match_score(round, of));
        let place = [Cell::number(number), Cell::optional_number(of.and_then(|of| of.first_table))];
        let score = [0, 1].map(|side| Cell::optional_number(score.map(|score| score[side])));
        let state = of.map_or(Cell::Empty, |of| Cell::code(state(records, round, of)));
        let end = [state, date.map_or(Cell::Empty, Cell::code)];
        table.push([place, side(teams[0]), score, side(teams[1]), end].concat());
    };
    for (&fixture, number) in round.draft().iter().flat_map(|draft| &draft.teams.matches).zip(1..) {
        push(number, fixture, None);
    }
    for of in round.team_matches() {
        push(of.number, Fixture { teams: of.teams, date: of.date }, Some(of));
    }
    if let Some(bye) = round.team_bye() {
        let word = if section.traits().left_over == Bye::Zero { "free" } else { "bye" };
        let none = || [Cell::Empty, Cell::Empty];
        table.push([none(), side(bye), none(), none(), [Cell::code(word), Cell::Empty]].concat());
    }
    pairing_report(records, section, round, table).with_notes(line_ups::secrecy(records, round))
}

fn state(records: &Records, round: &Round, of: &TeamMatch) -> String {
    let boards = records.boards_of(round, of);
    match boards.iter().filter(|board| board.result().is_none()).count() {
        _ if of.is_postponed() => "postponed".into(),
        _ if !of.has_line_ups() => "awaits line-ups".into(),
        0 if boards
            .iter()
            .all(|board| board.as_played().is_some_and(|it| !convert::result(it).is_played())) =>
        {
            "forfeited".into()
        }
        0 => "finished".into(),
        open => format!("{open} to come"),
    }
}

/// The boards of some of a round's matches, with results from the first-named team's side.
pub(super) fn boards(records: &Records, round: &Round, matches: &[TeamMatch]) -> Report {
    let columns = "board,table,first_team,first,colour,result,second,second_team,as_played";
    let mut table = Table::new(columns.split(','));
    for of in matches {
        for board in records.boards_of(round, of) {
            let [first, second] =
                board.players.map(|id| id.map_or(Cell::Empty, |id| Cell::text(records.name(id))));
            table.push([
                BoardNumber::OfMatch(of.number, board.number).cell(),
                Cell::optional_number(board.game.and_then(|game| game.table)),
                Cell::text(records.team_name(of.teams[0])),
                first,
                Cell::code(if board.colour == Colour::White { "white" } else { "black" }),
                board.result().map_or(Cell::Empty, Cell::code),
                second,
                Cell::text(records.team_name(of.teams[1])),
                board.scored.and(board.as_played()).map_or(Cell::Empty, Cell::code),
            ]);
        }
    }
    let scores = matches.iter().map(|of| score_line(records, round, of));
    Report::table(format!("Boards of round {}", round.number), table)
        .with_notes(scores)
        .with_notes(["Colours and results are those of the team that is named first.".to_owned()])
}

/// `match 3 (Ash - Elm)`.
pub(crate) fn match_name(records: &Records, of: &TeamMatch) -> String {
    let [first, second] = of.teams.map(|id| records.team_name(id));
    format!("match {} ({first} - {second})", of.number)
}

/// `Match 3: Ash 2½-1½ Elm, finished.`
pub(crate) fn score_line(records: &Records, round: &Round, of: &TeamMatch) -> String {
    let [first, second] = of.teams.map(|id| records.team_name(id));
    let score = match of.has_line_ups() {
        true => records.match_score(round, of).map(points_in_words).join("-"),
        false => "-".into(),
    };
    format!("Match {}: {first} {score} {second}, {}.", of.number, state(records, round, of))
}

/// `3.2  Tempo, Cem (Ash, Black)  1-0  Gambit, Bo (Elm, White)`.
fn board_line(records: &Records, of: &TeamMatch, board: &BoardView) -> String {
    let [first, second] = seats(records, of, board);
    let played = board.scored.and(board.as_played()).map(|played| format!("; played as {played}"));
    format!(
        "{}.{}  {first}  {}  {second}{}",
        of.number,
        board.number,
        notation(board.result()),
        played.unwrap_or_default()
    )
}

/// A board's game with White first, as its result is typed.
pub(super) fn line_from_white(records: &Records, of: &TeamMatch, board: &BoardView) -> String {
    let [mut white, mut black] = seats(records, of, board);
    if board.colour == Colour::Black {
        std::mem::swap(&mut white, &mut black);
    }
    let result = notation(board.game.and_then(Game::result));
    format!("{}.{}  {white}  {result}  {black}", of.number, board.number)
}

fn seats(records: &Records, of: &TeamMatch, board: &BoardView) -> [String; 2] {
    let colours =
        if board.colour == Colour::White { ["White", "Black"] } else { ["Black", "White"] };
    [0, 1].map(|side| {
        let name = board.players[side].map_or("nobody", |id| records.name(id));
        format!("{name} ({}, {})", records.team_name(of.teams[side]), colours[side])
    })
}

/// A line for each board. The hall's own note gives the score.
pub(super) fn match_sheet(records: &Records, round: &Round, of: &TeamMatch) -> Vec<String> {
    records.boards_of(round, of).iter().map(|board| board_line(records, of, board)).collect()
}
