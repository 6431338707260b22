//! FIDE's titles, however they are written.

use flagfall_pairing::Title;

use super::values::key;

/// Beside FIDE's codes: the English words, and the French, Spanish, Italian, Portuguese, Romanian,
/// German, Russian and Persian. Letters that are a national title somewhere are left out.
const SPELLINGS: [(Title, &str); 8] = [
    (
        Title::Gm,
        "Grandmaster|GMI|Grand maître|Grand maître international|Gran maestro|Grande maestro|\
         Grande mestre|Mare maestru|Großmeister|МГ|Гроссмейстер|استاد بزرگ",
    ),
    (
        Title::Im,
        "International Master|MI|Maître international|Maestro internacional|\
         Maestro internazionale|Mestre internacional|Maestru internațional|\
         Internationaler Meister|ММ|Международный мастер|استاد بین‌المللی",
    ),
    (
        Title::Fm,
        "FIDE Master|MF|Maître FIDE|Maestro FIDE|Mestre FIDE|Maestru FIDE|FIDE-Meister|\
         Мастер ФИДЕ|استاد فیده",
    ),
    (Title::Cm, "Candidate Master"),
    (Title::Wgm, "GMF|Gran maestra femenina|استاد بزرگ بانوان"),
    (Title::Wim, "MIF|Maestra internacional femenina|استاد بین‌المللی بانوان"),
    (Title::Wfm, "MFF|Maestra FIDE femenina|استاد فیده بانوان"),
    (Title::Wcm, "CMF|MCF"),
];

/// The title of a cell. Of several, as in `IM/WGM`, the highest.
pub(super) fn read(cell: &str) -> Option<Title> {
    let parts = || cell.split(['/', ',', ';', '+', '&', '(']).filter_map(spelt_out);
    // By itself, the last word of "Arena Grandmaster" would mislead.
    let words = || cell.split(' ').map(spelt_out).collect::<Option<Vec<_>>>();
    one(cell).or_else(|| highest(parts())).or_else(|| highest(words()?))
}

/// `GM` or `IM/WGM` exactly, which is all that can be told from a part of a name.
pub(super) fn read_codes(word: &str) -> Option<Title> {
    let title = |code| Title::ALL.into_iter().find(|title| title.code() == code);
    highest(word.trim_matches(['(', ')']).split('/').map(title).collect::<Option<Vec<_>>>()?)
}

/// Whether a cell is a title, and not one of the old single letters, which could be anything.
pub(super) fn is_evident(cell: &str) -> bool {
    key(cell).len() > 1 && read(cell).is_some()
}

fn highest(titles: impl IntoIterator<Item = Title>) -> Option<Title> {
    titles.into_iter().min_by_key(|title| Title::ALL.iter().position(|other| other == title))
}

fn spelt_out(text: &str) -> Option<Title> {
    one(text).filter(|_| key(text).len() > 1)
}

fn one(text: &str) -> Option<Title> {
    let whole = key(text);
    // Russian ММ is an international master, and Romanian MM is not.
    let named = |wanted: &str| {
        let fits = |name: &str| {
            key(name) == wanted && (name.len() > 4 || name.is_ascii() || !text.is_ascii())
        };
        SPELLINGS.iter().find(|(_, names)| names.split('|').any(fits)).map(|entry| entry.0)
    };
    let for_women = || {
        let mut starts = ["womens", "womans", "women", "woman"].into_iter();
        let rest = starts.find_map(|start| whole.strip_prefix(start))?;
        Title::from_code(&format!("W{}", Title::from_code(rest).or_else(|| named(rest))?))
    };
    Title::from_code(&whole).or_else(|| named(&whole)).or_else(for_women)
}
