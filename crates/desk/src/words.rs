//! How clocks, moves and the state of a board are put into words.

use std::collections::{BTreeMap, HashMap};

use flagfall_proto::Records;
use flagfall_proto::v1::{
    Game, GameResult, Incident, Player, Proposal, Reading, RoundStage, Standings,
};
use flagfall_rules::Terms;

/// `1:29:07`, or `4:07` under an hour.
pub fn clock(ms: u32) -> String {
    match (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A moment as this machine's wall clock showed it.
pub fn time_of_day(at_ms: i64) -> String {
    local_time(at_ms, "%H:%M:%S")
}

pub(crate) fn date_and_time(at_ms: i64) -> String {
    local_time(at_ms, "%Y-%m-%d %H:%M:%S")
}

fn local_time(at_ms: i64, format: &str) -> String {
    let moment = jiff::Timestamp::from_millisecond(at_ms).unwrap_or_default();
    jiff::tz::TimeZone::system().to_datetime(moment).strftime(format).to_string()
}

/// The number that goes before the move which led to `fen`: `12.` for White, `12...` for Black.
pub fn move_number(fen: &str) -> String {
    let mut fields = fen.split(' ');
    let (black_to_move, next) =
        (fields.nth(1) == Some("b"), fields.nth(3).and_then(|n| n.parse::<u32>().ok()));
    let next = next.unwrap_or(1);
    if black_to_move { format!("{next}.") } else { format!("{}...", next.saturating_sub(1)) }
}

/// `23...Nf3+`, or nothing before the first move.
pub fn last_move(reading: &Reading) -> String {
    reading.last_ply.as_ref().map(|ply| move_number(&reading.fen) + &ply.san).unwrap_or_default()
}

/// `Standings after round 3`.
pub fn standings_title(standings: &Standings) -> String {
    match (standings.round, standings.games_in_play) {
        (0, _) => "Standings before any result".into(),
        (round, 0) => format!("Standings after round {round}"),
        (round, _) => format!("Standings during round {round}"),
    }
}

/// `half bye R3, withdrawn`, or nothing.
pub fn absences(player: &Player) -> String {
    let byes = player
        .byes
        .keys()
        .filter_map(|&round| Some(format!("{} bye R{round}", player.get_byes(round)?)));
    byes.chain(player.withdrawn.then(|| "withdrawn".into())).collect::<Vec<_>>().join(", ")
}

/// What an incident is, with its article.
pub fn headline(incident: &Incident) -> String {
    match incident.article.as_str() {
        "" => incident.summary.clone(),
        article => format!("{} (Art. {article})", incident.summary),
    }
}

/// How an incident was dealt with, unless it is open.
pub fn outcome(incident: &Incident) -> Option<String> {
    let mut text = match (incident.closed_by.as_str(), &incident.ruling) {
        ("", _) => return None,
        (who, None) => format!("Closed by {who} with no ruling."),
        (who, Some(it)) if incident.overridden => format!("Overruled by {who}: {}", it.sentence),
        (who, Some(it)) => format!("Ruled by {who}: {}", it.sentence),
    };
    if !incident.reason.is_empty() {
        text += &format!(" Reason: “{}”", incident.reason);
    }
    if incident.appeal_by_at_ms != 0 {
        text += &format!(" An appeal is due by {}.", time_of_day(incident.appeal_by_at_ms));
    }
    Some(text)
}

/// A player's penalties in the event, like `illegal move ×2, distraction ×1`, or nothing.
pub fn conduct(records: &Records, player: u32) -> String {
    let mut counts = BTreeMap::new();
    for (_, penalty) in records.penalties().filter(|(_, penalty)| penalty.player == player) {
        *counts.entry(penalty.offence.replace('-', " ")).or_insert(0) += 1;
    }
    counts
        .iter()
        .map(|(offence, count)| format!("{offence} ×{count}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The milliseconds left for latecomers to a section's round, while there are any (6.7.1).
pub fn until_default_time(records: &Records, section: u32, now_ms: i64) -> Option<u32> {
    let settings = records.sections.get(section)?.settings();
    let round = records.published_rounds(section).next_back()?;
    let mut terms = Terms::new(settings.time_control.parse().ok()?);
    terms.edition = settings.laws().edition.parse().unwrap_or_default();
    let by_the_edition = terms.default_time().as_secs() as i64 / 60;
    let minutes = settings.laws().default_minutes.map_or(by_the_edition, i64::from);
    let left = u32::try_from(round.started_at_ms + minutes * 60_000 - now_ms).ok();
    left.filter(|_| minutes > 0 && round.stage() == RoundStage::Started)
}

/// What a game needs, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardState<'a> {
    /// An incident is open.
    Alert(&'a Incident),
    /// The board proposes a result.
    Proposed(&'a Proposal),
    /// The arbiter has stopped play.
    Paused,
    /// It waits for its resumption.
    Adjourned,
    /// Its devices have been out of reach since this time, so what is shown may be old.
    Stale(i64),
    /// It is being played.
    Playing,
    /// The round has not been started.
    Waiting,
    /// Nothing reports from its table.
    NoBoard,
    /// It has a confirmed result.
    Finished(GameResult),
}

impl BoardState<'_> {
    /// The state in a few words.
    pub fn text(&self) -> String {
        match *self {
            Self::Alert(incident) => format!("! {}", incident.summary),
            Self::Proposed(proposal) if proposal.result() == GameResult::Unspecified => {
                format!("? {}", proposal.reason)
            }
            Self::Proposed(proposal) => format!("{}? {}", proposal.result(), proposal.reason),
            Self::Stale(since) => format!("stale since {}", time_of_day(since)),
            Self::Paused => "paused".into(),
            Self::Adjourned => "adjourned".into(),
            Self::Playing => "playing".into(),
            Self::Waiting => "not started".into(),
            Self::NoBoard => "no e-board".into(),
            Self::Finished(result) => result.to_string(),
        }
    }
}

/// The states of a hall's games, with what they share worked out once.
pub struct Boards<'a> {
    records: &'a Records,
    alerts: HashMap<u32, &'a Incident>,
    /// By table: `None` while a device there is connected, else when the last one went.
    silent_since: HashMap<u32, Option<i64>>,
    waiting_rounds: Vec<(u32, u32)>,
}

impl<'a> Boards<'a> {
    /// Looks over the hall.
    pub fn of(records: &'a Records) -> Self {
        let mut silent_since = HashMap::new();
        for device in records.devices.iter() {
            let since = silent_since.entry(device.table).or_insert(Some(0));
            *since =
                since.filter(|_| !device.connected).map(|since: i64| since.max(device.since_at_ms));
        }
        let waiting = records.rounds.iter().filter(|round| round.stage() == RoundStage::Published);
        Self {
            records,
            alerts: records.incident_queue().into_iter().rev().map(|it| (it.game, it)).collect(),
            silent_since,
            waiting_rounds: waiting.map(|round| (round.section, round.number)).collect(),
        }
    }

    /// Whether a device at the game's table is connected.
    pub fn is_live(&self, game: &Game) -> bool {
        self.silent_since.get(&game.table) == Some(&None)
    }

    /// What `game` needs.
    pub fn state(&self, game: &Game) -> BoardState<'a> {
        let reading = self.records.readings.get(game.id);
        match (self.alerts.get(&game.id), reading.and_then(|reading| reading.proposal.as_ref())) {
            (Some(incident), _) => BoardState::Alert(incident),
            _ if game.is_finished() => BoardState::Finished(game.result()),
            (_, Some(proposal)) => BoardState::Proposed(proposal),
            _ if reading.is_some_and(|reading| reading.adjourned) => BoardState::Adjourned,
            _ if reading.is_some_and(|reading| reading.paused) => BoardState::Paused,
            _ => match self.silent_since.get(&game.table) {
                Some(&Some(since)) => BoardState::Stale(since),
                _ if reading.is_none()
                    && self.waiting_rounds.contains(&(game.section, game.round)) =>
                {
                    BoardState::Waiting
                }
                Some(None) => BoardState::Playing,
                None => BoardState::NoBoard,
            },
        }
    }
}

/// The games that are in the hall now, by table: each section's latest round, and older ones that
/// are unfinished.
pub fn current_games(records: &Records) -> Vec<&Game> {
    let mut games = Vec::new();
    for section in records.sections.iter() {
        let Some(latest) = records.published_rounds(section.id).next_back() else { continue };
        games.extend(
            records.unfinished_games(section.id).filter(|game| game.round != latest.number),
        );
        games.extend(records.games_of(latest));
    }
    games.sort_by_key(|game| game.table);
    games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_hours_only_when_it_has_them() {
        assert_eq!([0, 247_900, 5_347_000].map(clock), ["0:00", "4:07", "1:29:07"]);
    }

    #[test]
    fn a_move_is_numbered_from_the_position_after_it() {
        assert_eq!(move_number("8/8/8/8/8/8/8/8 b - - 0 12"), "12.");
        assert_eq!(move_number("8/8/8/8/8/8/8/8 w - - 0 13"), "12...");
    }
}
