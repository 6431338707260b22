//! Results and check-ins typed while the hall is out of reach. They wait in the console, where they
//! can still be replaced or taken back.

#[cfg(test)]
mod tests;
mod unsent;

pub(crate) use unsent::{
    Unsent, drop_left_over, fail_as_changed, is_as_meant, send_left_over, take_left_over, unsent,
    with_colours_reversed,
};

use crate::app::{App, Job, Remark, Task};
use crate::screens::{Screen, pairings};

fn take_kept_back(app: &mut App) -> Vec<Job> {
    let first = app.unanswered.len() - std::mem::take(&mut app.kept_back);
    app.unanswered.drain(first..).collect()
}

pub(crate) fn send_kept_back(app: &mut App) {
    for job in take_kept_back(app) {
        if is_as_meant(app, &job) {
            app.send(job);
        } else if let Some((obstacle, job)) = with_colours_reversed(app, &job) {
            app.set_aside(obstacle, job);
        } else {
            fail_as_changed(app, &job.words());
        }
    }
}

/// Drops the offline entries that `new` replaces, and returns whether there were any.
pub(crate) fn make_way_for(app: &mut App, new: &Job) -> bool {
    if app.lost.is_none() {
        return false;
    }
    let is_replaced = |old: &Job| old.has_subject_of(new);
    let (mut replaced, kept): (Vec<_>, Vec<_>) =
        take_kept_back(app).into_iter().partition(is_replaced);
    kept.into_iter().for_each(|job| app.send(job));
    app.remarks.retain(|remark| match remark {
        Remark::Stopped(_, old) if is_replaced(old) => {
            replaced.push(Job::clone(old));
            false
        }
        _ => true,
    });
    let told = replaced.last().map(|it| format!("Replaced before it was sent: {}", it.words()));
    app.notice = told.unwrap_or_default();
    !replaced.is_empty()
}

/// Takes back the latest change that waits for the hall, and returns whether there was one.
pub(crate) fn undo_kept_back(app: &mut App) -> bool {
    let latest = (app.kept_back > 0).then(|| app.unanswered.pop_back());
    let Some(job) = latest.flatten() else { return false };
    app.kept_back -= 1;
    app.notice = format!("Taken back before it was sent: {}", job.words());
    match job.task {
        Task::Result { game, .. } | Task::SecondEntry { game, .. }
            if app.shows(Screen::Pairings) =>
        {
            pairings::show_game(app, game)
        }
        Task::Result { game, .. } if app.shows(Screen::Hall) => app.point_at(game),
        _ => {}
    }
    true
}
