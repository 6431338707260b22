//! Which section a change belongs to.

use flagfall_proto::v1::boards_change::Change as Boards;
use flagfall_proto::v1::broadcast_action::Action as Broadcast;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change as Day;
use flagfall_proto::v1::laws_change::Change as Laws;
use flagfall_proto::v1::results_change::Change as Results;

use crate::state::State;

/// The record that a change is about, by its id.
enum Subject {
    Event,
    Section(u32),
    Player(u32),
    Round(u32),
    Game(u32),
    Incident(u32),
}

use Subject::{Event, Game, Incident, Player, Round, Section};

impl State {
    /// `None` for what concerns the whole event, and for what only goes with another change.
    pub fn section_changed_by(&self, change: &Change) -> Option<u32> {
        let records = &self.records;
        let of_game = |id| Some(records.games.get(id)?.section);
        match subject(change)? {
            Event | Section(0) => None,
            Section(id) => Some(id),
            Player(id) => Some(records.players.get(id)?.section),
            Round(id) => Some(records.rounds.get(id)?.section),
            Game(id) => of_game(id),
            Incident(id) => of_game(records.incidents.get(id)?.game),
        }
    }
}

fn subject(change: &Change) -> Option<Subject> {
    Some(match change {
        Change::SectionConfigured(set) => Section(set.section),
        Change::SectionRemoved(removed) => Section(removed.section),
        Change::StartListSet(list) => Section(list.section),
        Change::PlayerDescribed(set) => Section(set.section),
        Change::PlayerRemoved(removed) => Player(removed.player),
        Change::WithdrawalSet(set) => Player(set.player),
        Change::ByeSet(set) => Player(set.player),
        Change::RoundDrafted(drafted) => Section(drafted.section),
        Change::RoundRemoved(removed) => Round(removed.round),
        Change::RoundPublished(published) => Round(published.round),
        Change::RoundStageSet(set) => Round(set.round),
        Change::ResultSet(set) => Game(set.game),
        Change::IncidentRaised(incident) => Game(incident.game),
        Change::IncidentClosed(closed) => Incident(closed.incident),
        Change::Day(change) => of_day(change.change.as_ref()?),
        Change::Results(change) => match change.change.as_ref()? {
            Results::ReckoningSet(set) => Section(set.section),
            Results::RecordSet(set) => Player(set.player),
            Results::SectionImported(imported) => Section(imported.section.as_ref()?.id),
        },
        Change::Laws(change) => match change.change.as_ref()? {
            Laws::Ruled(ruled) => Game(ruled.game),
            Laws::MovesTyped(typed) => Game(typed.game),
            Laws::MoveSealed(sealed) => Incident(sealed.incident),
            Laws::ColoursSwapped(swapped) => Game(swapped.game),
        },
        Change::Boards(change) => match change.change.as_ref()? {
            Boards::ReadingNote(note) => Game(note.game),
            Boards::RecordsExchanged(games) => Game(games.first),
        },
        Change::Broadcast(change) => of_broadcast(change.done.as_ref()?.action.as_ref()?),
        Change::Reported(_)
        | Change::DeviceConnected(_)
        | Change::DeviceDisconnected(_)
        | Change::DevicePlaced(_)
        | Change::CredentialIssued(_)
        | Change::CredentialRevoked(_)
        | Change::EventDescribed(_)
        | Change::GameRecorded(_)
        | Change::IncidentRevised(_)
        | Change::MateSearched(_)
        | Change::UsualDelaySet(_)
        | Change::DelayPassed(_)
        | Change::Keeping(_) => Event,
    })
}

fn of_day(change: &Day) -> Subject {
    match change {
        Day::CheckInSet(set) => Player(set.player),
        Day::CheckInKept(section) => Section(*section),
        Day::PointsAdjusted(set) => Player(set.player),
        Day::SecondEntered(entry) => Game(entry.game),
        Day::RatingResultSet(set) => Game(set.game),
        Day::ForfeitedByLeaving(game) => Game(*game),
        Day::RoundAmended(amended) => Round(amended.round),
        Day::GameMoved(moved) => Game(moved.game),
        Day::PlayerRestored(player) => Section(player.section),
        Day::Undone(_) | Day::Noted(_) => Event,
    }
}

fn of_broadcast(action: &Broadcast) -> Subject {
    match action {
        Broadcast::Delay(delay) => Section(delay.section),
        Broadcast::Release(release) => Section(release.section),
        Broadcast::LichessPlan(plan) => Section(plan.section),
        Broadcast::LichessLink(link) => Section(link.section),
        Broadcast::StartList(list) => Section(list.section),
        Broadcast::HidePlayer(set) => Player(set.player),
        Broadcast::Folder(_)
        | Broadcast::Site(_)
        | Broadcast::SiteOff(_)
        | Broadcast::LichessServer(_) => Event,
    }
}
