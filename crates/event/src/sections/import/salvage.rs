//! Keeping all that the hall can take of an imported file, so that one bad field costs only itself.

use std::collections::{HashMap, HashSet};

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{EventDetails, ImportSection, ImportedPlayer, TeamDetails};
use flagfall_text::{Message, message, shortened};

use crate::context::{Context, Decision, note};
use crate::details::describing;
use crate::{Refusal, checks, limits};

/// How many notes an import gives, so that a file with a bad column does not fill the screen.
const NOTES_SHOWN: usize = 20;

/// What has had to be changed or left out.
#[derive(Default)]
pub(crate) struct Salvage(Vec<Message>);

impl Salvage {
    pub(crate) fn notes(self) -> impl Iterator<Item = Change> {
        let rest = |more: usize| message!("{more} more details are changed or left out.");
        shortened(self.0, NOTES_SHOWN, rest).into_iter().map(note)
    }

    /// The value if it passed its check, or else none.
    fn keep<T: Default>(&mut self, checked: Result<T, Refusal>) -> T {
        checked.unwrap_or_else(|cause| {
            self.0.push(message!("Left out: {cause}."));
            T::default()
        })
    }

    /// A name, cut to the length that the hall takes.
    fn name(&mut self, what: &'static str, name: &str) -> String {
        let cut: String = name.trim().chars().take(limits::NAME_CHARACTERS).collect();
        if cut != name.trim() {
            self.0.push(message!(
                "Cut to {} characters: {}.",
                limits::NAME_CHARACTERS,
                Message::from(what)
            ));
        }
        self.keep(checks::optional_name(what, &cut))
    }

    pub(crate) fn section(&mut self, import: &ImportSection, today: &str) -> ImportSection {
        let mut import = import.clone();
        if let Some(settings) = &mut import.settings {
            settings.name = self.name("the section's name", &settings.name);
        }
        let mut names = HashSet::new();
        for (team, number) in import.teams.iter_mut().zip(1..) {
            self.team(team.details.get_or_insert_default(), number, &mut names);
        }
        let mut holders = HashMap::new();
        for (player, number) in import.players.iter_mut().zip(1..) {
            self.player(player, number, today);
            let details = player.details.get_or_insert_default();
            let holder = *holders.entry(details.fide_id).or_insert(number);
            if details.fide_id != 0 && holder != number {
                let (id, name) = (std::mem::take(&mut details.fide_id), &details.name);
                self.0.push(message!(
                    "Player {number} ({name}) has the FIDE id of player {holder}, {id}, and is \
                     entered without one."
                ));
            }
        }
        import
    }

    /// `names` are those of the teams before it, in lower case.
    fn team(&mut self, details: &mut TeamDetails, number: usize, names: &mut HashSet<String>) {
        details.name = self.name("a team's name", &details.name);
        if details.name.is_empty() || !names.insert(details.name.to_lowercase()) {
            details.name = format!("Team {number}");
            self.0.push(message!(
                "Team {number} has no name of its own, so the number stands for it."
            ));
        }
        details.short_name = self.keep(checks::text(
            "a team's short name",
            &details.short_name,
            limits::SHORT_NAME_CHARACTERS,
        ));
        details.club = self.name("a team's club", &details.club);
        details.captain = self.name("a captain's name", &details.captain);
    }

    fn player(&mut self, player: &mut ImportedPlayer, number: usize, today: &str) {
        let earlier = self.0.len();
        let details = player.details.get_or_insert_default();
        details.name = self.name("the name", &details.name);
        if details.name.is_empty() {
            details.name = format!("Player {number}");
            self.0.push("There is no name, so the number stands for it.".into());
        }
        details.rating = self.keep(checks::at_most("the rating", details.rating, limits::RATING));
        details.fide_id =
            self.keep(checks::at_most("the FIDE id", details.fide_id, limits::FIDE_ID));
        details.federation = self.keep(checks::federation(&details.federation));
        details.born = self.keep(checks::birth(&details.born, today));
        if let Some(record) = &mut player.record {
            let rating =
                checks::at_most("the national rating", record.national_rating, limits::RATING);
            record.national_rating = self.keep(rating);
            record.national_id = self.name("the national id", &record.national_id);
            record.national_class = self.name("the national class", &record.national_class);
        }
        for note in &mut self.0[earlier..] {
            *note = message!("Player {number} ({}): {note}", details.name);
        }
    }

