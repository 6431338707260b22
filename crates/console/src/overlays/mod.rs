//! Boxes that take the keyboard for a moment.

mod finder;
mod form;
mod menu;
mod picker;
mod question;
mod sheet;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding};

pub(crate) use finder::Finder;
pub(crate) use menu::Menu;
pub(crate) use question::Question;
pub(crate) use sheet::{Sheet, help};

use crate::app::{App, Job};
use crate::theme::STRONG;

/// Leaves a margin on an 80-column screen.
const USUAL_WIDTH: u16 = 76;
/// A box's borders and padding.
const FRAME_WIDTH: u16 = 4;

pub(crate) enum Overlay {
    Form(Box<form::Filling>),
    Menu(Menu),
    Finder(Finder),
    Sheet(Sheet),
    Question(Question),
}

impl Overlay {
    pub(crate) fn form(job: Job, error: Option<String>) -> Self {
        Self::Form(Box::new(form::Filling::new(job, error)))
    }

    pub(crate) fn reason(job: Job, cause: String) -> Self {
        Self::Question(Question::Reason { job: Box::new(job), cause, typed: Default::default() })
    }

    /// Whether nothing would be lost if another took its place.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Form(filling) if filling.is_blank())
    }

    pub(crate) fn takes_text(&self) -> bool {
        !matches!(self, Self::Sheet(_) | Self::Question(Question::Quit))
    }

    /// Puts itself back, unless the key has closed it.
    pub(crate) fn press(self, key: KeyEvent, app: &mut App) {
        if key.code == KeyCode::Esc {
            return;
        }
        let kept = match self {
            Self::Form(filling) => filling.press(key, app).map(Self::Form),
            Self::Menu(menu) => menu.press(key, app).map(Self::Menu),
            Self::Finder(finder) => finder.press(key, app).map(Self::Finder),
            Self::Sheet(sheet) => sheet.press(key).map(Self::Sheet),
            Self::Question(question) => question.press(key, app).map(Self::Question),
        };
        app.overlay = kept.or(app.overlay.take());
    }

    pub(crate) fn hints(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Form(_) => &[
                ("Enter", "do it"),
                ("Tab ↑↓", "other field"),
                ("Ctrl-U", "empty the field"),
                ("Esc", "cancel"),
            ],
            Self::Menu(_) | Self::Finder(_) => {
                &[("Enter", "choose"), ("↑↓", "move"), ("Esc", "cancel")]
            }
            Self::Sheet(_) => &[("↑↓←→", "scroll"), ("Esc", "close")],
            Self::Question(Question::Quit) => &[("y", "leave"), ("Esc", "stay")],
            Self::Question(_) => &[("Enter", "do it"), ("Esc", "cancel")],
        }
    }

    pub(crate) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        match self {
            Self::Form(filling) => filling.draw(app, frame, area),
            Self::Menu(menu) => menu.draw(app, frame, area),
            Self::Finder(finder) => finder.draw(app, frame, area),
            Self::Sheet(sheet) => sheet.draw(frame, area),
            Self::Question(question) => question.draw(frame, area),
        }
    }
}

/// How wide the inside of a box of the usual width is.
fn usual_inside(area: Rect) -> u16 {
    USUAL_WIDTH.min(area.width) - FRAME_WIDTH
}

/// Draws a box in the middle of `area` around a content of this size, and returns its inside.
fn open_box(frame: &mut Frame, area: Rect, title: &str, (width, height): (u16, usize)) -> Rect {
    let height = u16::try_from(height).unwrap_or(u16::MAX).saturating_add(2);
    let [area] =
        Layout::horizontal([width.saturating_add(FRAME_WIDTH)]).flex(Flex::Center).areas(area);
    let [area] = Layout::vertical([height]).flex(Flex::Center).areas(area);
    let block = Block::bordered()
        .title(Line::styled(format!(" {title} "), STRONG))
        .padding(Padding::horizontal(1));
    let inside = block.inner(area);
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    inside
}
