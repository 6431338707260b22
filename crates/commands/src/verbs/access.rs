//! The join codes that let devices and other arbiters in.

use std::ops::RangeInclusive;

use flagfall_model::SectionId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Invite, Post, Revoke, Role};
use flagfall_text::{Cell, Table, yes_no};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{one_of, range};
use crate::{CommandError, Desk, Report, find};

verbs! {
    /// Show who has a join code
    #[example("codes")]
    #[facts(Kind::Report, Scope::Hall)]
    Codes,
    /// Let in another arbiter, a captain, a phone, devices or a standby
    #[example("invite deputy 'Desk 2'")]
    #[facts(Kind::Change, Scope::Hall, refuses_a_section("to limit a deputy, use --only-section"))]
    Invite {
        /// A deputy enters results, a captain hands in line-ups, the door takes players' requests, a device
        /// reports moves, a standby copies the event, a monitor reads the metrics, a chief does everything
        #[arg(value_parser = one_of::<Role>(&["deputy", "device", "captain", "door", "standby", "monitor", "chief"]))]
        role: Role,
        /// Whose it is, for the history
        name: String,
        /// The host:port at which they reach the hall, if not its address on the local network
        #[arg(long)]
        address: Option<String>,
        /// For a deputy or a device: good for these tables only, like 1-40
        #[arg(long, value_parser = range)]
        tables: Option<RangeInclusive<u32>>,
        /// For a deputy: good for this section only
        #[arg(long, value_name = "SECTION")]
        only_section: Option<String>,
        /// For a captain: of which team
        #[arg(long = "team", value_name = "TEAM")]
        of_team: Option<String>,
        /// It is for a phone or a tablet: show a QR code, which works once
        #[arg(long)]
        phone: bool,
        /// How long that code is good for, if not 10 minutes
        #[arg(long)]
        minutes: Option<u32>,
    },
    /// Make a join code useless at once
    #[example("revoke 'Desk 2'")]
    #[facts(Kind::AsksFirst, Scope::Hall)]
    Revoke {
        /// Whose it is
        name: String,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let records = &desk.records;
        let action = match self {
            Self::Codes => return Ok(codes(desk).into()),
            Self::Invite { role, name, address, tables, only_section, of_team, phone, minutes } => {
                if minutes.is_some() && !phone {
                    return Err(CommandError::input(
                        "only a phone's code expires; add --phone, or leave out --minutes",
                    ));
                }
                let team =
                    of_team.map(|name| desk.team(&name)).transpose()?.map_or(0, |team| team.id.0);
                let section = only_section.map(|name| find::section(records, &name)).transpose()?;
                let (first_table, last_table) = tables.map_or((0, 0), RangeInclusive::into_inner);
                let post = Some(Post {
                    section: SectionId::or_zero(section.map(|it| it.id)),
                    first_table,
                    last_table,
                    team,
                });
                Action::Invite(Invite {
                    name,
                    role: role.into(),
                    address: address.unwrap_or_default(),
                    post,
                    phone,
                    minutes: minutes.unwrap_or(0),
                })
            }
            Self::Revoke { name } => {
                let mut valid = records.credentials.iter().filter(|each| !each.revoked);
                let found =
                    valid.find(|each| each.name.to_lowercase() == name.trim().to_lowercase());
                let found = found.ok_or_else(|| {
                    CommandError::input(format!(
                        "nobody called {name:?} has a join code; see `codes`"
                    ))
                })?;
                Action::Revoke(Revoke { credential: found.id })
            }
        };
        desk.execute(action).await
    }
}

fn codes(desk: &Desk) -> Report {
    let mut table = Table::new(["name", "role", "for", "revoked"]);
    for credential in desk.records.credentials.iter() {
        table.push([
            Cell::text(&credential.name),
            Cell::code(credential.role()),
            Cell::text(desk.records.post_in_words(credential.post.unwrap_or_default())),
            Cell::code(yes_no(credential.revoked)),
        ]);
    }
    Report::table("Join codes", table)
}
