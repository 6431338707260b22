use flagfall_model::PlayerId;
use flagfall_proto::v1::RefusalCode::{Invalid, NoLegalPairing, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    AbsenceKind, Ask, GameResult, PairingSystem, RequestKind, SectionSettings, TakeRequests,
    requests_action,
};

use super::{absent, check_in, club};
use crate::testing::actions::*;
use crate::testing::{DEPUTY, Event};

fn swiss_club() -> Event {
    Event::new(club(PairingSystem::Dutch), 12)
}

impl Event {
    fn latecomers(&self) -> Vec<u32> {
        self.state().records.latecomers(self.open()).iter().map(|it| it.id.0).collect()
    }
}

#[test]
fn an_evening_takes_attendance_and_two_steps() {
    let mut event = swiss_club();
    for (round, present) in [(1, [1, 2, 3, 4]), (2, [3, 9, 11, 12])] {
        assert!(event.state().records.awaits_attendance(event.open()));
        event.refuses(pair(round), NotNow, "take attendance first");
        event.done(check_in(&present));
        for _ in 0..2 {
            let told = event.done(event.state().records.next_action(event.open()).unwrap());
            assert!(!told.text().contains("Warning") && told.notes.is_empty(), "{told:?}");
        }
        assert!(event.latest_round().is_in_play());
        assert_eq!((event.in_the_round(), event.on_the_list()), (present.into(), vec![]));
        event.done(result(2 * round, GameResult::DoubleForfeit));
        event.finish_round();
        assert!(event.state().records.no_shows_to_drop(event.open()).is_empty());
        event.next_week();
    }
}

#[test]
fn a_round_that_is_undone_or_taken_back_has_its_list_again() {
    let mut event = swiss_club();
    event.all([check_in(&[1, 2, 3]), pair(1)]);
    for back in [undo(), retract(1)] {
        event.done(publish(1));
        event.done_with_reason(back);
        assert_eq!(event.on_the_list(), [1, 2, 3]);
    }
    event.done(publish(1));
}

#[test]
fn a_latecomer_is_seated_or_lapses_and_is_never_paired_next_week() {
    let mut event = swiss_club();
    event.start_evening(&[1, 2, 3]);
    event.done(check_in(&[4, 5, 6, 7]));
    assert_eq!(event.latecomers(), [4, 5, 6, 7]);
    event.done(pair_late(1, &[4]));
    assert_eq!((event.in_the_round(), event.on_the_list()), (vec![1, 2, 3, 4], vec![5, 6, 7]));
    event.finish_round();
    event.next_week();
    event.refuses(pair(2), NotNow, "the list is from an earlier evening");
    event.done(check_in(&[1, 5])).says("now off it: Player 06; Player 07");
    event.done(undo());
    assert_eq!(event.on_the_list(), [5, 6, 7]);
    event.start_evening(&[1, 5]);
    assert_eq!(event.in_the_round(), [1, 5]);
}

#[test]
fn last_weeks_open_games_make_nobody_a_latecomer() {
    let mut event = swiss_club();
    event.start_evening(&[1, 2, 3, 4]);
    event.done(postpone(1, ""));
    event.next_week();
    event.done(check_in(&[5, 6]));
    assert_eq!(event.latecomers(), [0; 0]);
    event.all([result(2, GameResult::Draw), pair(2)]);
    assert_eq!(event.in_the_round(), [5, 6]);
}

#[test]
fn a_newcomer_is_on_the_list_only_while_attendance_is_being_taken() {
    let mut event = swiss_club();
    event.all([enter("Ash", 0), check_in(&[1]), enter("Elm", 0)]);
    assert_eq!(event.on_the_list(), [1, 14]);
}

#[test]
fn whoever_comes_after_all_loses_the_notice() {
    let mut event = swiss_club();
    event.send(DEPUTY, absent(2, 1, AbsenceKind::Notice), "").unwrap().says("absent with notice");
    event.start_evening(&[1, 2]);
    assert_eq!(event.state().player(PlayerId(2)).unwrap().absence(1), None);
    assert!(event.send(DEPUTY, absent(3, 1, AbsenceKind::Duty), "").is_err());
}

#[test]
fn a_request_to_check_in_is_for_one_round() {
    let mut event = swiss_club();
    let kind = RequestKind::CheckIn.into();
    let ask = || requests_action::Action::Ask(Ask { kind, player: 1, ..Default::default() });
    let waiting = |event: &Event| event.state().records.waiting_requests().count();
    event.done(requests_action::Action::Take(TakeRequests { kinds: vec![kind], taken: true }));
    event.done(ask());
    event.evening(&[1, 2]);
    assert_eq!(waiting(&event), 0);
    event.done(ask());
    assert_eq!(waiting(&event), 1);
}

#[test]
fn two_who_met_last_week_still_get_a_game_unless_rematches_are_off() {
    let mut event = swiss_club();
    event.evening(&[1, 2]);
    event.done(check_in(&[1, 2]));
    event.done(pair(2)).says("already met in round 1; this is allowed");
    let never = event.change_section(|it| it.club.as_mut().unwrap().rematch_after = None);
    assert!(event.asks_a_reason(never).is_some());
    event.refuses(pair(2), NoLegalPairing, "already met");
    event.done(event.change_section(|it| it.rounds = 40)).says("rounds 40 (was 30)");
}

#[test]
fn what_makes_no_sense_on_a_club_night_is_refused() {
    let mut event = swiss_club();
    event.refuses(event.change_section(|it| it.baku = true), Invalid, "field that stays the same");
    let all_play_all = SectionSettings { name: "B".into(), ..club(PairingSystem::RoundRobin) };
    event.refuses(Action::AddSection(all_play_all), Invalid, "pair whoever comes");
    event.done(event.change_section(|it| it.set_system(PairingSystem::RoundRobin)));
    assert_eq!(event.open().settings.written().club, None);
}
