//! A verb's name, and what a front end needs to know of the verb before it is filled in.

use std::fmt;

use heck::AsKebabCase;

/// Which verb. Each declaration adds a constant, such as [`VerbName::PairLate`], which displays as
/// it is typed: `pair-late`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VerbName {
    pub(crate) variant: &'static str,
    /// What was declared with it.
    pub facts: &'static Facts,
}

impl fmt::Display for VerbName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", AsKebabCase(self.variant))
    }
}

impl fmt::Debug for VerbName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.variant)
    }
}

/// What carrying out a verb does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It shows how things stand, so a front end may run it unasked, and again to keep it fresh.
    Report,
    /// It changes nothing, but answers one question, once.
    Question,
    /// It changes the event, or writes a file.
    Change,
    /// A change that withdraws, removes or overrules, so that a form knows it to be
    /// [grave](flagfall_model::Records::is_grave) in advance. A person sees its effect first, and says yes.
    AsksFirst,
}

/// What a verb is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Something that belongs to no section, such as a backup or a join code.
    Hall,
    /// Every section, unless a script names one.
    Event,
    /// One section.
    Section,
    /// A round of one section.
    Round,
    /// The game on its `board`.
    Game,
    /// Its `player`.
    Player,
    /// Its `team`.
    Team,
    /// Its `match` between teams.
    Match,
    /// Its `alert`.
    Alert,
    /// Its `device`.
    Device,
}

/// What is declared of every verb.
#[derive(Debug, PartialEq, Eq)]
pub struct Facts {
    /// What it does.
    pub kind: Kind,
    /// What it is about.
    pub scope: Scope,
    /// Whether it makes sense in a folder that holds no event yet.
    pub begins_an_event: bool,
    /// Why it refuses `--section`, if that would seem to limit it and could not.
    pub refuses_a_section: Option<&'static str>,
    /// In a team section it takes teams for its players, and a match for its board.
    pub takes_teams: bool,
    /// The switch with which a report also changes what it shows.
    pub(crate) changes_with: Option<&'static str>,
}

impl Facts {
    pub(crate) const fn new(kind: Kind, scope: Scope) -> Self {
        Self {
            kind,
            scope,
            begins_an_event: false,
            refuses_a_section: None,
            takes_teams: false,
            changes_with: None,
        }
    }

    pub(crate) const fn begins_an_event(self) -> Self {
        Self { begins_an_event: true, ..self }
    }

    pub(crate) const fn refuses_a_section(self, why: &'static str) -> Self {
        Self { refuses_a_section: Some(why), ..self }
    }

    pub(crate) const fn takes_teams(self) -> Self {
        Self { takes_teams: true, ..self }
    }

    pub(crate) const fn changes_with(self, switch: &'static str) -> Self {
        Self { changes_with: Some(switch), ..self }
    }
}
