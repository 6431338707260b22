//! What would give a delayed result away just by being there: a match's next game, a knockout's next
//! round, a play-off and its outcome, and a final's qualifiers. Each comes out with the results that
//! it follows from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use flagfall_event::state::State;
use flagfall_model::{
    Game, GameId, Player, PlayerId, Records, Round, RoundId, Section, SectionId, Team,
};

#[derive(Default, PartialEq)]
pub(super) struct Withheld {
    pub(super) games: BTreeSet<GameId>,
    /// The matches whose award has to wait, by round and board.
    awards: BTreeSet<(RoundId, u32)>,
    rounds: BTreeSet<RoundId>,
    players: BTreeSet<PlayerId>,
    sections: BTreeSet<SectionId>,
    /// The play-offs whose outcome has to wait.
    outcomes: BTreeSet<SectionId>,
}

/// The sections whose standings are not all public, each with the revision from which that can
/// have had a bearing on another section.
#[derive(Default)]
struct Unsettled(BTreeMap<SectionId, u64>);

impl Unsettled {
    fn note(&mut self, section: SectionId, revision: u64) {
        let since = self.0.entry(section).or_insert(revision);
        *since = revision.min(*since);
    }

    fn was(&self, section: SectionId, revision: u64) -> bool {
        self.0.get(&section).is_some_and(|&since| since <= revision)
    }

    /// With the sections whose ties these play off. A play-off has a higher id than its section.
    fn with_origins(&self, records: &Records) -> Self {
        let mut all = Self(self.0.clone());
        for section in records.sections.iter().rev() {
            if let Some((origin, &since)) =
                section.reckoning.play_off_of.zip(all.0.get(&section.id))
            {
                all.note(origin, since);
            }
        }
        all
    }
}

fn origin<'a>(records: &'a Records, player: &Player) -> Option<&'a Player> {
    records.players.get(PlayerId::optional(player.record.came_from)?)
}

/// Whether some of a section's players were chosen by standings that are not public yet. A game that
/// was paired after they were entered had no part in it.
fn was_filled_from(records: &Records, section: &Section, unsettled: &Unsettled) -> bool {
    let first_round = records.round(section.id, 1).and_then(Round::play);
    records.players_of(section).any(|player| {
        let entered_by = first_round.map_or(player.revision, |it| it.basis.min(player.revision));
        origin(records, player).is_some_and(|it| unsettled.was(it.section, entered_by))
    })
}

impl Withheld {
    /// `hidden` are the games whose results are held back, and `adjusted` the sections whose points are.
    pub(super) fn of<'a>(
        records: &Records,
        hidden: impl Iterator<Item = &'a Game>,
        adjusted: impl Iterator<Item = SectionId>,
    ) -> Self {
        let (mut withheld, mut unsettled) = (Self::default(), Unsettled::default());
        adjusted.for_each(|section| unsettled.note(section, 0));
        for game in hidden {
            unsettled.note(game.section, game.seated_revision);
            if game.stage.is_some() {
                withheld.add_what_follows(records, game);
            }
        }
        if unsettled.0.is_empty() {
            return withheld;
        }
        // A section that is withheld may have filled another in its turn.
        let mut shown: Vec<_> = records.sections.iter().collect();
        loop {
            let settling = unsettled.with_origins(records);
            let next = shown.iter().position(|section| {
                let is_play_off = section.reckoning.play_off_of.is_some();
                was_filled_from(records, section, if is_play_off { &unsettled } else { &settling })
            });
            let Some(section) = next.map(|place| shown.remove(place)) else {
                let is_play_off = |id: &SectionId| {
                    records.sections.get(*id).is_some_and(|it| it.reckoning.play_off_of.is_some())
                };
                withheld.outcomes = settling.0.into_keys().filter(is_play_off).collect();
                return withheld;
            };
            withheld.add_filled(records, section);
            unsettled.note(section.id, 0);
        }
    }

    fn add_what_follows(&mut self, records: &Records, game: &Game) {
        self.games.extend(records.legs_with(game).filter(|it| it.leg > game.leg).map(|it| it.id));
        let round = records.round_of(game);
        let awarded =
            round.filter(|it| it.play().is_some_and(|it| it.awarded.contains_key(&game.board)));
        self.awards.extend(awarded.map(|round| (round.id, game.board)));
        self.add_rounds_after(records, game.section, game.round);
    }

    fn add_rounds_after(&mut self, records: &Records, section: SectionId, number: u32) {
        for round in records.published_rounds(section).filter(|round| round.number > number) {
            if self.rounds.insert(round.id) {
                self.games.extend(round.game_ids());
            }
        }
    }

    /// A final was there before its qualifiers, but a play-off tells that there is a tie.
    fn add_filled(&mut self, records: &Records, section: &Section) {
        self.add_rounds_after(records, section.id, 0);
        let qualifiers = records.players_of(section).filter(|it| origin(records, it).is_some());
        self.players.extend(qualifiers.map(|it| it.id));
        self.sections.extend(section.reckoning.play_off_of.map(|_| section.id));
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The state as if none of it had happened yet.
    pub(super) fn taken_from(&self, whole: &State) -> State {
        let (mut state, before) = (whole.clone(), &whole.records);
        let records = &mut state.records;
        for play_off in self.outcomes.iter().filter_map(|&id| before.sections.get(id)) {
            let settled =
                play_off.reckoning.play_off_of.and_then(|id| records.sections.get_mut(id));
            let Some(settled) = settled else { continue };
            let plays =
                |id: &PlayerId| before.players_of(play_off).any(|it| it.record.came_from == id.0);
            let reckoning = Arc::make_mut(&mut settled.reckoning);
            reckoning.play_off.retain(|id| !plays(id));
            reckoning.team_play_off.retain(|&id| {
                before.teams.get(id).is_none_or(|team| !team.squad.iter().any(plays))
            });
        }
        for &(round, board) in &self.awards {
            if let Some(play) = records.rounds.get_mut(round).and_then(Round::play_mut) {
                play.awarded.remove(&board);
            }
        }
        self.games.iter().for_each(|&game| records.games.remove(game));
        self.rounds.iter().for_each(|&round| records.rounds.remove(round));
        let rounds = self.games.iter().filter_map(|&id| before.round_of(before.games.get(id)?));
        for round in rounds.map(|round| round.id).collect::<BTreeSet<_>>() {
            records.regroup(round, []);
        }
        for player in self.players.iter().filter_map(|&id| before.players.get(id)) {
            records.players.remove(player.id);
            if let Some(section) = records.sections.get_mut(player.section) {
                section.start_list.retain(|&id| id != player.id);
                section.seeds.clear();
            }
        }
        // A team has qualified if its players have.
        let has_qualified = |team: &&Team| team.squad.iter().any(|id| self.players.contains(id));
        for team in before.teams.iter().filter(has_qualified) {
            records.teams.remove(team.id);
            if let Some(section) = records.sections.get_mut(team.section) {
                let list = Arc::make_mut(&mut section.team_list);
                list.teams.retain(|&id| id != team.id);
                list.fixtures.clear();
            }
        }
        self.sections.iter().for_each(|&section| records.sections.remove(section));
        state
    }
}
