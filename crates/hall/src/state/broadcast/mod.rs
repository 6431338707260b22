//! Applying what concerns the broadcast, and putting it into words for the history.

mod points;
pub(crate) mod timeline;

use std::sync::LazyLock;

pub(crate) use flagfall_proto::v1::Timeline;
use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    Broadcast, BroadcastChange, DayChange, Delay, Game, GameResult, LichessLink, SectionImported,
    day_change,
};

use super::State;
use super::apply::Stamp;
use crate::views::Line;

const BROADCAST_ID: u32 = 1;

impl State {
    pub(crate) fn broadcast(&self) -> &Broadcast {
        static UNSET: LazyLock<Broadcast> = LazyLock::new(Default::default);
        self.records.broadcasts.get(BROADCAST_ID).unwrap_or(&UNSET)
    }

    pub(crate) fn delay_seconds(&self, section: u32) -> u32 {
        let delays = &self.broadcast().delay_seconds;
        delays.get(&section).or(delays.get(&0)).copied().unwrap_or(0)
    }

    pub(crate) fn delay_ms(&self, section: u32) -> i64 {
        i64::from(self.delay_seconds(section)) * 1000
    }

    pub(super) fn apply_broadcast(&mut self, change: &BroadcastChange, at: &Stamp) -> Option<()> {
        let mut settings = Broadcast { id: BROADCAST_ID, ..self.broadcast().clone() };
        match change.done.as_ref()?.action.clone()? {
            Action::Delay(delay) => {
                self.change_delay(delay, at.at_ms);
                settings.held_points = self.held_points(at.at_ms).map(|(held, _)| *held).collect();
                settings.delay_seconds.retain(|_, _| delay.section != 0);
                settings.delay_seconds.insert(delay.section, delay.seconds);
            }
            Action::Folder(folder) => settings.folder = folder,
            Action::Site(site) => settings.site = site,
            Action::LichessServer(server) => settings.lichess_server = Some(server),
            Action::LichessPlan(plan) => drop(settings.lichess_plans.insert(plan.section, plan)),
            Action::LichessLink(link) => {
                // Rounds belong to their tournament, and go with it.
                settings.lichess_links.retain(|old| {
                    (old.section, old.part) != (link.section, link.part)
                        || (link.round != 0 && old.round != link.round)
                });
                settings.lichess_links.extend(Some(link).filter(|link| !link.id.is_empty()));
            }
        }
        self.records.broadcasts.put(settings);
        Some(())
    }

    /// Notes what the delay must know of a change that is about to be applied.
    pub(super) fn keep_time(&mut self, change: &Change, stamp: &Stamp) -> Option<()> {
        match change {
            Change::ResultSet(set) => {
                let old = self.records.games.get(set.game)?.result();
                self.time_result(set.game, old, set.result(), stamp.at_ms)?;
            }
            Change::Day(DayChange { change: Some(day_change::Change::PointsAdjusted(set)) }) => {
                let present = self.records.players.get(set.player)?.adjustments.get(&set.round);
                self.hold_points(
                    set.player,
                    set.round,
                    present.copied().unwrap_or(0),
                    stamp.at_ms,
                )?;
            }
            Change::RoundPublished(_) => self.forget_public_games(stamp.at_ms),
            _ => {}
        }
        Some(())
    }

    /// The results of a section that is taken over are as new to the public as any others.
    pub(super) fn time_imported(&mut self, imported: &SectionImported, at_ms: i64) {
        for player in &imported.players {
            for &round in player.adjustments.keys() {
                self.hold_points(player.id, round, 0, at_ms);
            }
        }
        for game in imported.games.iter().filter(|game| game.is_finished()) {
            self.time_result(game.id, GameResult::Unspecified, game.result(), at_ms);
        }
    }

    fn time_result(&mut self, id: u32, old: GameResult, new: GameResult, at_ms: i64) -> Option<()> {
        let game = self.records.games.get(id).filter(|game| self.delay_ms(game.section) != 0)?;
        let mut timeline = self.timeline(game, at_ms);
        timeline::note_result(&mut timeline, old, new, at_ms);
        self.timelines.put(timeline);
        Some(())
    }

    /// Notes how much of a game is public, before something is added to its log.
    pub(super) fn begin_timeline(&mut self, id: u32, stamp: &Stamp) -> Option<()> {
        let game = self.records.games.get(id).filter(|game| self.delay_ms(game.section) != 0)?;
        if self.timelines.get(id).is_none() {
            self.timelines.put(self.timeline(game, stamp.at_ms));
        }
        Some(())
    }

