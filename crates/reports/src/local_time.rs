//! Moments as the hall's wall clock showed them.

/// A moment in this machine's time zone, in a `strftime` format.
pub fn local_time(at_ms: i64, format: &str) -> String {
    let moment = jiff::Timestamp::from_millisecond(at_ms).unwrap_or_default();
    jiff::tz::TimeZone::system().to_datetime(moment).strftime(format).to_string()
}
