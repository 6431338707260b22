//! How each history entry would be undone, and which entries depend on which.
//!
//! An entry names the things that it sets and those that it uses. It cannot be undone while a later
//! one uses something that it set.

use std::collections::{BTreeSet, HashMap};

use flagfall_proto::v1::broadcast_action::Action::HidePlayer;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change as Day;
use flagfall_proto::v1::{
    self, AdjustPoints, BroadcastAction, BroadcastChange, ByeSet, CheckInSet, DevicePlaced, Entry,
    Game, GameMoved, HistoryEntry, Player, PlayerDescribed, PlayerRemoved, ReckoningSet,
    ResultOfGame, ResultSet, ResultsChange, Reversal, Round, RoundAmended, RoundDrafted,
    RoundRemoved, RoundStage, RoundStageSet, SecondEntry, SectionConfigured, SectionRemoved,
    SetPlayerRecord, StartListSet, WithdrawalSet, results_change,
};

use crate::state::State;

impl State {
    /// The history, newest first, each entry with the revision that undid it, or 0.
    pub fn history_with_undoing(&self) -> impl Iterator<Item = (&HistoryEntry, u64)> {
        let mut undone = HashMap::new();
        self.history.iter().rev().map(move |entry| {
            let by = undone.remove(&entry.revision).unwrap_or(0);
            if by == 0 && entry.undoes != 0 {
                undone.insert(entry.undoes, entry.revision);
            }
            (entry, by)
        })
    }
}

pub fn of(before: &State, entry: &Entry) -> Reversal {
    let changes = || entry.changes.iter().filter_map(|change| change.change.as_ref());
    let mut ledger = Ledger {
        before,
        reversal: Reversal { actor: entry.actor, ..Default::default() },
        possible: true,
        pairs: changes().any(|change| matches!(change, Change::RoundDrafted(_)))
            && !changes()
                .any(|it| matches!(it, Change::PlayerRemoved(_) | Change::PlayerDescribed(_))),
        scores: changes().any(|change| matches!(change, Change::ResultSet(_))),
    };
    for change in changes().rev() {
        ledger.take(change);
    }
    let mut reversal = ledger.reversal;
    if !ledger.possible {
        reversal.changes.clear();
    }
    let sections = changes().filter_map(|change| before.section_changed_by(change));
    reversal.sections = sections.collect::<BTreeSet<_>>().into_iter().collect();
    for names in [&mut reversal.sets, &mut reversal.uses] {
        names.sort_unstable();
        names.dedup();
    }
    reversal
}

/// Its methods return `None` for a record that the same entry creates, which goes with its creation.
struct Ledger<'a> {
    before: &'a State,
    reversal: Reversal,
    possible: bool,
    /// The entry makes a draft. The lots drawn for it are not drawn again.
    pairs: bool,
    /// The entry sets a result. The alerts that this settled stay closed.
    scores: bool,
}

impl<'a> Ledger<'a> {
    fn back(&mut self, change: impl Into<Change>) {
        self.reversal.changes.push(v1::Change { change: Some(change.into()) });
    }

    fn sets(&mut self, name: String) {
        self.reversal.sets.push(name);
    }

    fn uses(&mut self, name: String) {
        self.reversal.uses.push(name);
    }

    fn replaces(&mut self, name: String) {
        self.sets(name.clone());
        self.uses(name);
    }

    fn within(&mut self, section: u32) {
        self.uses(format!("section {section}"));
        self.sets(format!("in section {section}"));
    }

