//! FIDE's titles, however they are written.

use flagfall_pairing::{Rating, Title};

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

/// What may stand in brackets after a title without changing it: arbiters', trainers' and
/// organisers' titles, and who gave it.
const BESIDE_A_TITLE: [&str; 11] =
    ["ia", "fa", "na", "io", "fst", "ft", "fi", "ni", "di", "nm", "fide"];
/// What a form's `Title` often asks for.
const COURTESIES: &str = "mr|mrs|ms|miss|mx|master|mstr|dr|prof|sir|m|mme|mlle|monsieur|madame|herr|\
    frau|hr|fr|sr|sra|srta|don|dona|sig|sigra|dott|dhr|mevr|pan|pani|dl|dna|mag|ing|shri|smt";
/// Below this, a title that could be part of the name is doubted.
const LOWEST_MASTER: u16 = 1800;

/// The title of a cell. Of several, as in `IM/WGM`, the highest. `IM (norm)` and `GM (Arena)`
/// are none.
pub(super) fn read(cell: &str) -> Option<Title> {
    const BETWEEN: [char; 6] = ['/', ',', ';', '+', '&', '('];
    let is_harmless = |remark: &str| {
        let word = key(remark);
        BESIDE_A_TITLE.contains(&&*word)
            || word.bytes().all(|digit| digit.is_ascii_digit())
            || spelt_out(remark).is_some()
    };
    let remarks = cell.split_once('(').map_or("", |(_, remarks)| remarks);
    let is_plain = remarks.split(BETWEEN).all(is_harmless)
        && !cell.split(BETWEEN).any(|part| ["norm", "iccf", "arena"].contains(&&*key(part)));
    let parts = || cell.split(BETWEEN).filter_map(spelt_out);
    // By itself, the last word of "Arena Grandmaster" would mislead.
    let words = || cell.split(' ').map(spelt_out).collect::<Option<Vec<_>>>();
    one(cell).or_else(|| highest(parts()).or_else(|| highest(words()?)).filter(|_| is_plain))
}

/// `GM`, `gm.` or `IM/WGM`, which is all that can be told from a part of a name.
pub(super) fn read_codes(word: &str) -> Option<Title> {
    let title = |code: &str| {
        let title =
            Title::ALL.iter().copied().find(|title| title.code().eq_ignore_ascii_case(code));
        title.filter(|_| !["Im", "Wim"].contains(&code))
    };
    highest(word.trim_matches(['(', ')', '.']).split('/').map(title).collect::<Option<Vec<_>>>()?)
}

/// A name without the title that stands in it, that title, and what is doubtful about them.
/// `listed` is what the column of titles says.
pub(super) fn take_from_name(
    name: String,
    listed: Option<Title>,
    rating: Option<Rating>,
) -> (String, Option<Title>, Option<String>) {
    let mut words: Vec<_> = name.split(' ').collect();
    let titled = words.iter().enumerate().find_map(|(at, &word)| {
        let code = if at == 0 { word } else { word.trim_end_matches(',') };
        Some((at, code, read_codes(code)?))
    });
    let Some((at, code, title)) = titled.filter(|_| words.len() > 1) else {
        return (name, None, None);
    };
    if words[at].ends_with(',') {
        words[at] = ",";
    } else {
        words.remove(at);
    }
    let rest = words.join(" ").replace(" ,", ",").trim_matches([' ', ',']).to_owned();
    // Wim and Im are names, and two letters after a name's start may be initials.
    let may_be_a_name = ["wim", "im"].contains(&&*code.to_lowercase()) || at > 0 && code.len() == 2;
    if !may_be_a_name || listed == Some(title) {
        return (rest, Some(title), None);
    }
    let stands_out = match code.contains(char::is_uppercase) {
        true => rest.contains(char::is_lowercase) || !rest.contains(char::is_uppercase),
        false => rest.contains(char::is_uppercase),
    };
    if !stands_out || !rest.contains(' ') {
        let doubt = format!("{code} is kept in the name {name:?}; a title needs its own column");
        return (name, None, Some(doubt));
    }
    let doubt = rating.is_none_or(|rating| rating.get() < LOWEST_MASTER);
    let doubt = doubt.then(|| format!("{code} is read as a title, not as part of {name:?}"));
    (rest, Some(title), doubt)
}

/// Whether a cell is a title, and not one of the old single letters, which could be anything.
pub(super) fn is_evident(cell: &str) -> bool {
    key(cell).len() > 1 && read(cell).is_some()
}

/// Whether a column says how to address people, and has no chess title.
pub(super) fn are_courtesies<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    !cells.clone().any(is_evident) && cells.any(|cell| is_courtesy(cell) && key(cell) != "m")
}

fn is_courtesy(cell: &str) -> bool {
    let cell = key(cell);
    COURTESIES.split('|').any(|it| it == cell)
}

/// Whether a column is in FIDE's old letters, so that its `m` is a master and not Monsieur or male.
pub(super) fn are_old_letters<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_old = |cell: &str| ["g", "wg", "wm", "wf", "wc"].contains(&&*cell.to_lowercase());
    cells.clone().any(is_old) && !cells.any(|it| is_courtesy(it) && !it.eq_ignore_ascii_case("m"))
}

pub(super) fn highest(titles: impl IntoIterator<Item = Title>) -> Option<Title> {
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
