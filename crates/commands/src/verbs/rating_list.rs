//! FIDE's rating list, as imported on the arbiter's own machine.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use clap::Subcommand;
use flagfall_formats::entries::name_key;
use flagfall_formats::table::{Cell, Table};
use flagfall_pairing::rating::List;
use flagfall_pairing::{Rating, Title};
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{
    self, EnterWithRecords, ListedRating, Player, PlayerRecord, RecordedEntrant, RefreshRatings,
    Section,
};
use flagfall_rating_list::{Error, ListCache, Listing, Progress, RatingList, default_directory};

use super::{example, players};
use crate::answer::Outcome;
use crate::values::blank_if_zero;
use crate::{Answer, Desk, DeskError, Report};

const NOT_LISTED: &str = "not in the list";
const MATCHES_SHOWN: usize = 40;
const CANDIDATES_NAMED: usize = 6;

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Replace this computer's copy of FIDE's rating list; it takes up to a minute
    #[command(after_help = example!("import-rating-list players_list.zip"))]
    ImportRatingList {
        /// The file from ratings.fide.com: TXT or XML, zipped or not
        file: PathBuf,
    },
    /// Find players in FIDE's rating list
    #[command(after_help = example!("look-up 'muller a'"))]
    LookUp {
        /// A FIDE id, or the first letters of a name
        query: String,
    },
    /// Enter a player as FIDE's rating list has them
    #[command(after_help = example!("enter-listed 4100123 --club Riverside"))]
    EnterListed {
        /// A FIDE id, a whole name, or enough letters of one to fit one player
        query: String,
        /// The player's club
        #[arg(long)]
        club: Option<String>,
    },
    /// Show where the entries differ from FIDE's rating list, and take the list's figures if asked
    #[command(after_help = example!("refresh-ratings --apply"))]
    RefreshRatings {
        /// Take over the ratings, titles, federations and K factors shown
        #[arg(long)]
        apply: bool,
        /// Also for players whom the list has under another name, sex or year of birth
        #[arg(long)]
        despite_names: bool,
    },
}

impl From<Error> for DeskError {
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

pub(super) fn pace(section: &Section) -> List {
    let by_control = || {
        let control = section.settings().time_control.parse().ok()?;
        Some(flagfall_reports::rating_list(&control))
    };
    match section.reckoning().rules().rating_list() {
        v1::RatingList::Unspecified => by_control().unwrap_or_default(),
        v1::RatingList::Standard => List::Standard,
        v1::RatingList::Rapid => List::Rapid,
        v1::RatingList::Blitz => List::Blitz,
    }
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::ImportRatingList { file } => import(desk, file).await,
            Self::LookUp { query } => look_up(desk.section().map(pace).unwrap_or_default(), &query),
            Self::EnterListed { query, club } => {
                let section = desk.section()?;
                let (listing, pace) = (only_match(&query)?, pace(section));
                let mut details = players::details(&listing.to_player(pace));
                details.club = club.unwrap_or_default();
                let k = listing.k_factor(pace).map_or(0, u32::from);
                let (details, record) =
                    (Some(details), Some(PlayerRecord { k, ..Default::default() }));
                let entrants = vec![RecordedEntrant { section: section.id, details, record }];
                desk.execute(Action::EnterWithRecords(EnterWithRecords { entrants }).into()).await
            }
            Self::RefreshRatings { apply, despite_names } => {
                refresh(desk, apply, despite_names).await
            }
        }
    }
}

async fn refresh(desk: &Desk, apply: bool, despite_names: bool) -> Outcome {
    let Comparison { table, players, passed_over, .. } = Comparison::of(desk, despite_names)?;
    let mut notes = match (players.len(), apply) {
        (0, _) => vec!["There is nothing to take from the list.".to_owned()],
        (count, false) => {
            vec![format!("Nothing has changed yet. Players to refresh with --apply: {count}.")]
        }
        (count, true) => {
            match desk.execute(Action::RefreshRatings(RefreshRatings { players }).into()).await? {
                Answer::Report(preview) => preview.notes,
                Answer::Done(_) => vec![format!("Players refreshed: {count}.")],
            }
        }
    };
    notes.extend((passed_over > 0).then(|| {
        format!(
            "Players passed over for another name, sex or year of birth: {passed_over}. \
             Check their ids; --despite-names takes them too."
        )
    }));
    Ok(Report::table("Entries and the rating list", table).with_notes(notes).into())
}