    /// The file's heading fills in what the event lacks. Dates decide ages and tie-break rules, so
    /// they do not change under a section that has begun.
    pub(crate) fn event(&mut self, context: &Context, heading: Option<&EventDetails>) -> Decision {
        let Some(heading) = heading else { return Ok(Vec::new()) };
        let records = &context.state.records;
        let (old, mut new) = (&*records.event, (*records.event).clone());
        let has_begun = records.sections.iter().any(|it| context.state.rounds_published(it.id) > 0);
        let name = self.name("the event's name", &heading.name);
        let city = self.name("the city", &heading.city);
        let chief = self.name("the chief arbiter's name", &heading.chief_arbiter);
        let federation = self.keep(checks::federation(&heading.federation));
        let start = self.keep(checks::date("the start date", &heading.start_date));
        let end = self.keep(checks::date("the end date", &heading.end_date));
        let fields = [
            ("name", &mut new.name, name, true),
            ("city", &mut new.city, city, true),
            ("federation", &mut new.federation, federation, true),
            ("chief arbiter", &mut new.chief_arbiter, chief, true),
            ("start date", &mut new.start_date, start, !has_begun),
            ("end date", &mut new.end_date, end, !has_begun),
        ];
        let mut passed_over = Vec::new();
        for (what, own, of_the_file, may_fill) in fields {
            if own.is_empty() && may_fill {
                *own = of_the_file;
            } else if !of_the_file.is_empty() && *own != of_the_file {
                passed_over.push(format!("{what} {of_the_file}"));
            }
        }
        if !new.end_date.is_empty() && new.end_date < new.start_date {
            let taken =
                if old.end_date.is_empty() { &mut new.end_date } else { &mut new.start_date };
            let day = std::mem::take(taken);
            self.0.push(message!("Left out: {day}, since the event would end before it starts."));
        }
        let listed = heading.deputy_arbiters.iter().flat_map(|line| deputies(line));
        let listed = listed.map(|deputy| self.name("a deputy's name", deputy));
        let listed: Vec<_> = listed.filter(|deputy| !deputy.is_empty()).collect();
        if old.deputy_arbiters.is_empty() {
            new.deputy_arbiters = listed;
        } else if listed.iter().any(|deputy| !old.deputy_arbiters.contains(deputy)) {
            passed_over.push(format!("deputies {}", listed.join(" / ")));
        }
        if !passed_over.is_empty() {
            let passed_over = passed_over.join("; ");
            self.0.push(message!("The event keeps its own details. The file has: {passed_over}."));
        }
        describing::describe(context, &new)
    }
}

/// The deputies of one line. One that is too long for a name is a list, which is split at every
/// comma if each part is a whole name, and otherwise only where it must be.
fn deputies(line: &str) -> Vec<&str> {
    let fits = |text: &str| text.chars().count() <= limits::NAME_CHARACTERS;
    if fits(line) {
        return vec![line];
    }
    let separator = if line.contains(';') { ';' } else { ',' };
    if line.split(separator).all(|part| fits(part) && part.trim().contains(' ')) {
        return line.split(separator).collect();
    }
    let (mut parts, mut rest) = (Vec::new(), line);
    while let Some((limit, _)) = rest.char_indices().nth(limits::NAME_CHARACTERS) {
        let end = rest[..limit].rfind(separator).or(rest[..limit].rfind(' ')).unwrap_or(limit);
        parts.push(&rest[..end]);
        rest = rest[end..].trim_start_matches([separator, ' ']);
    }
    parts.push(rest);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_of_deputies_loses_no_word() {
        assert_eq!(deputies("Mevik, Anna"), ["Mevik, Anna"]);
        for (each, parts) in
            [("Mevik Anna,", 12), ("Mevik, Anna;", 12), ("Mevik, Anna,", 2), ("Ö ", 1)]
        {
            let line = each.repeat(12);
            let line = line.trim_end_matches([',', ';']);
            let found = deputies(line);
            let letters = |text: &str| text.replace([',', ';', ' '], "");
            assert_eq!((found.len(), letters(&found.concat())), (parts, letters(line)), "{each}");
        }
    }
}