    /// Notes where a game stands, after something was added to its log.
    pub(super) fn time_play(&mut self, id: u32, stamp: &Stamp) -> Option<()> {
        let game = self.records.games.get(id).filter(|game| self.delay_ms(game.section) != 0)?;
        let mut timeline = self.timeline(game, stamp.at_ms);
        let reading = self.records.readings.get(id)?;
        timeline::note_play(&mut timeline, &self.line(id)?, reading, stamp.at_ms);
        self.timelines.put(timeline);
        Some(())
    }

    fn line(&self, game: u32) -> Option<Line> {
        self.plays.get(game)?.game().map(Line::of)
    }

    /// A game's timeline, settled as of this time. All of a game that has none is public.
    fn timeline(&self, game: &Game, at_ms: i64) -> Timeline {
        let mut timeline = self.timelines.get(game.id).cloned().unwrap_or_else(|| {
            timeline::public(
                game.id,
                self.line(game.id).as_ref(),
                self.records.readings.get(game.id),
            )
        });
        timeline::settle(&mut timeline, at_ms - self.delay_ms(game.section));
        timeline
    }

    /// What the public has seen stays public, however long the new delay is.
    fn change_delay(&mut self, delay: Delay, at_ms: i64) {
        let games = self.records.games.clone();
        for game in games.iter().filter(|game| [0, game.section].contains(&delay.section)) {
            if delay.seconds == 0 {
                self.timelines.remove(game.id);
            } else if !game.is_finished() || self.timelines.get(game.id).is_some() {
                self.timelines.put(self.timeline(game, at_ms));
            }
        }
    }

    fn forget_public_games(&mut self, at_ms: i64) {
        for timeline in self.timelines.clone().iter() {
            let is_needed = self.records.games.get(timeline.id).is_some_and(|game| {
                let cutoff_ms = at_ms - self.delay_ms(game.section);
                !game.is_finished() || timeline::next_after(timeline, cutoff_ms).is_some()
            });
            if !is_needed {
                self.timelines.remove(timeline.id);
            }
        }
    }
}

pub(super) fn line(before: &State, change: &BroadcastChange) -> Option<String> {
    let name = |section| {
        before.records.sections.get(section).map_or("Every section", |it| &it.settings().name)
    };
    Some(match change.done.as_ref()?.action.as_ref()? {
        Action::Delay(Delay { section, seconds }) => {
            let (old, new) = (length(before.delay_seconds(*section)), length(*seconds));
            let all = before.records.sections.iter().filter(|_| *section == 0);
            let own = all.filter(|it| before.delay_seconds(it.id) != before.delay_seconds(0));
            let own = own
                .map(|it| format!("; {} in {}", length(before.delay_seconds(it.id)), name(it.id)));
            let own: String = own.collect();
            format!("{}: the broadcast's delay is {new} (was {old}{own})", name(*section))
        }
        Action::Folder(folder) if folder.is_empty() => "The site is written to no folder".into(),
        Action::Folder(folder) => format!("The site is written to {folder}"),
        Action::Site(site) if site.is_empty() => "The site's address is the hall's own".into(),
        Action::Site(site) => format!("The site's address is {site}"),
        Action::LichessServer(server) => {
            let address =
                if server.address.is_empty() { "its usual address" } else { &server.address };
            match server.pushes_a_minute {
                0 => format!("Lichess is at {address}"),
                pushes => format!("Lichess is at {address}, and takes {pushes} pushes a minute"),
            }
        }
        Action::LichessPlan(plan) => match (name(plan.section), &*plan.visibility, plan.boards) {
            (name, "", _) => format!("{name}: no longer sent to Lichess"),
            (name, visibility, 0) => format!("{name}: sent to Lichess, {visibility}"),
            (name, visibility, boards) => {
                format!("{name}: boards 1 to {boards} sent to Lichess, {visibility}")
            }
        },
        Action::LichessLink(link) => format!("{}: {}", name(link.section), link_line(link)),
    })
}

fn link_line(link: &LichessLink) -> String {
    let what = match (link.round, link.part) {
        (0, 1) => "the tournament".to_owned(),
        (0, part) => format!("the tournament of part {part}"),
        (round, 1) => format!("round {round}"),
        (round, part) => format!("part {part} of round {round}"),
    };
    match (link.id.as_str(), link.reset) {
        ("", _) => format!("{what} on Lichess is forgotten"),
        (id, true) => format!("{what} on Lichess ({id}) is to be emptied and sent again"),
        (id, false) => format!("{what} on Lichess is {id}"),
    }
}

fn length(seconds: u32) -> String {
    match (seconds / 60, seconds % 60) {
        (0, 0) => "none".into(),
        (minutes, 0) => format!("{minutes} min"),
        _ => format!("{seconds} s"),
    }
}
