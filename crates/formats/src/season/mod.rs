//! A season's file: its events, its rules and what the arbiter has said of namesakes.
//!
//! It is JSON that the commands write. Its rules are spelt as they are typed.

mod rules;
#[cfg(test)]
mod tests;

use flagfall_pairing::Score;
use flagfall_pairing::season::{Rules, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Problem, ReadError, text};

pub use rules::{read_weight, set_rule, typed_rules};

const FORMAT: u32 = 1;
const MAX_MIB: usize = 4;

/// What a season's table is made from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Season {
    /// What it is called.
    pub name: String,
    /// Its regulations.
    pub rules: Rules,
    /// Its events, in the order of the table's columns.
    pub events: Vec<Source>,
    /// What the arbiter has said of who is who.
    pub answers: Vec<Settled>,
}

/// Where one event is found, and how it counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The event's folder or TRF, from the folder of the season's file.
    pub path: String,
    /// What the table calls it, or empty for its own name.
    pub name: String,
    /// The sections that count, or none for all.
    pub sections: Vec<String>,
    /// What its points are multiplied by.
    pub weight: Score,
}

/// A verdict on two entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The verdict.
    pub verdict: Verdict,
    /// The entries.
    pub entries: [EntryRef; 2],
}

/// One player's entry in one event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryRef {
    /// The event's [`Source::path`].
    pub event: String,
    /// The number that the player keeps there.
    pub id: u32,
    /// The name, so that an answer never passes to somebody else who comes to have that number.
    pub name: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    flagfall_season: u32,
    name: String,
    rules: Map<String, Value>,
    events: Vec<WrittenSource>,
    same: Vec<[EntryRef; 2]>,
    different: Vec<[EntryRef; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSource {
    path: String,
    name: String,
    sections: Vec<String>,
    weight: String,
}

/// Reads a season's file.
pub fn read(bytes: &[u8]) -> Result<Season, ReadError> {
    ReadError::check_size(bytes, MAX_MIB)?;
    let file = parse(&text::decode(bytes))?;
    let (mut season, mut problems) = (Season { name: file.name, ..Season::default() }, Vec::new());
    for (name, value) in &file.rules {
        let typed = value.as_str().ok_or_else(|| "it must be in quotes".to_owned());
        let fault = typed.and_then(|typed| set_rule(&mut season.rules, name, typed)).err();
        problems.extend(fault.map(|cause| Problem::general(format!("rule {name:?}: {cause}"))));
    }
    for (WrittenSource { path, name, sections, weight }, number) in file.events.into_iter().zip(1..)
    {
        match read_weight(&weight) {
            Ok(weight) => season.events.push(Source { path, name, sections, weight }),
            Err(cause) => problems.push(Problem::general(format!("event {number}: {cause}"))),
        }
    }
    for (verdict, all) in [(Verdict::Same, file.same), (Verdict::Different, file.different)] {
        season.answers.extend(all.into_iter().map(|entries| Settled { verdict, entries }));
    }
    if problems.is_empty() { Ok(season) } else { Err(ReadError::new(problems)) }
}

fn parse(text: &str) -> Result<File, ReadError> {
    if !text.contains("flagfall_season") {
        return Err(ReadError::general("it is not a season's file; name one, or a new file"));
    }
    let damaged = |error| ReadError::general(format!("the season's file is damaged: {error}"));
    let format = serde_json::from_str::<Value>(text).map_err(damaged)?["flagfall_season"].as_u64();
    if format > Some(FORMAT.into()) {
        return Err(ReadError::general("a later release of Flagfall wrote it; use that release"));
    }
    serde_json::from_str(text).map_err(damaged)
}

/// The text that [`read`] reads back.
pub fn write(season: &Season) -> String {
    let source = |Source { path, name, sections, weight }: Source| WrittenSource {
        path,
        name,
        sections,
        weight: weight.to_string(),
    };
    let said = |verdict| {
        let answers = season.answers.iter().filter(|answer| answer.verdict == verdict);
        answers.map(|answer| answer.entries.clone()).collect()
    };
    let rules = typed_rules(&season.rules).into_iter();
    let file = File {
        flagfall_season: FORMAT,
        name: season.name.clone(),
        rules: rules.map(|(name, value)| (name.to_owned(), value.into())).collect(),
        events: season.events.iter().cloned().map(source).collect(),
        same: said(Verdict::Same),
        different: said(Verdict::Different),
    };
    format!("{:#}\n", serde_json::json!(file))
}
