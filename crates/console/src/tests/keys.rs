//! What keys and clicks do.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use flagfall_commands::{FieldName, Preview, ReasonNeeded, Report, VerbName};
use flagfall_proto::v1::GameResult::{BlackWins, BlackWinsByForfeit, Draw, WhiteWins};
use tonic::Status;

use super::*;
use crate::app::Screen;
use crate::overlays::Overlay;

fn done() -> Result<Answer, CommandError> {
    Ok(Answer::Done(Receipt::default()))
}

fn preview_needing(code: RefusalCode) -> Result<Answer, CommandError> {
    let report = Report { title: String::new(), table: None, notes: Vec::new() };
    let reason_needed = Some(ReasonNeeded { code, why: "it matters".into() });
    Ok(Answer::Preview(Preview { report, reason_needed }))
}

/// What a job's form holds under this label.
fn field(job: &Job, label: &str) -> String {
    job.task.form().unwrap().fields.iter().find(|it| it.label == label).unwrap().value.clone()
}

fn click(app: &mut App, text: &str) -> Vec<Effect> {
    let shown = screen(app, 80, 24).to_string();
    let places =
        shown.lines().zip(0..).filter_map(|(line, row)| Some((line.find(text)?, line, row)));
    let (at, line, row) = places.last().unwrap();
    let (kind, column) =
        (MouseEventKind::Down(MouseButton::Left), line[..at].chars().count() as u16);
    app.update(Message::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[test]
fn results_typed_ahead_go_to_one_board_after_another() {
    let entered = results(press(&mut app(), "p1c4"));
    assert_eq!(entered, [(1, WhiteWins), (2, Draw), (3, BlackWinsByForfeit)]);
}

#[test]
fn results_come_in_any_order_by_number() {
    let mut app = app();
    assert_eq!(
        results(press(&mut app, "pb3+77-2*1\r4")),
        [(3, WhiteWins), (2, Draw), (1, BlackWinsByForfeit)]
    );
    assert_eq!(app.remarks[0].text(), "There is no board 77, so 0-1 was not entered");
}

#[test]
fn a_board_that_is_found_takes_the_next_digit_as_its_result() {
    let entered = results(press(&mut app(), "pb/zwi\r0/3\r*1+"));
    assert_eq!(entered, [(2, BlackWins), (3, Draw), (1, WhiteWins)]);
}

#[test]
fn what_an_earlier_console_could_not_send_is_offered() {
    let mut earlier = app();
    earlier.update(Message::Lost("the hall is out of reach".into()));
    press(&mut earlier, "p150");

    let mut later = records();
    later.revision = 9;
    later.games.get_mut(1).unwrap().set_result(WhiteWins);
    later.games.get_mut(3).unwrap().black = 8;
    let mut app = app_of(later);
    app.update(Message::LeftOver(earlier.unsent()));
    assert!(jobs(press(&mut app, "\x1b\x1bn")).is_empty());
    assert_eq!(app.unsent(), earlier.unsent()[1..]);

    let [job] = &jobs(press(&mut app, "\r"))[..] else { panic!() };
    assert!(matches!(job.task, Task::Result { game: 2, result: Draw }) && job.seen.revision == 0);
    assert!(app.remarks[0].text().starts_with("Not sent, because its game or player has changed"));
}

#[test]
fn another_programs_keys_are_a_setting() {
    let mut app = app();
    let effects = press(&mut app, ",swiss\r\x1b");
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Remember(_))));
    assert_eq!(results(press(&mut app, "p321")), [(1, BlackWins), (2, Draw), (3, WhiteWins)]);
}

#[test]
fn a_correction_is_only_previewed_until_it_is_answered() {
    let [job] = &jobs(press(&mut app(), "p/4\r1\r1"))[..] else { panic!() };
    assert!(
        job.asking
            .as_ref()
            .unwrap()
            .obstacle
            .as_ref()
            .unwrap()
            .words
            .ends_with("has 0-1. Change it to 1-0?")
    );
}

