//! Ruling on the alert in focus, on whichever screen.

use flagfall_commands::VerbName;
use flagfall_proto::v1::{GameResult, Incident, Penalty, Ruling, SituationKind};
use flagfall_rules::{Order, Sanction};

use crate::app::{App, Asking};

/// A ruling cannot be undone, so one that decides its game or reaches beyond it shows its effect first.
pub(crate) fn accept(app: &mut App) {
    let Some(alert) = app.focused_alert() else { return };
    let is_grave = is_appeal(alert) || alert.proposed.as_ref().is_some_and(is_grave);
    let job = app.verb_job(VerbName::Accept);
    if is_grave { app.ask(job, Asking::default()) } else { app.send(job) }
}

/// Opens the form of `overrule`. It repeats the alert's rulings, because its box hides them.
pub(crate) fn overrule(app: &mut App) {
    let Some(alert) = app.focused_alert() else { return };
    let mut form = app.form(VerbName::Overrule);
    let listed =
        alert.alternatives.iter().zip(1..).map(|(it, n)| format!("\n{n}. {}", it.sentence));
    form.about = app.theme.halves(alert.summary.clone() + &listed.collect::<String>());
    app.edit_form(form);
}

fn is_appeal(alert: &Incident) -> bool {
    alert.situation.as_ref().is_some_and(|it| it.kind() == SituationKind::Appeal)
}

fn is_grave(ruling: &Ruling) -> bool {
    let is_mild = |it: &Penalty| {
        matches!(
            it.sanction.parse(),
            Ok(Sanction::Warning | Sanction::TimeToOpponent | Sanction::TimeOff)
        )
    };
    ruling.result() != GameResult::Unspecified
        || !ruling.penalties.iter().all(is_mild)
        || ruling.orders.iter().any(|order| matches!(order.parse(), Ok(Order::NewGame)))
}
