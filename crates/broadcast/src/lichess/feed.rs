//! Which games go to which round on Lichess.

use flagfall_hall::PublicSnapshot;
use flagfall_proto::v1::{Broadcast, LichessLink, LichessPlan};
use flagfall_rules::{Edition, Rate};

use super::content::Content;
use super::entries::{self, Entry};

const NAME_CHARACTERS: usize = 80;

/// A section, a part and a round.
pub(super) type RoundKey = (u32, u32, u32);

/// Something to create on Lichess, which has a daily limit for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Creation {
    Tournament,
    Round,
}

impl Creation {
    pub(super) fn plural(self) -> &'static str {
        match self {
            Self::Tournament => "broadcasts",
            Self::Round => "rounds",
        }
    }
}

/// One round on Lichess, which may be yet to create.
pub(super) struct Feed<'a> {
    pub(super) plan: &'a LichessPlan,
    pub(super) part: u32,
    pub(super) round: u32,
    /// Always whole and in this order, since Lichess takes a game without moves for any other.
    pub(super) entries: Vec<Entry>,
    /// The keys of those.
    pub(super) games: Vec<u32>,
    pub(super) tournament: Option<&'a LichessLink>,
    pub(super) link: Option<&'a LichessLink>,
}

pub(super) fn plans(settings: &Broadcast) -> impl Iterator<Item = &LichessPlan> {
    settings.lichess_plans.values().filter(|plan| !plan.visibility.is_empty())
}

pub(super) fn link(settings: &Broadcast, place: RoundKey) -> Option<&LichessLink> {
    settings.lichess_links.iter().find(|link| (link.section, link.part, link.round) == place)
}

impl<'a> Feed<'a> {
    /// Each section's latest round first.
    pub(super) fn all(settings: &'a Broadcast, public: &PublicSnapshot) -> Vec<Self> {
        let mut feeds = Vec::new();
        for plan in plans(settings) {
            let Ok(section) = public.section(plan.section) else { continue };

            // The round after the last may have been retracted, and is then emptied.
            for round in (1..=section.published_rounds + 1).rev() {
                let mut parts = entries::parts(public, section, round, plan.boards).into_iter();
                for part in 1.. {
                    let link = link(settings, (section.id, part, round));
                    let entries = match (parts.next(), link) {
                        (None, None) => break,
                        // Its matches wait for their line-ups.
                        (Some(entries), None) if entries.is_empty() => continue,
                        (entries, _) => entries.unwrap_or_default(),
                    };
                    let games = entries.iter().map(|entry| entry.key()).collect();
                    let tournament = self::link(settings, (section.id, part, 0));
                    feeds.push(Self { plan, part, round, entries, games, tournament, link });
                }
            }
        }
        feeds
    }

    pub(super) fn place(&self) -> RoundKey {
        (self.plan.section, self.part, self.round)
    }

    /// What has to be created next, before anything can be pushed.
    pub(super) fn creation(&self) -> Option<Creation> {
        match (self.link, self.tournament) {
            (None, None) => Some(Creation::Tournament),
            (None, Some(_)) => Some(Creation::Round),
            (Some(_), _) => None,
        }
    }

    /// Whether Lichess holds a game or a tag that no push would remove.
    pub(super) fn needs_reset(&self, content: &Content) -> bool {
        self.link.is_some_and(|link| {
            link.reset
                || !self.games.starts_with(&link.games)
                || link.checksums.iter().any(|sent| !content.checksums.contains(sent))
        })
    }

    pub(super) fn linked_to(&self, id: String, content: &Content) -> LichessLink {
        let (section, part, round) = self.place();
        let (games, checksums) = (self.games.clone(), content.checksums.clone());
        LichessLink { section, part, round, id, reset: false, games, checksums }
    }

    /// The rate of play, which decides which of FIDE's lists Lichess takes the ratings from.
    pub(super) fn rate(&self, public: &PublicSnapshot) -> Option<Rate> {
        let control = public.section(self.plan.section).ok()?.time_control.parse().ok()?;
        Some(Edition::default().rate(&control))
    }

    /// From 3 to 80 characters.
    pub(super) fn tournament_name(&self, public: &PublicSnapshot) -> String {
        let name = public.full_name(self.plan.section).unwrap_or_default();
        let ending = match (self.part, public.section(self.plan.section)) {
            (2.., Ok(section)) => format!(" | {}", entries::part_in_words(section, self.part)),
            _ if name.chars().count() < 3 => " tournament".to_owned(),
            _ => String::new(),
        };
        name.chars().take(NAME_CHARACTERS - ending.len()).chain(ending.chars()).collect()
    }
}