#[test]
fn the_next_step_waits_for_the_results_typed_before_it() {
    let mut app = app();
    let sent = jobs(press(&mut app, "p151n"));
    assert_eq!(sent.len(), 3);
    let mut finished = records();
    (1..=3).for_each(|id| finished.games.get_mut(id).unwrap().set_result(WhiteWins));
    show(&mut app, finished);
    let later: Vec<_> = sent.into_iter().map(|job| jobs(answer(&mut app, job, done()))).collect();
    assert_eq!(later.iter().map(Vec::len).collect::<Vec<_>>(), [0, 0, 1]);
    assert_eq!(later[2][0].task.verb(), Some(VerbName::Next));
}

#[test]
fn a_stopped_result_outlasts_esc_and_holds_up_the_next_step() {
    let mut app = app();
    let job = jobs(press(&mut app, "p1")).remove(0);
    answer(&mut app, job, Err(Status::aborted("Desk 2 has just entered 0-1, and you 1-0").into()));
    press(&mut app, "\x1b");
    assert!(screen(&app, 80, 24).to_string().contains("Desk 2 has just entered 0-1, and you 1-0"));
    let [again] = &jobs(press(&mut app, "n"))[..] else { panic!() };
    assert!(matches!(again.task, Task::Result { game: 1, .. }) && again.asking.is_some());
}

#[test]
fn the_cursor_stays_on_its_game_when_an_alert_reorders_the_hall() {
    let mut later = records();
    let urgency = Urgency::Now.into();
    later.incidents.put(Incident { id: 2, game: 2, table: 2, urgency, ..Default::default() });

    let mut placed = app();
    press(&mut placed, "/1\r");
    show(&mut placed, later.clone());
    assert_eq!(results(press(&mut placed, "1")), [(1, WhiteWins)]);

    let mut resting = app();
    press(&mut resting, ",bell\r\x1b");
    assert!(show(&mut resting, later).iter().any(|effect| matches!(effect, Effect::Bell)));
    assert_eq!(results(press(&mut resting, "1")), []);
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    assert!(jobs(app().update(Message::Paste("1500 q".into()))).is_empty());
}

#[test]
fn the_mouse_chooses_a_screen_a_board_and_a_result() {
    let mut app = app();
    click(&mut app, "Pairings");
    click(&mut app, "Пешка");
    assert_eq!(results(click(&mut app, "5 draw")), [(3, Draw)]);
    assert_eq!(app.screen, Screen::Pairings);
}

#[test]
fn what_destroys_is_previewed_first() {
    for keys in ["ew", "u", "ad", "mretract\r", "mremove-section\r"] {
        let sent = jobs(press(&mut app(), keys));
        assert!(sent.len() == 1 && sent[0].asking.is_some(), "{keys}");
    }
}

#[test]
fn a_report_shows_at_once_but_publishing_waits_for_its_form() {
    assert_eq!(jobs(press(&mut app(), "mprizes\r")).len(), 1);
    assert!(jobs(press(&mut app(), "mpublish\r")).is_empty());
}

#[test]
fn a_number_typed_in_one_round_gives_no_result_in_the_next() {
    let mut app = app();
    press(&mut app, "pb2");
    let mut later = records();
    later.games.put(Game { id: 5, round: 2, ..later.games.get(2).unwrap().clone() });
    later.rounds.put(Round {
        id: 2,
        number: 2,
        games: vec![5],
        ..later.rounds.get(1).unwrap().clone()
    });
    show(&mut app, later);
    assert_eq!(results(press(&mut app, "-")), []);
    assert_eq!(results(press(&mut app, "2-")), [(5, BlackWins)]);
}

#[test]
fn a_missing_board_that_another_desk_fills_stays_under_the_cursor() {
    let mut app = app();
    press(&mut app, "pM");
    let mut later = records();
    later.games.get_mut(1).unwrap().set_result(BlackWins);
    show(&mut app, later);
    assert_eq!(results(press(&mut app, "0")), [(1, BlackWins)]);
    assert_eq!(app.cursor().key, 2);
}

#[test]
fn undo_goes_back_to_the_board_that_it_cleared() {
    let mut app = app();
    let job = jobs(press(&mut app, "pu")).remove(0);
    let mut later = app.records.clone();
    later.games.get_mut(4).unwrap().result = 0;
    show(&mut app, later);
    answer(&mut app, job, done());
    assert_eq!(results(press(&mut app, "5")), [(4, Draw)]);
}

