//! A message has its time on the screen, and then leaves. One that says that something was not done stays.

use super::{App, Remark};

const SHOWN_FOR_MS: i64 = 20_000;
const EARLIER_KEPT: usize = 50;

#[derive(Default)]
pub(crate) struct Messages {
    /// The notice and the number of remarks, and since when they have been so.
    shown: (String, usize, i64),
    /// The notes that have left the screen, newest last.
    pub(crate) earlier: Vec<String>,
}

impl App {
    /// An arbiter who has pressed no key since may have been away, and has not seen it.
    pub(super) fn let_messages_go(&mut self) {
        let (notice, remarks, since_ms) = &self.messages.shown;
        if (notice, *remarks) != (&self.notice, self.remarks.len()) {
            self.messages.shown = (self.notice.clone(), self.remarks.len(), self.now_ms);
        } else if self.now_ms - since_ms > SHOWN_FOR_MS && self.pressed_at_ms > *since_ms {
            self.notice.clear();
            let is_passing = |remark: &mut Remark| matches!(remark, Remark::Note(text) if !self.options.notes.contains(text));
            let earlier = &mut self.messages.earlier;
            earlier
                .extend(self.remarks.extract_if(.., is_passing).map(|note| note.text().to_owned()));
            earlier.drain(..earlier.len().saturating_sub(EARLIER_KEPT));
        }
    }
}
