//! What is typed while the hall is out of reach. It waits here, where it can still be changed.

use super::{App, Job, Remark, Screen, Task};

impl App {
    fn take_kept_back(&mut self) -> Vec<Job> {
        let first = self.unanswered.len() - std::mem::take(&mut self.kept_back);
        self.unanswered.drain(first..).collect()
    }

    pub(super) fn send_kept_back(&mut self) {
        for job in self.take_kept_back() {
            if self.is_as_meant(&job) {
                self.send(job);
            } else if let Some((obstacle, job)) = self.with_colours_reversed(&job) {
                self.set_aside(obstacle, job);
            } else {
                self.fail_as_changed(&job.words());
            }
        }
    }

    /// Drops what was typed for the same game and has not left this console. Whether there was any.
    pub(super) fn make_way_for(&mut self, new: &Job) -> bool {
        if self.lost.is_none() {
            return false;
        }
        let is_replaced = |old: &Job| old.has_subject_of(new);
        let (mut replaced, kept): (Vec<_>, Vec<_>) =
            self.take_kept_back().into_iter().partition(is_replaced);
        kept.into_iter().for_each(|job| self.send(job));
        self.remarks.retain(|remark| match remark {
            Remark::Stopped(_, old) if is_replaced(old) => {
                replaced.push(Job::clone(old));
                false
            }
            _ => true,
        });
        let told = replaced.last().map(|it| format!("Replaced before it was sent: {}", it.words()));
        self.notice = told.unwrap_or_default();
        !replaced.is_empty()
    }

    /// Takes back the latest change that waits for the hall. Whether there was one.
    pub(super) fn undo_kept_back(&mut self) -> bool {
        let latest = (self.kept_back > 0).then(|| self.unanswered.pop_back());
        let Some(job) = latest.flatten() else { return false };
        self.kept_back -= 1;
        self.notice = format!("Taken back before it was sent: {}", job.words());
        match job.task {
            Task::Result { game, .. } | Task::SecondEntry { game, .. }
                if self.shows(Screen::Pairings) =>
            {
                self.show_in_pairings(game)
            }
            Task::Result { game, .. } if self.shows(Screen::Hall) => self.point_at(game),
            _ => {}
        }
        true
    }
}