#[test]
fn a_score_that_is_no_result_is_refused() {
    let mut app = app();
    assert!(jobs(press(&mut app, "pr1-1/2\r")).is_empty());
    assert!(screen(&app, 80, 24).to_string().contains("10.2"));
}

#[test]
fn a_form_offers_players_and_completes_a_path() {
    let value = |effects, label| field(&jobs(effects)[0], label);
    assert_eq!(value(press(&mut app(), "embye\rz↓↓\r"), "player"), "Outpost, Zoë");

    let mut app = app();
    press(&mut app, "eien");
    app.update(Message::Folder(String::new(), vec!["entries.csv".into(), "prizes.txt".into()]));
    assert_eq!(value(press(&mut app, "\t\r"), "file"), "entries.csv");
}

#[test]
fn a_number_typed_after_a_players_key_is_not_taken_for_another_player() {
    for (keys, label) in [("eb3\r", "round"), ("e$3\r", "amount")] {
        let [job] = &jobs(press(&mut app(), keys))[..] else { panic!() };
        let values = ["player", label].map(|label| field(job, label));
        assert_eq!(values, ["Rookery, Ada", "3"]);
    }
}

#[test]
fn every_printout_is_in_the_menu() {
    for (name, _) in VerbName::Print.choices() {
        let [job] = &jobs(press(&mut app(), &format!("P{name}\r\r")))[..] else { panic!("{name}") };
        assert_eq!(field(job, "printout"), name);
    }
}

#[test]
fn a_page_that_was_written_is_opened_whatever_the_receipt_says() {
    let mut app = app();
    let job = jobs(press(&mut app, "P\r\r")).remove(0);
    let wrote = Answer::Wrote { path: "round1.html".into(), receipt: Receipt::default() };
    let effects = answer(&mut app, job, Ok(wrote));
    assert!(
        effects.iter().any(|it| matches!(it, Effect::Open(path) if path.ends_with("round1.html")))
    );
}

#[test]
fn forcing_is_offered_only_where_no_pairing_is_legal() {
    for (code, is_offered) in [(RefusalCode::NoLegalPairing, true), (RefusalCode::NotNow, false)] {
        let mut app = app();
        let job = jobs(press(&mut app, "mpair\r\r")).remove(0);
        answer(&mut app, job, Err(code.status("no").into()));
        assert_eq!(screen(&app, 80, 24).to_string().contains("force a pairing"), is_offered);
    }
}

#[test]
fn a_question_says_once_why_a_reason_is_needed() {
    for (code, is_repeated) in
        [(RefusalCode::ResultStands, false), (RefusalCode::NeedsReason, true)]
    {
        let mut app = app();
        let job = jobs(press(&mut app, "p/4\r1")).remove(0);
        answer(&mut app, job, preview_needing(code));
        assert!(matches!(app.overlay, Some(Overlay::Question(_))));
        assert_eq!(screen(&app, 80, 24).to_string().contains("This needs a reason"), is_repeated);
        assert!(jobs(press(&mut app, "\r")).is_empty());
        assert_eq!(jobs(press(&mut app, "slip\r"))[0].reason, "slip");
    }
}

#[test]
fn leaving_lets_out_games_in_play_only_with_a_reason() {
    let quits = |effects: &[Effect]| effects.iter().any(|it| matches!(it, Effect::Quit));
    let mut app = app();
    app.options.hosting = true;
    app.update(Message::Outlets(OutletList { games_held_back: 3, ..Default::default() }));
    let effects = press(&mut app, "qr");
    assert!(!quits(&effects));
    let job = jobs(effects).remove(0);
    assert_eq!(job.reason, "");

    let effects = answer(&mut app, job, Err(RefusalCode::NeedsReason.status("in play").into()));
    assert!(!quits(&effects));
    answer(&mut app, jobs(effects).remove(0), preview_needing(RefusalCode::NeedsReason));
    assert!(jobs(press(&mut app, "\r")).is_empty());
    let job = jobs(press(&mut app, "flood\r")).remove(0);
    assert_eq!(job.reason, "flood");
    assert!(quits(&answer(&mut app, job, done())));
}

