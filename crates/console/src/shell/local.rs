//! Files and programs of the arbiter's own machine.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use flagfall_formats::file;
use tokio::sync::mpsc::Sender;

use crate::app::Message;
use crate::preferences::Preferences;

const MOST_NAMES: usize = 5000;

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn preferences_file() -> Option<PathBuf> {
    variable("FLAGFALL_PREFERENCES")
        .or_else(|| Some(dirs::config_dir()?.join("flagfall/console.json")))
}

/// The folder of unsent changes, beside the settings' file.
pub(super) fn outbox_folder() -> PathBuf {
    preferences_file().unwrap_or_default().with_file_name("unsent")
}

pub(super) fn preferences() -> Result<Preferences, String> {
    let Some(path) = preferences_file() else { return Ok(Preferences::default()) };
    let unusable = |cause: String| format!("{}: {cause}. The usual settings apply", path.display());
    match fs::read_to_string(&path) {
        Ok(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|it| unusable(it.to_string())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Preferences::default()),
        Err(error) => Err(unusable(error.to_string())),
    }
}

pub(super) fn remember(preferences: &Preferences, sender: &Sender<Message>) {
    let Some(path) = preferences_file() else { return };
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        file::write(&path, serde_json::to_vec_pretty(preferences)?)
    };
    if let Err(error) = write() {
        let notice = format!("Your settings hold until you leave. {}: {error}", path.display());
        sender.try_send(Message::Local(Ok(notice))).ok();
    }
}

/// Opens a file in the desktop's program for it. Without a desktop nothing happens, since a text
/// browser would take over the terminal.
pub(super) fn open(path: PathBuf, sender: &Sender<Message>) {
    let program = match () {
        () if cfg!(windows) => "explorer",
        () if cfg!(target_os = "macos") => "open",
        () if variable("DISPLAY").or(variable("WAYLAND_DISPLAY")).is_some() => "xdg-open",
        () => return,
    };
    let sender = sender.clone();
    std::thread::spawn(move || {
        let mut command = Command::new(program);
        command.arg(&path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if let Err(error) = command.status() {
            let cause =
                format!("{} is written, but {program} did not start: {error}", path.display());
            sender.try_send(Message::Local(Err(cause))).ok();
        }
    });
}

pub(super) fn save(path: PathBuf, content: Vec<u8>, sender: &Sender<Message>) {
    let sender = sender.clone();
    tokio::task::spawn_blocking(move || {
        let outcome = match write_new(&path, &content) {
            Ok(written) => Message::Saved(written),
            Err(error) => Message::Local(Err(format!("{}: {error}", path.display()))),
        };
        sender.try_send(outcome).ok();
    });
}

/// Writes under the first free name like `path`, and for this user alone: the content may be a join
/// code.
fn write_new(path: &Path, content: &[u8]) -> io::Result<PathBuf> {
    let (stem, extension) = (path.with_extension(""), path.extension().unwrap_or_default());
    let copies =
        (2..).map(|copy| format!("{}-{copy}.{}", stem.display(), extension.display()).into());
    let free =
        [path.to_owned()].into_iter().chain(copies).find(|it| !it.exists()).unwrap_or_default();
    file::write_private(&free, content)?;
    std::path::absolute(free)
}

/// The names in a folder, sorted, with `/` after a folder's.
pub(super) fn names_in(folder: &str) -> Vec<String> {
    let entries =
        fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let name = |entry: fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<_> = entries.take(MOST_NAMES).filter_map(name).collect();
    names.sort_by_key(|name| (name.ends_with('/'), name.to_lowercase()));
    names
}
