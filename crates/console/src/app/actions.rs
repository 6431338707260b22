//! Carries out an [`Act`], or hands it to the screen that it belongs to.

use crate::overlays::Attendance;
use flagfall_commands::{FieldName, VerbName};
use flagfall_proto::v1::ConfirmResults;
use flagfall_proto::v1::command::Action;

use super::{App, Effect, Remark, Task};
use crate::dialogues;
use crate::keymap::Act;
use crate::overlays::{Finder, Menu, MenuKind, Overlay, Pager, Question};
use crate::screens::regulations;
use crate::screens::{Screen, alerts, entries, game, hall, log, pairings, requests, standings};
use crate::{offline, steps};

impl App {
    pub(crate) fn act(&mut self, act: Act) {
        let is_at_once = matches!(
            act,
            Act::Result(_) | Act::Confirm | Act::Accept | Act::Answer(_) | Act::Pause | Act::Run(_)
        );
        if is_at_once && self.has_just_slipped() {
            return self.fail("The list moved as you pressed the key, so nothing was done".into());
        }
        if act.builds_on_the_records() && self.puts_off(act) {
            return;
        }
        match act {
            Act::Show(screen) => self.show(screen),
            Act::ShowSection(section) => self.show_section(section),
            Act::CycleScreens(by) => self.show(cycled(&Screen::in_use(self), self.screen, by)),
            Act::CycleSections(by) => {
                let sections: Vec<_> = self.records.sections.iter().map(|it| it.id).collect();
                if let Some(shown) = self.section {
                    self.show_section(cycled(&sections, shown, by));
                }
            }
            Act::Move(motion) => self.go(motion),
            Act::OpenGame => game::open(self),
            Act::Back => self.go_back(),
            Act::Result(result) => pairings::enter_result_here(self, result),
            Act::ResultOf(game, result) => pairings::enter_result(self, game, result),
            Act::Confirm => pairings::confirm_here(self),
            Act::ConfirmAll => {
                let action = Action::ConfirmResults(ConfirmResults { section: 0 });
                self.send(self.job(Task::Action(action)));
            }
            Act::ByNumber => pairings::switch_by_number(self),
            Act::SecondEntry => pairings::switch_second_entry(self),
            Act::MissingOnly => self.screens.pairings.missing_only ^= true,
            Act::Accept => alerts::accept(self),
            Act::Answer(yes) => requests::answer(self, yes),
            Act::GrantAllAlike => requests::grant_all_alike(self),
            Act::InvitePhone => {
                self.edit_form(self.form(VerbName::Invite).switched(FieldName::Phone, true))
            }
            Act::Overrule => dialogues::rulings::decide(self),
            Act::Regulations(page) => regulations::show(self, page),
            Act::ChangeRegulation => regulations::change(self),
            Act::AddSectionLike(other) => dialogues::sections::add_like(self, other),
            Act::Pause => game::switch_pause(self),
            Act::PauseHall => hall::pause_all(self),
            Act::NextStep => steps::take_next(self),
            Act::DropNoShows => entries::drop_no_shows(self),
            Act::AddSection(preset) => dialogues::sections::add(self, preset),
            Act::Force => pairings::force(self),
            Act::PairLate => pairings::pair_late(self),
            Act::CheckIn => entries::switch_check_in(self),
            Act::Undo => self.undo(),
            Act::Form(verb) => self.open_form(verb),
            Act::PlayerForm(verb) => {
                self.open_form(verb);
                self.pass(FieldName::Player);
            }
            Act::TeamForm(verb) => {
                self.open_form(verb);
                self.pass(FieldName::Team);
            }
            Act::Withdraw => entries::withdraw(self),
            Act::Shift(by) => entries::teams::shift(self, by),
            Act::AddToSquad => entries::teams::add_player(self),
            Act::WithdrawTeam => entries::teams::withdraw(self),
            Act::OtherOfMatch => pairings::matches::enter_other_result(self),
            Act::LineUps => pairings::matches::edit_line_ups(self),
            Act::ForfeitMatch => pairings::matches::forfeit(self),
            Act::PostponeMatch => pairings::matches::switch_postponed(self),
            Act::ReverseMatch => pairings::matches::reverse(self),
            Act::Bids => dialogues::knockouts::ask_for_bids(self),
            Act::ReverseColours => pairings::knockout::reverse_colours(self),
            Act::AwardMatch => pairings::knockout::award(self),
            Act::PlayOff => dialogues::knockouts::play_off(self),
            Act::Attendance => self.open(Attendance::default()),
            Act::Absence => dialogues::club::ask_for_absence(self),
            Act::BestByBoard => standings::show_best_by_board(self),
            Act::Working => standings::show_working(self),
            Act::Print(printout) => self
                .edit_form(self.form(VerbName::Print).with(FieldName::Printout, printout.word())),
            Act::Run(verb) => self.submit(self.verb_job(verb)),
            Act::Filter(filter) => hall::switch_filter(self, filter),
            Act::NextView if self.shows(Screen::Entries) => entries::switch_view(self),
            Act::NextView if self.shows(Screen::Standings) => standings::next_view(self),
            Act::NextView if self.shows(Screen::Pairings) => pairings::knockout::switch_view(self),
            Act::NextView => hall::next_view(self),
            Act::Find if self.shows(Screen::Log) => log::open_search(self),
            Act::Find => self.open(Finder::to_go_to()),
            Act::CheckInDesk => self.open(Finder::to_check_in()),
            Act::Menu(kind) => self.open(Menu::new(kind, self)),
            Act::Set(setting) => self.change_preferences(|it| it.switch(setting)),
            Act::OpenFile => self.effects.extend(self.written.clone().map(Effect::Open)),
            Act::Review => self.review_remarks(),
            Act::Help => self.open(Pager::keys(self.preferences.result_keys)),
            Act::Quit => self.leave(),
        }
    }