async fn import(desk: &Desk, file: PathBuf) -> Outcome {
    let directory = default_directory().ok_or_else(|| {
        DeskError::input("there is no home directory to keep it in; set FLAGFALL_RATING_LIST")
    })?;
    if desk.preview {
        let line = format!("It would replace the rating list in {}", directory.display());
        return Ok(Report::preview(line).into());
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
    let imported = work.await.map_err(|error| DeskError::NotNow(error.to_string()))??;
    let done = format!("{} players imported, {} rows skipped", imported.players, imported.skipped);
    Ok(Report::prose("Rating list", vec![done]).with_notes(imported.faults).into())
}

/// Adds to the list of problems where the entries differ from the rating list, if there is one.
pub(super) fn add_problems(desk: &Desk, problems: &mut Report) {
    let Some(table) = &mut problems.table else { return };
    let differences = match Comparison::of(desk, false) {
        Ok(comparison) => comparison.table,
        Err(error) => {
            problems.notes.push(format!("Not compared with the rating list: {error}."));
            return;
        }
    };
    let before = table.rows().len();
    for row in differences.rows() {
        if let [_, start, name, field, entered, listed] = &row[..]
            && (listed.as_str() == NOT_LISTED || !["k", "fide_id"].contains(&field.as_str()))
        {
            let [field, entered, listed] = [field, entered, listed].map(Cell::as_str);
            let problem =
                format!("{field}: entered as {entered:?}, the rating list has {listed:?}");
            let problem = if listed == NOT_LISTED {
                format!("FIDE id {entered} is {listed}")
            } else {
                problem
            };
            table.push([start.clone(), name.clone(), Cell::Text(problem)]);
        }
    }
    if before == 0 && !table.rows().is_empty() {
        problems.notes.retain(|note| note.starts_with("Note:"));
    }
}

fn look_up(pace: List, query: &str) -> Outcome {
    let list = open()?;
    let found = list.search(query, MATCHES_SHOWN)?;
    let mut table = Table::new(players::headers().take(players::LISTED_FIELDS).chain(["k"]));
    for listing in &found {
        let cells = players::cells(&players::details(&listing.to_player(pace)));
        table.push(
            cells
                .take(players::LISTED_FIELDS)
                .chain([Cell::optional_number(listing.k_factor(pace))]),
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
        0 => Err(DeskError::input(format!("nobody in {} fits {query:?}", list.source()))),
        _ => Err(DeskError::input(format!(
            "{query:?} fits several, such as {}. Type more, or the FIDE id",
            found.iter().map(described).collect::<Vec<_>>().join("; ")
        ))),
    }
}

/// The differences, and the players to refresh.
struct Comparison {
    table: Table,
    players: Vec<ListedRating>,
    passed_over: usize,
    despite_names: bool,
}

impl Comparison {
    fn of(desk: &Desk, despite_names: bool) -> Outcome<Self> {
        let list = open()?;
        let table = Table::new(["section", "start", "name", "field", "entered", "listed"]);
        let mut comparison = Self { table, players: Vec::new(), passed_over: 0, despite_names };
        for section in desk.sections() {
            for (player, number) in desk.records.players_of(section).zip(1..) {
                let (name, id) = (&player.details().name, player.details().fide_id);
                let differences = match (id, list.get(id)?) {
                    (0, _) => vec![("fide_id", String::new(), "not looked up".into())],
                    (_, None) => vec![("fide_id", id.to_string(), NOT_LISTED.into())],
                    (_, Some(listing)) => comparison.compare(player, &listing, pace(section)),
                };
                for (field, entered, listed) in differences {
                    let who = [
                        Cell::text(&section.settings().name),
                        Cell::number(number),
                        Cell::text(name),
                    ];
                    let what = [Cell::code(field), Cell::Text(entered), Cell::Text(listed)];
                    comparison.table.push([who, what].concat());
                }
            }
        }
        Ok(comparison)
    }

    fn compare(
        &mut self,
        entry: &Player,
        listing: &Listing,
        pace: List,
    ) -> Vec<(&'static str, String, String)> {
        let details = entry.details();
        let (mut identity, is_another) = identity_differences(details, listing);
        // A mistyped id is usually somebody else's.
        if is_another && !self.despite_names {
            self.passed_over += 1;
            return identity;
        }
        let mut player = flagfall_pairing::Player {
            rating: details.rating.try_into().ok().and_then(Rating::new),
            title: Title::from_code(&details.title),
            federation: details.federation.clone(),
            ..Default::default()
        };
        let changes = listing.refresh(&mut player, pace).into_iter();
        let mut differences: Vec<_> = changes.map(|c| (c.field, c.before, c.after)).collect();
        let (old_k, k) = (entry.record().k, listing.k_factor(pace).map(u32::from));
        let k = k.unwrap_or(old_k);
        differences.extend((k != old_k).then(|| ("k", blank_if_zero(old_k), k.to_string())));
        if !differences.is_empty() {
            let v1::PlayerDetails { rating, title, federation, .. } = players::details(&player);
            self.players.push(ListedRating { player: entry.id, rating, title, federation, k });
        }
        identity.extend(differences);
        identity
    }
}

/// Where name, sex and year of birth differ, and whether that points to another person. One year
/// does not, since a year in another calendar is only known that closely.
fn identity_differences(
    details: &v1::PlayerDetails,
    listing: &Listing,
) -> (Vec<(&'static str, String, String)>, bool) {
    let listed = players::details(&listing.to_player(List::Standard));
    let year = details.born.split('-').next().and_then(|year| year.parse::<u16>().ok());
    let years = year.zip(listing.birth_year).filter(|(entered, listed)| entered != listed);
    let names = name_key(&listed.name) != name_key(&details.name);
    let sexes = !details.sex.is_empty() && !listed.sex.is_empty() && details.sex != listed.sex;
    let differences = [
        names.then(|| ("name", details.name.clone(), listed.name.clone())),
        sexes.then(|| ("sex", details.sex.clone(), listed.sex.clone())),
        years.map(|(entered, listed)| ("born", entered.to_string(), listed.to_string())),
    ];
    let is_another = names || sexes || years.is_some_and(|(one, other)| one.abs_diff(other) > 1);
    (differences.into_iter().flatten().collect(), is_another)
}
