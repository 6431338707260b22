//! What a captain is shown: the team's next line-up and its latest match, and no other team's line-up.

use flagfall_model::{BoardView, Player, PlayerId, Records, Round, Team, TeamMatch, convert};
use flagfall_pairing::Colour;
use flagfall_proto::v1::{MatchSheet, Named, NextLineUp, OwnBoard, OwnMatch, Side};
use flagfall_rules::Award;

pub(crate) fn match_sheet(records: &Records, team: &Team) -> MatchSheet {
    let squad =
        team.squad.iter().filter_map(|&id| records.players.get(id)).filter(|it| !it.withdrawn);
    let matches = || {
        records
            .published_rounds(team.section)
            .filter_map(|round| Some((round, round.match_of_team(team.id)?)))
    };
    let seated = || matches().filter(|(_, of)| of.has_line_ups());
    // A postponed match that is being played comes before a later one that is over.
    let latest = seated()
        .rfind(|(round, of)| !records.is_match_complete(round, of))
        .or(seated().next_back());
    MatchSheet {
        revision: records.revision,
        team: Some(Named {
            id: team.id.0,
            name: team.name().to_owned(),
            detail: records.section_name(team.section).to_owned(),
        }),
        squad: squad.map(named).collect(),
        next: next_line_up(records, team, matches().find(|(_, of)| of.awaits_line_ups())),
        latest: latest
            .map(|(round, of)| own_match(records, round, of, usize::from(of.teams[1] == team.id))),
    }
}

fn named(player: &Player) -> Named {
    let detail = player.details.rating.map(|rating| rating.to_string()).unwrap_or_default();
    Named { id: player.id.0, name: player.name().to_owned(), detail }
}

/// The colour of `side`, 0 or 1, on a board where the first-named team has `first`.
fn colour_of(side: usize, first: Colour) -> Side {
    if (first == Colour::White) == (side == 0) { Side::White } else { Side::Black }
}

fn next_line_up(
    records: &Records,
    team: &Team,
    paired: Option<(&Round, &TeamMatch)>,
) -> Option<NextLineUp> {
    let section = records.sections.get(team.section)?;
    let unpaired = (records.rounds_published(section.id) + 1..=section.planned_rounds())
        .find(|&it| team.is_expected_in(it));
    let round = paired.map(|(round, _)| round.number).or(unpaired)?;
    let mut next = NextLineUp {
        round,
        players: records.line_up_of(team, round).into_iter().map(PlayerId::or_zero).collect(),
        handed_in: records.has_handed_in(team, round),
        ..Default::default()
    };
    if let Some((published, of)) = paired {
        let side = of.side_of(team.id)?;
        next.opponent = records.team_name(of.teams[1 - side]).to_owned();
        next.due_at_ms = published.line_ups_due_at_ms().unwrap_or(0);
        next.sides =
            section.board_colours(round).into_iter().map(|it| colour_of(side, it).into()).collect();
    }
    Some(next)
}

fn own_match(records: &Records, round: &Round, of: &TeamMatch, side: usize) -> OwnMatch {
    let own_side = |result: Option<Award>| {
        convert::result(result.map(|it| if side == 0 { it } else { it.mirrored() }))
    };
    let board = |board: &BoardView| {
        let colour = colour_of(side, board.colour);
        let reported = board
            .game
            .and_then(|game| records.reports_of(game)[usize::from(colour == Side::Black)]);
        OwnBoard {
            player: board.players[side].and_then(|id| records.players.get(id)).map(named),
            opponent: board.players[1 - side]
                .map(|id| records.name(id).to_owned())
                .unwrap_or_default(),
            side: colour.into(),
            game: board.game.map_or(0, |game| game.id.0),
            result: own_side(board.result()).into(),
            reported: own_side(reported.map(|it| board.turned(it))).into(),
        }
    };
    let score = records.match_score(round, of);
    OwnMatch {
        round: round.number,
        opponent: records.team_name(of.teams[1 - side]).to_owned(),
        boards: records.boards_of(round, of).iter().map(board).collect(),
        own_points: score[side].hundredths(),
        other_points: score[1 - side].hundredths(),
    }
}
