//! Styles. They use the terminal's own palette, so they suit light and dark, and none of them is
//! the only sign of anything.

use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) ascii: bool,
    pub(crate) colour: bool,
}

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub(crate) const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub(crate) const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);

impl Theme {
    fn tinted(self, colour: Color) -> Style {
        if self.colour { STRONG.fg(colour) } else { STRONG }
    }

    pub(crate) fn accent(self) -> Style {
        self.tinted(Color::Cyan)
    }

    pub(crate) fn alarm(self) -> Style {
        self.tinted(Color::Red)
    }

    pub(crate) fn attention(self) -> Style {
        self.tinted(Color::Magenta)
    }

    pub(crate) fn good(self) -> Style {
        self.tinted(Color::Green)
    }

    /// Marks the cursor's row and the running clock.
    pub(crate) fn pointer(self) -> &'static str {
        if self.ascii { ">" } else { "▸" }
    }

    /// A result or a score, with `1/2` as one character where the font may have it.
    pub(crate) fn halves(self, text: impl ToString) -> String {
        if self.ascii {
            text.to_string().replace('½', ".5")
        } else {
            text.to_string().replace("1/2", "½")
        }
    }
}
