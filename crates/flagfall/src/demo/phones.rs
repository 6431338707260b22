//! Addresses at which to try an arbiter's phone and a table's clock.

use flagfall_model::Records;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Invite, Post, Role};
use flagfall_proto::{JoinCode, Session};

use crate::exit::Outcome;

/// The longest that an address can be good for.
const MINUTES: u32 = 120;

/// Invites one of each, and says so.
pub(super) async fn invite(code: &JoinCode) -> Outcome<String> {
    let session = Session::open(code).await?;
    let records = session.watch_into::<Records>().await?.records().clone();
    let table_1 = Post { first_table: 1, last_table: 1, ..Default::default() };
    let mut addresses = Vec::new();
    for (name, role, post) in
        [("Phone", Role::Deputy, None), ("Tablet", Role::Device, Some(table_1))]
    {
        // A demo that is resumed may have let one in already.
        let is_free = |name: &String| {
            records
                .credentials
                .iter()
                .all(|it| it.name != *name || it.revoked || it.awaits_admission())
        };
        let name = (1..).map(|number| format!("{name} {number}")).find(is_free).unwrap_or_default();
        let invite = Invite {
            name,
            role: role.into(),
            post,
            phone: true,
            minutes: MINUTES,
            address: String::new(),
        };
        let receipt = session.execute(Action::Invite(invite), records.revision, "").await?;
        addresses.extend(receipt.passes.into_iter().map(|pass| pass.address));
    }
    Ok(format!(
        "Try a phone at {} (then admit it on the requests screen)",
        addresses.join(" and a clock at ")
    ))
}
