//! The regulations, for the notice board.

use super::SheetBuilder;
use crate::Error;
use crate::sheet::{Block, Sheet};

impl SheetBuilder<'_> {
    pub(super) fn regulations_sheet(&self) -> Result<Sheet, Error> {
        if self.data.regulations.is_empty() {
            return Err(Error::new(
                "a rating report does not hold the regulations; print them from the hall",
            ));
        }
        let pages = self.data.regulations.iter().filter(|(_, lines)| !lines.is_empty());
        let blocks = pages.flat_map(|(heading, lines)| {
            [Block::Heading(heading.clone()), Block::Facts(lines.clone())]
        });
        Ok(blocks.fold(Sheet::new("Regulations"), Sheet::with))
    }
}
