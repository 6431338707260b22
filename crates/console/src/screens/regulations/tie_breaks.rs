//! Picking tie-breaks by name, and putting them in order.

use flagfall_commands::{FieldName, VerbName};
use flagfall_model::regulations::tie_breaks;
use flagfall_pairing::standings::TieBreak;
use flagfall_pairing::teams::standings::TeamTieBreak;

use crate::app::App;
use crate::overlays::{Choice, Prompt};

/// Those that regulations name most often, with their usual cuts.
const COMMON: &str = "DE,BH/C1,BH,SB,WIN,PS,ARO/C1,BH/M1,BH/C2,SB/C1,BPG,KS,TPR";
const COMMON_FOR_TEAMS: &str = "MPTS,GPTS,EDE,EMGSB/C1,EMGSB,EGGSB/C1,BH:MP/C1,BH:MP,BC";

/// Each tie-break's code and name.
type Order = Vec<(String, String)>;

fn order(app: &App) -> Order {
    app.shown_section().map(tie_breaks).unwrap_or_default()
}

/// An empty order is FIDE's advice.
fn set(app: &mut App, order: Order, cursor: usize) {
    let codes: Vec<_> = order.into_iter().map(|(code, _)| code).collect();
    let mut form = app.form(VerbName::ChangeSection);
    form.fields.retain(|field| field.is(FieldName::TieBreaks));
    app.afterwards = Some(Box::new(move |app| app.point_at(cursor as u32 + 1)));
    super::set(app, form.with(FieldName::TieBreaks, codes.join(",")));
}

pub(super) fn reset(app: &mut App) {
    set(app, Vec::new(), 0);
}

/// Offers those that are not in the order yet.
fn pick(app: &mut App, title: &str, place: usize, replaces: bool) {
    let mut all: Vec<_> = match app.shows_teams() {
        true => TeamTieBreak::parse_list(COMMON_FOR_TEAMS)
            .into_iter()
            .flatten()
            .chain(TeamTieBreak::all())
            .map(|it| (it.to_string(), it.name()))
            .collect(),
        false => TieBreak::parse_list(COMMON)
            .into_iter()
            .flatten()
            .chain(TieBreak::all())
            .map(|it| (it.to_string(), it.name()))
            .collect(),
    };
    let mut seen = std::collections::HashSet::new();
    all.retain(|it| seen.insert(it.clone()) && (replaces || !order(app).contains(it)));
    let choice = |picked: (String, String)| {
        let about = match picked.0.as_str() {
            "WIN" => "Forfeits and full-point byes count too",
            "WON" => "Only games won over the board",
            _ => "",
        };
        Choice::new(picked.1.clone(), about, move |app| {
            let mut order = order(app);
            // One that is in the order already changes places with the one that it replaces.
            match order.iter().position(|it| *it == picked).filter(|_| place < order.len()) {
                Some(old) => order.swap(old, place),
                None => drop(order.splice(
                    place.min(order.len())..(place + usize::from(replaces)).min(order.len()),
                    [picked],
                )),
            }
            set(app, order, place + 1);
        })
    };
    app.open(Prompt::choose(title, "", all.into_iter().map(choice)));
}

pub(super) fn add(app: &mut App) {
    pick(app, "Add a tie-break at the end", order(app).len(), false);
}

pub(super) fn change(app: &mut App, place: usize) {
    let order = order(app);
    let edited = |words: &str, cursor: usize, edit: &dyn Fn(&mut Order)| {
        let mut order = order.clone();
        edit(&mut order);
        if order.is_empty() {
            order.push(("PTS".into(), String::new()));
        }
        Choice::new(words, "", move |app| set(app, order, cursor))
    };
    let mut choices = vec![Choice::new("Put another in its place", "", move |app| {
        pick(app, "In its place", place, true)
    })];
    choices.extend(
        (place > 0)
            .then(|| edited("Up by one place", place - 1, &|order| order.swap(place, place - 1))),
    );
    choices
        .extend((place + 1 < order.len()).then(|| {
            edited("Down by one place", place + 1, &|order| order.swap(place, place + 1))
        }));
    choices.push(edited("Remove it", place, &|order| drop(order.remove(place))));
    app.open(Prompt::choose(&order[place].1, "", choices));
}
