//! Applying journalled changes. Nothing here can fail or decide.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::{
    self, ByeKind, ByeSet, Constraints, Entry, Event, Game, HistoryEntry, Incident, Player,
    PlayerDescribed, Round, RoundDrafted, RoundPublished, RoundStage, RoundStageSet, SecretHash,
    Section, SectionConfigured, SteadyTime,
};
use prost::Message;

use super::visible;
use crate::devices::sensors;
use crate::history::reversal;
use crate::history::wording::Tense;
use crate::recording::feed::Noticed;
use crate::recording::play::Play;
use crate::state::State;

const EVENT_ID: u32 = 1;
/// Who acts when no arbiter or device does.
pub const THE_HALL: &str = "hall";

/// When a change was made, and by whom.
pub struct Stamp<'a> {
    pub revision: u64,
    pub at_ms: i64,
    pub actor: &'a str,
    /// The actor's id. 0: the hall.
    pub credential: u32,
    pub reason: &'a str,
}

impl<'a> Stamp<'a> {
    fn of(entry: &'a Entry, actor: &'a str) -> Self {
        Self {
            revision: entry.revision,
            at_ms: entry.at_ms,
            actor,
            credential: entry.actor,
            reason: &entry.reason,
        }
    }
}

impl State {
    /// Returns what reading the entry's reports brought to light, by game. Replay ignores it,
    /// because whatever the hall did about it has an entry of its own.
    pub fn apply(&mut self, entry: &Entry) -> Vec<(u32, Noticed)> {
        let noticed = self.apply_changes(entry);
        self.hold_to_scoresheets(&Stamp::of(entry, THE_HALL));
        noticed
    }

    /// [`Self::apply`] for an entry that is yet to be journalled, to which it adds the moves of the
    /// finished games that the entry scores or changes.
    pub fn apply_new(&mut self, entry: &mut Entry) -> Vec<(u32, Noticed)> {
        let noticed = self.apply_changes(entry);
        for scoresheet in self.new_scoresheets() {
            self.put_scoresheet(scoresheet.clone());
            entry.changes.push(v1::Change { change: Some(Change::GameRecorded(scoresheet)) });
        }
        self.hold_to_scoresheets(&Stamp::of(entry, THE_HALL));
        noticed
    }

    fn apply_changes(&mut self, entry: &Entry) -> Vec<(u32, Noticed)> {
        let entry = &*visible::entry(entry);
        let changes = || entry.changes.iter().filter_map(|change| change.change.as_ref());
        let actor = self
            .records
            .credentials
            .get(entry.actor)
            .map_or(THE_HALL, |actor| &actor.name)
            .to_owned();
        if let Some(told) = crate::history::wording::describe(self, changes(), Tense::Done) {
            if !entry.request_id.is_empty() {
                self.requests.insert(entry.request_id.clone(), self.history.len());
            }
            let reversal = reversal::of(self, entry);
            self.history.push_back(HistoryEntry {
                revision: entry.revision,
                at_ms: entry.at_ms,
                actor: actor.clone(),
                reason: entry.reason.clone(),
                request_id: entry.request_id.clone(),
                undoable: !reversal.changes.is_empty(),
                reversal: reversal.encode_to_vec(),
                ..told
            });
        }
        let stamp = Stamp::of(entry, &actor);
        self.steady_time = SteadyTime {
            ms: entry.at_ms - entry.steady_lag_ms(),
            lag_ms: entry.steady_lag_ms(),
            is_measured: entry.steady_lag_ms.is_some(),
        };
        let mut noticed = Vec::new();
        for change in changes() {
            self.apply_change(change, &stamp, &mut noticed);
        }
        self.records.revision = entry.revision;
        noticed
    }

    /// `changes` in words, as something that has yet to be done.
    pub fn in_words(&self, changes: &[Change]) -> Option<HistoryEntry> {
        crate::history::wording::describe(self, changes.iter(), Tense::Proposed)
    }

    /// The state as it would be after `changes`, for a decision that builds on its own first half.
    pub fn after(&self, changes: &[Change]) -> Self {
        let stamp = Stamp {
            revision: self.records.revision + 1,
            at_ms: 0,
            actor: THE_HALL,
            credential: 0,
            reason: "",
        };
        let mut after = self.clone();
        for change in changes {
            after.apply_change(change, &stamp, &mut Vec::new());
        }
        after
    }

