//! FIDE's rating list, as imported on the arbiter's own machine.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use flagfall_formats::entries::name_key;
use flagfall_model::{Section, SectionId};
use flagfall_pairing::rating::List;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{
    self, CompareWithListRequest, EnterWithRecords, ListComparison, ListDifferenceKind,
    ListedPlayer, PlayerDetails, PlayerRecord, RecordedEntrant, RefreshRatings,
};
use flagfall_rating_list::{Error, ListCache, Listing, Progress, RatingList, default_directory};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::standings::client;
use crate::{Answer, CommandError, Desk, Preview, Report};

const MATCHES_SHOWN: usize = 40;
const CANDIDATES_NAMED: usize = 6;

verbs! {
    /// Replace this computer's copy of FIDE's rating list; it takes up to a minute
    #[example("import-rating-list players_list.zip")]
    #[facts(Kind::Change, Scope::Hall)]
    ImportRatingList {
        /// The file from ratings.fide.com: TXT or XML, zipped or not
        file: PathBuf,
    },
    /// Find players in FIDE's rating list
    #[example("look-up 'muller a'")]
    #[facts(Kind::Question, Scope::Section)]
    LookUp {
        /// A FIDE id, or the first letters of a name
        query: String,
    },
    /// Enter a player as FIDE's rating list has them
    #[example("enter-listed 4100123 --club Riverside")]
    #[facts(Kind::Change, Scope::Section)]
    EnterListed {
        /// A FIDE id, a whole name, or enough letters of one to fit one player
        query: String,
        /// The player's club
        #[arg(long)]
        club: Option<String>,
    },
    /// Show where the entries differ from FIDE's rating list, and take the list's figures if asked
    #[example("refresh-ratings --apply")]
    #[facts(Kind::Report, Scope::Section, changes_with("apply"))]
    RefreshRatings {
        /// Take over the ratings, titles, federations and K factors shown
        #[arg(long)]
        apply: bool,
        /// Also for players whom the list has under another name, sex or year of birth
        #[arg(long)]
        despite_names: bool,
    },
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        match error {
            Error::File { path, source, .. } => Self::File { path, cause: source },
            Error::Missing => Self::NotNow("no rating list has been imported; get one from ratings.fide.com and use import-rating-list".into()),
            Error::BadList(_) => Self::input(error),
            Error::TooLarge => Self::TooLarge(error.to_string()),
            _ => Self::NotNow(error.to_string()),
        }
    }
}

/// A console searches at every key, so the list stays open in between.
fn open() -> Outcome<Arc<RatingList>> {
    static KEEPER: LazyLock<ListCache> = LazyLock::new(ListCache::default);
    Ok(KEEPER.list(&default_directory().ok_or(Error::Missing)?)?)
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::ImportRatingList { file } => import(desk, file).await,
            Self::LookUp { query } => look_up(desk.section().map(pace).unwrap_or_default(), &query),
            Self::EnterListed { query, club } => {
                let section = desk.section()?;
                let (mut details, record) = listed_entry(section, &query)?;
                details.club = club.unwrap_or_default();
                let (details, record) = (Some(details), Some(record));
                let entrants = vec![RecordedEntrant { section: section.id.0, details, record }];
                super::enter_one(
                    desk,
                    Action::EnterWithRecords(EnterWithRecords { entrants }).into(),
                )
                .await
            }
            Self::RefreshRatings { apply, despite_names } => {
                refresh(desk, apply, despite_names).await
            }
        }
    }
}

/// The one player of the list whom `query` fits, as an entry for this section.
pub(crate) fn listed_entry(
    section: &Section,
    query: &str,
) -> Outcome<(PlayerDetails, PlayerRecord)> {
    let (listing, pace) = (only_match(query)?, pace(section));
    let k = listing.k_factor(pace).map_or(0, u32::from);
    Ok((super::details(&listing.to_player(pace)), PlayerRecord { k, ..Default::default() }))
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

/// What this computer's list has for each entry with a FIDE id, for the hall to compare.
pub(crate) fn listed_players(desk: &Desk) -> Outcome<Vec<ListedPlayer>> {
    let (list, mut rows) = (open()?, Vec::new());
    for section in desk.sections() {
        let pace = pace(section);
        for player in desk.records.players_of(section) {
            let Some(id) = player.details.fide_id else { continue };
            let listing = list.get(id)?;
            rows.push(ListedPlayer {
                player: player.id.0,
                details: listing.as_ref().map(|it| super::details(&it.to_player(pace))),
                k: listing.and_then(|it| it.k_factor(pace)).map_or(0, u32::from),
            });
        }
    }
    Ok(rows)
}

async fn refresh(desk: &Desk, apply: bool, despite_names: bool) -> Outcome {
    let request = CompareWithListRequest {
        section: SectionId::or_zero(desk.section),
        listed: listed_players(desk)?,
        despite_names,
    };
    let ListComparison { differences, refreshed, passed_over } =
        client(desk).compare_with_list(request).await?.into_inner();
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
    let report = |notes: Vec<String>| {
        Report::table("Entries and the rating list", table)
            .with_notes(notes)
            .with_notes(passed_over)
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

async fn import(desk: &Desk, file: PathBuf) -> Outcome {
    let directory = default_directory().ok_or_else(|| {
        CommandError::input("there is no home directory to keep it in; set FLAGFALL_RATING_LIST")
    })?;
    if desk.preview {
        let line = format!("It would replace the rating list in {}", directory.display());
        return Ok(Answer::would(line));
    }
    let (on_progress, mut told) = (desk.on_progress.clone(), None);
    let tell = move |progress| {
        let (stage, percent) = match progress {
            Progress::Reading(thousandths) => ("Reading", (thousandths / 10) as u8),
            Progress::Storing(thousandths) => ("Storing", (thousandths / 10) as u8),
        };
        if told.replace((stage, percent)) != Some((stage, percent)) {
            on_progress(stage, percent);
        }
    };
    let work =
        tokio::task::spawn_blocking(move || flagfall_rating_list::import(&file, &directory, tell));
    let imported = work.await.map_err(|error| CommandError::NotNow(error.to_string()))??;
    let done = format!("{} players imported, {} rows skipped", imported.players, imported.skipped);
    Ok(Report::prose("Rating list", vec![done]).with_notes(imported.faults).into())
}

fn look_up(pace: List, query: &str) -> Outcome {
    let list = open()?;
    let found = list.search(query, MATCHES_SHOWN)?;
    let mut table = Table::new(super::headers().take(super::LISTED_FIELDS).chain(["k"]));
    for listing in &found {
        let cells = super::cells(&super::details(&listing.to_player(pace)));
        table.push(
            cells.take(super::LISTED_FIELDS).chain([Cell::optional_number(listing.k_factor(pace))]),
        );
    }
    let more =
        (found.len() == MATCHES_SHOWN).then(|| "There may be more: type more letters.".into());
    Ok(Report::table(format!("In {}", list.source()), table).with_notes(more).into())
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
        format!("{} {} ({}{born})", listing.fide_id, listing.name, listing.federation)
    };
    match found.len() {
        1 => Ok(found.swap_remove(0)),
        0 => Err(CommandError::input(format!("nobody in {} fits {query:?}", list.source()))),
        _ => Err(CommandError::input(format!(
            "{query:?} fits several, such as {}. Type more, or the FIDE id",
            found.iter().map(described).collect::<Vec<_>>().join("; ")
        ))),
    }
}
