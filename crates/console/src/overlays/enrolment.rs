//! A phone's QR code, with what to do with it.

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_commands::words;
use flagfall_model::Records;
use flagfall_proto::v1::Pass;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::Hints;
use crate::app::{App, Effect};
use crate::theme::{PLAIN, STRONG};
use crate::widgets::text::{paragraph, put_lines, width};

pub(crate) struct Enrolment(pub(crate) Pass);

impl Enrolment {
    /// The phone's credential, once it has scanned the code.
    pub(crate) fn scanned_by(&self, records: &Records) -> Option<u32> {
        records
            .waiting_phones()
            .find(|(phone, _)| phone.name == self.0.name)
            .map(|(phone, _)| phone.id)
    }

    pub(super) fn hints() -> Hints {
        vec![(KeyCode::Char('c'), "copy the address"), (KeyCode::Esc, "close")]
    }

    pub(super) fn press(self, key: KeyEvent, app: &mut App) -> Option<Self> {
        if key.code == KeyCode::Char('c') {
            app.emit(Effect::Copy(self.0.address.clone().into()));
        }
        Some(self)
    }

    /// A code needs 19 lines, so it takes all that is above the hints.
    pub(super) fn draw(&self, app: &App, frame: &mut Frame, body: Rect) {
        let area = Rect { y: 0, height: frame.area().height - 1, ..body };
        let code = words::qr_lines(&self.0.address);
        let fits = !app.theme.ascii && code.len() + 3 <= area.height.into();
        let (code_width, code_height) =
            if fits { (code.first().map_or(0, |line| width(line)), code.len()) } else { (0, 13) };
        frame.render_widget(Clear, area);
        let [top, address] = Layout::vertical([Length(code_height as u16), Length(2)]).areas(area);
        let [left, right] =
            Layout::horizontal([Length(code_width as u16), Fill(1)]).spacing(2).areas(top);
        put_lines(
            frame,
            left,
            code.into_iter().map(|line| Line::styled(line, PLAIN.white().on_black())),
        );
        let mut lines = paragraph(&format!("A phone for {}", self.0.name), STRONG, right.width);
        let lack = (!fits).then(|| {
            "The QR code needs symbols and a window of 24 lines; until then, type the address."
                .to_owned()
        });
        for step in words::how_to_enrol(&self.0).into_iter().chain(lack) {
            lines.push(Line::default());
            lines.extend(paragraph(&step, PLAIN, right.width));
        }
        put_lines(frame, right, lines);
        put_lines(frame, address, paragraph(&self.0.address, app.theme.accent(), address.width));
    }
}