    /// Returns `None` when the change names a record that does not exist, which no decision does.
    fn apply_change(
        &mut self,
        change: &Change,
        stamp: &Stamp,
        noticed: &mut Vec<(u32, Noticed)>,
    ) -> Option<()> {
        self.keep_time(change);
        if self.concerns_devices(change) {
            self.seating_revision = stamp.revision;
        }
        let records = &mut self.records;
        match change {
            Change::Reported(reported) => self.take_report(reported, stamp, noticed)?,
            Change::DeviceConnected(hello) => self.connect_device(hello, stamp),
            Change::DeviceDisconnected(gone) => {
                let device = records.devices.get_mut(gone.device)?;
                (device.connected, device.since_at_ms) = (false, stamp.at_ms);
            }
            Change::DevicePlaced(placed) => {
                records.devices.get_mut(placed.device)?.table = placed.table
            }
            Change::CredentialIssued(issued) => {
                let credential = issued.credential.clone()?;
                self.secrets
                    .put(SecretHash { id: credential.id, sha256: issued.secret_sha256.clone() });
                records.credentials.put(credential);
            }
            Change::CredentialRevoked(revoked) => {
                records.credentials.get_mut(revoked.credential)?.revoked = true
            }
            Change::EventDescribed(details) => {
                records.events.put(Event {
                    id: EVENT_ID,
                    revision: stamp.revision,
                    details: Some(details.clone()),
                });
            }
            Change::SectionConfigured(configured) => self.configure_section(configured, stamp),
            Change::SectionRemoved(removed) => records.sections.remove(removed.section),
            Change::StartListSet(list) => {
                let section = self.outdate_draft(list.section, stamp)?;
                (section.start_list, section.start_list_drawn) = (list.players.clone(), list.drawn);
            }
            Change::PlayerDescribed(described) => self.describe_player(described, stamp),
            Change::PlayerRemoved(removed) => records.players.remove(removed.player),
            Change::WithdrawalSet(set) => {
                let player = self.edit_player(set.player, stamp)?;
                player.withdrawn = set.withdrawn;
                player.lapsed_byes.clear();
            }
            Change::ByeSet(bye) => self.set_bye(bye, stamp)?,
            Change::RoundDrafted(drafted) => self.draft_round(drafted, stamp)?,
            Change::RoundRemoved(removed) => records.rounds.remove(removed.round),
            Change::RoundPublished(published) => self.publish_round(published, stamp)?,
            Change::RoundStageSet(set) => self.set_stage(set, stamp)?,
            Change::ResultSet(set) => {
                let game = records.games.get_mut(set.game)?;
                (game.result, game.unrated, game.revision) =
                    (set.result, set.unrated, stamp.revision);
                game.entered_by = stamp.actor.to_owned();
                (game.rating_result, game.rating_unrated) = (0, false);
                game.forfeited_by_leaving = false;
                let section = game.section;
                let forfeited = game.is_finished() && !game.result().is_played();
                noticed.extend(forfeited.then_some((set.game, Noticed::Forfeit)));
                self.touched_games.push(set.game);
                self.change_legs(set.game);
                self.outdate_draft(section, stamp)?;
            }
            Change::GameRecorded(scoresheet) => self.put_scoresheet(scoresheet.clone()),
            Change::Results(change) => self.reckon(change, stamp.revision, stamp.at_ms)?,
            Change::IncidentRaised(incident) => self.put_incident(Incident {
                revision: stamp.revision,
                raised_at_ms: stamp.at_ms,
                ..incident.clone()
            }),
            Change::IncidentRevised(incident) => {
                self.put_incident(Incident { revision: stamp.revision, ..incident.clone() });
            }
            Change::MateSearched(answer) => {
                self.log(answer.game, Item::MateSearched(answer.clone()), stamp, noticed)?;
            }
            Change::IncidentClosed(closed) => {
                self.close_incident(closed.incident, stamp)?;
            }
            Change::Day(change) => self.apply_day(change, stamp)?,
            Change::Boards(change) => self.apply_sensor(change, stamp, noticed)?,
            Change::Broadcast(change) => self.apply_broadcast(change)?,
            Change::UsualDelaySet(delay) => self.set_usual_delay(*delay),
            Change::DelayPassed(_) => {}
            Change::Keeping(change) => self.apply_keeping(change, stamp)?,
            Change::Laws(change) => self.apply_laws(change, stamp, noticed)?,
        }
        self.tell_sensors(change, stamp, noticed);
        Some(())
    }

    /// Every device's stream wakes for such a change, so the frequent ones must not count.
    fn concerns_devices(&self, change: &Change) -> bool {
        match change {
            Change::Reported(_)
            | Change::DeviceDisconnected(_)
            | Change::IncidentRaised(_)
            | Change::IncidentRevised(_)
            | Change::MateSearched(_)
            | Change::GameRecorded(_)
            | Change::DelayPassed(_) => false,
            Change::Boards(change) => sensors::concerns_devices(change),
            Change::DeviceConnected(hello) => {
                self.records.devices.get(hello.device).is_some_and(|d| d.connected)
            }
            _ => true,
        }
    }

