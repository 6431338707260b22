//! The national lists whose columns are known. They come from open programs that read these lists; no federation's own
//! specification was seen.

/// The file beside Germany's players that has their clubs' names.
pub(super) const GERMAN_CLUBS: &str = "vereine.csv";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Id,
    /// The whole name, or else its parts in the order surname, given.
    Name,
    Sex,
    Born,
    Federation,
    Title,
    Club,
    /// A key into [`GERMAN_CLUBS`].
    ClubKey,
    /// `A` for the row that counts, of a player with several clubs.
    Status,
    FideId,
    FideRating,
    Standard,
    Rapid,
    Blitz,
}

pub(super) struct Layout {
    pub(super) name: &'static str,
    /// Its ratings are for the rate of play in the file's name.
    pub(super) has_a_file_a_pace: bool,
    /// The first three must all be there. A heading that comes twice stands for its next column.
    pub(super) columns: &'static [(&'static str, Holds)],
}

use Holds::*;

const fn layout(name: &'static str, columns: &'static [(&'static str, Holds)]) -> Layout {
    Layout { name, has_a_file_a_pace: false, columns }
}

#[rustfmt::skip]
pub(super) const LAYOUTS: [Layout; 9] = [
    layout("DWZ", &[
        ("ZPS", ClubKey), ("DWZ", Standard), ("Name,Vorname", Name), ("ID", Id), ("Status", Status), ("Geschlecht", Sex),
        ("Geburtsjahr", Born), ("FIDE-Elozahl", FideRating), ("FIDE-Titel", Title), ("FIDE-ID", FideId), ("FIDE-Land", Federation),
    ]),
    layout("ECF", &[
        ("ECF_code", Id), ("full_name", Name), ("revised_standard", Standard), ("FIDE_no", FideId), ("gender", Sex),
        ("nation", Federation), ("revised_rapid", Rapid), ("revised_blitz", Blitz), ("club_name", Club), ("title", Title),
    ]),
    Layout { has_a_file_a_pace: true, ..layout("KNSB", &[
        ("Relatienummer", Id), ("Naam", Name), ("Rating", Standard), ("Titel", Title), ("FED", Federation), ("Geboren", Born), ("S", Sex),
    ]) },
    layout("CFC", &[
        ("CFC#", Id), ("Last", Name), ("First", Name), ("Rating", Standard), ("Active Rtg", Rapid), ("Active Rtg", Blitz),
        ("FIDE Number", FideId), ("FIDE Rating", FideRating),
    ]),
    layout("FSI", &[
        ("ID FSI", Id), ("Nominativo", Name), ("Elo", Standard), ("Federazione", Federation), ("Anno Nascita", Born), ("Sex", Sex),
        ("FIN", FideId), ("Categoria", Title),
    ]),
    // Swiss-Manager's layout, which Russia, Czechia, Ukraine and Malaysia use.
    layout("National", &[
        ("ID_No", Id), ("Name", Name), ("Rtg_Nat", Standard), ("Sex", Sex), ("Fed", Federation), ("ClubName", Club), ("Birthday", Born),
        ("Fide_No", FideId), ("Rtg_Int", FideRating), ("Title", Title),
    ]),
    layout("SELO", &[("Sukunimi", Name), ("Etunimi", Name), ("Selo", Standard), ("Id", Id), ("Seura", Club)]),
    layout("DSU", &[
        ("Nr", Id), ("Navn", Name), ("Rat.", Standard), ("Født", Born), ("Klub", Club), ("Titel", Title), ("Hur.", Rapid), ("Lyn", Blitz),
        ("Fide", FideRating), ("Nr", FideId),
    ]),
    layout("CHESSA", &[
        ("UNIQUE_NO", Id), ("SURNAME", Name), ("FIRSTNAME", Name), ("RATING", Standard), ("BDATE", Born), ("SEX", Sex), ("TITLE", Title),
        ("FED", Federation),
    ]),
];
