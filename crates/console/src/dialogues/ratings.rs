//! Taking the rating lists' changes player by player.

use flagfall_commands::{FieldName, FormField, Report, VerbName};
use flagfall_proto::v1::ListDifferenceKind as Kind;

use crate::app::{App, Job, Task};
use crate::overlays::{Choice, Pager, Prompt};

const TAKEN: [Kind; 5] =
    [Kind::Rating, Kind::NationalRating, Kind::Title, Kind::Federation, Kind::K];

#[derive(Clone)]
struct Offer {
    start_number: String,
    name: String,
    changes: Vec<String>,
    is_ticked: bool,
}

/// The choice of players, if `report` is a comparison that has anything to take.
pub(crate) fn offer(job: &Job, report: &Report) -> Option<Prompt> {
    job.task.form().filter(|form| form.verb == VerbName::RefreshRatings && form.only_reads())?;
    let mut offers = Vec::<Offer>::new();
    for row in report.table.as_ref()?.rows() {
        let [_, start, name, field, entered, listed] =
            row.first_chunk::<6>()?.each_ref().map(|cell| cell.as_str());
        if TAKEN.iter().any(|kind| kind.field() == field) {
            if offers.last().is_none_or(|last| last.start_number != start) {
                offers.push(Offer {
                    start_number: start.into(),
                    name: name.into(),
                    changes: Vec::new(),
                    is_ticked: true,
                });
            }
            let [entered, listed] =
                [entered, listed].map(|it| if it.is_empty() { "none" } else { it });
            offers
                .last_mut()?
                .changes
                .push(format!("{} {entered} → {listed}", field.replace('_', " ")));
        }
    }
    (!offers.is_empty()).then(|| prompt(job.clone(), report.clone(), offers))
}

type Edit = Box<dyn Fn(&mut [Offer])>;

fn prompt(job: Job, report: Report, offers: Vec<Offer>) -> Prompt {
    let ticked: Vec<_> =
        offers.iter().filter(|it| it.is_ticked).map(|it| it.start_number.clone()).collect();
    let state = std::rc::Rc::new((job, report, offers));
    let again = |row: usize, edit: Edit| {
        let state = state.clone();
        move |app: &mut App| {
            let (job, report, mut offers) = (*state).clone();
            edit(&mut offers);
            app.open(prompt(job, report, offers).at(row));
        }
    };
    let (job, report, is_any) = (state.0.clone(), state.1.clone(), !ticked.is_empty());
    let back = again(2, Box::new(|_| {}));
    let take = Choice::new(format!("Take the {} ticked", ticked.len()), "", move |app| {
        if let Some(form) = job.task.form().filter(|_| is_any) {
            let form =
                form.clone().with(FieldName::Only, ticked.join(&FormField::SEPARATOR.to_string()));
            app.send(Job { task: Task::Form(form.switched(FieldName::Apply, true)), ..job });
        }
    });
    let all =
        again(1, Box::new(move |offers| offers.iter_mut().for_each(|it| it.is_ticked = !is_any)));
    let whole = Choice::new("See every difference", "", |app| {
        app.open(Pager::of(report, app.theme).back_to(back))
    });
    let first = [take, Choice::new(if is_any { "Untick all" } else { "Tick all" }, "", all), whole];
    let players = state.2.iter().enumerate().map(|(index, offer)| {
        let name = format!("[{}] {}", if offer.is_ticked { "✓" } else { " " }, offer.name);
        Choice::new(
            name,
            offer.changes.join(", "),
            again(index + 3, Box::new(move |offers| offers[index].is_ticked ^= true)),
        )
    });
    Prompt::choose(
        "Entries and the rating lists",
        "Enter on a player ticks or unticks them.",
        first.into_iter().chain(players),
    )
}
