use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::PlayerIndex;
use flagfall_proto::v1::RefusalCode::{Invalid, NotNow};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    AbsenceKind, ByeKind, Constraints, GameResult, ImportTrf, KeizerRevaluing, KeizerRules,
    PairingSystem, Penalty, Ruling, SectionSettings, Side,
};

use super::{absent, check_in, club};
use crate::crosstable::{Crosstable, ranking};
use crate::testing::actions::*;
use crate::testing::{Event, assert_has};

fn rules(settings: &mut SectionSettings) -> &mut KeizerRules {
    settings.club.get_or_insert_default().keizer.get_or_insert_default()
}

/// Six members with the values 30 to 25, scored in one pass.
fn ladder() -> Event {
    let mut settings = club(PairingSystem::Keizer);
    rules(&mut settings).top_value = 30;
    rules(&mut settings).set_revaluing(KeizerRevaluing::Once);
    Event::new(settings, 6)
}

#[test]
fn the_ladder_is_the_standings() {
    let mut event = ladder();
    event.done(absent(4, 1, AbsenceKind::Notice));
    event.done(absent(5, 1, AbsenceKind::Duty)).says("away for the club in round 1");
    event.evening(&[1, 2, 3]);
    assert_eq!(event.boards(), [(2, 1)]);
    let scores = [1, 2, 3, 4, 5, 6].map(|player| event.points(player));
    assert_eq!(scores, ["30.0", "59.0", "46.67", "36.0", "43.33", "25.0"]);
    event.start_evening(&[1, 2, 3, 4, 5, 6]);
    assert_eq!(event.boards(), [(3, 2), (4, 5), (1, 6)]);
}

#[test]
fn the_kind_of_an_absence_outlasts_undoing_and_a_withdrawal() {
    let mut event = ladder();
    event.done(absent(1, 2, AbsenceKind::Duty));
    let before = event.everything();
    event.all([
        absent(1, 2, AbsenceKind::Notice),
        undo(),
        absent(1, 2, AbsenceKind::Unspecified),
        undo(),
    ]);
    event.all([withdraw(1), undo(), withdraw(1), bring_back(1)]);
    assert_eq!(event.everything(), before);
}

#[test]
fn a_newcomer_changes_no_earlier_ladder_and_is_paid_for_missed_rounds() {
    let mut event = ladder();
    event.evening(&[1, 2]);
    event.done(enter("Ash", 2600)).says("1/3 of it for the round before joining");
    assert_eq!([1, 2, 7].map(|player| event.points(player)), ["30.0", "59.0", "0.0"]);
    event.evening(&[3, 7]);
    assert_eq!((event.boards(), event.points(7)), (vec![(3, 7)], "40.0".into()));
}

#[test]
fn the_ladder_can_start_from_last_seasons_order() {
    let mut event = ladder();
    event.refuses(draw_lots(&[]), Invalid, "name every player in order");
    event.done(draw_lots(&[6, 1, 5, 2, 4, 3])).says("starts as: 1 Player 06");
    event.all([enter("Ash", 0), check_in(&[1, 2, 3, 4, 5, 6, 7]), pair(1)]);
    assert_eq!(event.boards(), [(1, 6), (2, 5), (3, 4)]);
}

#[test]
fn the_arbiter_can_force_and_forbid_pairs_and_choose_who_is_left_over() {
    let mut event = Event::new(club(PairingSystem::Keizer), 7);
    event.done(check_in(&[1, 2, 3, 4, 5, 6, 7]));
    let wishes = Constraints { forced: two(2, 7), forbidden: two(3, 4), bye: 1 };
    event.done_with_reason(pair_with(1, wishes));
    assert_eq!(event.boards(), [(7, 2), (5, 3), (6, 4)]);
}

#[test]
fn what_makes_no_sense_in_keizer_is_refused() {
    let mut event = ladder();
    event.refuses(bye(1, 1, ByeKind::Half), NotNow, "note that Player 01 is absent");
    type Edit = fn(&mut SectionSettings);
    let cases: [(Edit, &str); 6] = [
        (|it| it.baku = true, "no acceleration"),
        (|it| it.double_rounds = true, "no double rounds"),
        (|it| it.half_byes = Some(1), "no half-point byes"),
        (|it| rules(it).notice = "0.333".into(), "for an absence with notice, \"0.333\" is not"),
        (|it| rules(it).draw = "3/2".into(), "a win must earn most"),
        (|it| rules(it).revaluing = 9, "not a way of revaluing"),
    ];
    for (edit, why) in cases {
        event.refuses(event.change_section(edit), Invalid, why);
    }
}

