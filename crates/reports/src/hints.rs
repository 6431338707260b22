//! How a user supplies what a report lacks. The reports know no front end, so it says this for them.

/// A front end's words on how to supply each missing thing. They are added to the message that
/// names the lack, and an empty one adds nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// How to give a time control that can be read.
    pub time_control: &'static str,
    /// How to give the host federation.
    pub host: &'static str,
    /// How to give the year that ages are counted in.
    pub year: &'static str,
    /// How to give a national scheme.
    pub scheme: &'static str,
    /// How to give the prizes.
    pub prizes: &'static str,
    /// How to give the order of a play-off or of lots.
    pub play_off_or_lots: &'static str,
    /// How to name the second section of a combined prize.
    pub other_section: &'static str,
    /// The name of the setting that takes a list of tie-breaks.
    pub tie_breaks_setting: &'static str,
    /// The name of the setting that records FIDE's approval of a fast time control.
    pub approval_setting: &'static str,
}

impl Hints {
    /// The clause that follows a limit which FIDE can lift.
    pub(crate) fn unless_approved(&self) -> String {
        match self.approval_setting {
            "" => ", unless FIDE has approved the event".into(),
            setting => format!(", unless FIDE has approved the event ({setting})"),
        }
    }
}

/// `message`, followed by the hint if there is one.
pub(crate) fn hinted(message: &str, hint: &str) -> String {
    if hint.is_empty() { message.into() } else { format!("{message}; {hint}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Printout, Request, SectionData};

    #[test]
    fn a_message_names_a_way_on_only_in_the_front_end_s_words() {
        let refusal = |hints| {
            let data = SectionData::default().with_hints(hints);
            data.sheets(&Request::new(Printout::Prizes)).unwrap_err().to_string()
        };
        assert_eq!(refusal(Hints::default()), "there is no prize file");
        let hints = Hints { prizes: "upload one", ..Hints::default() };
        assert_eq!(refusal(hints), "there is no prize file; upload one");
    }
}
