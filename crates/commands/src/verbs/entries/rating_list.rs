//! The rating lists, as imported on the arbiter's own machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use flagfall_formats::entries::name_key;
use flagfall_model::{Player, PlayerId, Section, SectionId};
use flagfall_pairing::rating::List;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{
    self, CompareWithListRequest, EnterWithRecords, ListComparison, ListDifferenceKind,
    ListedPlayer, PlayerDetails, PlayerRecord, RatingSource, RecordedEntrant, RefreshRatings,
};
use flagfall_rating_list::{
    About, Error, FIDE_ADDRESS, Figure, Imported, Listing, Naming, National, Progress, RatingList,
    default_directory,
};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::standings::client;
use crate::{Answer, CommandError, Desk, Preview, Report};

const MATCHES_SHOWN: usize = 40;
const CANDIDATES_NAMED: usize = 6;
/// The columns of a search that only a national list fills.
const IF_ANY: [&str; 3] = ["national", "national_id", "club"];

verbs! {
    /// Take a rating list onto this computer: FIDE's, a national one, or a club's own sheet
    #[example("import-rating-list players_list.zip")]
    #[facts(Kind::Change, Scope::Hall)]
    ImportRatingList {
        /// The file as it was downloaded or saved, zipped or not
        file: PathBuf,
        /// What to call it, if it is not FIDE's; it replaces any list of that name
        #[arg(long)]
        name: Option<String>,
        /// The day of its ratings, if the file does not say
        #[arg(long, value_name = "DATE")]
        date: Option<String>,
    },
    /// Download FIDE's current rating list onto this computer, which needs the internet
    #[example("fetch-rating-list")]
    #[facts(Kind::Change, Scope::Hall)]
    FetchRatingList {
        /// Where to get it, if not from FIDE
        #[arg(long, value_name = "URL")]
        from: Option<String>,
    },
    /// Show the rating lists on this computer, and remove one if asked
    #[example("rating-lists")]
    #[facts(Kind::Report, Scope::Hall, changes_with("remove"))]
    RatingLists {
        /// The list to remove
        #[arg(long, value_name = "LIST")]
        remove: Option<String>,
    },
    /// Find players in all the rating lists
    #[example("look-up 'muller a'")]
    #[facts(Kind::Question, Scope::Section)]
    LookUp {
        /// An id, or the first letters of a name
        query: String,
    },
    /// Enter a player as the rating lists have them
    #[example("enter-listed 4100123 --club Riverside")]
    #[facts(Kind::Change, Scope::Section)]
    EnterListed {
        /// An id, a whole name, or enough letters of one to fit one player
        query: String,
        /// The player's club
        #[arg(long)]
        club: Option<String>,
    },
    /// Show where the entries differ from the rating lists, and take their figures if asked
    #[example("refresh-ratings --apply")]
    #[facts(Kind::Report, Scope::Section, changes_with("apply"))]
    RefreshRatings {
        /// Take over the ratings, titles, federations and K factors shown
        #[arg(long)]
        apply: bool,
        /// Also for players whom the list has under another name, sex or year of birth
        #[arg(long)]
        despite_names: bool,
        /// Only for this player
        #[arg(long, value_name = "PLAYER")]
        only: Vec<String>,
    },
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        match error {
            Error::File { path, source, .. } => Self::File { path, cause: source },
            Error::Missing => Self::NotNow("no rating list has been imported; use fetch-rating-list, or get one and use import-rating-list".into()),
            Error::BadList(_) | Error::Unknown(_) => Self::input(error),
            Error::TooLarge => Self::TooLarge(error.to_string()),
            _ => Self::NotNow(error.to_string()),
        }
    }
}

/// The lists on this computer.
fn open() -> Outcome<RatingList> {
    Ok(RatingList::open(&default_directory().ok_or(Error::Missing)?)?)
}

/// A row for each list.
pub fn rating_lists(lists: Option<&RatingList>) -> Table {
    let mut table = Table::new(["list", "date", "players", "file"]);
    for about in lists.iter().flat_map(|it| it.lists()) {
        table.push([
            Cell::text(about.title()),
            Cell::code(&about.date),
            Cell::number(about.players),
            Cell::text(&about.source),
        ]);
    }
    table
}

/// A player's ratings in the lists that are not FIDE's: `ECF 1850 (2027-01), Club 1720 (2026-12-30)`.
pub fn national_ratings(listing: &Listing, pace: List) -> Cell {
    let figures = listing.national.iter().filter_map(|it| it.figure(pace));
    let words: Vec<_> =
        figures.map(|it| format!("{} {} ({})", it.list, it.rating, it.date)).collect();
    if words.is_empty() { Cell::Empty } else { Cell::Text(words.join(", ")) }
}

