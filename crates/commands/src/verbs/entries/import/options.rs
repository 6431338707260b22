//! How an entry list is to be read, where the file leaves it open.

use clap::{Args, ValueEnum};
use flagfall_formats::date::{Date, DateOrder};
use flagfall_formats::entries::{ColumnChoice, Mend, Options};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Dates {
    DayFirst,
    MonthFirst,
}

impl From<Dates> for DateOrder {
    fn from(dates: Dates) -> Self {
        match dates {
            Dates::DayFirst => Self::DayFirst,
            Dates::MonthFirst => Self::MonthFirst,
        }
    }
}

/// The options of every command that reads an entry list.
#[derive(Clone, Args)]
pub struct EntryListOptions {
    /// Which column holds a field, like name=Child or rating= for none. The fields are name, surname,
    /// given, fide_id, rating, title, federation, sex, born, club, section, national_id, national_rating, byes, paid and group
    #[arg(long, value_name = "FIELD=HEADING")]
    column: Vec<ColumnChoice>,
    /// How to read 01/02/2001, if no other date settles it
    #[arg(long)]
    dates: Option<Dates>,
    /// The text's encoding, like windows-1250, if names look wrong
    #[arg(long)]
    encoding: Option<String>,
    /// The workbook's sheet, if not the first with a list
    #[arg(long)]
    sheet: Option<String>,
    /// The heading of the rating to use; the same as --column rating=HEADING
    #[arg(long, value_name = "HEADING")]
    rating_column: Option<String>,
    /// A line to leave out
    #[arg(long, value_name = "LINE")]
    skip: Vec<usize>,
    /// A line as it should have been, like '12=Example, Ada | 1850'
    #[arg(long, value_name = "LINE=CELLS")]
    mend: Vec<Mend>,
}

impl EntryListOptions {
    /// The same, for the reader.
    pub fn options(&self) -> Options {
        Options {
            date_order: self.dates.map(Into::into),
            columns: self.column.clone(),
            encoding: self.encoding.clone(),
            sheet: self.sheet.clone(),
            rating_column: self.rating_column.clone(),
            skip: self.skip.clone(),
            mend: self.mend.clone(),
            today: Some(Date::today()),
            ..Options::default()
        }
    }
}
