//! Where the entries differ from FIDE's rating list.

use flagfall_formats::entries::name_key;
use flagfall_model::{Player, Records, Section};
use flagfall_pairing::rating::List;
use flagfall_pairing::{Rating, Title};
use flagfall_proto::v1::{self, ListedRating};
use flagfall_rating_list::{Error, Listing, RatingList};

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

#[derive(Default)]
pub(crate) struct Comparison<'a> {
    pub(crate) rows: Vec<Row<'a>>,
    /// The list's figures, for the players whom they would change.
    pub(crate) refreshed: Vec<ListedRating>,
    /// How many players the list has under another name, sex or year of birth.
    pub(crate) passed_over: usize,
}

pub(crate) struct Row<'a> {
    pub(crate) section: &'a Section,
    pub(crate) start_number: u32,
    pub(crate) player: &'a Player,
    pub(crate) difference: Difference,
}

pub(crate) enum Difference {
    /// The entry has no FIDE id to look up.
    NoId,
    /// The list has nobody with this id.
    NotListed(u64),
    K {
        entered: u32,
        listed: u32,
    },
    Detail {
        field: &'static str,
        entered: String,
        listed: String,
    },
}

fn detail(field: &'static str, entered: impl ToString, listed: impl ToString) -> Difference {
    Difference::Detail { field, entered: entered.to_string(), listed: listed.to_string() }
}

impl<'a> Comparison<'a> {
    /// With `despite_names`, nobody is passed over.
    pub(crate) fn of(
        list: &RatingList,
        records: &'a Records,
        sections: impl Iterator<Item = &'a Section>,
        despite_names: bool,
    ) -> Result<Self, Error> {
        let mut comparison = Self::default();
        for section in sections {
            for (player, start_number) in records.players_of(section).zip(1..) {
                let id = player.details.fide_id.unwrap_or(0);
                let differences = match (id, list.get(id)?) {
                    (0, _) => vec![Difference::NoId],
                    (_, None) => vec![Difference::NotListed(id)],
                    (_, Some(listing)) => {
                        comparison.compare(player, &listing, pace(section), despite_names)
                    }
                };
                let row = |difference| Row { section, start_number, player, difference };
                comparison.rows.extend(differences.into_iter().map(row));
            }
        }
        Ok(comparison)
    }

    fn compare(
        &mut self,
        entry: &Player,
        listing: &Listing,
        pace: List,
        despite_names: bool,
    ) -> Vec<Difference> {
        let details = &v1::PlayerDetails::from(&entry.details);
        let (mut identity, is_another) = identity_differences(details, listing);
        // A mistyped id is usually somebody else's.
        if is_another && !despite_names {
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
        let mut figures: Vec<_> = changes.map(|it| detail(it.field, it.before, it.after)).collect();
        let old_k = entry.record.k;
        let k = listing.k_factor(pace).map_or(old_k, u32::from);
        figures.extend((k != old_k).then_some(Difference::K { entered: old_k, listed: k }));
        if !figures.is_empty() {
            let v1::PlayerDetails { rating, title, federation, .. } = super::details(&player);
            self.refreshed.push(ListedRating { player: entry.id.0, rating, title, federation, k });
        }
        identity.extend(figures);
        identity
    }
}

/// Where name, sex and year of birth differ, and whether that points to another person. One year
/// does not, since a year in another calendar is only known that closely.
fn identity_differences(details: &v1::PlayerDetails, listing: &Listing) -> (Vec<Difference>, bool) {
    let listed = super::details(&listing.to_player(List::Standard));
    let year = details.born.split('-').next().and_then(|year| year.parse::<u16>().ok());
    let years = year.zip(listing.birth_year).filter(|(entered, listed)| entered != listed);
    let names = name_key(&listed.name) != name_key(&details.name);
    let sexes = !details.sex.is_empty() && !listed.sex.is_empty() && details.sex != listed.sex;
    let differences = [
        names.then(|| detail("name", &details.name, &listed.name)),
        sexes.then(|| detail("sex", &details.sex, &listed.sex)),
        years.map(|(entered, listed)| detail("born", entered, listed)),
    ];
    let is_another = names || sexes || years.is_some_and(|(one, other)| one.abs_diff(other) > 1);
    (differences.into_iter().flatten().collect(), is_another)
}
