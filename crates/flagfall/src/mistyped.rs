//! Telling a mistyped command from the folder of a new event, since either can be the first word.

use std::ffi::OsString;
use std::path::Path;

/// What to say if the first word of `arguments` was meant as one of `program`'s commands.
pub(crate) fn complaint(program: &clap::Command, arguments: &[OsString]) -> Option<String> {
    let word = arguments.get(1)?.to_str()?;
    if word == "help" || word.starts_with('-') || program.find_subcommand(word).is_some() {
        return None;
    }
    let next = arguments.get(2).and_then(|next| next.to_str()).filter(|it| !it.starts_with('-'));
    let is_verb = <flagfall_commands::Verb as clap::Subcommand>::has_subcommand;
    let exists = Path::new(word).exists();
    let advice = match (nearest(program, word), next) {
        (_, Some(verb)) if exists && is_verb(verb) => {
            format!("did you mean `flagfall hall --data {word} {verb}`?")
        }
        (_, Some(_)) if is_verb(word) => {
            format!("did you mean `flagfall hall --data DIR {word}`?")
        }
        (Some(command), Some(_)) => format!("did you mean `{command}`?"),
        (None, Some(_)) => "`flagfall --help` lists them".into(),
        (Some(command), None) if !exists => format!(
            "did you mean `{command}`? To begin an event in a folder of that name, write ./{word}"
        ),
        (_, None) => return None,
    };
    Some(format!("`{word}` is no command; {advice}"))
}

/// The command that is a slip or two away. clap's own suggestions reach far enough to take
/// `riverside` for one.
fn nearest<'a>(program: &'a clap::Command, word: &str) -> Option<&'a str> {
    const LONG_NAME: usize = 8;
    if word.contains(std::path::is_separator) {
        return None;
    }
    let word = word.to_lowercase();
    let names = program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let slips = names.map(|name| (strsim::osa_distance(&word, name), name));
    let near = slips.filter(|&(slips, name)| slips <= if name.len() < LONG_NAME { 1 } else { 2 });
    near.min().map(|(_, name)| name)
}