    fn configure_section(&mut self, configured: &SectionConfigured, stamp: &Stamp) {
        let id = configured.section;
        self.last_ids.section = self.last_ids.section.max(id);
        let before = self.records.sections.get(id).cloned().unwrap_or_default();
        self.records.sections.put(Section {
            id,
            revision: stamp.revision,
            pairing_revision: stamp.revision,
            settings: configured.settings.clone(),
            ..before
        });
    }

    /// A change of details outdates a draft only through the start list, which has its own change.
    fn describe_player(&mut self, described: &PlayerDescribed, stamp: &Stamp) {
        let id = described.player;
        self.last_ids.player = self.last_ids.player.max(id);
        let before = self.records.players.get(id).cloned().unwrap_or_default();
        self.records.players.put(Player {
            id,
            revision: stamp.revision,
            section: described.section,
            details: described.details.clone(),
            ..before
        });
    }

    fn set_bye(&mut self, bye: &ByeSet, stamp: &Stamp) -> Option<()> {
        let player = self.edit_player(bye.player, stamp)?;
        if bye.kind() != ByeKind::Unspecified {
            player.byes.insert(bye.round, bye.kind);
        } else if let Some(kind) = player.byes.remove(&bye.round).filter(|_| player.withdrawn) {
            player.lapsed_byes.insert(bye.round, kind);
        }
        Some(())
    }

    pub fn edit_player(&mut self, id: u32, stamp: &Stamp) -> Option<&mut Player> {
        self.outdate_draft(self.records.players.get(id)?.section, stamp)?;
        self.records.players.get_mut(id)
    }

    pub fn outdate_draft(&mut self, section: u32, stamp: &Stamp) -> Option<&mut Section> {
        let section = self.records.sections.get_mut(section)?;
        section.pairing_revision = stamp.revision;
        Some(section)
    }

    pub fn remove_game(&mut self, game: u32) {
        self.records.games.remove(game);
        self.records.readings.remove(game);
        self.plays.remove(game);
        self.touched_games.push(game);
    }

    fn draft_round(&mut self, drafted: &RoundDrafted, stamp: &Stamp) -> Option<()> {
        let mut draft = drafted.draft.clone()?;
        if draft.basis == 0 {
            draft.basis = self.records.sections.get(drafted.section)?.pairing_revision;
        }
        let old = self.records.rounds.get(drafted.round);
        let retracted = old.map(|round| round.games.clone()).unwrap_or_default();
        let amendments = old.map_or(0, |old| old.amendments + u32::from(old.draft.is_none()));
        for &game in &retracted {
            self.remove_game(game);
        }
        if !retracted.is_empty() {
            self.seat_games();
        }
        self.last_ids.round = self.last_ids.round.max(drafted.round);
        self.records.rounds.put(Round {
            id: drafted.round,
            revision: stamp.revision,
            section: drafted.section,
            number: drafted.number,
            stage: RoundStage::Draft.into(),
            draft: Some(draft),
            amendments,
            ..Default::default()
        });
        Some(())
    }

    fn publish_round(&mut self, published: &RoundPublished, stamp: &Stamp) -> Option<()> {
        let round = self.records.rounds.get_mut(published.round)?;
        round.set_stage(RoundStage::Published);
        (round.revision, round.published_at_ms) = (stamp.revision, stamp.at_ms);
        let draft = round.draft.take()?;
        (round.basis, round.bye) = (draft.basis, published.bye);
        round.constraints = draft.constraints.filter(|it| *it != Constraints::default());
        round.date = published.date.clone();
        round.games = published.games.iter().map(|game| game.id).collect();
        self.records.sections.get_mut(round.section)?.last_accelerated = published.last_accelerated;
        for game in &published.games {
            self.last_ids.game = self.last_ids.game.max(game.id);
            if game.leg != 2 {
                self.seating.insert(game.table, game.id);
            }
            let (revision, seated_revision) = (stamp.revision, stamp.revision);
            self.records.games.put(Game { revision, seated_revision, ..game.clone() });
        }
        Some(())
    }

    fn set_stage(&mut self, set: &RoundStageSet, stamp: &Stamp) -> Option<()> {
        let round = self.records.rounds.get_mut(set.round)?;
        (round.stage, round.revision) = (set.stage, stamp.revision);
        match set.stage() {
            RoundStage::Started if !set.date.is_empty() => {
                (round.started_at_ms, round.date) = (stamp.at_ms, set.date.clone())
            }
            RoundStage::Closed => {
                for &game in &round.games {
                    self.plays.get_mut(game).map(Play::shelve);
                }
            }
            _ => {}
        }
        Some(())
    }
}
