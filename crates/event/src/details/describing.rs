//! The event's own details.

use flagfall_proto::v1::EventDetails;
use flagfall_proto::v1::change::Change;
use flagfall_text::message;

use crate::context::{Context, Decision};
use crate::{Refusal, checks, limits};

pub(crate) fn describe(context: &Context, details: &EventDetails) -> Decision {
    let deputies = details.deputy_arbiters.iter().map(|name| checks::name("a deputy's name", name));
    let details = EventDetails {
        name: checks::optional_name("the event's name", &details.name)?,
        city: checks::optional_name("the city", &details.city)?,
        federation: checks::federation(&details.federation)?,
        start_date: checks::date("the start date", &details.start_date)?,
        end_date: checks::date("the end date", &details.end_date)?,
        chief_arbiter: checks::optional_name("the chief arbiter's name", &details.chief_arbiter)?,
        deputy_arbiters: deputies.collect::<Result<_, _>>()?,
        tables: checks::at_most("the number of tables", details.tables, limits::TABLES)?,
    };
    if !details.end_date.is_empty() && details.end_date < details.start_date {
        let (start, end) = (&details.start_date, &details.end_date);
        return Err(Refusal::invalid(message!(
            "the event would end ({end}) before it starts ({start})"
        )));
    }
    let records = &context.state.records;
    if details == *records.event {
        return Ok(Vec::new());
    }
    context.need_seen(records.event_revision)?;
    Ok(vec![Change::EventDescribed(details)])
}