fn source(figure: &Figure) -> RatingSource {
    RatingSource {
        list: figure.list.clone(),
        date: figure.date.clone(),
        rating: figure.rating.get().into(),
    }
}

/// What the lists have for a player of this section, whose national id is `id` if that is known.
fn listed(listing: &Listing, section: &Section, id: &str) -> ListedPlayer {
    let (pace, national) =
        (pace(section), listing.in_national(&section.reckoning.rules.national_list, id));
    ListedPlayer {
        player: 0,
        details: Some(super::details(&listing.to_player(pace))),
        k: listing.k_factor(pace).map_or(0, u32::from),
        source: listing.figure(pace).map(source),
        national: national.and_then(|it| it.figure(pace)).map(source),
        national_id: national.map(|it| it.id.clone()).unwrap_or_default(),
    }
}

/// By FIDE id and by national id. Failing both, as the only one of that name in a list that is not FIDE's, unless that
/// list has them under another id.
fn listing_of(lists: &RatingList, player: &Player) -> Outcome<Option<Listing>> {
    let (name, id) = (name_key(player.name()), &player.record.national_id);
    let by_fide_id = player.details.fide_id.map(|id| lists.get(id)).transpose()?.flatten();
    if lists.lists().all(About::is_fide) {
        return Ok(by_fide_id);
    }
    let mut found = if id.is_empty() { Vec::new() } else { lists.with_national_id(id)? };
    // Two lists may give one id to two people.
    if found.len() > 1 || by_fide_id.is_some() {
        found.retain(|it| name_key(&it.name) == name);
    }
    if let Some(mut listing) = by_fide_id {
        let unlinked = found.into_iter().flat_map(|it| it.national);
        let unlinked: Vec<_> =
            unlinked.filter(|it| listing.in_national(&it.list, "").is_none()).collect();
        listing.national.extend(unlinked);
        return Ok(Some(listing));
    }
    if found.is_empty() {
        found = lists.search(player.name(), MATCHES_SHOWN)?;
        let may_be_them = |it: &National| id.is_empty() || it.id.is_empty();
        found.retain(|it| name_key(&it.name) == name && it.national.iter().any(may_be_them));
    }
    Ok(found.pop().filter(|_| found.is_empty()))
}

/// Says what to do where a section's national ratings could come from several lists.
fn which_list(lists: &RatingList, section: &Section) -> Option<String> {
    let names: BTreeSet<_> =
        lists.lists().filter(|it| !it.is_fide()).map(|it| it.name.as_str()).collect();
    let chosen = &section.reckoning.rules.national_list;
    let (name, all) = (section.name(), Vec::from_iter(names.iter().copied()).join(", "));
    match chosen.is_empty() {
        true => (names.len() > 1).then(|| {
            format!("{name} has no national rating list in its regulations. Of {all}, only the one with a player's id counts, or else the only one that has them.")
        }),
        false => (!names.iter().any(|it| it.eq_ignore_ascii_case(chosen)))
            .then(|| format!("{name} takes its national ratings from {chosen}, and this computer has no such list.")),
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::ImportRatingList { file, name, date } => {
                import(desk, move |directory, tell| {
                    flagfall_rating_list::import(&file, directory, &Naming { name, date }, tell)
                })
                .await
            }
            Self::FetchRatingList { from } => {
                import(desk, move |directory, tell| {
                    flagfall_rating_list::fetch(
                        from.as_deref().unwrap_or(FIDE_ADDRESS),
                        directory,
                        tell,
                    )
                })
                .await
            }
            Self::RatingLists { remove } => {
                if let Some(title) = remove.filter(|_| !desk.preview) {
                    flagfall_rating_list::remove(
                        &default_directory().ok_or(Error::Missing)?,
                        &title,
                    )?;
                }
                Ok(Report::table("Rating lists", rating_lists(open().ok().as_ref())).into())
            }
            Self::LookUp { query } => look_up(desk.section().map(pace).unwrap_or_default(), &query),
            Self::EnterListed { query, club } => {
                let section = desk.section()?;
                let (mut details, record) = listed_entry(section, &query)?;
                details.club = club.unwrap_or(details.club);
                let (details, record) = (Some(details), Some(record));
                let entrants = vec![RecordedEntrant { section: section.id.0, details, record }];
                super::enter_one(
                    desk,
                    Action::EnterWithRecords(EnterWithRecords { entrants }).into(),
                )
                .await
            }
            Self::RefreshRatings { apply, despite_names, only } => {
                refresh(desk, apply, despite_names, &desk.player_ids(&only)?).await
            }
        }
    }
}