#[test]
fn a_changed_rule_is_worded_and_takes_a_reason_in_mid_season() {
    let mut event = ladder();
    event.evening(&[1, 2]);
    let change = event.change_section(|it| rules(it).left_over = "3/6".into());
    event.preview(change.clone()).says("left over 1/2 of the player's own value (was 2/3 of");
    assert!(event.asks_a_reason(change).is_some());
}

#[test]
fn a_season_goes_out_as_a_trf_and_comes_back_with_the_same_ladder() {
    let mut event = ladder();
    event.done(event.change_section(|it| rules(it).leaver = "1/2".into()));
    event.all([absent(4, 1, AbsenceKind::Notice), absent(5, 1, AbsenceKind::Duty)]);
    event.evening(&[1, 2, 3]);
    event.all([enter("Ash", 0), withdraw(1)]);
    event.evening(&[2, 3, 4, 7]);
    let mut report = Trf::from(event.everything().0);
    report.decisions.withdrawn.push(PlayerIndex(0));
    let file = trf::write(&report, Edition::Trf2026).unwrap().into_bytes();

    let mut other = Event::empty();
    other.done(Action::ImportTrf(ImportTrf {
        file,
        name: Some("Open".into()),
        ..Default::default()
    }));
    assert_eq!(other.open().settings.keizer, event.open().settings.keizer);
    for player in 1..=7 {
        assert_eq!(other.points(player), event.points(player), "player {player}");
    }
}

#[test]
fn a_listed_tie_break_parts_equal_scores_and_its_working_follows_the_ladders() {
    let mut settings = club(PairingSystem::Keizer);
    rules(&mut settings).without_own_value = true;
    let mut event = Event::new(settings, 4);
    event.evening(&[1, 2]);
    let standings = |event: &Event| {
        let crosstable = Crosstable::new(event.state(), event.open(), 1);
        let ranked = ranking::rank(event.state(), &crosstable, 1);
        let ranks: Vec<_> = ranked.rows().iter().map(|row| (row.player.0 + 1, row.rank)).collect();
        (ranks, ranked.explain(&crosstable.tournament, PlayerIndex(0)).to_string())
    };
    assert_eq!(standings(&event).0, [(2, 1), (1, 2), (3, 2), (4, 2)]);
    event.done_with_reason(event.change_section(|it| it.tie_breaks = vec!["BPG".into()]));
    let (ranks, working) = standings(&event);
    assert_eq!(ranks, [(2, 1), (1, 2), (3, 3), (4, 3)]);
    assert_has(&working, "Place 2 on the ladder has the value 5.");
    assert_has(&working, "That settles place 2.");
}

#[test]
fn a_correction_counts_for_the_ladder_however_late() {
    let mut event = ladder();
    (0..3).for_each(|_| event.evening(&[1, 2, 3, 4]));
    event.done_with_reason(result(1, GameResult::Draw));
    assert_eq!(event.results(1)[0], "1/2-1/2");
}

#[test]
fn a_ban_from_a_round_earns_nothing_and_outlasts_a_check_in() {
    let mut event = ladder();
    event.start_evening(&[1, 2]);
    let ban = Penalty {
        side: Side::Black.into(),
        offence: "device".into(),
        sanction: "round-ban".into(),
        ..Default::default()
    };
    event.done_with_reason(own_ruling(1, 0, Ruling { penalties: vec![ban], ..Default::default() }));
    event.finish_round();
    event.next_week();
    event.refuses(absent(1, 2, AbsenceKind::Unspecified), NotNow, "a ruling bars Player 01");
    event.evening(&[1, 3, 4]);
    assert_eq!((event.in_the_round(), event.points(1)), (vec![3, 4], "29.0".into()));
}

#[test]
fn a_finished_ladder_keeps_the_members_who_never_played() {
    let mut event = ladder();
    event.evening(&[2, 3]);
    event.all([event.change_section(|it| it.rounds = 1), close(1)]);
    assert_eq!(event.next_step(), flagfall_model::Step::Finished);
    assert!(event.state().records.never_came(event.open()).is_empty());
}
