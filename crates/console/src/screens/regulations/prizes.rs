//! Adding prizes: for whom, and then how much.

use std::collections::BTreeSet;

use flagfall_commands::{EACH_GROUP, FieldName, VerbName};

use crate::app::App;
use crate::overlays::{Choice, Prompt};

const TITLE: &str = "Prizes for whom?";

/// `who` is empty where the name says it.
fn ask_amounts(app: &mut App, name: String, who: String) {
    let mut form =
        app.form(VerbName::PrizeFund).with(FieldName::Fund, &name).with(FieldName::Who, who);
    (form.title, form.about) =
        (format!("Prizes: {name}"), "Type them from first place down.".into());
    app.edit_form(form.narrowed(&[FieldName::Prizes]).needing(FieldName::Prizes));
}

fn fixed(words: &str, name: &str, who: &str) -> Choice {
    let (name, who) = (name.to_owned(), who.to_owned());
    Choice::new(words, "", |app| ask_amounts(app, name, who))
}

/// `fund` makes the fund's name, and who may win it, from the answer to `question`.
fn asked(words: &'static str, question: &'static str, fund: fn(&str) -> [String; 2]) -> Choice {
    let answered = move |app: &mut App, answer: String| {
        let [name, who] = fund(&answer);
        if answer.is_empty() { add(app) } else { ask_amounts(app, name, who) }
    };
    Choice::new(format!("{words}…"), "", move |app| {
        app.open(Prompt::text(words, question, "", answered).back_to(add))
    })
}

fn the_same_as(other: &str) -> Choice {
    let other = other.to_owned();
    Choice::new(format!("All the same prizes as in {other}"), "", move |app| {
        super::set(app, app.form(VerbName::CopyPrizes).with(FieldName::Other, other));
    })
}

fn under(limit: &str) -> [String; 2] {
    [format!("U{}", limit.trim_start_matches(|c: char| !c.is_ascii_digit())), String::new()]
}

pub(super) fn add(app: &mut App) {
    let Some(section) = app.shown_section() else { return };
    let mut choices = vec![
        fixed("Everybody: the main prizes", "Main", "all"),
        asked("Players under a rating", "Under what rating? Like 1600.", under),
        asked("Juniors under an age", "Under what age, on 1 January? Like 14.", under),
        fixed("Women and girls", "Women", "women"),
        asked("Seniors from an age", "From what age? Like 60.", |age| {
            [
                format!("Seniors {}+", age.trim_end_matches('+')),
                format!("{}+", age.trim_end_matches('+')),
            ]
        }),
        fixed("Unrated players", "Unrated", "unrated"),
        asked("Players within two ratings", "Between which ratings? Like 1600-1799.", |range| {
            [range.to_owned(), String::new()]
        }),
        asked(
            "One group of the entry list",
            "Which one group, as the list has it? Like Year 5. Once the players are in, Add prizes also offers each of their groups.",
            |group| [group.to_owned(), format!("group:{group}")],
        ),
    ];
    if section.prizes().is_none() {
        let others = app.records.sections.iter().filter(|it| it.prizes().is_some());
        choices.splice(..0, others.map(|other| the_same_as(other.name())));
    }
    let groups: BTreeSet<_> = app
        .records
        .players_of(section)
        .map(|it| &it.details.group)
        .filter(|it| !it.is_empty())
        .collect();
    choices.extend(
        (groups.len() > 1).then(|| fixed("Each group, with the same prizes", EACH_GROUP, "")),
    );
    choices.extend(
        groups
            .into_iter()
            .map(|group| fixed(&format!("The group {group}"), group, &format!("group:{group}"))),
    );
    match &section.settings.teams {
        Some(teams) => choices.insert(
            1,
            fixed("The best on each board", &format!("Boards 1-{}", teams.boards()), ""),
        ),
        None if section.reckoning.rules.group_rankings.is_empty() => choices.push(Choice::new(
            "Clubs or schools: first say how they are ranked…",
            "",
            |app| app.open_form(VerbName::ClubRanking),
        )),
        None => choices.push(fixed("The best club or school", "Best club", "")),
    }
    choices.push(asked(
        "Something else",
        "Who may win? Like girls U12, fed:WLS or club:Riverside.",
        |who| [who.to_owned(), String::new()],
    ));
    app.open(Prompt::choose(TITLE, "", choices));
}