/// The one player of the list whom `query` fits, as an entry for this section.
pub(crate) fn listed_entry(
    section: &Section,
    query: &str,
) -> Outcome<(PlayerDetails, PlayerRecord)> {
    let listing = only_match(query)?;
    let id = if listing.national.iter().any(|it| it.has_id(query)) { query } else { "" };
    let ListedPlayer { details, k, source, national, national_id, player: _ } =
        listed(&listing, section, id);
    let is_open = section.reckoning.rules.national_list.is_empty() && id.is_empty();
    if is_open && listing.national.len() > 1 && section.settings.rank_by != v1::RankBy::Unspecified
    {
        let lists: Vec<_> = listing.national.iter().map(|it| it.list.as_str()).collect();
        return Err(CommandError::input(format!(
            "{} is in {}; choose the national rating list in the regulations of {} first",
            listing.name,
            lists.join(" and "),
            section.name()
        )));
    }
    let national_rating = national.as_ref().map_or(0, |it| it.rating);
    let record = PlayerRecord {
        k,
        national_id,
        national_rating,
        fide_source: source,
        national_source: national,
        ..Default::default()
    };
    Ok((details.unwrap_or_default(), record))
}

/// The list whose ratings a section uses: the one chosen, or else that of its time control.
pub(crate) fn pace(section: &Section) -> List {
    let by_control = || section.settings.time_control.as_ref().map(flagfall_reports::rating_list);
    match section.reckoning.rules.rating_list() {
        v1::RatingList::Unspecified => by_control().unwrap_or_default(),
        v1::RatingList::Standard => List::Standard,
        v1::RatingList::Rapid => List::Rapid,
        v1::RatingList::Blitz => List::Blitz,
    }
}

/// What this computer's lists have for each entry that can be looked up, for the hall to compare.
pub(crate) fn listed_players(desk: &Desk) -> Outcome<Vec<ListedPlayer>> {
    let (lists, mut rows) = (open()?, Vec::new());
    for section in desk.sections() {
        for player in desk.records.players_of(section) {
            let mut row = match listing_of(&lists, player)? {
                // Another list may lack a title that the player has, and its copy of a FIDE rating may be old.
                Some(listing) if !listing.is_in_fide => {
                    let row = listed(&listing, section, &player.record.national_id);
                    let PlayerDetails { name, sex, born, .. } =
                        row.details.clone().unwrap_or_default();
                    ListedPlayer {
                        details: Some(PlayerDetails {
                            name,
                            sex,
                            born,
                            ..(&player.details).into()
                        }),
                        source: None,
                        ..row
                    }
                }
                Some(listing) => listed(&listing, section, &player.record.national_id),
                None if player.details.fide_id.is_some() && lists.lists().any(About::is_fide) => {
                    ListedPlayer::default()
                }
                None => continue,
            };
            row.player = player.id.0;
            rows.push(row);
        }
    }
    Ok(rows)
}

async fn refresh(desk: &Desk, apply: bool, despite_names: bool, only: &[PlayerId]) -> Outcome {
    let request = CompareWithListRequest {
        section: SectionId::or_zero(desk.section),
        listed: listed_players(desk)?,
        despite_names,
    };
    let ListComparison { mut differences, mut refreshed, passed_over } =
        client(desk).compare_with_list(request).await?.into_inner();
    let is_wanted = |player| only.is_empty() || only.contains(&PlayerId(player));
    differences.retain(|it| is_wanted(it.player));
    refreshed.retain(|it| is_wanted(it.player));
    let mut table = Table::new(["section", "start", "name", "field", "entered", "listed"]);
    for difference in differences {
        let listed = match difference.kind() {
            ListDifferenceKind::NoId => "not looked up",
            ListDifferenceKind::NotListed => "not in the list",
            _ => &difference.listed,
        };
        table.push([
            Cell::text(desk.records.section_name(difference.section)),
            Cell::number(difference.start_number),
            Cell::text(desk.records.name(difference.player)),
            Cell::code(difference.kind().field()),
            Cell::Text(difference.entered.clone()),
            Cell::Text(listed.to_owned()),
        ]);
    }
    let passed_over = (passed_over > 0).then(|| {
        format!(
            "Players passed over for another name, sex or year of birth: {passed_over}. \
             Check their ids; --despite-names takes them too."
        )
    });
    let lists = open()?;
    let doubts: Vec<_> =
        desk.sections().filter_map(|section| which_list(&lists, section)).collect();
    let report = |notes: Vec<String>| {
        Report::table("Entries and the rating list", table)
            .with_notes(notes)
            .with_notes(passed_over)
            .with_notes(doubts)
    };
    let outcome = match (refreshed.len(), apply) {
        (0, _) => "There is nothing to take from the list.".to_owned(),
        (count, false) => {
            format!("Nothing has changed yet. Players to refresh with --apply: {count}.")
        }
        (count, true) => {
            let refresh = Action::RefreshRatings(RefreshRatings { players: refreshed });
            if let Answer::Preview(preview) = desk.execute(refresh.into()).await? {
                let report = report(preview.report.notes);
                return Ok(Answer::Preview(Preview { report, ..preview }));
            }
            format!("Players refreshed: {count}.")
        }
    };
    Ok(report(vec![outcome]).into())
}

