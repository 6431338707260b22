//! What a field might be meant to hold: a player, a team, a file, or a line of a rating list.

use flagfall_commands::{FieldKind, FieldName, FormField, Report, Search, VerbName, words};
use flagfall_model::Details;

use super::FormEditor;
use crate::app::{App, Effect, Lookup, Task};

const MOST_OFFERS: usize = 50;
const FEWEST_LETTERS_TO_LOOK_UP: usize = 3;

pub(super) struct Offer {
    /// What goes into the field.
    value: String,
    pub(super) shown: String,
}

#[derive(Default)]
pub(super) struct Offers {
    pub(super) list: Vec<Offer>,
    pub(super) picked: Option<usize>,
    /// The folder last listed, and the names in it.
    folder: Option<(String, Vec<String>)>,
}

/// A path up to its last separator, and the rest.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(std::path::is_separator).map_or(0, |last| last + 1))
}

impl FormEditor {
    pub(super) fn looks_up(&self) -> bool {
        self.current().is_some_and(|field| field.is(FieldName::Query))
    }

    /// Of a field with several values, those that are complete, and the one being typed.
    fn split_value(&self) -> (&str, &str) {
        let (typed, several) =
            (self.typed.value(), self.current().is_some_and(FormField::takes_several));
        typed.split_at(
            typed.rfind(FormField::SEPARATOR).filter(|_| several).map_or(0, |last| last + 1),
        )
    }

    pub(super) fn has_choice_of_offers(&self) -> bool {
        let is_path = self.current().is_some_and(|field| field.kind == FieldKind::Path);
        !self.offers.list.is_empty()
            && (!self.fresh
                || (is_path
                    && self.typed.value().is_empty()
                    && self.first_needed() == Some(self.field)))
    }

    pub(super) fn look_for_offers(&mut self, app: &mut App) {
        (self.offers.list, self.offers.picked) = (Vec::new(), None);
        let Some(field) = self.current() else { return };
        let lookup = match field.kind {
            FieldKind::Player => return self.offers.list = self.players(),
            FieldKind::Team => return self.offers.list = self.teams(),
            FieldKind::Path => Lookup::Folder(split_path(&field.path()).0.to_owned()),
            _ if self.looks_up() && field.value.chars().count() >= FEWEST_LETTERS_TO_LOOK_UP => {
                let form = app.form(VerbName::LookUp).with(FieldName::Query, &field.value);
                Lookup::Report(app.job(Task::Form(form)))
            }
            _ => return,
        };
        self.offer_files();
        app.emit(Effect::Lookup(Box::new(lookup)));
    }

    fn players(&self) -> Vec<Offer> {
        let (records, typed) = (&self.job.seen, self.split_value().1.trim());
        let (Some(section), search) = (self.job.seen_section(), Search::new(typed)) else {
            return Vec::new();
        };
        let found =
            records.players_of(section).zip(1..).filter_map(|(player, number): (_, usize)| {
                let by_number = (typed.parse() == Ok(number)).then_some(0);
                Some((
                    by_number.or_else(|| search.place_in(player.name()))?,
                    number,
                    &player.details,
                ))
            });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|&(place, number, _)| (place, number));
        let offer = |&(_, number, details): &(usize, usize, &Details)| {
            let has_namesake = found.iter().filter(|it| it.2.name == details.name).count() > 1;
            let value = if has_namesake { number.to_string() } else { details.name.clone() };
            let rating = words::rating(details.rating);
            Offer {
                value,
                shown: format!("{} · no. {number} · {rating} {}", details.name, details.federation),
            }
        };
        found.iter().take(MOST_OFFERS).map(offer).collect()
    }

    fn teams(&self) -> Vec<Offer> {
        let (records, typed) = (&self.job.seen, self.split_value().1.trim());
        let (teams, search) = (
            self.job.seen_section().into_iter().flat_map(|it| records.teams_of(it)),
            Search::new(typed),
        );
        let found = teams.zip(1..).filter_map(|(team, number): (_, usize)| {
            let by_number = (typed.parse() == Ok(number)).then_some(0);
            let names = format!("{} {}", team.name(), team.details.short_name);
            Some((by_number.or_else(|| search.place_in(&names))?, number, team.name()))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_unstable();
        let offer = |(_, number, name): (usize, usize, &str)| {
            // A name that is a number would be taken for another team's.
            let value =
                if name.parse::<usize>().is_ok() { number.to_string() } else { name.to_owned() };
            Offer { value, shown: format!("{name} · no. {number}") }
        };
        found.into_iter().take(MOST_OFFERS).map(offer).collect()
    }

    pub(crate) fn take_folder(&mut self, folder: String, names: Vec<String>) {
        self.offers.folder = Some((folder, names));
        self.offer_files();
    }

    fn offer_files(&mut self) {
        let Some(path) =
            self.current().filter(|it| it.kind == FieldKind::Path).map(FormField::path)
        else {
            return;
        };
        let (folder, start) = split_path(&path);
        let Some((_, names)) = self.offers.folder.as_ref().filter(|(listed, _)| listed == folder)
        else {
            return;
        };
        let fitting = names
            .iter()
            .filter(|it| it.starts_with(start) && it.starts_with('.') == start.starts_with('.'));
        let offers =
            fitting.map(|name| Offer { value: format!("{folder}{name}"), shown: name.clone() });
        self.offers.list = offers.collect();
        self.offers.picked = self.offers.picked.filter(|&picked| picked < self.offers.list.len());
    }

    pub(crate) fn take_listed(&mut self, report: &Report) {
        let Some(table) =
            report.table.as_ref().filter(|_| self.looks_up() && self.offers.picked.is_none())
        else {
            return;
        };
        let ids = ["fide_id", "national_id", "name"]
            .map(|key| table.keys().position(|heading| heading == key));
        let offers = table.rows().iter().filter_map(|row| {
            let cells: Vec<_> =
                row.iter().map(|cell| cell.as_str()).filter(|it| !it.is_empty()).collect();
            Some(Offer {
                value: ids
                    .iter()
                    .flatten()
                    .map(|&at| row[at].as_str())
                    .find(|it| !it.is_empty())?
                    .to_owned(),
                shown: cells.join(" · "),
            })
        });
        self.offers.list = offers.collect();
    }

    /// What all the files offered begin with, if that is more than has been typed.
    pub(super) fn completion(&self) -> Option<String> {
        let field = self.current().filter(|field| field.kind == FieldKind::Path && !self.fresh)?;
        let (first, others) = self.offers.list.split_first()?;
        let mut shared = first.value.clone();
        while !others.iter().all(|offer| offer.value.starts_with(&shared)) {
            shared.pop();
        }
        Some(shared).filter(|shared| shared.len() > field.path().len())
    }

    pub(super) fn complete(&mut self, app: &mut App) {
        self.completion().into_iter().for_each(|shared| self.replace_with(shared, app));
    }

    pub(super) fn take_offer(&mut self, index: usize, app: &mut App) {
        let Some(Offer { value, .. }) = self.offers.list.get(index) else { return };
        let text = match self.current().is_some_and(FormField::takes_several) {
            true => format!("{}{value}{}", self.split_value().0, FormField::SEPARATOR),
            false => value.clone(),
        };
        self.replace_with(text, app);
    }

    fn replace_with(&mut self, text: String, app: &mut App) {
        (self.typed, self.fresh) = (text.as_str().into(), false);
        self.set(text);
        self.look_for_offers(app);
    }
}
