//! What comes up while a club night's attendance is taken: a newcomer, or an absence.

use flagfall_commands::{FieldName, VerbName};
use flagfall_model::PlayerId;
use flagfall_proto::v1::{AbsenceKind, SetAbsence, club_action};

use crate::app::{App, Task};
use crate::overlays::{Attendance, Choice, Prompt};

const NEWCOMER: &str = "A newcomer";

fn back_to_the_list(app: &mut App) {
    app.open(Attendance::default());
}

pub(crate) fn enter_newcomer(app: &mut App, typed: &str) {
    let named = |app: &mut App, name: String| match name.is_empty() {
        true => back_to_the_list(app),
        false => ask_for_rating(app, name, ""),
    };
    let question = "What is their name? Like Rookery, Ada.";
    app.open(Prompt::text(NEWCOMER, question, typed, named).back_to(back_to_the_list));
}

fn ask_for_rating(app: &mut App, name: String, fault: &str) {
    let question = format!("{fault}What is {name} rated? Leave it empty for unrated.");
    let rated = |app: &mut App, rating: String| {
        let form = app.form(VerbName::Enter).with(FieldName::Name, &name);
        let form = form.with(FieldName::Rating, rating);
        if let Err(fault) = form.parse() {
            return ask_for_rating(app, name, &format!("! {fault}\n"));
        }
        app.send(app.job(Task::Form(form)));
        back_to_the_list(app);
    };
    app.open(Prompt::text(NEWCOMER, question, "", rated).back_to(back_to_the_list));
}

/// Asks why the player under the cursor misses an evening.
pub(crate) fn ask_for_absence(app: &mut App) {
    if let Some(player) = app.focused_player().map(|player| player.id) {
        ask_why_absent(app, player, |_| {});
    }
}

/// `then` follows an answer for the next round, or none.
pub(crate) fn ask_why_absent(
    app: &mut App,
    player: PlayerId,
    then: impl Fn(&mut App) + Copy + 'static,
) {
    let Some(section) = app.shown_section() else { return };
    let round = app.records.rounds_published(section.id) + 1;
    let rules = section.settings.keizer.as_ref();
    let choice = |words: &str, kind: AbsenceKind, share: Option<String>| {
        let set = SetAbsence { players: vec![player.0], rounds: vec![round], kind: kind.into() };
        let job = app.job(Task::Action(club_action::Action::SetAbsence(set).into()));
        let worth = share.map(|it| format!("Scores {it} of their own value")).unwrap_or_default();
        Choice::new(words, worth, move |app| {
            app.send(job);
            then(app);
        })
    };
    let number = section.start_list.iter().position(|&id| id == player).map_or(0, |it| it + 1);
    let choices = [
        choice("With notice", AbsenceKind::Notice, rules.map(|it| it.notice.to_string())),
        choice("On duty for the club", AbsenceKind::Duty, rules.map(|it| it.duty.to_string())),
        choice("No notice", AbsenceKind::Unspecified, rules.map(|it| it.absent.to_string())),
        Choice::new("Other rounds…", "Past or to come", move |app| {
            app.edit_form(app.form(VerbName::Absence).with(FieldName::Player, number));
            app.pass(FieldName::Player);
        }),
    ];
    let title = format!("{} misses round {round}", app.records.distinct_name(player));
    app.open(Prompt::choose(title, "", choices).back_to(then));
}
