//! The line that always says what comes next.

use flagfall_commands::VerbName;
use flagfall_model::regulations::Page;
use flagfall_model::{Round, Section, Step};
use flagfall_text::{plural, short_clock};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::place;
use crate::app::{App, Target};
use crate::keymap::Act;
use crate::screens::{Screen, tech};
use crate::theme::{PLAIN, STRONG};

/// A start further off than this is not counted down to.
const LONGEST_COUNTDOWN_MS: u32 = 3 * 3_600_000;

pub(super) fn draw(app: &App, frame: &mut Frame, mut area: Rect) {
    let step = app.shown_section().map(|section| (section, app.records.next_step(section)));
    let (state, action) = in_words(app, step);
    let line = Line::from(vec![
        Span::raw(format!(" {state} ")),
        Span::styled("n", app.theme.accent()),
        Span::styled(format!(" {action}"), STRONG),
    ]);
    place(app, frame, &mut area, line, Some(Target::Act(Act::NextStep)));
    for (key, text, act) in
        step.map(|(section, step)| asides(app, section, step)).unwrap_or_default()
    {
        let style = if key.is_empty() { PLAIN } else { app.theme.attention() };
        let line = vec![
            Span::raw(" · "),
            Span::styled(key, app.theme.accent()),
            Span::styled(text, style),
        ];
        place(app, frame, &mut area, line.into(), act.map(Target::Act));
    }
}

fn in_words(app: &App, step: Option<(&Section, Step)>) -> (String, String) {
    let records = &app.records;
    let next = |action: &str| ("Next:".to_owned(), action.to_owned());
    match step {
        _ if app.remarks.iter().any(|it| it.is_stopped()) => next("settle the stopped result"),
        None => next("set up the event"),
        Some((_, step @ (Step::EnterPlayers | Step::EnterTeams)))
            if app.shows(Screen::Regulations)
                && Page::ALL.last() != Some(&app.screens.regulations) =>
        {
            ("Look through each page with →. Then:".into(), step.to_string())
        }
        Some((section, Step::Pair(round))) if records.awaits_attendance(section) => {
            next(&format!("take attendance for round {round}"))
        }
        Some((_, Step::Finished)) => ("Finished.".into(), "prizes, reports and files".into()),
        Some((section, step @ Step::EnterResults(_))) => {
            let games = records.unfinished_games(section.id);
            let action = match games.filter_map(|game| records.clear_proposal(game)).count() {
                0 => "go to the first".to_owned(),
                clear => plural!(
                    clear,
                    "confirm the 1 clear result",
                    "confirm the {clear} clear results"
                )
                .to_string(),
            };
            (format!("{step}."), action)
        }
        Some((section, Step::Publish(round))) if section.settings.takes_attendance => {
            next(&format!("publish and start round {round}"))
        }
        Some((_, step)) => next(&step.to_string()),
    }
}

/// What bears on the step, the most important first: a key, its words and what a click does.
fn asides(app: &App, section: &Section, step: Step) -> Vec<(&'static str, String, Option<Act>)> {
    let (records, mut asides) = (&app.records, Vec::new());
    if let Some(round) = records.published_rounds(section.id).next_back()
        && let differing @ 1.. =
            records.games_of(round).filter(|game| records.result_differs(game)).count()
    {
        asides.push((
            "m ",
            format!("differences: {differing}"),
            Some(Act::Form(VerbName::Differences)),
        ));
    }
    if let no_shows @ 1.. = records.no_shows_to_drop(section).len() {
        asides.push((
            "D ",
            plural!(no_shows, "drop 1 no-show", "drop {no_shows} no-shows").to_string(),
            Some(Act::DropNoShows),
        ));
    }
    if let late @ 1.. = app.screens.pairings.latecomers.start_numbers.len() {
        asides.push((
            "A ",
            plural!(late, "seat 1 unpaired player", "seat {late} unpaired players").to_string(),
            Some(Act::PairLate),
        ));
    }

    if records.awaits_lots(section) {
        asides.push(("# ", "first draw the lots".into(), Some(Act::Form(VerbName::DrawLots))));
    } else if section.settings.takes_attendance {
        if step.is_pairing() && !records.awaits_attendance(section) {
            asides.push((
                "I ",
                format!("{} present", records.present(section)),
                Some(Act::Attendance),
            ));
        }
    } else if step == Step::Pair(1) && records.uses_check_in(section) {
        let absent =
            records.players_of(section).filter(|it| !it.checked_in && !it.withdrawn).count();
        let warning = format!("{absent} not checked in, and left out");
        asides.extend((absent > 0).then_some(("", warning, None)));
    }
    if matches!(step, Step::Publish(_) | Step::Start(_))
        && let unready @ 1.. = tech::unready_boards(app)
    {
        let warning =
            plural!(unready, "1 e-board not ready", "{unready} e-boards not ready").to_string();
        asides.push(("T ", warning, Some(Act::Show(Screen::Tech))));
    }
    if let Step::LineUps(round, _) = step
        && let Some(due_ms) = records.round(section.id, round).and_then(Round::line_ups_due_at_ms)
        && let Ok(left_ms @ ..LONGEST_COUNTDOWN_MS) = u32::try_from(due_ms - app.now_ms)
    {
        asides.push(("", format!("due in {}", short_clock(left_ms)), None));
    }
    if let (Step::EnterResults(_), Some(left_ms)) =
        (step, records.until_default_time(section, app.now_ms))
    {
        asides.push(("", format!("default time in {}", short_clock(left_ms)), None));
    } else if let Some((round, at_ms)) = records.next_start(section)
        && let Ok(left_ms @ ..LONGEST_COUNTDOWN_MS) = u32::try_from(at_ms - app.now_ms)
    {
        asides.push(("", format!("round {round} starts in {}", short_clock(left_ms)), None));
    }
    for other in records.sections.iter().filter(|other| other.id != section.id) {
        let text = format!("{}: {}", other.name(), records.next_step(other));
        asides.push(("", text, Some(Act::ShowSection(other.id))));
    }
    asides
}
