//! The folder of lists. Each is one file that never changes, so that readers need no lock, and an import replaces
//! it in one step.

mod file;
mod layout_1;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

pub(crate) use self::file::{ListFile, Rows};
use crate::Error;
use crate::row::fold;

pub(crate) const FIDE: &str = "FIDE";
const EXTENSION: &str = "list2";

/// What a list is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// Like `FIDE`, `ECF` or `Club`. The lists of one body for several rates of play share it.
    pub name: String,
    /// The one rate of play that it is for, as an index of [`crate::List`]. Absent: all.
    pub(crate) pace: Option<usize>,
    /// Its month, like `2027-01`, or its day. Empty: not known.
    pub date: String,
    /// The name of the file that it was imported from.
    pub source: String,
    /// How many players it has.
    pub players: usize,
    /// Its place in the order of imports.
    pub(crate) serial: u64,
}

impl About {
    /// Its name, with its rate of play if it has only one.
    pub fn title(&self) -> String {
        let pace = self.pace.and_then(|pace| [" standard", " rapid", " blitz"].get(pace));
        format!("{}{}", self.name, pace.unwrap_or(&""))
    }

    /// Whether it is one of FIDE's own.
    pub fn is_fide(&self) -> bool {
        self.name == FIDE
    }

    fn path_in(&self, directory: &Path) -> PathBuf {
        directory.join(format!(
            "{}.{EXTENSION}",
            String::from_utf8_lossy(&fold(&self.title())).replace(' ', "-")
        ))
    }
}

/// Where this user's lists are kept: `FLAGFALL_RATING_LIST`, or the system's place for program data.
pub fn default_directory() -> Option<PathBuf> {
    let named = env::var_os("FLAGFALL_RATING_LIST").filter(|it| !it.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::data_local_dir()?.join("flagfall/rating-list")))
}

fn paths(directory: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::file(directory))?,
    };
    Ok(entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == EXTENSION))
        .collect())
}

/// The lists, in the order in which they were imported.
pub(crate) fn open(directory: &Path) -> Result<Vec<ListFile>, Error> {
    layout_1::migrate(directory)?;
    let mut lists =
        paths(directory)?.iter().map(|path| ListFile::open(path)).collect::<Result<Vec<_>, _>>()?;
    lists.sort_by_key(|list| list.about.serial);
    Ok(lists)
}

/// Adds a list, in place of any of its title. One that is damaged does not stand in the way.
pub(crate) fn put(
    directory: &Path,
    about: &mut About,
    rows: Rows,
    progress: impl FnMut(u64),
) -> Result<(), Error> {
    fs::create_dir_all(directory).map_err(Error::file(directory))?;
    let replaces_layout_1 = about.is_fide() && about.pace.is_none();
    if !replaces_layout_1 {
        layout_1::migrate(directory)?;
    }
    let serials = paths(directory)?
        .into_iter()
        .filter_map(|path| Some(ListFile::open(&path).ok()?.about.serial));
    about.serial = serials.max().unwrap_or(0) + 1;
    rows.write(&about.path_in(directory), about, progress).map_err(Error::file(directory))?;
    if replaces_layout_1 {
        layout_1::discard(directory);
    }
    Ok(())
}

/// Removes the list with this title.
pub fn remove(directory: &Path, title: &str) -> Result<(), Error> {
    layout_1::migrate(directory)?;
    let path = About { name: title.into(), ..About::default() }.path_in(directory);
    fs::remove_file(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::Unknown(title.into()),
        _ => Error::file(path)(error),
    })
}