    fn go_back(&mut self) {
        if !self.remarks.iter().all(Remark::is_stopped) {
            self.remarks.retain(Remark::is_stopped);
        } else if self.game.take().is_none() {
            self.notice.clear();
            self.screens.log.search.clear();
            self.screens.pairings.second = false;
        }
    }

    fn leave(&mut self) {
        // With the hall in reach, what is under way is waited for.
        let under_way = if self.lost.is_some() { 0 } else { self.unanswered.len() };
        let unsent = offline::unsent(self).len().saturating_sub(under_way);
        let is_asked =
            matches!(&self.overlay, Some(Overlay::Question(it)) if it.is_about_leaving());
        match Question::leave(self, unsent).filter(|_| !is_asked) {
            Some(question) => self.open(question),
            None => self.emit(Effect::Quit),
        }
    }

    /// Takes the open form's cursor past this field.
    pub(crate) fn pass(&mut self, field: FieldName) {
        if let Some(Overlay::Form(mut editor)) = self.overlay.take() {
            editor.pass(field, self);
            self.overlay = Some(Overlay::Form(editor));
        }
    }

    /// Undoes the entry under the cursor in the log, and elsewhere this console's latest change.
    fn undo(&mut self) {
        let form = self.form(VerbName::Undo);
        match log::focused_entry(self).map(|entry| entry.revision) {
            Some(revision) => {
                self.submit(self.job(Task::Form(form.with(FieldName::Revision, revision))))
            }
            None if offline::undo_kept_back(self) => {}
            None => self.submit(self.job(Task::Form(form))),
        }
    }
}

impl Act {
    /// Whether the action must wait until the hall has answered the changes typed before it.
    fn builds_on_the_records(self) -> bool {
        matches!(
            self,
            Self::NextStep
                | Self::GrantAllAlike
                | Self::DropNoShows
                | Self::Form(_)
                | Self::PlayerForm(_)
                | Self::TeamForm(_)
                | Self::Withdraw
                | Self::Shift(_)
                | Self::AddToSquad
                | Self::WithdrawTeam
                | Self::ChangeRegulation
                | Self::OtherOfMatch
                | Self::LineUps
                | Self::ForfeitMatch
                | Self::PostponeMatch
                | Self::ReverseMatch
                | Self::Bids
                | Self::ReverseColours
                | Self::AwardMatch
                | Self::PlayOff
                | Self::Absence
                | Self::BestByBoard
                | Self::Working
                | Self::Run(_)
                | Self::Force
                | Self::PairLate
                | Self::Undo
                | Self::Review
                | Self::SecondEntry
                | Self::Menu(MenuKind::Everything)
        )
    }
}

pub(crate) fn cycled<T: Copy + PartialEq>(all: &[T], now: T, by: isize) -> T {
    let index = all.iter().position(|&each| each == now);
    index.map_or(now, |index| all[(index as isize + by).rem_euclid(all.len() as isize) as usize])
}
