//! Admitting phones, and the codes that make tablets the tables' clocks.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use flagfall_proto::v1::phones_action::Action;
use flagfall_proto::v1::{Admit, Credential, EnrolmentStage, InviteClocks, Receipt, Role};
use flagfall_reports::passes::{ABOUT_THE_WARNING, Slip, Slips};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::range;
use crate::{Answer, CommandError, Desk, Report, files, words};

verbs! {
    /// Show the phones and tablets, and the code that each waiting one shows
    #[example("phones")]
    #[facts(Kind::Report, Scope::Hall)]
    Phones,
    /// Let in a phone that has scanned its code, if it shows the same six digits
    #[example("admit '482 193'")]
    #[facts(Kind::Change, Scope::Hall)]
    Admit {
        /// The digits that it shows, or whose it is
        #[arg(required_unless_present = "clocks")]
        phone: Option<String>,
        /// Every tablet that waits to be a table's clock
        #[arg(long, conflicts_with = "phone")]
        clocks: bool,
    },
    /// Print a QR code for each table, which makes a tablet that table's clock
    #[example("table-codes 1-40")]
    #[facts(Kind::Change, Scope::Hall)]
    TableCodes {
        /// Like 1-40
        #[arg(value_parser = range)]
        tables: RangeInclusive<u32>,
        /// Where to write the page; if left out, it is named after what it is
        file: Option<PathBuf>,
        /// How long the codes are good for, if not 30 minutes
        #[arg(long)]
        minutes: Option<u32>,
        /// Replace the file if it exists
        #[arg(long)]
        replace: bool,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Phones => Ok(list(desk).into()),
            Self::Admit { phone, .. } => {
                let credentials = match phone {
                    Some(typed) => vec![waiting(desk, &typed)?.id],
                    None => waiting_clocks(desk)?,
                };
                desk.execute(Action::Admit(Admit { credentials }).into()).await
            }
            Self::TableCodes { tables, file, minutes, replace } => {
                let path = file.unwrap_or_else(|| {
                    format!("table-codes-rev{}.html", desk.records.revision).into()
                });
                if !replace {
                    files::need_free(&path)?;
                }
                let (first_table, last_table) = tables.into_inner();
                let invite =
                    InviteClocks { first_table, last_table, minutes: minutes.unwrap_or(0) };
                match desk.execute(Action::InviteClocks(invite).into()).await? {
                    Answer::Done(receipt) => {
                        files::write(desk, &path, table_slips(desk, receipt).as_bytes(), true)
                    }
                    preview => Ok(preview),
                }
            }
        }
    }
}

fn waiting<'a>(desk: &'a Desk, typed: &str) -> Outcome<&'a Credential> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '-'], "");
    let fitting = desk
        .records
        .waiting_phones()
        .filter(|(phone, code)| [plain(code), plain(&phone.name)].contains(&plain(typed)));
    match fitting.collect::<Vec<_>>()[..] {
        [(phone, _)] => Ok(phone),
        [] => Err(CommandError::input(format!(
            "no waiting phone shows {typed:?} or has that name; see `phones`"
        ))),
        _ => Err(CommandError::input(format!(
            "several waiting phones fit {typed:?}; see `phones`, and give the other of name and code"
        ))),
    }
}

fn waiting_clocks(desk: &Desk) -> Outcome<Vec<u32>> {
    let clocks = desk.records.waiting_phones().filter(|(phone, _)| phone.role() == Role::Device);
    let ids: Vec<_> = clocks.map(|(phone, _)| phone.id).collect();
    if ids.is_empty() {
        Err(CommandError::NotNow("no tablet waits to be admitted".into()))
    } else {
        Ok(ids)
    }
}

fn table_slips(desk: &Desk, receipt: Receipt) -> String {
    let slips = receipt.passes.into_iter().map(|pass| Slip {
        heading: pass.name,
        detail: format!("works once, until {}", words::day_and_minute(pass.expires_at_ms)),
        address: pass.address,
    });
    let advice = &format!(
        "Scan this with the table's tablet. {ABOUT_THE_WARNING} The chief arbiter then admits it."
    );
    Slips { event: &desk.records.event.name, title: "Table codes", advice, slips: slips.collect() }
        .html()
}

fn list(desk: &Desk) -> Report {
    let mut table = Table::new(["name", "role", "for", "state", "shows"]);
    for phone in desk.records.credentials.iter().filter(|it| !it.revoked) {
        let Some(enrolment) = &phone.enrolment else { continue };
        let (state, shows) = match enrolment.stage() {
            EnrolmentStage::Admitted => ("admitted".into(), ""),
            EnrolmentStage::Waiting => ("waiting".into(), &*enrolment.short_code),
            _ => (format!("invited until {}", words::day_and_minute(enrolment.expires_at_ms)), ""),
        };
        table.push([
            Cell::text(&phone.name),
            Cell::code(phone.role()),
            Cell::text(desk.records.post_in_words(phone.post.unwrap_or_default())),
            Cell::code(state),
            Cell::code(shows),
        ]);
    }
    Report::table("Phones and tablets", table)
}
