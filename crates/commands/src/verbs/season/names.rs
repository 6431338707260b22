//! Namesakes, and names that are spelt two ways.

use clap::{Args, ValueEnum};
use flagfall_formats::season::Settled;
use flagfall_pairing::season::{People, Seat, Verdict};
use flagfall_text::{Cell, Table, plural};

use super::Context;
use super::opened::{Opened, SeasonFile};
use crate::answer::Outcome;
use crate::{CommandError, Report};

#[derive(Clone, Args)]
pub(crate) struct Show {
    #[command(flatten)]
    file: SeasonFile,
    /// Show everybody's entries instead
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Args)]
pub(crate) struct Settle {
    #[command(flatten)]
    file: SeasonFile,
    /// Your answer
    answer: Reply,
    /// The numbers of questions, or two entries like 1:14 and 3:9
    #[arg(required = true)]
    about: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reply {
    /// They are one person
    Same,
    /// They are two people
    Different,
    /// Take back what was said of two entries
    Forget,
}

impl Show {
    pub(super) fn run(self, context: Context) -> Outcome {
        let opened = self.file.open(context, self.file.read()?)?;
        let people = opened.people()?;
        Ok(if self.all { opened.everybody(&people) } else { opened.questions(&people) }.into())
    }
}

impl Settle {
    pub(super) fn run(self, context: Context) -> Outcome {
        let mut opened = self.file.open(context, self.file.read()?)?;
        for seats in opened.pairs_meant(&self.about)? {
            let is_about_them = |settled: &Settled| {
                opened
                    .ruling(settled)
                    .is_some_and(|it| seats.iter().all(|seat| it.seats.contains(seat)))
            };
            let mut answers = opened.season.answers.clone();
            answers.retain(|settled| !is_about_them(settled));
            let entries = seats.map(|seat| opened.reference(seat));
            match self.answer {
                Reply::Same => answers.push(Settled { verdict: Verdict::Same, entries }),
                Reply::Different => answers.push(Settled { verdict: Verdict::Different, entries }),
                Reply::Forget if answers.len() < opened.season.answers.len() => {}
                Reply::Forget => {
                    return Err(CommandError::input("nothing has been said of those two"));
                }
            }
            opened.season.answers = answers;
        }
        self.file.save(context, &opened.season, opened.questions(&opened.people()?))
    }
}

impl Opened {
    /// `3:14` for start number 14 of event 3, or `3.2:14` in the second of its sections.
    fn label(&self, seat: Seat) -> String {
        let (event, number) = (seat.event + 1, seat.entrant(&self.events).player.start_number);
        match self.events[seat.event].sections.len() {
            1 => format!("{event}:{number}"),
            _ => format!("{event}.{}:{number}", seat.section + 1),
        }
    }

    pub(super) fn describe(&self, seat: Seat) -> String {
        format!("{} ({})", seat.entrant(&self.events).player.name, self.label(seat))
    }

    fn pairs_meant(&self, typed: &[String]) -> Outcome<Vec<[Seat; 2]>> {
        let words: Vec<_> =
            typed.iter().flat_map(|it| it.split([' ', ','])).filter(|it| !it.is_empty()).collect();
        if words.iter().any(|word| word.contains(':')) {
            let seat = |word: &str| {
                let found = Seat::all(&self.events).into_iter().find(|&it| self.label(it) == word);
                found.ok_or_else(|| CommandError::Input(format!("no entry {word:?} has a result")))
            };
            return match words[..] {
                [one, other] if one != other => Ok(vec![[seat(one)?, seat(other)?]]),
                _ => Err(CommandError::input("name two entries, like 1:14 and 3:9")),
            };
        }
        let people = self.people()?;
        let (questions, count) = (people.questions(), people.questions().len());
        let pair = |word: &&str| {
            let asked = word.parse::<usize>().ok().and_then(|it| questions.get(it.checked_sub(1)?));
            let lack =
                || CommandError::Input(format!("there is no question {word:?}; {count} are open"));
            Ok(asked.ok_or_else(lack)?.people.each_ref().map(|seats| seats[0]))
        };
        words.iter().map(pair).collect()
    }

    /// What is left to settle, if anything is.
    pub(super) fn open_questions(&self) -> Outcome<Option<String>> {
        let people = self.people()?;
        let Some(first) = people.questions().first() else { return Ok(None) };
        let [one, other] = first.people.each_ref().map(|seats| self.describe(seats[0]));
        let count = people.questions().len();
        let open = plural!(count, "1 question is open", "{count} questions are open");
        Ok(Some(format!(
            "There is no table until it is settled who is who. Are {one} and {other} one person? \
             {open}: see the season's names, and settle them."
        )))
    }

    const COLUMNS: [&str; 7] =
        ["name", "entries", "born", "club", "rating", "fide_id", "national_id"];

    /// What a person's entries say, in the order of [`Self::COLUMNS`].
    fn person(&self, seats: &[Seat]) -> [Cell; 7] {
        let text = |value: Option<String>| value.unwrap_or_default();
        let each = seats.iter().map(|&seat| {
            let entrant = seat.entrant(&self.events);
            let player = &entrant.player;
            [
                player.name.clone(),
                self.label(seat),
                text(player.born.map(|born| born.to_string())),
                player.club.clone(),
                text(player.rating.filter(|_| seat == seats[0]).map(|it| it.to_string())),
                text(player.fide_id.map(|id| id.to_string())),
                entrant.national_id.clone(),
            ]
        });
        let mut known: [Vec<String>; 7] = Default::default();
        for (column, value) in each.flat_map(|values| values.into_iter().enumerate()) {
            if !value.is_empty() && !known[column].contains(&value) {
                known[column].push(value);
            }
        }
        known.map(|values| Cell::text(values.join("; ")))
    }

    fn everybody(&self, people: &People) -> Report {
        let mut rows: Vec<_> = people.all().iter().map(|seats| self.person(seats)).collect();
        rows.sort_by_cached_key(|row| deunicode::deunicode(row[0].as_str()).to_lowercase());
        let mut table = Table::new(Self::COLUMNS);
        rows.into_iter().for_each(|row| table.push(row));
        Report::table("Who is who", table)
    }

    fn questions(&self, people: &People) -> Report {
        let mut table = Table::new(["question"].into_iter().chain(Self::COLUMNS).chain(["why"]));
        for (question, number) in people.questions().iter().zip(1..) {
            for (seats, why) in question.people.iter().zip([question.why, ""]) {
                table.push(
                    [Cell::number(number)]
                        .into_iter()
                        .chain(self.person(seats))
                        .chain([Cell::code(why)]),
                );
            }
        }
        let rulings = self.season.answers.iter().filter_map(|settled| self.ruling(settled));
        let settled = rulings.map(|ruling| {
            let [one, other] = ruling.seats.map(|seat| self.describe(seat));
            let are = if ruling.verdict == Verdict::Same { "one person" } else { "two people" };
            format!("Settled: {one} and {other} are {are}.")
        });
        let advice = match table.is_empty() {
            true => "No question is open.",
            false => "Settle each question as same or different, by its number in this list.",
        };
        Report::table("Who is who", table).with_notes(settled).with_notes([advice.to_owned()])
    }
}
