//! What waits for an answer, with all that is known of the one under the cursor.

use flagfall_commands::words;
use flagfall_model::GameId;
use flagfall_proto::v1::{Ask, PlayerRequest};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Waiting, focused, in_order};
use crate::app::App;
use crate::theme::{PLAIN, STRONG};
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::{paragraph, placeholder, put_lines};

const NOTHING: &str = "Nothing waits. Phones to admit will appear here, and what players ask for from their own phones or at the door.\n\n\
o chooses what they may ask for, k gives their links, and i invites a phone.";

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let (all, Some(selected)) = (in_order(app), focused(app)) else {
        return placeholder(frame, area, NOTHING);
    };
    let (heading, detail) = match selected {
        Waiting::Phone(_, code) => (
            in_words(app, selected),
            format!("Admit it only if the phone in front of you shows {code}."),
        ),
        Waiting::Request(request, ask) => (in_words(app, selected), detail(app, request, ask)),
    };
    let lines = [(heading, STRONG), (detail, PLAIN)]
        .map(|(text, style)| paragraph(&app.theme.halves(text), style, area.width - 2))
        .concat();
    let [list, below] =
        Layout::vertical([Fill(1), Length((lines.len() as u16).min(area.height / 2))])
            .spacing(1)
            .areas(area);
    put_lines(frame, below.inner(Margin::new(1, 0)), lines);

    let title = Line::raw(format!(" Requests: {} waiting", all.len()));
    let columns = vec![
        Column::Number("No.", 4),
        Column::Text("Time", 8),
        Column::Text("Kind", 10),
        Column::Rest("What"),
    ];
    List { title, columns, rows: all.len() }.draw(app, frame, list, |index| {
        let what = Span::raw(app.theme.halves(in_words(app, all[index])));
        match all[index] {
            Waiting::Phone(..) => vec![
                Span::raw(""),
                Span::raw(""),
                Span::styled("phone", app.theme.attention()),
                what,
            ],
            Waiting::Request(request, ask) => {
                vec![
                    number(request.id),
                    Span::raw(words::time_of_day(request.at_ms)),
                    Span::raw(ask.kind().to_string()),
                    what,
                ]
            }
        }
    });
}

fn in_words(app: &App, waiting: Waiting) -> String {
    match waiting {
        Waiting::Phone(phone, code) => format!("{code}: {}, as a {}", phone.name, phone.role()),
        Waiting::Request(_, ask) => app.records.request_in_words(ask).to_string(),
    }
}

fn detail(app: &App, request: &PlayerRequest, ask: &Ask) -> String {
    let records = &app.records;
    let more = match (
        &ask.entry,
        records.games.get(GameId(ask.game)).map(|game| records.reports_of(game)),
    ) {
        (Some(form), _) => words::entry_form(form),
        (_, Some([Some(white), Some(black)])) if white == black => {
            "Both players report this.".into()
        }
        (_, Some([Some(_), Some(_)])) => "The opponent reports another result.".into(),
        (_, Some(_)) => "The opponent has not reported.".into(),
        (None, None) => String::new(),
    };
    format!("{}, by way of {}. {more}", records.section_name(request.section), request.sent_by)
}
