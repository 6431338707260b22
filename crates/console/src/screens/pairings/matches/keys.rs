//! What the keys do to a match.

use flagfall_commands::{FieldKind, FieldName, VerbName};
use flagfall_model::{Fixture, convert};
use flagfall_proto::v1::{self, RecordMatches, teams_action};

use super::{focused, focused_place, rows};
use crate::app::{App, Asking, RowKey, Task};
use crate::overlays::LineUpEditor;
use crate::screens::Screen;
use crate::widgets::team_match;

/// Moves the cursor down to the next board that has a game, if there is one.
pub(crate) fn go_to_next_game(app: &mut App) {
    let (rows, here) = (rows(app), app.cursor().key);
    let mut below = rows.iter().skip_while(|row| row.key() != here).skip(1);
    if let Some(game) = below.find_map(|row| row.game()).map(|game| game.id) {
        app.point_at(game);
    }
}

/// Shows a match of the section in view.
pub(crate) fn show_match(app: &mut App, round: u32, number: u32) {
    app.show(Screen::Pairings);
    app.round = Some(round).filter(|_| app.shown_round().is_some_and(|it| it.number != round));
    let key = RowKey::Match(number).into();
    app.screens.pairings.missing_only &= app.list_keys().contains(&key);
    app.point_at(key);
}

pub(crate) fn edit_line_ups(app: &mut App) {
    if let Some(editor) = focused(app).and_then(|(round, of)| LineUpEditor::new(app, round, of)) {
        app.open(editor);
    }
}

/// Opens the form that forfeits the match, with its two teams to choose from.
pub(crate) fn forfeit(app: &mut App) {
    let Some((_, of)) = focused(app) else { return };
    let [first, second] = of.teams.map(|team| app.records.team_name(team));
    let choices = ["", first, second, "both", "nobody"].map(String::from);
    let mut form = app.form(VerbName::ForfeitMatch);
    if let Some(absent) = form.fields.iter_mut().find(|it| it.is(FieldName::Absent)) {
        (absent.kind, absent.optional) = (FieldKind::Choice(choices.into()), false);
        absent.help = "Who stayed away; nobody takes a forfeit back".into();
    }
    app.edit_form(form);
}

/// Opens the form for a result that has no key, which is from the same side as the keys.
pub(crate) fn enter_other_result(app: &mut App) {
    let Some((_, Some(board))) = focused_place(app) else { return };
    let mut form = app.form(VerbName::MatchResult).with(FieldName::FromBoard, board);
    form.about = convert::text_or_empty(
        app.focused_game().and_then(|it| team_match::legend(&app.records, it)),
    );
    app.edit_form(form);
}

/// Postpones the match, or brings a postponed one to its tables.
pub(crate) fn switch_postponed(app: &mut App) {
    let Some((_, of)) = focused(app) else { return };
    app.open_form(if of.is_postponed() { VerbName::PlayMatch } else { VerbName::PostponeMatch });
}

/// Records that the two teams sat the other way round.
pub(crate) fn reverse(app: &mut App) {
    let Some((round, of)) = focused(app) else { return };
    let reversed = Fixture { teams: [of.teams[1], of.teams[0]], date: of.date };
    let matches = vec![v1::Fixture::from(&reversed)];
    let record = RecordMatches { section: round.section.0, round: round.number, matches, bye: 0 };
    let action = teams_action::Action::RecordMatches(record).into();
    app.ask(app.job(Task::Action(action)), Asking::default());
}
