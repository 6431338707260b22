//! The hall's rules, tested on its core: commands in, state out, with no disk or network.

use flagfall_model::SectionId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, EnterPlayers, EnterResult, Entrant, GameResult, Invite, LawsAction, PairRound,
    PlayerDetails, PublishRound, Role, SectionSettings, Side, TypeMoves, laws_action,
};

use crate::Refusal;
use crate::context::Prepared;
use crate::core::Core;
use crate::dispatch::commands;
use crate::state::State;

pub(crate) const CHIEF: u32 = 1;
pub(crate) const DEPUTY: u32 = 2;
pub(crate) const OPEN: SectionId = SectionId(1);
pub(crate) const MINUTE_MS: i64 = 60_000;

/// An event with one section, whose players' ids are their start numbers.
pub(crate) struct Event {
    pub(crate) core: Core,
    pub(crate) wall_ms: i64,
    pub(crate) steady_ms: i64,
    commands: u32,
}

pub(crate) fn swiss(time_control: &str) -> SectionSettings {
    SectionSettings {
        name: "Open".into(),
        rounds: 5,
        time_control: time_control.into(),
        initial_colour: Side::White.into(),
        ..Default::default()
    }
}

pub(crate) fn entry(ratings: impl IntoIterator<Item = u32>) -> Action {
    let entrant = |rating| {
        let details =
            PlayerDetails { name: format!("Player {rating}"), rating, ..Default::default() };
        Entrant { section: 1, details: Some(details) }
    };
    Action::EnterPlayers(EnterPlayers { entrants: ratings.into_iter().map(entrant).collect() })
}

pub(crate) fn laws(action: laws_action::Action) -> Action {
    Action::Laws(LawsAction { action: Some(action) })
}

pub(crate) fn moves(game: u32, text: &str) -> Action {
    laws(laws_action::Action::TypeMoves(TypeMoves {
        game,
        text: text.into(),
        ..Default::default()
    }))
}

pub(crate) fn result(game: u32, result: GameResult) -> Action {
    Action::EnterResult(EnterResult { game, result: result.into(), unrated: false })
}

impl Event {
    pub(crate) fn new(settings: SectionSettings, players: u32) -> Self {
        let start_ms = 1_800_000_000_000;
        let core = Core::new(State::default());
        let mut event = Self { core, wall_ms: start_ms, steady_ms: start_ms, commands: 0 };
        event.core.open(Some(vec![1; 32]), start_ms);
        event.done(Action::Invite(Invite {
            name: "Desk".into(),
            role: Role::Deputy.into(),
            ..Default::default()
        }));
        event.done(Action::AddSection(settings));
        event.done(entry((1..=players).map(|number| 2400 - number)));
        event
    }

    pub(crate) fn in_play(time_control: &str, players: u32) -> Self {
        let mut event = Self::new(swiss(time_control), players);
        event.next_round();
        event
    }

    pub(crate) fn state(&self) -> &State {
        self.core.state()
    }

    /// Returns the notes that go with the answer.
    pub(crate) fn send(
        &mut self,
        caller: u32,
        action: impl Into<Action>,
        reason: &str,
    ) -> Result<Vec<String>, Refusal> {
        self.commands += 1;
        let request_id = self.commands.to_string();
        let command = Command {
            request_id: request_id.clone(),
            seen_revision: u64::MAX,
            reason: reason.into(),
            action: Some(action.into()),
        };
        let drafted = commands::prepare(self.state(), caller, &command, 0)?;
        let prepared =
            Prepared { today: "2027-01-09".into(), now_ms: self.wall_ms, ..Default::default() };
        self.core.set_steady_time(Some(self.steady_ms));
        self.core.command(caller, command, &prepared, drafted, self.wall_ms)?;
        Ok(self.state().answered(&request_id).map(|it| it.notes.clone()).unwrap_or_default())
    }

    /// The chief's, with a reason in case it needs one.
    #[track_caller]
    pub(crate) fn done(&mut self, action: impl Into<Action>) -> Vec<String> {
        self.send(CHIEF, action, "a test").unwrap()
    }

    /// Why the chief's command needs a reason, if it does. It is carried out either way.
    #[track_caller]
    pub(crate) fn asks_a_reason(&mut self, action: impl Into<Action>) -> Option<String> {
        let action = action.into();
        match self.send(CHIEF, action.clone(), "") {
            Err(why) if why.code.needs_reason() => {
                self.send(CHIEF, action, "a test").map(|_| Some(why.cause.to_string()))
            }
            other => other.map(|_| None),
        }
        .unwrap()
    }

    pub(crate) fn pass(&mut self, minutes: i64) {
        self.wall_ms += minutes * MINUTE_MS;
        self.steady_ms += minutes * MINUTE_MS;
    }

    pub(crate) fn finish_round(&mut self) {
        let open: Vec<_> = self.state().records.unfinished_games(OPEN).map(|it| it.id.0).collect();
        for game in open {
            self.done(result(game, GameResult::WhiteWins));
        }
    }

    pub(crate) fn pair(&mut self) {
        let round = self.state().rounds_published(1) + 1;
        self.done(Action::PairRound(PairRound { section: 1, round, ..Default::default() }));
    }

    /// Finishes the round, and pairs and starts the next. Says why publishing needed a reason.
    pub(crate) fn next_round(&mut self) -> Option<String> {
        self.finish_round();
        self.pair();
        let round = self.state().rounds_published(1) + 1;
        let publish = PublishRound { section: 1, round, start: true, even_if_stale: false };
        self.asks_a_reason(Action::PublishRound(publish))
    }

    /// The latest round's boards, by their players' ids.
    pub(crate) fn boards(&self) -> Vec<(u32, u32)> {
        let records = &self.state().records;
        let round = records.rounds_of(OPEN).next_back().unwrap();
        records.pairings(round).iter().map(|board| (board.white.0, board.black.0)).collect()
    }
}
