//! Letting a phone in: the chief offers an address, the phone opens it once, and the chief admits it.

#[cfg(test)]
mod tests;

use flagfall_proto::Secret;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    Credential, CredentialIssued, Enrolment, EnrolmentStage, Invite, InviteClocks, PhoneEnrolled,
    PhonesAction, Post, Role, phones_action, phones_change,
};
use flagfall_text::{Message, message};

use super::invitations;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, told};
use crate::context::{Context, Decision};
use crate::state::{SecretHash, State};
use crate::{Refusal, checks, limits};

const MINUTES_FOR_A_PHONE: u32 = 10;
/// The tables' codes must be printed and carried round.
const MINUTES_FOR_CLOCKS: u32 = 30;

pub(crate) fn decide(context: &Context, action: &PhonesAction) -> Decision {
    match action.action.as_ref().ok_or_else(Refusal::unknown_action)? {
        phones_action::Action::InviteClocks(invite) => invite_clocks(context, invite),
        phones_action::Action::Admit(phones) => {
            phones.credentials.iter().map(|&id| admit(context.state, id)).collect()
        }
    }
}

pub(super) fn offer(context: &Context, invite: &Invite) -> Result<Enrolment, Refusal> {
    let post = invite.post.unwrap_or_default();
    match invite.role() {
        Role::Standby | Role::Monitor => {
            Err(Refusal::invalid(message!("a phone cannot be a {}", invite.role())))
        }
        Role::Device if post.first_table == 0 || post.first_table != post.last_table => {
            Err(Refusal::invalid("a tablet is the clock of one table; name that table"))
        }
        _ => {
            context.state.check_table(if invite.role() == Role::Device {
                post.last_table
            } else {
                0
            })?;
            good_for(context, invite.minutes, MINUTES_FOR_A_PHONE)
        }
    }
}

fn good_for(context: &Context, minutes: u32, usual: u32) -> Result<Enrolment, Refusal> {
    let minutes = if minutes == 0 { usual } else { minutes };
    checks::at_most("the number of minutes", minutes, limits::ENROLMENT_MINUTES)?;
    Ok(Enrolment {
        stage: EnrolmentStage::Offered.into(),
        expires_at_ms: context.prepared.now_ms + i64::from(minutes) * 60_000,
        short_code: String::new(),
    })
}

fn invite_clocks(context: &Context, invite: &InviteClocks) -> Decision {
    let (state, InviteClocks { first_table: first, last_table: last, minutes }) =
        (context.state, *invite);
    if first == 0 || first > last {
        return Err(Refusal::invalid(message!(
            "tables {first} to {last} are no range; give the first, from 1, and then the last"
        )));
    }
    checks::at_most("the number of tables", last - first + 1, limits::CLOCKS_AT_ONCE)?;
    state.check_table(last)?;
    let enrolment = good_for(context, minutes, MINUTES_FOR_CLOCKS)?;
    let has_tablet = |table| {
        let mut admitted = state
            .records
            .credentials
            .iter()
            .filter(|it| it.enrolment_at(EnrolmentStage::Admitted).is_some());
        admitted.any(|it| {
            it.role() == Role::Device && it.post.is_some_and(|post| post.has_table(table))
        })
    };
    let mut changes = Vec::new();
    for (table, id) in (first..=last)
        .filter(|&table| !has_tablet(table))
        .zip(state.records.credentials.last_id() + 1..)
    {
        let name = format!("Clock {table}");
        changes.extend(invitations::make_room(state, &name)?);
        let credential = Credential {
            id,
            name,
            role: Role::Device.into(),
            post: Some(Post { first_table: table, last_table: table, ..Default::default() }),
            enrolment: Some(enrolment.clone()),
            revoked: false,
        };
        let secret_sha256 =
            context.prepared.table_secrets_sha256.get(&table).cloned().unwrap_or_default();
        changes.push(Change::CredentialIssued(CredentialIssued {
            credential: Some(credential),
            secret_sha256,
        }));
    }
    if changes.is_empty() {
        return Err(Refusal::not_now(
            "each of these tables has its tablet; to replace one, revoke it first",
        ));
    }
    Ok(changes)
}

