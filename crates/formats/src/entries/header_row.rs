//! Which row is the header, among titles, notes and players.

use super::heading::{Heading, Tag};
use super::{Field, Options, values};

/// How far down a header is looked for.
pub(super) const SEARCHED_ROWS: usize = 50;

/// A row that could be the header, when its line is cut by `separator`.
#[derive(Clone, Copy)]
pub(super) struct Candidate<Separator> {
    /// Its place among the rows, from 0.
    pub(super) index: usize,
    pub(super) separator: Separator,
    /// Whether a column may hold the players' names.
    pub(super) has_names: bool,
    /// How many of its cells are known headings.
    pub(super) known: usize,
    /// How many are headings that the options name.
    chosen: usize,
    /// `Name` is surer than `Players`, which may be a title.
    says_name: bool,
    cells: usize,
    filled: usize,
}

impl<Separator> Candidate<Separator> {
    pub(super) fn of(
        index: usize,
        cells: &[String],
        options: &Options,
        separator: Separator,
    ) -> Option<Self> {
        let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let headings: Vec<_> = filled.iter().map(|cell| Heading::read(cell)).collect();
        let is_known = |it: &&Heading| {
            it.is_clear() && (it.field().is_some() || it.has_any(&[Tag::Other, Tag::Person]))
        };
        let known: Vec<_> = headings.iter().filter(is_known).collect();
        let is_named = |it: &&Heading| it.field().is_some_and(Field::is_of_the_name);
        let choices = options.columns.iter();
        let chosen: Vec<_> = choices.filter(|it| filled.iter().any(|c| it.is_headed(c))).collect();
        let has_names =
            known.iter().any(is_named) || chosen.iter().any(|it| it.field.is_of_the_name());

        // `Child, Cy` and `Ime Udoka` are players, and `Tournament name: Riverside` is a title.
        let is_evidence = |it: &Heading| {
            let is_somebodys_name = it.mentions_a_name() && !it.has(Tag::Other);
            let is_field = it.is_clear() && it.field().is_some_and(|it| it != Field::Section);
            it.is_telling() && (is_somebodys_name || is_field && (has_names || filled.len() > 1))
        };
        let has_figures = filled.iter().any(|cell| values::whole(cell).is_ok_and(|it| it >= 100));
        let is_header = !chosen.is_empty()
            || has_names
                && (known.len() > 1 || matches!(&headings[..], [only] if !only.may_be_a_person()))
            || headings.iter().any(is_evidence) && !has_figures;
        is_header.then(|| Self {
            index,
            separator,
            has_names,
            known: known.len().max(chosen.len()),
            chosen: chosen.len(),
            says_name: known.iter().any(|it| is_named(it) && it.mentions_a_name()),
            cells: cells.len(),
            filled: filled.len(),
        })
    }

    /// Whether it is a header beyond doubt, wherever it stands.
    pub(super) fn is_certain(&self) -> bool {
        self.has_names && self.known > 1 && self.known == self.filled
    }
}

/// The first of the best. A header further down must not cut off the players above it.
pub(super) fn choose<Separator: Copy>(
    candidates: impl Iterator<Item = Candidate<Separator>>,
) -> Option<Candidate<Separator>> {
    let candidates: Vec<_> = candidates.collect();
    // `Bo Ek,Student` is a player, if a row of that shape above it could be the header.
    let is_an_answer = |row: &Candidate<_>| {
        let is_above = |it: &Candidate<_>| it.index < row.index && it.cells == row.cells;
        !row.says_name
            && row.chosen == 0
            && row.known < row.filled
            && candidates.iter().any(is_above)
    };
    let best = candidates.iter().filter(|it| !is_an_answer(it)).max_by_key(|it| {
        let merit = it.known + usize::from(it.has_names);
        (it.chosen, merit, it.has_names, it.says_name, std::cmp::Reverse(it.index), it.cells)
    })?;
    let heads_players = |it: &&Candidate<_>| it.is_certain() && it.index + 1 < best.index;
    candidates.iter().find(heads_players).or(Some(best)).copied()
}
