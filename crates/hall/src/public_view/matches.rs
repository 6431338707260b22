//! A round's matches between teams. Who plays comes from a match's boards, never from what a captain
//! has handed in.

use flagfall_event::crosstable::teams::TeamCrosstable;
use flagfall_event::state::State;
use flagfall_model::{BoardView, GameId, Round, Team, TeamId, TeamMatch, convert};
use flagfall_pairing::Colour;
use flagfall_proto::v1::{
    PublicBoard, PublicMatch, PublicMatchSide, PublicRound, PublicTeamBye, Side,
};

use super::names;

/// Without what their games decide, so that a result does not change the outline.
pub(super) fn as_paired(state: &State, round: &Round) -> Vec<PublicMatch> {
    let side = |team: TeamId| PublicMatchSide {
        team: team.0,
        name: state.records.team_name(team).to_owned(),
        ..Default::default()
    };
    let public = |of: &TeamMatch| PublicMatch {
        number: of.number,
        sides: of.teams.map(side).into(),
        boards: state.records.boards_of(round, of).iter().map(|it| board(state, it)).collect(),
        first_table: of.first_table.unwrap_or(0),
        postponed: of.is_postponed(),
        date: convert::text_or_empty(of.date),
    };
    round.team_matches().iter().map(public).collect()
}

fn board(state: &State, board: &BoardView) -> PublicBoard {
    let [first, second] = board.players.map(|seat| names::player(state, seat?));
    let by_empty_seat = board.as_played().filter(|_| board.game.is_none());
    PublicBoard {
        number: board.number,
        first,
        second,
        colour: if board.colour == Colour::White { Side::White } else { Side::Black }.into(),
        game: GameId::or_zero(board.game.map(|game| game.id)),
        result: convert::result(board.scored.or(by_empty_seat)).into(),
        as_played: convert::result(by_empty_seat).into(),
    }
}

/// The teams that have no match, without their points.
pub(super) fn byes(state: &State, round: &Round) -> Vec<PublicTeamBye> {
    let Some(section) = state.records.sections.get(round.section) else { return Vec::new() };
    let mut playing: Vec<_> = round.team_matches().iter().flat_map(|of| of.teams).collect();
    playing.sort_unstable();
    let bye = |team: &Team| PublicTeamBye {
        team: team.id.0,
        name: team.name().to_owned(),
        left_over: round.team_bye() == Some(team.id),
        requested: convert::bye_kind(team.byes.get(&round.number).copied()).into(),
        points: None,
    };
    let teams = state.records.teams_of(section);
    teams.filter(|team| playing.binary_search(&team.id).is_err()).map(bye).collect()
}

/// Adds the results and the points that `state` has.
pub(super) fn add_scores(state: &State, public: &mut PublicRound) -> Option<()> {
    let (records, section) = (&state.records, state.section(public.section).ok()?);
    let round = records.round(section.id, public.number)?;
    let crosstable = TeamCrosstable::new(state, section, round.number)?;
    let entries = crosstable.tournament.entries(round.number as usize);
    let points = |team: u32| {
        let entry = *entries.get(crosstable.index(TeamId(team))?.0)?;
        Some(convert::written_team_points(crosstable.tournament.points(entry)))
    };
    for (shown, of) in public.matches.iter_mut().zip(round.team_matches()) {
        for (shown, board) in shown.boards.iter_mut().zip(records.boards_of(round, of)) {
            shown.set_result(convert::result(board.result()));
            shown.set_as_played(convert::result(board.as_played()));
        }
        let is_complete = records.is_match_complete(round, of);
        for (side, score) in shown.sides.iter_mut().zip(records.match_score(round, of)) {
            side.game_points = score.hundredths();
            side.match_points = points(side.team).filter(|_| is_complete).map(|it| it.match_points);
        }
    }
    public.team_byes.iter_mut().for_each(|bye| bye.points = points(bye.team));
    Some(())
}

/// Under a delay, how an arbiter scores a board comes out with its game's result and no sooner.
/// `state` has only the results that are public.
pub(super) fn hold_back_scoring(state: &mut State) {
    let records = state.records.clone();
    for round in records.rounds.iter() {
        let is_held = |board: &BoardView| {
            board.scored.is_some() && board.game.is_some_and(|game| !game.is_finished())
        };
        for (place, of) in round.team_matches().iter().enumerate() {
            let is_scored = of.boards.iter().any(|board| board.scored.is_some());
            if !is_scored || state.delay_ms(round.section) == 0 {
                continue;
            }
            let Some(play) = state.records.rounds.get_mut(round.id).and_then(Round::play_mut)
            else {
                continue;
            };
            let boards = play.teams.matches[place].boards.iter_mut();
            let held = boards.zip(records.boards_of(round, of)).filter(|(_, view)| is_held(view));
            held.for_each(|(board, _)| board.scored = None);
        }
    }
}
