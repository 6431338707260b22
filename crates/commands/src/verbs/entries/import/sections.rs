//! Which section a list means by what it has in its column of sections.

use std::collections::BTreeSet;
use std::str::FromStr;

use flagfall_formats::entries::grid::key;
use flagfall_model::{Records, Section};
use flagfall_pairing::standings::Category;

use crate::find;

/// What an arbiter says that a cell means. It parses from `CELL=SECTION`.
#[derive(Clone)]
pub(super) struct SectionAs {
    cell: String,
    section: String,
}

impl FromStr for SectionAs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (cell, section) = text
            .rsplit_once('=')
            .ok_or("write what the list has and the section, like 'Minor (U1800)=Minor'")?;
        Ok(Self { cell: key(cell), section: section.trim().to_owned() })
    }
}

/// `Minor`, from `Minor (U1800)`, `Minor - £25` or `Minor section`.
fn stem(cell: &str) -> String {
    let before = cell
        .split(['(', ':', '–'])
        .next()
        .unwrap_or_default()
        .split(" - ")
        .next()
        .unwrap_or_default();
    let words = before.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("section"));
    words.collect::<Vec<_>>().join(" ")
}

/// The section that `cell` names. A remark after the name is passed over, unless another of `all` the list's cells has the
/// same name with another remark.
pub(super) fn named<'a>(
    records: &'a Records,
    told: &[SectionAs],
    all: &BTreeSet<&str>,
    cell: &str,
) -> Option<&'a Section> {
    if let Some(told) = told.iter().rfind(|it| it.cell == key(cell)) {
        return find::section(records, &told.section).ok();
    }
    let has_a_rival = all.iter().any(|&other| {
        key(&stem(other)) == key(&stem(cell))
            && ![key(cell), key(&stem(cell))].contains(&key(other))
    });
    find::section_named(records, cell)
        .or_else(|| find::section_named(records, &stem(cell)).filter(|_| !has_a_rival))
        .or_else(|| find::section_named(records, &format!("{cell}s")))
        .or_else(|| of_category(records, cell))
}

/// The one section whose name is the same category in other words, as `Under 1600` is for `U1600`.
fn of_category<'a>(records: &'a Records, cell: &str) -> Option<&'a Section> {
    let category = cell.parse::<Category>().ok()?;
    let mut same = records.sections.iter().filter(|it| it.name().parse().as_ref() == Ok(&category));
    same.next().filter(|_| same.next().is_none())
}

#[cfg(test)]
mod tests {
    use flagfall_model::SectionId;
    use flagfall_proto::v1::SectionSettings;

    use super::*;

    #[test]
    fn a_remark_is_passed_over_unless_it_is_all_that_tells_two_apart() {
        let mut records = Records::default();
        records.sections.put(Section::new(
            SectionId(1),
            SectionSettings { name: "Minor".into(), ..Default::default() }.into(),
        ));
        let is_named = |told: &[SectionAs], all: &[&str]| {
            named(&records, told, &all.iter().copied().collect(), all[0]).is_some()
        };
        assert!(is_named(&[], &["minor (U1800)", "Minor", "Open"]));
        assert!(!is_named(&[], &["Minor (U1800)", "Minor (U1400)"]) && !is_named(&[], &["U1800"]));
        assert!(is_named(&["u1800=Minor".parse().unwrap()], &["U1800"]));
    }

    #[test]
    fn a_category_is_the_same_in_other_words() {
        let mut records = Records::default();
        let settings = SectionSettings { name: "Under 1600".into(), ..Default::default() };
        records.sections.put(Section::new(SectionId(1), settings.into()));
        let is_named = |cell| named(&records, &[], &BTreeSet::new(), cell).is_some();
        assert!(is_named("U1600") && !is_named("U1400") && !is_named("U16"));
    }
}
