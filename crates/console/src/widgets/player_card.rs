//! A player's details and games, beside a list on a wide screen.

use flagfall_commands::words;
use flagfall_proto::v1::{GameResult, Player};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::game_state::titled_name;
use super::text::{fit, paragraph, put_lines};
use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};

const NARROWEST_SCREEN: u16 = 150;
const WIDTH: u16 = 54;
/// Of a game's line, all but the opponent's name.
const BESIDE_THE_NAME: usize = 23;

/// The room for a list, and for cards if the screen is wide enough.
pub(crate) fn split(area: Rect) -> [Rect; 2] {
    let width = if area.width >= NARROWEST_SCREEN { WIDTH } else { 0 };
    Layout::horizontal([Fill(1), Length(width)]).areas(area)
}

pub(crate) fn draw(app: &App, players: &[u32], frame: &mut Frame, area: Rect) {
    let area = area.inner(Margin::new(2, 0));
    if !area.is_empty() {
        let players = players.iter().filter_map(|&id| app.records.players.get(id));
        put_lines(frame, area, players.flat_map(|player| card(app, player, area.width)));
    }
}

fn card(app: &App, player: &Player, width: u16) -> Vec<Line<'static>> {
    let (records, details) = (&app.records, player.details());
    let numbered = |what, number: u64| (number != 0).then(|| format!("{what}{number}"));
    let facts = [
        numbered("", details.rating.into()).or(Some("unrated".into())),
        Some(details.federation.clone()),
        numbered("FIDE id ", details.fide_id),
        Some(details.club.clone()),
        numbered("always at table ", details.fixed_table.into()),
        Some(words::absences(player)),
        Some(words::conduct(records, player.id)),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().filter(|it| !it.is_empty()).collect();
    let mut lines = vec![Line::styled(titled_name(app, player.id), STRONG)];
    lines.extend(paragraph(&facts.join(" · "), FAINT, width));
    for round in records.published_rounds(player.section) {
        let lead = Span::styled(format!("R{:<3}", round.number), FAINT);
        if round.bye == player.id {
            lines.push(Line::from(vec![lead.clone(), Span::raw("bye")]));
        }
        for game in records.games_of(round).filter(|game| game.has_player(player.id)) {
            let (colour, opponent, result) = match game.white == player.id {
                true => ("W ", game.black, game.result()),
                false => ("B ", game.white, game.result().mirrored()),
            };
            let own = app.theme.halves(own_part(result));
            let rating = records.players.get(opponent).map_or(0, |it| it.details().rating);
            let room = usize::from(width).saturating_sub(BESIDE_THE_NAME).max(12);
            lines.push(Line::from(vec![
                lead.clone(),
                Span::raw(colour),
                Span::styled(fit(&titled_name(app, opponent), room), PLAIN),
                Span::styled(
                    format!(" {:>4}  ", numbered("", rating.into()).unwrap_or_default()),
                    FAINT,
                ),
                Span::styled(own, STRONG),
            ]));
        }
    }
    lines.push(Line::default());
    lines
}

/// What White got.
fn own_part(result: GameResult) -> &'static str {
    match result {
        GameResult::Unspecified => "",
        GameResult::WhiteWins => "1",
        GameResult::Draw | GameResult::HalfZero => "1/2",
        GameResult::BlackWins | GameResult::ZeroHalf | GameResult::ZeroZero => "0",
        GameResult::WhiteWinsByForfeit => "+ (forfeit)",
        GameResult::BlackWinsByForfeit | GameResult::DoubleForfeit => "- (forfeit)",
    }
}
