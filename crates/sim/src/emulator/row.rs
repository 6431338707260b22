//! A row of tables and their players, round after round.

use std::collections::VecDeque;
use std::time::Duration;

use flagfall_rules::ByColor;

use super::table::{Table, Touch};
use super::{Order, Play};
use crate::invented::Board;
use crate::script::Step;
use crate::{hands, recorded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Ready,
    Playing,
    Over,
}

pub(super) struct Row {
    play: Play,
    pub(super) tables: Vec<Table>,
    scripts: Vec<VecDeque<Step>>,
    games_begun: usize,
    stage: Stage,
    /// Lines for whoever runs the emulator.
    pub(super) news: Vec<String>,
}

impl Row {
    /// Tables with their pieces set up for the first games.
    pub(super) fn new(play: Play) -> Self {
        let serials = (0..play.boards).map(|index| play.first_serial.saturating_add(index));
        let tables = serials.map(Table::new).collect();
        let (scripts, news) = Default::default();
        let mut row = Self { play, tables, scripts, games_begun: 0, stage: Stage::Over, news };
        row.set_up(|_, _, _| {});
        row
    }

    pub(super) fn play(&self) -> &Play {
        &self.play
    }

    /// Carries out an order, as far as it concerns players and tables.
    pub(super) fn obey(&mut self, order: Order, mut notice: impl FnMut(usize, &Table, Touch)) {
        let serial = match order {
            Order::Go if self.stage == Stage::Over => return self.set_up(notice),
            Order::Go => return self.enter(Stage::Playing),
            Order::Unplug(None) | Order::Plug(None) => return,
            Order::Unplug(Some(serial))
            | Order::Plug(Some(serial))
            | Order::Reboot(serial)
            | Order::Lift(serial)
            | Order::Drain(serial)
            | Order::Idle(serial) => serial,
        };
        let Some(index) = self.tables.iter().position(|table| table.serial == serial) else {
            return self.news.push(format!("there is no board {serial}"));
        };
        let table = &mut self.tables[index];
        match order {
            Order::Lift(_) => {
                let touch = table.lift();
                notice(index, table, touch);
            }
            Order::Drain(_) => table.is_drained = !table.is_drained,
            Order::Idle(_) => table.is_idle = !table.is_idle,
            _ => table.is_plugged = !matches!(order, Order::Unplug(_)),
        }
    }

    /// Lets this much of the players' time go by.
    pub(super) fn advance(&mut self, time: Duration, mut notice: impl FnMut(usize, &Table, Touch)) {
        if self.stage != Stage::Playing {
            return;
        }
        for (index, (table, script)) in self.tables.iter_mut().zip(&mut self.scripts).enumerate() {
            let mut left = time;
            while let Some(step) = script.pop_front_if(|step| step.after <= left) {
                left -= step.after;
                table.wait(step.after);
                table.act(&step.seen, |table, touch| notice(index, table, touch));
            }
            table.wait(left);
            if let Some(step) = script.front_mut() {
                step.after -= left;
            }
        }
        if self.scripts.iter().all(VecDeque::is_empty) {
            self.enter(Stage::Over);
        }
    }

    fn set_up(&mut self, mut notice: impl FnMut(usize, &Table, Touch)) {
        let Play { games, control, seed, .. } = &self.play;
        self.scripts.clear();
        for (index, table) in self.tables.iter_mut().enumerate() {
            let game = self.games_begun.checked_rem(games.len()).map(|index| &games[index]);
            let seed = fastrand::Rng::with_seed(*seed).u64(..) ^ self.games_begun as u64;
            let moves = game.map(|game| recorded::script(game, control)).unwrap_or_else(|| {
                let mut board = Board::new("", control);
                board.start_clock();
                board.finish(seed, ByColor::default())
            });
            let mut script = VecDeque::from(hands::by_hand(&moves, seed, None).0);
            while let Some(step) = script.pop_front_if(|step| step.is_preparation) {
                table.act(&step.seen, |table, touch| notice(index, table, touch));
            }
            self.scripts.push(script);
            self.games_begun += 1;
        }
        self.enter(Stage::Ready);
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.news.push(String::from(match stage {
            Stage::Ready => "ready: the pieces are set up, and Enter begins the games",
            Stage::Playing => "playing",
            Stage::Over => "over: Enter sets the pieces up for the next games",
        }));
    }
}