#[test]
fn a_ruling_on_an_appeal_is_previewed_first() {
    let mut records = records();
    let alert = records.incidents.get_mut(1).unwrap();
    alert.proposed = Some(Ruling::default());
    alert.situation = Some(Situation { kind: SituationKind::Appeal.into(), ..Default::default() });
    assert!(jobs(press(&mut app_of(records), "ay"))[0].asking.is_some());
}

#[test]
fn a_click_chooses_the_board_while_results_go_by_number() {
    let mut app = app();
    press(&mut app, "pb/zwi\r");
    click(&mut app, "Пешка");
    assert_eq!(results(press(&mut app, "1")), [(3, WhiteWins)]);
    click(&mut app, "Rookery");
    assert_eq!(results(click(&mut app, "5 draw")), [(1, Draw)]);
}

#[test]
fn finding_a_player_with_no_game_does_not_leave_the_results() {
    let mut records = records();
    records.rounds.get_mut(1).unwrap().games.pop();
    let mut app = app_of(records);
    assert_eq!(results(press(&mut app, "pb/outp\r+")), []);
    assert!(app.screen == Screen::Pairings && app.overlay.is_none());
    assert_eq!(app.remarks[0].text(), "Outpost, Zoë has no game in this round");
}

#[test]
fn a_ruling_that_decides_a_game_or_bars_a_player_is_previewed_first() {
    let penalty = |sanction: &str| Ruling {
        penalties: vec![Penalty { sanction: sanction.into(), ..Default::default() }],
        ..Default::default()
    };
    for (ruling, asks) in [
        (Ruling { result: BlackWins.into(), ..Default::default() }, true),
        (penalty("round-ban"), true),
        (penalty("points-cut"), true),
        (penalty("time-to-opponent"), false),
    ] {
        let mut records = records();
        records.incidents.get_mut(1).unwrap().proposed = Some(ruling);
        assert_eq!(jobs(press(&mut app_of(records), "ay"))[0].asking.is_some(), asks);
    }
}

#[test]
fn a_withdrawal_offers_the_opponent_a_game_that_has_no_moves() {
    let mut records = records();
    records.readings.remove(1);
    for (keys, forfeit) in [("\r", true), ("⌦\r", false)] {
        let mut app = app_of(records.clone());
        assert!(jobs(press(&mut app, "ew")).is_empty());
        let [job] = &jobs(press(&mut app, keys))[..] else { panic!() };
        assert_eq!(job.task.form().unwrap().value(FieldName::Forfeit) == Some("yes"), forfeit);
        assert!(job.asking.is_some());
    }
}

#[test]
fn every_ruling_can_be_read_on_a_small_screen() {
    let mut records = records();
    let ruling = |n| Ruling { sentence: format!("Ruling {n}."), ..Default::default() };
    records.incidents.get_mut(1).unwrap().alternatives = (1..=14).map(ruling).collect();
    let mut app = app_of(records);
    press(&mut app, "ao");
    assert!(screen(&app, 80, 24).to_string().contains("Page 1 of 2"));
    press(&mut app, "⇟");
    assert!(screen(&app, 80, 24).to_string().contains("│ 14. Ruling 14."));
}

#[test]
fn a_refused_form_comes_back_on_the_field_at_fault() {
    let mut app = app();
    let job = jobs(press(&mut app, "eb9\r")).remove(0);
    let refusal = Status::invalid_argument("Rookery, Ada cannot sit out round 9 of 5");
    answer(&mut app, job, Err(refusal.into()));
    let [job] = &jobs(press(&mut app, "3\r"))[..] else { panic!() };
    let values = ["player", "round"].map(|label| field(job, label));
    assert_eq!(values, ["Rookery, Ada", "3"]);
}

#[test]
fn results_that_are_confirmed_together_are_counted() {
    let mut records = records();
    records.readings.get_mut(1).unwrap().proposal =
        records.readings.get(2).unwrap().proposal.clone();
    let mut app = app_of(records.clone());
    let job = jobs(press(&mut app, "C")).remove(0);
    (1..=2).for_each(|id| records.games.get_mut(id).unwrap().set_result(Draw));
    show(&mut app, records);
    answer(&mut app, job, done());
    assert!(app.notice.starts_with("Confirmed 2 results"), "{}", app.notice);
}
