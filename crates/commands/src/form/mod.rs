//! A verb as a form: its arguments as fields, read from its clap declaration.

mod catalogue;
mod field;
mod field_name;
mod parse;
#[cfg(test)]
mod tests;

use clap::Arg;
use flagfall_model::{PlayerId, Records, SectionId};

use crate::verbs::Prefill;
use crate::{Kind, VerbName, find};

pub use field::{FieldKind, FormField};
pub use field_name::FieldName;
pub use parse::FormError;

/// What the arbiter is looking at, with which a form starts filled in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    /// A section.
    pub section: Option<SectionId>,
    /// A round's number.
    pub round: Option<u32>,
    /// A board's number in that round.
    pub board: Option<u32>,
    /// A player.
    pub player: Option<PlayerId>,
    /// An incident's id.
    pub incident: Option<u32>,
}

impl Focus {
    /// The same, as the values of the fields that name these things.
    fn values(self, records: &Records) -> Prefill {
        let numbers = [
            (FieldName::Round, self.round),
            (FieldName::Board, self.board),
            (FieldName::Alert, self.incident),
        ];
        let known = numbers.into_iter().filter_map(|(name, it)| Some((name.id(), it?.to_string())));
        let mut values: Prefill = known.collect();
        values.extend(self.player_as_typed(records).map(|it| (FieldName::Player.id(), it)));
        values
    }

    /// The player's name, or the start number where the name would not find them alone.
    fn player_as_typed(self, records: &Records) -> Option<String> {
        let section = records.sections.get(self.section?)?;
        let name = records.players.get(self.player?)?.name();
        let reads_as_a_number = name.parse::<usize>().is_ok();
        if !reads_as_a_number && find::player_by_name(records, [section].into_iter(), name).is_ok()
        {
            return Some(name.to_owned());
        }
        let index = section.start_list.iter().position(|&id| Some(id) == self.player);
        Some(index.map_or(0, |index| index + 1).to_string())
    }
}

/// A verb that is being filled in.
#[derive(Clone, Debug)]
pub struct Form {
    /// Which verb.
    pub verb: VerbName,
    /// What it does.
    pub about: String,
    /// Its arguments.
    pub fields: Vec<FormField>,
    focus: Focus,
}

impl Form {
    /// The form of `verb`, filled in from what is in focus and, for a change, its present values.
    pub fn new(verb: VerbName, records: &Records, focus: Focus) -> Self {
        let known = [verb.prefill(records, focus), focus.values(records)].concat();
        let field = |argument: &Arg| {
            let value = known.iter().find(|(id, _)| argument.get_id() == id);
            let default = argument.get_default_values().first();
            let default = default.map(|value| value.to_string_lossy().into_owned());
            let value = value.map(|(_, value)| value.clone()).or(default);
            FormField::new(argument.clone(), value.unwrap_or_default(), records)
        };
        let arguments = verb.command().get_arguments().filter(|argument| !argument.is_hide_set());
        Self { verb, about: verb.about(), fields: arguments.map(field).collect(), focus }
    }

    /// Whether it can be shown at once: nothing has to be filled in, and nothing changes.
    pub fn only_shows(&self) -> bool {
        self.only_reads() && self.first_needed().is_none()
    }

    /// Whether it may be carried out again and again, to keep its report up to date.
    pub fn only_reads(&self) -> bool {
        let facts = self.verb.facts;
        let switch = facts.changes_with.and_then(|id| self.field(id));
        facts.kind == Kind::Report && switch.is_none_or(|it| it.value != field::ON)
    }

    fn field(&self, id: &str) -> Option<&FormField> {
        self.fields.iter().find(|field| field.argument.get_id() == id)
    }

    /// Whether it has that field.
    pub fn has(&self, name: FieldName) -> bool {
        self.field(name.id()).is_some()
    }

    /// What that field holds, if the form has it.
    pub fn value(&self, name: FieldName) -> Option<&str> {
        self.field(name.id()).map(|field| field.value.as_str())
    }

    /// Fills in that field, which the form must have.
    #[must_use]
    pub fn with(mut self, name: FieldName, value: impl ToString) -> Self {
        let field = self.fields.iter_mut().find(|field| field.is(name));
        debug_assert!(field.is_some(), "{} has no field {name:?}", self.verb);
        if let Some(field) = field {
            field.value = value.to_string();
        }
        self
    }

    /// Turns that switch on or off, if the form has it.
    #[must_use]
    pub fn switched(self, name: FieldName, on: bool) -> Self {
        if self.has(name) { self.with(name, if on { field::ON } else { "" }) } else { self }
    }

    /// If another player has been named, puts their details in place of those that it began with,
    /// so that one player's are never written over another's.
    pub fn follow_player(&mut self, records: &Records) {
        let named = self
            .value(FieldName::Player)
            .zip(self.focus.section.and_then(|id| records.sections.get(id)));
        let player = named.and_then(|(typed, section)| match typed.trim().parse() {
            Ok(number) => find::player_by_number(records, section, number).ok(),
            Err(_) => find::player_by_name(records, [section].into_iter(), typed).ok(),
        });
        let Some(player) = player.filter(|it| Some(it.id) != self.focus.player) else { return };
        self.focus.player = Some(player.id);
        let fresh = Self::new(self.verb, records, self.focus);
        for (field, fresh) in self.fields.iter_mut().zip(fresh.fields) {
            if field.is_untouched() {
                *field = fresh;
            }
        }
    }
}
