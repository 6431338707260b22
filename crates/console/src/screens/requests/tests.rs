use flagfall_commands::Answer;
use flagfall_model::Records;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Admit, AnswerRequests, Ask, Credential, Enrolment, EnrolmentStage, Pass, PlayerRequest,
    Receipt, RequestKind, Role, phones_action, requests_action,
};

use crate::testing::*;

fn with_requests(kinds: &[RequestKind]) -> Records {
    let mut records = records();
    for (id, &kind) in (1..).zip(kinds) {
        records.players.get_mut(id.into()).unwrap().checked_in = false;
        let ask = Some(Ask { kind: kind.into(), player: id, round: 5, ..Default::default() });
        records.requests.put(PlayerRequest {
            id,
            revision: 1,
            ask,
            section: 1,
            ..Default::default()
        });
    }
    records
}

fn answer_to(requests: &[u32], grant: bool) -> Action {
    requests_action::Action::Answer(AnswerRequests { requests: requests.into(), grant }).into()
}

#[test]
fn the_tab_comes_with_the_first_request_and_counts_those_that_wait() {
    let top =
        |records| screen(&app_of(records), 80, 24).to_string().lines().nth(1).unwrap().to_owned();
    assert!(!top(records()).contains("Requests"));
    assert!(top(with_requests(&[RequestKind::CheckIn, RequestKind::Bye])).contains("Requests 2!"));
}

#[test]
fn one_key_answers_and_a_withdrawal_or_a_whole_kind_is_shown_first() {
    use RequestKind::{CheckIn, Withdrawal};
    for (kinds, keys, expected, asks) in [
        ([CheckIn, Withdrawal, CheckIn], "Ry", answer_to(&[1], true), false),
        ([CheckIn, Withdrawal, CheckIn], "RY", answer_to(&[1, 3], true), true),
        ([Withdrawal, CheckIn, CheckIn], "Ry", answer_to(&[1], true), true),
        ([Withdrawal, CheckIn, CheckIn], "Rd", answer_to(&[1], false), false),
    ] {
        let job = jobs(press(&mut app_of(with_requests(&kinds)), keys)).remove(0);
        assert_eq!(
            (job.task.action().ok(), job.asking.is_some()),
            (Some(expected), asks),
            "{keys}"
        );
    }
}

#[test]
fn a_qr_code_fits_the_small_screen_and_gives_way_to_the_phone_that_has_scanned_it() {
    let mut app = app();
    let job = jobs(press(&mut app, "TIdeputy\tFloor\r")).remove(0);
    let address = "https://192.168.100.200:8643/#0123456789abcdef";
    let passes = vec![Pass { name: "Floor".into(), address: address.into(), ..Default::default() }];
    answer(&mut app, job, Ok(Answer::Done(Receipt { passes, ..Default::default() })));
    let shown = screen(&app, 80, 24).to_string();
    let code = flagfall_commands::words::qr_lines(address);
    assert!(
        code.len() == 19 && code.iter().all(|line| shown.contains(line)) && shown.contains(address),
        "{shown}"
    );

    let mut records = with_requests(&[RequestKind::CheckIn]);
    let enrolment = Some(Enrolment {
        stage: EnrolmentStage::Waiting.into(),
        short_code: "482 193".into(),
        expires_at_ms: 0,
    });
    records.credentials.put(Credential {
        id: 9,
        name: "Floor".into(),
        role: Role::Deputy.into(),
        enrolment,
        ..Default::default()
    });
    show(&mut app, records);
    assert!(screen(&app, 80, 24).to_string().contains("482 193: Floor, as a deputy"));
    let admit = phones_action::Action::Admit(Admit { credentials: vec![9] });
    assert_eq!(jobs(press(&mut app, "y"))[0].task.action().ok(), Some(admit.into()));
}
