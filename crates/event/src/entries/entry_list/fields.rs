//! What a line says, against what it said before.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_model::{Player, convert};
use flagfall_proto::v1::{ListedEntrant, PlayerDetails, PlayerRecord};

const THE_FEE: &str = "the fee";

/// The filled fields of a line, as [`PlayerRecord::listed`] keeps them. The keys are stored.
fn said(row: &ListedEntrant) -> BTreeMap<String, String> {
    let PlayerDetails {
        name,
        rating,
        title,
        federation,
        fide_id,
        sex,
        born,
        club,
        group,
        fixed_table: _,
    } = row.details.clone().unwrap_or_default();
    let number = |number: u64| convert::text_or_empty(convert::unless_zero(number));
    let byes: Vec<_> = row.byes.iter().map(u32::to_string).collect();
    let fields = [
        ("section", number(row.section.into())),
        ("name", name),
        ("rating", number(rating.into())),
        ("title", title),
        ("federation", federation),
        ("fide_id", number(fide_id)),
        ("sex", sex),
        ("born", born),
        ("club", club),
        ("group", group),
        ("national_id", row.national_id.clone()),
        ("national_rating", number(row.national_rating.into())),
        ("byes", byes.join(" ")),
        ("paid", if row.paid_fee { THE_FEE.into() } else { convert::text_or_empty(row.paid) }),
    ];
    fields
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(field, value)| (field.into(), value))
        .collect()
}

/// Tells whether the line has a value for a field, and another one than before.
fn is_news(row: &ListedEntrant, record: &PlayerRecord) -> impl Fn(&str) -> bool {
    let now = said(row);
    move |field| now.get(field).is_some_and(|value| record.listed.get(field) != Some(value))
}

fn take<T>(is_news: bool, listed: T, entered: T) -> T {
    if is_news { listed } else { entered }
}

pub(super) fn details(row: &ListedEntrant, player: &Player) -> PlayerDetails {
    let (listed, own) =
        (row.details.clone().unwrap_or_default(), PlayerDetails::from(&player.details));
    let is_news = is_news(row, &player.record);
    PlayerDetails {
        name: take(is_news("name"), listed.name, own.name),
        rating: take(is_news("rating"), listed.rating, own.rating),
        title: take(is_news("title"), listed.title, own.title),
        federation: take(is_news("federation"), listed.federation, own.federation),
        fide_id: take(is_news("fide_id"), listed.fide_id, own.fide_id),
        sex: take(is_news("sex"), listed.sex, own.sex),
        born: take(is_news("born"), listed.born, own.born),
        club: take(is_news("club"), listed.club, own.club),
        group: take(is_news("group"), listed.group, own.group),
        fixed_table: own.fixed_table,
    }
}

/// A list never takes back money: the desk may have had more than it knows of.
pub(super) fn record(row: &ListedEntrant, own: &PlayerRecord, fee: u64) -> PlayerRecord {
    let is_news = is_news(row, own);
    let paid = if row.paid_fee { fee } else { row.paid.unwrap_or(0) };
    PlayerRecord {
        national_id: take(is_news("national_id"), &row.national_id, &own.national_id).clone(),
        national_rating: take(is_news("national_rating"), row.national_rating, own.national_rating),
        paid: take(is_news("paid"), paid.max(own.paid), own.paid),
        listed: said_so_far(row, own),
        ..own.clone()
    }
}

/// The rounds that the list asks to sit out. A list that is silent on byes stands by what it said before.
pub(super) fn asked_byes(row: &ListedEntrant, own: &PlayerRecord) -> BTreeSet<u32> {
    let before = listed_byes(own).into_iter().filter(|_| row.byes_unknown);
    row.byes.iter().copied().chain(before).collect()
}

/// What a copy leaves blank keeps its last value, so that it is no news when a later copy has it again.
fn said_so_far(row: &ListedEntrant, own: &PlayerRecord) -> BTreeMap<String, String> {
    let mut all = own.listed.clone();
    all.remove("byes");
    all.extend(said(&ListedEntrant { byes: Vec::from_iter(asked_byes(row, own)), ..row.clone() }));
    all
}

pub(super) fn asks_to_move(row: &ListedEntrant, player: &Player) -> bool {
    row.section != listed_section(player)
}

/// The section that the list last had the player in, or else their own.
pub(super) fn listed_section(player: &Player) -> u32 {
    player.record.listed.get("section").and_then(|it| it.parse().ok()).unwrap_or(player.section.0)
}

pub(super) fn listed_name(player: &Player) -> &str {
    player.record.listed.get("name").map_or(player.name(), String::as_str)
}

pub(super) fn listed_byes(record: &PlayerRecord) -> BTreeSet<u32> {
    record
        .listed
        .get("byes")
        .into_iter()
        .flat_map(|it| it.split(' '))
        .filter_map(|it| it.parse().ok())
        .collect()
}

pub(super) fn has_paid_the_fee(record: &PlayerRecord) -> bool {
    record.listed.get("paid").is_some_and(|paid| paid == THE_FEE)
}

/// How a line compares with a player, in the details that both have.
pub(super) struct Likeness {
    /// How many are alike.
    pub(super) alike: usize,
    /// The FIDE id or the national id is.
    pub(super) has_id: bool,
    /// They differ so that, whatever the names, only an id could make these one person.
    pub(super) are_two: bool,
}

pub(super) fn likeness(row: &ListedEntrant, player: &Player) -> Likeness {
    let now = said(row);
    let entered = said(&ListedEntrant {
        details: Some((&player.details).into()),
        national_id: player.record.national_id.clone(),
        national_rating: player.record.national_rating,
        ..Default::default()
    });
    let year = |field: &str, value: &String| {
        if field == "born" { value.chars().take(4).collect() } else { value.clone() }
    };
    let is_alike = |field: &str| {
        let known: Vec<_> =
            [&player.record.listed, &entered].iter().filter_map(|it| it.get(field)).collect();
        let value = now.get(field).filter(|_| !known.is_empty())?;
        Some(known.iter().any(|known| year(field, known) == year(field, value)))
    };
    let fields = ["fide_id", "national_id", "born", "club", "rating", "national_rating", "group"];
    let differs = |field| is_alike(field) == Some(false);
    let agrees = |field| is_alike(field) == Some(true);
    // A line in which nothing but an id has changed has had that id put right.
    let is_corrected = !player.record.listed.is_empty()
        && fields.into_iter().filter(|&field| differs(field)).count() == 1
        && !differs("born")
        && ["born", "rating", "national_rating"].into_iter().any(agrees);
    Likeness {
        alike: fields.into_iter().filter(|&field| agrees(field)).count(),
        has_id: agrees("fide_id") || agrees("national_id"),
        are_two: ["fide_id", "national_id", "born"].into_iter().any(differs) && !is_corrected
            || differs("club") && (differs("rating") || differs("national_rating")),
    }
}
