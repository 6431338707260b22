//! The lines under a round: its warnings, who sits out, and what is still to come.

use flagfall_commands::words;
use flagfall_model::{Records, Round, convert};
use ratatui::text::{Line, Span};

use super::{ByNumber, by_number, game_for_result, is_missing, numbered_game};
use crate::app::App;
use crate::theme::{REVERSED, STRONG};
use crate::widgets::team_match;
use crate::widgets::text::{fit, paragraph};

const WARNING_LINES: usize = 4;

pub(super) fn footer(app: &App, round: &Round, width: u16) -> Vec<Line<'static>> {
    let records = &app.records;
    let warnings = round.draft().into_iter().flat_map(|draft| &draft.warnings);
    let mut lines: Vec<_> =
        warnings.flat_map(|it| paragraph(&format!("! {it}"), app.theme.alarm(), width)).collect();
    if lines.len() > WARNING_LINES {
        lines.truncate(WARNING_LINES - 1);
        let more = "! More warnings: press m and type \"pairings\".";
        lines.push(Line::styled(more, app.theme.alarm()));
    }
    let to_tell = round
        .play()
        .into_iter()
        .flat_map(|play| &play.to_tell)
        .map(|&id| records.name(id).to_owned());
    let is_keizer = app.shown_section().is_some_and(|it| it.settings.keizer.is_some());
    for (label, items) in [
        (
            if is_keizer { "Not playing" } else { "Bye" },
            if is_keizer { not_playing(records, round) } else { byes(records, round) },
        ),
        ("Tell of the change", to_tell.filter(|_| !records.has_begun(round)).collect()),
        ("Still open", still_open(records, round)),
    ] {
        if !items.is_empty() {
            lines.push(Line::raw(fit(&format!("{label}: {}", items.join("; ")), width.into())));
        }
    }
    lines.extend(line_ups(app, round, width));
    lines.extend(missing(app, round, width));
    lines.extend(super::knockout::state_of_the_match(app, round, width));
    let game = if by_number(app).is_some() { numbered_game(app) } else { game_for_result(app) };
    if app.shows_teams() && round.game_ids().next().is_some() {
        let legend = game.and_then(|game| team_match::legend(records, game));
        let legend =
            legend.unwrap_or_else(|| "Results are from the first-named team's side".into());
        lines.push(Line::styled(fit(&legend, width.into()), app.theme.accent()));
    }
    lines.extend(by_number(app).map(|entry| prompt(app, entry)));
    lines
}

fn byes(records: &Records, round: &Round) -> Vec<String> {
    let allocated = round
        .bye()
        .map(|id| records.distinct_name(id))
        .or(round.team_bye().map(|id| records.team_name(id).to_owned()));
    let players = records
        .players
        .iter()
        .filter(|it| it.section == round.section && it.byes.contains_key(&round.number));
    let players = players.map(|it| (it.section, records.distinct_name(it.id), &it.byes));
    let teams = records
        .teams
        .iter()
        .filter(|it| !it.withdrawn)
        .map(|it| (it.section, it.name().to_owned(), &it.byes));
    let requested = players.chain(teams).filter(|&(section, ..)| section == round.section);
    let requested = requested.filter_map(|(_, name, byes)| {
        Some(format!("{name} ({})", convert::bye_kind(*byes.get(&round.number)?)))
    });
    allocated.into_iter().chain(requested).collect()
}

/// In Keizer, those whose evening earns a share of their own value.
fn not_playing(records: &Records, round: &Round) -> Vec<String> {
    let left_over = round.bye().map(|id| format!("{} (left over)", records.distinct_name(id)));
    let players = records.players.iter().filter(|it| it.section == round.section);
    let absent = players.filter_map(|it| {
        Some(format!(
            "{} ({})",
            records.distinct_name(it.id),
            words::absence(it.absence(round.number)?)
        ))
    });
    left_over.into_iter().chain(absent).collect()
}

/// The games and matches of earlier rounds that have no result.
fn still_open(records: &Records, round: &Round) -> Vec<String> {
    let matches =
        records.matches_without_line_ups(round.section).filter(|(it, _)| it.number < round.number);
    let matches =
        matches.map(|(earlier, of)| format!("round {} match {}", earlier.number, of.number));
    let games = records.unfinished_games(round.section).filter(|it| it.round < round.number);
    let games =
        games.map(|game| format!("round {} board {}", game.round, records.board_name(game)));
    matches.chain(games).collect()
}

fn line_ups(app: &App, round: &Round, width: u16) -> Option<Line<'static>> {
    let awaited = 2 * round.team_matches().iter().filter(|of| of.awaits_line_ups()).count();
    let handed_in = awaited.saturating_sub(app.records.line_ups_missing(round).count());
    let until = match round.line_ups_due_at_ms() {
        Some(due_ms) => words::date_and_time(due_ms),
        None => "you publish them; there is no deadline".into(),
    };
    let text = format!("Line-ups: {handed_in} of {awaited} are in ✓, secret until {until}");
    (awaited > 0).then(|| Line::styled(fit(&text, width.into()), STRONG))
}

fn missing(app: &App, round: &Round, width: u16) -> Option<Line<'static>> {
    let missing =
        round.matches().iter().filter(|of| app.records.games_in(of).any(|it| is_missing(app, it)));
    let missing: Vec<_> = missing.map(|of| of.board).collect();
    let boards = match app.shown_section()?.settings.teams.as_ref() {
        Some(teams) => by_match(&missing, teams.boards().max(1)),
        None => words::number_runs(&missing),
    };
    let label = format!("No result ({}): ", missing.len());
    let room = usize::from(width).saturating_sub(label.len());
    (!missing.is_empty())
        .then(|| Line::from(Span::styled(label, STRONG)) + Span::raw(fit(&boards, room)))
}

/// Running numbers as `1.2 1.4 2.1-4`.
fn by_match(running: &[u32], boards: u32) -> String {
    let match_of = |running: &u32| (running - 1) / boards + 1;
    let matches = running.chunk_by(|a, b| match_of(a) == match_of(b)).map(|of| {
        let places: Vec<_> = of.iter().map(|running| (running - 1) % boards + 1).collect();
        let number = match_of(&of[0]);
        format!("{number}.{}", words::number_runs(&places).replace(' ', &format!(" {number}.")))
    });
    matches.collect::<Vec<_>>().join(" ")
}

fn prompt(app: &App, ByNumber { typed, chosen, .. }: &ByNumber) -> Line<'static> {
    let whole_match = || app.shown_round()?.team_match(typed.trim_end_matches('.').parse().ok()?);
    let names = match (numbered_game(app), whole_match()) {
        (Some(game), _) => team_match::players(&app.records, game),
        (_, Some(of)) => team_match::versus(&app.records, of.teams),
        _ if !typed.is_empty() => "there is no such board".into(),
        _ if app.shows_teams() => {
            "type 3.2 and its result, or 3, Enter and a key for each board".into()
        }
        _ => "type its number, and then the result's key".into(),
    };
    Line::from(vec![
        Span::styled("Board ", app.theme.accent()),
        Span::styled(format!(" {typed:<4}"), if *chosen { STRONG } else { REVERSED }),
        Span::raw(format!(" {names}")),
    ])
}
