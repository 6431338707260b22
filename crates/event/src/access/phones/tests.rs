use flagfall_proto::v1::RefusalCode::{NotNow, TooLarge, UnknownCaller};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Admit, Revoke};

use super::*;
use crate::testing::{Event, assert_refused};

fn secret(name: &str) -> Secret {
    Secret::of_key(name.as_bytes())
}

fn admit(credential: u32) -> phones_action::Action {
    phones_action::Action::Admit(Admit { credentials: vec![credential] })
}

fn clocks(first_table: u32, last_table: u32) -> phones_action::Action {
    phones_action::Action::InviteClocks(InviteClocks { first_table, last_table, minutes: 0 })
}

impl Event {
    fn invite_phone(&mut self, ticket: &str) -> u32 {
        self.prepared.secret_sha256 = secret(ticket).sha256();
        self.done(Action::Invite(Invite {
            name: "Floor".into(),
            role: Role::Deputy.into(),
            phone: true,
            ..Default::default()
        }));
        self.state().records.credentials.last_id()
    }

    fn enrol(&mut self, ticket: &str, own: &str) -> Result<(), Refusal> {
        let change = enrol(self.state(), &secret(ticket), &secret(own), self.wall_ms)?;
        change.into_iter().for_each(|change| self.core.record(change, self.wall_ms));
        Ok(())
    }

    fn knows(&self, own: &str) -> bool {
        self.state().identify(&secret(own)).is_ok()
    }
}

#[test]
fn a_phone_gets_in_by_a_ticket_that_works_once_and_the_chiefs_word() {
    let mut event = Event::empty();
    let phone = event.invite_phone("ticket");
    assert!(!event.knows("ticket"));
    event.refuses(admit(phone), NotNow, "no phone has opened");
    assert!(event.enrol("ticket", "ticket").is_err());

    event.enrol("ticket", "first").unwrap();
    event.enrol("ticket", "first").unwrap();
    assert_refused(event.enrol("ticket", "second"), UnknownCaller, "has been used");
    assert!(!event.knows("first"));
    let code = event.state().records.waiting_phones().next().unwrap().1.to_owned();
    event
        .done(admit(phone))
        .says(&format!("Admitted the phone that shows {code} as Floor, a deputy"));
    event.replay();
    assert_eq!(["ticket", "first", "second"].map(|it| event.knows(it)), [false, true, false]);

    event.done(Action::Revoke(Revoke { credential: phone }));
    assert!(!event.knows("first"));
}

#[test]
fn a_ticket_expires_and_a_new_one_for_the_same_name_withdraws_it() {
    let mut event = Event::empty();
    event.invite_phone("first");
    event.pass(11);
    assert_refused(event.enrol("first", "own"), UnknownCaller, "has expired");
    event.invite_phone("second");
    event.invite_phone("third");
    assert_refused(event.enrol("second", "own"), UnknownCaller, "has been withdrawn");
    event.pass(10);
    event.enrol("third", "own").unwrap();
}

#[test]
fn table_codes_pass_over_the_tables_that_have_their_tablet() {
    let mut event = Event::in_play(6);
    event.prepared.table_secrets_sha256 = [(2, secret("table 2").sha256())].into();
    event.done(clocks(1, 3));
    event.enrol("table 2", "tablet").unwrap();
    let tablet = event.state().records.waiting_phones().next().unwrap().0.id;
    event.done(admit(tablet));
    assert!(event.connect(tablet, 1).is_err() && event.connect(tablet, 2).is_ok());

    let told = event.done(clocks(1, 3)).text();
    assert!(
        told.contains("Clock 1") && !told.contains("Clock 2") && told.contains("Clock 3"),
        "{told}"
    );
    event.refuses(clocks(2, 2), NotNow, "has its tablet");
    event.refuses(clocks(1, u32::MAX), TooLarge, "the most allowed is 1000");
}