    fn player(&mut self, id: u32, what: &str) -> Option<&'a Player> {
        let player = self.before.records.players.get(id)?;
        self.within(player.section);
        self.uses(format!("player {id}"));
        self.sets(format!("of player {id}"));
        self.replaces(format!("{what} of {id}"));
        Some(player)
    }

    fn round(&mut self, section: u32, number: u32) {
        self.within(section);
        self.replaces(format!("round {section}.{number}"));
    }

    fn game(&mut self, id: u32, what: &str) -> Option<&'a Game> {
        let game = self.before.records.games.get(id)?;
        self.uses(format!("round {}.{}", game.section, game.round));
        self.uses(format!("board of {id}"));
        self.replaces(format!("{what} of {id}"));
        Some(game)
    }

    fn take(&mut self, change: &Change) -> Option<()> {
        let records = &self.before.records;
        match change {
            Change::SectionConfigured(_) | Change::StartListSet(_) if self.pairs => {}
            Change::IncidentClosed(_) if self.scores => {}
            // These follow from other changes, and follow again when those are undone.
            Change::GameRecorded(_) | Change::UsualDelaySet(_) => {}
            Change::EventDescribed(_) => {
                self.replaces("event".into());
                self.back(Change::EventDescribed(records.event().clone()));
            }
            Change::SectionConfigured(set) => self.configured(set.section),
            Change::SectionRemoved(removed) => {
                self.uses(format!("in section {}", removed.section));
                self.possible = false;
            }
            Change::StartListSet(list) => self.numbered(list)?,
            Change::PlayerDescribed(set) => self.described(set),
            Change::PlayerRemoved(PlayerRemoved { player: id }) => {
                let player = self.player(*id, "details")?;
                self.sets(format!("gaps in {}", player.section));
                self.uses(format!("of player {id}"));
                self.uses(format!("discards in {}", player.section));
                self.back(Day::PlayerRestored(player.clone()));
            }
            Change::WithdrawalSet(set) => {
                let player = self.player(set.player, "withdrawal")?;
                self.sets(format!("field of {}", player.section));
                self.back(Change::WithdrawalSet(WithdrawalSet {
                    withdrawn: player.withdrawn,
                    ..*set
                }));
            }
            Change::ByeSet(bye) => {
                let player = self.player(bye.player, &format!("bye {}", bye.round))?;
                self.sets(format!("byes in {}.{}", player.section, bye.round));
                let kind = player.byes.get(&bye.round).copied().unwrap_or_default();
                self.back(Change::ByeSet(ByeSet { kind, ..*bye }));
            }
            Change::RoundDrafted(drafted) => self.drafted(drafted),
            Change::RoundRemoved(removed) => {
                let round = records.rounds.get(removed.round)?;
                self.round(round.section, round.number);
                self.sets(format!("discards in {}", round.section));
                self.back(as_drafted(round));
            }
            Change::RoundPublished(published) => {
                let round @ &Round { section, number, .. } = records.rounds.get(published.round)?;
                self.round(section, number);
                for what in ["field", "settings", "results"] {
                    self.uses(format!("{what} of {section}"));
                }
                self.uses(format!("byes in {section}.{number}"));
                self.back(as_drafted(round));
            }
            Change::RoundStageSet(set) => self.staged(set)?,
            Change::ResultSet(set) => self.scored(set.game)?,
            Change::DevicePlaced(placed) => {
                self.replaces(format!("device {}", placed.device));
                let table = records.devices.get(placed.device)?.table;
                self.back(Change::DevicePlaced(DevicePlaced { table, ..*placed }));
            }
            Change::Results(change) => self.reckoned(change.change.as_ref()?)?,
            Change::Day(change) => self.take_day(change.change.as_ref()?)?,
            Change::Broadcast(BroadcastChange {
                done: Some(BroadcastAction { action: Some(HidePlayer(set)) }),
            }) => {
                self.player(set.player, "hiding")?;
                let hidden = self.before.broadcast().hidden_players.contains(&set.player);
                self.back(HidePlayer(v1::HidePlayer { hidden, ..*set }));
            }
            _ => self.possible = false,
        }
        Some(())
    }

    fn configured(&mut self, section: u32) {
        let Some(old) = self.before.records.sections.get(section) else {
            self.sets(format!("section {section}"));
            return self.back(Change::SectionRemoved(SectionRemoved { section }));
        };
        self.within(section);
        self.replaces(format!("settings of {section}"));
        let settings = old.settings.clone();
        self.back(Change::SectionConfigured(SectionConfigured { section, settings }));
    }

    /// Numbers that just follow the ratings are worked out again, and need not be kept.
    fn numbered(&mut self, list: &StartListSet) -> Option<()> {
        let old = self.before.records.sections.get(list.section)?;
        self.sets(format!("field of {}", old.id));
        if list.drawn {
            self.uses(format!("field of {}", old.id));
        }
        let is_settled = old.start_list_drawn || self.before.rounds_published(old.id) > 0;
        if list.drawn || is_settled {
            let (players, drawn) = (old.start_list.clone(), old.start_list_drawn);
            self.back(Change::StartListSet(StartListSet { section: old.id, players, drawn }));
        }
        Some(())
    }

    fn described(&mut self, set: &PlayerDescribed) {
        let player = set.player;
        let old = self.player(player, "details");
        if old.is_none_or(|old| old.section != set.section) {
            self.within(set.section);
            self.uses(format!("gaps in {}", set.section));
            self.sets(format!("player {player}"));
        }
        self.back(match old {
            Some(Player { section, details, .. }) => {
                let (section, details) = (*section, details.clone());
                Change::PlayerDescribed(PlayerDescribed { player, section, details })
            }
            None => Change::PlayerRemoved(PlayerRemoved { player }),
        });
    }

    fn drafted(&mut self, drafted: &RoundDrafted) {
        let RoundDrafted { round, section, number, .. } = *drafted;
        self.round(section, number);
        self.uses(format!("round {section}.{}", number.saturating_sub(1)));
        self.uses(format!("discards in {section}"));
        match self.before.records.rounds.get(round) {
            None => self.back(Change::RoundRemoved(RoundRemoved { round })),
            Some(old) if old.draft.is_some() => self.back(as_drafted(old)),
            Some(old) => {
                old.games.iter().for_each(|game| self.uses(format!("result of {game}")));
                self.uses(format!("boards of {section}.{number}"));
                self.uses(format!("stage of {section}.{number}"));
                self.possible = false;
            }
        }
    }

    fn staged(&mut self, set: &RoundStageSet) -> Option<()> {
        let round = self.before.records.rounds.get(set.round).filter(|it| it.draft.is_none())?;
        let name = format!("{}.{}", round.section, round.number);
        self.uses(format!("round {name}"));
        self.replaces(format!("stage of {name}"));
        if set.stage() == RoundStage::Closed {
            self.uses(format!("results of {name}"));
        }
        let old = RoundStageSet { round: round.id, stage: round.stage, date: String::new() };
        self.back(Change::RoundStageSet(old));
        Some(())
    }

    fn scored(&mut self, id: u32) -> Option<()> {
        let game = self.game(id, "result")?;
        self.sets(format!("results of {}", game.section));
        self.sets(format!("results of {}.{}", game.section, game.round));
        let (result, unrated) = (game.result, game.unrated);
        self.back(Change::ResultSet(ResultSet { game: id, result, unrated }));
        if game.forfeited_by_leaving {
            self.back(Day::ForfeitedByLeaving(id));
        }
        if game.rating_result != 0 {
            self.back(rating_result(game));
        }
        Some(())
    }

    fn reckoned(&mut self, change: &results_change::Change) -> Option<()> {
        use results_change::Change::{ReckoningSet as Reckoned, RecordSet, SectionImported};
        let old = match change {
            Reckoned(ReckoningSet { section, .. }) => {
                self.within(*section);
                self.replaces(format!("rules of {section}"));
                let reckoning =
                    Some(self.before.records.sections.get(*section)?.reckoning().clone());
                Reckoned(ReckoningSet { section: *section, reckoning })
            }
            RecordSet(set) => {
                let record = Some(self.player(set.player, "record")?.record().clone());
                RecordSet(SetPlayerRecord { player: set.player, record })
            }
            SectionImported(_) => {
                self.possible = false;
                return None;
            }
        };
        self.back(Change::Results(ResultsChange { change: Some(old) }));
        Some(())
    }

    fn take_day(&mut self, change: &Day) -> Option<()> {
        let old = match change {
            Day::CheckInSet(set) => {
                let player = self.player(set.player, "check-in")?;
                self.sets(format!("field of {}", player.section));
                Day::CheckInSet(CheckInSet { present: player.checked_in, ..*set })
            }
            Day::PointsAdjusted(set) => {
                let player = self.player(set.player, &format!("points {}", set.round))?;
                self.sets(format!("results of {}", player.section));
                let points = player.adjustments.get(&set.round).copied().unwrap_or(0);
                Day::PointsAdjusted(AdjustPoints { points, ..*set })
            }
            Day::SecondEntered(entry) => {
                let result = self.game(entry.game, "second entry")?.second_result;
                Day::SecondEntered(SecondEntry { result, ..*entry })
            }
            Day::RatingResultSet(set) => rating_result(self.game(set.game, "result")?),
            Day::GameMoved(moved) => {
                let game = self.game(moved.game, "result")?;
                self.sets(format!("results of {}", game.section));
                let (table, date) = (game.table, game.date.clone());
                Day::GameMoved(GameMoved { game: game.id, table, date })
            }
            Day::RoundAmended(amended) => self.amended(amended)?,
            Day::PlayerRestored(player) => {
                self.sets(format!("player {}", player.id));
                self.back(Change::PlayerRemoved(PlayerRemoved { player: player.id }));
                return Some(());
            }
            Day::ForfeitedByLeaving(_) | Day::CheckInKept(_) | Day::Undone(_) | Day::Noted(_) => {
                return Some(());
            }
        };
        self.back(old);
        Some(())
    }

    fn amended(&mut self, amended: &RoundAmended) -> Option<Day> {
        let records = &self.before.records;
        let round @ &Round { section, number, .. } = records.rounds.get(amended.round)?;
        self.uses(format!("round {section}.{number}"));
        self.uses(format!("field of {section}"));
        self.replaces(format!("boards of {section}.{number}"));
        self.sets(format!("results of {section}"));
        self.sets(format!("results of {section}.{number}"));
        let mut old = RoundAmended {
            removed: Vec::new(),
            games: Vec::new(),
            bye: round.bye,
            ..amended.clone()
        };
        for id in amended.games.iter().map(|game| game.id).chain(amended.removed.iter().copied()) {
            self.sets(format!("board of {id}"));
            self.uses(format!("result of {id}"));
            match records.games.get(id) {
                Some(game) => old.games.push(game.clone()),
                None => old.removed.push(id),
            }
        }
        Some(Day::RoundAmended(old))
    }
}

fn as_drafted(round: &Round) -> Change {
    Change::RoundDrafted(RoundDrafted {
        round: round.id,
        section: round.section,
        number: round.number,
        draft: round.draft.clone(),
        edit: "back as it was".into(),
    })
}

fn rating_result(game: &Game) -> Day {
    let (result, unrated) = (game.rating_result, game.rating_unrated);
    Day::RatingResultSet(ResultOfGame { game: game.id, result, unrated })
}