fn admit(state: &State, id: u32) -> Result<Change, Refusal> {
    let phone = state.credential(id)?;
    let name = &phone.name;
    match phone.enrolment.as_ref().map(Enrolment::stage) {
        _ if phone.revoked => {
            Err(Refusal::not_now(message!("the join code of {name} has been revoked")))
        }
        Some(EnrolmentStage::Waiting) => Ok(phones_change::Change::Admitted(id).into()),
        Some(EnrolmentStage::Offered) => {
            Err(Refusal::not_now(message!("no phone has opened the address for {name} yet")))
        }
        _ => Err(Refusal::not_now(message!("{name} has been let in already"))),
    }
}

/// A phone has opened the address with `ticket` in it, and will show `own` from now on. Sent again by
/// the same phone, it changes nothing.
pub fn enrol(
    state: &State,
    ticket: &Secret,
    own: &Secret,
    now_ms: i64,
) -> Result<Option<Change>, Refusal> {
    let refused = |why: &'static str| {
        Refusal::unknown_caller(message!(
            "{}; ask the chief arbiter for a new one",
            Message::from(why)
        ))
    };
    match state.holder_of(own) {
        Some(phone)
            if phone.enrolment.is_some()
                && phone.enrolment_at(EnrolmentStage::Offered).is_none() =>
        {
            return Ok(None);
        }
        Some(_) => return Err(Refusal::invalid("a phone must make a secret of its own")),
        None => {}
    }
    let phone = state
        .holder_of(ticket)
        .ok_or_else(|| refused("this code has been used, or is not of this event"))?;
    let offer = phone
        .enrolment_at(EnrolmentStage::Offered)
        .ok_or_else(|| refused("this code has been withdrawn"))?;
    if now_ms > offer.expires_at_ms {
        return Err(refused("this code has expired"));
    }
    let secret_sha256 = own.sha256();
    let number =
        secret_sha256.iter().take(4).fold(0, |number, &byte| number << 8 | u32::from(byte));
    let short_code = format!("{:03} {:03}", number / 1000 % 1000, number % 1000);
    Ok(Some(
        phones_change::Change::Enrolled(PhoneEnrolled {
            credential: phone.id,
            secret_sha256,
            short_code,
        })
        .into(),
    ))
}

impl Handler for phones_change::Change {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        let (Self::Enrolled(PhoneEnrolled { credential: id, .. }) | Self::Admitted(id)) = *self;
        let enrolment = state.records.credentials.get_mut(id)?.enrolment.as_mut()?;
        match self {
            Self::Enrolled(phone) => {
                enrolment.set_stage(EnrolmentStage::Waiting);
                enrolment.short_code.clone_from(&phone.short_code);
                state.secrets.put(SecretHash { id, sha256: phone.secret_sha256.clone() });
            }
            Self::Admitted(_) => enrolment.set_stage(EnrolmentStage::Admitted),
        }
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let (Self::Enrolled(PhoneEnrolled { credential: id, .. }) | Self::Admitted(id)) = *self;
        let phone = before.records.credentials.get(id)?;
        let (name, role) = (&phone.name, phone.role());
        Some(match self {
            Self::Enrolled(it) => {
                message!("A phone waits to be admitted as {name}, and shows {}", it.short_code)
            }
            Self::Admitted(_) => {
                let code = &phone.enrolment.as_ref()?.short_code;
                told!(
                    tense,
                    "Admit the phone that shows {code} as {name}, a {role}",
                    "Admitted the phone that shows {code} as {name}, a {role}"
                )
            }
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn concerns_devices(&self, _: &State) -> bool {
        false
    }
}