async fn import(
    desk: &Desk,
    work: impl FnOnce(&Path, &mut dyn FnMut(Progress)) -> Result<Imported, Error> + Send + 'static,
) -> Outcome {
    let directory = default_directory().ok_or_else(|| {
        CommandError::input("there is no home directory to keep it in; set FLAGFALL_RATING_LIST")
    })?;
    if desk.preview {
        return Ok(Answer::would(format!(
            "It would replace the rating list in {}",
            directory.display()
        )));
    }
    let (on_progress, mut told) = (desk.on_progress.clone(), None);
    let mut tell = move |progress: Progress| {
        let (stage, thousandths) = progress.stage();
        if told.replace((stage, thousandths / 10)) != Some((stage, thousandths / 10)) {
            on_progress(stage, (thousandths / 10) as u8);
        }
    };
    let work = tokio::task::spawn_blocking(move || work(&directory, &mut tell));
    let Imported { list, skipped, faults } =
        work.await.map_err(|error| CommandError::NotNow(error.to_string()))??;
    let done = vec![
        format!("{} players imported, {skipped} rows skipped", list.players),
        format!("The list is {}, of {}.", list.title(), list.date),
    ];
    Ok(Report::prose("Rating list", done).with_notes(faults).into())
}

fn look_up(pace: List, query: &str) -> Outcome {
    let list = open()?;
    let found = list.search(query, MATCHES_SHOWN)?;
    let mut table =
        Table::new(super::headers().take(super::LISTED_FIELDS).chain(["k"]).chain(IF_ANY));
    for listing in &found {
        let cells = super::cells(&super::details(&listing.to_player(pace)));
        table.push(cells.take(super::LISTED_FIELDS).chain([
            Cell::optional_number(listing.k_factor(pace)),
            national_ratings(listing, pace),
            Cell::text(listing.national.first().map_or("", |it| &it.id)),
            Cell::text(&listing.club),
        ]));
    }
    let more =
        (found.len() == MATCHES_SHOWN).then(|| "There may be more: type more letters.".into());
    Ok(Report::table(format!("In {}", list.source()), table.without_empty(&IF_ANY))
        .with_notes(more)
        .into())
}

fn only_match(query: &str) -> Outcome<Listing> {
    let list = open()?;
    let mut found = list.search(query, MATCHES_SHOWN)?;
    let name = name_key(query);
    let is_exact = |listing: &Listing| name.contains(' ') && name_key(&listing.name) == name;
    // Where the matches were cut off, the last one's namesake may be the next.
    if found.iter().any(is_exact) && !found.get(MATCHES_SHOWN - 1).is_some_and(is_exact) {
        found.retain(is_exact);
    }
    found.truncate(CANDIDATES_NAMED);
    let described = |listing: &Listing| {
        let born = listing.birth_year.map(|year| format!(", born {year}")).unwrap_or_default();
        let id = listing
            .fide_id
            .map(|id| id.to_string())
            .or(listing.national.first().map(|it| it.id.clone()));
        format!("{} {} ({}{born})", id.unwrap_or_default(), listing.name, listing.federation)
    };
    match found.len() {
        1 => Ok(found.swap_remove(0)),
        0 => Err(CommandError::input(format!("nobody in {} fits {query:?}", list.source()))),
        _ => Err(CommandError::input(format!(
            "{query:?} fits several, such as {}. Type more, or the id",
            found.iter().map(described).collect::<Vec<_>>().join("; ")
        ))),
    }
}
